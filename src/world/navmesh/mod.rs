//! Edits of navmeshes, which the world passes on to the agents on them.

use glam::Vec3;

use super::World;
use crate::Result;
use crate::navmesh::{
    Built, LinkDef, LinkId, MeshBuilder, MeshDef, MeshId, NavMeshes, ObstacleDef, ObstacleId, Triangles,
};

impl World {
    /// The navmeshes, for queries.
    pub fn navmeshes(&self) -> &NavMeshes {
        &self.navmeshes
    }

    /// Imports the navmesh of one agent type. The world's obstacles cut it at once.
    pub fn add_mesh(&mut self, def: &MeshDef, triangles: Triangles) -> Result<MeshId> {
        self.edit_navmeshes(|meshes| meshes.add_mesh(Built::import(def, &triangles)?, Vec3::ZERO))
    }

    /// Gives a navmesh new triangles. The mesh keeps its id, links, area costs and agents.
    pub fn replace_mesh(&mut self, id: MeshId, def: &MeshDef, triangles: Triangles) -> Result<()> {
        self.edit_navmeshes(|meshes| meshes.replace_mesh(id, Built::import(def, &triangles)?, Vec3::ZERO))
    }

    /// Starts to build a builder's present tiles on another thread, and to cut this world's obstacles out of them,
    /// after waiting for any earlier build. Where there are no threads, it is left until the mesh is asked for.
    pub fn start_build(&self, builder: &mut MeshBuilder) {
        builder.start(&self.navmeshes);
    }

    /// As [`add_mesh`](Self::add_mesh), with a builder's tiles moved by `offset`. Waits for a build that has
    /// been started.
    pub fn add_built_mesh(&mut self, builder: &mut MeshBuilder, offset: Vec3) -> Result<MeshId> {
        self.edit_navmeshes(|meshes| {
            builder.finish(meshes.displacement(offset), |built| {
                meshes.add_mesh(built, offset)
            })
        })
    }

    /// As [`replace_mesh`](Self::replace_mesh), with a builder's tiles moved by `offset`. Waits for a build
    /// that has been started.
    pub fn replace_built_mesh(&mut self, id: MeshId, builder: &mut MeshBuilder, offset: Vec3) -> Result<()> {
        self.edit_navmeshes(|meshes| {
            builder.finish(meshes.displacement(offset), |built| {
                meshes.replace_mesh(id, built, offset)
            })
        })
    }

    /// Removes a navmesh and its links.
    pub fn remove_mesh(&mut self, id: MeshId) -> Result<()> {
        self.edit_navmeshes(|meshes| meshes.remove_mesh(id))
    }

    /// Sets what a metre costs in one area of a navmesh, from 1 up.
    pub fn set_area_cost(&mut self, id: MeshId, area: u32, cost: f32) -> Result<()> {
        self.edit_navmeshes(|meshes| meshes.set_area_cost(id, area, cost))
    }

    /// Moves every navmesh, obstacle and link, and whoever walks on them, for a floating origin.
    pub fn shift_navmeshes(&mut self, offset: Vec3) -> Result<()> {
        self.edit_navmeshes(|meshes| meshes.shift(offset))
    }

    /// Cuts an obstacle out of every navmesh.
    pub fn add_obstacle(&mut self, def: &ObstacleDef) -> Result<ObstacleId> {
        only_id(|added| self.add_obstacles(&[*def], added))
    }

    /// Adds obstacles, cutting each part of a mesh only once, and passes their ids to `added` in order.
    pub fn add_obstacles(&mut self, defs: &[ObstacleDef], added: impl FnMut(ObstacleId)) -> Result<()> {
        self.edit_navmeshes(|meshes| meshes.add_obstacles(defs, added))
    }

    /// Moves or reshapes obstacles. An obstacle whose settings are unchanged costs nothing.
    pub fn set_obstacle_defs(&mut self, updates: &[(ObstacleId, ObstacleDef)]) -> Result<()> {
        self.edit_navmeshes(|meshes| meshes.set_obstacle_defs(updates))
    }

    /// Removes an obstacle, and restores the ground that it covered.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<()> {
        self.remove_obstacles(&[id])
    }

    /// Removes obstacles, and restores the ground that they covered.
    pub fn remove_obstacles(&mut self, ids: &[ObstacleId]) -> Result<()> {
        self.edit_navmeshes(|meshes| meshes.remove_obstacles(ids))
    }

    /// Adds an off-mesh link.
    pub fn add_link(&mut self, def: &LinkDef) -> Result<LinkId> {
        only_id(|added| self.add_links(&[*def], added))
    }

    /// Adds off-mesh links, and passes their ids to `added` in order.
    pub fn add_links(&mut self, defs: &[LinkDef], added: impl FnMut(LinkId)) -> Result<()> {
        self.edit_navmeshes(|meshes| meshes.add_links(defs, added))
    }

    /// Moves links, or switches them on or off.
    pub fn set_link_defs(&mut self, updates: &[(LinkId, LinkDef)]) -> Result<()> {
        self.edit_navmeshes(|meshes| meshes.set_link_defs(updates))
    }

    /// Removes links.
    pub fn remove_links(&mut self, ids: &[LinkId]) -> Result<()> {
        self.edit_navmeshes(|meshes| meshes.remove_links(ids))
    }

    pub(super) fn advance_navmeshes(&mut self, seconds: f32) {
        self.navmeshes.await_landmarks(seconds);
        self.navmeshes.await_tuning(seconds);
        self.pass_on_changes();
    }

    fn edit_navmeshes<T>(&mut self, edit: impl FnOnce(&mut NavMeshes) -> Result<T>) -> Result<T> {
        let result = edit(&mut self.navmeshes)?;
        self.pass_on_changes();
        Ok(result)
    }

    fn pass_on_changes(&mut self) {
        while let Some(change) = self.navmeshes.next_change() {
            self.navmesh_changed(change);
        }
    }
}

/// Runs a batch of one, and gives the id that it made.
fn only_id<K>(add: impl FnOnce(&mut dyn FnMut(K)) -> Result<()>) -> Result<K> {
    let mut only = None;
    add(&mut |id| only = Some(id))?;
    Ok(only.expect("a batch of one makes an id"))
}
