#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Foewise
{
    /// <summary>
    /// Cuts its object out of every navmesh. It follows the object's <c>NavMeshObstacle</c> if there is one, and
    /// otherwise the colliders of the object and its children.
    /// </summary>
    /// <remarks>Each <c>NavMeshObstacle</c> gets one by itself.</remarks>
    [AddComponentMenu("Foewise/Nav Obstacle")]
    [DisallowMultipleComponent]
    public sealed class NavObstacle : SavedBehaviour, IPartOwner<ObstaclePart>
    {
        private const float MaxBreakCost = 1e7f;

        private static readonly List<Collider> Colliders = new List<Collider>();

        [SerializeField, Min(0), Tooltip("The mesh is cut again when a collider has moved this many metres.")]
        private float moveThreshold = 0.1f;

        [SerializeField, Min(0)]
        [Tooltip("A collider that moves stops cutting until it has stood for this many seconds. At 0 it always cuts.")]
        private float timeToStationary;

        [SerializeField, Min(0)]
        [Tooltip("What breaking the obstacle costs an enemy that breaks obstacles, in metres of walking. At 0 it "
            + "cannot be broken.")]
        private float breakCost;

        private AuthoredSettings<ObstacleDef> authored;
        private readonly List<ObstaclePart> parts = new List<ObstaclePart>();
        private NavMeshSystem? system;

        /// <summary>How far a collider must move before the mesh is cut again.</summary>
        public float MoveThreshold { get => moveThreshold; set => moveThreshold = value; }

        /// <summary>How long a collider that has moved must stand before it cuts. At zero it always cuts.</summary>
        public float TimeToStationary { get => timeToStationary; set => timeToStationary = value; }

        /// <summary>What breaking it costs an enemy, in metres of walking. At zero it cannot be broken.</summary>
        /// <exception cref="ArgumentOutOfRangeException">The cost is negative, above 10,000,000 or NaN.</exception>
        public float BreakCost
        {
            get => Mathf.Clamp(breakCost, 0, MaxBreakCost);
            set => breakCost = value is >= 0 and <= MaxBreakCost
                ? value
                : throw new ArgumentOutOfRangeException(nameof(value), value, "A cost is from 0 to 10,000,000.");
        }

        /// <summary>Whether any of its shapes is an obstacle of the world just now.</summary>
        public bool IsCutting =>
            system is { IsRunning: true } && system.CatchUp() && parts.Exists(static part => part.Id != 0);

        List<ObstaclePart> IPartOwner<ObstaclePart>.Parts => parts;

        /// <summary>Looks for its colliders again now, rather than in the next few frames.</summary>
        public void Refresh()
        {
            if (system is { IsRunning: true })
            {
                system.Obstacles.Remove(this);
                system.Obstacles.Add(this);
            }
        }

        void IPartOwner<ObstaclePart>.FindSources(List<Component> sources) => FindSources(sources);

        internal void FindSources(List<Component> sources)
        {
            GetComponents(sources);
            sources.RemoveAll(static source => source is not NavMeshObstacle);
            if (sources.Count > 0)
            {
                return;
            }
            GetComponentsInChildren(includeInactive: true, Colliders);
            foreach (Collider collider in Colliders)
            {
                if (collider.GetComponentInParent<NavObstacle>(includeInactive: true) == this)
                {
                    int pieces = collider is MeshCollider mesh ? MeshBoxes.Of(mesh)?.Length ?? 1 : 1;
                    for (int piece = 0; piece < pieces; piece++)
                    {
                        sources.Add(collider);
                    }
                }
            }
            Colliders.Clear();
        }

        internal override void SaveSettings(SavedRecord record)
        {
            // The record holds the cost too, since an obstacle that is not cutting has none in the world.
            record.Extra = BreakCost == 0 ? record.Extra : BitConverter.GetBytes(BreakCost);
            authored.Save(new ObstacleDef { BreakCost = BreakCost }, ObstacleDef.Places, record);
        }

        private protected override void NoteAuthoredSettings() => authored.Values.BreakCost = BreakCost;

        private protected override void MergeSettings(SettingsMerge merge)
        {
            byte[] extra = merge.Record.Extra;
            float saved = extra.Length == sizeof(float) ? BitConverter.ToSingle(extra, 0) : 0;
            // A save from before obstacles had costs says nothing about them.
            if (!merge.Record.KeepsAllSettings && saved >= 0)
            {
                breakCost = authored.Merge(new ObstacleDef { BreakCost = saved }, ObstacleDef.Places, merge).BreakCost;
            }
        }

        private void OnEnable()
        {
            system = FoewiseDriver.Join<NavMeshSystem>(this);
            system?.Obstacles.Add(this);
        }

        private void OnDisable()
        {
            if (system is { IsRunning: true })
            {
                system.Obstacles.Remove(this);
            }
            system = null;
        }
    }
}
