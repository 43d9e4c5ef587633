#nullable enable
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Foewise
{
    /// <summary>The world's navmesh for one agent type, and where its triangles came from.</summary>
    internal sealed class AgentMesh
    {
        internal AgentMesh(int agentType) => AgentType = agentType;

        internal int AgentType { get; }

        /// <summary>Null while the type has no triangles.</summary>
        internal MeshId Id { get; set; }

        /// <summary>What was last taken from Unity. Null makes the next import replace the mesh.</summary>
        internal TriangleSet? Exported { get; set; }

        /// <summary>The part of <see cref="Exported"/> that is on no surface, and that Unity cannot shift.</summary>
        internal TriangleSet Loose { get; set; } = TriangleSet.Empty;

        /// <summary>What was added to the loose triangles when they were imported.</summary>
        internal Vector3 LooseOffset { get; set; }

        /// <summary>The game's own triangles, which stand in place of Unity's.</summary>
        internal MeshArrays? Own { get; set; }

        /// <summary>How far the origin has shifted since the game gave its own triangles.</summary>
        internal Vector3 OwnShift { get; set; }

        /// <summary>The scene with which the game's own triangles go.</summary>
        internal Scene OwnScene { get; set; }

        /// <summary>
        /// Whether Unity has been seen to have a NavMesh for this type, though none could be imported.
        /// </summary>
        internal bool IsOutOfReach { get; set; }

        /// <summary>The exported triangles, with the loose ones moved by an offset.</summary>
        internal TriangleSet Placed(Vector3 offset) => Loose.IsEmpty || offset.Equals(Vector3.zero)
            ? Exported!
            : Exported!.Without(Loose).With(Loose.Moved(offset));
    }
}
