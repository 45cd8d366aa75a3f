//! Keeps the suite, the class and the grading folder from being read as part of one another.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::copies::WorkCopies;
use super::folder::{RESULTS, STATE, decisions_in};
use crate::judge::load::suite_root;
use crate::lab::grading_folder::is_grading_folder;
use crate::lab::suite::{Suite, defaults_file};

/// The canonical paths that `grade` is given.
pub struct Places {
    cases: PathBuf,
    class: PathBuf,
    out: PathBuf,
    /// The overrides, the decisions and the gradebook.
    teachers_files: Vec<PathBuf>,
}

/// A path that does not exist yet stays as it is.
fn canonical(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

impl Places {
    pub fn new<'a>(
        cases: &Path,
        class: &Path,
        out: &Path,
        teachers_files: impl Iterator<Item = &'a PathBuf>,
    ) -> Places {
        let files = teachers_files.cloned().chain(decisions_in(out));
        Places {
            cases: canonical(cases),
            class: canonical(class),
            out: canonical(out),
            teachers_files: files.map(|file| canonical(&file)).collect(),
        }
    }

    /// Refuses the layouts in which nobody can tell whose a file is. Every command that loads the
    /// suite would take a student's YAML file for a case, so leaving out the class would not do.
    pub fn check_apart(&self) -> Result<()> {
        let Places { cases, class, out, .. } = self;
        if class == out {
            bail!("--out is the folder of the submissions; choose another");
        }
        if class.is_dir() && class.starts_with(cases) {
            bail!(
                "the submissions in {} are inside the folder of the cases, where a student's YAML \
                 file would become a case; move the cases into a folder of their own",
                class.display()
            );
        }
        let replaced = [WorkCopies::of(out).root().to_owned(), out.join(STATE)];
        for given in [cases, class] {
            if let Some(folder) = replaced.iter().find(|folder| given.starts_with(folder)) {
                bail!(
                    "{} is in {}, whose files the judge replaces; move it, or choose another --out",
                    given.display(),
                    folder.display()
                );
            }
        }
        Ok(())
    }

    /// Drops the errors about the teacher's other YAML files, which are no cases. Fails if a case
    /// comes from the class or the grading folder, as through a link.
    pub fn own_files_of(&self, mut suite: Suite) -> Result<Suite> {
        let is_teachers = |file: &PathBuf| self.teachers_files.contains(&canonical(file));
        suite.errors.retain(|error| !error.file.as_ref().is_some_and(is_teachers));
        let mut files =
            Vec::from_iter(suite.cases.iter().filter_map(|case| Some(&case.origin.as_ref()?.file)));
        files.dedup();
        for file in files {
            let file = canonical(file);
            for (folder, name) in [(&self.class, "the submissions"), (&self.out, "--out")] {
                if file.starts_with(folder) && !self.cases.starts_with(folder) {
                    bail!(
                        "the case file {} is in the folder of {name}; keep the cases apart from it",
                        file.display()
                    );
                }
            }
        }
        Ok(suite)
    }

    /// What is no student's work, even where it lies among the submissions.
    pub fn apart_from_class(&self) -> Vec<PathBuf> {
        let defaults = self.cases.ancestors().filter_map(defaults_file);
        let given = [self.out.clone(), self.cases.clone(), suite_root(&self.cases)];
        given.into_iter().chain(defaults).chain(self.teachers_files.clone()).collect()
    }

    /// The grading folders of other runs that lie beside the students' work.
    pub fn other_grading_folders(&self) -> Vec<PathBuf> {
        let entries = self.class.read_dir().into_iter().flatten().flatten();
        let paths = entries.map(|entry| entry.path());
        let has_results = |path: &PathBuf| is_grading_folder(path) && path.join(RESULTS).exists();
        let mut folders =
            Vec::from_iter(paths.filter(|path| *path != self.out && has_results(path)));
        folders.sort();
        folders
    }
}
