#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    public sealed unsafe partial class NavMeshes
    {
        /// <summary>Cuts an obstacle out of every navmesh, widened by the agent radius of each.</summary>
        public ObstacleId AddObstacle(ObstacleDef def)
        {
            ObstacleId obstacle;
            FinishEdit(NativeMethods.foewise_obstacles_add(world.Id, &def, 1, &obstacle));
            return obstacle;
        }

        /// <summary>Adds many obstacles in one call, and writes an id for each.</summary>
        public void AddObstacles(ReadOnlySpan<ObstacleDef> defs, Span<ObstacleId> obstacles)
        {
            Spans.CheckLength(obstacles.Length, defs.Length, nameof(obstacles));
            fixed (ObstacleDef* inputs = defs)
            fixed (ObstacleId* outputs = obstacles)
            {
                FinishEdit(NativeMethods.foewise_obstacles_add(world.Id, inputs, defs.Length, outputs));
            }
        }

        /// <summary>Moves or reshapes an obstacle.</summary>
        public void SetDef(ObstacleId obstacle, ObstacleDef def)
        {
            var update = new ObstacleUpdate { Obstacle = obstacle, Def = def };
            FinishEdit(NativeMethods.foewise_obstacles_set_defs(world.Id, &update, 1));
        }

        /// <summary>Changes many obstacles. One whose settings are unchanged costs nothing.</summary>
        public void SetDefs(ReadOnlySpan<ObstacleUpdate> updates)
        {
            fixed (ObstacleUpdate* inputs = updates)
            {
                FinishEdit(NativeMethods.foewise_obstacles_set_defs(world.Id, inputs, updates.Length));
            }
        }

        /// <summary>Gives back the ground that an obstacle took.</summary>
        public void RemoveObstacle(ObstacleId obstacle) =>
            FinishEdit(NativeMethods.foewise_obstacles_remove(world.Id, &obstacle, 1));

        /// <summary>Removes many obstacles.</summary>
        public void RemoveObstacles(ReadOnlySpan<ObstacleId> obstacles)
        {
            fixed (ObstacleId* inputs = obstacles)
            {
                FinishEdit(NativeMethods.foewise_obstacles_remove(world.Id, inputs, obstacles.Length));
            }
        }

        /// <summary>Whether the obstacle still exists.</summary>
        public bool Exists(ObstacleId obstacle)
        {
            Flag exists;
            NativeMethods.foewise_obstacle_exists(world.Id, obstacle, &exists).Check();
            return exists;
        }

        /// <summary>The settings of an obstacle.</summary>
        public ObstacleDef GetDef(ObstacleId obstacle)
        {
            ObstacleDef def;
            NativeMethods.foewise_obstacle_get_def(world.Id, obstacle, &def).Check();
            return def;
        }
    }
}
