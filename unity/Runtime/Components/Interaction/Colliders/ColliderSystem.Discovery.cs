#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    // A look makes the world agree with the scene in one region. Unity's physics names what is there now, and the
    // world names what it believes to be there, which may have left. Both are read.
    internal sealed partial class ColliderSystem
    {
        /// <summary>A look reaches this many metres past its region, for what has moved since the last sync.</summary>
        internal const float LookMargin = 1;

        private readonly PhysicsSearch physics = new PhysicsSearch();
        private readonly Dictionary<TerrainCollider, TerrainTrees> treesByTerrain = new();
        private readonly Dictionary<TerrainCollider, TerrainEdits> editsByTerrain = new();
        private readonly List<Collider> newcomers = new List<Collider>();
        private readonly List<TreeCollider> nearbyTrees = new List<TreeCollider>();
        private readonly List<Collider> ownersColliders = new List<Collider>();
        private readonly HitList nearby = new HitList();
        private int round;

        /// <summary>Starts a round of looks, in which each collider is read at most once.</summary>
        internal void StartLooking(Freshness freshness)
        {
            round++;
            physics.Sync(freshness);
            ReadNewcomers();
        }

        /// <summary>Finds, or reads again, whatever is in or near a region.</summary>
        internal void Look(Region region, in Interest interest)
        {
            region.Radius += region.Radius >= 0 ? LookMargin : 0;
            region.Vector += region.Kind == RegionKind.Box ? Vec3.One * LookMargin : Vec3.Zero;
            region.Kind = region.Kind == RegionKind.Arc ? RegionKind.Sphere : region.Kind;
            // The world goes first, since it refuses a bad region with a clear error.
            LookInWorld(region, interest);
            LookInPhysics(region, interest);
        }

        /// <summary>What physics has in a region, whether or not it matters to any query.</summary>
        internal List<Collider> Touching(in Region region) => physics.Overlap(region, uint.MaxValue, triggersToo: true);

        /// <summary>Physics gives no order, and the order of registration breaks ties.</summary>
        private static int ByPosition(Collider first, Collider second)
        {
            (Vector3 a, Vector3 b) = (first.transform.position, second.transform.position);
            return (a.x, a.y, a.z).CompareTo((b.x, b.y, b.z));
        }

        private void LookInWorld(in Region region, in Interest interest)
        {
            QueryFilter filter = QueryFilter.InLayers(interest.Layers);
            (filter.OnePerOwner, filter.IncludeDisabled, filter.IncludeAllTriggers) = (false, true, true);
            foreach (Hit hit in colliders.Overlap(region, filter, nearby))
            {
                if (EntryOf(hit.Collider) is { } entry && interest.Takes(entry))
                {
                    RefreshOnce(entry, interest.OwnersToo);
                }
            }
        }

        private void LookInPhysics(in Region region, in Interest interest)
        {
            newcomers.Clear();
            foreach (Collider collider in physics.Overlap(region, interest.Layers, interest.TriggersToo))
            {
                if (!byCollider.TryGetValue(collider, out SceneCollider entry))
                {
                    if (interest.Takes(collider))
                    {
                        newcomers.Add(collider);
                    }
                }
                else if (entry.Round != round && interest.Takes(collider))
                {
                    RefreshOnce(entry, interest.OwnersToo);
                }
                if (collider is TerrainCollider terrain && interest.Takes(collider))
                {
                    LookAtTerrain(terrain, region, interest);
                }
            }
            if (newcomers.Count > 1)
            {
                newcomers.Sort(ByPosition);
            }
            foreach (Collider collider in newcomers)
            {
                Discover(collider);
            }
        }

        private void LookAtTerrain(TerrainCollider terrain, in Region region, in Interest interest)
        {
            if (!terrain.TryGetComponent(out Terrain _) && EditsOf(terrain).WasEdited(terrain, region))
            {
                geometries.MarkEdited(terrain.terrainData, convex: false, isKnown: true);
                if (byCollider.TryGetValue(terrain, out SceneCollider entry))
                {
                    Refresh(entry, interest.OwnersToo);
                }
            }
            if (!interest.IsOnlyGround)
            {
                LookAtTrees(terrain, region, interest.OwnersToo);
            }
        }

        private TerrainEdits EditsOf(TerrainCollider terrain)
        {
            if (!editsByTerrain.TryGetValue(terrain, out TerrainEdits edits))
            {
                editsByTerrain.Add(terrain, edits = new TerrainEdits());
            }
            return edits;
        }

        private void LookAtTrees(TerrainCollider terrain, in Region region, bool ownersToo)
        {
            TreesOf(terrain).FindNear(region, nearbyTrees);
            foreach (TreeCollider tree in nearbyTrees)
            {
                RefreshOnce(tree, ownersToo);
            }
        }

        private TerrainTrees TreesOf(TerrainCollider terrain)
        {
            if (!treesByTerrain.TryGetValue(terrain, out TerrainTrees trees))
            {
                treesByTerrain.Add(terrain, trees = new TerrainTrees(terrain));
            }
            return trees;
        }

        private void RefreshOnce(SceneCollider entry, bool ownersToo)
        {
            if (entry.Round != round)
            {
                entry.Round = round;
                Refresh(entry, ownersToo);
            }
        }

        /// <summary>Brings a collider into the world, unless it is there. It stays until it is destroyed.</summary>
        private SceneCollider Discover(Collider collider)
        {
            if (byCollider.TryGetValue(collider, out SceneCollider entry))
            {
                return entry;
            }
            entry = EntryFor(collider);
            entry.Round = round;
            entry.IsFromLayers = IsInListedLayer(collider);
            if (collider.GetComponentInParent<ColliderSource>(includeInactive: true) is { } source
                && sources.Contains(source))
            {
                GiveTo(source, entry);
            }
            Admit(entry);
            return entry;
        }

        /// <summary>
        /// Whether a trigger stands for its owner depends on the owner's solid colliders, which may lie outside the
        /// region of a look. This makes sure that the world has one if, and only if, the scene has.
        /// </summary>
        private void RefreshSolids(SceneOwner owner, bool ownersToo)
        {
            for (int index = owner.Parts.Count - 1; index >= 0; index = Math.Min(index, owner.Parts.Count) - 1)
            {
                SceneCollider part = owner.Parts[index];
                if (!part.Def.IsTrigger)
                {
                    RefreshAlone(part, ownersToo);
                    if (part.Owner == owner && !part.Def.IsTrigger)
                    {
                        return;
                    }
                }
            }
            if (ownersToo && FindSolid(owner) is { } solid)
            {
                RefreshAlone(Discover(solid), ownersToo);
            }
        }

        private Collider? FindSolid(SceneOwner owner)
        {
            owner.Transform.GetComponentsInChildren(includeInactive: true, ownersColliders);
            foreach (Collider collider in ownersColliders)
            {
                if (!collider.isTrigger && Owners.Find(collider.transform) == owner.Transform)
                {
                    return collider;
                }
            }
            return null;
        }
    }
}
