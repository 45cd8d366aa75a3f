//! The third step: parts to *candidates*, which are all the answers that the text may be giving.
//!
//! A candidate must account for every token on its lines. One that does not is kept, with its
//! doubt, because it may be the answer that its author meant. An echo of the input, a prompt's
//! sample and a caption are no candidates, and a search trace is one only where nothing else is.

pub mod doubts;
mod lists;
mod runs;
mod statements;

pub use doubts::why_none;
use runs::BoardRun;
pub use runs::echo;
pub use statements::{empty_path, no_moves, no_path};
use tile_core::answer::{Answer, Asked, Path, Place, ReadContext};
use tile_core::puzzle::Puzzle;

use super::parts::{Label, Parts, Remark, Title};
use super::{Note, Reason, Unreadable};

/// Something that may be the answer.
pub struct Candidate {
    pub answer: Answer,
    /// Where the answer begins.
    pub place: Place,
    pub first_line: u32,
    pub last_line: u32,
    /// Whether the answer ends at the goal, legally or not.
    pub reaches_goal: bool,
    /// Whether the answer is a legal path from the start to the goal.
    pub solves: bool,
    pub notes: Vec<Note>,
    pub doubt: Option<Unreadable>,
}

impl Candidate {
    /// A candidate without notes that begins at `place`, and does not reach the goal.
    pub fn new(answer: Answer, place: Place, last_line: u32, doubt: Option<Unreadable>) -> Self {
        let (first_line, notes, reaches_goal, solves) = (place.line, Vec::new(), false, false);
        Self { answer, place, first_line, last_line, reaches_goal, solves, notes, doubt }
    }

    /// Whether the candidate is a list of moves, without boards.
    pub fn is_list(&self) -> bool {
        self.notes.contains(&Note::MovesOnly)
    }

    /// Keeps the first doubt, except that an objection replaces an unknown word.
    fn add_doubt(&mut self, doubt: Option<Unreadable>) {
        let Some(doubt) = doubt else { return };
        let is_weaker =
            |old: &Unreadable| old.is(Reason::Unexplained) && doubt.is(Reason::Objection);
        if self.doubt.as_ref().is_none_or(is_weaker) {
            self.doubt = Some(doubt);
        }
    }
}

/// The places of a path's first board and of its steps.
pub fn step_places(path: &Path) -> impl Iterator<Item = Place> {
    (0..=path.steps.len()).filter_map(|step| path.place_of(step))
}

/// Returns every candidate, in the text's order. There is at least one.
pub fn find(parts: &Parts, context: &ReadContext<'_>) -> Result<Vec<Candidate>, Unreadable> {
    let puzzle = context.puzzle;
    let runs = runs::runs(parts, puzzle);
    let (displays, sequences): (Vec<_>, Vec<_>) = runs.into_iter().partition(BoardRun::is_display);
    let (mut candidates, mentions) = paths(&sequences, parts, puzzle);

    let is_offer = |path: &&Candidate| path.reaches_goal || path.is_list();
    let offer = candidates.iter().find(is_offer).map(|path| path.first_line);
    let no_path = statements::no_path(parts, offer, context);
    if no_path.as_ref().is_some_and(|claim| claim.doubt.is_none()) {
        // Boards that stop short of the goal show the search that ended in this claim.
        candidates.retain(|path| is_offer(&path));
    }
    if context.asked == Asked::Length {
        let mut lengths = statements::lengths(parts, &candidates);
        if no_path.is_some() {
            lengths.retain(|length| !matches!(length.answer, Answer::Length(0, _)));
        }
        if !lengths.is_empty() {
            // The path was not asked for, so only a right one can contradict the length.
            candidates.retain(|path| path.solves);
        }
        candidates.extend(lengths);
    }
    candidates.extend(no_path);
    if candidates.is_empty() {
        candidates.extend(match displays.iter().rfind(|run| !run.first().is_example()) {
            Some(run) => path_of_one_board(run, parts),
            None => no_moves(parts, puzzle),
        });
    }
    if candidates.is_empty() {
        return Err(mentions.into_iter().next().unwrap_or_else(|| why_none(parts, context)));
    }
    candidates.sort_by_key(|candidate| candidate.place);
    weigh_surroundings(&mut candidates, &displays, &mentions, parts, puzzle);
    Ok(candidates)
}

/// The paths in the text's order, and the moves that are only mentioned.
fn paths(
    runs: &[BoardRun<'_>],
    parts: &Parts,
    puzzle: &Puzzle,
) -> (Vec<Candidate>, Vec<Unreadable>) {
    let (phrases, caption_paths) = lists::without_captions(runs, parts, puzzle);
    let (mut candidates, mentions) = lists::lists(&phrases, parts, puzzle);
    let is_trace = Vec::from_iter(runs.iter().map(BoardRun::is_trace));
    let has_only_traces = candidates.is_empty() && !is_trace.contains(&false);
    for ((run, is_trace), caption_path) in runs.iter().zip(is_trace).zip(caption_paths) {
        if has_only_traces || !is_trace {
            let mut candidate = run.candidate();
            let place = caption_path.filter(|_| !candidate.solves);
            candidate.add_doubt(place.map(|place| Unreadable::at(place, Reason::CaptionsDisagree)));
            candidates.push(candidate);
        }
    }
    candidates.sort_by_key(|candidate| candidate.place);
    (candidates, mentions)
}

/// A board that is shown alone is an answer if it solves the puzzle, or is the whole text.
fn path_of_one_board(run: &BoardRun<'_>, parts: &Parts) -> Option<Candidate> {
    let candidate = run.candidate();
    let has_words = !parts.statements.is_empty() || parts.remarks.iter().any(Remark::is_prose);
    let is_begun = run.first().is_start || run.first().is_labelled_first();
    (candidate.solves || parts.grids.len() == 1 && !has_words && is_begun).then_some(candidate)
}

/// Adds the doubts that come from the lines around each candidate.
fn weigh_surroundings(
    candidates: &mut [Candidate],
    displays: &[BoardRun<'_>],
    mentions: &[Unreadable],
    parts: &Parts,
    puzzle: &Puzzle,
) {
    let rejection = doubts::last_rejection(parts);
    let mut last_line_before = 0;
    for candidate in candidates.iter_mut() {
        candidate.add_doubt(doubts::in_heading(parts, last_line_before, candidate.first_line));
        last_line_before = candidate.last_line;
        let rejection = rejection.filter(|place| place.line >= candidate.first_line);
        candidate.add_doubt(rejection.map(|place| Unreadable::at(place, Reason::Objection)));
        candidate.add_doubt(doubts::beside(parts, candidate.first_line, candidate.last_line));
        candidate.add_doubt(steps_left_out(candidate, parts, puzzle));
    }
    for index in 1..candidates.len() {
        let doubt = break_in_list(&candidates[index - 1], &candidates[index], parts);
        candidates[index - 1].add_doubt(doubt.clone());
        candidates[index].add_doubt(doubt);
    }
    if let Some(first) = candidates.first_mut().filter(|first| first.is_list()) {
        first.add_doubt(move_before(first, mentions, parts));
    }
    let Some(last) = candidates.last_mut() else { return };
    if last.is_list() {
        last.add_doubt(move_after(last, mentions, parts));
    }
    last.add_doubt(board_after(last, displays, puzzle));
    last.add_doubt(unread_conclusion(last, parts, puzzle));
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

/// Two lists that both fail may be the halves of one, cut by a mistyped move or by a correction.
fn break_in_list(before: &Candidate, after: &Candidate, parts: &Parts) -> Option<Unreadable> {
    let is_piece = |candidate: &Candidate| candidate.is_list() && !candidate.solves;
    if !is_piece(before) || !is_piece(after) {
        return None;
    }
    let is_one_move = matches!(&after.answer, Answer::Path(path) if path.steps.len() == 1);
    let between = doubts::on_lines(parts, before.last_line + 1, after.first_line - 1);
    between.or(is_one_move.then(|| Unreadable::at(after.place, Reason::PossibleMove)))
}

/// A move in the prose above a list may be its first, unless a label or the goal shows otherwise.
fn move_before(list: &Candidate, mentions: &[Unreadable], parts: &Parts) -> Option<Unreadable> {
    let has_title = parts.remark(list.first_line).is_some_and(|remark| remark.title.is_some());
    let is_close = |line: u32| line + 1 >= list.first_line && !has_title;
    let may_belong = |place: Place| place < list.place && (!list.solves || is_close(place.line));
    let mention =
        mentions.iter().filter_map(|mention| mention.place).rfind(|&place| may_belong(place));
    let above = parts.remark_above(list.first_line).filter(|remark| remark.is_short);
    let odd_word = above.and_then(|remark| remark.possible_move).filter(|&place| may_belong(place));
    let place = mention.or(odd_word)?;
    Some(Unreadable::at(first_move_on(place, parts), Reason::PossibleMove))
}

/// A move in the prose below a list may be one more.
fn move_after(list: &Candidate, mentions: &[Unreadable], parts: &Parts) -> Option<Unreadable> {
    let mention =
        mentions.iter().filter_map(|mention| mention.place).find(|&place| place > list.place);
    let remarks = parts.remarks_on(list.first_line, u32::MAX).iter();
    let mut odd_words = remarks.filter_map(|remark| remark.possible_move);
    let has_no_phrase = |line| parts.phrase_on(line, line).is_none();
    let odd_word = odd_words.find(|place| place.line > list.last_line || has_no_phrase(place.line));
    let place = mention.map(|place| first_move_on(place, parts)).or(odd_word)?;
    Some(Unreadable::at(place, Reason::PossibleMove))
}

/// The first move on the line of `place`, or else `place`.
fn first_move_on(place: Place, parts: &Parts) -> Place {
    parts.phrase_on(place.line, place.line).map_or(place, |phrase| phrase.place)
}

/// After a path the puzzle may be shown again, but any other board may be one more step.
fn board_after(last: &Candidate, displays: &[BoardRun<'_>], puzzle: &Puzzle) -> Option<Unreadable> {
    let Answer::Path(path) = &last.answer else { return None };
    let last_step = step_places(path).max().unwrap_or(last.place);
    let mut later = displays.iter().filter(|run| run.first().place > last_step).peekable();
    later.peek()?;
    let end = path.replay(puzzle.start()).1;
    let may_show_start = last.is_list() || last.notes.contains(&Note::Reversed);
    let is_recap = |run: &BoardRun<'_>| {
        let grid = run.first();
        let is_named = grid.title.is_some() || grid.label == Some(Label::Start);
        let is_start_again = grid.is_start && (may_show_start || is_named || run.grids.len() == 2);
        let is_other_matter = matches!(grid.title, Some(Title::Example | Title::Trace));
        let is_end = grid.is_goal || last.is_list() && grid.tiles.board() == Some(&end);
        is_end || is_start_again || is_other_matter
    };
    let run = later.find(|run| !is_recap(run))?;
    Some(Unreadable::at(run.first().place, Reason::BoardAfterAnswer))
}

/// Where there is no path, boards that stop short may be followed by unknown words that say so.
fn unread_conclusion(last: &Candidate, parts: &Parts, puzzle: &Puzzle) -> Option<Unreadable> {
    let Answer::Path(path) = &last.answer else { return None };
    let stops_short = path.begins_at(puzzle.start()) && !last.reaches_goal && !last.is_list();
    if !stops_short || puzzle.is_solvable() {
        return None;
    }
    doubts::on_lines(parts, last.last_line, u32::MAX)
}
