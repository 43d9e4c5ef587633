using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.AI;

namespace Foewise.Testing
{
    /// <summary>What a user bakes in the editor. A rectangle's X and Y are the world's X and Z.</summary>
    public static class Baked
    {
        /// <summary>How often the NavMesh has been exported, which is slow in Unity.</summary>
        public static int Exports { get; internal set; }

        /// <summary>How often the height of a polygon has been asked for.</summary>
        public static long HeightSamples { get; internal set; }

        /// <summary>Adds an agent type to the project, and gives its id.</summary>
        public static int AgentType(string name, float radius, float height, float stepHeight = 0.75f)
        {
            // Unity's ids are large and often negative.
            int id = int.MinValue / 2 + NavMesh.AgentTypes.Count;
            NavMesh.AgentTypes.Add((name, new NavMeshBuildSettings
            {
                agentTypeID = id,
                agentRadius = radius,
                agentHeight = height,
                agentClimb = stepHeight,
            }));
            return id;
        }

        public static GameObject Floors(params Rect[] floors) => Floors(0, 0, floors);

        public static GameObject Floors(int agentType, float height, params Rect[] floors) =>
            Load(Data(agentType, height, 0, floors));

        /// <summary>Walkable rectangles, as they are: no radius is taken off.</summary>
        public static NavMeshData Data(int agentType, float height, int area, params Rect[] floors) =>
            new NavMeshData(agentType)
            {
                Patches = floors
                .Select(at => new Patch(new(at.x, height, at.y), new(at.x + at.width, height, at.y + at.height), area))
                .ToList(),
            };

        /// <summary>
        /// Data that exports these triangles. <c>NavMeshQuery</c> sees them too, but the other queries see only the
        /// rectangle around them.
        /// </summary>
        public static NavMeshData Data(Vector3[] vertices, int[] indices, int agentType = 0)
        {
            Bounds box = Patch.BoxAround(vertices);
            var floor = new Rect(box.min.x, box.min.z, box.size.x, box.size.z);
            NavMeshData data = Data(agentType, box.center.y, 0, floor);
            data.Polygons = Fans(vertices, indices);
            return data;
        }

        /// <summary>Gives data its height detail.</summary>
        public static NavMeshData WithGround(this NavMeshData data, Vector3[] vertices, int[] indices)
        {
            data.Detail = new HeightDetail(HeightDetail.Triangles(vertices, indices));
            return data;
        }

        /// <summary>Gives data a one-way link, as a drop height or a jump distance generates.</summary>
        public static NavMeshData WithJump(this NavMeshData data, Vector3 start, Vector3 end)
        {
            const int JumpArea = 2;
            data.Links.Add(new NavMeshLinkData
            {
                startPosition = start,
                endPosition = end,
                area = JumpArea,
                agentTypeID = data.AgentType,
            });
            return data;
        }

        /// <summary>A copy of some data with other polygons, which shares its height detail.</summary>
        public static NavMeshData Part(this NavMeshData data, System.Predicate<Vector3> holdsCentre)
        {
            List<Vector3[]> kept = data.Polygons.FindAll(corners => holdsCentre(Patch.BoxAround(corners).center));
            return new NavMeshData(data.AgentType) { Patches = data.Patches, Polygons = kept, Detail = data.Detail };
        }

        /// <summary>Changes data while it is loaded, as <c>NavMeshBuilder.UpdateNavMeshData</c> does.</summary>
        public static void Update(NavMeshData data, NavMeshData baked) => data.Rebuild(baked);

        /// <summary>Carves at once, as Unity does where a rebuild ends just before its update of the NavMesh.</summary>
        public static void Carve() => LoadedNavMesh.CarveNow();

        /// <summary>Loads data as a scene's own NavMesh, with no surface. It goes with the returned object.</summary>
        public static GameObject Load(NavMeshData data)
        {
            var holder = new GameObject("Baked NavMesh");
            holder.AddComponent<SceneData>().Instance = NavMesh.AddNavMeshData(data);
            return holder;
        }

        /// <summary>Takes each convex fan of triangles for one polygon, of at most six corners as in Unity.</summary>
        private static List<Vector3[]> Fans(Vector3[] vertices, int[] indices)
        {
            var fans = new List<Vector3[]>();
            for (int i = 0; i < indices.Length; i += 3)
            {
                Vector3 next = vertices[indices[i + 2]];
                bool continues = i > 0 && indices[i] == indices[i - 3] && indices[i + 1] == indices[i - 1];
                if (continues && fans[^1] is { Length: < 6 } fan && IsConvex(fan.Append(next).ToArray()))
                {
                    fans[^1] = fan.Append(next).ToArray();
                }
                else
                {
                    fans.Add(new[] { vertices[indices[i]], vertices[indices[i + 1]], next });
                }
            }
            return fans;
        }

        private static bool IsConvex(Vector3[] corners)
        {
            float[] turns = corners
                .Select(
                    (at, i) => Outline.Side(at, corners[(i + 1) % corners.Length], corners[(i + 2) % corners.Length]))
                .ToArray();
            return turns.All(turn => turn > -Patch.Tolerance) || turns.All(turn => turn < Patch.Tolerance);
        }

        private sealed class SceneData : Component
        {
            public NavMeshDataInstance Instance { get; set; }

            internal override void BeforeDestruction() => Instance.Remove();
        }
    }
}
