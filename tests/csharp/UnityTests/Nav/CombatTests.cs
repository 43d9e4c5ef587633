using System;
using System.Collections.Generic;
using System.Linq;
using Foewise.Testing;
using NUnit.Framework;
using UnityEngine;

namespace Foewise.Tests.Nav
{
    /// <summary>Lists of attacks, the details of hits, targets' bodies and threat, through the components.</summary>
    public sealed class CombatTests : NavTest
    {
        internal static NavAttackSet BossAttacks()
        {
            NavAttackSet set = ScriptableObject.CreateInstance<NavAttackSet>();
            set.attacks = new List<NavAttack>
            {
                new() { name = "Swipe", windUp = 0.4f, damage = 2.5f },
                new()
                {
                    name = "Slam",
                    shape = AttackShape.Circle,
                    areaSize = 4,
                    maxRange = 3,
                    windUp = 1,
                    recovery = 1,
                    cooldown = 6,
                },
                new()
                {
                    name = "Leap",
                    enabled = false,
                    motion = AttackMotion.Lunge,
                    minRange = 4,
                    maxRange = 8,
                    hitRange = 2,
                    windUp = 0.8f,
                    cooldown = 5,
                },
                new()
                {
                    name = "Fireball",
                    enabled = false,
                    kind = AttackKind.Ranged,
                    minRange = 5,
                    maxRange = 15,
                    windUp = 0.7f,
                    cooldown = 4,
                },
            };
            set.attacks.ForEach(attack => attack.trigger = attack.name);
            return set;
        }

        [TestCase(NavMovement.Native)]
        [TestCase(NavMovement.NavMeshAgent)]
        public void ABossHasFourAttacksAndTwoPhasesWithTenLinesOfCode(NavMovement movement)
        {
            Field();
            NavAttackSet set = BossAttacks();
            NavEnemy enemy = Guard(default, boss => (boss.attackSet, boss.detectDistance) = (set, 20), movement);
            Animator animator = enemy.gameObject.AddComponent<Animator>()
                .Define(AnimatorControllerParameterType.Trigger, "Swipe", "Slam", "Leap", "Fireball");
            Boss boss = enemy.gameObject.AddComponent<Boss>();
            Victim player = AddVictim(At(0, 7));

            string Fight()
            {
                player.Hits.Clear();
                for (int round = 0; round < 4; round++)
                {
                    float away = (enemy.transform.position.z > 0 ? -1 : 1) * (round % 2 == 0 ? 4.5f : 14);
                    player.transform.position = enemy.transform.position + At(0, away);
                    Engine.Run(8);
                }
                return string.Join(" ", player.Hits.Select(hit => hit.Attack!.name).Distinct().OrderBy(name => name));
            }
            Assert.AreEqual("Slam Swipe", Fight());
            boss.TakeDamage(player, 60);
            Assert.AreEqual("Fireball Leap Slam Swipe", Fight());
            Assert.AreEqual(4, animator.Triggers().Distinct().Count());
            Assert.IsFalse(set.attacks[2].enabled, "The asset is shared, and must not change.");
        }

        [Test]
        public void AHitTellsTheAttackerTheAttackThePointAndTheExactDamage()
        {
            Field();
            NavEnemy enemy = Guard(default, wolf => wolf.attacks.Add(new NavAttack { name = "Bite", damage = 2.5f }));
            Victim player = AddVictim(At(0, 1.5f));
            CapsuleCollider body = player.gameObject.AddComponent<CapsuleCollider>();
            (body.center, body.height) = (Vector3.up, 2);
            Within(1, () => player.Hits.Count > 0);

            NavHit hit = player.Hits.Single();
            Assert.AreEqual((enemy, "Bite", 2.5f), (hit.Attacker, hit.Attack!.name, hit.Damage));
            Assert.Less(Vector3.Distance(new Vector3(0, 1, 1), hit.Point), 0.01);
        }

        [Test]
        public void AnAreaIsAnnouncedAtTheWindUpAndAStepOutOfItDodges()
        {
            Field();
            var blast = new NavAttack { kind = AttackKind.Ranged, shape = AttackShape.Circle, maxRange = 9 };
            blast.windUp = 1;
            NavEnemy enemy = Guard(default, mage => mage.attacks.Add(blast));
            (Victim dodger, Victim bystander) = (AddVictim(At(0, 4)), AddVictim(At(2, 6)));
            enemy.AttackAnnounced += coming =>
            {
                Assert.AreEqual((new Vec3(0, 0, 4), 3f, 1f), (coming.Area.Origin, coming.Area.Size, coming.WindUp));
                dodger.transform.position = At(-3.2f, 4);
            };
            Engine.Run(1.3f);
            Assert.AreEqual((0, 1), (dodger.Hits.Count, bystander.Hits.Count));
        }

        [TestCase(NavMovement.Native)]
        [TestCase(NavMovement.NavMeshAgent)]
        public void AnArcherWithDefaultMasksGoesRoundAWallThatOnlyPhysicsKnows(NavMovement movement)
        {
            Baked.Floors(new Rect(-20, -20, 19, 40), new Rect(3, -20, 17, 40));
            Spawn<BoxCollider>("Wall", new Vector3(1, 1.5f, 0), wall => wall.size = new Vector3(0.3f, 3, 4));
            NavEnemy archer = Guard(At(-4, 0), enemy => enemy.detectDistance = 15, movement);
            archer.attacks.Add(new NavAttack { kind = AttackKind.Ranged, maxRange = 12 });
            Victim player = AddVictim(At(4, 0));
            Within(10, () => player.Hits.Count > 0);

            Vector3 from = archer.transform.position;
            Assert.Greater(Mathf.Abs(from.z) * 3.15f / (4 - from.x), 2, $"It shot from {from}.");
        }

        [TestCase(true, NavMovement.Native)]
        [TestCase(true, NavMovement.NavMeshAgent)]
        [TestCase(false, NavMovement.Native)]
        [TestCase(false, NavMovement.NavMeshAgent)]
        public void APlayerOffTheNavMeshIsStruckUnlessAWallIsInBetween(bool hasWall, NavMovement movement)
        {
            Baked.Floors(new Rect(-10, -10, 10, 20));
            Spawn<BoxCollider>("Wall", new Vector3(0.6f, 1.5f, hasWall ? 0 : 50)).size = new Vector3(0.2f, 3, 20);
            Guard(At(-1.5f, 0), movement: movement);
            Health player = Player(At(1.3f, 0));
            Engine.Run(4);
            Assert.AreEqual(hasWall, player.Lost == 0);
        }

        [Test]
        public void ALongWallThatIsATargetIsHitFromBesideIt()
        {
            Field();
            Victim wall = AddVictim(new Vector3(0, 1, 0));
            wall.gameObject.AddComponent<BoxCollider>().size = new Vector3(20, 2, 0.5f);
            wall.gameObject.AddComponent<NavObstacle>();
            NavEnemy enemy = Guard(At(7, 4));
            Within(4, () => wall.Hits.Count > 0);
            AssertAt(At(7, 1.5f), enemy, 0.4f);
        }

        [TestCase(NavMovement.Native, true)]
        [TestCase(NavMovement.NavMeshAgent, true)]
        [TestCase(NavMovement.Native, false)]
        [TestCase(NavMovement.NavMeshAgent, false)]
        public void ItTurnsOnAPlayerWhoHurtsItFromFurtherOff(NavMovement movement, bool tellsDamage)
        {
            Field();
            NavEnemy monster = Guard(movement: movement);
            (Health idler, Health fighter) = (Player(At(0, 1.5f)), Player(At(3, 0)));
            Within(1, () => idler.Lost > 0);
            NavTarget? turnedTo = null;
            monster.TargetChanged += target => turnedTo = target;
            if (tellsDamage)
            {
                monster.Hurt(fighter, 0.5f);
            }
            else
            {
                monster.Hurt(fighter);
            }
            Engine.Run(5);

            Assert.AreEqual((fighter.Target, NavReason.Threat, 5), (turnedTo, monster.Info.TargetReason, idler.Lost));
            Assert.Greater(fighter.Lost, 5);
        }

        [TestCase(NavMovement.Native)]
        [TestCase(NavMovement.NavMeshAgent)]
        public void ItLeavesAFightForAHigherPriorityThatItCanReach(NavMovement movement)
        {
            Baked.Floors(new Rect(-10, -10, 20, 20), new Rect(13, -10, 10, 20));
            Guard(At(9, 0), enemy => enemy.detectDistance = 8, movement);
            Health guard = Player(At(9, 1.5f));
            Within(1, () => guard.Lost > 0);
            Health king = Player(At(14, 0));
            king.Target.priority = 1;
            Engine.Run(3.2f);
            Assert.AreEqual(15, guard.Lost);
            king.transform.position = At(5, 0);
            Within(5, () => king.Lost > 0);
        }

        [Test]
        public void AnOrderWaitsForATargetThatHasYetToBeEnabled()
        {
            Field();
            Health player = Player(At(15, 0));
            player.gameObject.SetActive(false);
            Guard().SetTarget(player);
            Engine.Run(0.5f);
            player.gameObject.SetActive(true);
            Within(6, () => player.Lost > 0);
        }

        [Test]
        public void AWaveIsSentBeforeItIsEnabledAndATauntDrawsItAway()
        {
            Field();
            (Health player, Health tank) = (Player(At(25, 25)), Player(At(-10, 20)));
            void Send(NavEnemy enemy) => enemy.SetTarget(player);
            NavEnemy[] wave = { Guard(At(-25, -25), Send), Guard(At(-20, -25), Send) };
            Engine.Run(3);
            wave[0].Taunt(tank);
            Assert.AreEqual(100f, wave[0].ThreatOf(tank));
            Within(20, () => player.Lost > 0 && tank.Lost > 0);
            Assert.Throws<ArgumentException>(() => wave[0].SetTarget(wave[1]));
        }

        [Test]
        public void ABadAttackIsReportedOnceAndAFightWithAListMakesNoGarbage()
        {
            Field();
            NavEnemy enemy = Guard(default, boss => boss.attackSet = BossAttacks());
            Player(At(0, 1.5f)).Target.maxAttackers = 1;
            enemy.GetAttack("Slam").minRange = 9;
            Engine.Run(0.2f);
            ExpectLog(LogType.Error, "min_range");
            enemy.GetAttack("Slam").minRange = 0;
            Assert.AreEqual(0L, Garbage.OfSteadyFrames(() => Engine.Step(), warmUpFrames: 600, frames: 400));
        }

        [Test]
        public void ABehaviourIsEnteredBeforeItDecidesAndExitedOnceHoweverItLosesControl()
        {
            Field();
            NavEnemy enemy = Guard();
            Diary diary = enemy.gameObject.AddComponent<Diary>();
            Engine.Run(0.1f);
            Player(At(0, 1.5f));
            Action[] endings = { () => enemy.Stun(0.1f), () => diary.enabled = false, () => enemy.enabled = false };
            foreach (Action end in endings)
            {
                diary.enabled = true;
                Engine.Run(0.3f);
                end();
                Assert.AreEqual("enter decide exit", string.Join(" ", diary.Calls));
                diary.Calls.Clear();
            }
        }

        private static Victim AddVictim(Vector3 position) =>
            Spawn<Victim>("Player", position, victim => victim.gameObject.AddComponent<NavTarget>());

        private sealed class Boss : MonoBehaviour
        {
            private float health = 100;

            public void TakeDamage(Component attacker, float amount)
            {
                NavEnemy enemy = GetComponent<NavEnemy>();
                enemy.Hurt(attacker, amount);
                health -= amount;
                enemy.GetAttack("Leap").enabled = enemy.GetAttack("Fireball").enabled = health < 50;
            }
        }

        private sealed class Victim : MonoBehaviour, IHitReceiver
        {
            public List<NavHit> Hits { get; } = new List<NavHit>();

            public void TakeHit(in NavHit hit) => Hits.Add(hit);
        }

        private sealed class Diary : NavBehaviour
        {
            public List<string> Calls { get; } = new List<string>();

            public override NavState State => NavState.Attacking;

            public override NavDecision Decide(in NavEnemyInfo info)
            {
                if (Calls.LastOrDefault() != "decide")
                {
                    Calls.Add("decide");
                }
                return NavDecision.BuiltIn;
            }

            protected override void OnEnter() => Calls.Add("enter");

            protected override void OnExit() => Calls.Add("exit");
        }
    }
}
