//! The faces of an OBJ file, and their triangles.

use anyhow::{Context, Result, bail, ensure};
use glam::{DVec2, Vec3, Vec3Swizzles};

/// One `f` line.
pub struct Face {
    pub line: usize,
    /// Indices of vertices, from zero.
    pub corners: Vec<u32>,
}

/// The vertices that faces use, in the order of their first use, and the faces. Other lines are skipped.
pub fn parse(text: &str) -> Result<(Vec<Vec3>, Vec<Face>)> {
    let (mut listed, mut faces) = (Vec::new(), Vec::new());
    for (line, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let at = || format!("line {line}");
        let mut words = text.split_whitespace().take_while(|word| !word.starts_with('#'));
        match words.next() {
            Some("v") => listed.push(parse_vertex(words).with_context(at)?),
            Some("f") => {
                let corners = words.map(|word| parse_corner(word, listed.len()));
                let corners = corners.collect::<Result<Vec<_>>>().with_context(at)?;
                ensure!(corners.len() >= 3, "line {line}: a face needs three corners");
                faces.push(Face { line, corners });
            }
            _ => {}
        }
    }
    Ok((keep_used(&listed, &mut faces), faces))
}

fn parse_vertex<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<Vec3> {
    let mut coordinate = || {
        let word = words.next().context("a vertex needs three numbers")?;
        let number = word.parse().ok().filter(|number: &f32| number.is_finite());
        number.with_context(|| format!("{word:.40?} is not a finite number"))
    };
    Ok(Vec3::new(coordinate()?, coordinate()?, coordinate()?))
}

/// A corner is `vertex/texture/normal`. Vertices count from 1, or back from the latest if negative.
fn parse_corner(word: &str, vertex_count: usize) -> Result<u32> {
    let count = vertex_count as i64;
    match word.split('/').next().unwrap_or(word).parse::<i64>() {
        Ok(number) if (1..=count).contains(&number) => Ok((number - 1) as u32),
        Ok(number) if (-count..0).contains(&number) => Ok((count + number) as u32),
        _ => bail!("{word:.40?} is not one of the {count} vertices so far"),
    }
}

fn keep_used(listed: &[Vec3], faces: &mut [Face]) -> Vec<Vec3> {
    let (mut used, mut new_indices) = (Vec::new(), vec![None; listed.len()]);
    for corner in faces.iter_mut().flat_map(|face| &mut face.corners) {
        *corner = *new_indices[*corner as usize].get_or_insert_with(|| {
            used.push(listed[*corner as usize]);
            used.len() as u32 - 1
        });
    }
    used
}

impl Face {
    /// Appends the face's triangles, by ear clipping as seen from above. A convex face gives a fan.
    pub fn triangulate(&self, vertices: &[Vec3], indices: &mut Vec<u32>) -> Result<()> {
        let seen_from_above = |&corner: &u32| vertices[corner as usize].xz().as_dvec2();
        let mut points: Vec<_> = self.corners.iter().map(seen_from_above).collect();
        let tangled = || format!("line {}: the face's outline crosses itself", self.line);
        ensure!(!crosses_itself(&points), tangled());

        let winding = edges(&points)
            .map(|[a, b]| turn(points[0], a, b))
            .sum::<f64>()
            .signum();
        let mut corners = self.corners.clone();
        while corners.len() > 3 {
            let count = corners.len();
            let mut around = (0..count).map(|first| [first, (first + 1) % count, (first + 2) % count]);
            let ear = around
                .find(|&ear| is_ear(&points, ear, winding))
                .with_context(tangled)?;
            indices.extend(ear.map(|place| corners[place]));
            corners.remove(ear[1]);
            points.remove(ear[1]);
        }
        indices.extend(corners);
        Ok(())
    }
}

/// Twice the signed area of a triangle.
fn turn(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    (b - a).perp_dot(c - a)
}

fn edges(points: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    (0..points.len()).map(|from| [points[from], points[(from + 1) % points.len()]])
}

fn crosses_itself(points: &[DVec2]) -> bool {
    let straddles = |[a, b]: [DVec2; 2], [c, d]: [DVec2; 2]| turn(a, b, c) * turn(a, b, d) < 0.0;
    edges(points).any(|one| edges(points).any(|other| straddles(one, other) && straddles(other, one)))
}

/// Whether three corners in a row turn with the outline, and no other corner is in or on their triangle.
fn is_ear(points: &[DVec2], ear: [usize; 3], winding: f64) -> bool {
    let triangle = ear.map(|place| points[place]);
    let area = winding * turn(triangle[0], triangle[1], triangle[2]);
    let is_covered = |&point: &DVec2| {
        !triangle.contains(&point) && edges(&triangle).all(|[a, b]| winding * turn(a, b, point) >= 0.0)
    };
    area == 0.0 || (area > 0.0 && !points.iter().any(is_covered))
}
