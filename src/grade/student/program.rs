//! Grades a student's program.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use tile_core::verdict::Verdict;
use tile_runner::digest;

use super::Grader;
use crate::intake::download::Files;
use crate::judge::{Cache, OutputStore, ProgramJob, ProgramSource, Store};
use crate::lab::overrides::RunKeys;
use crate::record::{CaseResult, Concern, QuestionKind, Submission};

impl Grader<'_> {
    /// `work` is the digest of `files`. The program is built in `scratch`, and only if some result
    /// is not in the cache.
    pub(super) fn run_program(
        &self,
        files: &Files,
        work: &str,
        keys: &RunKeys,
        cache: Option<(&Cache, &OutputStore)>,
        scratch: &Path,
    ) -> io::Result<Submission> {
        let suite = self.suite;
        let job = ProgramJob {
            suite,
            builder: self.builder,
            source: ProgramSource::HandedIn {
                files,
                folder: scratch.join("program"),
                copied: OnceLock::new(),
            },
            // What an override's `main` replaces in one case depends on the other cases.
            store: cache.map(|(cache, outputs)| Store {
                cache,
                outputs,
                identity: digest::of((&self.setup, work, &suite.entry_points)),
            }),
            listener: self.listener,
        };
        let work = crate::grade::adapt(&job, job.run(keys, "")?, keys, self.adapt)?;
        let mut submission = crate::grade::record_check("", work, &suite.records);
        if submission.obstacle.is_none() {
            submission.concerns.extend(self.typed_answers_beside(
                files,
                keys,
                &submission.results,
            )?);
        }
        submission.concerns.extend(self.unused_main(files, keys));
        Ok(submission)
    }

    /// Where the suite names several entry points and none is missing, an override's is never run.
    fn unused_main(&self, files: &Files, keys: &RunKeys) -> Option<Concern> {
        let (main, named) = (keys.main.as_ref()?, &self.suite.entry_points);
        let has_file =
            |word: &PathBuf| files.paths.keys().any(|name| Path::new(name).ends_with(word));
        let is_unused = named.len() > 1
            && named.iter().all(|words| words.iter().any(has_file))
            && !named.iter().flatten().any(|word| main.ends_with(word) || word.ends_with(main));
        let message = format!(
            "`main: {}` was not run, since the work has every program that the suite names",
            main.display()
        );
        is_unused.then(|| Concern::new(QuestionKind::OverlookedWork, message))
    }

    /// Where a program answers nothing, the student's work may be the typed answers beside it.
    fn typed_answers_beside(
        &self,
        files: &Files,
        keys: &RunKeys,
        results: &[CaseResult],
    ) -> io::Result<Option<Concern>> {
        let has_answered = results
            .iter()
            .any(|result| result.moves.is_some() || result.verdict == Verdict::Accepted);
        let names = Vec::from_iter(files.paths.keys().map(String::as_str));
        // With one case, any text file would pass for its answer.
        if has_answered
            || self.ids.len() == 1
            || self.saved_answers(files, &names, keys)?.is_empty()
        {
            return Ok(None);
        }
        let message = "its program answers nothing, but it has typed answers too";
        Ok(Some(Concern::new(QuestionKind::TypedAnswersBesideProgram, message)))
    }
}
