//! Steps skip guards that stand still, and that must change nothing that they do.

use foewise::nav_enemy::NavState;
use foewise::senses::Team;
use foewise_testkit::Draws;

use crate::stage::{Stage, at, sentry};

const FIELD: &[[f32; 4]] = &[[-200.0, -200.0, 200.0, 200.0]];

#[test]
fn each_of_many_guards_notices_a_player_in_the_tick_that_he_comes_in_range() {
    let (mut stage, mut draws) = (Stage::new(FIELD), Draws::new(5));
    let range = sentry().detect_distance;
    let post = |_| draws.point(at(-190.0, -190.0), at(190.0, 190.0));
    let posts: Vec<_> = (0..1100).map(post).collect();
    let mut guards: Vec<_> = posts
        .iter()
        .map(|&post| (stage.enemy(sentry(), post), post))
        .collect();
    stage.run(0.2);
    let player = stage.player(at(0.0, 0.0));
    let mut position = at(0.0, 0.0);
    for tick in 0..300 {
        let is_at_peace = (100..130).contains(&tick);
        stage
            .world
            .teams_mut()
            .set_hostile(Team::MONSTERS, Team::PLAYERS, !is_at_peace);
        position = match tick % 60 {
            59 => draws.point(at(-150.0, -150.0), at(150.0, 150.0)),
            _ => position + at(0.6, 0.3),
        };
        stage.put(player, position);
        guards
            .iter_mut()
            .for_each(|(guard, post)| *post = stage.position(*guard));
        stage.tick();
        guards.retain(|&(guard, post)| {
            let is_near = !is_at_peace && post.distance(position) < range;
            assert_eq!(stage.state(guard) == NavState::Attacking, is_near, "tick {tick}");
            !is_near
        });
    }
    assert!(guards.len() < posts.len() - 10);
}

#[test]
fn a_walker_among_many_who_stand_replays_from_any_tick() {
    let [mut steady, mut restored] = [(); 2].map(|()| {
        let mut stage = Stage::new(FIELD);
        for place in crate::stage::block(at(0.0, 0.0), 400, 20, 1.3) {
            stage.enemy(sentry(), place);
        }
        stage.walker(at(-2.0, 6.1), at(30.0, 9.0));
        stage
    });
    for tick in 0..240 {
        if tick % 7 == 0 {
            let mut snapshot = Vec::new();
            restored.world.save(&mut snapshot);
            restored.world.restore(&snapshot).unwrap();
        }
        steady.tick();
        restored.tick();
    }
    assert_eq!(steady.world.state_hash(), restored.world.state_hash());
    assert!(steady.worst_overlap() < 0.25);
}
