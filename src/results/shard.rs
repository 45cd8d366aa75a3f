//! One run, dealt out to several machines and put together again.
//!
//! A class is dealt out by students, so that each program is built once. Any other run is dealt
//! out by cases.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Results, Submission, give_up};

const MAX_SHARDS: usize = 10_000;

/// Number `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

/// Which shard of which run some results are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Part {
    pub shard: Shard,
    /// A digest of the cases, their settings and the submissions.
    pub run: String,
}

impl Shard {
    /// Its share of the items. They are dealt in turn, so that neighbours of like cost are spread.
    pub fn share<T>(self, items: Vec<T>) -> Vec<T> {
        items.into_iter().skip(self.index - 1).step_by(self.count).collect()
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
        match numbers {
            Some((index, count @ ..=MAX_SHARDS)) if (1..=count).contains(&index) => {
                Ok(Shard { index, count })
            }
            _ => Err("write K/N with K from 1 to N, such as 2/4".into()),
        }
    }
}

/// The results of the whole run. Each of `files` comes with its name, for the errors.
pub fn merge(mut files: Vec<(String, Results)>) -> Result<Results, String> {
    if let [(_, Results { part: None, .. })] = &files[..] {
        return Ok(files.remove(0).1);
    }
    check_complete(&files)?;
    let mut parts: Vec<Results> = files.into_iter().map(|(_, part)| part).collect();
    parts.sort_by_key(|results| results.part.as_ref().map(|part| part.shard.index));
    let protections = parts.iter().filter_map(|part| part.protections).reduce(|a, b| a.weakest(b));
    let (is_class, has_baseline) = (parts[0].is_class, parts[0].has_baseline);
    let (mut cases, submissions): (Vec<_>, Vec<_>) =
        parts.into_iter().map(|part| (part.cases, part.submissions)).unzip();
    let whole = match is_class {
        true => Results::new(cases.swap_remove(0), gathered(submissions)),
        false => joined_by_cases(Results::new(gathered(cases), Vec::new()), submissions),
    };
    Ok(Results { is_class, has_baseline, protections, ..whole })
}

fn check_complete(files: &[(String, Results)]) -> Result<(), String> {
    let mut seen: Vec<(&str, &Part)> = Vec::new();
    let (first_file, first) = files.first().ok_or("there are no results to merge")?;
    for (file, results) in files {
        let part = results.part.as_ref().ok_or(format!(
            "{file} is a whole run and not a shard; only the parts of one run can be merged"
        ))?;
        let (_, first_part) = *seen.first().unwrap_or(&(file, part));
        let has_same_shape = match first.is_class {
            true => results.cases.len() == first.cases.len(),
            false => results.submissions.len() == first.submissions.len(),
        };
        if part.run != first_part.run
            || part.shard.count != first_part.shard.count
            || results.has_baseline != first.has_baseline
            || !has_same_shape
        {
            return Err(format!(
                "{first_file} and {file} are parts of different runs; give every shard the same \
                 cases, submissions, flags and N"
            ));
        }
        if let Some((twin, _)) = seen.iter().find(|(_, other)| other.shard == part.shard) {
            let Shard { index, count } = part.shard;
            return Err(format!("{twin} and {file} are both shard {index}/{count}"));
        }
        seen.push((file, part));
    }
    let count = seen[0].1.shard.count.min(MAX_SHARDS);
    let missing = (1..=count).filter(|&index| seen.iter().all(|(_, it)| it.shard.index != index));
    match &missing.map(|index| format!("{index}/{count}")).collect::<Vec<_>>()[..] {
        [] => Ok(()),
        [one] => Err(format!("shard {one} is missing")),
        several => Err(format!("shards {} are missing", several.join(", "))),
    }
}

fn joined_by_cases(mut whole: Results, parts: Vec<Vec<Submission>>) -> Results {
    let count = parts.len();
    let mut pieces = gathered(parts);
    for pieces in pieces.chunks_mut(count) {
        let shares = pieces.iter_mut().map(|piece| std::mem::take(&mut piece.results));
        let mut results = gathered(shares.collect());
        give_up(&whole.cases, &mut results);
        let submission = Submission { results, ..std::mem::take(&mut pieces[0]) };
        whole.submissions.push(submission.assessed(&whole.cases));
    }
    whole
}

/// Undoes [`Shard::share`].
fn gathered<T>(shares: Vec<Vec<T>>) -> Vec<T> {
    let numbered = shares.into_iter().flat_map(|share| share.into_iter().enumerate());
    let mut items: Vec<(usize, T)> = numbered.collect();
    items.sort_by_key(|(turn, _)| *turn);
    items.into_iter().map(|(_, item)| item).collect()
}
