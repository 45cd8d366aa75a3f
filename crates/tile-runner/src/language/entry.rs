//! Finds the one file at which a submission starts, or says why a person must.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::Path;
use std::sync::LazyLock;

use encoding_rs::Encoding;
use regex_lite::Regex;
use wildmatch::WildMatch;

use super::definition::{Language, Languages, finds};
use super::listing::{ListedFile, folder_of, stem_of};
use super::not_built::{NotBuilt, Unclear};
use super::notebook::is_notebook;

#[derive(Clone, Copy)]
pub struct EntryPoint<'a> {
    pub file: &'a ListedFile,
    /// None for a ready-made executable.
    pub language: Option<&'a Language>,
}

/// The names of the files at which a submission could start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EntryPoints {
    /// The files among which the judge cannot choose. If there is only one, it is used.
    pub likely: Vec<String>,
    /// The files that were passed over, as tests or as parts of another program.
    pub others: Vec<String>,
}

/// A submission's files, and the languages that they may be in.
pub struct EntryFinder<'a> {
    pub files: &'a [ListedFile],
    pub languages: &'a Languages,
    pub encoding: &'static Encoding,
}

impl<'a> EntryFinder<'a> {
    /// Returns the one entry point, or the one that `main` names.
    pub fn find(&self, main: Option<&Path>) -> Result<EntryPoint<'a>, NotBuilt> {
        let main = main.map(|main| main.strip_prefix(".").unwrap_or(main));
        let sources = if main.is_none() { self.sources()? } else { Vec::new() };
        let mut entries = main.map_or_else(|| self.likely(&sources), |main| self.named(main));
        // A glob also matches a program's tests, its helpers and what was built from it.
        if entries.len() > 1 && main.is_some_and(is_glob) {
            let EntryPoints { likely, others } = self.list()?;
            for names in [[&likely[..], &others].concat(), likely] {
                let is_listed = |entry: &EntryPoint| names.contains(&entry.file.name);
                if entries.iter().any(is_listed) {
                    entries.retain(is_listed);
                }
            }
        }
        Err(NotBuilt::Unclear(match (&entries[..], main) {
            ([entry], _) => return Ok(*entry),
            ([], Some(main)) => Unclear::NoSuchMain(main.display().to_string()),
            ([], None) if sources.is_empty() => Unclear::NoProgram,
            ([], None) => Unclear::NoEntryPoint(names(sources.iter().map(|source| source.file))),
            _ => Unclear::SeveralEntryPoints(names(entries.iter().map(|entry| entry.file))),
        }))
    }

    pub fn list(&self) -> Result<EntryPoints, NotBuilt> {
        let sources = self.sources()?;
        let likely = names(self.likely(&sources).iter().map(|entry| entry.file));
        let mut others = names(sources.iter().filter(|it| it.starts).map(|source| source.file));
        others.retain(|name| !likely.contains(name));
        Ok(EntryPoints { likely, others })
    }

    /// The entry points whose path is `main`, or else those that it names.
    fn named(&self, main: &Path) -> Vec<EntryPoint<'a>> {
        let mut named: Vec<_> =
            self.files.iter().filter(|file| is_named(file.name.as_ref(), main)).collect();
        // A student's file must not pose as a provided one, and a glob is meant for the student's.
        let is_preferred = |file: &&ListedFile| file.is_provided != is_glob(main);
        if named.iter().any(is_preferred) {
            named.retain(is_preferred);
        }
        if let Some(exact) = named.iter().find(|file| Path::new(&file.name) == main) {
            named = vec![exact];
        }
        let projects = self.projects();
        let entry_of = |file: &'a ListedFile| {
            let builds_it = |(manifest, language): &&(&ListedFile, &Language)| {
                let is_inside = file.name.starts_with(folder_of(&manifest.name));
                manifest.name == file.name || (is_inside && language.is_source(&file.name))
            };
            match projects.iter().find(builds_it) {
                Some(&(file, language)) => Some(EntryPoint { file, language: Some(language) }),
                None => self.alone(file),
            }
        };
        named.into_iter().filter_map(entry_of).collect()
    }

    /// Returns the projects and the sources that are no part of another program, or else the executables.
    fn likely(&self, sources: &[SourceText<'a>]) -> Vec<EntryPoint<'a>> {
        let mut entries = self.projects();
        let programs = match sources {
            [] if entries.is_empty() => {
                return self.files.iter().filter_map(|file| self.alone(file)).collect();
            }
            // A lone source is tried even without an entry point: the compiler says what it lacks.
            [lone] if entries.is_empty() => vec![lone],
            _ => outermost(sources),
        };
        entries.extend(programs.iter().map(|source| (source.file, source.language)));
        let as_entry = |(file, language)| EntryPoint { file, language: Some(language) };
        entries.into_iter().map(as_entry).collect()
    }

    /// The manifests of the projects that lie in no other project.
    fn projects(&self) -> Vec<(&'a ListedFile, &'a Language)> {
        let as_project =
            |file: &'a ListedFile| Some((file, self.languages.of_project(&file.name)?));
        let all: Vec<_> = self.files.iter().filter_map(as_project).collect();
        let is_nested = |inner: &ListedFile| {
            let mut others = all.iter().filter(|(outer, _)| outer.name != inner.name);
            others.any(|(outer, _)| inner.name.starts_with(folder_of(&outer.name)))
        };
        all.iter().copied().filter(|(manifest, _)| !is_nested(manifest)).collect()
    }

    /// The sources that lie in no project.
    fn sources(&self) -> Result<Vec<SourceText<'a>>, NotBuilt> {
        let projects = self.projects();
        let mut sources = Vec::new();
        let is_in_project = |file: &ListedFile| {
            projects.iter().any(|(manifest, _)| file.name.starts_with(folder_of(&manifest.name)))
        };
        for file in self.files.iter().filter(|file| !is_in_project(file)) {
            let Some(language) = self.languages.of_source(&file.name) else { continue };
            sources.push(SourceText::new(file, language, &self.encoding.decode(&file.source()?).0));
        }
        // A notebook beside a program is its report.
        let is_plain = |source: &SourceText| !is_notebook(&source.file.name);
        let is_program = |source: &SourceText| is_plain(source) && source.starts;
        if !projects.is_empty() || sources.iter().any(is_program) {
            sources.retain(is_plain);
        }
        Ok(sources)
    }

    /// A source or an executable, as the entry point of no project.
    fn alone(&self, file: &'a ListedFile) -> Option<EntryPoint<'a>> {
        let language = self.languages.of_source(&file.name);
        (language.is_some() || file.is_executable()).then_some(EntryPoint { file, language })
    }
}

/// Whether the path of a `file` ends with `main`. A `main` with `*` or `?` is a glob, which matches
/// in any letter case.
pub fn is_named(file: &Path, main: &Path) -> bool {
    let mut names = file.iter().rev();
    let fits = |glob: &OsStr| {
        let glob = WildMatch::new_case_insensitive(&glob.to_string_lossy());
        names.next().is_some_and(|name| glob.matches(&name.to_string_lossy()))
    };
    file.ends_with(main) || is_glob(main) && main.iter().rev().all(fits)
}

fn is_glob(main: &Path) -> bool {
    main.to_string_lossy().contains(['*', '?'])
}

fn names<'a>(files: impl Iterator<Item = &'a ListedFile>) -> Vec<String> {
    files.map(|file| file.name.clone()).collect()
}

/// What a source's text says about its place in the program.
struct SourceText<'a> {
    file: &'a ListedFile,
    language: &'a Language,
    /// Whether it has an entry point.
    starts: bool,
    /// Whether it looks like a test or a web page's script.
    unlikely: bool,
    /// Whether it reads input, and so can run by itself.
    standalone: bool,
    imports: BTreeSet<String>,
}

impl<'a> SourceText<'a> {
    fn new(file: &'a ListedFile, language: &'a Language, text: &str) -> SourceText<'a> {
        let code = language.code(text);
        let signs = &language.standalone;
        let imports =
            if language.classes { java_files_used(&code) } else { imports(language, text) };
        SourceText {
            file,
            language,
            starts: language.entry.is_none() || finds(&language.entry, &code),
            unlikely: finds(&language.unlikely_entry, &code),
            standalone: !signs.is_empty() && signs.iter().all(|sign| sign.is_match(&code)),
            imports,
        }
    }

    /// Whether `other` is only a part of this one. A file that can also run by itself is not,
    /// unless this one is called `main`.
    fn contains(&self, other: &SourceText) -> bool {
        let is_sibling =
            self.language.key == other.language.key && self.file.name != other.file.name;
        let is_main = stem_of(&self.file.name).trim_matches('_').eq_ignore_ascii_case("main");
        is_sibling
            && is_imported(self.language, &other.file.name, &self.imports)
            && (is_main || !other.standalone)
    }
}

/// The sources that start a program and are no part of another that does.
fn outermost<'s, 'a>(sources: &'s [SourceText<'a>]) -> Vec<&'s SourceText<'a>> {
    let mut starting: Vec<_> = sources.iter().filter(|source| source.starts).collect();
    if starting.iter().any(|source| !source.unlikely) {
        starting.retain(|source| !source.unlikely);
    }
    // What the entry imports may import more, so follow the imports to their end.
    let mut parts = BTreeSet::new();
    let mut pending = starting.clone();
    while let Some(importer) = pending.pop() {
        let imported = sources.iter().filter(|source| importer.contains(source));
        pending.extend(imported.filter(|source| parts.insert(&source.file.name)));
    }
    if starting.iter().any(|source| !parts.contains(&source.file.name)) {
        starting.retain(|source| !parts.contains(&source.file.name));
    }
    starting
}

/// The names of the files or modules that `text` imports.
pub fn imports(language: &Language, text: &str) -> BTreeSet<String> {
    let statements = language.imports.iter().flat_map(|pattern| pattern.captures_iter(text));
    let lists: Vec<_> =
        statements.flat_map(|groups| Vec::from_iter(groups.iter().skip(1).flatten())).collect();
    let names = lists.iter().flat_map(|list| list.as_str().split([',', ' ', '/', '\r', '(', ')']));
    let names = names.flat_map(|name| name.split('.').chain([name]));
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

/// A compiled language names a file in full: `board.h` is not `board.c`. An interpreter names a
/// module, or a package by its folder.
pub fn is_imported(language: &Language, name: &str, imports: &BTreeSet<String>) -> bool {
    let module = match stem_of(name) {
        "__init__" | "index" => stem_of(folder_of(name).trim_end_matches('/')),
        stem => stem,
    };
    let is_interpreted = language.build.is_empty();
    imports.contains(&name[folder_of(name).len()..])
        || (is_interpreted && (imports.contains(module) || imports.contains(stem_of(name))))
}

/// The parts of a Java source that tell which class holds what.
static LANDMARK: LazyLock<Regex> = LazyLock::new(|| {
    let landmarks = [
        r"\bpackage\s+(?<package>[^\s;]+)",
        r"(?<public>\bpublic\s+(?:[\w-]+\s+)*?)?\b(?:class|interface|enum|record)\s+(?<class>[^\s{<(;]+)",
        r"(?<main>\bvoid\s+main\s*\()",
        r"[{}]",
    ];
    Regex::new(&landmarks.join("|")).expect("the pattern is valid")
});

/// Java ties a file's name to its public class, and starts at a class rather than a file.
#[derive(Debug, Default, PartialEq)]
pub struct JavaClasses {
    /// The public top-level class.
    pub public: Option<String>,
    /// The class that holds `main`, as `java` wants it named.
    pub main: Option<String>,
}

/// Returns the classes in `code`, which has no comments or strings.
pub fn java_classes(code: &str) -> JavaClasses {
    let mut found = JavaClasses::default();
    let (mut package, mut declared) = (String::new(), None);
    let mut blocks: Vec<Option<&str>> = Vec::new();
    for landmark in LANDMARK.captures_iter(code) {
        if let Some(name) = landmark.name("package") {
            package = format!("{}.", name.as_str());
        } else if let Some(name) = landmark.name("class") {
            declared = Some(name.as_str());
            // The name becomes a file's, so it must be no more than a name.
            let is_name = name.as_str().chars().all(|c| c.is_alphanumeric() || "_$".contains(c));
            if blocks.is_empty() && landmark.name("public").is_some() && is_name {
                found.public.get_or_insert(name.as_str().to_owned());
            }
        } else if landmark.name("main").is_some() {
            let nesting: Vec<_> = blocks.iter().flatten().copied().collect();
            let is_public = nesting.len() == 1 && found.public.as_deref() == Some(nesting[0]);
            if !nesting.is_empty() && (found.main.is_none() || is_public) {
                found.main = Some(format!("{package}{}", nesting.join("$")));
            }
        } else if &landmark[0] == "{" {
            blocks.push(declared.take());
        } else {
            blocks.pop();
        }
    }
    found
}

/// The names of the files that would hold the classes that `code` uses and does not declare.
fn java_files_used(code: &str) -> BTreeSet<String> {
    let landmarks = LANDMARK.captures_iter(code);
    let declared: BTreeSet<_> =
        landmarks.filter_map(|landmark| Some(landmark.name("class")?.as_str())).collect();
    let words: BTreeSet<_> = code.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    words.difference(&declared).map(|class| format!("{class}.java")).collect()
}

#[cfg(test)]
mod tests {
    use super::super::listing;
    use super::*;
    use std::fs;

    const NOTEBOOK: &str = r#"{"cells": [{"cell_type": "code", "source": "print(1)"}]}"#;
    const C_MAIN: &str = "int main() {}";
    const GUARDED: &str = "if __name__ == '__main__':\n    print(input())\n";

    fn entry_of(files: &[(&str, &str)], main: Option<&str>) -> Result<String, Unclear> {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let languages = Languages::built_in();
        let files = listing::list(folder.path(), &languages, &[]).unwrap();
        let finder =
            EntryFinder { files: &files, languages: &languages, encoding: encoding_rs::UTF_8 };
        match finder.find(main.map(Path::new)) {
            Ok(entry) => Ok(entry.file.name.clone()),
            Err(NotBuilt::Unclear(unclear)) => Err(unclear),
            Err(other) => panic!("{other:?}"),
        }
    }

    #[test]
    fn the_one_entry_point_is_found_among_other_files() {
        // The entry point comes first.
        let submissions: &[&[(&str, &str)]] = &[
            &[
                ("z.cpp", C_MAIN),
                ("board.cpp", "// int main() {}\nint f() { puts(\"int main() {\"); }"),
            ],
            &[("a/b.c", "main()\n{}"), ("CMakeFiles/id.c", C_MAIN), ("a/._b.c", C_MAIN)],
            &[
                ("run.py", "import board\nboard.go()"),
                ("board.py", "import log"),
                ("log.py", "print(1)"),
            ],
            &[("main.py", "from lib.search import go\ngo()"), ("lib/search.py", GUARDED)],
            &[("solver.py", GUARDED), ("check.py", "import unittest, solver\nunittest.main()")],
            &[("solver.py", GUARDED), ("unused.py", "N = 3\ndef f():\n    print(N)")],
            &[("solver.py", GUARDED), ("env/pyvenv.cfg", ""), ("env/bin/tool.py", GUARDED)],
            &[("solver.py", "import lib\nlib.go()"), ("lib/__init__.py", "try:\n    import c")],
            &[("app.js", "console.log(require('./b'))"), ("b.js", "console.log(1)")],
            &[("A.java", "class A { static void main(String[] a) {} }"), ("B.java", "class B {}")],
            &[
                ("Solver.java", "class Solver { static void main(String[] a) { new Board(); } }"),
                ("Board.java", "class Board { static void main(String[] a) {} }"),
            ],
            &[("p/Cargo.toml", ""), ("p/src/main.rs", "fn main() {}"), ("p/x/Cargo.toml", "")],
            &[("solver.py", GUARDED), ("plots.ipynb", NOTEBOOK)],
            &[("p/Cargo.toml", ""), ("p/src/main.rs", "fn main() {}"), ("plots.ipynb", NOTEBOOK)],
            &[("lab.ipynb", NOTEBOOK), ("board.py", "def f(): pass")],
            &[("solver", "#!/bin/sh"), ("report.pdf", "%PDF")],
            &[("broken.c", "int mian() {}"), ("build.sh", "#!/bin/sh")],
        ];
        for files in submissions {
            assert_eq!(entry_of(files, None).as_deref(), Ok(files[0].0), "{files:?}");
        }
    }

    #[test]
    fn a_choice_is_left_to_a_person() {
        let submissions: &[[(&str, &str); 2]] = &[
            [("main.cpp", C_MAIN), ("old/main.cpp", C_MAIN)],
            [
                ("Bfs.java", "class Bfs { void main() { new Scanner(System.in); } }"),
                ("Dfs.java", "class Dfs { void main() { Bfs.print(); } }"),
            ],
            [("A.java", "class A { void main() {} }"), ("B.java", "class A { void main() {} }")],
            [("astar.py", GUARDED), ("bfs.c", C_MAIN)],
            [("plot.py", "import solver\nsolver.plot()"), ("solver.py", GUARDED)],
        ];
        for files in submissions {
            let names = files.map(|(name, _)| name.to_owned());
            assert_eq!(entry_of(files, None), Err(Unclear::SeveralEntryPoints(names.to_vec())));
            for name in names {
                assert_eq!(entry_of(files, Some(&name)), Ok(name));
            }
            assert_eq!(entry_of(files, Some("x.c")), Err(Unclear::NoSuchMain("x.c".into())));
        }
    }

    #[test]
    fn what_holds_no_program_says_so() {
        assert_eq!(entry_of(&[("a.txt", "1"), ("a.exe", "MZ")], None), Err(Unclear::NoProgram));
        let parts = entry_of(&[("a.c", ""), ("b.c", "")], None);
        assert_eq!(parts, Err(Unclear::NoEntryPoint(vec!["a.c".into(), "b.c".into()])));
    }

    #[test]
    fn main_is_found_in_whichever_class_holds_it() {
        let main = "public static void main(String[] a) {}";
        let expect = |code: String, public: Option<&str>, main: &str| {
            let wanted = JavaClasses { public: public.map(String::from), main: Some(main.into()) };
            assert_eq!(java_classes(&code), wanted, "{code}");
        };
        expect(format!("package a.b; public final class C<T> {{ {main} }}"), Some("C"), "a.b.C");
        expect(format!("class A {{ public class N {{}} {main} }}"), None, "A");
        expect(format!("public class A {{ static class B {{ {main} }} }}"), Some("A"), "A$B");
        expect(format!("class T {{ {main} }} public class 八 {{ {main} }}"), Some("八"), "八");
    }
}
