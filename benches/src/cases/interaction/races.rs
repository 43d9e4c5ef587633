//! Each case: a check that the answers agree, and then the race.

use anyhow::{Result, ensure};
use foewise::glam::{Quat, Vec3};
use foewise::interact::{InteractRequest, InteractorDef, InteractorMove, StandardRules, Tool};
use foewise::spatial::{
    Capabilities, Cast, ColliderDef, ColliderMove, HeightfieldDef, Hits, Layers, QueryFilter, Region, Shape,
    Tag,
};
use foewise::{Id, World};

use super::physx::{PhysX, pose};
use super::scenes::{self, ARCHITECTURE, Layout, MOVER_STEP, Prop};
use crate::report::{Report, duration};
use crate::timing::compare;

const QUERY_COUNT: usize = 4096;
const OVERLAP_RADIUS: f32 = 3.0;
const RAY_LENGTH: f32 = 20.0;
/// Answers that turn on less than this may differ.
const TOLERANCE: f32 = 2.0e-3;

fn overlap_in(world: &World, center: Vec3, radius: f32, hits: &mut Hits) -> usize {
    let region = Region::Sphere { center, radius };
    world
        .colliders()
        .overlap(&region, &QueryFilter::default(), hits)
        .expect("the region is sound");
    hits.len()
}

fn check_overlaps(world: &World, peer: &mut PhysX, points: &[Vec3]) -> Result<()> {
    let mut hits = Hits::default();
    for &center in points {
        let theirs: Vec<_> = (0..peer.overlap(center, OVERLAP_RADIUS))
            .map(|place| peer.touched(place))
            .collect();
        overlap_in(world, center, OVERLAP_RADIUS + TOLERANCE, &mut hits);
        let none_extra = theirs
            .iter()
            .all(|&prop| hits.iter().any(|hit| hit.collider.index() == prop));
        let mut certain = hits
            .iter()
            .filter(|hit| hit.distance < OVERLAP_RADIUS - TOLERANCE);
        ensure!(
            none_extra && certain.all(|hit| theirs.contains(&hit.collider.index())),
            "overlaps differ at {center}"
        );
    }
    Ok(())
}

/// Ours are measured, sorted and one to an owner; PhysX's are none of these.
pub fn overlap(seed: u64, report: &mut Report) -> Result<()> {
    for mut scene in scenes::all(seed) {
        let ((world, _), mut peer) = (scene.world()?, PhysX::new(&scene));
        let points: Vec<_> = (0..QUERY_COUNT).map(|_| scene.point()).collect();
        check_overlaps(&world, &mut peer, &points)?;
        let mut hits = Hits::default();
        let mut ours = || {
            points
                .iter()
                .map(|&at| overlap_in(&world, at, OVERLAP_RADIUS, &mut hits))
                .sum::<usize>()
        };
        let name = format!("{}, {} hits", scene.name, ours() / QUERY_COUNT);
        let theirs = || {
            points
                .iter()
                .map(|&at| peer.overlap(at, OVERLAP_RADIUS))
                .sum::<usize>()
        };
        report.row(&name, compare(QUERY_COUNT, ours, theirs));
    }
    note_strains(seed, report)
}

/// What awkward content does to the queries elsewhere in a level.
fn note_strains(seed: u64, report: &Report) -> Result<()> {
    const TERRAIN_SAMPLES: u32 = 1025;
    let mut scene = scenes::Scene::new(seed, 10_000, Layout::Even);
    let points: Vec<_> = (0..QUERY_COUNT).map(|_| scene.point()).collect();
    let plain = scene.world()?.0;
    let note = |what: &str, strained: &World, offset: Vec3| {
        let run = |world: &World, offset: Vec3| {
            let mut hits = Hits::default();
            points
                .iter()
                .map(|&at| overlap_in(world, at + offset, OVERLAP_RADIUS, &mut hits))
                .sum::<usize>()
        };
        let times = compare(QUERY_COUNT, || run(strained, offset), || run(&plain, Vec3::ZERO));
        report.note(format_args!(
            "{what}: {}, against {} without",
            duration(times.ours),
            duration(times.peer)
        ));
    };

    let (mut far, offset) = (scene.world()?.0, Vec3::new(10_000.0, 0.0, 10_000.0));
    far.shift_origin(offset)?;
    note("10 km from the origin", &far, offset);

    let mut piled = scene.world()?.0;
    let pile = ColliderDef {
        position: Vec3::X * 110.0,
        ..ColliderDef::default()
    };
    piled
        .colliders_mut()
        .add_all(&vec![pile; 5000], &mut Vec::new())?;
    note("with 5,000 in one spot, 10 m past the edge", &piled, Vec3::ZERO);

    let heights: Vec<_> = (0..TERRAIN_SAMPLES * TERRAIN_SAMPLES)
        .map(|_| scene.draws.between(0.0, 1.0))
        .collect();
    let size = Vec3::new(2000.0, 0.5, 2000.0);
    let def = HeightfieldDef {
        columns: TERRAIN_SAMPLES,
        rows: TERRAIN_SAMPLES,
        heights: &heights,
        solid_cells: &[],
        size,
    };
    for (what, depth) in [("5 m above a 2 km terrain", 5.0), ("touching that terrain", 0.5)] {
        let mut hilly = scene.world()?.0;
        let shape = Shape::Geometry(hilly.colliders_mut().add_heightfield(&def)?);
        let position = (-0.5 * size).with_y(-depth);
        hilly.colliders_mut().add(&ColliderDef {
            shape,
            position,
            ..ColliderDef::default()
        })?;
        note(what, &hilly, Vec3::ZERO);
    }
    Ok(())
}

/// The six steps over PhysX, as a game would write them.
struct HandWritten<'a> {
    peer: PhysX,
    props: &'a [Prop],
    player: InteractorDef,
    monster: Tag,
    near: Vec<(f32, usize)>,
}

impl HandWritten<'_> {
    /// The step that fires, and its target's distance.
    fn press(&mut self, position: Vec3) -> (u32, f32) {
        let (hand, sword) = (self.player.hand, self.player.held.expect("the player is armed"));
        let count = self.peer.overlap_capable(position, sword.range.max(hand.range));
        self.near.clear();
        let touched = (0..count).map(|place| self.peer.touched(place));
        self.near
            .extend(touched.map(|prop| (self.peer.distance(prop, position), prop)));
        self.near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));

        let steps = [
            (
                sword.range,
                sword.layers,
                Some(self.monster),
                Capabilities::HITTABLE,
            ),
            (sword.range, sword.layers, None, Capabilities::DESTRUCTIBLE),
            (
                sword.range,
                sword.layers,
                Some(sword.tag),
                Capabilities::INTERACTABLE,
            ),
            (
                hand.range,
                Layers::only(ARCHITECTURE),
                None,
                Capabilities::INTERACTABLE,
            ),
            (
                hand.range,
                hand.layers,
                Some(hand.tag),
                Capabilities::INTERACTABLE,
            ),
        ];
        let fired = (0..).zip(steps).find_map(|(step, (range, layers, tag, needed))| {
            let target = self.near.iter().find(|&&(distance, prop)| {
                let Prop { collider, owner, .. } = &self.props[prop];
                distance <= range
                    && layers.contains(collider.state.layer)
                    && tag.is_none_or(|tag| tag == owner.tag)
                    && owner.capabilities.contains(needed)
            });
            target.map(|&(distance, _)| (step, distance))
        });
        fired.unwrap_or((steps.len() as u32, sword.range))
    }
}

/// Ours also moves the interactor, and queues and collects the event.
pub fn interact(seed: u64, report: &mut Report) -> Result<()> {
    let sword = Tool {
        range: 1.0,
        layers: Layers::ALL,
        tag: Tag::named("Fell"),
        weapon: true,
    };
    let player = InteractorDef {
        held: Some(sword),
        ..InteractorDef::default()
    };
    let standard = StandardRules {
        architecture_layers: Layers::only(ARCHITECTURE),
        ..StandardRules::default()
    };
    for mut scene in scenes::all(seed) {
        let points: Vec<_> = (0..QUERY_COUNT).map(|_| scene.point()).collect();
        let (mut world, _) = scene.world()?;
        let interactor = world.interactors_mut().add(&player, &standard.rules())?;
        let mut press = |position| {
            let step = InteractorMove {
                interactor,
                position,
                forward: Vec3::Z,
            };
            world
                .interactors_mut()
                .move_all(&[step])
                .expect("the move is sound");
            let choice = world
                .run_interactor(interactor, &InteractRequest::PRESS)
                .expect("the player exists");
            world.interactors_mut().drain_events().for_each(drop);
            choice
                .map(|choice| (choice.rule, choice.distance))
                .expect("a sword always swings")
        };
        let (peer, props) = (PhysX::new(&scene), &scene.props);
        let mut theirs = HandWritten {
            peer,
            props,
            player,
            monster: standard.monster_tag,
            near: Vec::new(),
        };

        for &point in &points {
            let (ours, theirs) = (press(point), theirs.press(point));
            let winner = if ours.0 < theirs.0 { ours } else { theirs };
            let on_an_edge = [sword.range, player.hand.range]
                .iter()
                .any(|range| (winner.1 - range).abs() < TOLERANCE);
            let agree = ours.0 == theirs.0 && (ours.1 - theirs.1).abs() < TOLERANCE;
            ensure!(
                agree || (ours.0 != theirs.0 && on_an_edge),
                "at {point}, {ours:?} is not {theirs:?}"
            );
        }
        let ours = || points.iter().map(|&point| press(point).0).sum::<u32>();
        let theirs = || points.iter().map(|&point| theirs.press(point).0).sum::<u32>();
        report.row(&scene.name, compare(QUERY_COUNT, ours, theirs));
    }
    Ok(())
}

pub fn ray(seed: u64, report: &mut Report) -> Result<()> {
    for mut scene in scenes::all(seed) {
        let ((world, _), mut peer) = (scene.world()?, PhysX::new(&scene));
        // From inside a collider PhysX reports that one, where Unity and we pass out of it.
        let (mut rays, mut hits) = (Vec::new(), Hits::default());
        while rays.len() < QUERY_COUNT {
            let (origin, slope) = (scene.point(), scene.draws.between(-0.15, 0.15));
            if overlap_in(&world, origin, TOLERANCE, &mut hits) == 0 {
                rays.push(Cast::ray(
                    origin,
                    scene.level_direction().with_y(slope).normalize(),
                    RAY_LENGTH,
                ));
            }
        }
        let ours = |ray: &Cast| {
            let hit = world
                .colliders()
                .cast(ray, &QueryFilter::default())
                .expect("the ray is sound");
            std::hint::black_box(hit).map_or(RAY_LENGTH, |hit| hit.distance)
        };
        let mut theirs = |ray: &Cast| {
            peer.ray(ray.origin, ray.direction, RAY_LENGTH)
                .unwrap_or(RAY_LENGTH)
        };

        let differing = rays
            .iter()
            .filter(|ray| (ours(ray) - theirs(ray)).abs() > 5.0 * TOLERANCE)
            .count();
        ensure!(
            differing <= QUERY_COUNT / 1000,
            "{differing} rays differ, more than merely graze"
        );
        let times = compare(
            QUERY_COUNT,
            || rays.iter().map(ours).sum::<f32>(),
            || rays.iter().map(&mut theirs).sum::<f32>(),
        );
        report.row(&scene.name, times);
    }
    Ok(())
}

/// The time of one frame, in which each mover runs at 6 m/s and turns.
pub fn moves(seed: u64, report: &mut Report) -> Result<()> {
    const STRIDE: f32 = 0.1;
    const FRAMES: usize = 16;
    for mut scene in scenes::all(seed) {
        let ((mut world, ids), mut peer) = (scene.world()?, PhysX::new(&scene));
        let headings: Vec<_> = ids.iter().map(|_| scene.level_direction()).collect();
        let frame = |frame: usize| {
            let there_and_back = frame.min(FRAMES - frame) as f32 * STRIDE;
            let movers = (0..ids.len()).step_by(MOVER_STEP).map(|prop| ColliderMove {
                collider: ids[prop],
                position: scene.props[prop].collider.position + headings[prop] * there_and_back,
                rotation: Quat::from_rotation_y(there_and_back) * scene.props[prop].collider.rotation,
            });
            movers.collect::<Vec<_>>()
        };
        let frames: Vec<_> = (0..FRAMES).map(frame).collect();
        let poses = |moves: &Vec<ColliderMove>| {
            moves
                .iter()
                .map(|step| pose(step.position, step.rotation))
                .collect()
        };
        let their_frames: Vec<Vec<_>> = frames.iter().map(poses).collect();

        let times = compare(
            FRAMES,
            || {
                frames
                    .iter()
                    .try_for_each(|moves| world.colliders_mut().move_all(moves))
            },
            || their_frames.iter().for_each(|poses| peer.move_all(poses)),
        );
        world.colliders_mut().move_all(&frames[FRAMES / 2])?;
        peer.move_all(&their_frames[FRAMES / 2]);
        let points: Vec<_> = (0..QUERY_COUNT).map(|_| scene.point()).collect();
        check_overlaps(&world, &mut peer, &points)?;
        report.row(&scene.name, times);
    }
    Ok(())
}
