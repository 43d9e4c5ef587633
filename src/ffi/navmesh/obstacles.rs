//! Obstacles, which cut every navmesh that they stand on.

use crate::ffi::pointers::{convert_all, out, slice, slice_out};
use crate::ffi::registry::{Session, tell_exists, with_world};
use crate::ffi::status::{Outcome, guard};
use crate::ffi::{Code, Flag, FoewiseQuat, FoewiseVec3, FoewiseWorldId, Handle, Status};
use crate::navmesh::{ObstacleDef, ObstacleId, ObstacleShape};

/// The settings of an obstacle. Each navmesh widens it by its own agent radius.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseObstacleDef {
    /// Its shape.
    pub shape: Code<ObstacleShape>,
    /// Its centre.
    pub center: FoewiseVec3,
    /// Its rotation.
    pub rotation: FoewiseQuat,
    /// Its full extent along each of its own axes.
    pub size: FoewiseVec3,
}

/// New settings for one obstacle.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseObstacleUpdate {
    /// The obstacle to change.
    pub obstacle: Handle<ObstacleId>,
    /// Its settings.
    pub def: FoewiseObstacleDef,
}

impl FoewiseObstacleDef {
    fn encode(def: ObstacleDef) -> Self {
        Self {
            shape: Code::new(def.shape as u32),
            center: def.center.into(),
            rotation: def.rotation.into(),
            size: def.size.into(),
        }
    }

    fn decode(&self) -> Outcome<ObstacleDef> {
        Ok(ObstacleDef {
            shape: self.shape.decode("shape", ObstacleShape::from_repr)?,
            center: self.center.into(),
            rotation: self.rotation.into(),
            size: self.size.into(),
        })
    }
}

/// Gives the default settings of an obstacle: a cube of one metre at the origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_obstacle_def_default(out_def: *mut FoewiseObstacleDef) -> Status {
    guard(|| {
        unsafe { out("out_def", out_def) }?.write(FoewiseObstacleDef::encode(ObstacleDef::default()));
        Ok(())
    })
}

/// Cuts obstacles out of every navmesh. Writes an id for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_obstacles_add(
    world: FoewiseWorldId,
    defs: *const FoewiseObstacleDef,
    count: i32,
    out_obstacles: *mut Handle<ObstacleId>,
) -> Status {
    with_world(world, |Session { world, tag, buffers }| {
        let defs = unsafe { slice("defs", defs, count) }?;
        let outputs = unsafe { slice_out("out_obstacles", out_obstacles, count) }?;
        let batch = &mut buffers.navmesh.obstacles;
        batch.add(*tag, defs, outputs, FoewiseObstacleDef::decode, |defs, added| {
            world.add_obstacles(defs, added)
        })
    })
}

/// Moves or reshapes obstacles. One whose settings are unchanged costs nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_obstacles_set_defs(
    world: FoewiseWorldId,
    updates: *const FoewiseObstacleUpdate,
    count: i32,
) -> Status {
    with_world(world, |Session { world, tag, buffers }| {
        let inputs = unsafe { slice("updates", updates, count) }?;
        let updates = &mut buffers.navmesh.obstacles.updates;
        convert_all("updates", inputs, updates, |update| {
            Ok((tag.id("obstacle", update.obstacle)?, update.def.decode()?))
        })?;
        Ok(world.set_obstacle_defs(updates)?)
    })
}

/// Removes obstacles, and gives back the ground that they took.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_obstacles_remove(
    world: FoewiseWorldId,
    obstacles: *const Handle<ObstacleId>,
    count: i32,
) -> Status {
    with_world(world, |Session { world, tag, buffers }| {
        let obstacles = unsafe { slice("obstacles", obstacles, count) }?;
        Ok(world.remove_obstacles(tag.ids("obstacles", obstacles, &mut buffers.navmesh.obstacles.ids)?)?)
    })
}

/// Tells whether an id names an obstacle of this world that still exists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_obstacle_exists(
    world: FoewiseWorldId,
    obstacle: Handle<ObstacleId>,
    out_exists: *mut Flag,
) -> Status {
    unsafe {
        tell_exists(world, obstacle, out_exists, |world, id| {
            world.navmeshes().obstacle_exists(id)
        })
    }
}

/// Gives the settings of an obstacle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_obstacle_get_def(
    world: FoewiseWorldId,
    obstacle: Handle<ObstacleId>,
    out_def: *mut FoewiseObstacleDef,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        let def = world.navmeshes().obstacle_def(tag.id("obstacle", obstacle)?)?;
        unsafe { out("out_def", out_def) }?.write(FoewiseObstacleDef::encode(def));
        Ok(())
    })
}
