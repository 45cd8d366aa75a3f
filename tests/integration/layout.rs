//! Data flows one way: a group imports only the groups before it, and no modules import each other.

use std::collections::{BTreeMap, BTreeSet};

use regex_lite::Regex;
use walkdir::WalkDir;

const GROUPS: [&str; 10] =
    ["common", "core", "exec", "input", "record", "grade", "author", "output", "library", "cli"];

type Module = Vec<String>;

/// Each module with its code, less its comments and its unit tests.
fn sources() -> BTreeMap<Module, String> {
    let mut sources = BTreeMap::new();
    for entry in WalkDir::new("src").min_depth(2) {
        let path = entry.unwrap().into_path();
        let parts = path.with_extension("");
        let parts = parts.iter().skip(1).map(|part| part.to_str().unwrap().to_owned());
        let module: Module = parts.filter(|part| part != "mod").collect();
        if path.extension().is_some_and(|it| it == "rs") && !module.contains(&"tests".into()) {
            let text = std::fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            let code = code.filter(|line| !line.trim_start().starts_with("//"));
            sources.insert(module, code.collect());
        }
    }
    sources
}

/// The whole path of everything that `code` names through `crate::` or `super::`.
fn imports(module: &Module, code: &str) -> Vec<Module> {
    let pattern = Regex::new(r"\b((?:crate|super)(?:::\w+)*)(?:::\{([^;]*)\};)?").unwrap();
    let mut imports = Vec::new();
    for found in pattern.captures_iter(code) {
        for item in found.get(2).map_or("", |list| list.as_str()).split(',') {
            let mut path = module.clone();
            for part in found[1].split("::").chain(item.trim().split("::")) {
                match part {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    name => path.push(name.to_owned()),
                }
            }
            imports.push(path);
        }
    }
    imports
}

/// Which module imports which of its siblings, each taken with all the modules inside it.
fn sibling_imports(sources: &BTreeMap<Module, String>) -> BTreeSet<(Module, Module)> {
    let mut edges = BTreeSet::new();
    for (module, code) in sources {
        for import in imports(module, code) {
            let shared = module.iter().zip(&import).take_while(|(a, b)| a == b).count();
            if let (Some(from), Some(to)) = (module.get(..=shared), import.get(..=shared))
                && sources.contains_key(to)
            {
                edges.insert((from.to_vec(), to.to_vec()));
            }
        }
    }
    edges
}

/// The imports that remain once those of modules that import nothing are taken away, repeatedly.
fn cycles(mut edges: BTreeSet<(Module, Module)>) -> BTreeSet<(Module, Module)> {
    loop {
        let (importers, count) =
            (BTreeSet::from_iter(edges.iter().map(|it| it.0.clone())), edges.len());
        edges.retain(|(_, to)| importers.contains(to));
        if edges.len() == count {
            return edges;
        }
    }
}

#[test]
fn a_group_imports_only_the_groups_before_it() {
    let rank = |module: &Module| GROUPS.iter().position(|it| *it == module[0]).expect(&module[0]);
    let edges = sibling_imports(&sources());
    let between_groups = Vec::from_iter(edges.iter().filter(|(from, _)| from.len() == 1));
    assert!(between_groups.len() > GROUPS.len());
    for (from, to) in between_groups {
        assert!(rank(to) < rank(from), "{from:?} imports {to:?}");
    }
}

#[test]
fn no_modules_import_each_other() {
    assert_eq!(cycles(sibling_imports(&sources())), BTreeSet::new());
}

#[test]
fn a_cycle_would_be_found() {
    let sources = [("a", "use super::b::B;"), ("b", "use crate::core::{a, c};"), ("c", "")];
    let sources = sources.map(|(name, code)| (vec!["core".into(), name.into()], code.into()));
    assert_eq!(cycles(sibling_imports(&sources.into())).len(), 2);
}

#[test]
fn the_core_touches_no_file_and_starts_no_process() {
    for (module, code) in sources().iter().filter(|(module, _)| module[0] == "core") {
        assert!(!code.contains("std::fs") && !code.contains("std::process"), "{module:?}");
    }
}
