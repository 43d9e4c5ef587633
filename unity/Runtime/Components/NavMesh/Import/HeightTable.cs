#nullable enable
using System;
using UnityEngine;

namespace Foewise
{
    /// <summary>The heights sampled on one polygon, in a hash table that is emptied in no time.</summary>
    internal sealed class HeightTable
    {
        private Entry[] entries = new Entry[1024];
        private int generation = 1;

        internal int Count { get; private set; }

        internal void Clear() => (generation, Count) = (generation + 1, 0);

        /// <summary>Gives a point its height, if that is known.</summary>
        internal bool TryLift(ref Vector3 point)
        {
            ref Entry entry = ref EntryFor(point);
            bool isKnown = entry.Generation == generation;
            point.y = isKnown ? entry.Point.y : point.y;
            return isKnown;
        }

        internal void Add(Vector3 point)
        {
            EntryFor(point) = new Entry { Point = point, Generation = generation };
            if (2 * ++Count <= entries.Length)
            {
                return;
            }
            Entry[] old = entries;
            entries = new Entry[4 * old.Length];
            foreach (Entry entry in old)
            {
                if (entry.Generation == generation)
                {
                    EntryFor(entry.Point) = entry;
                }
            }
        }

        private ref Entry EntryFor(in Vector3 point)
        {
            long bits = (long)BitConverter.SingleToInt32Bits(point.x) << 32
                | (uint)BitConverter.SingleToInt32Bits(point.z);
            for (int slot = (int)(unchecked((ulong)(bits ^ bits >> 29) * 0x9E3779B97F4A7C15) >> 40); ; slot++)
            {
                ref Entry entry = ref entries[slot & (entries.Length - 1)];
                if (entry.Generation != generation || (entry.Point.x == point.x && entry.Point.z == point.z))
                {
                    return ref entry;
                }
            }
        }

        private struct Entry
        {
            internal Vector3 Point;
            internal int Generation;
        }
    }
}
