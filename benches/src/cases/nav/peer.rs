//! DetourCrowd, through `peers/crowd.cpp`.

use std::ffi::c_void;
use std::marker::PhantomData;

use foewise::glam::Vec3;

use super::scene::{Scene, TICK_SECONDS};
use crate::cases::navmesh::detour::DetourMesh;

unsafe extern "C" {
    fn crowd_mask_polygons(mesh: *mut c_void, polygons: *const u32, count: i32);
    fn crowd_create(
        mesh: *mut c_void,
        starts: *const Vec3,
        count: i32,
        chases: i32,
        seed: u32,
    ) -> *mut c_void;
    fn crowd_send(crowd: *mut c_void, goals: *const Vec3, speed: f32);
    fn crowd_tick(crowd: *mut c_void, players: *const Vec3, player_count: i32, seconds: f32);
    fn crowd_positions(crowd: *mut c_void, positions: *mut Vec3);
    fn crowd_destroy(crowd: *mut c_void);
}

pub struct DetourCrowd<'a> {
    crowd: *mut c_void,
    scene: &'a Scene,
    tick: usize,
    level: PhantomData<&'a DetourMesh>,
}

impl<'a> DetourCrowd<'a> {
    pub fn new(level: &'a DetourMesh, scene: &'a Scene, seed: u64) -> Self {
        let masked = &scene.level.masked_polygons;
        // SAFETY: the polygons are as many as the count says, and Detour checks their numbers.
        unsafe { crowd_mask_polygons(level.as_ptr(), masked.as_ptr(), masked.len() as i32) };
        let (starts, chases) = (&scene.starts, i32::from(!scene.players.is_empty()));
        // SAFETY: the starts are as many as the count says, and the level outlives the crowd.
        let crowd = unsafe {
            crowd_create(
                level.as_ptr(),
                starts.as_ptr(),
                starts.len() as i32,
                chases,
                seed as u32,
            )
        };
        Self {
            crowd,
            scene,
            tick: 0,
            level: PhantomData,
        }
    }

    /// Sends each agent to a goal of its own, in place of wandering.
    pub fn send(&mut self, goals: &[Vec3], speed: f32) {
        assert_eq!(goals.len(), self.scene.starts.len());
        // SAFETY: there is a goal for each agent.
        unsafe { crowd_send(self.crowd, goals.as_ptr(), speed) };
    }

    pub fn tick(&mut self) {
        let players = self.scene.players_at(self.tick);
        // SAFETY: the crowd lives until `drop`, and the players are as many as the count says.
        unsafe { crowd_tick(self.crowd, players.as_ptr(), players.len() as i32, TICK_SECONDS) };
        self.tick += 1;
    }

    pub fn positions(&self) -> Vec<Vec3> {
        let mut positions = vec![Vec3::ZERO; self.scene.starts.len()];
        // SAFETY: there is room for each agent's position.
        unsafe { crowd_positions(self.crowd, positions.as_mut_ptr()) };
        positions
    }
}

impl Drop for DetourCrowd<'_> {
    fn drop(&mut self) {
        // SAFETY: nothing uses the crowd after this.
        unsafe { crowd_destroy(self.crowd) };
    }
}
