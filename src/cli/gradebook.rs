//! The flags that fill in a course platform's gradebook.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};

use super::output::warn;
use crate::platform::gradebook::{Exceptions, Gradebook};
use crate::report::text::visible;
use crate::results::Results;

#[derive(clap::Args)]
#[command(next_help_heading = "Gradebook")]
pub struct GradebookFlags {
    /// Fill in this Canvas gradebook or Moodle worksheet, as DIR/gradebook.csv
    #[arg(long, value_name = "FILE", requires = "out")]
    pub gradebook: Option<PathBuf>,
    /// The column to fill, where there are several assignments
    #[arg(long, value_name = "TITLE", requires = "gradebook")]
    column: Option<String>,
    /// Convert the scores to the assignment's own points
    #[arg(long, requires = "gradebook")]
    scale: bool,
}

/// A gradebook that waits for the scores.
pub struct Filler {
    gradebook: Gradebook,
    scale: bool,
}

impl GradebookFlags {
    pub fn read(&self) -> Result<Option<Filler>> {
        let Some(path) = &self.gradebook else { return Ok(None) };
        let read = || {
            Gradebook::parse(&std::fs::read(path)?, self.column.as_deref())
                .map_err(|it| anyhow!(it))
        };
        let gradebook =
            read().with_context(|| format!("cannot use the gradebook {}", path.display()))?;
        if self.scale && gradebook.max_score().is_none() {
            bail!("{} does not state the assignment's points; leave out --scale", path.display());
        }
        Ok(Some(Filler { gradebook, scale: self.scale }))
    }
}

impl Filler {
    pub fn fill(self, results: &Results) -> (Gradebook, Exceptions) {
        let mut gradebook = self.gradebook;
        let ours = results.submissions.first().map(|first| first.max_score).filter(|it| *it > 0.0);
        let scale = match gradebook.max_score().zip(ours) {
            Some((theirs, ours)) if self.scale => theirs / ours,
            Some((theirs, ours)) if theirs != ours => {
                warn(&format!(
                    "the cases are worth {ours} points and the assignment {theirs}; the scores are \
                     entered as they are, unless you give --scale"
                ));
                1.0
            }
            _ => 1.0,
        };
        let exceptions = gradebook.fill(&results.submissions, scale);
        (gradebook, exceptions)
    }
}

pub fn write_exceptions(out: &mut dyn Write, exceptions: &Exceptions) -> io::Result<()> {
    let lists = [
        ("No row in the gradebook", &exceptions.without_row),
        ("In the gradebook, with no submission", &exceptions.without_submission),
        ("Not entered, as the score is incomplete", &exceptions.incomplete),
        ("Not entered, as they are excused", &exceptions.excused),
        ("Entered by name, as no row has their id", &exceptions.by_name_alone),
        ("Entered, but needs a person", &exceptions.needing_a_person),
    ];
    let mut lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    lists.try_for_each(|(what, names)| writeln!(out, "{what}: {}", visible(&names.join("; "))))
}
