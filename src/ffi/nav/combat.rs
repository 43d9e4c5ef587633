//! Whom nav enemies fight, and with which attacks.

use crate::crowd::{AgentId, NavTargetId};
use crate::ffi::pointers::{ListOut, convert_all, out, slice};
use crate::ffi::registry::{Session, with_world};
use crate::ffi::{Flag, FoewiseAttackDef, FoewiseWorldId, Handle, Status};

/// Tells an enemy how much damage a target has done to it, which adds to the target's threat. It reacts in the
/// next tick.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_nav_enemy_damage(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    attacker: Handle<NavTargetId>,
    damage: f32,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        Ok(world.damage_nav_enemy(tag.id("agent", agent)?, tag.id("attacker", attacker)?, damage)?)
    })
}

/// Adds to a target's threat, in the units of damage, without hurting the enemy.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_nav_enemy_taunt(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    target: Handle<NavTargetId>,
    threat: f32,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        Ok(world.taunt_nav_enemy(tag.id("agent", agent)?, tag.id("target", target)?, threat)?)
    })
}

/// Gives what is left of the threat that damage and taunts have given a target with an enemy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_nav_enemy_threat(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    target: Handle<NavTargetId>,
    out_threat: *mut f32,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        let threat = world.nav_threat(tag.id("agent", agent)?, tag.id("target", target)?)?;
        unsafe { out("out_threat", out_threat) }?.write(threat);
        Ok(())
    })
}

/// Sends an enemy after a target from any distance, until the target is removed. A null target ends the order.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_nav_enemy_set_target(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    target: Handle<NavTargetId>,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        Ok(world.set_nav_enemy_target(tag.id("agent", agent)?, tag.optional_id("target", target)?)?)
    })
}

/// Lists an enemy's attacks. Without a list of its own, it has the one basic attack of its settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_nav_enemy_get_attacks(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    attacks: *mut FoewiseAttackDef,
    capacity: i32,
    out_count: *mut i32,
) -> Status {
    with_world(world, |Session { world, tag, buffers }| {
        let attacks = unsafe { ListOut::new("attacks", attacks, capacity, out_count) }?;
        let defs = &mut buffers.nav.attacks;
        defs.clear();
        defs.extend(world.nav_enemy_attacks(tag.id("agent", agent)?)?);
        attacks.fill(defs.iter().map(|def| FoewiseAttackDef::encode(def, *tag)))
    })
}

/// Gives an enemy a list of attacks, in place of its basic attack. An empty list brings that back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_nav_enemy_set_attacks(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    attacks: *const FoewiseAttackDef,
    count: i32,
) -> Status {
    with_world(world, |Session { world, tag, buffers }| {
        let attacks = unsafe { slice("attacks", attacks, count) }?;
        convert_all("attacks", attacks, &mut buffers.nav.attacks, |attack| {
            attack.decode(*tag)
        })?;
        Ok(world.set_nav_enemy_attacks(tag.id("agent", agent)?, &buffers.nav.attacks)?)
    })
}

/// Switches the attack at an index of an enemy's list on or off.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_nav_enemy_set_attack_enabled(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    attack: u32,
    enabled: Flag,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        Ok(world.set_attack_enabled(tag.id("agent", agent)?, attack, enabled.into())?)
    })
}
