//! Checks a binary without running it, which is all that can be done for some platforms.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use super::Platform;
use super::platform::{ANDROID_PAGE_BYTES, MACOS_INSTALL_NAME, OLDEST_GLIBC, OLDEST_IOS, OLDEST_MACOS};
use crate::abi::{Abi, header};
use crate::cross::toolchain;

const MAX_DESKTOP_BYTES: u64 = 3_000_000;

/// What every installation has. A name stands for all that start with it.
const WINDOWS_LIBRARIES: [&str; 4] = ["kernel32.dll", "ntdll.dll", "bcryptprimitives.dll", "api-ms-win-"];
const MACOS_LIBRARIES: [&str; 2] = ["/usr/lib/libsystem.b.dylib", MACOS_INSTALL_NAME];
const LINUX_LIBRARIES: [&str; 5] = [
    "libc.so",
    "libm.so",
    "libdl.so",
    "libpthread.so",
    "ld-linux-x86-64.so",
];
const ANDROID_LIBRARIES: [&str; 4] = ["libc.so", "libm.so", "libdl.so", "liblog.so"];

pub fn check(shell: &Shell, platform: Platform, path: &Path) -> Result<()> {
    let binary = Binary { shell, path };
    let checked = match platform {
        Platform::Windows => binary.check_windows(),
        Platform::MacOs => binary.check_macos(),
        Platform::Linux => binary.check_linux(),
        Platform::Ios => binary.check_ios(),
        Platform::Web => binary.check_archive("wasm32", ""),
        Platform::Android => binary.check_android(),
    };
    checked
        .and_then(|()| binary.check_fingerprint())
        .with_context(|| format!("{} is not fit to ship", path.display()))?;
    println!(
        "{} passed its checks: {} bytes",
        platform.path(),
        path.metadata()?.len()
    );
    Ok(())
}

struct Binary<'a> {
    shell: &'a Shell,
    path: &'a Path,
}

impl Binary<'_> {
    fn check_windows(&self) -> Result<()> {
        let headers = self.read("readobj", &["--file-headers"])?;
        expect_all(&headers, "Arch:", "x86_64")?;
        let oldest_system = values(&headers, "MajorSubsystemVersion:");
        expect_no_newer(&oldest_system, "10")?;
        self.check_imports(&WINDOWS_LIBRARIES)?;
        expect_exports(values(&self.read("readobj", &["--coff-exports"])?, "Name:"), "")?;
        self.check_size()
    }

    fn check_macos(&self) -> Result<()> {
        let folder = self.shell.create_temp_dir()?;
        for architecture in ["arm64", "x86_64"] {
            let path = folder.path().join(architecture);
            self.read(
                "lipo",
                &["-thin", architecture, "-output", &path.to_string_lossy()],
            )?;
            let slice = Binary { path: &path, ..*self };
            slice
                .check_macos_slice()
                .with_context(|| format!("its {architecture} half"))?;
        }
        Ok(())
    }

    fn check_macos_slice(&self) -> Result<()> {
        let commands = self.read("objdump", &["--macho", "--private-headers"])?;
        expect_all(&commands, "minos", OLDEST_MACOS)?;
        ensure!(commands.contains("LC_CODE_SIGNATURE"), "it is not signed");
        let install_name = self.read("objdump", &["--macho", "--dylib-id"])?;
        ensure!(
            install_name.ends_with(MACOS_INSTALL_NAME),
            "its install name is {install_name}"
        );
        self.check_imports(&MACOS_LIBRARIES)?;
        let exports = self.read("nm", &["--extern-only", "--defined-only", "--just-symbol-name"])?;
        expect_exports(exports.lines(), "_")?;
        self.check_size()
    }

    fn check_linux(&self) -> Result<()> {
        self.check_elf("x86_64", &LINUX_LIBRARIES)?;
        let versions = self.read("readobj", &["--version-info"])?;
        expect_no_newer(&values(&versions, "Name: GLIBC_"), OLDEST_GLIBC)?;
        self.check_size()
    }

    fn check_android(&self) -> Result<()> {
        self.check_elf("aarch64", &ANDROID_LIBRARIES)?;
        let headers = self.read("readobj", &["--program-headers", "--elf-output-style=GNU"])?;
        let segments = values(&headers, "LOAD");
        ensure!(!segments.is_empty(), "it has no segments");
        for segment in segments {
            let alignment = segment.rsplit("0x").next().unwrap_or_default();
            let aligned = u64::from_str_radix(alignment, 16)? >= ANDROID_PAGE_BYTES;
            ensure!(aligned, "a segment is not aligned to 16 KB pages");
        }
        Ok(())
    }

    fn check_ios(&self) -> Result<()> {
        let commands = self.read("objdump", &["--macho", "--private-headers"])?;
        expect_no_newer(&values(&commands, "minos"), OLDEST_IOS)?;
        self.check_archive("aarch64", "_")
    }

    fn check_elf(&self, architecture: &str, libraries: &[&str]) -> Result<()> {
        expect_all(&self.read("readobj", &["--file-headers"])?, "Arch:", architecture)?;
        self.check_imports(libraries)?;
        let exports = self.read("nm", &["--dynamic", "--defined-only", "--just-symbol-name"])?;
        expect_exports(exports.lines(), "")
    }

    /// Other plugins link into the same player, so our own object may hold no other strong symbol.
    /// The archive's remaining members are the compiler's helpers, which a linker takes only if it lacks them.
    fn check_archive(&self, architecture: &str, prefix: &str) -> Result<()> {
        expect_all(&self.read("readobj", &["--file-headers"])?, "Arch:", architecture)?;
        let options = [
            "--extern-only",
            "--defined-only",
            "--no-weak",
            "--print-file-name",
        ];
        let symbols = self.read("nm", &options)?;
        let own = symbols.lines().filter(|line| line.contains(":foewise-"));
        let names = own.filter_map(|line| line.rsplit(' ').next());
        expect_exports(
            names.filter(|name| !name.contains(super::symbols::PRIVATE_MARK)),
            prefix,
        )
    }

    fn check_imports(&self, allowed: &[&str]) -> Result<()> {
        let listing = self.read("readobj", &["--needed-libs"])?.to_lowercase();
        let (_, list) = listing
            .split_once("neededlibraries [")
            .context("it has no imports")?;
        for library in list.trim_end_matches(']').split_whitespace() {
            let is_common = allowed.iter().any(|start| library.starts_with(start));
            ensure!(is_common, "it needs {library}, which a clean system may lack");
        }
        Ok(())
    }

    fn check_size(&self) -> Result<()> {
        let size = self.path.metadata()?.len();
        ensure!(
            size < MAX_DESKTOP_BYTES,
            "it has {size} bytes; the limit is {MAX_DESKTOP_BYTES}"
        );
        Ok(())
    }

    /// The editor's check before a player build looks for these bytes.
    fn check_fingerprint(&self) -> Result<()> {
        let fingerprint = header::fingerprint(&Abi::read()?)?.to_le_bytes();
        let bytes = self.shell.read_binary_file(self.path)?;
        let found = bytes
            .windows(fingerprint.len())
            .any(|window| window == fingerprint);
        ensure!(found, "it does not hold the ABI's fingerprint as data");
        Ok(())
    }

    fn read(&self, tool: &str, options: &[&str]) -> Result<String> {
        let command = self.shell.cmd(toolchain::llvm(self.shell, tool)?);
        Ok(command.arg(self.path).args(options).ignore_stderr().read()?)
    }
}

/// What follows `label` on each line that starts with it.
fn values<'a>(report: &'a str, label: &str) -> Vec<&'a str> {
    let labelled = report.lines().filter_map(|line| line.trim().strip_prefix(label));
    labelled.map(str::trim).collect()
}

fn expect_all(report: &str, label: &str, expected: &str) -> Result<()> {
    let found = BTreeSet::from_iter(values(report, label));
    ensure!(
        found == BTreeSet::from([expected]),
        "its `{label}` is {found:?}, not {expected}"
    );
    Ok(())
}

fn expect_no_newer(versions: &[&str], oldest_supported: &str) -> Result<()> {
    let numbers = |version: &str| {
        version
            .split('.')
            .map(str::parse)
            .collect::<Result<Vec<u32>, _>>()
    };
    ensure!(!versions.is_empty(), "it names no version of the system");
    for version in versions {
        let runs = numbers(version)? <= numbers(oldest_supported)?;
        ensure!(
            runs,
            "it needs version {version} of the system, not {oldest_supported}"
        );
    }
    Ok(())
}

/// `prefix` is what the platform puts before a C name.
fn expect_exports<'a>(found: impl IntoIterator<Item = &'a str>, prefix: &str) -> Result<()> {
    let functions = Abi::read()?.functions.into_iter();
    let declared: BTreeSet<String> = functions
        .map(|function| format!("{prefix}{}", function.name))
        .collect();
    let found: BTreeSet<String> = found.into_iter().map(str::to_owned).collect();
    let differences: Vec<_> = found.symmetric_difference(&declared).collect();
    ensure!(
        differences.is_empty(),
        "its exports and the header's differ in {differences:?}"
    );
    Ok(())
}

#[test]
fn versions_are_compared_as_numbers() {
    assert!(expect_no_newer(&["2.2.5", "2.17"], "2.17").is_ok());
    assert!(expect_no_newer(&["2.2.5", "2.34"], "2.17").is_err());
    assert!(expect_no_newer(&[], "2.17").is_err());
}

#[test]
fn a_missing_export_and_a_stray_one_are_both_named() -> Result<()> {
    let functions = Abi::read()?.functions;
    let mut names: Vec<_> = functions.iter().map(|function| function.name.as_str()).collect();
    expect_exports(names.clone(), "")?;

    let missing = std::mem::replace(&mut names[0], "stray");
    let message = expect_exports(names, "").unwrap_err().to_string();
    assert!(message.contains(missing) && message.contains("stray"));
    Ok(())
}
