//! For each tile and direction, how far a search can go before a cheapest path might turn.
//!
//! This is the table of JPS+ (Harabor and Grastien, "Improving Jump Point Search", 2014), over
//! [computed pruning](crate::grid::pruning), so that it serves any rules and costs.

use super::Work;
use super::upkeep::Table;
use crate::grid::Direction;
use crate::grid::edit_log::Edit;
use crate::grid::moves::Move;
use crate::grid::terrain::Terrain;

/// How many tiles are built at a time.
const CHUNK: usize = 64;
/// How many jumps can be worked out in one unit of work.
const JUMPS_PER_UNIT: usize = 4;
/// The work of pruning a tile that is not on uniform ground.
const PRUNING_WORK: Work = 8;

/// A straight run of steps that all cost the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::grid) struct Jump(u8);

impl Jump {
    pub const MAX_STEPS: u32 = 127;

    #[inline]
    pub fn new(steps: u32, ends_in_turn: bool) -> Self {
        Self((steps as u8) << 1 | u8::from(ends_in_turn))
    }

    #[inline]
    pub fn steps(self) -> u32 {
        u32::from(self.0 >> 1)
    }

    /// Whether a search must go on from the last tile. Otherwise the jump is a dead end, and matters only if
    /// it passes what the search looks for.
    #[inline]
    pub fn ends_in_turn(self) -> bool {
        self.0 & 1 != 0
    }

    /// The jump from one tile earlier.
    #[inline]
    fn lengthened(self) -> Self {
        match self.steps() {
            Self::MAX_STEPS => Self::new(Self::MAX_STEPS, true),
            steps => Self::new(steps + 1, self.ends_in_turn()),
        }
    }
}

/// The passes over the map that build the table. A jump follows from the next tile's, so each direction is
/// swept against its own, and a primary one follows from its sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pass {
    Pruning,
    Jumps { primary: bool, upwards: bool },
}

const PASSES: [Pass; 5] = {
    const fn jumps(primary: bool, upwards: bool) -> Pass {
        Pass::Jumps { primary, upwards }
    }
    [
        Pass::Pruning,
        jumps(false, true),
        jumps(false, false),
        jumps(true, true),
        jumps(true, false),
    ]
};

/// The pruning and the jumps of each open tile. Closed tiles, and steps that are not allowed, hold anything.
#[derive(Debug)]
pub(in crate::grid) struct JumpTable {
    /// Each tile's [pruning](crate::grid::pruning::Pruning) and then its jumps. As plain bytes, they take no memory until they are written.
    tiles: Vec<[[u8; 8]; 2]>,
    revision: u64,
    /// The index of the pass in progress, and how many tiles it has covered.
    pass: usize,
    covered: usize,
}

impl JumpTable {
    pub const BYTES_PER_TILE: usize = size_of::<[[u8; 8]; 2]>();

    pub fn new(terrain: &Terrain) -> Self {
        Self {
            tiles: vec![[[0; 8]; 2]; terrain.tiles.len()],
            revision: terrain.edit_log.revision(),
            pass: 0,
            covered: 0,
        }
    }

    /// The directions to try from a tile, given the step by which a search arrived.
    #[inline]
    pub fn successors(&self, index: usize, arrival: Direction) -> u8 {
        self.tiles[index][0][arrival.index()]
    }

    #[inline]
    pub fn jump(&self, index: usize, direction: Direction) -> Jump {
        Jump(self.tiles[index][1][direction.index()])
    }

    /// The mask of the directions in which a tile's jump [ends in a turn](Jump::ends_in_turn).
    #[inline]
    pub fn turns(&self, index: usize) -> u8 {
        // The product gathers the lowest bit of every byte in the highest byte.
        let lowest_bits = u64::from_le_bytes(self.tiles[index][1]) & 0x0101_0101_0101_0101;
        (lowest_bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    }

    #[inline]
    fn set_jump(&mut self, index: usize, direction: Direction, jump: Jump) {
        self.tiles[index][1][direction.index()] = jump.0;
    }

    #[inline]
    fn set_pruning(&mut self, terrain: &Terrain, index: usize) -> Work {
        self.tiles[index][0] = terrain.pruning(index).0;
        PRUNING_WORK * Work::from(!terrain.tiles[index].is_on_uniform_ground())
    }

    /// Works out the jump from an open tile, given the next tile's.
    #[inline]
    fn compute_jump(&self, terrain: &Terrain, index: usize, step: &Move) -> Jump {
        let next = step.after(index);
        if !terrain.is_open(next) {
            return Jump::new(0, false);
        }
        let successors = self.successors(next, step.direction);
        let leads_on = |side: Direction| successors & side.bit() != 0 && self.jump(next, side).ends_in_turn();
        if successors & !step.onward != 0 || step.sides.is_some_and(|sides| sides.into_iter().any(leads_on)) {
            Jump::new(1, true)
        } else if successors & step.direction.bit() == 0 {
            Jump::new(1, false)
        } else if terrain.cost(next) != terrain.cost(index) {
            Jump::new(1, true)
        } else {
            self.jump(next, step.direction).lengthened()
        }
    }

    /// Works out again the jump that enters a tile, and every jump that follows from one that changes.
    /// Returns how many it worked out.
    fn repair_into(&mut self, terrain: &Terrain, mut index: usize, step: &Move) -> usize {
        let mut count = 0;
        loop {
            index = step.before(index);
            count += 1;
            if !terrain.is_open(index) {
                return count;
            }
            let (old, new) = (
                self.jump(index, step.direction),
                self.compute_jump(terrain, index, step),
            );
            if old == new {
                return count;
            }
            self.set_jump(index, step.direction, new);
            if old.ends_in_turn() != new.ends_in_turn() && step.sides.is_none() {
                for primary in terrain.moves.each(terrain.moves.primary) {
                    if primary.onward & step.direction.bit() != 0 {
                        count += self.repair_into(terrain, index, primary);
                    }
                }
            }
        }
    }

    fn sweep(&mut self, terrain: &Terrain, count: usize, primary: bool, upwards: bool) -> Work {
        let moves = terrain.moves;
        let steps = moves.each(if primary { moves.primary } else { moves.secondary });
        let mut jumps = 0;
        for step in steps.filter(|step| (step.stride < 0) == upwards) {
            for place in self.covered..self.covered + count {
                let index = if upwards {
                    place
                } else {
                    self.tiles.len() - 1 - place
                };
                if terrain.is_open(index) {
                    self.set_jump(index, step.direction, self.compute_jump(terrain, index, step));
                    jumps += 1;
                }
            }
        }
        jumps / JUMPS_PER_UNIT
    }
}

impl Table for JumpTable {
    #[inline]
    fn revision(&self) -> u64 {
        self.revision
    }

    #[inline]
    fn is_busy(&self) -> bool {
        self.pass < PASSES.len()
    }

    fn work(&mut self, terrain: &Terrain) -> Work {
        let count = CHUNK.min(self.tiles.len() - self.covered);
        let work = match PASSES[self.pass] {
            Pass::Pruning => {
                let open = (self.covered..self.covered + count).filter(|&index| terrain.is_open(index));
                open.map(|index| self.set_pruning(terrain, index)).sum()
            }
            Pass::Jumps { primary, upwards } => self.sweep(terrain, count, primary, upwards),
        };
        self.covered += count;
        if self.covered == self.tiles.len() {
            (self.pass, self.covered) = (self.pass + 1, 0);
        }
        work + CHUNK / (4 * JUMPS_PER_UNIT)
    }

    fn absorb(&mut self, terrain: &Terrain, edit: Edit) -> Work {
        let edited = edit.index as usize;
        let open = || terrain.patch(edited).filter(|&index| terrain.is_open(index));
        let pruning: Work = open().map(|index| self.set_pruning(terrain, index)).sum();
        let mut jumps = 0;
        for directions in [terrain.moves.secondary, terrain.moves.primary] {
            for step in terrain.moves.each(directions) {
                // The jumps out of the edited tile, and then those into it and into its open neighbours.
                for index in [step.after(edited), edited].into_iter().chain(open()) {
                    jumps += self.repair_into(terrain, index, step);
                }
            }
        }
        self.revision += 1;
        pruning + jumps / JUMPS_PER_UNIT
    }

    fn restart(&mut self, terrain: &Terrain) {
        (self.revision, self.pass, self.covered) = (terrain.edit_log.revision(), 0, 0);
    }
}
