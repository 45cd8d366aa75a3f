use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::output::{buffered, make_room};
use crate::parallel::cores;
use crate::probe::{self, Goals, Plan};
use crate::puzzle::{Size, Spelling};
use crate::report::text::{counted, visible};
use crate::results::Outcome;

const EXAMPLES: &str = "\
Examples:
  judge gen cases
  judge gen cases --goal \"1 2 3 8 0 4 7 6 5\"
  judge gen exam --size 4x4 --seed 2027 --count 40";

/// Write a suite of cases, with traps for the faults that most boards miss
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A new or empty folder
    dir: PathBuf,
    #[command(flatten)]
    boards: Boards,
    /// How many cases to write
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=10_000))]
    count: u16,
}

/// The flags that say which boards to make.
#[derive(clap::Args)]
pub struct Boards {
    /// Rows x columns, such as 2x4 [default: the goal's, or 3x3]
    #[arg(long, value_name = "RxC")]
    pub size: Option<Size>,
    /// The only goal [default: several, of both parities]
    #[arg(long, value_name = "BOARD")]
    pub goal: Option<Spelling>,
    /// Another seed gives other boards; the same gives the same on every machine
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

impl Boards {
    pub fn goals(&self) -> Result<Goals> {
        Ok(match &self.goal {
            Some(goal) => Goals::One(goal.board(self.size).context("goal")?),
            None => Goals::Several(self.size.map_or_else(|| Size::new(3, 3), Ok)?),
        })
    }
}

pub fn run(Args { dir, boards, count }: Args) -> Result<Outcome> {
    let goals = boards.goals()?;
    make_room(&dir)?;
    let plan = Plan::new(&goals, boards.seed, count.into(), cores());
    let choice = match &goals {
        Goals::One(goal) => format!("--goal \"{goal}\""),
        Goals::Several(size) => format!("--size {size}"),
    };
    let command = format!("judge gen DIR {choice} --seed {} --count {count}", boards.seed);
    let files = probe::files(&plan, &command);
    for file in &files {
        let path = dir.join(&file.name);
        fs::File::create_new(&path)
            .and_then(|mut new| new.write_all(file.text.as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }

    let shown = visible(&shell_words::quote(&dir.display().to_string()));
    buffered(io::stdout().lock(), |out| {
        let cases = counted(plan.cases(), &format!("{} case", goals.size()));
        writeln!(out, "Wrote {cases} to {shown}:")?;
        for file in &files {
            match file.cases {
                0 => writeln!(out, "  {:17} the goal, the limits and the input", file.name)?,
                cases => writeln!(out, "  {:17} {cases}", file.name)?,
            }
        }
        writeln!(out, "\nTo judge a program on them: judge run {shown} PROGRAM")
    })?;
    Ok(Outcome::AllAccepted)
}
