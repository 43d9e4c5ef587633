//! Random scenes, held both by a world and as a plain list of parry's shapes.

use foewise::World;
use foewise::glam::{Quat, Vec3};
use foewise::spatial::{
    Axis, Capabilities, ColliderDef, ColliderId, ColliderMeshDef, ColliderState, GeometryId, HeightfieldDef,
    OwnerDef, OwnerId, Shape, Tag,
};
use foewise_testkit::Draws;
use parry3d::math::Pose;
use parry3d::shape::SharedShape;

/// Answers that turn on less than this may go either way: parry's iterative tests are no more exact.
pub const TOLERANCE: f32 = 5.0e-3;
pub const TAGS: [&str; 5] = ["", "Monster", "Gather", "Fell", "Mine"];
pub const LAYERS: usize = 4;

/// Geometry as plain triangles. With none, it is the hull of its vertices.
struct Soup {
    id: GeometryId,
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
}

pub struct Item {
    pub id: ColliderId,
    pub def: ColliderDef,
    pub shape: SharedShape,
    /// Relative to the scene's origin, so that the model is as exact far out as anywhere.
    pub pose: Pose,
}

impl Item {
    pub fn distance(&self, relative: Vec3) -> f32 {
        self.shape.distance_to_point(&self.pose, relative, true)
    }

    /// How far a ray from outside goes before it enters the shape.
    pub fn entry(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let ray = parry3d::query::Ray::new(origin, direction);
        self.shape.cast_ray(&self.pose, &ray, 100.0, true)
    }
}

pub struct Scene {
    pub world: World,
    pub draws: Draws,
    pub origin: Vec3,
    pub items: Vec<Item>,
    pub owners: Vec<OwnerId>,
    extent: Vec3,
    soups: Vec<Soup>,
}

impl Scene {
    /// `count` colliders of every kind, within `extent` of `origin`.
    pub fn new(seed: u64, count: usize, origin: Vec3, extent: Vec3) -> Self {
        let (world, draws) = (World::default(), Draws::new(seed));
        let mut scene = Self {
            world,
            draws,
            origin,
            items: vec![],
            owners: vec![],
            extent,
            soups: vec![],
        };
        scene.load_meshes();
        scene.load_terrain(6, Vec3::new(3.0, 1.0, 4.0));
        for _ in 0..count.div_ceil(2) {
            let def = OwnerDef {
                tag: scene.tag(),
                capabilities: Capabilities(scene.draws.below(8) as u32),
                carrier: None,
            };
            scene
                .owners
                .push(scene.world.colliders_mut().add_owner(def).unwrap());
        }
        for _ in 0..count {
            let def = scene.random_def();
            scene.add(def);
        }
        scene
    }

    fn load_meshes(&mut self) {
        for convex in [true, false] {
            let vertices: Vec<_> = (0..12)
                .map(|_| self.draws.point(-Vec3::ONE, Vec3::ONE) * 0.7 + 0.2)
                .collect();
            let indices: Vec<u32> = (0..if convex { 0 } else { 12 }).collect();
            let def = ColliderMeshDef {
                vertices: &vertices,
                indices: &indices,
                convex,
            };
            let id = self.world.colliders_mut().add_mesh(&def).unwrap();
            self.soups.push(Soup {
                id,
                vertices,
                triangles: indices.as_chunks().0.to_vec(),
            });
        }
    }

    /// Rough terrain with a few holes, of `side` samples by one more.
    pub fn load_terrain(&mut self, side: u32, size: Vec3) -> GeometryId {
        let (columns, rows) = (side, side + 1);
        let heights: Vec<_> = (0..columns * rows)
            .map(|_| self.draws.between(0.0, 1.0))
            .collect();
        let solid: Vec<u8> = (0..(columns - 1) * (rows - 1))
            .map(|_| self.draws.chance(0.9).into())
            .collect();
        let def = HeightfieldDef {
            columns,
            rows,
            heights: &heights,
            solid_cells: &solid,
            size,
        };
        let id = self.world.colliders_mut().add_heightfield(&def).unwrap();

        let step = size / Vec3::new(columns as f32 - 1.0, 1.0, rows as f32 - 1.0);
        let vertex = |(at, height): (u32, &f32)| {
            Vec3::new((at % columns) as f32, *height, (at / columns) as f32) * step
        };
        let halves = (0..)
            .zip(&solid)
            .filter(|(_, solid)| **solid != 0)
            .flat_map(|(cell, _)| {
                let near: u32 = cell / (columns - 1) * columns + cell % (columns - 1);
                [
                    [near, near + 1, near + columns + 1],
                    [near, near + columns, near + columns + 1],
                ]
            });
        self.soups.push(Soup {
            id,
            vertices: (0..).zip(&heights).map(vertex).collect(),
            triangles: halves.collect(),
        });
        id
    }

    pub fn tag(&mut self) -> Tag {
        Tag::named(self.draws.pick(&TAGS))
    }

    pub fn point(&mut self) -> Vec3 {
        self.origin + self.draws.point(-self.extent, self.extent)
    }

    fn random_def(&mut self) -> ColliderDef {
        let (position, tag) = (self.point(), self.tag());
        let draws = &mut self.draws;
        let (radius, height) = (draws.between(0.05, 0.6), draws.between(0.0, 2.5));
        let shape = match draws.below(7) {
            0 | 1 => Shape::Sphere { radius },
            2 | 3 => Shape::Box {
                size: draws.point(Vec3::splat(0.1), Vec3::splat(1.5)),
            },
            4 | 5 => Shape::Capsule {
                radius,
                height,
                axis: draws.pick(&[Axis::X, Axis::Y, Axis::Z]),
            },
            _ => Shape::Geometry(self.soups[draws.below(3)].id),
        };
        let mirror = Vec3::from_array([(); 3].map(|()| draws.pick(&[1.0, 1.0, -1.0])));
        let growth = if draws.chance(0.9) {
            1.0
        } else {
            draws.pick(&[3.0, 3.0, 10.0])
        };
        ColliderDef {
            shape,
            center: draws.point(-Vec3::ONE, Vec3::ONE) * draws.pick(&[0.0, 0.5]),
            position,
            rotation: if draws.chance(0.3) {
                Quat::IDENTITY
            } else {
                draws.rotation()
            },
            scale: draws.point(Vec3::splat(0.5), Vec3::splat(1.5)) * mirror * growth,
            state: ColliderState {
                layer: draws.below(LAYERS) as u32,
                tag,
                enabled: draws.chance(0.9),
            },
            owner: draws.chance(0.85).then(|| draws.pick(&self.owners)),
            ..ColliderDef::default()
        }
    }

    pub fn add(&mut self, def: ColliderDef) {
        let id = self.world.colliders_mut().add(&def).unwrap();
        self.items.push(self.item(id, def));
    }

    /// Moves, changes, removes or adds one collider, or replaces an owner.
    pub fn edit(&mut self) {
        let fresh = self.random_def();
        if self.items.is_empty() {
            return self.add(fresh);
        }
        let place = self.draws.below(self.items.len());
        let Item { id, mut def, .. } = self.items[place];
        let colliders = self.world.colliders_mut();
        match self.draws.below(8) {
            0 | 1 => return self.add(fresh),
            2 => return colliders.remove(self.items.remove(place).id).unwrap(),
            3 => {
                let owner = self.owners.swap_remove(place % self.owners.len());
                let def = colliders.owner_def(owner).unwrap();
                colliders.remove_owner(owner).unwrap();
                self.owners.push(colliders.add_owner(def).unwrap());
                return self.items.retain(|item| item.def.owner != Some(owner));
            }
            4 => {
                def = fresh;
                colliders.set_def(id, &def).unwrap();
            }
            5 => {
                def.state = fresh.state;
                colliders.set_states(&[(id, def.state)]).unwrap();
            }
            _ => {
                (def.position, def.rotation) = (fresh.position, fresh.rotation);
                colliders.move_to(id, def.position, def.rotation).unwrap();
            }
        }
        self.items[place] = self.item(id, def);
    }

    /// Applies Unity's scaling rules.
    fn item(&self, id: ColliderId, def: ColliderDef) -> Item {
        let scale = def.scale.abs();
        let shape = match def.shape {
            Shape::Sphere { radius } => SharedShape::ball(radius * scale.max_element()),
            Shape::Box { size } => {
                let half = size * scale / 2.0;
                SharedShape::cuboid(half.x, half.y, half.z)
            }
            Shape::Capsule { radius, height, axis } => {
                let axis = axis as usize;
                let radius = radius * scale[(axis + 1) % 3].max(scale[(axis + 2) % 3]);
                let tip = Vec3::AXES[axis] * ((height * scale[axis]).max(2.0 * radius) / 2.0 - radius);
                if tip == Vec3::ZERO {
                    SharedShape::ball(radius)
                } else {
                    SharedShape::capsule(-tip, tip, radius)
                }
            }
            Shape::Geometry(id) => {
                let soup = self.soups.iter().find(|soup| soup.id == id).unwrap();
                let vertices: Vec<_> = soup.vertices.iter().map(|vertex| *vertex * def.scale).collect();
                match soup.triangles.as_slice() {
                    [] => SharedShape::convex_hull(&vertices).unwrap(),
                    triangles => SharedShape::trimesh(vertices, triangles.to_vec()).unwrap(),
                }
            }
        };
        let center = def.position - self.origin + def.rotation * (def.center * def.scale);
        Item {
            id,
            def,
            shape,
            pose: Pose::from_parts(center, def.rotation),
        }
    }

    /// An item's tag and capabilities, with its owner's part filled in.
    pub fn traits(&self, item: &Item) -> OwnerDef {
        let owner = item
            .def
            .owner
            .map(|owner| self.world.colliders().owner_def(owner).unwrap())
            .unwrap_or_default();
        let tag = if item.def.state.tag == Tag::NONE {
            owner.tag
        } else {
            item.def.state.tag
        };
        OwnerDef { tag, ..owner }
    }
}
