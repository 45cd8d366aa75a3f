//! Saved or typed answers: a folder with a file for each case, or one file.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::names::{Names, is_answer_file, is_document_file};
use super::{Handed, Stray, Text, file_kind, sheet};
use crate::common::clutter::is_clutter;
use crate::common::digest;
use crate::core::reader::{FileKind, Place, Reason, Unreadable};
#[cfg(feature = "documents")]
use crate::input::scan::{ScannedPage, worksheet_pages};
use crate::input::suite::Settings;

/// One author's answers, by the ids of their cases.
#[derive(Debug, Default)]
pub struct Saved {
    answers: HashMap<String, AnswerSource>,
    pub strays: Vec<Stray>,
    /// The pages of the files that show worksheets. Their codes say which cases they answer.
    #[cfg(feature = "documents")]
    pub pages: Vec<ScannedPage>,
}

#[derive(Debug)]
enum AnswerSource {
    /// Read only when it is judged, so that a class's answers are never in memory together.
    File(AnswerFile),
    Ready(Handed),
}

#[derive(Clone, Debug)]
pub struct AnswerFile {
    /// As reports name it.
    pub shown: String,
    pub path: PathBuf,
}

impl Saved {
    /// The answers in a folder. `ids` are all of the suite's, and sheets are read by `settings`.
    pub fn in_folder(folder: &Path, ids: &[String], settings: &Settings) -> io::Result<Saved> {
        let mut files = Vec::new();
        let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
        for entry in walk.filter_entry(|entry| !is_clutter(entry.file_name())) {
            let entry = entry.map_err(io::Error::other)?;
            if entry.file_type().is_file() {
                let path = entry.into_path();
                let name = path.strip_prefix(folder).unwrap_or(&path).to_string_lossy().into();
                files.push((name, AnswerFile { shown: path.display().to_string(), path }));
            }
        }
        Saved::in_files(files, ids, settings)
    }

    #[cfg(feature = "documents")]
    pub fn on_pages(pages: Vec<ScannedPage>) -> Saved {
        Saved { pages, ..Saved::default() }
    }

    /// The answers in some files, each with its name within the submission.
    pub fn in_files(
        files: Vec<(String, AnswerFile)>,
        ids: &[String],
        settings: &Settings,
    ) -> io::Result<Saved> {
        #[cfg(feature = "documents")]
        {
            let (mut pages, mut others) = (Vec::new(), Vec::new());
            for (name, file) in files {
                // A file that cannot be opened is reported with the answer that it should hold.
                match worksheet_pages(&file.path, &file.shown) {
                    Ok(found) if !found.is_empty() => pages.extend(found),
                    _ => others.push((name, file)),
                }
            }
            pages.sort_by(|a, b| a.origin.file.cmp(&b.origin.file));
            Ok(Saved { pages, ..Saved::in_typed_files(others, ids, settings)? })
        }
        #[cfg(not(feature = "documents"))]
        Saved::in_typed_files(files, ids, settings)
    }

    /// Plain files come first, since a report often stands beside them. Documents answer the cases
    /// that they leave open.
    fn in_typed_files(
        mut files: Vec<(String, AnswerFile)>,
        ids: &[String],
        settings: &Settings,
    ) -> io::Result<Saved> {
        files.sort_by(|a, b| a.0.cmp(&b.0));
        let (files, not_typed): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|(name, _)| is_answer_file(name));
        let (documents, not_read): (Vec<_>, Vec<_>) =
            not_typed.into_iter().partition(|(name, _)| is_document_file(name));
        let names = Names::new(ids);
        let mut saved = Saved::in_like_files(files, ids, &names, settings)?;
        if saved.answers.len() < ids.len() {
            saved.fill_from(Saved::in_like_files(documents, ids, &names, settings)?);
        } else {
            saved.strays.extend(documents.into_iter().map(|(_, file)| Stray::Unused(file.shown)));
        }
        for (name, file) in not_read {
            saved.add_other_file(&name, file, &names);
        }
        Ok(saved)
    }

    fn fill_from(&mut self, documents: Saved) {
        self.strays.extend(documents.strays);
        let mut unused = BTreeSet::new();
        for (id, source) in documents.answers {
            match self.answers.entry(id) {
                Entry::Occupied(_) => drop(unused.insert(source.origin().0)),
                Entry::Vacant(entry) => drop(entry.insert(source)),
            }
        }
        self.strays.extend(unused.into_iter().map(Stray::Unused));
    }

    /// The files named `<case id>.txt` and the like, in whatever folder. What they leave
    /// unanswered is looked for in the other files, as sheets.
    fn in_like_files(
        files: Vec<(String, AnswerFile)>,
        ids: &[String],
        names: &Names<'_>,
        settings: &Settings,
    ) -> io::Result<Saved> {
        let only = ids.first().filter(|_| ids.len() == 1 && files.len() == 1).map(String::as_str);
        let (mut named, mut others) = (Vec::new(), Vec::new());
        for (name, file) in files {
            let case_of = |(depth, ending)| Some((names.of_file(ending)?, depth));
            match endings(&name).enumerate().find_map(case_of) {
                Some((id, depth)) => named.push((id, depth, file)),
                None => others.push(file),
            }
        }
        let (mut saved, mut sheets) = (Saved::default(), Saved::default());
        // A sheet may happen to be called `1.txt`.
        if let [(_, _, file)] = &named[..]
            && let Ok(Handed { text: Ok(whole), .. }) = file.read(settings)
            && sheet::sections(&whole.text, names)
                .iter()
                .filter(|section| section.case.is_ok())
                .count()
                > 1
        {
            others.extend(named.drain(..).map(|(_, _, file)| file));
        }
        let mut least_depths = HashMap::new();
        named.sort_by_key(|(_, depth, _)| *depth);
        for (id, depth, file) in named {
            // A copy in a folder such as `old` gives way to the answer above it.
            if *least_depths.entry(id).or_insert(depth) != depth {
                continue;
            }
            if is_document_file(&file.shown) {
                let handed = file.read(settings)?;
                sheets.note_figure(&handed);
                saved.add(id, AnswerSource::Ready(handed));
            } else {
                saved.add(id, AnswerSource::File(file));
            }
        }
        for file in others {
            if saved.answers.len() == ids.len() {
                if is_document_file(&file.shown) {
                    sheets.strays.push(Stray::Unused(file.shown));
                }
                continue;
            }
            let handed = file.read(settings)?;
            match (&handed.text, only) {
                (Ok(_), _) => sheets.add_sheet(&handed, names, only),
                (Err(_), Some(id)) => sheets.add(id, AnswerSource::Ready(handed)),
                (Err(Unreadable { cause, .. }), None) => sheets.strays.push(match cause.reason {
                    Reason::NotText(kind) => Stray::NotText(file.shown, kind),
                    Reason::Document(_) => Stray::Refused(file.shown, cause.clone()),
                    _ => Stray::File(file.shown),
                }),
            }
        }
        sheets.answers.extend(saved.answers);
        Ok(sheets)
    }

    fn note_figure(&mut self, handed: &Handed) {
        if let Some(figure) = handed.figure() {
            self.strays.push(Stray::Figure(handed.file.clone(), figure.clone()));
        }
    }

    /// A picture or a document that is named after an unanswered case is that case's answer.
    fn add_other_file(&mut self, name: &str, file: AnswerFile, names: &Names<'_>) {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let id = endings(stem).find_map(|ending| names.id(ending)).filter(|id| !self.has(id));
        match (file.kind(), id) {
            (Some(kind), Some(id)) => {
                self.refuse(id, &file.shown, Unreadable::new(Reason::NotText(kind)));
            }
            (Some(kind), None) => self.strays.push(Stray::NotText(file.shown, kind)),
            (None, _) => {}
        }
    }

    fn refuse(&mut self, id: &str, file: &str, refusal: Unreadable) {
        let handed = Handed { file: file.to_owned(), text: Err(refusal), document: None };
        self.add(id, AnswerSource::Ready(handed));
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
        let handed = Handed::read(reader, file, settings)?;
        if handed.text.is_ok() {
            saved.add_sheet(&handed, &Names::new(ids), only);
        } else {
            ids.iter().for_each(|id| saved.add(id, AnswerSource::Ready(handed.clone())));
        }
        Ok(saved)
    }

    fn add_sheet(&mut self, handed: &Handed, names: &Names<'_>, only: Option<&str>) {
        let Handed { file, text: Ok(whole), document } = handed else { return };
        self.note_figure(handed);
        let sections = sheet::sections(&whole.text, names);
        if let Some(id) = only.filter(|_| sections.iter().all(|section| section.case.is_err())) {
            return self.add(id, AnswerSource::Ready(handed.clone()));
        }
        for section in &sections {
            // An empty line is an answer on a solved board, but not one left under a heading.
            let text = whole.text[section.bytes.clone()].trim_end().to_owned();
            let is_malformed = whole.is_malformed && text.contains(char::REPLACEMENT_CHARACTER);
            let (file, line) = (file.clone(), section.heading_line);
            match &section.case {
                Ok(id) => {
                    let text = Ok(Text { text, first_line: line, is_malformed });
                    let part = Handed { file, text, document: document.clone() };
                    self.add(id, AnswerSource::Ready(part));
                }
                Err(title) => self.strays.push(Stray::Heading { file, line, title: title.clone() }),
            }
        }
        if sections.is_empty() && handed.figure().is_none() {
            self.strays.push(Stray::File(file.clone()));
        }
    }

    /// Two answers to one case are never settled by a guess.
    fn add(&mut self, id: &str, source: AnswerSource) {
        let Some(earlier) = self.answers.remove(id) else {
            self.answers.insert(id.to_owned(), source);
            return;
        };
        let (first, second) = (earlier.origin(), source.origin());
        let ((file, line), (other, other_line)) =
            if first < second { (second, first) } else { (first, second) };
        let reason = match other_line.filter(|_| other == file) {
            Some(line) => Reason::AlsoAnsweredOn { line },
            None => Reason::AlsoAnsweredIn { file: other },
        };
        let place = line.map(|line| Place { line, column: 1 });
        self.refuse(id, &file, Unreadable { place, ..Unreadable::new(reason) });
    }

    /// Of each case's answer, whatever its file is called.
    pub fn digests(&self, ids: &[String]) -> Vec<Option<String>> {
        let digest = |source: &AnswerSource| match source {
            AnswerSource::File(file) => digest::of_file(&file.path).ok(),
            AnswerSource::Ready(handed) => {
                handed.text.as_ref().ok().map(|answer| digest::of(&answer.text))
            }
        };
        ids.iter().map(|id| self.answers.get(id).and_then(digest)).collect()
    }

    pub fn has(&self, id: &str) -> bool {
        self.answers.contains_key(id)
    }

    /// The files that were read as worksheets, as reports name them.
    pub fn worksheet_files(&self) -> Vec<&str> {
        #[cfg(feature = "documents")]
        return self.pages.iter().map(|page| page.origin.file.as_str()).collect();
        #[cfg(not(feature = "documents"))]
        Vec::new()
    }

    pub fn is_empty(&self) -> bool {
        self.answers.is_empty() && self.worksheet_files().is_empty()
    }

    /// The answer to a case, if there is one. An error is the machine's and not the author's.
    pub fn answer(&self, id: &str, settings: &Settings) -> io::Result<Option<Handed>> {
        match self.answers.get(id) {
            None => Ok(None),
            Some(AnswerSource::Ready(handed)) => Ok(Some(handed.clone())),
            Some(AnswerSource::File(file)) => file.read(settings).map(Some),
        }
    }
}

/// A path, and what is left of it without each folder in turn.
fn endings(path: &str) -> impl Iterator<Item = &str> {
    let below = path.match_indices(['/', '\\']).map(|(slash, _)| &path[slash + 1..]);
    [path].into_iter().chain(below)
}

impl AnswerFile {
    /// What the file holds, if it can be opened and is known not to be text.
    fn kind(&self) -> Option<FileKind> {
        let mut beginning = Vec::new();
        File::open(&self.path).ok()?.take(1 << 16).read_to_end(&mut beginning).ok()?;
        file_kind::of(&beginning)
    }

    fn read(&self, settings: &Settings) -> io::Result<Handed> {
        let text =
            File::open(&self.path).and_then(|opened| Handed::read(opened, &self.shown, settings));
        text.map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", self.shown)))
    }
}

impl AnswerSource {
    /// The file, and the heading's line in a sheet.
    fn origin(&self) -> (String, Option<u32>) {
        match self {
            AnswerSource::File(file) => (file.shown.clone(), None),
            AnswerSource::Ready(Handed { file, text: Ok(text), .. }) => {
                (file.clone(), Some(text.first_line))
            }
            AnswerSource::Ready(Handed { file, text: Err(error), .. }) => {
                (file.clone(), error.place.map(|place| place.line))
            }
        }
    }
}
