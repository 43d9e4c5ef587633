//! Who attacks whom.

use super::pointers::out;
use super::registry::with_world;
use super::{Flag, FoewiseWorldId, Status};
use crate::senses::Team;

/// Says whether members of `team` pick members of `other` as targets. The reverse is set separately.
/// Teams are numbered 0 to 31.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_team_set_hostile(
    world: FoewiseWorldId,
    team: u32,
    other: u32,
    hostile: Flag,
) -> Status {
    with_world(world, |session| {
        let (team, other) = (Team::new(team)?, Team::new(other)?);
        session.world.teams_mut().set_hostile(team, other, hostile.into());
        Ok(())
    })
}

/// Says whether the members of two teams pick each other as targets, in both directions.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_teams_set_mutually_hostile(
    world: FoewiseWorldId,
    team: u32,
    other: u32,
    hostile: Flag,
) -> Status {
    with_world(world, |session| {
        let (team, other) = (Team::new(team)?, Team::new(other)?);
        let teams = session.world.teams_mut();
        teams.set_mutually_hostile(team, other, hostile.into());
        Ok(())
    })
}

/// Tells whether members of `team` pick members of `other` as targets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_team_is_hostile(
    world: FoewiseWorldId,
    team: u32,
    other: u32,
    out_hostile: *mut Flag,
) -> Status {
    with_world(world, |session| {
        let out_hostile = unsafe { out("out_hostile", out_hostile) }?;
        let hostile = session
            .world
            .teams()
            .is_hostile(Team::new(team)?, Team::new(other)?);
        out_hostile.write(hostile.into());
        Ok(())
    })
}
