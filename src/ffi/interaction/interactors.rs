//! Adding, moving, changing and removing interactors.

use super::{FoewiseChoice, FoewiseRule};
use crate::ffi::pointers::{ListOut, convert_all, out, read, slice};
use crate::ffi::registry::{tell_exists, with_world};
use crate::ffi::{Flag, FoewiseInteractorDef, FoewiseInteractorMove, FoewiseWorldId, Handle, Status};
use crate::interact::InteractorId;

/// An interactor's settings, focus, held step and last choice.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseInteractorInfo {
    /// The interactor's place, tools and settings.
    pub def: FoewiseInteractorDef,
    /// What a press would do, as of the last update of the focus.
    pub focus: FoewiseChoice,
    /// What the last press that fired chose.
    pub last_choice: FoewiseChoice,
    /// The step for which the button is being held down, if it is found.
    pub held_step: FoewiseChoice,
    /// How much of the held step's time has passed, from 0 to 1. Without such a step, zero.
    pub hold_progress: f32,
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
        convert_all("moves", moves, converted, |step| step.decode(session.tag))?;
        Ok(session.world.interactors_mut().move_all(converted)?)
    })
}

/// Lets go of the button, which cancels a step that is being held. Otherwise it does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_interactor_release(
    world: FoewiseWorldId,
    interactor: Handle<InteractorId>,
) -> Status {
    with_world(world, |session| {
        let id = session.tag.id("interactor", interactor)?;
        Ok(session.world.interactors_mut().release(id)?)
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

/// Gives an interactor's settings, focus, held step and last choice.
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
            def: FoewiseInteractorDef::encode(&info.def, tag),
            focus: FoewiseChoice::encode(info.focus.as_ref(), tag),
            last_choice: FoewiseChoice::encode(info.last_choice.as_ref(), tag),
            held_step: FoewiseChoice::encode(info.held_step.as_ref().map(|held| &held.choice), tag),
            hold_progress: info.held_step.map_or(0.0, |held| held.progress()),
        });
        Ok(())
    })
}
