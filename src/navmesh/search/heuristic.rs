//! Lower bounds on the cost from a search's target, which is where the agent stands.

use glam::{Vec2, Vec3Swizzles};
use wide::f32x4;

use super::cell_regions::CellRegions;
use super::landmarks::{LandmarkBounds, Landmarks};
use super::sample_points::{SamplePoints, min_lanes};
use crate::navmesh::Mesh;
use crate::navmesh::active_links::ActiveLink;
use crate::navmesh::costs::Pricing;
use crate::navmesh::plane::{greater, lesser};
use crate::navmesh::surface::Seam;

/// The convex regions that landmarks were measured on: the mesh's polygons, or else its cells.
#[derive(Clone, Copy)]
pub(super) struct Regions<'a> {
    mesh: &'a Mesh,
    cells: Option<&'a CellRegions>,
}

impl<'a> Regions<'a> {
    #[inline]
    pub fn of_cell(self, cell: u32) -> u32 {
        self.cells.map_or_else(
            || self.mesh.graph.cells[cell].polygon,
            |cells| cells.of_cell(cell),
        )
    }

    #[inline]
    pub fn seams(self, region: u32) -> &'a [Seam] {
        self.cells
            .map_or_else(|| self.mesh.surface.seams(region), |cells| cells.seams_of(region))
    }

    /// The number of the seam that a portal is, or `NONE` if it lies inside a region or is only part of a seam.
    #[inline]
    pub fn seam_of(self, portal: u32) -> u32 {
        self.cells.map_or_else(
            || self.mesh.graph.portals[portal].seam,
            |cells| cells.seam_of(portal),
        )
    }
}

pub(super) struct Heuristic<'a> {
    pub landmarks: &'a Landmarks,
    pub regions: Regions<'a>,
    pub target_region: u32,
    bounds: LandmarkBounds,
    /// The factor that turns the landmarks' distances into costs that are not too high.
    scale: f32,
    target: Vec2,
    least_cost: f32,
    /// A lower bound on the cost of any path over a link that the landmarks do not know.
    pub by_unknown_link: f32,
    /// The same for a link that is cheaper than walking its length.
    pub by_cheap_link: f32,
}

impl<'a> Heuristic<'a> {
    #[inline]
    pub fn new(mesh: &'a Mesh, pricing: &Pricing, cell: u32, target: Vec2) -> Self {
        let scaled = |landmarks, cells| Some((landmarks, cells, scale_for(landmarks, pricing)?));
        let (landmarks, cells, scale) = match mesh.settled_landmarks() {
            Some((settled, cells)) => scaled(settled, Some(cells)),
            None => mesh.tuned_landmarks().and_then(|tuned| scaled(tuned, None)),
        }
        .unwrap_or((&mesh.landmarks, None, pricing.least));
        let regions = Regions { mesh, cells };
        let region = regions.of_cell(cell);
        let links = mesh.active_links.iter().map(|(_, active_link)| active_link);
        Self {
            landmarks,
            regions,
            target_region: region,
            bounds: landmarks.landmark_bounds(
                (region, regions.seams(region)),
                mesh.graph.cells[cell].area,
                target,
            ),
            scale,
            target,
            least_cost: pricing.least,
            by_unknown_link: match landmarks.has_links() {
                true => f32::INFINITY,
                false => least_cost_over(links, pricing, target),
            },
            by_cheap_link: mesh.least_cost_by_cheap_link(pricing, target),
        }
    }

    /// The landmarks' bound for the point of one of their rows.
    #[inline]
    pub fn by_landmarks(&self, row: u32) -> f32 {
        lesser(
            self.landmarks.estimate(row, &self.bounds) * self.scale,
            self.by_unknown_link,
        )
    }

    /// The bounds that straight lines give.
    #[inline]
    pub fn by_lines(&self, points: SamplePoints) -> f32x4 {
        let lengths = (points - SamplePoints::splat(self.target)).length();
        min_lanes(lengths * self.least_cost, f32x4::splat(self.by_cheap_link))
    }

    /// The better of both bounds. Landmarks may underestimate, and a small island has none.
    #[inline]
    pub fn at(&self, row: u32, point: Vec2) -> f32 {
        let by_line = lesser(point.distance(self.target) * self.least_cost, self.by_cheap_link);
        greater(self.by_landmarks(row), by_line)
    }
}

/// The scale at which tuned landmarks serve a walker, who may have costs of its own. There is none if the plain
/// landmarks serve it better.
#[inline]
fn scale_for(tuned: &Landmarks, pricing: &Pricing) -> Option<f32> {
    let ratios = pricing
        .present
        .areas()
        .map(|area| pricing.cost(area) / tuned.cost(area));
    let scale = ratios.fold(f32::MAX, lesser);
    if tuned.has_links() {
        // A link may have a cost that no area changes.
        return Some(lesser(scale, 1.0));
    }
    let least_measured = pricing
        .present
        .areas()
        .map(|area| tuned.cost(area))
        .fold(f32::MAX, lesser);
    (scale >= pricing.least / least_measured).then_some(scale)
}

/// A lower bound on the cost of a path from a point that takes any of these links.
#[inline]
fn least_cost_over<'a>(links: impl Iterator<Item = &'a ActiveLink>, pricing: &Pricing, from: Vec2) -> f32 {
    let costs = links.map(|link| link.entry.xz().distance(from) * pricing.least + link.cost(pricing));
    costs.fold(f32::INFINITY, lesser)
}

impl Mesh {
    /// A lower bound on the cost of a path from a point over a link that is cheaper than walking its length.
    #[inline]
    pub(super) fn least_cost_by_cheap_link(&self, pricing: &Pricing, from: Vec2) -> f32 {
        let is_cheap = |link: &&ActiveLink| link.cost(pricing) < link.length * pricing.least;
        least_cost_over(self.active_links.with_own_costs().filter(is_cheap), pricing, from)
    }
}
