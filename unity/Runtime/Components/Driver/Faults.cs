#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Foewise
{
    /// <summary>Names an object that the world cannot take, once, so that the rest of the game runs on.</summary>
    internal static class Faults
    {
        /// <summary>The farthest from the origin, along an axis, that the library accepts a position.</summary>
        internal const float MaxCoordinate = 1e6f;

        private const string BadTransform = "its transform holds NaN or an infinity, or lies more than 1,000 km "
            + "from the origin. Foewise leaves it out until that is mended.";

        // Weak keys, so that an object's entry goes with it.
        private static ConditionalWeakTable<Object, HashSet<string>> reported = new();

        /// <summary>Whether the world accepts this position. If not, names its object.</summary>
        internal static bool Check(Object owner, Vector3 position) => IsUsable(position) || Refuse(owner);

        /// <summary>Whether the world accepts this pose. If not, names its object.</summary>
        internal static bool Check(Object owner, Vector3 position, Quaternion rotation) =>
            (IsUsable(position) && IsUsable(rotation)) || Refuse(owner);

        /// <summary>Whether the world accepts this pose and scale. If not, names its object.</summary>
        internal static bool Check(Object owner, Vector3 position, Quaternion rotation, Vector3 scale) =>
            (IsUsable(position) && IsUsable(rotation) && IsUsable(scale)) || Refuse(owner);

        /// <summary>Logs an error that names the object, unless this one has been logged for it.</summary>
        internal static void Report(Object owner, string problem)
        {
            if (IsNew(owner, problem))
            {
                Debug.LogError(Describe(owner, problem), owner);
            }
        }

        /// <summary>Logs a warning that names the object, unless this one has been logged for it.</summary>
        internal static void Warn(Object owner, string problem)
        {
            if (IsNew(owner, problem))
            {
                Debug.LogWarning(Describe(owner, problem), owner);
            }
        }

        // NaN fails every comparison.
        internal static bool IsUsable(Vector3 point) => Math.Abs(point.x) <= MaxCoordinate
            && Math.Abs(point.y) <= MaxCoordinate
            && Math.Abs(point.z) <= MaxCoordinate;

        internal static bool IsUsable(Quaternion turn) => float.IsFinite(turn.x + turn.y + turn.z + turn.w);

        private static bool Refuse(Object owner)
        {
            Report(owner, BadTransform);
            return false;
        }

        private static bool IsNew(Object owner, string problem) =>
            reported.GetValue(owner, static _ => new HashSet<string>()).Add(problem);

        private static string Describe(Object owner, string problem) =>
            $"Foewise: '{(owner != null ? owner.name : "a destroyed object")}': {problem}";

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void ResetStatics() => reported = new();
    }
}
