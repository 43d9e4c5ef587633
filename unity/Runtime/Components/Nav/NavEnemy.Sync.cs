#nullable enable
using System;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Foewise
{
    // Keeps the world's enemy in step with the settings and markers.
    public sealed partial class NavEnemy
    {
        private NavEnemyDef sentMind;
        private bool hasChosenHome;
        private bool wasRestored;

        // Null until it has had markers, as most enemies never do.
        private Waypoints? route;
        private Waypoints? anchor;

        internal override void ShiftOrigin(Vector3 offset)
        {
            base.ShiftOrigin(offset);
            route?.Shift(offset);
            anchor?.Shift(offset);
            authoredRoute.Shift(offset.ToVec3());
            authoredHome.Shift(offset.ToVec3());
        }

        /// <summary>The enemy's home and route stay as they were saved, until a marker changes.</summary>
        private protected override void OnRestored()
        {
            TakeSettings(World.NavEnemies.GetDef(JoinedId));
            ReadSettings(ref sentMind);
            WatchBlockers();
            RefreshAnchor();
            RefreshRoute();
            (wasRestored, awaitedQuarry) = (true, null);
            // Every state, since the id may have been another enemy's before the load.
            for (NavState state = NavState.Idle; state <= NavState.Custom8; state++)
            {
                SendStrategy(state);
            }
        }

        private protected override AgentId AddToWorld(AgentDef body, AgentPlacement placement)
        {
            ReadSettings(ref sentMind);
            AgentId enemy = World.NavEnemies.Add(body, sentMind, placement);
            WatchBlockers();
            foreach (NavBehaviour behaviour in behaviours)
            {
                World.NavEnemies.SetStrategy(enemy, behaviour.State, Scene.Router);
            }
            (route, anchor, hasChosenHome) = (null, null, false);
            (sentAttacks, sentAttackDefs) = (Array.Empty<NavAttack>(), Array.Empty<AttackDef>());
            return enemy;
        }

        // Unity sends animation events only to the Animator's own object.
        private protected override void OnPartsFound()
        {
            Animator? model = animatorSettings.animator;
            bool isOnChild = model != null && model.transform != transform && model.transform.IsChildOf(transform);
            if (isOnChild && !model!.TryGetComponent(out NavAttackRelay _))
            {
                model.gameObject.AddComponent<NavAttackRelay>();
            }
        }

        private protected override void OnPlaced(Vec3 feet)
        {
            if (!IsSpawning)
            {
                return;
            }
            // Markers that are its children have moved with it, and are read again.
            route = null;
            if (!hasChosenHome)
            {
                anchor = null;
                World.NavEnemies.SetHome(JoinedId, feet);
            }
        }

        private protected override void SendChanges()
        {
            SendMind();
            if (RefreshAnchor() && !anchor!.IsEmpty)
            {
                World.NavEnemies.SetHome(JoinedId, anchor.Points[0]);
            }
            if (RefreshRoute())
            {
                World.NavEnemies.SetPatrol(JoinedId, route!.Points);
            }
        }

        private protected override void OnFrame()
        {
            // A load changes the state without an event.
            if (wasRestored)
            {
                wasRestored = false;
                HandOver();
            }
            if (awaitedQuarry is not null)
            {
                SendAfter(awaitedQuarry);
            }
            if (!authoredRoute.IsNoted)
            {
                NoteMarkers();
            }
        }

        private protected override void OnLeft()
        {
            awaitedQuarry = null;
            PutInCharge(null);
        }

        private void SendMind()
        {
            if (ReadSettings(ref sentMind))
            {
                WatchBlockers();
                World.NavEnemies.SetDef(JoinedId, sentMind);
            }
            SendAttacks();
        }

        /// <summary>Has the scene keep current the colliders that can stop the enemy's sight and attacks.</summary>
        private void WatchBlockers()
        {
            (float meleeRange, float shotRange) = (sentAttackDefs.Length == 0 ? attackDistance : 0, 0);
            foreach (AttackDef attack in sentAttackDefs)
            {
                ref float range = ref attack.Kind == AttackKind.Ranged ? ref shotRange : ref meleeRange;
                range = Mathf.Max(range, attack.MaxRange);
            }
            (ShotRange, MayShoot) = (shotRange, shotRange > 0 || behaviours.Count > 0);
            Scene.WatchBlockers(sightBlockers | (MayShoot ? shotBlockers.value : 0));
            Scene.Shelters.Watch(meleeRange, (uint)(sightBlockers | shotBlockers));
        }

        private bool RefreshAnchor() => homeMarker is not null && (anchor ??= new Waypoints())
            .Refresh(MemoryMarshal.CreateReadOnlySpan<Transform?>(ref homeMarker, 1), CachedTransform);

        private bool RefreshRoute() => (route is not null || patrolRoute is { Length: > 0 })
            && (route ??= new Waypoints()).Refresh(patrolRoute, CachedTransform);
    }
}
