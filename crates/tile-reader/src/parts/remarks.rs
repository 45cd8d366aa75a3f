//! What is left on a line when every reader has had its turn.

use std::ops::Range;

use tile_core::answer::Place;

use super::{MoveNotation, Objection, Remark, Title};
use crate::tokens::Meaning::*;
use crate::tokens::{BACK_CONNECTOR, CONNECTOR, Kind, Line, Meanings, Role};

/// The words that are never harmless where no reader has explained them.
const NEED_EXPLAINING: Meanings = Meanings::of(&[
    Not, No, Condition, Whether, Doubt, Contrast, Rejection, NoAnswer, Failure, GaveUp, Qualifier,
    Example, Unknown,
]);

/// The signs that change nothing in a list of moves.
const PUNCTUATION: &str = ",;:.!。()[]{}\"'-─|*#_/=>&\t「」✓✔✅";

/// A line of at most this many tokens can only be about its neighbour: `not really`.
const SHORT_LINE: usize = 4;

/// Returns the remark of a line that has words or an unexplained token.
pub fn of_line(line: &Line, has_step_number: bool) -> Option<Remark> {
    let has_cells = line.has_cells();
    let is_harmless = |index: usize| {
        let is_number = line.number_at(index).is_some() && !is_article(line, index);
        match line.free(index) {
            Some(Kind::Word(meaning)) if NEED_EXPLAINING.has(meaning) => false,
            Some(Kind::Sign('?' | char::REPLACEMENT_CHARACTER) | Kind::MoveLetters) => false,
            // Beside a board, a number is a column of its table.
            Some(_) if is_number => has_cells,
            _ => true,
        }
    };
    let is_negation = |&index: &usize| {
        line.tokens[index].role == Some(Role::Claim) && line.means(index, &[Not, No, NoAnswer])
    };
    let narrowed = || narrowing(line, line.all().find(is_negation)? + 1);
    let unexplained = line.all().find(|&index| !is_harmless(index)).or_else(narrowed);
    let is_worded = |index: usize| {
        line.meaning(index).is_some() && line.tokens[index].role != Some(Role::StepNumber)
    };
    let is_odd_arrow = |index: usize| line.is_sign(index, &['↖', '↗', '↘', '↙']);
    if unexplained.is_none() && !line.all().any(|index| is_worded(index) || is_odd_arrow(index)) {
        return None;
    }
    let may_be_move = |&at: &usize| line.is_free_word(at, &[Qualifier, Twice]) || is_odd_arrow(at);
    let possible_move = line.all().find(may_be_move).or(unexplained.filter(|_| has_step_number));
    let last = line.all().rfind(|&index| !line.is_sign(index, &['[', '*', '(', ')']));
    let is_heading = last.is_some_and(|last| line.is_sign(last, &[':']));
    Some(Remark {
        line: line.number,
        words: line.meanings,
        unexplained: unexplained.map(|index| line.place(index)),
        objection: unexplained.and_then(|index| objection(line, index)),
        possible_move: possible_move.map(|index| line.place(index)),
        title: title(line, is_heading || has_cells),
        is_heading,
        is_short: line.tokens.len() <= SHORT_LINE,
    })
}

/// Finds dots that stand alone, or after a move or a board. The dots of `Solving...` leave nothing
/// out, and more than six dots are a ruled line.
pub fn ellipsis(line: &Line) -> Option<Place> {
    let is_dots = |index: usize| {
        line.is_sign(index, &['…', '⋯', '⋮'])
            || line.is_sign(index, &['.']) && (3..=6).contains(&line.text(index).len())
    };
    let dots = line.all().find(|&index| is_dots(index))?;
    let before = line.tokens[..dots].iter().rfind(|token| !matches!(token.kind, Kind::Sign(_)));
    let follows_step =
        before.is_none_or(|token| matches!(token.role, Some(Role::Move | Role::Board)));
    follows_step.then(|| line.place(dots))
}

/// The first token from `from` to the end of its clause that may narrow the answer before it, or
/// dots that may stand for more.
pub fn narrowing(line: &Line, from: usize) -> Option<usize> {
    let is_in_clause = |&index: &usize| {
        let is_dots = line.text(index).starts_with("..");
        is_dots || !line.ends_clause(index) && !matches!(line.text(index), "and" | "which")
    };
    let is_in_list = line.has_role(Role::Move);
    let may_narrow = |&index: &usize| match line.free(index) {
        Some(Kind::Word(Method)) => !is_in_list,
        Some(Kind::Word(word)) => word == Ordinary,
        Some(_) => is_in_list && line.text(index).starts_with(".."),
        None => false,
    };
    line.onwards(from).take_while(is_in_clause).find(may_narrow)
}

/// The strongest word of negation, doubt or rejection that nothing has explained.
fn objection(line: &Line, unexplained: usize) -> Option<Objection> {
    // `Final answer: see the photo` takes the place of any answer before it.
    let names_answer = |index: usize| {
        let is_named = line.text(index).ends_with("answer") || line.text(index).ends_with("答案");
        is_named && line.is_sign(index + 1, &[':']) && !line.has_role(Role::Move)
    };
    if (0..unexplained).any(names_answer) {
        let place = line.place(unexplained);
        return Some(Objection { word: Rejection, place, is_about_answer: true });
    }
    if !line.meanings.meets(Meanings::OBJECTIONS) {
        return None;
    }
    let of_clause = |clause: Range<usize>| {
        let is_about_answer =
            line.free_meanings(clause.clone()).has_any(&[Pointer, Writer, Solution, Goal]);
        clause.filter_map(move |index| {
            let Kind::Word(word) = line.free(index)? else { return None };
            let place = line.place(index);
            Meanings::OBJECTIONS.has(word).then_some(Objection { word, place, is_about_answer })
        })
    };
    // Of equally strong objections, the first counts.
    let objections = line.clauses(line.all()).into_iter().flat_map(of_clause);
    objections.min_by_key(|objection| (objection.word != Rejection, !objection.is_about_answer))
}

/// Whether the token is the `one` of `one solution is`.
fn is_article(line: &Line, index: usize) -> bool {
    matches!(line.text(index), "one" | "single" | "一") && line.meaning(index + 1).is_some()
}

/// The first token that has no place in a list of moves, on a line whose moves have been read.
pub fn unexplained_among_moves(line: &Line, notation: MoveNotation) -> Option<Place> {
    let is_beside_letters = |at: usize| {
        let is_last = at + 1 == line.tokens.len();
        at > 0 && line.is_move_letter(at - 1) && (is_last || line.is_move_letter(at + 1))
    };
    let is_harmless = |&index: &usize| {
        let token = &line.tokens[index];
        match (token.role, token.kind) {
            // `UULDR is impossible` offers no path.
            (Some(Role::Claim), Kind::Word(meaning)) => !NEED_EXPLAINING.has(meaning),
            (Some(Role::Row), _) => notation == MoveNotation::Tiles,
            (Some(_), _) => true,
            (None, Kind::Word(Letter | Twice)) => false,
            (None, Kind::Word(Numeral)) => is_article(line, index),
            (None, Kind::Word(_)) if line.text(index).len() == 1 => !is_beside_letters(index),
            (None, Kind::Word(meaning)) => !NEED_EXPLAINING.has(meaning),
            (None, Kind::Sign(CONNECTOR | BACK_CONNECTOR)) => true,
            (None, Kind::Sign(sign)) => PUNCTUATION.contains(sign),
            (None, Kind::Blank) => line.text(index) != "-1",
            (None, _) => false,
        }
    };
    line.all().find(|index| !is_harmless(index)).map(|index| line.place(index))
}

/// The last word that can be a title decides: `input: ... path:`.
fn title(line: &Line, introduces_boards: bool) -> Option<Title> {
    let is_bare = line.tokens.len() <= SHORT_LINE && !line.has_role(Role::Statistic);
    let begins_caption = |index: usize| index == 0 && line.text(0).ends_with("ing");
    let is_free = |index: usize| line.free(index).is_some();
    let title_of = |index: usize| match line.meaning(index)? {
        Example => Some(Title::Example),
        Instance if introduces_boards || line.meanings.has(Prompt) => Some(Title::Example),
        Prompt => Some(Title::Prompt),
        Solution => Some(Title::Answer),
        Method if !line.meanings.has_any(&[Prompt, Trace, Searched]) => Some(Title::Answer),
        Trace if is_free(index) || introduces_boards || begins_caption(index) => Some(Title::Trace),
        Searched if is_free(index) && (introduces_boards || is_bare) => Some(Title::Trace),
        _ => None,
    };
    let title = line.all().rev().find_map(title_of)?;
    // `Example output:` is still an example.
    let example = line.all().rfind(|&index| line.means(index, &[Example]));
    let colons = example.map(|from| line.onwards(from).filter(|&at| line.is_sign(at, &[':'])));
    Some(if colons.is_some_and(|colons| colons.count() <= 1) { Title::Example } else { title })
}
