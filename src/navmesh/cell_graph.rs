//! The graph that searches run on: the cells that can be walked on now, and the portals between them.

use glam::Vec2;

use super::plane::{Edge, NEAR_MISS, Rectangle, Segment};
use super::pool::{Pool, Span};

/// How many consecutive pieces share a bounding rectangle. They lie close together, because they were cut one
/// after another.
const BUNDLE: usize = 16;
/// The most sectors of one polygon.
pub(super) const MAX_SECTORS: u32 = 512;
/// A piece's number holds its place in its sector in this many bits, and the sector's place above them.
const PLACE_BITS: u32 = 22;

#[derive(Default)]
pub(super) struct CellGraph {
    /// The cells. The first are one for each polygon, and each of those is in use while its polygon is uncut.
    pub cells: Pool<NavCell>,
    pub edges: Pool<Edge>,
    pub portals: Pool<Portal>,
    pub sectors: Pool<Sector>,
    /// What each polygon consists of: its own cell, or else its sectors, which are numbered after the polygons.
    pub pieces: Vec<Span>,
    /// How many cells are in use.
    pub live_count: usize,
    /// Each polygon's portals while it and its neighbours are uncut.
    pub imported_portals: Vec<Span>,
    /// For each piece: its bounding rectangle, and that of the bundle of pieces that starts with it.
    rectangles: Vec<[Rectangle; 2]>,
}

/// A convex part of a polygon, which is cut by itself. A polygon with several sectors is *divided*.
#[derive(Clone, Copy, Default)]
pub(super) struct Sector {
    /// The sector's place in the tree that divides its polygon.
    pub node: u32,
    pub region: Rectangle,
    pub cells: Span,
    /// The cuts that the sector took.
    pub cuts: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct NavCell {
    pub edges: Span,
    pub portals: Span,
    pub polygon: u32,
    pub piece: u32,
    pub area: u8,
    pub has_links: bool,
}

/// An opening from one cell into the next. Seen by someone who leaves through it, the segment starts on the
/// right and ends on the left.
#[derive(Clone, Copy, Default)]
pub(super) struct Portal {
    pub segment: Segment,
    /// The cell that the portal leads into.
    pub to: u32,
    /// The number of the seam if the portal is a whole seam, and otherwise `NONE`.
    pub seam: u32,
}

impl CellGraph {
    #[inline]
    pub fn outline(&self, cell: u32) -> &[Edge] {
        &self.edges[self.cells[cell].edges]
    }

    #[inline]
    pub fn portals_of(&self, cell: u32) -> &[Portal] {
        &self.portals[self.cells[cell].portals]
    }

    /// What a polygon consists of, for [`find_near`](Self::find_near).
    #[inline]
    pub fn pieces(&self, polygon: u32) -> Span {
        self.pieces[polygon as usize]
    }

    #[inline]
    pub fn is_whole(&self, polygon: u32) -> bool {
        self.pieces(polygon).start == polygon
    }

    #[inline]
    pub fn is_divided(&self, polygon: u32) -> bool {
        self.pieces(polygon).len > 1
    }

    pub fn whole(polygon: u32) -> Span {
        Span {
            start: polygon,
            len: 1,
        }
    }

    #[inline]
    fn slots_in(&self, pieces: Span) -> Option<Span> {
        let start = pieces.start.checked_sub(self.pieces.len() as u32)?;
        Some(Span { start, ..pieces })
    }

    /// A polygon's span of `sectors`, which is empty if it is whole.
    #[inline]
    pub fn sector_slots(&self, polygon: u32) -> Span {
        self.slots_in(self.pieces(polygon)).unwrap_or_default()
    }

    #[inline]
    pub fn sectors_of(&self, polygon: u32) -> &[Sector] {
        &self.sectors[self.sector_slots(polygon)]
    }

    /// The cells of one sector or one whole polygon, given in the form of [`pieces`](Self::pieces).
    pub fn cells_of_part(&self, part: Span) -> Span {
        self.slots_in(part)
            .map_or(part, |slots| self.sectors[slots.start].cells)
    }

    /// The cell with a piece number, or the polygon's own if it has no such piece.
    #[inline]
    pub fn cell_of_piece(&self, polygon: u32, piece: u32) -> u32 {
        let place = piece % (1 << PLACE_BITS);
        match self.sectors_of(polygon).get((piece >> PLACE_BITS) as usize) {
            Some(sector) if place < sector.cells.len => sector.cells.start + place,
            _ => polygon,
        }
    }

    /// Gives a polygon a new list of sectors, or makes it whole if there are none.
    pub fn set_sectors(&mut self, polygon: u32, sectors: &[Sector]) {
        self.sectors.free(self.sector_slots(polygon));
        if sectors.is_empty() {
            self.pieces[polygon as usize] = Self::whole(polygon);
            return;
        }
        let slots = self.sectors.add(sectors);
        self.pieces[polygon as usize] = Span {
            start: self.pieces.len() as u32 + slots.start,
            ..slots
        };
        (0..slots.len).for_each(|place| self.number_pieces(slots, place));
    }

    /// Puts a sector at a place in a polygon's list.
    pub fn replace_sector(&mut self, polygon: u32, place: u32, sector: Sector) {
        let slots = self.sector_slots(polygon);
        self.sectors[slots.start + place] = sector;
        self.number_pieces(slots, place);
    }

    fn number_pieces(&mut self, slots: Span, place: u32) {
        for (piece, cell) in (place << PLACE_BITS..).zip(self.sectors[slots.start + place].cells.indices()) {
            self.cells[cell].piece = piece;
        }
    }

    /// Stores the cells of one sector.
    pub fn add_cells(&mut self, cells: &[NavCell]) -> Span {
        let added = self.cells.add(cells);
        self.live_count += cells.len();
        self.rectangles
            .resize(self.cells.len() - self.pieces.len(), Default::default());
        let first = added.start as usize - self.pieces.len();
        for (bundle, rectangles) in cells
            .chunks(BUNDLE)
            .zip(self.rectangles[first..].chunks_mut(BUNDLE))
        {
            let mut all = Rectangle::EMPTY;
            for (cell, [own, _]) in bundle.iter().zip(&mut *rectangles) {
                *own = Rectangle::around(&self.edges[cell.edges]);
                all = all.union(*own);
            }
            rectangles[0][1] = all;
        }
        added
    }

    /// Takes the cells of a sector, or that of a whole polygon, out of use.
    pub fn free_cells(&mut self, cells: Span) {
        for cell in cells.indices() {
            self.edges.free(self.cells[cell].edges);
            self.portals.free(std::mem::take(&mut self.cells[cell].portals));
        }
        self.cells.free(cells);
        self.live_count -= cells.len as usize;
    }

    /// Calls `visit` for those of one polygon's `pieces` that may be within `reach` of `point`, until it
    /// returns a value.
    #[inline]
    pub fn find_near<T>(
        &self,
        pieces: Span,
        point: Vec2,
        reach: f32,
        visit: impl FnMut(u32) -> Option<T>,
    ) -> Option<T> {
        self.find_where(pieces, |rectangle| rectangle.is_within(reach, point), visit)
    }

    /// As [`find_near`](Self::find_near), for the cells whose bounding rectangles may pass a test.
    #[inline]
    pub fn find_where<T>(
        &self,
        pieces: Span,
        is_near: impl Fn(&Rectangle) -> bool,
        mut visit: impl FnMut(u32) -> Option<T>,
    ) -> Option<T> {
        let Some(slots) = self.slots_in(pieces) else {
            return pieces.indices().find_map(visit);
        };
        // A cell's corner may be rounded to just outside its sector.
        let mut near = self.sectors[slots]
            .iter()
            .filter(|sector| is_near(&sector.region.grown(NEAR_MISS)));
        near.find_map(|sector| {
            let first = sector.cells.start as usize - self.pieces.len();
            let bundles = self.rectangles[first..][..sector.cells.len as usize].chunks(BUNDLE);
            let numbered = (sector.cells.start..).step_by(BUNDLE).zip(bundles);
            numbered
                .filter(|(_, bundle)| is_near(&bundle[0][1]))
                .find_map(|(first, bundle)| {
                    let near = (first..).zip(bundle).filter(|(_, [own, _])| is_near(own));
                    near.map(|(cell, _)| cell).find_map(&mut visit)
                })
        })
    }

    /// Every cell in use, in an order that does not depend on the history of edits.
    pub fn live_cells(&self) -> impl Iterator<Item = u32> {
        (0..self.pieces.len() as u32).flat_map(|polygon| self.cells_of(polygon))
    }

    pub fn cells_of(&self, polygon: u32) -> impl Iterator<Item = u32> {
        let pieces = self
            .sectors_of(polygon)
            .iter()
            .flat_map(|sector| sector.cells.indices());
        self.is_whole(polygon)
            .then_some(polygon)
            .into_iter()
            .chain(pieces)
    }

    /// Frees everything but the imported items. Every polygon must be uncut.
    pub fn settle(&mut self) {
        self.rectangles = Vec::new();
        self.sectors.settle();
        self.cells.settle();
        self.edges.settle();
        self.portals.settle();
    }
}
