using System.Collections.Generic;
using System.Linq;
using static Foewise.Tests.Determinism.Script;

namespace Foewise.Tests.Determinism
{
    /// <summary>Makes the calls of tests/determinism/dungeon.rs.</summary>
    internal sealed class ScriptedDungeon : ITileStrategy
    {
        private const int Side = 40;
        private const int Corner = -20;
        private const uint EnemyCount = 40;

        private readonly Tiles tiles;
        private readonly BoardId board;
        private readonly TileActorId hero;
        private readonly List<TileActorId> enemies = new List<TileActorId>();

        public ScriptedDungeon(World world)
        {
            tiles = world.Tiles;
            TileDef[] map = Enumerable.Range(0, Side * Side).Select(index => AnyTile((uint)index, 20)).ToArray();
            board = tiles.AddBoard(BoardDef.For(new CellArea(Corner, Corner, Side, Side)), map);
            tiles.SetTile(board, default, TileDef.Floor);
            hero = tiles.AddTarget(board, default);
            for (uint number = 0; number < EnemyCount; number++)
            {
                Spawn(number);
            }
        }

        public void Play(uint turn)
        {
            var step = new Cell(Roll(turn / 4, 40, 3) - 1, Roll(turn / 4, 41, 3) - 1);
            tiles.TryMove(hero, tiles.Info(hero).Cell + step);
            Disturb(turn);
            tiles.TakeTurn(board);
        }

        public bool StateCheck(TileTurn turn) => turn.BuiltInCheck();

        public void Action(TileTurn turn)
        {
            if (turn.Request.Cell.X % 3 == 0)
            {
                turn.MoveTowards(default);
            }
            else
            {
                turn.BuiltInAction();
            }
        }

        private static Cell AnyCell(uint number, uint salt) =>
            new Cell(Corner + Roll(number, salt, Side), Corner + Roll(number, salt + 1, Side));

        private static TileDef AnyTile(uint number, uint salt) => Roll(number, salt, 20) switch
        {
            <= 2 => TileDef.Wall,
            3 => TileDef.Door,
            4 => TileDef.Water,
            _ => TileDef.Floor,
        };

        private static TileEnemyDef EnemyDef(uint number)
        {
            TileEnemyDef def = TileEnemyDef.Default;
            (def.Speed, def.Idle) = (50 + 50 * Roll(number, 30, 3), IdleStrategy.Wander);
            switch (number % 5)
            {
                case 0:
                    (def.Attack, def.Chase, def.AttackRange) = (AttackStrategy.Ranged, ChaseStrategy.KeepDistance, 4);
                    break;
                case 1:
                    (def.Attack, def.Cooldown) = (AttackStrategy.Area, 2);
                    break;
                case 2:
                    (def.Idle, def.ShoutRange) = (IdleStrategy.Sleep, 6);
                    break;
            }
            return def;
        }

        private void Disturb(uint turn)
        {
            Cell cell = AnyCell(turn, 42);
            TileActorId victim = enemies[Roll(turn, 44, enemies.Count)];
            switch (turn % 8)
            {
                case 0:
                    tiles.MakeNoise(board, cell, 8);
                    break;
                case 1:
                    tiles.SetCondition(victim, TileCondition.Stunned, 3);
                    break;
                case 2:
                    enemies.Remove(victim);
                    tiles.Remove(victim);
                    break;
                case 3:
                    Spawn(EnemyCount + turn);
                    break;
                case > 3 when IsFree(cell):
                    tiles.SetTile(board, cell, AnyTile(turn, 45));
                    break;
            }
        }

        private void Spawn(uint number)
        {
            Cell cell = AnyCell(number, 22);
            if (!IsFree(cell))
            {
                return;
            }
            tiles.SetTile(board, cell, TileDef.Floor);
            TileActorId enemy = tiles.AddEnemy(board, cell, EnemyDef(number));
            enemies.Add(enemy);
            if (number % 5 == 3)
            {
                tiles.SetStrategy(enemy, EnemyState.Chase, this);
            }
        }

        private bool IsFree(Cell cell) => tiles.CellInfo(board, cell).Occupant.IsNull;
    }
}
