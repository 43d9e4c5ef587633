//! Limits of tile maps and tile enemies.

/// The most tiles in one map: 4,096 by 4,096.
pub const MAX_TILES: usize = 1 << 24;

/// The most tiles along one side of a map.
pub const MAX_MAP_SIDE: i32 = 1 << 14;

/// The farthest that a map's first cell may lie from cell zero along either axis.
pub const MAX_CELL: i32 = 1_000_000_000;

/// The highest speed of a tile enemy, where 100 is one action a turn.
pub const MAX_TILE_SPEED: i32 = 1_000;

/// The least that an action may cost, where 100 is one turn.
pub const MIN_ACTION_COST: i32 = 10;

/// The most that an action may cost and the longest that one turn may last, where 100 is one turn.
pub const MAX_ACTION_COST: i32 = 10_000;

/// The most turns of a cooldown, a condition or a chaser's patience.
pub const MAX_TURNS: i32 = 1_000_000;

/// The largest radius of a telegraphed attack, in tiles.
pub const MAX_AREA_RADIUS: i32 = 16;

/// The most waypoints in a patrol route.
pub const MAX_WAYPOINTS: usize = 4_096;

/// The number of states that a tile enemy can have, the three built-in ones included.
pub const MAX_TILE_STATES: u32 = 32;

/// The most move points of a tile actor.
pub const MAX_MOVE_POINTS: i32 = 10_000;

/// The most reactions of a board that may be open, each raised by the answer to the one before.
pub const MAX_OPEN_REACTIONS: usize = 256;
