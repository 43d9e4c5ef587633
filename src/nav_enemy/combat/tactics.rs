//! What an attacking enemy does in a tick: start an attack, or find its place for the next.

use std::f32::consts::FRAC_PI_6;

use glam::{Vec2, Vec3};

use crate::crowd::plane::{flat, flat_distance, greater, lesser, level};
use crate::crowd::{Goal, NavTargetId};
use crate::id::Id;
use crate::nav_enemy::enemy::{Approach, PendingAttack, trip_outcome};
use crate::nav_enemy::geometry::{Aim, Body, excess, grown_range, is_within_angle};
use crate::nav_enemy::mind::Mind;
use crate::nav_enemy::{AttackDef, AttackKind, NavTactic};
use crate::navmesh::{Location, Mesh, ObstacleId};

/// An enemy that keeps up with a running target stays between these shares of its attack's range.
const CLOSEST_SHARE: f32 = 0.4;
const FURTHEST_SHARE: f32 = 0.9;
/// An enemy that backs off goes this many metres further than it must, so that it need not go again at once.
const BACKING_SLACK: f32 = 1.0;
/// A place to back off to must be this many metres further from the target.
const MIN_BACKING: f32 = 0.25;
/// The directions in which an enemy tries to back off, in twelfths of a turn from straight away. The last ones
/// lead past the target, and so out of a corner.
const BACKING_TURNS: [f32; 11] = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0, -4.0, 5.0, -5.0];
/// An enemy waits for its turn this many metres beyond its melee range.
pub(crate) const WAITING_MARGIN: f32 = 0.75;

/// What an enemy attacks: its target, or an obstacle on the way there.
#[derive(Clone, Copy)]
pub(crate) struct Victim {
    pub target: NavTargetId,
    pub obstacle: Option<ObstacleId>,
    pub distance: f32,
    pub approach: Approach,
}

impl Victim {
    #[inline]
    fn is_in_reach(&self) -> bool {
        self.approach.can_strike || self.approach.can_shoot
    }
}

impl Mind<'_> {
    #[inline]
    pub(crate) fn fight(&mut self) {
        if self.enemy.is_mid_attack(self.context.world.clock) {
            return self.carry_on_attack();
        }
        let Some(target) = self.target_as_victim() else {
            return;
        };
        let victim = match self.enemy.extras.siege {
            Some(_) => self.obstacle_in_the_way(&target).unwrap_or(target),
            None => target,
        };
        let is_waiting = victim.obstacle.is_none() && self.enemy.turn.is_some_and(|turn| !turn.is_granted);
        self.enemy.tactic = if is_waiting {
            self.wait_for_turn(&victim)
        } else if victim.is_in_reach() {
            self.engage(&victim)
        } else {
            self.close_in(&victim)
        };
    }

    #[inline]
    pub(crate) fn target_as_victim(&self) -> Option<Victim> {
        self.enemy.perception.as_ref().map(|seen| Victim {
            target: seen.target,
            obstacle: None,
            distance: seen.distance,
            approach: self.enemy.approach,
        })
    }

    pub(crate) fn victim_of(&self, pending: &PendingAttack) -> Option<Victim> {
        match pending.obstacle {
            Some(obstacle) => self.obstacle_as_victim(pending.target, obstacle, None),
            None => self
                .target_as_victim()
                .filter(|victim| victim.target == pending.target),
        }
    }

    fn obstacle_in_the_way(&self, target: &Victim) -> Option<Victim> {
        if target.is_in_reach() || target.approach.stand.is_some() {
            return None;
        }
        let (obstacle, entry) = self.enemy.extras.siege?.breach_to(target.target)?;
        self.obstacle_as_victim(target.target, obstacle, Some(entry))
    }

    fn obstacle_as_victim(&self, target: NavTargetId, id: ObstacleId, stand: Option<Vec3>) -> Option<Victim> {
        let obstacle = self.context.world.meshes.find_obstacle(id)?;
        let (lines, feet, body) = (self.line_tests(), self.agent.feet(), Body::Obstacle(&obstacle));
        let (aim, distance, contact_distance) = (
            Aim::at(body),
            body.distance_from(feet),
            body.contact_distance(self.agent),
        );
        let ranges = self.grown_ranges(contact_distance);
        let has_open_ground = |mesh| lines.can_strike_from(mesh, self.agent.location, &aim);
        let approach = Approach {
            can_strike: distance < ranges.melee && lines.mesh().is_none_or(has_open_ground),
            can_shoot: distance < ranges.ranged && lines.can_shoot(&aim),
            can_walk_up: false,
            facing_point: body.facing_point(feet),
            contact_distance,
            stand,
        };
        (obstacle.break_cost > 0.0).then_some(Victim {
            target,
            obstacle: Some(id),
            distance,
            approach,
        })
    }

    /// Attacks a victim that some attack reaches, or gets into place for the next attack.
    #[inline(never)]
    fn engage(&mut self, victim: &Victim) -> NavTactic {
        let clock = self.context.world.clock;
        let engaged = match victim.obstacle {
            Some(_) => NavTactic::Breaking,
            None => NavTactic::Engaging,
        };
        let is_ready = self
            .enemy
            .attacks_in_use()
            .any(|attack| attack.has_cooled(clock) && self.is_in_range(&attack.def, victim));
        if is_ready && !self.enemy.turn.is_some_and(|turn| turn.is_used) {
            let is_aimed = |mind: &Self, attack: &AttackDef| {
                mind.is_in_range(attack, victim)
                    && is_within_angle(mind.agent, victim.approach.facing_point, attack.angle)
                    && (attack.kind == AttackKind::Melee || mind.has_line_to(victim, attack.kind))
            };
            match self.draw_attack(is_aimed) {
                Some(index) => self.start_attack(index, victim, false),
                None => self.face(victim),
            }
            return engaged;
        }
        let can_close_in = victim.approach.can_walk_up || victim.approach.stand.is_some();
        let closes_in = can_close_in && self.closes_to_melee();
        let least_distance = if closes_in || victim.approach.can_strike {
            self.enemy.least_distance()
        } else {
            self.enemy.least_shooting_distance()
        };
        if self.back_off(victim, grown_range(least_distance, self.agent, 0.0)) {
            return NavTactic::BackingOff;
        }
        if closes_in && !self.is_in_melee_range(victim) {
            return self.close_in(victim);
        }
        let tracking = self.enemy.attacks_in_use().find(|attack| attack.def.tracks());
        match tracking.filter(|_| self.closes_to_melee() && self.is_running_away(victim)) {
            Some(attack) => self.keep_up_with(victim, attack.def.landing_range()),
            None => self.face(victim),
        }
        engaged
    }

    /// Whether the enemy comes close between its attacks, rather than stay where it can shoot.
    #[inline]
    pub(crate) fn closes_to_melee(&self) -> bool {
        self.enemy.def.keep_distance == 0.0 && self.enemy.ranges().melee > 0.0
    }

    /// Whether the enemy is near enough for all its melee attacks. One that stopped at the range of its leap would
    /// never bite.
    fn is_in_melee_range(&self, victim: &Victim) -> bool {
        let mut melee = self
            .enemy
            .attacks_in_use()
            .filter(|attack| attack.def.kind == AttackKind::Melee);
        let contact_distance = victim.approach.contact_distance;
        victim.approach.can_strike
            && melee.all(|attack| {
                victim.distance < grown_range(attack.def.max_range, self.agent, contact_distance)
            })
    }

    pub(crate) fn is_running_away(&self, victim: &Victim) -> bool {
        let clock = self.context.world.clock;
        victim.approach.can_walk_up
            && self
                .enemy
                .pursuit
                .is_some_and(|pursuit| pursuit.is_target_running(clock))
    }

    #[inline]
    pub(crate) fn face(&mut self, victim: &Victim) {
        self.agent.hold(victim.target, victim.approach.facing_point);
    }

    #[inline]
    fn close_in(&mut self, victim: &Victim) -> NavTactic {
        let (clock, speed) = (self.context.world.clock, self.enemy.def.run_speed);
        let Some(stand) = victim.approach.stand else {
            self.agent.chase(victim.target, speed, clock.now);
            return NavTactic::Chasing;
        };
        // Those who stopped the enemy short of the place may have gone since.
        let tries_again =
            trip_outcome(self.agent).is_some() && clock.is_rare_look_due(self.agent.id.index(), 4);
        if self.agent.goal != Goal::Point(stand) || tries_again {
            self.go_to(stand, speed);
        }
        match victim.obstacle {
            Some(_) => NavTactic::GoingToBreach,
            None => NavTactic::Positioning,
        }
    }

    /// How near an enemy comes to a victim when it keeps up with it or lunges at it.
    pub(crate) fn closest_distance(&self, victim: &Victim, range: f32) -> f32 {
        let contact_distance = victim.approach.contact_distance;
        greater(
            CLOSEST_SHARE * range + excess(self.agent.def.radius),
            contact_distance,
        )
    }

    /// Runs the faster the further the victim is, which matches its speed at some distance within the range.
    pub(crate) fn keep_up_with(&mut self, victim: &Victim, range: f32) {
        let lag = victim.distance - self.closest_distance(victim, range);
        if lag <= 0.0 {
            return self.face(victim);
        }
        let share = lesser(lag / ((FURTHEST_SHARE - CLOSEST_SHARE) * range), 1.0);
        let speed = share * self.enemy.def.run_speed;
        self.agent
            .chase(victim.target, speed, self.context.world.clock.now);
    }

    /// Stands in a ring round the target, outside the reach of those whose turn it is.
    fn wait_for_turn(&mut self, victim: &Victim) -> NavTactic {
        let melee = self.grown_ranges(victim.approach.contact_distance).melee;
        let ring = greater(melee + WAITING_MARGIN, self.enemy.least_distance());
        if !self.back_off(victim, ring) {
            if victim.is_in_reach() || victim.distance < ring + BACKING_SLACK {
                self.face(victim);
            } else {
                self.close_in(victim);
            }
        }
        NavTactic::WaitingForTurn
    }

    /// Moves away from a victim that is nearer than `least_distance`, and returns whether the enemy is doing so.
    fn back_off(&mut self, victim: &Victim, least_distance: f32) -> bool {
        let was_backing = matches!(
            self.enemy.tactic,
            NavTactic::BackingOff | NavTactic::WaitingForTurn
        );
        let leads_away = |goal: Vec3| {
            let point = victim.approach.facing_point;
            flat_distance(goal, point) > flat_distance(self.agent.location.point, point)
        };
        let is_under_way = matches!(self.agent.goal, Goal::Point(goal) if leads_away(goal));
        if was_backing && is_under_way && trip_outcome(self.agent).is_none() {
            return true;
        }
        let is_looking = self.context.world.clock.is_look_due(self.agent.id.index());
        if victim.distance >= least_distance || !is_looking {
            return false;
        }
        let refuge = self.refuge_from(victim, least_distance + BACKING_SLACK - victim.distance);
        refuge
            .inspect(|&point| self.go_to(point, self.enemy.def.run_speed))
            .is_some()
    }

    /// The end of a straight walk that adds up to `extra` metres to the victim's distance, and keeps a shot at it.
    fn refuge_from(&self, victim: &Victim, extra: f32) -> Option<Vec3> {
        let (lines, from, threat) = (
            self.line_tests(),
            self.agent.location,
            victim.approach.facing_point,
        );
        let away = flat(from.point - threat).normalize_or(-self.agent.facing);
        let target = self.find_foe(victim.target).filter(|_| victim.obstacle.is_none());
        let keeps_shot = |to: Location| {
            !victim.approach.can_shoot
                || target.is_none_or(|target| lines.can_shoot_from(to, &Aim::at_target(target, lines.world)))
        };
        let distance = flat_distance(from.point, threat);
        BACKING_TURNS.into_iter().find_map(|turn| {
            let (sine, cosine) = libm::sincosf(turn * FRAC_PI_6);
            // To where this direction leaves the circle of the wanted distance round the victim.
            let (radius, sideways) = (distance + extra, distance * sine);
            let length = (radius * radius - sideways * sideways).sqrt() - distance * cosine;
            let point = from.point + level(Vec2::new(cosine, sine).rotate(away) * length);
            let walk = |mesh: &Mesh| mesh.raycast(from, point, self.agent.def.mask()).end;
            let to = lines.mesh().map_or(Location::unplaced(point), walk);
            let gain = flat_distance(to.point, threat) - distance;
            (gain > MIN_BACKING && keeps_shot(to)).then_some(to.point)
        })
    }
}
