//! The next few corners of an agent's path.
//!
//! An agent keeps no corridor of polygons, so following a route costs few mesh queries, and a change of the
//! mesh leaves nothing dangling. Hitting a wall is what tells an agent that it has been pushed off its route.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::crowd::plane::{TINY, flat, flat_distance, greater, is_sane, lesser, split};
use crate::crowd::scales::{NEAR, TOLERANCE};
use crate::navmesh::{LinkId, Mesh, PathCorner};
use crate::snapshot::InlineList;

/// A longer path is planned again when these have been passed.
const MAX_CORNERS: usize = 7;
/// A path that goes on within this many metres of straight does not tell on which side its corner lies.
const STRAIGHT_WIDTH: f32 = 0.002;

/// What comes after a route's last corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Ending {
    /// The last corner is the destination.
    #[default]
    Destination,
    /// The last corner is as near to the destination as the agent can come.
    DeadEnd,
    /// More of the path follows.
    More,
    /// A link follows, and then more of the path.
    Link(LinkId),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Route {
    /// How far to the left of the next corner the agent passes, in metres. It is negative on the right.
    pub clearance: f32,
    /// Points to the side of the next corner from which the one after it is visible. It is zero on the last leg.
    open_side: Vec2,
    /// The length of the path beyond the next corner.
    beyond: f32,
    pub ending: Ending,
    /// Where the goal was when this was planned.
    pub planned_for: Vec3,
    /// The corners in reverse order, so that the next one is last.
    corners: InlineList<Vec3, MAX_CORNERS>,
    /// A bit for each of `corners`, set if the path turns left there.
    left_turns: u8,
    /// A bit for each corner whose two legs lie in one line.
    doubtful_turns: u8,
    /// Whether the corners are the middles of portals. Each is passed as soon as the next is in sight.
    pub is_through_portals: bool,
}

impl Route {
    pub fn straight(to: Vec3) -> Self {
        let mut corners = InlineList::default();
        corners.push(to);
        Self {
            corners,
            ..Self::default()
        }
    }

    /// Takes the first corners of `path`, which is not empty. `length` is that of the whole path, and may be
    /// an estimate.
    pub fn along(mesh: &Mesh, from: Vec3, path: &[PathCorner], length: f32, ending: Ending) -> Self {
        let kept = &path[..path.len().min(MAX_CORNERS)];
        let link = kept
            .iter()
            .enumerate()
            .find_map(|(at, corner)| Some((at, corner.link?)));
        let (kept, ending) = match link {
            Some((at, link)) => (&kept[..=at], Ending::Link(link)),
            None if kept.len() < path.len() => (kept, Ending::More),
            None => (kept, ending),
        };
        let mut route = Self {
            beyond: length - flat_distance(from, kept[0].location.point),
            ending,
            corners: InlineList(kept.iter().rev().map(|corner| corner.location.point).collect()),
            ..Self::default()
        };
        route.classify_turns(mesh, from, kept);
        route
    }

    fn classify_turns(&mut self, mesh: &Mesh, from: Vec3, path: &[PathCorner]) {
        let mut previous = from;
        for (at, pair) in path.windows(2).enumerate() {
            let corner = pair[0].location;
            let inward = flat(corner.point - previous);
            let (onward, _) = split(flat(pair[1].location.point - corner.point));
            let (ahead, aside) = (inward.dot(onward), inward.perp_dot(onward));
            // A path that doubles back makes a hairpin, as between two flights of stairs.
            let is_doubtful = aside.abs() < if ahead <= 0.0 { TOLERANCE } else { STRAIGHT_WIDTH };
            // Legs in one line do not tell which way the path turns. The ground of the second is on the outside.
            let turns_left = if is_doubtful {
                onward.perp_dot(flat(mesh.cell_centre(corner) - corner.point)) < 0.0
            } else {
                aside > 0.0
            };
            let index = path.len() - 1 - at;
            self.left_turns |= u8::from(turns_left) << index;
            self.doubtful_turns |= u8::from(is_doubtful) << index;
            previous = corner.point;
        }
    }

    pub fn corners(&self) -> impl ExactSizeIterator<Item = Vec3> + '_ {
        self.corners.iter().rev().copied()
    }

    #[inline]
    pub fn next_corner(&self) -> Option<Vec3> {
        self.corners.last().copied()
    }

    /// Where the journey ends, unless more of the path follows.
    #[inline]
    pub fn end(&self) -> Option<Vec3> {
        let is_whole = matches!(self.ending, Ending::Destination | Ending::DeadEnd);
        self.corners.first().copied().filter(|_| is_whole)
    }

    #[inline]
    pub fn is_on_last_leg(&self) -> bool {
        self.corners.len() <= 1
    }

    pub fn is_at_doubtful_turn(&self) -> bool {
        self.is_through_portals || self.doubtful_turns >> self.corners.len().saturating_sub(1) & 1 != 0
    }

    /// Whether the rest of the path should be fetched now, to be there in time.
    #[inline]
    pub fn is_running_out(&self) -> bool {
        self.ending == Ending::More && self.is_on_last_leg()
    }

    #[inline]
    pub fn remaining(&self, from: Vec3) -> f32 {
        self.next_corner()
            .map_or(0.0, |corner| flat_distance(from, corner) + self.beyond)
    }

    /// The way on from a point. Its direction is the tangent to the circle of clearance round the next corner.
    #[inline]
    pub fn leg_from(&self, from: Vec3) -> Leg {
        let offset = flat(self.next_corner().unwrap_or(from) - from);
        let squared = offset.length_squared();
        let length = squared.sqrt();
        let along = greater(squared - self.clearance * self.clearance, 0.0).sqrt();
        let aside = lesser(self.clearance.abs(), length).copysign(self.clearance);
        let scale = if length < TINY { 0.0 } else { 1.0 / squared };
        Leg {
            direction: Vec2::new(along, aside).rotate(offset) * scale,
            length,
            remaining: length + self.beyond,
        }
    }

    /// The next corner and the one after it, if seen from above the first no longer hides the second.
    #[inline]
    pub fn cleared_corner(&self, position: Vec3) -> Option<[Vec3; 2]> {
        let [.., following, corner] = self.corners[..] else {
            return None;
        };
        let offset = flat(position - corner);
        let is_on_it = offset.length_squared() < TOLERANCE * TOLERANCE && self.is_at_doubtful_turn();
        (offset.dot(self.open_side) >= 0.0 || is_on_it).then_some([corner, following])
    }

    /// Drops the next corner, which is not the last.
    pub fn pass_corner(&mut self, radius: f32) {
        if let [.., following, corner] = self.corners[..] {
            self.corners.pop();
            self.beyond -= flat_distance(corner, following);
            self.begin_leg(radius);
        }
    }

    /// Prepares to walk to the next corner.
    pub fn begin_leg(&mut self, radius: f32) {
        if let ([.., following, corner], false) = (&self.corners[..], self.is_through_portals) {
            let turns_left = self.left_turns >> (self.corners.len() - 1) & 1 != 0;
            let outside = if turns_left { -1.0 } else { 1.0 };
            let (onward, _) = split(flat(*following - *corner));
            self.open_side = onward.perp() * outside;
            self.clearance = NEAR * radius * outside;
            return;
        }
        (self.open_side, self.clearance) = (Vec2::ZERO, 0.0);
        if self.is_on_last_leg() && self.end().is_some() {
            self.beyond = 0.0;
        }
    }

    /// Keeps the clearance that the route which this one replaces had come to need at the same corner.
    pub fn keep_clearance_of(&mut self, old: &Self) {
        if self.next_corner() == old.next_corner() && !old.is_on_last_leg() {
            self.clearance = lesser(old.clearance.abs(), self.clearance.abs()).copysign(self.clearance);
        }
    }

    pub fn shift(&mut self, offset: Vec3) {
        self.planned_for += offset;
        self.corners.iter_mut().for_each(|corner| *corner += offset);
    }

    pub fn is_sound(&self) -> bool {
        let scalars = [
            Vec3::new(self.clearance, self.beyond, 0.0),
            self.open_side.extend(0.0),
            self.planned_for,
        ];
        scalars.into_iter().chain(self.corners()).all(is_sane)
    }
}

/// The way to a route's next corner.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    /// A unit vector, or zero at the corner itself.
    pub direction: Vec2,
    /// The distance to the corner, in metres.
    pub length: f32,
    /// The length of the whole path that is left, in metres.
    pub remaining: f32,
}
