//! The area costs that an agent has in place of its mesh's.

use super::Agent;
use crate::navmesh::{OwnAreaCosts, PathFilter};

#[derive(Clone, Debug, Default)]
pub(crate) struct AgentAreaCosts {
    pub costs: OwnAreaCosts,
    /// Agents share searches by this.
    pub digest: u64,
}

impl Agent {
    #[inline]
    pub fn path_filter(&self) -> PathFilter<'_> {
        PathFilter {
            mask: self.def.mask(),
            costs: self.area_costs.as_ref().map(|own| &own.costs),
        }
    }

    pub fn own_area_costs(&self) -> OwnAreaCosts {
        self.path_filter().costs.copied().unwrap_or_default()
    }

    pub fn set_area_costs(&mut self, costs: &OwnAreaCosts) {
        if *costs == OwnAreaCosts::default() {
            self.area_costs = None;
        } else {
            let own = self.area_costs.get_or_insert_default();
            (own.costs, own.digest) = (*costs, costs.digest());
        }
    }
}
