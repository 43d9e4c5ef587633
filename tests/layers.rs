//! Imports run one way: between the top modules, and between the folders of a module that has several parts.
//!
//! This reads the `use` lines of `src/`, as rustfmt leaves them. The *parts* of a module are its files and
//! folders.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// For each part of a module, the other parts that it imports.
type Imports = BTreeMap<String, BTreeSet<String>>;

/// The top modules, from the bottom up. Those that are not listed are the base that all of these build on.
const LAYERS: [&[&str]; 5] = [
    &["spatial", "grid", "navmesh"],
    &["crowd"],
    &["interact", "tile_enemy", "nav_enemy"],
    &["world"],
    &["ffi"],
];

#[test]
fn a_top_module_imports_only_the_base_and_lower_layers() {
    let layer_of = |module: &str| LAYERS.iter().position(|layer| layer.contains(&module));
    for (module, imported) in imports_between_parts(Path::new("src")) {
        for other in imported.iter().filter(|other| layer_of(other).is_some()) {
            assert!(layer_of(other) < layer_of(&module), "{module} imports {other}");
        }
    }
}

#[test]
fn no_folder_of_a_module_is_in_a_circle_of_imports() {
    for module in [
        "src/crowd",
        "src/grid",
        "src/nav_enemy",
        "src/spatial",
        "src/tile_enemy",
    ]
    .map(Path::new)
    {
        let imports = imports_between_parts(module);
        for folder in imports.keys().filter(|part| module.join(part).is_dir()) {
            assert!(
                !imported_from(folder, &imports).contains(folder),
                "{folder} is in a circle of imports in {module:?}: {imports:?}"
            );
        }
    }
}

/// Every part that `start` imports, directly or through others.
fn imported_from(start: &str, imports: &Imports) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    let mut pending = Vec::from_iter(&imports[start]);
    while let Some(part) = pending.pop() {
        if found.insert(part.clone()) {
            pending.extend(imports.get(part).into_iter().flatten());
        }
    }
    found
}

fn imports_between_parts(module: &Path) -> Imports {
    let root = module.join(if module == "src" { "lib.rs" } else { "mod.rs" });
    let reexports = used_paths(&root);
    let mut imports = Imports::new();
    for file in files_under(module).iter().filter(|file| **file != root) {
        let own = part_of(&file.with_extension(""), module).expect("the file is in the module");
        let others = imports.entry(own.clone()).or_default();
        for path in used_paths(file) {
            // An item that the module re-exports belongs to the part that defines it.
            let is_source = |source: &&PathBuf| source.file_name() == path.file_name();
            let source = reexports.iter().find(is_source);
            let path = source.filter(|_| path.parent() == Some(module)).unwrap_or(&path);
            others.extend(part_of(path, module).filter(|other| *other != own));
        }
    }
    assert!(
        imports.values().any(|parts| !parts.is_empty()),
        "no imports were read"
    );
    imports
}

fn part_of(path: &Path, module: &Path) -> Option<String> {
    let part = path.strip_prefix(module).ok()?.iter().next()?;
    Some(part.to_string_lossy().into_owned())
}

/// What a file imports, with `crate::grid::Cell` given as `src/grid/Cell`.
fn used_paths(file: &Path) -> Vec<PathBuf> {
    let text = fs::read_to_string(file).expect("the file can be read");
    // Only the file's own imports start a line. Those of its unit tests are indented.
    let starts = ["\nuse ", "\npub use ", "\npub(crate) use ", "\npub(super) use "];
    let statements = starts.iter().flat_map(|start| text.split(start).skip(1));

    let mut paths = Vec::new();
    for statement in statements.filter_map(|rest| rest.split(';').next()) {
        let (prefix, names) = statement.split_once('{').unwrap_or(("", statement));
        for name in names
            .split([',', '}'])
            .map(str::trim)
            .filter(|name| !name.is_empty())
        {
            paths.push(resolve(&format!("{prefix}{name}"), file));
        }
    }
    paths
}

fn resolve(import: &str, file: &Path) -> PathBuf {
    let mut path = file.with_extension("");
    if path.ends_with("mod") || path.ends_with("lib") {
        path.pop();
    }
    for segment in import.split("::") {
        match segment {
            "crate" => path = "src".into(),
            "super" => _ = path.pop(),
            "self" => {}
            name => path.push(name),
        }
    }
    path
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).expect("the folder can be read");
    let paths = entries.map(|entry| entry.expect("the entry can be read").path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                files_under(&path)
            } else {
                vec![path]
            }
        })
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .collect()
}
