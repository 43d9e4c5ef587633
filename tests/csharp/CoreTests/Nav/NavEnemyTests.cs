using System;
using System.Collections.Generic;
using System.Linq;
using Foewise.Testing;
using NUnit.Framework;
using static Foewise.Tests.NavStage;

namespace Foewise.Tests
{
    public sealed class NavEnemyTests
    {
        private const string Noticed = "Idle to Attacking: TargetNoticed";

        [Test]
        public void OnARealFieldAnEnemyWandersNoticesRunsRoundAnObstacleAttacksAndGivesUp()
        {
            using var stage = new NavStage(Soup.Public("unity-navmesh/field_b.obj"));
            Vec3 clearing = stage.Soup.RandomPoints(500).First(point => IsClearing(stage, point, radius: 7));
            AgentId enemy = stage.Enemy(NavEnemyDef.Default, clearing);
            stage.RunUntil(30, () => stage.Story.Contains("Wandering to Idle: Arrived"));

            stage.World.Agents.Warp(enemy, AgentPlacement.On(stage.Mesh, clearing - At(2, 0)));
            stage.Wall(clearing, new Vec3(0.3f, 6, 6));
            NavTargetId player = stage.Player(clearing + At(2, 0));
            float widest = 0;
            stage.RunUntil(12, () =>
            {
                widest = Math.Max(widest, Math.Abs(stage.Position(enemy).Z - clearing.Z));
                return stage.Hits.Count == 4;
            });
            Assert.Greater(widest, 3.4);
            Assert.AreEqual(3 * 1.5, stage.Hits[3] - stage.Hits[0], 3.5 * stage.SecondsATick);

            Vec3 refuge = stage.Soup.RandomPoints(100).First(point => Distance(point, clearing) > 20);
            stage.World.NavTargets.Move(player, refuge);
            stage.Run(0.1f);
            string[] story =
            {
                "Idle to Wandering: WaitOver", "Wandering to Idle: Arrived", Noticed,
                "Attacking to Wandering: TargetLost", "Wandering to Idle: NoDestination",
            };
            Assert.AreEqual(string.Join("\n", story), string.Join("\n", stage.Story));
        }

        [Test]
        public void AWallBuiltAcrossAChaseIsNeverCrossed()
        {
            using NavStage stage = Hall();
            AgentId enemy = stage.Enemy(Hunter, At(-10, 0));
            stage.Player(At(10, 0));
            stage.RunUntil(5, () => stage.Position(enemy).X > -1.5f);
            stage.Wall(Vec3.Zero, new Vec3(0.1f, 4, 16));

            stage.RunUntil(12, () =>
            {
                Vec3 position = stage.Position(enemy);
                Assert.IsTrue(Math.Abs(position.X) > 0.5f || Math.Abs(position.Z) > 8, position.ToString());
                return stage.Hits.Count > 0;
            });
        }

        [Test]
        public void ItGivesUpOnAFencedPlayerAndComesThroughAGap()
        {
            using NavStage stage = Hall();
            stage.Enemy(Hunter, At(-15, 0));
            stage.Player(Vec3.Zero);
            stage.Run(1);
            stage.Wall(At(-3, 0), new Vec3(0.2f, 4, 6));
            stage.Wall(At(0, 3), new Vec3(6, 4, 0.2f));
            stage.Wall(At(0, -3), new Vec3(6, 4, 0.2f));
            ObstacleId gate = stage.Wall(At(3, 0), new Vec3(0.2f, 4, 6));
            stage.Run(5);
            Assert.AreEqual("Attacking to Wandering: TargetUnreachable", stage.Story[1]);
            Assert.AreEqual(3, stage.Story.Count);
            Assert.IsEmpty(stage.Hits);

            stage.World.NavMeshes.RemoveObstacle(gate);
            stage.RunUntil(10, () => stage.Hits.Count > 0);
        }

        [Test]
        public void AThousandWanderPointsAreAllOnTheHomeIsland()
        {
            using NavStage stage = Islands();
            AgentDef body = AgentDef.Default;
            body.Avoidance = false;
            var points = new List<Vec3>();
            stage.World.NavEnemies.StateChanged += change =>
            {
                if (change.To == NavState.Wandering)
                {
                    points.Add(stage.World.Agents.Info(change.Enemy).Destination);
                }
            };
            for (int i = 0; i < 1000; i++)
            {
                stage.World.NavEnemies.Add(body, NavEnemyDef.Default, AgentPlacement.On(stage.Mesh, At(-1.5f, 0)));
            }
            stage.Run(5.1f);

            Assert.GreaterOrEqual(points.Count, 1000);
            Assert.IsTrue(points.All(point => point.X <= -0.999f && point.X >= -11.001f && Math.Abs(point.Z) < 5.001f));
        }

        [Test]
        public void WithALinkTheEnemyCrossesToTheOtherIsland()
        {
            using NavStage stage = Islands();
            LinkId jump = stage.World.NavMeshes.AddLink(new LinkDef(stage.Mesh, At(-1.2f, 3), At(1.2f, 3)));
            var crossed = new List<LinkId>();
            stage.World.Agents.LinkEntered += (_, link, _, _) => crossed.Add(link);
            stage.World.Agents.LinkLeft += (_, link) => crossed.Add(link);
            AgentId enemy = stage.Enemy(Sentry, At(-2, 0));
            stage.Player(At(2, 0));

            stage.RunUntil(6, () => stage.Hits.Count > 0);
            Assert.Greater(stage.Position(enemy).X, 0.99);
            Assert.IsTrue(crossed.SequenceEqual(new[] { jump, jump }));
        }

        [Test]
        public void ATargetOnAnIslandCausesNoFlickerAndNoSearches()
        {
            using NavStage stage = Islands();
            stage.Enemy(Sentry, At(-1.5f, 0));
            NavTargetId player = stage.Player(At(1.5f, 0));
            for (int tick = 0; tick < 300; tick++)
            {
                stage.World.NavTargets.Move(player, At(1.5f, 3 * MathF.Sin(tick / 20f)));
                stage.Tick();
            }
            Assert.IsEmpty(stage.Story);
            Assert.AreEqual(0UL, stage.World.Agents.Stats.Work);
        }

        [Test]
        public void NoEnemyChangesFloorExceptByWalkingOrAttacksThroughOne()
        {
            using var stage = new NavStage(Soup.Public("navmesh/nav_test.obj"));
            NavEnemyDef def = Hunter;
            def.AttackDistance = 8;
            AgentId[] enemies = stage.Soup.RandomPoints(40).Select(point => stage.Enemy(def, point)).ToArray();
            NavMeshes navMeshes = stage.World.NavMeshes;
            var path = new MeshPath();
            Vec3 position = default;
            NavTargetId player = stage.Player(position);
            stage.World.NavEnemies.AttackHit += (enemy, _, _) =>
            {
                // Through a floor, the walk would be much longer than the line.
                Vec3 line = stage.Position(enemy) - position;
                PathStatus status = navMeshes.FindPath(stage.Mesh, stage.Position(enemy), position, path);
                Assert.AreEqual(PathStatus.Complete, status);
                Assert.Less(path.Length, At(line.X, line.Z).Length + 1);
            };
            Vec3[] before = enemies.Select(stage.Position).ToArray();
            Vec3[] places = stage.Soup.RandomPoints(400, seed: 2).Where(point => HasFloorNear(stage, point)).ToArray();
            foreach (Vec3 place in places.Take(8))
            {
                stage.World.NavTargets.Move(player, position = place);
                for (int tick = 0; tick < 240; tick++)
                {
                    stage.Tick();
                    Vec3[] after = enemies.Select(stage.Position).ToArray();
                    Assert.Less(before.Zip(after, (from, to) => Math.Abs(to.Y - from.Y)).Max(), 1);
                    before = after;
                }
            }
            Assert.Greater(stage.Hits.Count, 20);
        }

        [Test]
        public void OnHillsFeetStayWithinTwoCentimetresOfTheRegisteredGround()
        {
            using var stage = new NavStage(Soup.Public("navmesh/undulating.obj"));
            Soup ground = Soup.Public("navmesh/undulating.ground.obj");
            GeometryId hills = stage.World.Colliders.AddMesh(ground.Vertices.ToArray(), ground.Indices.ToArray());
            stage.World.Colliders.Add(ColliderDef.OfGeometry(Vec3.Zero, hills));
            AgentDef body = AgentDef.Default;
            body.GroundLayers = 1;
            foreach (Vec3 point in stage.Soup.RandomPoints(60))
            {
                var feet = new Vec3(point.X, HeightOf(ground, point), point.Z);
                stage.World.NavEnemies.Add(body, NavEnemyDef.Default, AgentPlacement.On(stage.Mesh, feet));
            }
            for (int sample = 0; sample < 40; sample++)
            {
                foreach (AgentPose pose in stage.World.Agents.Poses())
                {
                    Assert.AreEqual(HeightOf(ground, pose.Position), pose.Position.Y, 0.02);
                }
                stage.Run(0.25f);
            }
            Assert.Greater(stage.Story.Count, 20);

            // A player on the real ground has a footing, however far the mesh lies from it there.
            foreach (AgentPose pose in stage.World.Agents.Poses().ToArray())
            {
                stage.Player(pose.Position);
            }
            stage.Run(1.4f);
            Assert.AreEqual(60, stage.Hits.Count);
        }

        [Test]
        public void OutcomesAgreeAtAnyTickRateAndWithHitchesOfASecond()
        {
            static (Vec3 End, float FirstHit, int Hits) Chase(float rate)
            {
                using NavStage stage = Door();
                stage.SecondsATick = 1 / rate;
                AgentId enemy = stage.Enemy(Hunter, At(-1, 9));
                stage.Player(At(1, 9));
                stage.RunUntil(12, () => stage.Now > 9.99f);
                Assert.AreEqual(Noticed, stage.Story.Single());
                return (stage.Position(enemy), stage.Hits[0], stage.Hits.Count);
            }

            (Vec3 end, float firstHit, int hits) = Chase(60);
            foreach (float rate in new[] { 1f, 30f, 144f })
            {
                (Vec3 End, float FirstHit, int Hits) other = Chase(rate);
                Assert.Less(Distance(end, other.End), 0.25);
                Assert.AreEqual(firstHit, other.FirstHit, 0.1 + 1 / rate);
                Assert.AreEqual(hits, other.Hits);
            }
        }

        [Test]
        public void AThousandEnemiesTickWithPosesAndEventsAndMakeNoGarbage()
        {
            using var stage = new NavStage(Soup.Public("navmesh/iron_harvest.obj"), keepsStory: false);
            World world = stage.World;
            Vec3[] points = stage.Soup.RandomPoints(1000);
            for (int i = 0; i < points.Length; i++)
            {
                AgentId enemy = stage.Enemy(i % 2 == 0 ? Hunter : NavEnemyDef.Default, points[i]);
                world.NavEnemies.SetStrategy(enemy, NavState.Wandering, i % 10 == 1 ? new Scripted() : null);
            }
            NavTargetId player = stage.Player(points[0]);
            int changes = 0;
            world.NavEnemies.StateChanged += _ => changes++;
            int frame = 0;

            long garbage = Garbage.OfSteadyFrames(() =>
            {
                world.NavTargets.Move(player, points[frame++ / 50]);
                world.Tick(1f / 20);
                _ = world.Agents.Poses();
            }, warmUpFrames: 150);

            Assert.AreEqual(0L, garbage);
            Assert.Greater(changes, 500);
        }

        [Test]
        public void TemperamentsSensesAndStunsCanBeUsedFromCSharp()
        {
            using NavStage stage = Hall();
            NavEnemies enemies = stage.World.NavEnemies;
            NavEnemyDef def = Sentry;
            def.Temperament = Temperament.Defensive;
            def.WindUp = 10;
            AgentId boar = stage.Enemy(def, Vec3.Zero);
            NavTargetId player = stage.Player(At(0, 1));
            int misses = 0;
            enemies.AttackMissed += (_, _) => misses++;
            stage.Run(1);
            Assert.IsEmpty(stage.Story);

            enemies.Hurt(boar, player);
            stage.Tick();
            enemies.LandAttack(boar);
            stage.Run(2);
            enemies.Stun(boar, 1);
            Assert.AreEqual((1, 1), (stage.Hits.Count, misses));

            def.Temperament = Temperament.Timid;
            enemies.SetDef(boar, def);
            stage.World.NavTargets.Remove(player);
            stage.Run(1.1f);
            enemies.MakeNoise(At(3, 0), 5);
            stage.Tick();
            Assert.AreEqual("Idle to Fleeing: Heard", stage.Story.Last());
        }

        [Test]
        public void AHostMovesAnEnemyWhoseMindDecidesWithoutAMesh()
        {
            using var world = new World();
            HostAgents host = world.HostAgents;
            AgentId enemy = world.NavEnemies.Add(AgentDef.Default, Sentry, AgentPlacement.ByHost(Vec3.Zero));
            world.NavTargets.Add(NavTargetDef.At(At(0, 4)));
            float damage = 0;
            world.NavEnemies.AttackHit += (_, _, amount) => damage += amount;
            var report = new HostReport { Agent = enemy };
            var probes = new HostProbe[1];

            for (int frame = 0; frame < 60; frame++)
            {
                host.Report(new[] { report });
                host.AnswerProbes(probes.Take(host.TakeProbes(probes)).Select(AnswerYes).ToArray());
                world.Tick(1f / 60);
                HostOrder order = host.Orders()[0];
                report.Order = order.Number;
                report.Path = order.HasDestination ? HostPath.Complete : HostPath.None;
                report.Position.Z += order.HasDestination ? order.Speed / 60 : 0;
                report.RemainingDistance = 4 - report.Position.Z;
            }

            Assert.AreEqual(5f, damage);
            Assert.AreEqual(2, report.Position.Z, 0.1);
        }

        private static bool IsClearing(NavStage stage, Vec3 center, float radius) => Enumerable.Range(0, 32)
            .Select(step => center + At(MathF.Cos(step * MathF.PI / 16), MathF.Sin(step * MathF.PI / 16)) * radius)
            .All(end => !stage.World.NavMeshes.Raycast(stage.Mesh, center, end).Blocked);

        /// <summary>Whether there is another floor a few metres straight above or below a point.</summary>
        private static bool HasFloorNear(NavStage stage, Vec3 point) => new[] { -6, -4, 4, 6 }
            .Select(rise => stage.World.NavMeshes.Nearest(stage.Mesh, point + new Vec3(0, rise, 0)))
            .Any(other => other.Found && At(other.Position.X - point.X, other.Position.Z - point.Z).Length < 0.01);

        /// <summary>The height of the surface nearest above or below a point, found by trying every triangle.</summary>
        private static float HeightOf(Soup surface, Vec3 point)
        {
            static float Cross(Vec3 a, Vec3 b) => a.X * b.Z - a.Z * b.X;
            float nearest = float.PositiveInfinity;
            for (int i = 0; i < surface.Indices.Count; i += 3)
            {
                Vec3 Corner(int which) => surface.Vertices[surface.Indices[i + which]] - point;
                (Vec3 a, Vec3 b, Vec3 c) = (Corner(0), Corner(1), Corner(2));
                (float u, float v, float w) = (Cross(b, c), Cross(c, a), Cross(a, b));
                if (u >= 0 && v >= 0 && w >= 0 || u <= 0 && v <= 0 && w <= 0)
                {
                    float rise = (u * a.Y + v * b.Y + w * c.Y) / (u + v + w);
                    nearest = Math.Abs(rise) < Math.Abs(nearest) ? rise : nearest;
                }
            }
            return point.Y + nearest;
        }

        private static HostAnswer AnswerYes(HostProbe probe) => new HostAnswer
        {
            Agent = probe.Agent,
            Ticket = probe.Ticket,
            IsFound = true,
            Position = probe.Point,
            IsReachable = true,
            IsInLine = true,
        };
    }
}
