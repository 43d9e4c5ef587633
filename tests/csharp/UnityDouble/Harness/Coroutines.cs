using System.Collections;
using System.Collections.Generic;
using UnityEngine;

namespace Foewise.Testing
{
    /// <summary>The coroutines that have not ended.</summary>
    internal static class Coroutines
    {
        private static readonly List<Coroutine> Running = new List<Coroutine>();

        public static Coroutine Start(MonoBehaviour owner, IEnumerator routine)
        {
            var coroutine = new Coroutine(owner, routine);
            Running.Add(coroutine);
            coroutine.Resume();
            return coroutine;
        }

        public static void StopAll(MonoBehaviour owner)
        {
            foreach (Coroutine coroutine in Running)
            {
                if (ReferenceEquals(coroutine.Owner, owner))
                {
                    coroutine.Stop();
                }
            }
        }

        public static void ResumeDue()
        {
            for (int i = 0; i < Running.Count; i++)
            {
                if (Running[i].IsDue)
                {
                    Running[i].Resume();
                }
            }
            Running.RemoveAll(coroutine => coroutine.IsDone);
        }

        public static void Reset() => Running.Clear();
    }
}
