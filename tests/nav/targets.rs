//! Targets' bodies, what counts as reachable, and the choice by priority, threat and distance.

use foewise::crowd::{AgentDef, AgentId, AgentPlacement, NavTargetDef, NavTargetId};
use foewise::glam::{Quat, Vec3};
use foewise::nav_enemy::NavState::{Attacking, Idle, Searching, Wandering};
use foewise::nav_enemy::{Happening, NavEnemyDef, NavReason, Temperament};
use foewise::navmesh::ObstacleDef;
use foewise::spatial::{ColliderDef, Shape};
use foewise_testkit::Draws;
use foewise_testkit::obj::Soup;

use crate::stage::{DOOR, HALL, Stage, at, sentry};

fn target_of(stage: &Stage, enemy: AgentId) -> Option<NavTargetId> {
    Some(stage.world.nav_enemy_info(enemy).unwrap().perception?.target)
}

fn edit(stage: &mut Stage, target: NavTargetId, change: impl FnOnce(&mut NavTargetDef)) {
    let mut def = stage.world.nav_target_def(target).unwrap();
    change(&mut def);
    stage.world.set_nav_target_def(target, &def).unwrap();
}

#[test]
fn a_player_on_a_crate_is_hit_from_any_side_if_the_range_allows() {
    let mut draws = Draws::new(3);
    for _ in 0..25 {
        let size = Vec3::new(
            draws.between(0.5, 1.6),
            draws.between(0.3, 1.1),
            draws.between(0.5, 1.6),
        );
        let mut stage = Stage::new(HALL);
        let solid = ObstacleDef {
            rotation: Quat::from_rotation_y(draws.between(0.0, 3.0)),
            ..ObstacleDef::cuboid(0.5 * size.y * Vec3::Y, size)
        };
        stage.world.add_obstacle(&solid).unwrap();
        stage.player(draws.point(at(-0.15, -0.15), at(0.15, 0.15)) + size.y * Vec3::Y);
        stage.enemy(
            sentry(),
            Quat::from_rotation_y(draws.between(0.0, 6.3)) * at(0.0, 4.0),
        );
        stage.run(7.0);
        assert!(stage.hits().len() >= 3, "{size}");
    }
}

#[test]
fn a_player_on_a_ledge_with_its_own_mesh_is_hit_unless_it_is_too_high() {
    for (height, is_hit) in [(0.5, true), (1.0, true), (3.0, false)] {
        let mut soup = Soup::floors(&[[-10.0, -10.0, -0.5, 10.0]]);
        soup.add_floor([0.5, -10.0, 10.0, 10.0], height);
        let mut stage = Stage::of(&soup, 1);
        let enemy = stage.enemy(sentry(), at(-3.0, 1.0));
        stage.player(Vec3::new(0.8, height, 0.0));
        stage.run(4.0);
        assert_eq!(
            (!stage.hits().is_empty(), stage.state(enemy) == Attacking),
            (is_hit, is_hit)
        );
    }
}

#[test]
fn no_blow_goes_through_a_wall_at_a_player_who_leans_on_it_jumps_or_stands_on_a_crate_behind_it() {
    for position in [at(0.35, 0.0), Vec3::new(0.7, 0.8, 0.0), Vec3::new(0.4, 0.5, 4.0)] {
        let mut stage = Stage::new(HALL);
        let wall = ObstacleDef::cuboid(1.5 * Vec3::Y, Vec3::new(0.1, 3.0, 70.0));
        let solid = ObstacleDef::cuboid(Vec3::new(0.6, 0.25, 4.0), Vec3::new(1.1, 0.5, 1.5));
        stage.world.add_obstacles(&[wall, solid], drop).unwrap();
        let enemy = stage.enemy(sentry(), at(-0.8, position.z));
        stage.player(position);
        stage.run(3.0);
        assert_eq!((stage.hits().len(), stage.state(enemy)), (0, Idle), "{position}");
    }
}

#[test]
fn the_range_grows_by_what_either_body_has_beyond_the_default() {
    for (own, other, expected) in [(0.5, 0.5, 2.0), (0.2, 0.3, 2.0), (0.5, 3.0, 4.5), (2.0, 2.0, 5.0)] {
        for (margin, is_hit) in [(-0.02, true), (0.02, false)] {
            let mut stage = Stage::new(HALL);
            let body = |radius| AgentDef {
                radius,
                ..AgentDef::default()
            };
            let agent = Some(stage.agent_with(body(other), at(0.0, expected + margin)));
            let target = NavTargetDef {
                agent,
                ..NavTargetDef::default()
            };
            stage.world.add_nav_target(&target).unwrap();
            let rooted = NavEnemyDef {
                run_speed: 0.0,
                ..sentry()
            };
            let placement = AgentPlacement::on(stage.mesh, Vec3::ZERO);
            stage.world.add_nav_enemy(&body(own), &rooted, placement).unwrap();
            stage.run(0.5);
            assert_eq!(!stage.hits().is_empty(), is_hit, "{own} against {other}");
        }
    }
}

#[test]
fn a_long_building_is_noticed_and_hit_at_its_nearest_side() {
    for start in [at(9.0, 5.0), at(-13.0, 0.5), at(2.0, -5.5)] {
        let mut stage = Stage::new(HALL);
        let (center, size) = (2.0 * Vec3::Y, Vec3::new(20.0, 4.0, 3.0));
        stage
            .world
            .add_obstacle(&ObstacleDef::cuboid(center, size))
            .unwrap();
        let shape = ColliderDef {
            shape: Shape::Box { size },
            center,
            ..ColliderDef::default()
        };
        let building = NavTargetDef {
            collider: Some(stage.world.colliders_mut().add(&shape).unwrap()),
            collider_is_body: true,
            ..NavTargetDef::default()
        };
        stage.world.add_nav_target(&building).unwrap();
        let enemy = stage.enemy(sentry(), start);
        stage.run_until(4.0, |stage| !stage.hits().is_empty());

        let side = start.clamp(center - 0.5 * size, center + 0.5 * size);
        let point = stage.events.last().unwrap().1.attack.unwrap().point;
        assert!(point.with_y(0.0).distance(side) < 0.1, "{point} from {start}");
        assert!((0.5..1.5).contains(&stage.position(enemy).distance(side)));
    }
}

#[test]
fn a_moment_out_of_reach_ends_no_chase_and_a_stay_on_a_roof_does() {
    let mut stage = Stage::new(HALL);
    let enemy = stage.enemy(sentry(), at(0.0, 4.0));
    let player = stage.player(Vec3::ZERO);
    for _ in 0..3 {
        stage.run(0.2);
        stage.put(player, 3.0 * Vec3::Y);
        stage.run(1.5);
        stage.put(player, Vec3::ZERO);
    }
    stage.tick();
    assert_eq!(stage.story(enemy).len(), 1);
    stage.put(player, 3.0 * Vec3::Y);
    let waited = stage.run_until(2.3, |stage| stage.state(enemy) != Attacking);
    assert!(waited > 1.9 && stage.story(enemy)[1] == (Wandering, NavReason::TargetUnreachable));
}

#[test]
fn a_provoked_enemy_keeps_on_while_it_gains_and_no_longer() {
    for (speed, catches_up) in [(0.0, true), (2.0, true), (3.5, true), (4.0, false), (6.0, false)] {
        let mut stage = Stage::new(&[[-200.0, -5.0, 30.0, 5.0]]);
        stage.seconds_a_tick = 1.0 / 30.0;
        let enemy = stage.enemy(sentry(), at(12.0, 0.0));
        let player = stage.player(Vec3::ZERO);
        stage.world.damage_nav_enemy(enemy, player, 1.0).unwrap();
        stage.run_until(30.0, |stage| {
            stage.put(player, at(-speed * stage.now, 0.0));
            !stage.hits().is_empty() || stage.story(enemy).len() > 1
        });
        assert_eq!(!stage.hits().is_empty(), catches_up, "{speed}");
        stage.run(1.0);
        assert_eq!(stage.state(enemy) == Attacking, catches_up, "{speed}");
    }
}

#[test]
fn a_detour_that_leads_away_from_a_retreating_attacker_counts_as_gaining() {
    let mut stage = Stage::new(&[
        [-40.0, -2.0, -1.0, 30.0],
        [-1.0, 28.0, 1.0, 30.0],
        [1.0, -2.0, 9.0, 30.0],
    ]);
    let enemy = stage.enemy(sentry(), at(4.0, 0.0));
    let player = stage.player(at(-4.0, 0.0));
    stage.world.damage_nav_enemy(enemy, player, 1.0).unwrap();
    stage.run_until(25.0, |stage| {
        stage.put(player, at(-4.0 - 1.5 * stage.now, 0.0));
        !stage.hits().is_empty()
    });
}

#[test]
fn threat_turns_it_from_a_nearer_target_and_fades_evenly() {
    let mut stage = Stage::new(HALL);
    let enemy = stage.enemy(sentry(), Vec3::ZERO);
    let [idler, shooter] = [at(0.0, 1.5), at(3.0, 0.0)].map(|position| stage.player(position));
    stage.run(0.5);
    stage.world.damage_nav_enemy(enemy, shooter, 8.0).unwrap();
    stage.run(2.5);
    let turned = Happening::TargetChanged {
        target: shooter,
        reason: NavReason::Threat,
    };
    assert_eq!(stage.times(|what| *what == turned).len(), 1);
    assert!((stage.world.nav_threat(enemy, shooter).unwrap() - 6.0).abs() < 0.01);

    // The current target's threat of 6 counts as 7.5.
    for (taunt, expected) in [(7.0, shooter), (1.0, idler)] {
        stage.world.taunt_nav_enemy(enemy, idler, taunt).unwrap();
        stage.run(0.2);
        assert_eq!(target_of(&stage, enemy), Some(expected));
    }
    stage.run(10.0);
    assert_eq!(stage.world.nav_threat(enemy, idler).unwrap(), 0.0);
}

#[test]
fn an_attacker_that_comes_down_from_its_roof_is_still_a_threat() {
    let mut stage = Stage::new(HALL);
    let enemy = stage.enemy(sentry(), Vec3::ZERO);
    let sniper = stage.player(Vec3::new(20.0, 6.0, 0.0));
    stage.world.damage_nav_enemy(enemy, sniper, 1.0).unwrap();
    stage.run(1.0);
    stage.put(sniper, at(20.0, 9.0));
    stage.run(0.1);
    assert_eq!(
        stage.story(enemy),
        [(Searching, NavReason::Hurt), (Attacking, NavReason::Threat)]
    );
}

#[test]
fn priority_outranks_distance_and_yields_to_a_greater_threat() {
    let mut stage = Stage::new(HALL);
    let enemy = stage.enemy(sentry(), Vec3::ZERO);
    let [guard, king] = [at(0.0, 1.0), at(-4.0, 0.0)].map(|position| stage.player(position));
    stage.run(0.3);
    edit(&mut stage, king, |def| def.priority = 10.0);
    let newcomer = stage.enemy(sentry(), at(0.0, 2.0));
    stage.run(0.3);
    assert_eq!(
        [enemy, newcomer].map(|each| target_of(&stage, each)),
        [Some(king); 2]
    );
    for (damage, expected) in [(6.0, king), (6.0, guard)] {
        stage.world.damage_nav_enemy(enemy, guard, damage).unwrap();
        stage.run(0.3);
        assert_eq!(target_of(&stage, enemy), Some(expected));
    }
}

#[test]
fn a_wave_that_is_sent_comes_from_anywhere_fights_back_on_the_way_and_goes_on() {
    let mut stage = Stage::new(DOOR);
    let def = NavEnemyDef {
        leash_distance: 3.0,
        temperament: Temperament::Defensive,
        ..sentry()
    };
    let enemy = stage.enemy(def, at(-18.0, 8.0));
    let [player, dog] = [at(18.0, 8.0), at(-17.0, 6.5)].map(|position| stage.player(position));
    stage.world.set_nav_enemy_target(enemy, Some(player)).unwrap();
    stage.run(0.2);
    stage.world.damage_nav_enemy(enemy, dog, 3.0).unwrap();
    stage.run_until(2.0, |stage| !stage.hits().is_empty());
    assert_eq!(target_of(&stage, enemy), Some(dog));

    stage.world.remove_nav_target(dog).unwrap();
    stage.run_until(14.0, |stage| stage.hits().len() == 2);
    assert!(stage.position(enemy).x > 15.0);
    assert_eq!(stage.story(enemy), [(Attacking, NavReason::Assigned)]);
}

#[test]
fn a_hidden_target_is_not_noticed_or_hit_and_is_soon_lost() {
    let mut stage = Stage::new(HALL);
    let enemy = stage.enemy(sentry(), Vec3::ZERO);
    let player = stage.player(at(0.0, 1.5));
    for hidden in [true, false, true] {
        edit(&mut stage, player, |def| def.hidden = hidden);
        stage.run(if hidden { 3.0 } else { 0.5 });
    }
    let story = [
        (Attacking, NavReason::TargetNoticed),
        (Wandering, NavReason::TargetHidden),
    ];
    assert_eq!((&stage.story(enemy)[..2], stage.hits().len()), (&story[..], 1));
}
