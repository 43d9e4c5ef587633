#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Diagnostics.CodeAnalysis;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Foewise
{
    /// <summary>
    /// Keeps the world's colliders in step with Unity's. Unity reports no changes, so each query first looks at its own
    /// region, and the rest of the copy may be out of date.
    /// </summary>
    [SuppressMessage("Design", "CA1001", Justification = "The movers are disposed of when the system stops.")]
    internal sealed partial class ColliderSystem : SceneSystem
    {
        /// <summary>So many colliders are read again each frame, for changes that no look comes near.</summary>
        private const int SweepPerFrame = 8;

        private readonly Colliders colliders;
        private readonly GeometryCache geometries;
        private readonly Dictionary<Collider, SceneCollider> byCollider = new();
        private readonly List<SceneCollider?> byIndex = new List<SceneCollider?>();
        private int sweepIndex;

        internal ColliderSystem(World world) : base(world)
        {
            colliders = world.Colliders;
            geometries = new GeometryCache(colliders);
            Owners = new SceneOwners(colliders);
            SceneManager.sceneLoaded += OnSceneLoaded;
            SceneManager.sceneUnloaded += OnSceneUnloaded;
            TerrainCallbacks.heightmapChanged += OnHeightsChanged;
            TerrainCallbacks.textureChanged += OnTextureChanged;
        }

        internal SceneOwners Owners { get; }

        internal GameObject? ObjectOf(OwnerId owner) => Owners.ObjectOf(owner);

        internal Collider? ColliderOf(ColliderId id) => EntryOf(id)?.Collider;

        internal string NameOf(ColliderId id) =>
            ColliderOf(id) is { } collider && collider != null ? collider.name : id.ToString();

        /// <summary>A collider's id. One that is not in the world yet is brought in.</summary>
        internal ColliderId IdOf(Collider collider)
        {
            ReadNewcomers();
            return collider != null ? Discover(collider).Id : default;
        }

        /// <summary>The id of a part's owner, which is null if the owner has no collider and carries none.</summary>
        internal OwnerId OwnerOf(Transform part)
        {
            ReadNewcomers();
            Transform owner = Owners.Find(part);
            if (Owners.IdOf(owner).IsNull)
            {
                owner.GetComponentsInChildren(includeInactive: true, found);
                foreach (Collider collider in found)
                {
                    Refresh(Discover(collider), ownersToo: true);
                }
            }
            return Owners.IdOf(owner);
        }

        internal override void Gather()
        {
            ReadNewcomers();
            DiscoverSaved();
            Poll(TurnsPerFrame);
            for (int step = Math.Min(SweepPerFrame, byIndex.Count); step > 0; step--)
            {
                sweepIndex = (sweepIndex + 1) % byIndex.Count;
                if (byIndex[sweepIndex] is { } entry)
                {
                    RefreshAlone(entry, ownersToo: false);
                }
            }
            geometries.FreeObsolete();
        }

        internal override void ShiftOrigin(Vector3 offset)
        {
            physics.Sync(Freshness.Now);
            foreach (SceneCollider? entry in byIndex)
            {
                if (entry != null)
                {
                    entry.Def.Position += offset.ToVec3();
                }
            }
        }

        internal override void Stop()
        {
            SceneManager.sceneLoaded -= OnSceneLoaded;
            SceneManager.sceneUnloaded -= OnSceneUnloaded;
            TerrainCallbacks.heightmapChanged -= OnHeightsChanged;
            TerrainCallbacks.textureChanged -= OnTextureChanged;
            movers.Dispose();
        }

        /// <summary>Reads a collider again, wherever it is.</summary>
        internal void Refresh(ColliderId id)
        {
            if (EntryOf(id) is { } entry)
            {
                Refresh(entry, ownersToo: true);
            }
        }

        /// <summary>Lists the Unity colliders in a region that has just been looked at.</summary>
        internal void ListColliders(Region region, QueryFilter filter, List<Collider> results)
        {
            foreach (Hit hit in colliders.Overlap(region, filter, nearby))
            {
                if (ColliderOf(hit.Collider) is { } collider)
                {
                    results.Add(collider);
                }
            }
        }

        private static bool AreSame(ref ColliderDef a, ref ColliderDef b) =>
            MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref a, 1))
                .SequenceEqual(MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref b, 1)));

        private void OnHeightsChanged(Terrain terrain, RectInt region, bool isSynced) =>
            geometries.MarkEdited(terrain.terrainData, convex: false, isKnown: true);

        private void OnTextureChanged(Terrain terrain, string texture, RectInt region, bool isSynced)
        {
            if (texture == TerrainData.HolesTextureName)
            {
                OnHeightsChanged(terrain, region, isSynced);
            }
        }

        private SceneCollider? EntryOf(ColliderId id) =>
            id.Index < byIndex.Count && byIndex[id.Index] is { } entry && entry.Id == id ? entry : null;

        private SceneCollider EntryFor(Collider collider)
        {
            if (!byCollider.TryGetValue(collider, out SceneCollider entry))
            {
                byCollider.Add(collider, entry = new SceneCollider(collider));
            }
            return entry;
        }

        /// <summary>Reads a collider again, and whatever else decides if it stands for its owner.</summary>
        private void Refresh(SceneCollider entry, bool ownersToo)
        {
            ownersToo |= entry.Owner is null;
            RefreshAlone(entry, ownersToo);
            if (entry.Owner != null && entry.Def.IsTrigger && entry.Def.TriggerCapabilities == 0)
            {
                RefreshSolids(entry.Owner, ownersToo);
            }
        }

        private void RefreshAlone(SceneCollider entry, bool ownersToo)
        {
            if (entry.IsGone)
            {
                Remove(entry);
                return;
            }
            (SceneOwner? oldOwner, SharedGeometry? oldGeometry) = (entry.Owner, entry.Geometry);
            ownersToo |= oldOwner is null || !oldOwner.StillHolds(entry.Transform);
            if (ownersToo && Owners.Find(entry.Transform) is var owner && !ReferenceEquals(owner, oldOwner?.Transform))
            {
                entry.SetOwner(Owners.Acquire(owner));
            }
            Owners.Refresh(entry.Owner!, ownersToo);
            ColliderDef def = entry.Read(geometries);
            if (entry.Id.IsNull || !AreSame(ref def, ref entry.Def))
            {
                FollowIfMoved(entry, def.Position.ToVector3(), def.Rotation.ToQuaternion());
                Send(entry, def);
            }
            geometries.Swap(oldGeometry, entry.Geometry);
            if (oldOwner != null && oldOwner != entry.Owner)
            {
                Owners.Release(oldOwner);
            }
        }

        /// <summary>A collider that the world refuses becomes a disabled point, and its object is named.</summary>
        private void Send(SceneCollider entry, ColliderDef def)
        {
            entry.Def = def;
            entry.ForgetPolledPose();
            try
            {
                AddOrSet(entry, def);
            }
            catch (FoewiseException refusal) when (refusal.Status == Status.InvalidArgument)
            {
                Faults.Report(entry.GameObject, $"its collider is left out, because {refusal.Message}.");
                ColliderDef placeholder = ColliderDef.Sphere(def.Position, 0, def.Owner);
                placeholder.Enabled = false;
                AddOrSet(entry, placeholder);
            }
        }

        private void AddOrSet(SceneCollider entry, ColliderDef def)
        {
            if (entry.Id.IsNull)
            {
                Bind(entry, colliders.Add(def));
            }
            else
            {
                if (entry.IsLent && colliders.Info(entry.Id) is var moved)
                {
                    (def.Position, def.Rotation) = (moved.Position, moved.Rotation);
                }
                colliders.SetDef(entry.Id, def);
            }
        }

        private void Bind(SceneCollider entry, ColliderId id)
        {
            entry.Id = id;
            while (byIndex.Count <= id.Index)
            {
                byIndex.Add(null);
            }
            byIndex[id.Index] = entry;
        }

        private void Remove(SceneCollider entry)
        {
            if (EntryOf(entry.Id) != entry)
            {
                return;
            }
            if (entry is TreeCollider tree)
            {
                tree.Forget();
            }
            else
            {
                byCollider.Remove(entry.Collider);
            }
            if (entry.Collider is TerrainCollider terrain && !terrain)
            {
                treesByTerrain.Remove(terrain);
                editsByTerrain.Remove(terrain);
            }
            byIndex[entry.Id.Index] = null;
            movers.Remove(entry);
            colliders.Remove(entry.Id);
            Owners.Release(entry.Owner!);
            geometries.Swap(entry.Geometry, null);
            entry.SetOwner(null);
            entry.Id = default;
        }
    }
}
