using System.Collections.Generic;
using Foewise.Testing;

namespace UnityEngine.AI
{
    public enum NavMeshObstacleShape { Capsule, Box }

    public sealed class NavMeshData : Object
    {
        public NavMeshData(int agentTypeID) => AgentType = agentTypeID;

        public Vector3 position { get; set; }

        internal int AgentType { get; }

        internal List<Patch> Patches { get; set; } = new List<Patch>();

        /// <summary>Triangles that are exported in place of the patches, and never carved.</summary>
        internal List<Vector3[]> Triangles { get; set; }
    }

    public struct NavMeshDataInstance
    {
        public bool valid => LoadedNavMesh.All.Contains(Loaded);

        internal LoadedNavMesh Loaded { get; set; }

        public void Remove() => LoadedNavMesh.Remove(Loaded);
    }

    /// <summary>It carves the box around it, whether it is moving or not.</summary>
    public sealed class NavMeshObstacle : Behaviour
    {
        public NavMeshObstacleShape shape { get; set; } = NavMeshObstacleShape.Box;
        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = Vector3.one;

        public bool carving { get; set; }
        public bool carveOnlyStationary { get; set; } = true;
        public float carvingMoveThreshold { get; set; } = 0.1f;
        public float carvingTimeToStationary { get; set; } = 0.5f;

        internal override void OnRunningChanged()
        {
            LoadedNavMesh.Obstacles.Remove(this);
            if (IsRunning)
            {
                LoadedNavMesh.Obstacles.Add(this);
            }
        }
    }

    public sealed class OffMeshLink : Behaviour
    {
        public bool activated { get; set; } = true;
        public bool biDirectional { get; set; } = true;
        public int area { get; set; } = 2;
        public Transform startTransform { get; set; }
        public Transform endTransform { get; set; }
    }
}
