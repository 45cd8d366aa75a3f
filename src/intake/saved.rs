//! Saved or typed answers: a folder with a file for each case, or one file.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use walkdir::WalkDir;

use super::names::Names;
use super::sheet;
use crate::answer::{Place, Unreadable};
use crate::suite::{Settings, is_ignored};

const ENDINGS: [&str; 4] = ["txt", "out", "ans", "md"];

/// An answer file may be this large, or as large as `limits.output` where that is more.
const MAX_BYTES: u64 = 16 << 20;

/// One author's answers, by the ids of their cases.
#[derive(Debug, Default)]
pub struct Saved {
    answers: HashMap<String, Source>,
    /// Files and headings that look like answers, but name no case.
    pub strays: Vec<String>,
}

#[derive(Debug)]
enum Source {
    /// Read only when it is judged, so that a class's answers are never in memory together.
    File(PathBuf),
    Ready(Handed),
}

/// What was handed in for one case.
#[derive(Clone, Debug)]
pub struct Handed {
    /// The file, as reports name it.
    pub file: String,
    pub text: Result<Text, Unreadable>,
}

#[derive(Clone, Debug)]
pub struct Text {
    pub text: String,
    pub first_line: u32,
    /// Whether some bytes were not of the expected encoding.
    pub is_malformed: bool,
}

impl Text {
    pub fn decode(bytes: &[u8], encoding: &'static Encoding) -> Text {
        let (text, _, is_malformed) = encoding.decode(bytes);
        Text { text: text.into_owned(), first_line: 1, is_malformed }
    }
}

impl Saved {
    /// The files named `<case id>.txt` and the like. `ids` are all of the suite's.
    pub fn in_folder(folder: &Path, ids: &[String]) -> Result<Saved, walkdir::Error> {
        let names = Names::new(ids);
        let mut saved = Saved::default();
        let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
        for entry in walk.filter_entry(|entry| !is_ignored(entry.file_name())) {
            let entry = entry?;
            let name = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy();
            let Some(stem) = stem(&name).filter(|_| entry.file_type().is_file()) else { continue };
            // Notepad adds `.txt` to a name that has it already, and Explorer hides that.
            match names.id(stem).or_else(|| names.id(self::stem(stem)?)) {
                Some(id) => saved.add(id, Source::File(entry.into_path())),
                None => saved.strays.push(entry.path().display().to_string()),
            }
        }
        saved.strays.sort();
        Ok(saved)
    }

    /// The answers in one file: under headings, or else all of it for the case `only`.
    pub fn in_sheet(
        reader: impl Read,
        file: &str,
        ids: &[String],
        only: Option<&str>,
        settings: &Settings,
    ) -> io::Result<Saved> {
        let mut saved = Saved::default();
        let handed = |text| Source::Ready(Handed { file: file.to_owned(), text });
        let whole = match read(reader, settings)? {
            Ok(whole) => whole,
            Err(refusal) => {
                ids.iter().for_each(|id| saved.add(id, handed(Err(refusal.clone()))));
                return Ok(saved);
            }
        };
        let names = Names::new(ids);
        let sections = sheet::sections(&whole.text, &names);
        if let Some(id) = only.filter(|_| sections.iter().all(|section| section.case.is_err())) {
            saved.add(id, handed(Ok(whole)));
            return Ok(saved);
        }
        for section in sections {
            let text = whole.text[section.bytes].to_owned();
            let is_malformed = whole.is_malformed && text.contains(char::REPLACEMENT_CHARACTER);
            match section.case {
                Ok(id) => saved.add(
                    id,
                    handed(Ok(Text { text, first_line: section.heading_line, is_malformed })),
                ),
                Err(title) => {
                    saved.strays.push(format!("{file}:{}: # {title}", section.heading_line))
                }
            }
        }
        Ok(saved)
    }

    /// Two answers to one case are never settled by a guess.
    fn add(&mut self, id: &str, source: Source) {
        let Some(earlier) = self.answers.remove(id) else {
            self.answers.insert(id.to_owned(), source);
            return;
        };
        let (first, second) = (earlier.origin(), source.origin());
        let ((file, line), (other, other_line)) =
            if first < second { (second, first) } else { (first, second) };
        let cause = match other_line {
            Some(line) => format!("this case is answered twice, here and on line {line}; keep one"),
            None => format!("this case is also answered in {other}; keep one"),
        };
        let place = line.map(|line| Place { line, column: 1 });
        self.answers.insert(
            id.to_owned(),
            Source::Ready(Handed { file, text: Err(Unreadable { place, cause }) }),
        );
    }

    pub fn has(&self, id: &str) -> bool {
        self.answers.contains_key(id)
    }

    pub fn is_empty(&self) -> bool {
        self.answers.is_empty()
    }

    /// The answer to a case, if there is one. An error is the machine's and not the author's.
    pub fn answer(&self, id: &str, settings: &Settings) -> io::Result<Option<Handed>> {
        match self.answers.get(id) {
            None => Ok(None),
            Some(Source::Ready(handed)) => Ok(Some(handed.clone())),
            Some(Source::File(path)) => {
                let file = path.display().to_string();
                let text = File::open(path).and_then(|opened| read(opened, settings));
                let text =
                    text.map_err(|error| io::Error::new(error.kind(), format!("{file}: {error}")))?;
                Ok(Some(Handed { file, text }))
            }
        }
    }
}

impl Source {
    /// The file, and the heading's line in a sheet.
    fn origin(&self) -> (String, Option<u32>) {
        match self {
            Source::File(path) => (path.display().to_string(), None),
            Source::Ready(Handed { file, text: Ok(text) }) => (file.clone(), Some(text.first_line)),
            Source::Ready(Handed { file, text: Err(error) }) => {
                (file.clone(), error.place.map(|place| place.line))
            }
        }
    }
}

/// The name without an answer file's ending, if it has one.
fn stem(name: &str) -> Option<&str> {
    let (stem, ending) = name.rsplit_once('.')?;
    ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending)).then_some(stem)
}

fn read(reader: impl Read, settings: &Settings) -> io::Result<Result<Text, Unreadable>> {
    let limit = MAX_BYTES.max(settings.limits.output);
    let mut bytes = Vec::with_capacity(4096);
    reader.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        let cause = format!(
            "the file is larger than {} MiB; raise `limits: output` to read it",
            limit >> 20
        );
        return Ok(Err(Unreadable { place: None, cause }));
    }
    Ok(Ok(Text::decode(&bytes, settings.encoding)))
}
