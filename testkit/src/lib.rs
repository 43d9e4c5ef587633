//! Map readers and seeded draws that the tests, examples and benchmarks share.

mod draws;
pub mod moving_ai;
pub mod obj;
mod obj_faces;
pub mod traffic;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub use draws::Draws;

/// A file of the public maps and navmeshes, which `FOEWISE_DATA` points at.
///
/// Mark a test that calls this `#[cfg_attr(not(public_data), ignore = "needs FOEWISE_DATA")]`.
pub fn data_path(relative: &str) -> Result<PathBuf> {
    let folder = std::env::var_os("FOEWISE_DATA").context("FOEWISE_DATA is not set")?;
    Ok(Path::new(&folder).join(relative))
}

/// A text file, less the byte order mark that Windows editors add.
pub fn read_text(path: &Path) -> Result<String> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
