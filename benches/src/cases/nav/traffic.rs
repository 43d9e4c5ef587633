//! Traffic beside DetourCrowd: the cost of a tick, and how soon and how calmly everyone gets there.

use anyhow::{Result, ensure};
use foewise::World;
use foewise::crowd::{AgentDef, AgentPlacement};
use foewise::glam::Vec3;
use foewise_testkit::traffic::{Meter, Traffic};

use super::peer::DetourCrowd;
use super::scene::{Level, Scene, TICK_SECONDS, TURN, world_with};
use crate::cases::navmesh::detour::DetourMesh;
use crate::report::Report;
use crate::timing::{self, Times};

const LIMIT_SECONDS: f32 = 150.0;
/// A crowd has finished when everyone is this near to its goal, in metres.
const NEAR: f32 = 0.5;

/// What one crowd cost and did.
#[derive(Default)]
struct Record {
    nanoseconds: f64,
    ticks: usize,
    meter: Meter,
    /// The number of agents that are not near their goals.
    astray: usize,
}

impl Record {
    fn is_over(&self) -> bool {
        self.ticks > 0 && self.astray == 0 || self.seconds() >= LIMIT_SECONDS
    }

    fn note(&mut self, nanoseconds: f64, positions: &[Vec3], traffic: &Traffic) {
        self.nanoseconds += nanoseconds;
        self.ticks += 1;
        self.meter.note(positions, TICK_SECONDS);
        let misses = positions
            .iter()
            .zip(&traffic.journeys)
            .map(|(position, (_, goal))| position.distance(*goal));
        self.astray = misses.filter(|&miss| miss > NEAR).count();
    }

    fn seconds(&self) -> f32 {
        self.ticks as f32 * TICK_SECONDS
    }

    fn summary(&self) -> String {
        let finish = match self.astray {
            0 => format!("all there in {:.0} s", self.seconds()),
            astray => format!("{astray} not there after {:.0} s", self.seconds()),
        };
        format!(
            "{finish}, deepest overlap {:.2} m, most reversals in a second {}, {} vibrate",
            self.meter.deepest_overlap,
            self.meter.most_reversals(),
            self.meter.vibrating(),
        )
    }
}

pub fn run(seed: u64, report: &mut Report) -> Result<()> {
    let scenes = [
        (
            "300 one way through a 6 m corridor",
            Traffic::corridor(6.0, 300, false, seed),
        ),
        ("300 two ways through it", Traffic::corridor(6.0, 300, true, seed)),
        ("400 at a crossing", Traffic::crossing(100, seed)),
        ("100 into a formation", Traffic::formation(10, 1.5, seed)),
        ("100 swap across a circle", Traffic::circle(100)),
    ];
    for (name, traffic) in scenes {
        let [ours, peer] = race(&traffic, seed)?;
        let [our_tick, peer_tick] = [&ours, &peer].map(|record| record.nanoseconds / record.ticks as f64);
        report.row(
            name,
            Times {
                ours: our_tick,
                peer: peer_tick,
            },
        );
        report.note(format_args!("foewise: {}", ours.summary()));
        report.note(format_args!("detourcrowd: {}", peer.summary()));
        ensure!(ours.astray == 0, "our crowd did not finish");
    }
    Ok(())
}

fn race(traffic: &Traffic, seed: u64) -> Result<[Record; 2]> {
    let (starts, goals): (Vec<_>, Vec<_>) = traffic.journeys.iter().copied().unzip();
    let scene = Scene {
        level: Level::plain(traffic.soup()),
        starts,
        players: Vec::new(),
    };
    let level = quads_of(&traffic.floors)?;
    let mut crowd = DetourCrowd::new(&level, &scene, seed);
    crowd.send(&goals, AgentDef::default().speed);
    let mut world = our_crowd(traffic, seed)?;

    let [mut ours, mut peer] = [Record::default(), Record::default()];
    while !ours.is_over() || !peer.is_over() {
        for _ in 0..TURN {
            if ours.is_over() {
                break;
            }
            let nanoseconds = timing::once(|| drop(world.tick(TICK_SECONDS)));
            world.drain_nav_events().for_each(drop);
            let positions = Vec::from_iter(world.agent_poses().map(|pose| pose.position));
            ours.note(nanoseconds, &positions, traffic);
        }
        for _ in 0..TURN {
            if peer.is_over() {
                break;
            }
            let nanoseconds = timing::once(|| crowd.tick());
            peer.note(nanoseconds, &crowd.positions(), traffic);
        }
    }
    Ok([ours, peer])
}

fn our_crowd(traffic: &Traffic, seed: u64) -> Result<World> {
    let (mut world, mesh) = world_with(&traffic.soup(), 1, seed)?;
    for &(start, goal) in &traffic.journeys {
        let agent = world.add_agent(&AgentDef::default(), AgentPlacement::on(mesh, start))?;
        world.set_destination(agent, goal)?;
    }
    Ok(world)
}

/// Cuts rectangles along the lines of all their sides, so that neighbours share corners as Detour needs.
fn quads_of(floors: &[[f32; 4]]) -> Result<DetourMesh> {
    let [xs, zs] = [0, 1].map(|axis| {
        let mut lines = Vec::from_iter(floors.iter().flat_map(|floor| [floor[axis], floor[axis + 2]]));
        lines.sort_by(f32::total_cmp);
        lines.dedup();
        lines
    });
    let vertices = Vec::from_iter(
        zs.iter()
            .flat_map(|&z| xs.iter().map(move |&x| Vec3::new(x, 0.0, z))),
    );
    let mut quads = Vec::new();
    for (row, z) in zs[..zs.len() - 1].iter().enumerate() {
        for (column, x) in xs[..xs.len() - 1].iter().enumerate() {
            let covers = |&[left, bottom, right, top]: &[f32; 4]| {
                (left..right).contains(x) && (bottom..top).contains(z)
            };
            if floors.iter().any(covers) {
                let (first, width) = ((row * xs.len() + column) as u32, xs.len() as u32);
                quads.push(vec![first, first + 1, first + width + 1, first + width]);
            }
        }
    }
    DetourMesh::new(&vertices, &quads)
}
