//! One pinned hash, which every platform, profile, thread count and language must reach.

use foewise::Result;
use foewise::crowd::AgentEvent;
use foewise::nav_enemy::Happening;

use crate::game::{FRAMES, Game, HORDE, new_world};

/// A change of behaviour changes it. Say so in the changelog, because it ends users' stored replays.
const PINNED_HASH: &str = include_str!("pinned_hash.txt");

fn assert_pinned_hash(thread_count: u32) -> Result<()> {
    let mut world = new_world(thread_count);
    Game::start(&mut world, HORDE)?.play_until(&mut world, FRAMES)?;
    assert_eq!(format!("{:016x}", world.state_hash()), PINNED_HASH.trim());
    Ok(())
}

#[test]
fn one_thread_reaches_the_pinned_hash() -> Result<()> {
    assert_pinned_hash(1)
}

#[test]
fn two_threads_reach_the_pinned_hash() -> Result<()> {
    assert_pinned_hash(2)
}

#[test]
fn eight_threads_reach_the_pinned_hash() -> Result<()> {
    assert_pinned_hash(8)
}

#[test]
fn the_script_reaches_links_attacks_and_every_system() -> Result<()> {
    let mut world = new_world(0);
    let mut game = Game::start(&mut world, HORDE)?;
    let (mut links, mut hits) = (0, 0);
    while game.frame < FRAMES {
        game.act(&mut world)?;
        for event in world.drain_nav_events() {
            links += usize::from(matches!(
                event.what,
                Happening::Agent(AgentEvent::LinkEntered { .. })
            ));
            hits += usize::from(matches!(event.what, Happening::AttackHit { .. }));
        }
        game.collect_events(&mut world);
    }
    assert!(links > 0 && hits > 0, "{links} links, {hits} hits");
    assert!(
        game.tally.interactions > 0 && game.tally.tile_events > 0,
        "{:?}",
        game.tally
    );
    Ok(())
}

#[test]
fn a_background_tick_gives_the_same_bits() -> Result<()> {
    let (mut plain, mut background) = (new_world(1), new_world(2));
    for world in [&mut plain, &mut background] {
        Game::start(world, HORDE)?.play_until(world, 5)?;
    }
    for seconds in [0.016, 0.0, 0.25, 0.033] {
        let running = background.start_tick(seconds)?;
        plain.tick(seconds)?;
        running.finish();
        assert_eq!(background.state_hash(), plain.state_hash());
    }
    assert!(background.start_tick(f32::NAN).is_err());
    assert_eq!(background.state_hash(), plain.state_hash());
    Ok(())
}

#[test]
fn the_hash_shows_a_desync_of_one_millisecond() -> Result<()> {
    let hash_after = |seconds: f32| {
        let mut world = new_world(1);
        Game::start(&mut world, 20)?.play_until(&mut world, 50)?;
        world.tick(seconds).map(|()| world.state_hash())
    };
    assert_eq!(hash_after(0.016)?, hash_after(0.016)?);
    assert_ne!(hash_after(0.016)?, hash_after(0.017)?);
    Ok(())
}
