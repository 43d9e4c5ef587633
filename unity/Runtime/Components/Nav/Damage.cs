#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    /// <summary>Passes damage to an <see cref="IHitReceiver"/> or <see cref="IDamagable"/>, or a mapped type.</summary>
    public static class Damage
    {
        private static readonly List<IMapping> Mappings = new List<IMapping>();

        static Damage() => ResetStatics();

        private interface IMapping
        {
            bool Accepts(Component target);

            void Deal(Component target, in NavHit hit);
        }

        /// <summary>Makes enemies' attacks damage a component type or interface of the game's own.</summary>
        /// <remarks>The mapping lasts until Play ends, or until the same type is mapped again.</remarks>
        /// <example><c>Damage.Map&lt;IHealth&gt;((health, amount) => health.Lose(amount));</c></example>
        public static void Map<T>(Action<T, int> deal) where T : class
        {
            _ = deal ?? throw new ArgumentNullException(nameof(deal));
            MapHit<T>((victim, hit) => deal(victim, Rounded(hit.Damage)));
        }

        /// <summary>As <see cref="Map"/>, with the attacker, the attack, the point and the exact damage.</summary>
        /// <example><c>Damage.MapHit&lt;IHealth&gt;((health, hit) => health.Lose(hit.Damage));</c></example>
        public static void MapHit<T>(Action<T, NavHit> deal) where T : class
        {
            var mapping = new Mapping<T>(deal ?? throw new ArgumentNullException(nameof(deal)));
            Mappings.RemoveAll(static old => old is Mapping<T>);
            Mappings.Insert(0, mapping);
        }

        /// <summary>Damages one component on an object or its parents, trying the latest mapping first.</summary>
        /// <returns>Whether a component took the damage.</returns>
        public static bool Deal(Component target, int amount) =>
            Deal(target, new NavHit(attacker: null, attack: null, amount, target.transform.position));

        /// <summary>Passes a hit to one component on an object or its parents, as an enemy's attack does.</summary>
        /// <returns>Whether a component took the hit.</returns>
        public static bool Deal(Component target, in NavHit hit)
        {
            IMapping? mapping = MappingFor(target);
            mapping?.Deal(target, hit);
            return mapping != null;
        }

        internal static bool CanBeDealtTo(Component target) => MappingFor(target) != null;

        /// <summary>Why nothing on a target takes damage, and the remedy.</summary>
        /// <param name="namesake">The game's own interface that is named as ours, if the target has one.</param>
        internal static string DescribeMissingReceiver(string? namesake) => namesake is null
            ? "nothing on it or its parents takes damage. Implement Foewise.IDamagable there, or name the game's own "
                + "health type with Damage.Map."
            : $"it takes no damage, because it implements the game's own {namesake}, which is not Foewise.IDamagable. "
                + $"Implement Foewise.IDamagable too, or call Damage.Map<{namesake}> at start-up.";

        private static int Rounded(float damage) => Setting.Whole(MathF.Round(damage, MidpointRounding.AwayFromZero));

        private static IMapping? MappingFor(Component target)
        {
            foreach (IMapping mapping in Mappings)
            {
                if (mapping.Accepts(target))
                {
                    return mapping;
                }
            }
            return null;
        }

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void ResetStatics()
        {
            Mappings.Clear();
            Map<IDamagable>(static (victim, amount) => victim.TakePhysicalDamage(amount));
            MapHit<IHitReceiver>(static (victim, hit) => victim.TakeHit(hit));
        }

        private sealed class Mapping<T> : IMapping where T : class
        {
            private readonly Action<T, NavHit> deal;

            public Mapping(Action<T, NavHit> deal) => this.deal = deal;

            // As a Component, so that the editor's stand-in for a missing one compares equal to null.
            public bool Accepts(Component target) => target.GetComponentInParent<T>() as Component != null;

            public void Deal(Component target, in NavHit hit) => deal(target.GetComponentInParent<T>(), hit);
        }
    }
}
