#nullable enable
using System;
using System.Buffers.Binary;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Foewise
{
    public static partial class FoewiseDriver
    {
        static partial void AddNavMesh(World world, List<SceneSystem> systems) =>
            systems.Add(new NavMeshSystem(world, settings.Seed));
    }

    /// <summary>Keeps the world's navmeshes, obstacles and links in step with the scene.</summary>
    /// <remarks>Unity's NavMesh is left alone until something asks for a mesh, since many games never will.</remarks>
    internal sealed class NavMeshSystem : SceneSystem
    {
        private const string DrawsSlot = "navmesh-draws";

        // Spreads the world's seed, so that nearby seeds do not share their draws.
        private const ulong SeedSpread = 0x9E3779B97F4A7C15;

        private readonly ulong firstSeed;
        private bool isWanted;
        private ulong draws;

        internal NavMeshSystem(World world, ulong worldSeed) : base(world)
        {
            firstSeed = unchecked(worldSeed * SeedSpread);
            Meshes = new AgentMeshes(world);
            Importer = new MeshImporter(Meshes);
            Obstacles = new ObstacleTracker(world);
            Links = new LinkTracker(world, Meshes);
            BakedLinks = new BakedLinks(world, Meshes, Importer.Origin);
            Sweep = new SceneSweep(this);
            SceneManager.sceneLoaded += OnSceneLoaded;
            SceneManager.sceneUnloaded += Importer.OnSceneUnloaded;
        }

        internal AgentMeshes Meshes { get; }

        internal MeshImporter Importer { get; }

        internal ObstacleTracker Obstacles { get; }

        internal LinkTracker Links { get; }

        internal BakedLinks BakedLinks { get; }

        internal SceneSweep Sweep { get; }

        /// <summary>Where <see cref="SceneNavMesh"/> finds its paths, so that they make no garbage.</summary>
        internal MeshPath Path { get; } = new MeshPath();

        /// <summary>How often the origin has been shifted.</summary>
        internal int Shifts { get; private set; }

        /// <summary>Changes whenever an answer of <see cref="MeshFor"/> does.</summary>
        internal int MeshVersion => Meshes.Version;

        /// <summary>
        /// The mesh of an agent type, or a null id. The id stays until the type has no triangles left.
        /// </summary>
        internal MeshId MeshFor(int agentType)
        {
            AgentMesh mesh = Meshes.Of(agentType);
            Importer.LookForFirstMesh(mesh);
            return CatchUp() ? mesh.Id : default;
        }

        /// <summary>
        /// Imports, now, any ground that Unity has near a point where an agent type's mesh has none. Unity does not
        /// list the data that scripts add, so the best place to look for it is where it is missed.
        /// </summary>
        /// <returns>Whether the mesh may have changed.</returns>
        internal bool ImportNear(int agentType, Vector3 point, float reach)
        {
            AgentMesh mesh = Meshes.Of(agentType);
            if (!IsRunning || mesh.Feed is null || mesh.Id.IsNull
                || World.NavMeshes.Nearest(new MeshQuery(mesh.Id, uint.MaxValue, reach), point.ToVec3()).Found
                || !Importer.LookNear(mesh.Feed, point, reach))
            {
                return false;
            }
            Edit(static system => system.FinishImport());
            return true;
        }

        /// <summary>Looks, in the coming frames, for data of any agent type that is added at a point.</summary>
        internal void Watch(Vector3 point)
        {
            foreach (AgentMesh mesh in Meshes.All)
            {
                mesh.Feed?.Watch(point);
            }
        }

        internal Component? OwnerOf(LinkId link) => Links.OwnerOf(link);

        /// <summary>Has the NavMesh imported when the scene has loaded, or else in the next frame.</summary>
        internal void Want() => isWanted = true;

        internal ulong NextSeed() => unchecked(firstSeed + draws++);

        /// <summary>Makes the changes that are known to be due. False if a handler then ended the world.</summary>
        internal bool CatchUp()
        {
            isWanted = true;
            if (Importer.IsDue || Obstacles.IsStale || Links.IsStale)
            {
                Edit(static system => system.Sync());
            }
            return IsRunning;
        }

        /// <summary>
        /// An edit can raise events. Their handlers may call back in, so they wait until it is whole.
        /// </summary>
        internal void Edit(Action<NavMeshSystem> edit)
        {
            World.HoldEvents();
            try
            {
                edit(this);
            }
            finally
            {
                World.ReleaseEvents();
            }
        }

        internal override void Gather() => Edit(static system => system.Poll(Time.unscaledDeltaTime));

        internal override void ShiftOrigin(Vector3 offset)
        {
            Shifts++;
            Importer.ShiftOrigin(offset);
            Obstacles.ShiftOrigin(offset);
            Links.ShiftOrigin(offset);
        }

        internal override void Save(SaveWriter save)
        {
            Meshes.Save(save);
            Obstacles.Save(save);
            Links.Save(save);
            BakedLinks.Save(save);
            if (draws > 0)
            {
                var count = new byte[sizeof(ulong)];
                BinaryPrimitives.WriteUInt64LittleEndian(count, draws);
                save.AddShared(DrawsSlot, default, count);
            }
        }

        internal override void PrepareLoad(List<SavedRecord> records)
        {
            if (records.Exists(static record => record.Slot == AgentMeshes.Slot))
            {
                Importer.Request();
                CatchUp();
                Gather();
            }
        }

        internal override void Restore(SavedRecords saved) => Edit(_ =>
        {
            Meshes.Restore(saved);
            Obstacles.Restore(saved);
            Links.Restore(saved);
            BakedLinks.Restore(saved);
            BinaryPrimitives.TryReadUInt64LittleEndian(saved.Shared(DrawsSlot)?.Extra, out ulong savedDraws);
            draws = savedDraws;
        });

        internal override void Stop()
        {
            SceneManager.sceneLoaded -= OnSceneLoaded;
            SceneManager.sceneUnloaded -= Importer.OnSceneUnloaded;
            Importer.Stop();
        }

        private void Poll(float seconds)
        {
            if (isWanted)
            {
                Importer.LookForChanges();
                SweepIfReadIsDue();
                Sweep.Advance(seconds);
                Importer.Advance(seconds);
                Meshes.Costs.FollowUnity();
            }
            SyncEdits();
        }

        private void Sync()
        {
            if (Importer.IsDue)
            {
                FinishImport();
            }
            else
            {
                SyncEdits();
            }
        }

        private void FinishImport()
        {
            SweepIfReadIsDue();
            Importer.Finish();
            SyncEdits();
        }

        private void SweepIfReadIsDue()
        {
            if (Importer.IsReadDue)
            {
                Sweep.VisitAll();
            }
        }

        private void SyncEdits()
        {
            Obstacles.Sync();
            Links.Sync();
            BakedLinks.Sync();
        }

        private void OnSceneLoaded(Scene scene, LoadSceneMode mode)
        {
            Importer.OnSceneLoaded(scene, mode);
            if (mode == LoadSceneMode.Single)
            {
                Meshes.Costs.StartLevel();
            }
            // At once, while the scene's obstacles have yet to carve.
            if (isWanted && mode == LoadSceneMode.Single)
            {
                CatchUp();
            }
            else if (isWanted)
            {
                Edit(static system => system.Poll(seconds: 0));
            }
        }
    }
}
