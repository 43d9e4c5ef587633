//! The settings of nav enemies, their bodies, their attacks and their targets.

use std::fmt::Debug;

use anyhow::Result;
use foewise::crowd::{AgentDef, NavTargetDef};
use foewise::nav_enemy::{AttackDef, AttackKind, AttackMotion, AttackShape, NavEnemyDef, Temperament};

use super::town::{Disturbance, Extras, Town};
use super::{Feature, Game, Setup};

pub struct NavEnemies {
    pub body: AgentDef,
    pub mind: NavEnemyDef,
    pub attack: AttackDef,
    /// How many of that attack each enemy has. With none, it has the plain one of its settings.
    pub attack_count: usize,
    pub target: NavTargetDef,
    pub extras: Extras,
}

impl Default for NavEnemies {
    fn default() -> Self {
        Self {
            body: AgentDef::default(),
            mind: NavEnemyDef {
                detect_distance: 25.0,
                ..NavEnemyDef::default()
            },
            attack: AttackDef::default(),
            attack_count: 0,
            target: NavTargetDef::default(),
            extras: Extras::default(),
        }
    }
}

impl NavEnemies {
    fn attack(&mut self) -> &mut AttackDef {
        self.attack_count = 1;
        &mut self.attack
    }

    fn shoot(&mut self) -> &mut NavEnemyDef {
        (self.attack().kind, self.attack.min_range, self.attack.max_range) = (AttackKind::Ranged, 3.0, 15.0);
        &mut self.mind
    }

    fn strike_area(&mut self, shape: AttackShape) {
        (self.attack().shape, self.attack.area_size, self.attack.area_width) = (shape, 5.0, 2.0);
    }

    fn block_sight(&mut self) -> &mut NavEnemyDef {
        self.mind.sight_blockers = u32::MAX;
        &mut self.mind
    }
}

impl Setup for NavEnemies {
    const TITLE: &str = "A tick of so many nav enemies";
    const USUAL_SIZE: usize = 300;
    const FRAMES: usize = 150;
    const FEATURES: &[Feature<Self>] = &[
        ("chasing a player for each 50", |_| {}),
        ("noticing from any distance", |s| {
            s.mind.detect_distance = 10_000.0
        }),
        ("a sight cone", |s| s.mind.sight_angle = 90.0),
        ("sight blockers", |s| _ = s.block_sight()),
        ("those, from any distance", |s| {
            s.block_sight().detect_distance = 10_000.0
        }),
        ("those, and searching", |s| {
            (s.block_sight().search_time, s.mind.sight_memory) = (3.0, 0.1)
        }),
        ("those, with low eyes and tall targets", |s| {
            (s.block_sight().eye_height, s.target.sight_height, s.target.height) = (0.3, 3.0, 4.0)
        }),
        ("a leash", |s| s.mind.leash_distance = 8.0),
        ("timid", |s| {
            (s.mind.temperament, s.mind.flee_distance) = (Temperament::Timid, 30.0)
        }),
        ("defensive, and hurt often", |s| {
            (s.mind.temperament, s.extras.disturbance) = (Temperament::Defensive, Disturbance::Damage)
        }),
        ("long memories, and hurt often", |s| {
            (s.mind.threat_memory, s.mind.reach_memory) = (100.0, 100.0);
            s.extras.disturbance = Disturbance::Damage;
        }),
        ("wandering far, without waiting", |s| {
            (s.mind.min_wander_distance, s.mind.max_wander_distance) = (40.0, 80.0);
            (
                s.mind.min_wander_wait_time,
                s.mind.max_wander_wait_time,
                s.target.enabled,
            ) = (0.0, 0.0, false);
        }),
        ("patrols", |s| {
            (s.extras.patrols, s.target.enabled) = (true, false)
        }),
        ("hidden targets", |s| s.target.hidden = true),
        ("those, and a noise in each tick", |s| {
            (s.target.hidden, s.mind.hearing, s.extras.disturbance) = (true, 2.0, Disturbance::Noise)
        }),
        ("knock-backs and stuns", |s| {
            s.extras.disturbance = Disturbance::KnockBack
        }),
        ("a player for each 2", |s| s.extras.enemies_per_player = 2),
        ("two teams that fight", |s| s.extras.two_teams = true),
        ("targets with a priority", |s| s.target.priority = 5.0),
        ("targets with a wide body", |s| s.target.radius = 2.0),
        ("targets whose collider is their body", |s| {
            s.target.collider_is_body = true
        }),
        ("three attackers at a time", |s| s.target.max_attackers = 3),
        ("players out of reach", |s| s.extras.players_on_roofs = true),
        ("walled-in players", |s| s.extras.walls = true),
        ("those, and breaking the walls", |s| {
            (s.extras.walls, s.mind.breaks_obstacles) = (true, true)
        }),
        ("a quick, long, narrow attack", |s| {
            (s.mind.attack_rate, s.mind.wind_up, s.mind.damage) = (0.2, 0.1, 1.0);
            (s.mind.attack_distance, s.mind.field_of_view) = (6.0, 20.0);
        }),
        ("eight attacks", |s| {
            (
                s.attack_count,
                s.attack.weight,
                s.attack.damage,
                s.attack.cooldown,
            ) = (8, 2.0, 1.0, 0.5)
        }),
        ("no enabled attack", |s| s.attack().enabled = false),
        ("a lunge", |s| {
            (s.attack().motion, s.attack.lunge_speed, s.attack.wind_up) = (AttackMotion::Lunge, 10.0, 0.5);
            (s.attack.recovery, s.attack.hit_range, s.attack.angle) = (0.5, 3.0, 60.0);
        }),
        ("an attack on a circle", |s| s.strike_area(AttackShape::Circle)),
        ("an attack on a line", |s| s.strike_area(AttackShape::Line)),
        ("archers", |s| _ = s.shoot()),
        ("archers whom nothing blocks", |s| s.shoot().shot_blockers = 0),
        ("archers who keep their distance", |s| {
            s.shoot().keep_distance = 10.0
        }),
        ("hosted states", |s| s.extras.hosted = true),
        ("fast bodies", |s| {
            (s.mind.walk_speed, s.mind.run_speed, s.body.speed) = (5.0, 15.0, 15.0);
            (s.body.acceleration, s.body.turn_speed) = (50.0, 1000.0);
        }),
        ("large bodies", |s| {
            (s.body.radius, s.body.height, s.body.stopping_distance) = (1.5, 5.0, 1.0)
        }),
        ("no avoidance", |s| {
            (s.body.avoidance, s.body.priority) = (false, 0)
        }),
        ("an area mask", |s| s.body.area_mask = 1),
        ("standing on colliders", |s| s.body.ground_layers = u32::MAX),
        ("carrying colliders", |s| s.extras.carried_colliders = true),
        ("both of those, and sight blockers", |s| {
            (s.body.ground_layers, s.extras.carried_colliders) = (u32::MAX, true);
            s.block_sight();
        }),
    ];

    fn settings(&self) -> Vec<&dyn Debug> {
        vec![&self.body, &self.mind, &self.attack, &self.target]
    }

    fn start(self, size: usize, seed: u64) -> Result<Game> {
        let mut town = Town::new(self, size, seed)?;
        Ok(Box::new(move |frame| town.tick(frame)))
    }
}
