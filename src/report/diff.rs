//! The unified diff of an answer against the nearest shortest path.

use std::time::Duration;

use similar::TextDiff;

use super::text::visible;
use crate::record::{CaseRecord, CaseResult, Stretch, TileGrid};

const DEADLINE: Duration = Duration::from_secs(1);
/// A depth-first solver's thousands of steps teach nothing more than its first.
const MAX_LINES: usize = 200;

/// A line is a board. Step numbers are left out, or every line after a detour would differ.
pub fn unified(case: &CaseRecord, result: &CaseResult) -> Vec<String> {
    let Some(moves) = result.evidence.nearest.clone() else { return Vec::new() };
    let shortest =
        text(&[Stretch { board: result.start.as_ref().unwrap_or(&case.start).into(), moves }]);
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
    let grids = |stretch: &Stretch| {
        let later = stretch.boards().skip(1).map(|board| TileGrid::from(&board));
        Vec::from_iter([stretch.board.clone()].into_iter().chain(later))
    };
    path.iter()
        .flat_map(grids)
        .map(|grid| super::boards::rows(&grid, None).join(" / ") + "\n")
        .collect()
}
