//! A submission's results, sorted for the rules.

use std::time::Duration;

use tile_core::puzzle::{Board, Puzzle};
use tile_core::verdict::Verdict;
use tile_reader::Note;

use crate::record::{CaseRecord, CaseResult, Simplicity};

/// A run has searched if it took this much more CPU time than twice the quickest run.
const SEARCH_TIME: Duration = Duration::from_millis(50);

/// A case on which an answer was sought, and what came of it.
pub struct Attempt<'a> {
    /// Its place among the attempts.
    pub place: usize,
    pub simplicity: Simplicity<'a>,
    pub puzzle: Puzzle,
    pub result: &'a CaseResult,
    pub is_explained: bool,
}

pub struct Survey<'a> {
    /// From the shallowest. Then come those of unproven depth, and the unsolvable ones.
    attempts: Vec<Attempt<'a>>,
    /// From the shallowest.
    skipped: Vec<(Simplicity<'a>, &'a CaseResult)>,
    quickest_seconds: f64,
}

/// What a rule found.
pub struct Explanation {
    pub message: String,
    /// Those of the attempts that it explains.
    pub places: Vec<usize>,
}

impl Explanation {
    pub fn new<'a>(message: String, of: impl IntoIterator<Item = &'a Attempt<'a>>) -> Explanation {
        Explanation { message, places: of.into_iter().map(|attempt| attempt.place).collect() }
    }
}

impl<'a> Survey<'a> {
    pub fn new(cases: &'a [CaseRecord], results: &'a [CaseResult]) -> Survey<'a> {
        let mut sorted: Vec<_> = cases.iter().zip(results).collect();
        sorted.sort_by_key(|&(case, _)| case.simplicity());
        let (mut attempts, mut skipped) = (Vec::new(), Vec::new());
        for (case, result) in sorted {
            // An answer on a board of its author's own shows nothing about the case's board.
            let is_given = case.rules.min_depth.is_none();
            let CaseRecord { start, goal, .. } = case.as_judged(result);
            let puzzle = Puzzle::new(start, goal).ok().filter(|_| is_given);
            let simplicity = case.simplicity();
            match (result.verdict, puzzle) {
                (Verdict::Skipped, _) => skipped.push((simplicity, result)),
                (Verdict::BuildFailed | Verdict::JudgeError, _) | (_, None) => {}
                (Verdict::Missing, _) if result.run.is_none() => {}
                (_, Some(puzzle)) => {
                    let place = attempts.len();
                    attempts.push(Attempt {
                        place,
                        simplicity,
                        puzzle,
                        result,
                        is_explained: false,
                    });
                }
            }
        }
        let seconds = results.iter().filter_map(|result| Some(result.run.as_ref()?.cpu_seconds));
        Survey { attempts, skipped, quickest_seconds: seconds.fold(f64::INFINITY, f64::min) }
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = &Attempt<'a>> + Clone {
        self.attempts.iter()
    }

    /// The accepted attempts, and the failures that no rule has explained.
    pub fn open(&self) -> impl DoubleEndedIterator<Item = &Attempt<'a>> + Clone {
        self.all().filter(|attempt| !attempt.is_explained)
    }

    /// The unexplained failures that pass a test.
    pub fn failures(&self, test: impl Fn(&Attempt<'a>) -> bool) -> Vec<&Attempt<'a>> {
        self.open().filter(|attempt| attempt.has_failed() && test(attempt)).collect()
    }

    /// Whether the program worked for a while, as opposed to answering or failing at once.
    pub fn has_searched(&self, attempt: &Attempt<'_>) -> bool {
        let least = 2.0 * self.quickest_seconds + SEARCH_TIME.as_secs_f64();
        attempt.is_stopped()
            || attempt.result.run.as_ref().is_some_and(|run| run.cpu_seconds > least)
    }

    /// Takes these attempts from the later rules, and gives their ids from the simplest. The
    /// skipped cases go with the time-limit that ended the run.
    pub fn explain(&mut self, places: Vec<usize>) -> Vec<String> {
        let ends_the_run =
            |attempt: &&Attempt| attempt.result.solvable && attempt.is(Verdict::TimeLimit);
        let last = self.all().rfind(ends_the_run).map(|attempt| attempt.place);
        let mut results = Vec::new();
        for place in places {
            self.attempts[place].is_explained = true;
            results.push((self.attempts[place].simplicity, self.attempts[place].result));
            if Some(place) == last {
                results.append(&mut self.skipped);
            }
        }
        results.sort_by_key(|&(simplicity, _)| simplicity);
        results.into_iter().map(|(_, result)| result.case.clone()).collect()
    }
}

impl Attempt<'_> {
    pub fn is(&self, verdict: Verdict) -> bool {
        self.result.verdict == verdict
    }

    pub fn has_failed(&self) -> bool {
        !self.is(Verdict::Accepted) && !self.is(Verdict::Unproven)
    }

    /// The proven depth of a board that takes a search, so not 0.
    pub fn depth(&self) -> Option<usize> {
        self.result.optimal.filter(|&depth| depth > 0)
    }

    pub fn is_solved_already(&self) -> bool {
        self.puzzle.start() == self.puzzle.goal()
    }

    /// Whether a limit ended the run.
    pub fn is_stopped(&self) -> bool {
        [Verdict::TimeLimit, Verdict::MemoryLimit, Verdict::OutputLimit]
            .contains(&self.result.verdict)
    }

    pub fn was_right_before_the_end(&self) -> bool {
        self.result.notes.contains(&Note::AnswerWasRight)
    }

    /// Whether the program came to a path or a length for a solvable board, right or wrong.
    pub fn has_answered(&self) -> bool {
        self.result.solvable && (self.result.moves.is_some() || self.was_right_before_the_end())
    }

    pub fn first_board(&self) -> Option<Board> {
        self.result.evidence.first_board()
    }

    pub fn last_board(&self) -> Option<Board> {
        self.result.evidence.last_board()
    }
}

/// `all 5 boards`, `2 of the 5 boards`, `the one board`.
pub fn share(part: usize, whole: usize, kind: &str) -> String {
    match whole {
        1 => format!("the one {kind}"),
        2 if part == 2 => format!("both {kind}s"),
        _ if part == whole => format!("all {whole} {kind}s"),
        _ => format!("{part} of the {whole} {kind}s"),
    }
}

/// The item that makes up more than half of all, by the vote of Boyer and Moore.
pub fn majority<T: PartialEq>(items: &[T]) -> Option<&T> {
    let mut leader = (items.first()?, 0);
    for item in items {
        leader = match leader {
            (_, 0) => (item, 1),
            (held, lead) => (held, if held == item { lead + 1 } else { lead - 1 }),
        };
    }
    (2 * items.iter().filter(|item| *item == leader.0).count() > items.len()).then_some(leader.0)
}
