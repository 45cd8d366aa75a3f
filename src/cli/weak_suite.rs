//! Tells the teacher what a suite fails to test, and adds the boards that would test it.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use tile_core::parallel::cores;

use super::output::{print_text, warn, write_new};
use super::progress::with_progress;
use crate::grade::rerun::operand;
use crate::judge::load::solve_whole_suite;
use crate::judge::{Options, weakness};
use crate::lab::suite::Case;
use crate::lab::suite_copy::cases_like;
use crate::record::{CaseRecord, Outcome, Results};
use crate::report::text::visible;
use crate::words::{counted, first_few};

const MAX_NAMED: usize = 3;

/// Lists the faults that would earn full marks, and the remedy. `cases` is the suite's path.
pub fn list(out: &mut dyn Write, results: &Results, cases: &Path) -> io::Result<()> {
    let Some(faults) = results.uncaught_faults.as_ref().filter(|it| !it.is_empty()) else {
        return Ok(());
    };
    writeln!(out, "\nThis suite is weak. It gives full marks to a search that:")?;
    for fault in faults {
        writeln!(out, "  {} ({})", fault.description, fault.name)?;
    }
    writeln!(out, "{}", remedy(cases))
}

pub fn in_one_line(results: &Results, cases: &Path) -> Option<String> {
    let names = Vec::from_iter(results.uncaught_faults.iter().flatten().map(|it| it.name.clone()));
    let lead = "This suite is weak: known faulty searches would earn full marks";
    (!names.is_empty())
        .then(|| format!("{lead} ({}). {}", first_few(&names, MAX_NAMED), remedy(cases)))
}

fn remedy(cases: &Path) -> String {
    if cases.is_dir() {
        let folder = visible(&shell_words::quote(&operand(cases)));
        format!("To add the missing traps: judge gen {folder} --add-traps")
    } else {
        "To add the missing traps, put the file in a folder: judge gen FOLDER --add-traps".into()
    }
}

/// `judge gen DIR --add-traps`
pub fn add_traps(dir: &Path, seed: u64) -> Result<Outcome> {
    if !dir.is_dir() {
        bail!("{} is not a folder; --add-traps needs a suite's folder", dir.display());
    }
    let options = Options { jobs: cores(), explain: false };
    let load = || with_progress(|listener| solve_whole_suite(dir, options, listener));
    let mut by_pattern = BTreeMap::<_, Vec<_>>::new();
    let traps = weakness::missing_traps(&load()?, seed);
    for (fault, trap) in &traps {
        let list = by_pattern.entry(&trap.id).or_default();
        list.push((format!("{}-{fault}", list.len() + 1), trap));
    }
    let (mut files, mut lines) = (Vec::new(), String::new());
    for traps in by_pattern.values() {
        let (pattern, count) = (traps[0].1, counted(traps.len(), "trap"));
        let file = new_file_beside(pattern);
        let comment = "# Boards that catch the faulty searches that they are named after.\n";
        write_new(&file, &(comment.to_owned() + &cases_like(pattern, traps)?))?;
        let [name, id] = [&file.display().to_string(), &pattern.id].map(|text| visible(text));
        lines += &format!("Wrote {count} to {name}, with the points and other keys of {id}.\n");
        files.push(file);
    }
    let suite = load().or_else(|error| {
        files.iter().try_for_each(std::fs::remove_file)?;
        Err(error.context("no trap was added; move the keys for the whole lab to suite.yaml"))
    })?;
    print_text(&lines)?;
    let left = weakness::uncaught(&suite.records, options.jobs);
    if !left.is_empty() {
        let names = Vec::from_iter(left.into_iter().map(|fault| fault.name)).join(", ");
        warn(&format!(
            "the suite still lets these through: {names}; another --seed may find traps, unless \
             the board's size, `max_depth` or a part's `filter` rules them out"
        ));
        return Ok(Outcome::Failed);
    }
    print_text(if traps.is_empty() {
        "No known faulty search would earn full marks, so nothing was added.\n"
    } else {
        "A trap may be deeper than your boards, so run your model solution again.\n"
    })
}

/// Returns an unused name for a file that inherits what the file of `case` does.
fn new_file_beside(case: &Case) -> PathBuf {
    let file = case.origin.as_ref().map_or(Path::new(""), |origin| &origin.file);
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    // In a folder of the file's name, ids begin as the file's do, and so match a part's `filter`.
    let separator = if case.settings.part.is_some() { '/' } else { '-' };
    let names =
        (1..).map(|number| file.with_file_name(format!("{stem}{separator}traps-{number}.yaml")));
    names.into_iter().find(|name| !name.exists()).unwrap_or_default()
}

/// Warns of the cases that name a search, although any other search would pass as well.
pub fn warn_of_unchecked_counts(cases: &[CaseRecord]) {
    let is_unchecked = |CaseRecord { rules, .. }: &&CaseRecord| {
        let has_count = rules.expanded_pattern.is_some() || rules.generated_pattern.is_some();
        rules.search.is_some()
            && rules.search_answer.is_none()
            && !rules.asks_solvable
            && !has_count
    };
    let ids = Vec::from_iter(cases.iter().filter(is_unchecked).map(|case| case.id.clone()));
    if !ids.is_empty() {
        warn(&format!(
            "`search` checks no count on {}, so any algorithm passes there; add a pattern for \
             `expanded` or `generated`, as in `stats: {{expanded: 'expanded: (\\d+)'}}`",
            first_few(&ids, MAX_NAMED)
        ));
    }
}
