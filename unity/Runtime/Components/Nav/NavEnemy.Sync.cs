#nullable enable
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Foewise
{
    // Keeps the world's enemy in step with the settings, markers and behaviours.
    public sealed partial class NavEnemy
    {
        private readonly List<NavBehaviour> behaviours = new List<NavBehaviour>();
        private NavEnemyDef sentMind;
        private bool hasChosenHome;

        // Null until it has had markers, as most enemies never do.
        private Waypoints? route;
        private Waypoints? anchor;

        /// <summary>The behaviour that decides a state: of those that are enabled, the last to have been.</summary>
        internal NavBehaviour? BehaviourFor(NavState state)
        {
            for (int i = behaviours.Count - 1; i >= 0; i--)
            {
                if (behaviours[i].State == state)
                {
                    return behaviours[i];
                }
            }
            return null;
        }

        internal void Attach(NavBehaviour behaviour)
        {
            behaviours.Add(behaviour);
            SendStrategy(behaviour.State);
        }

        internal void Detach(NavBehaviour behaviour)
        {
            behaviours.Remove(behaviour);
            SendStrategy(behaviour.State);
        }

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
            Scene.WatchBlockers(sightBlockers);
            RefreshAnchor();
            RefreshRoute();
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
            Scene.WatchBlockers(sightBlockers);
            foreach (NavBehaviour behaviour in behaviours)
            {
                World.NavEnemies.SetStrategy(enemy, behaviour.State, Scene.Router);
            }
            (route, anchor, hasChosenHome) = (null, null, false);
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
            if (ReadSettings(ref sentMind))
            {
                Scene.WatchBlockers(sightBlockers);
                World.NavEnemies.SetDef(JoinedId, sentMind);
            }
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
            if (!authoredRoute.IsNoted)
            {
                NoteMarkers();
            }
        }

        private bool RefreshAnchor() => homeMarker is not null && (anchor ??= new Waypoints())
            .Refresh(MemoryMarshal.CreateReadOnlySpan<Transform?>(ref homeMarker, 1), CachedTransform);

        private bool RefreshRoute() => (route is not null || patrolRoute is { Length: > 0 })
            && (route ??= new Waypoints()).Refresh(patrolRoute, CachedTransform);

        private void SendStrategy(NavState state)
        {
            if (IsJoined)
            {
                World.NavEnemies.SetStrategy(JoinedId, state, BehaviourFor(state) is null ? null : Scene.Router);
            }
        }
    }
}
