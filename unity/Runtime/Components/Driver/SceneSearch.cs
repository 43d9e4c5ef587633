#nullable enable
using UnityEngine;

namespace Foewise
{
    /// <summary>Finds objects by type, with the call that each version of Unity has and does not deprecate.</summary>
    internal static class SceneSearch
    {
        /// <summary>Every loaded object of a type, in no particular order. It is slow, and allocates.</summary>
        internal static T[] All<T>(bool includeInactive = false) where T : Object
        {
#if UNITY_2023_1_OR_NEWER
            var inactive = includeInactive ? FindObjectsInactive.Include : FindObjectsInactive.Exclude;
#endif
#if UNITY_6000_4_OR_NEWER
            return Object.FindObjectsByType<T>(inactive);
#elif UNITY_2023_1_OR_NEWER
            return Object.FindObjectsByType<T>(inactive, FindObjectsSortMode.None);
#else
            return Object.FindObjectsOfType<T>(includeInactive);
#endif
        }
    }
}
