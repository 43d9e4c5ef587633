//! Limits of navmeshes.

/// The most triangles in one navmesh.
pub const MAX_NAVMESH_TRIANGLES: usize = 1_000_000;

/// The most triangles of height detail in one navmesh.
pub const MAX_DETAIL_TRIANGLES: usize = 16_000_000;

/// The most navmesh builders in one world.
pub const MAX_MESH_BUILDERS: usize = 64;

/// The most vertices in one navmesh, copies included.
pub const MAX_NAVMESH_VERTICES: usize = 3 * MAX_NAVMESH_TRIANGLES;

/// The most navmeshes in a world.
pub const MAX_NAVMESHES: usize = 64;

/// The most obstacles in a world.
pub const MAX_OBSTACLES: usize = 16_384;

/// The most cuts that obstacles take, on all the navmeshes of a world together. A cut is one piece of ground
/// made or tried against an obstacle. A lone obstacle takes about 20 on each mesh, and crossing ones take more.
pub const MAX_OBSTACLE_CUTS: usize = 1 << 21;

/// The most off-mesh links in a world.
pub const MAX_LINKS: usize = 65_536;

/// The longest time that a link may take to cross, in seconds.
pub const MAX_CROSSING_SECONDS: f32 = 3600.0;

/// The number of navmesh areas.
pub const MAX_AREAS: u32 = 32;

/// The highest cost of an area, whose lowest is 1, and the highest fixed cost of a link.
pub const MAX_AREA_COST: f32 = 1.0e6;

/// The largest agent radius or height that a navmesh may be baked for, in metres.
pub const MAX_NAVMESH_AGENT_SIZE: f32 = 1000.0;

/// The farthest that all shifts together may move the origin along any axis, in metres.
pub const MAX_TOTAL_SHIFT: f64 = 1.0e9;
