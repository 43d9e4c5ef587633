//! The manual's tables of settings. A region's subject is a struct of settings, or a component.

use anyhow::{Context, Result, bail, ensure};
use heck::ToTitleCase;

use super::components::{Class, classes};
use super::declaration::Access;
use super::value::Value;
use super::{Def, Kind};
use crate::text::Markers;
use crate::tree::Tree;

const REGION: Markers = Markers {
    before_notice: "<!-- ",
    after_subject: " -->",
    end: "<!-- End of the generated table -->",
};

pub(super) fn generate(tree: &mut Tree, defs: &[Def]) -> Result<()> {
    let classes = classes(defs);
    let mut missing: Vec<_> = classes.iter().map(|class| class.name).collect();
    for (path, text) in tree
        .files
        .iter_mut()
        .filter(|(path, _)| path.starts_with("docs/"))
    {
        let filled = REGION.fill(text, |subject| {
            missing.retain(|&name| name != subject);
            let rows = if let Some(def) = defs.iter().find(|def| def.name == subject) {
                struct_rows(def)
            } else if let Some(class) = classes.iter().find(|class| class.name == subject) {
                component_rows(class)
            } else {
                bail!("`{subject}` is neither a struct of settings nor the component of one");
            };
            Ok(format!(
                "\n| `{subject}` | Default | Range | Meaning |\n| --- | --- | --- | --- |\n{rows}\n"
            ))
        });
        *text = filled.with_context(|| format!("in {path}"))?;
    }
    ensure!(
        missing.is_empty(),
        "the manual has no table for {}",
        missing.join(", ")
    );
    Ok(())
}

fn struct_rows(def: &Def) -> String {
    let rows = def.settings.iter().map(|setting| {
        let name = format!("`{}`", setting.member());
        row(
            &name,
            &default(&setting.kind, &setting.default),
            setting.range,
            &setting.description,
        )
    });
    rows.collect()
}

/// Public fields are named as scripts spell them, and the others as the inspector does.
fn component_rows(class: &Class) -> String {
    let mut fields = class.fields.clone();
    let first_of = |group| class.fields.iter().position(|(_, field)| field.group == group);
    fields.sort_by_key(|(_, field)| first_of(field.group.clone()));
    let rows = fields.iter().map(|(setting, field)| {
        let name = match class.access {
            Access::Public => format!("`{}`", field.name),
            Access::Private | Access::Properties => field.name.to_title_case(),
        };
        row(
            &name,
            &default(&setting.kind, &field.default),
            field.range,
            &field.description,
        )
    });
    rows.collect()
}

fn row(name: &str, default: &str, range: Option<(f64, f64)>, description: &str) -> String {
    let is_bound = |end: f64| end.abs() < f64::from(i32::MAX);
    let range = match range {
        Some((min, max)) if is_bound(min) && is_bound(max) => format!(" {} to {}", number(min), number(max)),
        Some((min, _)) if is_bound(min) => format!(" {} or more", number(min)),
        Some((_, max)) if is_bound(max) => format!(" Up to {}", number(max)),
        _ => String::new(),
    };
    let meaning = description.trim_end_matches('.').replace('|', "\\|");
    format!("| {name} | {default} |{range} | {meaning} |\n")
}

fn default(kind: &Kind, value: &Value) -> String {
    let is_mask = matches!(kind, Kind::Layers | Kind::Areas);
    match value {
        Value::Number(0.0) if is_mask => "None".to_owned(),
        Value::Number(mask) if is_mask && *mask == f64::from(u32::MAX) => "All".to_owned(),
        Value::Number(value) => number(*value),
        Value::Bool(true) => "On".to_owned(),
        Value::Bool(false) => "Off".to_owned(),
        Value::Variants(names) => format!("`{}`", names.join("` and `")),
    }
}

/// Whole numbers get commas between thousands.
fn number(value: f64) -> String {
    if value.fract() != 0.0 {
        return (value as f32).to_string();
    }
    if value.abs() < 1000.0 {
        return value.to_string();
    }
    format!("{},{:03}", number((value / 1000.0).trunc()), value.abs() % 1000.0)
}
