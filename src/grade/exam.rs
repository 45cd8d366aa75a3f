use super::{Event, Listener, Problem};
use crate::intake::Text;
use crate::results::{CaseRecord, CaseResult, Results, Submission};
use crate::solver::Solver;
use crate::suite::{Case, Settings, Stated};
use crate::verdict::{Judgement, Optimum};
use crate::{parallel, yaml};

/// Each of these costs another pass over a file.
const MAX_WRONG_OPTIMA: usize = 50;

/// Proven cases, ready to judge any number of submissions.
pub struct Exam {
    pub problems: Vec<Problem>,
    /// One for each problem.
    pub records: Vec<CaseRecord>,
    pub options: Options,
    /// False in a shard, which cannot tell whether time-limits are in a row.
    pub gives_up: bool,
    solver: Solver,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub jobs: usize,
    /// Whether to record what each line of an answer was read as.
    pub explain: bool,
}

impl Exam {
    /// Proves every case. The errors are those of cases whose `optimal` is wrong.
    pub fn prove(
        cases: Vec<Case>,
        options: Options,
        listener: Listener<'_>,
    ) -> Result<Exam, Vec<yaml::Error>> {
        let solver = Solver::new(options.jobs);
        let puzzles: Vec<_> =
            cases.iter().map(|case| (&case.puzzle, case.settings.max_nodes)).collect();
        let solutions = solver.solve_all(&puzzles, &|progress| listener(Event::Proving(progress)));
        let problem = |(case, solution): (Case, _)| {
            let stated = case.optimal.and_then(Stated::moves);
            Problem { case, optimum: Optimum::of(solution, stated) }
        };
        let problems: Vec<Problem> = cases.into_iter().zip(solutions).map(problem).collect();
        let errors: Vec<_> =
            problems.iter().filter_map(Problem::wrong_optimal).take(MAX_WRONG_OPTIMA).collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        let record = |problem: &Problem| CaseRecord::new(&problem.case, &problem.optimum);
        Ok(Exam {
            records: problems.iter().map(record).collect(),
            problems,
            options,
            gives_up: true,
            solver,
        })
    }

    /// Judges what an author wrote or a program printed.
    pub fn judge(&self, problem: &Problem, text: &Text, clean_exit: bool) -> Judgement {
        problem.judge(&self.solver, text, clean_exit, self.options.explain)
    }

    /// What `judge` gives for each problem, `jobs` at a time.
    pub(super) fn judge_each(
        &self,
        jobs: usize,
        listener: Listener<'_>,
        judge: impl Fn(&Problem) -> CaseResult + Sync,
    ) -> Vec<CaseResult> {
        parallel::map(jobs, &self.problems, |problem| {
            let result = judge(problem);
            listener(Event::Judged);
            result
        })
    }

    /// The settings by which a file that answers several cases is read.
    pub fn first_settings(&self) -> Settings {
        self.problems.first().map(|it| Settings::clone(&it.case.settings)).unwrap_or_default()
    }

    /// Scores `results`, which hold one for each problem.
    pub fn submission(&self, name: &str, results: Vec<CaseResult>) -> Submission {
        Submission::scored(name.to_owned(), results, &self.records)
    }

    pub fn results(&self, submissions: Vec<Submission>) -> Results {
        Results::new(self.records.clone(), submissions)
    }
}
