//! A [`Survey`] holds a submission's results, sorted for the rules.

use std::cell::Cell;
use std::time::Duration;

use tile_core::puzzle::{Board, Puzzle};
use tile_core::verdict::Verdict;
use tile_reader::Note;

use crate::record::{CaseRecord, CaseResult};
use crate::texts::{Locale, text};

/// A run has searched if it took this much more CPU time than twice the quickest run.
const SEARCH_TIME: Duration = Duration::from_millis(50);

/// A case on which an answer was sought, and its result.
pub struct Attempt<'a> {
    /// The index among the survey's attempts.
    pub place: usize,
    case: &'a CaseRecord,
    pub puzzle: Puzzle,
    pub result: &'a CaseResult,
    pub is_explained: Cell<bool>,
}

pub struct Survey<'a> {
    /// From the shallowest. Then come the cases of unproven depth, and the unsolvable ones.
    attempts: Vec<Attempt<'a>>,
    skipped: Vec<&'a CaseRecord>,
    quickest_seconds: f64,
    pub locale: Locale,
}

/// What a rule found: a sentence with its evidence, and the attempts that the sentence explains.
pub type Explanation<'a> = (String, Vec<&'a Attempt<'a>>);

impl<'a> Survey<'a> {
    pub fn new(cases: &'a [CaseRecord], results: &'a [CaseResult]) -> Survey<'a> {
        let mut sorted: Vec<_> = cases.iter().zip(results).collect();
        sorted.sort_by_key(|&(case, _)| case.simplicity());
        let (mut attempts, mut skipped) = (Vec::new(), Vec::new());
        for (case, result) in sorted {
            // An answer on a board that its author chose shows nothing about the case's board.
            let is_given = case.rules.min_depth.is_none();
            // Beyond `max_depth` a right search stops, so the rules would misread what it does.
            let is_within = |limit| result.optimal.is_some_and(|depth| depth <= limit);
            let is_telling = is_given && case.rules.path.max_depth.is_none_or(is_within);
            let CaseRecord { start, goal, .. } = case.as_judged(result);
            match (result.verdict, Puzzle::new(start, goal).ok().filter(|_| is_telling)) {
                (Verdict::Skipped, _) => skipped.push(case),
                (Verdict::BuildFailed | Verdict::JudgeError, _) | (_, None) => {}
                (Verdict::Missing, _) if result.run.is_none() => {}
                (_, Some(puzzle)) => {
                    let (place, is_explained) = (attempts.len(), Cell::new(false));
                    attempts.push(Attempt { place, case, puzzle, result, is_explained });
                }
            }
        }
        let seconds = results.iter().filter_map(|result| Some(result.run.as_ref()?.cpu_seconds));
        let quickest_seconds = seconds.fold(f64::INFINITY, f64::min);
        Survey { attempts, skipped, quickest_seconds, locale: CaseRecord::locale_of(cases) }
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = &Attempt<'a>> + Clone {
        self.attempts.iter()
    }

    /// Returns the accepted attempts, and the failures that no rule has explained.
    pub fn open(&self) -> impl DoubleEndedIterator<Item = &Attempt<'a>> + Clone {
        self.all().filter(|attempt| !attempt.is_explained.get())
    }

    /// Returns the unexplained failures that pass `test`.
    pub fn failures(&self, test: impl Fn(&Attempt<'a>) -> bool) -> Vec<&Attempt<'a>> {
        self.open().filter(|attempt| attempt.has_failed() && test(attempt)).collect()
    }

    /// Returns the unexplained failures with this verdict.
    pub fn failing(&self, verdict: Verdict) -> Vec<&Attempt<'a>> {
        self.failures(|attempt| attempt.is(verdict))
    }

    /// Whether the program worked for a while, as opposed to answering or failing at once.
    pub fn has_searched(&self, attempt: &Attempt<'_>) -> bool {
        let least = 2.0 * self.quickest_seconds + SEARCH_TIME.as_secs_f64();
        attempt.is_stopped()
            || attempt.result.run.as_ref().is_some_and(|run| run.cpu_seconds > least)
    }

    /// Hides these attempts from the later rules, and returns their cases' ids from the simplest.
    /// The skipped cases go with the time-limit that ended the run.
    pub fn explain(&self, attempts: &[&Attempt<'a>]) -> Vec<String> {
        attempts.iter().for_each(|attempt| attempt.is_explained.set(true));
        let mut cases = Vec::from_iter(attempts.iter().map(|attempt| attempt.case));
        let last = self.all().rfind(|last| last.result.solvable && last.is(Verdict::TimeLimit));
        if last.is_some_and(|last| attempts.iter().any(|attempt| attempt.place == last.place)) {
            cases.extend(&self.skipped);
        }
        cases.sort_by_key(|case| case.simplicity());
        cases.into_iter().map(|case| case.id.clone()).collect()
    }

    /// Returns, say, `all 5 boards` or `2 of the 5 boards`. `kind` is the key of the noun.
    pub fn share(&self, part: usize, whole: usize, kind: &str) -> String {
        let kind = text!(self.locale, kind, count = whole);
        if part == whole {
            text!(self.locale, "share-all", whole = whole, kind = kind)
        } else {
            text!(self.locale, "share-some", part = part, whole = whole, kind = kind)
        }
    }
}

impl Attempt<'_> {
    pub fn is(&self, verdict: Verdict) -> bool {
        self.result.verdict == verdict
    }

    pub fn has_failed(&self) -> bool {
        !self.is(Verdict::Accepted) && !self.is(Verdict::Unproven)
    }

    /// Returns the proven depth, unless the board is solved already, or its optimum is a cost.
    pub fn depth(&self) -> Option<usize> {
        let counts_moves = !self.case.rules.path.has_costs();
        self.result.optimal.filter(|&depth| depth > 0 && counts_moves)
    }

    pub fn is_solved_already(&self) -> bool {
        self.puzzle.start() == self.puzzle.goal()
    }

    /// Whether a limit ended the run.
    pub fn is_stopped(&self) -> bool {
        [Verdict::TimeLimit, Verdict::MemoryLimit, Verdict::OutputLimit]
            .contains(&self.result.verdict)
    }

    /// Whether a possible reading of its unreadable answer would be accepted.
    pub fn may_be_right(&self) -> bool {
        self.result.rivals.iter().any(|rival| rival.verdict == Some(Verdict::Accepted))
    }

    pub fn was_right_before_the_end(&self) -> bool {
        self.result.notes.contains(&Note::AnswerWasRight)
    }

    /// Whether the program came to a path, a length or a yes for a solvable board, right or wrong.
    pub fn has_answered(&self) -> bool {
        self.result.solvable
            && (self.is(Verdict::Accepted) && self.case.rules.asks_solvable
                || self.result.moves.is_some()
                || self.was_right_before_the_end())
    }

    pub fn first_board(&self) -> Option<Board> {
        self.result.evidence.first_board()
    }

    pub fn last_board(&self) -> Option<Board> {
        self.result.evidence.last_board()
    }
}
