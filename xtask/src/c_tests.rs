//! Compiles and runs each program in `tests/c` against the header and the built library.

use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

use crate::library::Library;
use crate::{root, tools};

pub fn run(shell: &Shell, library: &Library) -> Result<()> {
    for source in sources(shell)? {
        let program = compile(shell, library, &source)?;
        cmd!(shell, "{program}").quiet().run()?;
    }
    Ok(())
}

pub fn sources(shell: &Shell) -> Result<Vec<PathBuf>> {
    let mut files = shell.read_dir("tests/c")?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "c"));
    Ok(files)
}

/// Gives the path of the program, which lies beside a copy of the library.
pub fn compile(shell: &Shell, library: &Library, source: &Path) -> Result<PathBuf> {
    let folder = root().join("target/c");
    library.copy_to(shell, &folder)?;
    let name = source.file_name().context("a source has a name")?;
    let program = folder.join(name).with_extension(EXE_EXTENSION);
    let shared = library.shared();
    strict_compiler(shell)?
        .args([source, &shared])
        .args(["-lm", "-o"])
        .arg(&program)
        .run()?;
    Ok(program)
}

/// The C compiler, with the header in reach and every warning an error.
pub fn strict_compiler(shell: &Shell) -> Result<Cmd<'_>> {
    let strictness = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror"];
    let compiler = tools::c_compiler()?;
    Ok(cmd!(shell, "{compiler} {strictness...} -Iinclude").quiet())
}
