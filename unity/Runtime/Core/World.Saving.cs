#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    public sealed unsafe partial class World
    {
        private readonly ResultBuffer<byte> snapshot = new ResultBuffer<byte>();
        private readonly ResultBuffer<Adjustment> adjustments = new ResultBuffer<Adjustment>();

        /// <summary>Takes a snapshot. The span is valid until the next save; copy it to keep it.</summary>
        /// <remarks>Inside a handler, it holds the events that have yet to be delivered.</remarks>
        public ReadOnlySpan<byte> Save()
        {
            FinishTick();
            MarkUndeliveredEvents();
            return NativeMethods.foewise_world_save(Id, snapshot);
        }

        /// <summary>Goes back to a snapshot. What follows is bit for bit what would have followed the save.</summary>
        /// <remarks>The world must hold the very geometry of the save. For a saved game, use <see cref="Load"/>.</remarks>
        public void Restore(ReadOnlySpan<byte> saved)
        {
            fixed (byte* bytes = saved)
            {
                NativeMethods.foewise_world_restore(Id, bytes, saved.Length).Check();
            }
            DropCollectedEvents();
        }

        /// <summary>Goes back to a saved game, on a level that may differ from the saved one.</summary>
        /// <param name="saved">What <see cref="Save"/> returned, in this or an earlier version.</param>
        /// <param name="meshes">Which navmeshes stand for the saved ones. The rest are paired automatically.</param>
        /// <param name="boards">Which boards stand for the saved ones. The rest are paired automatically.</param>
        /// <returns>What had to be adjusted or dropped. The span is valid until the next load.</returns>
        /// <exception cref="FoewiseException">The data is corrupt, truncated or newer. Nothing has changed.</exception>
        public ReadOnlySpan<Adjustment> Load(
            ReadOnlySpan<byte> saved, ReadOnlySpan<MeshMatch> meshes = default, ReadOnlySpan<BoardMatch> boards = default)
        {
            fixed (byte* bytes = saved)
            fixed (MeshMatch* meshMatches = meshes)
            fixed (BoardMatch* boardMatches = boards)
            {
                NativeMethods.foewise_world_load(
                    Id, bytes, saved.Length, meshMatches, meshes.Length, boardMatches, boards.Length).Check();
            }
            DropCollectedEvents();
            return NativeMethods.foewise_world_load_report(Id, adjustments);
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
            FinishTick();
            MarkUndeliveredEvents();
            ulong hash;
            NativeMethods.foewise_world_state_hash(Id, &hash).Check();
            return hash;
        }

        /// <summary>Events that a restoring handler has cut short are from a future that no longer happens.</summary>
        private void DropCollectedEvents()
        {
            foreach (IEventChannel channel in channels)
            {
                channel.Clear();
            }
            mustCollect = false;
            unfinishedSeconds = null;
        }
    }
}
