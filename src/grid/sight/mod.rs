//! Fields of view and lines of sight, by symmetric shadowcasting.

mod beams;
mod cell_list;
pub(super) mod field_of_view;
mod line_of_sight;
mod quadrant_scan;
mod shadowcast;
