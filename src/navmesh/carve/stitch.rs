//! Finds the portals of new cells, and of the cells round them.
//!
//! Two cells can meet only along a seam or a cut that both have an edge on, so no tolerance decides whether
//! they are neighbours. Both compute their portal from the same numbers, so it is the same in both
//! directions.

use super::sectors::first_inner_line;
use crate::navmesh::NONE;
use crate::navmesh::cell_graph::{CellGraph, Portal};
use crate::navmesh::plane::{Edge, Rectangle, Segment, greater, lesser, sides};
use crate::navmesh::pool::{Span, equal_range};
use crate::navmesh::surface::{Seam, Surface};

/// The shortest portal that carving makes.
const MIN_PORTAL: f32 = 0.001;
/// Cells that share a portal are far nearer to each other than this, in metres.
const NEIGHBOURLY: f32 = 0.1;

/// An edge of a cell that lies along a seam or a cut of the polygon being stitched.
#[derive(Clone, Copy)]
struct FacingEdge {
    line: u32,
    /// The order of insertion, which makes the unstable sort deterministic.
    rank: u32,
    cell: u32,
    edge: Edge,
    side: Segment,
    /// The seam that the cell lies across, if it belongs to another polygon.
    seam: Option<Seam>,
}

/// The cells of a sector, or the one of a whole polygon, that touch a region.
#[derive(Clone, Copy)]
struct StaleCells {
    polygon: u32,
    /// The sector or the whole polygon, in the form that [`CellGraph::pieces`] gives.
    part: Span,
    region: Rectangle,
}

#[derive(Default)]
pub(super) struct Stitcher {
    stale: Vec<StaleCells>,
    cells: Vec<u32>,
    facing: Vec<FacingEdge>,
    portals: Vec<Portal>,
}

impl Stitcher {
    /// Finds the portals of the cells in and beside each of these parts of polygons.
    pub fn stitch_round(
        &mut self,
        surface: &Surface,
        graph: &mut CellGraph,
        replaced: impl Iterator<Item = (u32, Rectangle)>,
    ) {
        self.stale.clear();
        for (polygon, region) in replaced {
            let region = region.grown(NEIGHBOURLY);
            self.list_stale(graph, polygon, region);
            for seam in seams_near(surface, polygon, region) {
                self.list_stale(graph, seam.to, region);
            }
        }
        self.stale.sort_unstable_by_key(|stale| stale.part.start);
        self.stale.dedup_by(|later, first| {
            let is_same = later.part == first.part;
            if is_same {
                first.region = first.region.union(later.region);
            }
            is_same
        });
        for place in 0..self.stale.len() {
            self.stitch(surface, graph, self.stale[place]);
        }
    }

    fn list_stale(&mut self, graph: &CellGraph, polygon: u32, region: Rectangle) {
        let sectors = graph.sectors_of(polygon);
        for (place, start) in graph.pieces(polygon).indices().enumerate() {
            if sectors
                .get(place)
                .is_none_or(|sector| sector.region.overlaps(&region))
            {
                let part = Span { start, len: 1 };
                self.stale.push(StaleCells {
                    polygon,
                    part,
                    region,
                });
            }
        }
    }

    fn stitch(&mut self, surface: &Surface, graph: &mut CellGraph, stale: StaleCells) {
        let polygon = stale.polygon;
        if graph.is_whole(polygon) && surface.seams(polygon).iter().all(|seam| graph.is_whole(seam.to)) {
            graph.portals.free(graph.cells[polygon].portals);
            graph.cells[polygon].portals = graph.imported_portals[polygon as usize];
            return;
        }
        let mut extent = Rectangle::EMPTY;
        self.cells.clear();
        for_each_over(graph, stale.part, stale.region, |cell| {
            self.cells.push(cell);
            extent = extent.union(Rectangle::around(graph.outline(cell)));
        });
        if self.cells.is_empty() {
            return;
        }
        // The portals inside a sector come first in each cell's list, and a sector that was not cut keeps them.
        let is_new = self.cells.iter().any(|&cell| graph.cells[cell].portals.len == 0);
        self.list_facing(surface, graph, (stale, is_new), extent.grown(NEIGHBOURLY));
        let sector = graph.cells_of_part(stale.part).indices();
        let first_inner = first_inner_line(surface.polygon(polygon).edges.len);
        for place in 0..self.cells.len() {
            let cell = self.cells[place];
            self.portals.clear();
            if is_new {
                self.add_portals(graph, cell, |line| line >= first_inner);
            } else {
                let inner = graph
                    .portals_of(cell)
                    .iter()
                    .filter(|portal| sector.contains(&portal.to));
                self.portals.extend(inner);
            }
            self.add_portals(graph, cell, |line| line < first_inner);
            graph.portals.free(graph.cells[cell].portals);
            graph.cells[cell].portals = graph.portals.add(&self.portals);
        }
    }

    /// Lists the portals on those of a cell's edges whose lines pass a test.
    fn add_portals(&mut self, graph: &CellGraph, cell: u32, is_wanted: impl Fn(u32) -> bool) {
        for (edge, side) in sides(graph.outline(cell)).filter(|(edge, _)| is_wanted(edge.line)) {
            let others = &self.facing[equal_range(&self.facing, edge.line, |other| other.line)];
            self.portals.extend(
                others
                    .iter()
                    .filter_map(|other| other.portal_from(graph, cell, edge, side)),
            );
        }
    }

    /// Lists the edges within `extent` that the stale cells may meet.
    fn list_facing(
        &mut self,
        surface: &Surface,
        graph: &CellGraph,
        (stale, is_new): (StaleCells, bool),
        extent: Rectangle,
    ) {
        self.facing.clear();
        let mut list = |pieces, seam, line_of: &dyn Fn(u32) -> Option<u32>| {
            for_each_over(graph, pieces, extent, |cell| {
                for (&edge, side) in sides(graph.outline(cell)) {
                    let rank = self.facing.len() as u32;
                    self.facing.extend(line_of(edge.line).map(|line| FacingEdge {
                        line,
                        rank,
                        cell,
                        edge,
                        side,
                        seam,
                    }));
                }
            });
        };
        let edge_count = surface.polygon(stale.polygon).edges.len;
        let between_sectors = edge_count..first_inner_line(edge_count);
        if is_new {
            list(stale.part, None, &|line| {
                (line >= between_sectors.end).then_some(line)
            });
        }
        if graph.is_divided(stale.polygon) {
            list(graph.pieces(stale.polygon), None, &|line| {
                between_sectors.contains(&line).then_some(line)
            });
        }
        for &seam in seams_near(surface, stale.polygon, extent) {
            list(graph.pieces(seam.to), Some(seam), &|line| {
                (line == seam.to_edge).then_some(seam.edge)
            });
        }
        self.facing
            .sort_unstable_by_key(|facing| (facing.line, facing.rank));
    }
}

fn seams_near(surface: &Surface, polygon: u32, region: Rectangle) -> impl Iterator<Item = &Seam> {
    surface.seams(polygon).iter().filter(move |seam| {
        let Segment { start, end } = seam.segment;
        region.overlaps(&Rectangle::at(start).union(Rectangle::at(end)))
    })
}

fn for_each_over(graph: &CellGraph, pieces: Span, region: Rectangle, mut visit: impl FnMut(u32)) {
    graph.find_where(
        pieces,
        |rectangle| rectangle.overlaps(&region),
        |cell| {
            visit(cell);
            None::<()>
        },
    );
}

impl FacingEdge {
    fn portal_from(&self, graph: &CellGraph, cell: u32, edge: &Edge, side: Segment) -> Option<Portal> {
        let rank = |cell: u32| (graph.cells[cell].polygon, graph.cells[cell].piece);
        let is_first = rank(cell) < rank(self.cell);
        // The line as the first of the two cells sees it.
        let axis = match self.seam {
            Some(Seam {
                segment, to, number, ..
            }) if graph.is_whole(to) && graph.is_whole(rank(cell).0) => {
                return Some(Portal {
                    segment,
                    to,
                    seam: number,
                });
            }
            Some(seam) if is_first => seam.segment,
            Some(seam) => seam.segment.reversed(),
            None if edge.normal == self.edge.normal => return None,
            None if is_first => side,
            None => self.side,
        };
        let (own, theirs) = (axis.shadow(side), axis.shadow(self.side));
        let (from, to) = (greater(own.0, theirs.0), lesser(own.1, theirs.1));
        let shared = Segment::new(axis.at(from), axis.at(to));
        ((to - from) * axis.length() > MIN_PORTAL).then(|| Portal {
            segment: if is_first { shared } else { shared.reversed() },
            to: self.cell,
            seam: self
                .seam
                .filter(|_| shared == axis)
                .map_or(NONE, |seam| seam.number),
        })
    }
}
