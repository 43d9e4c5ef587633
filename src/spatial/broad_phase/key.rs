//! What the broad phase knows of a collider, by which it filters without reading it.

use crate::id::INDEX_BITS;
use crate::spatial::{Capabilities, Layers, QueryFilter, Tag};

/// What filters test about a collider, including what it inherits from its owner.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Class {
    tag: Tag,
    capabilities: u32,
    /// The layer, plus 32 if the collider is disabled.
    layer_and_state: u32,
}

impl Class {
    #[inline]
    pub fn new(layer: u32, enabled: bool, tag: Tag, capabilities: Capabilities) -> Self {
        Self {
            tag,
            capabilities: capabilities.0,
            layer_and_state: layer + if enabled { 0 } else { u32::BITS },
        }
    }
}

/// A collider's slot, layer and enabled flag in one word, with a flag for scenery. *Scenery* is a collider
/// without any capability, such as a wall.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ProxyKey(pub u32);

impl ProxyKey {
    /// The scenery flag is the sign bit, which one SIMD instruction reads from four keys.
    const SCENERY: u32 = 1 << 31;

    pub fn new(slot: usize, class: Class) -> Self {
        let scenery = if class.capabilities == 0 { Self::SCENERY } else { 0 };
        Self(scenery | class.layer_and_state << INDEX_BITS | slot as u32)
    }

    #[inline]
    pub fn slot(self) -> usize {
        (self.0 & ((1 << INDEX_BITS) - 1)) as usize
    }

    pub fn is_scenery(self) -> bool {
        self.0 & Self::SCENERY != 0
    }

    #[inline]
    pub fn layer_bit(self) -> u64 {
        1 << ((self.0 >> INDEX_BITS) % u64::BITS)
    }
}

/// The part of a query's filter that the broad phase knows. It always applies the layers, and the rest where that
/// saves work.
#[derive(Clone, Copy)]
pub(crate) struct KeyFilter {
    /// The layers of enabled colliders in the low half, and of disabled ones in the high half.
    pub(super) layer_bits: u64,
    /// Whether a search near a point skips scenery.
    pub skips_scenery: bool,
    tag: Tag,
    capabilities: Capabilities,
}

impl KeyFilter {
    #[inline]
    pub fn new(filter: &QueryFilter) -> Self {
        let enabled = u64::from(filter.layers.0);
        let disabled = if filter.include_disabled { enabled } else { 0 };
        Self {
            layer_bits: disabled << u32::BITS | enabled,
            skips_scenery: filter.capabilities != Capabilities::NONE,
            tag: filter.tag,
            capabilities: filter.capabilities,
        }
    }

    #[inline]
    pub fn enabled_in(layers: Layers) -> Self {
        Self::new(&QueryFilter::layers(layers))
    }

    /// The bits of a key that rule its collider out of a search near a point.
    #[inline]
    pub(super) fn refused_bits(&self) -> u32 {
        if self.skips_scenery { ProxyKey::SCENERY } else { 0 }
    }

    pub(super) fn takes(&self, class: Class) -> bool {
        self.layer_bits >> class.layer_and_state & 1 != 0
            && (self.tag == Tag::NONE || self.tag == class.tag)
            && Capabilities(class.capabilities).contains(self.capabilities)
            && !(self.skips_scenery && class.capabilities == 0)
    }
}
