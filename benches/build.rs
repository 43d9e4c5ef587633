//! Compiles Detour and the thin C++ drivers in `peers/`, and links the system's libtcod.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const DETOUR_CRATE: &str = "recastnavigation-sys";
const DETOUR_PARTS: [&str; 2] = ["Detour", "DetourCrowd"];

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=peers");
    let detour = folder_of(DETOUR_CRATE)?.join("recastnavigation");
    // These are the options of Detour's own release build.
    let mut build = cc::Build::new();
    build.cpp(true).std("c++17").opt_level(3);
    build.define("NDEBUG", None).define("RC_DISABLE_ASSERTS", None);
    for part in DETOUR_PARTS {
        build.include(detour.join(part).join("Include"));
    }
    build
        .clone()
        .files(sources_in(Path::new("peers"))?)
        .compile("peers");
    for part in DETOUR_PARTS {
        build.files(sources_in(&detour.join(part).join("Source"))?);
    }
    build.warnings(false).compile("detour");
    println!("cargo::rustc-link-lib=tcod");
    Ok(())
}

/// Where Cargo has unpacked a dependency.
fn folder_of(name: &str) -> Result<PathBuf> {
    let arguments = ["metadata", "--format-version=1", "--locked"];
    let output = Command::new(std::env::var("CARGO")?).args(arguments).output()?;
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let metadata: Value = serde_json::from_slice(&output.stdout)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let package = packages.find(|package| package["name"] == name);
    let manifest = package.and_then(|package| package["manifest_path"].as_str());
    let folder = manifest.and_then(|manifest| Path::new(manifest).parent());
    Ok(folder
        .with_context(|| format!("Cargo has not fetched {name}"))?
        .to_owned())
}

fn sources_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut sources = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "cpp") {
            sources.push(path);
        }
    }
    sources.sort();
    Ok(sources)
}
