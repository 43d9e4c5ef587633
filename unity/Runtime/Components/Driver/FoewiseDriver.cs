#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    /// <summary>
    /// Owns the world that the components share, and runs it each frame. The world starts on first use, outlives
    /// scene loads, and stops when the game quits. Use it from the main thread.
    /// </summary>
    public static partial class FoewiseDriver
    {
        private static Session? session;
        private static DriverLoop? loop;
        private static FoewiseException? libraryFault;
        private static bool closed;
        private static WorldDef settings;
        private static CrowdDef? crowdDef;

        /// <summary>The components' world, for queries and for objects that need no GameObject.</summary>
        /// <remarks>While the game quits, this is the disposed world, so handlers can still unsubscribe.</remarks>
        /// <exception cref="FoewiseException">The native library is missing or mismatched.</exception>
        /// <exception cref="InvalidOperationException">The game is not playing.</exception>
        public static World World => (closed && session != null ? session : RequireSession()).World;

        /// <summary>Whether a world exists and is running. Asking does not create one.</summary>
        public static bool IsRunning => session is { IsRunning: true };

        /// <summary>The settings that all agents share, in the running world and in those that follow it.</summary>
        /// <exception cref="FoewiseException">A world is running, and a setting is out of range.</exception>
        public static CrowdDef CrowdDef
        {
            get => crowdDef ?? CrowdDef.Default;
            set
            {
                if (IsRunning)
                {
                    World.Agents.CrowdDef = value;
                }
                crowdDef = value;
            }
        }

        /// <summary>
        /// Whether agents and nav enemies advance on another thread, between <c>Update</c> and <c>LateUpdate</c>.
        /// Their transforms are then written, and their handlers run, just before your scripts' <c>LateUpdate</c>.
        /// </summary>
        /// <remarks>The results have the same bits. A change counts from the next frame.</remarks>
        public static bool TickInBackground { get; set; }

        /// <summary>Creates the world if there is none, and says whether it runs.</summary>
        /// <remarks>Without a usable native library it returns false, and the cause is logged once.</remarks>
        public static bool TryStart() => EnsureSession() != null;

        /// <summary>Chooses the settings of the next world. Call it before any component is enabled.</summary>
        /// <param name="worldSeed">Decides every random draw.</param>
        /// <param name="threads">The threads that large jobs may use. Zero means one a core, up to eight.</param>
        /// <exception cref="InvalidOperationException">A world is already running with other settings.</exception>
        public static void Configure(ulong worldSeed, uint threads = 0) =>
            Configure(new WorldDef { Seed = worldSeed, ThreadCount = threads });

        /// <summary>Ends the world, as for a new game. The next use creates another.</summary>
        /// <remarks>Components that stay enabled start afresh in that one, by the next frame.</remarks>
        public static void DisposeWorld()
        {
            session?.Stop();
            (disposedInFrame, isProvisional) = (Time.frameCount, false);
            SceneHistory.ForgetUnloaded();
        }

        /// <summary>Moves everything in the world, for a floating origin.</summary>
        /// <param name="offset">What the game has just added to the position of every root transform.</param>
        /// <exception cref="FoewiseException">Something would leave the world's bounds. Nothing has moved.</exception>
        public static void ShiftOrigin(Vector3 offset) => EnsureSession()?.ShiftOrigin(offset);

        internal static void Configure(WorldDef def)
        {
            EndProvisionalWorld();
            if (IsRunning && !def.Equals(settings))
            {
                throw new InvalidOperationException(
                    "The Foewise world is already running with another seed or thread count. Choose them before "
                    + "its first use, or call FoewiseDriver.DisposeWorld() before loading this scene.");
            }
            settings = def;
        }

        /// <summary>As <see cref="Attach"/>, for a component that saved games hold.</summary>
        /// <remarks>Joining fixes the object's save key, before the game moves or renames the object.</remarks>
        internal static T? Join<T>(Behaviour component) where T : SceneSystem
        {
            T? system = Attach<T>(component);
            if (system != null)
            {
                SaveKey.Enrol(component);
                (component as SavedBehaviour)?.OnJoined();
            }
            return system;
        }

        /// <summary>One of the world's systems, or null if no world can run.</summary>
        internal static T? Get<T>() where T : SceneSystem => EnsureSession()?.Find<T>();

        internal static Session RequireSession()
        {
            // Even from a handler, this is the game's own use of the world.
            isProvisional = false;
            return EnsureSession() ?? throw libraryFault ?? (Exception)
                new InvalidOperationException("The components' Foewise world exists only while the game is playing.");
        }

        /// <summary>Returns false to a loop that is left over from before an assembly reload.</summary>
        internal static bool RunFrame(DriverLoop caller)
        {
            if (caller != loop)
            {
                return false;
            }
            // The rest of the frame that disposed the world is left to a scene that may be about to go.
            if (Time.frameCount != disposedInFrame)
            {
                Resume();
            }
            isDriving = true;
            session?.StartFrame(Time.deltaTime, TickInBackground);
            isDriving = false;
            return true;
        }

        internal static void FinishFrame()
        {
            isDriving = true;
            session?.FinishFrame();
            isDriving = false;
        }

        /// <summary>Disposes the world, and keeps late callers from making one that nobody would dispose.</summary>
        internal static void Close()
        {
            closed = true;
            DisposeWorld();
        }

        // Each system implements its own method, beside its components.
        static partial void AddInteraction(World world, List<SceneSystem> systems);

        static partial void AddTiles(World world, List<SceneSystem> systems);

        static partial void AddNavMesh(World world, List<SceneSystem> systems);

        static partial void AddNav(World world, List<SceneSystem> systems);

        // Play can start without a domain reload, and statics then hold what the last session left.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void ResetStatics()
        {
            DisposeWorld();
            session = null;
            loop = null;
            members = new Members();
            libraryFault = null;
            closed = false;
            settings = default;
            crowdDef = null;
            TickInBackground = false;
            ListenForQuit();
        }

        private static void ListenForQuit()
        {
            Application.quitting -= Close;
            Application.quitting += Close;
        }

        private static Session? EnsureSession()
        {
            if (closed || libraryFault != null || !Application.isPlaying)
            {
                return null;
            }
            isProvisional &= isDriving;
            if (!IsRunning && !TryCreateSession())
            {
                return null;
            }
            if (loop == null)
            {
                loop = DriverLoop.Create();
            }
            return session;
        }

        private static bool TryCreateSession()
        {
            try
            {
                FoewiseLibrary.Verify();
            }
            catch (FoewiseException fault)
            {
                libraryFault = fault;
                Debug.LogError($"Foewise components are switched off. {fault.Message}");
                return false;
            }
            var world = new World(settings);
            world.Agents.CrowdDef = CrowdDef;
            var systems = new List<SceneSystem>();
            session = new Session(world, systems);
            // A recompile during Play clears the statics without running ResetStatics.
            ListenForQuit();
            AddInteraction(world, systems);
            AddTiles(world, systems);
            AddNavMesh(world, systems);
            AddNav(world, systems);
            RejoinMembers();
            return true;
        }
    }
}
