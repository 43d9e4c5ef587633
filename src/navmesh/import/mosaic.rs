//! A navmesh that is made of tiles. Each tile is imported once, and the seams between two tiles are found once,
//! so what is left to do after a change is to copy them into one surface.

use std::sync::{Arc, OnceLock};

use glam::{Vec3, Vec3Swizzles};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3;

use super::detail::PlacedDetail;
use super::prepare::{self, InputTriangle};
use super::seams::{self, Budget, Join};
use super::{Ground, Imported, Soup, fingerprint, no_ground};
use crate::limits::{MAX_DETAIL_TRIANGLES, MAX_NAVMESH_TRIANGLES};
use crate::navmesh::MeshDef;
use crate::navmesh::fingerprint::Fingerprint;
use crate::navmesh::job::Job;
use crate::navmesh::plane::{Aabb, NEAR_MISS};
use crate::navmesh::polygon_grid::PolygonGrid;
use crate::navmesh::surface::Surface;
use crate::{Result, check};

/// From this many new tiles, a second thread saves more than it costs to start.
const MANY_TILES: usize = 64;

/// Some triangles, which are imported by the first build that needs them.
pub(in crate::navmesh) struct Tile {
    triangles: Vec<InputTriangle>,
    extent: Aabb,
    /// The import takes this.
    detail: Mutex<Vec<PlacedDetail>>,
    detail_count: usize,
    ground: OnceLock<Result<Arc<Ground>>>,
}

impl Tile {
    pub fn new(Soup { triangles, detail }: Soup) -> Self {
        Self {
            extent: prepare::extent(&triangles),
            triangles,
            detail_count: detail.len(),
            detail: Mutex::new(detail),
            ground: OnceLock::new(),
        }
    }

    fn ground(&self, def: &MeshDef) -> Result<Arc<Ground>> {
        let import = || {
            let soup = Soup {
                triangles: self.triangles.clone(),
                detail: std::mem::take(&mut self.detail.lock()),
            };
            Ground::new(soup, def, PolygonGrid::of_tile).map(Arc::new)
        };
        self.ground.get_or_init(import).clone()
    }
}

/// Where two tiles meet.
#[derive(Clone)]
struct Border {
    /// The places of the two in the mosaic.
    grounds: [usize; 2],
    /// The seams, in the coordinates of the first.
    joins: Arc<[Join]>,
    comparisons: usize,
}

/// Imported tiles, and the seams between them.
pub(in crate::navmesh) struct Mosaic {
    def: MeshDef,
    origin: Vec3,
    tiles: Arc<[Arc<Tile>]>,
    /// The tiles that cover any ground, in columns, so that neighbours lie close in memory.
    grounds: Vec<Arc<Ground>>,
    borders: Vec<Border>,
}

impl Mosaic {
    /// Imports the tiles that are new, and finds the seams that `earlier` does not have.
    pub fn new(def: &MeshDef, tiles: Arc<[Arc<Tile>]>, earlier: Option<&Self>) -> Result<Self> {
        let triangle_count = tiles.iter().map(|tile| tile.triangles.len()).sum();
        check::count("triangles", triangle_count, MAX_NAVMESH_TRIANGLES)?;
        let detail_count = tiles.iter().map(|tile| tile.detail_count).sum();
        check::count("detail triangles", detail_count, MAX_DETAIL_TRIANGLES)?;

        let origin = prepare::origin(
            tiles
                .iter()
                .map(|tile| tile.extent)
                .fold(Aabb::EMPTY, Aabb::union),
        );
        let mut grounds = import_all(&tiles, *def)?;
        grounds.retain(|ground| !ground.surface.polygons.is_empty());
        if grounds.is_empty() {
            return Err(no_ground());
        }
        grounds.sort_by_key(|ground| prepare::square(ground.origin - origin));
        Ok(Self {
            def: *def,
            origin,
            borders: find_borders(&grounds, origin, def, earlier)?,
            grounds,
            tiles,
        })
    }

    pub fn def(&self) -> &MeshDef {
        &self.def
    }

    /// Copies the tiles into one surface.
    pub fn join(&self) -> Imported {
        let offset = |ground: &Ground| ground.origin - self.origin;
        let mut surface = Surface::with_room_for(self.grounds.iter().map(|ground| &ground.surface));
        let mut first_edges = Vec::with_capacity(self.grounds.len());
        for ground in &self.grounds {
            first_edges.push(surface.edges.len() as u32);
            surface.append(&ground.surface, offset(ground));
        }

        let within_tiles = (0..)
            .zip(&self.grounds)
            .map(|(place, ground)| ([place; 2], &ground.joins[..]));
        let between_tiles = self
            .borders
            .iter()
            .map(|border| (border.grounds, &border.joins[..]));
        let joins = within_tiles.chain(between_tiles).flat_map(|(places, joins)| {
            let (first_edges, offset) = (
                places.map(|place| first_edges[place]),
                offset(&self.grounds[places[0]]),
            );
            joins
                .iter()
                .filter_map(move |join| join.moved(first_edges, offset.xz()))
        });
        seams::install(&mut surface, joins);

        let (tiles, origin, def) = (self.tiles.clone(), self.origin, self.def);
        Imported {
            origin,
            fingerprint: Fingerprint::new(move || fingerprint_of(&tiles, origin, &def)),
            tiling: self.tiling(),
            grid: PolygonGrid::new(&surface),
            surface,
        }
    }

    fn tiling(&self) -> u64 {
        let mut hasher = Xxh3::new();
        for ground in &self.grounds {
            hasher.update(&ground.fingerprint.to_le_bytes());
            let offset = (ground.origin - self.origin).as_ivec3();
            hasher.update(offset.to_array().map(i32::to_le_bytes).as_flattened());
        }
        hasher.digest()
    }
}

fn import_all(tiles: &Arc<[Arc<Tile>]>, def: MeshDef) -> Result<Vec<Arc<Ground>>> {
    // The helper starts at the other end, and each tile is imported by whichever thread comes to it first.
    let new_count = tiles.iter().filter(|tile| tile.ground.get().is_none()).count();
    let _helper = (new_count >= MANY_TILES).then(|| {
        let tiles = tiles.clone();
        Job::start(move || tiles.iter().rev().for_each(|tile| _ = tile.ground(&def)))
    });
    tiles.iter().map(|tile| tile.ground(&def)).collect()
}

/// The fingerprint that the same triangles have when they are imported in one piece.
fn fingerprint_of(tiles: &[Arc<Tile>], origin: Vec3, def: &MeshDef) -> u64 {
    let parts: Vec<_> = tiles.iter().map(|tile| &tile.triangles[..]).collect();
    let mut triangles = parts.concat();
    prepare::make_canonical(&mut triangles, origin);
    fingerprint(&triangles, def)
}

fn find_borders(
    grounds: &[Arc<Ground>],
    origin: Vec3,
    def: &MeshDef,
    earlier: Option<&Mosaic>,
) -> Result<Vec<Border>> {
    // The earlier mosaic keeps its tiles alive, so an equal address is the same tile.
    let addresses =
        |grounds: &[Arc<Ground>], places: [usize; 2]| places.map(|place| Arc::as_ptr(&grounds[place]));
    let mut known = FxHashMap::default();
    if let Some(Mosaic { grounds, borders, .. }) = earlier {
        known.extend(
            borders
                .iter()
                .map(|border| (addresses(grounds, border.grounds), border)),
        );
    }
    let mut budget = Budget::for_edges(grounds.iter().map(|ground| ground.surface.edges.len()).sum());
    let mut borders = Vec::new();
    for_each_touching_pair(grounds, origin, &mut budget, |places, budget| {
        let border = match known.get(&addresses(grounds, places)) {
            Some(&border) => {
                budget.spend(border.comparisons, border.joins.len())?;
                Border {
                    grounds: places,
                    ..border.clone()
                }
            }
            None => {
                let (before, mut joins) = (budget.comparisons(), Vec::new());
                seams::between(
                    &grounds[places[0]],
                    &grounds[places[1]],
                    def.step(),
                    budget,
                    &mut joins,
                )?;
                Border {
                    grounds: places,
                    joins: joins.into(),
                    comparisons: budget.comparisons() - before,
                }
            }
        };
        borders.push(border);
        Ok(())
    })?;
    Ok(borders)
}

/// Sweeps along X, and visits each pair of tiles whose boxes touch from above, the earlier tile first.
fn for_each_touching_pair(
    grounds: &[Arc<Ground>],
    origin: Vec3,
    budget: &mut Budget,
    mut visit: impl FnMut([usize; 2], &mut Budget) -> Result<()>,
) -> Result<()> {
    let reach = Vec3::new(NEAR_MISS, f32::INFINITY, NEAR_MISS);
    let box_of = |ground: &Arc<Ground>| ground.bounds.moved(ground.origin - origin).grown(reach);
    let mut boxes: Vec<(usize, Aabb)> = grounds.iter().map(box_of).enumerate().collect();
    boxes.sort_by(|(_, one), (_, other)| one.min.x.total_cmp(&other.min.x));
    for (passed, (one, own)) in boxes.iter().enumerate() {
        let alongside = boxes[passed + 1..]
            .iter()
            .take_while(|(_, theirs)| theirs.min.x <= own.max.x);
        for (other, theirs) in alongside {
            budget.spend(1, 0)?;
            if own.overlaps(theirs) {
                visit([*one.min(other), *one.max(other)], budget)?;
            }
        }
    }
    Ok(())
}
