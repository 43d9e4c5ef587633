//! Components' serialized fields, and the copying between those and the C# structs.
//!
//! The copying is a partial class. The fields fill regions of the hand-written file instead, because the
//! inspector shows fields in their order, and C# leaves that undefined across files.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use heck::ToUpperCamelCase;

use super::declaration::Access;
use super::value::Value;
use super::{ComponentField, Def, Kind, Setting};
use crate::abi::csharp::{block, file, summary};
use crate::text::{Markers, indent, wrap};
use crate::tree::Tree;

const FOLDER: &str = "unity/Runtime/Components/";
const REGION: Markers = Markers {
    before_notice: "#region ",
    after_subject: "",
    end: "#endregion",
};
/// A region lists its groups. One lists this, and takes the settings that no region names.
const OTHERS: &str = "other settings";
const TOOLTIP_WIDTH: usize = 98;

type Fields<'a> = Vec<(&'a Setting, &'a ComponentField)>;

/// A Unity class that shows settings.
pub(super) struct Class<'a> {
    pub name: &'a str,
    pub access: Access,
    pub fields: Fields<'a>,
    shares: Vec<Share<'a>>,
}

/// One class's share of one struct's settings.
struct Share<'a> {
    class: &'a str,
    access: Access,
    fields: Fields<'a>,
    def: &'a Def,
    is_subclass: bool,
    has_subclass: bool,
}

pub(super) fn classes(defs: &[Def]) -> Vec<Class<'_>> {
    let mut classes = BTreeMap::new();
    for share in defs.iter().flat_map(Def::shares) {
        let class = classes.entry(share.class).or_insert_with(|| Class {
            name: share.class,
            access: share.access,
            fields: Vec::new(),
            shares: Vec::new(),
        });
        class.fields.extend(&share.fields);
        class.shares.push(share);
    }
    classes.into_values().collect()
}

impl Def {
    /// The share of the component, and of each subclass of it that has settings of its own.
    fn shares(&self) -> Vec<Share<'_>> {
        let Some((component, access)) = &self.component else {
            return Vec::new();
        };
        let fields = || {
            self.settings
                .iter()
                .filter_map(|setting| Some((setting, setting.field.as_ref()?)))
        };
        let mut subclasses: Vec<_> = fields().map(|(_, field)| field.subclass.as_ref()).collect();
        subclasses.sort();
        subclasses.dedup();
        let shares = subclasses.iter().map(|&subclass| Share {
            class: subclass.unwrap_or(component),
            access: *access,
            fields: fields()
                .filter(|(_, field)| field.subclass.as_ref() == subclass)
                .collect(),
            def: self,
            is_subclass: subclass.is_some(),
            has_subclass: subclasses.len() > 1,
        });
        shares.collect()
    }
}

pub(super) fn generate(tree: &mut Tree, defs: &[Def]) -> Result<()> {
    for class in classes(defs) {
        let path = class.find_file(tree)?;
        let filled = class.fill_regions(&tree.files[&path]);
        tree.write(&path, filled.with_context(|| format!("in {path}"))?);
        let (folder, _) = path.rsplit_once('/').context("a component lies in a folder")?;
        tree.write(&format!("{folder}/{}.g.cs", class.name), class.copying());
    }
    Ok(())
}

impl Class<'_> {
    fn find_file(&self, tree: &Tree) -> Result<String> {
        for ending in [".Settings.cs", ".cs"] {
            let file_name = format!("/{}{ending}", self.name);
            if let Some((path, _)) = tree.under(FOLDER).find(|(path, _)| path.ends_with(&file_name)) {
                return Ok(path.to_owned());
            }
        }
        bail!("there is no {}.cs in {FOLDER}", self.name)
    }

    fn fill_regions(&self, text: &str) -> Result<String> {
        let named: Vec<_> = REGION
            .subjects(text)
            .flat_map(|groups| groups.split(", "))
            .collect();
        let catch_alls = named.iter().filter(|&&group| group == OTHERS).count();
        ensure!(
            catch_alls == 1,
            "exactly one generated region must list `{OTHERS}`"
        );

        // Fields without a group come first, so that they stand below no other's header.
        let mut others = vec![None];
        for group in self.fields.iter().map(|(_, field)| field.group.as_deref()) {
            if !others.contains(&group) && !named.iter().any(|&name| Some(name) == group) {
                others.push(group);
            }
        }
        let hand_written = REGION.fill(text, |_| Ok(String::new()))?;
        REGION.fill(text, |subject| {
            let groups = subject.split(", ").flat_map(|name| match name {
                OTHERS => others.clone(),
                _ => vec![Some(name)],
            });
            let members: Vec<_> = groups
                .flat_map(|group| self.group(group, &hand_written))
                .collect();
            Ok(indent(&members.join("\n"), 2))
        })
    }

    /// The members for one group. The first has the header, unless a hand-written field does.
    fn group(&self, group: Option<&str>, hand_written: &str) -> Vec<String> {
        let header = group.map(|title| format!("[Header({title:?})]\n"));
        let mut header = header.filter(|header| !hand_written.contains(header));
        let fields = self.fields.iter();
        fields
            .filter(|(_, field)| field.is_generated && field.group.as_deref() == group)
            .map(|(setting, field)| self.field(&setting.kind, field, &header.take().unwrap_or_default()))
            .collect()
    }

    fn field(&self, kind: &Kind, field: &ComponentField, header: &str) -> String {
        let (name, field_type, docs) = (&field.name, field_type(kind, field), summary(&field.description));
        let serialized = (self.access != Access::Public).then(|| "SerializeField".to_owned());
        let short_attributes: Vec<_> = serialized.into_iter().chain(drawer(kind, field)).collect();
        let mut text = header.to_owned();
        if !short_attributes.is_empty() {
            text += &format!("[{}]\n", short_attributes.join(", "));
        }
        text += &tooltip(&field.description);

        let declaration = format!("{field_type} {name}{};\n", initializer(kind, field));
        match self.access {
            Access::Public => format!("{docs}{text}public {declaration}"),
            Access::Private => format!("{text}private {declaration}"),
            Access::Properties => format!(
                "{text}private {declaration}\n{docs}public {field_type} {} {{ get => {name}; set => {name} = value; }}\n",
                name.to_upper_camel_case()
            ),
        }
    }

    fn copying(&self) -> String {
        let members: Vec<_> = self.shares.iter().flat_map(Share::copying).collect();
        let class = block(&format!("public partial class {}", self.name), &members);
        file(&[], "Foewise", &[class])
    }
}

impl Share<'_> {
    fn copying(&self) -> [String; 2] {
        let (mut reads, mut takes) = (Vec::new(), String::new());
        let mut modifier = if self.has_subclass { "virtual " } else { "" };
        if self.is_subclass {
            modifier = "override ";
            reads.push("base.ReadSettings(ref def)".to_owned());
            takes += "base.TakeSettings(def);\n";
        }
        for (setting, field) in &self.fields {
            let (read, take) = copy(setting, field);
            reads.push(read);
            takes += &take;
        }
        let (def, reads) = (&self.def.name, indent(&(reads.join("\n| ") + ";"), 1));
        let read_docs = summary("Copies the component's settings into `def`, and says whether any differed.");
        let take_docs = summary("Sets the component's settings from `def`, and tells the world nothing.");
        [
            format!("{read_docs}internal {modifier}bool ReadSettings(ref {def} def) =>\n{reads}"),
            block(
                &format!("{take_docs}internal {modifier}void TakeSettings(in {def} def)"),
                &[takes],
            ),
        ]
    }
}

/// The expression that reads a field into `def` and says whether it differed, and the statement that takes it.
fn copy(setting: &Setting, field: &ComponentField) -> (String, String) {
    let own = field.property.as_ref().unwrap_or(&field.name);
    let member = format!("def.{}", setting.member());
    let read = match setting.kind {
        Kind::Enum(_) => format!("({own} != {member} && Setting.Replace({own}, out {member}))"),
        Kind::Layers => format!("Setting.Copy({own}.value, ref {member})"),
        _ => format!("Setting.Copy({own}, ref {member})"),
    };
    let taken = match setting.kind {
        Kind::Unsigned | Kind::Layers | Kind::Areas => format!("(int){member}"),
        Kind::Float if field.whole => format!("Setting.Whole({member})"),
        _ => member,
    };
    (read, format!("{own} = {taken};\n"))
}

fn field_type<'a>(kind: &'a Kind, field: &ComponentField) -> &'a str {
    match kind {
        Kind::Float if !field.whole => "float",
        Kind::Float | Kind::Signed | Kind::Unsigned | Kind::Areas => "int",
        Kind::Bool => "bool",
        Kind::Layers => "LayerMask",
        Kind::Enum(name) => name,
    }
}

/// The attribute that bounds a number, or draws it as a choice.
fn drawer(kind: &Kind, field: &ComponentField) -> Option<String> {
    if *kind == Kind::Areas {
        return Some("AreaMask".to_owned());
    }
    let (min, max) = field.range?;
    Some(if field.slider {
        format!("Range({}, {})", literal(min), literal(max))
    } else {
        format!("Min({})", literal(min))
    })
}

fn tooltip(description: &str) -> String {
    let text = description
        .replace('`', "")
        .replace('\\', "\\\\")
        .replace('"', "\\\"");
    format!(
        "[Tooltip(\"{}\")]\n",
        wrap(&text, TOOLTIP_WIDTH).join(" \"\n    + \"")
    )
}

/// Empty for zero and false, which the analyzers do not want spelt out.
fn initializer(kind: &Kind, field: &ComponentField) -> String {
    match &field.default {
        Value::Number(0.0) | Value::Bool(false) => String::new(),
        Value::Bool(true) => " = true".to_owned(),
        Value::Number(mask) if matches!(kind, Kind::Layers | Kind::Areas) => {
            format!(" = {}", (*mask as u32).cast_signed())
        }
        Value::Number(number) => format!(" = {}", literal(*number)),
        Value::Variants(names) => {
            let type_name = field_type(kind, field);
            format!(" = {type_name}.{}", names.join(&format!(" | {type_name}.")))
        }
    }
}

fn literal(number: f64) -> String {
    if f64::from(number as i32) == number {
        number.to_string()
    } else {
        format!("{:?}f", number as f32)
    }
}
