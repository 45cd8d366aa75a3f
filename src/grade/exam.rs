use super::{Event, Listener};
use crate::answer::{Note, Question};
use crate::intake::Text;
use crate::puzzle::Board;
use crate::results::{CaseRecord, CaseResult, Results, Submission};
use crate::solver::Solver;
use crate::suite::{Case, Settings, Stated};
use crate::verdict::{self, Judgement, Optimum, Standard, Written, count_moves};
use crate::yaml;
use crate::{digest, parallel};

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

/// A case with what the solver proved about it.
#[derive(Debug)]
pub struct Problem {
    pub case: Case,
    pub optimum: Optimum,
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

impl Problem {
    pub fn judge(
        &self,
        solver: &Solver,
        text: &Text,
        clean_exit: bool,
        explain: bool,
    ) -> Judgement {
        let Case { puzzle, settings, .. } = &self.case;
        let reach = |board: &Board, moves| {
            solver.reach(&puzzle.continued_from(board.clone()), moves, settings.max_nodes)
        };
        let standard =
            Standard { puzzle, optimum: &self.optimum, accept: settings.accept, reach: &reach };
        let question =
            Question { puzzle, asked: settings.answer, no_answer: &settings.no_answer, clean_exit };
        let written = Written { text: &text.text, first_line: text.first_line };
        let mut judgement =
            verdict::judge_text(written, &question, settings.format, &standard, explain);
        judgement.notes.extend(text.is_malformed.then_some(Note::BadEncoding));
        judgement
    }

    /// Of all that a result depends on. What only scores it is left out.
    pub(super) fn digest(&self) -> String {
        let Case { id, puzzle, settings, .. } = &self.case;
        let Settings { points, credit, hidden, give_up_after, .. } = Settings::default();
        let settings =
            Settings { points, credit, hidden, give_up_after, ..Settings::clone(settings) };
        digest::of((id, puzzle, settings, &self.optimum))
    }

    pub fn result(&self, judgement: Judgement) -> CaseResult {
        CaseResult::new(&self.case.id, &self.optimum, judgement)
    }

    fn wrong_optimal(&self) -> Option<yaml::Error> {
        let stated = self.case.optimal?;
        let truth = match (&self.optimum, stated.moves()) {
            (Optimum::Unsolvable, None) => return None,
            (Optimum::Unsolvable, Some(_)) => "the board is unsolvable".into(),
            (Optimum::Proven(path), moves) if moves == Some(path.len()) => return None,
            (Optimum::Proven(path), _) => {
                format!("the shortest path takes {}", count_moves(path.len()))
            }
            (&Optimum::Unproven { at_least, .. }, moves) => {
                if moves.is_some_and(|moves| moves >= at_least && moves % 2 == at_least % 2) {
                    return None;
                }
                let kind = if at_least % 2 == 0 { "even" } else { "odd" };
                format!("the shortest path takes an {kind} number of moves, at least {at_least}")
            }
        };
        let message =
            format!("optimal: the case states {stated}, but {truth}; correct or remove it");
        Some(self.case.error_at("optimal", message))
    }
}
