//! The state of a fight to and from its stored types: the pursuit, the attacks, the threats, the turn and the siege.

use super::stored;
use crate::crowd::{AgentId, Clock, is_sane};
use crate::id::Id;
use crate::limits::{MAX_ATTACKS, MAX_LENGTH, MAX_THREATS};
use crate::nav_enemy::enemy::{
    Approach, Attack, Enemy, PendingAttack, Pursuit, Race, Siege, Threat, Turn, Verdict,
};
use crate::nav_enemy::{AttackArea, AttackReport, AttackShape, NavState, NavTactic, Perception};

impl stored::Section {
    pub(crate) fn clear_fights(&mut self) {
        self.attack_settings.clear();
        self.attacks.clear();
        self.threats.clear();
        self.fights.clear();
    }

    #[inline]
    pub(crate) fn add_fight(&mut self, agent: AgentId, enemy: &Enemy, clock: &Clock) {
        let is_recovering = clock.now < enemy.recovers_at;
        let chase = enemy.pursuit.as_ref().and_then(stored::Chase::of);
        let approach = stored::Approach::of(enemy);
        let is_plain =
            enemy.extras.is_empty() && !enemy.has_grudge() && !is_recovering && enemy.turn.is_none();
        if is_plain && chase.is_none() && approach.is_none() {
            return;
        }
        let pending_attack = enemy
            .extras
            .pending_attack
            .as_ref()
            .map(|pending| stored::PendingAttack::of(pending, self));
        let attacks = enemy.extras.attacks.iter().map(|attack| stored::Attack {
            settings: self.attack_settings.add(&attack.def),
            last_started: attack.last_started,
        });
        let threats = enemy.threats.0.iter().map(|threat| stored::Threat {
            target: threat.target,
            amount: threat.amount,
            seconds_left: threat.seconds_left,
        });
        self.fights.push(stored::Fight {
            agent,
            attacks: self.attacks.add(attacks),
            threats: self.threats.add(threats),
            assigned_target: enemy.assigned,
            recovers_at: if is_recovering { enemy.recovers_at } else { 0.0 },
            turn: enemy.turn.map(|turn| stored::Turn {
                target: turn.target,
                since: turn.since,
                is_granted: turn.is_granted,
                is_used: turn.is_used,
            }),
            chase,
            approach,
            pending_attack,
            siege: enemy.extras.siege.map(|siege| stored::Siege {
                target: siege.target,
                is_pending: siege.verdict == Verdict::Pending,
                breach: siege.breach_to(siege.target),
                planned_at: siege.planned,
                consulted_at: siege.consulted,
            }),
        });
    }

    /// Call it once the rest of the enemy has been restored.
    #[inline]
    pub(crate) fn restore_fight(&self, fight: Option<&stored::Fight>, enemy: &mut Enemy) {
        enemy.threats.clear();
        (enemy.assigned, enemy.recovers_at, enemy.turn) = (None, 0.0, None);
        if let Some(fight) = fight {
            self.restore_unusual_fight(fight, enemy);
        }
    }

    fn restore_unusual_fight(&self, fight: &stored::Fight, enemy: &mut Enemy) {
        if let (Some(chase), Some(pursuit)) = (&fight.chase, &mut enemy.pursuit) {
            chase.restore(pursuit);
        }
        if let Some(approach) = &fight.approach {
            approach.restore(enemy);
        }
        let pending = enemy
            .extras
            .get_mut()
            .and_then(|extras| extras.pending_attack.as_mut());
        if let (Some(pending_attack), Some(pending)) = (&fight.pending_attack, pending) {
            pending_attack.restore(pending, self);
        }
        for attack in self.attacks.get(fight.attacks) {
            enemy.extras.allocate().attacks.push(Attack {
                def: self.attack_settings.get(attack.settings),
                last_started: attack.last_started,
            });
        }
        enemy
            .threats
            .0
            .extend(self.threats.get(fight.threats).iter().map(|threat| Threat {
                target: threat.target,
                amount: threat.amount,
                seconds_left: threat.seconds_left,
            }));
        (enemy.assigned, enemy.recovers_at) = (fight.assigned_target, fight.recovers_at);
        enemy.turn = fight.turn.as_ref().map(|turn| Turn {
            target: turn.target,
            since: turn.since,
            is_granted: turn.is_granted,
            is_used: turn.is_used,
        });
        let Some(siege) = &fight.siege else { return };
        enemy.extras.allocate().siege = Some(Siege {
            target: siege.target,
            verdict: match siege.breach {
                Some((obstacle, entry)) => Verdict::Breach { obstacle, entry },
                None if siege.is_pending => Verdict::Pending,
                None => Verdict::NoBreach,
            },
            planned: siege.planned_at,
            consulted: siege.consulted_at,
        });
    }

    pub(crate) fn are_fights_sound(&self) -> bool {
        let is_threat_sound = |threat: &stored::Threat| {
            (0.0..=f32::MAX).contains(&threat.amount) && threat.seconds_left.is_finite()
        };
        let is_sound = |fight: &stored::Fight| {
            let (attacks, threats) = (self.attacks.get(fight.attacks), self.threats.get(fight.threats));
            let breach = fight.siege.as_ref().and_then(|siege| siege.breach);
            attacks.len() <= MAX_ATTACKS
                && attacks
                    .iter()
                    .all(|attack| self.attack_settings.contains(attack.settings))
                && threats.len() <= MAX_THREATS
                && threats.iter().all(is_threat_sound)
                && fight.chase.as_ref().is_none_or(stored::Chase::is_sound)
                && fight.approach.as_ref().is_none_or(stored::Approach::is_sound)
                && fight
                    .pending_attack
                    .as_ref()
                    .is_none_or(|attack| attack.is_sound(self))
                && fight.recovers_at.is_finite()
                && breach.is_none_or(|(_, entry)| is_sane(entry))
        };
        self.fights
            .is_sorted_by(|first, next| first.agent.index() < next.agent.index())
            && self.fights.iter().all(is_sound)
    }
}

/// The approach and the tactic of an enemy that can only walk up to its target and strike it.
#[inline]
pub(crate) fn plain_approach(seen: &Perception, state: NavState) -> (Approach, NavTactic) {
    let approach = Approach {
        can_strike: seen.in_reach,
        can_walk_up: seen.reachable,
        facing_point: seen.position,
        ..Approach::default()
    };
    let tactic = match state {
        NavState::Attacking if seen.in_reach => NavTactic::Engaging,
        NavState::Attacking => NavTactic::Chasing,
        _ => NavTactic::None,
    };
    (approach, tactic)
}

impl stored::Chase {
    /// None if the pursuit's own record says it all.
    #[inline]
    fn of(pursuit: &Pursuit) -> Option<Self> {
        let is_plain =
            pursuit.reached == Some(pursuit.seen) && pursuit.receded.is_none() && pursuit.race.is_none();
        (!is_plain).then(|| Self {
            last_reachable: pursuit.reached,
            last_receded: pursuit.receded,
            race: pursuit.race.map(|race| stored::Race {
                time: race.time,
                own_position: race.own_position,
                target_position: race.target_position,
                last_gain: race.last_gain,
            }),
        })
    }

    fn restore(&self, pursuit: &mut Pursuit) {
        (pursuit.reached, pursuit.receded) = (self.last_reachable, self.last_receded);
        pursuit.race = self.race.as_ref().map(|race| Race {
            time: race.time,
            own_position: race.own_position,
            target_position: race.target_position,
            last_gain: race.last_gain,
        });
    }

    fn is_sound(&self) -> bool {
        let is_sound = |race: &stored::Race| is_sane(race.own_position) && is_sane(race.target_position);
        self.race.as_ref().is_none_or(is_sound)
    }
}

impl stored::Approach {
    /// None if the perception's own record says it all.
    #[inline]
    fn of(enemy: &Enemy) -> Option<Self> {
        let (approach, plain) = (
            enemy.approach,
            plain_approach(enemy.perception.as_ref()?, enemy.state),
        );
        ((approach, enemy.tactic) != plain).then_some(Self {
            can_strike: approach.can_strike,
            can_shoot: approach.can_shoot,
            can_walk_up: approach.can_walk_up,
            facing_point: approach.facing_point,
            contact_distance: approach.contact_distance,
            stand: approach.stand,
            tactic: enemy.tactic,
        })
    }

    fn restore(&self, enemy: &mut Enemy) {
        enemy.tactic = self.tactic;
        enemy.approach = Approach {
            can_strike: self.can_strike,
            can_shoot: self.can_shoot,
            can_walk_up: self.can_walk_up,
            facing_point: self.facing_point,
            contact_distance: self.contact_distance,
            stand: self.stand,
        };
    }

    fn is_sound(&self) -> bool {
        is_sane(self.facing_point)
            && self.stand.is_none_or(is_sane)
            && (0.0..=MAX_LENGTH).contains(&self.contact_distance)
    }
}

impl stored::PendingAttack {
    fn of(pending: &PendingAttack, section: &mut stored::Section) -> Self {
        Self {
            settings: section.attack_settings.add(&pending.def),
            index: pending.index,
            obstacle: pending.obstacle,
            area: stored::Area::of(&pending.area),
            follows: pending.follows,
        }
    }

    fn restore(&self, pending: &mut PendingAttack, section: &stored::Section) {
        (pending.def, pending.index) = (section.attack_settings.get(self.settings), self.index);
        (pending.obstacle, pending.follows) = (self.obstacle, self.follows);
        pending.area = self.area.as_ref().map(stored::Area::live).unwrap_or_default();
    }

    fn is_sound(&self, section: &stored::Section) -> bool {
        let is_area_sound = |area: &stored::Area| {
            is_sane(area.origin)
                && area.direction.length() < 2.0
                && (0.0..=2.0 * MAX_LENGTH).contains(&area.size)
        };
        section.attack_settings.contains(self.settings) && self.area.as_ref().is_none_or(is_area_sound)
    }
}

impl stored::Area {
    fn of(area: &AttackArea) -> Option<Self> {
        Some(Self {
            shape: match area.shape {
                AttackShape::Single => return None,
                AttackShape::Circle => stored::AreaShape::Circle,
                AttackShape::Cone => stored::AreaShape::Cone,
                AttackShape::Line => stored::AreaShape::Line,
            },
            origin: area.origin,
            direction: area.direction,
            size: area.size,
            angle: area.angle,
            width: area.width,
        })
    }

    fn live(&self) -> AttackArea {
        AttackArea {
            shape: match self.shape {
                stored::AreaShape::Circle => AttackShape::Circle,
                stored::AreaShape::Cone => AttackShape::Cone,
                stored::AreaShape::Line => AttackShape::Line,
            },
            origin: self.origin,
            direction: self.direction,
            size: self.size,
            angle: self.angle,
            width: self.width,
        }
    }
}

impl stored::AttackReport {
    pub(crate) fn of(report: &AttackReport) -> Self {
        Self {
            index: report.index,
            obstacle: report.obstacle,
            point: report.point,
            wind_up: report.wind_up,
            area: stored::Area::of(&report.area),
        }
    }

    pub(crate) fn live(&self) -> AttackReport {
        AttackReport {
            index: self.index,
            obstacle: self.obstacle,
            point: self.point,
            wind_up: self.wind_up,
            area: self.area.as_ref().map(stored::Area::live).unwrap_or_default(),
        }
    }
}
