//! Detour cannot cut obstacles out, so it gets a flat level baked again with them: a constrained Delaunay
//! triangulation of the outlines, merged into convex polygons as Recast merges them.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::PI;

use anyhow::Result;
use foewise::glam::{Vec2, Vec3, Vec3Swizzles};
use foewise::navmesh::{AreaMask, Mesh, ObstacleDef};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::detour::{CORNERS, Polygons};

/// `mesh` is the same level with the same upright boxes cut out, and tells which triangles are ground.
pub fn with_boxes(level: &Polygons, boxes: &[ObstacleDef], mesh: &Mesh) -> Result<Polygons> {
    let edges: BTreeSet<_> = level.corners.iter().flat_map(|polygon| sides(polygon)).collect();
    let walls = edges.iter().filter(|&&[from, to]| !edges.contains(&[to, from]));
    let mut lines: Vec<_> = walls
        .map(|wall| wall.map(|corner| level.vertices[corner as usize].xz()))
        .collect();
    for obstacle in boxes {
        lines.extend(sides(&footprint(obstacle, mesh.agent_radius())));
    }

    let mut triangulation = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
    for [from, to] in lines {
        let mut insert = |point: Vec2| triangulation.insert(Point2::new(point.x.into(), point.y.into()));
        let (from, to) = (insert(from)?, insert(to)?);
        triangulation.add_constraint_and_split(from, to, |point| point);
    }
    let position = |point: Point2<f64>| Vec3::new(point.x as f32, 0.0, point.y as f32);
    let is_ground = |point| {
        mesh.nearest_within(position(point), 0.001, 1.0, AreaMask::ALL)
            .is_some()
    };
    let ground = triangulation
        .inner_faces()
        .filter(|face| is_ground(face.center()));
    let mut baked = Polygons {
        vertices: triangulation
            .vertices()
            .map(|vertex| position(vertex.position()))
            .collect(),
        corners: ground
            .map(|face| face.vertices().map(|corner| corner.fix().index() as u32).into())
            .collect(),
        areas: Vec::new(),
    };
    merge(&mut baked);
    Ok(baked)
}

fn sides<T: Copy>(outline: &[T]) -> impl Iterator<Item = [T; 2]> {
    (0..outline.len()).map(|corner| [outline[corner], outline[(corner + 1) % outline.len()]])
}

/// A box's outline, widened by the agent's radius and with its corners bevelled.
fn footprint(obstacle: &ObstacleDef, radius: f32) -> Vec<Vec2> {
    let corner = |number: u8| {
        let outwards = Vec2::from_angle((f32::from(number) + 0.5) * PI / 4.0);
        let offset = 0.5 * obstacle.size.xz() * outwards.signum() + outwards * radius / libm::cosf(PI / 8.0);
        (obstacle.center + obstacle.rotation * Vec3::new(offset.x, 0.0, offset.y)).xz()
    };
    (0..8).map(corner).collect()
}

/// Removes shared edges, the longest first, wherever that leaves a convex polygon that Detour can hold.
fn merge(
    Polygons {
        vertices, corners, ..
    }: &mut Polygons,
) {
    let point = |corner: u32| vertices[corner as usize].xz();
    let mut owners = BTreeMap::new();
    for (polygon, outline) in corners.iter().enumerate() {
        owners.extend(sides(outline).map(|side| (side, polygon)));
    }
    let is_shared = |&[from, to]: &[u32; 2]| from < to && owners.contains_key(&[to, from]);
    let mut shared: Vec<_> = owners.keys().copied().filter(is_shared).collect();
    shared.sort_by_key(|&[from, to]| std::cmp::Reverse(point(from).distance(point(to)).to_bits()));
    for [from, to] in shared {
        let (one, other) = (owners[&[from, to]], owners[&[to, from]]);
        let starting_at = |polygon: usize, first: u32| {
            let round = corners[polygon].iter().copied().cycle();
            round
                .skip_while(move |&corner| corner != first)
                .take(corners[polygon].len() - 1)
        };
        let joined: Vec<_> = starting_at(one, to).chain(starting_at(other, from)).collect();
        let vectors: Vec<_> = sides(&joined).map(|[from, to]| point(to) - point(from)).collect();
        if joined.len() <= CORNERS && sides(&vectors).all(|[side, next]| side.perp_dot(next) >= 0.0) {
            owners.extend(sides(&joined).map(|side| (side, one)));
            (corners[one], corners[other]) = (joined, Vec::new());
        }
    }
    corners.retain(|outline| !outline.is_empty());
}
