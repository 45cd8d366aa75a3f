//! The unified diff of an answer against the nearest shortest path.

use std::time::Duration;

use similar::TextDiff;

use super::text::visible;
use crate::results::{CaseRecord, CaseResult};
use crate::verdict::Stretch;

const DEADLINE: Duration = Duration::from_secs(1);
/// A depth-first solver's thousands of steps teach nothing more than its first.
const MAX_LINES: usize = 200;

/// A line is a board. Step numbers are left out, or every line after a detour would differ.
pub fn unified(case: &CaseRecord, result: &CaseResult) -> Vec<String> {
    let Some(moves) = result.evidence.nearest.clone() else { return Vec::new() };
    let shortest = text(&[Stretch { board: case.start.clone(), moves }]);
    let answer = text(&result.evidence.path);
    let diff = TextDiff::configure().timeout(DEADLINE).diff_lines(&shortest, &answer);
    let diff =
        diff.unified_diff().context_radius(2).header("nearest shortest path", "answer").to_string();
    let mut lines: Vec<String> = diff.lines().take(MAX_LINES).map(visible).collect();
    if diff.lines().count() > MAX_LINES || result.evidence.path_is_cut && !lines.is_empty() {
        lines.push("(the rest of the answer is not shown)".into());
    }
    lines
}

fn text(path: &[Stretch]) -> String {
    let line = |board: String| super::boards::rows(&board, None).join(" / ") + "\n";
    path.iter().flat_map(Stretch::boards).map(line).collect()
}
