#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Foewise
{
    /// <summary>The world's one copy of a mesh or of terrain.</summary>
    internal sealed class SharedGeometry
    {
        internal SharedGeometry(Object asset, Bounds bounds, int vertexCount) =>
            (Asset, Bounds, VertexCount) = (asset, bounds, vertexCount);

        internal Object Asset { get; }

        internal Bounds Bounds { get; }

        internal int VertexCount { get; private set; }

        internal GeometryId Id { get; set; }

        /// <summary>Why it could not be loaded, if it could not.</summary>
        internal string? Problem { get; set; }

        /// <summary>Whether the problem has been logged, which is done once for each asset.</summary>
        internal bool HasWarned { get; set; }

        /// <summary>A hash of a mesh's vertices and indices as they were loaded.</summary>
        internal int Hash { get; set; }

        /// <summary>The unscaled time from which the mesh's vertices may be compared again.</summary>
        internal float NextComparison { get; set; }

        internal int UserCount { get; set; }

        /// <summary>Whether a newer copy of the asset has taken its place.</summary>
        internal bool IsReplaced { get; set; }

        /// <summary>Makes the next use load the asset again.</summary>
        internal void MarkEdited() => VertexCount = -1;
    }

    /// <summary>Loads each mesh and terrain once, however many colliders use it.</summary>
    internal sealed class GeometryCache
    {
        private readonly Colliders colliders;
        private readonly Dictionary<(Object Asset, bool Convex), SharedGeometry> current = new();
        private readonly HashSet<SharedGeometry> unused = new HashSet<SharedGeometry>();
        private readonly MeshEdits edits = new MeshEdits();
        private readonly Predicate<SharedGeometry> freeIfObsolete;

        internal GeometryCache(Colliders colliders)
        {
            this.colliders = colliders;
            freeIfObsolete = geometry => (geometry.IsReplaced || geometry.Asset == null) && Free(geometry);
        }

        internal SharedGeometry? Of(MeshCollider collider)
        {
            (Mesh mesh, bool convex) = (collider.sharedMesh, collider.convex);
            if (mesh == null || mesh.vertexCount == 0)
            {
                return null;
            }
            if (current.TryGetValue((mesh, convex), out SharedGeometry loaded) && edits.WasEdited(mesh, loaded))
            {
                loaded.MarkEdited();
            }
            if (TryReuse((mesh, convex), mesh.bounds, mesh.vertexCount, out SharedGeometry geometry))
            {
                return geometry;
            }
            if (!MeshTriangles.TryRead(collider, out Vector3[] vertices, out int[] triangles))
            {
                geometry.Problem = $"the mesh '{mesh.name}' is not readable, and physics gives no shape for it; "
                    + "turn on its Read/Write setting.";
                return geometry;
            }
            geometry.Hash = MeshEdits.HashOf(vertices, triangles);
            try
            {
                geometry.Id = colliders.AddMesh(MemoryMarshal.Cast<Vector3, Vec3>(vertices), triangles, convex);
            }
            catch (FoewiseException refusal) when (refusal.Status != Status.Panicked)
            {
                geometry.Problem = $"the mesh '{mesh.name}' cannot be used: {refusal.Message}.";
            }
            return geometry;
        }

        internal SharedGeometry? Of(TerrainData? terrain)
        {
            if (terrain == null)
            {
                return null;
            }
            (Vector3 size, int side) = (terrain.size, terrain.heightmapResolution);
            if (TryReuse((terrain, false), new Bounds(size / 2, size), side, out SharedGeometry geometry))
            {
                return geometry;
            }
            try
            {
                bool[,] solidCells = terrain.GetHoles(0, 0, side - 1, side - 1);
                geometry.Id = colliders.AddHeightfield(terrain.GetHeights(0, 0, side, side), size.ToVec3(), solidCells);
            }
            catch (FoewiseException refusal) when (refusal.Status != Status.Panicked)
            {
                geometry.Problem = $"the terrain '{terrain.name}' cannot be used: {refusal.Message}.";
            }
            return geometry;
        }

        /// <summary>Makes the next use load a mesh or terrain again.</summary>
        /// <param name="asset">The mesh or terrain.</param>
        /// <param name="convex">Whether it is the mesh's hull that is meant.</param>
        /// <param name="isKnown">False for a newcomer, which shares any copy that is in use.</param>
        internal void MarkEdited(Object? asset, bool convex, bool isKnown)
        {
            if (asset != null && current.TryGetValue((asset, convex), out SharedGeometry geometry)
                && (isKnown || geometry.UserCount == 0))
            {
                geometry.MarkEdited();
            }
        }

        /// <summary>Moves one collider's use from one geometry to another.</summary>
        internal void Swap(SharedGeometry? old, SharedGeometry? used)
        {
            if (used != null && used.UserCount++ == 0)
            {
                unused.Remove(used);
            }
            if (old != null && --old.UserCount == 0)
            {
                unused.Add(old);
            }
        }

        /// <summary>An unused copy stays while its asset does, for pooled objects.</summary>
        internal void FreeObsolete() => unused.RemoveWhere(freeIfObsolete);

        /// <summary>Lets go of every unused asset, so that Unity can unload it with its scene.</summary>
        internal void FreeUnused() => unused.RemoveWhere(Free);

        private bool TryReuse((Object Asset, bool) key, Bounds bounds, int vertexCount, out SharedGeometry geometry)
        {
            if (current.TryGetValue(key, out geometry))
            {
                bool isSame = geometry.VertexCount == vertexCount
                    && geometry.Bounds.center.Equals(bounds.center)
                    && geometry.Bounds.size.Equals(bounds.size);
                if (isSame)
                {
                    return true;
                }
                geometry.IsReplaced = true;
            }
            current[key] = geometry = new SharedGeometry(key.Asset, bounds, vertexCount);
            return false;
        }

        private bool Free(SharedGeometry geometry)
        {
            if (!geometry.IsReplaced)
            {
                current.Remove((geometry.Asset, current.GetValueOrDefault((geometry.Asset, true)) == geometry));
            }
            if (!geometry.Id.IsNull)
            {
                colliders.RemoveGeometry(geometry.Id);
            }
            return true;
        }
    }
}
