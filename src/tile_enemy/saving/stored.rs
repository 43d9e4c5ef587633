//! The durable state of boards and actors, as snapshots store it. A turn lasts 72,072,000 ticks.

use serde::{Deserialize, Serialize};

use crate::arena::Arena;
use crate::grid::{Cell, RangeShape};
use crate::random::Random;
use crate::snapshot::{ListRange, Lists, SettingsRow, SettingsTable, record};
use crate::tile_enemy::{
    BoardDef, BoardId, EnemyState, TileActorId, TileEnemyDef, TileEventKind, TileReactionKind, TileReason,
    TileTargetDef,
};

record! {
    #[derive(Default)]
    pub(crate) struct Section {
        board_settings: SettingsTable<BoardDef>,
        boards: Arena<BoardId, Board>,
        edits: Lists<Edit>,
        /// Each word's index, and its bit for each of 64 tiles, row by row. Words of zero are left out.
        explored: Lists<(u32, u64)>,
        target_settings: SettingsTable<TileTargetDef>,
        enemy_settings: SettingsTable<TileEnemyDef>,
        actors: Arena<TileActorId, Actor>,
        /// Routes, the cells of announced attacks, and the paths of moves.
        cells: Lists<Cell>,
        events: Vec<Event>,
    }
    added {
        marks: Lists<(Cell, u32)> = Lists::default(),
        watches: Lists<Watch> = Lists::default(),
        tasks: Lists<Task> = Lists::default(),
        units: Lists<TileActorId> = Lists::default(),
    }
}

record! {
    /// A board, whose original tiles the level must supply.
    pub(crate) struct Board {
        fingerprint: u64,
        settings: SettingsRow,
        /// The first moment that has not been played.
        now: Moment,
        /// How many actors have ever been added.
        spawn_count: u64,
        /// For each team, the mask of its foes when the resting enemies last looked round.
        foes: [u32; 32],
        turn: Option<Turn>,
        /// The map's lowest cell and its size. Version 1 lacks them.
        area: Option<[Cell; 2]>,
        /// Row by row.
        edits: ListRange,
        explored: ListRange,
    }
    added {
        reactions: Option<Reactions> = None,
    }
}

record! {
    /// What raises reactions on a board, and what waits for the game to react.
    #[derive(Clone, Copy, Default)]
    pub(crate) struct Reactions {
        /// Row by row.
        marks: ListRange,
        watches: ListRange,
        on_attacks: bool,
        /// The next comes first.
        tasks: ListRange,
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Watch {
    /// A mark, and the lowest cell and the size of its rectangle.
    Fixed(u32, [Cell; 2]),
    /// A watcher, and the radius and shape of its range.
    Kept(TileActorId, i32, RangeShape),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Task {
    React(Reaction),
    Move(Move),
}

record! {
    pub(crate) struct Reaction {
        kind: TileReactionKind,
        actor: TileActorId,
        victim: Option<TileActorId>,
        watcher: Option<TileActorId>,
        from: Cell,
        to: Cell,
        mark: u32,
    }
}

record! {
    /// A move that waits for reactions.
    pub(crate) struct Move {
        actor: TileActorId,
        cell: Cell,
        steps_taken: i32,
        course: Course,
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Course {
    /// The origin, and the whole distance.
    Push(Cell, i32),
    /// The goal, and the whole distance.
    Pull(Cell, i32),
    /// The cells that are still ahead.
    Path(ListRange),
    Stopped,
}

/// A tick, and a place in the order of play within it.
pub(crate) type Moment = (u64, u64);

record! {
    /// A tile that differs from the board's original one.
    pub(crate) struct Edit {
        /// From the map's lowest cell.
        offset: Cell,
        movement: u8,
        opaque: bool,
        cost: u8,
    }
}

record! {
    /// A turn that has begun and not ended.
    pub(crate) struct Turn {
        end: u64,
        request: Option<Request>,
    }
    added {
        /// In a turn of a team or a unit, those whose own turns have yet to end. The last is playing.
        units: Option<ListRange> = None,
    }
}

record! {
    /// A question that waits for the host's strategy.
    pub(crate) struct Request {
        enemy: TileActorId,
        state: EnemyState,
        cell: Cell,
        target: Option<(TileActorId, Cell)>,
        target_in_reach: bool,
        remembered: Option<Cell>,
        attack_ready: bool,
        can_move: bool,
        built_in_change: Option<(EnemyState, TileReason)>,
        built_in_action: Option<Action>,
        /// How often the enemy's behaviours have handed over in this action, and the mask of their states.
        hand_overs: u8,
        visited_states: u32,
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Action {
    Wait(TileReason),
    Move(Cell),
    Attack(TileActorId),
}

record! {
    pub(crate) struct Actor {
        board: BoardId,
        cell: Cell,
        order: u64,
        conditions: Option<Conditions>,
        /// A row of the enemies' settings for an enemy, and otherwise of the targets'.
        settings: SettingsRow,
        enemy: Option<Enemy>,
    }
}

record! {
    /// When each condition ends, and the move points that have been spent.
    pub(crate) struct Conditions {
        stunned: Moment,
        rooted: Moment,
        blind: Moment,
    }
    added {
        hidden: Moment = (0, 0),
        /// A plain step costs 65,536.
        points_spent: u64 = 0,
        /// The tick at which the points were spent.
        spent_at: u64 = 0,
    }
}

record! {
    pub(crate) struct Enemy {
        state: EnemyState,
        reason: TileReason,
        wait_reason: TileReason,
        target: Option<TileActorId>,
        memory: Option<Memory>,
        /// The tick of the next action; while the enemy rests, of the first one that it skipped.
        due: u64,
        resting: bool,
        attack_ready_at: u64,
        home: Cell,
        extras: Option<Extras>,
    }
}

record! {
    pub(crate) struct Memory {
        cell: Cell,
        cause: TileReason,
        /// The lowest and the latest cost of the path there, where a plain step costs 65,536.
        costs: Option<(u64, u64)>,
        stalled_turns: i32,
    }
}

record! {
    /// What only some strategies need.
    pub(crate) struct Extras {
        telegraph: Option<Telegraph>,
        route: ListRange,
        next_waypoint: u32,
        random: Option<Random>,
    }
    added {
        detour: Option<Detour> = None,
    }
}

record! {
    /// A way round actors, on the way to a goal.
    pub(crate) struct Detour {
        goal: Cell,
        /// Where the enemy rejoins its route.
        end: Cell,
    }
}

record! {
    /// An area attack that has been announced.
    pub(crate) struct Telegraph {
        centre: Cell,
        cells: ListRange,
        lands_at: u64,
    }
}

record! {
    pub(crate) struct Event {
        kind: TileEventKind,
        board: BoardId,
        actor: TileActorId,
        target: Option<TileActorId>,
        from: Cell,
        to: Cell,
        previous_state: EnemyState,
        state: EnemyState,
        reason: TileReason,
        looping_states: u32,
    }
}
