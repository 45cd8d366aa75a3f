//! Describes the finding on an answer: a path, a stated length, or the claim that there is no path.

use std::collections::HashMap;

use tile_core::answer::{Answer, Asked, Path};
use tile_core::puzzle::{Move, Parity, Puzzle};
use tile_core::solver::Reach;
use tile_core::verdict::{Accept, Criteria, Finding, Optimum, Shortest, Turn, Turned};
use tile_reader::Note;

use super::path::{self, at_step};
use crate::record::{CaseResult, Fault, Moves, Panel};
use crate::texts::{Locale, text};

pub fn describe(
    result: &mut CaseResult,
    finding: &Finding,
    answer: &Answer,
    criteria: &Criteria<'_>,
    locale: Locale,
) {
    let mut describer = Describer { result, criteria, locale };
    match *answer {
        Answer::Path(ref path) => describer.path(finding, path),
        Answer::Length(moves, place) => {
            describer.result.set_place(Some(place));
            describer.stated_length(finding, moves);
        }
        Answer::NoPath(place) => {
            describer.result.set_place(Some(place));
            describer.no_path();
        }
    }
    if *criteria.optimum == Optimum::Unsolvable {
        result.evidence.remarks.push(parity_argument(criteria.puzzle, locale));
    }
}

/// Each method writes one kind of finding into the result.
struct Describer<'a> {
    result: &'a mut CaseResult,
    criteria: &'a Criteria<'a>,
    locale: Locale,
}

impl Describer<'_> {
    fn path(&mut self, finding: &Finding, path: &Path) {
        let Describer { criteria, locale, .. } = *self;
        let (puzzle, start) = (criteria.puzzle, criteria.puzzle.start());
        let (mut legal, end) = path.replay(start);
        let moves = legal.len();
        match finding {
            Finding::Turned(turned) => {
                self.path(&turned.fault, path);
                return self.turn(turned);
            }
            Finding::WrongStart => {
                legal.clear();
                path::wrong_start(self.result, path, puzzle, locale);
            }
            Finding::IllegalMove => {
                path::illegal_move(self.result, path, moves + 1, &end, puzzle, locale);
            }
            Finding::NotAtGoal => path::not_at_goal(self.result, moves, &end, puzzle, locale),
            Finding::StopsShort(left) => {
                path::not_at_goal(self.result, moves, &end, puzzle, locale);
                self.result.message = text!(locale, "stops-short", moves = moves, left = left);
            }
            _ => self.legal_path(finding, &legal),
        }
        let result = &mut *self.result;
        // A path with a faulty step is shown beside the shortest path that it follows the longest.
        if let Some(shortest) = criteria.optimum.path()
            && result.step.is_some()
            && result.evidence.nearest.is_none()
        {
            result.evidence.nearest = Some(Moves(nearest(&legal, shortest, criteria).0));
        }
        result.set_place(result.place().or_else(|| path.place_of(result.step?)));
        path::record_path(&mut result.evidence, path, start);
        path::record_way_to_fault(result, path, &legal, start);
    }

    /// Says how the path is turned round. The message on its first fault becomes a remark.
    fn turn(&mut self, turned: &Turned) {
        let (locale, moves) = (self.locale, turned.moves);
        let path = match &turned.mended {
            Finding::Right(Shortest::Proven(path)) if path.len() == moves => {
                text!(locale, "a-shortest-path")
            }
            Finding::Right(shortest) | Finding::TooLong(shortest) => {
                let comparison = comparison(moves, shortest, self.criteria, locale);
                text!(locale, "a-compared-path", moves = moves, comparison = comparison)
            }
            _ => text!(locale, "a-path", moves = moves),
        };
        let (fault, key) = match turned.turn {
            Turn::Backwards => (Fault::Backwards, "turned-backwards"),
            Turn::Opposite => (Fault::OppositeDirections, "turned-opposite"),
            Turn::FromTheGoal => (Fault::Backwards, "turned-from-the-goal"),
        };
        let CaseResult { message, evidence, .. } = self.result;
        evidence.remarks.push(text!(locale, "as-it-is-written", fault = &*message));
        (*message, evidence.fault) = (text!(locale, key, path = path), Some(fault));
    }

    fn legal_path(&mut self, finding: &Finding, legal: &[Move]) {
        let Describer { criteria, locale, .. } = *self;
        let is_legal = finding.verdict(criteria.asked).has_legal_path();
        let moves = legal.len();
        if let Some(bounds) = self.result.bounds.as_mut().filter(|_| is_legal) {
            bounds.at_most = Some(moves);
        }
        self.result.message = match finding {
            Finding::Right(shortest) | Finding::TooLong(shortest) => {
                record_shortest(self.result, shortest);
                let comparison = comparison(moves, shortest, criteria, locale);
                text!(locale, "path-length", moves = moves, comparison = comparison)
            }
            Finding::Unproven(least) => {
                text!(locale, "path-unproven", least = least, moves = moves)
            }
            Finding::BeatsTheOptimum(Shortest::Stated(stated)) => {
                text!(locale, "beats-stated-optimum", stated = stated, moves = moves)
            }
            _ => text!(locale, "beats-optimum", moves = moves),
        };
        if let Finding::TooLong(shortest) = finding {
            self.detour(legal, shortest);
        }
    }

    /// Shows the first step that leaves every shortest path. Where that is not known, shows the
    /// first step that returns to an earlier board.
    fn detour(&mut self, moves: &[Move], shortest: &Shortest) {
        let (locale, start) = (self.locale, self.criteria.puzzle.start());
        if let Shortest::Proven(shortest) = shortest {
            let (path, shared) = nearest(moves, shortest, self.criteria);
            let instead = shared.and_then(|shared| path.get(shared).copied());
            self.result.evidence.nearest = Some(Moves(path));
            if let Some(step) = shared.map(|shared| shared + 1) {
                let key = if instead.is_some() { "step-leads-away" } else { "step-after-goal" };
                return self.mark_step(moves, step, instead, text!(locale, key, step = step));
            }
        }
        let mut steps_by_board = HashMap::new();
        let mut boards = start.walk(moves).zip(0..);
        let repeat = boards.find_map(|(board, at)| Some((at, steps_by_board.insert(board, at)?)));
        let Some((step, earlier)) = repeat else { return };
        let finding = if earlier + 2 == step {
            text!(locale, "step-takes-back", step = step, earlier = step - 1)
        } else {
            text!(locale, "step-returns", step = step, earlier = earlier)
        };
        self.mark_step(moves, step, None, finding);
    }

    /// Shows the boards before and after a legal `step`, and where a better move leads `instead`.
    fn mark_step(&mut self, moves: &[Move], step: usize, instead: Option<Move>, finding: String) {
        let (locale, start) = (self.locale, self.criteria.puzzle.start());
        let boards = Vec::from_iter(start.walk(moves).skip(step - 1).take(2));
        let after = Panel { follows: true, ..at_step(step, &boards[1], locale) };
        let mut panels = vec![at_step(step - 1, &boards[0], locale), after];
        let instead = instead.and_then(|way| boards[0].after(way));
        panels.extend(instead.map(|board| Panel::new(text!(locale, "panel-instead"), &board)));
        self.result.step = Some(step);
        (self.result.evidence.finding, self.result.evidence.boards) = (Some(finding), panels);
    }

    fn stated_length(&mut self, finding: &Finding, moves: usize) {
        let Describer { criteria, locale, ref mut result } = *self;
        if let Finding::Right(shortest) | Finding::WrongLength(shortest) = finding {
            record_shortest(result, shortest);
            let exact = Criteria { asked: Asked::Length, ..*criteria };
            let comparison = comparison(moves, shortest, &exact, locale);
            result.message = text!(locale, "stated-length", moves = moves, comparison = comparison);
        } else if let Finding::Unproven(least) = finding {
            result.message = text!(locale, "length-unproven", moves = moves, least = least);
        }
        if let Finding::WrongLength(_) = finding {
            result.evidence.boards =
                Panel::start_and_goal(criteria.puzzle.start(), criteria.puzzle.goal(), locale);
            result.evidence.remarks.extend(shortest_path_remark(criteria.optimum, locale));
        }
    }

    fn no_path(&mut self) {
        let Describer { criteria, locale, .. } = *self;
        let CaseResult { message, evidence, .. } = self.result;
        match criteria.optimum {
            Optimum::Unsolvable => {
                *message = text!(locale, "rightly-unsolvable");
                return;
            }
            Optimum::Proven(path) => {
                *message = text!(locale, "can-be-solved-in", moves = path.len());
                evidence.nearest = Some(Moves(path.clone()));
                evidence.remarks.extend(shortest_path_remark(criteria.optimum, locale));
            }
            Optimum::Unproven { .. } => {
                *message = text!(locale, "can-be-solved");
                evidence.remarks.push(parity_argument(criteria.puzzle, locale));
            }
        }
        evidence.finding = Some(text!(locale, "says-no-path"));
        evidence.boards =
            Panel::start_and_goal(criteria.puzzle.start(), criteria.puzzle.goal(), locale);
    }
}

/// Judging may prove an optimum that the solver left open, or trust a stated one.
fn record_shortest(result: &mut CaseResult, shortest: &Shortest) {
    match shortest {
        Shortest::Proven(path) => (result.optimal, result.bounds) = (Some(path.len()), None),
        Shortest::Stated(_) => result.notes.push(Note::StatedOptimal),
        _ => {}
    }
}

/// Returns a clause that compares a length with the shortest.
fn comparison(
    moves: usize,
    shortest: &Shortest,
    criteria: &Criteria<'_>,
    locale: Locale,
) -> String {
    let optimal = match shortest {
        Shortest::Proven(path) => path.len(),
        Shortest::Stated(stated) => *stated,
        Shortest::AtLeast(bound) => return text!(locale, "shortest-takes-at-least", bound = bound),
        Shortest::AtMost(bound) => return text!(locale, "shortest-takes-at-most", bound = bound),
        Shortest::NoPath => return text!(locale, "but-no-path-exists"),
    };
    if moves == optimal {
        text!(locale, "is-shortest")
    } else if criteria.asked == Asked::Length
        || matches!(criteria.accept, Accept::Optimal | Accept::Any)
    {
        text!(locale, "shortest-takes", optimal = optimal)
    } else {
        let longest = criteria.longest(optimal);
        text!(locale, "shortest-takes-and-more-pass", optimal = optimal, longest = longest)
    }
}

/// Returns the shortest path that shares the longest beginning with `moves`, and how many moves
/// the two share, unless the budget ran out before that was sure. Once moves have left every
/// shortest path they never rejoin one, so this is a bisection.
fn nearest(
    moves: &[Move],
    shortest: &[Move],
    criteria: &Criteria<'_>,
) -> (Vec<Move>, Option<usize>) {
    let boards: Vec<_> = criteria.puzzle.start().walk(moves).take(shortest.len() + 1).collect();
    let mut path = shortest.to_vec();
    let (mut shared, mut most) = (0, boards.len() - 1);
    while shared < most {
        let middle = (shared + most).div_ceil(2);
        match (criteria.reach)(&boards[middle], shortest.len() - middle) {
            Reach::Within(rest) => (shared, path) = (middle, [&moves[..middle], &rest].concat()),
            Reach::Beyond => most = middle - 1,
            Reach::Unknown => return (path, None),
        }
    }
    (path, Some(shared))
}

fn shortest_path_remark(optimum: &Optimum, locale: Locale) -> Option<String> {
    let moves = optimum.path().filter(|moves| !moves.is_empty())?;
    Some(text!(locale, "a-shortest-path-is", path = Moves(moves.to_vec()).to_string()))
}

/// Explains why the goal can or cannot be reached.
fn parity_argument(puzzle: &Puzzle, locale: Locale) -> String {
    let parities = [puzzle.start(), puzzle.goal()].map(Parity::of);
    let has_row = parities[0].blank_row.is_some();
    let [start, goal] = parities.map(|parity| {
        let count = match parity.blank_row {
            Some(row) => format!("{} + {row} = {}", parity.inversions, parity.total()),
            None => parity.inversions.to_string(),
        };
        text!(locale, if parity.is_odd() { "parity-odd" } else { "parity-even" }, count = count)
    });
    let conclusion = if puzzle.is_solvable() { "parity-agrees" } else { "parity-differs" };
    let key = if has_row { "parity-counts-with-row" } else { "parity-counts" };
    text!(locale, key, start = start, goal = goal, conclusion = text!(locale, conclusion))
}
