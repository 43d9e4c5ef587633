//! Who is near whom in a step.

use glam::Vec2;

use super::body::Body;
use super::grid::Grid;
use super::plane::{flat, greater};

/// A body this many times the mean radius goes in a grid of its own, so that a giant slows nobody.
const LARGE_RADII: f32 = 1.5;

#[derive(Default)]
pub(super) struct Neighbours {
    /// One for each slot.
    pub bodies: Vec<Body>,
    /// The ordinary bodies, and the large ones if there are any.
    grids: [Grid; 2],
    grids_in_use: usize,
}

impl Neighbours {
    pub fn rebuild(&mut self) {
        let (count, radii) = self.bodies.iter().fold((0.0, 0.0), |(count, radii), body| {
            (count + f32::from(body.radius > 0.0), radii + body.radius)
        });
        let large_radius = LARGE_RADII * radii / greater(count, 1.0);
        let [ordinary, large] = &mut self.grids;
        ordinary.clear(self.bodies.len());
        large.clear(0);
        for (slot, body) in self.bodies.iter().enumerate() {
            if body.radius > large_radius {
                large.add(slot, flat(body.position), body.radius);
            } else if body.radius > 0.0 {
                ordinary.add(slot, flat(body.position), body.radius);
            }
        }
        // Someone is no larger than the mean, so there are large bodies only beside ordinary ones.
        self.grids_in_use = self.grids.iter().take_while(|grid| !grid.is_empty()).count();
        for grid in &mut self.grids[..self.grids_in_use] {
            grid.sort(self.bodies.len());
        }
    }

    #[inline]
    pub fn grids(&self) -> &[Grid] {
        &self.grids[..self.grids_in_use]
    }

    /// Visits the slots and bodies, other than `own`, that may come within `reach` of `centre` on any floor.
    #[inline(always)]
    pub fn for_each_near(&self, own: usize, centre: Vec2, reach: f32, mut visit: impl FnMut(u32, &Body)) {
        for grid in self.grids() {
            grid.for_each_near(own as u32, centre, reach, |slot| {
                visit(slot, &self.bodies[slot as usize])
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn a_search_finds_each_body_that_a_scan_finds_once() {
        let mut random = Random::new(1, 1);
        let mut neighbours = Neighbours::default();
        for slot in 0..2000 {
            let mut body = Body::default();
            body.position = glam::Vec3::new(random.between(-90.0, 90.0), 0.0, random.between(-90.0, 90.0));
            body.radius = if slot % 100 == 0 { 4.0 } else { 0.5 };
            neighbours.bodies.push(body);
        }
        neighbours.rebuild();
        for (own, body) in neighbours.bodies.iter().enumerate() {
            let mut slots = Vec::new();
            neighbours.for_each_near(own, flat(body.position), 3.0, |slot, _| slots.push(slot));
            for (slot, other) in neighbours.bodies.iter().enumerate() {
                let times = slots.iter().filter(|&&near| near as usize == slot).count();
                let is_near = slot != own && body.position.distance(other.position) < 2.99 + other.radius;
                assert!(times <= 1 && (times == 1 || !is_near), "{own} and {slot}");
            }
        }
    }
}
