//! Finds the saved or typed answer to each case among one author's files. The main type is
//! [`AnswerSet`].

mod file;
mod sheet;

use std::collections::HashMap;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use file::file_kind;
pub use file::{AnswerFile, Text};
use similar::TextDiff;
use tile_core::guard::{Budget, FILE_STEPS};
use tile_reader::{Cause, FileKind, Reason, Unreadable};
use tile_runner::clutter::is_clutter;
use tile_runner::digest;
use tile_runner::language::LANGUAGES;
use walkdir::WalkDir;

use crate::documents::{Figure, ScannedPage, worksheet_pages};
use crate::lab::case_names::{Names, endings, is_answer_file, is_document_file};
use crate::lab::grading_folder::is_grading_folder;
use crate::lab::suite::Settings;
use crate::texts::{InWords, Locale, text};

/// Files with these endings hold settings or reports, which may quote an answer.
const DATA_ENDINGS: [&str; 3] = [".yaml", ".yml", ".json"];

/// A missing answer is looked for in only this many unused files and headings.
const MAX_NAMES_COMPARED: usize = 50;
/// A name that shares less with an id than this is not taken for a slip in typing it.
const LEAST_LIKENESS: f32 = 0.6;

/// One author's answers, by the ids of their cases.
#[derive(Debug, Default)]
pub struct AnswerSet {
    /// Each list has one source or more. The judge compares them, and never picks one by a guess.
    answers: HashMap<String, Vec<AnswerSource>>,
    unused: Vec<UnusedFile>,
    pub unplaced: Vec<UnplacedText>,
    /// The headed parts of the text above a sheet's first case. Most are titles, so they matter only
    /// where an answer is missing.
    pub leading: Vec<UnplacedText>,
    /// The headings and files that name no case, each with the unanswered case that it resembles.
    strays: Vec<(UnusedFile, Option<String>)>,
    /// The pages of the files that show worksheets. Their codes say which cases they answer.
    pub pages: Vec<ScannedPage>,
}

/// A file, or a part of one, that answers no case. Each variant begins with the file's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UnusedFile {
    /// A text or a document without a heading.
    File(String),
    /// A file whose ending is not an answer's.
    Other(String),
    NotText(String, FileKind),
    /// A document that could not be read, and why.
    Refused(String, Cause),
    /// A document that was read, and something in it that is not text.
    Figure(String, Figure),
    Heading {
        file: String,
        line: u32,
        title: String,
    },
}

/// Text that neither its file's name nor a heading gives to a case.
#[derive(Debug)]
pub struct UnplacedText {
    pub file: String,
    /// The case that the file is named after, where only its ending is not an answer's.
    pub case: Option<String>,
    /// The title of the heading above the text, if there is one.
    pub title: Option<String>,
    pub text: Text,
}

/// A file that has not been read yet.
#[derive(Clone, Debug)]
pub struct AnswerPath {
    /// The file's name in reports.
    pub shown: String,
    pub path: PathBuf,
}

#[derive(Debug)]
enum AnswerSource {
    /// Read only when it is judged, so that a class's answers are never in memory together.
    OnDisk(AnswerPath),
    InMemory(AnswerFile),
}

impl AnswerSet {
    /// The answers in a folder. `ids` are all of the suite's, and sheets are read by `settings`. The
    /// `suite` is passed over if its canonical path leads below the folder.
    pub fn in_folder(
        folder: &Path,
        suite: Option<&Path>,
        ids: &[String],
        settings: &Settings,
    ) -> io::Result<AnswerSet> {
        let is_suite =
            |path: &Path| suite.is_some() && path.canonicalize().ok().as_deref() == suite;
        let is_left_out = |entry: &walkdir::DirEntry| {
            let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
            is_clutter(entry.file_name())
                || is_folder && (is_grading_folder(path) || is_suite(path))
        };
        let mut files = Vec::new();
        let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
        for entry in walk.filter_entry(|entry| !is_left_out(entry)) {
            let entry = entry.map_err(io::Error::other)?;
            if entry.file_type().is_file() {
                let path = entry.into_path();
                let name = path.strip_prefix(folder).unwrap_or(&path).to_string_lossy().into();
                files.push((name, AnswerPath { shown: path.display().to_string(), path }));
            }
        }
        AnswerSet::in_files(files, ids, settings)
    }

    /// The answers in some files, each with its name within the submission.
    pub fn in_files(
        mut files: Vec<(String, AnswerPath)>,
        ids: &[String],
        settings: &Settings,
    ) -> io::Result<AnswerSet> {
        let _budget = Budget::of(3 * FILE_STEPS);
        files.sort_by(|a, b| a.0.cmp(&b.0));
        let (mut set, names) = (AnswerSet::default(), Names::new(ids));
        let (mut texts, mut documents, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for (name, file) in files {
            // A file that cannot be opened is reported with the answer that it should hold.
            let pages = worksheet_pages(&file.path, &file.shown).unwrap_or_default();
            if !pages.is_empty() {
                set.add_worksheet(pages, &file.read(settings)?, &names);
            } else if is_answer_file(&name) {
                texts.push((name, file));
            } else if is_document_file(&name) {
                documents.push((name, file));
            } else {
                others.push((name, file));
            }
        }
        for files in [texts, documents] {
            // The only text file answers the only case, and failing that the only document does.
            let is_sole_answer = ids.len() == 1 && files.len() == 1 && set.answers.is_empty();
            set.add_files(files, &names, is_sole_answer.then(|| &ids[0][..]), settings)?;
        }
        for (name, file) in others {
            set.add_other_file(&name, file, &names, settings);
        }
        Ok(set.with_strays(ids))
    }

    /// The answers in one file: under headings, or else all of it for the case `only`.
    pub fn in_sheet(sheet: &AnswerFile, ids: &[String], only: Option<&str>) -> AnswerSet {
        let mut set = AnswerSet::default();
        if sheet.text.is_ok() {
            set.add_sheet(sheet, &Names::new(ids), only);
        } else {
            ids.iter().for_each(|id| set.add(id, AnswerSource::InMemory(sheet.clone())));
        }
        set.with_strays(ids)
    }

    fn with_strays(self, ids: &[String]) -> AnswerSet {
        let unanswered = Vec::from_iter(ids.iter().filter(|id| !self.has(id)));
        let last_part = |name: &str| endings(name).last().unwrap_or(name).to_lowercase();
        let likeliest = |name: &str| {
            let name = last_part(name);
            let likeness = |id: &str| TextDiff::from_chars(&name, last_part(id)).ratio();
            let rated = unanswered.iter().map(|&id| (likeness(id), id));
            let (likeness, id) = rated.max_by(|a, b| a.0.total_cmp(&b.0))?;
            (likeness >= LEAST_LIKENESS || unanswered.len() == 1).then(|| id.clone())
        };
        let leading =
            self.leading.iter().filter_map(|UnplacedText { file, title, text, .. }| {
                let (file, line, title) = (file.clone(), text.first_line, title.clone()?);
                Some(UnusedFile::Heading { file, line, title })
            });
        let strays = self.unused.iter().cloned().chain(leading).filter_map(|stray| {
            let (UnusedFile::Heading { title: name, .. } | UnusedFile::File(name)) = &stray else {
                return None;
            };
            let case = likeliest(name);
            Some((stray, case))
        });
        AnswerSet { strays: strays.take(MAX_NAMES_COMPARED).collect(), ..self }
    }

    /// Adds the `pages` that were found in a file, and whatever is typed beside them.
    pub fn add_worksheet(&mut self, pages: Vec<ScannedPage>, file: &AnswerFile, names: &Names<'_>) {
        self.pages.extend(pages);
        self.add_sections(file, names);
    }

    /// A file named `<case id>.txt` or the like, in whatever folder, answers that case. The other
    /// files are sheets.
    fn add_files(
        &mut self,
        files: Vec<(String, AnswerPath)>,
        names: &Names<'_>,
        only: Option<&str>,
        settings: &Settings,
    ) -> io::Result<()> {
        let (mut named, mut sheets) = (Vec::new(), Vec::new());
        for (name, file) in files {
            match names.of_path(&name) {
                Some((id, _)) => named.push((id, file)),
                None => sheets.push(file),
            }
        }
        // A sheet may happen to be called `1.txt`.
        if let [(_, file)] = &named[..]
            && file.read(settings).is_ok_and(|file| case_headings(&file, names) > 1)
        {
            sheets.push(named.remove(0).1);
        }
        for (id, file) in named {
            if !is_document_file(&file.shown) {
                self.add(id, AnswerSource::OnDisk(file));
                continue;
            }
            let document = file.read(settings)?;
            self.note_unread(&document, self.has(id));
            if document.text.is_ok() || !self.has(id) {
                self.add(id, AnswerSource::InMemory(document));
            }
        }
        for file in sheets {
            self.add_sheet(&file.read(settings)?, names, only);
        }
        Ok(())
    }

    /// Lists the file as unused if it has a figure, or if it is unreadable and `is_spare`. An
    /// unreadable file that is a case's only answer is reported in that case's verdict instead.
    fn note_unread(&mut self, answer: &AnswerFile, is_spare: bool) {
        let file = answer.file.clone();
        self.unused.extend(match &answer.text {
            Err(Unreadable { cause, .. }) if is_spare => Some(match cause.reason {
                Reason::NotText(kind) => UnusedFile::NotText(file, kind),
                _ => UnusedFile::Refused(file, cause.clone()),
            }),
            _ => answer.figure().map(|figure| UnusedFile::Figure(file, figure.clone())),
        });
    }

    /// A picture or a document that is named after an unanswered case is that case's answer. Text
    /// with an unknown ending is not judged, but may hold an answer.
    fn add_other_file(
        &mut self,
        name: &str,
        file: AnswerPath,
        names: &Names<'_>,
        settings: &Settings,
    ) {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let id = endings(stem).find_map(|ending| names.id(ending));
        match (file.kind(), id.filter(|id| !self.has(id))) {
            (Some(kind), Some(id)) => {
                let text = Err(Unreadable::new(Reason::NotText(kind)));
                let answer = AnswerFile { file: file.shown, text, document: None };
                self.add(id, AnswerSource::InMemory(answer));
            }
            (Some(kind), None) => self.unused.push(UnusedFile::NotText(file.shown, kind)),
            (None, _) => {
                if !DATA_ENDINGS.iter().any(|ending| name.ends_with(ending))
                    && !LANGUAGES.is_code(name)
                    && let Ok(AnswerFile { file, text: Ok(text), .. }) = file.read(settings)
                    && !text.is_malformed
                {
                    let case = id.map(str::to_owned);
                    self.unplaced.push(UnplacedText { file, case, title: None, text });
                }
                self.unused.push(UnusedFile::Other(file.shown));
            }
        }
    }

    /// A sheet with no case's heading is the answer to the case `only`, if there is one.
    fn add_sheet(&mut self, sheet: &AnswerFile, names: &Names<'_>, only: Option<&str>) {
        if sheet.text.is_ok() || only.is_none() {
            self.note_unread(sheet, true);
        }
        if let Some(id) = only.filter(|_| case_headings(sheet, names) == 0) {
            self.add(id, AnswerSource::InMemory(sheet.clone()));
        } else if sheet.text.is_ok() && !self.add_sections(sheet, names) && sheet.figure().is_none()
        {
            self.unused.push(UnusedFile::File(sheet.file.clone()));
        }
    }

    /// Adds the text under each heading, and returns whether the file has any heading.
    fn add_sections(&mut self, sheet: &AnswerFile, names: &Names<'_>) -> bool {
        let AnswerFile { file, text: Ok(whole), document } = sheet else { return false };
        // An empty line is an answer on a solved board, but not one left under a heading.
        let part = |text: &str, first_line| Text {
            text: text.trim_end().to_owned(),
            first_line,
            is_malformed: whole.is_malformed && text.contains(char::REPLACEMENT_CHARACTER),
        };
        let unplaced = |title, text| UnplacedText { file: file.clone(), case: None, title, text };
        let sections = sheet::sections(&whole.text, names);
        let preamble = part(sheet::preamble(&whole.text, &sections), 1);
        if !sections.is_empty() {
            for (title, line, text) in sheet::headed_parts(&preamble.text) {
                self.leading.push(unplaced(Some(title), part(text, line)));
            }
        }
        if !preamble.text.is_empty() {
            self.unplaced.push(unplaced(None, preamble));
        }
        for section in &sections {
            let (file, line) = (file.clone(), section.heading_line);
            let text = part(&whole.text[section.bytes.clone()], line);
            match &section.case {
                Ok(id) => {
                    let answer = AnswerFile { file, text: Ok(text), document: document.clone() };
                    self.add(id, AnswerSource::InMemory(answer));
                }
                Err(title) => {
                    let heading = UnusedFile::Heading { file, line, title: title.clone() };
                    self.unused.extend((!section.is_report_part).then_some(heading));
                    self.unplaced.push(unplaced(Some(title.clone()), text));
                }
            }
        }
        !sections.is_empty()
    }

    fn add(&mut self, id: &str, source: AnswerSource) {
        self.answers.entry(id.to_owned()).or_default().push(source);
    }

    /// Where several files answer a case, keeps the `chosen` file, or else the files that are named
    /// after their cases in the same folder as it is.
    pub fn prefer(&mut self, chosen: &str, names: &Names<'_>) {
        let folder_of = |file: &str| names.of_path(file).map(|(_, folder)| folder.to_owned());
        let distance = |source: &AnswerSource| {
            let (AnswerSource::OnDisk(AnswerPath { shown: file, .. })
            | AnswerSource::InMemory(AnswerFile { file, .. })) = source;
            (file != chosen, folder_of(file) != folder_of(chosen))
        };
        for sources in self.answers.values_mut() {
            let nearest = sources.iter().map(distance).min();
            sources.retain(|source| Some(distance(source)) == nearest);
        }
    }

    /// Returns the digests of each case's answers, whatever their files are called.
    pub fn digests(&self, ids: &[String]) -> Vec<Vec<String>> {
        let digest = |source: &AnswerSource| match source {
            AnswerSource::OnDisk(file) => digest::of_file(&file.path).ok(),
            AnswerSource::InMemory(file) => Some(digest::of(&file.text.as_ref().ok()?.text)),
        };
        ids.iter().map(|id| self.sources(id).filter_map(digest).collect()).collect()
    }

    /// Returns every answer to a case. An error is this machine's, and not the author's.
    pub fn answers(&self, id: &str, settings: &Settings) -> io::Result<Vec<AnswerFile>> {
        let read = |source: &AnswerSource| match source {
            AnswerSource::OnDisk(file) => file.read(settings),
            AnswerSource::InMemory(file) => Ok(file.clone()),
        };
        self.sources(id).map(read).collect()
    }

    /// Says why the case has no answer, which may be under a mistyped heading or in a misnamed file.
    pub fn why_missing(&self, id: &str, locale: Locale) -> String {
        let meant_for = |wanted| self.strays.iter().find(|(_, case)| case.as_deref() == wanted);
        let Some((stray, case)) = meant_for(Some(id)).or_else(|| meant_for(None)) else {
            return text!(locale, "no-answer-handed-in");
        };
        match (stray, case) {
            (UnusedFile::Heading { file, line, title }, Some(_)) => {
                text!(locale, "unknown-heading", title = title, file = file, line = line, case = id)
            }
            (UnusedFile::Heading { file, line, title }, None) => {
                text!(locale, "unrelated-heading", title = title, file = file, line = line)
            }
            (_, Some(_)) => text!(locale, "unknown-file", file = stray.file(), case = id),
            (_, None) => text!(locale, "unrelated-file", file = stray.file()),
        }
    }

    fn sources(&self, id: &str) -> impl Iterator<Item = &AnswerSource> {
        self.answers.get(id).into_iter().flatten()
    }

    pub fn has(&self, id: &str) -> bool {
        self.answers.contains_key(id)
    }

    pub fn is_empty(&self) -> bool {
        self.answers.is_empty() && self.pages.is_empty()
    }

    pub fn unused(&self) -> &[UnusedFile] {
        &self.unused
    }

    /// Returns the unused files that a person should hear of. A heading that names no case may stand
    /// above a part of an answer, and a picture may show one. Any other file matters only where an
    /// answer is missing.
    pub fn unused_in_doubt(&self, has_missing: bool) -> Vec<&UnusedFile> {
        self.unused.iter().filter(|file| has_missing || file.may_hold_an_answer()).collect()
    }
}

/// Returns how many of the file's headings name a case.
fn case_headings(file: &AnswerFile, names: &Names<'_>) -> usize {
    let sections = file.text.iter().flat_map(|whole| sheet::sections(&whole.text, names));
    sections.filter(|section| section.case.is_ok()).count()
}

impl AnswerPath {
    /// Returns what the file holds, if it can be opened and is known not to be text.
    fn kind(&self) -> Option<FileKind> {
        let mut beginning = Vec::new();
        File::open(&self.path).ok()?.take(1 << 16).read_to_end(&mut beginning).ok()?;
        file_kind(&beginning)
    }

    fn read(&self, settings: &Settings) -> io::Result<AnswerFile> {
        File::open(&self.path)
            .and_then(|file| AnswerFile::read(file, &self.shown, settings))
            .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", self.shown)))
    }
}

impl UnusedFile {
    pub fn file(&self) -> &str {
        let (Self::File(file)
        | Self::Other(file)
        | Self::NotText(file, _)
        | Self::Refused(file, _)
        | Self::Figure(file, _)
        | Self::Heading { file, .. }) = self;
        file
    }

    pub fn may_hold_an_answer(&self) -> bool {
        matches!(self, Self::Heading { .. }) || self.is_left_to_a_person()
    }

    /// Whether it may hold an answer in a form that only a person can judge.
    pub fn is_left_to_a_person(&self) -> bool {
        match self {
            Self::File(file) => is_document_file(file),
            Self::NotText(_, kind) => matches!(kind, FileKind::Picture(_) | FileKind::Document(_)),
            Self::Refused(..) | Self::Figure(..) => true,
            Self::Other(_) | Self::Heading { .. } => false,
        }
    }
}

impl InWords for UnusedFile {
    fn in_words(&self, locale: Locale) -> String {
        let (key, detail) = match self {
            Self::File(file) | Self::Other(file) => return file.clone(),
            Self::Heading { file, line, title } => return format!("{file}:{line}: # {title}"),
            Self::NotText(_, kind) => ("file-with-reason", kind.in_words(locale)),
            Self::Refused(_, cause) => ("file-with-reason", cause.in_words(locale)),
            Self::Figure(_, figure) => ("file-with-figure", figure.in_words(locale)),
        };
        text!(locale, key, file = self.file(), detail = detail)
    }
}

/// In English, for a teacher's questions and for warnings.
impl fmt::Display for UnusedFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Locale::En))
    }
}
