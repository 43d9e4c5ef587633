//! Builds and runs the C# projects in `tests/csharp`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use xshell::{Cmd, Shell, cmd};

use crate::library::{self, Library};
use crate::{root, tools};

/// The projects that hold tests. Each is a program that runs its own.
const SUITES: [&str; 2] = ["CoreTests", "UnityTests"];
/// Such a program's exit code if it found no test to run.
const NO_TESTS: i32 = 3;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Runtime {
    Mono,
    Dotnet,
}

impl Runtime {
    pub const ALL: [Self; 2] = [Self::Mono, Self::Dotnet];

    pub fn name(self) -> &'static str {
        match self {
            Self::Mono => "Mono",
            Self::Dotnet => ".NET",
        }
    }

    /// The command that runs a .NET Standard program on this runtime.
    pub fn command<'a>(self, shell: &'a Shell, program: &Path) -> Result<Cmd<'a>> {
        let command = match self {
            Self::Mono => shell.cmd(tools::mono(shell)?).arg("--debug"),
            Self::Dotnet => {
                let config = root().join("tests/csharp/runtimeconfig.json");
                shell
                    .cmd(tools::dotnet(shell)?)
                    .args(["exec", "--runtimeconfig"])
                    .arg(config)
            }
        };
        Ok(command.envs(library::paths_without_it()?).arg(program).quiet())
    }
}

#[derive(Args, Default)]
pub struct Selection {
    /// Run only tests whose class or method name contains this
    filter: Option<String>,
    /// Run only this project of tests/csharp
    #[arg(long, value_parser = SUITES)]
    suite: Option<String>,
    /// Run only on this runtime
    #[arg(long)]
    runtime: Option<Runtime>,
}

pub fn test(shell: &Shell, library: &Library, selection: &Selection) -> Result<()> {
    let suites = selection
        .suite
        .as_deref()
        .map_or(SUITES.to_vec(), |suite| vec![suite]);
    let runtimes = selection
        .runtime
        .map_or(Runtime::ALL.to_vec(), |runtime| vec![runtime]);
    let mut has_run_any = false;
    for suite in suites {
        let program = build(shell, suite)?;
        library.copy_to(shell, &output_folder(suite))?;
        for runtime in &runtimes {
            println!("{suite} on {}", runtime.name());
            // Tests measure the native heap, which .NET would use at any moment to recompile hot methods.
            let command = runtime
                .command(shell, &program)?
                .env("DOTNET_TieredCompilation", "0")
                .args(&selection.filter);
            let status = Command::from(command).status()?;
            // A filter may well match in one suite alone.
            let is_filtered_out = selection.filter.is_some() && status.code() == Some(NO_TESTS);
            ensure!(
                status.success() || is_filtered_out,
                "{suite} failed on {}: {status}",
                runtime.name()
            );
            has_run_any |= status.success();
        }
    }
    ensure!(has_run_any, "no test matches the filter");
    Ok(())
}

/// What the layout program prints on each runtime.
pub fn run_layout_program(shell: &Shell, source: &str) -> Result<Vec<(&'static str, String)>> {
    shell.write_file("target/layout/Layout.g.cs", source)?;
    let program = build(shell, "Layout")?;
    let run = |runtime: Runtime| Ok((runtime.name(), runtime.command(shell, &program)?.read()?));
    Runtime::ALL.into_iter().map(run).collect()
}

/// Builds `tests/csharp/PROJECT/PROJECT.csproj`, and gives the path of its assembly.
pub fn build(shell: &Shell, project: &str) -> Result<PathBuf> {
    Variant::usual().build(shell, project)
}

pub fn output_folder(project: &str) -> PathBuf {
    Variant::usual().output_folder(project)
}

/// A set of MSBuild properties, with an output folder of its own so that variants do not rebuild each other.
pub struct Variant {
    folder: PathBuf,
    properties: Vec<String>,
}

impl Variant {
    /// Each property is `Name=value`. `tests/csharp/Unity.props` has those that stand for Unity's settings.
    pub fn new(folder: PathBuf, properties: &[&str]) -> Self {
        let artifacts = format!("ArtifactsPath={}", folder.display());
        let all = properties.iter().copied().chain([artifacts.as_str()]);
        let properties = all.map(|property| format!("-property:{property}")).collect();
        Self { folder, properties }
    }

    fn usual() -> Self {
        Self {
            folder: root().join("target/csharp"),
            properties: Vec::new(),
        }
    }

    pub fn build(&self, shell: &Shell, project: &str) -> Result<PathBuf> {
        let dotnet = tools::dotnet(shell)?;
        let quiet = [
            "--verbosity",
            "quiet",
            "-consoleLoggerParameters:NoSummary",
            "-maxCpuCount:1",
        ];
        cmd!(
            shell,
            "{dotnet} build tests/csharp/{project}/{project}.csproj {quiet...}"
        )
        .args(&self.properties)
        .quiet()
        .run()?;
        Ok(self.output_folder(project).join(format!("{project}.dll")))
    }

    fn output_folder(&self, project: &str) -> PathBuf {
        self.folder.join("bin").join(project).join("release")
    }
}
