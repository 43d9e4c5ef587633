//! How each platform's binary is built.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

use super::platform::{ANDROID_PAGE_BYTES, MACOS_INSTALL_NAME, OLDEST_GLIBC, OLDEST_IOS, OLDEST_MACOS};
use super::{Platform, symbols};
use crate::cross::toolchain::{self, Linker};
use crate::root;

/// The oldest API level that Unity 2021.3 builds for.
const ANDROID_API_LEVEL: u32 = 22;

impl Platform {
    /// Builds the binary that ships, and gives its path.
    pub fn build(self, shell: &Shell) -> Result<PathBuf> {
        let zig = Linker::Zig {
            glibc: Some(OLDEST_GLIBC),
        };
        match self {
            Self::Windows => self.compile(shell, "x86_64-pc-windows-gnu", Linker::MinGw, |cargo| cargo),
            Self::MacOs => self.build_universal(shell),
            Self::Linux => self.compile(shell, "x86_64-unknown-linux-gnu", zig, |cargo| cargo),
            Self::Ios => {
                let archive = self.compile(shell, "aarch64-apple-ios", Linker::Cargo, |cargo| {
                    cargo.env("IPHONEOS_DEPLOYMENT_TARGET", OLDEST_IOS)
                })?;
                symbols::weaken(shell, &archive)
            }
            Self::Web => {
                let archive =
                    self.compile(shell, "wasm32-unknown-emscripten", Linker::Cargo, |cargo| cargo)?;
                symbols::rename(shell, &archive)
            }
            Self::Android => {
                let linker = android_linker(shell)?;
                self.compile(shell, "aarch64-linux-android", Linker::Cargo, |cargo| {
                    cargo
                        .env("CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER", &linker)
                        .arg(format!("-Clink-arg=-Wl,-z,max-page-size={ANDROID_PAGE_BYTES}"))
                })
            }
        }
    }

    fn build_universal(self, shell: &Shell) -> Result<PathBuf> {
        let sdk = toolchain::macos_sdk(shell)?;
        let mut slices = Vec::new();
        for target in ["aarch64-apple-darwin", "x86_64-apple-darwin"] {
            slices.push(self.compile(shell, target, Linker::Cargo, |cargo| {
                cargo
                    .env("SDKROOT", &sdk)
                    .env("MACOSX_DEPLOYMENT_TARGET", OLDEST_MACOS)
                    .arg("-Clinker=rust-lld")
                    .arg(format!(
                        "-Clink-args=-adhoc_codesign -install_name {MACOS_INSTALL_NAME}"
                    ))
            })?);
        }
        let folder = shell.create_dir(root().join("target/cross/universal-apple-darwin"))?;
        let universal = folder.join(self.file_name());
        let lipo = toolchain::llvm(shell, "lipo")?;
        cmd!(shell, "{lipo} -create {slices...} -output {universal}")
            .quiet()
            .run()?;
        Ok(universal)
    }

    /// `adjust` adds variables, and arguments for the compiler.
    fn compile(
        self,
        shell: &Shell,
        target: &str,
        linker: Linker,
        adjust: impl Fn(Cmd) -> Cmd,
    ) -> Result<PathBuf> {
        // With one crate type, unlike the manifest's three, cargo optimises across crates.
        let crate_type = if self.is_static() { "staticlib" } else { "cdylib" };
        let cargo = toolchain::cargo(shell, "rustc", target, linker)?;
        adjust(cargo.args(["--lib", "--crate-type", crate_type, "--", "-Cstrip=symbols"])).run()?;
        Ok(toolchain::output_folder(shell, target).join(self.file_name()))
    }
}

fn android_linker(shell: &Shell) -> Result<PathBuf> {
    let ndk = shell
        .var_os("ANDROID_NDK_HOME")
        .context("linking needs the Android NDK; set ANDROID_NDK_HOME to its folder")?;
    let hosts = shell.read_dir(PathBuf::from(ndk).join("toolchains/llvm/prebuilt"))?;
    let host = hosts.first().context("the NDK has no toolchain")?;
    Ok(host.join(format!("bin/aarch64-linux-android{ANDROID_API_LEVEL}-clang")))
}
