//! Areas, and what a metre costs in each.

use serde::{Deserialize, Serialize};

use super::plane::lesser;
use super::{AreaMask, Mesh};
use crate::limits::{MAX_AREA_COST, MAX_AREAS};
use crate::{Result, check};

pub(super) type AreaCosts = [f32; MAX_AREAS as usize];
pub(super) const PLAIN_COSTS: AreaCosts = [1.0; MAX_AREAS as usize];

pub(super) fn check_area(area: u32) -> Result<()> {
    check::within("area", area, 0..=MAX_AREAS - 1)
}

pub(super) fn check_cost(cost: f32) -> Result<()> {
    check::within("cost", cost, 1.0..=MAX_AREA_COST)
}

pub(super) fn check_optional_cost(cost: f32) -> Result<()> {
    if cost == 0.0 {
        return Ok(());
    }
    check::within("a cost that is not 0", cost, 1.0..=MAX_AREA_COST)
}

/// The accepted area cost that is nearest to any number, for hosts whose own costs have no limits.
/// As in Unity, a cost below 1 counts as 1. So does NaN.
pub fn clamp_area_cost(cost: f32) -> f32 {
    if cost > 1.0 {
        lesser(cost, MAX_AREA_COST)
    } else {
        1.0
    }
}

impl Mesh {
    /// The cost of walking one metre in an area.
    pub fn area_cost(&self, area: u32) -> Result<f32> {
        check_area(area).map(|()| self.costs[area as usize])
    }

    /// Whether every area of the mesh has the same cost.
    pub fn has_uniform_costs(&self) -> bool {
        let pricing = self.pricing(AreaMask::ALL.into());
        pricing.cheapest.has_all(pricing.present.0)
    }

    #[inline]
    pub(super) fn pricing(&self, filter: PathFilter) -> Pricing {
        let mut pricing = Pricing {
            mask: filter.mask,
            costs: self.costs,
            present: AreaMask(self.zones.areas()),
            least: f32::MAX,
            cheapest: AreaMask(0),
        };
        if let Some(own) = filter.costs {
            for (cost, &own) in pricing.costs.iter_mut().zip(&own.0) {
                *cost = if own == 0.0 { *cost } else { own };
            }
        }
        pricing.least = pricing
            .present
            .areas()
            .map(|area| pricing.cost(area))
            .fold(f32::MAX, lesser);
        pricing.cheapest = pricing.areas_up_to(pricing.least);
        pricing
    }
}

/// What a metre costs one walker in some areas, in place of what it costs on the mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OwnAreaCosts(AreaCosts);

impl OwnAreaCosts {
    /// Sets the cost of an area, from 1 up. At 0, the mesh's cost counts again.
    pub fn set(&mut self, area: u32, cost: f32) -> Result<()> {
        check_area(area)?;
        check_optional_cost(cost)?;
        // This turns a negative zero into the zero that a new table has.
        self.0[area as usize] = cost.abs();
        Ok(())
    }

    /// The cost of an area, or 0 if the mesh's cost counts.
    pub fn get(&self, area: u32) -> Result<f32> {
        check_area(area).map(|()| self.0[area as usize])
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.0.iter().all(|&cost| check_optional_cost(cost).is_ok())
    }

    /// A hash that is the same on every platform.
    pub(crate) fn digest(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(self.0.map(f32::to_le_bytes).as_flattened())
    }
}

/// Where a path may lead, and what that costs. An [`AreaMask`] converts into one with the mesh's costs.
#[derive(Clone, Copy, Debug, Default)]
pub struct PathFilter<'a> {
    /// The areas that the path may enter.
    pub mask: AreaMask,
    /// The costs that take the place of the mesh's, if any.
    pub costs: Option<&'a OwnAreaCosts>,
}

impl From<AreaMask> for PathFilter<'_> {
    #[inline]
    fn from(mask: AreaMask) -> Self {
        Self { mask, costs: None }
    }
}

/// A filter as it applies to one mesh.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Pricing {
    pub mask: AreaMask,
    costs: AreaCosts,
    /// The areas that the mesh and its links have.
    pub present: AreaMask,
    /// The lowest cost of those, and the areas that have it.
    pub least: f32,
    pub cheapest: AreaMask,
}

impl Pricing {
    /// The cost of a metre in an area.
    #[inline]
    pub fn cost(&self, area: u8) -> f32 {
        self.costs[usize::from(area) % self.costs.len()]
    }

    /// The areas in which a metre costs no more than `most`.
    #[inline]
    pub fn areas_up_to(&self, most: f32) -> AreaMask {
        let cheap = self.present.areas().filter(|&area| self.cost(area) <= most);
        AreaMask(cheap.fold(0, |all, area| all | 1 << area))
    }
}
