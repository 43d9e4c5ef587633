#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Foewise
{
    /// <summary>
    /// Keeps the world's colliders in step with Unity's. Unity reports no changes, so movers are polled in each
    /// frame, and everything else is read again when a query comes near it, and in its turn.
    /// </summary>
    internal sealed partial class ColliderSystem : SceneSystem
    {
        /// <summary>Covers what has walked into a query since the last poll, and near misses.</summary>
        private const float RefreshMargin = 1;

        /// <summary>So many colliders are read again each frame, for changes that no query comes near.</summary>
        private const int SweepPerFrame = 8;

        /// <summary>In metres and degrees: more than rounding, or a shift of the origin, can account for.</summary>
        private const float LeastMove = 0.05f, LeastTurn = 1;

        private readonly Colliders colliders;
        private readonly GeometryCache geometries;
        private readonly Dictionary<Collider, SceneCollider> byCollider = new();
        private readonly List<SceneCollider?> byIndex = new List<SceneCollider?>();
        private readonly ComponentList<SceneCollider> movers = new ComponentList<SceneCollider>();
        private readonly HitList nearby = new HitList();
        private readonly QueryFilter everything = QueryFilter.Default;
        private ColliderMove[] moves = new ColliderMove[64];
        private int sweepIndex;

        internal ColliderSystem(World world) : base(world)
        {
            colliders = world.Colliders;
            geometries = new GeometryCache(colliders);
            Owners = new SceneOwners(colliders);
            (everything.OnePerOwner, everything.IncludeDisabled) = (false, true);
            SceneManager.sceneLoaded += OnSceneLoaded;
            SceneManager.sceneUnloaded += OnSceneUnloaded;
        }

        internal SceneOwners Owners { get; }

        internal int MoverCount => movers.Count;

        internal GameObject? ObjectOf(OwnerId owner) => Owners.ObjectOf(owner);

        internal Collider? ColliderOf(ColliderId id) => EntryOf(id)?.Collider;

        internal string NameOf(ColliderId id) =>
            ColliderOf(id) is { } collider && collider != null ? collider.name : id.ToString();

        internal ColliderId IdOf(Collider collider)
        {
            ReadNewcomers();
            return byCollider.GetValueOrDefault(collider)?.Id ?? default;
        }

        internal override void Gather()
        {
            SyncMovers();
            for (int step = Math.Min(SweepPerFrame, byIndex.Count); step > 0; step--)
            {
                sweepIndex = (sweepIndex + 1) % byIndex.Count;
                if (byIndex[sweepIndex] is { } entry)
                {
                    AdmitSiblings(entry);
                    Refresh(entry, ownersToo: false);
                }
            }
            geometries.FreeObsolete();
        }

        internal override void ShiftOrigin(Vector3 offset)
        {
            foreach (SceneCollider entry in byCollider.Values)
            {
                entry.Def.Position += offset.ToVec3();
            }
        }

        internal override void Stop()
        {
            SceneManager.sceneLoaded -= OnSceneLoaded;
            SceneManager.sceneUnloaded -= OnSceneUnloaded;
        }

        internal void SyncMovers()
        {
            ReadNewcomers();
            int count = 0;
            foreach (SceneCollider entry in movers)
            {
                if (entry.Collider == null || (entry.IsWatched && HasNewState(entry)))
                {
                    Refresh(entry, ownersToo: false);
                }
                else if (entry.HasMoved() && TryMove(entry))
                {
                    if (count == moves.Length)
                    {
                        Array.Resize(ref moves, 2 * count);
                    }
                    moves[count++] = new ColliderMove(entry.Id, entry.Def.Position, entry.Def.Rotation);
                }
            }
            if (count > 0)
            {
                colliders.Move(moves.AsSpan(0, count));
            }
        }

        /// <summary>Reads again whatever is in or near a region. True if anything had changed.</summary>
        /// <param name="region">The region of a query.</param>
        /// <param name="ownersToo">Whether to look for new parents and capabilities, which costs more.</param>
        internal bool RefreshAround(Region region, bool ownersToo)
        {
            ReadNewcomers();
            region.Radius += region.Radius >= 0 ? RefreshMargin : 0;
            region.Vector += region.Kind == RegionKind.Box ? Vec3.One * RefreshMargin : Vec3.Zero;
            region.Kind = region.Kind == RegionKind.Arc ? RegionKind.Sphere : region.Kind;
            return RefreshAll(colliders.Overlap(region, everything, nearby), ownersToo);
        }

        /// <summary>Reads again whatever is on or near the way of a cast. True if anything had changed.</summary>
        internal bool RefreshAlong(Cast cast, bool ownersToo)
        {
            ReadNewcomers();
            cast.Radius += RefreshMargin;
            return RefreshAll(colliders.CastAll(cast, everything, nearby), ownersToo);
        }

        internal bool Refresh(ColliderId id, bool ownersToo) => EntryOf(id) is { } entry && Refresh(entry, ownersToo);

        internal void FindColliders(Region region, QueryFilter filter, List<Collider> results)
        {
            RefreshAround(region, ownersToo: true);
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

        private SceneCollider? EntryOf(ColliderId id) =>
            id.Index < byIndex.Count && byIndex[id.Index] is { } entry && entry.Id == id ? entry : null;

        private bool HasNewState(SceneCollider entry) =>
            entry.IsLive(LayersFor(entry.Collider)) != entry.Def.Enabled || entry.GameObject.layer != entry.Def.Layer;

        /// <summary>Takes a new position and rotation. Any other change is sent at once, and gives false.</summary>
        private bool TryMove(SceneCollider entry)
        {
            (Vector3 position, Quaternion rotation) = (entry.Transform.position, entry.Transform.rotation);
            // Unity's == forgives the rounding that a rotation brings into lossyScale.
            bool isPlainMove = entry.Def.Enabled
                && !entry.IsUpright
                && entry.Transform.lossyScale == entry.Def.Scale.ToVector3()
                && Faults.Check(entry.GameObject, position, rotation);
            if (!isPlainMove)
            {
                Refresh(entry, ownersToo: false);
                return false;
            }
            (entry.Def.Position, entry.Def.Rotation) = (position.ToVec3(), rotation.ToQuat());
            return true;
        }

        private bool RefreshAll(HitList hits, bool ownersToo)
        {
            bool changed = false;
            foreach (Hit hit in hits)
            {
                if (EntryOf(hit.Collider) is { } entry)
                {
                    changed |= ownersToo && AdmitSiblings(entry);
                    changed |= Refresh(entry, ownersToo);
                }
            }
            return changed;
        }

        private bool Refresh(SceneCollider entry, bool ownersToo)
        {
            if (entry.Collider == null)
            {
                // Another collider may have taken its place.
                AdmitSiblings(entry);
                Remove(entry);
                return true;
            }
            (SceneOwner? oldOwner, SharedGeometry? oldGeometry) = (entry.Owner, entry.Geometry);
            ownersToo |= oldOwner is null || !oldOwner.StillHolds(entry.Transform);
            if (ownersToo && Owners.Find(entry.Transform) is var found && !ReferenceEquals(found, oldOwner?.Transform))
            {
                entry.Owner = Owners.Acquire(found);
            }
            bool changed = Owners.Refresh(entry.Owner!, ownersToo);
            ColliderDef def = entry.Read(geometries, LayersFor(entry.Collider));
            entry.IsWatched |= (watchedLayers >> (int)def.Layer & 1) != 0;
            if (entry.Id.IsNull || !AreSame(ref def, ref entry.Def))
            {
                PollIfMoved(entry, def);
                Send(entry, def);
                changed = true;
            }
            geometries.Swap(oldGeometry, entry.Geometry);
            if (oldOwner != null && oldOwner != entry.Owner)
            {
                Owners.Release(oldOwner);
            }
            return changed;
        }

        /// <summary>Unity lets a static object move. One that has done so is likely to again.</summary>
        private void PollIfMoved(SceneCollider entry, in ColliderDef now)
        {
            bool hasMoved = Vector3.Distance(entry.Def.Position.ToVector3(), now.Position.ToVector3()) > LeastMove
                || Quaternion.Angle(entry.Def.Rotation.ToQuaternion(), now.Rotation.ToQuaternion()) > LeastTurn;
            if (hasMoved && !entry.Id.IsNull && !entry.IsLent)
            {
                entry.IsKnownToMove = true;
                movers.Add(entry);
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
            byCollider.Remove(entry.Collider);
            byIndex[entry.Id.Index] = null;
            movers.Remove(entry);
            colliders.Remove(entry.Id);
            Owners.Release(entry.Owner!);
            geometries.Swap(entry.Geometry, null);
        }
    }
}
