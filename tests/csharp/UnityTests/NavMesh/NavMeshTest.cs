using System.Collections.Generic;
using Foewise.Testing;
using Unity.AI.Navigation;
using UnityEngine;
using UnityEngine.AI;

namespace Foewise.Tests
{
    /// <summary>A corridor along X, a wall across its middle, and two islands with a gap between them.</summary>
    public abstract class NavMeshTest : PlayTest
    {
        /// <summary>The seconds in which a change in Unity must arrive.</summary>
        protected const float Notice = 0.25f;

        protected static readonly Rect Corridor = new Rect(-10, -2, 20, 4);
        protected static readonly Rect WestIsland = new Rect(-10, -2, 9, 4);
        protected static readonly Rect EastIsland = new Rect(1, -2, 9, 4);
        protected static readonly Vector3 West = new Vector3(-8, 0, 0);
        protected static readonly Vector3 East = new Vector3(8, 0, 0);
        protected static readonly Vector3 WallSize = new Vector3(1, 2, 6);

        protected static bool CanCross => SceneNavMesh.IsReachable(West, East);

        protected static NavMeshes NavMeshes => FoewiseDriver.World.NavMeshes;

        /// <summary>Changes whenever the default mesh is cut or imported.</summary>
        protected static ulong Revision => NavMeshes.Info(SceneNavMesh.MeshFor()).Revision;

        protected static bool UnityCanCross
        {
            get
            {
                var path = new NavMeshPath();
                NavMesh.CalculatePath(West, East, NavMesh.AllAreas, path);
                return path.status == NavMeshPathStatus.PathComplete;
            }
        }

        protected static NavMeshSurface Surface(int agentType, params Rect[] floors) =>
            Spawn<NavMeshSurface>("Surface", setUp: surface =>
            {
                surface.agentTypeID = agentType;
                surface.navMeshData = Baked.Data(agentType, 0, 0, floors);
            });

        protected static NavMeshObstacle UnityWall() => Spawn<NavMeshObstacle>("Gate", Vector3.up, obstacle =>
        {
            obstacle.size = WallSize;
            obstacle.carving = true;
        });

        protected static NavObstacle Wall() =>
            Spawn<NavObstacle>("Wall", Vector3.up, wall => wall.gameObject.AddComponent<BoxCollider>().size = WallSize);

        protected static Transform Marker(Vector3 position)
        {
            Transform marker = new GameObject("Marker").transform;
            marker.position = position;
            return marker;
        }

        protected static NavLink Jump() =>
            Spawn<NavLink>("Jump", new Vector3(-1.5f, 0, 0), link => link.End = Marker(new Vector3(1.5f, 0, 0)));

        /// <summary>The square metres of an agent type's mesh.</summary>
        protected static float Ground(int agentType = 0)
        {
            float ground = 0;
            foreach (MeshTriangle triangle in NavMeshes.Triangles(SceneNavMesh.MeshFor(agentType)))
            {
                (Vec3 ab, Vec3 ac) = (triangle.B - triangle.A, triangle.C - triangle.A);
                ground += Vector3.Cross(ab.ToVector3(), ac.ToVector3()).magnitude / 2;
            }
            return ground;
        }

        protected static float LengthOf(List<Vector3> corners)
        {
            float length = 0;
            for (int i = 1; i < corners.Count; i++)
            {
                length += Vector3.Distance(corners[i - 1], corners[i]);
            }
            return length;
        }

        /// <summary>What a game with a floating origin does.</summary>
        protected static void ShiftEverything(Vector3 offset)
        {
            foreach (GameObject root in UnityEngine.SceneManagement.SceneManager.GetActiveScene().GetRootGameObjects())
            {
                root.transform.position += offset;
            }
            FoewiseDriver.ShiftOrigin(offset);
        }

        protected sealed class Victim : MonoBehaviour, IDamagable
        {
            public int Hits { get; private set; }

            public void TakePhysicalDamage(int damage) => Hits++;
        }
    }
}
