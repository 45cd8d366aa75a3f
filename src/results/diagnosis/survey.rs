//! A submission's results, sorted and parsed for the rules.

use std::time::Duration;

use crate::answer::Note;
use crate::puzzle::{Board, Move, Puzzle};
use crate::results::{CaseRecord, CaseResult};
use crate::verdict::{Stretch, Verdict};

/// A run has searched if it took this much more CPU time than twice the quickest run.
const SEARCH_TIME: Duration = Duration::from_millis(50);

/// A case on which an answer was sought, and what came of it.
pub struct Attempt<'a> {
    /// Its place among the attempts.
    pub place: usize,
    pub puzzle: Puzzle,
    pub result: &'a CaseResult,
    pub is_explained: bool,
}

pub struct Survey<'a> {
    /// From the shallowest. Then come those of unproven depth, and the unsolvable ones.
    attempts: Vec<Attempt<'a>>,
    /// From the shallowest.
    skipped: Vec<&'a CaseResult>,
    quickest_seconds: f64,
}

/// What a rule found.
pub struct Finding {
    pub message: String,
    /// Those of the attempts that it explains.
    pub places: Vec<usize>,
}

impl Finding {
    pub fn new<'a>(message: String, of: impl IntoIterator<Item = &'a Attempt<'a>>) -> Finding {
        Finding { message, places: of.into_iter().map(|attempt| attempt.place).collect() }
    }
}

impl<'a> Survey<'a> {
    pub fn new(cases: &[CaseRecord], results: &'a [CaseResult]) -> Survey<'a> {
        let mut sorted: Vec<_> = cases.iter().zip(results).collect();
        sorted.sort_by_key(|&(_, result)| simplicity(result));
        let (mut attempts, mut skipped) = (Vec::new(), Vec::new());
        for (case, result) in sorted {
            let boards = case.start.parse().ok().zip(case.goal.parse().ok());
            let puzzle = boards.and_then(|(start, goal)| Puzzle::new(start, goal).ok());
            match (result.verdict, puzzle) {
                (Verdict::Skipped, _) => skipped.push(result),
                (Verdict::BuildFailed | Verdict::JudgeError, _) | (_, None) => {}
                (Verdict::Missing, _) if result.run.is_none() => {}
                (_, Some(puzzle)) => {
                    let place = attempts.len();
                    attempts.push(Attempt { place, puzzle, result, is_explained: false });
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
        attempt.is_stopped() || attempt.result.run.as_ref().is_some_and(|it| it.cpu_seconds > least)
    }

    /// Takes these attempts from the later rules, and gives their ids from the simplest. The
    /// skipped cases go with the time-limit that ended the run.
    pub fn explain(&mut self, places: Vec<usize>) -> Vec<String> {
        let ends_the_run = |it: &&Attempt| it.result.solvable && it.is(Verdict::TimeLimit);
        let last = self.all().rfind(ends_the_run).map(|attempt| attempt.place);
        let mut results = Vec::new();
        for place in places {
            self.attempts[place].is_explained = true;
            results.push(self.attempts[place].result);
            if Some(place) == last {
                results.append(&mut self.skipped);
            }
        }
        results.sort_by_key(|result| simplicity(result));
        results.into_iter().map(|result| result.case.clone()).collect()
    }
}

fn simplicity(result: &CaseResult) -> (bool, usize, &str) {
    (!result.solvable, result.optimal.unwrap_or(usize::MAX), &result.case)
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
        self.result.evidence.path.first()?.board.parse().ok()
    }

    pub fn last_board(&self) -> Option<Board> {
        let evidence = &self.result.evidence;
        boards(evidence.path.last().filter(|_| !evidence.path_is_cut)?).pop()
    }
}

pub fn moves(letters: &str) -> Vec<Move> {
    letters.chars().filter_map(Move::from_letter).collect()
}

/// None where the stretch begins with a garbled grid.
pub fn boards(stretch: &Stretch) -> Vec<Board> {
    let first = stretch.board.parse::<Board>();
    first.map_or(Vec::new(), |board| board.walk(&moves(&stretch.moves)).collect())
}

/// The numbers in a text, as far as they could be tiles.
pub fn tiles(text: &str) -> Vec<u8> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse::<u8>().ok()).collect()
}

/// `1 board`, `5 boards`.
pub fn count_boards(count: usize) -> String {
    format!("{count} board{}", if count == 1 { "" } else { "s" })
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
