//! Adding, moving, changing and removing colliders.

use glam::{Quat, Vec3};
use rustc_hash::FxHashMap;

use super::body::{Body, BodySpec, GeometryInstance, center_of, check_layer, check_rotation, is_unit, unit};
use super::owners::{Owner, Siblings};
use crate::arena::Arena;
use crate::limits::MAX_COORDINATE;
use crate::spatial::broad_phase::BroadPhase;
use crate::spatial::geometry::Geometry;
use crate::spatial::{
    Capabilities, ColliderDef, ColliderId, ColliderMeshDef, ColliderState, GeometryId, HeightfieldDef,
    OwnerId, Shape, ShapeKind, Tag,
};
use crate::spatial::{reserve_gently, slot_in};
use crate::{Error, ErrorKind, Id, Result, check};

/// A collider's new position and rotation. To change its scale, set its definition again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColliderMove {
    /// The collider to move.
    pub collider: ColliderId,
    /// The new position of the collider's transform, in metres.
    pub position: Vec3,
    /// The new rotation of the collider's transform.
    pub rotation: Quat,
}

/// A collider as it stands in the world, after scaling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColliderInfo {
    /// The kind of shape that the collider has.
    pub kind: ShapeKind,
    /// The position of the collider's transform, in metres.
    pub position: Vec3,
    /// The rotation of the collider's transform.
    pub rotation: Quat,
    /// The centre of the collider's shape in the world, in metres.
    pub center: Vec3,
    /// Half the size, in metres, of a box, of a mesh's bounding box, or of the segment between a capsule's
    /// caps.
    pub half_extents: Vec3,
    /// The radius of a sphere or a capsule, in metres.
    pub radius: f32,
    /// The collider's layer, its own tag, and whether it is enabled.
    pub state: ColliderState,
    /// The object that the collider belongs to.
    pub owner: Option<OwnerId>,
    /// Whether the collider is a trigger.
    pub is_trigger: bool,
}

/// The part of a collider that few queries need.
pub(crate) struct ColliderRecord {
    pub pivot: Vec3,
    pub tag: Tag,
    /// How many colliders were added before this one, which breaks ties.
    pub serial: u64,
    pub offset: Vec3,
    pub siblings: Siblings,
}

/// A world's colliders, their owners, and the meshes and heightfields that they share.
#[derive(Default)]
pub struct Colliders {
    pub(crate) records: Arena<ColliderId, ColliderRecord>,
    /// Each collider's body, by slot. The body in an empty slot is out of date.
    pub(crate) bodies: Vec<Body>,
    /// The geometry and scale of each mesh or heightfield collider, by slot.
    pub(crate) instances: FxHashMap<usize, GeometryInstance>,
    /// The capabilities that each trigger has itself, by slot.
    pub(crate) triggers: FxHashMap<usize, Capabilities>,
    pub(crate) owners: Arena<OwnerId, Owner>,
    pub(crate) geometries: Arena<GeometryId, Geometry>,
    pub(crate) broad_phase: BroadPhase,
    pub(crate) next_serial: u64,
    /// Working memory for removing an owner's colliders.
    pub(super) removal_scratch: Vec<ColliderId>,
}

impl Colliders {
    /// The number of colliders.
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Whether there is no collider.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the collider still exists.
    pub fn exists(&self, id: ColliderId) -> bool {
        self.records.contains(id)
    }

    /// Where a collider is, and how large after scaling.
    pub fn info(&self, id: ColliderId) -> Result<ColliderInfo> {
        let record = self.records.get(id)?;
        let body = &self.bodies[id.index()];
        Ok(ColliderInfo {
            kind: body.kind(),
            position: record.pivot,
            rotation: body.rounded_box.rotation,
            center: body.rounded_box.center,
            half_extents: body.rounded_box.half,
            radius: body.rounded_box.radius,
            state: ColliderState {
                layer: body.layer.into(),
                tag: record.tag,
                enabled: body.enabled,
            },
            owner: body.owner,
            is_trigger: body.is_trigger(),
        })
    }

    /// Adds a collider.
    pub fn add(&mut self, def: &ColliderDef) -> Result<ColliderId> {
        self.records.ensure_room(1)?;
        let spec = self.spec_of(def)?;
        self.records.reserve_gently();
        let id = self.records.insert(ColliderRecord {
            pivot: def.position,
            tag: def.state.tag,
            serial: self.next_serial,
            offset: spec.offset,
            siblings: Siblings::default(),
        });
        self.next_serial = self.next_serial.wrapping_add(1);
        self.attach(id, &spec, instance_of(def), def.trigger_capabilities);
        self.add_to_broad_phase(id);
        Ok(id)
    }

    /// Adds colliders, and appends their ids to `ids`.
    pub fn add_all(&mut self, defs: &[ColliderDef], ids: &mut Vec<ColliderId>) -> Result<()> {
        self.records.ensure_room(defs.len())?;
        check::each("defs", defs, |def| self.spec_of(def).map(drop))?;
        let new_slots = (self.len() + defs.len()).saturating_sub(self.bodies.len());
        reserve_gently(&mut self.bodies, new_slots);
        for def in defs {
            ids.push(self.add(def)?);
        }
        Ok(())
    }

    /// Changes everything about a collider but its id and its place in the order of registration.
    pub fn set_def(&mut self, id: ColliderId, def: &ColliderDef) -> Result<()> {
        let spec = self.spec_of(def)?;
        let record = self.records.get_mut(id)?;
        (record.pivot, record.tag) = (def.position, def.state.tag);
        self.detach(id);
        self.attach(id, &spec, instance_of(def), def.trigger_capabilities);
        self.update_broad_phase(id);
        Ok(())
    }

    /// [`set_def`](Self::set_def) for many colliders.
    pub fn set_defs(&mut self, changes: &[(ColliderId, ColliderDef)]) -> Result<()> {
        check::each("changes", changes, |(id, def)| {
            self.records.get(*id).and(self.spec_of(def)).map(drop)
        })?;
        changes.iter().try_for_each(|(id, def)| self.set_def(*id, def))
    }

    /// Changes the layers and tags of colliders, and whether they are enabled.
    pub fn set_states(&mut self, changes: &[(ColliderId, ColliderState)]) -> Result<()> {
        check::each("changes", changes, |(id, state)| {
            self.records.get(*id).and(check_layer(state.layer))
        })?;
        for &(id, state) in changes {
            self.records[id].tag = state.tag;
            let body = &mut self.bodies[id.index()];
            (body.layer, body.enabled) = (state.layer as u8, state.enabled);
            self.update_broad_phase(id);
        }
        Ok(())
    }

    /// Moves a collider.
    pub fn move_to(&mut self, collider: ColliderId, position: Vec3, rotation: Quat) -> Result<()> {
        self.check_move(&ColliderMove {
            collider,
            position,
            rotation,
        })?;
        self.place(collider, position, rotation);
        Ok(())
    }

    /// Moves colliders. A collider that is listed twice ends where its last move puts it.
    pub fn move_all(&mut self, moves: &[ColliderMove]) -> Result<()> {
        if !moves.iter().all(|step| self.is_plainly_valid(step)) {
            check::each("moves", moves, |step| self.check_move(step))?;
        }
        for step in moves {
            self.place(step.collider, step.position, step.rotation);
        }
        Ok(())
    }

    /// A branch-free test that nearly every valid move passes.
    #[inline(always)]
    fn is_plainly_valid(&self, step: &ColliderMove) -> bool {
        let is_in_bounds = step.position.abs().cmple(Vec3::splat(MAX_COORDINATE)).all();
        self.exists(step.collider) & is_in_bounds & is_unit(step.rotation)
    }

    fn check_move(&self, step: &ColliderMove) -> Result<()> {
        self.records.get(step.collider)?;
        check::position("position", step.position)?;
        check_rotation(step.rotation)
    }

    /// Moves a collider, if it still exists, to a pose that is known to be within the limits.
    #[inline(always)]
    pub(crate) fn place(&mut self, id: ColliderId, position: Vec3, rotation: Quat) {
        let Some(record) = self.records.find_mut(id) else {
            return;
        };
        let rotation = unit(rotation);
        let center = center_of(position, rotation, record.offset);
        let rounded_box = &mut self.bodies[id.index()].rounded_box;
        let from = rounded_box.center;
        (record.pivot, rounded_box.center, rounded_box.rotation) = (position, center, rotation);
        self.broad_phase.move_to(id.index(), from, rounded_box);
    }

    /// Removes a collider. Its owner stays.
    pub fn remove(&mut self, id: ColliderId) -> Result<()> {
        self.records.get(id)?;
        self.detach(id);
        self.broad_phase.remove(id.index());
        self.records.remove(id).map(drop)
    }

    /// Removes colliders. A collider that is listed twice is removed once.
    pub fn remove_all(&mut self, ids: &[ColliderId]) -> Result<()> {
        check::each("ids", ids, |&id| self.records.get(id).map(drop))?;
        for &id in ids {
            if self.exists(id) {
                self.remove(id)?;
            }
        }
        Ok(())
    }

    /// Loads a mesh, for any number of colliders to use.
    pub fn add_mesh(&mut self, def: &ColliderMeshDef) -> Result<GeometryId> {
        self.geometries.ensure_room(1)?;
        Ok(self.geometries.insert(Geometry::mesh(def)?))
    }

    /// Loads a heightfield, for any number of colliders to use.
    pub fn add_heightfield(&mut self, def: &HeightfieldDef) -> Result<GeometryId> {
        self.geometries.ensure_room(1)?;
        Ok(self.geometries.insert(Geometry::heightfield(def)?))
    }

    /// Frees a mesh or a heightfield that no collider uses.
    pub fn remove_geometry(&mut self, id: GeometryId) -> Result<()> {
        let users = self.geometries.get(id)?.users;
        if users > 0 {
            let message = format_args!(
                "{users} colliders still use geometry {:?}; remove them first",
                id.raw()
            );
            return Err(Error::new(ErrorKind::WrongState, message));
        }
        self.geometries.remove(id).map(drop)
    }

    pub(crate) fn check_shift(&self, offset: Vec3) -> Result<()> {
        let mut records = self.records.iter();
        records.try_for_each(|(_, record)| check::position("a shifted collider", record.pivot + offset))
    }

    pub(crate) fn shift(&mut self, offset: Vec3) {
        self.broad_phase = BroadPhase::default();
        for slot in 0..self.bodies.len() {
            let body = &mut self.bodies[slot];
            let id = body.id;
            if let Some(record) = self.records.find_mut(id).filter(|_| id.index() == slot) {
                record.pivot += offset;
                *body = Body::new(
                    id,
                    &body.spec(record.offset),
                    record.pivot,
                    body.capability_summary,
                );
                self.add_to_broad_phase(id);
            }
        }
    }

    fn spec_of(&self, def: &ColliderDef) -> Result<BodySpec> {
        if let Some(owner) = def.owner {
            self.owners.get(owner)?;
        }
        BodySpec::of(def, &self.geometries)
    }

    /// Gives a record its body, its owner and its geometry. The caller updates the broad phase.
    pub(crate) fn attach(
        &mut self,
        id: ColliderId,
        spec: &BodySpec,
        instance: Option<GeometryInstance>,
        trigger_capabilities: Capabilities,
    ) {
        let summary = spec
            .owner
            .map_or(0, |owner| self.owners[owner].def.capabilities.summary());
        let record = &mut self.records[id];
        record.offset = spec.offset;
        let body = Body::new(id, spec, record.pivot, summary);
        *slot_in(&mut self.bodies, id.index(), body) = body;
        self.link(id);
        if spec.is_trigger {
            self.triggers.insert(id.index(), trigger_capabilities);
        }
        if let Some(instance) = instance {
            self.geometries[instance.geometry].users += 1;
            self.instances.insert(id.index(), instance);
        }
    }

    fn detach(&mut self, id: ColliderId) {
        self.unlink(id);
        self.triggers.remove(&id.index());
        if let Some(instance) = self.instances.remove(&id.index()) {
            self.geometries[instance.geometry].users -= 1;
        }
    }
}

fn instance_of(def: &ColliderDef) -> Option<GeometryInstance> {
    let Shape::Geometry(geometry) = def.shape else {
        return None;
    };
    Some(GeometryInstance {
        geometry,
        scale: def.scale,
    })
}
