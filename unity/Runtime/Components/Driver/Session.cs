#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    /// <summary>One world and its systems, from first use to disposal.</summary>
    internal sealed class Session
    {
        private readonly List<SceneSystem> systems;
        private bool panicked;

        // What is left to do in the frame that has been started.
        private bool mustApply;
        private bool mustNotify;
        private bool isInBackground;

        internal Session(World world, List<SceneSystem> systems)
        {
            World = world;
            this.systems = systems;
            world.HandlerFailed += Debug.LogException;
            // Handlers should find the transforms where the tick leaves them, whichever call delivers its events.
            world.TickEnded += Apply;
        }

        internal World World { get; }

        internal IReadOnlyList<SceneSystem> Systems => systems;

        internal bool IsRunning => !World.IsDisposed;

        private bool CanWork => IsRunning && !panicked;

        internal T? Find<T>() where T : SceneSystem
        {
            foreach (SceneSystem system in systems)
            {
                if (system is T found)
                {
                    return found;
                }
            }
            return null;
        }

        /// <summary>Runs a whole frame, or with a background tick, all that comes before the tick's end.</summary>
        internal void StartFrame(float deltaTime, bool inBackground)
        {
            FinishFrame();
            Gather();
            World.HoldEvents();
            ForEachSystem(deltaTime, static (system, seconds) => system.Tick(seconds));
            World.ReleaseEventsForLater();
            (mustApply, mustNotify, isInBackground) = (true, true, inBackground);
            if (inBackground)
            {
                Guarded(World, deltaTime, static (world, seconds) => world.StartTick(seconds));
            }
            else
            {
                Guarded(World, deltaTime, static (world, seconds) => world.Tick(seconds));
                FinishFrame();
            }
        }

        /// <summary>Does whatever is left of the frame.</summary>
        internal void FinishFrame()
        {
            if (!mustNotify)
            {
                return;
            }
            mustNotify = false;
            FinishTick();
            // A tick that was refused, or cut short by a restore, has not ended in the usual way.
            if (mustApply)
            {
                Apply();
                Guarded(World, 0, static (world, _) => world.DispatchEvents());
            }
            ForEachSystem(static system => system.Notify());
        }

        internal void Gather() => ForEachSystem(static system => system.Gather());

        internal void PrepareSave()
        {
            FinishTick();
            ForEachSystem(static system => system.PrepareSave());
        }

        internal void PrepareLoad(List<SavedRecord> records)
        {
            FinishTick();
            ForEachSystem(records, static (system, saved) => system.PrepareLoad(saved));
        }

        internal void ShiftOrigin(Vector3 offset)
        {
            World.ShiftOrigin(offset.ToVec3());
            ForEachSystem(offset, static (system, shift) => system.ShiftOrigin(shift));
        }

        internal void Rebind(SavedRecords saved) =>
            ForEachSystem(saved, static (system, records) => system.Restore(records));

        internal void Stop()
        {
            // Systems of a world that has panicked still hold engine events.
            panicked = false;
            ForEachSystem(static system => system.Stop());
            World.Dispose();
        }

        private void FinishTick() => Guarded(World, 0, static (world, _) => world.FinishTick());

        private void Apply()
        {
            if (!mustApply)
            {
                return;
            }
            mustApply = false;
            if (isInBackground)
            {
                ForEachSystem(static system => system.LookForChanges());
            }
            ForEachSystem(static system => system.Apply());
        }

        private void ForEachSystem(Action<SceneSystem> step) =>
            ForEachSystem(step, static (system, action) => action(system));

        private void ForEachSystem<T>(T argument, Action<SceneSystem, T> step)
        {
            foreach (SceneSystem system in systems)
            {
                Guarded(system, argument, step);
            }
        }

        /// <summary>One system's failure does not stop the others. A panic is logged once, and stops all.</summary>
        private void Guarded<TTarget, T>(TTarget target, T argument, Action<TTarget, T> step)
        {
            if (!CanWork)
            {
                return;
            }
            try
            {
                step(target, argument);
            }
            catch (Exception failure)
            {
                panicked = failure is FoewiseException { Status: Status.Panicked };
                Debug.LogException(failure);
            }
        }
    }
}
