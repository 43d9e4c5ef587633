#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    /// <summary>One obstacle or link of the world, and the component that describes it.</summary>
    internal abstract class Part
    {
        internal Component? Source { get; set; }

        /// <summary>The part's number among those that have the same source.</summary>
        internal int Piece { get; set; }

        /// <summary>The bits of its id, or zero while it is not in the world.</summary>
        internal ulong Id { get; set; }

        /// <summary>False until its source has been read since it joined or was restored.</summary>
        internal bool IsFollowed { get; set; }
    }

    /// <summary>A component that stands for several parts.</summary>
    internal interface IPartOwner<TPart>
    {
        List<TPart> Parts { get; }

        /// <summary>Lists the source of each part. A source with several is listed once for each, in a row.</summary>
        void FindSources(List<Component> sources);
    }

    /// <summary>Reads the parts of some components, and sends what has changed to the world in three batches.</summary>
    internal abstract class PartTracker<TOwner, TPart>
        where TOwner : Component, IPartOwner<TPart>
        where TPart : Part, new()
    {
        private readonly ComponentList<TOwner> owners = new ComponentList<TOwner>();
        private readonly HashSet<TOwner> newcomers = new HashSet<TOwner>();
        private readonly List<Component> sources = new List<Component>();
        private readonly List<TPart> added = new List<TPart>();
        private readonly List<TPart> changed = new List<TPart>();
        private readonly List<ulong> removed = new List<ulong>();
        private readonly string slot;

        // The world has refused a part for want of room, and none has left since.
        private bool isFull;

        protected PartTracker(World world, string slot)
        {
            World = world;
            this.slot = slot;
        }

        /// <summary>Whether something is known to have changed, which a query should not miss.</summary>
        internal bool IsStale { get; set; }

        protected World World { get; }

        protected ComponentList<TOwner> Owners => owners;

        /// <summary>
        /// The owner's sources are sought in the next <see cref="Sync"/>, when the game has finished building it.
        /// </summary>
        internal void Add(TOwner owner)
        {
            owners.Add(owner);
            newcomers.Add(owner);
            IsStale = true;
        }

        internal void Remove(TOwner owner)
        {
            owners.Remove(owner);
            newcomers.Remove(owner);
            foreach (TPart part in owner.Parts)
            {
                Drop(part);
            }
            IsStale = true;
        }

        /// <summary>Lists an owner's parts again if it has gained or lost a source.</summary>
        internal void Review(TOwner owner)
        {
            sources.Clear();
            owner.FindSources(sources);
            bool isSame = sources.Count == owner.Parts.Count;
            for (int i = 0; isSame && i < sources.Count; i++)
            {
                isSame = ReferenceEquals(sources[i], owner.Parts[i].Source);
            }
            if (!isSame && !newcomers.Contains(owner))
            {
                Remove(owner);
                Add(owner);
            }
        }

        internal void Sync()
        {
            IsStale = false;
            added.Clear();
            changed.Clear();
            foreach (TOwner owner in owners)
            {
                if (newcomers.Count > 0 && newcomers.Remove(owner))
                {
                    ListParts(owner);
                }
                foreach (TPart part in owner.Parts)
                {
                    Follow(owner, part);
                }
            }
            SendBatches();
        }

        internal void ShiftOrigin(Vector3 offset)
        {
            foreach (TOwner owner in owners)
            {
                foreach (TPart part in owner.Parts)
                {
                    Shift(part, offset.ToVec3());
                }
            }
        }

        internal void Save(SaveWriter save)
        {
            foreach (TOwner owner in owners)
            {
                SavedRecord record = save.Add(owner, slot, owner.Parts.ConvertAll(static part => part.Id).ToArray());
                (owner as SavedBehaviour)?.SaveSettings(record);
            }
        }

        internal virtual void Restore(SavedRecords saved)
        {
            removed.Clear();
            isFull = false;
            saved.Rebind(
                owners,
                slot,
                bind: (owner, record) =>
                {
                    Bind(owner, record.Ids);
                    (owner as SavedBehaviour)?.TakePatches(record, saved.Report);
                },
                remove: record => removed.AddRange(record.Ids),
                register: owner => Bind(owner, Array.Empty<ulong>()));
            SendRemovals();
            IsStale = true;
        }

        /// <summary>A reused array of at least this length, cut to it.</summary>
        protected static Span<T> Room<T>(ref T[] buffer, int length)
        {
            if (buffer.Length < length)
            {
                buffer = new T[2 * length];
            }
            return buffer.AsSpan(0, length);
        }

        /// <summary>Reads a part's source, and calls <see cref="Send"/> or <see cref="Drop"/> if need be.</summary>
        protected abstract void Follow(TOwner owner, TPart part);

        protected abstract void AddToWorld(List<TPart> parts);

        protected abstract void UpdateInWorld(List<TPart> parts);

        /// <summary>Some of the ids may be gone already.</summary>
        protected abstract void RemoveFromWorld(List<ulong> ids);

        /// <summary>Reads the settings of a restored part from the world. False if it is not there.</summary>
        protected abstract bool ReadBack(TOwner owner, TPart part);

        protected abstract void Shift(TPart part, Vec3 offset);

        protected void Send(TPart part) => (part.Id == 0 ? added : changed).Add(part);

        protected void Drop(TPart part)
        {
            if (part.Id != 0)
            {
                removed.Add(part.Id);
                part.Id = 0;
            }
        }

        // A pooled object keeps its parts, and so comes back without garbage.
        private void ListParts(TOwner owner)
        {
            sources.Clear();
            owner.FindSources(sources);
            List<TPart> parts = owner.Parts;
            while (parts.Count < sources.Count)
            {
                parts.Add(new TPart());
            }
            parts.RemoveRange(sources.Count, parts.Count - sources.Count);
            for (int i = 0; i < parts.Count; i++)
            {
                (parts[i].Source, parts[i].Id, parts[i].IsFollowed) = (sources[i], 0, false);
                parts[i].Piece = i > 0 && ReferenceEquals(sources[i], sources[i - 1]) ? parts[i - 1].Piece + 1 : 0;
            }
        }

        private void Bind(TOwner owner, ulong[] ids)
        {
            List<TPart> parts = owner.Parts;
            for (int i = 0; i < parts.Count; i++)
            {
                (parts[i].Id, parts[i].IsFollowed) = (i < ids.Length ? ids[i] : 0, false);
                parts[i].Id = ReadBack(owner, parts[i]) ? parts[i].Id : 0;
            }
            for (int i = parts.Count; i < ids.Length; i++)
            {
                removed.Add(ids[i]);
            }
        }

        private void SendRemovals()
        {
            if (removed.Count > 0)
            {
                RemoveFromWorld(removed);
                removed.Clear();
                isFull = false;
            }
        }

        private void SendBatches()
        {
            SendRemovals();
            if (changed.Count > 0)
            {
                SendChanges();
            }
            AddWhatFits();
        }

        private void SendChanges()
        {
            try
            {
                UpdateInWorld(changed);
            }
            catch (FoewiseException refusal) when (refusal.Status == Status.LimitExceeded)
            {
                // They must not stay where they were, so they leave, and join again as far as there is room.
                changed.ForEach(Drop);
                added.InsertRange(0, changed);
                SendRemovals();
            }
        }

        /// <summary>The world takes a batch whole or not at all, so one that is too large is halved.</summary>
        private void AddWhatFits()
        {
            int most = added.Count;
            while (!isFull && added.Count > 0)
            {
                int count = Math.Min(most, added.Count);
                try
                {
                    AddToWorld(count == added.Count ? added : added.GetRange(0, count));
                    added.RemoveRange(0, count);
                }
                catch (FoewiseException refusal) when (refusal.Status == Status.LimitExceeded)
                {
                    (most, isFull) = (count / 2, count == 1);
                    if (isFull)
                    {
                        Faults.Report(added[0].Source!, $"it and any later ones wait for room: {refusal.Message}.");
                    }
                }
            }
        }
    }
}
