#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Foewise.Samples.Dungeon
{
    /// <summary>A small roguelike of two floors. Add this to an empty object and press Play.</summary>
    public sealed class DungeonSample : MonoBehaviour
    {
        private const string Help =
            "WASD: move, open doors, strike.  Space: wait.  E: make a noise.  F5, F9: save, load.";
        private const int NoiseRadius = 12;
        private const int TrapTurns = 2;
        private const float WaitSeconds = 0.15f;

        // ^ is a trap, and > and < are stairs. Letters are enemies.
        private static readonly string[] UpperFloor =
        {
            "#######################",
            "#.......#......~~..b..#",
            "#..z.z..+......~~.....#",
            "#.......#..#...~~..a..#",
            "####.####......~~.....#",
            "#.......#..#..........#",
            "#>^@....+..^...####.###",
            "#.....r.#...g..#....m.#",
            "#######################",
        };

        private static readonly string[] LowerFloor =
        {
            "###############",
            "#...#.........#",
            "#.<.+..^...d..#",
            "#...#..^......#",
            "#...#......z..#",
            "###############",
        };

        private readonly List<TileEnemy> enemies = new List<TileEnemy>();
        private SampleStage stage = null!;
        private DungeonFloor upper = null!;
        private DungeonFloor lower = null!;
        private TileTarget player = null!;
        private byte[]? saved;
        private float nextTurnTime;

        private DungeonFloor Floor => player.Board == upper.Board ? upper : lower;

        private static TileEnemyDef SettingsOf(char symbol)
        {
            TileEnemyDef def = TileEnemyDef.Default;
            switch (symbol)
            {
                case 'r':
                    (def.Idle, def.Speed) = (IdleStrategy.Wander, 50);
                    break;
                case 'z':
                    (def.Idle, def.Movement) = (IdleStrategy.Sleep, MovementClasses.Walk | MovementClasses.OpenDoors);
                    break;
                case 'b':
                    (def.Speed, def.Movement) = (200, MovementClasses.Walk | MovementClasses.Fly);
                    break;
                case 'a':
                    (def.Chase, def.Attack) = (ChaseStrategy.KeepDistance, AttackStrategy.Ranged);
                    (def.AttackRange, def.Cooldown, def.ShoutRange) = (6, 1, 8);
                    break;
                case 'm':
                    (def.Attack, def.AttackRange, def.Cooldown) = (AttackStrategy.Area, 5, 1);
                    break;
                case 'd':
                    (def.Attack, def.AreaPattern, def.AttackRange) = (AttackStrategy.Area, AreaPattern.Cone, 3);
                    break;
            }
            return def;
        }

        private static (string Name, Color Color) LookOf(char symbol) => symbol switch
        {
            'r' => ("Rat", new Color(0.6f, 0.5f, 0.4f)),
            'z' => ("Guard", new Color(0.3f, 0.7f, 0.3f)),
            'b' => ("Bat", new Color(0.5f, 0.3f, 0.7f)),
            'a' => ("Archer", new Color(0.95f, 0.75f, 0.2f)),
            'm' => ("Mage", new Color(0.9f, 0.3f, 0.5f)),
            'd' => ("Drake", new Color(0.9f, 0.4f, 0.1f)),
            'g' => ("Ghost", Color.white),
            _ => ("Player", new Color(0.35f, 0.65f, 1)),
        };

        private void Start()
        {
            if (!FoewiseDriver.TryStart())
            {
                enabled = false;
                return;
            }
            stage = SampleStage.On(gameObject);
            stage.Caption = Help;
            upper = AddFloor("Upper floor", UpperFloor, Vector3.zero);
            lower = AddFloor("Lower floor", LowerFloor, Vector3.down * 3);
            stage.Follow(player.transform, new Vector3(0, 13, -6));
            Draw();
        }

        private void Update()
        {
            if (upper.Board.IsAnimating || lower.Board.IsAnimating || Time.time < nextTurnTime)
            {
                return;
            }
            if (SampleInput.WasPressed(KeyCode.F5))
            {
                saved = SavedGame.Save();
            }
            else if (SampleInput.WasPressed(KeyCode.F9) && saved != null)
            {
                SavedGame.Load(saved, Revive);
                Draw();
            }
            else if (Act())
            {
                // Time passes only on the player's floor.
                player.Board.TakeTurn();
                Draw();
                nextTurnTime = Time.time + WaitSeconds;
            }
        }

        private static GameObject? Revive(SavedObject fallen)
        {
            if (fallen.Inactive != null)
            {
                fallen.Inactive.SetActive(true);
            }
            return fallen.Inactive;
        }

        /// <summary>Returns whether the player has spent a turn.</summary>
        private bool Act()
        {
            if (SampleInput.WasPressed(KeyCode.E))
            {
                player.Board.MakeNoise(player.Cell, NoiseRadius, player);
                return true;
            }
            if (SampleInput.Direction == Vector2Int.zero)
            {
                return SampleInput.IsHeld(KeyCode.Space);
            }
            Vector2Int cell = player.Cell + SampleInput.Direction;
            MoveResult result = player.TryMove(cell);
            if (result == MoveResult.Occupied)
            {
                player.Board.ActorAt(cell)!.Kill();
            }
            return result != MoveResult.Blocked;
        }

        /// <summary>Runs while a move is being decided, so whoever a trap catches stops there.</summary>
        private void React(TileReaction reaction)
        {
            if (reaction.Kind != TileReactionKind.EnteredTile)
            {
                return;
            }
            TileActor actor = Floor.Board.Find(reaction.Actor)!;
            if (reaction.Mark == DungeonFloor.Trap)
            {
                actor.SetCondition(TileCondition.Rooted, TrapTurns);
            }
            else if (actor == player)
            {
                DungeonFloor next = Floor == upper ? lower : upper;
                player.ChangeBoard(next.Board, next.FindArrival());
            }
        }

        private DungeonFloor AddFloor(string label, string[] rows, Vector3 corner)
        {
            var holder = new GameObject(label);
            holder.transform.SetParent(transform, false);
            holder.transform.position = corner;
            var floor = new DungeonFloor(holder.AddComponent<TileBoard>(), rows, stage);
            floor.Board.Reacting += React;
            foreach ((char symbol, Vector2Int cell) in floor.Symbols())
            {
                if (symbol == '@')
                {
                    player = AddFigure<TileTarget>(symbol, floor.Board.CellToWorld(cell));
                    player.SightRange = 10;
                }
                else if (char.IsLetter(symbol))
                {
                    AddEnemy(symbol, floor.Board.CellToWorld(cell));
                }
            }
            return floor;
        }

        private void AddEnemy(char symbol, Vector3 place)
        {
            TileEnemy enemy = AddFigure<TileEnemy>(symbol, place);
            enemy.Settings = SettingsOf(symbol);
            string caption = $"{Help}\nThe {enemy.name} hits you.";
            enemy.OnAttack.AddListener(_ => stage.Caption = caption);
            if (symbol == 'g')
            {
                enemy.gameObject.AddComponent<ShyChase>();
            }
            enemies.Add(enemy);
        }

        private void Draw()
        {
            upper.View.Hide();
            lower.View.Hide();
            Floor.View.Draw(player, enemies);
        }

        private T AddFigure<T>(char symbol, Vector3 place) where T : TileActor
        {
            (string label, Color color) = LookOf(symbol);
            Vector3 position = place + (Vector3.up * 0.4f);
            T actor = stage.Shape(PrimitiveType.Sphere, label, position, Vector3.one * 0.8f, color).AddComponent<T>();
            actor.MoveSpeed = 8;
            return actor;
        }
    }
}
