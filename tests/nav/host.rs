//! Enemies that the host moves, in a world with no mesh.

use foewise::World;
use foewise::crowd::{AgentDef, AgentId, HostAnswer, HostPath, HostProbe, HostReport, HostSample};
use foewise::crowd::{AgentPlacement, Movement, NavTargetDef};
use foewise::glam::{EulerRot, Vec3};
use foewise::nav_enemy::{Happening, NavEnemyDef, NavState};

use crate::stage::{at, sentry};

const TICK: f32 = 1.0 / 60.0;

/// A stand-in for one `NavMeshAgent` on an endless floor.
struct Host {
    world: World,
    report: HostReport,
    /// How many ticks a path stays pending, and how many are left of that.
    path_delay: u32,
    pending: u32,
    is_reachable: bool,
}

impl Host {
    fn new(def: NavEnemyDef) -> Self {
        let mut world = World::default();
        let report = HostReport {
            agent: spawn(&mut world, def),
            position: Vec3::ZERO,
            yaw: 0.0,
            velocity: Vec3::ZERO,
            order: 0,
            path: HostPath::None,
            remaining_distance: 0.0,
        };
        Self {
            world,
            report,
            path_delay: 2,
            pending: 0,
            is_reachable: true,
        }
    }

    fn take_probes(&mut self, budget: usize) -> Vec<HostProbe> {
        let mut probes = Vec::new();
        self.world.take_host_probes(budget, &mut probes);
        probes
    }

    fn answer(&mut self, probes: &[HostProbe]) {
        let answer = |probe: &HostProbe| HostAnswer {
            agent: probe.agent,
            ticket: probe.ticket,
            found: Some(HostSample {
                position: probe.point.with_y(0.0),
                reachable: self.is_reachable,
                in_line: self.is_reachable,
            }),
        };
        let answers: Vec<_> = probes.iter().map(answer).collect();
        self.world.answer_host_probes(&answers).unwrap();
    }

    fn run(&mut self, seconds: f32) {
        for _ in 0..(seconds / TICK).round() as u32 {
            self.world.report_host_agents(&[self.report]).unwrap();
            let probes = self.take_probes(1);
            self.answer(&probes);
            self.world.tick(TICK).unwrap();
            self.carry_out_order();
        }
    }

    fn carry_out_order(&mut self) {
        let order = self.world.host_orders().next().unwrap();
        let report = &mut self.report;
        if std::mem::replace(&mut report.order, order.number) != order.number {
            self.pending = self.path_delay;
        }
        if let Some(rotation) = order.rotation {
            report.yaw = rotation.to_euler(EulerRot::YXZ).0.to_degrees();
        }
        self.pending = self.pending.saturating_sub(1);
        (report.path, report.remaining_distance) = match order.destination {
            None => (HostPath::None, 0.0),
            // As in Unity, the remaining distance of a pending path reads zero.
            Some(_) if self.pending > 0 => (HostPath::Pending, 0.0),
            Some(destination) => {
                report.position = report.position.move_towards(destination, order.speed * TICK);
                (HostPath::Complete, report.position.distance(destination))
            }
        };
    }

    fn state(&self) -> NavState {
        self.world.nav_enemy_info(self.report.agent).unwrap().state
    }
}

fn spawn(world: &mut World, def: NavEnemyDef) -> AgentId {
    let placement = AgentPlacement {
        movement: Movement::Host,
        position: Vec3::ZERO,
        yaw: 0.0,
    };
    world
        .add_nav_enemy(&AgentDef::default(), &def, placement)
        .unwrap()
}

#[test]
fn the_same_mind_chases_turns_attacks_and_gives_up() {
    let mut host = Host::new(sentry());
    let player = host
        .world
        .add_nav_target(&NavTargetDef::at(at(0.0, -4.5)))
        .unwrap();
    host.run(4.0);
    let hit = Happening::AttackHit {
        target: player,
        damage: 5.0,
    };
    assert_eq!(
        host.world
            .drain_nav_events()
            .filter(|event| event.what == hit)
            .count(),
        2
    );
    assert!((host.report.position.z + 2.55).abs() < 0.1);

    host.is_reachable = false;
    host.run(NavEnemyDef::default().reach_memory + 0.4);
    assert_eq!((host.state(), host.report.path), (NavState::Idle, HostPath::None));
}

#[test]
fn arrival_is_never_judged_while_the_path_is_pending() {
    let mut host = Host::new(NavEnemyDef {
        max_wander_wait_time: 1.0,
        ..NavEnemyDef::default()
    });
    host.path_delay = 600;
    host.run(10.0);
    assert_eq!(
        (host.state(), host.report.position),
        (NavState::Wandering, Vec3::ZERO)
    );
    while host.state() == NavState::Wandering {
        host.run(TICK);
    }
    assert!(host.report.position.length() > 4.8);
}

#[test]
fn a_late_answer_is_dropped_and_the_question_is_asked_again() {
    let mut host = Host::new(sentry());
    host.world
        .add_nav_target(&NavTargetDef::at(at(0.0, 3.0)))
        .unwrap();
    host.world.tick(TICK).unwrap();
    let late = host.take_probes(4);
    host.world.tick(1.5).unwrap();
    host.answer(&late);
    host.world.tick(TICK).unwrap();
    assert_eq!((late.len(), host.state()), (1, NavState::Idle));
    host.run(TICK);
    assert_eq!(host.state(), NavState::Attacking);
}

#[test]
fn targets_out_of_reach_do_not_hide_one_within_it() {
    for place in 0..3 {
        let mut host = Host::new(sentry());
        let targets = [0, 1, 2].map(|index| {
            let height = if index == place { 0.0 } else { 3.0 };
            let def = NavTargetDef::at(Vec3::new(index as f32 + 1.0, height, 0.0));
            host.world.add_nav_target(&def).unwrap()
        });
        host.run(0.2);
        let enemy = host.world.nav_enemy_info(host.report.agent).unwrap();
        assert_eq!(enemy.state, NavState::Attacking, "target {place}");
        assert_eq!(enemy.perception.unwrap().target, targets[place]);
    }
}

#[test]
fn a_small_budget_serves_everyone_in_turn() {
    let mut host = Host::new(sentry());
    let enemies: Vec<_> = (0..100).map(|_| spawn(&mut host.world, sentry())).collect();
    host.world
        .add_nav_target(&NavTargetDef::at(at(0.0, 3.0)))
        .unwrap();
    host.run(103.0 * TICK);
    assert!(
        enemies
            .iter()
            .all(|&enemy| host.world.nav_enemy_info(enemy).unwrap().state == NavState::Attacking)
    );
}

#[test]
fn a_knockback_reaches_the_host_as_displacements_that_add_up_at_any_tick_rate() {
    for seconds in [0.004, TICK, 0.1, 1.0] {
        let mut host = Host::new(sentry());
        let thrown = Vec3::new(3.0, 9.0, -1.0);
        host.world.knock_back(host.report.agent, thrown, 0.25).unwrap();
        let mut moved = Vec3::ZERO;
        for tick in 0..(1.0 / seconds) as u32 {
            host.world.report_host_agents(&[host.report]).unwrap();
            host.world.tick(seconds).unwrap();
            let order = host.world.host_orders().next().unwrap();
            assert!(order.stopped || tick as f32 * seconds > 0.24);
            moved += order.knockback;
        }
        assert!(
            moved.distance(thrown.with_y(0.0)) < 1e-3,
            "{moved} at {seconds} s a tick"
        );

        host.world.report_host_agents(&[host.report]).unwrap();
        let order = host.world.host_orders().next().unwrap();
        assert_eq!((order.knockback, order.stopped), (Vec3::ZERO, false));
    }
}
