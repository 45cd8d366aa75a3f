//! Saved or typed answers: a folder with a file for each case, or one file.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::names::{Names, is_answer_file};
use super::{Text, sheet};
use crate::answer::{Place, Unreadable};
use crate::digest;
use crate::suite::{Settings, is_ignored};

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
    File(AnswerFile),
    Ready(Handed),
}

#[derive(Clone, Debug)]
pub struct AnswerFile {
    /// As reports name it.
    pub shown: String,
    pub path: PathBuf,
}

/// What was handed in for one case.
#[derive(Clone, Debug)]
pub struct Handed {
    /// The file, as reports name it.
    pub file: String,
    pub text: Result<Text, Unreadable>,
}

impl Saved {
    /// The answers in a folder. `ids` are all of the suite's, and sheets are read by `settings`.
    pub fn in_folder(folder: &Path, ids: &[String], settings: &Settings) -> io::Result<Saved> {
        let mut files = Vec::new();
        let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
        for entry in walk.filter_entry(|entry| !is_ignored(entry.file_name())) {
            let entry = entry.map_err(io::Error::other)?;
            if entry.file_type().is_file() {
                let path = entry.into_path();
                let name = path.strip_prefix(folder).unwrap_or(&path).to_string_lossy().into();
                files.push((name, AnswerFile { shown: path.display().to_string(), path }));
            }
        }
        Saved::in_files(files, ids, settings)
    }

    /// The files named `<case id>.txt` and the like, in whatever folder. What they leave
    /// unanswered is looked for in the other files, as sheets.
    pub fn in_files(
        mut files: Vec<(String, AnswerFile)>,
        ids: &[String],
        settings: &Settings,
    ) -> io::Result<Saved> {
        files.retain(|(name, _)| is_answer_file(name));
        files.sort_by(|a, b| a.0.cmp(&b.0));
        let only = ids.first().filter(|_| ids.len() == 1 && files.len() == 1).map(String::as_str);
        let names = Names::new(ids);
        let (mut named, mut others) = (Vec::new(), Vec::new());
        for (name, file) in files {
            let below = name.match_indices(['/', '\\']).map(|(slash, _)| &name[slash + 1..]);
            let mut endings = [name.as_str()].into_iter().chain(below).enumerate();
            match endings.find_map(|(depth, ending)| Some((names.of_file(ending)?, depth))) {
                Some((id, depth)) => named.push((id, depth, file)),
                None => others.push(file),
            }
        }
        let (mut saved, mut sheets) = (Saved::default(), Saved::default());
        // A sheet may happen to be called `1.txt`.
        if let [(_, _, file)] = &named[..]
            && let Ok(Ok(whole)) = file.read(settings)
            && sheet::sections(&whole.text, &names).iter().filter(|it| it.case.is_ok()).count() > 1
        {
            others.extend(named.drain(..).map(|(_, _, file)| file));
        }
        let mut least_depths = HashMap::new();
        named.sort_by_key(|(_, depth, _)| *depth);
        for (id, depth, file) in named {
            // A copy in a folder such as `old` gives way to the answer above it.
            if *least_depths.entry(id).or_insert(depth) == depth {
                saved.add(id, Source::File(file));
            }
        }
        for file in others.into_iter().filter(|_| saved.answers.len() < ids.len()) {
            let whole = file.read(settings)?;
            if !whole.is_ok_and(|whole| sheets.add_sheet(whole, &file.shown, &names, only)) {
                sheets.strays.push(file.shown);
            }
        }
        sheets.answers.extend(saved.answers);
        Ok(sheets)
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
        match Text::read(reader, settings)? {
            Ok(whole) => drop(saved.add_sheet(whole, file, &Names::new(ids), only)),
            Err(refusal) => {
                let handed = Handed { file: file.to_owned(), text: Err(refusal) };
                ids.iter().for_each(|id| saved.add(id, Source::Ready(handed.clone())));
            }
        }
        Ok(saved)
    }

    /// Tells whether it held anything like an answer.
    fn add_sheet(
        &mut self,
        whole: Text,
        file: &str,
        names: &Names<'_>,
        only: Option<&str>,
    ) -> bool {
        let handed = |text| Source::Ready(Handed { file: file.to_owned(), text: Ok(text) });
        let sections = sheet::sections(&whole.text, names);
        if let Some(id) = only.filter(|_| sections.iter().all(|section| section.case.is_err())) {
            self.add(id, handed(whole));
            return true;
        }
        for section in &sections {
            let text = whole.text[section.bytes.clone()].to_owned();
            let is_malformed = whole.is_malformed && text.contains(char::REPLACEMENT_CHARACTER);
            let first_line = section.heading_line;
            match &section.case {
                Ok(id) => self.add(id, handed(Text { text, first_line, is_malformed })),
                Err(title) => self.strays.push(format!("{file}:{first_line}: # {title}")),
            }
        }
        !sections.is_empty()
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

    /// Of each case's answer, whatever its file is called.
    pub fn digests(&self, ids: &[String]) -> Vec<Option<String>> {
        let digest = |source: &Source| match source {
            Source::File(file) => digest::of_file(&file.path).ok(),
            Source::Ready(handed) => Some(digest::of(&handed.text)),
        };
        ids.iter().map(|id| self.answers.get(id).and_then(digest)).collect()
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
            Some(Source::File(file)) => {
                Ok(Some(Handed { file: file.shown.clone(), text: file.read(settings)? }))
            }
        }
    }
}

impl AnswerFile {
    fn read(&self, settings: &Settings) -> io::Result<Result<Text, Unreadable>> {
        let text = File::open(&self.path).and_then(|opened| Text::read(opened, settings));
        text.map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", self.shown)))
    }
}

impl Source {
    /// The file, and the heading's line in a sheet.
    fn origin(&self) -> (String, Option<u32>) {
        match self {
            Source::File(file) => (file.shown.clone(), None),
            Source::Ready(Handed { file, text: Ok(text) }) => (file.clone(), Some(text.first_line)),
            Source::Ready(Handed { file, text: Err(error) }) => {
                (file.clone(), error.place.map(|place| place.line))
            }
        }
    }
}
