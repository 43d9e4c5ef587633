//! A tick of a horde, beside DetourCrowd's, and how well each crowd behaves.

use anyhow::{Result, ensure};
use foewise::glam::Vec3;
use foewise_testkit::Draws;
use foewise_testkit::obj::Soup;

use super::peer::DetourCrowd;
use super::scene::{Horde, Level, Scene, TICK_SECONDS, TURN};
use crate::cases::navmesh::detour::DetourMesh;
use crate::report::Report;
use crate::timing::{self, Times};

const LEVEL: &str = "iron_harvest";
const TICKS: usize = 600;
const DIAMETER: f32 = 1.0;
const DOOR_CROWD: usize = 1000;
/// On the navmesh. The real door is a diameter wider.
const DOOR_WIDTH: f32 = 3.0;
const ROOM_SIZE: f32 = 60.0;
const DOOR_TICKS: usize = 12_000;

/// What one crowd cost and did.
#[derive(Default)]
struct Record {
    nanoseconds: f64,
    ticks: usize,
    overlap_sum: f32,
    deepest_overlap: f32,
    walked: f32,
    last_positions: Vec<Vec3>,
}

impl Record {
    fn take_turn<T>(&mut self, crowd: &mut T, tick: impl Fn(&mut T), positions: impl Fn(&T) -> Vec<Vec3>) {
        self.nanoseconds += timing::once(|| (0..TURN).for_each(|_| tick(crowd)));
        self.ticks += TURN;
        let mut positions = positions(crowd);
        let strides = positions
            .iter()
            .zip(&self.last_positions)
            .map(|(now, before)| now.distance(*before));
        self.walked += strides.sum::<f32>() / positions.len() as f32;
        self.last_positions.clone_from(&positions);

        positions.sort_by(|a, b| a.x.total_cmp(&b.x));
        for (index, position) in positions.iter().enumerate() {
            for other in positions[index + 1..]
                .iter()
                .take_while(|other| other.x < position.x + DIAMETER)
            {
                let overlap = (DIAMETER - position.distance(*other)).max(0.0);
                self.overlap_sum += overlap / positions.len() as f32;
                self.deepest_overlap = self.deepest_overlap.max(overlap);
            }
        }
    }

    fn tick_nanoseconds(&self) -> f64 {
        self.nanoseconds / self.ticks as f64
    }

    fn mean_overlap_mm(&self) -> f32 {
        1000.0 * self.overlap_sum / (self.ticks / TURN) as f32
    }

    fn seconds(&self) -> f32 {
        self.ticks as f32 * TICK_SECONDS
    }
}

pub fn run(seed: u64, report: &mut Report) -> Result<()> {
    for (activity, player_ticks) in [("chasing", TICKS), ("wandering", 0)] {
        for count in [100, 1000, 5000] {
            let scene = Scene::spread(LEVEL, count, player_ticks, seed)?;
            race_on_level(&format!("{count} {activity}"), &scene, seed, report)?;
        }
    }
    // DetourCrowd cannot carve, so it is spared the crates.
    for (input, level, player_count) in [
        (
            "1000 chasing, with an area mask",
            Level::with_water(LEVEL, seed)?,
            1,
        ),
        (
            "1000 chasing, among 200 obstacles",
            Level::with_crates(LEVEL, 200, seed)?,
            1,
        ),
        ("1000 chasing 20 targets", Level::public(LEVEL)?, 20),
    ] {
        race_on_level(
            input,
            &Scene::on(level, 1000, player_count, TICKS, seed)?,
            seed,
            report,
        )?;
    }
    let scene = door_scene(seed);
    let is_through =
        |record: &Record| record.ticks > 0 && record.last_positions.iter().all(|position| position.x > 0.0);
    let [ours, peer] = race(&scene, &door_polygons()?, seed, |record| {
        is_through(record) || record.ticks >= DOOR_TICKS
    })?;
    report_race(report, &format!("{DOOR_CROWD} through a door"), &ours, &peer);
    ensure!(is_through(&ours), "our crowd did not get through the door");
    let verdict = if is_through(&peer) { "" } else { "more than " };
    report.note(format_args!(
        "all through in {:.0} s against {verdict}{:.0} s",
        ours.seconds(),
        peer.seconds()
    ));
    Ok(())
}

fn race_on_level(input: &str, scene: &Scene, seed: u64, report: &mut Report) -> Result<()> {
    let [ours, peer] = race(scene, &DetourMesh::public(LEVEL)?, seed, |record| {
        record.ticks >= TICKS
    })?;
    report_race(report, input, &ours, &peer);
    ensure!(
        ours.walked > 0.7 * peer.walked,
        "our crowd walked far less than DetourCrowd's"
    );
    Ok(())
}

fn race(
    scene: &Scene,
    level: &DetourMesh,
    seed: u64,
    is_done: impl Fn(&Record) -> bool,
) -> Result<[Record; 2]> {
    let (mut horde, mut crowd) = (Horde::new(scene, 1, seed)?, DetourCrowd::new(level, scene, seed));
    let [mut ours, mut peer] = [Record::default(), Record::default()];
    while !is_done(&ours) || !is_done(&peer) {
        if !is_done(&ours) {
            ours.take_turn(&mut horde, |horde| drop(horde.tick()), Horde::positions);
        }
        if !is_done(&peer) {
            peer.take_turn(&mut crowd, DetourCrowd::tick, DetourCrowd::positions);
        }
    }
    Ok([ours, peer])
}

fn report_race(report: &mut Report, input: &str, ours: &Record, peer: &Record) {
    report.row(
        input,
        Times {
            ours: ours.tick_nanoseconds(),
            peer: peer.tick_nanoseconds(),
        },
    );
    report.note(format_args!(
        "overlap an agent {:.2} mm against {:.2}, deepest {:.2} m against {:.2}; \
         walked {:.1} m against {:.1}",
        ours.mean_overlap_mm(),
        peer.mean_overlap_mm(),
        ours.deepest_overlap,
        peer.deepest_overlap,
        ours.walked,
        peer.walked,
    ));
}

/// The same two rooms, as polygons that share their corners.
fn door_polygons() -> Result<DetourMesh> {
    let (near, far, jamb, side) = (0.5, 0.5 + ROOM_SIZE, 0.5 * DOOR_WIDTH, 0.5 * ROOM_SIZE);
    let room = [
        (near, -jamb),
        (near, -side),
        (far, -side),
        (far, side),
        (near, side),
        (near, jamb),
    ];
    let corners = [1.0, -1.0]
        .into_iter()
        .flat_map(|sign| room.map(|(x, z)| Vec3::new(sign * x, 0.0, z)));
    let polygons = [(0..6).collect(), (6..12).collect(), vec![0, 5, 11, 6]];
    DetourMesh::new(&corners.collect::<Vec<_>>(), &polygons)
}

/// A block of chasers in one room, and the player at the far end of the next.
fn door_scene(seed: u64) -> Scene {
    const COLUMNS: usize = 32;
    const SPACING: f32 = 1.4;
    let mut draws = Draws::new(seed);
    let start = |index: usize| {
        let place = Vec3::new(
            -4.0 - (index / COLUMNS) as f32,
            0.0,
            (index % COLUMNS) as f32 - 0.5 * COLUMNS as f32,
        );
        place * SPACING + draws.point(Vec3::new(-0.2, 0.0, -0.2), Vec3::new(0.2, 0.0, 0.2))
    };
    Scene {
        level: Level::plain(Soup::rooms_with_door(ROOM_SIZE, DOOR_WIDTH)),
        starts: (0..DOOR_CROWD).map(start).collect(),
        players: vec![vec![Vec3::X * 0.7 * ROOM_SIZE]],
    }
}
