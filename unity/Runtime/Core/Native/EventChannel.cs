#nullable enable
using System;

namespace Foewise.Native
{
    /// <summary>One system's events, between the native callback that copies them and their delivery.</summary>
    internal interface IEventChannel
    {
        /// <summary>Delivers the oldest event, or returns false if none is waiting.</summary>
        bool DeliverNext();

        void Clear();
    }

    internal sealed class EventChannel<T> : IEventChannel where T : unmanaged
    {
        private readonly Action<T> deliver;
        private T[] waiting = new T[16];
        private int next;
        private int count;

        /// <param name="deliver">Checks that the event's objects still exist, and calls users' handlers.</param>
        public EventChannel(Action<T> deliver) => this.deliver = deliver;

        public int UndeliveredCount => count - next;

        public unsafe void Receive(T* events, int length)
        {
            if (count + length > waiting.Length)
            {
                Array.Resize(ref waiting, Math.Max(count + length, 2 * waiting.Length));
            }
            new ReadOnlySpan<T>(events, length).CopyTo(waiting.AsSpan(count));
            count += length;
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

        public void Clear()
        {
            next = 0;
            count = 0;
        }
    }
}
