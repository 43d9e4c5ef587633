#nullable enable
using UnityEngine;

namespace Foewise
{
    /// <summary>
    /// Marks what nav enemies notice and attack: a player, or an enemy that other teams should fight. Disable it
    /// to hide the object from them.
    /// </summary>
    [AddComponentMenu("Foewise/Nav Target")]
    [DisallowMultipleComponent]
    public sealed class NavTarget : MonoBehaviour
    {
        /// <summary>Its side, from 0 to 31. Beside a <see cref="NavEnemy"/>, the enemy's team counts instead.</summary>
        [Range(0, NavLimits.LastTeam)]
        [Tooltip("Its side. Enemies of other teams attack it. Beside a Nav Enemy, that one's team counts instead.")]
        public int team = (int)Team.Players;

        /// <summary>How far above its position the point is that enemies must see.</summary>
        [Min(0), Tooltip("How far above its position the point is that enemies must see.")]
        public float sightHeight = 1;

        private NavSystem? system;
        private Collider? ownCollider;
        private NavTargetDef sent;

        /// <summary>Its id in <see cref="FoewiseDriver.World"/>, or null while it is disabled.</summary>
        public NavTargetId Id
        {
            get
            {
                if (JoinedId.IsNull)
                {
                    Sync();
                }
                return system is { IsRunning: true } ? JoinedId : default;
            }
        }

        /// <summary>Its id, without joining the world for it.</summary>
        internal NavTargetId JoinedId { get; private set; }

        /// <summary>The agent or enemy on its object, whose position it takes inside the world.</summary>
        internal NavBody? Body { get; set; }

        /// <summary>Brings the world up to date with the component.</summary>
        internal void Sync()
        {
            if (Gather(out NavTargetMove move))
            {
                system!.World.NavTargets.Move(move.Target, move.Position);
            }
        }

        /// <summary>Sends changed settings, and says whether there is a move left to send.</summary>
        internal bool Gather(out NavTargetMove move)
        {
            move = default;
            if (system is not { IsRunning: true })
            {
                return false;
            }
            bool isStale = RefreshSettings() || JoinedId.IsNull;
            if (!isStale && !sent.Agent.IsNull)
            {
                return false;
            }
            Vector3 position = transform.position;
            if (!Faults.Check(this, position))
            {
                Leave();
                return false;
            }
            move = new NavTargetMove(JoinedId, position.ToVec3());
            bool hasMoved = move.Position != sent.Position;
            sent.Position = move.Position;
            // Settings that the world takes bring the position with them.
            bool isSent = isStale && TrySendSettings();
            return hasMoved && !isSent && !JoinedId.IsNull;
        }

        internal void ShiftOrigin(Vector3 offset) => sent.Position += offset.ToVec3();

        /// <summary>Lets go of an id that a load has made void.</summary>
        internal void Forget() => JoinedId = default;

        /// <summary>Stands for a restored target, and takes its settings. The game restores its position.</summary>
        internal void Restore(NavTargetId restored)
        {
            sent = system!.World.NavTargets.GetDef(restored);
            Bind(restored);
            (team, sightHeight) = (Body is NavEnemy ? team : (int)sent.Team, sent.SightHeight);
        }

        /// <summary>Copies every setting into <see cref="sent"/>, and says whether any had changed.</summary>
        private bool RefreshSettings()
        {
            ColliderId own = system!.HasBlockers && ownCollider != null ? system.Colliders.IdOf(ownCollider) : default;
            return Setting.Copy(Body is null ? default : Body.JoinedId, ref sent.Agent)
                | Setting.Copy(Body is NavEnemy enemy ? enemy.team : team, ref sent.Team)
                | Setting.Copy(own, ref sent.Collider)
                | Setting.Copy(sightHeight, ref sent.SightHeight)
                | Setting.Copy(true, ref sent.Enabled);
        }

        private bool TrySendSettings()
        {
            try
            {
                if (JoinedId.IsNull)
                {
                    Bind(system!.World.NavTargets.Add(sent));
                }
                else
                {
                    system!.World.NavTargets.SetDef(JoinedId, sent);
                }
                return true;
            }
            catch (FoewiseException refusal) when (refusal.Status != Status.Panicked)
            {
                Faults.Report(this, refusal.Message);
                return false;
            }
        }

        private void Bind(NavTargetId target)
        {
            JoinedId = target;
            ownCollider = GetComponentInChildren<Collider>();
            ownCollider = ownCollider != null ? ownCollider : GetComponentInParent<Collider>();
            system!.TargetsById.Add(target.Bits, this);
        }

        private void Leave()
        {
            if (system is { IsRunning: true } && system.World.NavTargets.Exists(JoinedId))
            {
                system.TargetsById.Remove(JoinedId.Bits);
                system.World.NavTargets.Remove(JoinedId);
            }
            Forget();
        }

        private void OnEnable()
        {
            Body = TryGetComponent(out NavBody body) ? body : null;
            system = FoewiseDriver.Join<NavSystem>(this);
            system?.Targets.Add(this);
        }

        private void OnDisable()
        {
            Leave();
            system?.Targets.Remove(this);
            system = null;
        }
    }
}
