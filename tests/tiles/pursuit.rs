//! A chaser that has a way to a target that stands still gets to attack it.

use foewise::grid::Range;
use foewise::tile_enemy::*;

use crate::scene::{Scene, enemy, tell};

fn archer(range: i32, chase: ChaseStrategy) -> TileEnemyDef {
    enemy(|def| {
        (def.attack, def.attack_range, def.chase) = (AttackStrategy::Ranged, Range::square(range), chase)
    })
}

#[track_caller]
fn assert_attacks(rows: &[&str], def: TileEnemyDef) {
    let story = tell(&Scene::new(rows, def).turns(20));
    assert!(story.contains("Attacked"), "{story}");
}

#[test]
fn an_archer_keeps_to_its_way_when_its_own_step_hides_the_target() {
    let across_a_moat = [
        "e~~~~~~@", //
        ".#####~~", ".....~~~", "####..~~",
    ];
    assert_attacks(&across_a_moat, archer(3, ChaseStrategy::Direct));

    // The way to the target itself starts in the other direction.
    let with_a_bridge = [
        "........", //
        ".######.", ".######.", ".######.", ".######.", "e~~~~~~@", ".#####~~", ".####~~~", ".....~~~",
    ];
    assert_attacks(&with_a_bridge, archer(3, ChaseStrategy::Direct));
}

#[test]
fn an_archer_shoots_rather_than_back_out_of_sight() {
    let bend = [
        "@.e", //
        "##.", "##.",
    ];
    assert_attacks(&bend, archer(5, ChaseStrategy::KeepDistance));
}
