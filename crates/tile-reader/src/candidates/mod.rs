//! Parts to *candidates*: all the answers that the text may be giving, each with its strength.
//!
//! A candidate that may have been misread or retracted is kept, with its doubt, because it may be
//! the answer that its author meant. An echo of the input, a prompt's sample, a legend and a
//! caption are no candidates.

mod boards;
pub mod doubts;
mod lists;
mod playing;
mod runs;
mod statements;

pub use doubts::why_none;
use runs::BoardRun;
pub use runs::echo;
pub use statements::{empty_path, no_moves, no_path};
use tile_core::answer::{Answer, Asked, Path, Place, ReadContext};
use tile_core::puzzle::Puzzle;

use crate::asides::AsideKind;
use crate::parts::{Grid, Parts, Remark, Title};
use crate::tokens::Meaning;
use crate::{Note, Reason, Unreadable};

/// How unlikely a candidate is to be anything but the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// Is quoted, attributed to someone else, or in another section of a report.
    Aside,
    /// Shows the boards that a search looked at.
    Trace,
    /// Has no label, and does not play from the start.
    Weak,
    /// Has no label, and plays for a while. Or is a path from another board.
    Plausible,
    /// Cannot be a coincidence, or is offered as the answer.
    Strong,
}

/// How a candidate is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Boards,
    Directions,
    Tiles,
    Words,
}

/// Something that may be the answer.
#[derive(Clone)]
pub struct Candidate {
    pub answer: Answer,
    pub form: Form,
    pub strength: Strength,
    /// Where the answer begins.
    pub place: Place,
    pub last_line: u32,
    /// Whether the answer ends at the goal, legally or not.
    pub reaches_goal: bool,
    /// Whether the answer is a legal path from the start to the goal.
    pub solves: bool,
    pub notes: Vec<Note>,
    pub doubt: Option<Unreadable>,
}

impl Candidate {
    /// A strong candidate of boards that begins at `place`, and does not reach the goal.
    pub fn new(answer: Answer, place: Place, last_line: u32, doubt: Option<Unreadable>) -> Self {
        let (form, strength) = (Form::Boards, Strength::Strong);
        let (notes, reaches_goal, solves) = (Vec::new(), false, false);
        Self { answer, form, strength, place, last_line, reaches_goal, solves, notes, doubt }
    }

    /// Whether the candidate is a list of moves, without boards.
    pub fn is_list(&self) -> bool {
        matches!(self.form, Form::Directions | Form::Tiles)
    }

    /// The end of a path's last step.
    pub fn end(&self) -> Place {
        let Answer::Path(path) = &self.answer else { return self.place };
        let last = step_places(path).max().unwrap_or(self.place);
        Place { line: self.last_line, ..last }
    }

    pub fn has_doubt(&self, reason: Reason) -> bool {
        self.doubt.as_ref().is_some_and(|doubt| doubt.is(reason))
    }

    fn add_doubt(&mut self, doubt: Option<Unreadable>) {
        self.doubt = self.doubt.take().or(doubt);
    }
}

/// The places of a path's first board and of its steps.
pub fn step_places(path: &Path) -> impl Iterator<Item = Place> {
    (0..=path.steps.len()).filter_map(|step| path.place_of(step))
}

/// Returns every candidate, in the text's order.
pub fn find(parts: &Parts, context: &ReadContext<'_>) -> Vec<Candidate> {
    let puzzle = context.puzzle;
    let runs = runs::runs(parts, puzzle);
    let (displays, sequences): (Vec<_>, Vec<_>) = runs.into_iter().partition(BoardRun::is_display);
    let mut candidates = Vec::from_iter(sequences.iter().map(boards::candidate));
    candidates.extend(lists::candidates(&sequences, parts, puzzle));
    candidates.sort_by_key(|candidate| candidate.place);
    candidates.iter_mut().for_each(|path| set_aside(path, parts));

    let is_offer = |path: &&Candidate| {
        path.strength >= Strength::Plausible && (path.reaches_goal || path.is_list())
    };
    let offer = candidates.iter().rfind(is_offer).map(Candidate::end);
    let mut stated = Vec::from_iter(statements::no_path(parts, offer, context));
    if let Some(claim) = stated.first().filter(|claim| claim.doubt.is_none()) {
        // Boards that stop short of the goal show the search that ended in this claim.
        candidates
            .retain(|path| path.solves || is_offer(&path) || claim.strength < Strength::Plausible);
    }
    if context.asked == Asked::Length {
        let lengths =
            statements::lengths(parts, &candidates, !stated.is_empty(), context.rules.move_cost);
        if lengths.iter().any(|length| length.strength == Strength::Strong) {
            // The path was not asked for, so only a right one can contradict the length.
            candidates.retain(|path| path.solves);
        }
        stated.extend(lengths);
    }
    if context.asked == Asked::Solvable {
        // A right path says yes, unless it is so short that an echo of the puzzle looks the same.
        let is_long = |it: &Candidate| matches!(&it.answer, Answer::Path(it) if it.steps.len() > 1);
        candidates.retain(|path| path.solves && is_long(path));
        candidates.iter_mut().for_each(|path| path.answer = Answer::Solvable(path.place));
        stated.extend(statements::solvable(parts));
    } else if !candidates.iter().chain(&stated).any(|other| other.strength >= Strength::Plausible) {
        let alone = boards::path_of_one_board(&displays, parts);
        stated.extend(alone.or_else(|| no_moves(parts, puzzle)));
    }
    stated.iter_mut().for_each(|claim| set_aside(claim, parts));
    candidates.extend(stated);
    // Another section is worth a question only for a path that solves the puzzle.
    candidates.retain(|candidate| candidate.solves || !candidate.has_doubt(Reason::OtherSection));
    let (unread_answer, other_board) = (doubts::unread_answer(parts), other_board(parts, puzzle));
    for candidate in &mut candidates {
        let is_empty = matches!(&candidate.answer, Answer::Path(path) if path.steps.is_empty());
        candidate.add_doubt(steps_left_out(candidate, parts, puzzle));
        candidate.add_doubt(other_board.clone().filter(|_| is_empty).or(unread_answer.clone()));
    }
    candidates.sort_by_key(|candidate| candidate.place);
    candidates
}

/// Weakens a candidate that is not its writer's answer. Alone, such a candidate is a question.
pub fn set_aside(candidate: &mut Candidate, parts: &Parts) {
    let aside = parts.aside_on(candidate.place.line);
    let aside = aside.filter(|aside| aside.lines.contains(&candidate.last_line));
    let doubt = aside.and_then(|aside| {
        // A `>` may also be a program's prompt, or set off the answer under its label.
        let above = parts.remarks_on(0, aside.lines.start().saturating_sub(1));
        let is_label = |last: &Remark| last.title == Some(Title::Answer) && last.is_title();
        let mut menu = above.iter().rev().take(4);
        let is_own =
            above.last().is_some_and(is_label) || menu.any(|it| it.title == Some(Title::Prompt));
        let is_quoted = aside.kind == AsideKind::Quotation;
        let reason = if is_quoted { Reason::Quoted } else { Reason::OtherSection };
        (!(is_quoted && is_own)).then(|| Unreadable::at(candidate.place, reason))
    });
    if doubt.is_some() || candidate.has_doubt(Reason::Attributed) {
        candidate.strength = Strength::Aside;
        candidate.doubt = doubt.or(candidate.doubt.take());
    }
}

/// Dots before a path's first fault may stand for the steps that would make it right.
fn steps_left_out(candidate: &Candidate, parts: &Parts, puzzle: &Puzzle) -> Option<Unreadable> {
    let Answer::Path(path) = &candidate.answer else { return None };
    if parts.ellipses.is_empty() || candidate.solves || !path.begins_at(puzzle.start()) {
        return None;
    }
    let legal = path.replay(puzzle.start()).0.len();
    // A board shows that nothing is missing before it, and a move does not.
    let last_complete = path.place_of(if candidate.is_list() { 1 } else { legal })?;
    // An empty line may stand between the last step and the dots.
    let after_path = Place { line: candidate.last_line + 2, column: u32::MAX };
    let fault = path.place_of(legal + 1).unwrap_or(after_path);
    // In a path that runs from the goal, the fault is written first.
    let gap = last_complete.min(fault)..last_complete.max(fault);
    let dots = *parts.ellipses.get(parts.ellipses.partition_point(|&dots| dots < gap.start))?;
    gap.contains(&dots).then(|| Unreadable::at(dots, Reason::StepsLeftOut))
}

/// A text that shows other boards than the solved one, or bad ones, does not give the empty path.
fn other_board(parts: &Parts, puzzle: &Puzzle) -> Option<Unreadable> {
    if puzzle.start() != puzzle.goal() {
        return None;
    }
    // A prompt's samples come before the last prompt above the solved board.
    let end = Place { line: u32::MAX, column: 0 };
    let start = parts.grids.iter().rfind(|grid| grid.is_start).map_or(end, |grid| grid.place);
    let prompt = parts.remarks_before(start).iter().rfind(|it| it.words.has(Meaning::Prompt));
    let after_samples = prompt.map(|prompt| prompt.place).unwrap_or_default();
    let is_other = |grid: &&Grid| {
        let is_sample = grid.is_example() || grid.place < after_samples;
        !grid.is_start && !is_sample && parts.aside_on(grid.place.line).is_none()
    };
    let other = parts.grids.iter().find(is_other).map(|grid| grid.place);
    let place = other.or(parts.partial_board.filter(|&partial| partial > after_samples))?;
    Some(Unreadable::at(place, Reason::NotEmptyPath))
}
