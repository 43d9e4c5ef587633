//! A static bounding volume hierarchy (BVH) over the triangles of a mesh or the patches of a heightfield.
//!
//! Each node has four children, whose boxes are tested as one SIMD batch (Dammertz, Hanika and Keller, "Shallow
//! Bounding Volume Hierarchies for Fast SIMD Ray Tracing of Incoherent Rays", 2008). The BVH is built top down,
//! by median splits along the longest axis.

use wide::f32x4;

use crate::spatial::shapes::aabb::{Aabb, AabbBatch};
use crate::spatial::shapes::simd::{LANES, lane_of_least};

/// For each lane, what puts that lane's cost out of reach when it is added.
const ONLY_LANE_INFINITE: [f32x4; LANES] = [
    f32x4::from_array([f32::INFINITY, 0.0, 0.0, 0.0]),
    f32x4::from_array([0.0, f32::INFINITY, 0.0, 0.0]),
    f32x4::from_array([0.0, 0.0, f32::INFINITY, 0.0]),
    f32x4::from_array([0.0, 0.0, 0.0, f32::INFINITY]),
];
/// A child with this bit is the number of a leaf. Any other is the index of a node.
const LEAF: u32 = 1 << 31;

/// A triangle or a patch, by its number.
type Part = (u32, Aabb);

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Node {
    bounds: AabbBatch,
    /// Zero for each child, and infinity in the lanes that have none.
    least_costs: f32x4,
    children: [u32; LANES],
}

pub(super) struct Bvh {
    nodes: Vec<Node>,
    bounds: Aabb,
}

impl Bvh {
    /// Builds a BVH from the bounding box of each part, of which there is at least one. It also gives the parts'
    /// numbers, in the order of the leaves. Each leaf but the last has `per_leaf` of them.
    pub fn new(parts: impl Iterator<Item = Aabb>, per_leaf: usize) -> (Self, Vec<u32>) {
        let mut parts: Vec<Part> = (0..).zip(parts).collect();
        let mut builder = Builder {
            nodes: Vec::new(),
            leaf_count: 0,
            per_leaf,
        };
        let (_, bounds) = builder.add_node(&mut parts);
        let mut nodes = builder.nodes;
        nodes.shrink_to_fit();
        (Self { nodes, bounds }, parts.iter().map(|part| part.0).collect())
    }

    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Visits the leaves whose boxes have a cost, such as a distance, of at most `limit`, which is finite. The
    /// cheaper children of each node come first, and `visit` may lower the limit.
    #[inline(always)]
    pub fn search(
        &self,
        mut limit: f32,
        costs: impl Fn(&AabbBatch) -> f32x4,
        mut visit: impl FnMut(usize, &mut f32),
    ) {
        self.search_node(0, &mut limit, &costs, &mut visit);
    }

    /// Each level quarters the leaves, so the recursion is at most a dozen deep.
    fn search_node(
        &self,
        index: u32,
        limit: &mut f32,
        costs_of: &impl Fn(&AabbBatch) -> f32x4,
        visit: &mut impl FnMut(usize, &mut f32),
    ) {
        let node = &self.nodes[index as usize];
        let mut costs = costs_of(&node.bounds) + node.least_costs;
        while costs.simd_le(f32x4::splat(*limit)).any() {
            let lane = lane_of_least(costs);
            costs += ONLY_LANE_INFINITE[lane];
            match node.children[lane] {
                child if child & LEAF != 0 => visit((child & !LEAF) as usize, limit),
                child => self.search_node(child, limit, costs_of, visit),
            }
        }
    }
}

struct Builder {
    nodes: Vec<Node>,
    leaf_count: u32,
    per_leaf: usize,
}

impl Builder {
    /// Gives the new node's index and bounds.
    fn add_node(&mut self, parts: &mut [Part]) -> (u32, Aabb) {
        let index = self.nodes.len();
        self.nodes.push(Node::default());
        let [[first, second], [third, fourth]] = self.halve(parts).map(|half| self.halve(half));
        let children = [first, second, third, fourth].map(|quarter| self.add_child(quarter));

        let present = children.iter().flatten().map(|&(_, bounds)| bounds);
        let bounds = present.reduce(Aabb::join).expect("a node has parts");
        let filled = children.map(|child| child.unwrap_or((0, bounds)));
        self.nodes[index] = Node {
            bounds: AabbBatch::new(filled.map(|(_, bounds)| bounds)),
            least_costs: f32x4::from_array(children.map(|child| child.map_or(f32::INFINITY, |_| 0.0))),
            children: filled.map(|(child, _)| child),
        };
        (index as u32, bounds)
    }

    fn add_child(&mut self, parts: &mut [Part]) -> Option<(u32, Aabb)> {
        if parts.len() > self.per_leaf {
            return Some(self.add_node(parts));
        }
        let bounds = parts.iter().map(|&(_, bounds)| bounds).reduce(Aabb::join)?;
        self.leaf_count += 1;
        Some((LEAF | (self.leaf_count - 1), bounds))
    }

    /// Splits the parts between whole leaves. Those of one leaf all stay in the first half.
    fn halve<'a>(&self, parts: &'a mut [Part]) -> [&'a mut [Part]; 2] {
        let middle = (parts.len().div_ceil(2 * self.per_leaf) * self.per_leaf).min(parts.len());
        if middle < parts.len() {
            let centers = Aabb::of(parts.iter().map(|(_, bounds)| bounds.center()));
            let axis = centers.size().max_position();
            let place = |bounds: &Aabb| bounds.min[axis] + bounds.max[axis];
            parts.select_nth_unstable_by(middle, |a, b| {
                place(&a.1).total_cmp(&place(&b.1)).then(a.0.cmp(&b.0))
            });
        }
        let (low, high) = parts.split_at_mut(middle);
        // The order inside a leaf breaks ties, so it must not be left to the standard library's selection.
        for leaf in [&mut *low, &mut *high]
            .into_iter()
            .filter(|half| half.len() <= self.per_leaf)
        {
            leaf.sort_unstable_by_key(|part| part.0);
        }
        [low, high]
    }
}
