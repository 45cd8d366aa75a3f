//! Makes the copy that is built and run, with the repairs that the sources themselves call for.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use regex_lite::Captures;

use super::definition::{Language, RepairRule, finds, has_extension};
use super::entry;
use super::listing::{ListedFile, folder_of, folders_down_to, stem_of};
use super::not_built::Repair;
use crate::error::{ProcessError, Result};
use crate::process;

/// A repaired copy. All names are relative to its folder.
#[derive(Default)]
pub struct RepairedCopy {
    pub main: String,
    /// The Java class that holds `main`.
    pub class: String,
    /// The other sources that have no entry point.
    pub parts: Vec<String>,
    /// The other sources that have one, which a language calls `{rivals}`.
    pub other_mains: Vec<String>,
    /// The folders that hold sources or headers, and those above them.
    pub folders: BTreeSet<String>,
    /// Whether the sources look as if they use shared memory.
    pub shared_memory: bool,
    pub flags: Vec<String>,
    pub repairs: Vec<Repair>,
}

impl RepairedCopy {
    pub fn note(&mut self, code: &str, message: String) {
        let repair = Repair { code: code.to_owned(), message };
        if !self.repairs.contains(&repair) {
            self.repairs.push(repair);
        }
    }

    /// Takes on a rule's flags, and its note.
    pub fn follow(&mut self, rule: &RepairRule, note: String) {
        self.flags.retain(|flag| !rule.drop.contains(flag) && !rule.flags.contains(flag));
        self.flags.extend(rule.flags.iter().cloned());
        self.note(&rule.code, note);
    }
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let written =
        fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| fs::write(path, bytes));
    written.map_err(ProcessError::io(format!("write {}", path.display())))
}

/// Copies a file as it is, ready to be started if it can be.
pub fn verbatim(file: &ListedFile, to: &Path) -> Result<()> {
    let copy = to.join(&file.name);
    write(&copy, file.read()?)?;
    if file.is_executable() {
        process::make_executable(&copy).map_err(ProcessError::io("copy an executable"))?;
    }
    Ok(())
}

/// Copies the files to the folder `to`, with the language's repairs.
pub fn repaired(
    files: &[ListedFile],
    main: &ListedFile,
    language: &Language,
    encoding: &'static Encoding,
    to: &Path,
) -> Result<RepairedCopy> {
    let mut copied = RepairedCopy { flags: language.flags.clone(), ..RepairedCopy::default() };
    let (texts, others): (Vec<_>, Vec<_>) =
        files.iter().partition(|file| language.is_text(&file.name));
    others.into_iter().try_for_each(|file| verbatim(file, to))?;
    copied.main = main.name.clone();

    let mut imported = BTreeSet::new();
    for (number, file) in texts.into_iter().enumerate() {
        let mut text = decode(file, language, encoding, &mut copied)?;
        for written in respell_includes(&mut text, language, files) {
            copied.note("include-path", format!("{written} was included as its file is spelt"));
        }
        let code = language.code(&text);
        for rule in &language.repairs {
            repair_source(rule, &mut text, files, to, &mut copied)?;
        }
        imported.extend(entry::imports(language, &text));
        copied.shared_memory |= finds(&language.shared_memory, &code);

        let mut name = file.name.clone();
        if language.classes {
            let classes = entry::java_classes(&code);
            if let Some(class) =
                classes.public.filter(|class| name != java_file_beside(&name, class))
            {
                let message = format!("{name} was built as {class}.java, after its class");
                copied.note("renamed", message);
                name = java_file_beside(&name, &class);
                if to.join(&name).exists() || files.iter().any(|other| other.name == name) {
                    name = format!("{}.{number}/{class}.java", folder_of(&name));
                }
            }
            if file.name == main.name {
                copied.class = classes.main.unwrap_or_else(|| stem_of(&name).to_owned());
            }
        } else if let Some((stem, extension)) = name.rsplit_once('.')
            && language.is_source(&name)
            && !language.build.is_empty()
        {
            // Compilers go by the extension, and to them `.C` is not `.c`.
            name = format!("{stem}.{}", extension.to_lowercase());
        }
        write(&to.join(&name), text)?;

        // A library's headers are included by a path from some folder above them.
        copied.folders.extend(folders_down_to(&name).map(|folder| format!("./{folder}")));
        if file.name == main.name {
            copied.main = name;
        } else if !has_extension(&name, &language.headers) {
            let has_entry = finds(&language.entry, &code);
            let sources = if has_entry { &mut copied.other_mains } else { &mut copied.parts };
            sources.push(name);
        }
    }
    // A source that another includes would be defined twice.
    copied.parts.retain(|name| !entry::is_imported(language, name, &imported));
    copied.other_mains.retain(|name| !entry::is_imported(language, name, &imported));
    Ok(copied)
}

fn java_file_beside(neighbour: &str, class: &str) -> String {
    format!("{}{class}.java", folder_of(neighbour))
}

/// The file's text. Where the language lets a file declare its encoding, that one is used, and the
/// declaration is changed to match the copy.
fn decode(
    file: &ListedFile,
    language: &Language,
    encoding: &'static Encoding,
    copied: &mut RepairedCopy,
) -> Result<String> {
    let declaration =
        |text: &str| Some(language.declared_encoding.as_ref()?.captures(text)?.get(1)?.range());
    let bytes = file.source()?;
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]);
    let declared = declaration(&head).and_then(|label| Encoding::for_label(head[label].as_bytes()));
    let (text, used, malformed) = declared.unwrap_or(encoding).decode(&bytes);

    let (name, label) = (&file.name, used.name());
    if malformed {
        let message = format!("{name} is not {label}, so some of its bytes were replaced");
        copied.note("bad-encoding", message);
    } else if text.as_bytes() != bytes {
        let change = if used == UTF_8 {
            "was copied without its byte-order mark".to_owned()
        } else {
            format!("was converted from {label} to UTF-8")
        };
        copied.note("re-encoded", format!("{name} {change}"));
    }
    let mut text = text.into_owned();
    if let Some(label) = declaration(&text) {
        text.replace_range(label, "utf-8");
    }
    Ok(text)
}

/// Applies a rule that goes by the text of a source, if the text calls for it.
fn repair_source(
    rule: &RepairRule,
    text: &mut String,
    files: &[ListedFile],
    to: &Path,
    copied: &mut RepairedCopy,
) -> Result<()> {
    let Some(pattern) = &rule.when_source else { return Ok(()) };
    // No stand-in is needed for a file that was handed in.
    let is_handed_in = |name: &str| files.iter().any(|file| Path::new(&file.name).ends_with(name));
    let found = pattern.captures_iter(text);
    let found: Vec<_> = found
        .filter(|groups| !groups.get(1).is_some_and(|name| is_handed_in(name.as_str())))
        .collect();
    if found.is_empty() || rule.files.keys().any(|name| is_handed_in(name)) {
        return Ok(());
    }
    for place in found {
        let mut note = String::new();
        place.expand(&rule.note, &mut note);
        copied.follow(rule, note);
    }
    if let Some(replacement) = &rule.replace {
        *text = pattern.replace_all(text, replacement).into_owned();
    }
    rule.files.iter().try_for_each(|(name, text)| write(&to.join(name), text))
}

/// Spells each of the submission's headers in `text` as its file is named, since only Windows finds
/// `inc/board.h` under `Inc\Board.h`. Returns the old spellings.
fn respell_includes(text: &mut String, language: &Language, files: &[ListedFile]) -> Vec<String> {
    let Some(pattern) = language.imports.as_ref().filter(|_| !language.headers.is_empty()) else {
        return Vec::new();
    };
    let mut changed = Vec::new();
    let respelt = pattern.replace_all(text, |found: &Captures<'_>| {
        let written = found.get(1).map_or("", |name| name.as_str());
        match header_spelling(written, files).filter(|spelling| spelling != written) {
            Some(spelling) => {
                changed.push(written.to_owned());
                found[0].replace(written, &spelling)
            }
            None => found[0].to_owned(),
        }
    });
    *text = respelt.into_owned();
    changed
}

fn header_spelling(written: &str, files: &[ListedFile]) -> Option<String> {
    let path = written.replace("\\\\", "/").replace('\\', "/");
    let (above, wanted) = path.split_at(path.len() - path.trim_start_matches(['.', '/']).len());
    let is_the_header = |file: &&ListedFile| {
        Path::new(&file.name.to_ascii_lowercase()).ends_with(wanted.to_ascii_lowercase())
    };
    let endings = files.iter().filter(is_the_header);
    let endings =
        endings.filter_map(|file| file.name.get(file.name.len().checked_sub(wanted.len())?..));
    endings.min_by_key(|ending| *ending != wanted).map(|ending| format!("{above}{ending}"))
}
