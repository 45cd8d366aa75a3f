//! The flags that fill in a gradebook.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::builder::BoolishValueParser;

use crate::export::uploads::Filler;
use crate::intake::gradebook::{Gradebook, MAX_BYTES};

#[derive(Clone, clap::Args, serde::Serialize, serde::Deserialize)]
#[command(next_help_heading = "Gradebook")]
pub struct GradebookFlags {
    /// Fill in this gradebook or roster (CSV or .xlsx), as DIR/gradebook.csv
    #[arg(long, value_name = "FILE", requires = "out")]
    pub gradebook: Option<PathBuf>,
    /// The column to fill, where there are several assignments
    #[arg(long, value_name = "TITLE", requires = "gradebook", hide_short_help = true)]
    column: Option<String>,
    /// Convert the scores to the assignment's points, or with =no enter them as they are
    #[arg(long, value_name = "yes|no", requires = "gradebook", hide_short_help = true)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    scale: Option<bool>,
    /// Also enter the scores that have an open question
    #[arg(long, hide_short_help = true)]
    enter_incomplete: bool,
}

impl GradebookFlags {
    pub fn read(&self) -> Result<Option<Filler>> {
        let Some(path) = &self.gradebook else { return Ok(None) };
        let gradebook = read_gradebook(path, self.column.as_deref())
            .with_context(|| format!("cannot use the gradebook {}", path.display()))?;
        if self.scale == Some(true) && gradebook.max_score().is_none() {
            bail!("{} does not state the assignment's points; leave out --scale", path.display());
        }
        Ok(Some(Filler { gradebook, scale: self.scale, enter_incomplete: self.enter_incomplete }))
    }
}

fn read_gradebook(path: &Path, column: Option<&str>) -> Result<Gradebook> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    Gradebook::parse(&bytes, column).map_err(|why| anyhow!(why))
}
