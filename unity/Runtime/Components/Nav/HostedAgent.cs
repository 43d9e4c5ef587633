#nullable enable
using UnityEngine;
using UnityEngine.AI;

namespace Foewise
{
    /// <summary>Makes a body's NavMeshAgent carry out the world's orders, and tells the world how it fares.</summary>
    internal sealed class HostedAgent
    {
        /// <summary>An agent that loses its path further than this from the end was interrupted, in metres.</summary>
        private const float EndOfPath = 0.5f;

        private readonly NavBody body;

        // The order whose destination the agent has been given, if any.
        private uint? order;
        private bool wasRefused;
        private Vector3? pathEnd;

        // Whether the agent's own turning is held off while the body faces a target.
        private bool holdsRotation;

        // What the body last asked for. The agent keeps its own settings until the body's differ from their defaults.
        private (bool Position, bool Links) automatic = (true, true);

        internal HostedAgent(NavBody body, NavMeshAgent agent)
        {
            this.body = body;
            Agent = agent;
        }

        internal NavMeshAgent Agent { get; }

        /// <summary>Unity logs an error for most calls on an agent that is disabled or off the navmesh.</summary>
        internal bool IsUsable => IsEnabled && Agent.isOnNavMesh;

        /// <summary>A game may well disable the agent for a time, but not leave it off the navmesh.</summary>
        internal bool IsStranded => IsEnabled && !Agent.isOnNavMesh;

        internal bool IsOnLink => IsUsable && Agent.isOnOffMeshLink;

        /// <summary>How far the agent holds its transform above its feet.</summary>
        internal float Lift => Agent.baseOffset * body.transform.lossyScale.y;

        private bool IsEnabled => Agent != null && Agent.isActiveAndEnabled;

        private float StoppingDistance => body is NavAgent plain ? plain.stoppingDistance : 0;

        internal static float LevelDistance(Vector3 a, Vector3 b) => new Vector2(a.x - b.x, a.z - b.z).magnitude;

        internal bool TryReport(out HostReport report)
        {
            PassOn(body.updatePosition, body.autoTraverseOffMeshLink);
            Transform transform = body.transform;
            Vector3 feet = transform.position - Lift * Vector3.up;
            report = new HostReport
            {
                Agent = body.JoinedId,
                Position = feet.ToVec3(),
                Yaw = body.Yaw,
                Order = order ?? 0,
                Path = HostPath.Pending,
                RemainingDistance = float.PositiveInfinity,
            };
            if (!IsUsable)
            {
                order = null;
            }
            else
            {
                report.Velocity = Agent.velocity.ToVec3();
                // Nothing that Unity says of a path means anything while it is pending.
                if (order != null && !Agent.pathPending)
                {
                    ReportPath(ref report, feet);
                }
            }
            return Faults.Check(body, feet, transform.rotation, report.Velocity.ToVector3());
        }

        internal void CarryOut(in HostOrder next)
        {
            if (!IsUsable)
            {
                return;
            }
            // A new destination would start a pending search again, and a long one would never end.
            if (next.Number != order && !(next.HasDestination && order != null && Agent.pathPending))
            {
                SetCourse(next);
            }
            Agent.speed = next.Speed;
            Agent.stoppingDistance = StoppingDistance;
            Agent.isStopped = next.IsStopped;
            HoldRotation(next.IsTurning);
            if (next.IsTurning && body.updateRotation)
            {
                body.transform.rotation = next.Rotation.ToQuaternion();
            }
            if (next.Knockback != Vec3.Zero)
            {
                Agent.velocity = Vector3.zero;
                Agent.Move(next.Knockback.ToVector3());
            }
        }

        internal void Warp(Vector3 feet)
        {
            if (IsEnabled)
            {
                Agent.Warp(feet);
            }
            order = null;
        }

        /// <summary>Leaves the agent standing, and free for the game to use.</summary>
        internal void Release()
        {
            if (Agent == null)
            {
                return;
            }
            HoldRotation(false);
            PassOn(updatePosition: true, autoTraverse: true);
            if (IsUsable)
            {
                Agent.ResetPath();
                Agent.isStopped = false;
            }
        }

        private void PassOn(bool updatePosition, bool autoTraverse)
        {
            if (updatePosition != automatic.Position && Agent != null)
            {
                Agent.updatePosition = automatic.Position = updatePosition;
            }
            if (autoTraverse != automatic.Links && Agent != null)
            {
                Agent.autoTraverseOffMeshLink = automatic.Links = autoTraverse;
            }
        }

        private void SetCourse(in HostOrder next)
        {
            (order, pathEnd) = (next.Number, null);
            wasRefused = next.HasDestination && !Agent.SetDestination(next.Destination.ToVector3());
            if (!next.HasDestination)
            {
                Agent.ResetPath();
            }
        }

        private void ReportPath(ref HostReport report, Vector3 feet)
        {
            if (Agent.hasPath)
            {
                pathEnd = Agent.pathEndPosition;
                report.RemainingDistance = Agent.remainingDistance;
            }
            else if (pathEnd is { } end && LevelDistance(feet, end) > StoppingDistance + EndOfPath)
            {
                // The game has warped the agent or reset its path, so it is given the order again.
                order = null;
                return;
            }
            else
            {
                // Unity drops a path when the agent reaches its end.
                report.RemainingDistance = 0;
            }
            report.Path = (wasRefused ? NavMeshPathStatus.PathInvalid : Agent.pathStatus) switch
            {
                NavMeshPathStatus.PathComplete => HostPath.Complete,
                NavMeshPathStatus.PathPartial => HostPath.Partial,
                _ => HostPath.None,
            };
        }

        private void HoldRotation(bool hold)
        {
            if (hold && Agent.updateRotation)
            {
                (Agent.updateRotation, holdsRotation) = (false, true);
            }
            else if (!hold && holdsRotation)
            {
                (Agent.updateRotation, holdsRotation) = (true, false);
            }
        }
    }
}
