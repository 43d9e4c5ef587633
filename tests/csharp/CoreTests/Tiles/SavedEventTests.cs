using System.Collections.Generic;
using System.Linq;
using Foewise.Testing;
using NUnit.Framework;

namespace Foewise.Tests
{
    /// <summary>Saves and hashes that are taken while events wait for their handlers.</summary>
    public sealed class SavedEventTests : TileTest
    {
        private const int MostUncollected = 1 << 20;

        [TestCase("nothing")]
        [TestCase("Save")]
        [TestCase("StateHash")]
        public void AHandlerThatSavesOrHashesDoesNotChangeTheOrderOfEvents(string call)
        {
            Draw("e...@...e");
            InteractorId hand = World.Interactors.Add(InteractorDef.Default, 0);
            World.Interactors.Hold(hand, new Tool(1, "Fell", weapon: true));
            var story = new List<string>();
            World.Interactors.Acted += (_, _) => story.Add("swing");
            Tiles.Moved += _ =>
            {
                story.Add("step");
                World.Interactors.Press(hand);
                if (call == "Save")
                {
                    World.Save();
                }
                else if (call == "StateHash")
                {
                    World.StateHash();
                }
            };

            Tiles.TakeTurn(Board);

            Assert.AreEqual("step step swing swing", string.Join(" ", story));
        }

        [Test]
        public void ASaveHoldsTheUndeliveredEventsAheadOfThoseThatHandlersHaveRaised()
        {
            Draw("e...@...e");
            byte[]? saved = null;
            Tiles.Moved += _ =>
            {
                if (saved is null)
                {
                    Tiles.TryMove(Player, new Cell(3, 0));
                    saved = World.Save().ToArray();
                }
            };
            Play();
            TileEvent[] unbroken = Events.SkipWhile(each => each.Kind != TileEventKind.Moved).Skip(1).ToArray();
            ulong hash = World.StateHash();

            World.Restore(saved);
            var restored = new List<TileEvent>();
            Tiles.Happened += restored.Add;
            World.DispatchEvents();

            Assert.AreEqual(3, unbroken.Length);
            Assert.IsTrue(unbroken.SequenceEqual(restored));
            Assert.AreEqual(hash, World.StateHash());
        }

        [Test]
        public void HashingInEveryHandlerMakesNoGarbage()
        {
            Draw("e@e");
            Tiles.Attacked += _ => World.StateHash();
            Assert.AreEqual(0, Garbage.OfSteadyFrames(() => Tiles.TakeTurn(Board)));
        }

        [TestCase(true)]
        [TestCase(false)]
        public void ASaveHoldsEveryEventOfATurnThatHadToPause(bool insideStrategy)
        {
            const int turns = 100;
            AddCrowdThatWaitsOften();
            byte[]? saved = null;
            int actions = 0, delivered = 0, deliveredAtSave = 0;
            void SaveIf(bool isTime)
            {
                if (isTime && saved is null)
                {
                    (saved, deliveredAtSave) = (World.Save().ToArray(), delivered);
                }
            }
            var strategy = new Strategy { Act = _ => SaveIf(++actions == turns && insideStrategy) };
            Tiles.SetStrategy(Enemies[0], EnemyState.Idle, strategy);
            Tiles.Happened += _ => SaveIf(++delivered == 1);
            Tiles.TakeTurn(Board, turns * Tiles.OneTurn);
            (int unbroken, ulong hash) = (delivered, World.StateHash());
            Assert.Greater(unbroken, MostUncollected);

            World.Restore(saved);
            delivered = deliveredAtSave;
            Tiles.ContinueTurn(Board);

            Assert.AreEqual((unbroken, hash), (delivered, World.StateHash()));
        }

        /// <summary>All but the first enemy report a wait ten times a turn.</summary>
        private void AddCrowdThatWaitsOften()
        {
            Draw(new string('e', 1100));
            TileEnemyDef quick = TileEnemyDef.Default;
            quick.Speed = 1000;
            foreach (TileActorId enemy in Enemies.Skip(1))
            {
                Tiles.SetDef(enemy, quick);
                Tiles.SetCondition(enemy, TileCondition.Stunned, 1000);
            }
        }
    }
}
