//! Agents among other agents.

use foewise::crowd::{AgentDef, AgentEvent, AgentId};
use foewise::glam::Vec3;
use foewise::nav_enemy::NavEnemyDef;
use foewise_testkit::obj::Soup;

use crate::stage::{DOOR, HALL, Stage, at, block, sentry};

const RATES: [f32; 3] = [30.0, 60.0, 144.0];

fn hunter() -> NavEnemyDef {
    NavEnemyDef {
        detect_distance: 100.0,
        ..sentry()
    }
}

/// Ticks until all have arrived, and gives the deepest overlap on the way.
fn run_to_arrival(stage: &mut Stage, agents: &[AgentId], limit: f32) -> f32 {
    let mut overlap = 0.0_f32;
    stage.run_until(limit, |stage| {
        overlap = overlap.max(stage.worst_overlap());
        stage.have_arrived(agents)
    });
    overlap
}

#[test]
fn two_who_meet_head_on_pass_without_touching() {
    let mut stage = Stage::new(HALL);
    let agents = [
        stage.walker(at(-8.0, 0.0), at(8.0, 0.0)),
        stage.walker(at(8.0, 0.0), at(-8.0, 0.0)),
    ];
    let overlap = run_to_arrival(&mut stage, &agents, 6.0);
    assert!(overlap < 0.03);
}

#[test]
fn fifty_pass_a_door_and_gather_at_one_point_at_any_rate() {
    for rate in RATES {
        let mut stage = Stage::new(DOOR);
        stage.seconds_a_tick = 1.0 / rate;
        let starts = block(at(-12.0, -5.4), 50, 5, 1.2);
        let agents: Vec<_> = starts.map(|start| stage.walker(start, at(12.0, 0.0))).collect();
        let overlap = run_to_arrival(&mut stage, &agents, 40.0);
        assert!(overlap < 0.35 && agents.iter().all(|&agent| stage.position(agent).x > 5.0));
        assert_eq!(stage.count(AgentEvent::Arrived), 50);
    }
}

#[test]
fn a_jam_keeps_a_door_full() {
    let mut stage = Stage::of(&Soup::rooms_with_door(40.0, 3.0), 1);
    stage.seconds_a_tick = 1.0 / 30.0;
    stage.player(at(35.0, 0.0));
    let enemies: Vec<_> = block(at(-30.0, -11.0), 300, 18, 1.3)
        .map(|start| stage.enemy(hunter(), start))
        .collect();
    let through = |stage: &Stage| {
        enemies
            .iter()
            .filter(|&&enemy| stage.position(enemy).x > 0.0)
            .count()
    };
    stage.run(10.0);
    let before = through(&stage);
    stage.run(15.0);
    // Three unbroken files of runners, a tenth of a metre apart, would pass 164. A calm door passes four fifths.
    assert!(through(&stage) - before > 130, "{}", through(&stage) - before);
    assert!(stage.worst_overlap() < 0.35);
}

#[test]
fn those_who_meet_in_a_passage_too_narrow_for_two_all_get_by() {
    for (rate, each_way) in RATES.into_iter().flat_map(|rate| [(rate, 1), (rate, 3)]) {
        let mut stage = Stage::new(&[[-10.0, -0.35, 10.0, 0.35]]);
        stage.seconds_a_tick = 1.0 / rate;
        let places = (0..each_way).flat_map(|place| [1.0, -1.0].map(|side| (1.2 * place as f32, side)));
        let agents: Vec<_> = places
            .map(|(back, side)| stage.walker(at((-5.0 - back) * side, 0.1), at((9.0 - back) * side, 0.0)))
            .collect();
        run_to_arrival(&mut stage, &agents, 60.0);
    }
}

#[test]
fn wanderers_in_narrow_streets_do_not_push_each_other_into_their_neighbours() {
    let lines = [-12.0, -4.0, 4.0, 12.0];
    let edges = [-13.0, -11.2, -4.8, -3.2, 3.2, 4.8, 11.2, 13.0];
    let lots = (0..7).flat_map(|column| (0..7).map(move |row| (column, row)));
    let streets = lots.filter(|(column, row)| column % 2 == 0 || row % 2 == 0);
    let floors: Vec<_> = streets
        .map(|(x, z)| [edges[x], edges[z], edges[x + 1], edges[z + 1]])
        .collect();
    let mut stage = Stage::new(&floors);
    for (line, along) in lines
        .into_iter()
        .flat_map(|line| [-10.0, -7.0, -1.0, 2.0, 6.0, 9.0].map(|along| (line, along)))
    {
        stage.enemy(NavEnemyDef::default(), at(line, along));
        stage.enemy(NavEnemyDef::default(), at(along, line));
    }
    for _ in 0..600 {
        stage.run(0.1);
        assert!(stage.worst_overlap() < 0.2, "{}", stage.worst_overlap());
    }
}

#[test]
fn two_groups_swap_rooms_through_one_door() {
    let mut stage = Stage::new(DOOR);
    let starts = block(at(-12.0, -3.0), 20, 4, 1.5).flat_map(|start| [start, -start]);
    let agents: Vec<_> = starts.map(|start| stage.walker(start, -start)).collect();
    run_to_arrival(&mut stage, &agents, 90.0);
}

#[test]
fn two_groups_cross_a_hall_at_any_rate() {
    for rate in RATES {
        let mut stage = Stage::new(&[[-25.0, -8.0, 25.0, 8.0]]);
        stage.seconds_a_tick = 1.0 / rate;
        let journeys =
            block(at(-20.0, -5.4), 50, 5, 1.2).flat_map(|start| [1.0, -1.0].map(|side| (start * side, side)));
        let agents: Vec<_> = journeys
            .map(|(start, side)| stage.walker(start, start + Vec3::X * 35.0 * side))
            .collect();
        let overlap = run_to_arrival(&mut stage, &agents, 45.0);
        assert!(overlap < 0.35, "{overlap} at {rate} Hz");
    }
}

#[test]
fn a_walker_goes_round_those_who_stand_without_moving_them() {
    let mut stage = Stage::new(HALL);
    let places: Vec<_> = block(at(-2.0, 0.0), 5, 5, 1.0).collect();
    let standers: Vec<_> = places.iter().map(|&place| stage.agent(place)).collect();
    let walker = stage.walker(at(0.0, -8.0), at(0.0, 8.0));
    run_to_arrival(&mut stage, &[walker], 7.0);
    assert!(
        standers
            .iter()
            .zip(places)
            .all(|(&stander, place)| stage.position(stander).distance(place) < 0.02)
    );
}

#[test]
fn one_who_stands_in_a_doorway_is_shouldered_aside() {
    let mut stage = Stage::new(DOOR);
    stage.agent(at(0.0, 0.0));
    let walker = stage.walker(at(-5.0, 0.0), at(8.0, 0.0));
    run_to_arrival(&mut stage, &[walker], 12.0);
}

#[test]
fn a_more_important_agent_keeps_its_line_and_the_other_gives_way() {
    let mut stage = Stage::new(HALL);
    let king = stage.agent_with(
        AgentDef {
            priority: 10,
            ..AgentDef::default()
        },
        at(-8.0, 0.0),
    );
    stage.world.set_destination(king, at(8.0, 0.0)).unwrap();
    let bystander = stage.agent(at(0.0, 0.2));
    stage.run_until(6.0, |stage| {
        assert_eq!(stage.position(king).z, 0.0);
        stage.have_arrived(&[king])
    });
    assert!(stage.position(bystander).z > 0.9);
}

#[test]
fn agents_on_different_floors_ignore_each_other() {
    let mut soup = Soup::floors(HALL);
    soup.add_floor(HALL[0], 3.0);
    let mut stage = Stage::of(&soup, 1);
    let above = stage.agent(3.0 * Vec3::Y);
    let below = stage.walker(at(-5.0, 0.0), at(5.0, 0.0));
    stage.run_until(4.0, |stage| {
        assert_eq!(
            (stage.position(above), stage.position(below).z),
            (3.0 * Vec3::Y, 0.0)
        );
        stage.have_arrived(&[below])
    });
}

#[test]
fn chasers_form_a_still_ring_and_fill_its_gaps() {
    for rate in RATES {
        let mut stage = Stage::new(HALL);
        stage.seconds_a_tick = 1.0 / rate;
        stage.player(Vec3::ZERO);
        let enemies: Vec<_> = block(at(-20.0, -4.0), 40, 5, 1.2)
            .map(|start| stage.enemy(hunter(), start))
            .collect();
        stage.run(20.0);
        let positions = |stage: &Stage| {
            stage
                .world
                .agent_poses()
                .map(|pose| pose.position)
                .collect::<Vec<_>>()
        };
        let settled = positions(&stage);
        stage.run(3.0);
        assert_eq!(positions(&stage), settled, "at {rate} Hz");
        assert!(stage.worst_overlap() < 0.05 && settled.iter().all(|position| position.length() > 1.2));

        let in_ring = |stage: &Stage| -> Vec<_> {
            let live = enemies
                .iter()
                .copied()
                .filter(|&enemy| stage.world.agent_exists(enemy));
            live.filter(|&enemy| stage.position(enemy).length() < 2.0)
                .collect()
        };
        let ring = in_ring(&stage);
        assert!(ring.len() >= 7, "{} at {rate} Hz", ring.len());
        stage.world.remove_agents(&ring[..4]).unwrap();
        stage.run(5.0);
        assert!(in_ring(&stage).len() >= 7);
    }
}

#[test]
fn chasers_of_one_target_share_a_search() {
    let mut stage = Stage::new(DOOR);
    stage.player(at(15.0, 8.0));
    for start in block(at(-19.0, -9.0), 100, 10, 1.2) {
        stage.enemy(hunter(), start);
    }
    stage.run(0.5);
    assert!(stage.world.agent_poses().all(|pose| pose.is_moving));
    let stats = stage.world.crowd_stats();
    assert!(stats.searches < 30 && stats.shared_searches == 1, "{stats:?}");
}

#[test]
fn path_work_is_rationed_and_nobody_starves() {
    let mut stage = Stage::new(DOOR);
    let def = AgentDef {
        avoidance: false,
        ..AgentDef::default()
    };
    let agents: Vec<_> = (0..500).map(|_| stage.agent_with(def, at(-15.0, 8.0))).collect();
    for tick in 0..30 {
        let before = stage.world.crowd_stats().searches;
        // Everyone asks again in every tick, so the queue never empties.
        for &agent in &agents {
            stage
                .world
                .set_destination(agent, at(15.0, 8.0 - 0.01 * tick as f32))
                .unwrap();
        }
        stage.tick();
        assert!(stage.world.crowd_stats().searches - before < 100);
    }
    assert!(stage.world.agent_poses().all(|pose| pose.is_moving));
}

#[test]
fn two_who_fit_side_by_side_do_not_slip_through_each_other_beside_one_who_does_not() {
    for (rate, lag) in RATES
        .into_iter()
        .flat_map(|rate| [(rate, 0.0), (rate, 0.7), (rate, 1.4)])
    {
        let mut stage = Stage::new(&[[-15.0, -0.55, 15.0, 0.55]]);
        stage.seconds_a_tick = 1.0 / rate;
        let wide = AgentDef {
            radius: 0.9,
            ..AgentDef::default()
        };
        let ogre = stage.agent_with(wide, at(4.0, 0.0));
        stage.world.set_destination(ogre, at(-14.0, 0.0)).unwrap();
        let one = stage.walker(at(-4.0, 0.0), at(14.0, 0.0));
        let other = stage.walker(at(5.5 + lag, 0.1), at(-11.0, 0.0));
        stage.run_until(60.0, |stage| {
            assert!(stage.position(one).distance(stage.position(other)) > 0.7);
            stage.have_arrived(&[ogre, one, other])
        });
    }
}

#[test]
fn a_walker_on_open_ground_is_not_caught_out_by_a_far_faster_one() {
    for (rate, start) in RATES
        .into_iter()
        .flat_map(|rate| (0..20).map(move |start| (rate, start)))
    {
        let mut stage = Stage::new(HALL);
        stage.seconds_a_tick = 1.0 / rate;
        let walker = stage.walker(at(-5.0, 0.0), at(20.0, 0.0));
        let fast = AgentDef {
            speed: 20.0,
            acceleration: 200.0,
            ..AgentDef::default()
        };
        let racer = stage.agent_with(fast, at(0.0, -29.0));
        stage.run(0.02 * start as f32);
        stage.world.set_destination(racer, at(0.0, 29.0)).unwrap();
        assert!(run_to_arrival(&mut stage, &[walker, racer], 12.0) < 0.25);
    }
}
