//! One result's evidence as lines of plain text, for the terminal and for JUnit.

use tile_core::verdict::Verdict;
use tile_reader::ExplainedLine;
use unicode_width::UnicodeWidthStr;

use super::text::{padded, visible, wrapped};
use super::{boards, diff, program};
use crate::record::{CaseRecord, CaseResult};

/// With the terminal report's indent, this fits 80 columns.
pub const WIDTH: usize = 75;
const WIDEST_EXPLAINED: usize = 44;

/// Lines that belong together. Reports put an empty line between paragraphs.
pub struct Paragraph {
    pub is_diff: bool,
    pub lines: Vec<String>,
}

/// The verdict and its message.
pub fn headline(result: &CaseResult) -> String {
    format!("{}: {}", result.verdict, visible(&result.message))
}

/// The headline and the evidence, as one text.
pub fn in_full(case: &CaseRecord, result: &CaseResult, with_diff: bool) -> String {
    let paragraphs = paragraphs(case, result, with_diff).into_iter().map(|p| p.lines.join("\n"));
    [headline(result)].into_iter().chain(paragraphs).collect::<Vec<_>>().join("\n\n")
}

/// The evidence that follows a result's headline.
pub fn paragraphs(case: &CaseRecord, result: &CaseResult, with_diff: bool) -> Vec<Paragraph> {
    let evidence = &result.evidence;
    let plain = |lines| Paragraph { is_diff: false, lines };
    let mut lead = finding(result);
    lead.extend(excerpt(result));
    let remarks = evidence.remarks.iter().flat_map(|remark| wrapped(&visible(remark), WIDTH));
    let notes = result
        .notes
        .iter()
        .flat_map(|note| wrapped(&format!("note {note}: {}", note.meaning()), WIDTH));
    let mut paragraphs = vec![plain(lead), plain(boards::side_by_side(&evidence.boards))];
    paragraphs.extend(program::printed(result).into_iter().map(plain));
    let usage = program::usage(std::slice::from_ref(result));
    paragraphs.extend([
        plain(remarks.chain(notes).chain(usage).collect()),
        plain(reading(&evidence.reading)),
        Paragraph {
            is_diff: true,
            lines: if with_diff { diff::unified(case, result) } else { Vec::new() },
        },
    ]);
    paragraphs.retain(|paragraph| !paragraph.lines.is_empty());
    paragraphs
}

pub fn finding(result: &CaseResult) -> Vec<String> {
    let location = location(result).filter(|_| result.verdict != Verdict::Accepted);
    let line = match (&result.evidence.finding, location) {
        (Some(finding), Some(location)) => format!("{finding} ({location})"),
        (Some(finding), None) => finding.clone(),
        (None, Some(location)) => format!("at {location}"),
        (None, None) => return Vec::new(),
    };
    vec![visible(&line)]
}

/// The answer's own line, with a mark under the fault.
pub fn excerpt(result: &CaseResult) -> Vec<String> {
    let Some((excerpt, line)) = result.evidence.excerpt.as_ref().zip(result.line) else {
        return Vec::new();
    };
    let gutter = " ".repeat(line.to_string().len());
    let indent = " ".repeat(visible(&excerpt.before).width());
    let text = visible(&format!("{}{}", excerpt.before, excerpt.from));
    vec![format!("{line} | {}", text.trim_end()), format!("{gutter} | {indent}^")]
}

/// The answer's text, with what each line was read as beside it.
pub fn reading(lines: &[ExplainedLine]) -> Vec<String> {
    let texts: Vec<String> =
        lines.iter().map(|line| visible(&line.text).trim_end().to_owned()).collect();
    let width = texts
        .iter()
        .map(|text| text.width())
        .filter(|&width| width <= WIDEST_EXPLAINED)
        .max()
        .unwrap_or(0);
    let gutter = lines.last().map_or(0, |last| last.line.to_string().len());
    let mut shown = Vec::new();
    for (index, (line, text)) in lines.iter().zip(texts).enumerate() {
        if index > 0 && lines[index - 1].line + 1 < line.line {
            shown.push(format!(
                "{:gutter$} : ({} lines not shown)",
                "",
                line.line - lines[index - 1].line - 1
            ));
        }
        let mut meanings = line.read_as.iter().map(|meaning| format!("  <- {}", visible(meaning)));
        let beside = if text.width() <= width { meanings.next() } else { None };
        let first = format!(
            "{:gutter$} | {}{}",
            line.line,
            padded(&text, width),
            beside.unwrap_or_default()
        );
        shown.push(first.trim_end().to_owned());
        shown.extend(meanings.map(|meaning| format!("{:gutter$} | {:width$}{meaning}", "", "")));
    }
    shown
}

/// `answer.txt:9:3`, or as much of it as is known.
fn location(result: &CaseResult) -> Option<String> {
    let Some(line) = result.line else { return result.file.clone() };
    let column = result
        .column
        .filter(|&column| column > 1)
        .map_or(String::new(), |column| format!(":{column}"));
    Some(match (&result.file, &result.evidence.location) {
        (Some(file), Some(location)) => format!("{file}, {location}"),
        (Some(file), None) => format!("{file}:{line}{column}"),
        (None, _) => format!("line {line}{column}"),
    })
}
