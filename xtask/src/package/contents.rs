//! The folder that becomes the tarball and the branch.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;
use xshell::{Shell, cmd};

use super::{Platform, notices};
use crate::{metas, root};

/// The Package Manager expects a tarball to hold one folder of this name.
pub const FOLDER: &str = "package";

pub struct Contents {
    pub folder: PathBuf,
    pub version: String,
}

impl Contents {
    /// Puts everything but the binaries in a fresh folder under `parent`.
    pub fn gather(shell: &Shell, parent: &Path) -> Result<Self> {
        let folder = parent.join(FOLDER);
        shell.remove_path(&folder)?;
        copy_tree(shell, &root().join("unity"), &folder)?;
        copy_documents(shell, &folder)?;
        shell.write_file(folder.join("Third Party Notices.md"), notices::render(shell)?)?;
        // Git must not change line ends, nor mistake a binary for text.
        shell.write_file(folder.join(".gitattributes"), "* -text\n")?;
        let version = version(shell)?;
        Ok(Self { folder, version })
    }

    pub fn add_binary(&self, shell: &Shell, platform: Platform, binary: &Path) -> Result<()> {
        let asset = self.folder.join(platform.path());
        shell.write_file(&asset, shell.read_binary_file(binary)?)?;
        metas::write(shell, &self.folder, &asset, &platform.importer())?;
        metas::complete(shell, &self.folder)
    }

    /// The path of a platform's binary, if it has been added.
    pub fn binary(&self, platform: Platform) -> Option<PathBuf> {
        Some(self.folder.join(platform.path())).filter(|path| path.exists())
    }

    /// Writes the tarball beside the folder, and gives its path.
    pub fn archive(&self, shell: &Shell) -> Result<PathBuf> {
        let parent = self.folder.parent().context("the folder has a parent")?;
        let name = format!("com.foewise.plugin-{}.tgz", self.version);
        let _folder = shell.push_dir(parent);
        // The variable keeps macOS from adding its `._` files.
        cmd!(shell, "tar -czf {name} {FOLDER}")
            .env("COPYFILE_DISABLE", "1")
            .quiet()
            .run()?;
        Ok(parent.join(name))
    }
}

fn version(shell: &Shell) -> Result<String> {
    let manifest: serde_json::Value =
        serde_json::from_str(&shell.read_file(root().join("unity/package.json"))?)?;
    let version = manifest["version"]
        .as_str()
        .context("package.json has no version")?;
    Ok(version.to_owned())
}

/// The Package Manager has its own names for the manual and the licence, and links to them must follow.
fn copy_documents(shell: &Shell, folder: &Path) -> Result<()> {
    copy_manual(shell, &folder.join("Documentation~"))?;
    shell.copy_file(root().join("LICENSE"), folder.join("LICENSE.md"))?;
    for page in ["README.md", "CHANGELOG.md", "CONTRIBUTING.md"] {
        let text = shell
            .read_file(root().join(page))?
            .replace("](docs/", "](Documentation~/")
            .replace("src=\"docs/", "src=\"Documentation~/")
            .replace("](LICENSE)", "](LICENSE.md)");
        shell.write_file(folder.join(page), text)?;
    }
    Ok(())
}

/// The C files that the manual links to go inside it, where Unity neither imports nor compiles them.
fn copy_manual(shell: &Shell, manual: &Path) -> Result<()> {
    copy_tree(shell, &root().join("docs"), manual)?;
    let page = manual.join("c-api.md");
    let mut text = shell.read_file(&page)?;
    for linked in ["include", "tests/c"] {
        copy_tree(shell, &root().join(linked), &manual.join(linked))?;
        text = text.replace(&format!("](../{linked}"), &format!("]({linked}"));
    }
    Ok(shell.write_file(page, text)?)
}

fn copy_tree(shell: &Shell, from: &Path, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from) {
        let path = entry?.into_path();
        if path.is_file() {
            shell.write_file(to.join(path.strip_prefix(from)?), shell.read_binary_file(&path)?)?;
        }
    }
    Ok(())
}

#[test]
fn the_package_has_the_version_of_the_crate() -> Result<()> {
    let shell = Shell::new()?;
    let line = format!("\nversion = \"{}\"\n", version(&shell)?);
    assert!(shell.read_file(root().join("Cargo.toml"))?.contains(&line));
    Ok(())
}

#[test]
fn the_links_and_pictures_of_every_page_are_in_the_package() -> Result<()> {
    let shell = Shell::new()?;
    let package = shell.create_temp_dir()?;
    copy_documents(&shell, package.path())?;

    let mut pages = shell.read_dir(package.path())?;
    pages.extend(shell.read_dir(package.path().join("Documentation~"))?);
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    let mut checked = 0;
    for page in pages {
        let text = shell.read_file(&page)?;
        for rest in text.split("](").skip(1).chain(text.split("src=\"").skip(1)) {
            let link = rest.split([')', '"', '#']).next().unwrap_or_default();
            let exists = link.starts_with("https:") || page.with_file_name(link).exists();
            assert!(exists, "{link} is missing from {page:?}");
            checked += 1;
        }
    }
    assert!(checked > 0);
    Ok(())
}
