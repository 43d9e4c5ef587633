#nullable enable
using System;
using System.Buffers.Binary;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Foewise
{
    /// <summary>Keeps one navmesh in the world for each agent type, with Unity's area costs.</summary>
    internal sealed class AgentMeshes
    {
        internal const string Slot = "navmesh";
        internal const int AreaCount = 32;

        // The library's limit. Games set a cost of infinity to keep agents out of an area.
        private const float MaxAreaCost = 1e6f;

        private readonly World world;
        private readonly float[] costs = new float[AreaCount];

        internal AgentMeshes(World world) => this.world = world;

        internal List<AgentMesh> All { get; } = new List<AgentMesh>();

        /// <summary>Changes whenever the id of any type's mesh does.</summary>
        internal int Version { get; private set; }

        /// <summary>Whether an exception means only that some triangles, or their agent type, cannot be used.</summary>
        internal static bool IsRefusal(Exception failure) =>
            failure is ArgumentException or FoewiseException { Status: not Status.Panicked };

        internal MeshId IdOf(int agentType) => Find(agentType)?.Id ?? default;

        /// <summary>The type's entry, which is made if there is none.</summary>
        internal AgentMesh Of(int agentType)
        {
            if (Find(agentType) is { } known)
            {
                return known;
            }
            var added = new AgentMesh(agentType);
            All.Add(added);
            return added;
        }

        /// <summary>Gives a type new triangles. If they are refused, it keeps the old ones.</summary>
        internal void Load(AgentMesh mesh, MeshArrays arrays)
        {
            MeshDef def = AgentTypes.DefOf(mesh.AgentType);
            if (!mesh.Id.IsNull)
            {
                world.NavMeshes.ReplaceMesh(mesh.Id, def, arrays.Vertices, arrays.Indices, arrays.Areas);
                return;
            }
            mesh.Id = world.NavMeshes.AddMesh(def, arrays.Vertices, arrays.Indices, arrays.Areas);
            Version++;
            FollowAreaCosts();
            for (int area = 0; area < AreaCount; area++)
            {
                SendCost(mesh, area);
            }
        }

        internal void Remove(AgentMesh mesh)
        {
            if (!mesh.Id.IsNull)
            {
                world.NavMeshes.RemoveMesh(mesh.Id);
                mesh.Id = default;
                Version++;
            }
        }

        /// <summary>Sends only changes, so that a cost set on one mesh, or restored from a save, stays.</summary>
        internal void FollowAreaCosts()
        {
            for (int area = 0; area < AreaCount; area++)
            {
                float unity = NavMesh.GetAreaCost(area);
                float cost = unity > 1 ? Mathf.Min(unity, MaxAreaCost) : 1;
                if (cost == costs[area])
                {
                    continue;
                }
                costs[area] = cost;
                foreach (AgentMesh mesh in All)
                {
                    SendCost(mesh, area);
                }
            }
        }

        internal void Save(SaveWriter save)
        {
            foreach (AgentMesh mesh in All.FindAll(static mesh => !mesh.Id.IsNull))
            {
                var agentType = new byte[sizeof(int)];
                BinaryPrimitives.WriteInt32LittleEndian(agentType, mesh.AgentType);
                save.AddShared(Slot, new[] { mesh.Id.Bits }, agentType);
            }
        }

        /// <summary>A mesh that was not in the save is gone from the world, and is left with a null id.</summary>
        internal void Restore(SavedRecords saved)
        {
            Version++;
            All.ForEach(static mesh => mesh.Id = default);
            while (saved.Shared(Slot) is { } record)
            {
                var id = new MeshId(record.Id);
                if (BinaryPrimitives.TryReadInt32LittleEndian(record.Extra.AsSpan(), out int agentType)
                    && world.NavMeshes.Exists(id))
                {
                    Of(agentType).Id = id;
                }
            }
        }

        private AgentMesh? Find(int agentType)
        {
            foreach (AgentMesh mesh in All)
            {
                if (mesh.AgentType == agentType)
                {
                    return mesh;
                }
            }
            return null;
        }

        private void SendCost(AgentMesh mesh, int area)
        {
            if (!mesh.Id.IsNull)
            {
                world.NavMeshes.SetAreaCost(mesh.Id, (uint)area, costs[area]);
            }
        }
    }
}
