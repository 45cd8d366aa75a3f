//! The published format of a run's results. Every report is drawn from it alone.

mod adaptation;
mod case;
mod evidence;
mod question;
mod submission;
mod uncaught;
pub mod upgrade;

use std::path::PathBuf;
use std::str::FromStr;

pub use adaptation::*;
pub use case::*;
pub use evidence::*;
pub use question::*;
use serde::{Deserialize, Serialize};
pub use submission::*;
use tile_runner::process::Protections;
pub use uncaught::*;

use crate::lab::overrides::StudentName;
use crate::lab::suite::scoring::Scoring;

/// The version of the JSON. Fields may be added within one.
pub const FORMAT: u32 = 1;

/// What `judge run`, `check` or `grade` found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Results {
    pub format: u32,
    /// Whether the submissions are a class's, from `judge grade`.
    #[serde(default)]
    pub is_class: bool,
    /// Whether each result was compared with a baseline's.
    #[serde(default)]
    pub has_baseline: bool,
    /// The submission that was the baseline of the others, with `--against`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub against: Option<String>,
    /// Whether this run was accepted as the new baseline, so that no failure in it fails it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub updates_baseline: bool,
    /// Present where this is one shard of a run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<Part>,
    /// The protections that were in force while programs ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub protections: Option<Protections>,
    /// How the class's download was read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub download: Option<DownloadRecord>,
    /// Present after `grade`, and after `run` with no program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub uncaught_faults: Option<Vec<UncaughtFault>>,
    /// The `rubric` and the `late` rule, which count only in a class.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scoring: Scoring,
    pub cases: Vec<CaseRecord>,
    /// Each has one result for each of `cases`, in the same order.
    pub submissions: Vec<Submission>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct DownloadRecord {
    /// A platform's name, or the teacher's pattern.
    pub layout: String,
    /// The files and folders that are nobody's.
    pub left_out: Vec<String>,
}

pub const MAX_SHARDS: usize = 10_000;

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
    /// This shard's share of the items. They are dealt in turn, so that neighbours of like cost are spread.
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

/// What a command was asked to do, as a grading folder keeps it for `judge review`.
#[derive(Serialize, Deserialize)]
pub struct StoredJob<T> {
    /// The folder that the job's paths are relative to.
    pub directory: PathBuf,
    pub job: T,
}

/// How a run went as a whole, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    AllAccepted,
    Failed,
    /// The judge could not decide some verdict.
    Undecided,
}

/// Why some bytes are not results.
#[derive(Debug, thiserror::Error)]
pub enum UnusableResults {
    #[error("it is not a results file of the judge's")]
    Json(#[from] serde_json::Error),
    #[error("it has format {0}, and this judge reads format {FORMAT}; use a newer judge")]
    Format(u32),
    #[error("the results of {0} do not follow its list of cases; was the file edited?")]
    Inconsistent(String),
}

impl Results {
    pub fn new(cases: Vec<CaseRecord>, submissions: Vec<Submission>) -> Results {
        Results { format: FORMAT, cases, submissions, ..Results::default() }
    }

    /// Reads the results that this or an earlier release wrote.
    pub fn parse(bytes: &[u8]) -> Result<Results, UnusableResults> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        // PowerShell's `>` writes UTF-16.
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let parsed = serde_json::from_str::<Results>(&text);
        // A later format may have any shape.
        let format = match &parsed {
            Ok(results) => results.format,
            Err(_) => serde_json::from_str::<Version>(&text)?.format,
        };
        if format != FORMAT {
            return Err(UnusableResults::Format(format));
        }
        let mut results = parsed?;
        let ids = results.case_ids();
        for submission in &results.submissions {
            if submission.results.iter().map(|result| &result.case).ne(&ids) {
                return Err(UnusableResults::Inconsistent(submission.name.clone()));
            }
        }
        upgrade::results(&mut results, &text)?;
        Ok(results)
    }

    pub fn case_ids(&self) -> Vec<String> {
        self.cases.iter().map(|case| case.id.clone()).collect()
    }

    pub fn student_names(&self) -> Vec<StudentName<'_>> {
        self.submissions.iter().map(Submission::student_name).collect()
    }
}

/// Three tenths must not print as 0.30000000000000004, nor an empty sum as -0.
pub fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6 + 0.0
}

/// Points as a person reads them: an eighth stays 0.125, and a third is 0.33. A fraction never shows
/// as a whole number, so a score just short of full marks does not pass for them.
pub fn shown(points: f64) -> f64 {
    let to = |decimals| (points * 10f64.powi(decimals)).round() / 10f64.powi(decimals);
    let exact = rounded(points);
    let shortest = (2..6).map(to).find(|short| short.fract() != 0.0);
    shortest.filter(|_| to(3) != exact).unwrap_or(exact)
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[cfg(test)]
mod tests {
    const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/schema/results.json");

    #[test]
    fn points_are_shown_short_and_a_fraction_stays_one() {
        let points = [10.0 / 3.0, -20.0 / 3.0, 0.125, 9.9999999, 9.9966667, 0.0003333, 0.1 + 0.2];
        assert_eq!(points.map(super::shown), [3.33, -6.67, 0.125, 10.0, 9.997, 0.0003, 0.3]);
    }

    /// `UPDATE_SCHEMA=1 cargo test` writes the schema anew.
    #[test]
    fn the_published_schema_is_that_of_the_record() {
        let schema = schemars::schema_for!(super::Results).to_value();
        if std::env::var_os("UPDATE_SCHEMA").is_some() {
            std::fs::write(PATH, format!("{schema:#}\n")).unwrap();
        }
        let published: serde_json::Value =
            serde_json::from_slice(&std::fs::read(PATH).unwrap()).unwrap();
        assert!(published == schema, "the schema is out of date; run with UPDATE_SCHEMA=1");
    }
}
