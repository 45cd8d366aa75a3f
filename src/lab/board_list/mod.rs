//! Reads a list of boards as people publish them: a board to a line, among other columns.

mod columns;
mod fields;

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

pub use columns::Role;
use fields::{Delimiter, Layout, NoLayout, board_at};
use regex_lite::Regex;
use tile_core::puzzle::{Board, Size, UnsizedBoard};

use crate::lab::yaml::Error;

const MAX_BYTES: u64 = 32 << 20;
/// So many lines decide the layout.
const SAMPLED_LINES: usize = 100;
const COMMENT_MARKS: [&str; 4] = ["#", "//", "%", "--"];

/// A whole cell in quotes at the start of a text, as CSV has it.
static QUOTED_CELL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"^ *"((?:[^"]|"")*)" *([,;\t|\n]|$)"#).expect("it is valid"));

#[derive(Debug)]
pub struct BoardList {
    /// There is at least one.
    pub rows: Vec<Row>,
    /// The role of each of a row's `others`.
    pub roles: Vec<Role>,
    /// How many of those stand before the board.
    pub leading: usize,
    /// The goal that a line such as `# goal: 123804765` gives.
    pub goal: Option<Board>,
    /// The lines after the first board that hold none, and are no comments.
    pub passed_over: Vec<usize>,
}

#[derive(Debug)]
pub struct Row {
    pub line: usize,
    pub start: Board,
    pub goal: Option<Board>,
    /// The fields that are no boards.
    pub others: Vec<String>,
}

/// A line's boards, each with the fields that it takes.
type Boards = Vec<(Board, Range<usize>)>;

/// Without a `size`, a board whose rows are not marked must be square.
pub fn read(file: &Path, size: Option<Size>) -> Result<BoardList, Error> {
    let fail = |message: String| Error::new(None, message).in_file(file);
    let mut bytes = Vec::new();
    File::open(file)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| fail(format!("cannot be read: {error}")))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(fail(format!("is larger than {} MiB; split it", MAX_BYTES >> 20)));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    parse(&text.replace("\r\n", "\n").replace('\r', "\n"), size)
        .map_err(|error| error.in_file(file))
}

fn parse(text: &str, size: Option<Size>) -> Result<BoardList, Error> {
    let records = records(text);
    let lines = records.iter().map(|(number, record)| (*number, record.as_str()));
    let lines = Vec::from_iter(lines.filter(|(_, line)| line.contains(char::is_alphanumeric)));
    let layout = find_layout(&lines, size)?;
    let leading = layout.place.start;
    let mut list =
        BoardList { rows: vec![], roles: vec![], leading, goal: None, passed_over: vec![] };
    let (mut above, mut goal_column) = (Vec::new(), None);
    for (line, text) in lines {
        if let Some(goal) = stated_goal(text, size) {
            list.goal = Some(goal);
            continue;
        }
        let fields = layout.delimiter.split(without_comment(text));
        let mut boards = boards_on(&fields, &layout, size);
        if boards.is_empty() {
            if is_damaged_row(without_comment(text), &fields, &layout) {
                return Err(Error::new(Some(line), damage(&fields, &layout)));
            } else if list.rows.is_empty() && !is_row_without_board(&above, &fields, &layout) {
                above.push(text);
            } else if !is_comment(text) {
                list.passed_over.push(line);
            }
            continue;
        }
        if list.rows.is_empty() {
            (list.roles, goal_column) = read_heading(&above, layout.delimiter, &fields, &boards);
        }
        let others = others(&fields, &boards).map(|&field| field.to_owned()).collect();
        let goal = match goal_column {
            Some(_) if boards.len() < 2 => {
                let message = "this line has one board, and the first has a start and a goal";
                return Err(Error::new(Some(line), message));
            }
            column => column.map(|column| boards.remove(column).0),
        };
        list.rows.push(Row { line, start: boards.remove(0).0, goal, others });
    }
    Ok(list)
}

/// Each line with its number. A quoted cell with line breaks is put on one line, with a `/` for each
/// break, as between the rows of a board.
fn records(mut text: &str) -> Vec<(usize, String)> {
    let (mut records, mut number) = (Vec::new(), 1);
    while !text.is_empty() {
        let (first_line, mut record) = (number, String::new());
        let ends_cell: &[char] = match text.split('\n').next() {
            Some(line) if line.contains('"') && !is_comment(line) => &[',', ';', '\t', '|', '\n'],
            _ => &['\n'],
        };
        while !text.is_empty() && !record.ends_with('\n') {
            let may_be_quoted = text.trim_start_matches(' ').starts_with('"');
            let end = match may_be_quoted.then(|| QUOTED_CELL.captures(text)).flatten() {
                Some(cell) => {
                    let rows = cell[1].lines().map(str::trim).filter(|row| !row.is_empty());
                    record += &format!("\"{}\"{}", Vec::from_iter(rows).join(" / "), &cell[2]);
                    cell[0].len()
                }
                None => {
                    let end = text.find(ends_cell).map_or(text.len(), |place| place + 1);
                    record += &text[..end];
                    end
                }
            };
            number += text[..end].matches('\n').count();
            text = &text[end..];
        }
        records.push((first_line, record.trim_end_matches('\n').to_owned()));
    }
    records
}

fn find_layout(lines: &[(usize, &str)], size: Option<Size>) -> Result<Layout, Error> {
    let rows = lines.iter().map(|(_, line)| line).filter(|line| stated_goal(line, size).is_none());
    let rows = rows.map(|line| without_comment(line)).filter(|line| !line.is_empty());
    Layout::of(&Vec::from_iter(rows.take(SAMPLED_LINES)), size).map_err(|why| {
        let message = match (why, size) {
            (NoLayout::NoBoard, Some(size)) => {
                format!("holds no {size} board; write a board to a line, with 0 for the blank")
            }
            (NoLayout::NoBoard, None) => "holds no board; write a board to a line, with 0 for \
                the blank, and give --size if the boards are not square"
                .into(),
            (NoLayout::Ambiguous, _) => "the board could begin at more than one column; put a tab \
                between it and the other columns"
                .into(),
        };
        Error::new(None, message)
    })
}

fn is_comment(line: &str) -> bool {
    COMMENT_MARKS.iter().any(|mark| line.trim_start().starts_with(mark))
}

fn without_comment(line: &str) -> &str {
    let mut is_quoted = false;
    let end = (0..line.len()).find(|&place| {
        let rest = &line.as_bytes()[place..];
        is_quoted ^= rest[0] == b'"';
        !is_quoted && [" # ", "\t# ", "//"].iter().any(|mark| rest.starts_with(mark.as_bytes()))
    });
    if is_comment(line) { "" } else { &line[..end.unwrap_or(line.len())] }
}

/// `goal: 1 2 3 8 0 4 7 6 5`, or `# Goal state = ...`
fn stated_goal(line: &str, size: Option<Size>) -> Option<Board> {
    let words = line.trim_start_matches(|c: char| !c.is_alphanumeric());
    words.get(..4).filter(|word| word.eq_ignore_ascii_case("goal"))?;
    let fields = Delimiter::Any.split(words);
    (1..fields.len().min(4)).find_map(|first| {
        let (board, span) = board_at(&fields[first..], size)?;
        (first + span == fields.len()).then_some(board)
    })
}

fn boards_on(fields: &[&str], layout: &Layout, size: Option<Size>) -> Boards {
    let Some((first, place)) = layout.board_on(fields, size) else { return Vec::new() };
    let second = (place.end..fields.len()).find_map(|from| {
        let (board, span) = board_at(&fields[from..], Some(first.size()))?;
        Some((board, from..from + span))
    });
    [(first, place)].into_iter().chain(second).collect()
}

fn others<'a, T>(fields: &'a [T], boards: &'a Boards) -> impl Iterator<Item = &'a T> {
    let is_free = |index: &usize| boards.iter().all(|(_, place)| !place.contains(index));
    (0..fields.len()).filter(is_free).map(|index| &fields[index])
}

/// The roles of the other fields of the first row, and which of its boards is the goal.
fn read_heading(
    above: &[&str],
    delimiter: Delimiter,
    fields: &[&str],
    boards: &Boards,
) -> (Vec<Role>, Option<usize>) {
    let other_count = others(fields, boards).count();
    // A board of many fields has a heading for each, or one for all.
    let mut collapsed = boards.clone();
    let mut saved = 0;
    for (_, place) in &mut collapsed {
        let first = place.start - saved;
        saved += place.len() - 1;
        *place = first..first + 1;
    }
    let heading = above.iter().rev().take(3).find_map(|line| {
        let uncommented = line.strip_prefix(['#', '%']).unwrap_or(line).trim_start_matches('/');
        let names = delimiter.split(uncommented);
        let roles = columns::roles(&names);
        let places = [(fields.len(), boards), (other_count + boards.len(), &collapsed)];
        let (_, places) = places.into_iter().find(|(count, _)| *count == names.len())?;
        // A title may have as many words as there are columns.
        let is_title = delimiter == Delimiter::Any && !roles.contains(&Role::Length);
        (!is_title).then_some((roles, places))
    });
    let Some((roles, places)) = heading else {
        return (vec![Role::Unknown; other_count], (boards.len() == 2).then_some(1));
    };
    let is_goal = |(_, place): &(Board, Range<usize>)| roles[place.start] == Role::Goal;
    let goal_column = places.iter().rposition(is_goal).filter(|_| boards.len() == 2);
    (others(&roles, places).copied().collect(), goal_column)
}

/// Whether a line before the first board is a row under the headings, and not the headings.
fn is_row_without_board(above: &[&str], fields: &[&str], layout: &Layout) -> bool {
    !above.is_empty()
        && layout.delimiter != Delimiter::Any
        && fields.len() == layout.width
        && fields.iter().any(|field| field.parse::<u32>().is_ok())
        && above
            .iter()
            .any(|line| columns::roles(&layout.delimiter.split(line)).contains(&Role::Length))
}

/// Whether a line without a board was meant to have one, and is not a title or a heading.
fn is_damaged_row(text: &str, fields: &[&str], layout: &Layout) -> bool {
    let count = |text: &str, kind: fn(&char) -> bool| text.chars().filter(kind).count();
    let is_mostly_tiles = |text: &str| {
        let digits = count(text, char::is_ascii_digit);
        digits + 3 >= layout.size.cells().max(6) && digits > count(text, |c| c.is_alphabetic())
    };
    is_mostly_tiles(text)
        || fields.get(layout.place.clone()).is_some_and(|own| is_mostly_tiles(&own.concat()))
}

fn damage(fields: &[&str], layout: &Layout) -> String {
    let own = fields.iter().skip(layout.place.start).take(layout.place.len());
    let text = Vec::from_iter(own.copied()).join(" ");
    let board = text.parse::<UnsizedBoard>();
    match board.and_then(|board| board.board(Some(layout.size))) {
        Err(why) => format!("{why}, or make the line a comment with #"),
        Ok(_) => "this line's columns differ from the others'".into(),
    }
}
