#nullable enable
using Foewise.Native;

namespace Foewise
{
    public sealed partial class World
    {
        private Agents? agents;
        private NavEnemies? navEnemies;
        private NavTargets? navTargets;
        private HostAgents? hostAgents;

        /// <summary>The bodies that walk on navmeshes, those of nav enemies included.</summary>
        public Agents Agents => agents ??= new Agents(this);

        /// <summary>The minds of real-time enemies.</summary>
        public NavEnemies NavEnemies => navEnemies ??= new NavEnemies(this);

        /// <summary>What agents follow and nav enemies attack.</summary>
        public NavTargets NavTargets => navTargets ??= new NavTargets(this);

        /// <summary>The exchange with a host that moves agents itself, as a NavMeshAgent does.</summary>
        public HostAgents HostAgents => hostAgents ??= new HostAgents(this);

        /// <summary>Adds an offset to every position in the world, for a floating origin.</summary>
        /// <remarks>Tile maps are in cells, and stay as they are.</remarks>
        public void ShiftOrigin(Vec3 offset) => NativeMethods.foewise_world_shift_origin(Id, offset).Check();

        private void DeliverNavEvent(NavEvent happened)
        {
            if (!Agents.Deliver(happened))
            {
                NavEnemies.Deliver(happened);
            }
        }
    }
}
