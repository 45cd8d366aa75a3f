//! Merges the shards of a run that was split among several machines.
//!
//! A class is split by students, so that each program is built once. Any other run is split by cases.

use std::collections::HashMap;
use std::mem::take;

use super::score::record_check;
use crate::judge::give_up;
use crate::record::{CaseRecord, MAX_SHARDS, Results, Submission};

/// The results of the whole run. Each of `files` comes with its name, for the errors.
pub fn merge(mut files: Vec<(String, Results)>) -> Result<Results, String> {
    if let [(_, Results { part: None, .. })] = &files[..] {
        return Ok(files.remove(0).1);
    }
    check_complete(&files)?;
    let mut parts: Vec<Results> = files.into_iter().map(|(_, part)| part).collect();
    parts.sort_by_key(|results| results.part.as_ref().map(|part| part.shard.index));
    let protections = parts.iter().filter_map(|part| part.protections).reduce(|a, b| a.weakest(b));
    let updates_baseline = parts.iter().all(|part| part.updates_baseline);
    let mut submissions = gathered(parts.iter_mut().map(|part| take(&mut part.submissions)));
    if !parts[0].is_class {
        parts[0].cases = gathered(parts.iter_mut().map(|part| take(&mut part.cases)));
        let programs = submissions.chunks_mut(parts.len());
        submissions = programs.map(|shares| joined(shares, &parts[0].cases)).collect();
    }
    Ok(Results { submissions, protections, updates_baseline, part: None, ..parts.swap_remove(0) })
}

fn check_complete(files: &[(String, Results)]) -> Result<(), String> {
    let (first_file, first) = files.first().ok_or("there are no results to merge")?;
    let mut files_by_shard = HashMap::new();
    for (file, results) in files {
        let shard = results.part.as_ref().map(|part| part.shard).ok_or(format!(
            "{file} is a whole run and not a shard; only the parts of one run can be merged"
        ))?;
        if shared_facts(results) != shared_facts(first) {
            return Err(format!(
                "{first_file} and {file} are parts of different runs; give every shard the same \
                 cases, submissions, flags and N"
            ));
        }
        if let Some(twin) = files_by_shard.insert(shard.index, file) {
            return Err(format!(
                "{twin} and {file} are both shard {}/{}",
                shard.index, shard.count
            ));
        }
    }
    let count = first.part.as_ref().map_or(0, |part| part.shard.count.min(MAX_SHARDS));
    let missing = (1..=count).filter(|index| !files_by_shard.contains_key(index));
    match &Vec::from_iter(missing.map(|index| format!("{index}/{count}")))[..] {
        [] => Ok(()),
        [one] => Err(format!("shard {one} is missing")),
        several => Err(format!("shards {} are missing", several.join(", "))),
    }
}

/// What all the shards of one run have alike: the run, its baseline, its tolerances, its rubric and
/// late rule, and the number of whatever is not split among them.
fn shared_facts(results: &Results) -> impl PartialEq {
    let Results { part, is_class, has_baseline, against, cases, submissions, .. } = results;
    let run = part.as_ref().map(|part| (&part.run, part.shard.count));
    let unsplit = if *is_class { cases.len() } else { submissions.len() };
    // The shards of a class have different students, and keep each one's checks.
    let checks = submissions.iter().filter(|_| !is_class).flat_map(|program| &program.effort);
    let tolerances = Vec::from_iter(checks.map(|check| (&check.measure, check.tolerance)));
    (run, is_class, unsplit, has_baseline, against, tolerances, &results.scoring)
}

/// Joins the results that each shard has of one program.
fn joined(shares: &mut [Submission], cases: &[CaseRecord]) -> Submission {
    let mut results = gathered(shares.iter_mut().map(|share| take(&mut share.results)));
    give_up(cases, &mut results);
    let mut whole = Submission { results, ..take(&mut shares[0]) };
    for share in &shares[1..] {
        whole.effort.iter_mut().zip(&share.effort).for_each(|(check, other)| check.merge(other));
        for concern in &share.concerns {
            if whole.concerns.iter().all(|known| known.kind != concern.kind) {
                whole.concerns.push(concern.clone());
            }
        }
    }
    let (name, rerun, effort) = (whole.name.clone(), whole.rerun.clone(), whole.effort.clone());
    Submission { rerun, effort, ..record_check(&name, whole.into(), cases) }
}

/// Undoes [`Shard::share`](crate::record::Shard::share).
fn gathered<T>(shares: impl Iterator<Item = Vec<T>>) -> Vec<T> {
    let numbered = shares.flat_map(|share| share.into_iter().enumerate());
    let mut items: Vec<(usize, T)> = numbered.collect();
    items.sort_by_key(|(turn, _)| *turn);
    items.into_iter().map(|(_, item)| item).collect()
}
