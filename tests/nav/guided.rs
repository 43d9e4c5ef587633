//! Agents that the game moves: by root motion, and over links.

use foewise::crowd::{AgentDef, AgentEvent, AgentId, AgentStatus};
use foewise::glam::Vec3;
use foewise::navmesh::LinkDef;

use crate::stage::{DOOR, Floor, HALL, Stage, at, block};

const CLIP_SPEED: f32 = 4.0;
const ZIGZAG: &[Floor] = &[
    [0.0, 0.0, 10.0, 2.0],
    [10.0, 0.0, 12.0, 2.0],
    [10.0, 2.0, 12.0, 10.0],
    [10.0, 10.0, 12.0, 12.0],
    [12.0, 10.0, 22.0, 12.0],
];

/// What some agents did while a clip that never brakes moved them.
struct Run {
    seconds: f32,
    mean_speed: f32,
    worst_overlap: f32,
}

fn run_by_clip(stage: &mut Stage, runners: &[AgentId]) -> Run {
    let (start, stride) = (stage.now, CLIP_SPEED * stage.seconds_a_tick);
    let (mut metres, mut strides, mut worst_overlap) = (0.0, 0.0, 0.0_f32);
    while !stage.have_arrived(runners) {
        assert!(stage.now - start < 40.0, "the runners have not arrived");
        let shown: Vec<_> = runners.iter().map(|&runner| stage.position(runner)).collect();
        stage.tick();
        for (&runner, from) in runners.iter().zip(shown) {
            let desired = stage.world.agent_info(runner).unwrap().desired_velocity;
            if let Some(way) = desired.try_normalize() {
                stage.world.move_agent(runner, from + way * stride).unwrap();
                metres += stage.position(runner).distance(from);
                strides += 1.0;
            }
        }
        worst_overlap = worst_overlap.max(stage.worst_overlap());
    }
    stage.tick();
    Run {
        seconds: stage.now - start,
        mean_speed: metres / (strides * stage.seconds_a_tick),
        worst_overlap,
    }
}

#[test]
fn a_clip_sets_the_pace_round_corners_whatever_the_agents_speed() {
    for (speed, rate) in [(1.0, 60.0), (3.5, 30.0), (3.5, 60.0), (4.0, 144.0), (8.0, 60.0)] {
        let mut stage = Stage::new(ZIGZAG);
        stage.seconds_a_tick = 1.0 / rate;
        let def = AgentDef {
            speed,
            ..AgentDef::default()
        };
        let runner = stage.agent_with(def, at(1.0, 1.0));
        stage.world.set_destination(runner, at(21.0, 11.0)).unwrap();
        let run = run_by_clip(&mut stage, &[runner]);

        // The shortest way is 26.4 m long.
        assert!(
            (run.seconds - 26.4 / CLIP_SPEED).abs() < 0.3,
            "{} s at {speed}",
            run.seconds
        );
        assert!(stage.position(runner).distance(at(21.0, 11.0)) < 0.15);
        assert_eq!(stage.count(AgentEvent::Arrived), 1);
    }
}

#[test]
fn a_clip_keeps_its_pace_through_a_crowd_and_runs_through_nobody() {
    for is_oncoming in [false, true] {
        let mut stage = Stage::new(HALL);
        for position in block(at(-3.0, -4.0), 36, 6, 1.6) {
            let other = stage.agent(position);
            if is_oncoming {
                stage
                    .world
                    .set_destination(other, position - at(20.0, 0.0))
                    .unwrap();
            }
        }
        let runner = stage.walker(at(-12.0, 0.1), at(12.0, 0.0));
        let run = run_by_clip(&mut stage, &[runner]);
        assert!((run.mean_speed - CLIP_SPEED).abs() < 0.1 && run.seconds < 9.0);
        assert!(run.worst_overlap < 0.25, "{}", run.worst_overlap);
    }
}

#[test]
fn a_crowd_of_clips_gets_through_a_door() {
    let mut stage = Stage::new(DOOR);
    let starts = block(at(-10.0, -3.0), 16, 4, 2.0);
    let runners: Vec<_> = starts
        .map(|from| stage.walker(from, from + at(20.0, 0.0)))
        .collect();
    let run = run_by_clip(&mut stage, &runners);
    assert!(run.worst_overlap < 0.35, "{}", run.worst_overlap);
}

#[test]
fn an_agent_waits_on_a_link_for_the_game_to_carry_it_over() {
    let mut stage = Stage::new(&[[0.0, 0.0, 10.0, 10.0], [14.0, 0.0, 24.0, 10.0]]);
    let link = LinkDef::new(stage.mesh, at(9.5, 5.0), at(14.5, 5.0));
    let link = stage.world.add_link(&link).unwrap();
    let def = AgentDef {
        auto_traverse_links: false,
        ..AgentDef::default()
    };
    let jumper = stage.agent_with(def, at(2.0, 5.0));
    stage.world.complete_link(jumper).unwrap();
    stage.world.set_destination(jumper, at(20.0, 8.0)).unwrap();
    stage.run_until(5.0, |stage| stage.status(jumper) == AgentStatus::OnLink);

    let in_the_air = Vec3::new(12.0, 3.0, 5.0);
    stage.world.move_agent(jumper, in_the_air).unwrap();
    let mut bytes = Vec::new();
    stage.world.save(&mut bytes);
    stage.world.restore(&bytes).unwrap();
    stage.run(90.0);
    let info = stage.world.agent_info(jumper).unwrap();
    assert_eq!(
        (info.position, info.link, info.link_exit),
        (in_the_air, Some(link), Some(at(14.5, 5.0)))
    );

    stage.world.complete_link(jumper).unwrap();
    assert_eq!(stage.position(jumper), at(14.5, 5.0));
    stage.run_until(5.0, |stage| stage.have_arrived(&[jumper]));
    assert_eq!(stage.count(AgentEvent::LinkLeft { link }), 1);
}
