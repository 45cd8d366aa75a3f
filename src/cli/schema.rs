use std::io;

use anyhow::Result;

use super::output::buffered;
use crate::record::Outcome;

const EXAMPLE: &str = "\
Example:
  judge schema cases > cases.schema.json";

/// Print the JSON Schema of case files, for an editor, or of results
#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Args {
    of: Subject,
}

#[derive(Clone, clap::ValueEnum)]
enum Subject {
    Cases,
    Results,
}

pub fn run(args: Args) -> Result<Outcome> {
    let schema = match args.of {
        Subject::Cases => include_str!("../../docs/schema/cases.json"),
        Subject::Results => include_str!("../../docs/schema/results.json"),
    };
    buffered(io::stdout().lock(), |out| out.write_all(schema.as_bytes()))?;
    Ok(Outcome::AllAccepted)
}
