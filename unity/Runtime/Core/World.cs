#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    /// <summary>
    /// One game's colliders, maps and enemies. Worlds share nothing. Use each from one thread at a time, apart
    /// from its <see cref="Queries"/>.
    /// </summary>
    public sealed unsafe partial class World : IDisposable
    {
        private WorldId id;

        /// <summary>Creates an empty world with the default settings.</summary>
        public World() : this(WorldDef.Default)
        {
        }

        /// <summary>Creates an empty world.</summary>
        public World(WorldDef def)
        {
            FoewiseLibrary.Verify();
            WorldId created;
            NativeMethods.foewise_world_create(&def, &created).Check();
            id = created;
            interactEvents = new EventChannel<InteractEvent>(DeliverInteractEvent);
            tileEvents = new EventChannel<TileEvent>(DeliverTileEvent);
            navEvents = new EventChannel<NavEvent>(DeliverNavEvent);
            channels = new IEventChannel[] { interactEvents, tileEvents, navEvents };
        }

        /// <summary>Frees a world that was never disposed.</summary>
        ~World() => Destroy();

        /// <summary>The worlds of this process that have not been disposed, for finding leaks.</summary>
        public static int LiveCount
        {
            get
            {
                FoewiseLibrary.Verify();
                int count;
                NativeMethods.foewise_worlds_count(&count).Check();
                return count;
            }
        }

        /// <summary>Whether <see cref="Dispose"/> has been called.</summary>
        public bool IsDisposed => id.Bits == 0;

        internal WorldId Id => IsDisposed ? throw new ObjectDisposedException(nameof(World)) : id;

        /// <summary>Says whether members of one team pick members of another as targets.</summary>
        /// <remarks>At first, every team is hostile to every other. This sets one direction only.</remarks>
        public void SetHostile(uint team, uint other, bool hostile) =>
            NativeMethods.foewise_team_set_hostile(Id, team, other, Flag.Bits(hostile)).Check();

        /// <summary>Says whether the members of two teams pick each other as targets, in both directions.</summary>
        public void SetMutuallyHostile(uint team, uint other, bool hostile) =>
            NativeMethods.foewise_teams_set_mutually_hostile(Id, team, other, Flag.Bits(hostile)).Check();

        /// <summary>Whether members of one team pick members of another as targets.</summary>
        public bool IsHostile(uint team, uint other)
        {
            Flag hostile;
            NativeMethods.foewise_team_is_hostile(Id, team, other, &hostile).Check();
            return hostile;
        }

        /// <summary>Fails as an internal fault would, to test that a game survives one on its platform.</summary>
        /// <param name="onWorker">Whether the fault starts on one of the world's own threads.</param>
        /// <exception cref="FoewiseException">Always. The world can then only be disposed.</exception>
        public void ForcePanic(bool onWorker = false) =>
            NativeMethods.foewise_world_force_panic(Id, Flag.Bits(onWorker)).Check();

        /// <summary>Frees everything in the world. A handler may call it; later events are dropped.</summary>
        public void Dispose()
        {
            Destroy();
            GC.SuppressFinalize(this);
        }

        private void Destroy()
        {
            if (!IsDisposed)
            {
                NativeMethods.foewise_world_destroy(id);
                id = default;
            }
        }
    }
}
