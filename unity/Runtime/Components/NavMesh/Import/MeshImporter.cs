#nullable enable
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;

namespace Foewise
{
    /// <summary>
    /// Feeds each agent type's mesh from Unity's NavMesh, unless the game has given its own triangles.
    /// </summary>
    [SuppressMessage("Design", "CA1001", Justification = "The query is opened and disposed of within each call.")]
    internal sealed class MeshImporter
    {
        private readonly AgentMeshes meshes;
        private readonly UnityQuery query = new UnityQuery();
        private readonly SurfaceOverlaps overlaps = new SurfaceOverlaps();

        // Something has happened that usually changes the NavMesh, so all of it is to be looked at.
        private bool isReadDue = true;

        // What that look found is still on its way. The game may count on it, so a query waits for it.
        private bool isAwaited;
        private bool hasMoved;

        internal MeshImporter(AgentMeshes meshes) => (this.meshes, Origin) = (meshes, new LevelOrigin(Surfaces));

        internal Surfaces Surfaces { get; } = new Surfaces();

        internal LevelOrigin Origin { get; }

        internal bool IsReadDue => isReadDue;

        internal bool IsDue => isReadDue || isAwaited;

        internal bool IsBusy => meshes.All.Exists(static mesh => mesh.Feed is { IsBusy: true });

        internal void Request() => isReadDue = true;

        /// <summary>
        /// Requests an import if a surface has changed, or Unity has gained a mesh that is missing here.
        /// </summary>
        internal void LookForChanges()
        {
            isReadDue |= Surfaces.Poll();
            foreach (AgentMesh mesh in meshes.All)
            {
                LookForFirstMesh(mesh);
            }
        }

        internal void LookForFirstMesh(AgentMesh mesh)
        {
            bool hasNothing = mesh.Own is null && (mesh.Feed is null || mesh.Feed.Mirror.Live.Count == 0);
            isReadDue |= hasNothing && !mesh.IsOutOfReach && AgentTypes.IsLoaded(mesh.AgentType);
        }

        /// <summary>Does a frame's share of the work. A mesh that is missing is made at once.</summary>
        internal void Advance(float seconds)
        {
            if (!isReadDue && !meshes.All.Exists(static mesh => mesh.Feed != null))
            {
                return;
            }
            using (query.Open())
            {
                ReadIfDue();
                foreach (AgentMesh mesh in meshes.All)
                {
                    mesh.Feed?.Advance(seconds);
                    if (mesh.Id.IsNull)
                    {
                        mesh.Feed?.Finish();
                    }
                }
            }
            isAwaited &= IsBusy;
        }

        /// <summary>Asks Unity for ground near a point, and tells whether it has any that is new.</summary>
        internal bool LookNear(MeshFeed feed, Vector3 point, float reach)
        {
            using (query.Open())
            {
                return feed.TryTakeGroundNear(point, reach);
            }
        }

        /// <summary>Gives the meshes all that is due, now.</summary>
        internal void Finish()
        {
            using (query.Open())
            {
                ReadIfDue();
                meshes.All.ForEach(static mesh => mesh.Feed?.Finish());
            }
            isAwaited = false;
        }

        internal void UseOwn(int agentType, MeshArrays arrays)
        {
            AgentMesh mesh = meshes.Of(agentType);
            meshes.Load(mesh, arrays);
            mesh.Own = new OwnTriangles(arrays);
            DropFeed(mesh);
        }

        internal void UseUnitys(AgentMesh mesh)
        {
            mesh.Own = null;
            Request();
        }

        internal void OnSceneLoaded(Scene scene, LoadSceneMode mode)
        {
            Request();
            // A level that starts again has the same triangles, but not where shifts have taken them.
            if (mode == LoadSceneMode.Single && hasMoved)
            {
                Origin.StartLevel(scene);
                hasMoved = !Origin.Offset.Equals(Vector3.zero);
                meshes.All.ForEach(DropFeed);
            }
        }

        internal void OnSceneUnloaded(Scene scene)
        {
            Request();
            Surfaces.OnSceneUnloaded(scene);
            meshes.All.FindAll(mesh => mesh.Own != null && mesh.Own.Scene == scene).ForEach(UseUnitys);
        }

        internal void ShiftOrigin(Vector3 offset)
        {
            hasMoved = true;
            Origin.Shift(offset);
            Surfaces.ShiftOrigin(offset);
            foreach (AgentMesh mesh in meshes.All)
            {
                if (mesh.Own != null)
                {
                    mesh.Own.Shift += offset;
                }
            }
        }

        internal void Stop() => Surfaces.Stop();

        private static void DropFeed(AgentMesh mesh)
        {
            mesh.Feed?.Stop();
            mesh.Feed = null;
        }

        private void ReadIfDue()
        {
            if (!isReadDue)
            {
                return;
            }
            (isReadDue, isAwaited) = (false, true);
            Surfaces.Poll();
            List<int> loaded = AgentTypes.All().FindAll(AgentTypes.IsLoaded);
            loaded.ForEach(agentType => meshes.Of(agentType));
            List<AgentMesh> fed = meshes.All.FindAll(static mesh => mesh.Own is null);
            NavMeshTriangulation export = fed.Count > 0 ? NavMesh.CalculateTriangulation() : default;
            foreach (AgentMesh mesh in fed)
            {
                Read(mesh, export, loaded.Contains(mesh.AgentType));
            }
            overlaps.Warn(Surfaces.All, meshes, query);
        }

        private void Read(AgentMesh mesh, NavMeshTriangulation export, bool isLoaded)
        {
            if (!isLoaded)
            {
                DropFeed(mesh);
                meshes.Remove(mesh);
                mesh.IsOutOfReach = false;
                return;
            }
            mesh.Feed ??= new MeshFeed(mesh, meshes, query, Origin);
            mesh.Feed.Read(export);
            mesh.IsOutOfReach = mesh.Feed.Mirror.Live.Count == 0;
        }
    }
}
