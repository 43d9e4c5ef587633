//! Detour, through `peers/detour.cpp`.

use std::ffi::c_void;

use anyhow::{Result, ensure};
use foewise::glam::Vec3;
use foewise::navmesh::AreaMask;
use foewise_testkit::{data_path, obj};

pub const CORNERS: usize = 6;
const NO_INDEX: u16 = u16::MAX;

unsafe extern "C" {
    fn detour_mesh_create(
        vertices: *const Vec3,
        vertex_count: i32,
        corners: *const [u16; CORNERS],
        areas: *const u8,
        polygon_count: i32,
        links: *const [Vec3; 2],
        link_count: i32,
    ) -> *mut c_void;
    fn detour_mesh_destroy(mesh: *mut c_void);
    fn detour_queries_create(mesh: *const c_void) -> *mut c_void;
    fn detour_queries_destroy(queries: *mut c_void);
    fn detour_nearest(queries: *mut c_void, point: &Vec3, nearest: &mut Vec3) -> u32;
    fn detour_path(queries: *mut c_void, start: &Vec3, goal: &Vec3) -> f32;
    fn detour_corners(queries: *mut c_void, count: &mut i32) -> *const Vec3;
    fn detour_set_area_cost(queries: *mut c_void, area: i32, cost: f32);
    fn detour_set_mask(queries: *mut c_void, mask: u16);
}

/// Convex polygons of up to six corners. They are joined only where they share two indices.
#[derive(Clone)]
pub struct Polygons {
    pub vertices: Vec<Vec3>,
    pub corners: Vec<Vec<u32>>,
    /// The area of each, below 16, or none if all are in area 0.
    pub areas: Vec<u8>,
}

impl Polygons {
    /// Loads the merged polygons of a public navmesh, such as `iron_harvest`.
    pub fn public(name: &str) -> Result<Self> {
        let (vertices, corners) = obj::read_polygons(&data_path(&format!("navmesh/{name}.polygons.obj"))?)?;
        Ok(Self {
            vertices,
            corners,
            areas: Vec::new(),
        })
    }
}

pub struct DetourMesh {
    mesh: *mut c_void,
    queries: *mut c_void,
}

impl DetourMesh {
    pub fn public(name: &str) -> Result<Self> {
        Self::with_links(&Polygons::public(name)?, &[])
    }

    /// Takes [`Polygons`] that are all in area 0.
    pub fn new(vertices: &[Vec3], polygons: &[Vec<u32>]) -> Result<Self> {
        let (vertices, corners, areas) = (vertices.to_vec(), polygons.to_vec(), Vec::new());
        Self::with_links(
            &Polygons {
                vertices,
                corners,
                areas,
            },
            &[],
        )
    }

    /// Each link leads both ways between two points.
    pub fn with_links(ground: &Polygons, links: &[[Vec3; 2]]) -> Result<Self> {
        let Polygons {
            vertices,
            corners: polygons,
            areas,
        } = ground;
        let is_sound = |polygon: &Vec<u32>| {
            (3..=CORNERS).contains(&polygon.len())
                && polygon.iter().all(|&index| (index as usize) < vertices.len())
        };
        ensure!(
            (1..NO_INDEX.into()).contains(&vertices.len()) && polygons.iter().all(is_sound),
            "Detour cannot hold this mesh"
        );
        let pad = |polygon: &Vec<u32>| {
            std::array::from_fn(|corner| polygon.get(corner).map_or(NO_INDEX, |&index| index as u16))
        };
        let corners: Vec<[u16; CORNERS]> = polygons.iter().map(pad).collect();
        let mut areas = areas.clone();
        areas.resize(corners.len(), 0);
        // SAFETY: the counts are the slices' own, and every index was checked.
        let mesh = unsafe {
            detour_mesh_create(
                vertices.as_ptr(),
                vertices.len() as i32,
                corners.as_ptr(),
                areas.as_ptr(),
                corners.len() as i32,
                links.as_ptr(),
                links.len() as i32,
            )
        };
        ensure!(!mesh.is_null(), "Detour refused the mesh");
        // SAFETY: the mesh is live, and `drop` frees it after the queries.
        let queries = unsafe { detour_queries_create(mesh) };
        Ok(Self { mesh, queries })
    }

    /// The `dtNavMesh`, for another driver.
    pub fn as_ptr(&self) -> *mut c_void {
        self.mesh
    }

    /// The nearest point of the polygons that are within 2 m along each axis.
    pub fn nearest(&self, point: Vec3) -> Option<Vec3> {
        let mut nearest = Vec3::ZERO;
        // SAFETY: the queries are live, and `Self` is not shared between threads.
        let polygon = unsafe { detour_nearest(self.queries, &point, &mut nearest) };
        (polygon != 0).then_some(nearest)
    }

    /// The length of a complete path.
    pub fn path(&self, start: Vec3, goal: Vec3) -> Option<f32> {
        // SAFETY: as in `nearest`.
        Some(unsafe { detour_path(self.queries, &start, &goal) }).filter(|&length| length >= 0.0)
    }

    /// The corners of a complete path.
    pub fn corners(&self, start: Vec3, goal: Vec3) -> Option<Vec<Vec3>> {
        self.path(start, goal)?;
        let mut count = 0;
        // SAFETY: the driver holds that many corners until the next path.
        Some(unsafe {
            let first = detour_corners(self.queries, &mut count);
            std::slice::from_raw_parts(first, count as usize).to_vec()
        })
    }

    pub fn set_area_cost(&mut self, area: u8, cost: f32) {
        assert!(area < 16);
        // SAFETY: as in `nearest`, and Detour has that area.
        unsafe { detour_set_area_cost(self.queries, area.into(), cost) }
    }

    pub fn set_mask(&mut self, mask: AreaMask) {
        // SAFETY: as in `nearest`.
        unsafe { detour_set_mask(self.queries, mask.0 as u16) }
    }
}

impl Drop for DetourMesh {
    fn drop(&mut self) {
        // SAFETY: both were made by `new`, and are freed once.
        unsafe {
            detour_queries_destroy(self.queries);
            detour_mesh_destroy(self.mesh);
        }
    }
}
