//! The rounded box. Spheres, capsules and boxes are all special cases of it, so most tests need no branch on
//! the kind of shape.

use glam::{Quat, Vec3};

/// Replaces a zero component of a direction before a division.
pub(super) const TINY_COMPONENT: f32 = 1.0e-20;

/// Bounding volumes are grown by this share of their size, and by this many metres.
const BOUNDS_MARGIN: f32 = 1.0e-4;

/// A half-line, or the path of a sphere's centre. The direction has length 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
}

impl Ray {
    #[inline]
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// The ray from one point to another, and the distance between them.
    pub fn between(origin: Vec3, end: Vec3) -> (Self, f32) {
        let (direction, length) = (end - origin).normalize_and_length();
        (Self { origin, direction }, length)
    }

    /// A bound, in metres, on how far rounding may have moved the ray when it was transformed into a shape's
    /// space.
    #[inline]
    pub fn rounding(&self) -> f32 {
        const LEAST: f32 = 1.0e-5;
        const PER_METRE: f32 = 1.0e-6;
        LEAST + PER_METRE * self.origin.abs().max_element()
    }

    /// One over each component of the direction, kept finite so that no product with it is NaN.
    #[inline]
    pub fn inverse_direction(&self) -> Vec3 {
        self.direction.map(|component| {
            1.0 / if component.abs() < TINY_COMPONENT {
                TINY_COMPONENT
            } else {
                component
            }
        })
    }
}

/// Where a cast first touches a shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    pub distance: f32,
    pub normal: Vec3,
}

/// The points within `radius` of a box. A sphere's box is a point, and a capsule's is a segment.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct RoundedBox {
    pub center: Vec3,
    pub radius: f32,
    pub rotation: Quat,
    pub half: Vec3,
}

impl RoundedBox {
    #[inline]
    pub fn to_local(self, point: Vec3) -> Vec3 {
        rotate(self.rotation.conjugate(), point - self.center)
    }

    #[inline]
    pub fn local_ray(&self, ray: &Ray) -> Ray {
        Ray {
            origin: self.to_local(ray.origin),
            direction: rotate(self.rotation.conjugate(), ray.direction),
        }
    }

    /// A little more than the distance to the farthest point, so that rounding never hides a hit.
    pub fn bounding_radius(&self) -> f32 {
        (self.half.length() + self.radius) * (1.0 + BOUNDS_MARGIN) + BOUNDS_MARGIN
    }

    /// How far the shape reaches from its centre along each of the world's axes.
    pub fn reach(&self) -> Vec3 {
        let sides = [0, 1, 2].map(|axis| rotate(self.rotation, Vec3::AXES[axis]).abs() * self.half[axis]);
        sides.iter().sum::<Vec3>() + self.radius
    }

    /// A little more than [`reach`](Self::reach), so that rounding never hides a hit.
    pub fn bounding_half_extents(&self) -> Vec3 {
        self.reach() + (self.bounding_radius() + 1.0) * BOUNDS_MARGIN
    }

    /// A bound, in metres, on how far rounding may have left a mesh outside this, its bounding box.
    #[inline]
    pub fn rounding(&self) -> f32 {
        const LEAST: f32 = 1.0e-3;
        const PER_METRE: f32 = 1.0e-5;
        LEAST + PER_METRE * self.half.element_sum()
    }

    pub fn volume(&self) -> f32 {
        let pi_r_squared = std::f32::consts::PI * self.radius * self.radius;
        let rounded = pi_r_squared * (4.0 / 3.0 * self.radius + 2.0 * self.half.element_sum());
        8.0 * self.half.element_product() + rounded
    }

    /// The distance from a point to the surface, or zero for a point inside.
    #[inline]
    pub fn distance(&self, point: Vec3) -> f32 {
        self.local_distance(self.to_local(point))
    }

    #[inline]
    fn local_distance(&self, local: Vec3) -> f32 {
        let outside = (local.abs() - self.half).max(Vec3::ZERO);
        not_negative(outside.length() - self.radius)
    }

    /// The nearest point of the shape, which is `point` itself if that is inside.
    #[inline]
    pub fn closest_point(&self, point: Vec3) -> Vec3 {
        let local = self.to_local(point);
        let to_core = self.nearest_in_core(local) - local;
        let length = to_core.length();
        if length <= self.radius {
            return point;
        }
        point + rotate(self.rotation, to_core) * (1.0 - self.radius / length)
    }

    /// The offset from a point to the nearest point of the box that the radius is added to, and its length.
    #[inline(always)]
    pub fn offset_to_core(&self, point: Vec3) -> (Vec3, f32) {
        let local = self.to_local(point);
        let offset = self.nearest_in_core(local) - local;
        // Measured before the rotation, so that the processor works on both at once.
        (rotate(self.rotation, offset), offset.length())
    }

    #[inline]
    fn nearest_in_core(&self, local: Vec3) -> Vec3 {
        local.max(-self.half).min(self.half)
    }

    /// Where a sphere that moves along `ray` first touches. A ray that starts inside touches nothing.
    #[inline]
    pub fn cast(&self, ray: &Ray, radius: f32, limit: f32) -> Option<Impact> {
        let ray = self.local_ray(ray);
        let gap = self.local_distance(ray.origin);
        let distance = if gap == 0.0 {
            return None;
        } else if gap <= radius {
            0.0
        } else if self.radius > 0.0 {
            enter_capsule(&ray, self.half, self.radius + radius)?
        } else if radius > 0.0 {
            advance_sphere(&ray, radius, limit, |point| self.nearest_in_core(point))?
        } else {
            return self.raycast(&ray, limit);
        };
        (distance <= limit).then(|| Impact {
            distance,
            normal: rotate(self.rotation, self.local_normal(ray.at(distance))),
        })
    }

    /// Where a ray in the box's own space enters the box from outside.
    ///
    /// The face is chosen on a box that is grown by the rounding error, so no ray slips between two boxes
    /// that touch.
    #[inline]
    fn raycast(&self, ray: &Ray, limit: f32) -> Option<Impact> {
        let inverse = ray.inverse_direction();
        let (heading, slack) = (inverse.signum(), ray.rounding() * inverse.abs());
        let entries = (-self.half * heading - ray.origin) * inverse;
        let leave = ((self.half * heading - ray.origin) * inverse + slack).min_element();
        let face = (entries - slack).max_position();
        let distance = entries[face];
        (0.0..=limit.min(leave)).contains(&distance).then(|| Impact {
            distance: distance.abs(),
            normal: rotate(self.rotation, Vec3::AXES[face] * -heading[face]),
        })
    }

    fn local_normal(&self, local: Vec3) -> Vec3 {
        if let Some(normal) = (local - self.nearest_in_core(local)).try_normalize() {
            return normal;
        }
        let face = (local.abs() - self.half).max_position();
        Vec3::AXES[face] * local[face].signum()
    }

    /// Whether this shape touches the capsule that a sphere sweeps along `ray` for `length`.
    pub fn touches_capsule(&self, ray: &Ray, length: f32, radius: f32) -> bool {
        self.distance(ray.origin) == 0.0 || self.cast(ray, radius, length).is_some()
    }

    /// Whether this shape touches `other`, which is a plain box.
    pub fn touches_box(&self, other: &RoundedBox) -> bool {
        let center = other.to_local(self.center);
        let rotation = other.rotation.conjugate() * self.rotation;
        if self.radius > 0.0 {
            let tip = rotate(rotation, self.half);
            let (ray, length) = Ray::between(center - tip, center + tip);
            let upright = RoundedBox {
                center: Vec3::ZERO,
                rotation: Quat::IDENTITY,
                ..*other
            };
            return upright.touches_capsule(&ray, length, self.radius);
        }
        let axes = Vec3::AXES.map(|axis| rotate(rotation, axis));
        !has_separating_axis(other.half, &axes, &axes, |axis| {
            let reach = Vec3::from_array(axes.map(|own| own.dot(axis).abs())).dot(self.half);
            (center.dot(axis) - reach, center.dot(axis) + reach)
        })
    }
}

/// Rotates in fewer steps than `Quat * Vec3`, and leaves a zero vector exactly zero.
#[inline]
pub(crate) fn rotate(rotation: Quat, vector: Vec3) -> Vec3 {
    let axis = rotation.xyz();
    let twice_cross = axis.cross(vector) * 2.0;
    vector + twice_cross * rotation.w + axis.cross(twice_cross)
}

/// Clamps at zero. Unlike `f32::max`, this gives the same sign of zero on every platform.
#[inline]
pub(super) fn not_negative(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

/// The slab test: the distances at which a ray enters and leaves an axis-aligned box. The ray misses if the
/// first is the greater.
#[inline]
pub(crate) fn slab_test(origin: Vec3, inverse_direction: Vec3, min: Vec3, max: Vec3) -> (f32, f32) {
    let to_min = (min - origin) * inverse_direction;
    let to_max = (max - origin) * inverse_direction;
    (
        not_negative(to_min.min(to_max).max_element()),
        to_min.max(to_max).min_element(),
    )
}

/// Where a ray from outside enters the capsule from `-tip` to `tip`.
#[inline]
fn enter_capsule(ray: &Ray, tip: Vec3, radius: f32) -> Option<f32> {
    const PARALLEL: f32 = 1.0e-6;
    let Some(axis) = tip.try_normalize() else {
        return enter_sphere(ray.origin, ray.direction, radius);
    };
    // Find where the ray enters the capsule's infinite cylinder, and then test the sphere at that height on
    // the axis.
    let across = ray.direction.reject_from_normalized(axis);
    let speed = across.length();
    let entry = if speed > PARALLEL {
        entry_to_ball(ray.origin.reject_from_normalized(axis), across / speed, radius)? / speed
    } else {
        0.0
    };
    let half_length = tip.element_sum();
    let level = ray
        .at(not_negative(entry))
        .dot(axis)
        .clamp(-half_length, half_length);
    enter_sphere(ray.origin - axis * level, ray.direction, radius)
}

#[inline]
fn enter_sphere(origin: Vec3, direction: Vec3, radius: f32) -> Option<f32> {
    let approaching = origin.dot(direction) < 0.0;
    entry_to_ball(origin, direction, radius)
        .filter(|_| approaching)
        .map(not_negative)
}

/// Where an infinite line enters a sphere at the origin, in a form that stays accurate from far away.
#[inline]
fn entry_to_ball(origin: Vec3, direction: Vec3, radius: f32) -> Option<f32> {
    let nearest = -origin.dot(direction);
    let depth_squared = radius * radius - (origin + direction * nearest).length_squared();
    (depth_squared >= 0.0).then(|| nearest - depth_squared.sqrt())
}

/// Where a moving sphere first touches a convex shape, by conservative advancement. `nearest` gives the
/// shape's nearest point to any point.
///
/// The gap is a convex function of the distance moved, so Newton's method never overshoots.
pub(crate) fn advance_sphere(
    ray: &Ray,
    radius: f32,
    limit: f32,
    nearest: impl Fn(Vec3) -> Vec3,
) -> Option<f32> {
    const TOUCHING: f32 = 1.0e-5;
    const MAX_STEPS: usize = 32;
    let mut moved = 0.0;
    for _ in 0..MAX_STEPS {
        let center = ray.at(moved);
        let (towards, distance) = (nearest(center) - center).normalize_and_length();
        let gap = distance - radius;
        if gap <= TOUCHING + moved * f32::EPSILON {
            break;
        }
        let closing_speed = towards.dot(ray.direction);
        if closing_speed * (limit - moved) < gap {
            return None;
        }
        moved += gap / closing_speed;
    }
    Some(moved)
}

/// The separating axis test between an axis-aligned box at the origin and a convex shape with these face
/// normals and edges. `span_along` projects the shape onto an axis.
pub(super) fn has_separating_axis(
    half: Vec3,
    normals: &[Vec3],
    edges: &[Vec3; 3],
    span_along: impl Fn(Vec3) -> (f32, f32),
) -> bool {
    let across_edges = edges
        .iter()
        .flat_map(|&edge| Vec3::AXES.map(|axis| axis.cross(edge)));
    let mut axes = Vec3::AXES
        .into_iter()
        .chain(normals.iter().copied())
        .chain(across_edges);
    axes.any(|axis| {
        let (min, max) = span_along(axis);
        let reach = axis.abs().dot(half);
        min > reach || max < -reach
    })
}
