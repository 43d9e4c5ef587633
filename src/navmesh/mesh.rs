//! One navmesh, and the conversions between its own coordinates and the world's.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Location;
use super::active_links::ActiveLinks;
use super::carve::Carving;
use super::cell_graph::CellGraph;
use super::costs::{AreaCosts, PLAIN_COSTS};
use super::fingerprint::Fingerprint;
use super::import::Imported;
use super::late_landmarks::LateLandmarks;
use super::plane::{Aabb, MAX_STEP, fan, greater};
use super::polygon_grid::PolygonGrid;
use super::random_point::FloodFill;
use super::search::{HeuristicCache, Landmarks, SearchTree, StampedTable};
use super::settled_landmarks::SettledLandmarks;
use super::surface::Surface;
use super::tuned_landmarks::TunedLandmarks;
use super::zones::{ReachabilityCache, Zones};
use crate::id::define_id;
use crate::limits::MAX_NAVMESH_AGENT_SIZE;
use crate::settings::settings;

define_id!(
    /// Names a navmesh.
    MeshId,
    "navmesh"
);

/// The least skin, in metres. A large mesh needs more, because its coordinates round more coarsely.
const MIN_SKIN: f32 = 0.0005;

/// The agent type that a navmesh was baked for. The default is Unity's Humanoid.
#[settings]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshDef {
    /// The agent type's radius. Obstacles are widened by this much.
    #[setting(default = 0.5, range = 0.0..=MAX_NAVMESH_AGENT_SIZE, unit = "metres")]
    pub agent_radius: f32,

    /// The agent type's height. Obstacles that hang higher than this above the mesh do not cut it.
    #[setting(default = 2.0, range = 0.0..=MAX_NAVMESH_AGENT_SIZE, unit = "metres")]
    pub agent_height: f32,

    /// The step height of the bake. Open edges that lie along each other, as at the borders of tiles, are
    /// joined if their heights differ by no more. Zero stands for the default.
    #[setting(default = 0.75, range = 0.0..=MAX_NAVMESH_AGENT_SIZE, unit = "metres")]
    pub step_height: f32,
}

impl MeshDef {
    pub(super) fn step(&self) -> f32 {
        if self.step_height > 0.0 {
            self.step_height
        } else {
            MAX_STEP
        }
    }
}

/// The working memory of navmesh queries. One scratch serves any mesh, and stops allocating once it has grown.
#[derive(Default)]
pub struct Scratch {
    pub(super) tree: SearchTree,
    pub(super) heuristic_cache: HeuristicCache,
    pub(super) came_in: StampedTable<u32>,
    pub(super) arrivals: StampedTable<u32>,
    pub(super) flood: FloodFill,
    pub(super) reachability: ReachabilityCache,
}

/// A triangle of the mesh as obstacles have left it, for drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshTriangle {
    /// The triangle's corners in the world, clockwise from above.
    pub corners: [Vec3; 3],
    /// The triangle's area, from 0 to 31.
    pub area: u32,
    /// The triangle's island. Triangles with the same number are connected without links.
    pub island: u32,
}

/// The ground that one type of agent can walk on. Lengths are in metres, measured in XZ.
pub struct Mesh {
    pub(super) def: MeshDef,
    pub(super) fingerprint: Fingerprint,
    pub(super) tiling: u64,
    /// Where the mesh's own coordinates start in the world. A shift changes nothing else.
    pub(super) origin: Vec3,
    pub(super) bounds: Aabb,
    /// How far rounding may leave a point outside its cell.
    pub(super) skin: f32,
    pub(super) surface: Surface,
    pub(super) grid: PolygonGrid,
    pub(super) graph: CellGraph,
    pub(super) zones: Zones,
    pub(super) active_links: ActiveLinks,
    pub(super) landmarks: Landmarks,
    pub(super) late_landmarks: LateLandmarks,
    pub(super) tuned: TunedLandmarks,
    pub(super) settled: SettledLandmarks,
    pub(super) costs: AreaCosts,
    pub(super) carving: Carving,
}

impl Mesh {
    /// A mesh with no obstacles, links or landmarks.
    pub(super) fn new(def: &MeshDef, imported: Imported) -> Self {
        let Imported {
            origin,
            fingerprint,
            tiling,
            surface,
            grid,
        } = imported;
        let bounds = surface.bounds();
        let extent = (bounds.max - bounds.min).xz().max_element();
        let mut mesh = Self {
            def: *def,
            fingerprint,
            tiling,
            origin,
            bounds,
            skin: greater(MIN_SKIN, 2.0 * f32::EPSILON * extent),
            surface,
            grid,
            graph: CellGraph::default(),
            zones: Zones::default(),
            active_links: ActiveLinks::default(),
            landmarks: Landmarks::default(),
            late_landmarks: LateLandmarks::InUse,
            tuned: TunedLandmarks::default(),
            settled: SettledLandmarks::default(),
            costs: PLAIN_COSTS,
            carving: Carving::default(),
        };
        mesh.build_graph();
        mesh.zones = Zones::new(&mesh.surface, &mesh.graph);
        mesh.landmarks = Landmarks::none(&mesh);
        mesh
    }

    /// Measures the landmarks of a new mesh.
    pub(super) fn with_landmarks(mut self) -> Self {
        // A snapshot matches the same triangles anywhere, so landmarks must not be rounded at their origin.
        let origin = std::mem::take(&mut self.origin);
        self.landmarks = Landmarks::new(&self);
        self.origin = origin;
        self
    }

    /// The agent radius that the mesh was baked for, in metres.
    #[inline]
    pub fn agent_radius(&self) -> f32 {
        self.def.agent_radius
    }

    /// The agent height that the mesh was baked for, in metres.
    #[inline]
    pub fn agent_height(&self) -> f32 {
        self.def.agent_height
    }

    /// The step height that the mesh was baked for, in metres.
    #[inline]
    pub fn step_height(&self) -> f32 {
        self.def.step()
    }

    /// The number of convex polygons that the mesh consists of, with its obstacles cut out.
    pub fn polygon_count(&self) -> usize {
        self.graph.live_count
    }

    /// The number of islands: parts of the mesh that are not connected except by links.
    pub fn island_count(&self) -> usize {
        self.zones.island_count()
    }

    /// A number that changes whenever the polygons or links may have, for redrawing. The number differs from
    /// run to run.
    pub fn revision(&self) -> u64 {
        self.zones.revision()
    }

    /// The area that a location is in.
    pub fn area(&self, location: Location) -> u32 {
        self.graph.cells[self.cell_of(location)].area.into()
    }

    /// The whole mesh, with its obstacles cut out.
    pub fn triangles(&self) -> impl Iterator<Item = MeshTriangle> {
        self.graph.live_cells().flat_map(move |cell| {
            fan(self.graph.outline(cell)).map(move |[a, b, c]| MeshTriangle {
                corners: [a, c, b].map(|corner| self.location(cell, corner).point),
                area: self.graph.cells[cell].area.into(),
                island: self.zones.island(cell),
            })
        })
    }

    #[inline]
    pub(super) fn flat(&self, point: Vec3) -> Vec2 {
        point.xz() - self.origin.xz()
    }

    /// The least thickness of a piece that a cut leaves. A point this near to a cell or a portal counts as in
    /// it.
    #[inline]
    pub(super) fn tolerance(&self) -> f32 {
        4.0 * self.skin
    }

    /// The cell of a location. A stale location still gives a valid index.
    #[inline]
    pub(super) fn cell_of(&self, location: Location) -> u32 {
        let polygon = location.polygon.min(self.graph.pieces.len() as u32 - 1);
        self.graph.cell_of_piece(polygon, location.piece)
    }

    #[inline]
    pub(super) fn location(&self, cell: u32, point: Vec2) -> Location {
        let height = self.surface.height(self.graph.cells[cell].polygon, point);
        self.location_at(cell, Vec3::new(point.x, height, point.y))
    }

    #[inline]
    pub(super) fn location_at(&self, cell: u32, point: Vec3) -> Location {
        let cell = &self.graph.cells[cell];
        Location {
            point: point + self.origin,
            polygon: cell.polygon,
            piece: cell.piece,
        }
    }
}
