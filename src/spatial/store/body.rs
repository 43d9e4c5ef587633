//! A collider's shape after Unity's scaling rules, and the checks of its definition.

use std::ops::RangeInclusive;

use glam::{Quat, Vec3};

use crate::arena::Arena;
use crate::limits::{LAYER_COUNT, MAX_LENGTH};
use crate::spatial::geometry::Geometry;
use crate::spatial::shapes::rounded_box::{RoundedBox, rotate};
use crate::spatial::{ColliderDef, ColliderId, GeometryId, OwnerId, Shape, ShapeKind};
use crate::{Error, Result, check};

const TRIGGER_BIT: u8 = 1 << 7;

/// All that a query needs of a collider, in one cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Body {
    /// The collider's shape. For a mesh or a heightfield, this is its bounding box.
    pub rounded_box: RoundedBox,
    /// The [`ShapeKind`], with [`TRIGGER_BIT`] set for a trigger.
    kind: u8,
    pub layer: u8,
    pub enabled: bool,
    /// The owner's capabilities, folded into one byte. Zero means that the collider is scenery.
    pub capability_summary: u8,
    pub id: ColliderId,
    pub owner: Option<OwnerId>,
}

const _: () = assert!(size_of::<Body>() == 64);

impl Body {
    pub fn new(id: ColliderId, spec: &BodySpec, pivot: Vec3, capability_summary: u8) -> Self {
        let center = center_of(pivot, spec.rotation, spec.offset);
        Self {
            rounded_box: RoundedBox {
                center,
                radius: spec.radius,
                rotation: spec.rotation,
                half: spec.half,
            },
            kind: spec.kind as u8 | if spec.is_trigger { TRIGGER_BIT } else { 0 },
            layer: spec.layer,
            enabled: spec.enabled,
            capability_summary,
            id,
            owner: spec.owner,
        }
    }

    pub fn kind(&self) -> ShapeKind {
        ShapeKind::from_repr((self.kind & !TRIGGER_BIT).into()).expect("the kind came from the enum")
    }

    #[inline]
    pub fn has_geometry(&self) -> bool {
        self.kind & !TRIGGER_BIT == ShapeKind::Geometry as u8
    }

    #[inline]
    pub fn is_trigger(&self) -> bool {
        self.kind & TRIGGER_BIT != 0
    }

    pub fn spec(&self, offset: Vec3) -> BodySpec {
        let RoundedBox {
            radius,
            rotation,
            half,
            ..
        } = self.rounded_box;
        let Self {
            layer,
            enabled,
            owner,
            ..
        } = *self;
        BodySpec {
            kind: self.kind(),
            half,
            radius,
            offset,
            rotation,
            layer,
            enabled,
            owner,
            is_trigger: self.is_trigger(),
        }
    }
}

/// The centre of a shape in the world. Most colliders have no offset, and testing the offset's bits finds
/// that out with one branch.
#[inline(always)]
pub(super) fn center_of(pivot: Vec3, rotation: Quat, offset: Vec3) -> Vec3 {
    if offset.x.to_bits() | offset.y.to_bits() | offset.z.to_bits() == 0 {
        pivot
    } else {
        pivot + rotate(rotation, offset)
    }
}

/// The geometry that a collider uses, and at what scale.
#[derive(Clone, Copy)]
pub(crate) struct GeometryInstance {
    pub geometry: GeometryId,
    pub scale: Vec3,
}

/// A checked and scaled definition, from which a [`Body`] is made.
#[derive(Clone, Copy)]
pub(crate) struct BodySpec {
    pub kind: ShapeKind,
    pub half: Vec3,
    pub radius: f32,
    /// The offset from the pivot to the centre, before rotation.
    pub offset: Vec3,
    pub rotation: Quat,
    pub layer: u8,
    pub enabled: bool,
    pub owner: Option<OwnerId>,
    pub is_trigger: bool,
}

impl BodySpec {
    /// Checks everything about a definition but its owner.
    pub fn of(def: &ColliderDef, geometries: &Arena<GeometryId, Geometry>) -> Result<Self> {
        check::position("position", def.position)?;
        check::position("center", def.center)?;
        check_scale(def.scale)?;
        check_layer(def.state.layer)?;
        let scale = def.scale.abs();
        let mut center = def.center;
        let (kind, half, radius) = match def.shape {
            Shape::Sphere { radius } => {
                check::length("radius", radius)?;
                (ShapeKind::Sphere, Vec3::ZERO, radius * scale.max_element())
            }
            Shape::Box { size } => {
                check_size("size", size)?;
                (ShapeKind::Box, 0.5 * size * scale, 0.0)
            }
            Shape::Capsule { radius, height, axis } => {
                check::length("radius", radius)?;
                check::length("height", height)?;
                let along = Vec3::AXES[axis as usize];
                let radius = radius * (scale * (1.0 - along)).max_element();
                (
                    ShapeKind::Capsule,
                    (0.5 * height * scale * along - radius).max(Vec3::ZERO),
                    radius,
                )
            }
            Shape::Geometry(id) => {
                let bounds = geometries.get(id)?.bounds();
                center += bounds.center();
                (ShapeKind::Geometry, 0.5 * bounds.size() * scale, 0.0)
            }
        };
        check_rotation(def.rotation)?;
        let spec = Self {
            kind,
            half,
            radius,
            offset: center * def.scale,
            rotation: unit(def.rotation),
            layer: def.state.layer as u8,
            enabled: def.state.enabled,
            owner: def.owner,
            is_trigger: def.is_trigger,
        };
        spec.check_scaled().map(|()| spec)
    }

    pub fn check_scaled(&self) -> Result<()> {
        check::length("the scaled radius", self.radius)?;
        check_size("half of the scaled size", self.half)?;
        check::position("the scaled center", self.offset)
    }
}

pub(crate) fn check_layer(layer: u32) -> Result<()> {
    check::within("layer", layer, 0..=LAYER_COUNT - 1)
}

pub(crate) fn check_size(name: &str, size: Vec3) -> Result<()> {
    if size.cmpge(Vec3::ZERO).all() && size.cmple(Vec3::splat(MAX_LENGTH)).all() {
        return Ok(());
    }
    Err(Error::invalid(
        name,
        size,
        format_args!("from 0 to {MAX_LENGTH} on each axis"),
    ))
}

pub(crate) fn check_scale(scale: Vec3) -> Result<()> {
    if scale.abs().cmple(Vec3::splat(MAX_LENGTH)).all() {
        return Ok(());
    }
    Err(Error::invalid(
        "scale",
        scale,
        format_args!("from -{MAX_LENGTH} to {MAX_LENGTH} on each axis"),
    ))
}

#[inline]
pub(crate) fn check_rotation(rotation: Quat) -> Result<()> {
    const SAFE_TO_NORMALISE: RangeInclusive<f32> = 1.0e-6..=1.0e6;
    if SAFE_TO_NORMALISE.contains(&rotation.length_squared()) {
        return Ok(());
    }
    Err(Error::invalid(
        "rotation",
        rotation,
        "a quaternion of about length 1",
    ))
}

#[inline]
pub(crate) fn is_unit(rotation: Quat) -> bool {
    const ROUNDING: f32 = 2.0e-6;
    (rotation.length_squared() - 1.0).abs() <= ROUNDING
}

#[inline]
pub(crate) fn unit(rotation: Quat) -> Quat {
    if is_unit(rotation) {
        rotation
    } else {
        rotation.normalize()
    }
}
