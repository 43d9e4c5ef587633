//! Commits the package to a branch of its own, leaving the checkout and its index alone.

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::Contents;

/// Refuses, before minutes of building, a branch that holds anything but earlier packages or is being worked on.
pub fn check(shell: &Shell, name: &str) -> Result<()> {
    let reference = format!("refs/heads/{name}");
    cmd!(shell, "git check-ref-format {reference}").quiet().run()?;
    let identity = cmd!(shell, "git var GIT_COMMITTER_IDENT").read();
    identity.context("committing the package needs git's user.name and user.email")?;
    let worktrees = cmd!(shell, "git worktree list --porcelain").read()?;
    let in_use = worktrees
        .lines()
        .any(|line| line.strip_prefix("branch ") == Some(&reference));
    ensure!(!in_use, "the branch {name} is checked out");
    if let Some(tip) = tip(shell, name) {
        let manifest = cmd!(shell, "git ls-tree --name-only {tip} package.json").read()?;
        ensure!(
            !manifest.is_empty(),
            "the branch {name} holds something other than the package"
        );
    }
    Ok(())
}

pub fn commit(shell: &Shell, name: &str, contents: &Contents) -> Result<()> {
    let scratch = shell.create_temp_dir()?;
    let _index = shell.push_env("GIT_INDEX_FILE", scratch.path().join("index"));
    let folder = &contents.folder;
    // Forced, because people's global ignore files often name `*~`, `*.so` and `*.dll`.
    cmd!(shell, "git --work-tree {folder} add --all --force")
        .quiet()
        .run()?;
    let tree = cmd!(shell, "git write-tree").read()?;

    let source = cmd!(shell, "git describe --always HEAD").read()?;
    let message = format!("Package {} from {source}", contents.version);
    let parent = tip(shell, name)
        .into_iter()
        .flat_map(|tip| ["-p".to_owned(), tip]);
    let commit = cmd!(shell, "git commit-tree {tree} {parent...} -m {message}").read()?;
    cmd!(shell, "git update-ref refs/heads/{name} {commit}")
        .quiet()
        .run()?;
    println!("committed the package to the branch {name}");
    Ok(())
}

/// A fresh clone has only the remote's copy, which a new commit must follow if it is to be pushed.
fn tip(shell: &Shell, name: &str) -> Option<String> {
    ["refs/heads", "refs/remotes/origin"]
        .into_iter()
        .find_map(|place| {
            cmd!(shell, "git rev-parse --quiet --verify {place}/{name}")
                .read()
                .ok()
        })
}

#[test]
fn packages_follow_each_other_on_their_branch_and_source_branches_are_refused() -> Result<()> {
    let shell = Shell::new()?;
    let repository = shell.create_temp_dir()?;
    shell.change_dir(repository.path());
    for role in ["AUTHOR", "COMMITTER"] {
        shell.set_var(format!("GIT_{role}_NAME"), "Test");
        shell.set_var(format!("GIT_{role}_EMAIL"), "test@example.com");
    }
    cmd!(shell, "git init --quiet --initial-branch=main").run()?;
    cmd!(
        shell,
        "git commit --quiet --allow-empty --no-gpg-sign --message=Source"
    )
    .run()?;
    cmd!(shell, "git branch feature").run()?;
    shell.write_file("target/package/package.json", "{}")?;
    let contents = Contents {
        folder: repository.path().join("target/package"),
        version: "1.0.0".into(),
    };

    for _ in 0..2 {
        check(&shell, "upm")?;
        commit(&shell, "upm", &contents)?;
    }

    assert_eq!(
        cmd!(shell, "git ls-tree -r --name-only upm").read()?,
        "package.json"
    );
    assert_eq!(cmd!(shell, "git rev-list --count upm").read()?, "2");
    assert_eq!(cmd!(shell, "git ls-files").read()?, "");
    assert!(check(&shell, "main").is_err() && check(&shell, "feature").is_err());
    Ok(())
}
