using System.Collections.Generic;
using System.Linq;
using Foewise.Testing;
using NUnit.Framework;
using UnityEngine;

namespace Foewise.Tests
{
    /// <summary>A bush that takes a second to pick.</summary>
    public sealed class HoldTests : InteractorTest
    {
        private readonly List<VerdictReason> cancellations = new List<VerdictReason>();
        private Interactor player = null!;
        private GameObject bush = null!;
        private float bar;

        private InteractSystem Button => player.InteractSystem;

        [SetUp]
        public void LoadTheCamp() => Engine.LoadScene("Camp", BuildCamp);

        [Test]
        public void TheBarFillsAndThenTheStepFires()
        {
            Engine.Step();
            Assert.AreEqual(("Pick Bush", 1f), (Button.Focus.Prompt, Button.Focus.HoldSeconds));
            Assert.IsTrue(Button.TryInteractSequence());
            Engine.Run(0.5f);
            Assert.AreEqual(0.5, bar, 0.02);
            Assert.AreEqual((bar, bush, 0), (Button.HoldProgress, Button.HeldStep.Target, Told.Count));

            Engine.Run(2);
            player.Release();
            Assert.AreEqual((1, 0f, false), (Told.Count, bar, Button.HeldStep.Found));
            Assert.IsEmpty(cancellations);
        }

        [TestCase(VerdictReason.Released)]
        [TestCase(VerdictReason.OutOfRange)]
        [TestCase(VerdictReason.Gone)]
        [TestCase(VerdictReason.InteractorBlocked)]
        public void AHoldIsCancelledEvenIfTheFocusIsNotTracked(VerdictReason reason)
        {
            player.TrackFocus = false;
            player.Interact();
            Engine.Run(0.5f);
            switch (reason)
            {
                case VerdictReason.Released:
                    player.Release();
                    break;
                case VerdictReason.OutOfRange:
                    bush.transform.position = AtX(30);
                    break;
                case VerdictReason.Gone:
                    Object.Destroy(bush);
                    break;
                default:
                    player.enabled = false;
                    break;
            }
            Engine.Run(1);
            Assert.AreEqual((reason, 0, 0f), (cancellations.Single(), Told.Count, bar));
        }

        [Test]
        public void AHoldGoesOnInALoadedGame()
        {
            player.Interact();
            Engine.Run(0.75f);
            byte[] saved = SavedGame.Save();
            Engine.ExitPlayMode();
            Engine.EnterPlayMode();
            LoadTheCamp();

            SavedGame.Load(saved);
            Engine.Step();
            Assert.AreEqual(0.77, bar, 0.02);
            Engine.Run(0.3f);
            StringAssert.Contains("tool Bush", Told.Single());
        }

        [Test]
        public void HoldingMakesNoGarbage()
        {
            player.Rules!.Rules.ForEach(rule => rule.holdSeconds = 60);
            player.Interact();
            Assert.AreEqual(0, Garbage.OfSteadyFrames(() => Engine.Step()));
            Assert.Greater(bar, 0);
        }

        private void BuildCamp()
        {
            bar = 0;
            cancellations.Clear();
            bush = Thing<Usable>("Bush", 0.5f);
            player = SpawnPlayer();
            player.Rules = ScriptableObject.CreateInstance<InteractRules>();
            InteractRule gather = player.Rules.Rules.Find(rule => rule.name == "Gather");
            (gather.holdSeconds, gather.prompt) = (1, "Pick {target}");
            player.OnHoldProgress.AddListener(progress => bar = progress);
            Button.OnHoldCancelled += (_, reason) => cancellations.Add(reason);
        }
    }
}
