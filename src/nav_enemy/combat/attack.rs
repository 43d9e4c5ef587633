//! One attack from its choice to its end: the wind-up, and then hits or a miss.

use glam::Vec3;

use super::tactics::Victim;
use crate::crowd::plane::{flat, lesser, split};
use crate::crowd::{Knockback, NavTargetDef};
use crate::nav_enemy::enemy::{Attack, PendingAttack};
use crate::nav_enemy::geometry::{Aim, Body, grown_range, is_within_angle};
use crate::nav_enemy::mind::Mind;
use crate::nav_enemy::{
    AttackArea, AttackDef, AttackKind, AttackMotion, AttackReport, AttackShape, Happening, NavEvent,
};
use crate::navmesh::{AreaMask, Location};

impl Mind<'_> {
    /// Whether an attack has a clear line to the victim, from a distance at which it may start.
    #[inline]
    pub(crate) fn is_in_range(&self, attack: &AttackDef, victim: &Victim) -> bool {
        victim.approach.is_clear_for(attack.kind)
            && victim.distance < grown_range(attack.max_range, self.agent, victim.approach.contact_distance)
            && victim.distance >= grown_range(attack.min_range, self.agent, 0.0)
    }

    /// Draws by weight among the attacks that are in use, have cooled down, and pass a test.
    pub(crate) fn draw_attack(&mut self, is_fit: impl Fn(&Self, &AttackDef) -> bool) -> Option<usize> {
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
    pub(crate) fn attack_as_ordered(&mut self, victim: &Victim, wanted: Option<usize>) {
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
    pub(crate) fn has_line_to(&self, victim: &Victim, kind: AttackKind) -> bool {
        let is_clear = |target: &NavTargetDef| {
            let can_strike = kind == AttackKind::Melee && victim.approach.can_strike;
            can_strike && !self.is_hidden(target)
                || self
                    .line_tests()
                    .can_shoot(&Aim::at_target(target, &self.context.world))
        };
        match victim.obstacle {
            Some(_) => victim.approach.is_clear_for(kind),
            None => self
                .find_foe(victim.target)
                .is_some_and(|target| !target.hidden && is_clear(target)),
        }
    }

    pub(crate) fn start_attack(&mut self, index: usize, victim: &Victim, is_commanded: bool) {
        let clock = self.context.world.clock;
        let Some(Attack { def, .. }) = self.enemy.attack(index) else {
            return;
        };
        let pending = PendingAttack {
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
        let started = Happening::AttackStarted {
            target: pending.target,
        };
        self.report(started, &pending, self.point_on_victim(&pending));
        if def.wind_up > 0.0 {
            self.enemy.extras.allocate().pending_attack = Some(pending);
            self.carry_on_attack();
        } else {
            self.face(victim);
            self.land(&pending);
        }
    }

    /// Moves and turns as the wind-up asks, or stands still to recover.
    pub(crate) fn carry_on_attack(&mut self) {
        let pending = self
            .enemy
            .extras
            .pending_attack
            .filter(|pending| pending.def.motion != AttackMotion::Stand);
        match pending.map(|pending| (pending, self.victim_of(&pending))) {
            Some((pending, _)) if pending.area.shape != AttackShape::Single => {
                self.agent
                    .hold(pending.target, self.agent.feet() + pending.area.direction);
            }
            Some((pending, Some(victim))) if pending.follows => {
                self.keep_up_with(&victim, pending.def.landing_range())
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
    pub(crate) fn advance_wind_up(&mut self) {
        match self.enemy.extras.pending_attack {
            Some(pending) if self.context.world.clock.now >= pending.lands => {
                self.enemy.extras.take_pending_attack();
                self.land(&pending);
            }
            Some(pending) if pending.def.motion == AttackMotion::Lunge => self.lunge(&pending),
            _ => {}
        }
    }

    /// A lunge is a knockback of one step: it needs no run-up, stops at walls, and reaches a host too.
    fn lunge(&mut self, pending: &PendingAttack) {
        let seconds = self.context.world.clock.seconds;
        let way_to = |point: Vec3| split(flat(point - self.agent.location.point));
        let (direction, distance) = match self.victim_of(pending) {
            _ if pending.area.shape != AttackShape::Single => way_to(pending.area.end()),
            Some(victim) => {
                let near = self.closest_distance(&victim, pending.def.landing_range());
                (way_to(victim.approach.facing_point).0, victim.distance - near)
            }
            None => return,
        };
        if distance > 0.0 {
            self.agent.wake();
            self.agent.knockback.get_or_insert(Knockback {
                velocity: direction * lesser(pending.def.lunge_speed, distance / seconds),
                seconds_left: seconds,
            });
        }
    }

    /// Ends the wind-up in the next step, after the enemy has seen where its target is by then.
    pub fn land_soon(&mut self) {
        if let Some(pending) = self
            .enemy
            .extras
            .get_mut()
            .and_then(|extras| extras.pending_attack.as_mut())
        {
            pending.lands = self.context.world.clock.now;
        }
    }

    /// Ends the wind-up and the recovery, if there are any, without a hit.
    pub(crate) fn interrupt_attack(&mut self) {
        self.enemy.recovers_at = 0.0;
        if let Some(pending) = self.enemy.extras.take_pending_attack() {
            self.miss(&pending);
        }
    }

    fn land(&mut self, pending: &PendingAttack) {
        self.enemy.recovers_at = self.context.world.clock.after(pending.def.recovery);
        let is_area = pending.area.shape != AttackShape::Single;
        let hits_victim = (!is_area || pending.obstacle.is_some()) && self.reaches_victim(pending);
        if hits_victim {
            let damage = pending.def.damage;
            let hit = match pending.obstacle {
                Some(obstacle) => Happening::ObstacleHit { obstacle, damage },
                None => Happening::AttackHit {
                    target: pending.target,
                    damage,
                },
            };
            self.report(hit, pending, self.point_on_victim(pending));
        }
        let hits_area = is_area && self.hit_area(pending);
        if !hits_victim && !hits_area {
            self.miss(pending);
        }
    }

    fn miss(&mut self, pending: &PendingAttack) {
        let missed = Happening::AttackMissed {
            target: pending.target,
        };
        self.report(missed, pending, self.point_on_victim(pending));
    }

    fn reaches_victim(&self, pending: &PendingAttack) -> bool {
        self.victim_of(pending).is_some_and(|victim| {
            let Victim {
                approach, distance, ..
            } = victim;
            let is_aimed = || {
                distance < grown_range(pending.def.landing_range(), self.agent, approach.contact_distance)
                    && is_within_angle(self.agent, approach.facing_point, pending.def.angle)
            };
            match pending.def.kind {
                _ if pending.is_commanded => self.has_line_to(&victim, pending.def.kind),
                AttackKind::Melee => is_aimed() && (approach.can_strike || self.can_strike_now(pending)),
                AttackKind::Ranged => is_aimed() && self.has_line_to(&victim, AttackKind::Ranged),
            }
        })
    }

    /// For a blow that reaches further than any of the enemy's attacks start, which its perception does not cover.
    fn can_strike_now(&self, pending: &PendingAttack) -> bool {
        let reaches_further = pending.def.landing_range() > self.enemy.ranges().melee;
        let target = self.find_foe(pending.target).filter(|target| !target.hidden);
        reaches_further
            && pending.obstacle.is_none()
            && target.is_some_and(|target| self.can_strike_from(self.agent.feet(), target))
    }

    /// Whether open ground leads from a point to a target. Without a mesh, a line of sight must do.
    fn can_strike_from(&self, origin: Vec3, target: &NavTargetDef) -> bool {
        let lines = self.line_tests();
        let mut aim = Aim::at_target(target, lines.world);
        let Some(mesh) = lines.mesh() else {
            return lines.can_blast(origin, &aim);
        };
        let locate = |point| -> Option<Location> { mesh.snap(point, self.agent.def.height, AreaMask::ALL) };
        aim.footing = locate(target.position);
        locate(origin).is_some_and(|from| lines.can_strike_from(mesh, from, &aim))
    }

    /// Hits every foe in the area that no wall shields, and returns whether there was any.
    fn hit_area(&mut self, pending: &PendingAttack) -> bool {
        let (world, area) = (&self.context.world, &pending.area);
        let mut has_hit = false;
        for (id, _) in world.targets.all.iter() {
            let Some(target) = self.find_foe(id).filter(|foe| foe.agent != Some(self.agent.id)) else {
                continue;
            };
            let aim = Aim::at_target(target, world);
            let is_exposed = || match pending.def.kind {
                AttackKind::Melee => self.can_strike_from(area.origin, target),
                AttackKind::Ranged => {
                    let rise = aim.body.nearest(area.origin).y - area.origin.y;
                    rise.abs() <= area.size && self.line_tests().can_blast(area.origin, &aim)
                }
            };
            if area.covers(aim.body) && is_exposed() {
                let (damage, eye) = (pending.def.damage, self.line_tests().eye_above(area.origin));
                self.report(
                    Happening::AttackHit { target: id, damage },
                    pending,
                    aim.body.hit_point(eye),
                );
                has_hit = true;
            }
        }
        has_hit
    }

    /// Where the attack meets its victim, or the enemy's own feet if the victim has gone.
    fn point_on_victim(&self, pending: &PendingAttack) -> Vec3 {
        let (world, feet) = (&self.context.world, self.agent.feet());
        let eye = self.line_tests().eye_above(feet);
        let point = match pending.obstacle {
            Some(obstacle) => world
                .meshes
                .find_obstacle(obstacle)
                .map(|def| Body::Obstacle(&def).hit_point(eye)),
            None => world
                .targets
                .all
                .find(pending.target)
                .map(|def| Body::of(def, world.colliders).hit_point(eye)),
        };
        point.unwrap_or(feet)
    }

    fn report(&mut self, what: Happening, pending: &PendingAttack, point: Vec3) {
        self.events.push(NavEvent {
            agent: self.agent.id,
            what,
            attack: Some(AttackReport {
                index: pending.index,
                obstacle: pending
                    .obstacle
                    .filter(|_| !matches!(what, Happening::AttackHit { .. })),
                point,
                wind_up: pending.def.wind_up,
                area: pending.area,
            }),
        });
    }
}
