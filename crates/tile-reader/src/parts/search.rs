//! What only an answer about a search holds: its values, and the branches and numbers of a tree.

use tile_core::answer::{Asked, Place, ValueName};
use tile_core::puzzle::Size;

use super::values::{ValueReader, WrittenValue, begins_tiles, expression, has_text};
use crate::tokens::{BACK_CONNECTOR, Kind, Line, Meaning, Meanings, Role, is_packed};

/// Words that a node's number follows.
const BEFORE_NODE_NUMBER: &[&str] = &[
    "node", "parent", "from", "of", "id", "child", "level", "layer", "depth", "父", "节点", "结点",
];
/// Words that say what a node is, and change nothing.
const NODE_WORDS: &[&str] = &[
    "root",
    "child",
    "leaf",
    "layer",
    "tree",
    "duplicate",
    "dup",
    "repeat",
    "repeated",
    "seen",
    "successor",
    "under",
    "pop",
    "根",
    "父",
    "层",
];
/// Words that introduce boards which are not being expanded.
const OTHER_BOARDS: &[&str] = &[
    "children",
    "child",
    "successors",
    "successor",
    "neighbors",
    "neighbours",
    "neighbor",
    "neighbour",
    "frontier",
    "fringe",
    "queue",
    "open",
    "open list",
    "open set",
    "generated",
    "generating",
    "adding",
    "added",
    "pushed",
    "pushing",
    "enqueued",
    "parent",
    "closed list",
    "closed set",
    "open 表",
    "子节点",
    "子结点",
    "后继",
    "生成",
];
const TAKING: &[&str] = &["expanding", "expand", "popped", "popping", "pop", "dequeued"];

/// How far apart one line of each kind sets a board and its values.
const TEXT_LINE: u32 = 1;
const RULED_LINE: u32 = 2;
pub const EMPTY_LINE: u32 = 4;

#[derive(Debug, Default)]
pub struct SearchParts {
    pub values: Vec<WrittenValue>,
    /// The numbers that are all that their lines say, where an estimate is asked for.
    pub lone_numbers: Vec<WrittenValue>,
    /// The headings of lists of boards that are no part of a trace.
    pub other_lists: Vec<Place>,
    value_reader: ValueReader,
    first_line: u32,
    /// For each line, the weights of all lines up to it. A line of values weighs nothing.
    spacing: Vec<u32>,
}

impl SearchParts {
    /// How far the lines between these two set them apart.
    pub fn distance(&self, above: u32, below: u32) -> u32 {
        let up_to = |line: u32| self.spacing[(line - self.first_line) as usize];
        up_to(below - 1) - up_to(above)
    }

    /// Reads a line before anything else does, so that no value is taken for a tile.
    pub(super) fn read_first(&mut self, line: &mut Line, asked: Asked, size: Size) {
        let known = self.values.len();
        self.values.extend(self.value_reader.read(line, asked, size));
        if matches!(asked, Asked::Tree | Asked::Trace) {
            read_root_number(line, size);
            read_trimmings(line, size);
        }
        if asked == Asked::Trace && introduces_other_boards(line) {
            self.other_lists.push(line.place(0));
        }
        let weight = if line.tokens.is_empty() {
            EMPTY_LINE
        } else if line.is_drawing() {
            RULED_LINE
        } else if self.values.len() == known {
            TEXT_LINE
        } else {
            0
        };
        if self.spacing.is_empty() {
            self.first_line = line.number;
        }
        self.spacing.push(self.spacing.last().unwrap_or(&0) + weight);
    }

    /// Reads a number that stands alone, but for a prompt or words such as `the answer is`.
    pub(super) fn read_lone_number(&mut self, line: &mut Line) {
        use Meaning::*;
        const HARMLESS: Meanings =
            Meanings::of(&[Solution, Filler, Ordinary, Total, Pointer, Writer, Length, Moves]);
        let prompt = line.all().rfind(|&index| line.tokens[index].role == Some(Role::Prompt));
        let rest = prompt.map_or(0, |last| last + 1)..line.tokens.len();
        let is_word_or_sign =
            |&index: &usize| matches!(line.tokens[index].kind, Kind::Word(_) | Kind::Sign(_));
        let Some(first) = rest.clone().find(|index| !is_word_or_sign(index)) else { return };
        let is_negative = first > 0 && line.is_glued(first) && line.is_sign(first - 1, &['-']);
        let first = first - usize::from(is_negative);
        let Some((number, end)) = expression(line, first) else { return };
        let words = rest.clone().filter(|&index| line.text(index) != "value");
        let words: Meanings = words.filter_map(|index| line.meaning(index)).collect();
        if words.is_within(HARMLESS) && (end..rest.end).all(|index| is_word_or_sign(&index)) {
            let place = line.place(first);
            self.lone_numbers.push(WrittenValue { name: ValueName::H, number, terms: None, place });
            line.explain(first..end, Role::Statistic);
        }
    }
}

/// Explains the bare `1` that begins an outline. Any other number there may be a tile too many.
fn read_root_number(line: &mut Line, size: Size) {
    let has_own_row = line.is_sign(size.columns() + 1, &['/']);
    if line.kind(0) == Some(Kind::Number(1)) && has_own_row && begins_tiles(line, 1, size) {
        line.explain(0..1, Role::Label);
    }
}

/// Explains the branches that are drawn before a board, and the numbers of nodes.
fn read_trimmings(line: &mut Line, size: Size) {
    if line.tokens.iter().all(|token| matches!(token.kind, Kind::Number(_))) {
        return;
    }
    let is_branch = |&index: &usize| match line.tokens[index].kind {
        Kind::Sign(sign) => "|+─├└\t".contains(sign),
        Kind::Blank => line.text(index) == "--" || line.is_glued(index),
        _ => false,
    };
    let mut first = line.all().take_while(is_branch).count();
    first += outline_number(line, first, size);
    // Bars alone may be a board's own frame, which shows where its cells are.
    if (0..first).any(|index| !line.is_sign(index, &['|', '\t'])) && !line.is_drawing() {
        line.explain(0..first, Role::Label);
    }
    for index in line.all() {
        if has_text(line, index, NODE_WORDS) {
            line.explain(index..index + 1, Role::Label);
        }
        if !has_text(line, index, BEFORE_NODE_NUMBER) && !line.is_sign(index, &[BACK_CONNECTOR]) {
            continue;
        }
        let at = index + 1 + usize::from(line.is_sign(index + 1, &[':', '=', '#']));
        let is_number = matches!(line.free(at), Some(Kind::Number(_) | Kind::Packed));
        let is_no_parent =
            line.free(at) == Some(Kind::Blank) || line.means(at, &[Meaning::Nothing]);
        if (is_number || is_no_parent) && !begins_tiles(line, at, size) {
            line.explain(index..at + 1, Role::StepNumber);
        }
    }
}

/// How many tokens make the `1.2.1` or `#12` that begins here, before a whole board.
fn outline_number(line: &Line, first: usize, size: Size) -> usize {
    let Some(token) = line.tokens.get(first) else { return 0 };
    let rest = &line.whole_text()[token.span.start as usize..];
    let mut words = rest.split_whitespace();
    let (Some(word), Some(next)) = (words.next(), words.next()) else { return 0 };
    let is_outline = word.trim_end_matches('.').contains(['.', '#'])
        && word.len() > 1
        && word.bytes().all(|byte| byte.is_ascii_digit() || b".#".contains(&byte));
    let is_tiles =
        is_packed(word, size) && (word.len() == size.cells() || word.len() == next.len());
    let digits_after = || rest[word.len()..].bytes().filter(u8::is_ascii_digit).count();
    if !is_outline || is_tiles || digits_after() + 1 < size.cells() {
        return 0;
    }
    let end = token.span.start + word.len() as u32;
    line.tokens[first..].iter().take_while(|token| token.span.end <= end).count()
}

fn introduces_other_boards(line: &Line) -> bool {
    let has = |texts| line.all().any(|index| has_text(line, index, texts));
    let is_figure = |index: &usize| {
        matches!(line.tokens[*index].kind, Kind::Number(_)) && line.text(*index).len() < 5
    };
    let is_count = || (1..=2).contains(&line.all().filter(is_figure).count());
    let is_heading = || line.is_sign(line.tokens.len() - 1, &[':']);
    !line.meanings.is_empty() && has(OTHER_BOARDS) && !has(TAKING) && (is_heading() || !is_count())
}
