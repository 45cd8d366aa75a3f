use std::collections::HashSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use tile_core::parallel::cores;
use tile_core::worksheet::Owner;

use super::output::{ReportKind, buffered, is_same_file, warn, warn_of};
use crate::intake::gradebook::{MAX_BYTES, people_in};
use crate::judge::load::{CaseChoice, ForcedKeys, ShardBy};
use crate::judge::{Options, Proofs};
use crate::lab::suite;
use crate::lab::worksheet::Worksheets;
use crate::record::Outcome;
use crate::report::text::visible;
use crate::words::counted;

const EXAMPLES: &str = "\
Print OUT.html from a browser, on A4 or Letter. `judge check` and `judge grade` read photos and
scans of the filled-in pages. A page shows a label in place of its case's id, and this command
lists the labels.

Examples:
  judge worksheet cases/homework sheets.html --key key.html
  judge worksheet cases/homework sheets.html --roster class.csv --personal";

const WORKSHEETS: ReportKind = ReportKind {
    name: "the judge's worksheets",
    beginning: "^<!DOCTYPE html>(<html class=\"worksheets\"|.*<title>Worksheets</title><style>@page)",
};
const ANSWER_KEY: ReportKind = ReportKind {
    name: "the judge's answer key",
    beginning: "^<!DOCTYPE html>(<html class=\"answer-key\"|.*<title>Answer key</title><style>@page)",
};

/// Write worksheets to print, on which students write their paths by hand
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A folder of cases, or one YAML file
    cases: PathBuf,
    /// The page to write
    #[arg(value_name = "OUT.html")]
    out: PathBuf,
    /// Make a named set for each student in this roster or gradebook
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Give each student other start boards of the same depth
    #[arg(long, requires = "roster")]
    personal: bool,
    /// Also write the answer key, with every shortest path
    #[arg(long, value_name = "KEY.html")]
    key: Option<PathBuf>,
    /// Only the cases in this folder, or whose id matches
    #[arg(long, value_name = "GLOB")]
    filter: Vec<String>,
}

pub fn run(args: Args) -> Result<Outcome> {
    args.check_destinations()?;
    let students = args.roster.as_deref().map(students_in).transpose()?.unwrap_or_default();
    let options = Options { jobs: cores(), explain: false };
    let choice =
        CaseChoice { filter: args.filter, shard: None, keys: ForcedKeys::default(), options };
    let loaded = suite::load(&args.cases, options.jobs);
    let chosen = choice.solve(Proofs::Needed, loaded, ShardBy::Cases, &warn_of)?;
    let cases = chosen.suite.solved_cases.iter().map(|solved| (&solved.case, &solved.optimum));
    let worksheets = Worksheets::new(&Vec::from_iter(cases), &students, args.personal)?;
    write(&args.out, &worksheets.to_html()?)?;
    if let Some(key) = &args.key {
        write(key, &worksheets.key_html(options.jobs))?;
    }
    for case in &worksheets.with_shared_boards {
        warn(&format!("{case} has few boards of its depth, so some students have the same one"));
    }
    let (pages, out) = (counted(worksheets.pages(), "page"), args.out.display().to_string());
    buffered(io::stdout().lock(), |stdout| {
        for (label, id) in worksheets.labels() {
            writeln!(stdout, "{label}  {}", visible(id))?;
        }
        writeln!(stdout, "Wrote {pages} to {}. Print them from a browser.", visible(&out))
    })?;
    Ok(Outcome::AllAccepted)
}

impl Args {
    /// Arguments in the wrong order must not overwrite a roster or a case file.
    fn check_destinations(&self) -> Result<()> {
        for path in [&self.out].into_iter().chain(&self.key) {
            let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
            if extension != "html" && extension != "htm" {
                bail!("{} would be a web page, so end its name in .html", path.display());
            }
        }
        if let Some(key) = &self.key {
            if is_same_file(key, &self.out) {
                bail!("--key names the worksheets' own file; choose another");
            }
            ANSWER_KEY.check_destination(key)?;
        }
        WORKSHEETS.check_destination(&self.out)
    }
}

fn students_in(roster: &Path) -> Result<Vec<Owner>> {
    let mut bytes = Vec::new();
    let people = fs::File::open(roster)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| error.to_string())
        .and_then(|_| people_in(&bytes))
        .map_err(|why| anyhow!("cannot read the roster {}: {why}", roster.display()))?;
    let students = people.iter().map(|person| Owner::new(&person.name, person.id.as_deref()));
    let students = Vec::from_iter(students);
    let mut seen = HashSet::new();
    if let Some(twice) = students.iter().find(|&student| !seen.insert(student)) {
        bail!("{} lists {twice} twice; give each student a different id", roster.display());
    }
    Ok(students)
}

fn write(path: &Path, html: &str) -> Result<()> {
    fs::write(path, html).with_context(|| format!("cannot write {}", path.display()))
}
