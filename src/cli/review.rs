use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::output::warn;
use super::recorded::RecordedCommands;
use super::{grade, report};
use crate::export::uploads::Filler;
use crate::grade::ClassJob;
use crate::grade::folder::GRADEBOOK;
use crate::record::Outcome;
use crate::review::{ReviewServer, ReviewSession};

const HELP: &str = "\
The first line printed is the page's address, on 127.0.0.1. Each decision is saved at once in
DIR/decisions.yaml, and the scores, pages and gradebook follow. Stop it with Ctrl-C.

Example:
  judge review lab1";

/// Settle a graded class's questions in a browser
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// The folder that `judge grade --out` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Listen on this port [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    let folder = args
        .folder
        .canonicalize()
        .with_context(|| format!("cannot read {}", args.folder.display()))?;
    let commands = RecordedCommands::read(&folder);
    let gradebook = gradebook(&commands).unwrap_or_else(|error| {
        warn(&format!("{error:#}"));
        None
    });
    if gradebook.is_none() && folder.join(GRADEBOOK).exists() {
        warn(&format!(
            "{GRADEBOOK} cannot follow your decisions, so the first one removes it; --gradebook \
             on `judge grade` writes it again"
        ));
    }
    let session = ReviewSession::open(&folder, job(&commands, &folder), gradebook)?;
    if let Some(unsettled) = session.why_no_gradebook() {
        warn(&format!("{unsettled}; `judge grade` and `judge report` take these flags"));
    }
    let server = ReviewServer::bind(session, args.port.unwrap_or(0))?;
    writeln!(std::io::stdout(), "{}", server.url())?;
    let _ = writeln!(std::io::stderr(), "Decisions are saved as you make them. Stop with Ctrl-C.");
    if !args.no_open && server.write_launcher().and_then(open::that_detached).is_err() {
        warn("no browser could be opened; open the address above");
    }
    match server.serve()? {}
}

/// The gradebook that the folder's reports were last written with.
fn gradebook(commands: &RecordedCommands) -> Result<Option<Filler>> {
    let (mut flags, command) = match (&commands.report, &commands.grade) {
        (Some(command), _) => (command.parse::<report::Args>()?.gradebook, command),
        (None, Some(command)) => (command.parse::<grade::Args>()?.gradebook, command),
        (None, None) => return Ok(None),
    };
    flags.gradebook = flags.gradebook.map(|path| command.directory.join(path));
    flags.read()
}

/// The job that graded the class. This enters the folder that its paths are relative to.
fn job(commands: &RecordedCommands, folder: &Path) -> Result<ClassJob> {
    let command = commands.grade.as_ref().context(
        "this folder does not say how its class was graded; run `judge grade` into it again",
    )?;
    std::env::set_current_dir(&command.directory).with_context(|| {
        format!(
            "cannot enter {}, where the class was graded; run `judge grade` again",
            command.directory.display()
        )
    })?;
    Ok(ClassJob { out: folder.to_owned(), ..command.parse::<grade::Args>()?.job() })
}
