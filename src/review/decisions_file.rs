//! Reads and writes `decisions.yaml`, which a person may be editing too.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::action::WrittenKeys;
use crate::grade::folder::{DECISIONS, decisions_in, draft_in};
use crate::lab::overrides::{self, Override, find_student};
use crate::lab::yaml::{self, Node};
use crate::record::{Results, Submission};

const HEADING: &str =
    "# Decisions about this class. You may edit this file; `judge review` keeps your comments.\n";

/// A valid state of the file.
#[derive(Default)]
pub struct DecisionsFile {
    pub text: String,
    written: Vec<(String, Node)>,
    /// For each student, the place of their entry in `written`.
    places: Vec<Option<usize>>,
    /// One for each student.
    pub entries: Vec<Override>,
}

pub fn path_in(folder: &Path) -> PathBuf {
    decisions_in(folder).unwrap_or_else(|| folder.join(DECISIONS))
}

/// With no file, the text is empty.
pub fn read_text(folder: &Path) -> Result<String, yaml::Error> {
    decisions_in(folder).map_or(Ok(String::new()), |path| yaml::read_text(&path))
}

impl DecisionsFile {
    pub fn parse(text: String, results: &Results) -> Result<DecisionsFile, yaml::Error> {
        let students = Vec::from_iter(results.submissions.iter().map(Submission::student_name));
        let ids = Vec::from_iter(results.cases.iter().map(|case| case.id.clone()));
        let entries = overrides::parse(&text, &students, &ids)?;
        let written = yaml::tree(&text)?.entries().to_vec();
        let mut places = vec![None; students.len()];
        for (place, (name, _)) in written.iter().enumerate() {
            if let Ok(student) = find_student(&students, name) {
                places[student] = Some(place);
            }
        }
        Ok(DecisionsFile { text, written, places, entries })
    }

    pub fn keys_of(&self, student: usize) -> WrittenKeys {
        let place = self.places.get(student).copied().flatten();
        WrittenKeys::of(place.map(|place| &self.written[place].1))
    }

    /// The file with other entries for these students. An empty entry is taken out.
    pub fn with_entries(
        &self,
        changed: Vec<(usize, WrittenKeys)>,
        results: &Results,
    ) -> Result<DecisionsFile, yaml::Error> {
        let mut written = Vec::from_iter(self.written.iter().cloned().map(Some));
        for (student, WrittenKeys(keys)) in changed {
            let named = |name: String| (!keys.is_empty()).then_some((name, Node::Map(keys)));
            match self.places[student] {
                Some(place) => written[place] = named(self.written[place].0.clone()),
                None => written.push(named(results.submissions[student].title())),
            }
        }
        let text = if self.text.is_empty() { HEADING } else { &self.text };
        let text = yaml::rewrite(text, &Vec::from_iter(written.into_iter().flatten()))?;
        yaml::check_size(text.len())?;
        DecisionsFile::parse(text, results)
    }

    /// Replaces the file in one step, unless it is no longer as `before`.
    pub fn save(&self, folder: &Path, before: &DecisionsFile) -> Result<()> {
        let path = path_in(folder);
        // The file may be a link to one that several graders share.
        let path = path.canonicalize().unwrap_or(path);
        let write = || {
            let mut draft = draft_in(path.parent().unwrap_or(folder))?;
            if let Ok(found) = fs::metadata(&path) {
                draft.as_file().set_permissions(found.permissions())?;
            }
            draft.write_all(self.text.as_bytes())?;
            draft.as_file().sync_all()?;
            if read_text(folder)? != before.text {
                bail!("it was edited just now; decide again");
            }
            draft.persist(&path)?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }
}
