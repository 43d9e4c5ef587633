//! Off-mesh links: jumps, ladders and doors between two points of a mesh.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::costs::check_area;
use super::layout::Layout;
use super::locate::{Found, Limits};
use super::pool::equal_range;
use super::{Location, Mesh, MeshId};
use crate::id::{Id, define_id};
use crate::{Result, check};

define_id!(
    /// Names an off-mesh link.
    LinkId,
    "link"
);

/// An end is looked for this far sideways, besides the agent's radius, by which a mesh stops short of a ledge.
const END_REACH: f32 = 0.5;

/// The settings of an off-mesh link. It costs its length times the cost of its area.
///
/// It is in use while it is enabled, both ends are near the mesh, and no obstacle covers either.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinkDef {
    /// The mesh that it belongs to.
    pub mesh: MeshId,
    /// Where it is entered.
    pub start: Vec3,
    /// Where it leads.
    pub end: Vec3,
    /// Whether it also leads from the end to the start.
    pub two_way: bool,
    /// Whether paths may use it.
    pub enabled: bool,
    /// Its area, from 0 to 31.
    pub area: u32,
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
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        check::position("start", self.start)?;
        check::position("end", self.end)?;
        check_area(self.area)
    }
}

/// A link as it is kept and saved. Its ends are where they would be had the world never been shifted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Link {
    pub mesh: MeshId,
    pub ends: [DVec3; 2],
    two_way: bool,
    enabled: bool,
    pub area: u32,
}

impl Link {
    pub fn new(def: &LinkDef, shift: DVec3) -> Self {
        let LinkDef {
            mesh,
            start,
            end,
            two_way,
            enabled,
            area,
        } = *def;
        let ends = [start, end].map(|end| end.as_dvec3() - shift);
        Self {
            mesh,
            ends,
            two_way,
            enabled,
            area,
        }
    }

    pub fn def(&self, shift: DVec3) -> LinkDef {
        let Self {
            mesh,
            ends,
            two_way,
            enabled,
            area,
        } = *self;
        let [start, end] = ends.map(|end| (end + shift).as_vec3());
        LinkDef {
            mesh,
            start,
            end,
            two_way,
            enabled,
            area,
        }
    }
}

/// One direction of a link that is in use, in the mesh's coordinates.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub link: LinkId,
    pub entry: Vec3,
    pub exit: Vec3,
    pub entry_cell: u32,
    pub exit_cell: u32,
    pub length: f32,
    pub area: u8,
}

#[derive(Default)]
pub(super) struct Hops {
    /// In the order of their links.
    hops: Vec<Hop>,
    /// The exit cell and the index of each hop, sorted.
    by_exit: Vec<(u32, u32)>,
}

impl Hops {
    #[inline]
    pub fn all(&self) -> &[Hop] {
        &self.hops
    }

    /// The indices of the hops that end in `cell`.
    pub fn ending_in(&self, cell: u32) -> impl Iterator<Item = u32> {
        equal_range(&self.by_exit, cell, |&(exit, _)| exit).map(|place| self.by_exit[place].1)
    }

    fn of_link(&self, link: LinkId) -> impl Iterator<Item = &Hop> {
        let range = equal_range(&self.hops, link.index(), |hop| hop.link.index());
        self.hops[range].iter().filter(move |hop| hop.link == link)
    }
}

impl Mesh {
    /// Where a link leads when it is entered at the end nearer to `entry`, or `None` if it is not in use.
    pub fn link_exit(&self, link: LinkId, entry: Vec3) -> Option<Location> {
        let distance = |hop: &&Hop| hop.entry.distance_squared(entry - self.origin).to_bits();
        let hop = self.hops.of_link(link).min_by_key(distance)?;
        Some(self.location_at(hop.exit_cell, hop.exit))
    }

    /// Takes every link off the mesh. Call it before cells change.
    pub(super) fn detach_links(&mut self) {
        for hop in self.hops.hops.drain(..) {
            self.layout.cells[hop.exit_cell].has_links = false;
        }
        self.hops.by_exit.clear();
    }

    /// Puts these links in the place of any others. `anchor` is the mesh's origin before any shift.
    pub(super) fn attach_links<'a>(
        &mut self,
        links: impl Iterator<Item = (LinkId, &'a Link)>,
        anchor: DVec3,
    ) {
        self.detach_links();
        for (id, link) in links.filter(|(_, link)| link.enabled) {
            let [Some(start), Some(end)] = link.ends.map(|end| self.link_end((end - anchor).as_vec3()))
            else {
                continue;
            };
            self.add_hop(id, link, start, end);
            if link.two_way {
                self.add_hop(id, link, end, start);
            }
        }
        self.hops.by_exit.sort_unstable();
        self.zones.set_links(&self.layout, &self.hops);
    }

    /// Snaps to the uncarved mesh, so that a fence built over an end cannot push it to the far side.
    fn link_end(&self, point: Vec3) -> Option<Found> {
        let limits = Limits::cylinder(
            self.def.agent_radius + END_REACH,
            self.def.agent_height + END_REACH,
        );
        let is_whole = |cell: u32| cell == self.layout.cells[cell].polygon;
        let (polygon, point) =
            self.nearest_among(point, limits.over_hills(), &self.bounds, Layout::whole, is_whole)?;
        Some((self.piece_holding(polygon, point)?, point))
    }

    fn add_hop(&mut self, id: LinkId, link: &Link, (entry_cell, entry): Found, (exit_cell, exit): Found) {
        self.layout.cells[exit_cell].has_links = true;
        self.hops.by_exit.push((exit_cell, self.hops.hops.len() as u32));
        let (length, area) = (entry.distance(exit), link.area as u8);
        self.hops.hops.push(Hop {
            link: id,
            entry,
            exit,
            entry_cell,
            exit_cell,
            length,
            area,
        });
    }
}
