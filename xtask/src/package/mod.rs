//! Builds the UPM package with its binaries, and tries it as a user would get it.

mod binaries;
mod branch;
mod contents;
mod importer;
mod inspect;
mod notices;
mod platform;
mod symbols;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use xshell::{Shell, cmd};

use crate::cross::{self, Wine};
use crate::library::Library;
use crate::{player, root};
use contents::Contents;
pub use platform::Platform;

#[derive(Args)]
pub struct Options {
    /// Build, check and try every platform's binary, not only this machine's
    #[arg(long)]
    all: bool,
    /// Fail if a platform cannot be built or tried, as a release should
    #[arg(long, requires = "all")]
    strict: bool,
    /// Also commit the package to this local branch, so that `URL#BRANCH` installs it
    #[arg(long)]
    branch: Option<String>,
}

pub fn run(shell: &Shell, options: &Options) -> Result<()> {
    if let Some(name) = &options.branch {
        branch::check(shell, name)?;
    }
    let contents = Contents::gather(shell, &root().join("target/package"))?;
    let mut omissions = Vec::new();
    if options.all {
        add_every_platform(shell, &contents, &mut omissions)?;
        ensure!(
            contents.binary(Platform::host()?).is_some(),
            "without this machine's own library, the package cannot be tried\n{}",
            omissions.join("\n")
        );
        try_foreign_binaries(shell, &contents, &mut omissions)?;
    } else {
        add_host(shell, &contents)?;
    }
    ensure!(
        !options.strict || omissions.is_empty(),
        "{}",
        omissions.join("\n")
    );

    let tarball = contents.archive(shell)?;
    if options.all {
        try_tarball(shell, &tarball)?;
    }
    if let Some(name) = &options.branch {
        branch::commit(shell, name, &contents)?;
        try_branch(shell, name)?;
    }
    println!("wrote {}", tarball.display());
    omissions.iter().for_each(|omission| println!("{omission}"));
    Ok(())
}

/// Packs the library that the tests use, and runs the samples from the tarball.
pub fn test(shell: &Shell, library: &Library) -> Result<()> {
    let Ok(host) = Platform::host() else {
        println!("SKIPPED the samples from a tarball: the package has no place for this machine's library");
        return Ok(());
    };
    let folder = shell.create_temp_dir()?;
    let contents = Contents::gather(shell, folder.path())?;
    contents.add_binary(shell, host, &library.shared())?;
    try_tarball(shell, &contents.archive(shell)?)
}

/// Makes the package for this machine alone under `parent`, and gives its folder.
pub fn for_host(shell: &Shell, parent: &Path) -> Result<PathBuf> {
    let contents = Contents::gather(shell, parent)?;
    add_host(shell, &contents)?;
    Ok(contents.folder)
}

fn add_host(shell: &Shell, contents: &Contents) -> Result<()> {
    contents.add_binary(shell, Platform::host()?, &Library::build_release(shell)?.shared())
}

/// A platform that cannot be built is left out, but a binary that is wrong stops everything.
fn add_every_platform(shell: &Shell, contents: &Contents, omissions: &mut Vec<String>) -> Result<()> {
    for platform in Platform::ALL {
        println!("building for {platform:?}");
        let binary = match platform.build(shell) {
            Ok(binary) => binary,
            Err(cause) => {
                omissions.push(format!("NOT BUILT: {platform:?}: {cause:#}"));
                continue;
            }
        };
        inspect::check(shell, platform, &binary)?;
        contents.add_binary(shell, platform, &binary)?;
    }
    Ok(())
}

/// Runs tests on the other platforms' binaries that this machine can run.
fn try_foreign_binaries(shell: &Shell, contents: &Contents, omissions: &mut Vec<String>) -> Result<()> {
    if let Some(library) = contents.binary(Platform::Web) {
        cross::test_web_library(shell, &library)?;
    }
    if let Some(library) = contents.binary(Platform::Windows) {
        match Wine::set_up(shell) {
            Ok(wine) => cross::test_windows_library(shell, &wine, &library)?,
            Err(cause) => omissions.push(format!("NOT TRIED: Windows: {cause:#}")),
        }
    }
    Ok(())
}

fn try_tarball(shell: &Shell, tarball: &Path) -> Result<()> {
    let elsewhere = shell.create_temp_dir()?;
    let copy = "package.tgz";
    shell.copy_file(tarball, elsewhere.path().join(copy))?;
    {
        // GNU tar takes a Windows path's drive for a host, so it gets none.
        let _folder = shell.push_dir(elsewhere.path());
        cmd!(shell, "tar -xzf {copy}").quiet().run()?;
    }
    println!("the samples, from the unpacked tarball");
    player::run_samples_from(shell, &elsewhere.path().join(contents::FOLDER))
}

fn try_branch(shell: &Shell, name: &str) -> Result<()> {
    let elsewhere = shell.create_temp_dir()?;
    let clone = elsewhere.path().join("clone");
    cmd!(shell, "git clone --quiet --branch {name} . {clone}")
        .quiet()
        .run()?;
    println!("the samples, from a clone of {name}");
    player::run_samples_from(shell, &clone)
}
