//! Colliders to and from their stored types. Meshes and heightfields are named by their fingerprints.

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::store::body::{BodySpec, GeometryInstance, check_layer, check_scale, is_unit};
use super::store::colliders::ColliderRecord;
use super::store::owners::Owner;
use super::{Capabilities, ColliderId, Colliders, GeometryId, OwnerDef, ShapeKind, Tag, stored};
use crate::{Id, Result, check, snapshot};

/// What the check of stored colliders works out for their restore.
#[derive(Default)]
pub(crate) struct RestorePlan {
    geometry_by_fingerprint: FxHashMap<u64, GeometryId>,
    /// For each slot, whether the broad phase had a collider in it before the restore.
    was_indexed: Vec<bool>,
}

impl Colliders {
    pub(crate) fn capture(&self, section: &mut stored::Section) {
        section.next_serial = self.next_serial;
        let loaded = &mut section.loaded_geometry.0;
        loaded.clear();
        loaded.extend(self.geometries.iter().map(|(_, each)| each.fingerprint));
        section
            .owners
            .copy_from(&self.owners, |_, owner, _| stored::Owner::of(&owner.def));
        section
            .colliders
            .copy_from(&self.records, |id, record, _| self.capture_collider(id, record));
    }

    #[inline]
    pub(super) fn capture_collider(&self, id: ColliderId, record: &ColliderRecord) -> stored::Collider {
        let body = &self.bodies[id.index()];
        let spec = body.spec(record.offset);
        let geometry = body.has_geometry().then(|| {
            let instance = self.instances[&id.index()];
            stored::Geometry {
                fingerprint: self.geometries[instance.geometry].fingerprint,
                scale: instance.scale,
            }
        });
        stored::Collider {
            pivot: record.pivot,
            tag: record.tag.0,
            serial: record.serial,
            kind: spec.kind,
            half_extents: spec.half,
            radius: spec.radius,
            offset: spec.offset,
            rotation: spec.rotation,
            layer: spec.layer,
            enabled: spec.enabled,
            owner: spec.owner,
            geometry,
            is_trigger: spec.is_trigger,
            trigger_capabilities: self.triggers.get(&id.index()).map_or(0, |own| own.0),
        }
    }

    pub(crate) fn check_stored(&self, section: &stored::Section, plan: &mut RestorePlan) -> Result<()> {
        let loaded = &mut plan.geometry_by_fingerprint;
        loaded.clear();
        loaded.extend(
            self.geometries
                .iter()
                .map(|(id, geometry)| (geometry.fingerprint, id)),
        );

        for (_, collider) in section.colliders.iter() {
            let has_owner = collider.owner.is_none_or(|owner| section.owners.contains(owner));
            snapshot::ensure(has_owner && collider.is_sound(), "collider")?;
            let Some(stored::Geometry { fingerprint, scale }) = collider.geometry else {
                continue;
            };
            let geometry = *loaded.get(&fingerprint).ok_or_else(|| {
                snapshot::refusal(format_args!(
                    "needs a collider mesh or terrain that is not loaded (fingerprint {fingerprint:016x}); \
                     load the level that it was saved in first"
                ))
            })?;
            let half_extents = 0.5 * self.geometries[geometry].bounds().size() * scale.abs();
            let fits = check_scale(scale).is_ok() && half_extents == collider.half_extents;
            snapshot::ensure(fits, "collider")?;
        }
        Ok(())
    }

    /// Updates the broad phase rather than rebuilding it, since a rollback changes little.
    pub(crate) fn restore(&mut self, section: &stored::Section, plan: &mut RestorePlan) {
        plan.was_indexed.clear();
        for slot in 0..self.records.slot_count() {
            let is_indexed = self.records.at(slot).is_some();
            plan.was_indexed.push(is_indexed);
            if is_indexed && section.colliders.at(slot).is_none() {
                self.broad_phase.remove(slot);
            }
        }
        self.next_serial = section.next_serial;
        self.owners
            .restore_from(&section.owners, |_, owner, _| Owner::new(owner.def()));
        self.records
            .restore_from(&section.colliders, |_, collider, _| collider.record());
        self.instances.clear();
        self.triggers.clear();
        for (_, geometry) in self.geometries.iter_mut() {
            geometry.users = 0;
        }

        for (id, collider) in section.colliders.iter() {
            let instance = collider.geometry.map(|geometry| GeometryInstance {
                geometry: plan.geometry_by_fingerprint[&geometry.fingerprint],
                scale: geometry.scale,
            });
            let trigger_capabilities = Capabilities(collider.trigger_capabilities);
            self.attach(id, &collider.spec(), instance, trigger_capabilities);
            if plan.was_indexed.get(id.index()) == Some(&true) {
                self.update_broad_phase(id);
            } else {
                self.add_to_broad_phase(id);
            }
        }
    }
}

impl stored::Owner {
    #[inline]
    pub(super) fn of(def: &OwnerDef) -> Self {
        Self {
            tag: def.tag.0,
            capabilities: def.capabilities.0,
            carrier: def.carrier,
        }
    }

    #[inline]
    fn def(&self) -> OwnerDef {
        OwnerDef {
            tag: Tag(self.tag),
            capabilities: Capabilities(self.capabilities),
            carrier: self.carrier,
        }
    }
}

impl stored::Collider {
    #[inline]
    fn record(&self) -> ColliderRecord {
        ColliderRecord {
            pivot: self.pivot,
            tag: Tag(self.tag),
            serial: self.serial,
            offset: self.offset,
            siblings: Default::default(),
        }
    }

    #[inline]
    fn spec(&self) -> BodySpec {
        BodySpec {
            kind: self.kind,
            half: self.half_extents,
            radius: self.radius,
            offset: self.offset,
            rotation: self.rotation,
            layer: self.layer,
            enabled: self.enabled,
            owner: self.owner,
            is_trigger: self.is_trigger,
        }
    }

    fn is_sound(&self) -> bool {
        let long_sides = self.half_extents.cmpgt(Vec3::ZERO).bitmask().count_ones();
        let fits_kind = match self.kind {
            ShapeKind::Sphere => long_sides == 0,
            ShapeKind::Capsule => long_sides <= 1,
            ShapeKind::Box | ShapeKind::Geometry => self.radius == 0.0,
        };
        fits_kind
            && self.geometry.is_some() == (self.kind == ShapeKind::Geometry)
            && check::position("pivot", self.pivot).is_ok()
            && self.spec().check_scaled().is_ok()
            && is_unit(self.rotation)
            && check_layer(self.layer.into()).is_ok()
    }
}
