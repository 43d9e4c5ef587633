#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    public sealed unsafe partial class World
    {
        private readonly ResultBuffer<byte> snapshot = new ResultBuffer<byte>();

        /// <summary>Takes a snapshot. The span is valid until the next save; copy it to keep it.</summary>
        /// <remarks>Inside a handler, it holds the events that have yet to be delivered.</remarks>
        public ReadOnlySpan<byte> Save()
        {
            MarkUndeliveredEvents();
            Status status;
            int count;
            do
            {
                fixed (byte* bytes = snapshot.Items)
                {
                    status = NativeMethods.foewise_world_save(Id, bytes, snapshot.Capacity, &count);
                }
            }
            while (snapshot.GrowIfShort(status, count));
            return snapshot.First(count);
        }

        /// <summary>Goes back to a snapshot. What follows is bit for bit what would have followed the save.</summary>
        /// <remarks>The world must hold the large geometry that it held at the save.</remarks>
        public void Restore(ReadOnlySpan<byte> saved)
        {
            fixed (byte* bytes = saved)
            {
                NativeMethods.foewise_world_restore(Id, bytes, saved.Length).Check();
            }
            // Events that a restoring handler has cut short are from a future that no longer happens.
            foreach (IEventChannel channel in channels)
            {
                channel.Clear();
            }
            mustCollect = false;
        }

        /// <summary>The bits by which this world knows an object that another world saved.</summary>
        /// <param name="savedBits">The <c>Bits</c> of the object's id in the world that saved it.</param>
        public ulong AdoptId(ulong savedBits)
        {
            ulong bits;
            NativeMethods.foewise_world_adopt_id(Id, savedBits, &bits).Check();
            return bits;
        }

        /// <summary>A hash of everything that can affect a later result, for detecting a desync.</summary>
        public ulong StateHash()
        {
            MarkUndeliveredEvents();
            ulong hash;
            NativeMethods.foewise_world_state_hash(Id, &hash).Check();
            return hash;
        }
    }
}
