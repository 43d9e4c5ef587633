//! The latest edits of a map. Whatever is derived from the map catches up from here, so an edit waits for none
//! of it.

/// The log holds one edit for this many tiles. With more edits, to start again is as quick as to catch up.
const TILES_PER_EDIT: usize = 64;
const CAPACITIES: (usize, usize) = (64, 4096);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edit {
    /// The index of the tile.
    pub index: u32,
    /// Whether the tile let in another movement class or got cheaper, so that some path might too.
    pub eases: bool,
}

/// A ring of edits. Each leads from one revision of the map to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct EditLog {
    ring: Vec<Edit>,
    revision: u64,
    /// The earliest revision from which every edit is still here.
    earliest: u64,
}

impl EditLog {
    pub fn new(tile_count: usize) -> Self {
        let capacity = (tile_count / TILES_PER_EDIT).clamp(CAPACITIES.0, CAPACITIES.1);
        Self {
            ring: vec![Edit::default(); capacity.next_power_of_two()],
            ..Self::default()
        }
    }

    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn push(&mut self, edit: Edit) {
        let place = self.place_of(self.revision);
        self.ring[place] = edit;
        self.revision += 1;
        self.earliest = self
            .earliest
            .max(self.revision.saturating_sub(self.ring.len() as u64));
    }

    /// Records a change to the whole map, with which nothing can catch up.
    pub fn push_overhaul(&mut self) {
        self.revision += 1;
        self.earliest = self.revision;
    }

    /// The edits after a revision, oldest first, unless some of them are no longer here.
    #[inline]
    pub fn since(&self, revision: u64) -> Option<impl Iterator<Item = Edit>> {
        let edits = (revision..self.revision).map(|revision| self.ring[self.place_of(revision)]);
        (revision >= self.earliest).then_some(edits)
    }

    #[inline]
    fn place_of(&self, revision: u64) -> usize {
        revision as usize & (self.ring.len() - 1)
    }
}
