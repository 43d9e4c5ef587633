//! Runs the generators on the repository with one change to it.

use anyhow::Result;

use crate::generated::generate;
use crate::tree::Tree;

const DEF: &str = "src/nav_enemy/settings/enemy.rs";
const COMPONENT: &str = "unity/Runtime/Components/Nav/NavEnemy";
const CORE: &str = "unity/Runtime/Core/Native";

fn generate_with(path: &str, old: &str, new: &str) -> Result<Tree> {
    let mut tree = Tree::read()?;
    assert!(tree.files[path].contains(old), "{path} lacks `{old}`");
    tree.write(path, tree.files[path].replacen(old, new, 1));
    generate(tree)
}

fn generate_with_field(field: &str) -> Result<Tree> {
    let heading = "pub struct NavEnemyDef {\n";
    generate_with(DEF, heading, &format!("{heading}{field}\n"))
}

#[track_caller]
fn assert_refused(outcome: Result<Tree>, cause: &str) {
    let message = outcome.map_or_else(|error| format!("{error:#}"), |_| "no error".to_owned());
    assert!(message.contains(cause), "`{message}` does not say `{cause}`");
}

#[test]
fn a_declared_setting_reaches_every_output() -> Result<()> {
    let tree = generate_with_field(
        r#"/// How far the enemy smells. At zero it has no nose.
        #[setting(default = 2.5, range = 0.5..=MAX_AGENT_SIZE, unit = "metres")]
        #[inspector(group = "Smell", slider)]
        pub smell_range: f32,"#,
    )?;

    let text = "How far the enemy smells, in metres. At zero it has no nose";
    let row = format!("2.5 | 0.5 to 1,000 | {text} |");
    let field = format!(
        r#"[Header("Smell")] [Range(0.5f, 1000)] [Tooltip("{text}.")] public float smellRange = 2.5f;"#
    );
    let has = |path: &str, expected: &str| {
        let words: Vec<_> = tree.files[path].split_whitespace().collect();
        assert!(words.join(" ").contains(expected), "{path} lacks `{expected}`");
    };
    has("src/ffi/mirrors.rs", "smell_range: value.smell_range,");
    has("src/ffi/mirrors.rs", "smell_range: self.smell_range,");
    has("include/foewise.h", &format!("// {text}. float smell_range;"));
    has("tests/abi/items.rs", "FoewiseNavEnemyDef { smell_range,");
    has(
        &format!("{CORE}/Types.g.cs"),
        &format!("{text}.</summary> public float SmellRange;"),
    );
    has(
        &format!("{CORE}/SettingPlaces.g.cs"),
        r#"("smell_range", &def, &def.SmellRange)"#,
    );
    has(&format!("{COMPONENT}.Settings.cs"), &field);
    has(
        &format!("{COMPONENT}.g.cs"),
        "Setting.Copy(smellRange, ref def.SmellRange)",
    );
    has(&format!("{COMPONENT}.g.cs"), "smellRange = def.SmellRange;");
    has("docs/nav-enemies.md", &format!("| `SmellRange` | {row}"));
    has("docs/nav-components.md", &format!("| `smellRange` | {row}"));
    Ok(())
}

#[test]
fn a_bad_setting_is_refused_with_its_cause() {
    let cases = [
        ("range = 0.0..=1.0, unitless", "`smell` needs a `default`"),
        ("default = 1.0, unitless", "`smell` needs a `range`"),
        ("default = 1.0, range = 0.0..=1.0", "`smell` needs a `unit`"),
        ("default = 1.0, rnage = 0.0..=1.0", "has no such key"),
        (
            "default = 2.0, range = 0.0..=1.0, unitless",
            "`smell`: the default 2 is not from 0 to 1",
        ),
        (
            "default = 1.0, range = 0.0..=NOWHERE, unitless",
            "one constant `NOWHERE`",
        ),
        (
            "default = half(), range = 0.0..=1.0, unitless",
            "cannot work out `half ()`",
        ),
    ];
    for (keys, cause) in cases {
        let field = format!("/// The enemy's nose.\n#[setting({keys})] pub smell: f32,");
        assert_refused(generate_with_field(&field), cause);
    }
}

#[test]
fn a_bad_field_is_refused_with_its_cause() {
    let cases = [
        ("/// The enemy's nose.\npub smell: bool,", "`smell` needs one of"),
        (
            "#[setting(default = true)] pub smell: bool,",
            "`smell` needs a doc comment",
        ),
        (
            "/// Its nose.\n#[setting(default = true)] pub smell: bool,",
            "names its subject",
        ),
        (
            "/// The enemy's name.\n#[data] pub name: String,",
            "`String` cannot cross the boundary",
        ),
    ];
    for (field, cause) in cases {
        assert_refused(generate_with_field(field), cause);
    }
}

#[test]
fn a_file_with_no_place_for_settings_is_refused() {
    let fields = format!("{COMPONENT}.Settings.cs");
    assert_refused(
        generate_with(&fields, ", other settings", ""),
        "must list `other settings`",
    );
    assert_refused(generate_with(&fields, "#endregion", ""), "lacks its `#endregion`");
    let page = "docs/nav-components.md";
    assert_refused(generate_with(page, ": NavEnemy -->", ""), "no table for NavEnemy");
    assert_refused(
        generate_with(page, ": NavEnemy -->", ": Nav -->"),
        "`Nav` is neither",
    );
}

#[test]
fn an_edit_inside_a_generated_region_is_undone() -> Result<()> {
    let fields = format!("{COMPONENT}.Settings.cs");
    let tree = generate_with(&fields, "public float runSpeed", "public float sprintSpeed")?;
    assert_eq!(tree.files[&fields], Tree::read()?.files[&fields]);
    Ok(())
}
