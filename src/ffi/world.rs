//! Creating and destroying worlds.

use super::handle::WorldTag;
use super::pointers::{out, read};
use super::status::{Failure, Status, guard};
use super::{FOEWISE_ABI_FINGERPRINT, Flag};
use super::{FoewiseWorldDef, registry};
use crate::World;

/// Names one world. Zero is null.
/// cbindgen:csharp-internal
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct FoewiseWorldId {
    /// A number that no other world of this process has had.
    pub bits: u64,
}

/// Checks that the caller was built against this library's declarations. Call it first, with
/// `FOEWISE_ABI_FINGERPRINT`.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_abi_check(fingerprint: u64) -> Status {
    guard(|| {
        if fingerprint == FOEWISE_ABI_FINGERPRINT {
            return Ok(());
        }
        let message = format_args!(
            "the loaded Foewise library has ABI {FOEWISE_ABI_FINGERPRINT:016x}, but the caller needs \
             {fingerprint:016x}. Restart Unity, which keeps an old library loaded; if that does not help, \
             reinstall the package"
        );
        Err(Failure::new(Status::AbiMismatch, message))
    })
}

/// Creates an empty world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_world_create(
    def: *const FoewiseWorldDef,
    out_world: *mut FoewiseWorldId,
) -> Status {
    guard(|| {
        let def = unsafe { read("def", def) }?.decode(WorldTag::NONE)?;
        let out_world = unsafe { out("out_world", out_world) }?;
        out_world.write(registry::add(World::new(def)?)?);
        Ok(())
    })
}

/// Frees a world and everything in it, and joins its threads. It works on a world that has panicked.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_world_destroy(world: FoewiseWorldId) -> Status {
    guard(|| registry::destroy(world))
}

/// Begins a `foewise_world_tick` on another thread, and returns at once. The result has the same bits.
///
/// Until the tick ends, any other call on the world waits for it, and then sees its result.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_world_start_tick(world: FoewiseWorldId, seconds: f32) -> Status {
    registry::with_world(world, |session| Ok(session.world.launch_tick(seconds)?))
}

/// Waits for the tick that `foewise_world_start_tick` began. Without one, it does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_world_finish_tick(world: FoewiseWorldId) -> Status {
    registry::with_world(world, |_| Ok(()))
}

/// Makes the world panic as an internal fault would, to test that a game survives one on its platform.
///
/// With `on_worker`, the panic starts on one of the world's own threads, if it can have any.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_world_force_panic(world: FoewiseWorldId, on_worker: Flag) -> Status {
    registry::with_world(world, |session| {
        session.world.force_panic(on_worker.into());
        Ok(())
    })
}

/// Counts the worlds of this process that have not been destroyed, for finding leaks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_worlds_count(out_count: *mut i32) -> Status {
    guard(|| {
        unsafe { out("out_count", out_count) }?.write(registry::world_count() as i32);
        Ok(())
    })
}
