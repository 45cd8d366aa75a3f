//! The goals of a hunt, from its flags and its suite.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use tile_core::puzzle::Board;

use crate::cli::generate::Boards;
use crate::judge::Options;
use crate::judge::load::valid_cases;
use crate::lab::generate::Goals;
use crate::lab::suite::{self, Draft};

/// At least one, with the main one first. `draft` holds the defaults of `suite`.
pub fn choose(flags: &Boards, suite: Option<&Path>, draft: &Draft) -> Result<Vec<Goals>> {
    if flags.goal.is_some() {
        return Ok(vec![flags.goals()?]);
    }
    let mut goals = match &draft.goal {
        // The suite's goals hold unless they are of another size.
        Some(goal) if flags.size.is_some() => Vec::from_iter(goal.board(flags.size).ok()),
        Some(goal) => vec![goal.board(draft.size)?],
        None => Vec::new(),
    };
    if let Some(suite) = suite {
        goals.extend(goals_of_cases(suite)?);
    }
    let mut seen = HashSet::new();
    goals.retain(|goal| {
        flags.size.is_none_or(|size| goal.size() == size) && seen.insert(goal.clone())
    });
    let Some(main_size) = goals.first().map(Board::size) else {
        let size = flags.size.or(draft.size);
        return Ok(vec![Boards { goal: None, size, seed: flags.seed }.goals()?]);
    };
    goals.sort_by_key(|goal| (goal.size() != main_size, goal.size()));
    Ok(goals.into_iter().map(Goals::One).collect())
}

fn goals_of_cases(path: &Path) -> Result<Vec<Board>> {
    let path = path.canonicalize()?;
    let folder = path.parent().filter(|_| suite::is_defaults(&path)).unwrap_or(&path);
    let loaded = suite::load(folder, 1);
    // A suite may hold nothing but its defaults.
    if loaded.cases.is_empty() {
        return Ok(Vec::new());
    }
    let cases = valid_cases(loaded, Options { jobs: 1, explain: false })?;
    Ok(cases.iter().map(|case| case.puzzle.goal().clone()).collect())
}
