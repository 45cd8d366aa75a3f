//! All the cases of a run, with their optima.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tile_core::answer::ReadContext;
use tile_core::parallel;
use tile_core::solver::Solver;
use tile_core::verdict::{Accept, Optimum};
use tile_runner::digest;

use super::outputs::OutputStore;
use super::run::Workers;
use super::{Event, Listener, Proofs, SolvedCase};
use crate::grade::adapt::ChangedSuites;
use crate::grade::score::{Purpose, assess};
use crate::intake::answers::Text;
use crate::lab::suite::{Case, Settings, Stated};
use crate::lab::yaml;
use crate::record::{CaseRecord, CaseResult, OwnBoards, Results, Submission};

/// Each of these errors costs another pass over a file.
const MAX_WRONG_OPTIMA: usize = 50;

/// Solved cases, ready to judge any number of submissions.
pub struct SolvedSuite {
    pub solved_cases: Vec<SolvedCase>,
    /// One for each case.
    pub records: Vec<CaseRecord>,
    pub options: Options,
    /// False in a shard, which cannot tell whether time-limits are in a row.
    pub gives_up: bool,
    /// The entry points that the cases name, with those of the cases that a shard leaves to others,
    /// and in `grade` those that `--filter` leaves out.
    pub entry_points: BTreeSet<Vec<PathBuf>>,
    /// Where the whole output of a failed run is kept, if anywhere.
    pub outputs: Option<Arc<OutputStore>>,
    pub changed_suites: ChangedSuites,
    /// The `jobs` that all students and cases share.
    pub workers: Arc<Workers>,
    solver: Arc<Solver>,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub jobs: usize,
    /// Whether to record what each line of an answer was read as.
    pub explain: bool,
}

pub fn entry_points(cases: &[Case]) -> BTreeSet<Vec<PathBuf>> {
    let named = cases.iter().filter_map(|case| case.settings.program.entry_point());
    named.map(|words| words.into_iter().map(Path::to_owned).collect()).collect()
}

impl SolvedSuite {
    /// Proves every case. The errors are those of cases whose `optimal` is wrong.
    pub fn prove(
        cases: Vec<Case>,
        options: Options,
        listener: Listener<'_>,
    ) -> Result<SolvedSuite, Vec<yaml::Error>> {
        SolvedSuite::prove_for(Proofs::All, cases, options, listener)
    }

    /// Like [`SolvedSuite::prove`], where not every optimum may be needed.
    pub fn prove_for(
        proofs: Proofs,
        cases: Vec<Case>,
        options: Options,
        listener: Listener<'_>,
    ) -> Result<SolvedSuite, Vec<yaml::Error>> {
        let (solver, entry_points) = (Solver::new(options.jobs), entry_points(&cases));
        let puzzles: Vec<_> =
            cases.iter().map(|case| (&case.puzzle, proofs.budget(case))).collect();
        let solutions = solver.solve_all(&puzzles, &|progress| listener(Event::Proving(progress)));
        let with_solution = |(case, solution): (Case, _)| SolvedCase {
            optimum: Optimum::of(solution, case.optimal.and_then(Stated::moves)),
            case,
        };
        let solved_cases: Vec<_> = cases.into_iter().zip(solutions).map(with_solution).collect();
        let errors: Vec<_> = solved_cases
            .iter()
            .filter_map(SolvedCase::wrong_optimal)
            .take(MAX_WRONG_OPTIMA)
            .collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        let records = solved_cases.iter().map(SolvedCase::record).collect();
        Ok(SolvedSuite {
            solved_cases,
            records,
            options,
            gives_up: true,
            entry_points,
            outputs: None,
            changed_suites: ChangedSuites::default(),
            workers: Arc::new(Workers::new(options.jobs)),
            solver: Arc::new(solver),
        })
    }

    /// Proves a case that is not one of this suite's.
    pub fn solve(&self, case: Case) -> SolvedCase {
        SolvedCase::solve(case, &self.solver)
    }

    /// `case` is that of `solved` with other settings, which may need more of a proof.
    pub fn with_settings(&self, solved: &SolvedCase, case: Case) -> SolvedCase {
        match &solved.optimum {
            Optimum::Unproven { .. } => self.solve(case),
            optimum => SolvedCase { case, optimum: optimum.clone() },
        }
    }

    /// The same suite, with this instead of each case's own `accept`.
    pub fn accepting(&self, accept: Accept) -> SolvedSuite {
        let changed = |solved: &SolvedCase| {
            let mut case = solved.case.clone();
            Arc::make_mut(&mut case.settings).accept = accept;
            self.with_settings(solved, case)
        };
        self.with_cases(parallel::map(self.options.jobs, &self.solved_cases, changed))
    }

    /// A suite of other cases, which are judged in the same way.
    pub fn with_cases(&self, solved_cases: Vec<SolvedCase>) -> SolvedSuite {
        SolvedSuite {
            records: solved_cases.iter().map(SolvedCase::record).collect(),
            solved_cases,
            changed_suites: ChangedSuites::default(),
            entry_points: self.entry_points.clone(),
            outputs: self.outputs.clone(),
            workers: self.workers.clone(),
            solver: self.solver.clone(),
            ..*self
        }
    }

    /// Judges what an author wrote or a program printed.
    #[cfg(feature = "documents")]
    pub fn judge(&self, case: &SolvedCase, text: &Text, clean_exit: bool) -> CaseResult {
        case.judge(&self.solver, text, clean_exit, self.options.explain)
    }

    /// Judges the answer within a whole output. An override may have changed the `context`.
    pub fn judge_in(
        &self,
        case: &SolvedCase,
        text: &Text,
        context: &ReadContext<'_>,
    ) -> CaseResult {
        case.judge_output(&self.solver, text, context, self.options.explain)
    }

    /// Judges what a person typed for a student, who may have had boards of their own.
    pub fn judge_typed(
        &self,
        index: usize,
        own_boards: Option<&OwnBoards>,
        text: &Text,
    ) -> CaseResult {
        self.solved_cases[index].judge_from(&self.solver, own_boards, text, self.options.explain)
    }

    /// Solves a case that is not one of the suite's.
    #[cfg(feature = "documents")]
    pub fn solve_another(&self, case: Case) -> SolvedCase {
        SolvedCase::solve(case, &self.solver)
    }

    /// Judges the solver's own answer, which is not in the words that `stats` look for.
    pub fn judge_reference(&self, case: &SolvedCase, text: &Text) -> CaseResult {
        let context = case.case.context(true);
        let mut result = case.judge_in(&self.solver, text, &context, self.options.explain);
        case.check_model_count(&mut result);
        result
    }

    /// Calls `judge` on each case, `jobs` at a time.
    pub fn judge_each(
        &self,
        jobs: usize,
        listener: Listener<'_>,
        judge: impl Fn(&SolvedCase) -> CaseResult + Sync,
    ) -> Vec<CaseResult> {
        parallel::map(jobs, &self.solved_cases, |case| {
            let result = judge(case);
            listener(Event::Judged);
            result
        })
    }

    /// The settings by which a file that answers several cases is read.
    pub fn first_settings(&self) -> Settings {
        self.solved_cases
            .first()
            .map(|first| Settings::clone(&first.case.settings))
            .unwrap_or_default()
    }

    /// Hashes all that the verdicts depend on.
    pub fn digest(&self) -> String {
        digest::of(Vec::from_iter(self.solved_cases.iter().map(SolvedCase::digest)))
    }

    /// Scores `results`, which hold one for each case, outside a class.
    pub fn submission(&self, name: &str, results: Vec<CaseResult>) -> Submission {
        let submission = Submission { name: name.to_owned(), results, ..Submission::default() };
        assess(submission, &self.records, Purpose::Checking)
    }

    pub fn results(&self, submissions: Vec<Submission>) -> Results {
        Results::new(self.records.clone(), submissions)
    }
}
