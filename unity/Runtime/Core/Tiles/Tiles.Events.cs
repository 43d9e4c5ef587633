#nullable enable
using System;
using System.Collections.Generic;

namespace Foewise
{
    public sealed partial class Tiles
    {
        /// <summary>The actors that have been killed, until their last event has been delivered.</summary>
        private readonly HashSet<TileActorId> dying = new HashSet<TileActorId>();

        /// <summary>Every event, in the order in which things happened.</summary>
        public event Action<TileEvent>? Happened;

        /// <summary>An enemy changed state.</summary>
        public event Action<TileEvent>? StateChanged;

        /// <summary>An actor took a step, or was pushed, pulled or swapped.</summary>
        public event Action<TileEvent>? Moved;

        /// <summary>An enemy attacked its target, or hit it with an area attack.</summary>
        public event Action<TileEvent>? Attacked;

        /// <summary>An enemy did nothing. One that only stands idle or sleeps does not report it.</summary>
        public event Action<TileEvent>? Waited;

        /// <summary>An actor opened a door.</summary>
        public event Action<TileEvent>? DoorOpened;

        /// <summary>An enemy announced an area attack. <see cref="TelegraphedCells"/> gives its tiles.</summary>
        public event Action<TileEvent>? Telegraphed;

        /// <summary>
        /// A strategy chose something illegal, or behaviours were cut off; the text says what. Without a
        /// subscriber, it is treated as an exception of the strategy: see <see cref="World.HandlerFailed"/>.
        /// </summary>
        public event Action<TileEvent, string>? Diagnostic;

        internal void Deliver(TileEvent happened)
        {
            Raise(Happened, happened);
            Raise(HandlerOf(happened.Kind), happened);
            if (happened.Kind == TileEventKind.Died)
            {
                dying.Remove(happened.Actor);
            }
            if (happened.Kind is TileEventKind.IllegalChoice or TileEventKind.CutOff && !world.IsDisposed)
            {
                Diagnose(happened);
            }
        }

        /// <summary>Whether the actors of an event are still there, or have been killed since.</summary>
        internal bool IsCurrent(in TileEvent happened) =>
            !world.IsDisposed
            && IsKnown(happened.Actor)
            && (happened.Kind != TileEventKind.Attacked || IsKnown(happened.Target));

        private bool IsKnown(TileActorId actor) => Exists(actor) || dying.Contains(actor);

        private Action<TileEvent>? HandlerOf(TileEventKind kind) => kind switch
        {
            TileEventKind.StateChanged => StateChanged,
            TileEventKind.Moved => Moved,
            TileEventKind.Attacked => Attacked,
            TileEventKind.Waited => Waited,
            TileEventKind.DoorOpened => DoorOpened,
            TileEventKind.Telegraphed => Telegraphed,
            _ => null,
        };

        private void Raise(Action<TileEvent>? handler, in TileEvent happened)
        {
            // A door stays open whatever becomes of the actor that opened it, and a death may have been restored.
            bool outlivesActor = happened.Kind is TileEventKind.DoorOpened or TileEventKind.Died;
            if (handler is null || world.IsDisposed || !(outlivesActor ? Exists(happened.Board) : IsCurrent(happened)))
            {
                return;
            }
            try
            {
                handler(happened);
            }
            catch (Exception failure)
            {
                world.ReportFailure(failure);
            }
        }

        private void Diagnose(in TileEvent fault)
        {
            string text = TileText.Diagnose(fault);
            if (Diagnostic is null)
            {
                world.ReportFailure(new InvalidOperationException(text));
                return;
            }
            Diagnostic(fault, text);
        }
    }
}
