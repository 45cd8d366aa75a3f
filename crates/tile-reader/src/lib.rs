//! Turns text into an answer, or into the reason why the text is unreadable.
//!
//! [`read`] returns a [`Reading`]: an `Answer` of `tile-core` with a [`Note`] for each liberty that
//! was taken, or an [`Unreadable`] that names the line and the word at fault.
//!
//! The reader knows the start and the goal, but never a distance, so it cannot pick the reading
//! that would score best. Its steps are the rules of the manual's "What is read":
//!
//! 1. `lab_format` reads a text that is exactly in the lab format. Steps 2 and 3 are then needless.
//! 2. `asides` finds the lines that are not the answer: code, quotations and other sections.
//! 3. `tokens` splits each line into numbers, blanks, words and signs, and `parts` explains those as
//!    boards, moves, labels, statistics, claims and retractions.
//! 4. `candidates` builds every answer that the parts may give, with its strength and its doubt.
//! 5. `choose` checks that the strongest candidates agree, and that nothing puts them in doubt.
//! 6. `rules` holds the directions and the cost that are written with a path to the course's rules.
//!
//! For a trace, a tree or an estimate, `search` takes the last two steps, and it also finds the path
//! that a tree gives. `tree` works out the parents and values of the boards.

mod asides;
mod candidates;
mod choose;
mod explain;
mod lab_format;
mod note;
mod own_board;
mod parts;
mod rules;
mod search;
mod tokens;
mod tree;
mod unreadable;

use candidates::Candidate;

pub use choose::are_one_answer;
pub use explain::ExplainedLine;
pub use note::Note;
pub use own_board::{own_goal, own_start};
use parts::{Parts, Statement, StatementKind};
use tile_core::answer::{
    Action, Answer, Asked, Directions, PathRules, Place, ReadContext, Values, lines,
};
pub use tokens::{AnswerPart, answer_part};
use tokens::{Line, Tokenizer};
pub use unreadable::{Cause, FileKind, MAX_MOVES, Reason, Rival, Unreadable};

/// A message quotes at most this many characters of a word.
const LONGEST_QUOTE: usize = 40;

/// What the reader made of a text.
pub struct Reading {
    pub answer: Result<Answer, Unreadable>,
    pub notes: Vec<Note>,
    parts: Parts,
    details: search::Details,
}

impl Reading {
    /// The g, h and f that are written with the answer's board at `place`.
    pub fn values_at(&self, place: Place) -> Values {
        let index = self.details.values.binary_search_by_key(&place, |&(board, _)| board);
        index.map(|index| self.details.values[index].1).unwrap_or_default()
    }

    pub fn has_values(&self) -> bool {
        !self.details.values.is_empty()
    }

    /// The step that a tree states as the parent of `step`.
    pub fn parent_of(&self, step: usize) -> Option<usize> {
        *self.details.parents.get(step)?
    }

    /// Returns a reason to think that a fault in the search comes from a misreading.
    pub fn doubt_of_fault(&self) -> Option<Unreadable> {
        self.details.doubt_of_fault.clone()
    }

    /// Returns a doubt if the text states costs, and none of them is its legal path's.
    pub fn doubt_of_cost(&self, context: &ReadContext<'_>) -> Option<Unreadable> {
        rules::other_cost(self.answer.as_ref().ok()?, &self.parts, context)
    }

    /// Returns the place of the label above the board at `place`. Returns `place` if the board has
    /// no such label, or has a bad tile.
    pub fn with_label(&self, place: Place) -> Place {
        let grids = &self.parts.grids;
        let grid = grids.iter().find(|grid| grid.place == place && grid.tiles.board().is_some());
        grid.and_then(|grid| grid.label.and(grid.label_place)).unwrap_or(place)
    }
}

/// Reads `text`, whose first line has the number `first_line` in its file.
pub fn read(text: &str, first_line: u32, context: &ReadContext<'_>) -> Reading {
    read_answer(text, first_line, context, context.asked.is_about_search())
}

/// Like [`read`], for a case that names a search, so that a g, h or f beside a board counts.
pub fn read_with_values(text: &str, first_line: u32, context: &ReadContext<'_>) -> Reading {
    read_answer(text, first_line, context, true)
}

fn read_answer(
    text: &str,
    first_line: u32,
    context: &ReadContext<'_>,
    has_search: bool,
) -> Reading {
    // Stopping at a limit says nothing about whether a board is solvable.
    let max_depth = context.rules.max_depth.filter(|_| context.asked != Asked::Solvable);
    let context = &ReadContext { rules: PathRules { max_depth, ..context.rules }, ..*context };
    let mut parts = Parts::default();
    let exact = lab_format::read(text, first_line, context.puzzle);
    let found = exact.map_or_else(|| parts::find(text, first_line, context, has_search), Ok);
    let chosen = found.and_then(|found| {
        parts = found;
        let plain = choose(&parts, text, first_line, context);
        let candidate = search::path_of_tree_or(plain, &mut parts, text, first_line, context)?;
        let details = has_search.then(|| search::details(&candidate, &parts, context.asked));
        Ok((details.transpose()?.unwrap_or_default(), candidate))
    });
    match chosen {
        Ok((details, Candidate { mut answer, solves, mut notes, .. })) => {
            notes.extend(has_extra_output(&answer, &parts).then_some(Note::ExtraOutput));
            notes.extend((solves && has_wrong_count(&answer, &parts)).then_some(Note::WrongCount));
            if context.rules.directions != Directions::Either {
                notes.retain(|note| *note != Note::TileDirections);
            }
            notes.sort_unstable();
            match rules::hold_to_directions(&mut answer, &parts, context) {
                Some(doubt) => Reading { answer: Err(doubt), notes: Vec::new(), parts, details },
                None => Reading { answer: Ok(answer), notes, parts, details },
            }
        }
        Err(mut unreadable) => {
            for rival in &mut unreadable.cause.rivals {
                rules::hold_to_directions(&mut rival.answer, &parts, context);
            }
            if let Some(place) = unreadable.place {
                let is_whole_line = matches!(unreadable.cause.reason, Reason::NothingFound(..));
                unreadable.cause.word = quote(text, first_line, place, is_whole_line, context);
                unreadable.cause.has_replaced_bytes = text.contains(char::REPLACEMENT_CHARACTER);
            }
            Reading {
                answer: Err(unreadable),
                notes: Vec::new(),
                parts,
                details: search::Details::default(),
            }
        }
    }
}

/// Whether an exception's message says that there is no path. The message may have unknown words,
/// but no word that negates the claim or puts it in doubt.
pub fn says_no_path(message: &str, context: &ReadContext<'_>) -> bool {
    let context = ReadContext { clean_exit: false, ..*context };
    parts::find(message, 1, &context, false).is_ok_and(|parts| {
        let has_objection = parts.remarks.iter().any(|remark| remark.retraction.is_some());
        let is_claim = |said: &Statement| said.kind == StatementKind::NoPath;
        !parts.remarks.is_empty() && parts.statements.iter().any(is_claim) && !has_objection
    })
}

/// Returns the one answer that `parts` give, if nothing puts it in doubt.
fn choose(
    parts: &Parts,
    text: &str,
    first_line: u32,
    context: &ReadContext<'_>,
) -> Result<Candidate, Unreadable> {
    let puzzle = context.puzzle;
    let is_empty_line = parts.beginning.is_none() && text.contains(['\n', '\r']);
    if context.asked.is_about_search() {
        choose::without_doubt(search::choose(parts, context)?)
    } else if is_empty_line && puzzle.start() == puzzle.goal() && context.asked != Asked::Solvable {
        // A solver that lists its moves on one line prints an empty one for a solved board.
        Ok(candidates::empty_path(Place { line: first_line, column: 1 }, parts))
    } else {
        let chosen = choose::choose(&candidates::find(parts, context), context);
        chosen.unwrap_or_else(|| Err(candidates::why_none(parts, context)))
    }
}

/// The word at `place` as it is written in `text`, or else the rest of its line.
fn quote(
    text: &str,
    first_line: u32,
    place: Place,
    to_the_end: bool,
    context: &ReadContext<'_>,
) -> Option<String> {
    let source = lines(text).nth(place.line.checked_sub(first_line)? as usize)?;
    let mut line = Line::default();
    Tokenizer::new(context.puzzle.size(), context.blank, context.no_answer)
        .fill(&mut line, place.line, source);
    let word = line.quote(source, place, to_the_end)?;
    Some(word.chars().filter(|character| !character.is_control()).take(LONGEST_QUOTE).collect())
}

/// Whether the text has boards or lines of prose that are no part of `answer`.
fn has_extra_output(answer: &Answer, parts: &Parts) -> bool {
    let (boards, mut used_lines): (usize, Vec<u32>) = match answer {
        Answer::NoPath(place) | Answer::Solvable(place) | Answer::Length(_, place) => {
            (0, vec![place.line])
        }
        Answer::Path(path) => {
            let shown = path.steps.iter().filter(|step| matches!(step.action, Action::Show(_)));
            // A solved board may stand twice, as in the lab format.
            let more = usize::from(path.first.is_some()) + usize::from(path.steps.is_empty());
            (shown.count() + more, candidates::step_places(path).map(|place| place.line).collect())
        }
    };
    used_lines.sort_unstable();
    let mut prose = parts.remarks.iter().filter(|remark| remark.is_prose());
    parts.grids.len() > boards
        || prose.any(|remark| used_lines.binary_search(&remark.place.line).is_err())
}

/// Whether the text states lengths, and none of them is the path's.
fn has_wrong_count(answer: &Answer, parts: &Parts) -> bool {
    let Answer::Path(path) = answer else { return false };
    let kinds = || parts.statements.iter().map(|said| said.kind);
    let states_length = kinds().any(|kind| matches!(kind, StatementKind::Length(_)));
    states_length && kinds().all(|kind| kind != StatementKind::Length(path.steps.len()))
}
