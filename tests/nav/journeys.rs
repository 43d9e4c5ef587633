//! Every journey ends: past those who stand, on stairs, and far from the origin.

use foewise::crowd::{AgentDef, AgentEvent, AgentId, AgentStatus, BlockedReason};
use foewise::glam::{Vec3, vec3};
use foewise::navmesh::{AreaMask, LinkDef, PathStatus, Scratch};
use foewise_testkit::Draws;
use foewise_testkit::obj::{self, Soup};

use crate::stage::{HALL, Stage, at, sentry};

const RATES: [f32; 4] = [30.0, 60.0, 144.0, 240.0];

/// Sends a new agent, and removes it afterwards. Says what is wrong, unless it arrives near the goal in time.
pub fn journey(stage: &mut Stage, [start, goal]: [Vec3; 2], seconds: f32, near: f32) -> Result<(), String> {
    let (agent, end) = (stage.walker(start, goal), stage.now + seconds);
    while stage.now < end && stage.status(agent) != AgentStatus::Arrived {
        stage.tick();
    }
    let (status, position) = (stage.status(agent), stage.position(agent));
    stage.world.remove_agent(agent).unwrap();
    (stage.now, stage.events) = (0.0, Vec::new());
    let miss = goal - position;
    if status == AgentStatus::Arrived && miss.with_y(0.0).length() < near && miss.y.abs() < 0.75 {
        return Ok(());
    }
    Err(format!(
        "from {start} to {goal} at {} s a tick: {status:?} at {position}",
        stage.seconds_a_tick
    ))
}

fn post_sentry(stage: &mut Stage, position: Vec3) -> AgentId {
    let def = AgentDef {
        priority: 49,
        ..AgentDef::default()
    };
    stage.agent_with(def, position)
}

/// A walker must get past an attacking enemy, and past an agent of higher priority, wherever near `spot` it stands.
fn walk_past_standers(scene: impl Fn() -> Stage, spot: Vec3, ends: [Vec3; 2], near: f32) {
    let mut draws = Draws::new(1);
    for round in 0..120 {
        let mut stage = scene();
        stage.seconds_a_tick = 1.0 / RATES[round / 2 % RATES.len()];
        let place = spot + draws.point(at(-0.9, -0.9), at(0.9, 0.9));
        if round % 2 == 0 {
            stage.player(place + Vec3::Z);
            stage.enemy(sentry(), place);
        } else {
            post_sentry(&mut stage, place);
        }
        assert_eq!(
            journey(&mut stage, ends, 20.0, near),
            Ok(()),
            "{round}: past {place}"
        );
    }
}

#[test]
fn a_walker_gets_past_one_who_stands_at_a_link() {
    let scene = || {
        let mut stage = Stage::new(&[[-20.0, -20.0, 2.0, 20.0], [5.0, -20.0, 20.0, 20.0]]);
        let link = LinkDef::new(stage.mesh, Vec3::ZERO, at(6.0, 0.0));
        stage.world.add_link(&link).unwrap();
        stage
    };
    for spot in [Vec3::ZERO, at(6.0, 0.0)] {
        walk_past_standers(scene, spot, [at(-8.0, 0.0), at(12.0, 0.0)], 0.25);
    }
}

#[test]
fn a_walker_gets_past_one_who_stands_at_a_corner() {
    let scene = || Stage::new(&[[-20.0, -20.0, 0.0, 0.0], [-20.0, 0.0, 20.0, 20.0]]);
    walk_past_standers(scene, Vec3::ZERO, [at(-1.9, -8.0), at(8.0, 0.3)], 0.25);
}

#[test]
fn a_walker_arrives_beside_one_who_stands_at_its_destination() {
    walk_past_standers(|| Stage::new(HALL), Vec3::ZERO, [at(-8.0, 0.21), Vec3::ZERO], 2.0);
}

#[test]
fn a_walker_finds_the_open_end_of_a_row_of_sentries() {
    for (rate, side) in RATES.into_iter().zip([1.0, -1.0, 1.0, -1.0]) {
        let mut stage = Stage::new(&[[-15.0, -5.0, 15.0, 5.0]]);
        stage.seconds_a_tick = 1.0 / rate;
        for place in 0..8 {
            post_sentry(&mut stage, at(0.0, side * (5.0 - 1.05 * place as f32)));
        }
        let ends = [at(-8.0, 2.0 * side), at(8.0, 2.0 * side)];
        assert_eq!(journey(&mut stage, ends, 20.0, 0.1), Ok(()));
    }
}

#[test]
fn one_who_is_shut_out_by_sentries_says_why_once_and_goes_on_when_they_leave() {
    for rate in RATES {
        let mut stage = Stage::new(&[[-15.0, -1.5, 15.0, 1.5]]);
        stage.seconds_a_tick = 1.0 / rate;
        let sentries = [-1.1, 0.0, 1.1].map(|z| post_sentry(&mut stage, at(0.0, z)));
        let agent = stage.walker(at(-8.0, 0.0), at(8.0, 0.0));
        stage.run(40.0);
        let reason = stage.world.agent_info(agent).unwrap().blocked_reason;
        assert_eq!(
            (reason, stage.count(AgentEvent::Blocked)),
            (BlockedReason::OtherAgents, 1)
        );

        stage.world.remove_agents(&sentries).unwrap();
        stage.run_until(6.0, |stage| stage.have_arrived(&[agent]));
        assert_eq!(
            stage.world.agent_info(agent).unwrap().blocked_reason,
            BlockedReason::None
        );
    }
}

#[test]
fn those_who_are_shut_in_together_stop_trying_and_stay_still() {
    let mut draws = Draws::new(3);
    for round in 0..8 {
        let mut stage = Stage::new(&[[-9.0, -2.6, 9.0, 2.6]]);
        stage.seconds_a_tick = 1.0 / 30.0;
        for z in [-2.2, -1.1, 0.0, 1.1, 2.2] {
            post_sentry(&mut stage, at(draws.between(0.0, 0.3), z));
        }
        for place in 0..3 {
            let def = AgentDef {
                radius: draws.pick(&[0.5, 0.8, 1.5]),
                speed: draws.pick(&[1.0, 3.5]),
                ..AgentDef::default()
            };
            let agent = stage.agent_with(def, at(-3.0 - 3.0 * place as f32, draws.between(-2.0, 2.0)));
            stage.world.set_destination(agent, at(8.0, 0.0)).unwrap();
        }
        stage.run(200.0);
        for _ in 0..600 {
            stage.tick();
            assert_eq!(stage.world.changed_agent_poses().count(), 0, "{round}");
        }
    }
}

#[test]
fn the_other_reasons_for_being_blocked_are_told_apart() {
    let mut stage = Stage::new(&[[0.0, 0.0, 9.0, 9.0], [12.0, 0.0, 20.0, 9.0]]);
    let cut_off = stage.walker(at(2.0, 2.0), at(15.0, 2.0));
    let inert = AgentDef {
        acceleration: 0.0,
        ..AgentDef::default()
    };
    let stuck = stage.agent_with(inert, at(2.0, 7.0));
    stage.world.set_destination(stuck, at(6.0, 7.0)).unwrap();
    stage.run(15.0);
    let reasons = [cut_off, stuck].map(|agent| stage.world.agent_info(agent).unwrap().blocked_reason);
    assert_eq!(reasons, [BlockedReason::NoPath, BlockedReason::Stuck]);
}

#[test]
fn an_agent_far_from_the_origin_walks_as_it_does_at_the_origin() {
    for (rate, speed) in RATES.into_iter().flat_map(|rate| [(rate, 0.3), (rate, 3.5)]) {
        let walk = |centre: Vec3| {
            let mut stage =
                Stage::new(&[[centre.x - 50.0, centre.z - 50.0, centre.x + 50.0, centre.z + 50.0]]);
            stage.seconds_a_tick = 1.0 / rate;
            let agent = stage.agent_with(
                AgentDef {
                    speed,
                    ..AgentDef::default()
                },
                centre,
            );
            stage.world.set_destination(agent, centre + at(5.0, 0.5)).unwrap();
            stage.run(1.0);
            let early = stage.position(agent) - centre;
            (early, stage.run_until(30.0, |stage| stage.have_arrived(&[agent])))
        };
        let (expected_place, expected_time) = walk(Vec3::ZERO);
        for far in [2100.0, 4200.0, 8300.0, 10_000.0, 100_000.0, 999_000.0] {
            let (place, time) = walk(at(far, -far));
            let rounding = 2.0 * far * f32::EPSILON;
            assert!(
                place.distance(expected_place) < 0.01 + rounding,
                "{place} at {far}, {rate} Hz"
            );
            assert!(
                (time - expected_time).abs() < 0.1 + rounding / speed * 2.0,
                "{time} at {far}, {rate} Hz"
            );
        }
    }
}

/// Six flights of stairs that lie side by side, `gap` apart, and the corner of the landing of each floor.
pub fn switchback(width: f32, gap: f32, rise: f32) -> (Soup, [Vec3; 7]) {
    const RUN: f32 = 3.0;
    let mut soup = Soup::default();
    let landings =
        std::array::from_fn(|floor| vec3(0.0, floor as f32 * rise, if floor % 2 == 0 { -1.0 } else { RUN }));
    for (floor, corner) in landings.iter().enumerate() {
        soup.add_floor([0.0, corner.z, 2.0 * width + gap, corner.z + 1.0], corner.y);
        let foot = if floor % 2 == 0 {
            vec3(0.0, corner.y, 0.0)
        } else {
            vec3(width + gap, corner.y, RUN)
        };
        let head = vec3(foot.x, foot.y + rise, RUN - foot.z);
        if floor < 6 {
            soup.add_quad([foot, foot + Vec3::X * width, head + Vec3::X * width, head]);
        }
    }
    (soup, landings)
}

#[test]
fn a_lone_agent_climbs_flights_of_stairs_that_lie_edge_to_edge() {
    let mut draws = Draws::new(1);
    for (width, gap, rise) in [
        (1.0, 0.0, 1.5),
        (0.3, 0.0, 1.5),
        (2.0, 0.0, 1.1),
        (1.0, 0.005, 2.0),
        (1.0, 0.1, 1.5),
    ] {
        let (soup, landings) = switchback(width, gap, rise);
        let mut stage = Stage::of(&soup, 1);
        for round in 0..100 {
            stage.seconds_a_tick = 1.0 / RATES[round % RATES.len()];
            let ends =
                [(); 2].map(|()| draws.pick(&landings) + draws.point(Vec3::ZERO, at(2.0 * width, 1.0)));
            assert_eq!(
                journey(&mut stage, ends, 15.0, 0.2),
                Ok(()),
                "{width}, {gap}, {rise}"
            );
        }
    }
}

/// The faults of lone agents that walk between the middles of random triangles, slivers included.
pub fn faults_of_lone_walks(name: &str, count: usize) -> Vec<String> {
    let soup = obj::public(&format!("{name}.obj")).unwrap();
    let mut stage = Stage::of(&soup, 1);
    let triangles = stage.world.navmeshes().get(stage.mesh).unwrap().triangles();
    let middles = Vec::from_iter(triangles.map(|triangle| triangle.corners.iter().sum::<Vec3>() / 3.0));
    let (mut draws, mut scratch, mut faults) = (Draws::new(1), Scratch::default(), Vec::new());
    for round in 0..count {
        stage.seconds_a_tick = 1.0 / RATES[round % RATES.len()];
        let mesh = stage.world.navmeshes().get(stage.mesh).unwrap();
        let ends = [(); 2].map(|()| {
            mesh.nearest(draws.pick(&middles), 5.0, AreaMask::ALL)
                .unwrap()
                .point
        });
        let path = mesh.find_path(ends, 0.1, AreaMask::ALL, &mut scratch, &mut Vec::new());
        if path.status == PathStatus::Complete {
            faults.extend(journey(&mut stage, ends, 2.0 * path.length / 3.5 + 5.0, 0.2).err());
        }
    }
    faults
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs FOEWISE_DATA")]
fn a_lone_agent_walks_every_complete_path_of_three_towers() {
    for name in ["navmesh/tower_small", "navmesh/tower_middle", "navmesh/tower_big"] {
        assert_eq!(faults_of_lone_walks(name, 200), [""; 0], "{name}");
    }
}
