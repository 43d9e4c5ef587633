//! Generated levels: props on one floor or on several, with one for every 4 square metres.

use foewise::glam::{Quat, Vec3};
use foewise::spatial::{
    Axis, Capabilities, ColliderDef, ColliderId, ColliderMeshDef, ColliderState, OwnerDef, Shape, Tag,
};
use foewise::{World, WorldDef};
use foewise_testkit::Draws;

use super::meshes::Mesh;

pub const ARCHITECTURE: u32 = 3;
/// Every tenth collider moves.
pub const MOVER_STEP: usize = 10;

const AREA_EACH: f32 = 4.0;
const PER_CLUSTER: usize = 100;
const CLUSTER_RADIUS: f32 = 6.0;
const HUGE_COUNT: usize = 8;
const MESH_KINDS: usize = 16;
const STOREYS: usize = 8;
const STOREY_HEIGHT: f32 = 4.0;
const ROOM_SIDE: f32 = 10.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Spheres, boxes and capsules on flat ground.
    Even,
    /// The same, in dense clusters.
    Clustered,
    /// The ground is one mesh, and a quarter of the props are meshes, of which half are convex.
    Meshes,
    /// A building of eight storeys. Each room has a box for its floor, and another for one wall.
    Floors,
}

#[derive(Default)]
pub struct Prop {
    pub collider: ColliderDef,
    pub owner: OwnerDef,
    /// The index of a mesh of the scene, which takes the place of the collider's shape.
    pub mesh: Option<usize>,
}

pub struct Scene {
    pub name: String,
    pub props: Vec<Prop>,
    pub meshes: Vec<Mesh>,
    pub draws: Draws,
    layout: Layout,
    half_side: f32,
    /// Empty unless the scene is clustered.
    clusters: Vec<Vec3>,
}

pub fn all(seed: u64) -> impl Iterator<Item = Scene> {
    let plain = [1_000, 10_000, 100_000].map(|count| [(count, Layout::Even), (count, Layout::Clustered)]);
    let built = [10_000, 100_000].map(|count| [(count, Layout::Meshes), (count, Layout::Floors)]);
    let inputs = plain.into_iter().chain(built).flatten();
    inputs.map(move |(count, layout)| Scene::new(seed, count, layout))
}

impl Scene {
    pub fn new(seed: u64, count: usize, layout: Layout) -> Self {
        let (name, storeys) = match layout {
            Layout::Even => ("even", 1),
            Layout::Clustered => ("clustered", 1),
            Layout::Meshes => ("with meshes", 1),
            Layout::Floors => ("on 8 floors", STOREYS),
        };
        let mut scene = Self {
            name: format!("{count} {name}"),
            props: Vec::new(),
            meshes: Vec::new(),
            draws: Draws::new(seed),
            layout,
            half_side: 0.5 * ((count / storeys) as f32 * AREA_EACH).sqrt(),
            clusters: Vec::new(),
        };
        match layout {
            Layout::Even => {}
            Layout::Clustered => scene.choose_clusters(count / PER_CLUSTER),
            Layout::Meshes => scene.make_meshes(),
            Layout::Floors => scene.build_rooms(),
        }
        let huge_count = if layout == Layout::Floors { 0 } else { HUGE_COUNT };
        while scene.props.len() < count - huge_count {
            let prop = scene.prop();
            scene.props.push(prop);
        }
        for place in 0..huge_count {
            let huge = scene.huge(place == 0);
            scene.props.push(huge);
        }
        scene
    }

    fn choose_clusters(&mut self, count: usize) {
        self.clusters = (0..count).map(|_| self.point().with_y(0.0)).collect();
    }

    /// The ground comes after the props' meshes.
    fn make_meshes(&mut self) {
        for _ in 0..MESH_KINDS / 2 {
            self.meshes.push(Mesh::rock(&mut self.draws));
            self.meshes.push(Mesh::ring(&mut self.draws));
        }
        self.meshes.push(Mesh::ground(&mut self.draws, self.half_side));
    }

    fn build_rooms(&mut self) {
        let across = (2.0 * self.half_side / ROOM_SIDE).ceil() as usize;
        for room in 0..across * across * STOREYS {
            let [x, z, storey] = [room % across, room / across % across, room / across / across];
            let [x, z] = [x, z].map(|place| (place as f32 + 0.5) * ROOM_SIDE - self.half_side);
            let middle = Vec3::new(x, storey as f32 * STOREY_HEIGHT, z);
            let rotation = Quat::from_rotation_y(self.draws.pick(&[0.0, std::f32::consts::FRAC_PI_2]));
            let floor = (Vec3::new(ROOM_SIDE, 0.3, ROOM_SIDE), Vec3::NEG_Y * 0.15);
            let wall = (
                Vec3::new(ROOM_SIDE, STOREY_HEIGHT, 0.2),
                0.5 * Vec3::new(0.0, STOREY_HEIGHT, ROOM_SIDE),
            );
            let boxes =
                [floor, wall].map(|(size, offset)| scenery(size, middle + rotation * offset, rotation));
            self.props.extend(boxes);
        }
    }

    /// Props and queries come from the same places, since players go where things are.
    pub fn point(&mut self) -> Vec3 {
        let mut height = self.draws.between(0.2, 2.0);
        if self.layout == Layout::Floors {
            height += self.draws.below(STOREYS) as f32 * STOREY_HEIGHT;
        }
        if self.clusters.is_empty() {
            let corner = Vec3::splat(self.half_side);
            return self.draws.point(-corner, corner).with_y(height);
        }
        let offset = self.level_direction() * CLUSTER_RADIUS * self.draws.between(0.0, 1.0).sqrt();
        (self.draws.pick(&self.clusters) + offset).with_y(height)
    }

    pub fn level_direction(&mut self) -> Vec3 {
        Quat::from_rotation_y(self.draws.between(0.0, std::f32::consts::TAU)) * Vec3::Z
    }

    fn prop(&mut self) -> Prop {
        let position = self.point();
        let draws = &mut self.draws;
        let shape = match draws.below(3) {
            0 => Shape::Sphere {
                radius: draws.between(0.15, 0.7),
            },
            1 => Shape::Box {
                size: draws.point(Vec3::splat(0.3), Vec3::splat(1.4)),
            },
            _ => Shape::Capsule {
                radius: draws.between(0.15, 0.45),
                height: draws.between(1.0, 2.0),
                axis: Axis::X,
            },
        };
        let state = ColliderState {
            layer: draws.below(8) as u32,
            ..ColliderState::default()
        };
        let (tag, capabilities) = draws.pick(&[
            ("", Capabilities::NONE),
            ("", Capabilities::DESTRUCTIBLE),
            ("Monster", Capabilities::HITTABLE),
            ("Gather", Capabilities::INTERACTABLE),
            ("Fell", Capabilities::INTERACTABLE),
            ("Mine", Capabilities::INTERACTABLE),
        ]);
        Prop {
            collider: ColliderDef {
                shape,
                position,
                rotation: draws.rotation(),
                state,
                ..ColliderDef::default()
            },
            owner: OwnerDef {
                tag: Tag::named(tag),
                capabilities,
                carrier: None,
            },
            mesh: (self.layout == Layout::Meshes && draws.chance(0.25)).then(|| draws.below(MESH_KINDS)),
        }
    }

    /// The ground, or a wall up to 60 m long.
    fn huge(&mut self, is_ground: bool) -> Prop {
        if is_ground && self.layout == Layout::Meshes {
            return Prop {
                mesh: Some(MESH_KINDS),
                ..Prop::default()
            };
        }
        let (size, position) = if is_ground {
            (
                Vec3::new(4.0 * self.half_side, 1.0, 4.0 * self.half_side),
                Vec3::NEG_Y * 0.5,
            )
        } else {
            (Vec3::new(self.draws.between(20.0, 60.0), 8.0, 1.0), self.point())
        };
        let rotation = Quat::from_rotation_y(self.draws.between(0.0, std::f32::consts::TAU));
        scenery(size, position, rotation)
    }

    /// A collider's index is its prop's.
    pub fn world(&self) -> anyhow::Result<(World, Vec<ColliderId>)> {
        let mut world = World::new(WorldDef {
            thread_count: 1,
            ..WorldDef::default()
        })?;
        let mut geometries = Vec::new();
        for mesh in &self.meshes {
            geometries.push(world.colliders_mut().add_mesh(&ColliderMeshDef {
                vertices: &mesh.vertices,
                indices: &mesh.indices,
                convex: mesh.is_convex(),
            })?);
        }
        let mut ids = Vec::new();
        for prop in &self.props {
            let owner = Some(world.colliders_mut().add_owner(prop.owner)?);
            ids.push(
                world.colliders_mut().add(&ColliderDef {
                    owner,
                    shape: prop
                        .mesh
                        .map_or(prop.collider.shape, |mesh| Shape::Geometry(geometries[mesh])),
                    ..prop.collider
                })?,
            );
        }
        Ok((world, ids))
    }
}

fn scenery(size: Vec3, position: Vec3, rotation: Quat) -> Prop {
    let collider = ColliderDef {
        shape: Shape::Box { size },
        position,
        rotation,
        ..ColliderDef::default()
    };
    Prop {
        collider,
        ..Prop::default()
    }
}
