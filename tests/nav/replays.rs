//! The same calls give the same bits, on any number of threads and across a snapshot.

use foewise::crowd::NavTargetId;
use foewise::glam::Vec3;
use foewise::nav_enemy::NavEnemyDef;
use foewise::navmesh::ObstacleDef;
use foewise_testkit::obj::Soup;

use crate::stage::{Stage, at};
use crate::yards::{YARDS, fill_yards};

fn empty(threads: u32) -> Stage {
    let mut stage = Stage::of(&Soup::floors(YARDS), threads);
    stage.seconds_a_tick = 1.0 / 30.0;
    stage
}

fn busy(count: u32, threads: u32) -> (Stage, NavTargetId) {
    let mut stage = empty(threads);
    fill_yards(&mut stage.world, stage.mesh, count);
    let player = stage.player(at(20.0, 0.0));
    (stage, player)
}

fn play(stage: &mut Stage, player: NavTargetId, ticks: std::ops::Range<u32>) {
    for tick in ticks {
        stage.put(player, at(20.0 - 0.1 * tick as f32, 1.5));
        let victim = stage.world.agent_poses().nth(tick as usize % 50).unwrap().agent;
        match tick % 20 {
            3 => stage.world.knock_back(victim, at(3.0, 1.0), 0.4).unwrap(),
            7 => stage
                .world
                .hurt_nav_enemy(victim, Vec3::ZERO, Some(player))
                .unwrap(),
            11 => stage.world.stun_nav_enemy(victim, 0.5).unwrap(),
            15 => stage.world.remove_agent(victim).unwrap(),
            17 => drop(stage.enemy(NavEnemyDef::default(), at(-20.0, 0.0))),
            _ => {}
        }
        if tick == 45 {
            stage
                .world
                .add_obstacle(&ObstacleDef::cuboid(at(8.0, 0.0), Vec3::new(1.0, 4.0, 9.0)))
                .unwrap();
        }
        stage.tick();
    }
}

#[test]
fn any_number_of_threads_gives_the_same_bits_and_events() {
    let [one, two, eight] = [1, 2, 8].map(|threads| {
        let (mut stage, player) = busy(1500, threads);
        play(&mut stage, player, 0..90);
        (stage.world.state_hash(), stage.events)
    });
    assert!(one.1.len() > 1000 && one == two && one == eight);
}

#[test]
fn a_restored_world_goes_on_as_the_unbroken_one_did_whenever_it_was_saved() {
    const END: u32 = 150;
    let (mut unbroken, player) = busy(200, 1);
    let mut saves = vec![Vec::new(); END as usize];
    for tick in 0..END {
        unbroken.world.save(&mut saves[tick as usize]);
        play(&mut unbroken, player, tick..tick + 1);
    }
    let expected = unbroken.world.state_hash();
    for tick in [0, 1, 2, 5, 24, 46, 47, 72, 131] {
        for stage in [&mut unbroken, &mut empty(1)] {
            stage.world.restore(&saves[tick as usize]).unwrap();
            play(stage, player, tick..END);
            assert_eq!(stage.world.state_hash(), expected, "from tick {tick}");
        }
    }
}

#[test]
fn reading_changes_nothing_and_a_pause_changes_nothing() {
    let (mut stage, player) = busy(100, 1);
    play(&mut stage, player, 0..30);
    let before = stage.world.state_hash();
    for pose in stage.world.agent_poses() {
        stage.world.nav_enemy_info(pose.agent).unwrap();
    }
    stage.world.tick(0.0).unwrap();
    assert_eq!(stage.world.state_hash(), before);
}
