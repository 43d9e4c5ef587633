//! Compiles the C# and C blocks of the README and the manual against the public API.
//!
//! A block that declares a type at its left margin is compiled as a file, and any other as a method's body.
//! A comment `<!-- given: World world, float range -->` gives that method its parameters, for the rest of
//! the page or until the next such comment. The blocks of one page see each other's types.
//! A C block is always a function's body.

use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use heck::ToUpperCamelCase;
use xshell::Shell;

use crate::{c_tests, csharp, root};

const USINGS: [&str; 5] = [
    "using System;",
    "using System.Collections;",
    "using System.Collections.Generic;",
    "using Foewise;",
    "using UnityEngine;",
];

pub fn compile(shell: &Shell) -> Result<()> {
    let mut pages = vec![root().join("README.md")];
    pages.extend(shell.read_dir("docs")?);
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));

    let folder = root().join("target/snippets");
    shell.remove_path(&folder)?;
    let mut count = 0;
    for page in pages {
        let name = page.file_stem().unwrap_or_default().to_string_lossy();
        let name = name.to_upper_camel_case();
        for snippet in extract(&shell.read_file(&page)?) {
            let stem = folder.join(format!("{name}{}", snippet.first_line));
            match snippet.language {
                Language::CSharp => {
                    shell.write_file(stem.with_extension("cs"), snippet.csharp_source(&page, &name)?)?
                }
                Language::C => check_c(shell, &stem.with_extension("c"), &snippet.c_source(&page))?,
            }
            count += 1;
        }
    }
    csharp::build(shell, "Snippets")?;
    println!("{count} snippets compile");
    Ok(())
}

fn check_c(shell: &Shell, file: &Path, source: &str) -> Result<()> {
    shell.write_file(file, source)?;
    Ok(c_tests::strict_compiler(shell)?
        .arg("-fsyntax-only")
        .arg(file)
        .run()?)
}

#[derive(Debug, PartialEq)]
enum Language {
    CSharp,
    C,
}

impl Language {
    /// The language of the block that a line opens.
    fn of_fence(line: &str) -> Option<Self> {
        match line.trim().strip_prefix("```")? {
            "csharp" | "cs" | "c#" => Some(Self::CSharp),
            "c" => Some(Self::C),
            _ => None,
        }
    }
}

#[derive(Debug, PartialEq)]
struct Snippet<'a> {
    language: Language,
    first_line: usize,
    parameters: &'a str,
    lines: Vec<&'a str>,
}

fn extract(page: &str) -> Vec<Snippet<'_>> {
    let mut snippets = Vec::new();
    let mut parameters = "";
    let mut lines = page.lines().zip(1..);
    while let Some((line, number)) = lines.next() {
        if let Some(given) = line.trim().strip_prefix("<!-- given:") {
            parameters = given.trim_end_matches("-->").trim();
        } else if let Some(language) = Language::of_fence(line) {
            let block = lines.by_ref().map(|(line, _)| line);
            snippets.push(Snippet {
                language,
                first_line: number + 1,
                parameters,
                lines: block.take_while(|line| line.trim() != "```").collect(),
            });
        }
    }
    snippets
}

impl Snippet<'_> {
    fn c_source(&self, page: &Path) -> String {
        let parameters = if self.parameters.is_empty() {
            "void"
        } else {
            self.parameters
        };
        let (line, body) = (self.first_line, self.lines.join("\n"));
        format!("#include \"foewise.h\"\nvoid run({parameters}) {{\n#line {line} {page:?}\n{body}\n}}\n")
    }

    fn csharp_source(&self, page: &Path, page_name: &str) -> Result<String> {
        let mut source = String::new();
        let own_usings = self.lines.iter().copied().filter(|line| is_using(line));
        let common_usings = USINGS.into_iter().filter(|using| !self.lines.contains(using));
        for using in own_usings.chain(common_usings) {
            writeln!(source, "{using}")?;
        }
        writeln!(source, "namespace Manual.{page_name}Page {{")?;

        let is_body = !self.lines.iter().any(|line| declares_type(line));
        if is_body {
            let yields = self.lines.iter().any(|line| line.starts_with("yield "));
            let result = if yields { "IEnumerator" } else { "void" };
            writeln!(source, "class Line{} : MonoBehaviour {{", self.first_line)?;
            writeln!(source, "{result} Run({}) {{", self.parameters)?;
        }
        // Errors then point into the page.
        writeln!(source, "#line {} \"{}\"", self.first_line, page.display())?;
        for line in &self.lines {
            writeln!(source, "{}", if is_using(line) { "" } else { line })?;
        }
        source.push_str(if is_body { "}}}\n" } else { "}\n" });
        Ok(source)
    }
}

fn is_using(line: &str) -> bool {
    line.starts_with("using ") && line.ends_with(';') && !line.contains('(')
}

fn declares_type(line: &str) -> bool {
    let modifiers = [
        "public", "internal", "sealed", "static", "abstract", "partial", "readonly",
    ];
    let keyword = line.split(' ').find(|word| !modifiers.contains(word));
    matches!(keyword, Some("class" | "struct" | "interface" | "enum"))
}

#[test]
fn only_blocks_of_code_are_taken_each_with_the_parameters_above_it() {
    let page = "```sh\nls\n```\n<!-- given: int x -->\n```csharp\nx++;\n```\n";
    let expected = Snippet {
        language: Language::CSharp,
        first_line: 6,
        parameters: "int x",
        lines: vec!["x++;"],
    };
    assert_eq!(extract(page), [expected]);
}
