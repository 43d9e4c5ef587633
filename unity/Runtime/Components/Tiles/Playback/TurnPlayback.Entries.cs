#nullable enable
using System;

namespace Foewise
{
    // The events that wait to be shown, and the callbacks that wait for them.
    internal sealed partial class TurnPlayback
    {
        private readonly struct Entry
        {
            public readonly TileEvent Event;
            private readonly TileActor? component;

            public Entry(in TileEvent happened, TileActor? actor)
            {
                Event = happened;
                component = actor;
            }

            /// <summary>The component that acted, if there is one and it is still that actor.</summary>
            public TileActor? Actor => component is not null && component.BoundId == Event.Actor ? component : null;

            /// <summary>Whether the event was played, or its actor has left. An opened door is still shown.</summary>
            public bool IsSpent => Event.Actor.IsNull
                || (component is not null && Actor is null && Event.Kind != TileEventKind.DoorOpened);

            public void Hold(long pass)
            {
                if (component is not null)
                {
                    component.Motion.HeldInPass = pass;
                }
            }
        }

        private readonly struct Expectation
        {
            public readonly TileActor Actor;
            public readonly Action Callback;
            private readonly Cell? destination;

            public Expectation(TileActor actor, Cell? destination, Action callback)
            {
                Actor = actor;
                Callback = callback;
                this.destination = destination;
            }

            public bool IsMetBy(in TileEvent happened) => destination is Cell cell
                ? happened.Kind is TileEventKind.Moved or TileEventKind.DoorOpened && happened.To == cell
                : happened.Kind is TileEventKind.Attacked or TileEventKind.Telegraphed;
        }
    }
}
