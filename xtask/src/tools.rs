//! Finds tools, or installs them under `target/`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::root;

/// The `dotnet` command, with the shell set up to run it.
pub fn dotnet(shell: &Shell) -> Result<PathBuf> {
    shell.set_var("DOTNET_CLI_TELEMETRY_OPTOUT", "1");
    shell.set_var("DOTNET_NOLOGO", "1");
    if let Ok(found) = which::which("dotnet")
        && has_pinned_sdk(shell, &found)
    {
        return Ok(found);
    }
    let prefix = conda_environment(shell, "dotnet", &["dotnet-sdk=8"], "the .NET 8 SDK")?;
    let folders = [prefix.join("lib/dotnet"), prefix.join("dotnet")];
    let dotnet = find_in("dotnet", &folders)?;
    shell.set_var("DOTNET_ROOT", dotnet.parent().context("dotnet has no folder")?);
    // The SDK needs ICU only for cultures, and conda's copy is not on the loader's path.
    shell.set_var("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
    Ok(dotnet)
}

/// Many machines have only the runtime, or another SDK than the one that `global.json` asks for.
fn has_pinned_sdk(shell: &Shell, dotnet: &Path) -> bool {
    let versions = cmd!(shell, "{dotnet} --list-sdks").read().unwrap_or_default();
    versions.lines().any(|version| version.starts_with("8.0."))
}

/// The C compiler. Rust links with one everywhere but on Windows, where it has to be installed.
pub fn c_compiler() -> Result<OsString> {
    let usual = || {
        ["cc", "gcc", "clang"]
            .into_iter()
            .find_map(|name| which::which(name).ok())
    };
    let compiler = std::env::var_os("CC").or_else(|| usual().map(OsString::from));
    compiler.context("the C tests need GCC or Clang. Put one on PATH, or name it in CC")
}

/// The `mono` command.
pub fn mono(shell: &Shell) -> Result<PathBuf> {
    if let Ok(found) = which::which("mono") {
        return Ok(found);
    }
    let prefix = conda_environment(shell, "mono", &["mono"], "Mono 6.8 or later")?;
    find_in("mono", &[prefix.join("bin"), prefix.join("Library/bin")])
}

/// Installs `packages` from conda-forge in `target/tools/NAME`, unless that has been done.
pub fn conda_environment(shell: &Shell, name: &str, packages: &[&str], description: &str) -> Result<PathBuf> {
    let prefix = root().join("target/tools").join(name);
    let finished_marker = prefix.join(".installed");
    let wanted = packages.join("\n");
    if shell
        .read_file(&finished_marker)
        .is_ok_and(|installed| installed == wanted)
    {
        return Ok(prefix);
    }
    let installers = ["micromamba", "mamba", "conda"];
    let installer = installers.into_iter().find_map(|name| which::which(name).ok());
    let installer = installer.with_context(|| {
        format!("this needs {description}. Put it on PATH, or install micromamba, mamba or conda to fetch it")
    })?;
    shell.remove_path(&prefix)?;
    let channel = ["--override-channels", "--channel", "conda-forge"];
    cmd!(
        shell,
        "{installer} create --yes --quiet --prefix {prefix} {channel...} {packages...}"
    )
    .run()
    .with_context(|| format!("this needs {description}, which could not be installed from conda-forge"))?;
    shell.write_file(finished_marker, wanted)?;
    Ok(prefix)
}

/// The value of `PATH`, with `folders` in front.
pub fn path_with(folders: &[PathBuf]) -> Result<OsString> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let all = folders.iter().cloned().chain(std::env::split_paths(&path));
    Ok(std::env::join_paths(all)?)
}

fn find_in(program: &str, folders: &[PathBuf]) -> Result<PathBuf> {
    let paths = std::env::join_paths(folders)?;
    which::which_in(program, Some(paths), Path::new("."))
        .with_context(|| format!("{program} was not installed"))
}
