//! Off-mesh links: jumps, ladders and doors between two points of a mesh.

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::active_links::ActiveLink;
use super::cell_graph::CellGraph;
use super::costs::{check_area, check_optional_cost};
use super::locate::{CellPoint, SearchLimits};
use super::plane::{Aabb, greater, lesser};
use super::{Location, Mesh, MeshId};
use crate::id::define_id;
use crate::limits::{MAX_AREA_COST, MAX_CROSSING_SECONDS};
use crate::{Result, check};

define_id!(
    /// Names an off-mesh link.
    LinkId,
    "link"
);

/// How far sideways a link's end may be from the mesh, in metres. The agent's radius is added, since a mesh
/// stops that far short of a ledge.
const END_REACH: f32 = 0.5;
/// A wide link is crossed in parallel *lanes*: one in the middle, and at most this many on each side.
const MAX_SIDE_LANES: f32 = 8.0;
/// Lanes are about an agent wide, and no narrower than this, in metres.
const MIN_LANE_WIDTH: f32 = 0.25;

/// The settings of an off-mesh link. Crossing a link costs its fixed cost if it has one, and otherwise its length
/// times the cost of a metre.
///
/// A link is in use while it is enabled, both ends are near the mesh, and no obstacle covers either.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinkDef {
    /// The mesh that the link belongs to.
    pub mesh: MeshId,
    /// The point at which the link is entered, in metres.
    pub start: Vec3,
    /// The point that the link leads to, in metres.
    pub end: Vec3,
    /// The link's area, from 0 to 31.
    pub area: u32,
    /// Whether the link also leads from its end to its start.
    pub two_way: bool,
    /// Whether paths may use the link.
    pub enabled: bool,
    /// The link's width, in metres. A wide link may be crossed anywhere along it that has ground at both ends.
    pub width: f32,
    /// What a metre of the link costs, from 1 up, in place of its area's cost. At 0, the area's cost counts.
    pub cost: f32,
    /// What the whole link costs whatever its length, as for a teleporter or a lift. A metre of plain ground
    /// costs 1. At 0, the link costs by the metre.
    pub fixed_cost: f32,
    /// How long an agent takes to cross the link, in seconds. At 0, it crosses at its own speed.
    pub crossing_time: f32,
}

impl LinkDef {
    /// An enabled two-way link in area 0.
    pub fn new(mesh: MeshId, start: Vec3, end: Vec3) -> Self {
        Self {
            mesh,
            start,
            end,
            two_way: true,
            enabled: true,
            area: 0,
            width: 0.0,
            cost: 0.0,
            fixed_cost: 0.0,
            crossing_time: 0.0,
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        check::position("start", self.start)?;
        check::position("end", self.end)?;
        Link::new(self, DVec3::ZERO).check_settings()
    }
}

/// An off-mesh link as the world stores it. The ends are where they would be had the origin never been shifted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Link {
    pub mesh: MeshId,
    pub ends: [DVec3; 2],
    pub two_way: bool,
    pub enabled: bool,
    pub area: u32,
    pub width: f32,
    pub cost: f32,
    pub fixed_cost: f32,
    pub crossing_time: f32,
}

impl Link {
    pub fn check_settings(&self) -> Result<()> {
        check_area(self.area)?;
        check::length("width", self.width)?;
        check_optional_cost(self.cost)?;
        check::within("fixed_cost", self.fixed_cost, 0.0..=MAX_AREA_COST)?;
        check::within("crossing_time", self.crossing_time, 0.0..=MAX_CROSSING_SECONDS)
    }

    /// What a lane of some length costs, if that does not depend on the link's area.
    pub fn own_cost(&self, length: f32) -> Option<f32> {
        [self.fixed_cost, self.cost * length]
            .into_iter()
            .find(|&cost| cost > 0.0)
    }

    pub fn new(def: &LinkDef, shift: DVec3) -> Self {
        Self {
            mesh: def.mesh,
            ends: [def.start, def.end].map(|end| end.as_dvec3() - shift),
            two_way: def.two_way,
            enabled: def.enabled,
            area: def.area,
            width: def.width,
            cost: def.cost,
            fixed_cost: def.fixed_cost,
            crossing_time: def.crossing_time,
        }
    }

    pub fn def(&self, shift: DVec3) -> LinkDef {
        let [start, end] = self.ends.map(|end| (end + shift).as_vec3());
        LinkDef {
            mesh: self.mesh,
            start,
            end,
            two_way: self.two_way,
            enabled: self.enabled,
            area: self.area,
            width: self.width,
            cost: self.cost,
            fixed_cost: self.fixed_cost,
            crossing_time: self.crossing_time,
        }
    }

    /// The two ends of each lane, relative to `anchor`.
    pub fn lanes(&self, anchor: DVec3, agent_radius: f32) -> impl Iterator<Item = [Vec3; 2]> + use<> {
        let ends = self.ends.map(|end| (end - anchor).as_vec3());
        let across = (ends[1] - ends[0]).cross(Vec3::Y).normalize_or(Vec3::X);
        let (half_width, lane_width) = (0.5 * self.width, greater(2.0 * agent_radius, MIN_LANE_WIDTH));
        let side_lanes = lesser((half_width / lane_width).ceil(), MAX_SIDE_LANES);
        let step = across * (half_width / greater(side_lanes, 1.0));
        (-side_lanes as i32..=side_lanes as i32).map(move |lane| ends.map(|end| end + step * lane as f32))
    }
}

impl Mesh {
    /// Where a link leads when it is entered as near to `entry` as it can be, or `None` if it is not in use.
    pub fn link_exit(&self, link: LinkId, entry: Vec3) -> Option<Location> {
        let distance = |active_link: &&ActiveLink| {
            let distance = active_link.entry.distance_squared(entry - self.origin);
            (distance.to_bits(), active_link.rank)
        };
        let active_link = self.active_links.of_link(link).min_by_key(distance)?;
        Some(self.location_at(active_link.exit_cell, active_link.exit))
    }

    /// Takes every link off the mesh.
    pub(super) fn detach_links(&mut self) {
        for (_, active_link) in self.active_links.iter() {
            self.graph.cells[active_link.exit_cell].has_links = false;
        }
        self.active_links.clear();
        self.zones.clear_active_links();
    }

    pub(super) fn detach_link(&mut self, id: LinkId) {
        while let Some((number, active_link)) = self.active_links.remove_one(id) {
            self.graph.cells[active_link.exit_cell].has_links =
                self.active_links.any_ends_in(active_link.exit_cell);
            self.zones.remove_active_link(number, &active_link);
        }
    }

    /// Puts a detached link on the mesh, if it can be used. `anchor` is the mesh's origin before any shift.
    pub(super) fn attach_link(&mut self, id: LinkId, link: &Link, anchor: DVec3) {
        if !link.enabled {
            return;
        }
        for ends in link.lanes(anchor, self.def.agent_radius) {
            if let [Some(start), Some(end)] = ends.map(|end| self.link_end(end)) {
                self.attach_direction(id, link, start, end);
                if link.two_way {
                    self.attach_direction(id, link, end, start);
                }
            }
        }
    }

    fn attach_direction(
        &mut self,
        id: LinkId,
        link: &Link,
        (entry_cell, entry): CellPoint,
        (exit_cell, exit): CellPoint,
    ) {
        let active_link = ActiveLink {
            link: id,
            rank: self.active_links.of_link(id).count() as u8,
            entry,
            exit,
            entry_cell,
            exit_cell,
            length: entry.distance(exit),
            area: link.area as u8,
            is_two_way: link.two_way,
            own_cost: link.own_cost(entry.distance(exit)),
        };
        let number = self.active_links.insert(active_link, self.graph.cells.len());
        self.graph.cells[exit_cell].has_links = true;
        self.zones.add_active_link(number, &active_link, &self.graph);
    }

    /// Whether a change to the ground within `bounds` could affect where a link's ends snap to. False
    /// positives are allowed.
    pub(super) fn may_hold_link(&self, bounds: &Aabb, link: &Link, anchor: DVec3) -> bool {
        let reach = 2.0 * (self.def.agent_radius + END_REACH + self.tolerance()) + 0.5 * link.width;
        link.ends
            .iter()
            .any(|&end| bounds.gap((end - anchor).as_vec3()).xz().max_element() <= reach)
    }

    fn link_end(&self, point: Vec3) -> Option<CellPoint> {
        let (polygon, point) = self.uncarved_link_end(point)?;
        Some((self.piece_holding(polygon, point)?, point))
    }

    /// Snaps a link's end to the uncarved mesh, so that a fence built over the end cannot push it to the far
    /// side.
    pub(super) fn uncarved_link_end(&self, point: Vec3) -> Option<CellPoint> {
        let limits = SearchLimits::cylinder(
            self.def.agent_radius + END_REACH,
            self.def.agent_height + END_REACH,
        );
        let is_whole = |cell: u32| cell == self.graph.cells[cell].polygon;
        self.nearest_among(point, limits, &self.bounds, CellGraph::whole, is_whole)
    }
}
