#nullable enable
using System;

namespace Foewise.Native
{
    /// <summary>One system's events, between the native callback that copies them and their delivery.</summary>
    internal interface IEventChannel
    {
        /// <summary>Delivers the oldest event, or returns false if none is waiting.</summary>
        bool DeliverNext();

        /// <summary>Notes that the library can no longer take back what it last sent.</summary>
        void ForgetLatest();

        void Clear();
    }

    internal sealed class EventChannel<T> : IEventChannel where T : unmanaged
    {
        private readonly Action<T> deliver;
        private T[] waiting = new T[16];
        private int next;
        private int count;
        private int latestCount;

        /// <param name="deliver">Checks that the event's objects still exist, and calls users' handlers.</param>
        public EventChannel(Action<T> deliver) => this.deliver = deliver;

        public unsafe void Receive(T* events, int length)
        {
            if (count + length > waiting.Length)
            {
                Array.Resize(ref waiting, Math.Max(count + length, 2 * waiting.Length));
            }
            new ReadOnlySpan<T>(events, length).CopyTo(waiting.AsSpan(count));
            count += length;
            latestCount = length;
        }

        public bool DeliverNext()
        {
            if (next == count)
            {
                Clear();
                return false;
            }
            deliver(waiting[next++]);
            return true;
        }

        /// <summary>Drops and counts the undelivered events that the library can take back: its latest.</summary>
        public int GiveUp()
        {
            int undelivered = Math.Min(count - next, latestCount);
            count -= undelivered;
            ForgetLatest();
            return undelivered;
        }

        public void ForgetLatest() => latestCount = 0;

        public void Clear()
        {
            next = 0;
            count = 0;
        }
    }
}
