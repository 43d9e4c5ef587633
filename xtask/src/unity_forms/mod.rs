//! Generates forms of the C# API that take and return Unity's types.
//!
//! `Foewise.Core` has no engine reference, so its vectors cannot convert to Unity's implicitly, and C# 9 cannot add
//! static members or properties to a type from outside. So each public member that uses one of the types in
//! [`convert`] gets a form in `Foewise.Components`:
//!
//! | In Core | Its form |
//! | --- | --- |
//! | Field or property `hit.Point` | Extension methods `hit.Point()` and, for a field, `hit.SetPoint(value)` |
//! | Method `map.Next(Cell)` | Extension method `map.Next(Vector2Int)` |
//! | Method `agents.Corners(AgentId)`, whose result alone converts | Extension method `agents.UnityCorners(AgentId)` |
//! | Indexer `map[Cell]` | Extension method `map.At(Vector2Int)` |
//! | Static method `Region.Sphere(Vec3, float)` | `UnityRegion.Sphere(Vector3, float)` |
//! | Constructor `new TileEdit(Cell, TileDef)` | `UnityTileEdit.Create(Vector2Int, TileDef)` |
//!
//! C# tries an extension method only when no instance method applies, so a form never makes a call ambiguous.

mod convert;
mod read;
mod render;

use std::path::PathBuf;

use anyhow::{Context, Result};
use walkdir::WalkDir;
use xshell::Shell;

use crate::root;

/// Call this after Core's own generated files are written, since it reads them.
pub fn write_all(shell: &Shell) -> Result<()> {
    for (path, text) in files()? {
        // An untouched file causes no rebuild.
        if shell.read_file(&path).ok().as_ref() != Some(&text) {
            shell.write_file(path, text)?;
        }
    }
    Ok(())
}

fn files() -> Result<[(PathBuf, String); 2]> {
    let mut members = Vec::new();
    for path in files_under("unity/Runtime/Core", "cs")? {
        let source = std::fs::read_to_string(&path)?;
        members.extend(read::public_members(&source).with_context(|| format!("in {}", path.display()))?);
    }
    members.retain(convert::has_unity_form);
    members.sort_by(|a, b| (&a.owner, &a.name).cmp(&(&b.owner, &b.name)));

    let folder = root().join("unity/Runtime/Components/UnityForms");
    Ok([
        (folder.join("Extensions.g.cs"), render::extensions(&members)),
        (folder.join("Factories.g.cs"), render::factories(&members)),
    ])
}

fn files_under(folder: &str, extension: &str) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in WalkDir::new(root().join(folder)).sort_by_file_name() {
        paths.push(entry?.into_path());
    }
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    Ok(paths)
}

#[test]
fn the_committed_forms_match_the_core_api() -> Result<()> {
    for (path, text) in files()? {
        let is_current = std::fs::read_to_string(&path)? == text;
        assert!(
            is_current,
            "{} is stale; run `cargo xtask generate`",
            path.display()
        );
    }
    Ok(())
}

#[test]
fn the_samples_and_the_manual_convert_nothing_by_hand() -> Result<()> {
    let conversions = [
        ".ToVec3(",
        ".ToVector3(",
        ".ToQuat(",
        ".ToQuaternion(",
        ".ToCell(",
        ".ToVector2Int(",
    ];
    let mut paths = vec![root().join("README.md")];
    paths.extend(files_under("docs", "md")?);
    paths.extend(files_under("unity/Samples~", "cs")?);
    for path in paths {
        for line in std::fs::read_to_string(&path)?.lines() {
            let casts_a_mask = line.contains("(uint)") && line.contains(".value");
            let converts = casts_a_mask || conversions.iter().any(|call| line.contains(call));
            assert!(!converts, "{} should use a Unity form in: {line}", path.display());
        }
    }
    Ok(())
}
