//! One attack from its choice to its end: the wind-up, and then hits or a miss.

use glam::Vec3;

use super::arsenal::Attack;
use super::body::{Body, grown_range};
use super::fight::Victim;
use super::lines::Aim;
use super::mind::Mind;
use super::senses::is_within_angle;
use super::{
    AttackArea, AttackDef, AttackKind, AttackMotion, AttackReport, AttackShape, Happening, NavEvent,
};
use crate::crowd::plane::{flat, lesser, split};
use crate::crowd::{Knockback, NavTargetDef, NavTargetId, Time};
use crate::navmesh::{AreaMask, Location, ObstacleId};

/// An attack that is being wound up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swing {
    pub target: NavTargetId,
    /// The obstacle on the way to the target, if the attack is on that.
    pub obstacle: Option<ObstacleId>,
    pub index: u32,
    /// The attack as it was at the start. Later changes of the settings apply to later attacks.
    pub def: AttackDef,
    pub area: AttackArea,
    pub lands: Time,
    /// Whether a strategy ordered the attack. A strategy may attack from any distance and angle, so its attacks
    /// miss only a target that has gone or is behind a wall.
    pub is_commanded: bool,
    /// Whether the enemy keeps up with its target meanwhile.
    pub follows: bool,
}

impl Mind<'_> {
    /// Whether an attack has a clear line to the victim, from a distance at which it may start.
    #[inline]
    pub(super) fn is_in_range(&self, attack: &AttackDef, victim: &Victim) -> bool {
        victim.approach.is_clear_for(attack.kind)
            && victim.distance < grown_range(attack.max_range, self.agent, victim.approach.contact_distance)
            && victim.distance >= grown_range(attack.min_range, self.agent, 0.0)
    }

    /// Draws by weight among the attacks that are in use, have cooled down, and pass a test.
    pub(super) fn draw_attack(&mut self, is_fit: impl Fn(&Self, &AttackDef) -> bool) -> Option<usize> {
        let clock = self.context.world.clock;
        let is_candidate = |mind: &Self, attack: &Attack| {
            attack.def.is_in_use() && attack.has_cooled(clock) && is_fit(mind, &attack.def)
        };
        let (mut chosen, mut total) = (None, 0.0);
        for index in 0.. {
            let Some(attack) = self.enemy.attack(index) else {
                break;
            };
            if is_candidate(self, &attack) {
                total += attack.def.weight;
                if chosen.is_none() || self.enemy.random.between(0.0, total) < attack.def.weight {
                    chosen = Some(index);
                }
            }
        }
        chosen
    }

    /// Carries out a strategy's order to use an attack, or one of the enemy's own choice.
    pub(super) fn attack_as_ordered(&mut self, victim: &Victim, wanted: Option<usize>) {
        let clock = self.context.world.clock;
        if self.enemy.is_mid_attack(clock) {
            return self.carry_on_attack();
        }
        self.face(victim);
        let has_cooled = self.enemy.attacks().any(|attack| attack.has_cooled(clock));
        if !has_cooled || !self.has_line_to(victim, AttackKind::Melee) || !self.take_turn(victim.target) {
            return;
        }
        let is_ready = |attack: Attack| attack.def.enabled && attack.has_cooled(clock);
        let index = match wanted {
            Some(index) => wanted.filter(|_| self.enemy.attack(index).is_some_and(is_ready)),
            None => self
                .draw_attack(|mind, attack| mind.is_in_range(attack, victim))
                .or_else(|| self.draw_attack(|_, _| true)),
        };
        if let Some(index) = index {
            self.start_attack(index, victim, true);
        }
    }

    /// Whether a blow or a shot would reach the victim now. What the enemy knows of shots may be a look old.
    pub(super) fn has_line_to(&self, victim: &Victim, kind: AttackKind) -> bool {
        let is_clear = |target: &NavTargetDef| {
            let can_strike = kind == AttackKind::Melee && victim.approach.can_strike;
            can_strike && !self.is_hidden(target)
                || self
                    .lines()
                    .can_shoot(&Aim::at_target(target, &self.context.world))
        };
        match victim.obstacle {
            Some(_) => victim.approach.is_clear_for(kind),
            None => self
                .find_foe(victim.target)
                .is_some_and(|target| !target.hidden && is_clear(target)),
        }
    }

    pub(super) fn start_attack(&mut self, index: usize, victim: &Victim, is_commanded: bool) {
        let clock = self.context.world.clock;
        let Some(Attack { def, .. }) = self.enemy.attack(index) else {
            return;
        };
        let swing = Swing {
            target: victim.target,
            obstacle: victim.obstacle,
            index: index as u32,
            def,
            area: AttackArea::of(&def, self.agent, victim.approach.facing_point),
            lands: clock.after(def.wind_up),
            is_commanded,
            follows: def.tracks() && self.is_running_away(victim) && self.is_in_range(&def, victim),
        };
        self.enemy.note_attack(index, clock.now);
        self.enemy.swing = Some(swing);
        let started = Happening::AttackStarted { target: swing.target };
        self.report(started, &swing, self.point_on_victim(&swing));
        self.carry_on_attack();
        if def.wind_up == 0.0 {
            self.land();
        }
    }

    /// Moves and turns as the wind-up asks, or stands still to recover.
    pub(super) fn carry_on_attack(&mut self) {
        let swing = self
            .enemy
            .swing
            .filter(|swing| swing.def.motion != AttackMotion::Stand);
        match swing.map(|swing| (swing, self.victim_of(&swing))) {
            Some((swing, _)) if swing.area.shape != AttackShape::Single => {
                self.agent
                    .hold(swing.target, self.agent.feet() + swing.area.direction);
            }
            Some((swing, Some(victim))) if swing.follows => {
                self.keep_up_with(&victim, swing.def.landing_range())
            }
            Some((_, Some(victim))) => self.face(&victim),
            _ => match self.enemy.perception {
                Some(seen) => self.agent.hold(seen.target, self.agent.feet()),
                None => self.agent.halt(),
            },
        }
    }

    /// Lands a wind-up whose time has come, or moves the enemy by one step of its lunge.
    #[inline(never)]
    pub(super) fn advance_swing(&mut self) {
        match self.enemy.swing {
            Some(swing) if self.context.world.clock.now >= swing.lands => self.land(),
            Some(swing) if swing.def.motion == AttackMotion::Lunge => self.lunge(&swing),
            _ => {}
        }
    }

    /// A lunge is a knockback of one step: it needs no run-up, stops at walls, and reaches a host too.
    fn lunge(&mut self, swing: &Swing) {
        let seconds = self.context.world.clock.seconds;
        let way_to = |point: Vec3| split(flat(point - self.agent.location.point));
        let (direction, distance) = match self.victim_of(swing) {
            _ if swing.area.shape != AttackShape::Single => way_to(swing.area.end()),
            Some(victim) => {
                let near = self.closest_distance(&victim, swing.def.landing_range());
                (way_to(victim.approach.facing_point).0, victim.distance - near)
            }
            None => return,
        };
        if distance > 0.0 {
            self.agent.knockback.get_or_insert(Knockback {
                velocity: direction * lesser(swing.def.lunge_speed, distance / seconds),
                seconds_left: seconds,
            });
        }
    }

    /// Ends the wind-up in the next step, after the enemy has seen where its target is by then.
    pub fn land_soon(&mut self) {
        if let Some(swing) = &mut self.enemy.swing {
            swing.lands = self.context.world.clock.now;
        }
    }

    /// Ends the wind-up and the recovery, if there are any, without a hit.
    pub(super) fn interrupt_attack(&mut self) {
        self.enemy.recovers_at = 0.0;
        if let Some(swing) = self.enemy.swing.take() {
            self.miss(&swing);
        }
    }

    fn land(&mut self) {
        let Some(swing) = self.enemy.swing.take() else {
            return;
        };
        self.enemy.recovers_at = self.context.world.clock.after(swing.def.recovery);
        let is_area = swing.area.shape != AttackShape::Single;
        let hits_victim = (!is_area || swing.obstacle.is_some()) && self.reaches_victim(&swing);
        if hits_victim {
            let damage = swing.def.damage;
            let hit = match swing.obstacle {
                Some(obstacle) => Happening::ObstacleHit { obstacle, damage },
                None => Happening::AttackHit {
                    target: swing.target,
                    damage,
                },
            };
            self.report(hit, &swing, self.point_on_victim(&swing));
        }
        let hits_area = is_area && self.hit_area(&swing);
        if !hits_victim && !hits_area {
            self.miss(&swing);
        }
    }

    fn miss(&mut self, swing: &Swing) {
        let missed = Happening::AttackMissed { target: swing.target };
        self.report(missed, swing, self.point_on_victim(swing));
    }

    fn reaches_victim(&self, swing: &Swing) -> bool {
        self.victim_of(swing).is_some_and(|victim| {
            let Victim {
                approach, distance, ..
            } = victim;
            let is_aimed = || {
                distance < grown_range(swing.def.landing_range(), self.agent, approach.contact_distance)
                    && is_within_angle(self.agent, approach.facing_point, swing.def.angle)
            };
            match swing.def.kind {
                _ if swing.is_commanded => self.has_line_to(&victim, swing.def.kind),
                AttackKind::Melee => is_aimed() && (approach.can_strike || self.can_strike_now(swing)),
                AttackKind::Ranged => is_aimed() && self.has_line_to(&victim, AttackKind::Ranged),
            }
        })
    }

    /// For a blow that reaches further than any of the enemy's attacks start, which its perception does not cover.
    fn can_strike_now(&self, swing: &Swing) -> bool {
        let reaches_further = swing.def.landing_range() > self.enemy.ranges().melee;
        let target = self.find_foe(swing.target).filter(|target| !target.hidden);
        reaches_further
            && swing.obstacle.is_none()
            && target.is_some_and(|target| self.can_strike_from(self.agent.feet(), target))
    }

    /// Whether open ground leads from a point to a target. Without a mesh, a line of sight must do.
    fn can_strike_from(&self, origin: Vec3, target: &NavTargetDef) -> bool {
        let lines = self.lines();
        let mut aim = Aim::at_target(target, lines.world);
        let Some(mesh) = lines.mesh() else {
            return lines.can_blast(origin, &aim);
        };
        let locate = |point| -> Option<Location> { mesh.snap(point, self.agent.def.height, AreaMask::ALL) };
        aim.footing = locate(target.position);
        locate(origin).is_some_and(|from| lines.can_strike_from(mesh, from, &aim))
    }

    /// Hits every foe in the area that no wall shields, and returns whether there was any.
    fn hit_area(&mut self, swing: &Swing) -> bool {
        let (world, area) = (&self.context.world, &swing.area);
        let mut has_hit = false;
        for (id, _) in world.targets.all.iter() {
            let Some(target) = self.find_foe(id).filter(|foe| foe.agent != Some(self.agent.id)) else {
                continue;
            };
            let aim = Aim::at_target(target, world);
            let is_exposed = || match swing.def.kind {
                AttackKind::Melee => self.can_strike_from(area.origin, target),
                AttackKind::Ranged => {
                    let rise = aim.body.nearest(area.origin).y - area.origin.y;
                    rise.abs() <= area.size && self.lines().can_blast(area.origin, &aim)
                }
            };
            if area.covers(aim.body) && is_exposed() {
                let (damage, eye) = (swing.def.damage, self.lines().eye_above(area.origin));
                self.report(
                    Happening::AttackHit { target: id, damage },
                    swing,
                    aim.body.hit_point(eye),
                );
                has_hit = true;
            }
        }
        has_hit
    }

    /// Where the attack meets its victim, or the enemy's own feet if the victim has gone.
    fn point_on_victim(&self, swing: &Swing) -> Vec3 {
        let (world, feet) = (&self.context.world, self.agent.feet());
        let eye = self.lines().eye_above(feet);
        let point = match swing.obstacle {
            Some(obstacle) => world
                .meshes
                .find_obstacle(obstacle)
                .map(|def| Body::Obstacle(&def).hit_point(eye)),
            None => world
                .targets
                .all
                .find(swing.target)
                .map(|def| Body::of(def, world.colliders).hit_point(eye)),
        };
        point.unwrap_or(feet)
    }

    fn report(&mut self, what: Happening, swing: &Swing, point: Vec3) {
        self.events.push(NavEvent {
            agent: self.agent.id,
            what,
            attack: Some(AttackReport {
                index: swing.index,
                obstacle: swing
                    .obstacle
                    .filter(|_| !matches!(what, Happening::AttackHit { .. })),
                point,
                wind_up: swing.def.wind_up,
                area: swing.area,
            }),
        });
    }
}
