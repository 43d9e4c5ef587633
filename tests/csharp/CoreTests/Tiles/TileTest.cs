using System;
using System.Collections.Generic;
using System.Linq;
using Foewise.Testing;
using NUnit.Framework;

namespace Foewise.Tests
{
    /// <summary>Gives each test a world, and a board that it draws as text.</summary>
    public abstract class TileTest
    {
        protected World World { get; private set; } = null!;

        protected Tiles Tiles => World.Tiles;

        protected BoardId Board { get; private set; }

        protected TileActorId Player { get; private set; }

        protected TileActorId[] Enemies { get; private set; } = null!;

        protected List<TileEvent> Events { get; } = new List<TileEvent>();

        [SetUp]
        public void CreateWorld()
        {
            World = new World();
            Events.Clear();
        }

        [TearDown]
        public void DisposeWorld() => World.Dispose();

        /// <summary><c>@</c> is the player and <c>e</c> an enemy.</summary>
        protected void Draw(params string[] rows) => Load(new TextMap(rows));

        protected void Load(TextMap map)
        {
            Board = Tiles.AddBoard(BoardDef.For(map.Area), map.Tiles);
            Player = map.CellsOf('@').Select(cell => Tiles.AddTarget(Board, cell)).FirstOrDefault();
            Enemies = map.CellsOf('e').Select(cell => Tiles.AddEnemy(Board, cell)).ToArray();
        }

        protected Cell CellOf(TileActorId actor) => Tiles.Info(actor).Cell;

        /// <summary>Takes turns, and tells their events in words.</summary>
        protected string Play(int turns = 1)
        {
            Events.Clear();
            Tiles.Happened += Events.Add;
            try
            {
                for (int turn = 0; turn < turns; turn++)
                {
                    Tiles.TakeTurn(Board);
                }
            }
            finally
            {
                Tiles.Happened -= Events.Add;
            }
            return string.Join("; ", Events.Select(Tell));
        }

        private static string Tell(TileEvent happened) => happened.Kind switch
        {
            TileEventKind.StateChanged => $"{happened.PreviousState} to {happened.State}",
            TileEventKind.Waited or TileEventKind.IllegalChoice => $"{happened.Kind} {happened.Reason}",
            _ => $"{happened.Kind} {happened.To}",
        };

        /// <summary>A strategy made of functions. The ones left out are the built-in ones.</summary>
        protected sealed class Strategy : ITileStrategy
        {
            public Func<TileTurn, bool> Check { get; set; } = turn => turn.BuiltInCheck();

            public Action<TileTurn> Act { get; set; } = turn => turn.BuiltInAction();

            public static Strategy HandingOverTo(EnemyState state) => new Strategy
            {
                Check = turn =>
                {
                    turn.ChangeState(state);
                    return false;
                },
            };

            public bool StateCheck(TileTurn turn) => Check(turn);

            public void Action(TileTurn turn) => Act(turn);
        }
    }
}
