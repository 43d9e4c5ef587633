#nullable enable
using System;
using System.Collections.Generic;

namespace Foewise.Native
{
    /// <summary>
    /// Users' objects, such as strategies, by the bits of an id. An entry outlives the object that its id names, so
    /// that a rollback finds it again.
    /// </summary>
    internal sealed class Attachments<T> where T : class
    {
        private const int MostDisplaced = 4096;

        // The latest entries whose index another id has taken, since a rollback may bring theirs back too.
        private readonly Dictionary<ulong, LinkedListNode<(ulong Id, T Value)>> displaced = new();
        private readonly LinkedList<(ulong Id, T Value)> oldestFirst = new();

        private (ulong Id, T? Value)[] byIndex = Array.Empty<(ulong, T?)>();

        /// <summary>Whether nothing has ever been attached.</summary>
        public bool IsUnused => byIndex.Length == 0;

        public T? Find(ulong id)
        {
            int index = IdBits.Index(id);
            if (index >= byIndex.Length)
            {
                return null;
            }
            if (byIndex[index].Id == id)
            {
                return byIndex[index].Value;
            }
            T? revived = TakeDisplaced(id);
            if (revived is not null)
            {
                Place(id, revived);
            }
            return revived;
        }

        public void Set(ulong id, T? value)
        {
            if (Find(id) is not null || value is not null)
            {
                Place(id, value);
            }
        }

        private void Place(ulong id, T? value)
        {
            int index = IdBits.Index(id);
            if (index >= byIndex.Length)
            {
                Array.Resize(ref byIndex, Math.Max(index + 1, 2 * byIndex.Length));
            }
            (ulong previous, T? previousValue) = byIndex[index];
            if (previous != id && previousValue is not null)
            {
                Displace(previous, previousValue);
            }
            byIndex[index] = (id, value);
        }

        private void Displace(ulong id, T value)
        {
            displaced.Add(id, oldestFirst.AddLast((id, value)));
            if (displaced.Count > MostDisplaced)
            {
                TakeDisplaced(oldestFirst.First!.Value.Id);
            }
        }

        private T? TakeDisplaced(ulong id)
        {
            if (!displaced.Remove(id, out LinkedListNode<(ulong Id, T Value)> node))
            {
                return null;
            }
            oldestFirst.Remove(node);
            return node.Value.Value;
        }
    }
}
