//! Adding, moving, changing and removing interactors.

use super::{FoewiseChoice, FoewiseRule, FoewiseTool};
use crate::ffi::handle::WorldTag;
use crate::ffi::pointers::{ListOut, convert_all, out, read, slice};
use crate::ffi::registry::{tell_exists, with_world};
use crate::ffi::status::{Outcome, guard};
use crate::ffi::{Code, Flag, FoewiseVec3, FoewiseWorldId, Handle, Status};
use crate::interact::{DistanceMode, InteractorDef, InteractorId, InteractorMove};
use crate::spatial::{Layers, OwnerId};

/// An interactor's place, tools and settings.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseInteractorDef {
    /// The owner of its own colliders, which it never picks and which never block it, or null.
    pub owner: Handle<OwnerId>,
    /// The empty hand.
    pub hand: FoewiseTool,
    /// What it holds, if it is holding anything.
    pub held: FoewiseTool,
    /// Whether it is holding anything.
    pub is_holding: Flag,
    /// Where ranges are measured from.
    pub position: FoewiseVec3,
    /// Where it faces, of any length but zero.
    pub forward: FoewiseVec3,
    /// While it is blocked, nothing happens.
    pub blocked: Flag,
    /// How distances are measured.
    pub distance_mode: Code<DistanceMode>,
    /// The whole width of its view in XZ, in degrees. At 360, facing does not matter.
    pub view_angle: f32,
    /// The layers that it cannot reach through, one bit for each.
    pub blocking_layers: u32,
    /// How much nearer than the focus a rival must be to take its place, in metres.
    pub stickiness: f32,
}

impl FoewiseInteractorDef {
    fn encode(def: &InteractorDef, owner: Handle<OwnerId>) -> Self {
        Self {
            owner,
            hand: def.hand.into(),
            held: def.held.map(FoewiseTool::from).unwrap_or_default(),
            is_holding: def.held.is_some().into(),
            position: def.position.into(),
            forward: def.forward.into(),
            blocked: def.blocked.into(),
            distance_mode: Code::new(def.distance_mode as u32),
            view_angle: def.view_angle,
            blocking_layers: def.blocking_layers.0,
            stickiness: def.stickiness,
        }
    }

    fn decode(&self, world: WorldTag) -> Outcome<InteractorDef> {
        Ok(InteractorDef {
            position: self.position.into(),
            forward: self.forward.into(),
            hand: self.hand.into(),
            held: self.held.only_if(self.is_holding),
            blocked: self.blocked.into(),
            owner: world.optional_id("owner", self.owner)?,
            distance_mode: self
                .distance_mode
                .decode("distance_mode", DistanceMode::from_repr)?,
            view_angle: self.view_angle,
            blocking_layers: Layers(self.blocking_layers),
            stickiness: self.stickiness,
        })
    }
}

/// An interactor's new place.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseInteractorMove {
    /// The interactor.
    pub interactor: Handle<InteractorId>,
    /// Where ranges are measured from.
    pub position: FoewiseVec3,
    /// Where it faces.
    pub forward: FoewiseVec3,
}

/// An interactor's settings, focus and last choice.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseInteractorInfo {
    /// Its place, tools and settings.
    pub def: FoewiseInteractorDef,
    /// What a press would do, as of the last update of the focus.
    pub focus: FoewiseChoice,
    /// What the last press that fired chose.
    pub last_choice: FoewiseChoice,
}

/// Gives the default interactor: at the origin, facing +Z, with an empty hand of range 0.7 that gathers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_interactor_def_default(out_def: *mut FoewiseInteractorDef) -> Status {
    guard(|| {
        let def = FoewiseInteractorDef::encode(&InteractorDef::default(), Handle::NULL);
        unsafe { out("out_def", out_def) }?.write(def);
        Ok(())
    })
}

/// Adds an interactor. `foewise_standard_rules_list` gives the usual rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_interactor_add(
    world: FoewiseWorldId,
    def: *const FoewiseInteractorDef,
    rules: *const FoewiseRule,
    count: i32,
    out_interactor: *mut Handle<InteractorId>,
) -> Status {
    with_world(world, |session| {
        let def = unsafe { read("def", def) }?.decode(session.tag)?;
        let rules = unsafe { slice("rules", rules, count) }?;
        let out_interactor = unsafe { out("out_interactor", out_interactor) }?;
        let converted = &mut session.buffers.interaction.rules;
        convert_all("rules", rules, converted, FoewiseRule::decode)?;
        out_interactor.write(
            session
                .tag
                .handle(session.world.interactors_mut().add(&def, converted)?),
        );
        Ok(())
    })
}

/// Changes an interactor's place, tools and settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_interactor_set_def(
    world: FoewiseWorldId,
    interactor: Handle<InteractorId>,
    def: *const FoewiseInteractorDef,
) -> Status {
    with_world(world, |session| {
        let def = unsafe { read("def", def) }?.decode(session.tag)?;
        Ok(session
            .world
            .interactors_mut()
            .set_def(session.tag.id("interactor", interactor)?, &def)?)
    })
}

/// Replaces an interactor's rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_interactor_set_rules(
    world: FoewiseWorldId,
    interactor: Handle<InteractorId>,
    rules: *const FoewiseRule,
    count: i32,
) -> Status {
    with_world(world, |session| {
        let rules = unsafe { slice("rules", rules, count) }?;
        let converted = &mut session.buffers.interaction.rules;
        convert_all("rules", rules, converted, FoewiseRule::decode)?;
        Ok(session
            .world
            .interactors_mut()
            .set_rules(session.tag.id("interactor", interactor)?, converted)?)
    })
}

/// Gives an interactor's rules, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_interactor_get_rules(
    world: FoewiseWorldId,
    interactor: Handle<InteractorId>,
    rules: *mut FoewiseRule,
    capacity: i32,
    out_count: *mut i32,
) -> Status {
    with_world(world, |session| {
        let rules = unsafe { ListOut::new("rules", rules, capacity, out_count) }?;
        let info = session
            .world
            .interactors()
            .info(session.tag.id("interactor", interactor)?)?;
        rules.fill(info.rules.iter().map(FoewiseRule::from))
    })
}

/// Moves and turns interactors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_interactors_move(
    world: FoewiseWorldId,
    moves: *const FoewiseInteractorMove,
    count: i32,
) -> Status {
    with_world(world, |session| {
        let moves = unsafe { slice("moves", moves, count) }?;
        let converted = &mut session.buffers.interaction.interactor_moves;
        convert_all("moves", moves, converted, |step| {
            Ok(InteractorMove {
                interactor: session.tag.id("interactor", step.interactor)?,
                position: step.position.into(),
                forward: step.forward.into(),
            })
        })?;
        Ok(session.world.interactors_mut().move_all(converted)?)
    })
}

/// Removes an interactor.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_interactor_remove(
    world: FoewiseWorldId,
    interactor: Handle<InteractorId>,
) -> Status {
    with_world(world, |session| {
        Ok(session
            .world
            .interactors_mut()
            .remove(session.tag.id("interactor", interactor)?)?)
    })
}

/// Tells whether an id names an interactor of this world that still exists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_interactor_exists(
    world: FoewiseWorldId,
    interactor: Handle<InteractorId>,
    out_exists: *mut Flag,
) -> Status {
    unsafe {
        tell_exists(world, interactor, out_exists, |world, id| {
            world.interactors().exists(id)
        })
    }
}

/// Gives an interactor's settings, focus and last choice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_interactor_info(
    world: FoewiseWorldId,
    interactor: Handle<InteractorId>,
    out_info: *mut FoewiseInteractorInfo,
) -> Status {
    with_world(world, |session| {
        let tag = session.tag;
        let info = session
            .world
            .interactors()
            .info(tag.id("interactor", interactor)?)?;
        unsafe { out("out_info", out_info) }?.write(FoewiseInteractorInfo {
            def: FoewiseInteractorDef::encode(&info.def, tag.optional_handle(info.def.owner)),
            focus: FoewiseChoice::encode(info.focus.as_ref(), tag),
            last_choice: FoewiseChoice::encode(info.last_choice.as_ref(), tag),
        });
        Ok(())
    })
}
