//! Nav enemies and their events to and from their stored types.

mod fights;
pub(crate) mod stored;

use glam::Vec3;

use crate::Result;
use crate::crowd::{self, AgentEvent, AgentId, Clock, Crowd, is_sane};
use crate::id::Id;
use crate::limits::MAX_PATROL_POINTS;
use crate::nav_enemy::enemy::{Alert, Draws, Enemy, PendingAttack, Pursuit};
use crate::nav_enemy::{AttackArea, Happening, NavEnemies, NavEnemyDef, NavEvent, NavTactic, Perception};
use crate::navmesh::NavMeshes;
use crate::snapshot::{self, ListRange, SettingsRow};
use fights::plain_approach;

impl NavEnemies {
    pub fn capture(&self, crowd: &Crowd, section: &mut stored::Section) {
        section.spawned = self.spawned;
        section.settings.clear();
        section.patrols.clear();
        section.enemies.clear();
        section.clear_fights();
        for id in crowd.ids() {
            if let Some(enemy) = self.find(id) {
                let settings = section.settings.add(&enemy.def);
                let patrol = section.patrols.add(enemy.patrol.iter().copied());
                section
                    .enemies
                    .push(stored::Enemy::of(enemy, id, settings, patrol));
                section.add_fight(id, enemy, &crowd.clock);
            }
        }
        section.events.clear();
        section
            .events
            .extend(self.events.iter().map(|event| stored::Event {
                agent: event.agent,
                what: stored::Happening::of(event.what),
                attack: event.attack.as_ref().map(stored::AttackReport::of),
            }));
    }

    pub fn restore(&mut self, section: &stored::Section, agent_slots: usize) {
        self.spawned = section.spawned;
        self.slots.resize_with(agent_slots, || None);
        let mut enemies = section.enemies.iter().peekable();
        let mut fights = section.fights.iter().peekable();
        for (index, slot) in self.slots.iter_mut().enumerate() {
            let Some(saved) = enemies.next_if(|enemy| enemy.agent.index() == index) else {
                *slot = None;
                continue;
            };
            // The enemy in the slot is overwritten, which is quicker than making another.
            let blank = || {
                Enemy::new(
                    NavEnemyDef::default(),
                    saved.home,
                    saved.random.clone(),
                    &Clock::default(),
                )
            };
            let enemy = slot.get_or_insert_with(blank);
            saved.restore(enemy, section);
            section.restore_fight(fights.next_if(|fight| fight.agent.index() == index), enemy);
            self.siege_planner.is_needed |= enemy.def.breaks_obstacles;
        }
        self.siege_planner.forget_breaches();
        self.events.restore(section.events.iter().map(|event| NavEvent {
            agent: event.agent,
            what: event.what.live(),
            attack: event.attack.as_ref().map(stored::AttackReport::live),
        }));
    }

    /// After a load, lets the enemies that lack their ground, or their target's, wait for a navmesh that has it.
    pub fn await_missing_ground(&mut self, crowd: &Crowd, meshes: &NavMeshes) {
        for (agent, deadline) in crowd.displaced_agents() {
            if let Some(enemy) = self.find_mut(agent) {
                enemy.awaits_navmesh_until = Some(deadline);
            }
        }
        for agent in crowd.iter() {
            if let Some(enemy) = self.find_mut(agent.id)
                && let Some(pursuit) = enemy.pursuit
                && crowd.lacks_ground_for(agent, pursuit.target, meshes)
            {
                enemy.awaits_navmesh_until = Some(crowd.navmesh_deadline());
            }
        }
    }
}

pub(crate) fn check_stored(section: &stored::Section, crowd: &crowd::stored::Section) -> Result<()> {
    let is_in_order = |first: &stored::Enemy, next: &stored::Enemy| first.agent.index() < next.agent.index();
    let is_sound = |enemy: &stored::Enemy| {
        crowd.agents.contains(enemy.agent)
            && section.settings.contains(enemy.settings)
            && enemy.is_sound(section.patrols.get(enemy.patrol))
    };
    let enemies = &section.enemies;
    snapshot::ensure(
        enemies.is_sorted_by(is_in_order) && enemies.iter().all(is_sound) && section.are_fights_sound(),
        "nav enemy",
    )
}

impl stored::Enemy {
    #[inline]
    fn of(enemy: &Enemy, agent: AgentId, settings: SettingsRow, patrol: ListRange) -> Self {
        Self {
            agent,
            state: enemy.state,
            hosted_states: enemy.hosted_states,
            has_lost_strategy: enemy.has_lost_strategy,
            awaits_navmesh_until: enemy.awaits_navmesh_until,
            waits_until: enemy.until,
            pursuit: enemy.pursuit.as_ref().map(|pursuit| stored::Pursuit {
                target: pursuit.target,
                anchor: pursuit.anchor,
                last_seen: pursuit.seen,
                loss: pursuit.loss,
                reason: pursuit.reason,
            }),
            perception: enemy.perception.map(|perception| stored::Perception {
                target: perception.target,
                position: perception.position,
                distance: perception.distance,
                reachable: perception.reachable,
                in_reach: perception.in_reach,
            }),
            alert: enemy.alert.map(|alert| stored::Alert {
                stimulus: alert.stimulus,
                position: alert.position,
                attacker: alert.attacker,
            }),
            wind_up: enemy
                .extras
                .pending_attack
                .as_ref()
                .map(|pending| stored::WindUp {
                    target: pending.target,
                    lands_at: pending.lands,
                    is_commanded: pending.is_commanded,
                }),
            last_attack: enemy.last_attack,
            last_known_position: enemy.last_known,
            home: enemy.home,
            reason: enemy.reason,
            entered_state: enemy.entered,
            draw_count: enemy.draws.count,
            best_draw: enemy.draws.best,
            has_reported_no_wander_point: enemy.has_reported_no_point,
            random: enemy.random.clone(),
            patrol,
            next_patrol_point: enemy.next_patrol_point,
            settings,
        }
    }

    #[inline]
    fn restore(&self, enemy: &mut Enemy, section: &stored::Section) {
        enemy.set_def(section.settings.get(self.settings));
        enemy.state = self.state;
        enemy.hosted_states = self.hosted_states;
        enemy.has_lost_strategy = self.has_lost_strategy;
        enemy.awaits_navmesh_until = self.awaits_navmesh_until;
        enemy.until = self.waits_until;
        enemy.pursuit = self.pursuit.as_ref().map(|pursuit| Pursuit {
            target: pursuit.target,
            reason: pursuit.reason,
            anchor: pursuit.anchor,
            seen: pursuit.last_seen,
            reached: Some(pursuit.last_seen),
            receded: None,
            race: None,
            loss: pursuit.loss,
        });
        enemy.perception = self.perception.as_ref().map(|perception| Perception {
            target: perception.target,
            position: perception.position,
            distance: perception.distance,
            reachable: perception.reachable,
            in_reach: perception.in_reach,
        });
        enemy.tactic = NavTactic::None;
        if let Some(seen) = &enemy.perception {
            (enemy.approach, enemy.tactic) = plain_approach(seen, self.state);
        }
        enemy.alert = self.alert.as_ref().map(|alert| Alert {
            stimulus: alert.stimulus,
            position: alert.position,
            attacker: alert.attacker,
        });
        enemy.extras.clear();
        if let Some(wind_up) = &self.wind_up {
            enemy.extras.allocate().pending_attack = Some(PendingAttack {
                target: wind_up.target,
                obstacle: None,
                index: 0,
                def: enemy.def.basic_attack(),
                area: AttackArea::default(),
                lands: wind_up.lands_at,
                is_commanded: wind_up.is_commanded,
                follows: false,
            });
        }
        enemy.last_attack = self.last_attack;
        enemy.last_known = self.last_known_position;
        enemy.home = self.home;
        enemy.reason = self.reason;
        enemy.entered = self.entered_state;
        enemy.draws = Draws {
            count: self.draw_count,
            best: self.best_draw,
        };
        enemy.has_reported_no_point = self.has_reported_no_wander_point;
        enemy.random = self.random.clone();
        section.patrols.get(self.patrol).clone_into(&mut enemy.patrol);
        enemy.next_patrol_point = self.next_patrol_point;
    }

    #[inline]
    fn is_sound(&self, patrol: &[Vec3]) -> bool {
        is_sane(self.home)
            && is_sane(self.last_known_position)
            && self.entered_state.is_finite()
            && self.best_draw.is_none_or(is_sane)
            && self
                .pursuit
                .as_ref()
                .is_none_or(|pursuit| is_sane(pursuit.anchor))
            && self.alert.as_ref().is_none_or(|alert| is_sane(alert.position))
            && self
                .perception
                .as_ref()
                .is_none_or(|seen| is_sane(seen.position) && seen.distance >= 0.0)
            && patrol.len() <= MAX_PATROL_POINTS
            && patrol.iter().all(|&point| is_sane(point))
    }
}

impl stored::Happening {
    fn of(happening: Happening) -> Self {
        match happening {
            Happening::Agent(event) => Self::Agent(stored::AgentEvent::of(event)),
            Happening::StateChanged {
                from,
                to,
                reason,
                target,
            } => Self::StateChanged {
                from,
                to,
                reason,
                target,
            },
            Happening::AttackStarted { target } => Self::AttackStarted { target },
            Happening::AttackHit { target, damage } => Self::AttackHit { target, damage },
            Happening::AttackMissed { target } => Self::AttackMissed { target },
            Happening::NoWanderPoint { reason } => Self::NoWanderPoint { reason },
            Happening::TargetChanged { target, reason } => Self::TargetChanged { target, reason },
            Happening::ObstacleHit { obstacle, damage } => Self::ObstacleHit { obstacle, damage },
        }
    }

    fn live(self) -> Happening {
        match self {
            Self::Agent(event) => Happening::Agent(event.live()),
            Self::StateChanged {
                from,
                to,
                reason,
                target,
            } => Happening::StateChanged {
                from,
                to,
                reason,
                target,
            },
            Self::AttackStarted { target } => Happening::AttackStarted { target },
            Self::AttackHit { target, damage } => Happening::AttackHit { target, damage },
            Self::AttackMissed { target } => Happening::AttackMissed { target },
            Self::NoWanderPoint { reason } => Happening::NoWanderPoint { reason },
            Self::TargetChanged { target, reason } => Happening::TargetChanged { target, reason },
            Self::ObstacleHit { obstacle, damage } => Happening::ObstacleHit { obstacle, damage },
        }
    }
}

impl stored::AgentEvent {
    fn of(event: AgentEvent) -> Self {
        match event {
            AgentEvent::Arrived => Self::Arrived,
            AgentEvent::Blocked => Self::Blocked,
            AgentEvent::OffMesh => Self::OffMesh,
            AgentEvent::LinkEntered { link, exit, seconds } => Self::LinkEntered { link, exit, seconds },
            AgentEvent::LinkLeft { link } => Self::LinkLeft { link },
        }
    }

    fn live(self) -> AgentEvent {
        match self {
            Self::Arrived => AgentEvent::Arrived,
            Self::Blocked => AgentEvent::Blocked,
            Self::OffMesh => AgentEvent::OffMesh,
            Self::LinkEntered { link, exit, seconds } => AgentEvent::LinkEntered { link, exit, seconds },
            Self::LinkLeft { link } => AgentEvent::LinkLeft { link },
        }
    }
}
