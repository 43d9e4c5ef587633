//! Checks that each sample's scene holds its script, and refers to what a build must include to draw it.

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::Shell;

const MATERIAL: &str = "Runtime/SampleKit/Sample.mat";

fn assert_refers(shell: &Shell, file: &str, asset: &str) -> Result<()> {
    let meta = shell.read_file(format!("{asset}.meta"))?;
    let guid = meta.lines().find(|line| line.starts_with("guid: "));
    let is_named = shell.read_file(file)?.contains(guid.context("no GUID")?);
    assert!(is_named, "{file} does not refer to {asset}");
    Ok(())
}

#[test]
fn each_listed_sample_has_a_scene_that_refers_to_its_script_and_the_shader() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(crate::root().join("unity"));
    let manifest: Value = serde_json::from_str(&shell.read_file("package.json")?)?;
    for sample in manifest["samples"].as_array().context("there are no samples")? {
        let field = |name: &str| sample[name].as_str().unwrap_or_default();
        let stem = format!("{}/{}", field("path"), field("displayName"));
        for asset in [
            &format!("{stem}Sample.cs"),
            "Runtime/SampleKit/SampleStage.cs",
            MATERIAL,
        ] {
            assert_refers(&shell, &format!("{stem}.unity"), asset)?;
        }
    }
    assert!(
        shell
            .read_file(MATERIAL)?
            .contains("m_EnableInstancingVariants: 1")
    );
    assert_refers(&shell, MATERIAL, "Runtime/SampleKit/Sample.shader")
}
