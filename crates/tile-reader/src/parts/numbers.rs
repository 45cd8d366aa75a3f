//! Numbers that are no tiles: the length, and statistics.
//!
//! A number counts the [`Length`], a [`Total`] that may be the length, or some other [`Statistic`].

use std::ops::Range;

use tile_core::answer::MoveCost;

use super::wording::DIRECTIONS;
use super::{Statement, StatementKind};
use crate::tokens::Meaning::{self, *};
use crate::tokens::{CONNECTOR, Kind, Line, Meanings, Role};

/// A number's name is sought among this many tokens before it.
const LONGEST_NAME: usize = 12;

/// The words that make a number something other than the length.
const NOT_LENGTH: &[Meaning] = &[Statistic, Searched, Trace, Parity, Limit];

/// The words in a number's name that do not tell what it counts.
const VAGUE: Meanings =
    Meanings::of(&[Filler, Then, Shortest, Correct, Pointer, Finding, Existing]);

/// A name with one of these in it calls its number a cost.
const COST_WORDS: [&str; 6] = ["cost", "expense", "代价", "代價", "花费", "成本"];

/// Explains each number that has a unit after it or a name before it.
pub fn read_named(line: &mut Line, move_cost: MoveCost, statements: &mut Vec<Statement>) {
    if line.meanings.is_empty() && !line.whole_text().contains('=') {
        return;
    }
    for index in line.all() {
        let Some((value, end)) = figure_at(line, index) else { continue };
        let name = name_before(line, index);
        let by_unit = by_unit(line, index, end, name.clone());
        let by_name = || Some((by_name(line, index, end, name.clone())?, end));
        let words = || String::from_iter(name.clone().map(|at| line.text(at)));
        let is_cost = move_cost == MoveCost::Tile
            && by_unit.is_none()
            && !line.free_meanings(name.clone()).has_any(NOT_LENGTH)
            && COST_WORDS.iter().any(|word| words().contains(word));
        let as_cost = is_cost.then_some((Total, end));
        let Some((quantity, end)) = as_cost.or(by_unit).or_else(by_name) else { continue };
        let kind = match (quantity, line.text(index)) {
            (Length, "-1") => Some(StatementKind::NoPath),
            (Total, "-1") => Some(StatementKind::Denial),
            _ if is_cost => value.map(StatementKind::Cost),
            (Length, _) => value.map(StatementKind::Length),
            (Total, _) => value.map(StatementKind::Total),
            _ => None,
        };
        statements.extend(kind.map(|kind| Statement { kind, place: line.place(index) }));
        line.tokens[index..end].iter_mut().for_each(|token| token.role = Some(Role::Statistic));
        if is_variable(line, index) {
            line.explain(index - 2..index, Role::Statistic);
        }
        // These words of the name could mislead a later reader, as in `Nodes left: 5`.
        for at in name.clone() {
            let is_key = at + 1 == name.end && name.end < index;
            let is_leftover = line.means(at, &[Left]) && line.follows(at, &[Statistic]);
            let is_name = line.means(at, &[Statistic, Searched, Trace]) || is_leftover;
            if is_name || is_key && line.means(at, &[Letter, Unknown]) {
                line.explain_one(at, Role::Statistic);
            }
        }
    }
}

/// Reads a number that is all that the line says, apart from a prompt or words such as `it is`.
pub fn read_lone(line: &mut Line, statements: &mut Vec<Statement>) {
    let is_sign = |index: &usize| matches!(line.tokens[*index].kind, Kind::Sign(_));
    let Some(index) = line.all().rfind(|index| !is_sign(index)) else { return };
    let is_open = |at: usize| matches!(line.tokens[at].role, None | Some(Role::Move | Role::Row));
    let is_other_item = |at: usize| {
        let is_item = !line.tokens[at].is_word_or_sign() || line.means(at, DIRECTIONS);
        is_open(at) && is_item && !line.is_sign(at, &['-', '*'])
    };
    let names_a_tile = line.meanings.has_any(&[Tile, Going, Move]) && !line.meanings.has(Prompt);
    if !is_open(index) || names_a_tile || (0..index).any(is_other_item) {
        return;
    }
    let kind = match line.number_at(index) {
        Some((value, _)) if !line.is_negative(index) => StatementKind::LoneNumber(value as usize),
        None if line.text(index) == "-1" => StatementKind::NoPath,
        _ => return,
    };
    statements.push(Statement { kind, place: line.place(index) });
    line.explain_one(index, Role::Statistic);
}

/// The figure at `index`, with its value if that can be a length, and the index after it.
fn figure_at(line: &Line, index: usize) -> Option<(Option<usize>, usize)> {
    let token = line.tokens.get(index).filter(|it| matches!(it.role, None | Some(Role::Row)))?;
    let Some((value, end)) = line.number_at(index) else {
        let is_figure = matches!(token.kind, Kind::Decimal | Kind::Packed);
        return (is_figure || line.text(index) == "-1").then_some((None, index + 1));
    };
    let has_three_digits = |at: usize| line.text(at).trim_end_matches('.').len() == 3;
    let is_group = |at| line.is_glued(at) && line.is_spare_number(at) && has_three_digits(at);
    let commas = (end..).step_by(2).take_while(|&at| line.is_sign(at, &[',']) && is_group(at + 1));
    let thousands = commas.take(8).count();
    let is_exact = !line.is_negative(index) && thousands == 0;
    Some((is_exact.then_some(value as usize), end + 2 * thousands))
}

/// The words before a number, back to the last number or the beginning of their clause.
fn name_before(line: &Line, number: usize) -> Range<usize> {
    let is_mark = |index: &usize| line.is_sign(*index, &[':', '=', '"', '\'', '#', '\t', '*']);
    let end = number - (0..number).rev().take(4).take_while(is_mark).count();
    // In `time (s): 3` the brackets are a part of the name.
    let is_in_name = |&index: &usize| {
        let token = &line.tokens[index];
        let is_bracket = line.is_sign(index, &['(', ')']) && end < number;
        let is_taken = matches!(token.role, Some(Role::Statistic | Role::StepNumber));
        is_bracket || token.is_word_or_sign() && !is_taken && !line.ends_clause(index)
    };
    end - (0..end).rev().take(LONGEST_NAME).take_while(is_in_name).count()..end
}

/// Returns what the number counts by the word after it, and the index after that word.
fn by_unit(line: &Line, index: usize, end: usize, name: Range<usize>) -> Option<(Meaning, usize)> {
    let is_adjective =
        line.means(end, &[Shortest, Correct, Total]) && line.means(end + 1, &[Moves, Statistic]);
    let unit = end + usize::from(is_adjective || line.is_sign(end, &['-']) && line.is_glued(end));
    // `The first 3 moves` are only a part of the path.
    let is_part = |at| line.is_spare_number(at) || line.is_word(at, &["first", "last", "前"]);
    let names_next = line.is_sign(unit + 1, &[':', '=']) && line.number_at(unit + 2).is_some();
    if index > 0 && is_part(index - 1) || line.ends_sentence(end - 1) || names_next {
        return None;
    }
    let counts_moves = match line.meaning(unit) {
        Some(Move | Step) => matches!(line.number_at(index), Some((1, _))) || unit > end,
        Some(Times) => line.meanings.has(Going) && !line.meanings.has_any(DIRECTIONS),
        other => other == Some(Moves),
    };
    let is_other_unit = line.means(unit, &[Unit, Parity])
        || line.means(unit, &[Statistic, Searched]) && name.end == index
        || line.is_word(unit, &["s", "tiles"])
        || line.is_sign(unit, &['%']);
    let counts_moves = counts_moves && !belongs_to_a_move(line, index, unit);
    let is_search = line.means(unit + 1, &[Searched]);
    let is_other = || is_search || line.free_meanings(name).has_any(NOT_LENGTH);
    let quantity = if counts_moves && !is_other() { Length } else { Statistic };
    (counts_moves || is_other_unit).then_some((quantity, unit + 1))
}

/// Whether `2 steps` says how far a move goes, or `6 moves` what a tile does.
fn belongs_to_a_move(line: &Line, number: usize, unit: usize) -> bool {
    let is_past_verbs = |index: &usize| !line.means(*index, &[Going]);
    let before = (0..number).rev().take(4).find(is_past_verbs);
    let after = (unit + 1..unit + 4).find(is_past_verbs);
    before.is_some_and(|index| line.means(index, &[Up, Down, Left, Right, Tile]))
        || after.is_some_and(|index| line.means(index, DIRECTIONS))
}

/// Returns what the number counts by the words before it.
fn by_name(line: &Line, index: usize, end: usize, name: Range<usize>) -> Option<Meaning> {
    let has_colon = (name.end..index).any(|at| line.is_sign(at, &[':', '=']));
    let meanings = name.clone().filter_map(|at| line.meaning(at));
    let nearest = meanings.clone().rfind(|&it| !VAGUE.has(it) && (has_colon || it != Unknown));
    let words: Meanings = meanings.collect();
    let is_last = line.ends_clause(end - 1) || line.kind(end).is_none() || line.ends_clause(end);
    let is_in_text = line.meaning(index).is_some() && !is_last;
    let may_be_tile = line.means(end, DIRECTIONS) || words.has_any(&[Tile, Move]);
    match nearest {
        _ if is_variable(line, index) => Some(Statistic),
        _ if line.kind(index) == Some(Kind::Decimal) => Some(Statistic),
        _ if line.tokens[index].is_cell() || begins_list(line, end) || is_in_text => None,
        // The `1` of `Solution 1:` tells it from others.
        _ if line.is_sign(end, &[':']) && !has_colon => Some(Statistic),
        _ if words.has_any(NOT_LENGTH) && !words.has(Prompt) => Some(Statistic),
        Some(Length | Moves | Goal) if words.has(Length) => Some(Length),
        Some(Statistic | Searched | Parity | Limit | Letter | Method) => Some(Statistic),
        _ if may_be_tile && !words.has(Total) => None,
        Some(Moves | Solution) => Some(Length),
        _ if words.has(Moves) && has_colon => Some(Length),
        Some(Total) if !line.free_meanings(name).has(Unknown) => Some(Total),
        None | Some(Start | Goal | State) => None,
        Some(word) => ((word == Total || has_colon) && !words.has(Prompt)).then_some(Statistic),
    }
}

/// Whether the number at `index` is the value in `d = 5`, where the `d` is no move.
fn is_variable(line: &Line, index: usize) -> bool {
    let is_move = |back: usize| index >= back && line.kind(index - back) == Some(Kind::MoveLetters);
    is_move(2) && !is_move(3) && line.text(index - 2).len() == 1 && line.is_sign(index - 1, &['='])
}

/// Whether another number without a name follows, so that this one begins a list.
fn begins_list(line: &Line, end: usize) -> bool {
    let is_between = |&index: &usize| {
        line.is_sign(index, &[',', ';', '-', '→', '\'', '"', CONNECTOR])
            || line.means(index, &[Filler, Then, Going, Tile, Move, Up, Down, Left, Right])
    };
    let has_unit = |at: usize| line.means(at + 1, &[Moves, Unit, Statistic, Searched]);
    let next = (end..end + 6).find(|index| !is_between(index));
    next.is_some_and(|next| line.is_spare_number(next) && !has_unit(next))
}
