use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::destination::{GRADEBOOK_JOB, GRADING_JOB};
use super::output::warn;
use super::{grade, report};
use crate::export::uploads::Filler;
use crate::grade::ClassJob;
use crate::grade::folder::{GRADEBOOK, read_state};
use crate::record::{Outcome, StoredJob, upgrade};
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
    /// Listen on this port [default: the last one used, or any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    let unreadable = || format!("cannot read {}", args.folder.display());
    let folder = args.folder.canonicalize().with_context(unreadable)?;
    let gradebook = gradebook(&folder).unwrap_or_else(|error| {
        warn(&format!("{error:#}"));
        None
    });
    if gradebook.is_none() && folder.join(GRADEBOOK).exists() {
        warn(&format!(
            "{GRADEBOOK} cannot follow your decisions, so the first one removes it; --gradebook \
             on `judge grade` writes it again"
        ));
    }
    let session = ReviewSession::open(&folder, job(&folder), gradebook)?;
    if let Some(unsettled) = session.why_no_gradebook() {
        warn(&format!("{unsettled}; `judge grade` and `judge report` take these flags"));
    }
    let server = ReviewServer::bind(session, args.port)?;
    writeln!(std::io::stdout(), "{}", server.url())?;
    let _ = writeln!(std::io::stderr(), "Decisions are saved as you make them. Stop with Ctrl-C.");
    if !args.no_open && server.write_launcher().and_then(open::that_detached).is_err() {
        warn("no browser could be opened; open the address above");
    }
    match server.serve()? {}
}

/// The gradebook that the folder's reports were last written with.
fn gradebook(folder: &Path) -> Result<Option<Filler>> {
    let stored = read_state(folder, GRADEBOOK_JOB)
        .or_else(|| upgrade::stored_job(folder, "report", |args: report::Args| args.gradebook))
        .or_else(|| upgrade::stored_job(folder, "grade", |args: grade::Args| args.gradebook));
    let Some(StoredJob { directory, job: mut flags }) = stored else { return Ok(None) };
    flags.gradebook = flags.gradebook.map(|path| directory.join(path));
    flags.read()
}

/// The job that graded the class. This enters the folder that its paths are relative to.
fn job(folder: &Path) -> Result<ClassJob> {
    let StoredJob { directory, job } = read_state(folder, GRADING_JOB)
        .or_else(|| upgrade::stored_job(folder, "grade", |args: grade::Args| args.job()))
        .context(
            "this folder does not say how its class was graded; run `judge grade` into it again",
        )?;
    std::env::set_current_dir(&directory).with_context(|| {
        let directory = directory.display();
        format!("cannot enter {directory}, where the class was graded; run `judge grade` again")
    })?;
    Ok(ClassJob { out: folder.to_owned(), ..job })
}
