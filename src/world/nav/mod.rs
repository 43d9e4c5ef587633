//! The world's methods for agents and nav enemies: time, events and the origin.

mod agents;
mod combat;
mod enemies;
mod guided;
mod host;
mod targets;

use glam::Vec3;

use super::World;
use crate::crowd::{CrowdDef, CrowdStats, StepContext};
use crate::limits::MAX_TICK_SECONDS;
use crate::nav_enemy::{Happening, NavEvent};
use crate::navmesh::MeshChange;
use crate::{Result, check};

/// A longer tick is split into equal steps, since avoidance is stable only for steps up to about this long.
const MAX_STEP_SECONDS: f32 = 0.04;
/// A shorter tick is a pause.
const MIN_STEP_SECONDS: f32 = 1.0e-6;

impl World {
    /// Advances every agent, nav enemy and held step. Collect the [events](Self::drain_nav_events) afterwards.
    ///
    /// Zero seconds is a pause. Time beyond [`MAX_TICK_SECONDS`] is dropped.
    pub fn tick(&mut self, seconds: f32) -> Result<()> {
        self.check_tick(seconds)?;
        self.crowd.clock.tick += 1;
        if seconds < MIN_STEP_SECONDS {
            return Ok(());
        }
        let seconds = seconds.min(MAX_TICK_SECONDS);
        self.advance_navmeshes(seconds);
        let steps = (seconds / MAX_STEP_SECONDS).ceil();
        for _ in 0..steps as u32 {
            self.step(seconds / steps);
        }
        self.interactors.advance_holds(&self.colliders, seconds);
        Ok(())
    }

    /// Every reason for which a tick can be refused.
    pub(super) fn check_tick(&self, seconds: f32) -> Result<()> {
        check::within("seconds", seconds, 0.0..=f32::MAX)?;
        self.interactors.check_tick()?;
        self.nav_enemies.events.ensure_room()
    }

    fn step(&mut self, seconds: f32) {
        let (chunk_length, thread_count) =
            (self.crowd.chunk_length(), self.crowd.thread_count(&self.workers));
        let (world, prepare_passes) = self.crowd.begin_step(seconds, &self.navmeshes, &self.colliders);
        self.nav_enemies.think(
            prepare_passes,
            chunk_length,
            thread_count,
            world,
            &self.teams,
            &mut self.workers,
        );
        self.crowd
            .finish_step(&self.navmeshes, &mut self.colliders, &mut self.workers);
        self.queue_agent_events();
        let world = StepContext {
            clock: &self.crowd.clock,
            targets: &self.crowd.targets,
            meshes: &self.navmeshes,
            colliders: &self.colliders,
        };
        self.nav_enemies.coordinate(&self.crowd, &world);
    }

    pub(super) fn queue_agent_events(&mut self) {
        for (agent, event) in self.crowd.events.drain(..) {
            let what = Happening::Agent(event);
            self.nav_enemies.events.push(NavEvent::new(agent, what));
        }
    }

    /// Takes the events of agents and nav enemies, oldest first.
    pub fn drain_nav_events(&mut self) -> impl ExactSizeIterator<Item = NavEvent> + '_ {
        self.nav_enemies.events.drain()
    }

    /// Counts of the path searches that the world's agents have made so far.
    pub fn crowd_stats(&self) -> CrowdStats {
        self.crowd.stats()
    }

    /// The settings that all agents share.
    pub fn crowd_def(&self) -> CrowdDef {
        self.crowd.def
    }

    /// Changes the settings that all agents share. Snapshots hold them.
    pub fn set_crowd_def(&mut self, def: &CrowdDef) -> Result<()> {
        def.check()?;
        self.crowd.def = *def;
        Ok(())
    }

    /// Adds `offset` to every position in the world, for a floating origin. Tile maps are in cells, and stay.
    pub fn shift_origin(&mut self, offset: Vec3) -> Result<()> {
        check::position("offset", offset)?;
        self.check_interaction_shift(offset)?;
        let targets = self.crowd.targets.all.iter().map(|(_, target)| target.position);
        for position in self.crowd.iter().map(|agent| agent.feet()).chain(targets) {
            check::position("a shifted agent or target", position + offset)?;
        }
        // This is the last step that can fail. It calls `navmesh_changed`, which moves the agents.
        self.shift_navmeshes(offset)?;
        self.shift_interaction(offset);
        Ok(())
    }

    pub(super) fn navmesh_changed(&mut self, change: MeshChange) {
        if let MeshChange::Shifted { offset } = change {
            self.nav_enemies.shift(offset);
        }
        self.crowd.mesh_changed(change, &self.navmeshes);
        self.queue_agent_events();
    }
}
