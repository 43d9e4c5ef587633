//! A long scripted game that uses every system. `ReplayTests.cs` makes the same calls from C#.
//!
//! The script depends on the frame number alone, so a copy of a [`Game`] and a snapshot of its world are
//! all that is needed to go on from any frame.

use foewise::{Result, World, WorldDef};

use crate::dungeon::Dungeon;
use crate::field::Field;

/// Enough enemies for a tick to spread over threads.
pub const HORDE: u32 = 1_200;
pub const FRAMES: u32 = 900;

/// A whole number below `bound`, from arithmetic that C# repeats exactly.
pub fn roll(number: u32, salt: u32, bound: u32) -> u32 {
    let mixed = (number ^ (salt << 20)).wrapping_mul(0x9E37_79B1);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0x85EB_CA6B) >> 8) % bound
}

pub fn new_world(thread_count: u32) -> World {
    World::new(WorldDef {
        seed: 2027,
        thread_count,
    })
    .expect("the settings are sound")
}

/// How many events of each system the game has seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub interactions: usize,
    pub tile_events: usize,
    pub nav_events: usize,
}

#[derive(Clone)]
pub struct Game {
    pub field: Field,
    pub dungeon: Dungeon,
    pub frame: u32,
    pub tally: Tally,
}

impl Game {
    pub fn start(world: &mut World, horde: u32) -> Result<Self> {
        Ok(Self {
            field: Field::build(world, horde)?,
            dungeon: Dungeon::build(world)?,
            frame: 0,
            tally: Tally::default(),
        })
    }

    pub fn play_until(&mut self, world: &mut World, frame: u32) -> Result<()> {
        while self.frame < frame {
            self.act(world)?;
            self.collect_events(world);
        }
        Ok(())
    }

    /// Plays one frame, and leaves its events waiting.
    pub fn act(&mut self, world: &mut World) -> Result<()> {
        self.field.play(world, self.frame)?;
        if self.frame.is_multiple_of(3) {
            self.dungeon.play(world, self.frame / 3)?;
        }
        self.frame += 1;
        Ok(())
    }

    pub fn collect_events(&mut self, world: &mut World) {
        self.tally.interactions += world.interactors_mut().drain_events().count();
        self.tally.tile_events += world.tiles_mut().drain_events().count();
        self.tally.nav_events += world.drain_nav_events().count();
    }
}
