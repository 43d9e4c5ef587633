//! Handing events to the caller's callback.

use libc::c_void;

use super::handle::WorldTag;
use super::registry::{self, Session, with_world};
use super::status::{Failure, Outcome, guard};
use super::{FoewiseInteractEvent, FoewiseNavEvent, FoewiseTileEvent, FoewiseWorldId, Status};
use crate::interact::InteractEvent;
use crate::nav_enemy::NavEvent;
use crate::tile_enemy::TileEvent;
use crate::{World, check};

/// The events since the last dispatch. Each system's are in the order in which they happened.
///
/// The arrays are valid only until the callback returns.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseEventBatch {
    /// The caller's own pointer, as it was passed to `foewise_world_dispatch`.
    pub context: *mut c_void,
    /// The events of the interact sequence.
    pub interact_events: *const FoewiseInteractEvent,
    /// The events of tile enemies.
    pub tile_events: *const FoewiseTileEvent,
    /// The events of agents and nav enemies.
    pub nav_events: *const FoewiseNavEvent,
    /// The length of `interact_events`.
    pub interact_event_count: i32,
    /// The length of `tile_events`.
    pub tile_event_count: i32,
    /// The length of `nav_events`.
    pub nav_event_count: i32,
}

/// Receives events. It may call any function, on any world, but must not throw or unwind.
pub type FoewiseEventCallback = Option<unsafe extern "C" fn(batch: *const FoewiseEventBatch)>;

/// Events that the caller has been given, as the world made them, in case it saves before it has handled them.
#[derive(Default)]
pub(super) struct Dispatched {
    interact: Given<InteractEvent>,
    tile: Given<TileEvent>,
    nav: Given<NavEvent>,
}

impl Dispatched {
    pub fn clear(&mut self) {
        self.interact.clear();
        self.tile.clear();
        self.nav.clear();
    }

    /// Saves or hashes a world as if the events that are marked as unhandled had never left it.
    pub fn with_unhandled<T>(&self, world: &mut World, save: impl FnOnce(&mut World) -> T) -> T {
        let Self { interact, tile, nav } = self;
        world.with_events_put_back(&interact.unhandled, &tile.unhandled, &nav.unhandled, save)
    }
}

/// One system's part of [`Dispatched`].
struct Given<E> {
    /// Those that the caller has marked, which are older than the rest.
    unhandled: Vec<E>,
    /// Those of the latest dispatch, until the caller marks some.
    latest: Vec<E>,
}

impl<E> Default for Given<E> {
    fn default() -> Self {
        Self {
            unhandled: Vec::new(),
            latest: Vec::new(),
        }
    }
}

impl<E> Given<E> {
    fn clear(&mut self) {
        self.unhandled.clear();
        self.latest.clear();
    }

    fn replace_latest(&mut self, events: impl Iterator<Item = E>) -> &[E] {
        self.latest.clear();
        self.latest.extend(events);
        &self.latest
    }

    fn len(&self) -> usize {
        self.unhandled.len() + self.latest.len()
    }

    fn mark_unhandled_from(&mut self, first: usize) {
        self.unhandled.append(&mut self.latest);
        self.unhandled.drain(..first);
    }
}

/// Each system's events as the ABI lays them out.
#[derive(Default)]
pub(super) struct EventBuffers {
    interact: Vec<FoewiseInteractEvent>,
    tile: Vec<FoewiseTileEvent>,
    nav: Vec<FoewiseNavEvent>,
}

impl EventBuffers {
    /// Moves the buffers out of the session, so that the callback can read them with no lock held.
    fn collect(Session { world, tag, buffers }: &mut Session) -> Self {
        let Dispatched { interact, tile, nav } = &mut buffers.dispatched;
        let interact = interact.replace_latest(world.interactors_mut().drain_events());
        let tile = tile.replace_latest(world.tiles_mut().drain_events());
        let nav = nav.replace_latest(world.drain_nav_events());

        let mut encoded = std::mem::take(&mut buffers.events);
        encode_all(
            interact,
            *tag,
            FoewiseInteractEvent::encode,
            &mut encoded.interact,
        );
        encode_all(tile, *tag, FoewiseTileEvent::encode, &mut encoded.tile);
        encode_all(nav, *tag, FoewiseNavEvent::encode, &mut encoded.nav);
        encoded
    }

    fn is_empty(&self) -> bool {
        self.interact.is_empty() && self.tile.is_empty() && self.nav.is_empty()
    }

    fn batch(&self, context: *mut c_void) -> FoewiseEventBatch {
        FoewiseEventBatch {
            context,
            interact_events: self.interact.as_ptr(),
            tile_events: self.tile.as_ptr(),
            nav_events: self.nav.as_ptr(),
            interact_event_count: self.interact.len() as i32,
            tile_event_count: self.tile.len() as i32,
            nav_event_count: self.nav.len() as i32,
        }
    }
}

fn encode_all<E, T>(events: &[E], tag: WorldTag, encode: impl Fn(&E, WorldTag) -> T, encoded: &mut Vec<T>) {
    encoded.clear();
    encoded.extend(events.iter().map(|event| encode(event, tag)));
}

/// Calls `callback` once with every waiting event, if there is any. No lock is held during the call, and
/// the callback is not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_world_dispatch(
    world: FoewiseWorldId,
    callback: FoewiseEventCallback,
    context: *mut c_void,
) -> Status {
    guard(|| {
        let callback = callback.ok_or_else(|| Failure::new(Status::BadPointer, "callback is null"))?;
        let buffers = registry::lock(world, |session| Ok(EventBuffers::collect(session)))?;
        if !buffers.is_empty() {
            unsafe { callback(&buffers.batch(context)) };
        }
        // If the callback has destroyed the world, the buffers are simply dropped.
        let _ = registry::lock(world, |session| {
            session.buffers.events = buffers;
            Ok(())
        });
        Ok(())
    })
}

/// Says how many of the last events that dispatches gave have yet to be handled, for each system.
///
/// Snapshots and the state hash then hold those ahead of the waiting ones, until the next call of this or a
/// restore. No dispatch gives them again. Those that were marked before may be marked again, with the latest
/// dispatch's after them.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_world_mark_unhandled_events(
    world: FoewiseWorldId,
    interact_events: i32,
    tile_events: i32,
    nav_events: i32,
) -> Status {
    with_world(world, |session| {
        let Dispatched { interact, tile, nav } = &mut session.buffers.dispatched;
        let first_interact = start_of_last("interact_events", interact_events, interact.len())?;
        let first_tile = start_of_last("tile_events", tile_events, tile.len())?;
        let first_nav = start_of_last("nav_events", nav_events, nav.len())?;
        interact.mark_unhandled_from(first_interact);
        tile.mark_unhandled_from(first_tile);
        nav.mark_unhandled_from(first_nav);
        Ok(())
    })
}

fn start_of_last(name: &str, count: i32, length: usize) -> Outcome<usize> {
    check::within(name, count, 0..=length as i32)?;
    Ok(length - count as usize)
}
