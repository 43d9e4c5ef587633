//! The live worlds, each behind its own read-write lock.
//!
//! An id says which slot of a fixed table its world is in, so a call takes no lock but that world's.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use parking_lot::{Mutex, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::events::{Dispatched, EventBuffers};
use super::handle::WorldTag;
use super::lanes::Lanes;
use super::pointers::out;
use super::status::{Failure, Outcome, Status, guard};
use super::world::FoewiseWorldId;
use super::{Flag, Handle, interaction, nav, navmesh, tiles};
use crate::{Id, World, check};

const MAX_WORLDS: usize = 4096;

static SLOTS: [Slot; MAX_WORLDS] = [const { Slot(RwLock::new(None)) }; _];
static IDS: Mutex<Ids> = Mutex::new(Ids {
    last: 0,
    is_slot_taken: [false; _],
    taken_count: 0,
});

/// What an export works with while it has a world to itself.
pub(super) struct Session {
    pub world: World,
    pub tag: WorldTag,
    pub buffers: Buffers,
}

/// Converted arguments and results, kept between calls so that a steady frame allocates nothing.
#[derive(Default)]
pub(super) struct Buffers {
    pub events: EventBuffers,
    pub dispatched: Dispatched,
    pub snapshot: Vec<u8>,
    pub load_report: Vec<super::FoewiseAdjustment>,
    pub interaction: interaction::Buffers,
    pub tiles: tiles::Buffers,
    pub navmesh: navmesh::Buffers,
    pub nav: nav::Buffers,
}

/// What a query works with while it shares a world with other queries.
pub(super) struct Reader<'a> {
    pub world: &'a World,
    pub tag: WorldTag,
    /// These are the query's alone, and hold nothing that an earlier call left for a later one.
    pub buffers: &'a mut Buffers,
}

struct Entry {
    id: FoewiseWorldId,
    /// The failure takes the session's place once the world has panicked.
    session: Outcome<Session>,
    query_buffers: Lanes<Buffers>,
}

/// A cache line to itself, so that worlds on different threads do not slow each other down.
#[repr(align(64))]
struct Slot(RwLock<Option<Box<Entry>>>);

struct Ids {
    last: u64,
    is_slot_taken: [bool; MAX_WORLDS],
    taken_count: usize,
}

impl Ids {
    /// The next id whose slot is free and whose tag is not zero. Worlds in different slots have different tags.
    fn take(&mut self) -> Outcome<FoewiseWorldId> {
        check::count("worlds", self.taken_count + 1, MAX_WORLDS)?;
        loop {
            self.last += 1;
            let id = FoewiseWorldId { bits: self.last };
            if id.bits as u16 != 0 && !std::mem::replace(&mut self.is_slot_taken[slot_index(id)], true) {
                self.taken_count += 1;
                return Ok(id);
            }
        }
    }

    fn release(&mut self, id: FoewiseWorldId) {
        self.is_slot_taken[slot_index(id)] = false;
        self.taken_count -= 1;
    }
}

#[inline]
fn slot_index(id: FoewiseWorldId) -> usize {
    id.bits as usize % MAX_WORLDS
}

#[inline]
fn slot_of(id: FoewiseWorldId) -> &'static RwLock<Option<Box<Entry>>> {
    &SLOTS[slot_index(id)].0
}

#[cold]
fn missing(id: FoewiseWorldId) -> Failure {
    let message = format_args!("world {} does not exist; it is null or was destroyed", id.bits);
    Failure::new(Status::StaleId, message)
}

pub(super) fn add(world: World) -> Outcome<FoewiseWorldId> {
    let id = IDS.lock().take()?;
    let session = Session {
        world,
        tag: WorldTag(id.bits as u16),
        buffers: Buffers::default(),
    };
    *slot_of(id).write() = Some(Box::new(Entry {
        id,
        session: Ok(session),
        query_buffers: Lanes::default(),
    }));
    Ok(id)
}

/// Waits for the calls and the tick that are running on the world, then frees it and joins its threads.
pub(super) fn destroy(id: FoewiseWorldId) -> Outcome {
    let entry = slot_of(id).write().take_if(|entry| entry.id == id);
    drop(entry.ok_or_else(|| missing(id))?);
    IDS.lock().release(id);
    Ok(())
}

pub(super) fn world_count() -> usize {
    IDS.lock().taken_count
}

/// Runs `body` with the world to itself, after any background tick. A panic in either poisons that world alone.
#[inline]
pub(super) fn lock<T>(id: FoewiseWorldId, body: impl FnOnce(&mut Session) -> Outcome<T>) -> Outcome<T> {
    run_alone(&mut slot_of(id).write(), id, body)
}

#[inline]
fn run_alone<T>(
    slot: &mut Option<Box<Entry>>,
    id: FoewiseWorldId,
    body: impl FnOnce(&mut Session) -> Outcome<T>,
) -> Outcome<T> {
    let entry = slot.as_mut().filter(|entry| entry.id == id);
    let state = &mut entry.ok_or_else(|| missing(id))?.session;
    let session = state.as_mut().map_err(|failure| failure.clone())?;
    let ending = if session.world.is_ticking() {
        session.world.finish_tick()
    } else {
        Ok(())
    };
    let ending = ending.and_then(|()| catch_unwind(AssertUnwindSafe(|| body(session))));
    ending.unwrap_or_else(|payload| {
        let failure = Failure::from_panic(&*payload);
        *state = Err(failure.clone());
        Err(failure)
    })
}

/// As [`lock`], but other threads may run their queries at the same time.
#[inline]
fn share(id: FoewiseWorldId, body: impl FnOnce(Reader) -> Outcome) -> Outcome {
    let mut slot = slot_of(id).read();
    if session_in(&slot, id)?.0.world.is_ticking() {
        drop(slot);
        slot = read_after_tick(id)?;
    }
    let (Session { world, tag, .. }, lanes) = session_in(&slot, id)?;
    let ending = catch_unwind(AssertUnwindSafe(|| {
        body(Reader {
            world,
            tag: *tag,
            buffers: &mut lanes.borrow(),
        })
    }));
    drop(slot);
    ending.unwrap_or_else(|payload| lock(id, |_| resume_unwind(payload)))
}

#[inline]
fn session_in(slot: &Option<Box<Entry>>, id: FoewiseWorldId) -> Outcome<(&Session, &Lanes<Buffers>)> {
    let entry = slot.as_ref().filter(|entry| entry.id == id);
    let entry = entry.ok_or_else(|| missing(id))?;
    let session = entry.session.as_ref().map_err(Failure::clone)?;
    Ok((session, &entry.query_buffers))
}

/// The lock is held throughout, so that the next tick cannot start first.
#[cold]
fn read_after_tick(id: FoewiseWorldId) -> Outcome<RwLockReadGuard<'static, Option<Box<Entry>>>> {
    let mut slot = slot_of(id).write();
    run_alone(&mut slot, id, |_| Ok(()))?;
    Ok(RwLockWriteGuard::downgrade(slot))
}

/// The whole of an export that changes nothing, and that several threads may call at once.
#[inline]
pub(super) fn read_world(id: FoewiseWorldId, body: impl FnOnce(Reader) -> Outcome) -> Status {
    guard(|| share(id, body))
}

/// The whole of an ordinary export.
#[inline]
pub(super) fn with_world(id: FoewiseWorldId, body: impl FnOnce(&mut Session) -> Outcome) -> Status {
    guard(|| lock(id, body))
}

/// The whole of an `_exists` export. A null id, or one of another world, is no error there.
#[inline]
pub(super) unsafe fn tell_exists<K: Id>(
    world: FoewiseWorldId,
    handle: Handle<K>,
    out_exists: *mut Flag,
    exists: impl FnOnce(&World, K) -> bool,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        let exists = tag.find(handle).is_some_and(|id| exists(world, id));
        unsafe { out("out_exists", out_exists) }?.write(exists.into());
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn queries_overlap_in_time_and_each_has_its_own_buffers() {
        const THREADS: u8 = 4;
        let id = add(World::default()).unwrap();
        lock(id, |session| Ok(session.world.launch_tick(0.1)?)).unwrap();
        let all_inside = Barrier::new(THREADS.into());
        let query = |number: u8| {
            read_world(id, |reader| {
                reader.buffers.snapshot.push(number);
                all_inside.wait();
                assert_eq!(reader.buffers.snapshot, [number]);
                Ok(())
            })
        };
        std::thread::scope(|scope| {
            for number in 0..THREADS {
                scope.spawn(move || assert_eq!(query(number), Status::Ok));
            }
        });
        destroy(id).unwrap();
    }

    #[test]
    fn a_panic_in_a_query_poisons_its_world() {
        let id = add(World::default()).unwrap();
        assert_eq!(read_world(id, |_| panic!("in a query")), Status::Panicked);
        assert_eq!(read_world(id, |_| Ok(())), Status::Panicked);
        assert_eq!(with_world(id, |_| Ok(())), Status::Panicked);
        destroy(id).unwrap();
    }

    #[test]
    fn an_id_does_not_reach_another_world_in_its_slot() {
        let id = add(World::default()).unwrap();
        let bits = id.bits + (1 << 32);
        assert_eq!(read_world(FoewiseWorldId { bits }, |_| Ok(())), Status::StaleId);
        assert_eq!(with_world(FoewiseWorldId { bits }, |_| Ok(())), Status::StaleId);
        assert!(destroy(FoewiseWorldId { bits }).is_err());
        destroy(id).unwrap();
    }
}
