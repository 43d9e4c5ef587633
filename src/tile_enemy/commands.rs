//! The game's commands to actors, between turns or from inside a strategy.

use super::board::actor::{Actor, Brain};
use super::board::context::BoardContext;
use super::{
    BoardId, EnemyState, MoveResult, TileActorId, TileCondition, TileEnemyDef, TileEventKind, TileReason,
    TileTargetDef, Tiles,
};
use crate::grid::{Cell, MovementClasses};
use crate::limits::{MAX_TEAMS, MAX_TURNS, MAX_WAYPOINTS};
use crate::senses::{Stimulus, Team, Teams};
use crate::{Error, Result, check};

/// The entries of removed enemies are swept out once the schedule has this many more than twice the number of
/// actors.
const SCHEDULE_SLACK: usize = 64;

impl Tiles {
    /// Adds an actor that the game moves, on a free tile that it may enter.
    pub fn add_target(&mut self, board: BoardId, cell: Cell, def: &TileTargetDef) -> Result<TileActorId> {
        def.check()?;
        self.actors.ensure_room(1)?;
        let mut context = self.context(board)?;
        context.check_standing_room(cell, def.movement)?;
        Ok(context.spawn(cell, def, None))
    }

    /// Adds an idle enemy on a free tile that it may enter. An enemy added during a turn first acts in the
    /// next turn.
    pub fn add_enemy(&mut self, board: BoardId, cell: Cell, def: &TileEnemyDef) -> Result<TileActorId> {
        let mut added = None;
        self.add_enemies(board, &[cell], def, |id| added = Some(id))?;
        Ok(added.expect("one cell gives one enemy"))
    }

    /// Adds enemies of one kind, or none if any cell is refused. `added` is called with each id in order.
    pub fn add_enemies(
        &mut self,
        board: BoardId,
        cells: &[Cell],
        def: &TileEnemyDef,
        mut added: impl FnMut(TileActorId),
    ) -> Result<()> {
        def.check()?;
        self.actors.ensure_room(cells.len())?;
        let mut context = self.context(board)?;
        context.check_all_standing_room(cells, def.movement)?;
        let (body, due) = (def.body(), context.board.next_turn_start());
        for &cell in cells {
            let id = context.spawn(cell, &body, Some(Brain::new(*def, cell, due)));
            context.schedule_enemy(id);
            added(id);
        }
        Ok(())
    }

    /// Removes a target or an enemy, and frees its tile.
    pub fn remove_actor(&mut self, actor: TileActorId) -> Result<()> {
        let mut context = self.context_of(actor)?;
        context.unplace(actor);
        context.actors.remove(actor)?;
        let runtime = &mut *context.board.runtime;
        runtime.triggers.take_watch_of(actor);
        if runtime.schedule.len() > 2 * runtime.occupancy.len() + SCHEDULE_SLACK {
            let is_due =
                |moment, (_, actor): (_, &Actor)| actor.board == context.id && actor.is_due_at(moment);
            runtime.schedule.retain(|&(moment, index)| {
                context
                    .actors
                    .at(index as usize)
                    .is_some_and(|found| is_due(moment, found))
            });
        }
        Ok(())
    }

    /// Removes an actor with a `Died` event, so that the game can show everything that led to its death.
    pub fn kill(&mut self, actor: TileActorId) -> Result<()> {
        self.events.ensure_room()?;
        let mut context = self.context_of(actor)?;
        context.report(TileEventKind::Died, actor, context.actors[actor].cell);
        self.remove_actor(actor)
    }

    /// Moves an actor by one step, under the rules that enemies follow. A target spends move points if it has any.
    pub fn try_move(&mut self, actor: TileActorId, to: Cell) -> Result<MoveResult> {
        let mut context = self.context_of_mover(actor)?;
        let points = context.actors[actor].body.move_points;
        Ok(context.try_step(actor, to, context.board.now, points))
    }

    /// Puts an actor on any free tile that it may enter, without an event or a reaction. The tile becomes a wandering
    /// enemy's home.
    pub fn teleport(&mut self, actor: TileActorId, to: Cell) -> Result<()> {
        let mut context = self.context_of(actor)?;
        if context.actors[actor].cell != to {
            context.check_standing_room(to, context.actors[actor].body.movement)?;
            context.relocate(actor, to);
            if let Some(brain) = &mut context.actors[actor].brain {
                brain.home = to;
                brain.end_detour();
            }
        }
        Ok(())
    }

    /// Changes a target's settings, or the team and the movement classes of an enemy.
    pub fn set_body(&mut self, actor: TileActorId, def: &TileTargetDef) -> Result<()> {
        def.check()?;
        self.context_of(actor)?.set_body(actor, *def);
        Ok(())
    }

    /// Changes an enemy's settings. The enemy keeps its state, its memory and its place in the order of play.
    pub fn set_enemy_def(&mut self, enemy: TileActorId, def: &TileEnemyDef) -> Result<()> {
        def.check()?;
        let mut context = self.context_of_enemy(enemy)?;
        context.set_body(enemy, def.body());
        context.actors[enemy].brain_mut().def = *def;
        Ok(())
    }

    /// Sets whether the host decides an enemy's behaviour in one state.
    pub fn set_hosted(&mut self, enemy: TileActorId, state: EnemyState, hosted: bool) -> Result<()> {
        if self.enemy_def(enemy)?.is_hosted(state) != hosted {
            self.context_of(enemy)?.wake(enemy);
            self.actors[enemy].brain_mut().def.host_states ^= state.bit();
        }
        Ok(())
    }

    /// Sets the waypoints that an enemy visits when it patrols, starting from the first.
    pub fn set_route(&mut self, enemy: TileActorId, route: &[Cell]) -> Result<()> {
        check::count("waypoints", route.len(), MAX_WAYPOINTS)?;
        let context = self.context_of_enemy(enemy)?;
        check::each("route", route, |&cell| {
            context.map().area().check_inside("cell", cell)
        })?;
        let extras = context.actors[enemy].brain_mut().extras_mut();
        route.clone_into(&mut extras.route);
        (extras.waypoint, extras.detour) = (0, None);
        Ok(())
    }

    /// Puts an enemy in a state, whose behaviour runs when the enemy is next due.
    pub fn set_state(&mut self, enemy: TileActorId, state: EnemyState) -> Result<()> {
        self.events.ensure_room()?;
        if !self.enemy_def(enemy)?.has_behaviour(state) {
            return Err(Error::invalid(
                "state",
                state.number(),
                "built in, or one that the enemy has a strategy for",
            ));
        }
        let mut context = self.context_of(enemy)?;
        if context.actors[enemy].brain().state != state {
            context.wake(enemy);
            context.change_state(enemy, state, TileReason::Chosen);
        }
        Ok(())
    }

    /// Stuns, roots, blinds or hides an actor for `turns` from now, replacing any time that was left. Zero ends the
    /// condition.
    pub fn set_condition(&mut self, actor: TileActorId, condition: TileCondition, turns: i32) -> Result<()> {
        check::within("turns", turns, 0..=MAX_TURNS)?;
        self.events.ensure_room()?;
        let mut context = self.context_of(actor)?;
        context.wake(actor);
        let status = context.actors[actor].status.get_or_insert_default();
        status.condition_ends[condition as usize] = if turns == 0 {
            Default::default()
        } else {
            context.board.now.after_turns(turns)
        };
        if condition == TileCondition::Stunned && turns > 0 {
            context.cancel_telegraph(actor, TileReason::Stunned);
        }
        Ok(())
    }

    /// Gives one enemy a tile to investigate, such as the one from which it was hurt. This wakes a sleeping
    /// enemy.
    pub fn alert(&mut self, enemy: TileActorId, cell: Cell, stimulus: Stimulus) -> Result<()> {
        let mut context = self.context_of_enemy(enemy)?;
        context.map().area().check_inside("cell", cell)?;
        context.alert(enemy, cell, stimulus);
        Ok(())
    }

    pub(crate) fn make_noise(
        &mut self,
        board: BoardId,
        cell: Cell,
        radius: i32,
        maker: Option<TileActorId>,
        teams: &Teams,
    ) -> Result<()> {
        check::within("radius", radius, 0..=i32::MAX)?;
        let maker = maker
            .map(|maker| self.actors.get(maker).map(|maker| maker.body.team))
            .transpose()?;
        let mut context = self.context(board)?;
        context.map().area().check_inside("cell", cell)?;
        let cares = |&team: &Team| maker.is_none_or(|maker| teams.is_hostile(team, maker));
        let hearers = (0..MAX_TEAMS)
            .flat_map(Team::new)
            .filter(cares)
            .fold(0, |mask, team| mask | team.bit());
        context.alert_within(hearers, cell, radius, cell, Stimulus::Noise);
        Ok(())
    }

    fn context_of_enemy(&mut self, enemy: TileActorId) -> Result<BoardContext<'_>> {
        self.check_enemy(enemy)?;
        self.context_of(enemy)
    }
}

impl BoardContext<'_> {
    fn spawn(&mut self, cell: Cell, body: &TileTargetDef, brain: Option<Brain>) -> TileActorId {
        self.board.spawn_count += 1;
        let id = self.actors.insert(Actor {
            board: self.id,
            cell,
            body: *body,
            order: self.board.spawn_count,
            status: None,
            brain,
        });
        self.place(id);
        id
    }

    fn set_body(&mut self, id: TileActorId, body: TileTargetDef) {
        self.unplace(id);
        let actor = &mut self.actors[id];
        actor.body = body;
        if let Some(brain) = &mut actor.brain {
            (brain.def.team, brain.def.movement) = (body.team, body.movement);
            actor.body = brain.def.body();
        }
        self.place(id);
    }

    pub(super) fn check_standing_room(&self, cell: Cell, movement: MovementClasses) -> Result<()> {
        self.map().area().check_inside("cell", cell)?;
        let requirement = if !self.map().tile(cell).movement.meets(movement) {
            "a tile that the actor's movement classes may enter"
        } else if self.map().is_occupied(cell) {
            "free, and another actor stands there"
        } else {
            return Ok(());
        };
        Err(Error::invalid(
            "cell",
            format_args!("({}, {})", cell.x, cell.y),
            requirement,
        ))
    }

    /// Checks that every cell is free. Each is briefly marked as occupied, which finds a repeated cell
    /// without allocating.
    fn check_all_standing_room(&mut self, cells: &[Cell], movement: MovementClasses) -> Result<()> {
        if let &[cell] = cells {
            return self.check_standing_room(cell, movement);
        }
        let mut marked = 0;
        let checked = check::each("cells", cells, |&cell| {
            self.check_standing_room(cell, movement)?;
            self.board.runtime.map.set_occupied(cell, true);
            marked += 1;
            Ok(())
        });
        for &cell in &cells[..marked] {
            self.board.runtime.map.set_occupied(cell, false);
        }
        checked
    }
}
