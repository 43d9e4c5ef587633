using Foewise.Testing;
using NUnit.Framework;
using UnityEngine;

namespace Foewise.Tests
{
    /// <summary>A player with a camera, among colliders that Foewise has not been told of.</summary>
    public sealed class AimTests : InteractorTest
    {
        private Interactor player = null!;
        private Transform camera = null!;

        [SetUp]
        public void SetTheStage()
        {
            Project.DefineTags("Gather");
            Block("Ground", new Vector3(0, -0.5f, 0), new Vector3(60, 1, 60));
            player = SpawnPlayer();
            player.gameObject.AddComponent<CapsuleCollider>().center = Vector3.up;
            player.EmptyHand = Item<ToolItemData>("Gather");
            player.EmptyHand.Range = 2.5f;
            camera = Spawn<Camera>("Camera", new Vector3(0, 1.6f, 0)).transform;
            player.AimFrom = camera;
        }

        [Test]
        public void TheFocusIsTheAxeUnderTheCrosshairAndNothingOnTheSky()
        {
            Pickup("Rock", new Vector3(0.1f, 0.1f, 0.3f), 0.2f * Vector3.one);
            GameObject axe = Pickup("Axe", new Vector3(0, 1, 1.8f), new Vector3(0.7f, 0.04f, 0.04f));

            Assert.AreSame(axe, FocusOn(axe.transform.position));
            Assert.AreEqual(0, Vector3.Distance(player.InteractSystem.Focus.Point, axe.transform.position), 0.03);
            Assert.AreEqual(Vector3.back, player.InteractSystem.Focus.Normal);
            Assert.AreSame(axe, FocusOn(axe.transform.position + 0.06f * Vector3.up));
            player.Interact();
            StringAssert.Contains("tool Axe", Told[0]);

            Assert.IsNull(FocusOn(new Vector3(0, 100, 20)));
            Assert.IsFalse(player.InteractSystem.TryInteractSequence());
            Assert.AreEqual(VerdictReason.NotAimedAt, player.InteractSystem.Commit().Reason);
            Assert.IsTrue(player.InteractSystem.Explain().Exists(each => each.Text.Contains("not aimed at")));

            player.AimFrom = null;
            Assert.AreEqual("Rock", Previewed(player));
        }

        [Test]
        public void TheMouseRayFindsWhatIsInItsWayFarFromThePlayer()
        {
            Pickup("Bush", new Vector3(1, 0.3f, 0), 0.6f * Vector3.one);
            player.AimRay = new Ray(new Vector3(1, 30, 0), Vector3.down);
            Assert.AreEqual("Bush", Previewed(player));

            GameObject roof = Block("Roof", new Vector3(0, 20, 0), new Vector3(8, 0.2f, 8));
            Assert.IsNull(Previewed(player));
            Assert.IsTrue(player.InteractSystem.Explain().Exists(each => each.Text == "blocked by Roof"));

            roof.layer = LayerMask.NameToLayer("Ignore Raycast");
            Assert.AreEqual("Bush", Previewed(player));
            player.transform.position = AtX(-5);
            Assert.IsNull(Previewed(player));
        }

        [Test]
        public void ACameraBehindThePlayerAimsThroughIt()
        {
            GameObject chest = Pickup("Chest", new Vector3(0, 0.5f, 2), Vector3.one);
            camera.position = new Vector3(0, 2, -5);
            Assert.AreSame(chest, FocusOn(chest.transform.position));
        }

        [Test]
        public void AChestBehindAPostIsReachedBesideIt()
        {
            (player.AimFrom, player.BlockingLayers, player.ReachOffset) = (null, ~0, 0.5f * Vector3.up);
            Pickup("Chest", new Vector3(0, 0.5f, 2), Vector3.one);
            GameObject post = Block("Post", new Vector3(0, 1, 1), new Vector3(0.3f, 2, 0.1f));
            Assert.Greater(Mathf.Abs(player.InteractSystem.Preview().Point.x), 0.2);

            post.transform.localScale = new Vector3(10, 1, 1);
            Assert.IsNull(Previewed(player));
        }

        [Test]
        public void AimingMakesNoGarbage()
        {
            GameObject coin = Pickup("Coin", new Vector3(0, 1, 1.8f), 0.04f * Vector3.one);
            Assert.AreSame(coin, FocusOn(coin.transform.position + 0.05f * Vector3.up));
            Assert.AreEqual(0, Garbage.OfSteadyFrames(() => Engine.Step()));
        }

        private static GameObject Block(string name, Vector3 position, Vector3 size) =>
            Spawn<BoxCollider>(name, position, box => box.size = size).gameObject;

        private static GameObject Pickup(string name, Vector3 position, Vector3 size)
        {
            GameObject made = Block(name, position, size);
            made.tag = "Gather";
            made.AddComponent<Usable>();
            return made;
        }

        private GameObject? FocusOn(Vector3 point)
        {
            camera.rotation = Quaternion.LookRotation(point - camera.position);
            Engine.Step();
            return player.InteractSystem.Focus.Target;
        }
    }
}
