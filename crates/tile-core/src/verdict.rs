//! Checks an answer against the proven optimum. This is the part that must be right, so it is small
//! and pure: it reads no file, runs no search and writes no sentence.
//!
//! [`judge`] holds an answer against the [`Criteria`] and returns a [`Finding`], which has one
//! [`Verdict`]. [`format_deviation`] is the further check of a case that demands the lab format.
//!
//! A path's *length* is its number of moves or, with `move_cost: tile`, its cost.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::answer::{
    Action, Answer, Asked, MoveCost, NO_ANSWER, Path, PathRules, Place, Step, Tiles, YES_AND_NO,
    labelled, lines,
};
use crate::puzzle::{Board, Move, Puzzle};
use crate::solver::{Reach, Solution};

/// The one headline for an answer.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// Legal, ends at the goal and short enough; or `no answer` where there is none.
    Accepted,
    /// Legal and ends at the goal, but too long.
    Suboptimal,
    /// Begins at another board.
    WrongStart,
    /// A step is not a legal move.
    IllegalMove,
    /// Legal, but ends elsewhere.
    NotAtGoal,
    /// Says that there is no answer, but there is one.
    FalseNoAnswer,
    /// States a length that is not the shortest.
    WrongLength,
    /// No answer, or no single answer, could be read.
    Unreadable,
    /// No answer was handed in.
    Missing,
    /// Right, but not in the lab format, which the case demands.
    BadFormat,
    /// The program could not be built.
    BuildFailed,
    /// The program ended by a signal, or with an error and no answer.
    Crash,
    /// The program ran out of time.
    TimeLimit,
    /// The program ran out of memory.
    MemoryLimit,
    /// The program wrote too much.
    OutputLimit,
    /// Not run, after too many time-limits on easier boards.
    Skipped,
    /// Legal, but the solver's budget ran out before its length could be judged.
    Unproven,
    /// The judge's, the case's or the machine's fault, and never the student's.
    // As the default, it makes a verdict that nobody set a question, and never a grade.
    #[default]
    JudgeError,
    /// No right search of the kind that was asked for has this trace, tree or node count, or goes this deep.
    WrongSearch,
    /// A g, h or f is not that of its board, a heuristic overestimates, or an unsolvable board is
    /// called solvable.
    WrongValue,
}

impl Verdict {
    /// Whether a path with this verdict is legal from the start to the goal.
    pub fn has_legal_path(self) -> bool {
        matches!(
            self,
            Verdict::Accepted | Verdict::Suboptimal | Verdict::BadFormat | Verdict::Unproven
        )
    }

    /// Whether the judge could not tell if the answer is right.
    pub fn is_undecided(self) -> bool {
        matches!(self, Verdict::Unproven | Verdict::JudgeError)
    }
}

/// The name, as in JSON: `illegal-move`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// What an answer is measured against.
#[derive(Clone, Copy)]
pub struct Criteria<'a> {
    pub puzzle: &'a Puzzle,
    pub optimum: &'a Optimum,
    pub asked: Asked,
    pub accept: Accept,
    pub rules: PathRules,
    /// Whether the goal lies within this length of a board.
    pub reach: &'a dyn Fn(&Board, usize) -> Reach,
}

impl Criteria<'_> {
    /// Returns the length of legal `moves` from the start.
    pub fn length(&self, moves: &[Move]) -> usize {
        self.rules.move_cost.of(self.puzzle.start(), moves)
    }

    /// The greatest length that passes. Where a length is asked for, only the shortest is right.
    pub fn longest(&self, optimal: usize) -> usize {
        let limit = self.rules.max_depth.unwrap_or(usize::MAX).max(optimal);
        if self.asked == Asked::Length { optimal } else { self.accept.longest(optimal).min(limit) }
    }

    /// Whether there is a path within `max_depth`. `None` where the budget leaves that open.
    pub fn has_path(&self) -> Option<bool> {
        match (self.optimum, self.rules.max_depth.filter(|_| self.asked != Asked::Solvable)) {
            (Optimum::Unsolvable, _) => Some(false),
            (_, None) => Some(true),
            (Optimum::Proven(path), Some(limit)) => Some(path.len() <= limit),
            (Optimum::Unproven { at_least, .. }, Some(limit)) if *at_least > limit => Some(false),
            (Optimum::Unproven { stated, .. }, Some(limit)) => {
                match (self.reach)(self.puzzle.start(), limit) {
                    Reach::Within(_) => Some(true),
                    Reach::Beyond => Some(false),
                    Reach::Unknown => stated.map(|stated| stated <= limit),
                }
            }
        }
    }
}

/// What the solver proved about a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Optimum {
    Proven(Vec<Move>),
    Unsolvable,
    /// The budget ran out. `stated` is the case's key `optimal`.
    Unproven {
        at_least: usize,
        stated: Option<usize>,
    },
}

impl Optimum {
    pub fn of(solution: Solution, stated: Option<usize>) -> Optimum {
        match solution {
            Solution::Optimal(path) => Optimum::Proven(path),
            Solution::Unsolvable => Optimum::Unsolvable,
            Solution::Unproven { at_least } => Optimum::Unproven { at_least, stated },
        }
    }

    pub fn path(&self) -> Option<&[Move]> {
        match self {
            Optimum::Proven(path) => Some(path),
            _ => None,
        }
    }

    /// The number of moves of the proven path.
    pub fn moves(&self) -> Option<usize> {
        self.path().map(<[Move]>::len)
    }

    /// The length that the case states, where no length is proven.
    pub fn stated(&self) -> Option<usize> {
        if let Optimum::Unproven { stated, .. } = *self { stated } else { None }
    }

    /// Whether the shortest path may take this many moves. `None` says that there is no path.
    pub fn allows(&self, moves: Option<usize>) -> bool {
        match *self {
            Optimum::Unproven { at_least, .. } => {
                moves.is_some_and(|moves| moves >= at_least && moves % 2 == at_least % 2)
            }
            _ => moves == self.moves(),
        }
    }

    /// What is proven, as a clause.
    pub fn in_words(&self) -> String {
        match self {
            Optimum::Unsolvable => "the board is unsolvable".into(),
            Optimum::Proven(path) if path.len() == 1 => "the shortest path takes 1 move".into(),
            Optimum::Proven(path) => format!("the shortest path takes {} moves", path.len()),
            Optimum::Unproven { at_least, .. } => {
                let kind = if at_least % 2 == 0 { "even" } else { "odd" };
                format!("the shortest path takes an {kind} number of moves, at least {at_least}")
            }
        }
    }
}

/// How long a legal path may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Accept {
    #[default]
    Optimal,
    /// Up to this many times the optimum.
    Ratio(f64),
    /// Up to this many moves. A shortest path passes even if it is longer.
    Moves(usize),
    Any,
}

impl Accept {
    /// The most moves that pass where the shortest path has `optimal`.
    pub fn longest(self, optimal: usize) -> usize {
        match self {
            Accept::Optimal => optimal,
            // 1.15 times 20 is a hair under 23 in binary.
            Accept::Ratio(ratio) => (ratio * optimal as f64 + 1e-9) as usize,
            Accept::Moves(most) => most.max(optimal),
            Accept::Any => usize::MAX,
        }
    }
}

/// What is right or wrong about an answer. Of a path's faults, only the first is found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// A legal path to the goal that is short enough, the right length, or a true `no answer`.
    Right(Shortest),
    WrongStart,
    IllegalMove,
    NotAtGoal,
    /// The path is legal, and needs only this many more moves.
    StopsShort(usize),
    /// The path has a fault as it is written, but solves the puzzle once it is turned round.
    Turned(Box<Turned>),
    /// The path is legal and ends at the goal, but is too long.
    TooLong(Shortest),
    /// The path is legal and ends at the goal, so what the judge held to be the shortest is wrong.
    BeatsTheOptimum(Shortest),
    WrongLength(Shortest),
    FalseNoAnswer,
    FalseSolvable,
    /// A path or a length is given, though the search had to stop at `max_depth` without one.
    PastTheLimit,
    /// The answer may be right, but the solver's budget proved only this lower bound.
    Unproven(usize),
}

/// A path that is written the wrong way round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turned {
    /// The fault of the path as it is written, which gives the verdict.
    pub fault: Finding,
    pub turn: Turn,
    /// The length of the path once it is turned round, and the finding on it then.
    pub moves: usize,
    pub mended: Finding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// The last step comes first.
    Backwards,
    /// Each direction is the opposite one.
    Opposite,
    /// Both, so that the directions lead from the goal to the start.
    FromTheGoal,
}

/// What is known of the shortest path, as a ground for a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shortest {
    Proven(Vec<Move>),
    /// The case's key `optimal`, which is trusted once the solver's budget has run out.
    Stated(usize),
    AtLeast(usize),
    /// The answer itself, without the moves that it takes back, has this length.
    AtMost(usize),
    /// There is none, or none within `max_depth`.
    NoPath,
}

impl Finding {
    pub fn verdict(&self, asked: Asked) -> Verdict {
        match self {
            Finding::Right(_) => Verdict::Accepted,
            Finding::WrongStart => Verdict::WrongStart,
            Finding::IllegalMove => Verdict::IllegalMove,
            Finding::NotAtGoal | Finding::StopsShort(_) => Verdict::NotAtGoal,
            Finding::Turned(turned) => turned.fault.verdict(asked),
            // Where a length was asked for, a path stands for its length.
            Finding::TooLong(_) if asked == Asked::Length => Verdict::WrongLength,
            Finding::TooLong(_) => Verdict::Suboptimal,
            Finding::WrongLength(_) => Verdict::WrongLength,
            Finding::FalseNoAnswer => Verdict::FalseNoAnswer,
            Finding::FalseSolvable => Verdict::WrongValue,
            Finding::PastTheLimit => Verdict::WrongSearch,
            Finding::Unproven(_) => Verdict::Unproven,
            Finding::BeatsTheOptimum(_) => Verdict::JudgeError,
        }
    }
}

/// Returns what is right or wrong about an answer.
pub fn judge(answer: &Answer, criteria: &Criteria<'_>) -> Finding {
    let is_solvable = *criteria.optimum != Optimum::Unsolvable;
    match answer {
        Answer::Path(path) => judge_path(path, criteria),
        Answer::Length(..) if is_solvable && criteria.has_path() == Some(false) => {
            Finding::PastTheLimit
        }
        Answer::Length(length, _) => judge_stated(*length, criteria),
        Answer::NoPath(_) => match criteria.has_path() {
            Some(true) => Finding::FalseNoAnswer,
            Some(false) => Finding::Right(Shortest::NoPath),
            None => Finding::Unproven(0),
        },
        Answer::Solvable(_) if is_solvable => Finding::Right(Shortest::AtLeast(0)),
        Answer::Solvable(_) => Finding::FalseSolvable,
    }
}

/// Finds the path's first fault, from the start to the goal, and then checks its length.
fn judge_path(path: &Path, criteria: &Criteria<'_>) -> Finding {
    let (start, goal) = (criteria.puzzle.start(), criteria.puzzle.goal());
    let (legal, end) = path.replay(start);
    let fault = if !path.begins_at(start) {
        Finding::WrongStart
    } else if legal.len() < path.steps.len() {
        Finding::IllegalMove
    } else if end != *goal {
        Finding::NotAtGoal
    } else {
        return judge_legal_path(&legal, criteria);
    };
    let solve = |turn| Some((turn, turned_round(path, turn, criteria.puzzle)?));
    match [Turn::Backwards, Turn::Opposite, Turn::FromTheGoal].into_iter().find_map(solve) {
        Some((turn, moves)) => {
            let mended = judge_legal_path(&moves, criteria);
            Finding::Turned(Box::new(Turned { fault, turn, moves: moves.len(), mended }))
        }
        None if fault == Finding::NotAtGoal => {
            moves_left(&legal, &end, criteria).map_or(fault, Finding::StopsShort)
        }
        None => fault,
    }
}

/// Returns the moves of the path after `turn`, if they solve the puzzle.
fn turned_round(path: &Path, turn: Turn, puzzle: &Puzzle) -> Option<Vec<Move>> {
    let start = Action::Show(Tiles::Board(puzzle.start().clone()));
    let mut actions = Vec::from_iter(path.steps.iter().map(|step| step.action.clone()));
    if matches!(actions.first()?, Action::Show(_)) {
        actions.splice(0..0, path.first.clone().map(|(tiles, _)| Action::Show(tiles)));
        // The start may be echoed above the path, and left out at its end.
        actions.drain(..usize::from(actions[0] == start));
        if actions.len() < 2 {
            return None;
        }
        actions.pop_if(|last| *last == start);
    } else if !path.begins_at(puzzle.start()) && !path.begins_at(puzzle.goal()) {
        return None;
    }
    if turn != Turn::Opposite {
        actions.reverse();
    }
    let step = |action| match (action, turn) {
        (action, Turn::Backwards) => Some(action),
        (Action::MoveBlank(way), _) => Some(Action::MoveBlank(way.opposite())),
        _ => None,
    };
    let placed = |action| Some(Step { action: step(action)?, place: Place::default() });
    let path = Path { first: None, steps: actions.into_iter().map(placed).collect::<Option<_>>()? };
    path.solves(puzzle).then(|| path.replay(puzzle.start()).0)
}

/// Returns how far `end` is from the goal, if the `legal` moves that lead there begin a shortest
/// path, or lack only one move.
fn moves_left(legal: &[Move], end: &Board, criteria: &Criteria<'_>) -> Option<usize> {
    let has_passed_goal =
        criteria.puzzle.start().walk(legal).any(|it| it == *criteria.puzzle.goal());
    let optimal = criteria.length(criteria.optimum.path().unwrap_or_default());
    let most = optimal.saturating_sub(criteria.length(legal)).max(1);
    match (criteria.reach)(end, most) {
        Reach::Within(rest) if !has_passed_goal => Some(rest.len()),
        _ => None,
    }
}

/// Judges legal `moves` that end at the goal.
fn judge_legal_path(moves: &[Move], criteria: &Criteria<'_>) -> Finding {
    let is_past_limit = criteria.rules.max_depth.is_some_and(|limit| moves.len() > limit);
    match *criteria.optimum {
        Optimum::Unsolvable => Finding::BeatsTheOptimum(Shortest::NoPath),
        _ if criteria.asked == Asked::Solvable => Finding::Right(Shortest::AtLeast(0)),
        _ if is_past_limit && criteria.has_path() != Some(true) => Finding::PastTheLimit,
        Optimum::Proven(ref path) => {
            compare(moves, criteria.length(path), Shortest::Proven(path.clone()), criteria)
        }
        Optimum::Unproven { at_least, stated } => against_bounds(moves, at_least, stated, criteria),
    }
}

fn compare(moves: &[Move], optimal: usize, shortest: Shortest, criteria: &Criteria<'_>) -> Finding {
    let length = criteria.length(moves);
    if length < optimal {
        Finding::BeatsTheOptimum(shortest)
    } else if length <= criteria.longest(optimal) {
        Finding::Right(shortest)
    } else {
        Finding::TooLong(shortest)
    }
}

/// Judges a legal path where the solver could not prove the optimum. The path is an upper bound,
/// so a search below its length may still settle the matter.
fn against_bounds(
    moves: &[Move],
    at_least: usize,
    stated: Option<usize>,
    criteria: &Criteria<'_>,
) -> Finding {
    let length = criteria.length(moves);
    let is_shortest = || Finding::Right(Shortest::Proven(moves.to_vec()));
    if let Some(stated) = stated.filter(|&stated| length < stated) {
        return Finding::BeatsTheOptimum(Shortest::Stated(stated));
    }
    if length <= at_least {
        return is_shortest();
    }
    if length <= criteria.longest(at_least) {
        return Finding::Right(Shortest::AtLeast(at_least));
    }
    if let Some(stated) = stated {
        return compare(moves, stated, Shortest::Stated(stated), criteria);
    }
    // All paths between two boards are odd, or all are even, so a shorter one saves two moves.
    let saved = if criteria.rules.move_cost == MoveCost::One { 2 } else { 1 };
    match (criteria.reach)(criteria.puzzle.start(), length.saturating_sub(saved)) {
        Reach::Beyond => is_shortest(),
        Reach::Within(path) => {
            compare(moves, criteria.length(&path), Shortest::Proven(path), criteria)
        }
        Reach::Unknown => {
            let at_most = criteria.length(&without_undone_moves(moves));
            if length > criteria.longest(at_most) {
                Finding::TooLong(Shortest::AtMost(at_most))
            } else {
                Finding::Unproven(at_least)
            }
        }
    }
}

fn without_undone_moves(moves: &[Move]) -> Vec<Move> {
    let mut kept: Vec<Move> = Vec::new();
    for &way in moves {
        if kept.pop_if(|last| *last == way.opposite()).is_none() {
            kept.push(way);
        }
    }
    kept
}

/// Judges a number given for the shortest length. It is right or wrong, whatever `accept` says.
fn judge_stated(moves: usize, criteria: &Criteria<'_>) -> Finding {
    let (optimal, shortest) = match *criteria.optimum {
        Optimum::Proven(ref path) => (criteria.length(path), Shortest::Proven(path.clone())),
        Optimum::Unsolvable => return Finding::WrongLength(Shortest::NoPath),
        Optimum::Unproven { at_least, .. } if moves < at_least => {
            return Finding::WrongLength(Shortest::AtLeast(at_least));
        }
        Optimum::Unproven { stated: Some(stated), .. } => (stated, Shortest::Stated(stated)),
        Optimum::Unproven { at_least, stated: None } => return Finding::Unproven(at_least),
    };
    if moves == optimal { Finding::Right(shortest) } else { Finding::WrongLength(shortest) }
}

/// How closely an answer must keep to the lab format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    #[default]
    Tolerant,
    Strict,
}

/// The first place where a text is not in the lab format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatDeviation {
    pub place: Place,
    /// The line that belongs there, or nothing where the answer should have ended.
    pub expected: Option<String>,
}

/// Compares the text with the lab format of the `answer` that was read from it, right or wrong.
/// Line ends, trailing spaces and empty lines do not count. The text begins on its file's `first_line`.
pub fn format_deviation(
    text: &str,
    first_line: u32,
    answer: &Answer,
    criteria: &Criteria<'_>,
) -> Option<FormatDeviation> {
    let numbered = (first_line..).zip(lines(text).map(str::trim_end));
    let written = Vec::from_iter(numbered.filter(|(_, line)| !line.is_empty()));
    let reply = |index: usize| {
        let words = YES_AND_NO.map(|pair| pair[index]);
        let is_listed = |line: &&str| words.iter().any(|word| word.eq_ignore_ascii_case(line));
        written.first().map(|&(_, line)| line).filter(is_listed).unwrap_or(words[0]).to_owned()
    };
    let model = match answer {
        Answer::Solvable(_) => reply(0),
        Answer::NoPath(_) if criteria.asked == Asked::Solvable => reply(1),
        Answer::NoPath(_) => NO_ANSWER.to_owned(),
        Answer::Length(moves, _) => moves.to_string(),
        Answer::Path(path) if criteria.asked == Asked::Length => {
            criteria.length(&path.replay(criteria.puzzle.start()).0).to_string()
        }
        Answer::Path(path) => in_lab_format(path, criteria.puzzle.start(), written.len()),
    };
    let expected = Vec::from_iter(model.lines());

    let differs = |&index: &usize| written.get(index).map(|(_, line)| line) != expected.get(index);
    let index = (0..written.len().max(expected.len())).find(differs)?;
    let (line, found) = written.get(index).or(written.last()).copied().unwrap_or((first_line, ""));
    let expected = expected.get(index).copied();
    let pairs = found.chars().zip(expected.unwrap_or("").chars());
    let column = pairs.take_while(|(a, b)| a == b).count() as u32 + 1;
    Some(FormatDeviation { place: Place { line, column }, expected: expected.map(str::to_owned) })
}

/// The path's boards under their labels. A solved board may be shown once or twice, and the
/// text's `line_count` tells which.
fn in_lab_format(path: &Path, start: &Board, line_count: usize) -> String {
    let size = start.size();
    let mut grids = Vec::from_iter(path.grids(start));
    if path.steps.is_empty() && line_count > size.rows() + 1 {
        grids.push(grids[0].clone());
    }
    labelled(grids.iter().map(|tiles| size.join(&tiles.values(), " ", "\n")))
}
