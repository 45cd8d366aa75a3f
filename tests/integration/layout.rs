//! Data flows one way: a folder imports only the folders before it, and no modules import each other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use regex_lite::{Captures, Regex};
use walkdir::WalkDir;

const FOLDERS: [&str; 13] = [
    "words",
    "texts",
    "documents",
    "lab",
    "intake",
    "record",
    "judge",
    "grade",
    "report",
    "export",
    "review",
    "library",
    "cli",
];
const CRATES: [&str; 5] = [
    "src",
    "crates/tile-core/src",
    "crates/tile-reader/src",
    "crates/tile-runner/src",
    "crates/tile-documents/src",
];

/// A module or an item, from the crate's root.
type Path = Vec<String>;
type Sources = BTreeMap<Path, String>;
/// Pairs of an importing module and the sibling that it imports.
type Imports = BTreeSet<(Path, Path)>;

/// Each module of a crate with its code, less its comments and its unit tests.
fn sources(root: &str) -> Sources {
    let mut sources = Sources::new();
    for entry in WalkDir::new(root) {
        let file = entry.unwrap().into_path();
        let name = file.strip_prefix(root).unwrap().with_extension("");
        let parts = name.iter().map(|part| part.to_str().unwrap().to_owned());
        let module: Path = parts.filter(|part| part != "mod" && part != "lib").collect();
        if file.extension().is_some_and(|it| it == "rs") && !module.contains(&"tests".into()) {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            let code = code.filter(|line| !line.trim_start().starts_with("//"));
            sources.insert(module, Vec::from_iter(code).join(" "));
        }
    }
    sources
}

/// The path from the crate's root, for a path that is written in `module`.
fn absolute(module: &Path, written: &str) -> Path {
    let mut path = module.clone();
    for part in written.split("::").map(str::trim) {
        match part {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" => {}
            name => path.push(name.to_owned()),
        }
    }
    path
}

/// Each name that a `use` brings into a module, and the path that the name stands for.
fn used_names(sources: &Sources) -> BTreeMap<Path, Path> {
    let statement = Regex::new(r"\buse (\w+::[\w:{}, *]+);").unwrap();
    let group = Regex::new(r"([\w:]+)\{([^{}]*)\}").unwrap();
    let spell_out = |found: &Captures<'_>| {
        let items = found[2].split(',').map(str::trim).filter(|item| !item.is_empty());
        Vec::from_iter(items.map(|item| format!("{}{item}", &found[1]))).join(",")
    };
    let mut names = BTreeMap::new();
    for (module, code) in sources {
        for found in statement.captures_iter(code) {
            let mut items = found[1].to_owned();
            while group.is_match(&items) {
                items = group.replace_all(&items, spell_out).into_owned();
            }
            for item in items.split(',') {
                let (item, alias) = item.split_once(" as ").unwrap_or((item, ""));
                let path = absolute(module, item);
                let name = if alias.is_empty() { path.last().unwrap() } else { alias };
                names.insert(absolute(module, name), path);
            }
        }
    }
    names
}

/// Follows re-exports to where the item is defined.
fn definition(path: Path, names: &BTreeMap<Path, Path>, sources: &Sources) -> Path {
    let re_export = (1..=path.len())
        .filter(|&length| !sources.contains_key(&path[..length]))
        .find_map(|length| Some([names.get(&path[..length])?, &path[length..]].concat()));
    match re_export {
        Some(next) if !next.starts_with(&path[..]) && next.len() < 20 => {
            definition(next, names, sources)
        }
        _ => path,
    }
}

/// Which module imports which of its siblings, each taken with all the modules inside it.
fn sibling_imports(sources: &Sources) -> Imports {
    let inline_path = Regex::new(r"\b(?:crate|super)(?:::\w+)+").unwrap();
    let names = used_names(sources);
    let mut imports = Imports::new();
    for (module, code) in sources {
        let used = names.keys().filter(|name| name[..name.len() - 1] == module[..]).cloned();
        let inline = inline_path.find_iter(code).map(|path| absolute(module, path.as_str()));
        for path in used.chain(inline).map(|path| definition(path, &names, sources)) {
            let shared = module.iter().zip(&path).take_while(|(a, b)| a == b).count();
            if let (Some(from), Some(to)) = (module.get(..=shared), path.get(..=shared))
                && sources.contains_key(to)
            {
                imports.insert((from.to_vec(), to.to_vec()));
            }
        }
    }
    imports
}

/// The imports that remain once those that lead into or out of no cycle are taken away.
fn cycles(mut imports: Imports) -> Vec<String> {
    loop {
        let (importers, imported): (BTreeSet<_>, BTreeSet<_>) = imports.iter().cloned().unzip();
        let count = imports.len();
        imports.retain(|(from, to)| imported.contains(from) && importers.contains(to));
        if imports.len() == count {
            let in_words = |(from, to): (Path, Path)| from.join("::") + " -> " + &to.join("::");
            return imports.into_iter().map(in_words).collect();
        }
    }
}

#[test]
fn a_folder_imports_only_the_folders_before_it() {
    let rank = |module: &Path| FOLDERS.iter().position(|it| *it == module[0]).expect(&module[0]);
    let mut imports = sibling_imports(&sources("src"));
    imports.retain(|(from, _)| from.len() == 1);
    assert!(imports.len() > FOLDERS.len());
    imports.retain(|(from, to)| rank(from) < rank(to));
    assert_eq!(imports, Imports::new());
}

#[test]
fn no_modules_import_each_other() {
    let found = CRATES.map(|root| cycles(sibling_imports(&sources(root)))).concat();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_cycle_is_found_through_a_re_export() {
    let cycles_with = |import_in_b: &str| {
        let sources = [
            ("", "pub use grade::First as Renamed;"),
            ("grade", "mod a; mod b; mod c; pub use a::First;"),
            ("grade::a", "use super::b::Second;"),
            ("grade::b", import_in_b),
            ("grade::c", ""),
        ];
        let module = |name: &str| name.split_terminator("::").map(String::from).collect();
        cycles(sibling_imports(&sources.map(|(name, code)| (module(name), code.into())).into()))
    };
    for import in ["use crate::grade::{a, c};", "use super::First;", "crate::Renamed::new()"] {
        assert_eq!(cycles_with(import), ["grade::a -> grade::b", "grade::b -> grade::a"]);
    }
    assert!(cycles_with("use super::c;").is_empty());
}

#[test]
fn the_core_and_the_reader_touch_no_file_and_start_no_process() {
    for root in ["crates/tile-core/src", "crates/tile-reader/src"] {
        for (module, code) in sources(root) {
            assert!(!code.contains("std::fs") && !code.contains("std::process"), "{module:?}");
        }
    }
}

#[test]
fn the_runner_knows_no_puzzle() {
    let manifest = fs::read_to_string("crates/tile-runner/Cargo.toml").unwrap();
    assert!(!manifest.contains("tile-core"));
}

/// A result may have been judged on other boards than its case's. `CaseRecord::panels` and
/// `CaseRecord::nearest_path` know that, and the fields do not.
#[test]
fn reports_draw_no_board_straight_from_a_case() {
    let field = Regex::new(r"\.(start|goal|nearest)\b").unwrap();
    for (module, code) in sources("src/report") {
        assert!(!field.is_match(&code), "{module:?}");
    }
}
