using System;
using System.Linq;
using Foewise.Testing;
using Foewise.Tests.Nav;
using NUnit.Framework;
using UnityEngine;

namespace Foewise.Tests.Saving
{
    /// <summary>Fights in saved games, and patches of attacks and break costs.</summary>
    public sealed class CombatPatchTests : PatchTest
    {
        private static NavEnemy Boss => Engine.Find<NavEnemy>().Single();

        private static string Attacks => string.Join(
            ", ", Boss.attacks.Where(attack => attack.enabled).Select(attack => $"{attack.name} {attack.damage:0}"));

        [Test]
        public void APhaseIsKeptWhileAPatchChangesAndAddsAttacks()
        {
            Run(() => AddBoss());
            Boss.GetAttack("Leap").enabled = true;
            Boss.GetAttack("Swipe").damage = 30;
            byte[] save = SavedGame.Save();

            Run(() => AddBoss(set =>
            {
                set.attacks.ForEach(attack => attack.damage = 7);
                set.attacks.Insert(0, new NavAttack { name = "Kick" });
            }));
            CarryOn(save);

            Assert.AreEqual("Kick 5, Swipe 30, Slam 7, Leap 7", Attacks);
            Assert.AreEqual(30f, FoewiseDriver.World.NavEnemies.GetAttacks(Boss.Id)[1].Damage);
        }

        [Test]
        public void AListThatTheGameSwappedInComesBackAndOneSwappedInSinceIsUndone()
        {
            Run(() => AddBoss());
            byte[] before = SavedGame.Save();
            NavAttackSet enraged = ScriptableObject.CreateInstance<NavAttackSet>();
            enraged.attacks[0] = new NavAttack { name = "Rage", trigger = "Roar", damage = 9 };
            Boss.attackSet = enraged;
            byte[] after = SavedGame.Save();

            CarryOn(before);
            Assert.AreEqual("Slam", Boss.attacks[1].name);
            Run(() => AddBoss());
            CarryOn(after);
            Assert.AreEqual(("Rage 9", "Roar"), (Attacks, Boss.attacks[0].trigger));
        }

        [Test]
        public void AnOrderAThreatAndATargetsSettingsComeBack()
        {
            static void Build()
            {
                AddBoss();
                Player(At(25, 25));
            }
            Run(Build);
            NavTarget player = Named<NavTarget>("Player");
            (player.priority, player.maxAttackers) = (3, 2);
            Boss.SetTarget(player);
            Boss.Taunt(player, 40);
            byte[] save = SavedGame.Save();

            Run(Build);
            Load(save, thenStep: false);
            player = Named<NavTarget>("Player");
            Assert.AreEqual((40f, 3f, 2), (Boss.ThreatOf(player), player.priority, player.maxAttackers));
            Within(15, () => Named<Health>("Player").Lost > 0);
        }

        [Test]
        public void ABreakCostThatTheGameChangedIsKeptAndAnotherIsPatched()
        {
            static void Build(float cost)
            {
                foreach ((string name, float x) in new[] { ("Old", -5f), ("Mended", 5f) })
                {
                    Spawn<NavObstacle>(name, At(x, 0), wall => wall.BreakCost = cost)
                        .gameObject.AddComponent<BoxCollider>();
                }
            }
            Run(() => Build(10));
            Named<NavObstacle>("Mended").BreakCost = 50;
            byte[] save = SavedGame.Save();

            Run(() => Build(20));
            CarryOn(save);
            Assert.AreEqual((20f, 50f), (Named<NavObstacle>("Old").BreakCost, Named<NavObstacle>("Mended").BreakCost));
        }

        private static void AddBoss(Action<NavAttackSet>? patch = null)
        {
            NavAttackSet set = CombatTests.BossAttacks();
            patch?.Invoke(set);
            Spawn<NavEnemy>("Boss", default, boss => (boss.attackSet, boss.maxWanderDistance) = (set, 0));
        }
    }
}
