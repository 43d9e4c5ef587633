//! One enemy's whole story.

use anyhow::{Result, ensure};
use foewise::World;
use foewise::crowd::{AgentDef, AgentId, AgentPlacement, NavTargetDef};
use foewise::glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use foewise::nav_enemy::{Happening, NavEnemyDef, NavReason, NavState};

use super::{FRAME_SECONDS, RADIUS, TICK_SECONDS, TICKS_A_FRAME, at, draw_agents, set_stage};
use crate::picture::{Canvas, Paint, Picture, colour};

/// A yard with a wall across the middle of it.
const YARD: &[[f32; 4]] = &[
    [-9.0, -7.0, -0.8, 7.0],
    [0.8, -7.0, 16.0, 7.0],
    [-0.8, -7.0, 0.8, -4.0],
    [-0.8, 4.0, 0.8, 7.0],
];
const SECONDS: f32 = 18.0;
const HITS_BEFORE_FLEEING: u32 = 3;
const SNEAKING_SPEED: f32 = 1.7;
const FLEEING_SPEED: f32 = 9.0;

pub fn play() -> Result<Picture> {
    let (mut world, mesh, mut picture) = set_stage(YARD)?;
    let def = NavEnemyDef::default();
    let bear = world.add_nav_enemy(
        &AgentDef::default(),
        &def,
        AgentPlacement::on(mesh, at(0.5, -6.0)),
    )?;
    let mut player = at(15.0, 4.0);
    let target = world.add_nav_target(&NavTargetDef::at(player))?;

    let mut caption = String::from("The bear stands idle.");
    let mut hits = 0;
    for tick in 0..(SECONDS / TICK_SECONDS) as u32 {
        player = if hits < HITS_BEFORE_FLEEING {
            player.move_towards(at(1.5, 0.0), SNEAKING_SPEED * TICK_SECONDS)
        } else {
            player.move_towards(at(15.5, -6.5), FLEEING_SPEED * TICK_SECONDS)
        };
        world.move_nav_targets(&[(target, player)])?;
        world.tick(TICK_SECONDS)?;
        for event in world.drain_nav_events() {
            hits += u32::from(matches!(event.what, Happening::AttackHit { .. }));
            if let Some(words) = describe(event.what) {
                println!("{:5.1} s  {words}", tick as f32 * TICK_SECONDS);
                caption = words;
            }
        }
        if tick % TICKS_A_FRAME == 0 {
            let seconds = (tick / TICKS_A_FRAME) as f32 * FRAME_SECONDS;
            let canvas = picture.frame(&format!("{seconds:.1} s  {caption}"));
            draw_bear(canvas, &world, bear)?;
            canvas.circle(player.xz(), RADIUS, Paint::Solid(colour::PLAYER));
        }
    }
    ensure!(
        hits == HITS_BEFORE_FLEEING,
        "the bear hit the player {hits} times"
    );
    Ok(picture)
}

fn describe(what: Happening) -> Option<String> {
    let words = match what {
        Happening::AttackHit { damage, .. } => {
            return Some(format!("The bear hits the player for {damage}."));
        }
        Happening::StateChanged { to, reason, .. } => match (to, reason) {
            (NavState::Attacking, _) => "The bear notices the player, and runs at them.",
            (NavState::Wandering, NavReason::WaitOver) => "The bear wanders off.",
            (NavState::Wandering, _) => "The player has escaped, and the bear gives up.",
            (NavState::Idle, NavReason::Arrived) => "The bear stops to rest.",
            _ => return None,
        },
        _ => return None,
    };
    Some(words.into())
}

/// Draws its ranges, the angle within which it can strike, its path and its body.
fn draw_bear(canvas: &mut Canvas, world: &World, bear: AgentId) -> Result<()> {
    const ARC_POINTS: u32 = 8;
    let (body, def) = (world.agent_info(bear)?, world.nav_enemy_def(bear)?);
    let centre = body.position.xz();
    canvas.circle(centre, def.detect_distance, Paint::Outline(colour::LINE));
    let arc = (0..=ARC_POINTS).map(|point| {
        let degrees = body.yaw + def.field_of_view * (point as f32 / ARC_POINTS as f32 - 0.5);
        centre + Vec2::from_angle(degrees.to_radians()).yx() * def.attack_distance
    });
    canvas.polygon(arc.chain([centre]), Paint::Tint(colour::ATTACK));
    let path = [body.position].into_iter().chain(world.agent_corners(bear)?);
    canvas.line(path.map(Vec3::xz), colour::TEXT);
    draw_agents(canvas, world)
}
