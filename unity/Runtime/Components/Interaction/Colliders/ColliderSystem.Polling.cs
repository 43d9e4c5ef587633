#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    // A query that goes straight to the world makes no look, so the listed colliders are followed for it. They take
    // turns to be checked for a move, and one that has moved is read by a job in every frame until it comes to rest.
    internal sealed partial class ColliderSystem
    {
        private const int TurnsPerFrame = 32;
        private const int FramesToRest = 60;

        /// <summary>In metres and degrees: more than rounding, or a shift of the origin, can account for.</summary>
        private const float LeastMove = 0.05f, LeastTurn = 1;

        private readonly TransformBatch<SceneCollider> movers = new TransformBatch<SceneCollider>(readsScales: true);
        private readonly List<SceneCollider> turns = new List<SceneCollider>();
        private ColliderMove[] moves = new ColliderMove[64];
        private int moveCount;
        private int turnIndex;

        internal int MoverCount => movers.Count;

        internal int TurnCount => turns.Count;

        /// <summary>Reads the transform of every listed collider that may move.</summary>
        internal void SyncMovers()
        {
            ReadNewcomers();
            turnIndex = 0;
            Poll(turns.Count);
        }

        private void Poll(int turnCount)
        {
            moveCount = 0;
            movers.Read();
            // Backwards, so that the last mover, which fills a gap, has been seen to.
            for (int slot = movers.Count - 1; slot >= 0; slot = Math.Min(slot, movers.Count) - 1)
            {
                SceneCollider entry = movers[slot];
                PollMover(entry, movers.PoseIn(slot));
                if (Time.frameCount - entry.LastMoveFrame > FramesToRest)
                {
                    movers.Remove(entry);
                }
            }
            for (int left = Math.Min(turnCount, turns.Count); left > 0; left--)
            {
                TakeNextTurn();
            }
            if (moveCount > 0)
            {
                colliders.Move(moves.AsSpan(0, moveCount));
            }
        }

        /// <summary>Goes backwards, so that the last entry, which fills a gap, has had its turn.</summary>
        private void TakeNextTurn()
        {
            turnIndex = (turnIndex > 0 ? turnIndex : turns.Count) - 1;
            SceneCollider entry = turns[turnIndex];
            if (!entry.MayMove || entry.IsLent || entry.Id.IsNull)
            {
                entry.HasTurn = false;
                turns[turnIndex] = turns[^1];
                turns.RemoveAt(turns.Count - 1);
            }
            else if (!movers.Contains(entry))
            {
                PollOne(entry);
            }
        }

        private void PollOne(SceneCollider entry)
        {
            if (entry.IsGone)
            {
                Remove(entry);
            }
            else if (entry.HasMoved())
            {
                entry.LastMoveFrame = Time.frameCount;
                ReadMove(entry);
            }
        }

        /// <summary>Takes a plain move from the job's reading. For anything else, it asks the engine.</summary>
        private void PollMover(SceneCollider entry, in TransformPose pose)
        {
            if (entry.IsGone || !IsPlainMove(entry, pose))
            {
                PollOne(entry);
            }
            else if (!pose.Position.Equals(entry.Def.Position.ToVector3())
                || !pose.Rotation.Equals(entry.Def.Rotation.ToQuaternion()))
            {
                entry.LastMoveFrame = Time.frameCount;
                entry.ForgetPolledPose();
                QueueMove(entry, pose);
            }
        }

        /// <summary>Queues a new position and rotation. Any other change is sent at once.</summary>
        private void ReadMove(SceneCollider entry)
        {
            Transform moved = entry.Transform;
            var pose = new TransformPose
            {
                Position = moved.position,
                Rotation = moved.rotation,
                Scale = moved.lossyScale,
            };
            if (!IsPlainMove(entry, pose))
            {
                RefreshAlone(entry, ownersToo: false);
                return;
            }
            if (!movers.Contains(entry))
            {
                FollowIfMoved(entry, pose.Position, pose.Rotation);
            }
            QueueMove(entry, pose);
        }

        // Unity's == forgives the rounding that a rotation brings into the scale.
        private static bool IsPlainMove(SceneCollider entry, in TransformPose pose) => entry.Def.Enabled
            && !entry.IsUpright
            && pose.Scale == entry.Def.Scale.ToVector3()
            && Faults.IsUsable(pose.Position)
            && Faults.IsUsable(pose.Rotation);

        private void QueueMove(SceneCollider entry, in TransformPose pose)
        {
            (entry.Def.Position, entry.Def.Rotation) = (pose.Position.ToVec3(), pose.Rotation.ToQuat());
            if (moveCount == moves.Length)
            {
                Array.Resize(ref moves, 2 * moveCount);
            }
            moves[moveCount++] = new ColliderMove(entry.Id, entry.Def.Position, entry.Def.Rotation);
        }

        /// <summary>Unity lets a static object move too. One that has done so is likely to again.</summary>
        private void FollowIfMoved(SceneCollider entry, Vector3 position, Quaternion rotation)
        {
            bool hasMoved = Vector3.Distance(entry.Def.Position.ToVector3(), position) > LeastMove
                || Quaternion.Angle(entry.Def.Rotation.ToQuaternion(), rotation) > LeastTurn;
            if (hasMoved && entry.IsListed && !entry.Id.IsNull && !entry.IsLent)
            {
                Follow(entry);
            }
        }

        private void Follow(SceneCollider entry)
        {
            (entry.MayMove, entry.LastMoveFrame) = (true, Time.frameCount);
            movers.Add(entry, entry.Transform);
            GiveTurn(entry);
        }

        private void GiveTurn(SceneCollider entry)
        {
            if (!entry.HasTurn)
            {
                entry.HasTurn = true;
                turns.Add(entry);
            }
        }
    }
}
