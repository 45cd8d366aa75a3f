//! Collects one author's saved or typed answers from all of their files.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tile_documents::guard::{Budget, FILE_STEPS};
#[cfg(feature = "documents")]
use tile_documents::scan::{ScannedPage, worksheet_pages};
use tile_reader::{FileKind, Reason, Unreadable};
use tile_runner::clutter::is_clutter;
use tile_runner::digest;
use tile_runner::language::LANGUAGES;
use walkdir::WalkDir;

use super::names::{Names, endings, is_answer_file, is_document_file};
use super::{Handed, Stray, Text, file_kind, sheet};
use crate::lab::grading_folder::is_grading_folder;
use crate::lab::suite::Settings;

/// Files with these endings hold settings or reports, which may quote an answer.
const DATA_ENDINGS: [&str; 3] = [".yaml", ".yml", ".json"];

/// One author's answers, by the ids of their cases.
#[derive(Debug, Default)]
pub struct Saved {
    /// Each list has one source or more. The judge compares them, and never picks one by a guess.
    answers: HashMap<String, Vec<AnswerSource>>,
    pub strays: Vec<Stray>,
    pub unplaced: Vec<UnplacedText>,
    /// The pages of the files that show worksheets. Their codes say which cases they answer.
    #[cfg(feature = "documents")]
    pub pages: Vec<ScannedPage>,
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
    /// The answers in a folder. `ids` are all of the suite's, and sheets are read by `settings`. The
    /// `suite` is passed over if its canonical path leads below the folder.
    pub fn in_folder(
        folder: &Path,
        suite: Option<&Path>,
        ids: &[String],
        settings: &Settings,
    ) -> io::Result<Saved> {
        let is_left_out = |entry: &walkdir::DirEntry| {
            let is_suite =
                || suite.is_some() && entry.path().canonicalize().ok().as_deref() == suite;
            is_clutter(entry.file_name())
                || entry.file_type().is_dir() && (is_grading_folder(entry.path()) || is_suite())
        };
        let mut files = Vec::new();
        let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
        for entry in walk.filter_entry(|entry| !is_left_out(entry)) {
            let entry = entry.map_err(io::Error::other)?;
            if entry.file_type().is_file() {
                let path = entry.into_path();
                let name = path.strip_prefix(folder).unwrap_or(&path).to_string_lossy().into();
                files.push((name, AnswerFile { shown: path.display().to_string(), path }));
            }
        }
        Saved::in_files(files, ids, settings)
    }

    /// The answers in some files, each with its name within the submission.
    pub fn in_files(
        mut files: Vec<(String, AnswerFile)>,
        ids: &[String],
        settings: &Settings,
    ) -> io::Result<Saved> {
        let _budget = Budget::of(3 * FILE_STEPS);
        files.sort_by(|a, b| a.0.cmp(&b.0));
        let (mut saved, names) = (Saved::default(), Names::new(ids));
        let (mut texts, mut documents, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for (name, file) in files {
            // A file that cannot be opened is reported with the answer that it should hold.
            #[cfg(feature = "documents")]
            if let Ok(pages) = worksheet_pages(&file.path, &file.shown)
                && !pages.is_empty()
            {
                saved.add_worksheet(pages, &file.read(settings)?, &names);
                continue;
            }
            if is_answer_file(&name) {
                texts.push((name, file));
            } else if is_document_file(&name) {
                documents.push((name, file));
            } else {
                others.push((name, file));
            }
        }
        for files in [texts, documents] {
            // The only text file answers the only case, and failing that the only document does.
            let is_sole_answer = ids.len() == 1 && files.len() == 1 && saved.answers.is_empty();
            let only = ids.first().filter(|_| is_sole_answer).map(String::as_str);
            saved.add_files(files, &names, only, settings)?;
        }
        for (name, file) in others {
            saved.add_other_file(&name, file, &names, settings);
        }
        Ok(saved)
    }

    /// The `pages` that were found in a file, and whatever is typed beside them.
    #[cfg(feature = "documents")]
    pub fn add_worksheet(&mut self, pages: Vec<ScannedPage>, file: &Handed, names: &Names<'_>) {
        self.pages.extend(pages);
        self.add_sections(file, names);
    }

    /// A file named `<case id>.txt` or the like, in whatever folder, answers that case. The other
    /// files are sheets.
    fn add_files(
        &mut self,
        files: Vec<(String, AnswerFile)>,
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
            && let Ok(Handed { text: Ok(whole), .. }) = file.read(settings)
            && sheet::sections(&whole.text, names)
                .iter()
                .filter(|section| section.case.is_ok())
                .count()
                > 1
        {
            sheets.extend(named.drain(..).map(|(_, file)| file));
        }
        for (id, file) in named {
            if !is_document_file(&file.shown) {
                self.add(id, AnswerSource::File(file));
                continue;
            }
            let handed = file.read(settings)?;
            match &handed.text {
                Err(why) if self.has(id) => self.add_unread(file.shown, why),
                _ => {
                    self.note_figure(&handed);
                    self.add(id, AnswerSource::Ready(handed));
                }
            }
        }
        for file in sheets {
            let handed = file.read(settings)?;
            match (&handed.text, only) {
                (Ok(_), _) => self.add_sheet(&handed, names, only),
                (Err(_), Some(id)) => self.add(id, AnswerSource::Ready(handed)),
                (Err(why), None) => self.add_unread(file.shown, why),
            }
        }
        Ok(())
    }

    fn add_unread(&mut self, file: String, Unreadable { cause, .. }: &Unreadable) {
        self.strays.push(match cause.reason {
            Reason::NotText(kind) => Stray::NotText(file, kind),
            _ => Stray::Refused(file, cause.clone()),
        });
    }

    fn note_figure(&mut self, handed: &Handed) {
        if let Some(figure) = handed.figure() {
            self.strays.push(Stray::Figure(handed.file.clone(), figure.clone()));
        }
    }

    /// A picture or a document that is named after an unanswered case is that case's answer. Text
    /// with an unknown ending is not judged, but may hold an answer.
    fn add_other_file(
        &mut self,
        name: &str,
        file: AnswerFile,
        names: &Names<'_>,
        settings: &Settings,
    ) {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let id = endings(stem).find_map(|ending| names.id(ending));
        match (file.kind(), id.filter(|id| !self.has(id))) {
            (Some(kind), Some(id)) => {
                let text = Err(Unreadable::new(Reason::NotText(kind)));
                self.add(
                    id,
                    AnswerSource::Ready(Handed { file: file.shown, text, document: None }),
                );
            }
            (Some(kind), None) => self.strays.push(Stray::NotText(file.shown, kind)),
            (None, _) => {
                let is_data = DATA_ENDINGS.iter().any(|ending| name.ends_with(ending));
                if !is_data
                    && !LANGUAGES.is_code(name)
                    && let Ok(Handed { file, text: Ok(text), .. }) = file.read(settings)
                    && !text.is_malformed
                {
                    let case = id.map(str::to_owned);
                    self.unplaced.push(UnplacedText { file, case, title: None, text });
                }
            }
        }
    }

    /// The answers in one file: under headings, or else all of it for the case `only`.
    pub fn in_sheet(handed: &Handed, ids: &[String], only: Option<&str>) -> Saved {
        let mut saved = Saved::default();
        if handed.text.is_ok() {
            saved.add_sheet(handed, &Names::new(ids), only);
        } else {
            ids.iter().for_each(|id| saved.add(id, AnswerSource::Ready(handed.clone())));
        }
        saved
    }

    fn add_sheet(&mut self, handed: &Handed, names: &Names<'_>, only: Option<&str>) {
        let Ok(whole) = &handed.text else { return };
        self.note_figure(handed);
        let names_no_case =
            || sheet::sections(&whole.text, names).iter().all(|section| section.case.is_err());
        if let Some(id) = only.filter(|_| names_no_case()) {
            self.add(id, AnswerSource::Ready(handed.clone()));
        } else if !self.add_sections(handed, names) && handed.figure().is_none() {
            self.strays.push(Stray::File(handed.file.clone()));
        }
    }

    /// Returns whether the file has any heading.
    fn add_sections(&mut self, handed: &Handed, names: &Names<'_>) -> bool {
        let Handed { file, text: Ok(whole), document } = handed else { return false };
        // An empty line is an answer on a solved board, but not one left under a heading.
        let part = |text: &str, first_line| Text {
            text: text.trim_end().to_owned(),
            first_line,
            is_malformed: whole.is_malformed && text.contains(char::REPLACEMENT_CHARACTER),
        };
        let sections = sheet::sections(&whole.text, names);
        let text = part(sheet::preamble(&whole.text, &sections), 1);
        if !text.text.is_empty() {
            self.unplaced.push(UnplacedText { file: file.clone(), case: None, title: None, text });
        }
        for section in &sections {
            let (file, line) = (file.clone(), section.heading_line);
            let text = part(&whole.text[section.bytes.clone()], line);
            match &section.case {
                Ok(id) => {
                    let part = Handed { file, text: Ok(text), document: document.clone() };
                    self.add(id, AnswerSource::Ready(part));
                }
                Err(title) => {
                    let title = title.clone();
                    self.strays.push(Stray::Heading {
                        file: file.clone(),
                        line,
                        title: title.clone(),
                    });
                    self.unplaced.push(UnplacedText { file, case: None, title: Some(title), text });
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
        let folder = names.of_path(chosen).map(|(_, folder)| folder);
        let distance = |source: &AnswerSource| match source.file() {
            file if file == chosen => 0,
            file if names.of_path(file).map(|(_, folder)| folder) == folder => 1,
            _ => 2,
        };
        for sources in self.answers.values_mut() {
            let nearest = sources.iter().map(distance).min();
            sources.retain(|source| Some(distance(source)) == nearest);
        }
    }

    /// Of each case's answers, whatever their files are called.
    pub fn digests(&self, ids: &[String]) -> Vec<Vec<String>> {
        let digest = |source: &AnswerSource| match source {
            AnswerSource::File(file) => digest::of_file(&file.path).ok(),
            AnswerSource::Ready(handed) => {
                handed.text.as_ref().ok().map(|answer| digest::of(&answer.text))
            }
        };
        ids.iter().map(|id| self.sources(id).filter_map(digest).collect()).collect()
    }

    fn sources(&self, id: &str) -> impl Iterator<Item = &AnswerSource> {
        self.answers.get(id).into_iter().flatten()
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

    /// Every answer to a case. An error is the machine's and not the author's.
    pub fn answers(&self, id: &str, settings: &Settings) -> io::Result<Vec<Handed>> {
        let read = |source: &AnswerSource| match source {
            AnswerSource::Ready(handed) => Ok(handed.clone()),
            AnswerSource::File(file) => file.read(settings),
        };
        self.sources(id).map(read).collect()
    }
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
    fn file(&self) -> &str {
        match self {
            AnswerSource::File(file) => &file.shown,
            AnswerSource::Ready(handed) => &handed.file,
        }
    }
}
