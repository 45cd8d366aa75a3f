//! Recognises a grading folder, so that its files are not taken for cases or for answers.

use std::path::Path;

/// The folder of what the judge keeps for itself.
pub const STATE: &str = ".tile-judge";
pub const DECISIONS: &str = "decisions.yaml";
/// The folder of the copies of the students' work.
pub const SUBMISSIONS: &str = "submissions";
/// Where a copy goes that is out of date, but that someone has changed.
pub const EDITED_SUBMISSIONS: &str = "edited-submissions";

pub fn is_grading_folder(path: &Path) -> bool {
    path.join(STATE).is_dir()
}

/// Whether the path is that of a grading folder's decisions, or of its copies of the students' work.
pub fn is_decisions_or_copies(path: &Path) -> bool {
    let names = [DECISIONS, "decisions.yml", SUBMISSIONS, EDITED_SUBMISSIONS];
    names.iter().any(|name| path.ends_with(name)) && path.parent().is_some_and(is_grading_folder)
}
