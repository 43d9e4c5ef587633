//! The `.meta` files without which Unity ignores a package's files.

use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;
use xshell::Shell;
use xxhash_rust::xxh3::xxh3_128;

/// Gives each asset that lacks a `.meta` one, and removes those whose asset has gone.
///
/// An existing one never changes, because users' scenes refer to its GUID.
pub fn complete(shell: &Shell, package: &Path) -> Result<()> {
    let survey = Survey::of(package)?;
    for orphan in survey.orphans {
        shell.remove_path(orphan)?;
    }
    for asset in survey.missing {
        write(shell, package, &asset, default_importer(&asset))?;
    }
    Ok(())
}

/// Writes an asset's `.meta`. The GUID follows from the path, so that branches and releases agree on it.
pub fn write(shell: &Shell, package: &Path, asset: &Path, importer: &str) -> Result<()> {
    let relative = asset.strip_prefix(package)?.to_string_lossy().replace('\\', "/");
    let guid = xxh3_128(format!("com.foewise.plugin/{relative}").as_bytes());
    let text = format!("fileFormatVersion: 2\nguid: {guid:032x}\n{importer}");
    Ok(shell.write_file(meta_of(asset), text)?)
}

fn meta_of(asset: &Path) -> PathBuf {
    asset.with_added_extension("meta")
}

fn default_importer(asset: &Path) -> &'static str {
    if asset.is_dir() {
        return "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n";
    }
    match asset.extension().and_then(|extension| extension.to_str()) {
        Some("cs") => "MonoImporter:\n  externalObjects: {}\n  serializedVersion: 2\n  executionOrder: 0\n",
        Some("asmdef") => "AssemblyDefinitionImporter:\n  externalObjects: {}\n",
        Some("shader") => "ShaderImporter:\n  externalObjects: {}\n",
        Some("mat") => "NativeFormatImporter:\n  externalObjects: {}\n  mainObjectFileID: 2100000\n",
        Some("json") if asset.ends_with("package.json") => {
            "PackageManifestImporter:\n  externalObjects: {}\n"
        }
        Some("md" | "txt" | "json") => "TextScriptImporter:\n  externalObjects: {}\n",
        _ => "DefaultImporter:\n  externalObjects: {}\n",
    }
}

#[derive(Debug, Default, PartialEq)]
struct Survey {
    missing: Vec<PathBuf>,
    orphans: Vec<PathBuf>,
}

impl Survey {
    fn of(package: &Path) -> Result<Self> {
        let mut survey = Self::default();
        for entry in WalkDir::new(package).min_depth(1).sort_by_file_name() {
            let path = entry?.into_path();
            if is_meta(&path) {
                if !is_asset(&path.with_extension("")) {
                    survey.orphans.push(path);
                }
            } else if is_asset(&path) && !meta_of(&path).exists() {
                survey.missing.push(path);
            }
        }
        Ok(survey)
    }
}

fn is_meta(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "meta")
}

/// Unity skips hidden names and those that end in `~`, and git keeps no empty folder.
fn is_asset(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut contents = WalkDir::new(path).into_iter().flatten();
    !name.starts_with('.')
        && !name.ends_with('~')
        && contents.any(|entry| entry.file_type().is_file() && !is_meta(entry.path()))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_asset_of_the_package_has_a_meta_with_its_own_guid() -> Result<()> {
        let package = crate::root().join("unity");
        assert_eq!(
            Survey::of(&package)?,
            Survey::default(),
            "run `cargo xtask generate`"
        );

        let mut guids = BTreeSet::new();
        for entry in WalkDir::new(package) {
            let path = entry?.into_path();
            if is_meta(&path) {
                let text = std::fs::read_to_string(&path)?;
                let guid = text.lines().find(|line| line.starts_with("guid: "));
                let is_new = guid.is_some_and(|guid| guids.insert(guid.to_owned()));
                assert!(is_new, "{} has no GUID of its own", path.display());
            }
        }
        Ok(())
    }

    #[test]
    fn completing_keeps_old_guids_and_removes_orphans() -> Result<()> {
        let shell = Shell::new()?;
        let package = shell.create_temp_dir()?;
        shell.change_dir(package.path());
        for file in ["Old.cs", "Old.cs.meta", "Gone.cs.meta", "Samples~/Demo/New.cs"] {
            shell.write_file(file, "as it was")?;
        }

        complete(&shell, package.path())?;

        assert_eq!(shell.read_file("Old.cs.meta")?, "as it was");
        assert!(shell.read_file("Samples~/Demo.meta")?.contains("folderAsset"));
        assert!(
            shell
                .read_file("Samples~/Demo/New.cs.meta")?
                .contains("MonoImporter")
        );
        assert!(!shell.path_exists("Gone.cs.meta") && !shell.path_exists("Samples~.meta"));
        Ok(())
    }
}
