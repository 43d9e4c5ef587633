using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public sealed partial class GameObject
    {
        public T GetComponent<T>() => TryGetComponent(out T found) ? found : default;

        public Component GetComponent(Type type) => TryGetComponent(type, out Component found) ? found : null;

        public bool TryGetComponent<T>(out T component)
        {
            bool exists = TryGetComponent(typeof(T), out Component found);
            component = exists ? (T)(object)found : default;
            return exists;
        }

        public bool TryGetComponent(Type type, out Component component)
        {
            foreach (Component candidate in Alive(this).Components)
            {
                if (type.IsInstanceOfType(candidate))
                {
                    component = candidate;
                    return true;
                }
            }
            component = null;
            return false;
        }

        public void GetComponents<T>(List<T> results)
        {
            results.Clear();
            AppendOwn(results);
        }

        public T GetComponentInParent<T>() => GetComponentInParent<T>(false);

        public T GetComponentInParent<T>(bool includeInactive)
        {
            for (Transform level = transform; level != null; level = level.parent)
            {
                if ((includeInactive || level.Owner.activeInHierarchy) && level.TryGetComponent(out T found))
                {
                    return found;
                }
            }
            return default;
        }

        public T GetComponentInChildren<T>() => GetComponentInChildren<T>(false);

        public T GetComponentInChildren<T>(bool includeInactive) =>
            GetComponentsInChildren<T>(includeInactive) is { Length: > 0 } found ? found[0] : default;

        public T[] GetComponentsInChildren<T>(bool includeInactive)
        {
            var results = new List<T>();
            GetComponentsInChildren(includeInactive, results);
            return results.ToArray();
        }

        public void GetComponentsInChildren<T>(bool includeInactive, List<T> results)
        {
            results.Clear();
            AppendTree(includeInactive, results);
        }

        private void AppendOwn<T>(List<T> results)
        {
            foreach (Component candidate in Alive(this).Components)
            {
                if (candidate is T match)
                {
                    results.Add(match);
                }
            }
        }

        private void AppendTree<T>(bool includeInactive, List<T> results)
        {
            AppendOwn(results);
            foreach (Transform child in ownTransform.Children)
            {
                if (includeInactive || child.Owner.activeInHierarchy)
                {
                    child.Owner.AppendTree(includeInactive, results);
                }
            }
        }
    }
}
