#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    public sealed unsafe partial class Tiles
    {
        private readonly ResultBuffer<Cell> telegraphed = new ResultBuffer<Cell>();

        /// <summary>Adds an actor that the game moves, such as the player, on a free tile.</summary>
        public TileActorId AddTarget(BoardId board, Cell cell, TileTargetDef? def = null)
        {
            TileTargetDef settings = def ?? TileTargetDef.Default;
            TileActorId target;
            NativeMethods.foewise_tile_target_add(world.Id, board, cell, &settings, &target).Check();
            return target;
        }

        /// <summary>Adds an idle enemy on a free tile. One added during a turn first acts in the next.</summary>
        public TileActorId AddEnemy(BoardId board, Cell cell, TileEnemyDef? def = null)
        {
            TileEnemyDef settings = def ?? TileEnemyDef.Default;
            TileActorId enemy;
            NativeMethods.foewise_tile_enemies_add(world.Id, board, &settings, &cell, 1, &enemy).Check();
            return enemy;
        }

        /// <summary>Adds an enemy of one kind on each cell, or none if any cell is refused.</summary>
        public void AddEnemies(BoardId board, ReadOnlySpan<Cell> cells, TileEnemyDef def, Span<TileActorId> enemies)
        {
            Spans.CheckLength(enemies.Length, cells.Length, nameof(enemies));
            fixed (Cell* items = cells)
            fixed (TileActorId* ids = enemies)
            {
                NativeMethods.foewise_tile_enemies_add(world.Id, board, &def, items, cells.Length, ids).Check();
            }
        }

        /// <summary>Removes a target or an enemy, and frees its tile. Its waiting events are dropped.</summary>
        public void Remove(TileActorId actor) => NativeMethods.foewise_tile_actor_remove(world.Id, actor).Check();

        /// <summary>Removes an actor, but still delivers its events, of which <c>Died</c> is the last.</summary>
        public void Kill(TileActorId actor)
        {
            NativeMethods.foewise_tile_actor_kill(world.Id, actor).Check();
            dying.Add(actor);
            world.DispatchEvents();
        }

        /// <summary>Whether an id names an actor of this world.</summary>
        public bool Exists(TileActorId actor)
        {
            Flag exists;
            NativeMethods.foewise_tile_actor_exists(world.Id, actor, &exists).Check();
            return exists;
        }

        /// <summary>Where an actor is, what it is doing, and why.</summary>
        public TileActorInfo Info(TileActorId actor)
        {
            TileActorInfo info;
            NativeMethods.foewise_tile_actor_info(world.Id, actor, &info).Check();
            return info;
        }

        /// <summary>Takes one step under the rules that enemies follow.</summary>
        public MoveResult TryMove(TileActorId actor, Cell to)
        {
            MoveResult result;
            NativeMethods.foewise_tile_actor_try_move(world.Id, actor, to, &result).Check();
            ReactAndDispatch(Info(actor).Board);
            return result;
        }

        /// <summary>Puts an actor on any free tile that it may enter. No event or reaction reports it.</summary>
        public void Teleport(TileActorId actor, Cell to) =>
            NativeMethods.foewise_tile_actor_teleport(world.Id, actor, to).Check();

        /// <summary>A target's settings, or the same ones of an enemy.</summary>
        public TileTargetDef GetBody(TileActorId actor)
        {
            TileTargetDef def;
            NativeMethods.foewise_tile_actor_get_body(world.Id, actor, &def).Check();
            return def;
        }

        /// <summary>Changes a target's settings, or the team and the movement classes of an enemy.</summary>
        public void SetBody(TileActorId actor, TileTargetDef def) =>
            NativeMethods.foewise_tile_actor_set_body(world.Id, actor, &def).Check();

        /// <summary>Stuns, roots, blinds or hides an actor for some turns from now. Zero cures it.</summary>
        public void SetCondition(TileActorId actor, TileCondition condition, int turns)
        {
            NativeMethods.foewise_tile_actor_set_condition(world.Id, actor, condition, turns).Check();
            world.DispatchEvents();
        }

        /// <summary>An enemy's settings.</summary>
        public TileEnemyDef GetDef(TileActorId enemy)
        {
            TileEnemyDef def;
            NativeMethods.foewise_tile_enemy_get_def(world.Id, enemy, &def).Check();
            return def;
        }

        /// <summary>Changes an enemy's settings. It keeps its state, its memory and its strategies.</summary>
        public void SetDef(TileActorId enemy, TileEnemyDef def) =>
            NativeMethods.foewise_tile_enemy_set_def(world.Id, enemy, &def).Check();

        /// <summary>Gives an enemy the waypoints that it visits, from the first, when it patrols.</summary>
        public void SetRoute(TileActorId enemy, ReadOnlySpan<Cell> route)
        {
            fixed (Cell* cells = route)
            {
                NativeMethods.foewise_tile_enemy_set_route(world.Id, enemy, cells, route.Length).Check();
            }
        }

        /// <summary>Puts an enemy in a state, whose behaviour runs when the enemy is next due.</summary>
        public void SetState(TileActorId enemy, EnemyState state)
        {
            NativeMethods.foewise_tile_enemy_set_state(world.Id, enemy, state).Check();
            world.DispatchEvents();
        }

        /// <summary>Gives one enemy a tile to investigate, such as the one from which it was hurt.</summary>
        public void Alert(TileActorId enemy, Cell cell, Stimulus stimulus = Stimulus.Damage) =>
            NativeMethods.foewise_tile_enemy_alert(world.Id, enemy, cell, stimulus).Check();

        /// <summary>The cells on which an enemy's announced attack will land. Valid until the next such call.</summary>
        public ReadOnlySpan<Cell> TelegraphedCells(TileActorId enemy) =>
            NativeMethods.foewise_tile_enemy_telegraphed_cells(world.Id, enemy, telegraphed);
    }
}
