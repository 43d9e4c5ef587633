#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    /// <summary>
    /// Joins one kind of component to the world. The driver makes one of each system with the world, and calls
    /// each phase of a frame on all of them before the next phase.
    /// </summary>
    internal abstract class SceneSystem
    {
        protected SceneSystem(World world) => World = world;

        internal World World { get; }

        /// <summary>False once the world is disposed, when a component that leaves has nothing to undo.</summary>
        internal bool IsRunning => !World.IsDisposed;

        /// <summary>Copies the scene into the world. It also runs before a save and before a load.</summary>
        internal virtual void Gather()
        {
        }

        /// <summary>Runs just before the world's tick. The time is scaled, and zero in a pause.</summary>
        internal virtual void Tick(float deltaTime)
        {
        }

        /// <summary>Looks for what scripts have changed during a background tick, before it is overwritten.</summary>
        internal virtual void LookForChanges()
        {
        }

        /// <summary>Copies the world's results into the scene.</summary>
        internal virtual void Apply()
        {
        }

        /// <summary>Calls users' handlers, once the world's own events have been delivered.</summary>
        internal virtual void Notify()
        {
        }

        /// <summary>Moves the positions that C# keeps. The transforms and the world have already moved.</summary>
        internal virtual void ShiftOrigin(Vector3 offset)
        {
        }

        /// <summary>Finishes what a save cannot hold. Users' handlers may run here, but not in a save.</summary>
        internal virtual void PrepareSave()
        {
        }

        /// <summary>Records which of the world's objects each component stands for.</summary>
        internal virtual void Save(SaveWriter save)
        {
        }

        /// <summary>Brings in now what the first frame would, since a load may come before that frame.</summary>
        internal virtual void PrepareLoad(List<SavedRecord> records)
        {
        }

        /// <summary>Binds the components anew. The world has been restored, so every id held is void.</summary>
        internal virtual void Restore(SavedRecords saved)
        {
        }

        /// <summary>Lets go of engine events and objects, just before the world is disposed.</summary>
        internal virtual void Stop()
        {
        }
    }
}
