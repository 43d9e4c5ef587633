//! An altered snapshot is refused and changes nothing, or gives a world that can be played on.
//!
//! The input is a list of edits to a real snapshot. The checksum is repaired, so the edits reach the reader.

#![no_main]

#[path = "../../tests/determinism/dungeon.rs"]
mod dungeon;
#[path = "../../tests/determinism/field.rs"]
mod field;
#[allow(dead_code)]
#[path = "../../tests/determinism/game.rs"]
mod game;

use std::cell::RefCell;

use foewise::World;
use libfuzzer_sys::arbitrary::{self, Arbitrary};
use xxhash_rust::xxh3::xxh3_64;

use game::Game;

// The envelope ends with the payload's length and checksum.
const HEADER_BYTES: usize = 32;
const LENGTH_OFFSET: usize = 16;
const FRAMES_AFTER_RESTORING: u32 = 12;

#[derive(Arbitrary, Debug)]
enum Edit {
    Byte(u8),
    Float(f32),
    /// Puts a number of any size in the place of one byte, as postcard writes integers.
    Number(u64),
    Remove,
}

struct Level {
    world: World,
    game: Game,
    snapshot: Vec<u8>,
}

thread_local! {
    static LEVEL: RefCell<Level> = RefCell::new(play_a_little());
}

fn play_a_little() -> Level {
    let mut world = game::new_world(1);
    let mut game = Game::start(&mut world, 20).unwrap();
    game.play_until(&mut world, 150).unwrap();
    game.act(&mut world).unwrap();
    let mut snapshot = Vec::new();
    world.save(&mut snapshot);
    Level {
        world,
        game,
        snapshot,
    }
}

fn apply(payload: &mut Vec<u8>, place: usize, edit: &Edit) {
    let (replaced, bytes) = match *edit {
        Edit::Byte(byte) => (1, vec![byte]),
        Edit::Float(number) => (4, number.to_le_bytes().to_vec()),
        Edit::Number(number) => (1, postcard::to_allocvec(&number).unwrap()),
        Edit::Remove => (1, Vec::new()),
    };
    payload.splice(place..payload.len().min(place + replaced), bytes);
}

fn altered(snapshot: &[u8], edits: &[(u16, Edit)]) -> Vec<u8> {
    let mut payload = snapshot[HEADER_BYTES..].to_vec();
    for (place, edit) in edits {
        let place = usize::from(*place) % payload.len().max(1);
        apply(&mut payload, place, edit);
    }
    let (length, checksum) = (payload.len() as u64, xxh3_64(&payload));
    [
        &snapshot[..LENGTH_OFFSET],
        &length.to_le_bytes(),
        &checksum.to_le_bytes(),
        &payload,
    ]
    .concat()
}

fn restore_altered(level: &mut Level, edits: &[(u16, Edit)]) {
    let Level {
        world,
        game,
        snapshot,
    } = level;
    let hash = world.state_hash();
    if world.restore(&altered(snapshot, edits)).is_err() {
        assert_eq!(world.state_hash(), hash);
        return;
    }
    // The script's ids may be gone, so its calls may be refused; they must not panic.
    let _ = world.tick(0.1);
    let _ = game
        .clone()
        .play_until(world, game.frame + FRAMES_AFTER_RESTORING);
    world.restore(snapshot).expect("the sound snapshot still opens");
}

libfuzzer_sys::fuzz_target!(|edits: Vec<(u16, Edit)>| {
    LEVEL.with_borrow_mut(|level| restore_altered(level, &edits));
});
