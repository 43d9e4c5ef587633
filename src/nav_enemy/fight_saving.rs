//! The state of a fight to and from its stored types: the pursuit, the attacks, the threats, the turn and the siege.

use super::arsenal::Attack;
use super::enemy::Enemy;
use super::pursuit::{Pursuit, Race};
use super::reach::Approach;
use super::siege::{Siege, Verdict};
use super::swing::Swing;
use super::threat::Threat;
use super::turns::Turn;
use super::{AttackArea, AttackReport, AttackShape, NavEnemyDef, NavTactic, Perception, stored};
use crate::crowd::{AgentId, Clock, is_sane};
use crate::id::Id;
use crate::limits::{MAX_ATTACKS, MAX_LENGTH, MAX_THREATS};

impl stored::Section {
    pub(super) fn clear_fights(&mut self) {
        self.attack_settings.clear();
        self.attacks.clear();
        self.threats.clear();
        self.fights.clear();
    }

    #[inline]
    pub(super) fn add_fight(&mut self, agent: AgentId, enemy: &Enemy, clock: &Clock) {
        let is_recovering = clock.now < enemy.recovers_at;
        let is_coordinated = enemy.turn.is_some() || enemy.siege.is_some();
        if enemy.attacks.is_empty() && !enemy.has_grudge() && !is_recovering && !is_coordinated {
            return;
        }
        let attacks = enemy.attacks.iter().map(|attack| stored::Attack {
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
            siege: enemy.siege.map(|siege| stored::Siege {
                target: siege.target,
                is_pending: siege.verdict == Verdict::Pending,
                breach: siege.breach_to(siege.target),
                planned_at: siege.planned,
                consulted_at: siege.consulted,
            }),
        });
    }

    #[inline]
    pub(super) fn restore_fight(&self, fight: Option<&stored::Fight>, enemy: &mut Enemy) {
        enemy.attacks.clear();
        enemy.threats.clear();
        let Some(fight) = fight else {
            (enemy.assigned, enemy.recovers_at) = (None, 0.0);
            (enemy.turn, enemy.siege) = (None, None);
            return;
        };
        enemy
            .attacks
            .extend(self.attacks.get(fight.attacks).iter().map(|attack| Attack {
                def: self.attack_settings.get(attack.settings),
                last_started: attack.last_started,
            }));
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
        enemy.siege = fight.siege.as_ref().map(|siege| Siege {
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

    pub(super) fn are_fights_sound(&self) -> bool {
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
                && fight.recovers_at.is_finite()
                && breach.is_none_or(|(_, entry)| is_sane(entry))
        };
        self.fights
            .is_sorted_by(|first, next| first.agent.index() < next.agent.index())
            && self.fights.iter().all(is_sound)
    }
}

impl stored::Pursuit {
    #[inline]
    pub(super) fn of(pursuit: &Pursuit) -> Self {
        Self {
            target: pursuit.target,
            anchor: pursuit.anchor,
            last_seen: pursuit.seen,
            loss: pursuit.loss,
            reason: pursuit.reason,
            last_reachable: pursuit.reached,
            last_receded: pursuit.receded,
            race: pursuit.race.map(|race| stored::Race {
                time: race.time,
                own_position: race.own_position,
                target_position: race.target_position,
                last_gain: race.last_gain,
            }),
        }
    }

    #[inline]
    pub(super) fn live(&self) -> Pursuit {
        Pursuit {
            target: self.target,
            reason: self.reason,
            anchor: self.anchor,
            seen: self.last_seen,
            reached: self.last_reachable,
            receded: self.last_receded,
            race: self.race.as_ref().map(|race| Race {
                time: race.time,
                own_position: race.own_position,
                target_position: race.target_position,
                last_gain: race.last_gain,
            }),
            loss: self.loss,
        }
    }

    #[inline]
    pub(super) fn is_sound(&self) -> bool {
        let is_race_sound = |race: &stored::Race| is_sane(race.own_position) && is_sane(race.target_position);
        is_sane(self.anchor) && self.race.as_ref().is_none_or(is_race_sound)
    }
}

impl stored::Perception {
    #[inline]
    pub(super) fn of(enemy: &Enemy) -> Option<Self> {
        let (seen, approach) = (enemy.perception.as_ref()?, &enemy.approach);
        Some(Self {
            target: seen.target,
            position: seen.position,
            distance: seen.distance,
            reachable: seen.reachable,
            in_reach: seen.in_reach,
            approach: Some(stored::Approach {
                can_strike: approach.can_strike,
                can_shoot: approach.can_shoot,
                can_walk_up: approach.can_walk_up,
                facing_point: Some(approach.facing_point).filter(|&point| point != seen.position),
                contact_distance: approach.contact_distance,
                stand: approach.stand,
                tactic: enemy.tactic,
            }),
        })
    }

    #[inline]
    pub(super) fn restore(&self, enemy: &mut Enemy) {
        enemy.perception = Some(Perception {
            target: self.target,
            position: self.position,
            distance: self.distance,
            reachable: self.reachable,
            in_reach: self.in_reach,
        });
        // Older files are from when an enemy could only walk up to its target and strike it.
        let plain = stored::Approach {
            can_strike: self.in_reach,
            can_shoot: false,
            can_walk_up: self.reachable,
            facing_point: None,
            contact_distance: 0.0,
            stand: None,
            tactic: NavTactic::None,
        };
        let approach = self.approach.as_ref().unwrap_or(&plain);
        enemy.tactic = approach.tactic;
        enemy.approach = Approach {
            can_strike: approach.can_strike,
            can_shoot: approach.can_shoot,
            can_walk_up: approach.can_walk_up,
            facing_point: approach.facing_point.unwrap_or(self.position),
            contact_distance: approach.contact_distance,
            stand: approach.stand,
        };
    }

    #[inline]
    pub(super) fn is_sound(&self) -> bool {
        let is_approach_sound = |approach: &stored::Approach| {
            approach.facing_point.is_none_or(is_sane)
                && approach.stand.is_none_or(is_sane)
                && (0.0..=MAX_LENGTH).contains(&approach.contact_distance)
        };
        is_sane(self.position) && self.distance >= 0.0 && self.approach.as_ref().is_none_or(is_approach_sound)
    }
}

impl stored::WindUp {
    pub(super) fn of(swing: &Swing, section: &mut stored::Section) -> Self {
        Self {
            target: swing.target,
            lands_at: swing.lands,
            is_commanded: swing.is_commanded,
            settings: Some(section.attack_settings.add(&swing.def)),
            attack: swing.index,
            obstacle: swing.obstacle,
            area: stored::Area::of(&swing.area),
            follows: swing.follows,
        }
    }

    pub(super) fn live(&self, enemy: &NavEnemyDef, section: &stored::Section) -> Swing {
        Swing {
            target: self.target,
            obstacle: self.obstacle,
            index: self.attack,
            def: self
                .settings
                .map_or_else(|| enemy.basic_attack(), |row| section.attack_settings.get(row)),
            area: self.area.as_ref().map(stored::Area::live).unwrap_or_default(),
            lands: self.lands_at,
            is_commanded: self.is_commanded,
            follows: self.follows,
        }
    }

    pub(super) fn is_sound(&self, section: &stored::Section) -> bool {
        let is_area_sound = |area: &stored::Area| {
            is_sane(area.origin)
                && area.direction.length() < 2.0
                && (0.0..=2.0 * MAX_LENGTH).contains(&area.size)
        };
        self.settings
            .is_none_or(|row| section.attack_settings.contains(row))
            && self.area.as_ref().is_none_or(is_area_sound)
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
    pub(super) fn of(report: &AttackReport) -> Self {
        Self {
            index: report.index,
            obstacle: report.obstacle,
            point: report.point,
            wind_up: report.wind_up,
            area: stored::Area::of(&report.area),
        }
    }

    pub(super) fn live(&self) -> AttackReport {
        AttackReport {
            index: self.index,
            obstacle: self.obstacle,
            point: self.point,
            wind_up: self.wind_up,
            area: self.area.as_ref().map(stored::Area::live).unwrap_or_default(),
        }
    }
}
