//! Exact tests against primitive shapes: rounded boxes and triangles.

pub(super) mod aabb;
pub(super) mod rounded_box;
pub(super) mod simd;
pub(super) mod triangle;
pub(super) mod triangle_batch;
