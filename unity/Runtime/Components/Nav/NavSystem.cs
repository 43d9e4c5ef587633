#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Unity.Jobs;
using UnityEngine;

namespace Foewise
{
    public static partial class FoewiseDriver
    {
        static partial void AddNav(World world, List<SceneSystem> systems) => systems.Add(new NavSystem(world));
    }

    /// <summary>Joins nav agents, enemies and targets to the world.</summary>
    internal sealed class NavSystem : SceneSystem
    {
        internal const string AgentSlot = "nav-agent";
        internal const string EnemySlot = "nav-enemy";
        private const string TargetSlot = "nav-target";

        private readonly RoundRobin<NavBody> bodyChecks;
        private readonly RoundRobin<NavTarget> shapeChecks;
        private NavMeshSystem? meshes;
        private ColliderSystem? colliders;
        private NavTargetMove[] moves = Array.Empty<NavTargetMove>();

        // Whether scripts have run between the last Gather and the poses that are next shown.
        private bool mayHaveBeenMoved;

        internal NavSystem(World world) : base(world)
        {
            Router = new NavRouter(this);
            Shelters = new Shelters(this);
            Surroundings = new Surroundings(this);
            Hosts = new HostExchange(world, BodiesById);
            bodyChecks = new RoundRobin<NavBody>(Bodies, static body =>
            {
                body.CheckScale();
                body.LookForMissingGround();
            });
            shapeChecks = new RoundRobin<NavTarget>(Targets, target =>
            {
                target.Measure();
                target.LookForMissingGround(Meshes);
            });
        }

        /// <summary>The enabled agents and enemies, whether or not they have joined the world yet.</summary>
        internal ComponentList<NavBody> Bodies { get; } = new ComponentList<NavBody>();

        /// <summary>The enabled targets, whether or not they have joined the world yet.</summary>
        internal ComponentList<NavTarget> Targets { get; } = new ComponentList<NavTarget>();

        /// <summary>The transforms of <see cref="Bodies"/>.</summary>
        internal TransformBatch<NavBody> Transforms { get; } = new TransformBatch<NavBody>(readsScales: false);

        internal IdTable<NavBody> BodiesById { get; } = new IdTable<NavBody>();

        internal IdTable<NavTarget> TargetsById { get; } = new IdTable<NavTarget>();

        internal NavRouter Router { get; }

        internal Shelters Shelters { get; }

        internal Surroundings Surroundings { get; }

        internal HostExchange Hosts { get; }

        /// <summary>Whether a body with a CharacterController has been moved, and physics has yet to be told.</summary>
        internal bool HasMovedControllers { get; set; }

        internal NavMeshSystem Meshes => meshes ??= FoewiseDriver.Get<NavMeshSystem>()!;

        internal ColliderSystem Colliders => colliders ??= FoewiseDriver.Get<ColliderSystem>()!;

        /// <summary>Whether any enemy's sight can be blocked, so that targets must name their own colliders.</summary>
        internal bool HasBlockers { get; private set; }

        internal void WatchBlockers(LayerMask layers) => HasBlockers |= layers.value != 0;

        internal override void Gather()
        {
            (int AgentType, MeshId Mesh) confirmed = default;
            float now = Time.unscaledTime;
            Transforms.Read();
            foreach (NavBody body in Bodies)
            {
                body.Gather(ref confirmed, now);
            }
            GatherTargets();
            Surroundings.Look(now);
            Hosts.Report();
        }

        internal override void Tick(float deltaTime)
        {
            if (deltaTime > 0)
            {
                Hosts.AnswerProbes();
            }
            bodyChecks.Advance(Time.unscaledDeltaTime);
            shapeChecks.Advance(Time.unscaledDeltaTime);
        }

        internal override void LookForChanges()
        {
            Transforms.Read();
            mayHaveBeenMoved = true;
        }

        internal override void Apply()
        {
            if (Bodies.Count == 0)
            {
                return;
            }
            Hosts.CarryOutOrders();
            Show(World.Agents.ChangedPoses());
        }

        internal override void ShiftOrigin(Vector3 offset)
        {
            foreach (NavBody body in Bodies)
            {
                body.ShiftOrigin(offset);
            }
            foreach (NavTarget target in Targets)
            {
                target.ShiftOrigin(offset);
            }
        }

        internal override void Save(SaveWriter save)
        {
            foreach (NavBody body in Bodies.Where(body => body.IsJoined))
            {
                save.AddWithSettings(body, body is NavEnemy ? EnemySlot : AgentSlot, body.JoinedId.Bits);
            }
            foreach (NavTarget target in Targets.Where(target => !target.JoinedId.IsNull))
            {
                save.AddWithSettings(target, TargetSlot, target.JoinedId.Bits);
            }
        }

        internal override void Restore(SavedRecords saved)
        {
            ForgetIds();
            var restored = new List<(SavedBehaviour Component, SavedRecord Record)>();
            saved.Rebind(
                Targets,
                TargetSlot,
                bind: (target, record) =>
                {
                    target.Restore(new NavTargetId(record.Id));
                    restored.Add((target, record));
                },
                remove: record => World.NavTargets.Remove(new NavTargetId(record.Id)),
                register: _ => { });
            RestoreBodies<NavAgent>(saved, AgentSlot, restored);
            RestoreBodies<NavEnemy>(saved, EnemySlot, restored);
            Show(World.Agents.Poses());
            // Colliders that are polled have just been moved with their bodies.
            Colliders.SyncMovers();
            // Only now, since settings that are sent name other bodies and targets.
            restored.ForEach(each => each.Component.TakePatches(each.Record, saved.Report));
            // Newcomers join last, once all that was saved and is no longer wanted has left.
            foreach (NavBody body in Bodies.Where(body => !body.IsJoined))
            {
                body.TrySync();
            }
            foreach (NavTarget target in Targets.Where(target => target.JoinedId.IsNull))
            {
                target.Sync();
            }
        }

        internal override void Stop() => Transforms.Dispose();

        private void Show(ReadOnlySpan<AgentPose> poses)
        {
            foreach (ref readonly AgentPose pose in poses)
            {
                BodiesById.Find(pose.Agent.Bits)?.Show(pose, mayHaveBeenMoved);
            }
            mayHaveBeenMoved = false;
            JobHandle writing = Transforms.StartWriting();
            try
            {
                foreach (ref readonly AgentPose pose in poses)
                {
                    BodiesById.Find(pose.Agent.Bits)?.ShowAnimation(pose);
                }
            }
            finally
            {
                writing.Complete();
            }
            if (HasMovedControllers)
            {
                HasMovedControllers = false;
                Physics.SyncTransforms();
            }
        }

        private void GatherTargets()
        {
            if (moves.Length < Targets.Count)
            {
                moves = new NavTargetMove[2 * Targets.Count];
            }
            int count = 0;
            foreach (NavTarget target in Targets)
            {
                count += target.Gather(out moves[count]) ? 1 : 0;
            }
            if (count > 0)
            {
                World.NavTargets.Move(moves.AsSpan(0, count));
            }
        }

        private void ForgetIds()
        {
            BodiesById.Clear();
            TargetsById.Clear();
            foreach (NavBody body in Bodies)
            {
                body.Forget();
            }
            foreach (NavTarget target in Targets)
            {
                target.Forget();
            }
        }

        private void RestoreBodies<T>(SavedRecords saved, string slot, List<(SavedBehaviour, SavedRecord)> restored)
            where T : NavBody => saved.Rebind(
            Bodies.OfType<T>(),
            slot,
            bind: (body, record) =>
            {
                body.Restore(record);
                restored.Add((body, record));
            },
            remove: record => World.Agents.Remove(new AgentId(record.Id)),
            register: _ => { });
    }
}
