//! Finds the one file at which a submission starts, or says why a person must.

use std::collections::BTreeSet;
use std::path::Path;

use encoding_rs::Encoding;

use super::language::{Language, Languages, finds};
use super::listing::{Listed, folder_of, stem_of};
use super::{NotBuilt, Unclear};

pub struct Entry<'a> {
    pub file: &'a Listed,
    /// None for a ready-made executable.
    pub language: Option<&'a Language>,
}

pub fn find<'a>(
    files: &'a [Listed],
    languages: &'a Languages,
    main: Option<&Path>,
    encoding: &'static Encoding,
) -> Result<Entry<'a>, NotBuilt> {
    let project_of = |file: &Listed| {
        let projects = files.iter().filter_map(|it| Some((it, languages.of_project(&it.name)?)));
        let around =
            projects.filter(|(project, _)| file.name.starts_with(folder_of(&project.name)));
        let (file, language) = around.min_by_key(|(project, _)| project.name.len())?;
        Some(Entry { file, language: Some(language) })
    };
    let as_entry = |file: &'a Listed| match languages.of_source(&file.name) {
        Some(language) => Some(Entry { file, language: Some(language) }),
        None => file.is_executable().then_some(Entry { file, language: None }),
    };

    if let Some(main) = main {
        let main = main.strip_prefix(".").unwrap_or(main);
        let mut named: Vec<_> =
            files.iter().filter(|it| Path::new(&it.name).ends_with(main)).collect();
        if let Some(exact) = named.iter().find(|file| Path::new(&file.name) == main) {
            named = vec![exact];
        }
        let entries = named.into_iter().filter_map(|file| {
            let owns = |language: &Language| language.is_source(&file.name);
            let project = project_of(file)
                .filter(|it| it.file.name == file.name || it.language.is_some_and(owns));
            project.or_else(|| as_entry(file))
        });
        return only(entries.collect(), Unclear::NoSuchMain(main.display().to_string()));
    }

    let in_project = |file: &Listed| {
        let is_used = |it: &&Listed| languages.of_project(&it.name).is_some();
        files.iter().filter(is_used).any(|it| file.name.starts_with(folder_of(&it.name)))
    };
    let manifests = files.iter().filter(|file| languages.of_project(&file.name).is_some());
    let mut entries: Vec<_> = manifests.filter_map(project_of).collect();
    entries.sort_by_key(|entry| &entry.file.name);
    entries.dedup_by_key(|entry| &entry.file.name);

    let mut sources = Vec::new();
    for file in files {
        if let Some(language) = languages.of_source(&file.name)
            && (entries.is_empty() || !in_project(file))
        {
            sources.push(Source::new(file, language, &encoding.decode(&file.read()?).0));
        }
    }
    if sources.is_empty() && entries.is_empty() {
        return only(files.iter().filter_map(as_entry).collect(), Unclear::NoProgram);
    }
    // A lone source is tried even without an entry point: the compiler says best what it lacks.
    let chosen = match &sources[..] {
        [lone] if entries.is_empty() => vec![lone],
        _ => candidates(&sources),
    };
    entries.extend(chosen.iter().map(|it| Entry { file: it.file, language: Some(it.language) }));
    only(entries, Unclear::NoEntryPoint(sources.iter().map(|it| it.file.name.clone()).collect()))
}

fn only(mut entries: Vec<Entry<'_>>, if_none: Unclear) -> Result<Entry<'_>, NotBuilt> {
    if entries.len() > 1 {
        let names = entries.iter().map(|entry| entry.file.name.clone());
        return Err(Unclear::SeveralEntryPoints(names.collect()).into());
    }
    entries.pop().ok_or(if_none.into())
}

struct Source<'a> {
    file: &'a Listed,
    language: &'a Language,
    starts: bool,
    unlikely: bool,
    standalone: bool,
    imports: BTreeSet<String>,
}

impl<'a> Source<'a> {
    fn new(file: &'a Listed, language: &'a Language, text: &str) -> Source<'a> {
        let code = language.code(text);
        let signs = &language.standalone;
        Source {
            file,
            language,
            starts: language.entry.is_none() || finds(&language.entry, &code),
            unlikely: finds(&language.unlikely_entry, &code),
            standalone: !signs.is_empty() && signs.iter().all(|sign| sign.is_match(&code)),
            imports: imports(language, text),
        }
    }

    /// Whether `other` is only a part of this one. A file that can also run by itself is not,
    /// unless this one is called `main`.
    fn contains(&self, other: &Source) -> bool {
        self.language.key == other.language.key
            && self.file.name != other.file.name
            && is_imported(self.language, &other.file.name, &self.imports)
            && (!other.standalone || stem_of(&self.file.name).trim_matches('_') == "main")
    }
}

fn candidates<'s, 'a>(sources: &'s [Source<'a>]) -> Vec<&'s Source<'a>> {
    let mut starting: Vec<_> = sources.iter().filter(|source| source.starts).collect();
    if starting.iter().any(|source| !source.unlikely) {
        starting.retain(|source| !source.unlikely);
    }
    // What the entry imports may import more, so follow the imports to their end.
    let mut parts = vec![false; sources.len()];
    let mut pending = starting.clone();
    while let Some(importer) = pending.pop() {
        for (source, is_part) in sources.iter().zip(&mut parts) {
            if !*is_part && importer.contains(source) {
                *is_part = true;
                pending.push(source);
            }
        }
    }
    let parts = sources.iter().zip(parts).filter(|(_, is_part)| *is_part);
    let parts: BTreeSet<_> = parts.map(|(source, _)| &source.file.name).collect();
    if starting.iter().any(|source| !parts.contains(&source.file.name)) {
        starting.retain(|source| !parts.contains(&source.file.name));
    }
    starting
}

/// The names of the files or modules that `text` imports.
pub fn imports(language: &Language, text: &str) -> BTreeSet<String> {
    let statements = language.imports.iter().flat_map(|pattern| pattern.captures_iter(text));
    let lists: Vec<_> =
        statements.flat_map(|it| it.iter().skip(1).flatten().collect::<Vec<_>>()).collect();
    let names = lists.iter().flat_map(|list| list.as_str().split([',', ' ', '/', '\r', '(', ')']));
    names.flat_map(|name| name.split('.').chain([name])).map(str::to_owned).collect()
}

/// A compiled language names a file in full: `board.h` is not `board.c`.
pub fn is_imported(language: &Language, name: &str, imports: &BTreeSet<String>) -> bool {
    imports.contains(&name[folder_of(name).len()..])
        || (language.build.is_empty() && imports.contains(stem_of(name)))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::super::listing;
    use super::*;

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
        match find(&files, &languages, main.map(Path::new), encoding_rs::UTF_8) {
            Ok(entry) => Ok(entry.file.name.clone()),
            Err(NotBuilt::Unclear(unclear)) => Err(unclear),
            Err(other) => panic!("{other}"),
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
            &[("app.js", "console.log(require('./b'))"), ("b.js", "console.log(1)")],
            &[("A.java", "class A { static void main(String[] a) {} }"), ("B.java", "class B {}")],
            &[("p/Cargo.toml", ""), ("p/src/main.rs", "fn main() {}"), ("p/x/Cargo.toml", "")],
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
}
