//! Chooses, and if need be installs, what builds the crate for another target.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::{root, tools};

/// conda-forge's standard libraries work only with its compiler of the same version.
const CONDA_RUST: &str = "1.93.1";
const CONDA_TARGETS: [&str; 6] = [
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "aarch64-apple-ios",
    "aarch64-linux-android",
    "aarch64-unknown-linux-gnu",
    "wasm32-unknown-emscripten",
];
const ZIG_PACKAGES: [&str; 2] = ["ziglang==0.15.2", "cargo-zigbuild==0.24.1"];

/// What links the result.
#[derive(Clone, Copy)]
pub enum Linker {
    /// Whatever cargo is told to use. A static library needs none.
    Cargo,
    /// GCC for Windows.
    MinGw,
    /// Zig, which brings the C library of every Linux. `glibc` is the oldest version to run on.
    Zig { glibc: Option<&'static str> },
}

/// Where the standard library for a target comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum StandardLibrary {
    Rustup,
    Conda,
    /// conda-forge's compiler builds it from source.
    Source,
}

impl StandardLibrary {
    fn of(shell: &Shell, target: &str) -> Self {
        let folder = cmd!(shell, "rustc --print target-libdir --target {target}").read();
        if folder.is_ok_and(|folder| Path::new(&folder).exists()) {
            Self::Rustup
        } else if CONDA_TARGETS.contains(&target) {
            Self::Conda
        } else {
            Self::Source
        }
    }

    /// Building from source needs `RUSTC_BOOTSTRAP`, which proc-macro2's build script watches. In a shared
    /// folder, each change of it would rebuild every macro, and so every other target.
    fn build_folder(self) -> PathBuf {
        root().join(match self {
            Self::Rustup | Self::Conda => "target/cross",
            Self::Source => "target/cross-from-source",
        })
    }
}

/// `cargo SUBCOMMAND --release` for a target, with rustup's standard library for it or else conda-forge's.
pub fn cargo<'a>(shell: &'a Shell, subcommand: &str, target: &str, linker: Linker) -> Result<Cmd<'a>> {
    let mut folders = Vec::new();
    let standard_library = StandardLibrary::of(shell, target);
    if standard_library != StandardLibrary::Rustup {
        folders.push(conda_rust(shell)?.join("bin"));
    }
    let (program, target_argument) = match linker {
        Linker::Cargo => ("cargo", target.to_owned()),
        Linker::MinGw => {
            folders.push(mingw(shell)?.join("bin"));
            ("cargo", target.to_owned())
        }
        Linker::Zig { glibc } => {
            folders.push(zig(shell)?.join("bin"));
            let suffix = glibc.map(|version| format!(".{version}"));
            (
                "cargo-zigbuild",
                format!("{target}{}", suffix.unwrap_or_default()),
            )
        }
    };
    let path = tools::path_with(&folders)?;
    let program = which::which_in(program, Some(&path), root())?;
    let build_folder = standard_library.build_folder();
    let command = cmd!(
        shell,
        "{program} {subcommand} --quiet --release --target {target_argument} --target-dir {build_folder}"
    )
    .env("PATH", path)
    // The cargo that runs this program names itself here, and rustup's library folder below.
    .env_remove("CARGO")
    .env_remove("LD_LIBRARY_PATH")
    .env("CARGO_PROFILE_RELEASE_LTO", "fat");
    if standard_library != StandardLibrary::Source {
        return Ok(command);
    }
    Ok(command.arg("-Zbuild-std").env("RUSTC_BOOTSTRAP", "1"))
}

/// Where [`cargo`] leaves what it builds.
pub fn output_folder(shell: &Shell, target: &str) -> PathBuf {
    let build_folder = StandardLibrary::of(shell, target).build_folder();
    build_folder.join(target).join("release")
}

/// One of LLVM's tools, which read and write the binaries of every platform.
pub fn llvm(shell: &Shell, tool: &str) -> Result<PathBuf> {
    let prefix = tools::conda_environment(shell, "llvm", &["llvm-tools=21"], "LLVM's tools")?;
    Ok(prefix.join("bin").join(format!("llvm-{tool}")))
}

/// As much of a macOS SDK as the library needs: the list of libSystem's symbols, which Zig has.
///
/// Zig itself does not link for Windows or macOS here, because it exports more than it is told to.
pub fn macos_sdk(shell: &Shell) -> Result<PathBuf> {
    let stub = zig(shell)?.join("lib/python3.12/site-packages/ziglang/lib/libc/darwin/libSystem.tbd");
    let sdk = root().join("target/tools/MacOSX.sdk");
    let folder = shell.create_dir(sdk.join("usr/lib"))?;
    // Rust asks for all four, but uses only what libSystem has.
    for name in ["System", "c", "m", "iconv"] {
        shell.copy_file(&stub, folder.join(format!("lib{name}.tbd")))?;
    }
    Ok(sdk)
}

/// The folder of the C compiler for Windows.
pub fn mingw(shell: &Shell) -> Result<PathBuf> {
    tools::conda_environment(shell, "mingw", &["gcc_impl_win-64=15"], "MinGW-w64")
}

/// The folder of Zig's Python package, and of cargo-zigbuild.
fn zig(shell: &Shell) -> Result<PathBuf> {
    let prefix = tools::conda_environment(shell, "zig", &["python=3.12", "pip"], "Python, to install Zig")?;
    if !prefix.join("bin/cargo-zigbuild").exists() {
        cmd!(
            shell,
            "{prefix}/bin/python -m pip install --quiet {ZIG_PACKAGES...}"
        )
        .run()?;
    }
    Ok(prefix)
}

/// The folder of conda-forge's Rust, with the standard library's source and its other targets.
pub fn conda_rust(shell: &Shell) -> Result<PathBuf> {
    let libraries = CONDA_TARGETS.map(|target| format!("rust-std-{target}"));
    let names = ["rust", "rust-src"]
        .into_iter()
        .chain(libraries.iter().map(String::as_str));
    let packages: Vec<String> = names.map(|name| format!("{name}={CONDA_RUST}")).collect();
    let packages: Vec<&str> = packages.iter().map(String::as_str).collect();
    tools::conda_environment(
        shell,
        "rust",
        &packages,
        "Rust's standard library for other targets",
    )
}
