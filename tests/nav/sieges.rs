//! Enemies that break through obstacles.

use foewise::crowd::{AgentId, NavTargetDef, NavTargetId};
use foewise::glam::{Quat, Vec3};
use foewise::nav_enemy::{AttackDef, AttackShape, Happening, NavEnemyDef, NavEvent, NavState};
use foewise::navmesh::{ObstacleDef, ObstacleId};
use foewise_testkit::Draws;

use crate::attacks::bow;
use crate::stage::{HALL, Stage, at, block, sentry};

const BLOWS_TO_BREAK: usize = 6;

fn raider() -> NavEnemyDef {
    NavEnemyDef {
        breaks_obstacles: true,
        ..sentry()
    }
}

fn segment(center: Vec3, width: f32, thickness: f32, break_cost: f32) -> ObstacleDef {
    ObstacleDef {
        break_cost,
        ..ObstacleDef::cuboid(center + 1.5 * Vec3::Y, Vec3::new(width, 3.0, thickness))
    }
}

/// A square of segments round the origin, side by side, starting with the north side from the west.
fn fort(half_side: f32, width: f32, thickness: f32, break_cost: f32) -> Vec<ObstacleDef> {
    let count = (2.0 * half_side / width).round() as u8;
    let north = (0..count).map(|index| at((f32::from(index) + 0.5) * width - half_side, half_side));
    let north: Vec<_> = north
        .map(|center| segment(center, width, thickness, break_cost))
        .collect();
    (0..4u8)
        .flat_map(|side| turned(&north, 90.0 * f32::from(side)))
        .collect()
}

fn turned(walls: &[ObstacleDef], degrees: f32) -> Vec<ObstacleDef> {
    let turn = Quat::from_rotation_y(degrees.to_radians());
    let turn = |wall: &ObstacleDef| ObstacleDef {
        center: turn * wall.center,
        rotation: turn * wall.rotation,
        ..*wall
    };
    walls.iter().map(turn).collect()
}

struct Raid {
    stage: Stage,
    walls: Vec<ObstacleId>,
    player: NavTargetId,
    raiders: Vec<AgentId>,
}

impl Raid {
    fn new(defs: &[ObstacleDef], starts: impl Iterator<Item = Vec3>) -> Self {
        let mut stage = Stage::new(HALL);
        stage.seconds_a_tick = 1.0 / 30.0;
        let mut walls = Vec::new();
        stage.world.add_obstacles(defs, |id| walls.push(id)).unwrap();
        let player = stage.player(Vec3::ZERO);
        let raiders: Vec<_> = starts.map(|start| stage.enemy(raider(), start)).collect();
        for &raider in &raiders {
            stage.world.set_nav_enemy_target(raider, Some(player)).unwrap();
        }
        Self {
            stage,
            walls,
            player,
            raiders,
        }
    }

    fn blows_on(&self, wall: ObstacleId) -> usize {
        let is_on_wall =
            |what: &Happening| matches!(*what, Happening::ObstacleHit { obstacle, .. } if obstacle == wall);
        self.stage.times(is_on_wall).len()
    }

    /// Ticks, and removes the walls that have had enough.
    fn tick(&mut self) {
        let known = self.stage.events.len();
        self.stage.tick();
        for place in known..self.stage.events.len() {
            if let Happening::ObstacleHit { obstacle, .. } = self.stage.events[place].1.what
                && self.blows_on(obstacle) >= BLOWS_TO_BREAK
                && self.stage.world.navmeshes().obstacle_exists(obstacle)
            {
                self.stage.world.remove_obstacle(obstacle).unwrap();
            }
        }
    }

    /// Plays until every raider is beside the player, and gives the indices of the walls that were attacked.
    #[track_caller]
    fn storm(&mut self) -> Vec<usize> {
        let has_arrived = |stage: &Stage, raider| stage.position(raider).length() < 4.5;
        while self.stage.hits().is_empty() || !self.raiders.iter().all(|&each| has_arrived(&self.stage, each))
        {
            let info = self.stage.world.nav_enemy_info(self.raiders[0]).unwrap();
            assert!(self.stage.now < 60.0, "the first raider: {info:?}");
            self.tick();
        }
        (0..self.walls.len())
            .filter(|&index| self.blows_on(self.walls[index]) > 0)
            .collect()
    }
}

fn band(degrees: f32) -> impl Iterator<Item = Vec3> {
    block(at(-3.0, 18.0), 12, 4, 2.0).map(move |start| Quat::from_rotation_y(degrees.to_radians()) * start)
}

#[test]
fn twelve_raiders_break_one_or_two_segments_of_any_size_from_any_side() {
    let mut draws = Draws::new(2);
    for (width, thickness) in [(2.0, 0.1), (2.0, 2.5), (1.0, 0.3), (4.0, 1.0), (16.0, 0.5)] {
        for _ in 0..2 {
            let (cost, bearing) = (draws.between(5.0, 60.0), draws.between(0.0, 360.0));
            let walls = turned(&fort(8.0, width, thickness, cost), draws.between(0.0, 90.0));
            let attacked = Raid::new(&walls, band(bearing)).storm();
            assert!(
                (1..=2).contains(&attacked.len()),
                "{attacked:?}: {width} by {thickness} from {bearing}"
            );
        }
    }
}

#[test]
fn raiders_from_all_round_gather_at_one_or_two_breaches() {
    let ring = (0..12u8).map(|index| Quat::from_rotation_y(f32::from(index) * 0.52) * at(0.0, 20.0));
    let attacked = Raid::new(&fort(6.0, 2.0, 0.4, 20.0), ring).storm();
    assert!((1..=2).contains(&attacked.len()), "{attacked:?}");
}

#[test]
fn they_take_an_open_gate_unless_the_way_round_costs_more_than_a_wall() {
    // The gate is in the middle of the south side, about 25 m further than the way through the north.
    for (cost, gate, breaks) in [(10.0, 6, false), (10.0, 20, true), (40.0, 20, false)] {
        let mut walls = fort(8.0, 2.0, 0.4, cost);
        walls.remove(gate);
        let attacked = Raid::new(&walls, band(0.0)).storm();
        assert_eq!(!attacked.is_empty(), breaks, "{attacked:?} at a cost of {cost}");
    }
}

#[test]
fn a_raider_picks_the_weak_spot_and_never_an_unbreakable_wall() {
    for others in [0.0, 200.0] {
        let mut walls = fort(8.0, 2.0, 0.4, others);
        walls[12].break_cost = 10.0;
        assert_eq!(Raid::new(&walls, band(0.0).take(1)).storm(), [12]);
    }
}

#[test]
fn they_go_through_one_wall_after_another_and_through_layers_and_stakes() {
    let stake = |index: u8| ObstacleDef {
        break_cost: 5.0,
        ..ObstacleDef::cylinder(
            Quat::from_rotation_y(f32::from(index) * 0.0785) * Vec3::new(0.0, 1.5, 7.0),
            0.25,
            3.0,
        )
    };
    let two_forts = [fort(12.0, 3.0, 0.4, 20.0), fort(6.0, 2.0, 0.4, 50.0)].concat();
    let two_layers = [fort(8.0, 2.0, 0.5, 20.0), fort(7.5, 2.5, 0.5, 20.0)].concat();
    for (walls, expected) in [
        (two_forts, 2..=2),
        (two_layers, 2..=3),
        ((0..80).map(stake).collect(), 2..=4),
    ] {
        let attacked = Raid::new(&walls, band(10.0).take(6)).storm();
        assert!(expected.contains(&attacked.len()), "{attacked:?}");
    }
}

#[test]
fn only_an_enemy_that_may_break_things_notices_a_walled_in_player() {
    let mut stage = Stage::new(HALL);
    stage
        .world
        .add_obstacles(&fort(2.0, 2.0, 0.2, 20.0), drop)
        .unwrap();
    stage.player(Vec3::ZERO);
    let pair = [
        stage.enemy(raider(), at(0.0, 4.0)),
        stage.enemy(sentry(), at(0.0, -4.0)),
    ];
    stage.run(3.0);
    assert_eq!(
        pair.map(|enemy| stage.state(enemy)),
        [NavState::Attacking, NavState::Idle]
    );
    assert!(stage.hits().is_empty() && stage.world.nav_enemy_info(pair[0]).unwrap().obstacle.is_some());
}

/// A raid with archers, area attacks, a limit on attackers and a second target.
fn mixed_raid() -> Raid {
    let mut raid = Raid::new(&fort(6.0, 2.0, 0.4, 20.0), band(30.0));
    let slam = AttackDef {
        shape: AttackShape::Circle,
        wind_up: 0.7,
        recovery: 0.5,
        ..AttackDef::default()
    };
    let world = &mut raid.stage.world;
    for (index, &raider) in raid.raiders.iter().enumerate() {
        let lists = [&[][..], &[bow()], &[slam, AttackDef::default(), bow()]];
        world.set_nav_enemy_attacks(raider, lists[index % 3]).unwrap();
    }
    let limited = NavTargetDef {
        max_attackers: 2,
        ..NavTargetDef::default()
    };
    world.set_nav_target_def(raid.player, &limited).unwrap();
    let dog = world.add_nav_target(&NavTargetDef::at(at(14.0, 14.0))).unwrap();
    world.damage_nav_enemy(raid.raiders[2], dog, 5.0).unwrap();
    world.taunt_nav_enemy(raid.raiders[3], dog, 5.0).unwrap();
    raid
}

#[test]
fn a_raid_that_is_restored_at_any_tick_goes_on_bit_for_bit() {
    let (mut raid, mut copy) = (mixed_raid(), Stage::new(HALL));
    copy.seconds_a_tick = raid.stage.seconds_a_tick;
    let mut save = Vec::new();
    for tick in 0..600 {
        raid.stage.world.save(&mut save);
        copy.world.restore(&save).unwrap();
        let known = raid.stage.events.len();
        copy.events.clear();
        copy.tick();
        raid.tick();
        let has_fallen = |&wall: &ObstacleId| !raid.stage.world.navmeshes().obstacle_exists(wall);
        for wall in raid.walls.iter().copied().filter(has_fallen) {
            let _ = copy.world.remove_obstacle(wall);
        }
        let events = |events: &[(f32, NavEvent)]| events.iter().map(|event| event.1).collect::<Vec<_>>();
        assert_eq!(
            events(&copy.events),
            events(&raid.stage.events[known..]),
            "tick {tick}"
        );
        assert_eq!(
            copy.world.state_hash(),
            raid.stage.world.state_hash(),
            "tick {tick}"
        );
    }
    assert!(raid.stage.hits().len() > 5);
}
