//! Agents among others of a very different size.

use foewise::crowd::{AgentDef, AgentId};
use foewise::glam::Vec3;
use foewise_testkit::obj::Soup;

use crate::stage::{HALL, Stage, at, block};

/// The radii of a giant and of those around it.
const SIZES: [(f32, f32); 4] = [(2.0, 0.5), (5.0, 0.5), (3.0, 0.15), (6.0, 0.1)];

fn of_radius(radius: f32) -> AgentDef {
    AgentDef {
        radius,
        ..AgentDef::default()
    }
}

/// A giant in the middle of a hall, in a square of dwarfs.
struct Swarm {
    stage: Stage,
    giant: AgentId,
    dwarfs: Vec<AgentId>,
    radii: (f32, f32),
}

impl Swarm {
    fn new(radii @ (large, small): (f32, f32), spacing_in_widths: f32) -> Self {
        let mut stage = Stage::new(HALL);
        let (half_side, spacing) = (large + 5.0, 2.0 * small * spacing_in_widths);
        let columns = (2.0 * half_side / spacing) as usize;
        let dwarfs = block(at(-half_side, -half_side), columns * columns, columns, spacing)
            .filter(|place| place.length() > large + 1.2 * small)
            .map(|place| stage.agent_with(of_radius(small), place))
            .collect();
        Self {
            giant: stage.agent_with(of_radius(large), Vec3::ZERO),
            stage,
            dwarfs,
            radii,
        }
    }

    /// Runs, and gives how far the giant is from where it began.
    fn run_without_covering_anyone(&mut self, seconds: u32) -> f32 {
        let (stage, (large, small)) = (&mut self.stage, self.radii);
        for _ in 0..10 * seconds {
            stage.run(0.1);
            let centre = stage.position(self.giant);
            let distances = self
                .dwarfs
                .iter()
                .map(|&dwarf| stage.position(dwarf).distance(centre));
            let overlap = large + small - distances.fold(f32::MAX, f32::min);
            assert!(overlap < 0.3 * small, "{overlap} between {large} and {small}");
        }
        stage.position(self.giant).length()
    }
}

#[test]
fn a_giant_wades_through_a_crowd_without_covering_anyone_whichever_way_it_goes() {
    for radii in SIZES {
        for way in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
            let mut swarm = Swarm::new(radii, 1.1);
            swarm
                .stage
                .world
                .set_destination(swarm.giant, 25.0 * way)
                .unwrap();
            swarm.run_without_covering_anyone(3);
        }
    }
}

#[test]
fn a_giant_shoulders_through_those_who_stand_however_small_they_are() {
    for radii in SIZES {
        let mut swarm = Swarm::new(radii, 6.0);
        swarm
            .stage
            .world
            .set_destination(swarm.giant, at(25.0, 0.0))
            .unwrap();
        let distance = swarm.run_without_covering_anyone(20);
        assert!(distance > 2.5, "{distance} with {radii:?}");
    }
}

#[test]
fn a_swarm_that_streams_past_a_giant_does_not_throw_it_about() {
    let mut swarm = Swarm::new((3.0, 0.15), 1.5);
    for &dwarf in &swarm.dwarfs {
        let opposite = -swarm.stage.position(dwarf);
        swarm.stage.world.set_destination(dwarf, opposite).unwrap();
    }
    assert!(swarm.run_without_covering_anyone(10) < 0.5);
}

#[test]
fn a_giant_ignores_the_swarm_on_the_floor_below_and_heeds_its_own() {
    let mut soup = Soup::floors(HALL);
    soup.add_floor(HALL[0], -3.0);
    let mut stage = Stage::of(&soup, 1);
    let below: Vec<_> = block(at(-5.0, -5.0) - 3.0 * Vec3::Y, 900, 30, 0.35)
        .map(|place| (stage.agent_with(of_radius(0.1), place), place))
        .collect();
    let beside = stage.agent_with(of_radius(0.1), at(5.0, 0.0));
    let giant = stage.agent_with(of_radius(4.0), at(-5.0, 0.0));
    stage.world.set_destination(giant, at(9.0, 0.0)).unwrap();
    for _ in 0..50 {
        stage.run(0.1);
        assert!(stage.position(giant).distance(stage.position(beside)) > 4.07);
    }
    assert!(stage.position(giant).x > 0.0);
    assert!(
        below
            .iter()
            .all(|&(dwarf, place)| stage.position(dwarf).distance(place) < 0.001)
    );
}

#[test]
fn a_distant_giant_does_not_change_how_others_keep_apart() {
    let [alone, with_giant] = [None, Some(8.0)].map(|giant| {
        let mut stage = Stage::new(&[[-300.0, -300.0, 300.0, 300.0]]);
        let ogres: Vec<_> = block(at(-10.0, -10.0), 100, 10, 2.3)
            .map(|start| stage.agent_with(of_radius(1.0), start))
            .collect();
        for &ogre in &ogres {
            stage.world.set_destination(ogre, Vec3::ZERO).unwrap();
        }
        for start in block(at(150.0, 150.0), 900, 30, 1.5) {
            stage.agent(start);
        }
        if let Some(radius) = giant {
            stage.agent_with(of_radius(radius), at(-200.0, -200.0));
        }
        stage.run(2.0);
        ogres.iter().map(|&ogre| stage.position(ogre)).collect::<Vec<_>>()
    });
    assert_eq!(alone, with_giant);
}
