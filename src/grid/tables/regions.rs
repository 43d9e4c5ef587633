//! The connected parts of a map, which show at once that there is no path.
//!
//! Opening a tile merges regions, but closing one never splits a region. So tiles of different regions have no
//! path between them, while tiles of one region only probably have.

/// The label of a tile that has no region yet.
const NO_LABEL: u16 = 0;

/// A label for each tile, and a disjoint-set forest of the labels.
#[derive(Debug)]
pub(super) struct Regions {
    labels: Vec<u16>,
    /// Each label's parent, which is no higher than the label.
    parents: Vec<u16>,
}

impl Regions {
    pub const BYTES_PER_TILE: usize = size_of::<u16>();

    pub fn new(tile_count: usize) -> Self {
        Self {
            labels: vec![NO_LABEL; tile_count],
            parents: Vec::with_capacity(tile_count.min(1 << u16::BITS)),
        }
    }

    /// Forgets every region. The caller must then [unlabel](Self::unlabel) every tile.
    pub fn clear(&mut self) {
        self.parents.clear();
        self.parents.push(NO_LABEL);
    }

    pub fn unlabel(&mut self, tiles: std::ops::Range<usize>) {
        self.labels[tiles].fill(NO_LABEL);
    }

    #[inline]
    pub fn has_label(&self, index: usize) -> bool {
        self.labels[index] != NO_LABEL
    }

    /// Makes a tile a region of its own. Once the labels run out, new regions share the last.
    pub fn add(&mut self, index: usize) {
        if self.parents.len() < self.parents.capacity().min(1 << u16::BITS) {
            self.parents.push(self.parents.len() as u16);
        }
        self.labels[index] = (self.parents.len() - 1) as u16;
    }

    /// Puts a tile, and its region if it has one, in the region of a labelled neighbour. Returns whether the
    /// tile had no label.
    #[inline]
    pub fn join(&mut self, index: usize, labelled: usize) -> bool {
        let (own, other) = (self.labels[index], self.labels[labelled]);
        if own == NO_LABEL {
            self.labels[index] = other;
        } else if own != other {
            let roots = [self.root(own), self.root(other)];
            for label in [own, other, roots[0], roots[1]] {
                self.parents[usize::from(label)] = roots[0].min(roots[1]);
            }
        }
        own == NO_LABEL
    }

    /// A number that the open tiles of one region share.
    #[inline]
    pub fn of(&self, index: usize) -> u16 {
        self.root(self.labels[index])
    }

    #[inline]
    fn root(&self, mut label: u16) -> u16 {
        while self.parents[usize::from(label)] != label {
            label = self.parents[usize::from(label)];
        }
        label
    }
}
