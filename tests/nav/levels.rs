//! Agents on awkward ground: narrow passages, dead ends, and floors above each other.

use foewise::crowd::{AgentDef, AgentEvent, AgentStatus};
use foewise::glam::{Quat, Vec3, vec3};
use foewise::navmesh::{LinkDef, MeshDef, Triangles};
use foewise_testkit::obj::Soup;

use crate::stage::{Stage, at, triangles};

#[test]
fn it_finds_a_passage_that_is_narrower_than_its_berth_round_corners() {
    // It aims just outside the passage, and this far out, rounding keeps it from sliding off the jamb.
    for degrees in 0..90 {
        let place = |point| Quat::from_rotation_y((degrees as f32).to_radians()) * point + at(5000.0, 5000.0);
        let mut soup = Soup::floors(&[
            [-9.0, -9.0, 0.0, 9.0],
            [0.0, 0.0, 2.0, 0.1],
            [2.0, -9.0, 9.0, 9.0],
        ]);
        soup.vertices
            .iter_mut()
            .for_each(|vertex| *vertex = place(*vertex));
        let mut stage = Stage::of(&soup, 1);
        let agent = stage.walker(place(at(-8.0, 0.0)), place(at(3.7, 0.6)));
        stage.run_until(10.0, |stage| stage.have_arrived(&[agent]));
    }
}

/// A ramp that climbs along X to a deck at a height of 3, and beside it a path to the ground under the deck.
fn deck_over_ground() -> Stage {
    let mut soup = Soup::floors(&[
        [-9.0, -3.0, 0.0, 2.0],
        [0.0, -3.0, 6.0, -0.5],
        [6.0, -3.0, 30.0, 2.0],
    ]);
    soup.add_quad([
        at(0.0, 0.0),
        at(0.0, 2.0),
        vec3(6.0, 3.0, 2.0),
        vec3(6.0, 3.0, 0.0),
    ]);
    soup.add_floor([6.0, -3.0, 30.0, 2.0], 3.0);
    soup.add_floor([40.0, -3.0, 50.0, 2.0], 3.0);
    Stage::of(&soup, 1)
}

#[test]
fn one_that_is_thrown_under_its_route_neither_arrives_nor_takes_a_link_there() {
    for goal in [vec3(20.0, 3.0, 1.0), vec3(45.0, 3.0, 1.0)] {
        let mut stage = deck_over_ground();
        let jump = LinkDef::new(stage.mesh, vec3(30.0, 3.0, 1.0), vec3(40.0, 3.0, 1.0));
        stage.world.add_link(&jump).unwrap();
        let agent = stage.walker(at(-5.0, 1.0), goal);
        stage.tick();
        for push in [at(0.0, -3.0), at(13.0, 0.0)] {
            stage.world.nudge_agent(agent, push, 0.0).unwrap();
        }
        stage.run_until(40.0, |stage| {
            let is_in_the_air = stage.status(agent) == AgentStatus::OnLink;
            assert!(!is_in_the_air || stage.position(agent).y > 2.9);
            stage.have_arrived(&[agent])
        });
        assert!(stage.position(agent).distance(goal) < 0.05);
    }
}

#[test]
fn one_who_stands_under_its_destination_has_not_got_there_first() {
    let mut soup = Soup::floors(&[[0.0, 0.0, 30.0, 0.1]]);
    soup.add_floor([0.0, 0.0, 30.0, 0.1], 3.0);
    let mut stage = Stage::of(&soup, 1);
    let ladder = LinkDef::new(stage.mesh, at(14.0, 0.0), vec3(14.0, 3.0, 0.0));
    stage.world.add_link(&ladder).unwrap();
    stage.walker(at(9.0, 0.0), at(10.0, 0.0));
    let upstairs = vec3(10.0, 3.0, 0.0);
    let agent = stage.walker(at(2.0, 0.0), upstairs);
    stage.run_until(60.0, |stage| stage.have_arrived(&[agent]));
    assert!(stage.position(agent).distance(upstairs) < 0.05);
}

#[test]
fn all_who_come_to_one_dead_end_soon_say_that_they_are_blocked() {
    let mut stage = Stage::new(&[[0.0, 0.0, 9.0, 9.0], [12.0, 12.0, 30.0, 30.0]]);
    stage.walker(at(7.0, 7.0), at(15.0, 25.0));
    stage.walker(at(2.0, 2.0), at(25.0, 15.0));
    stage.run_until(8.0, |stage| stage.count(AgentEvent::Blocked) == 2);
}

#[test]
fn it_gets_past_one_who_stands_wedged_in_its_way_unless_that_one_outranks_it() {
    for (priority, gets_past) in [(50, true), (10, false)] {
        // The passage doubles back, so a push only presses whoever stands at the bend into the wall.
        let mut stage = Stage::new(&[
            [0.0, 0.0, 9.0, 0.1],
            [8.9, 0.1, 9.0, 0.2],
            [8.7, 0.2, 9.0, 0.3],
            [8.7, 0.3, 8.8, 9.0],
        ]);
        let def = AgentDef {
            priority,
            ..AgentDef::default()
        };
        stage.agent_with(def, at(9.0, 0.0));
        let agent = stage.walker(at(2.0, 0.0), at(8.75, 8.0));
        stage.run(25.0);
        assert_eq!(stage.have_arrived(&[agent]), gets_past);
    }
}

#[test]
fn a_queue_for_a_dead_end_that_reaches_back_over_a_link_has_not_arrived() {
    let mut stage = Stage::new(&[
        [0.0, 0.0, 10.0, 0.1],
        [10.5, 0.0, 11.0, 0.1],
        [20.0, 0.0, 30.0, 0.1],
    ]);
    let step = LinkDef::new(stage.mesh, at(10.0, 0.0), at(10.5, 0.0));
    stage.world.add_link(&step).unwrap();
    for place in 0..6 {
        stage.walker(at(1.5 * place as f32, 0.0), at(25.0, 0.0));
    }
    stage.run(20.0);
    let counts = [AgentEvent::Arrived, AgentEvent::Blocked].map(|event| stage.count(event));
    assert_eq!(counts, [0, 6]);
}

#[test]
fn a_blocked_follower_says_so_again_only_after_it_has_moved_on() {
    let mut stage = Stage::new(&[[0.0, 0.0, 9.0, 9.0], [12.0, 0.0, 60.0, 9.0]]);
    let def = AgentDef {
        stopping_distance: 2.0,
        ..AgentDef::default()
    };
    let (agent, player) = (stage.agent_with(def, at(1.0, 5.0)), stage.player(at(13.0, 5.0)));
    stage.world.follow_target(agent, player).unwrap();
    for step in 0..20 {
        stage.put(player, at(13.0 + step as f32, 5.0));
        stage.run(0.5);
    }
    assert_eq!(stage.count(AgentEvent::Blocked), 1);
}

#[test]
fn it_arrives_on_the_border_of_an_area_that_it_may_not_enter() {
    let soup = Soup::floors(&[[0.0, 0.0, 9.0, 9.0], [9.0, 0.0, 18.0, 9.0]]);
    for (areas, start) in [([0, 0, 3, 3], 2.0), ([3, 3, 0, 0], 16.0)] {
        let mut stage = Stage::of(&soup, 1);
        let shore = Triangles {
            areas: &areas,
            ..triangles(&soup)
        };
        stage
            .world
            .replace_mesh(stage.mesh, &MeshDef::default(), shore)
            .unwrap();
        let def = AgentDef {
            area_mask: 1,
            ..AgentDef::default()
        };
        let agent = stage.agent_with(def, at(start, 5.0));
        stage
            .world
            .set_destination(agent, Vec3::new(9.0, 0.0, 5.0))
            .unwrap();
        stage.run_until(5.0, |stage| stage.have_arrived(&[agent]));
    }
}
