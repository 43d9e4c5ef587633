//! Collider queries and edits, in a level with meshes.

use std::fmt::Debug;

use anyhow::Result;
use foewise::World;
use foewise::glam::{Quat, Vec3};
use foewise::spatial::{
    Capabilities, Cast, ColliderDef, ColliderId, ColliderState, Hits, Layers, OwnerDef, QueryFilter, Region,
    Tag,
};

use super::{Feature, Game, Setup};
use crate::cases::interaction::scenes::{Layout, Scene};

const QUERIES: usize = 200;
const RARE_COUNT: usize = 10;
const RARE_LAYER: u32 = 20;
const RARE_TAG: Tag = Tag(20);
const RARE_CAPABILITY: Capabilities = Capabilities(1 << 20);
const AHEAD: Vec3 = Vec3::new(0.6, 0.0, 0.8);

#[derive(Clone, Copy, Default)]
enum Query {
    #[default]
    Sphere,
    WideSphere,
    Box,
    Capsule,
    Arc,
    Nearest,
    Cast {
        length: f32,
        radius: f32,
    },
    CastAll,
    Teleport,
    Switch,
    Respawn,
}

#[derive(Default)]
pub struct Queries {
    query: Query,
    filter: QueryFilter,
    /// Whether every fifth prop is a trigger.
    triggers: bool,
    ignores_an_owner: bool,
}

impl Queries {
    fn rare(&mut self, query: Query, narrow: fn(&mut QueryFilter)) {
        self.query = query;
        narrow(&mut self.filter);
    }
}

fn rare_layer(filter: &mut QueryFilter) {
    filter.layers = Layers::only(RARE_LAYER);
}

const fn cast(length: f32, radius: f32) -> Query {
    Query::Cast { length, radius }
}

impl Setup for Queries {
    const TITLE: &str = "200 queries, among so many colliders";
    const USUAL_SIZE: usize = 10_000;
    const FRAMES: usize = 20;
    const FEATURES: &[Feature<Self>] = &[
        ("a sphere of 3 m", |_| {}),
        ("one layer of eight", |s| s.filter.layers = Layers::only(1)),
        ("a tag", |s| s.filter.tag = Tag::named("Monster")),
        ("a capability", |s| s.filter.capabilities = Capabilities::HITTABLE),
        ("an ignored owner", |s| s.ignores_an_owner = true),
        ("every collider of an owner", |s| s.filter.one_per_owner = false),
        ("disabled colliders too", |s| s.filter.include_disabled = true),
        ("among triggers", |s| s.triggers = true),
        ("all triggers", |s| {
            (s.triggers, s.filter.include_all_triggers) = (true, true)
        }),
        ("a box", |s| s.query = Query::Box),
        ("a capsule", |s| s.query = Query::Capsule),
        ("an arc", |s| s.query = Query::Arc),
        ("the nearest", |s| s.query = Query::Nearest),
        ("the nearest of a rare layer", |s| {
            s.rare(Query::Nearest, rare_layer)
        }),
        ("the nearest of a rare tag", |s| {
            s.rare(Query::Nearest, |filter| filter.tag = RARE_TAG)
        }),
        ("the nearest of a rare capability", |s| {
            s.rare(Query::Nearest, |filter| filter.capabilities = RARE_CAPABILITY)
        }),
        ("the nearest of an unused tag", |s| {
            s.rare(Query::Nearest, |filter| filter.tag = Tag(21))
        }),
        ("a rare layer within 100 m", |s| {
            s.rare(Query::WideSphere, rare_layer)
        }),
        ("a ray of 20 m", |s| s.query = cast(20.0, 0.0)),
        ("an endless ray", |s| s.query = cast(f32::INFINITY, 0.0)),
        ("an endless ray at a rare layer", |s| {
            s.rare(cast(f32::INFINITY, 0.0), rare_layer)
        }),
        ("an endless ray at a rare tag", |s| {
            s.rare(cast(f32::INFINITY, 0.0), |filter| filter.tag = RARE_TAG)
        }),
        ("a sphere cast of 20 m", |s| s.query = cast(20.0, 0.2)),
        ("all hits of a ray of 20 m", |s| s.query = Query::CastAll),
        ("teleporting a collider", |s| s.query = Query::Teleport),
        ("switching a collider on or off", |s| s.query = Query::Switch),
        ("removing and adding a collider", |s| s.query = Query::Respawn),
    ];

    fn settings(&self) -> Vec<&dyn Debug> {
        Vec::new()
    }

    fn start(mut self, size: usize, seed: u64) -> Result<Game> {
        let mut scene = Scene::new(seed, size, Layout::Meshes);
        for (index, prop) in scene.props.iter_mut().enumerate() {
            prop.collider.is_trigger = self.triggers && index % 5 == 0;
            if index < RARE_COUNT {
                prop.collider.state.layer = RARE_LAYER;
                prop.owner = OwnerDef {
                    tag: RARE_TAG,
                    capabilities: RARE_CAPABILITY,
                    carrier: None,
                };
            }
        }
        let (mut world, mut ids) = scene.world()?;
        let first_owner = world.colliders().info(ids[0])?.owner;
        self.filter.ignore = first_owner.filter(|_| self.ignores_an_owner);
        let mut hits = Hits::default();
        Ok(Box::new(move |_| {
            let mut props = ids[RARE_COUNT..].iter_mut().take(QUERIES);
            props.try_for_each(|prop| self.run(&mut world, scene.point(), prop, &mut hits))
        }))
    }
}

impl Queries {
    fn run(&self, world: &mut World, center: Vec3, prop: &mut ColliderId, hits: &mut Hits) -> Result<()> {
        let (colliders, filter) = (world.colliders_mut(), &self.filter);
        match self.query {
            Query::Nearest => colliders.nearest(center, 1, f32::INFINITY, filter, hits)?,
            Query::Cast { length, radius } => {
                let ray = Cast::ray(center, AHEAD, length);
                std::hint::black_box(colliders.cast(&Cast { radius, ..ray }, filter)?);
            }
            Query::CastAll => colliders.cast_all(&Cast::ray(center, AHEAD, 20.0), filter, hits)?,
            Query::Teleport => colliders.move_to(*prop, center, Quat::IDENTITY)?,
            Query::Switch => {
                let state = colliders.info(*prop)?.state;
                let enabled = !state.enabled;
                colliders.set_states(&[(*prop, ColliderState { enabled, ..state })])?;
            }
            Query::Respawn => {
                colliders.remove(*prop)?;
                *prop = colliders.add(&ColliderDef {
                    position: center,
                    ..ColliderDef::default()
                })?;
            }
            _ => colliders.overlap(&self.region(center), filter, hits)?,
        }
        Ok(())
    }

    /// But for the wide sphere, each takes in about as many props as the baseline.
    fn region(&self, center: Vec3) -> Region {
        match self.query {
            Query::WideSphere => Region::Sphere {
                center,
                radius: 100.0,
            },
            Query::Box => Region::Box {
                center,
                half_extents: Vec3::splat(2.5),
                rotation: Quat::from_rotation_y(1.0),
            },
            Query::Capsule => Region::Capsule {
                start: center - 2.0 * AHEAD,
                end: center + 2.0 * AHEAD,
                radius: 2.0,
            },
            Query::Arc => Region::Arc {
                center,
                radius: 5.0,
                forward: AHEAD,
                angle: 120.0,
            },
            _ => Region::Sphere { center, radius: 3.0 },
        }
    }
}
