//! Moving one agent along its mesh, by its own steps or by a knockback.

use glam::Vec2;

use crate::crowd::agent::{Agent, Knockback, Progress};
use crate::crowd::plane::{flat, greater, level, rounding_at};
use crate::crowd::scales::SLACK;
use crate::navmesh::Mesh;

impl Agent {
    /// Moves the agent, sliding along walls, and returns whether it met one.
    ///
    /// Far from the origin, a short move is smaller than the spacing of floats. What rounding takes from one
    /// move is therefore added to the next.
    #[inline(always)]
    pub fn slide(&mut self, mesh: &Mesh, displacement: Vec2) -> bool {
        if displacement == Vec2::ZERO {
            return false;
        }
        let (from, wanted) = (self.location, displacement + self.rounding_error);
        let (mut to, wall) = mesh.slide_to_wall(from, level(wanted), self.def.mask());
        let (moved, rounding) = (to.point - from.point, rounding_at(to.point));
        // A move that just misses a portal is let through it, up to a centimetre aside. That takes time too.
        let longest = (1.0 + SLACK) * wanted.length() + rounding;
        if flat(moved).length_squared() > longest * longest {
            to.point = from.point + moved * (longest / flat(moved).length());
        }
        let mut lost = wanted - flat(to.point - from.point);
        if let Some(into_wall) = wall {
            lost = lost.reject_from_normalized(into_wall);
            self.velocity -= into_wall * greater(self.velocity.dot(into_wall), 0.0);
            self.hit_wall = true;
        }
        let is_rounding = lost.abs().max_element() <= rounding;
        self.rounding_error = if is_rounding { lost } else { Vec2::ZERO };
        self.location = to;
        wall.is_some()
    }

    #[inline]
    pub(super) fn apply_knockback(&mut self, mesh: &Mesh, seconds: f32) {
        let Some(displacement) = Knockback::advance(&mut self.knockback, seconds) else {
            return;
        };
        self.slide(mesh, displacement);
        if self.knockback.is_none() {
            self.progress = Progress::starting_at(self.route.remaining(self.location.point));
            // The agent may have been knocked behind a wall, or away from where it had stopped.
            self.hit_wall = true;
        }
    }
}
