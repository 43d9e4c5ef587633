#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    /// <summary>
    /// Finds the placed actors whose transforms the game has moved, which Unity does not report. A turn asks about
    /// every actor, so what that takes is kept in one array.
    /// </summary>
    internal sealed class TransformWatch
    {
        /// <summary>The time in which every transform is looked at once, in seconds.</summary>
        internal const float Period = 0.2f;

        private readonly Queue<TileActor> moved = new Queue<TileActor>();
        private Entry[] entries = Array.Empty<Entry>();
        private int count;
        private int next;
        private float looksOwed;

        internal void Add(TileActor actor)
        {
            if (count == entries.Length)
            {
                Array.Resize(ref entries, 2 * count + 1);
            }
            actor.WatchSlot = count;
            entries[count++] = new Entry { Actor = actor, Transform = actor.transform };
        }

        internal void Remove(TileActor actor)
        {
            Entry last = entries[--count];
            (entries[actor.WatchSlot], last.Actor.WatchSlot) = (last, actor.WatchSlot);
            entries[count] = default;
        }

        /// <summary>Sets where a transform may be without its actor being told. With null, it is always told.</summary>
        internal void Expect(TileActor actor, Vector3? position) =>
            entries[actor.WatchSlot].Expected = position ?? Vector3.positiveInfinity;

        internal void LookAtAll() => Look(first: 0, count);

        internal void Advance(float seconds)
        {
            looksOwed += count * Math.Min(seconds / Period, 1);
            int looks = Math.Min((int)looksOwed, count);
            looksOwed %= 1;
            int first = next < count ? next : 0;
            next = looks > 0 ? (first + looks) % count : first;
            Look(first, looks);
        }

        private void Look(int first, int looks)
        {
            for (int slot = first; looks > 0; looks--, slot = slot + 1 < count ? slot + 1 : 0)
            {
                ref Entry entry = ref entries[slot];
                Vector3 position = entry.Transform.position;
                if (position.x != entry.Expected.x || position.y != entry.Expected.y || position.z != entry.Expected.z)
                {
                    moved.Enqueue(entry.Actor);
                }
            }
            // Only now, since a teleport can run the game's callbacks, which may add and remove actors.
            while (moved.TryDequeue(out TileActor actor))
            {
                actor.FollowTransform();
            }
        }

        private struct Entry
        {
            internal TileActor Actor;
            internal Transform Transform;
            internal Vector3 Expected;
        }
    }
}
