//! The arguments that tell a validator which case it is judging.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use tile_core::puzzle::{Size, UnsizedBoard};
use tile_core::verdict::Format;

use crate::export::jury::{self, Ruling};
use crate::intake::answers::Text;
use crate::judge::{Options, load};
use crate::lab::board_stream::Given;
use crate::lab::suite::{self, Case, Settings};

#[derive(clap::Args)]
pub struct Test {
    /// The test's input: the start and then the goal
    input: PathBuf,
    /// The goal, where the input has only the start
    #[arg(long, value_name = "BOARD")]
    goal: Option<UnsizedBoard>,
    /// Rows and columns, where the input does not show them
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    /// Demand the lab format
    #[arg(long)]
    strict: bool,
    /// Take the puzzle and its settings from the case in this suite that has the input
    #[arg(long, value_name = "CASES", conflicts_with_all = ["goal", "size", "strict"])]
    cases: Option<PathBuf>,
}

impl Test {
    /// `answer` is the jury's file.
    pub fn rule(&self, answer: &Path, output: impl Read) -> Result<Ruling> {
        let case = match &self.cases {
            Some(cases) => self.case_in(cases)?,
            None => self.case_of_input()?,
        };
        let jury = read(answer, &case.settings)?;
        let output = Text::read(output, &case.settings).context("cannot read the output")?;
        jury::rule(case, &jury, output).map_err(|why| anyhow!(why))
    }

    fn case_of_input(&self) -> Result<Case> {
        let given = Given { start: None, goal: self.goal.as_ref(), size: self.size };
        let (input, name) = (read(&self.input, &Settings::default())?.text, self.input.display());
        let puzzle = given
            .complete(input.as_bytes(), "the file")
            .with_context(|| format!("no puzzle in {name}"))?;
        let digits = |text: &str| text.bytes().filter(|byte| (b'1'..=b'9').contains(byte)).count();
        let boards = if self.goal.is_some() { 1 } else { 2 };
        if digits(&input) >= (boards + 1) * digits(&puzzle.start().to_string()) {
            bail!(
                "{name} holds more boards than one puzzle has; give each puzzle a test of its own"
            );
        }
        let format = if self.strict { Format::Strict } else { Format::Tolerant };
        Ok(Case::new("puzzle", puzzle, Arc::new(Settings { format, ..Settings::default() })))
    }

    /// Systems change line ends and spaces, so inputs are compared by their words.
    fn case_in(&self, suite: &Path) -> Result<Case> {
        let cases = load::valid_cases(suite::load(suite, 1), Options { jobs: 1, explain: false })?;
        let input = read(&self.input, &Settings::default())?.text;
        let words = |case: &Case| case.stdin().split_whitespace().eq(input.split_whitespace());
        // Two shapes may have the same words.
        let lines =
            |case: &Case| case.stdin().trim().lines().count() == input.trim().lines().count();
        let found = cases.into_iter().filter(words).min_by_key(|case| !lines(case));
        found.with_context(|| {
            let (input, suite) = (self.input.display(), suite.display());
            format!("no case in {suite} has the input in {input}; add one, and export again")
        })
    }
}

pub fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot read {}", path.display()))
}

fn read(path: &Path, settings: &Settings) -> Result<Text> {
    let read = || Text::read(File::open(path)?, settings)?.map_err(|why| anyhow!(why.cause));
    read().with_context(|| format!("cannot read {}", path.display()))
}
