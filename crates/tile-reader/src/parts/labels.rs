//! Finds labels such as `initial`, `step 3` and `第三步`, and gives each board its label and title.
//!
//! Any text up to a `:` or a `?` is a prompt or a label too, whatever its words. Such text never
//! explains a word of negation, doubt or rejection, and it hides no move and no claim.

use std::ops::Range;

use tile_core::answer::Place;
use tile_core::puzzle::Size;

use super::wording::DIRECTIONS;
use super::{Fragment, FragmentKind, Grid, Label, Parts, Remark, cells, take_while};
use crate::tokens::Meaning::{self, *};
use crate::tokens::{Kind, Line, Meanings, Role, split_after};

/// More sentences than this part a step number from the board below it.
const MOST_SENTENCES_IN_A_STEP: usize = 6;

/// A label that is not yet attached to a board.
#[derive(Clone, Copy, Debug)]
pub struct WrittenLabel {
    pub kind: Label,
    pub place: Place,
    /// `3.`, `(3)` and `move 3` may also be a menu's item or a tile.
    pub is_sure: bool,
}

/// Explains the line's step numbers, so that they are not read as tiles.
pub fn read_step_numbers(line: &mut Line, size: Size) -> Vec<WrittenLabel> {
    // Most lines are rows of digits.
    if line.tokens.iter().all(|token| token.is_number() && token.span.len() == 1) {
        return Vec::new();
    }
    // The `Q3` or `(d)` that begins a line names a question, and is neither a tile nor a move.
    let letter = line.skip(0, &['(']);
    let has_words = matches!(line.kind(letter + 2), Some(Kind::Word(_) | Kind::MoveLetters));
    let is_letter = || line.text(letter).parse().is_ok_and(char::is_lowercase);
    let is_item = line.is_sign(letter + 1, &['.']) && line.means(letter + 2, DIRECTIONS);
    let is_numbered = line.is_word(letter, &["q"]) && line.is_spare_number(letter + 1);
    if is_numbered || (is_item || has_words && line.is_sign(letter + 1, &[')'])) && is_letter() {
        line.explain(0..letter + 2, Role::Label);
    }
    let parentheses_are_labels = parentheses_are_labels(line, size);
    let (mut labels, mut latest) = (Vec::new(), 0);
    for index in line.all() {
        let Some(kind) = line.free(index) else { continue };
        let is_short_form = line.is_word(index, &["s"]) && line.is_glued(index + 1);
        let number = match kind {
            _ if line.follows(index, &[Total, Length]) => None,
            _ if kind == Kind::Word(Step) || is_short_form => number_after(line, index, size),
            Kind::Word(Move | State) if !line.meanings.has(Prompt) => {
                number_after(line, index, size).filter(|&(_, end)| !names_a_tile(line, index, end))
            }
            Kind::Word(Ordinal) => ordinal(line, index),
            Kind::Sign('(') if parentheses_are_labels => in_parentheses(line, index),
            Kind::Sign(sign @ '①'..='⑳') => Some((sign as u32 - '①' as u32 + 1, index + 1)),
            Kind::Number(number @ 0..10_000) => list_number(line, index, number, latest),
            _ => None,
        };
        let Some((number, end)) = number else { continue };
        let is_sure = matches!(kind, Kind::Word(Step | Ordinal));
        labels.push(WrittenLabel { kind: Label::Step(number), place: line.place(index), is_sure });
        line.explain(index..line.skip(end, &[':']), Role::StepNumber);
        latest = number;
    }
    labels
}

/// Whether the number that ends before `end` is a tile, as in `move 6 down` or `move 6, 8, 2`.
fn names_a_tile(line: &Line, word: usize, end: usize) -> bool {
    let is_blank = |at: usize| matches!(line.kind(at), Some(Kind::Number(0) | Kind::Blank));
    let is_in_sentence = word > 0 && line.kind(end).is_some() && !line.is_sign(end, &[':', ')']);
    let is_in_list = line.is_sign(end, &[',']) || line.number_at(end).is_some() || is_in_sentence;
    let has_board = line.onwards(end).take(64).any(is_blank);
    line.meaning(end).is_some() || line.means(word, &[Move]) && is_in_list && !has_board
}

/// The `3.`, `3)` or `3:` that begins a line, or the next number in `1. up 2. up` or `1) 2)`.
fn list_number(line: &Line, index: usize, number: u32, latest: u32) -> Option<(u32, usize)> {
    let end = line.skip(index + 1, if index == 0 { &[')', ':'] } else { &[')'] });
    let has_point = |at: usize| line.kind(at).is_some() && line.text(at).ends_with('.');
    // `1. 2. 3.` is a row from NumPy, and `23.` alone is a row with its blank.
    let is_numpy = has_point(1) && is_cell(line, 1) && line.tokens.len() > 2;
    let is_row = is_numpy || line.tokens.len() == 1 && number > 9;
    let is_before_move = line.kind(end) == Some(Kind::MoveLetters) || line.means(end, DIRECTIONS);
    let counts_on = number == latest.saturating_add(1) && is_before_move;
    let is_next = || counts_on || end > index + 1 && line.tokens[index - 1].role.is_some();
    let is_label = if index == 0 { !is_row } else { is_next() };
    ((end > index + 1 || has_point(index)) && is_label).then_some((number, end))
}

/// The number after a word such as `step`, and the index after it.
fn number_after(line: &Line, word: usize, size: Size) -> Option<(u32, usize)> {
    let is_dash = |at: usize| matches!(line.kind(at), Some(Kind::Sign('_' | '-' | '.')));
    let is_mark = |&at: &usize| is_dash(at) || line.is_sign(at, &[':', '=', '#', '{', '"']);
    let index = word + 1 + (word + 1..word + 4).take_while(is_mark).count();
    let number = match line.kind(index)? {
        // A number with as many digits as a board has cells is a board.
        _ if line.text(index).len() >= size.cells().max(6) => return None,
        Kind::Number(number) => number,
        Kind::Packed => line.text(index).strip_prefix('#')?.parse().ok()?,
        _ => return None,
    };
    // In `state: 2 8 3` the number is the first tile of a row.
    let first = index - usize::from(line.kind_before(index) == Some(Kind::Blank));
    let items = line.onwards(first).take(size.cells() * 2).filter(|&at| !line.is_sign(at, &[',']));
    let cells = items.take_while(|&at| is_cell(line, at)).count();
    let is_plain_step = line.meaning(word) == Some(Step) && index == word + 1;
    let is_row = cells > 0 && cells.is_multiple_of(size.columns());
    let is_tile = is_row && line.meaning(index + 1).is_none();
    (is_plain_step || !is_tile).then_some((number, index + 1))
}

fn is_cell(line: &Line, index: usize) -> bool {
    cells::value(line.tokens[index].kind).is_some() && line.text(index).chars().count() <= 2
}

/// 第3步 or 第二十一步.
fn ordinal(line: &Line, index: usize) -> Option<(u32, usize)> {
    let (number, unit) = line.number_at(index + 1)?;
    let is_step = line.means(unit, &[Moves, State]) || line.is_word(unit, &["次"]);
    is_step.then_some((number, unit + 1))
}

/// The number in `(3)`, and the index after it.
fn in_parentheses(line: &Line, open: usize) -> Option<(u32, usize)> {
    let Kind::Number(number @ 0..100) = line.kind(open + 1)? else { return None };
    let is_enclosed = line.is_sign(open, &['(']) && line.is_sign(open + 2, &[')']);
    let is_tight = line.is_glued(open + 1) && line.is_glued(open + 2);
    (is_enclosed && is_tight).then_some((number, open + 3))
}

/// Whether `(3)` on this line is a label, and not a marked tile as in `2 (8) 3` or `(2)(8)(3)`.
fn parentheses_are_labels(line: &Line, size: Size) -> bool {
    let numbers = Vec::from_iter(line.all().filter_map(|at| Some(in_parentheses(line, at)?.0)));
    let is_row = |cells: usize| cells <= size.cells() && cells.is_multiple_of(size.columns());
    let cells = || line.all().filter(|&index| is_cell(line, index)).count();
    let is_in_row = || cells() > numbers.len() && is_row(cells());
    let are_in_order = numbers.array_windows().all(|[one, next]| one.abs_diff(*next) == 1);
    // The number in `up (2)` may be a count of repeats.
    let first = line.all().find(|&at| in_parentheses(line, at).is_some()).unwrap_or(0);
    let follows_move = first > 0 && may_be_answer(line, first - 1);
    !numbers.is_empty()
        && are_in_order
        && !follows_move
        && !is_in_row()
        && !line.whole_text().contains(")(")
}

/// A number that begins a table's row, before the board in that row.
pub fn leading_number(line: &Line) -> Option<WrittenLabel> {
    let index = line.tokens.iter().position(|token| !matches!(token.kind, Kind::Sign(_)))?;
    let Kind::Number(number) = line.free(index)? else { return None };
    Some(WrittenLabel { kind: Label::Step(number), place: line.place(index), is_sure: false })
}

/// The words that call a board the start or the goal. A prompt or `starting search` does not.
pub fn start_and_goal(line: &Line) -> impl Iterator<Item = WrittenLabel> {
    let is_plain = line.meanings.is_within(Meanings::LIGHT.with(Unit));
    let is_label = is_plain || line.has_cells() && !line.meanings.has(Prompt);
    line.all().filter(move |&at| is_label && line.means(at, &[Start, Goal])).map(|index| {
        let kind = if line.means(index, &[Start]) { Label::Start } else { Label::Goal };
        WrittenLabel { kind, place: line.place(index), is_sure: true }
    })
}

/// Gives each board its label and title. A sure step number that no board takes becomes a fragment.
pub fn attach(parts: &mut Parts, mut labels: &[WrittenLabel]) {
    let are_below = labels_stand_below(&parts.grids, labels);
    let mut grids = std::mem::take(&mut parts.grids);
    let mut bands = grids.chunk_by_mut(|one, next| one.place.line == next.place.line).peekable();
    let (mut unsure, mut top, mut bottom) = (Vec::new(), 0, 0);
    while let Some(band) = bands.next() {
        let line = band[0].place.line;
        band[0].title = parts.remarks_on(top + 1, line).iter().rev().find_map(|it| it.title);
        band[0].follows_prose = parts.remarks_between(bottom, line).iter().any(Remark::is_prose);
        (top, bottom) = (line, band[0].last_line);

        let next_top = bands.peek().map_or(u32::MAX, |next| next[0].place.line);
        let above = take_while(&mut labels, |label| label.place.line < top);
        let beside = take_while(&mut labels, |label| label.place.line <= bottom);
        let is_above_next = |label: &WrittenLabel| label.place.line < next_top;
        let outside = if are_below { take_while(&mut labels, is_above_next) } else { above };
        let near = outside.iter().filter(|label| reaches(label, outside, top, parts));
        let numbers_rows = bottom > top && band.len() == 1 && steps(beside).count() > 1;
        let beside = if numbers_rows { &[] } else { beside };
        let chosen = choose(beside, &Vec::from_iter(near.copied()), band.len());
        let unused = steps(outside).filter(|step| chosen.iter().all(|used| used.kind != step.kind));
        parts.fragments.extend(unused.take_while(|_| band.len() == 1).filter_map(empty_step));
        for (grid, label) in band.iter_mut().zip(chosen) {
            grid.label = Some(label.kind);
            grid.label_place = Some(label.place).filter(|place| place.line < top);
            unsure.extend((!label.is_sure).then_some(grid));
        }
    }
    if !count_in_order(&Vec::from_iter(unsure.iter().filter_map(|grid| grid.label))) {
        unsure.into_iter().for_each(|grid| grid.label = None);
    }
    parts.fragments.extend(steps(labels).filter(|_| !grids.is_empty()).filter_map(empty_step));
    parts.grids = grids;
}

/// Whether one of the labels `outside` a board is for that board, which begins on the line `top`.
/// `initial` labels only a board that follows it at once. A step may be explained first, but the
/// steps of an algorithm are not those of a later board.
fn reaches(label: &WrittenLabel, outside: &[WrittenLabel], top: u32, parts: &Parts) -> bool {
    let (since, last) = (parts.remarks_between(label.place.line, top), outside[outside.len() - 1]);
    let is_cut_off = || match label.kind {
        Label::Step(_) => last.kind == Label::Start && last.place.line > label.place.line,
        _ => since.iter().any(Remark::is_prose),
    };
    since.len() <= MOST_SENTENCES_IN_A_STEP && !is_cut_off()
}

fn steps(labels: &[WrittenLabel]) -> impl DoubleEndedIterator<Item = WrittenLabel> {
    labels.iter().copied().filter(|label| matches!(label.kind, Label::Step(_)))
}

fn empty_step(step: WrittenLabel) -> Option<Fragment> {
    step.is_sure.then_some(Fragment { kind: FragmentKind::EmptyStep, place: step.place })
}

/// Returns a label for each of `count` boards that stand side by side, or no label at all.
fn choose(beside: &[WrittenLabel], outside: &[WrittenLabel], count: usize) -> Vec<WrittenLabel> {
    let nearest = outside.chunk_by(|one, next| one.place.line == next.place.line).next_back();
    let groups = [beside, nearest.unwrap_or_default()].into_iter();
    if count > 1 {
        let mut options = groups.flat_map(|labels| [labels.to_vec(), steps(labels).collect()]);
        return options.find(|labels| labels.len() == count).unwrap_or_default();
    }
    let number = steps(outside).chain(steps(beside)).max_by_key(|label| label.is_sure);
    let words = groups.into_iter().find(|words| !words.is_empty()).unwrap_or_default();
    let word = words.first().filter(|first| words.iter().all(|word| word.kind == first.kind));
    Vec::from_iter(number.or(word.copied()))
}

/// Whether the step numbers follow their boards: one follows the last board, and the first
/// follows a board without a label.
fn labels_stand_below(grids: &[Grid], labels: &[WrittenLabel]) -> bool {
    let steps = Vec::from_iter(steps(labels));
    let ([.., before, last], Some(final_grid)) = (&steps[..], grids.last()) else { return false };
    let above = grids.iter().take_while(|grid| grid.last_line < steps[0].place.line).last();
    let is_first = |grid: &Grid| grid.is_start || grid.place.line == grids[0].place.line;
    let begins_below = above.is_some_and(is_first) && labels[0].place.line > grids[0].place.line;
    begins_below && last.place > final_grid.end() && count_in_order(&[before.kind, last.kind])
}

/// Whether most of the numbers count up or down by one, as step numbers do and tiles do not.
fn count_in_order(labels: &[Label]) -> bool {
    let number = |label: &Label| label.number().map_or(0, i64::from);
    let rises = labels.array_windows().map(|[one, next]| number(next) - number(one));
    [1, -1].iter().any(|step| rises.clone().filter(|rise| rise == step).count() * 2 > rises.len())
}

/// A prompt has a word such as `enter`. It may offer choices, so it also explains `or` and `if`.
pub fn read_prompts(line: &mut Line) {
    if !line.meanings.has(Prompt) {
        return;
    }
    // The moves in `Enter moves, such as UDL:` are a part of the prompt.
    if let Some(example) = line.all().find(|&index| line.means(index, &[Example, Instance])) {
        let end = line.onwards(example + 2).find(|&index| line.is_sign(index, &[':']));
        line.explain(example..end.unwrap_or(line.tokens.len()), Role::Prompt);
    }
    let offers = [Condition, Whether, General, Solvable, Limit, Qualifier, Doubt];
    for label in ended_by(line, &[':', '?', '>']) {
        let Some(first) = label.clone().find(|&at| line.means(at, &[Prompt])) else { continue };
        let follows_answer = (label.start..first).any(|index| may_be_answer(line, index));
        let prompt = if follows_answer { first..label.end } else { label };
        explain_plain_text(line, prompt, &offers, Role::Prompt);
    }
}

/// Explains the harmless words before each `:`, such as the `Foo` of `Foo: UULDR`. After an answer,
/// only the last word is a label.
pub fn read_labels(line: &mut Line) {
    for label in ended_by(line, &[':']) {
        let is_answer = |at: usize| line.tokens[at].is_cell() || may_be_answer(line, at);
        let first = if label.clone().any(is_answer) { label.end - 2 } else { label.start };
        explain_plain_text(line, first..label.end, &[], Role::Label);
    }
}

/// The pieces of the line that end with one of `signs`.
fn ended_by(line: &Line, signs: &[char]) -> Vec<Range<usize>> {
    let last = line.all().rfind(|&index| line.is_sign(index, signs));
    split_after(0..last.map_or(0, |last| last + 1), |index| line.is_sign(index, signs))
}

fn may_be_answer(line: &Line, index: usize) -> bool {
    line.free(index) == Some(Kind::MoveLetters)
        || line.is_sign(index, &['↑', '↓', '←'])
        || line.means(index, &[Up, Down, Left, Right, NoAnswer, No])
}

/// Explains those of `tokens` that no later reader needs, and the words with the meanings `also`.
fn explain_plain_text(line: &mut Line, tokens: Range<usize>, also: &[Meaning], role: Role) {
    for index in tokens {
        match line.tokens[index].kind {
            Kind::Word(Unknown | Letter | Numeral | Example) => line.explain_one(index, role),
            Kind::Word(meaning) if !also.contains(&meaning) => {}
            Kind::MoveLetters | Kind::Sign('↑' | '↓' | '←' | '→') => {}
            _ => line.explain_one(index, role),
        }
    }
}
