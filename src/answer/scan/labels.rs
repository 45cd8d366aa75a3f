//! Labels such as `initial`, `step 3` and `第三步`, as they stand on one line.

use super::found::Label;
use super::line::{Kind, Line};
use super::words::{Meaning, chinese_digit};
use crate::answer::Place;
use crate::puzzle::Size;

/// A label that is not yet attached to a board.
#[derive(Clone, Copy, Debug)]
pub struct Caption {
    pub label: Label,
    pub place: Place,
    /// `3.`, `(3)` and `move 3` may also be a menu's item or a tile.
    pub is_sure: bool,
}

/// Takes out the `Q3` or `(d)` that begins a line, which is neither a tile nor a move.
pub fn take_question_number(line: &mut Line) {
    let letter = usize::from(line.kind(0) == Some(Kind::Sign('(')));
    let end = match line.kind(letter + 1) {
        Some(Kind::Number(_)) if line.text(letter) == "q" => letter + 2,
        Some(Kind::Sign(')')) if line.text(letter) == "d" && line.meaning(letter + 2).is_some() => {
            letter + 2
        }
        Some(Kind::Sign('.'))
            if line.text(letter) == "d"
                && matches!(line.meaning(letter + 2), Some(Meaning::Direction(_))) =>
        {
            letter + 2
        }
        _ => return,
    };
    line.mark(0..end, Kind::Taken);
}

/// Takes the line's step numbers out of it, so that they are not read as tiles.
pub fn take_step_numbers(line: &mut Line, size: Size) -> Vec<Caption> {
    let mut captions = Vec::new();
    let parentheses_are_labels = parentheses_are_labels(line, size);
    for index in 0..line.tokens.len() {
        let sure = |(number, end)| (number, end, true);
        let unsure = |(number, end)| (number, end, false);
        let counts = || index > 0 && line.meaning(index - 1) == Some(Meaning::Total);
        let found = match line.tokens[index].kind {
            Kind::Word(Meaning::Step) if !counts() => number_after(line, index, size).map(sure),
            Kind::Word(Meaning::Move) if !counts() => {
                let names_a_tile = |&(_, end): &(u32, usize)| line.meaning(end).is_some();
                number_after(line, index, size).filter(|found| !names_a_tile(found)).map(unsure)
            }
            Kind::Word(Meaning::Ordinal) => ordinal(line, index).map(sure),
            Kind::Word(_) if line.text(index) == "s" && line.is_glued(index + 1) => {
                number_after(line, index, size).map(unsure)
            }
            Kind::Sign('(') if parentheses_are_labels => in_parentheses(line, index).map(unsure),
            Kind::Sign(circled @ '①'..='⑳') => {
                Some((circled as u32 - '①' as u32 + 1, index + 1, false))
            }
            Kind::Number(number) if index == 0 => list_number(line, number).map(unsure),
            Kind::Number(number)
                if line.kind_before(index) == Some(Kind::Taken)
                    && line.kind(index + 1) == Some(Kind::Sign(')')) =>
            {
                Some(unsure((number, index + 2)))
            }
            _ => None,
        };
        if let Some((number, end, is_sure)) = found {
            captions.push(Caption {
                label: Label::Step(number),
                place: line.place(index),
                is_sure,
            });
            let colon = usize::from(line.kind(end) == Some(Kind::Sign(':')));
            line.mark(index..end + colon, Kind::Taken);
        }
    }
    captions
}

/// The number after a word such as `step`, and the index after it.
fn number_after(line: &Line, word: usize, size: Size) -> Option<(u32, usize)> {
    let is_mark = |&index: &usize| match line.kind(index) {
        Some(Kind::Sign(':' | '=' | '#' | '_' | '-' | '{' | '.')) => true,
        Some(Kind::Blank) => line.text(index) == "#",
        _ => false,
    };
    let index = word + 1 + (word + 1..word + 3).take_while(is_mark).count();
    let number: u32 = match line.kind(index)? {
        // As many digits as a board has are one.
        _ if line.text(index).len() >= size.cells().max(6) => return None,
        Kind::Number(number @ 0..1_000_000) => number,
        Kind::Packed => line.text(index).strip_prefix('#')?.parse().ok()?,
        _ => return None,
    };
    // In `state: 2 8 3` the number is the first tile of a row.
    let in_row = |at: &usize| is_cell(line, *at) || line.kind(*at) == Some(Kind::Sign(','));
    let first = if line.kind_before(index) == Some(Kind::Blank) { index - 1 } else { index };
    let run = (first..line.tokens.len()).take(size.cells() * 2).take_while(in_row);
    let cells = run.filter(|&at| is_cell(line, at)).count();
    let is_plain_step = line.meaning(word) == Some(Meaning::Step) && index == word + 1;
    let is_tile = !is_plain_step
        && is_cell(line, index)
        && cells.is_multiple_of(size.columns())
        && line.meaning(index + 1).is_none();
    (!is_tile).then_some((number, index + 1))
}

fn is_cell(line: &Line, index: usize) -> bool {
    match line.tokens[index].kind {
        Kind::Number(_) => line.text(index).len() <= 2,
        Kind::Blank => true,
        Kind::Word(Meaning::Gap) => line.text(index).chars().count() == 1,
        _ => false,
    }
}

/// 第3步 or 第二十一步.
fn ordinal(line: &Line, index: usize) -> Option<(u32, usize)> {
    let (number, unit) = match line.kind(index + 1)? {
        Kind::Number(number) => (number, index + 2),
        _ => chinese_number(line, index + 1)?,
    };
    matches!(line.meaning(unit)?, Meaning::Moves | Meaning::Move).then_some((number, unit + 1))
}

/// A Chinese numeral below 1,000, and the index after it.
pub fn chinese_number(line: &Line, index: usize) -> Option<(u32, usize)> {
    let digits = (index..line.tokens.len()).take(5).map_while(|at| chinese_digit(line.text(at)));
    let (mut total, mut last, mut end) = (0, 0, index);
    for digit in digits {
        (total, last) = if digit >= 10 { (total + last.max(1) * digit, 0) } else { (total, digit) };
        end += 1;
    }
    (end > index).then_some((total + last, end))
}

fn in_parentheses(line: &Line, open: usize) -> Option<(u32, usize)> {
    if !line.is_glued(open + 1) || !line.is_glued(open + 2) {
        return None;
    }
    match (line.kind(open)?, line.kind(open + 1)?, line.kind(open + 2)?) {
        (Kind::Sign('('), Kind::Number(number @ 0..100), Kind::Sign(')')) => {
            Some((number, open + 3))
        }
        _ => None,
    }
}

/// Whether `(3)` on this line is a label, and not a marked tile as in `2 (8) 3` or `(2)(8)(3)`.
fn parentheses_are_labels(line: &Line, size: Size) -> bool {
    let indices = 0..line.tokens.len();
    let numbers: Vec<u32> =
        indices.clone().filter_map(|index| in_parentheses(line, index)).map(|(n, _)| n).collect();
    if numbers.is_empty() || !numbers.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1) {
        return false;
    }
    let cells = indices.filter(|&index| is_cell(line, index)).count();
    let is_packed_row = line.kind(3) == Some(Kind::Sign('(')) && line.is_glued(3);
    let has_board = cells > size.cells() && in_parentheses(line, 0).is_some();
    !is_packed_row && (cells == numbers.len() || has_board || !cells.is_multiple_of(size.columns()))
}

/// `3.`, `3)` or `3:` at the line's start.
fn list_number(line: &Line, number: u32) -> Option<(u32, usize)> {
    let text = line.text(0);
    let next_is_numpy = line.tokens.len() > 1 && is_cell(line, 1) && line.text(1).ends_with('.');
    match line.kind(1) {
        _ if text.len() > 4 => None,
        Some(Kind::Sign(')' | ':')) => Some((number, 2)),
        Some(_) if text.ends_with('.') && !next_is_numpy => Some((number, 1)),
        None if text.ends_with('.') && text.len() == 2 => Some((number, 1)),
        _ => None,
    }
}

/// A number that begins a table's row, before the board in that row.
pub fn leading_number(line: &Line) -> Option<Caption> {
    let index = line.tokens.iter().position(|token| !matches!(token.kind, Kind::Sign(_)))?;
    let Kind::Number(number) = line.tokens[index].kind else { return None };
    Some(Caption { label: Label::Step(number), place: line.place(index), is_sure: false })
}

/// The words that call a board the start or the goal. A prompt or `starting search` does not.
pub fn start_and_goal(line: &Line) -> impl Iterator<Item = Caption> {
    let has_board = line.tokens.iter().any(|token| token.kind == Kind::Board);
    let is_label = !line.is_prose() || has_board && line.meanings().all(|m| m != Meaning::Prompt);
    (0..line.tokens.len()).filter(move |_| is_label).filter_map(|index| {
        let label = match line.meaning(index)? {
            Meaning::Start => Label::Start,
            Meaning::Goal => Label::Goal,
            _ => return None,
        };
        let is_activity = line.meaning(index + 1).is_some() && line.text(index + 1) == "search";
        (!is_activity).then(|| Caption { label, place: line.place(index), is_sure: true })
    })
}
