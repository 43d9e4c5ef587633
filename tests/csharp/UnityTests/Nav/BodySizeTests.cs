using System;
using System.Linq;
using Foewise.Testing;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.AI;
using Object = UnityEngine.Object;

namespace Foewise.Tests.Nav
{
    /// <summary>A body's size: fitted to its object, scaled with it, and kept by stored scenes and saves.</summary>
    public sealed class BodySizeTests : NavTest
    {
        [TestCase(0.25f, 0.25f)]
        [TestCase(4f, 4f)]
        [TestCase(-3f, 2f)]
        public void ACapsuleMadeInCodeStandsOnTheGroundAtAnyScale(float width, float tallness)
        {
            Field();
            NavAgent body = Capsule(tallness * Vector3.up);
            body.transform.localScale = new Vector3(width, tallness, 0.1f);

            Engine.Step();

            AssertAt(tallness * Vector3.up, body);
            AssertSize(Math.Abs(width) / 2, 2 * tallness, body);
        }

        [Test]
        public void ABodyThatGrowsFromNothingAsItWalksKeepsItsFeetOnTheGround()
        {
            Field();
            NavAgent body = Capsule(Vector3.up);
            body.transform.localScale = Vector3.zero;
            body.SetDestination(At(10, 0));
            for (int frame = 0; frame <= 120; frame++)
            {
                body.transform.localScale = frame / 40f * Vector3.one;
                Engine.Step();
                if (frame > 40)
                {
                    Assert.AreEqual(frame / 40f, body.transform.position.y, 1e-3);
                }
            }

            Engine.Run(4);

            AssertAt(new Vector3(10, 3, 0), body);
            AssertSize(1.5f, 6, body);
        }

        [Test]
        public void EveryBodyOfAHordeFollowsItsParentsScaleWithinAQuarterOfASecond()
        {
            Field();
            Transform parent = Marker(default);
            NavAgent[] horde = Enumerable.Range(0, 37).Select(i => Capsule(At(i % 6 * 2, i / 6 * 2))).ToArray();
            Array.ForEach(horde, body => body.transform.SetParent(parent));
            Engine.Run(1);

            parent.localScale = new Vector3(1, 3, 1);
            Engine.Run(0.25f);

            Array.ForEach(horde, body => AssertSize(0.5f, 6, body));
            Array.ForEach(horde, body => Assert.AreEqual(3, body.transform.position.y, 1e-3));
        }

        [TestCase(4f, 1f)]
        [TestCase(8f, 1f)]
        [TestCase(1f, 6f)]
        public void BodiesThatTheirScalesKeepBeyondTheAttackDistanceFightOnContact(float ownScale, float foesScale)
        {
            Field();
            Guard(default, enemy => enemy.detectDistance = 10).transform.localScale = ownScale * Vector3.one;
            Health player = Player(At(8, 0));
            player.gameObject.AddComponent<NavAgent>().transform.localScale = foesScale * Vector3.one;

            Engine.Run(10);

            Assert.Greater(player.Lost, 20);
        }

        [Test]
        public void AColliderThatIsAddedAfterTheBodyFitsWhatTheScriptHasNotSet()
        {
            Field();
            NavAgent body = Spawn<NavAgent>("Crate");
            body.transform.rotation = Quaternion.Euler(0, 45, 0);
            body.height = 5;
            body.gameObject.AddComponent<BoxCollider>().size = new Vector3(3, 1, 2);

            Engine.Step();

            AssertSize(1.5f, 5, body);
            AssertAt(0.5f * Vector3.up, body);
        }

        [Test]
        public void ABodyBesideANavMeshAgentTakesItsSize()
        {
            Field();
            NavMeshAgent old = Spawn<NavMeshAgent>("Ogre");
            (old.radius, old.height, old.baseOffset) = (1, 3, 0.25f);
            old.transform.localScale = 2 * Vector3.one;

            NavAgent body = old.gameObject.AddComponent<NavAgent>();

            AssertSize(2, 6, body);
            AssertAt(0.5f * Vector3.up, body);
        }

        [Test]
        public void ABodyThatTheFirstReleaseStoredKeepsItsMetresAndSoDoItsCopies()
        {
            Field();
            GameObject prefab = Engine.Prefab(() =>
            {
                NavAgent stored = Capsule(default);
                stored.transform.localScale = 3 * Vector3.one;
                (stored.radius, stored.baseOffset) = (0.75f, 3);
                // Unity sets the fields that the data has, and calls back.
                ((ISerializationCallbackReceiver)stored).OnAfterDeserialize();
                return stored.gameObject;
            });

            NavAgent body = Object.Instantiate(prefab, 3 * Vector3.up, Quaternion.identity).GetComponent<NavAgent>();
            NavAgent copy = Object.Instantiate(body, new Vector3(9, 3, 0), Quaternion.identity);
            Engine.Run(0.5f);

            AssertSize(0.75f, 2, body);
            AssertSize(0.75f, 2, copy);
            AssertAt(3 * Vector3.up, body);
        }

        [Test]
        public void ALoadScalesNoSizeTwiceWheneverTheGameRestoresTheScale()
        {
            Field();
            NavAgent body = Capsule(Vector3.up);
            Engine.Step();
            (body.radius, body.transform.localScale) = (0.3f, 2.7f * Vector3.one);
            Engine.Run(0.25f);
            byte[] save = SavedGame.Save();
            ulong hash = FoewiseDriver.World.StateHash();

            SavedGame.Load(save, null, out var notes);
            Assert.AreEqual(hash, FoewiseDriver.World.StateHash());
            Assert.IsEmpty(notes);

            (body.radius, body.transform.localScale) = (1, Vector3.one);
            SavedGame.Load(save);
            body.transform.localScale = 2.7f * Vector3.one;
            Engine.Run(0.25f);

            Assert.AreEqual((0.3f, 2f), (body.radius, body.height));
            AssertSize(0.81f, 5.4f, body);
            AssertAt(2.7f * Vector3.up, body);
        }

        [TestCase(0f)]
        [TestCase(1f)]
        public void AGameThatTheFirstReleaseSavedKeepsItsMetresAtAnyScale(float lift)
        {
            Field();
            NavAgent body = Capsule(Vector3.up);
            Engine.Step();
            var record = new SavedRecord("", NavSystem.AgentSlot, new[] { body.Id.Bits }, Array.Empty<byte>())
            {
                KeepsAllSettings = true,
                Position = lift * Vector3.up,
            };
            body.transform.localScale = 4 * Vector3.one;

            body.Restore(record);
            Engine.Run(0.25f);

            AssertSize(0.5f, 2, body);
            AssertAt(lift * Vector3.up, body);
        }

        [TestCase(true)]
        [TestCase(false)]
        public void PhysicsDoesNotPullAWalkerOrAWarpBack(bool hasController)
        {
            Field();
            NavAgent plain = Spawn<NavAgent>("Plain", At(0, 10));
            NavAgent body = Spawn<NavAgent>("Body");
            Engine.Step();
            if (hasController)
            {
                body.enabled = false;
                body.gameObject.AddComponent<CharacterController>();
                body.gameObject.AddComponent<Gravity>();
                body.enabled = true;
            }
            else
            {
                body.gameObject.AddComponent<Rigidbody>().interpolation = RigidbodyInterpolation.Interpolate;
            }
            plain.SetDestination(At(20, 10));
            body.SetDestination(At(20, 0));

            Engine.Run(3, frameSeconds: 1f / 144);
            Assert.AreEqual(plain.transform.position.x, body.transform.position.x, 0.05);

            body.Warp(At(-20, 0));
            Engine.Run(0.1f, frameSeconds: 1f / 144);
            Assert.AreEqual(-20, body.transform.position.x, 0.5);
        }

        [Test]
        public void ADynamicRigidbodyNeitherFallsNorInterpolatesUntilItsEnemyIsACorpse()
        {
            Field();
            NavEnemy bear = Guard();
            Engine.Step();
            Rigidbody physics = bear.gameObject.AddComponent<Rigidbody>();
            physics.interpolation = RigidbodyInterpolation.Extrapolate;
            physics.collisionDetectionMode = CollisionDetectionMode.Continuous;
            Engine.Run(0.25f);
            for (int frame = 0; frame < 40; frame++)
            {
                Engine.Step(0.3f);
                Assert.AreEqual(0, bear.transform.position.y, 1e-3);
            }
            Assert.AreEqual(RigidbodyInterpolation.None, physics.interpolation);

            bear.enabled = false;
            Engine.Run(1);

            Assert.Less(bear.transform.position.y, -3);
            Assert.AreEqual(RigidbodyInterpolation.Extrapolate, physics.interpolation);
            Assert.AreEqual(CollisionDetectionMode.Continuous, physics.collisionDetectionMode);
        }

        private static NavAgent Capsule(Vector3 position)
        {
            GameObject capsule = GameObject.CreatePrimitive(PrimitiveType.Capsule);
            capsule.transform.position = position;
            return capsule.AddComponent<NavAgent>();
        }

        private static void AssertSize(float radius, float height, NavBody body)
        {
            AgentDef def = FoewiseDriver.World.Agents.Info(body.Id).Def;
            Assert.AreEqual(radius, def.Radius, 1e-3);
            Assert.AreEqual(height, def.Height, 1e-3);
        }

        private sealed class Gravity : MonoBehaviour
        {
            private void Update() => GetComponent<CharacterController>().Move(Time.deltaTime * Vector3.down);
        }
    }
}
