#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using AOT;
using Foewise.Native;

namespace Foewise
{
    public sealed unsafe partial class World
    {
        private static readonly EventCallback Trampoline = ReceiveBatch;

        [ThreadStatic]
        private static World? receiver;

        private readonly EventChannel<InteractEvent> interactEvents;
        private readonly EventChannel<TileEvent> tileEvents;
        private readonly EventChannel<NavEvent> navEvents;
        private readonly IEventChannel[] channels;
        private List<Exception>? failures;
        private int holds;
        private bool mustCollect;

        /// <summary>
        /// Receives each exception that a handler or a strategy throws. Without a subscriber, they are thrown
        /// from the call that raised the events, once all of the events have been delivered.
        /// </summary>
        public event Action<Exception>? HandlerFailed;

        /// <summary>Delivers the waiting events. Calls that raise events do this themselves.</summary>
        /// <remarks>Inside a handler they wait their turn, so that events always arrive in order.</remarks>
        public void DispatchEvents()
        {
            _ = Id;
            HoldEvents();
            ReleaseAndDispatchEvents();
        }

        /// <summary>Keeps events waiting until the matching <see cref="ReleaseEvents"/>. Holds nest.</summary>
        internal void HoldEvents() => holds++;

        /// <summary>Ends a hold. Ending the last one delivers the events that were dispatched meanwhile.</summary>
        internal void ReleaseEvents()
        {
            try
            {
                // The hold lasts through the delivery, so that events raised by handlers wait too.
                if (holds == 1)
                {
                    DeliverAll();
                }
            }
            finally
            {
                holds--;
            }
            if (holds == 0)
            {
                ThrowFailures();
            }
        }

        /// <summary>Ends a hold, and leaves what waits to the next delivery.</summary>
        internal void ReleaseEventsForLater() => holds--;

        /// <summary>Ends a hold round work that raises events, and that may have disposed the world.</summary>
        internal void ReleaseAndDispatchEvents()
        {
            mustCollect = true;
            ReleaseEvents();
        }

        /// <summary>Copies the library's events here, after any that have yet to be delivered.</summary>
        internal void CollectEvents()
        {
            // A dispatch makes the library forget the one before it, which a save may still need.
            if (interactEvents.UndeliveredCount + tileEvents.UndeliveredCount + navEvents.UndeliveredCount > 0)
            {
                MarkUndeliveredEvents();
            }
            receiver = this;
            try
            {
                NativeMethods.foewise_world_dispatch(Id, Trampoline, null).Check();
            }
            finally
            {
                receiver = null;
            }
        }

        /// <summary>Reports an exception from users' code without stopping the work in hand.</summary>
        internal void ReportFailure(Exception failure)
        {
            Action<Exception>? subscriber = HandlerFailed;
            if (subscriber is null)
            {
                KeepFailure(failure);
                return;
            }
            try
            {
                subscriber(failure);
            }
            catch (Exception second)
            {
                KeepFailure(second);
            }
        }

        // It only copies, because an exception that unwound through the library would take the process down.
        [MonoPInvokeCallback(typeof(EventCallback))]
        private static void ReceiveBatch(EventBatch* batch)
        {
            try
            {
                receiver!.Receive(batch);
            }
            catch (Exception failure)
            {
                receiver?.KeepFailure(failure);
            }
        }

        private void Receive(EventBatch* batch)
        {
            interactEvents.Receive(batch->InteractEvents, batch->InteractEventCount);
            tileEvents.Receive(batch->TileEvents, batch->TileEventCount);
            navEvents.Receive(batch->NavEvents, batch->NavEventCount);
        }

        private void DeliverAll()
        {
            while (mustCollect && !IsDisposed)
            {
                if (IsTicking)
                {
                    // A tick's strategies come before its events, and may dispose the world.
                    EndUnfinishedTick();
                    continue;
                }
                mustCollect = false;
                CollectEvents();
                DeliverCollected();
                interactors?.ForgetJustRun();
            }
        }

        private void DeliverCollected()
        {
            foreach (IEventChannel channel in channels)
            {
                while (!IsDisposed && DeliverNext(channel))
                {
                }
            }
        }

        /// <summary>Tells the library which of the collected events a snapshot must hold. They stay here.</summary>
        private void MarkUndeliveredEvents() => NativeMethods.foewise_world_mark_unhandled_events(
            Id, interactEvents.UndeliveredCount, tileEvents.UndeliveredCount, navEvents.UndeliveredCount).Check();

        private bool DeliverNext(IEventChannel channel)
        {
            try
            {
                return channel.DeliverNext();
            }
            catch (Exception failure)
            {
                ReportFailure(failure);
                return true;
            }
        }

        private void KeepFailure(Exception failure) => (failures ??= new List<Exception>()).Add(failure);

        private void ThrowFailures()
        {
            List<Exception>? thrown = failures;
            failures = null;
            if (thrown is null)
            {
                return;
            }
            ExceptionDispatchInfo.Throw(thrown.Count == 1 ? thrown[0] : new AggregateException(thrown));
        }
    }
}
