//! A carved mesh in the form of an imported one, so that landmarks can be measured on it.
//!
//! Landmarks have distances for the ends of the seams between convex *regions*. Those are usually the polygons.
//! Here each cell is a region and each portal a seam, numbered in an order that does not depend on earlier edits.

use crate::navmesh::NONE;
use crate::navmesh::cell_graph::CellGraph;
use crate::navmesh::pool::Span;
use crate::navmesh::surface::Seam;

pub(in crate::navmesh) struct CellRegions {
    /// The seams and the area of each region.
    pub(super) regions: Vec<(Span, u8)>,
    pub(super) seams: Vec<Seam>,
    /// One more than the highest number of a seam.
    pub(super) row_count: usize,
    region_of_cell: Vec<u32>,
    seam_of_portal: Vec<u32>,
}

impl CellRegions {
    pub fn new(graph: &CellGraph) -> Self {
        let (mut regions, mut seams) = (Vec::with_capacity(graph.live_count), Vec::new());
        let (mut region_of_cell, mut seam_of_portal) =
            (vec![0; graph.cells.len()], vec![NONE; graph.portals.len()]);
        let mut row_count = 0;
        for cell in graph.live_cells() {
            let first = seams.len();
            for passage in graph.cells[cell].portals.indices() {
                let portal = &graph.portals[passage];
                let mut beyond = graph.cells[portal.to].portals.indices();
                let reverse = beyond.find(|&other| {
                    graph.portals[other].to == cell
                        && graph.portals[other].segment == portal.segment.reversed()
                });
                let number = match reverse.map_or(NONE, |reverse| seam_of_portal[reverse as usize]) {
                    NONE => {
                        row_count += 2;
                        row_count - 2
                    }
                    of_reverse => of_reverse ^ 1,
                };
                seam_of_portal[passage as usize] = number;
                seams.push(Seam {
                    segment: portal.segment,
                    number,
                    ..Seam::default()
                });
            }
            region_of_cell[cell as usize] = regions.len() as u32;
            regions.push((Span::between(first, seams.len()), graph.cells[cell].area));
        }
        Self {
            regions,
            seams,
            row_count: row_count as usize,
            region_of_cell,
            seam_of_portal,
        }
    }

    #[inline]
    pub fn of_cell(&self, cell: u32) -> u32 {
        self.region_of_cell[cell as usize]
    }

    #[inline]
    pub(super) fn seams_of(&self, region: u32) -> &[Seam] {
        self.regions[region as usize].0.of(&self.seams)
    }

    #[inline]
    pub(super) fn seam_of(&self, portal: u32) -> u32 {
        self.seam_of_portal[portal as usize]
    }
}
