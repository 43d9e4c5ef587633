using System;
using System.Collections.Generic;
using Foewise.Testing;

namespace UnityEngine.AI
{
    /// <summary>
    /// It walks its path and avoids nobody. As in Unity, a path is pending for a time, during which the old one is
    /// reported; a partial path counts as success; a long path has no length; a path is dropped at its end; and
    /// most calls are errors while the agent is disabled or off the navmesh.
    /// </summary>
    public sealed class NavMeshAgent : Behaviour
    {
        private const int MaxCorners = 256;
        private const int CornersWithKnownLength = 3;
        private const float PlacingReach = 2;
        private const float DestinationReach = 10;

        private static readonly List<NavMeshAgent> Running = new List<NavMeshAgent>();

        // Read-only, so that Instantiate does not copy it.
        private readonly Trip trip = new Trip();

        static NavMeshAgent() => PlayerLoop.EngineUpdate += MoveAll;

        public int agentTypeID { get; set; }

        public int areaMask { get; set; } = NavMesh.AllAreas;

        public float radius { get; set; } = 0.5f;

        public float height { get; set; } = 2;

        public float baseOffset { get; set; }

        public float speed { get; set; } = 3.5f;

        public float angularSpeed { get; set; } = 120;

        public float acceleration { get; set; } = 8;

        public float stoppingDistance { get; set; }

        public int avoidancePriority { get; set; } = 50;

        public bool updateRotation { get; set; } = true;

        public bool updatePosition { get; set; } = true;

        public bool autoTraverseOffMeshLink { get; set; } = true;

        public Vector3 nextPosition { get => trip.Feet + Lift; set => Move(value - nextPosition); }

        public Vector3 desiredVelocity => trip.DesiredVelocity;

        public Vector3 velocity { get => Alive(this).trip.Velocity; set => trip.Velocity = value; }

        public bool isOnNavMesh => Alive(this).trip.IsPlaced;

        public bool isOnOffMeshLink => false;

        public bool pathPending => trip.PendingFrames > 0;

        public bool hasPath => trip.Next < trip.Count;

        public NavMeshPathStatus pathStatus => trip.Status;

        public Vector3 pathEndPosition => hasPath ? trip.Corners[trip.Count - 1] : trip.Feet;

        public float remainingDistance => !IsReadyFor("GetRemainingDistance")
            || trip.Count - trip.Next > CornersWithKnownLength ? float.PositiveInfinity : LengthLeft();

        public bool isStopped
        {
            get => IsReadyFor("IsStopped") && trip.IsStopped;
            set => trip.IsStopped = IsReadyFor(value ? "Stop" : "Resume") && value;
        }

        private NavMeshQueryFilter Filter => new NavMeshQueryFilter { agentTypeID = agentTypeID, areaMask = areaMask };

        private Vector3 Lift => baseOffset * transform.lossyScale.y * Vector3.up;

        public bool SetDestination(Vector3 target)
        {
            if (!IsReadyFor("SetDestination")
                || !NavMesh.SamplePosition(target, out NavMeshHit hit, DestinationReach, Filter))
            {
                return false;
            }
            (trip.Goal, trip.PendingFrames) = (hit.position, NavMeshAgents.PendingFrames + 1);
            return true;
        }

        public void ResetPath()
        {
            if (IsReadyFor("ResetPath"))
            {
                trip.Clear();
            }
        }

        public bool Warp(Vector3 newPosition)
        {
            trip.Clear();
            trip.Velocity = Vector3.zero;
            transform.position = newPosition;
            trip.IsPlaced = NavMesh.SamplePosition(newPosition, out NavMeshHit hit, PlacingReach, Filter) && IsRunning;
            if (trip.IsPlaced)
            {
                StandAt(hit.position);
            }
            return trip.IsPlaced;
        }

        public void Move(Vector3 offset)
        {
            if (IsReadyFor("Move"))
            {
                NavMesh.Raycast(trip.Feet, trip.Feet + offset, out NavMeshHit hit, Filter);
                StandAt(hit.position);
            }
        }

        public void CompleteOffMeshLink() => IsReadyFor("CompleteOffMeshLink");

        public bool CalculatePath(Vector3 targetPosition, NavMeshPath path)
        {
            NavMeshAgents.PathChecks++;
            return IsReadyFor("CalculatePolygonPath") && NavMesh.CalculatePath(trip.Feet, targetPosition, Filter, path);
        }

        public bool Raycast(Vector3 targetPosition, out NavMeshHit hit)
        {
            hit = default;
            return IsReadyFor("Raycast") && NavMesh.Raycast(trip.Feet, targetPosition, out hit, Filter);
        }

        internal override void OnRunningChanged()
        {
            trip.Clear();
            (trip.IsPlaced, trip.IsStopped, trip.Velocity) = (false, false, Vector3.zero);
            if (!IsRunning)
            {
                Running.Remove(this);
                return;
            }
            Running.Add(this);
            if (NavMesh.SamplePosition(transform.position - Lift, out NavMeshHit hit, PlacingReach, Filter))
            {
                (trip.IsPlaced, trip.Feet) = (true, hit.position);
            }
            else
            {
                Debug.LogWarning("Failed to create agent because it is not close enough to the NavMesh", this);
            }
        }

        private static void MoveAll()
        {
            foreach (NavMeshAgent agent in Running)
            {
                if (agent.trip.IsPlaced)
                {
                    agent.Plan();
                    agent.Walk(Time.deltaTime);
                }
            }
        }

        private bool IsReadyFor(string call)
        {
            if (!isOnNavMesh)
            {
                Debug.LogError($"\"{call}\" can only be called on an active agent that has been placed on a NavMesh.");
            }
            return isOnNavMesh;
        }

        private void Plan()
        {
            if (trip.PendingFrames > 0 && --trip.PendingFrames == 0)
            {
                NavMesh.CalculatePath(trip.Feet, trip.Goal, Filter, trip.Path);
                trip.Status = trip.Path.status;
                (trip.Count, trip.Next) = (trip.Path.GetCornersNonAlloc(trip.Corners), 1);
            }
        }

        private void Walk(float seconds)
        {
            float room = trip.IsStopped ? 0 : Math.Max(0, LengthLeft() - stoppingDistance);
            float wanted = Math.Min(speed, MathF.Sqrt(2 * acceleration * room));
            float pace = Mathf.MoveTowards(trip.Velocity.magnitude, wanted, acceleration * seconds);
            Vector3 feet = trip.Feet;
            for (float stride = pace * seconds; stride > 0 && hasPath;)
            {
                float gap = Vector3.Distance(feet, trip.Corners[trip.Next]);
                feet = Vector3.MoveTowards(feet, trip.Corners[trip.Next], stride);
                trip.Next += gap <= stride ? 1 : 0;
                stride -= gap;
            }
            if (seconds > 0)
            {
                Vector3 way = hasPath ? (trip.Corners[trip.Next] - feet).normalized : Vector3.zero;
                (trip.Velocity, trip.DesiredVelocity) = (way * pace, way * wanted);
            }
            StandAt(feet);
            Turn(seconds);
        }

        private void Turn(float seconds)
        {
            var heading = new Vector3(trip.Velocity.x, 0, trip.Velocity.z);
            if (updateRotation && heading != Vector3.zero)
            {
                transform.rotation = Quaternion.RotateTowards(
                    transform.rotation, Quaternion.LookRotation(heading), angularSpeed * seconds);
            }
        }

        private void StandAt(Vector3 feet)
        {
            trip.Feet = feet;
            if (updatePosition)
            {
                transform.position = feet + Lift;
            }
        }

        private float LengthLeft()
        {
            float length = 0;
            for (int i = trip.Next; i < trip.Count; i++)
            {
                length += Vector3.Distance(i == trip.Next ? trip.Feet : trip.Corners[i - 1], trip.Corners[i]);
            }
            return length;
        }

        private sealed class Trip
        {
            public readonly NavMeshPath Path = new NavMeshPath();
            public readonly Vector3[] Corners = new Vector3[MaxCorners];
            public NavMeshPathStatus Status;
            public Vector3 Feet;
            public Vector3 Velocity;
            public Vector3 DesiredVelocity;
            public Vector3 Goal;
            public int Count;
            public int Next;
            public int PendingFrames;
            public bool IsPlaced;
            public bool IsStopped;

            public void Clear() => (Count, Next, PendingFrames, Status) = (0, 0, 0, NavMeshPathStatus.PathComplete);
        }
    }
}

namespace Foewise.Testing
{
    /// <summary>Sets and shows how the double's NavMeshAgents work in this Play session.</summary>
    public static class NavMeshAgents
    {
        static NavMeshAgents() => Engine.PlayEnded += () => (PendingFrames, PathChecks) = (1, 0);

        /// <summary>For how many frames after the one that asks for it a path stays pending.</summary>
        public static int PendingFrames { get; set; } = 1;

        /// <summary>The calls of <c>NavMeshAgent.CalculatePath</c>.</summary>
        public static int PathChecks { get; set; }
    }
}
