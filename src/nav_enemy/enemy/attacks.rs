//! An enemy's attacks, and their cooldowns.

use super::Enemy;
use crate::crowd::plane::{greater, lesser};
use crate::crowd::{Clock, Time};
use crate::nav_enemy::{AttackDef, AttackKind};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Attack {
    pub def: AttackDef,
    pub last_started: Option<Time>,
}

impl Attack {
    #[inline]
    pub fn has_cooled(&self, clock: &Clock) -> bool {
        self.last_started
            .is_none_or(|start| clock.since(start) > self.def.cooldown)
    }

    fn cooldown_left(&self, clock: &Clock) -> f32 {
        self.last_started
            .map_or(0.0, |start| self.def.cooldown - clock.since(start))
    }
}

/// The greatest range of each kind of attack that an enemy has in use, in metres. It is zero if there is none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ranges {
    pub melee: f32,
    pub ranged: f32,
}

impl Ranges {
    #[inline]
    pub fn longest(self) -> f32 {
        greater(self.melee, self.ranged)
    }
}

impl Enemy {
    /// The attack at an index. With an empty list, the enemy has only the basic attack of its settings, so that a
    /// horde needs no lists.
    #[inline]
    pub(crate) fn attack(&self, index: usize) -> Option<Attack> {
        if self.extras.attacks.is_empty() && index == 0 {
            return Some(Attack {
                def: self.def.basic_attack(),
                last_started: self.last_attack,
            });
        }
        self.extras.attacks.get(index).copied()
    }

    #[inline]
    pub(crate) fn attacks(&self) -> impl Iterator<Item = Attack> + Clone {
        (0..).map_while(|index| self.attack(index))
    }

    #[inline]
    pub(crate) fn attacks_in_use(&self) -> impl Iterator<Item = Attack> {
        self.attacks().filter(|attack| attack.def.is_in_use())
    }

    pub fn attack_defs(&self) -> impl Iterator<Item = AttackDef> {
        self.attacks().map(|attack| attack.def)
    }

    /// Replaces the list. Each attack takes over the cooldown of the one that had its index.
    pub fn set_attacks(&mut self, defs: &[AttackDef]) {
        if defs.is_empty() && self.extras.attacks.is_empty() {
            return;
        }
        let attacks = &mut self.extras.allocate().attacks;
        attacks.truncate(defs.len());
        for (index, &def) in defs.iter().enumerate() {
            match attacks.get_mut(index) {
                Some(attack) => attack.def = def,
                None => attacks.push(Attack {
                    def,
                    last_started: self.last_attack.filter(|_| index == 0),
                }),
            }
        }
    }

    pub fn enable_attack(&mut self, index: usize, enabled: bool) {
        if self.extras.attacks.is_empty() {
            self.set_attacks(&[self.def.basic_attack()]);
        }
        self.extras.allocate().attacks[index].def.enabled = enabled;
    }

    pub(crate) fn note_attack(&mut self, index: usize, now: Time) {
        self.last_attack = Some(now);
        if let Some(turn) = &mut self.turn {
            turn.is_used = turn.is_granted;
        }
        if let Some(attack) = self
            .extras
            .get_mut()
            .and_then(|extras| extras.attacks.get_mut(index))
        {
            attack.last_started = Some(now);
        }
    }

    #[inline]
    pub(crate) fn ranges(&self) -> Ranges {
        let mut ranges = Ranges::default();
        if self.extras.attacks.is_empty() {
            ranges.melee = self.def.attack_distance;
        }
        for Attack { def, .. } in self.extras.attacks.iter().filter(|attack| attack.def.is_in_use()) {
            let range = match def.kind {
                AttackKind::Melee => &mut ranges.melee,
                AttackKind::Ranged => &mut ranges.ranged,
            };
            *range = greater(*range, def.max_range);
        }
        ranges
    }

    /// The distance that the enemy keeps from its target: what its settings ask, or what its attacks need.
    #[inline]
    pub(crate) fn least_distance(&self) -> f32 {
        self.least_distance_for(|_| true)
    }

    /// The same for an enemy that can only shoot at its target.
    #[inline]
    pub(crate) fn least_shooting_distance(&self) -> f32 {
        self.least_distance_for(|kind| kind == AttackKind::Ranged)
    }

    #[inline]
    fn least_distance_for(&self, counts: impl Fn(AttackKind) -> bool) -> f32 {
        let defs = self.extras.attacks.iter().map(|attack| &attack.def);
        let usable = defs.filter(|def| def.is_in_use() && counts(def.kind));
        let needed = usable.map(|def| def.min_range).reduce(lesser);
        greater(self.def.keep_distance, needed.unwrap_or(0.0))
    }

    /// Whether the enemy is winding an attack up, or recovering from one.
    #[inline]
    pub(crate) fn is_mid_attack(&self, clock: &Clock) -> bool {
        self.extras.pending_attack.is_some() || clock.now < self.recovers_at
    }

    /// The seconds until the enemy may start some attack. They are infinite if every attack is switched off.
    pub(crate) fn cooldown(&self, clock: &Clock) -> f32 {
        let enabled = self.attacks().filter(|attack| attack.def.enabled);
        let soonest = enabled
            .map(|attack| attack.cooldown_left(clock))
            .fold(f32::INFINITY, lesser);
        greater(greater(soonest, -clock.since(self.recovers_at)), 0.0)
    }
}
