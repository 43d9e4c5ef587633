//! Agents with area costs of their own, and links with a fixed cost and time.

use foewise::crowd::{AgentEvent, AgentStatus};
use foewise::nav_enemy::Happening;
use foewise::navmesh::{LinkDef, MeshDef, Triangles};
use foewise_testkit::obj::Soup;

use crate::stage::{Stage, at, triangles};

const WATER: u32 = 3;

/// Two banks, and between them a river that a bridge crosses at Z = 25.
fn river() -> Stage {
    let soup = Soup::floors(&[
        [0., 0., 10., 30.],
        [10., 0., 20., 25.],
        [10., 25., 20., 30.],
        [20., 0., 30., 30.],
    ]);
    let mut stage = Stage::of(&soup, 1);
    let areas = &[0, 0, WATER, WATER, 0, 0, 0, 0];
    let ground = Triangles {
        areas,
        ..triangles(&soup)
    };
    stage
        .world
        .replace_mesh(stage.mesh, &MeshDef::default(), ground)
        .unwrap();
    stage.world.set_area_cost(stage.mesh, WATER, 20.0).unwrap();
    stage
}

#[test]
fn swimmers_cross_the_river_while_other_followers_take_the_bridge_also_after_a_restore() {
    let mut stage = river();
    let target = stage.player(at(26.0, 5.0));
    let agents = Vec::from_iter((0..10).map(|place| stage.agent(at(2.0, 1.0 + 1.2 * place as f32))));
    for (place, &agent) in agents.iter().enumerate() {
        let cost = if place % 2 == 0 { 1.0 } else { 0.0 };
        stage.world.set_agent_area_cost(agent, WATER, cost).unwrap();
        stage.world.follow_target(agent, target).unwrap();
    }
    stage.run(0.5);
    let (mut restored, mut snapshot) = (river(), Vec::new());
    stage.world.save(&mut snapshot);
    restored.world.restore(&snapshot).unwrap();
    assert_eq!(restored.world.agent_area_cost(agents[0], WATER).unwrap(), 1.0);
    stage.run(4.0);
    restored.run(4.0);
    assert_eq!(stage.world.state_hash(), restored.world.state_hash());
    for (place, &agent) in agents.iter().enumerate() {
        assert_eq!(stage.position(agent).z < 12.0, place % 2 == 0, "agent {place}");
    }
}

#[test]
fn a_bad_cost_is_refused_and_changes_nothing() {
    let mut stage = river();
    let agent = stage.agent(at(2.0, 2.0));
    let before = stage.world.state_hash();
    for (area, cost) in [(32, 1.0), (0, 0.5), (0, f32::NAN), (0, -1.0)] {
        assert!(stage.world.set_agent_area_cost(agent, area, cost).is_err());
    }
    assert_eq!(stage.world.state_hash(), before);
}

#[test]
fn a_teleporter_takes_its_own_time_also_over_a_restore() {
    for crossing_time in [0.001, 2.0] {
        let mut stage = Stage::new(&[[0.0, 0.0, 400.0, 10.0]]);
        let def = LinkDef {
            fixed_cost: 1.0,
            crossing_time,
            ..LinkDef::new(stage.mesh, at(2.0, 5.0), at(298.0, 5.0))
        };
        stage.world.add_link(&def).unwrap();
        let agent = stage.walker(at(8.0, 5.0), at(290.0, 5.0));
        stage.run_until(4.0, |stage| stage.status(agent) == AgentStatus::OnLink);
        let mut snapshot = Vec::new();
        stage.world.save(&mut snapshot);
        stage.world.restore(&snapshot).unwrap();
        let taken = stage.run_until(3.0, |stage| stage.status(agent) != AgentStatus::OnLink);
        assert!((taken - crossing_time).abs() < 0.04, "{taken}");
        stage.run_until(5.0, |stage| {
            assert!(
                stage.position(agent).x < 300.0,
                "the agent was flung off the link"
            );
            stage.have_arrived(&[agent])
        });
        let is_announced = |what: &Happening| match *what {
            Happening::Agent(AgentEvent::LinkEntered { seconds, .. }) => seconds == crossing_time,
            _ => false,
        };
        assert_eq!(stage.times(is_announced).len(), 1);
    }
}
