//! Sight, noise, teams, and the colliders that enemies carry.

use foewise::crowd::{AgentId, NavTargetDef};
use foewise::glam::Vec3;
use foewise::nav_enemy::NavReason::{Heard, SearchOver, TargetHidden, TargetNoticed};
use foewise::nav_enemy::NavState::{Attacking, Idle, Searching};
use foewise::nav_enemy::{Happening, NavEnemyDef};
use foewise::senses::Team;
use foewise::spatial::{ColliderDef, ColliderId, OwnerDef, Shape};
use foewise_testkit::Draws;
use foewise_testkit::obj::Soup;

use crate::stage::{HALL, Stage, at, sentry};

fn add_box(stage: &mut Stage, center: Vec3, size: Vec3) -> ColliderId {
    let colliders = stage.world.colliders_mut();
    let owner = colliders.add_owner(OwnerDef::default()).unwrap();
    let def = ColliderDef {
        shape: Shape::Box { size },
        center,
        owner: Some(owner),
        ..ColliderDef::default()
    };
    colliders.add(&def).unwrap()
}

fn watchman() -> NavEnemyDef {
    NavEnemyDef {
        detect_distance: 15.0,
        sight_angle: 90.0,
        sight_blockers: u32::MAX,
        search_time: 2.0,
        ..sentry()
    }
}

#[test]
fn it_notices_only_what_is_in_its_view_cone_and_not_behind_a_collider() {
    for (position, is_noticed) in [(at(4.0, 5.0), true), (at(6.0, 5.0), false), (at(0.0, 8.0), false)] {
        let mut stage = Stage::new(HALL);
        add_box(&mut stage, Vec3::new(0.0, 1.5, 6.0), Vec3::new(2.0, 3.0, 0.2));
        let enemy = stage.enemy(watchman(), Vec3::ZERO);
        stage.player(position);
        stage.run(0.2);
        assert_eq!(stage.state(enemy) == Attacking, is_noticed, "{position}");
    }
}

#[test]
fn its_own_collider_follows_it_and_neither_that_nor_the_targets_blocks_its_sight() {
    let mut stage = Stage::new(HALL);
    let enemy = stage.enemy(watchman(), Vec3::ZERO);
    let own = add_box(&mut stage, Vec3::Y, Vec3::new(1.0, 2.0, 1.0));
    stage.world.attach_collider(enemy, Some(own)).unwrap();
    let collider = Some(add_box(
        &mut stage,
        Vec3::new(0.0, 1.0, 9.0),
        Vec3::new(1.0, 2.0, 1.0),
    ));
    stage
        .world
        .add_nav_target(&NavTargetDef {
            collider,
            ..NavTargetDef::at(at(0.0, 9.0))
        })
        .unwrap();
    stage.run_until(4.0, |stage| !stage.hits().is_empty());
    assert_eq!(
        stage.world.colliders().info(own).unwrap().position,
        stage.position(enemy)
    );
}

#[test]
fn feet_rest_on_ground_near_the_mesh_but_not_on_its_own_collider_or_a_river_bed_under_a_bridge() {
    for (depth, expected) in [(0.25, -0.25), (1.0, 0.0), (4.0, 0.0)] {
        let mut stage = Stage::new(&[[-20.0, -1.5, 20.0, 1.5]]);
        add_box(&mut stage, Vec3::NEG_Y * (depth + 50.0), Vec3::splat(100.0));
        let def = foewise::crowd::AgentDef {
            ground_layers: 1,
            ..Default::default()
        };
        let agent = stage.agent_with(def, Vec3::ZERO);
        let own = add_box(&mut stage, Vec3::Y * 0.1, Vec3::splat(0.2));
        stage.world.attach_collider(agent, Some(own)).unwrap();
        stage.world.set_destination(agent, at(5.0, 0.0)).unwrap();
        stage.run(0.1);
        assert!((stage.position(agent).y - expected).abs() < 0.001);
    }
}

#[test]
fn feet_stay_on_a_ramp_that_is_not_registered_over_ground_that_is() {
    let mut ramp = Soup::default();
    ramp.add_quad([
        at(0.0, -1.0),
        at(0.0, 1.0),
        at(8.0, 1.0) + Vec3::Y * 2.0,
        at(8.0, -1.0) + Vec3::Y * 2.0,
    ]);
    let mut stage = Stage::of(&ramp, 1);
    add_box(&mut stage, Vec3::NEG_Y * 50.0, Vec3::splat(100.0));
    let def = foewise::crowd::AgentDef {
        ground_layers: 1,
        ..Default::default()
    };
    let agent = stage.agent_with(def, Vec3::ZERO);
    stage
        .world
        .set_destination(agent, at(7.0, 0.0) + Vec3::Y * 1.75)
        .unwrap();
    stage.run_until(5.0, |stage| {
        let feet = stage.position(agent);
        assert!((feet.y - feet.x / 4.0).abs() < 0.31, "{feet}");
        stage.have_arrived(&[agent])
    });
}

#[test]
fn it_searches_where_it_last_saw_a_target_that_hid() {
    let mut stage = Stage::new(HALL);
    add_box(&mut stage, Vec3::new(4.0, 1.5, 0.0), Vec3::new(0.2, 3.0, 60.0));
    let enemy = stage.enemy(
        NavEnemyDef {
            run_speed: 2.0,
            ..watchman()
        },
        Vec3::ZERO,
    );
    let player = stage.player(at(0.0, 10.0));
    stage.run(0.5);
    stage.put(player, at(8.0, 10.0));
    stage.run(12.0);
    assert_eq!(
        stage.story(enemy),
        [
            (Attacking, TargetNoticed),
            (Searching, TargetHidden),
            (Idle, SearchOver)
        ]
    );
    assert!(stage.position(enemy).distance(at(0.0, 10.0)) < 0.05);
}

#[test]
fn a_noise_draws_those_who_hear_it_and_a_shout_only_friends() {
    let mut stage = Stage::new(HALL);
    let near = stage.enemy(sentry(), at(8.0, 0.0));
    let far = stage.enemy(sentry(), at(0.0, 12.0));
    let keen = stage.enemy(
        NavEnemyDef {
            hearing: 2.0,
            team: Team::PLAYERS,
            ..sentry()
        },
        at(-18.0, 0.0),
    );
    stage.world.shout(Vec3::ZERO, 10.0, Team::MONSTERS).unwrap();
    stage.tick();
    assert_eq!(
        [near, far, keen].map(|enemy| stage.state(enemy)),
        [Searching, Idle, Idle]
    );

    stage.world.make_nav_noise(Vec3::ZERO, 10.0).unwrap();
    stage.run(9.0);
    assert_eq!(stage.story(keen), [(Searching, Heard), (Idle, SearchOver)]);
    assert!(stage.story(far).is_empty() && stage.position(near).length() < 1.5);
}

#[test]
fn a_summoned_ally_fights_monsters_and_spares_the_player() {
    let mut stage = Stage::new(HALL);
    stage.player(at(-4.0, 0.0));
    let mut fighter = |team, position| {
        let agent = stage.enemy(NavEnemyDef { team, ..sentry() }, position);
        let def = NavTargetDef {
            team,
            agent: Some(agent),
            ..NavTargetDef::at(position)
        };
        (agent, stage.world.add_nav_target(&def).unwrap())
    };
    let (ally, ally_target) = fighter(Team::PLAYERS, at(-2.0, 0.0));
    let (monster, monster_target) = fighter(Team::MONSTERS, at(2.0, 0.0));
    stage.run(1.4);
    let victims_of = |attacker: AgentId| -> Vec<_> {
        let events = stage.events.iter().filter(|(_, event)| event.agent == attacker);
        events
            .filter_map(|(_, event)| match event.what {
                Happening::AttackHit { target, .. } => Some(target),
                _ => None,
            })
            .collect()
    };
    assert_eq!(
        (victims_of(ally), victims_of(monster)),
        (vec![monster_target], vec![ally_target])
    );

    stage.world.remove_agent(monster).unwrap();
    stage.run(0.1);
    assert_eq!(stage.state(ally), Idle);
}

#[test]
fn among_many_targets_each_enemy_picks_the_nearest_foe_as_a_scan_would() {
    let mut stage = Stage::new(HALL);
    let mut draws = Draws::new(5);
    let mut point = || draws.point(at(-30.0, -30.0), at(30.0, 30.0));
    let targets: Vec<_> = (0..150)
        .map(|index| {
            let def = NavTargetDef {
                team: Team::new(index % 3).unwrap(),
                ..NavTargetDef::at(point())
            };
            (stage.world.add_nav_target(&def).unwrap(), def)
        })
        .collect();
    let body = foewise::crowd::AgentDef {
        avoidance: false,
        ..Default::default()
    };
    let def = NavEnemyDef {
        run_speed: 0.0,
        ..sentry()
    };
    let placements: Vec<_> = (0..300)
        .map(|_| foewise::crowd::AgentPlacement::on(stage.mesh, point()))
        .collect();
    let mut enemies = Vec::new();
    stage
        .world
        .add_nav_enemies(&body, &def, &placements, &mut enemies)
        .unwrap();
    stage.run(0.2);

    for enemy in enemies {
        let distance = |def: &NavTargetDef| def.position.distance(stage.position(enemy));
        let foes = targets
            .iter()
            .filter(|(_, def)| def.team != Team::MONSTERS && distance(def) < 5.0);
        let nearest = foes.min_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)));
        let chosen = stage.world.nav_enemy_info(enemy).unwrap().perception;
        assert_eq!(chosen.map(|chosen| chosen.target), nearest.map(|(id, _)| *id));
    }
}

/// Whether an enemy at the origin hits a target within five seconds.
fn is_hit(stage: &mut Stage, def: NavEnemyDef, target: &NavTargetDef) -> bool {
    stage.enemy(def, Vec3::ZERO);
    stage.world.add_nav_target(target).unwrap();
    stage.run(5.0);
    !stage.hits().is_empty()
}

#[test]
fn a_target_is_reached_by_the_side_of_its_body_and_at_any_height_of_it() {
    let (beside_the_mesh, half_buried) = (at(4.2, 0.0), Vec3::new(2.0, -3.0, 0.0));
    for (position, radius, height, expected) in [
        (beside_the_mesh, 0.0, 0.0, true),
        (at(5.2, 0.0), 0.5, 0.0, false),
        (at(5.2, 0.0), 1.8, 0.0, true),
        (half_buried, 0.0, 0.0, false),
        (half_buried, 0.0, 6.0, true),
    ] {
        let target = NavTargetDef {
            radius,
            height,
            ..NavTargetDef::at(position)
        };
        let mut stage = Stage::new(&[[-3.0, -3.0, 3.0, 3.0]]);
        assert_eq!(is_hit(&mut stage, sentry(), &target), expected, "{target:?}");
    }
}

#[test]
fn a_low_wall_hides_a_target_that_is_lower_than_its_sight_height() {
    for (height, expected) in [(0.0, true), (2.0, true), (0.4, false)] {
        let mut stage = Stage::new(HALL);
        add_box(&mut stage, Vec3::new(0.0, 0.4, 7.5), Vec3::new(4.0, 0.8, 0.2));
        let target = NavTargetDef {
            height,
            ..NavTargetDef::at(at(0.0, 8.0))
        };
        assert_eq!(is_hit(&mut stage, watchman(), &target), expected, "{height}");
    }
}
