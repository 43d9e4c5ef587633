#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Foewise.Samples.Survival
{
    // Building, and the night raid that tests what was built. Everything that the raiders do comes from their settings.
    public sealed partial class SurvivalSample
    {
        private const int WoodForAWall = 1;
        private const float WallHealth = 30;
        private const float WallBreakCost = 15;
        private const int RaiderCount = 4;
        private const int ArcherCount = 2;
        private const int BlowsForARaider = 2;
        private const int BlowsForTheChief = 8;
        private const int MostAttackers = 2;

        private static readonly Color NightGrass = new Color(0.1f, 0.16f, 0.18f);
        private static readonly Color Warning = new Color(0.9f, 0.25f, 0.1f);
        private static readonly Vector3 WallSize = new Vector3(2.2f, 2, 0.3f);

        private readonly List<Monster> raid = new List<Monster>();

        private bool IsNight => raid.Count > 0;

        private static NavAttack Bow() => new NavAttack
        {
            name = "arrow",
            kind = AttackKind.Ranged,
            maxRange = 10,
            windUp = 0.8f,
            cooldown = 3,
            damage = 2.5f,
        };

        /// <summary>In a game, these would be an Attack Set asset. The last two belong to the second phase.</summary>
        private static List<NavAttack> ChiefsAttacks() => new List<NavAttack>
        {
            new NavAttack { name = "club", windUp = 0.5f, damage = 8 },
            new NavAttack
            {
                name = "slam",
                shape = AttackShape.Circle,
                maxRange = 2.5f,
                windUp = 1.2f,
                recovery = 1,
                cooldown = 7,
                damage = 15,
            },
            new NavAttack
            {
                name = "leap",
                enabled = false,
                motion = AttackMotion.Lunge,
                minRange = 4,
                maxRange = 7,
                hitRange = 2,
                windUp = 0.8f,
                cooldown = 6,
                damage = 10,
            },
            new NavAttack
            {
                name = "boulder",
                enabled = false,
                kind = AttackKind.Ranged,
                shape = AttackShape.Circle,
                minRange = 4,
                maxRange = 12,
                areaSize = 2,
                windUp = 1.5f,
                cooldown = 5,
                damage = 12,
            },
        };

        private string BuildWall()
        {
            if (wood < WoodForAWall)
            {
                return $"A wall takes {WoodForAWall} wood.";
            }
            wood -= WoodForAWall;
            Transform builder = player.transform;
            AddFence("Wall", builder.position + 1.5f * builder.forward, WallSize).transform.rotation = builder.rotation;
            return "You build a wall.";
        }

        private Fence AddFence(string label, Vector3 at, Vector3 size)
        {
            Fence fence = Add<Fence>(PrimitiveType.Cube, label, at, size, Timber);
            fence.GetComponent<NavObstacle>().BreakCost = WallBreakCost;
            return fence;
        }

        private string StartRaid()
        {
            if (IsNight)
            {
                return "The raid is not over yet.";
            }
            for (int i = 0; i < RaiderCount; i++)
            {
                AddRaider("Raider", Color.red, BlowsForARaider).windUp = 0.4f;
            }
            for (int i = 0; i < ArcherCount; i++)
            {
                NavEnemy archer = AddRaider("Archer", Color.green, BlowsForARaider);
                archer.attacks.Add(Bow());
                archer.keepDistance = 5;
            }
            NavEnemy chief = AddRaider("Chief", Berry, BlowsForTheChief, size: 1.5f);
            (chief.attacks, chief.runSpeed) = (ChiefsAttacks(), 3);
            ShowAreasOf(chief);
            Paint(ground, NightGrass);
            return "Night falls, and raiders come from the north.";
        }

        private NavEnemy AddRaider(string label, Color color, int blows, float size = 1)
        {
            var start = new Vector3(2 * raid.Count - RaiderCount - ArcherCount, size, GroundSide / 2 - 2);
            Monster body = AddMonster(label, start, size, color, blows);
            raid.Add(body);
            NavEnemy raider = body.GetComponent<NavEnemy>();
            raider.breaksObstacles = true;
            raider.SetTarget(player);
            return raider;
        }

        /// <summary>Marks the ground during each wind-up that announces a circle.</summary>
        private void ShowAreasOf(NavEnemy enemy)
        {
            GameObject disc = stage.Shape(PrimitiveType.Sphere, "Warning", Vector3.zero, Vector3.zero, Warning);
            DestroyImmediate(disc.GetComponent<Collider>());
            enemy.GetComponent<Monster>().Marker = disc;
            enemy.AttackAnnounced += coming =>
            {
                float width = 2 * coming.Area.Size;
                disc.transform.position = coming.Area.Origin();
                disc.transform.localScale = new Vector3(width, 0.1f, width);
            };
            enemy.HitLanded += _ => disc.transform.localScale = Vector3.zero;
            enemy.AttackMissed += _ => disc.transform.localScale = Vector3.zero;
        }

        private string Strike(Monster monster)
        {
            string who = monster.name.ToLowerInvariant();
            if (--monster.BlowsLeft <= 0)
            {
                Destroy(monster.gameObject);
                return raid.Remove(monster) && !IsNight ? EndRaid() : $"The {who} is dead.";
            }
            NavEnemy enemy = monster.GetComponent<NavEnemy>();
            enemy.Hurt(player);
            if (monster.name == "Chief" && monster.BlowsLeft == BlowsForTheChief / 2)
            {
                enemy.GetAttack("leap").enabled = enemy.GetAttack("boulder").enabled = true;
                return "The chief flies into a rage.";
            }
            return $"You hit the {who}, and it turns on you.";
        }

        private string EndRaid()
        {
            raid.ForEach(static monster => Destroy(monster.gameObject));
            raid.Clear();
            Paint(ground, Grass);
            return "The sun rises.";
        }

        private sealed class Fence : Thing, IDestructible, IHitReceiver
        {
            private float health = WallHealth;

            public void TakeHit(in NavHit hit)
            {
                health -= hit.Damage;
                if (health <= 0)
                {
                    Destroy(gameObject);
                }
            }
        }

        private sealed class Monster : Thing, IHit
        {
            public int BlowsLeft { get; set; }

            public GameObject? Marker { get; set; }

            private void OnDestroy()
            {
                if (Marker != null)
                {
                    Destroy(Marker);
                }
            }
        }
    }
}
