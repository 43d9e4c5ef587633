//! Large and hostile loads stay bounded.

use foewise::crowd::{AgentDef, AgentPlacement};
use foewise::glam::Vec3;
use foewise::limits::{MAX_AGENT_SIZE, MAX_AGENT_SPEED, MAX_COORDINATE, MAX_TICK_SECONDS};
use foewise::nav_enemy::NavEnemyDef;
use foewise_testkit::Draws;

use crate::stage::{DOOR, HALL, Stage, at, block};

#[test]
fn a_time_step_of_an_hour_is_the_longest_tick() {
    let [hour, longest] = [3600.0, MAX_TICK_SECONDS].map(|seconds| {
        let mut stage = Stage::new(DOOR);
        let agent = stage.walker(at(-1.0, 9.0), at(1.0, 9.0));
        stage.world.tick(seconds).unwrap();
        stage.position(agent)
    });
    assert!(hour == longest && hour.x < 0.0 && hour.z < 4.0);
}

#[test]
fn ten_thousand_on_one_point_begin_to_part() {
    let mut stage = Stage::new(HALL);
    let placements = vec![AgentPlacement::on(stage.mesh, Vec3::ZERO); 10_000];
    stage
        .world
        .add_agents(&AgentDef::default(), &placements, &mut Vec::new())
        .unwrap();
    let memory = allocation_counter::measure(|| stage.run(0.1));
    assert!(memory.bytes_max < 5 << 20);
    assert!(stage.world.agent_poses().all(|pose| pose.position.length() < 1.0));
    assert!(
        stage
            .world
            .agent_poses()
            .filter(|pose| pose.position.length() > 0.05)
            .count()
            > 9000
    );
}

#[test]
fn a_heap_spreads_out_and_comes_to_rest() {
    let mut stage = Stage::new(HALL);
    let placements = vec![AgentPlacement::on(stage.mesh, Vec3::ZERO); 100];
    stage
        .world
        .add_agents(&AgentDef::default(), &placements, &mut Vec::new())
        .unwrap();
    stage.run_until(30.0, |stage| {
        stage.now > 0.1 && stage.world.changed_agent_poses().count() == 0
    });
    assert!(stage.worst_overlap() < 0.1);
}

#[test]
fn fifty_thousand_enemies_take_at_most_one_and_a_half_kilobytes_each() {
    const COUNT: usize = 50_000;
    let mut stage = Stage::new(&[[0.0, 0.0, 500.0, 500.0]]);
    stage.player(at(250.0, 250.0));
    let memory = allocation_counter::measure(|| {
        for position in block(at(1.0, 1.0), COUNT, 224, 2.2) {
            stage.enemy(
                NavEnemyDef {
                    detect_distance: 60.0,
                    ..NavEnemyDef::default()
                },
                position,
            );
        }
        for _ in 0..10 {
            stage.world.tick(1.0 / 30.0).unwrap();
            stage.world.drain_nav_events().for_each(drop);
        }
    });
    let each = memory.bytes_current as usize / COUNT;
    assert!(each <= 1536, "{each}");
    assert!(stage.world.agent_poses().filter(|pose| pose.is_moving).count() > 1000);
}

#[test]
fn extreme_settings_leave_every_pose_finite_and_every_snapshot_readable() {
    let mut draws = Draws::new(2);
    let mut stage = Stage::new(DOOR);
    let player = stage.player(at(5.0, 0.0));
    let mut bytes = Vec::new();
    for _ in 0..150 {
        let body = AgentDef {
            radius: draws.pick(&[0.01, 0.5, MAX_AGENT_SIZE]),
            acceleration: draws.pick(&[0.0, 8.0, 1.0e6]),
            turn_speed: draws.pick(&[0.0, 120.0, 1.0e6]),
            ..AgentDef::default()
        };
        let def = NavEnemyDef {
            walk_speed: draws.pick(&[0.0, 1.0e-30, MAX_AGENT_SPEED]),
            run_speed: draws.pick(&[0.0, 4.0, MAX_AGENT_SPEED]),
            max_wander_distance: draws.pick(&[5.0, MAX_COORDINATE]),
            min_wander_wait_time: 0.0,
            max_wander_wait_time: 0.0,
            detect_distance: draws.pick(&[0.0, 1.0e7]),
            attack_distance: draws.pick(&[0.0, 2.0]),
            attack_rate: 0.0,
            ..NavEnemyDef::default()
        };
        let mut point = || draws.point(at(-20.0, -10.0), at(20.0, 10.0));
        let enemy = stage
            .world
            .add_nav_enemy(&body, &def, AgentPlacement::on(stage.mesh, point()))
            .unwrap();
        stage.put(player, point());
        stage
            .world
            .knock_back(
                enemy,
                Vec3::X * draws.pick(&[0.0, 1.0e-40, 1.0, MAX_COORDINATE]),
                0.0,
            )
            .unwrap();
        stage.world.tick(draws.pick(&[1.0e-6, 0.016, 0.1])).unwrap();
        let is_inside = |position: Vec3| position.abs().cmple(Vec3::new(20.01, 0.01, 10.01)).all();
        assert!(
            stage
                .world
                .agent_poses()
                .all(|pose| is_inside(pose.position) && pose.rotation.is_normalized())
        );
        stage.world.save(&mut bytes);
        stage.world.restore(&bytes).unwrap();
    }
}
