//! Crowds flow: in corridors, at crossings, into formations and round a player.

use foewise::crowd::{AgentDef, AgentEvent, AgentId, AgentStatus};
use foewise::glam::Vec3;
use foewise::nav_enemy::NavEnemyDef;
use foewise_testkit::obj::Soup;
use foewise_testkit::traffic::{Meter, Traffic};

use crate::stage::{HALL, Stage, at, block, sentry};

const RATES: [f32; 3] = [30.0, 60.0, 240.0];

/// A crowd that is measured in every tick.
pub struct Run {
    pub stage: Stage,
    pub agents: Vec<AgentId>,
    pub meter: Meter,
}

impl Run {
    pub fn new(traffic: &Traffic, rate: f32) -> Self {
        let mut stage = Stage::of(&traffic.soup(), 1);
        stage.seconds_a_tick = 1.0 / rate;
        let agents = traffic
            .journeys
            .iter()
            .map(|&(start, goal)| stage.walker(start, goal))
            .collect();
        Self::of(stage, agents)
    }

    pub fn of(stage: Stage, agents: Vec<AgentId>) -> Self {
        let meter = Meter::default();
        Self { stage, agents, meter }
    }

    pub fn tick(&mut self) {
        self.stage.tick();
        let positions = Vec::from_iter(self.stage.world.agent_poses().map(|pose| pose.position));
        self.meter.note(&positions, self.stage.seconds_a_tick);
    }

    pub fn run(&mut self, seconds: f32) {
        let end = self.stage.now + seconds;
        while self.stage.now < end {
            self.tick();
        }
    }

    /// Ticks until all have arrived, and gives the time.
    #[track_caller]
    fn finish(&mut self, limit: f32) -> f32 {
        while !self.stage.have_arrived(&self.agents) {
            assert!(self.stage.now < limit, "not all have arrived after {limit} s");
            self.tick();
        }
        self.stage.now
    }

    /// The greatest distance of any agent from its destination.
    pub fn worst_miss(&self) -> f32 {
        let infos = self
            .agents
            .iter()
            .map(|&agent| self.stage.world.agent_info(agent).unwrap());
        infos
            .map(|info| info.position.distance(info.destination.unwrap()))
            .fold(0.0, f32::max)
    }

    #[track_caller]
    fn assert_is_smooth(&self, speed: f32) {
        let (meter, tick) = (&self.meter, self.stage.seconds_a_tick);
        assert!(
            meter.deepest_overlap <= 0.3,
            "{} at {tick}",
            meter.deepest_overlap
        );
        assert_eq!(meter.vibrating(), 0, "at {tick}");
        assert!(meter.top_speeds().all(|top| top <= 1.1 * speed), "at {tick}");
    }
}

#[test]
fn two_way_traffic_takes_at_most_twice_as_long_as_one_way() {
    for (width, count, rate) in [
        (6.0, 300, 30.0),
        (6.0, 300, 60.0),
        (3.0, 100, 60.0),
        (1.2, 80, 30.0),
        (4.0, 100, 240.0),
    ] {
        let mut limit = 120.0;
        for is_two_way in [false, true] {
            let mut run = Run::new(&Traffic::corridor(width, count, is_two_way, 1), rate);
            limit = 2.0 * run.finish(limit);
            run.assert_is_smooth(3.5);
        }
    }
}

#[test]
fn two_way_traffic_keeps_right() {
    let mut run = Run::new(&Traffic::corridor(6.0, 300, true, 2), 30.0);
    run.run(25.0);
    let infos = run
        .agents
        .iter()
        .map(|&agent| run.stage.world.agent_info(agent).unwrap());
    let inside = Vec::from_iter(infos.filter(|info| info.position.x.abs() < 20.0));
    // To one who walks along +X, the right is -Z.
    let on_the_right = inside
        .iter()
        .filter(|info| info.destination.unwrap().x * info.position.z < 0.0);
    assert!(inside.len() > 50 && on_the_right.count() * 10 > inside.len() * 9);
}

#[test]
fn four_groups_of_a_hundred_clear_a_crossing_in_90_seconds() {
    for rate in [30.0, 60.0] {
        let mut run = Run::new(&Traffic::crossing(100, 1), rate);
        run.finish(90.0);
        run.assert_is_smooth(3.5);
    }
}

#[test]
fn a_formation_fills_every_slot_and_comes_to_rest() {
    for (rate, spacing) in [(30.0, 1.05), (30.0, 1.2), (60.0, 1.5), (240.0, 2.0)] {
        let mut run = Run::new(&Traffic::formation(10, spacing, 1), rate);
        run.run(if spacing < 1.1 { 90.0 } else { 60.0 });
        assert!(run.worst_miss() <= 0.25, "{} at {rate} Hz", run.worst_miss());
        assert_eq!(run.stage.count(AgentEvent::Arrived), 100);
        assert_eq!(run.stage.world.changed_agent_poses().count(), 0);
        run.assert_is_smooth(3.5);
    }
}

#[test]
fn nobody_who_crosses_a_circle_exceeds_its_own_speed() {
    for (rate, speeds) in RATES
        .into_iter()
        .flat_map(|rate| [(rate, [3.5, 3.5]), (rate, [1.0, 4.0])])
    {
        let mut run = Run::new(&Traffic::circle(100), rate);
        for (&agent, &speed) in run.agents.iter().zip(speeds.iter().cycle()) {
            let def = AgentDef {
                speed,
                ..AgentDef::default()
            };
            run.stage.world.set_agent_def(agent, &def).unwrap();
        }
        run.finish(90.0);
        run.assert_is_smooth(4.0);
        assert!(
            run.meter
                .top_speeds()
                .zip(speeds.iter().cycle())
                .all(|(top, speed)| top <= 1.1 * speed)
        );
    }
}

#[test]
fn one_who_has_arrived_steps_aside_and_returns_without_arriving_again() {
    for (rate, width) in RATES.into_iter().flat_map(|rate| [(rate, 0.2), (rate, 1.2)]) {
        let mut stage = Stage::new(&[[-15.0, -width / 2.0, 15.0, width / 2.0]]);
        stage.seconds_a_tick = 1.0 / rate;
        let keeper = stage.walker(at(1.0, 0.0), Vec3::ZERO);
        stage.run(2.0);
        let passer = stage.walker(at(-6.0, 0.0), at(10.0, 0.0));
        let mut furthest = 0.0_f32;
        while stage.now < 20.0 {
            // Games repeat their orders.
            stage.world.set_destination(keeper, Vec3::ZERO).unwrap();
            stage.tick();
            furthest = furthest.max(stage.position(keeper).length());
            assert_eq!(stage.status(keeper), AgentStatus::Arrived);
        }
        assert!(
            furthest > 0.1 && stage.position(keeper).length() < 0.2,
            "{width} at {rate} Hz"
        );
        assert!(stage.position(passer).distance(at(10.0, 0.0)) < 0.2);
        assert_eq!(stage.count(AgentEvent::Arrived), 2);
    }
}

pub fn horde(stage: &mut Stage, places: impl Iterator<Item = Vec3>) -> Vec<AgentId> {
    let hunter = NavEnemyDef {
        detect_distance: 200.0,
        ..sentry()
    };
    places.map(|place| stage.enemy(hunter, place)).collect()
}

#[test]
fn a_horde_stays_apart_and_calm_while_a_player_runs_through_it() {
    for rate in RATES {
        let mut stage = Stage::new(HALL);
        stage.seconds_a_tick = 1.0 / rate;
        let player = stage.player(at(-20.0, 0.0));
        let enemies = horde(&mut stage, block(at(-8.0, -8.0), 150, 12, 1.3));
        let mut run = Run::of(stage, enemies);
        while run.stage.now < 20.0 {
            let along = (6.0 * run.stage.now % 80.0 - 40.0).abs() - 20.0;
            run.stage.put(player, at(-along, 0.0));
            run.tick();
        }
        run.assert_is_smooth(4.0);
    }
}

#[test]
fn a_jam_at_a_door_does_not_shake() {
    for rate in [30.0, 60.0] {
        let mut stage = Stage::of(&Soup::rooms_with_door(40.0, 3.0), 1);
        stage.seconds_a_tick = 1.0 / rate;
        stage.player(at(35.0, 0.0));
        let enemies = horde(&mut stage, block(at(-30.0, -11.0), 300, 18, 1.3));
        let mut run = Run::of(stage, enemies);
        run.run(30.0);
        run.assert_is_smooth(4.0);
    }
}
