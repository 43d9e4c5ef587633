//! Works out defaults and ranges from the source. The generator cannot ask the library, which may not compile
//! until it has run.

use anyhow::{Result, bail};
use heck::ToUpperCamelCase;
use syn::{BinOp, Expr, ImplItem, Item, Lit, UnOp};

use crate::tree::{Tree, spell};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Bool(bool),
    /// One of an enum's values, or several flags that combine, by their C# names.
    Variants(Vec<String>),
}

/// The file in which an expression stands.
pub struct Scope<'a> {
    pub tree: &'a Tree,
    pub file: &'a str,
}

impl Scope<'_> {
    pub fn evaluate(&self, expression: &Expr) -> Result<Value> {
        let number = match expression {
            Expr::Lit(literal) => match &literal.lit {
                Lit::Bool(truth) => return Ok(Value::Bool(truth.value)),
                Lit::Int(number) => number.base10_parse()?,
                Lit::Float(number) => number.base10_parse()?,
                _ => return unreadable(expression),
            },
            Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => -self.number(&unary.expr)?,
            Expr::Binary(binary) if matches!(binary.op, BinOp::BitOr(_)) => {
                return match (self.evaluate(&binary.left)?, self.evaluate(&binary.right)?) {
                    (Value::Variants(left), Value::Variants(right)) => {
                        Ok(Value::Variants([left, right].concat()))
                    }
                    _ => unreadable(expression),
                };
            }
            Expr::Binary(binary) => {
                let (left, right) = (self.number(&binary.left)?, self.number(&binary.right)?);
                match binary.op {
                    BinOp::Add(_) => left + right,
                    BinOp::Sub(_) => left - right,
                    BinOp::Mul(_) => left * right,
                    BinOp::Shl(_) => left * (1_u64 << right as u32) as f64,
                    _ => return unreadable(expression),
                }
            }
            // How `Team` and `Layers` define their constants.
            Expr::Call(call) if spell(&call.func) == "Self" => self.number(&call.args[0])?,
            Expr::Path(path) => return self.named(&spell(path).split(" :: ").collect::<Vec<_>>()),
            _ => return unreadable(expression),
        };
        Ok(Value::Number(number))
    }

    pub fn number(&self, expression: &Expr) -> Result<f64> {
        match self.evaluate(expression)? {
            Value::Number(number) => Ok(number),
            _ => bail!("`{}` must be a number", spell(expression)),
        }
    }

    fn named(&self, path: &[&str]) -> Result<Value> {
        Ok(match *path {
            ["f32", "MAX"] => Value::Number(f32::MAX.into()),
            ["f32", "MIN"] => Value::Number(f32::MIN.into()),
            ["i32", "MAX"] => Value::Number(i32::MAX.into()),
            ["i32", "MIN"] => Value::Number(i32::MIN.into()),
            ["u32", "MAX"] => Value::Number(u32::MAX.into()),
            ["std", "f32", "consts", "SQRT_2"] => Value::Number(std::f32::consts::SQRT_2.into()),
            [name] => self.constant(None, name)?,
            [owner @ ("Team" | "Layers"), name] => self.constant(Some(owner), name)?,
            // An enum in C#, though not in Rust.
            ["MovementClasses", name] => Value::Variants(vec![name.to_upper_camel_case()]),
            [owner, name] if self.is_enum(owner) => Value::Variants(vec![name.to_owned()]),
            _ => bail!("the generator cannot work out `{}`", path.join("::")),
        })
    }

    fn is_enum(&self, name: &str) -> bool {
        let definition = self.tree.definition(name);
        definition.is_ok_and(|found| matches!(found.item, Item::Enum(_)))
    }

    /// A constant of this file, or else the only one of its name in the library.
    fn constant(&self, owner: Option<&str>, name: &str) -> Result<Value> {
        let heading = format!("const {name}:");
        let items = self.tree.library_items(|text| text.contains(&heading))?;
        let mut found: Vec<_> = items
            .iter()
            .filter_map(|(file, item)| Some((*file, constant_in(item, owner, name)?)))
            .collect();
        if found.iter().any(|&(file, _)| file == self.file) {
            found.retain(|&(file, _)| file == self.file);
        }
        let [(file, expression)] = found[..] else {
            bail!(
                "the library must have one constant `{name}`, but has {}",
                found.len()
            );
        };
        let tree = self.tree;
        Scope { tree, file }.evaluate(expression)
    }
}

fn constant_in<'a>(item: &'a Item, owner: Option<&str>, name: &str) -> Option<&'a Expr> {
    match (item, owner) {
        (Item::Const(constant), None) if constant.ident == name => Some(&constant.expr),
        (Item::Impl(block), Some(owner)) if spell(&block.self_ty) == owner => {
            block.items.iter().find_map(|member| match member {
                ImplItem::Const(constant) if constant.ident == name => Some(&constant.expr),
                _ => None,
            })
        }
        _ => None,
    }
}

fn unreadable(expression: &Expr) -> Result<Value> {
    bail!(
        "the generator cannot work out `{}`. Use a literal or a constant",
        spell(expression)
    )
}
