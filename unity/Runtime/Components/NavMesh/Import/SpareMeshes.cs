#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Foewise
{
    /// <summary>Lets a saved game find its level, whatever the floating origin was when each run imported it.</summary>
    /// <remarks>
    /// A snapshot knows a mesh by the numbers that it was imported with. So a save notes where the surfaces then
    /// were, and a load offers spare meshes imported from those places. The snapshot keeps the ones that it wants.
    /// </remarks>
    internal sealed class SpareMeshes
    {
        private const string Slot = "navmesh-surfaces";

        // Two runs that have shifted to the same origin in different steps round differently.
        private const float SamePlace = 0.1f;

        private readonly World world;
        private readonly List<MeshId> spares = new List<MeshId>();

        internal SpareMeshes(World world) => this.world = world;

        /// <summary>What the spares were made from, or null if there are none.</summary>
        internal NavMeshExport? Export { get; private set; }

        /// <summary>Writes two positions for each surface: where it is, and where it was imported.</summary>
        internal static void Save(SaveWriter save, NavMeshExport? imported, List<Surface> present)
        {
            if (imported is not { HasLooseData: false } || present.Count == 0)
            {
                return;
            }
            var places = new List<Vec3>();
            foreach (Surface surface in present)
            {
                places.Add(surface.Position.ToVec3());
                places.Add(imported.PositionOf(surface).ToVec3());
            }
            save.AddShared(Slot, default, MemoryMarshal.AsBytes(places.ToArray().AsSpan()).ToArray());
        }

        internal void Offer(List<SavedRecord> records, NavMeshExport? imported, List<Surface> present)
        {
            if (imported is null || records.Find(static record => record.Slot == Slot) is not { } saved)
            {
                return;
            }
            Vec3[] places = MemoryMarshal.Cast<byte, Vec3>(saved.Extra).ToArray();
            List<Surface> asSaved = present.ConvertAll(surface => surface.At(ImportedAt(surface.Position, places)));
            if (asSaved.TrueForAll(surface => surface.Position.Equals(imported.PositionOf(surface))))
            {
                return;
            }
            Export = new NavMeshExport(TriangleSet.Export(), asSaved);
            foreach (int agentType in Export.Types)
            {
                AddSpare(agentType, Export.Of(agentType));
            }
        }

        /// <summary>Offers each mesh whose loose triangles the save had imported at another origin.</summary>
        internal void OfferLoose(List<SavedRecord> records, List<AgentMesh> meshes)
        {
            foreach (AgentMesh mesh in meshes.FindAll(static mesh => mesh.Exported != null && !mesh.Loose.IsEmpty))
            {
                Vector3 offset = LevelOrigin.ImportedAt(records, mesh.AgentType);
                if (!offset.Equals(mesh.LooseOffset))
                {
                    AddSpare(mesh.AgentType, mesh.Placed(offset));
                }
            }
        }

        /// <summary>The load was refused.</summary>
        internal void Withdraw()
        {
            spares.ForEach(world.NavMeshes.RemoveMesh);
            Forget();
        }

        /// <summary>The load has taken or dropped the spares.</summary>
        internal void Forget()
        {
            spares.Clear();
            Export = null;
        }

        private static Vector3 ImportedAt(Vector3 position, Vec3[] places)
        {
            (Vector3 imported, float least) = (position, SamePlace);
            for (int i = 0; i + 1 < places.Length; i += 2)
            {
                float distance = Vector3.Distance(position, places[i].ToVector3());
                if (distance < least && Faults.IsUsable(places[i + 1].ToVector3()))
                {
                    (imported, least) = (places[i + 1].ToVector3(), distance);
                }
            }
            return imported;
        }

        private void AddSpare(int agentType, TriangleSet triangles)
        {
            try
            {
                MeshArrays arrays = triangles.ToArrays();
                MeshDef def = AgentTypes.DefOf(agentType);
                spares.Add(world.NavMeshes.AddMesh(def, arrays.Vertices, arrays.Indices, arrays.Areas));
            }
            catch (Exception refusal) when (AgentMeshes.IsRefusal(refusal))
            {
                // The import has reported this mesh already, and no save can hold it.
            }
        }
    }
}
