//! Tells the teacher what a suite fails to test, and adds the boards that would test it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use tile_core::parallel::cores;

use super::output::{print_text, warn, write_new};
use super::progress::with_progress;
use crate::grade::rerun::operand;
use crate::judge::load::{solve_whole_suite, valid_cases};
use crate::judge::{Options, SolvedSuite, parts_of, weakness};
use crate::lab::suite::{self, Case};
use crate::lab::suite_copy::cases_like;
use crate::record::{CaseRecord, Outcome, Results, UncaughtFault};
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
        writeln!(out, "  {} ({}){}", fault.description, fault.name, in_parts(&fault.parts))?;
    }
    writeln!(out, "{}", remedy(cases))
}

pub fn in_one_line(results: &Results, cases: &Path) -> Option<String> {
    let faults = results.uncaught_faults.as_ref().filter(|it| !it.is_empty())?;
    let names = first_few(&Vec::from_iter(faults.iter().map(|it| it.name.clone())), MAX_NAMED);
    let parts = BTreeSet::from_iter(faults.iter().flat_map(|fault| fault.parts.clone()));
    let lead = "This suite is weak: known faulty searches would earn full marks";
    Some(format!("{lead}{} ({names}). {}", in_parts(&Vec::from_iter(parts)), remedy(cases)))
}

fn in_parts(parts: &[String]) -> String {
    match parts {
        [] => String::new(),
        [part] => format!(" in the part {}", visible(part)),
        _ => format!(" in the parts {}", visible(&parts.join(", "))),
    }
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
    let mut written = Vec::new();
    let (suite, lines) = write_traps(dir, seed, options, &mut written).or_else(|error| {
        if written.is_empty() {
            return Err(error);
        }
        written.iter().try_for_each(|file| remove(file))?;
        Err(error.context("no trap was added; move the keys for the whole lab to suite.yaml"))
    })?;
    print_text(&lines)?;
    let left = weakness::uncaught(&suite.records, options.jobs);
    if !left.is_empty() {
        let named = |fault: UncaughtFault| fault.name + &in_parts(&fault.parts);
        warn(&format!(
            "the suite still lets these through: {}. Another --seed may find traps, unless the \
             board's size or `max_depth` rules them out",
            Vec::from_iter(left.into_iter().map(named)).join("; ")
        ));
        return Ok(Outcome::Failed);
    }
    print_text(if written.is_empty() {
        "No known faulty search would earn full marks, so nothing was added.\n"
    } else {
        "A trap may be deeper than your boards, so run your model solution again.\n"
    })
}

/// Writes each part's missing traps, and adds the files to `written`. Returns the suite as it then
/// is, and a line about each file.
fn write_traps(
    dir: &Path,
    seed: u64,
    options: Options,
    written: &mut Vec<PathBuf>,
) -> Result<(SolvedSuite, String)> {
    let load = || with_progress(|listener| solve_whole_suite(dir, options, listener));
    let (mut suite, mut lines) = (load()?, String::new());
    let part_at = |it: Range<usize>| (it.len(), suite.records[it.start].part.clone());
    let mut parts = Vec::from_iter(parts_of(&suite.records).map(part_at));
    // The traps of a part with a narrow `filter` tend to reach the wider parts too.
    parts.sort();
    for (_, part) in parts {
        let indices = parts_of(&suite.records).find(|it| suite.records[it.start].part == part);
        let traps = weakness::missing_traps(&suite.part(indices.unwrap_or_default()), seed);
        let mut by_pattern = BTreeMap::<_, Vec<_>>::new();
        for (fault, trap) in &traps {
            let list = by_pattern.entry(&trap.id).or_default();
            list.push((format!("{}-{fault}", list.len() + 1), trap));
        }
        for traps in by_pattern.values() {
            lines += &write_in_reach(dir, traps, written)?;
        }
        if !traps.is_empty() {
            suite = load()?;
        }
    }
    Ok((suite, lines))
}

/// Writes traps that are modelled on one case where that case's part runs them. Returns a line
/// that says what was done.
fn write_in_reach(
    dir: &Path,
    traps: &[(String, &Case)],
    written: &mut Vec<PathBuf>,
) -> Result<String> {
    let (pattern, count) = (traps[0].1, counted(traps.len(), "trap"));
    let (id, part) = (visible(&pattern.id), &pattern.settings.part);
    let comment = "# Boards that catch the faulty searches that they are named after.\n";
    let text = comment.to_owned() + &cases_like(pattern, traps)?;
    for file in new_files_beside(pattern) {
        write_new(&file, &text)?;
        written.push(file.clone());
        let is_new = |case: &Case| case.origin.as_ref().is_some_and(|it| it.file == file);
        let cases = valid_cases(suite::load(dir, cores()))?;
        if cases.iter().any(|case| is_new(case) && case.settings.part == *part) {
            let name = visible(&file.display().to_string());
            return Ok(format!(
                "Wrote {count} to {name}, with the points and other keys of {id}.\n"
            ));
        }
        remove(&file)?;
        written.pop();
    }
    let part = in_parts(part.as_slice());
    Ok(format!("The `filter`{part} keeps out {count} like {id}; let it match a whole folder.\n"))
}

/// Returns unused names for a file that inherits what the file of `case` does, the plainest first.
fn new_files_beside(case: &Case) -> impl Iterator<Item = PathBuf> {
    let file = case.origin.as_ref().map_or(Path::new(""), |origin| &origin.file);
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let name = case.id.rsplit('/').next().unwrap_or_default();
    // A `filter` that matches a file or a case also matches the ids in a folder of that name.
    let prefixes = match case.settings.part {
        Some(_) => vec![format!("{stem}/"), format!("{stem}/{name}/")],
        None => vec![format!("{stem}-")],
    };
    prefixes.into_iter().filter_map(move |prefix| {
        let name = |number| file.with_file_name(format!("{prefix}traps-{number}.yaml"));
        (1..).map(name).find(|name| !name.exists())
    })
}

/// Removes a file, and its folder if nothing else is in it.
fn remove(file: &Path) -> io::Result<()> {
    fs::remove_file(file)?;
    let _ = file.parent().map(fs::remove_dir);
    Ok(())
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
