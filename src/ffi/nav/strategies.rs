//! What nav enemies have in mind, and the host's decisions for them.

use crate::crowd::{AgentId, AgentStatus, NavTargetId};
use crate::ffi::handle::WorldTag;
use crate::ffi::pointers::{ListOut, convert_all, out, slice};
use crate::ffi::registry::{Session, with_world};
use crate::ffi::status::Outcome;
use crate::ffi::{Code, Flag, FoewiseVec3, FoewiseWorldId, Handle, Status};
use crate::nav_enemy::{NavDecision, NavEnemyInfo, NavReason, NavState, NavTactic};
use crate::navmesh::ObstacleId;

/// The state of one nav enemy. It is also what a strategy decides from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct FoewiseNavEnemyInfo {
    /// The enemy.
    pub agent: Handle<AgentId>,
    /// The target that the enemy is after, or else the nearest that it notices, or null.
    pub target: Handle<NavTargetId>,
    /// The target that the game has sent the enemy after, or null.
    pub assigned_target: Handle<NavTargetId>,
    /// The obstacle that the enemy means to break on the way to its target, or null.
    pub obstacle: Handle<ObstacleId>,
    /// The position of the enemy's feet.
    pub position: FoewiseVec3,
    /// What the enemy's body is doing.
    pub status: Code<AgentStatus>,
    /// The enemy's state.
    pub state: Code<NavState>,
    /// Why the enemy entered its state.
    pub reason: Code<NavReason>,
    /// How long the enemy has been in its state, in seconds.
    pub seconds_in_state: f32,
    /// Where the target is.
    pub target_position: FoewiseVec3,
    /// How far away the enemy's target is, in metres. Without a target, this is infinite.
    pub target_distance: f32,
    /// Whether a path leads to a place from which the enemy can attack the target.
    pub is_target_reachable: Flag,
    /// Whether the target is within the range of one of the enemy's attacks, with nothing in the way.
    pub is_target_in_reach: Flag,
    /// Where the enemy last knew a target, a noise or a threat to be.
    pub last_known_position: FoewiseVec3,
    /// The point that the enemy's leash is tied to.
    pub home: FoewiseVec3,
    /// The seconds until the enemy may attack again.
    pub cooldown: f32,
    /// Whether an attack has started and not yet landed.
    pub is_winding_up: Flag,
    /// The state that the built-in behaviour would change to now, or the present one if the enemy would stay.
    pub proposed_state: Code<NavState>,
    /// Why the enemy would be in the proposed state.
    pub proposed_reason: Code<NavReason>,
    /// What the enemy is doing about its target.
    pub tactic: Code<NavTactic>,
    /// Why the enemy picked its target.
    pub target_reason: Code<NavReason>,
}

impl FoewiseNavEnemyInfo {
    fn encode(info: NavEnemyInfo, tag: WorldTag) -> Self {
        let seen = info.perception;
        let (proposed_state, proposed_reason) = info.proposal.unwrap_or((info.state, info.reason));
        Self {
            agent: tag.handle(info.agent),
            target: tag.optional_handle(seen.map(|seen| seen.target)),
            assigned_target: tag.optional_handle(info.assigned_target),
            obstacle: tag.optional_handle(info.obstacle),
            position: info.position.into(),
            status: Code::new(info.status as u32),
            state: Code::new(info.state as u32),
            reason: Code::new(info.reason as u32),
            seconds_in_state: info.seconds_in_state,
            target_position: seen.map(|seen| seen.position).unwrap_or_default().into(),
            target_distance: seen.map_or(f32::INFINITY, |seen| seen.distance),
            is_target_reachable: seen.is_some_and(|seen| seen.reachable).into(),
            is_target_in_reach: seen.is_some_and(|seen| seen.in_reach).into(),
            last_known_position: info.last_known_position.into(),
            home: info.home.into(),
            cooldown: info.cooldown,
            is_winding_up: info.is_winding_up.into(),
            proposed_state: Code::new(proposed_state as u32),
            proposed_reason: Code::new(proposed_reason as u32),
            tactic: Code::new(info.tactic as u32),
            target_reason: Code::new(info.target_reason.unwrap_or(NavReason::TargetNoticed) as u32),
        }
    }
}

/// What a strategy has a nav enemy do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u32)]
pub enum NavDecisionKind {
    /// Run the state's built-in behaviour once.
    BuiltIn = 0,
    /// Carry on with the last decision.
    Continue = 1,
    /// Change to `state`.
    ChangeState = 2,
    /// Stop, and forget the destination.
    Stand = 3,
    /// Go to `point` at `speed`.
    MoveTo = 4,
    /// Follow the perceived target at `speed`, or stand if there is none.
    Chase = 5,
    /// Stop and turn to the perceived target.
    Face = 6,
    /// Stop, turn to the perceived target, and attack it at any distance once the cooldown is over.
    Attack = 7,
    /// As `Attack`, with the attack at `attack_index` of the enemy's list.
    UseAttack = 8,
}

/// What a strategy has a nav enemy do. Fields that its kind does not name are ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct FoewiseNavDecision {
    /// What to do.
    pub kind: Code<NavDecisionKind>,
    /// The state to change to.
    pub state: Code<NavState>,
    /// Where to go.
    pub point: FoewiseVec3,
    /// How fast to go.
    pub speed: f32,
    /// The index of the attack to use.
    pub attack_index: u32,
}

impl FoewiseNavDecision {
    fn decode(&self) -> Outcome<NavDecision> {
        let (point, speed) = (self.point.into(), self.speed);
        Ok(match self.kind.decode("kind", NavDecisionKind::from_repr)? {
            NavDecisionKind::BuiltIn => NavDecision::BuiltIn,
            NavDecisionKind::Continue => NavDecision::Continue,
            NavDecisionKind::ChangeState => {
                NavDecision::ChangeState(self.state.decode("state", NavState::from_repr)?)
            }
            NavDecisionKind::Stand => NavDecision::Stand,
            NavDecisionKind::MoveTo => NavDecision::MoveTo { point, speed },
            NavDecisionKind::Chase => NavDecision::Chase { speed },
            NavDecisionKind::Face => NavDecision::Face,
            NavDecisionKind::Attack => NavDecision::Attack,
            NavDecisionKind::UseAttack => NavDecision::UseAttack(self.attack_index),
        })
    }
}

/// A decision for one enemy.
/// cbindgen:csharp-internal
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct FoewiseNavCommand {
    /// The enemy.
    pub agent: Handle<AgentId>,
    /// What the enemy is to do.
    pub decision: FoewiseNavDecision,
}

/// Gives the state of an enemy's mind, and why it is so.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_nav_enemy_info(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    out_info: *mut FoewiseNavEnemyInfo,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        let info = world.nav_enemy_info(tag.id("agent", agent)?)?;
        unsafe { out("out_info", out_info) }?.write(FoewiseNavEnemyInfo::encode(info, *tag));
        Ok(())
    })
}

/// Hands the host each state whose bit, `1 << state`, is set, and takes back the others. Custom states are
/// always the host's.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_nav_enemy_set_hosted_states(
    world: FoewiseWorldId,
    agent: Handle<AgentId>,
    states: u32,
) -> Status {
    with_world(world, |Session { world, tag, .. }| {
        Ok(world.set_hosted_states(tag.id("agent", agent)?, states)?)
    })
}

/// Lists the enemies whose present state is the host's. After each tick, decide for them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_nav_enemies_hosted(
    world: FoewiseWorldId,
    infos: *mut FoewiseNavEnemyInfo,
    capacity: i32,
    out_count: *mut i32,
) -> Status {
    with_world(world, |Session { world, tag, buffers }| {
        let infos = unsafe { ListOut::new("infos", infos, capacity, out_count) }?;
        let hosted = &mut buffers.nav.hosted;
        hosted.clear();
        hosted.extend(
            world
                .hosted_nav_enemies()
                .map(|info| FoewiseNavEnemyInfo::encode(info, *tag)),
        );
        infos.fill(hosted.iter().copied())
    })
}

/// Has enemies do something at once. In a state that is not the host's, the next tick may overrule it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_nav_enemies_decide(
    world: FoewiseWorldId,
    commands: *const FoewiseNavCommand,
    count: i32,
) -> Status {
    with_world(world, |Session { world, tag, buffers }| {
        let commands = unsafe { slice("commands", commands, count) }?;
        convert_all("commands", commands, &mut buffers.nav.decisions, |command| {
            Ok((tag.id("agent", command.agent)?, command.decision.decode()?))
        })?;
        Ok(world.decide(&buffers.nav.decisions)?)
    })
}
