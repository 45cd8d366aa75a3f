//! Describes the finding on an answer: a path, a stated length, or a claim on whether there is
//! a path.

use std::collections::HashMap;

use tile_core::answer::{Answer, Asked, Directions, Path};
use tile_core::puzzle::{Move, Parity, Puzzle};
use tile_core::solver::Reach;
use tile_core::verdict::{Accept, Criteria, Finding, Optimum, Shortest, Turn, Turned};
use tile_reader::Note;

use super::path::{self, at_step};
use crate::judge::solved::solver;
use crate::lab::suite::QUICK_PROOF_NODES;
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
            describer.no_path(finding);
        }
        Answer::Solvable(place) => {
            let is_right = matches!(finding, Finding::Right(_));
            result.set_place(Some(place));
            result.message =
                text!(locale, if is_right { "rightly-solvable" } else { "cannot-be-solved" });
        }
    }
    if let Some(limit) = criteria.rules.max_depth.filter(|_| *finding == Finding::PastTheLimit) {
        result.evidence.remarks.push(text!(locale, "why-stop-at-limit", limit = limit));
    }
    if *criteria.optimum == Optimum::Unsolvable {
        result.evidence.remarks.push(parity_argument(criteria.puzzle, locale));
    }
}

/// Returns the key of the text for the case's kind of length. Costs have their own sentences.
fn by_length(key: &str, criteria: &Criteria<'_>) -> String {
    if criteria.rules.has_costs() { format!("cost-{key}") } else { key.to_owned() }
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
        self.record_cost(criteria.length(&legal));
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

    fn record_cost(&mut self, length: usize) {
        self.result.cost = self.criteria.rules.has_costs().then_some(length);
    }

    /// Says how the path is turned round. The message on its first fault becomes a remark.
    fn turn(&mut self, turned: &Turned) {
        let (locale, moves) = (self.locale, turned.moves);
        let rules = self.criteria.rules;
        let path = match &turned.mended {
            _ if rules.has_costs() => text!(locale, "a-path", moves = moves),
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
            Turn::Opposite => (
                Fault::OppositeDirections,
                match rules.directions {
                    Directions::Blank => "directions-of-the-tile",
                    Directions::Tile => "directions-of-the-blank",
                    Directions::Either => "turned-opposite",
                },
            ),
            Turn::FromTheGoal => (Fault::Backwards, "turned-from-the-goal"),
        };
        let CaseResult { message, evidence, .. } = self.result;
        evidence.remarks.push(text!(locale, "as-it-is-written", fault = &*message));
        (*message, evidence.fault) = (text!(locale, key, path = path), Some(fault));
    }

    fn legal_path(&mut self, finding: &Finding, legal: &[Move]) {
        let Describer { criteria, locale, .. } = *self;
        let is_legal = finding.verdict(criteria.asked).has_legal_path();
        let (moves, length) = (legal.len(), criteria.length(legal));
        if let Some(bounds) = self.result.bounds.as_mut().filter(|_| is_legal) {
            bounds.at_most = Some(length);
        }
        let key = |key| by_length(key, criteria);
        let has_fewest_moves = || {
            let fewer = solver().reach(criteria.puzzle, moves.saturating_sub(2), QUICK_PROOF_NODES);
            moves > 1 && fewer == Reach::Beyond
        };
        self.result.message = match finding {
            Finding::Right(shortest) | Finding::TooLong(shortest) => {
                record_shortest(self.result, shortest, criteria);
                let comparison = comparison(length, shortest, criteria, locale);
                let is_costly =
                    self.result.cost.is_some() && matches!(finding, Finding::TooLong(_));
                let key = key(if is_costly && has_fewest_moves() {
                    "fewest-moves"
                } else {
                    "path-length"
                });
                text!(locale, &key, moves = moves, cost = length, comparison = comparison)
            }
            Finding::PastTheLimit => self.past_the_limit(moves),
            Finding::Unproven(least) => {
                text!(locale, &key("path-unproven"), least = least, moves = length)
            }
            Finding::BeatsTheOptimum(Shortest::Stated(stated)) => {
                text!(locale, &key("beats-stated-optimum"), stated = stated, moves = length)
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
                let key = if instead.is_some() {
                    by_length("step-leads-away", self.criteria)
                } else {
                    "step-after-goal".into()
                };
                let finding = text!(locale, &key, step = step);
                return self.mark_step(moves, step, instead, finding);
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

    fn past_the_limit(&self, moves: usize) -> String {
        let limit = self.criteria.rules.max_depth.unwrap_or_default();
        text!(self.locale, "past-the-limit", moves = moves, limit = limit)
    }

    fn stated_length(&mut self, finding: &Finding, moves: usize) {
        let Describer { criteria, locale, .. } = *self;
        let key = |key| by_length(key, criteria);
        self.record_cost(moves);
        self.result.message = match finding {
            Finding::Right(shortest) | Finding::WrongLength(shortest) => {
                record_shortest(self.result, shortest, criteria);
                let exact = Criteria { asked: Asked::Length, ..*criteria };
                let comparison = comparison(moves, shortest, &exact, locale);
                text!(locale, &key("stated-length"), moves = moves, comparison = comparison)
            }
            Finding::Unproven(least) => {
                text!(locale, &key("length-unproven"), moves = moves, least = least)
            }
            _ => self.past_the_limit(moves),
        };
        if let Finding::WrongLength(_) = finding {
            let evidence = &mut self.result.evidence;
            evidence.boards =
                Panel::start_and_goal(criteria.puzzle.start(), criteria.puzzle.goal(), locale);
            evidence.remarks.extend(shortest_path_remark(criteria, locale));
        }
    }

    fn no_path(&mut self, finding: &Finding) {
        let Describer { criteria, locale, .. } = *self;
        let CaseResult { message, evidence, .. } = self.result;
        let limit = criteria.rules.max_depth.filter(|_| criteria.asked != Asked::Solvable);
        *message = match (criteria.optimum, finding, limit) {
            (Optimum::Unsolvable, ..) => text!(locale, "rightly-unsolvable"),
            (_, Finding::Right(_), Some(limit)) => text!(locale, "rightly-stops", limit = limit),
            (_, Finding::Unproven(_), Some(limit)) => {
                text!(locale, "limit-unproven", limit = limit)
            }
            (Optimum::Proven(path), _, Some(limit)) => {
                text!(locale, "can-be-solved-within-limit", moves = path.len(), limit = limit)
            }
            (Optimum::Proven(path), ..) => text!(locale, "can-be-solved-in", moves = path.len()),
            _ => text!(locale, "can-be-solved"),
        };
        if *finding != Finding::FalseNoAnswer {
            return;
        }
        evidence.nearest = criteria.optimum.path().map(|path| Moves(path.to_vec()));
        evidence.remarks.extend(shortest_path_remark(criteria, locale));
        if evidence.nearest.is_none() || criteria.asked == Asked::Solvable {
            evidence.remarks.push(parity_argument(criteria.puzzle, locale));
        }
        evidence.finding = Some(text!(locale, "says-no-path"));
        evidence.boards =
            Panel::start_and_goal(criteria.puzzle.start(), criteria.puzzle.goal(), locale);
    }
}

/// Judging may prove an optimum that the solver left open, or trust a stated one.
fn record_shortest(result: &mut CaseResult, shortest: &Shortest, criteria: &Criteria<'_>) {
    match shortest {
        Shortest::Proven(path) => {
            (result.optimal, result.bounds) = (Some(criteria.length(path)), None);
        }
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
    let key = |key| by_length(key, criteria);
    let optimal = match shortest {
        Shortest::Proven(path) => criteria.length(path),
        Shortest::Stated(stated) => *stated,
        Shortest::AtLeast(bound) => {
            return text!(locale, &key("shortest-takes-at-least"), bound = bound);
        }
        Shortest::AtMost(bound) => {
            return text!(locale, &key("shortest-takes-at-most"), bound = bound);
        }
        Shortest::NoPath => return text!(locale, "but-no-path-exists"),
    };
    if moves == optimal {
        text!(locale, &key("is-shortest"))
    } else if criteria.asked == Asked::Length
        || criteria.accept == Accept::Optimal
        || criteria.longest(optimal) == usize::MAX
    {
        text!(locale, &key("shortest-takes"), optimal = optimal)
    } else {
        let longest = criteria.longest(optimal);
        text!(locale, &key("shortest-takes-and-more-pass"), optimal = optimal, longest = longest)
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
    let optimal = criteria.length(shortest);
    let boards: Vec<_> = criteria.puzzle.start().walk(moves).take(optimal + 1).collect();
    let mut path = shortest.to_vec();
    let (mut shared, mut most) = (0, boards.len() - 1);
    while shared < most {
        let middle = (shared + most).div_ceil(2);
        let left = optimal.checked_sub(criteria.length(&moves[..middle]));
        match left.map_or(Reach::Beyond, |left| (criteria.reach)(&boards[middle], left)) {
            Reach::Within(rest) => (shared, path) = (middle, [&moves[..middle], &rest].concat()),
            Reach::Beyond => most = middle - 1,
            Reach::Unknown => return (path, None),
        }
    }
    (path, Some(shared))
}

fn shortest_path_remark(criteria: &Criteria<'_>, locale: Locale) -> Option<String> {
    let moves = criteria.optimum.path().filter(|moves| !moves.is_empty())?;
    let key = by_length("a-shortest-path-is", criteria);
    Some(text!(locale, &key, path = Moves(moves.to_vec()).to_string()))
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
