#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    public sealed partial class World
    {
        // The length of the tick that has been started, while its strategies have yet to run.
        private float? unfinishedSeconds;

        /// <summary>Raised after a tick's strategies, and before its events.</summary>
        internal event Action? TickEnded;

        /// <summary>Whether <see cref="StartTick"/> has begun a tick that has not been finished.</summary>
        public bool IsTicking => unfinishedSeconds.HasValue && !IsDisposed;

        /// <summary>Advances every agent and nav enemy, runs their strategies, and delivers the events.</summary>
        /// <param name="seconds">Zero is a pause. Time beyond two seconds is dropped.</param>
        public void Tick(float seconds)
        {
            FinishTick();
            NativeMethods.foewise_world_tick(Id, seconds).Check();
            unfinishedSeconds = seconds;
            FinishTick();
        }

        /// <summary>
        /// Begins a <see cref="Tick"/> on another thread, and returns at once. The result has the same bits.
        /// </summary>
        /// <remarks>
        /// Until <see cref="FinishTick"/>, any other call waits for that thread, and then sees its result. A call
        /// that ticks, saves, hashes or delivers events finishes the tick first.
        /// </remarks>
        /// <param name="seconds">Zero is a pause. Time beyond two seconds is dropped.</param>
        public void StartTick(float seconds)
        {
            FinishTick();
            NativeMethods.foewise_world_start_tick(Id, seconds).Check();
            unfinishedSeconds = seconds;
        }

        /// <summary>
        /// Waits for the tick that <see cref="StartTick"/> began, and then runs its strategies and delivers its events
        /// on this thread. Without such a tick, it does nothing.
        /// </summary>
        public void FinishTick()
        {
            if (!IsTicking)
            {
                return;
            }
            HoldEvents();
            try
            {
                EndUnfinishedTick();
            }
            finally
            {
                ReleaseAndDispatchEvents();
            }
        }

        /// <summary>Does all that comes before the delivery of a tick's events, which must be on hold.</summary>
        private void EndUnfinishedTick()
        {
            if (unfinishedSeconds is not { } seconds)
            {
                return;
            }
            unfinishedSeconds = null;
            NativeMethods.foewise_world_finish_tick(Id).Check();
            if (seconds > 0)
            {
                NavEnemies.Strategies.Run();
            }
            TickEnded?.Invoke();
        }
    }
}
