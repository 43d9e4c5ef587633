using System;
using System.Linq;
using Foewise.Testing;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Foewise.Tests
{
    public sealed class TileBoardTests : TilePlayTest
    {
        [TestCase(GridLayout.CellSwizzle.XYZ)]
        [TestCase(GridLayout.CellSwizzle.XZY)]
        public void TilemapsAreReadAtNegativeCellsInEitherPlane(GridLayout.CellSwizzle swizzle)
        {
            Grid grid = Spawn<Grid>("Grid", new Vector3(10, 20, 30));
            (grid.cellSize, grid.cellSwizzle) = (new Vector3(2, 0.5f, 0), swizzle);
            grid.transform.localScale = new Vector3(-1, 1, 1);
            (Tilemap floor, Tilemap walls) = (AddLayer(grid), AddLayer(grid));
            Tile stone = ScriptableObject.CreateInstance<Tile>();
            Tile pond = ScriptableObject.CreateInstance<Tile>();
            for (int x = -4; x <= 1; x++)
            {
                floor.SetTile(new Vector3Int(x, -3, 0), x == 0 ? pond : stone);
            }
            walls.transform.localPosition = new Vector3(2, 0, 0);
            walls.SetTile(new Vector3Int(0, -3, 0), stone);
            TileBoard board = Spawn<TileBoard>("Board");
            board.SetMap(new[] { floor }, new[] { walls }, new[] { new TileRule { tile = pond, cost = 3 } });
            Vector3 lift = swizzle == GridLayout.CellSwizzle.XYZ ? Vector3.forward : Vector3.up;
            Vector3 At(int x) => grid.transform.position + lift + new Vector3(-(2 * x) - 1, 0, 0)
                + ((swizzle == GridLayout.CellSwizzle.XYZ ? Vector3.up : Vector3.forward) * -1.25f);
            Spawn<TileTarget>("Player", At(-1));
            TileEnemy enemy = Spawn<TileEnemy>("Enemy", At(-4) + new Vector3(0.3f, 0, 0));

            board.TakeTurn();
            board.FinishAnimations();

            Assert.AreEqual(new CellArea(-4, -3, 6, 1), board.Area);
            Assert.AreEqual(TileDef.Floor.WithCost(3), board.GetTile(new Vector2Int(0, -3)));
            Assert.AreEqual(TileDef.Wall, board.GetTile(new Vector2Int(1, -3)));
            AssertAt(At(-3), enemy);
        }

        [Test]
        public void PaintingATilemapChangesTheBoard()
        {
            Tilemap walls = AddLayer(Spawn<Grid>("Grid"));
            Tile stone = ScriptableObject.CreateInstance<Tile>();
            TileBoard board = Spawn<TileBoard>("Board");
            board.SetMap(Array.Empty<Tilemap>(), new[] { walls });
            Engine.Step();
            walls.SetTile(new Vector3Int(0, 0, 0), stone);
            walls.SetTile(new Vector3Int(2, 0, 0), stone);
            Assert.AreEqual(TileDef.Floor, board.GetTile(Vector2Int.right));

            walls.SetTile(new Vector3Int(0, 0, 0), null);
            board.SetTile(new Vector2Int(2, 0), TileDef.Smoke);
            walls.SetTile(new Vector3Int(2, 0, 0), stone);

            Assert.AreEqual(TileDef.Floor, board.GetTile(Vector2Int.zero));
            Assert.AreEqual(TileDef.Smoke, board.GetTile(new Vector2Int(2, 0)));
        }

        [TestCase(true)]
        [TestCase(false)]
        public void PaintInsideAndOutsideTheMapNeedsNoCallAndLeavesTheGameAsItWas(bool isToldOfPaint)
        {
            Tilemap floor = AddLayer(Spawn<Grid>("Grid"));
            Tile stone = ScriptableObject.CreateInstance<Tile>();
            TileBoard board = Spawn<TileBoard>("Board", setUp: made => made.IsToldOfPaint = isToldOfPaint);
            board.SetMap(new[] { floor }, Array.Empty<Tilemap>());
            Engine.Step();
            void Paint(Tile? tile, params int[] columns)
            {
                Array.ForEach(columns, x => floor.SetTile(new Vector3Int(x, 0, 0), tile));
                Engine.Run(0.25f);
            }
            Paint(stone, 0, 1, 2, 3);
            TileTarget hero = Spawn<TileTarget>("Hero", Middle(0));
            TileActorId id = hero.Id;
            board.SetTile(new Vector2Int(1, 0), TileDef.Door);

            Paint(null, 2);
            Paint(stone, -1, -2);

            Assert.AreEqual((-2, 6, id), (board.Area.X, board.Area.Width, hero.Id));
            Assert.AreEqual(TileDef.Door, board.GetTile(new Vector2Int(1, 0)));
            Assert.IsFalse(board.GetTile(new Vector2Int(2, 0)).IsWalkable);
            Assert.AreEqual(MoveResult.Moved, hero.TryMove(Vector2Int.left));
            Engine.Run(1);
            Assert.AreEqual(0L, Garbage.OfSteadyFrames(() => Engine.Step()));
        }

        [Test]
        public void ABlindPlayerSeesOnlyItsOwnTile()
        {
            Draw("@..");
            Player.SetCondition(TileCondition.Blind, 1);
            Assert.AreEqual((1, false), (Player.Look().Length, Player.Sees(Vector2Int.right)));
            PlayTurn();
            Assert.AreEqual((3, true), (Player.Look().Length, Player.Sees(Vector2Int.right)));
        }

        [Test]
        public void AHexagonalGridIsRefusedByName()
        {
            Grid grid = Spawn<Grid>("Grid");
            grid.cellLayout = GridLayout.CellLayout.Hexagon;
            Spawn<TileBoard>("Board").SetMap(new[] { AddLayer(grid) }, Array.Empty<Tilemap>());
            Engine.Run(0.1f);
            ExpectLog(LogType.Error, "'Board'", "hexagonal");
        }

        [Test]
        public void TheInspectorsDefaultsAreTheLibrarys()
        {
            Draw("@e");
            Assert.AreEqual(TileEnemyDef.Default, Enemies[0].Settings);
            Assert.AreEqual(TileTargetDef.Default, Player.Settings);
            Assert.AreEqual(BoardDef.For(Board.Area), Board.Settings);
        }

        [Test]
        public void AnEnemyInAWallIsNamedOnceAndJoinsWhenItIsMoved()
        {
            Draw("@#.");
            TileEnemy stuck = Spawn<TileEnemy>("Stuck", Middle(1));
            Engine.Run(0.1f);
            ExpectLog(LogType.Error, "'Stuck'", "(1, 0)", "may enter");

            stuck.transform.position = Middle(2);
            Engine.Step();
            Assert.AreSame(stuck, Board.ActorAt(new Vector2Int(2, 0)));
        }

        [Test]
        public void PoolingDestroyingAndDisablingTheBoardNeedNoCall()
        {
            Draw("@..ee");
            Board.TakeTurn();
            Enemies[0].gameObject.SetActive(false);
            AssertAt(Middle(2), Enemies[0]);
            UnityEngine.Object.Destroy(Enemies[1].gameObject);
            Engine.Run(0.05f);
            Assert.IsFalse(Board.IsAnimating);
            Assert.AreEqual(1, FoewiseDriver.World.Tiles.Info(Board.Id).ActorCount);

            Enemies[0].gameObject.SetActive(true);
            Enemies[0].transform.position = Middle(4);
            Board.enabled = false;
            Assert.IsFalse(Player.IsPlaced);
            Board.enabled = true;
            Assert.AreEqual(new Vector2Int(4, 0), Enemies[0].Cell);
        }

        [Test]
        public void AnActorJoinsTheFloorThatItStandsOn()
        {
            TileBoard[] floors = new[] { 0, 5 }.Select(y => Spawn<TileBoard>("Floor", new Vector3(0, y, 0))).ToArray();
            foreach (TileBoard floor in floors)
            {
                floor.SetLayout(BoardPlane.XZ, new Vector2(2, 2));
                floor.SetMap(new[,] { { TileDef.Floor } }, new Vector2Int(-1, -1));
            }
            TileEnemy enemy = Spawn<TileEnemy>("Enemy", new Vector3(-0.2f, 5.5f, -0.2f));

            Assert.AreSame(floors[1], enemy.Board);
            AssertAt(new Vector3(-1, 5.5f, -1), enemy);
        }

        [Test]
        public void APatrolFollowsItsWaypoints()
        {
            Draw("e..#@");
            Transform waypoint = new GameObject("Waypoint").transform;
            waypoint.position = Middle(2);
            Engine.SetField(Enemies[0], "waypoints", new[] { waypoint }.ToList());
            Engine.SetField(Enemies[0], "idle", IdleStrategy.Patrol);
            PlayTurn();
            AssertAt(Middle(1), Enemies[0]);
        }

        [Test]
        public void ASavedGameGoesOnAfterItsSceneIsLoadedAgain()
        {
            void Build()
            {
                Draw("@.....e", ".#...e.");
                Enemies[0].gameObject.AddComponent<Samples.Dungeon.ShyChase>();
            }
            Engine.LoadScene("Level", Build);
            Board.SetTile(new Vector2Int(2, 1), TileDef.Water);
            Board.TakeTurn();
            byte[] saved = SavedGame.Save();
            PlayTurn();
            (ulong hash, Vector3 position) = (FoewiseDriver.World.StateHash(), Enemies[1].transform.position);

            Engine.LoadScene("Level", Build);
            Assert.IsEmpty(SavedGame.Load(saved));
            PlayTurn();

            Assert.AreEqual(hash, FoewiseDriver.World.StateHash());
            AssertAt(position, Enemies[1]);
            Assert.AreEqual(TileDef.Water, Board.GetTile(new Vector2Int(2, 1)));
        }

        [Test]
        public void TheInspectorShowsTheStateTheTargetAndTheReasons()
        {
            Draw("@ee");
            PlayTurn();
            string shown = Inspector.Draw(Enemies[1]);
            foreach (string words in new[] { "Chase", "Saw target", "Tile taken", "Player" })
            {
                StringAssert.Contains(words, shown);
            }
            StringAssert.Contains("3 by 1", Inspector.Draw(Board));
            Assert.Greater(Inspector.DrawGizmos(Enemies[1]), 8);
            Assert.Greater(Inspector.DrawGizmos(Player) + Inspector.DrawGizmos(Board), 4);

            Engine.SetField(Enemies[1], "attackRange", 11);
            StringAssert.Contains("Detection Range", Inspector.Draw(Enemies[1]));
        }

        [Test]
        public void TheDungeonSamplePlaysWithoutGarbage()
        {
            Spawn<Samples.Dungeon.DungeonSample>("Dungeon");
            Engine.Step();
            TileTarget player = Engine.Find<TileTarget>().Single();
            int hits = 0;
            player.OnAttacked.AddListener(_ => hits++);
            Keys.Tap(KeyCode.E);
            Engine.Step();
            Keys.Hold(KeyCode.Space);
            Engine.Run(10);
            Assert.Greater(Engine.Find<TileEnemy>().Count(enemy => enemy.State == EnemyState.Attack), 1);

            hits = 0;
            Assert.AreEqual(0L, Garbage.OfSteadyFrames(() => Engine.Step(), 600, 300));
            Assert.Greater(hits, 5);
        }

        private static Tilemap AddLayer(Grid grid)
        {
            var layer = new GameObject("Layer");
            layer.transform.SetParent(grid.transform, false);
            return layer.AddComponent<Tilemap>();
        }
    }
}
