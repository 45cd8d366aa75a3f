use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result};
use tile_core::puzzle::Size;
use tile_core::worksheet::text_of;

use super::output::{buffered, warn};
use crate::documents::{page_name, page_problem, worksheet_pages};
use crate::intake::answers::AnswerFile;
use crate::lab::suite::Settings;
use crate::record::Outcome;
use crate::report::text::visible;
use crate::texts::{InWords, Locale};

const HELP: &str = "\
FILE is a text, a document (.docx, .odt, .xlsx, .ods, .html, .pdf, .ipynb) or a picture of a
worksheet. `judge check` gives what is printed the same verdict as the file, and its line
numbers count these lines. A file that cannot be read exits with 1.

Example:
  judge read report.docx";

/// Print what the judge reads in a file
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Rows and columns that a worksheet's boards must have
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
}

pub fn run(args: Args) -> Result<Outcome> {
    let name = args.file.display().to_string();
    if let Some(outcome) = print_worksheets(&args, &name)? {
        return Ok(outcome);
    }
    let handed = File::open(&args.file)
        .and_then(|file| AnswerFile::read(file, &name, &Settings::default()))
        .with_context(|| format!("cannot read {name}"))?;
    let text = match &handed.text {
        Ok(text) => text,
        Err(refusal) => {
            warn(&format!("{name}: {}", refusal.cause.in_words(Locale::En)));
            return Ok(Outcome::Failed);
        }
    };
    if let Some(figure) = handed.figure().map(|figure| figure.in_words(Locale::En)) {
        warn(&format!("{name} also has {figure}, which was not read"));
    }
    let text = handed.document.as_ref().map_or(&text.text, |document| &document.text);
    print(text)
}

/// Returns nothing if the file shows no worksheet.
fn print_worksheets(args: &Args, name: &str) -> Result<Option<Outcome>> {
    let pages = worksheet_pages(&args.file, name).with_context(|| format!("cannot read {name}"))?;
    if pages.is_empty() {
        return Ok(None);
    }
    let mut outcome = print(&text_of(&pages))?;
    for page in &pages {
        let problem = match &page.reading {
            Err(problem) => format!("was not read: {}", page_problem(*problem, Locale::En)),
            Ok(read) if args.size.is_some_and(|size| size != read.code.puzzle.size()) => {
                format!("has {} boards, and not those of --size", read.code.puzzle.size())
            }
            Ok(_) => continue,
        };
        warn(&format!("{} {problem}", page_name(&page.origin, Locale::En)));
        outcome = Outcome::Failed;
    }
    Ok(Some(outcome))
}

/// A terminal would obey the control characters in a student's text, but a pipe needs them as they are.
fn print(text: &str) -> Result<Outcome> {
    let stdout = io::stdout().lock();
    let written = if stdout.is_terminal() {
        buffered(stdout, |out| text.lines().try_for_each(|line| writeln!(out, "{}", visible(line))))
    } else {
        buffered(stdout, |out| out.write_all(text.as_bytes()))
    };
    written.context("cannot write the text")?;
    Ok(Outcome::AllAccepted)
}
