//! The limits of agents and nav enemies.

/// The most time that one tick simulates, in seconds. The rest of a longer time step is dropped.
pub const MAX_TICK_SECONDS: f32 = 2.0;

/// The highest speed of an agent, in metres a second.
pub const MAX_AGENT_SPEED: f32 = 1.0e3;

/// The largest radius or height of an agent, in metres.
pub const MAX_AGENT_SIZE: f32 = 1.0e3;

/// The longest wait, cooldown, stun or other duration, in seconds.
pub const MAX_DURATION: f32 = 1.0e9;

/// The most points of one patrol route.
pub const MAX_PATROL_POINTS: usize = 1024;

/// The most agents, enemies included, and the most nav targets that a world holds at once.
pub const MAX_AGENTS: usize = 1 << 19;

/// The most attacks in one enemy's list.
pub const MAX_ATTACKS: usize = 64;

/// The greatest weight of an attack.
pub const MAX_ATTACK_WEIGHT: f32 = 1.0e6;

/// How many targets an enemy holds a threat against at once. It forgets the least of any more.
pub const MAX_THREATS: usize = 8;

/// The greatest priority of a target, and the most threat that one call adds.
pub const MAX_THREAT: f32 = 1.0e12;

/// The greatest limit on how many enemies attack one target at once.
pub const MAX_ATTACKER_LIMIT: u32 = 1_000_000;
