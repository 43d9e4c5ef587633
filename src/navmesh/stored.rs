//! Navmeshes, obstacles and links as snapshots store them.
//!
//! Each position is where it would be had the world's origin never been shifted.

use glam::{DVec3, Quat, Vec3};

use super::{LinkId, MeshId, ObstacleId, ObstacleShape};
use crate::arena::Arena;
use crate::snapshot::record;

record! {
    #[derive(Default)]
    pub(crate) struct Section {
        /// The sum of all shifts of the origin.
        shift: DVec3,
        meshes: Arena<MeshId, Mesh>,
        obstacles: Arena<ObstacleId, Obstacle>,
        links: Arena<LinkId, Link>,
    }
    added {
        has_ticked: bool = false,
    }
}

record! {
    /// A navmesh, whose triangles the level must supply.
    pub(crate) struct Mesh {
        fingerprint: u64,
        /// Where the mesh's own coordinates start.
        anchor: DVec3,
        area_costs: [f32; 32],
        /// The radius and height that it was baked for. Version 1 lacks them.
        agent_size: Option<[f32; 2]>,
    }
    added {
        /// How the triangles were shared out among tiles.
        tiling: u64 = 0,
        seconds_without_landmarks: f32 = 0.0,
        seconds_until_tuned: f32 = 0.0,
        /// Older saves start with a wait, so that opening one measures nothing.
        seconds_until_settled: f32 = 2.0,
    }
}

record! {
    pub(crate) struct Obstacle {
        shape: ObstacleShape,
        center: DVec3,
        rotation: Quat,
        size: Vec3,
    }
    added {
        break_cost: f32 = 0.0,
    }
}

record! {
    pub(crate) struct Link {
        mesh: MeshId,
        ends: [DVec3; 2],
        two_way: bool,
        enabled: bool,
        area: u32,
    }
    added {
        width: f32 = 0.0,
        cost: f32 = 0.0,
        fixed_cost: f32 = 0.0,
        crossing_time: f32 = 0.0,
    }
}
