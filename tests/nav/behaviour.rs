//! The built-in states.

use foewise::crowd::{AgentDef, AgentPlacement, NavTargetDef};
use foewise::glam::Vec3;
use foewise::nav_enemy::NavReason::{self, Arrived, Escaped, Leash, NoDestination, TargetNoticed, WaitOver};
use foewise::nav_enemy::NavState::{Attacking, Fleeing, Idle, Patrolling, Returning, Stunned, Wandering};
use foewise::nav_enemy::{Happening, NavEnemyDef, Temperament};

use crate::stage::{DOOR, HALL, Stage, at, sentry};

fn with_temperament(temperament: Temperament) -> NavEnemyDef {
    NavEnemyDef {
        temperament,
        ..sentry()
    }
}

#[test]
fn an_enemy_waits_then_wanders_at_least_its_detection_distance() {
    let mut stage = Stage::new(HALL);
    let enemy = stage.enemy(NavEnemyDef::default(), Vec3::ZERO);
    let waited = stage.run_until(5.1, |stage| stage.state(enemy) == Wandering);
    let point = stage.world.agent_info(enemy).unwrap().destination.unwrap();
    assert!(waited >= 1.0 && (5.0..=10.0).contains(&point.length()));

    stage.run(1.0);
    assert!((stage.world.agent_poses().next().unwrap().animator_speed - 1.0).abs() < 0.01);
    stage.run_until(11.0, |stage| stage.state(enemy) == Idle);
    assert_eq!(stage.story(enemy), [(Wandering, WaitOver), (Idle, Arrived)]);
}

#[test]
fn a_maximum_wait_or_distance_prevails_over_a_greater_minimum() {
    let mut stage = Stage::new(HALL);
    let def = NavEnemyDef {
        min_wander_distance: 25.0,
        max_wander_distance: 7.0,
        min_wander_wait_time: 60.0,
        max_wander_wait_time: 2.0,
        ..NavEnemyDef::default()
    };
    let enemy = stage.enemy(def, Vec3::ZERO);
    let waited = stage.run_until(2.1, |stage| stage.state(enemy) == Wandering);
    let point = stage.world.agent_info(enemy).unwrap().destination.unwrap();
    assert!(waited >= 1.9 && (point.length() - 7.0).abs() < 0.01);
    assert_eq!(stage.world.nav_enemy_def(enemy).unwrap(), def);
}

#[test]
fn with_nowhere_to_go_it_stays_idle_and_says_why_once() {
    let mut stage = Stage::new(HALL);
    let enemy = stage.enemy(NavEnemyDef::default(), at(500.0, 0.0));
    stage.run(30.0);
    let complaint = Happening::NoWanderPoint {
        reason: NavReason::OffMesh,
    };
    assert_eq!(
        (stage.story(enemy), stage.times(|what| *what == complaint).len()),
        (vec![], 1)
    );
}

#[test]
fn it_turns_before_its_first_attack_and_then_keeps_its_rate() {
    let mut stage = Stage::new(HALL);
    stage.enemy(sentry(), Vec3::ZERO);
    stage.player(at(0.0, -1.5));
    stage.run(5.0);
    // It must turn from 180 degrees to within 60, at 120 a second.
    let hits = stage.hits();
    assert!(hits.len() == 3 && (hits[0] - 1.0).abs() < 0.05, "{hits:?}");
    assert!(
        hits.windows(2)
            .all(|pair| (pair[1] - pair[0] - 1.51).abs() < 0.015),
        "{hits:?}"
    );
}

#[test]
fn a_target_at_its_own_position_is_in_view() {
    let mut stage = Stage::new(HALL);
    stage.enemy(sentry(), Vec3::ZERO);
    stage.player(Vec3::ZERO);
    stage.tick();
    assert_eq!(stage.hits().len(), 1);
}

#[test]
fn a_detour_round_a_wall_does_not_end_a_chase_and_no_blow_goes_through_it() {
    let mut stage = Stage::new(DOOR);
    let enemy = stage.enemy(sentry(), at(-0.7, 9.0));
    stage.player(at(0.7, 9.0));
    stage.run_until(8.0, |stage| !stage.hits().is_empty());
    assert!(stage.position(enemy).x > 0.5);
    assert_eq!(stage.story(enemy), [(Attacking, TargetNoticed)]);
}

#[test]
fn a_target_off_the_mesh_or_in_mid_jump_is_noticed_only_if_it_can_be_struck() {
    for (position, is_noticed) in [
        ((30.7, 0.0), true),
        ((29.0, 1.9), true),
        ((31.9, 0.0), true),
        ((32.0, 0.0), false),
        ((29.0, 2.1), false),
    ] {
        let mut stage = Stage::new(HALL);
        let enemy = stage.enemy(sentry(), at(28.0, 0.0));
        stage.player(Vec3::new(position.0, position.1, 0.0));
        stage.run(0.2);
        assert_eq!(stage.state(enemy) == Attacking, is_noticed, "{position:?}");
    }
}

#[test]
fn it_gives_up_only_beyond_a_tenth_more_than_its_detection_distance() {
    let mut stage = Stage::new(HALL);
    let enemy = stage.enemy(
        NavEnemyDef {
            run_speed: 0.0,
            ..sentry()
        },
        Vec3::ZERO,
    );
    let player = stage.player(at(0.0, 4.9));
    for distance in [4.9, 5.1, 4.9, 5.45, 5.55] {
        assert!(stage.story(enemy).len() <= 1);
        stage.put(player, at(0.0, distance));
        stage.run(0.1);
    }
    let story = [
        (Attacking, TargetNoticed),
        (Wandering, NavReason::TargetLost),
        (Idle, NoDestination),
    ];
    assert_eq!(stage.story(enemy), story);
}

#[test]
fn it_gives_up_on_a_target_that_is_disabled_or_removed() {
    let mut stage = Stage::new(HALL);
    let enemy = stage.enemy(sentry(), Vec3::ZERO);
    let players = [stage.player(at(0.0, 1.0)), stage.player(at(0.0, 3.0))];
    stage.run(0.1);
    let disabled = NavTargetDef {
        enabled: false,
        ..NavTargetDef::at(at(0.0, 1.0))
    };
    stage.world.set_nav_target_def(players[0], &disabled).unwrap();
    stage.run(0.1);
    stage.world.remove_nav_target(players[1]).unwrap();
    stage.run(0.1);
    let (noticed, gone) = ((Attacking, TargetNoticed), (Wandering, NavReason::TargetGone));
    assert_eq!(
        stage.story(enemy),
        [noticed, gone, noticed, gone, (Idle, NoDestination)]
    );
}

#[test]
fn each_temperament_takes_an_approach_and_a_blow_in_its_own_way() {
    let expected = [
        (Temperament::Aggressive, Attacking, Attacking),
        (Temperament::Passive, Idle, Fleeing),
        (Temperament::Timid, Fleeing, Fleeing),
        (Temperament::Defensive, Idle, Attacking),
    ];
    for (temperament, when_approached, when_hurt) in expected {
        let mut stage = Stage::new(HALL);
        let enemy = stage.enemy(with_temperament(temperament), Vec3::ZERO);
        let player = stage.player(at(3.0, 0.0));
        stage.run(0.1);
        assert_eq!(stage.state(enemy), when_approached);
        stage
            .world
            .hurt_nav_enemy(enemy, at(3.0, 0.0), Some(player))
            .unwrap();
        stage.run(0.1);
        assert_eq!(stage.state(enemy), when_hurt);
    }
}

#[test]
fn a_timid_enemy_gets_away_even_from_a_corner() {
    let mut stage = Stage::new(HALL);
    let deer = stage.enemy(with_temperament(Temperament::Timid), at(29.5, 29.5));
    stage.player(at(27.0, 27.0));
    stage.run(8.0);
    assert_eq!(stage.story(deer), [(Fleeing, TargetNoticed), (Idle, Escaped)]);
    assert!(stage.position(deer).distance(at(27.0, 27.0)) > 5.0);
}

#[test]
fn it_comes_for_an_archer_beyond_its_detection_distance() {
    let mut stage = Stage::new(HALL);
    let enemy = stage.enemy(with_temperament(Temperament::Defensive), Vec3::ZERO);
    let archer = stage.player(at(0.0, 25.0));
    stage
        .world
        .hurt_nav_enemy(enemy, at(0.0, 25.0), Some(archer))
        .unwrap();
    stage.run_until(8.0, |stage| !stage.hits().is_empty());
    assert_eq!(stage.story(enemy), [(Attacking, NavReason::Hurt)]);
}

#[test]
fn a_leash_sends_it_home_and_bounds_its_wandering() {
    let mut stage = Stage::new(HALL);
    let enemy = stage.enemy(
        NavEnemyDef {
            leash_distance: 8.0,
            ..NavEnemyDef::default()
        },
        Vec3::ZERO,
    );
    let player = stage.player(at(0.0, 4.0));
    for tick in 0..480 {
        stage.put(player, at(0.0, 4.0 + 3.0 * tick as f32 / 60.0));
        stage.tick();
    }
    assert_eq!(
        stage.story(enemy)[..3],
        [(Attacking, TargetNoticed), (Returning, Leash), (Idle, Arrived)]
    );
    for _ in 0..120 {
        stage.run(1.0);
        assert!(stage.position(enemy).length() <= 8.0);
    }
}

#[test]
fn a_guard_walks_its_route_in_a_loop() {
    let mut stage = Stage::new(DOOR);
    let guard = stage.enemy(
        NavEnemyDef {
            walk_speed: 4.0,
            ..sentry()
        },
        at(-3.0, 0.0),
    );
    let route = [at(-5.0, 5.0), at(5.0, 5.0), at(5.0, -5.0)];
    stage.world.set_patrol(guard, &route).unwrap();
    for point in route.into_iter().cycle().take(5) {
        stage.run_until(6.0, |stage| stage.state(guard) == Patrolling);
        stage.run_until(8.0, |stage| stage.state(guard) == Idle);
        assert!(stage.position(guard).distance(point) < 0.05);
    }
}

#[test]
fn a_wind_up_lands_late_misses_a_dodger_and_can_be_landed_early() {
    let mut stage = Stage::new(HALL);
    let enemy = stage.enemy(
        NavEnemyDef {
            wind_up: 0.5,
            ..sentry()
        },
        Vec3::ZERO,
    );
    let player = stage.player(at(0.0, 1.5));
    stage.run(1.7);
    assert!(matches!(stage.hits()[..], [time] if (time - 0.525).abs() < 0.02));

    stage.put(player, at(0.0, 3.0));
    stage.run_until(0.5, |stage| {
        !stage
            .times(|what| matches!(what, Happening::AttackMissed { .. }))
            .is_empty()
    });
    assert_eq!((stage.position(enemy).z < 0.01, stage.hits().len()), (true, 1));

    stage.run_until(2.0, |stage| {
        stage.world.nav_enemy_info(enemy).unwrap().is_winding_up
    });
    stage.world.land_attack(enemy).unwrap();
    stage.tick();
    assert_eq!(stage.hits().len(), 2);
}

#[test]
fn a_stun_interrupts_an_attack_and_the_fight_goes_on_afterwards() {
    let mut stage = Stage::new(HALL);
    let enemy = stage.enemy(
        NavEnemyDef {
            wind_up: 0.5,
            ..sentry()
        },
        Vec3::ZERO,
    );
    stage.player(at(0.0, 1.5));
    stage.run(0.2);
    stage.world.stun_nav_enemy(enemy, 2.0).unwrap();
    stage.world.stun_nav_enemy(enemy, 0.1).unwrap();
    stage.run(3.0);
    let story = [
        (Attacking, TargetNoticed),
        (Stunned, NavReason::Stunned),
        (Attacking, NavReason::StunOver),
    ];
    assert_eq!(stage.story(enemy), story);
    assert!(
        matches!(stage.hits()[..], [time] if (time - 2.72).abs() < 0.04),
        "{:?}",
        stage.hits()
    );
}

#[test]
fn each_agent_type_keeps_to_its_own_mesh() {
    let mut stage = Stage::new(DOOR);
    let rooms = foewise_testkit::obj::Soup::floors(&[[-19.0, -9.0, -1.6, 9.0], [1.6, -9.0, 19.0, 9.0]]);
    let wide = foewise::navmesh::MeshDef {
        agent_radius: 1.5,
        agent_height: 3.0,
        ..Default::default()
    };
    let wide = stage
        .world
        .add_mesh(&wide, crate::stage::triangles(&rooms))
        .unwrap();
    let def = NavEnemyDef {
        detect_distance: 20.0,
        ..sentry()
    };
    let body = AgentDef {
        radius: 1.5,
        ..AgentDef::default()
    };
    let ogre = stage
        .world
        .add_nav_enemy(&body, &def, AgentPlacement::on(wide, at(-5.0, 5.0)))
        .unwrap();
    let goblin = stage.enemy(def, at(-5.0, -5.0));
    stage.player(at(6.0, 0.0));
    stage.run(0.1);
    assert_eq!((stage.state(ogre), stage.state(goblin)), (Idle, Attacking));
}
