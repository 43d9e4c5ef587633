//! Lists of attacks: their choice and timing, shots, areas, lunges and turns.

use foewise::ErrorKind;
use foewise::crowd::{AgentId, NavTargetDef, NavTargetId};
use foewise::glam::{Quat, Vec3};
use foewise::nav_enemy::{AttackDef, AttackKind, AttackMotion, AttackShape, Happening};
use foewise::nav_enemy::{NavDecision, NavEnemyDef, NavState, NavTactic};
use foewise::navmesh::ObstacleDef;
use foewise::spatial::{ColliderDef, Shape};
use foewise_testkit::Draws;

use crate::stage::{HALL, Stage, at, sentry};

pub fn bow() -> AttackDef {
    AttackDef {
        kind: AttackKind::Ranged,
        max_range: 12.0,
        wind_up: 0.4,
        ..AttackDef::default()
    }
}

fn keen() -> NavEnemyDef {
    NavEnemyDef {
        detect_distance: 25.0,
        ..sentry()
    }
}

fn armed(stage: &mut Stage, def: NavEnemyDef, attacks: &[AttackDef], position: Vec3) -> AgentId {
    let enemy = stage.enemy(def, position);
    stage.world.set_nav_enemy_attacks(enemy, attacks).unwrap();
    enemy
}

fn add_box(stage: &mut Stage, center: Vec3, size: Vec3) {
    let def = ColliderDef {
        shape: Shape::Box { size },
        center,
        ..ColliderDef::default()
    };
    stage.world.colliders_mut().add(&def).unwrap();
}

/// When each attack started, and its index.
fn starts(stage: &Stage) -> Vec<(f32, u32)> {
    let started = stage
        .events
        .iter()
        .filter(|(_, event)| matches!(event.what, Happening::AttackStarted { .. }));
    started
        .map(|(time, event)| (*time, event.attack.unwrap().index))
        .collect()
}

#[test]
fn a_list_with_the_default_attack_fights_exactly_as_no_list_does() {
    let [plain, listed] = [0, 1].map(|count| {
        let mut stage = Stage::new(HALL);
        let enemy = armed(
            &mut stage,
            NavEnemyDef::default(),
            &[AttackDef::default()][..count],
            Vec3::ZERO,
        );
        let player = stage.player(Vec3::ZERO);
        for tick in 0..900 {
            stage.put(player, Quat::from_rotation_y(tick as f32 / 150.0) * at(0.0, 4.0));
            stage.tick();
        }
        (stage.position(enemy), stage.events)
    });
    assert!(plain.1.len() > 10 && plain == listed);
}

#[test]
fn attacks_are_drawn_by_weight_among_those_that_are_on_and_in_range() {
    let mut stage = Stage::new(HALL);
    let quick = |weight| AttackDef {
        weight,
        cooldown: 0.0,
        ..AttackDef::default()
    };
    let far = AttackDef {
        min_range: 1.8,
        ..quick(5.0)
    };
    let attacks = [quick(1.0), quick(3.0), quick(0.0), far, quick(9.0)];
    let enemy = armed(&mut stage, sentry(), &attacks, Vec3::ZERO);
    stage.world.set_attack_enabled(enemy, 4, false).unwrap();
    stage.player(at(0.0, 1.5));
    stage.run(20.0);
    let used = starts(&stage);
    let share = |index| used.iter().filter(|start| start.1 == index).count() as f32 / used.len() as f32;
    assert!((share(0) - 0.25).abs() < 0.04 && share(0) + share(1) == 1.0);
}

#[test]
fn each_attack_keeps_its_own_cooldown_and_none_starts_during_a_recovery() {
    let mut stage = Stage::new(HALL);
    let attacks = [(2.0, 0.3, 0.5), (5.0, 0.6, 1.0)].map(|(cooldown, wind_up, recovery)| AttackDef {
        cooldown,
        wind_up,
        recovery,
        ..AttackDef::default()
    });
    armed(&mut stage, sentry(), &attacks, Vec3::ZERO);
    stage.player(at(0.0, 1.5));
    stage.run(20.0);
    let used = starts(&stage);
    for (place, &(time, index)) in used.iter().enumerate() {
        let attack = attacks[index as usize];
        for &(later, other) in &used[place + 1..] {
            let wait = if other == index {
                attack.cooldown
            } else {
                attack.wind_up + attack.recovery
            };
            assert!(later - time > wait - 0.001, "{used:?}");
        }
    }
    assert!(used.len() >= 11, "{used:?}");
}

#[test]
fn a_faster_enemy_that_tracks_or_lunges_hits_a_runner_and_one_that_stands_does_not() {
    use AttackMotion::{Lunge, Track, Turn};
    for (motion, speed, wind_up) in [
        (Track, 2.0, 1.0),
        (Track, 4.0, 0.5),
        (Track, 6.5, 0.8),
        (Lunge, 4.0, 0.5),
        (Turn, 4.0, 0.8),
    ] {
        let mut stage = Stage::new(&[[-5.0, -5.0, 150.0, 5.0]]);
        let attack = AttackDef {
            motion,
            wind_up,
            ..AttackDef::default()
        };
        let fast = NavEnemyDef {
            run_speed: 8.0,
            ..keen()
        };
        armed(&mut stage, fast, &[attack], Vec3::ZERO);
        let player = stage.player(at(3.0, 0.0));
        while stage.now < 20.0 {
            stage.put(player, at(3.0 + speed * stage.now, 0.0));
            stage.tick();
        }
        let (swings, hits) = (starts(&stage).len(), stage.hits().len());
        let is_right = if motion == Turn {
            hits == 0
        } else {
            hits + 2 >= swings
        };
        assert!(
            swings >= 5 && is_right,
            "{motion:?} at {speed}: {hits} of {swings}"
        );
    }
}

#[test]
fn an_archer_shoots_across_a_stream_rather_than_walk_to_a_far_bridge() {
    let banks = [
        [-30.0, -30.0, -3.0, 30.0],
        [3.0, -30.0, 30.0, 30.0],
        [-3.0, 28.0, 3.0, 30.0],
    ];
    for floors in [&banks[..2], &banks[..]] {
        let mut stage = Stage::new(floors);
        let archer = armed(&mut stage, keen(), &[bow()], at(-14.0, 0.0));
        stage.player(at(7.0, 0.0));
        stage.run_until(5.0, |stage| !stage.hits().is_empty());
        assert!(stage.position(archer).z.abs() < 1.0);
    }
}

#[test]
fn an_archer_at_the_foot_of_a_house_steps_back_to_shoot_at_the_roof() {
    let mut stage = Stage::new(HALL);
    let (center, size) = (2.0 * Vec3::Y, Vec3::new(6.0, 4.0, 6.0));
    stage
        .world
        .add_obstacle(&ObstacleDef::cuboid(center, size))
        .unwrap();
    let archer = armed(&mut stage, keen(), &[bow()], at(-3.6, 0.0));
    let swordsman = stage.enemy(keen(), at(0.0, 5.0));
    stage.player(Vec3::new(-1.0, 4.0, 0.0));
    stage.run_until(8.0, |stage| !stage.hits().is_empty());
    // The line from an eye at 1.6 m to a chest at 5 m clears the eaves from 6.8 m out.
    assert!(stage.position(archer).x < -7.7, "{}", stage.position(archer));
    assert_eq!(stage.state(swordsman), NavState::Idle);
}

#[test]
fn an_archer_keeps_its_distance_and_goes_on_shooting() {
    let mut stage = Stage::new(HALL);
    let wary = NavEnemyDef {
        keep_distance: 6.0,
        ..keen()
    };
    let archer = armed(
        &mut stage,
        wary,
        &[AttackDef {
            cooldown: 3.0,
            ..bow()
        }],
        Vec3::ZERO,
    );
    stage.player(at(0.0, 2.0));
    stage.run(12.0);
    let distance = stage.position(archer).distance(at(0.0, 2.0));
    assert!(
        (6.0..8.0).contains(&distance) && stage.hits().len() >= 3,
        "{distance}"
    );
}

#[test]
fn an_enemy_whose_dagger_is_no_use_backs_off_until_it_can_shoot() {
    let banks = [[-20.0, -10.0, 0.0, 10.0], [3.0, -10.0, 20.0, 10.0]];
    let field = [[-20.0, -10.0, 20.0, 10.0]];
    for (floors, keep_distance) in [(&banks[..], 0.0), (&field[..], 3.0)] {
        let mut stage = Stage::new(floors);
        let def = NavEnemyDef {
            keep_distance,
            ..keen()
        };
        let long_bow = AttackDef {
            min_range: 5.0,
            ..bow()
        };
        armed(&mut stage, def, &[AttackDef::default(), long_bow], at(-0.2, 0.0));
        stage.player(at(3.5, 0.0));
        stage.run(10.0);
        assert!(stage.hits().len() >= 4, "keeping {keep_distance} m");
    }
}

#[test]
fn an_archer_walks_out_of_a_corner_to_shoot() {
    for player in [at(1.5, 1.5), at(2.0, 2.0), at(2.5, 1.0), at(0.8, 2.6)] {
        let mut stage = Stage::new(&[[0.0, 0.0, 30.0, 30.0]]);
        let long_bow = AttackDef {
            min_range: 4.0,
            ..bow()
        };
        armed(&mut stage, keen(), &[long_bow], at(0.5, 0.5));
        stage.player(player);
        stage.run(10.0);
        assert!(stage.hits().len() >= 3, "{player}");
    }
}

#[test]
fn no_shot_or_blast_goes_through_a_wall_while_a_player_dodges_round_it() {
    let mut draws = Draws::new(8);
    let mut hits = 0;
    for scene in 0..12 {
        let mut stage = Stage::new(HALL);
        let (center, size) = (1.5 * Vec3::Y, Vec3::new(draws.between(0.05, 1.0), 3.0, 6.0));
        match scene % 2 {
            0 => drop(
                stage
                    .world
                    .add_obstacle(&ObstacleDef::cuboid(center, size))
                    .unwrap(),
            ),
            _ => add_box(&mut stage, center, size),
        }
        let attack = AttackDef {
            shape: [AttackShape::Single, AttackShape::Cone][scene / 2 % 2],
            area_size: 14.0,
            cooldown: 0.6,
            ..bow()
        };
        let archer = armed(
            &mut stage,
            keen(),
            &[attack],
            draws.point(at(-8.0, -4.0), at(-3.0, 4.0)),
        );
        let (player, pace) = (stage.player(at(2.0, 0.0)), draws.between(1.0, 3.0));
        while stage.now < 8.0 {
            let swerve = Quat::from_rotation_y(pace * stage.now) * at(7.0, 0.0);
            let (from, to) = (stage.position(archer), at(2.0, swerve.z));
            stage.put(player, to);
            stage.tick();
            if stage.hits().last() == Some(&stage.now) {
                let z_at_wall = from.lerp(to, from.x / (from.x - to.x)).z;
                assert!(
                    from.x > -0.5 * size.x || z_at_wall.abs() > 2.99,
                    "scene {scene}: from {from} to {to}"
                );
                hits += 1;
            }
        }
    }
    assert!(hits > 30, "{hits}");
}

#[test]
fn a_friend_in_the_line_of_fire_stops_no_shot() {
    let mut stage = Stage::new(HALL);
    let friend = ColliderDef {
        shape: Shape::Sphere { radius: 1.0 },
        center: Vec3::new(0.0, 1.0, 4.0),
        ..ColliderDef::default()
    };
    stage.world.colliders_mut().add(&friend).unwrap();
    let archer = armed(&mut stage, keen(), &[bow()], Vec3::ZERO);
    stage.player(at(0.0, 8.0));
    stage.run(1.0);
    assert_eq!((stage.hits().len(), stage.position(archer)), (1, Vec3::ZERO));
}

#[test]
fn an_area_hits_exactly_those_who_end_up_in_the_shape_that_it_announced() {
    use AttackShape::{Circle, Cone, Line};
    let mut draws = Draws::new(4);
    for (shape, kind) in [
        (Circle, AttackKind::Melee),
        (Circle, AttackKind::Ranged),
        (Cone, AttackKind::Melee),
        (Line, AttackKind::Ranged),
    ] {
        let mut stage = Stage::new(HALL);
        let attack = AttackDef {
            shape,
            kind,
            angle: 90.0,
            area_size: 4.0,
            area_width: 3.0,
            wind_up: 0.5,
            ..AttackDef::default()
        };
        armed(&mut stage, sentry(), &[attack], Vec3::ZERO);
        let mut players = vec![stage.player(at(0.0, 1.5))];
        stage.tick();
        let area = stage.events.last().unwrap().1.attack.unwrap().area;
        let origin = if (shape, kind) == (Circle, AttackKind::Ranged) {
            at(0.0, 1.5)
        } else {
            Vec3::ZERO
        };
        assert_eq!(
            (area.shape, area.origin, area.direction, area.size),
            (shape, origin, Vec3::Z, 4.0)
        );

        stage.put(players[0], at(20.0, 0.0));
        players.extend((0..60).map(|_| stage.player(draws.point(at(-6.0, -6.0), at(6.0, 6.0)))));
        stage.run(0.6);
        players.retain(|&player| {
            let offset = stage.world.nav_target_def(player).unwrap().position - origin;
            match shape {
                Line => offset.x.abs() <= 1.5 && (0.0..=4.0).contains(&offset.z),
                Cone => offset.length() <= 4.0 && offset.z > offset.x.abs(),
                _ => offset.length() <= 4.0,
            }
        });
        let victims: Vec<NavTargetId> = (stage.events.iter())
            .filter_map(|(_, event)| match event.what {
                Happening::AttackHit { target, .. } => Some(target),
                _ => None,
            })
            .collect();
        assert!(!players.is_empty() && victims == players, "{shape:?}");
    }
}

#[test]
fn a_limit_on_attackers_bounds_the_blows_and_everyone_gets_a_turn() {
    for limit in [1, 3] {
        let mut stage = Stage::new(HALL);
        let target = NavTargetDef {
            max_attackers: limit,
            ..NavTargetDef::default()
        };
        stage.world.add_nav_target(&target).unwrap();
        let def = NavEnemyDef {
            wind_up: 0.4,
            ..keen()
        };
        let pack: Vec<_> = (0..8)
            .map(|index| stage.enemy(def, at(index as f32 * 1.2, 9.0)))
            .collect();
        stage.run(8.0);
        let mut waiting_outside = 0;
        for _ in 0..150 {
            stage.run(0.2);
            let infos = pack
                .iter()
                .map(|&enemy| stage.world.nav_enemy_info(enemy).unwrap());
            let (waiting, others): (Vec<_>, Vec<_>) =
                infos.partition(|info| info.tactic == NavTactic::WaitingForTurn);
            assert!(others.iter().filter(|info| info.is_winding_up).count() <= limit as usize);
            waiting_outside += waiting
                .iter()
                .filter(|info| (2.0..5.0).contains(&info.position.length()))
                .count();
        }
        let used = starts(&stage);
        assert!(
            used.windows(limit as usize + 1)
                .all(|run| run[limit as usize].0 - run[0].0 > 1.49)
        );
        assert!(used.len() > 10 * limit as usize, "{}", used.len());
        assert!(waiting_outside > 100 * (8 - limit as usize), "{waiting_outside}");
        let has_attacked = |enemy| {
            stage
                .events
                .iter()
                .any(|(_, event)| event.agent == enemy && event.attack.is_some())
        };
        assert!(pack.into_iter().all(has_attacked));
    }
}

#[test]
fn a_strategy_picks_an_attack_which_keeps_the_damage_that_it_started_with() {
    let mut stage = Stage::new(HALL);
    let special = AttackDef {
        weight: 0.0,
        damage: 2.5,
        ..bow()
    };
    let enemy = armed(&mut stage, keen(), &[AttackDef::default(), special], Vec3::ZERO);
    stage
        .world
        .set_hosted_states(enemy, NavState::Attacking.bit())
        .unwrap();
    let target = stage.player(at(0.0, 20.0));
    stage.tick();
    stage.world.decide(&[(enemy, NavDecision::UseAttack(1))]).unwrap();
    stage.world.set_nav_enemy_attacks(enemy, &[bow()]).unwrap();
    stage.run(0.5);
    let (_, hit) = stage.events.last().unwrap();
    assert_eq!(hit.what, Happening::AttackHit { target, damage: 2.5 });
    assert_eq!(
        hit.attack.map(|attack| (attack.index, attack.point)),
        Some((1, Vec3::new(0.0, 1.0, 20.0)))
    );
}

#[test]
fn bad_attacks_and_threats_are_refused_and_change_nothing() {
    let mut stage = Stage::new(HALL);
    let (enemy, player) = (stage.enemy(sentry(), Vec3::ZERO), stage.player(Vec3::Z));
    let before = stage.world.state_hash();
    let inside_out = AttackDef {
        min_range: 13.0,
        ..bow()
    };
    let refusals = [
        (
            "min_range",
            stage.world.set_nav_enemy_attacks(enemy, &[bow(), inside_out]),
        ),
        ("attack", stage.world.set_attack_enabled(enemy, 1, true)),
        (
            "attack",
            stage.world.decide(&[(enemy, NavDecision::UseAttack(1))]),
        ),
        ("damage", stage.world.damage_nav_enemy(enemy, player, f32::NAN)),
        ("threat", stage.world.taunt_nav_enemy(enemy, player, -1.0)),
    ];
    for (name, refusal) in refusals {
        let error = refusal.unwrap_err();
        assert!(
            error.kind() == ErrorKind::InvalidArgument && error.to_string().contains(name),
            "{error}"
        );
    }
    assert_eq!(stage.world.state_hash(), before);
}
