//! The lesser and the greater of two floats. Unlike `f32::min` and `f32::max`, these treat signed zeros alike on
//! every platform. A NaN in `a` gives `b`.

#[inline]
pub(crate) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
