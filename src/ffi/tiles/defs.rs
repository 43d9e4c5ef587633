//! The settings of boards, targets and enemies, and their defaults.

use super::values::range;
use super::{FoewiseCellArea, MovementClasses};
use crate::ffi::pointers::out;
use crate::ffi::status::{Outcome, guard};
use crate::ffi::{Code, Flag, Status};
use crate::grid::{CellArea, CornerCutting, RangeShape, StepRules};
use crate::senses::Team;
use crate::tile_enemy::{AttackStrategy, BoardDef, ChaseStrategy, IdleStrategy, TileEnemyDef, TileTargetDef};

/// The settings of a board.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseBoardDef {
    /// The cells of its map.
    pub area: FoewiseCellArea,
    /// Eight directions if true, otherwise four.
    pub diagonals: Flag,
    /// What a diagonal step costs, as a multiple of a straight one from 1 to 2.
    pub diagonal_cost: f32,
    /// When a diagonal step may pass a corner.
    pub corner_cutting: Code<CornerCutting>,
    /// What a plan pays on top for each occupied tile, from 0 to 255.
    pub occupied_cost: i32,
    /// An enemy's path stays this near its goal on both axes, or farther if the enemy is over half as far.
    pub search_range: i32,
}

impl FoewiseBoardDef {
    pub(super) fn decode(&self) -> Outcome<BoardDef> {
        let rules = StepRules {
            diagonals: self.diagonals.into(),
            diagonal_cost: self.diagonal_cost,
            corner_cutting: self
                .corner_cutting
                .decode("corner_cutting", CornerCutting::from_repr)?,
            occupied_cost: self.occupied_cost,
        };
        Ok(BoardDef {
            area: self.area.into(),
            rules,
            search_range: self.search_range,
        })
    }
}

/// Gives the default settings of a board, with an empty area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_board_def_default(out_def: *mut FoewiseBoardDef) -> Status {
    guard(|| {
        let BoardDef {
            area,
            rules,
            search_range,
        } = BoardDef::new(CellArea::default());
        unsafe { out("out_def", out_def) }?.write(FoewiseBoardDef {
            area: area.into(),
            diagonals: rules.diagonals.into(),
            diagonal_cost: rules.diagonal_cost,
            corner_cutting: Code::new(rules.corner_cutting as u32),
            occupied_cost: rules.occupied_cost,
            search_range,
        });
        Ok(())
    })
}

/// The settings of an actor that the game moves, such as the player.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseTileTargetDef {
    /// Its side, from 0 to 31.
    pub team: u32,
    /// Its movement classes.
    pub movement: Code<MovementClasses>,
}

impl FoewiseTileTargetDef {
    pub(super) fn decode(&self) -> Outcome<TileTargetDef> {
        Ok(TileTargetDef {
            team: Team::new(self.team)?,
            movement: self.movement.movement()?,
        })
    }
}

/// Gives the default settings of a target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_tile_target_def_default(out_def: *mut FoewiseTileTargetDef) -> Status {
    guard(|| {
        let TileTargetDef { team, movement } = TileTargetDef::default();
        unsafe { out("out_def", out_def) }?.write(FoewiseTileTargetDef {
            team: team.number(),
            movement: movement.into(),
        });
        Ok(())
    })
}

/// The settings of a tile enemy.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseTileEnemyDef {
    /// Its side, from 0 to 31.
    pub team: u32,
    /// Its movement classes.
    pub movement: Code<MovementClasses>,
    /// How far it sees, in tiles.
    pub detection_range: i32,
    /// How that range is measured.
    pub detection_shape: Code<RangeShape>,
    /// How far it attacks, in tiles.
    pub attack_range: i32,
    /// How that range is measured, and also the preferred distance and the area radius.
    pub attack_shape: Code<RangeShape>,
    /// At 100 it acts once a turn, at 200 twice, and at 50 every other turn.
    pub speed: i32,
    /// What a step costs it, where 100 is one action.
    pub move_cost: i32,
    /// What an attack costs it, where 100 is one action.
    pub attack_cost: i32,
    /// For how many of its turns a path to an unseen target may get no cheaper before it gives up.
    pub patience: i32,
    /// Its behaviour when idle.
    pub idle: Code<IdleStrategy>,
    /// Its behaviour when chasing.
    pub chase: Code<ChaseStrategy>,
    /// Its behaviour when attacking.
    pub attack: Code<AttackStrategy>,
    /// How far it wanders from where it was placed, on each axis.
    pub wander_radius: i32,
    /// The distance that it keeps.
    pub preferred_distance: i32,
    /// How far its area attack reaches from the centre.
    pub area_radius: i32,
    /// The turns that it waits between attacks.
    pub cooldown: i32,
    /// How far its team hears it call when it notices a target. At zero it is silent.
    pub shout_range: i32,
}

impl FoewiseTileEnemyDef {
    pub(super) fn decode(&self, host_states: u32) -> Outcome<TileEnemyDef> {
        Ok(TileEnemyDef {
            team: Team::new(self.team)?,
            movement: self.movement.movement()?,
            detection: range(self.detection_range, "detection_shape", self.detection_shape)?,
            attack_range: range(self.attack_range, "attack_shape", self.attack_shape)?,
            speed: self.speed,
            move_cost: self.move_cost,
            attack_cost: self.attack_cost,
            patience: self.patience,
            idle: self.idle.decode("idle", IdleStrategy::from_repr)?,
            chase: self.chase.decode("chase", ChaseStrategy::from_repr)?,
            attack: self.attack.decode("attack", AttackStrategy::from_repr)?,
            wander_radius: self.wander_radius,
            preferred_distance: self.preferred_distance,
            area_radius: self.area_radius,
            cooldown: self.cooldown,
            shout_range: self.shout_range,
            host_states,
        })
    }
}

impl From<&TileEnemyDef> for FoewiseTileEnemyDef {
    fn from(def: &TileEnemyDef) -> Self {
        Self {
            team: def.team.number(),
            movement: def.movement.into(),
            detection_range: def.detection.radius,
            detection_shape: Code::new(def.detection.shape as u32),
            attack_range: def.attack_range.radius,
            attack_shape: Code::new(def.attack_range.shape as u32),
            speed: def.speed,
            move_cost: def.move_cost,
            attack_cost: def.attack_cost,
            patience: def.patience,
            idle: Code::new(def.idle as u32),
            chase: Code::new(def.chase as u32),
            attack: Code::new(def.attack as u32),
            wander_radius: def.wander_radius,
            preferred_distance: def.preferred_distance,
            area_radius: def.area_radius,
            cooldown: def.cooldown,
            shout_range: def.shout_range,
        }
    }
}

/// Gives the default settings of a tile enemy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_tile_enemy_def_default(out_def: *mut FoewiseTileEnemyDef) -> Status {
    guard(|| {
        unsafe { out("out_def", out_def) }?.write((&TileEnemyDef::default()).into());
        Ok(())
    })
}
