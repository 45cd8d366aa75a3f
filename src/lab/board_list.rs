//! Reads a published list of boards: either a board to a line, or a table with headings.

use std::path::Path;

use tile_core::puzzle::{Board, Size, UnsizedBoard, narrow};

use super::suite::Stated;
use super::suite::values::{plain, words_of};
use super::yaml::{Error, read_bytes};

const MAX_BYTES: usize = 32 << 20;
/// A larger number is a count of nodes, or a time.
const MAX_LENGTH: usize = 2_000;
/// A line with more digits is a row, and no title.
const MAX_DIGITS_IN_TITLE: usize = 4;
const COMMENT_MARKS: [&str; 4] = ["#", "//", "%", "--"];
const DELIMITERS: [u8; 5] = *b"\t;,| ";

/// The column of the starts has a heading that is made only of these words.
const START_WORDS: &str = "board start initial state tiles puzzle position";
/// Any other column gets the role of the first of the following lists that has a word of its heading.
const IGNORED_WORDS: &str = "nodes node expanded generated time seconds ms manhattan md heuristic \
    h estimate estimated lower upper bound max scramble shuffle walk tiles start initial memory";
const OPTIMUM_WORDS: &str = "optimal optimum opt shortest";
const LENGTH_WORDS: &str = "length len moves depth cost distance dist steps actual stm nmoves d";
const GOAL_WORDS: &str = "goal target final end";
const NAME_WORDS: &str = "id name no nr number instance index idx file filename case problem label";

const HOW_TO_WRITE: &str = "write only a board on each line, with 0 for the blank, or add a \
    heading for each column, such as `id board` or `id,board,optimal`; begin a comment with #, \
    and give --size if the boards are not square";
const HOW_TO_WRITE_A_ROW: &str = "give each row a board and each column a heading, or make the \
    line a comment with #";

#[derive(Debug, Default)]
pub struct BoardList {
    /// There is at least one.
    pub rows: Vec<Row>,
    /// The lines among the boards that were taken for titles.
    pub titles: Vec<usize>,
}

#[derive(Debug)]
pub struct Row {
    pub line: usize,
    pub start: Board,
    /// From its column, or from a line such as `# goal: 123804765`.
    pub goal: Option<Board>,
    pub length: Option<Stated>,
    /// The cells under headings such as `id`.
    pub names: Vec<String>,
}

/// Without a `size`, a board whose rows are not marked must be square.
pub fn read(file: &Path, size: Option<Size>) -> Result<BoardList, Error> {
    let bytes = read_bytes(file, MAX_BYTES)?;
    if bytes.len() > MAX_BYTES {
        return Err(Error::new(None, "is larger than 32 MiB; split it").in_file(file));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    parse(&text.replace("\r\n", "\n").replace('\r', "\n"), size)
        .map_err(|error| error.in_file(file))
}

fn parse(text: &str, size: Option<Size>) -> Result<BoardList, Error> {
    let mut lines = Vec::from_iter(text.lines());
    let mut common_goal = None;
    for (line, number) in lines.iter_mut().zip(1..) {
        if let Some(goal) = stated_goal(line) {
            let fail =
                |why| Error::new(Some(number), format!("{why}\nstate a goal as `# goal: BOARD`"));
            common_goal = Some(board(goal, size).map_err(fail)?);
            *line = "";
        }
    }
    let is_row = |line: &&str| !is_blank_or_comment(line) && !is_title(line);
    let first_row = lines.iter().position(is_row).unwrap_or(lines.len());
    let has_columns = |line: &&str| board(line, size).is_err() || line.ends_with(['\t', ';', ',']);
    let is_table = lines.get(first_row).is_none_or(has_columns);
    let mut above = (0..first_row).rev().filter(|_| is_table);
    let mut list = match above.find_map(|index| Some((index, delimiter_of(lines[index])?))) {
        Some((index, delimiter)) => read_table(&lines[index..], index, delimiter, size)?,
        None => read_lines(&lines, size)?,
    };
    if list.rows.is_empty() {
        return Err(Error::new(None, format!("holds no board; {HOW_TO_WRITE}")));
    }
    for row in list.rows.iter_mut().filter(|row| row.goal.is_none()) {
        row.goal = common_goal.clone();
    }
    Ok(list)
}

fn read_lines(lines: &[&str], size: Option<Size>) -> Result<BoardList, Error> {
    let mut list = BoardList::default();
    for (text, line) in lines.iter().zip(1..).filter(|(text, _)| !is_blank_or_comment(text)) {
        match board(text, size) {
            Ok(start) => {
                list.rows.push(Row { line, start, goal: None, length: None, names: vec![] })
            }
            Err(_) if is_title(text) => list.titles.extend(list.rows.first().map(|_| line)),
            Err(why) => return Err(Error::new(Some(line), format!("{why}\n{HOW_TO_WRITE}"))),
        }
    }
    Ok(list)
}

/// `lines` begin with the headings, and the file has `skipped` lines before them.
fn read_table(
    lines: &[&str],
    skipped: usize,
    delimiter: u8,
    size: Option<Size>,
) -> Result<BoardList, Error> {
    // Only a quote that is never closed takes in the empty line at the end.
    let text = without_comment_mark(&lines.join("\n")).to_owned() + "\n\n";
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).comment(Some(b'#'));
    let mut reader = builder.from_reader(text.as_bytes());
    let (mut record, mut roles, mut list) = (csv::StringRecord::new(), None, BoardList::default());
    while reader.read_record(&mut record).map_err(|why| Error::new(None, why.to_string()))? {
        let last_line = skipped + reader.position().line() as usize - 1;
        let line = last_line - record.as_slice().matches('\n').count();
        if reader.position().byte() == text.len() as u64 {
            return Err(Error::new(Some(line + 1), "a quote in this row is never closed"));
        }
        let cells = record.iter().filter(|cell| delimiter != b' ' || !cell.is_empty());
        let cells = Vec::from_iter(cells.map(str::trim));
        match &roles {
            None => roles = Some(Vec::from_iter(cells.into_iter().map(role))),
            Some(_) if line == last_line && is_blank_or_comment(&cells.join(" ")) => {}
            Some(roles) => {
                let fail = |why| Error::new(Some(line), format!("{why}\n{HOW_TO_WRITE_A_ROW}"));
                list.rows.push(read_row(&cells, roles, line, size).map_err(fail)?);
            }
        }
    }
    Ok(list)
}

/// A board under one heading may take a cell for each of its tiles or rows. So the cells that a row
/// has beyond the number of headings are shared out evenly among its boards.
fn read_row(
    cells: &[&str],
    roles: &[Role],
    line: usize,
    size: Option<Size>,
) -> Result<Row, String> {
    let column = |wanted| roles.iter().position(|&role| role == wanted);
    let start = column(Role::Start).or(column(Role::Puzzle));
    let boards = Vec::from_iter(start.into_iter().chain(column(Role::Goal)));
    let spare = cells.len().saturating_sub(roles.len()) / boards.len().max(1);
    let text_of = |column: usize| {
        let first = column + spare * boards.iter().filter(|&&board| board < column).count();
        let count = if boards.contains(&column) { 1 + spare } else { 1 };
        Vec::from_iter(cells.iter().skip(first).take(count).copied()).join(" ")
    };
    let length = column(Role::Optimum).or(column(Role::Length)).map(text_of);
    let is_name = |&at: &usize| matches!(roles[at], Role::Name | Role::Puzzle) && Some(at) != start;
    Ok(Row {
        line,
        start: board(&start.map(text_of).unwrap_or_default(), size)?,
        goal: column(Role::Goal).map(|goal| board(&text_of(goal), size)).transpose()?,
        length: length.as_deref().and_then(stated_length),
        names: (0..roles.len()).filter(is_name).map(text_of).collect(),
    })
}

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Start,
    Goal,
    Optimum,
    /// A length that is not said to be the shortest, so an `Optimum` is preferred.
    Length,
    Name,
    /// The start, unless another column is: then a name.
    Puzzle,
    Ignored,
}

fn role(heading: &str) -> Role {
    let words = words_of(&String::from_iter(heading.chars().map(narrow)));
    let is_in = |list: &str, word: &String| list.split(' ').any(|known| known == word);
    let has_one_of = |list: &str| words.iter().any(|word| is_in(list, word));
    match &words[..] {
        // A table's ids are often headed `#`, or not at all.
        [] => Role::Name,
        [word] if word == "puzzle" => Role::Puzzle,
        _ if words.iter().all(|word| is_in(START_WORDS, word)) => Role::Start,
        _ if words.iter().all(|word| is_in(START_WORDS, word) || is_in(GOAL_WORDS, word)) => {
            Role::Goal
        }
        _ if has_one_of(IGNORED_WORDS) => Role::Ignored,
        _ if has_one_of(OPTIMUM_WORDS) => Role::Optimum,
        _ if has_one_of(LENGTH_WORDS) => Role::Length,
        _ if has_one_of(GOAL_WORDS) => Role::Goal,
        _ if has_one_of(NAME_WORDS) => Role::Name,
        _ => Role::Ignored,
    }
}

/// The delimiter between the headings on this line, if one of them heads the boards.
fn delimiter_of(line: &str) -> Option<u8> {
    let line = without_comment_mark(line);
    let delimiter = DELIMITERS.into_iter().find(|byte| line.as_bytes().contains(byte))?;
    let headings = line.split(char::from(delimiter)).filter(|it| it.contains(char::is_alphabetic));
    let (boards, others): (Vec<_>, Vec<_>) =
        headings.map(role).partition(|role| matches!(role, Role::Start | Role::Puzzle));
    // A title such as `Easy board list` has spaces too, but no second known heading.
    let is_title = delimiter == b' ' && others.iter().all(|&role| role == Role::Ignored);
    (!boards.is_empty() && !is_title).then_some(delimiter)
}

fn board(text: &str, size: Option<Size>) -> Result<Board, String> {
    let mut text = without_comment(text).replace(['"', '\'', '`', '{', '}'], " ").trim().to_owned();
    // A spreadsheet takes 012345678 for a number, and drops its 0.
    if text.len() == 8 && text.bytes().all(|digit| matches!(digit, b'1'..=b'8')) {
        text.insert(0, '0');
    }
    let board = text.parse().and_then(|board: UnsizedBoard| board.board(size));
    board.map_err(|why| why.to_string())
}

fn stated_length(cell: &str) -> Option<Stated> {
    match plain(without_comment(cell)).trim_matches(['"', '\'', '`']) {
        "-1" | "unsolvable" | "impossible" | "inf" | "no solution" => Some(Stated::Unsolvable),
        text => {
            let moves = text.strip_suffix(".0").unwrap_or(text).parse().ok();
            moves.filter(|&moves| moves <= MAX_LENGTH).map(Stated::Moves)
        }
    }
}

/// The board's text in `goal: 1 2 3 8 0 4 7 6 5`, or in `# Goal state = ...`
fn stated_goal(line: &str) -> Option<&str> {
    let words = line.trim_start_matches(|c: char| !c.is_alphanumeric());
    let rest = words.get(4..).filter(|_| words[..4].eq_ignore_ascii_case("goal"))?;
    let text = rest.split_once([':', '=']).map_or(rest, |(_, text)| text);
    (digits_in(text) > 0 && !is_title(text)).then_some(text)
}

fn is_title(line: &str) -> bool {
    let letters = line.chars().filter(|c| c.is_alphabetic()).count();
    digits_in(line) <= MAX_DIGITS_IN_TITLE && letters > digits_in(line)
}

fn digits_in(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

/// A rule such as `|---|---|` counts as blank.
fn is_blank_or_comment(line: &str) -> bool {
    COMMENT_MARKS.iter().any(|mark| line.trim_start().starts_with(mark))
        || !line.contains(char::is_alphanumeric)
}

fn without_comment_mark(line: &str) -> &str {
    line.trim_start_matches(['#', '%', '/', ' '])
}

fn without_comment(text: &str) -> &str {
    let start = [" # ", "\t# ", "//"].iter().filter_map(|mark| text.find(mark)).min();
    &text[..start.unwrap_or(text.len())]
}
