//! The evidence for one result, as lines of plain text. Every format shows these lines.

use std::iter::once;
use std::time::Duration;

use similar::TextDiff;
use tile_core::verdict::Verdict;
use tile_reader::ExplainedLine;
use unicode_width::UnicodeWidthStr;

use super::overview::Totals;
use super::text::{padded, visible, wrapped};
use crate::record::{CaseRecord, CaseResult, Panel, Stretch, TileGrid};
use crate::texts::{InWords, Locale, text};

/// What a longer line of the answer was read as is shown below the line, not beside it.
const MAX_WIDTH_BESIDE: usize = 44;
const ARROW: &str = "  ->  ";
const DIFF_TIMEOUT: Duration = Duration::from_secs(1);
/// A depth-first solver's thousands of steps teach nothing more than its first.
const MAX_DIFF_LINES: usize = 200;

/// The verdict, its message and the evidence, as one text.
pub fn in_full(case: &CaseRecord, result: &CaseResult, with_diff: bool) -> String {
    let mut paragraphs = vec![vec![format!("{}: {}", result.verdict, visible(&result.message))]];
    paragraphs.extend(self::paragraphs(result, case.locale));
    paragraphs.extend(with_diff.then(|| diff(case, result)).filter(|diff| !diff.is_empty()));
    paragraphs.join(&String::new()).join("\n")
}

/// The evidence that follows a result's message, as paragraphs of lines. None is empty.
pub fn paragraphs(result: &CaseResult, locale: Locale) -> Vec<Vec<String>> {
    let evidence = &result.evidence;
    let notes = result.notes.iter().map(|note| {
        text!(locale, "details-note", name = note.to_string(), note = note.in_words(locale))
    });
    let remarks = evidence.remarks.iter().cloned().chain(notes).flat_map(|remark| wrapped(&remark));
    let [output, errors] = printed(result, locale);
    let mut paragraphs = vec![
        finding(result, locale).into_iter().chain(excerpt(result)).collect(),
        side_by_side(&evidence.boards),
        output,
        errors,
        remarks.chain(Totals::of(std::slice::from_ref(result)).usage(locale)).collect(),
        reading(&evidence.reading),
    ];
    paragraphs.retain(|lines| !lines.is_empty());
    paragraphs
}

/// What is wrong, and where in the answer.
fn finding(result: &CaseResult, locale: Locale) -> Option<String> {
    let location = location(result, locale).filter(|_| result.verdict != Verdict::Accepted);
    Some(visible(&match (&result.evidence.finding, location) {
        (Some(finding), Some(at)) => {
            text!(locale, "details-finding-at", finding = finding, location = at)
        }
        (Some(finding), None) => finding.clone(),
        (None, location) => text!(locale, "details-at", location = location?),
    }))
}

/// `answer.txt:9:3`, or as much of that as is known.
pub fn location(result: &CaseResult, locale: Locale) -> Option<String> {
    let Some(line) = result.line else { return result.file.clone() };
    let column = result.column.filter(|&column| column > 1);
    Some(match (&result.file, &result.evidence.location, column) {
        (Some(file), Some(at), _) => text!(locale, "details-in-file", file = file, location = at),
        (Some(file), None, Some(column)) => format!("{file}:{line}:{column}"),
        (Some(file), None, None) => format!("{file}:{line}"),
        (None, _, Some(column)) => text!(locale, "details-column", line = line, column = column),
        (None, _, None) => text!(locale, "details-line", line = line),
    })
}

/// The faulty line of the answer, and a line with a mark under the fault.
pub fn excerpt(result: &CaseResult) -> Vec<String> {
    let (Some(excerpt), Some(line)) = (&result.evidence.excerpt, result.line) else {
        return Vec::new();
    };
    let gutter = " ".repeat(line.to_string().len());
    let indent = " ".repeat(visible(&excerpt.before).width());
    let text = visible(&format!("{}{}", excerpt.before, excerpt.from));
    vec![format!("{line} | {}", text.trim_end()), format!("{gutter} | {indent}^")]
}

/// The program's output and its errors, each quoted under a title. Output that was read as an
/// answer is left out, since the answer's evidence shows it.
fn printed(result: &CaseResult, locale: Locale) -> [Vec<String>; 2] {
    let Some(printed) = &result.printed else { return Default::default() };
    let is_answer = result.verdict <= Verdict::WrongLength
        || matches!(result.verdict, Verdict::Unproven | Verdict::WrongSearch | Verdict::WrongValue);
    let output = if is_answer { "" } else { &printed.output };
    let errors_title =
        if result.run.is_some() { "details-stderr" } else { "details-compiler-errors" };
    [("details-output", output), (errors_title, &printed.errors)].map(|(title, text)| {
        let quoted = text.lines().map(|line| format!("| {}", visible(line)).trim_end().to_owned());
        (!text.is_empty()).then(|| text!(locale, title)).into_iter().chain(quoted).collect()
    })
}

/// The answer's text, with what each line was read as beside the line.
pub fn reading(lines: &[ExplainedLine]) -> Vec<String> {
    let texts = Vec::from_iter(lines.iter().map(|line| visible(&line.text).trim_end().to_owned()));
    let widths = texts.iter().map(|text| text.width());
    let width = widths.filter(|&width| width <= MAX_WIDTH_BESIDE).max().unwrap_or(0);
    let gutter = lines.last().map_or(0, |last| last.line.to_string().len());
    let mut shown = Vec::new();
    for (index, (line, text)) in lines.iter().zip(texts).enumerate() {
        if index > 0 && lines[index - 1].line + 1 < line.line {
            let skipped = line.line - lines[index - 1].line - 1;
            shown.push(format!("{:gutter$} : ({skipped} lines not shown)", ""));
        }
        let mut meanings = line.read_as.iter().map(|meaning| format!("  <- {}", visible(meaning)));
        let beside = if text.width() <= width { meanings.next() } else { None };
        let first = padded(&text, width) + &beside.unwrap_or_default();
        shown.push(format!("{:gutter$} | {first}", line.line).trim_end().to_owned());
        shown.extend(meanings.map(|meaning| format!("{:gutter$} | {:width$}{meaning}", "", "")));
    }
    shown
}

/// The boards side by side under their titles. Marked tiles stand in brackets.
fn side_by_side(panels: &[Panel]) -> Vec<String> {
    let has_marks = panels.iter().any(|panel| !panel.marked.is_empty());
    let mut lines: Vec<String> = Vec::new();
    let mut left = 0;
    for (index, panel) in panels.iter().enumerate() {
        let rows = rows(&panel.board, has_marks.then_some(&panel.marked[..]));
        let title = format!("{}{}", if has_marks { " " } else { "" }, visible(&panel.title));
        lines.resize(lines.len().max(rows.len() + 1), String::new());
        if panel.follows && index > 0 {
            let middle = &mut lines[rows.len().div_ceil(2)];
            *middle = padded(middle, left - ARROW.len()) + ARROW;
        }
        for (line, text) in lines.iter_mut().zip(once(&title).chain(&rows)) {
            *line = padded(line, left) + text;
        }
        let width = rows.first().map_or(0, String::len).max(title.width().saturating_sub(4));
        left += width + ARROW.len();
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

/// A grid's rows, equally wide, with `_` for the blank. With `marked`, each cell has room for
/// brackets.
fn rows(grid: &TileGrid, marked: Option<&[usize]>) -> Vec<String> {
    let width = grid.values.iter().max().map_or(1, |largest| largest.to_string().len());
    let show = |(cell, &value): (usize, &u16)| {
        let tile = if value == 0 { format!("{:>width$}", '_') } else { format!("{value:>width$}") };
        match marked {
            Some(marked) if marked.contains(&cell) => format!("[{tile}]"),
            Some(_) => format!(" {tile} "),
            None => tile,
        }
    };
    let cells = Vec::from_iter(grid.values.iter().enumerate().map(show));
    let between = if marked.is_some() { "" } else { " " };
    cells.chunks(grid.size.columns()).map(|row| row.join(between)).collect()
}

/// The unified diff of the answer against the nearest shortest path, with a board on each line.
/// Step numbers are left out, or every line after a detour would differ.
pub fn diff(case: &CaseRecord, result: &CaseResult) -> Vec<String> {
    let Some(shortest) = case.nearest_path(result) else { return Vec::new() };
    let [shortest, answer] = [&[shortest], &result.evidence.path[..]].map(board_on_each_line);
    let diff = TextDiff::configure().timeout(DIFF_TIMEOUT).diff_lines(&shortest, &answer);
    let diff =
        diff.unified_diff().context_radius(2).header("nearest shortest path", "answer").to_string();
    let mut lines = Vec::from_iter(diff.lines().take(MAX_DIFF_LINES).map(visible));
    if diff.lines().count() > MAX_DIFF_LINES || result.evidence.path_is_cut && !lines.is_empty() {
        lines.push("(the rest of the answer is not shown)".into());
    }
    lines
}

fn board_on_each_line(path: &[Stretch]) -> String {
    let grids = path.iter().flat_map(|stretch| {
        once(stretch.board.clone()).chain(stretch.boards().skip(1).map(|board| (&board).into()))
    });
    grids.map(|grid| rows(&grid, None).join(" / ") + "\n").collect()
}

/// The command that judges one case again. `rerun` is the submission's arguments for `judge`.
pub fn rerun_command(rerun: &[String], case: &CaseRecord) -> String {
    let mut words = [&["judge".to_owned()], rerun].concat();
    let mut id = &case.id;
    // The cases are the first argument of `run` and of `check`.
    if let Some((copy, cases)) = case.student_copy.as_ref().zip(words.get_mut(2)) {
        (*cases, id) = (copy.cases.clone(), &copy.id);
    }
    if id.starts_with('-') {
        words.push(format!("--filter={id}"));
    } else {
        words.extend(["--filter".to_owned(), id.clone()]);
    }
    visible(&shell_words::join(words))
}

/// The command that looks for a board on which a program fails. `rerun` is the submission's arguments
/// for `judge`, and `suite` names the cases as its author has them.
pub fn hunt_command(rerun: &[String], suite: Option<&str>) -> String {
    let mut words = Vec::from_iter(rerun.iter().skip(2).map(String::as_str));
    // No flag of `hunt` gives an override, but the judge may find one again.
    if words.is_empty() || words.contains(&"--variants") {
        words = vec![".", "--adapt"];
    }
    if let Some(at) = words.iter().position(|&word| word == "--max-nodes") {
        words.drain(at..words.len().min(at + 2));
    }
    words.extend(suite.into_iter().flat_map(|suite| ["--suite", suite]));
    visible(&format!("judge hunt {}", shell_words::join(words)))
}
