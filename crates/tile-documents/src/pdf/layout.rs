//! Sets a page's spans in lines of fixed-width text, so that what is aligned on the page stays
//! aligned. That is how a table's empty cell reaches the reader.

use std::collections::BTreeSet;

use unicode_width::UnicodeWidthStr;

use super::span::{TextSpan, WORD_GAP};
use crate::blocks::mark_as_heading;
use crate::look::UNCLEAR;

/// Text that jumps back up past more lines than a labelled board has begins a new column.
const LINES_OF_A_BOARD: usize = 7;
/// A gap wider than this, in units of the font's size, is alignment and not a space.
const ALIGNING_GAP: f64 = 0.45;
/// A line that is this much larger than the usual text is a heading.
const HEADING_SIZE: f64 = 1.15;
/// Baselines nearer than this, in units of the font's size, are one line. So a superscript stays in its line.
const SAME_LINE: f64 = 0.4;
/// Added text is placed among this many of a page's columns.
const MAX_COLUMNS: usize = 16;
const MAX_LINE_WIDTH: f64 = 400.0;
const MAX_EMPTY_LINES: f64 = 3.0;

/// What is usual on one page.
struct PageMetrics {
    font_size: f64,
    /// The width that one character of the fixed-width text stands for.
    character_width: f64,
}

/// Returns the lines, and whether some text is printed on top of other text.
pub fn lines(spans: Vec<TextSpan>, page_number: usize, page_height: f64) -> (Vec<String>, bool) {
    let metrics = PageMetrics::of(&spans);
    let (added, mut spans): (Vec<_>, Vec<_>) = spans.into_iter().partition(|span| span.is_added);
    raise_labels(&mut spans);
    let (mut lines, mut has_overtyping) = (Vec::new(), false);
    for mut column in with_added(columns(spans.iter().collect()), &added) {
        let margin = left_margin(&column);
        column.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
        let mut above: Option<f64> = None;
        for row in
            column.chunk_by_mut(|a, b| b.baseline - a.baseline < SAME_LINE * a.size.max(b.size))
        {
            row.sort_by(|a, b| a.left.total_cmp(&b.left));
            has_overtyping |= row.windows(2).any(|pair| is_typed_over(pair[0], pair[1]));
            let mut line = metrics.line(row, margin);
            let size = row.iter().map(|span| span.size).fold(f64::INFINITY, f64::min);
            let distance = above.map_or(0.0, |above| (row[0].baseline - above) / (1.2 * size));
            let empty_lines = (distance - 0.7).clamp(0.0, MAX_EMPTY_LINES) as usize;
            let is_set_apart = above.is_none() || empty_lines > 0;
            let is_in_margin = !(0.08..0.8).contains(&(row[0].origin.y / page_height));
            above = Some(row[0].baseline);
            if is_set_apart && is_in_margin && is_page_number(&line, page_number) {
                continue;
            }
            if size > HEADING_SIZE * metrics.font_size {
                mark_as_heading(&mut line, 1);
            }
            lines.extend(vec![String::new(); empty_lines]);
            lines.push(line);
        }
    }
    (lines, has_overtyping)
}

/// Moves a label that is centred beside a board to a line above the board, so that it does not land
/// among the rows. Such a label is drawn just before the board, and below all earlier text.
fn raise_labels(spans: &mut [TextSpan]) {
    let mut runs: Vec<&mut [TextSpan]> =
        spans.chunk_by_mut(|a, b| (a.baseline - b.baseline).abs() < SAME_LINE * a.size).collect();
    let mut lowest = f64::NEG_INFINITY;
    for index in 1..runs.len() {
        let TextSpan { left, baseline, size, .. } = runs[index][0];
        let label = &mut runs[index - 1];
        let drawn_at = label[0].baseline;
        let is_beside = baseline < drawn_at && label.iter().all(|span| span.right < left);
        if is_beside && baseline > lowest + size {
            label.iter_mut().for_each(|span| span.baseline = baseline - size / 2.0);
        }
        lowest = lowest.max(drawn_at);
    }
}

/// Splits the spans, in the order in which they are drawn, where a new column of the page begins.
fn columns(mut spans: Vec<&TextSpan>) -> Vec<Vec<&TextSpan>> {
    spans.sort_by_key(|span| span.turns);
    let mut columns: Vec<Vec<&TextSpan>> = Vec::new();
    let mut baselines = BTreeSet::new();
    for span in spans {
        let goes_on = |last: &&TextSpan| {
            let passed = baselines.range(span.baseline as i64..);
            let passed = passed.take_while(|&&baseline| baseline <= last.baseline as i64);
            let is_far_up = passed.take(LINES_OF_A_BOARD + 1).count() > LINES_OF_A_BOARD;
            last.turns == span.turns && !(is_far_up && span.left > last.right)
        };
        match columns.last_mut().filter(|column| column.last().is_some_and(goes_on)) {
            Some(column) => column.push(span),
            None => {
                columns.push(vec![span]);
                baselines.clear();
            }
        }
        baselines.insert(span.baseline as i64);
    }
    columns
}

fn left_margin(column: &[&TextSpan]) -> f64 {
    column.iter().map(|span| span.left).fold(f64::INFINITY, f64::min)
}

/// Puts each added span in the last column that begins above it and to its left.
fn with_added<'a>(
    mut columns: Vec<Vec<&'a TextSpan>>,
    added: &'a [TextSpan],
) -> Vec<Vec<&'a TextSpan>> {
    let starts: Vec<_> =
        columns.iter().take(MAX_COLUMNS).map(|column| (column[0], left_margin(column))).collect();
    columns.push(Vec::new());
    for span in added {
        let holds = |&(first, margin): &(&TextSpan, f64)| {
            first.turns == span.turns
                && (first.baseline - span.baseline).max(margin - span.left) < span.size
        };
        let any = || starts.iter().position(|(first, _)| first.turns == span.turns);
        let index = starts.iter().rposition(holds).or_else(any).unwrap_or(columns.len() - 1);
        columns[index].push(span);
    }
    columns
}

/// Whether a span is printed on top of the one before it, as a correction or a row of `x` is.
fn is_typed_over(before: &TextSpan, span: &TextSpan) -> bool {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-—/#".contains(letter);
    let (earlier, later) = (before.text.trim_end(), span.text.trim_start());
    let spaces = before.text.len() - earlier.len() + span.text.len() - later.len();
    before.right - span.left > 0.4 * span.size * (1 + spaces) as f64
        && (before.baseline - span.baseline).abs() < 0.25 * span.size
        && earlier.trim() != later.trim()
        && earlier.ends_with(is_plain)
        && later.starts_with(is_plain)
}

/// Whether a line is such as `3`, `- 3 -`, `3/7` or `Page 3 of 7` on page 3.
fn is_page_number(line: &str, number: usize) -> bool {
    let line = line.to_lowercase();
    let rest = line.trim_matches([' ', '-']).trim_start_matches("page").trim_start();
    let total = rest.strip_prefix(&number.to_string()).map(str::trim_start);
    total.is_some_and(|total| {
        let count = total.strip_prefix('/').or(total.strip_prefix("of"));
        total.is_empty() || count.is_some_and(|count| count.trim().parse::<usize>().is_ok())
    })
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

impl PageMetrics {
    fn of(spans: &[TextSpan]) -> PageMetrics {
        let font_size = median(spans.iter().map(|span| span.size).collect()).unwrap_or(10.0);
        let width = |span: &TextSpan| (span.right - span.left) / span.text.width().max(1) as f64;
        let character_width = median(spans.iter().map(width).collect()).unwrap_or_default();
        PageMetrics { font_size, character_width: character_width.max(0.3 * font_size) }
    }

    fn line(&self, row: &[&TextSpan], margin: f64) -> String {
        let (mut line, mut width) = (String::new(), 0);
        let mut before: Option<&TextSpan> = None;
        for &span in row {
            // Some programs make bold text by printing it twice.
            let is_overprint = |before: &TextSpan| {
                before.text.trim() == span.text.trim()
                    && span.left - before.left < WORD_GAP * span.size
            };
            if before.is_some_and(is_overprint) {
                continue;
            }
            let column = ((span.left - margin) / self.character_width).round().min(MAX_LINE_WIDTH);
            let to_column = (column as usize).saturating_sub(width);
            let spaces = match before.map(|before| (span.left - before.right) / span.size) {
                None => to_column,
                Some(gap) if gap > ALIGNING_GAP => to_column.max(1),
                Some(gap) if gap.abs() < WORD_GAP => 0,
                Some(_) => 1,
            };
            if before.is_some_and(|before| is_typed_over(before, span)) {
                line.extend([UNCLEAR].repeat(span.text.width()));
            } else {
                line.extend([" ".repeat(spaces).as_str(), &span.text]);
            }
            width += spaces + span.text.width();
            before = Some(span);
        }
        line
    }
}
