//! `judge init`

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use tile_core::puzzle::{Size, UnsizedBoard};
use tile_core::sampling::blank_last;

use super::export::{StarterFlag, write_for_students};
use super::help::one_of;
use super::output::{make_room, print_text, warn, write_new};
use crate::lab::kit::{Kit, TEACHERS_NOTE};
use crate::record::Outcome;
use crate::report::text::visible;
use crate::texts::Locale;

const EXAMPLES: &str = "\
Examples:
  judge init lab1
  judge init lab1 --goal \"1 2 3 8 0 4 7 6 5\" --language cpp,python --locale zh
  judge init lab2 --size 4x4 --language java";

/// Set up a lab: public and hidden cases, a hand-out and starter code
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A new or empty folder
    dir: PathBuf,
    /// Rows x columns, such as 2x4 [default: the goal's, or 3x3]
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    /// The goal of every case [default: the tiles in order, and the blank last]
    #[arg(long, value_name = "BOARD")]
    goal: Option<UnsizedBoard>,
    /// Make the hidden cases from this seed [default: 64 random bits]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    starters: StarterFlag,
    /// The language of your note, and of all that students read
    #[arg(long, value_name = "NAME", default_value = "en")]
    #[arg(value_parser = one_of(Locale::ALL))]
    locale: Locale,
}

pub fn run(args: Args) -> Result<Outcome> {
    let goal = match &args.goal {
        Some(goal) => goal.board(args.size).context("goal")?,
        None => blank_last(args.size.map_or_else(|| Size::new(3, 3), Ok)?),
    };
    make_room(&args.dir)?;
    let seed = match args.seed {
        Some(seed) => seed,
        None => getrandom::u64().map_err(|error| anyhow!("cannot draw a seed: {error}"))?,
    };
    let kit = Kit::new(&goal, seed, args.locale);
    for (name, text) in &kit.files {
        write_new(&args.dir.join(name), text)?;
    }
    write_for_students(&args.dir.join("cases"), &args.dir.join("students"), &args.starters)?;
    if args.seed.is_some() {
        warn(
            "students have the judge too, so whoever guesses the seed can rebuild the hidden \
             cases; without --seed, nobody can guess it",
        );
    }

    let (size, dir) = (goal.size(), visible(&args.dir.to_string_lossy()));
    let Kit { public_cases, hidden_cases, .. } = kit;
    print_text(&format!(
        "Wrote a {size} lab to {dir}:
  students   give this out: the hand-out, starter code and the public cases
  cases      keep this to grade with: {public_cases} public and {hidden_cases} hidden cases
  {TEACHERS_NOTE}  read this next: how to check the limits, and how to grade\n"
    ))
}
