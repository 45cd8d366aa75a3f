//! `judge export`

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tile_core::parallel::cores;

use super::help::one_of;
use super::output::{make_room, print_text, warn};
use super::progress::with_progress;
use crate::export::contest::{KattisVersion, dmoj_package, kattis_package};
use crate::export::package::Carried;
use crate::export::{gradescope, students};
use crate::judge::{Options, SolvedCase, load};
use crate::lab::kit::{STARTERS, Starter};
use crate::lab::suite::{self, values};
use crate::record::Outcome;
use crate::report::text::visible;
use crate::words::counted;

const KATTIS: &str = "\
Examples:
  judge export kattis cases/eight slidingtiles
  judge export kattis cases/eight slidingtiles --format 2025-09";

const STUDENTS: &str = "judge export students cases/homework students";

/// Package a suite for students, for Gradescope or for a contest system
#[derive(clap::Args)]
#[command(after_help = format!("{KATTIS}\n  judge export gradescope cases/homework upload\n  {STUDENTS}"))]
pub struct Args {
    #[command(subcommand)]
    audience: Audience,
}

#[derive(clap::Subcommand)]
enum Audience {
    /// The hand-out, starter code and public cases, as the suite now is
    #[command(after_help = format!("Example:\n  {STUDENTS}"))]
    Students {
        /// A folder of cases, or one YAML file
        cases: PathBuf,
        /// A new or empty folder
        dir: PathBuf,
        #[command(flatten)]
        starters: StarterFlag,
    },
    #[command(flatten)]
    Platform(ExportTarget),
}

#[derive(clap::Args)]
pub struct StarterFlag {
    /// The starters to write, with commas; the first goes in `starter` [default: all]
    #[arg(long = "language", value_name = "NAME", value_delimiter = ',')]
    #[arg(value_parser = one_of(STARTERS.iter().map(|starter| (starter.key, starter))))]
    chosen: Vec<&'static Starter>,
}

#[derive(clap::Subcommand)]
enum ExportTarget {
    /// A problem package for DOMjudge, BAPCtools and problemtools
    #[command(after_help = KATTIS)]
    Kattis {
        #[command(flatten)]
        export: Export,
        /// The package's version: legacy for DOMjudge, 2025-09 for BAPCtools
        #[arg(long, value_name = "VERSION", default_value = "legacy")]
        #[arg(value_parser = one_of([("legacy", KattisVersion::Legacy), ("2025-09", KattisVersion::Of2025)]))]
        format: KattisVersion,
    },
    /// An autograder, as DIR/autograder.zip
    #[command(after_help = "Example:\n  judge export gradescope cases/homework upload")]
    Gradescope {
        #[command(flatten)]
        export: Export,
        /// The autograder timeout that is set in Gradescope
        #[arg(long, value_name = "TIME", default_value = "10m", value_parser = values::duration)]
        timeout: Duration,
    },
    /// A problem's folder for DMOJ, with its checker
    #[command(after_help = "Example:\n  judge export dmoj cases/homework slidingtiles")]
    Dmoj(Export),
}

#[derive(clap::Args)]
struct Export {
    /// A folder of cases, or one YAML file
    cases: PathBuf,
    /// A new or empty folder
    dir: PathBuf,
    /// Carry this Linux build of the judge [default on Linux: the running one]
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
    /// Carry no judge, but build it there from this repository
    #[arg(long, value_name = "URL", conflicts_with = "binary")]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    git: Option<String>,
}

pub fn run(args: Args) -> Result<Outcome> {
    match args.audience {
        Audience::Students { cases, dir, starters } => {
            let public = counted(write_for_students(&cases, &dir, &starters)?, "public case");
            let dir = visible(&dir.to_string_lossy());
            print_text(&format!("Wrote the hand-out and {public} to {dir}\n"))
        }
        Audience::Platform(platform) => write_for_platform(&platform),
    }
}

/// Writes the folder that students are given, and returns the number of public cases.
pub fn write_for_students(cases: &Path, dir: &Path, starters: &StarterFlag) -> Result<usize> {
    let absolute = std::path::absolute(dir)?;
    let existing = absolute.ancestors().find_map(|above| above.canonicalize().ok());
    if existing.is_some_and(|folder| folder.starts_with(load::suite_root(cases))) {
        bail!(
            "{} is inside the suite, where its copies would be cases too; name another folder",
            dir.display()
        );
    }
    let options = Options { jobs: cores(), explain: false };
    let suite = with_progress(|listener| load::solve_whole_suite(cases, options, listener))?;
    let (all, chosen) = (Vec::from_iter(STARTERS), &starters.chosen);
    let (package, has_starters) =
        students::package(cases, &suite, if chosen.is_empty() { &all } else { chosen })?;
    make_room(dir)?;
    package.write_folder(dir).with_context(|| format!("cannot write {}", dir.display()))?;
    if !has_starters {
        warn(
            "no starter code is written: the starters read the default input and print a shortest path, and this lab asks for more or for something else",
        );
    }
    Ok(suite.records.iter().filter(|case| !case.hidden).count())
}

fn write_for_platform(platform: &ExportTarget) -> Result<Outcome> {
    let (ExportTarget::Kattis { export, .. }
    | ExportTarget::Gradescope { export, .. }
    | ExportTarget::Dmoj(export)) = platform;
    let judge = export.judge()?;
    let options = Options { jobs: cores(), explain: false };
    let solved_suite =
        with_progress(|listener| load::solve_whole_suite(&export.cases, options, listener))?;
    let cases = &solved_suite.solved_cases;
    let package = match platform {
        ExportTarget::Kattis { format, .. } => kattis_package(cases, judge, *format)?,
        ExportTarget::Dmoj(_) => dmoj_package(cases, judge)?,
        ExportTarget::Gradescope { timeout, .. } => {
            let suite = suite::source_files(&export.cases, cases.iter().map(|solved| &solved.case))
                .with_context(|| format!("cannot read {}", export.cases.display()))?;
            warn_of_gradescopes_limits(cases, *timeout);
            gradescope::package(suite, judge, *timeout)
        }
    };
    make_room(&export.dir)?;
    let zip = export.dir.join("autograder.zip");
    let (path, written) = match platform {
        ExportTarget::Gradescope { .. } => (&zip, package.write_zip(&zip)),
        _ => (&export.dir, package.write_folder(&export.dir)),
    };
    if matches!(platform, ExportTarget::Kattis { .. }) {
        warn_of_name(&export.dir);
    }
    written.with_context(|| format!("cannot write {}", path.display()))?;
    let path = visible(&path.to_string_lossy());
    print_text(&format!("Exported {} as {path}\n", counted(cases.len(), "case")))
}

impl Export {
    /// The judge that the package carries.
    fn judge(&self) -> Result<Carried> {
        let path = match (&self.git, &self.binary) {
            (Some(url), _) => return Ok(Carried::Git(url.clone())),
            (_, Some(path)) => path.clone(),
            _ if cfg!(target_os = "linux") => std::env::current_exe()?,
            _ => bail!("the platform runs Linux; give --binary with a Linux build, or --git"),
        };
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        if !bytes.starts_with(b"\x7FELF") {
            warn(&format!("{} is no Linux executable, as the platform needs", path.display()));
        }
        Ok(Carried::Binary(bytes))
    }
}

/// The folder's name is the problem's short name.
fn warn_of_name(dir: &Path) {
    let name = dir.canonicalize().ok().and_then(|path| Some(path.file_name()?.to_owned()));
    let is_allowed = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    if name.is_some_and(|name| !name.as_encoded_bytes().iter().all(is_allowed)) {
        warn(
            "the tools need a folder whose name has only lower-case letters and digits; rename it",
        );
    }
}

fn warn_of_gradescopes_limits(cases: &[SolvedCase], timeout: Duration) {
    let limits = || cases.iter().map(|solved| solved.case.settings.limits);
    if limits().any(|limits| limits.memory >= gradescope::MEMORY) {
        warn(
            "a case allows more memory than Gradescope's default 768 MB; choose a larger container",
        );
    }
    let longest_run = gradescope::longest_run(limits().map(|limits| limits.time));
    if longest_run > gradescope::deadline(timeout) {
        let [longest_run, deadline] = [longest_run, gradescope::deadline(timeout)]
            .map(|time| humantime::format_duration(Duration::from_secs(time.as_secs())));
        warn(&format!(
            "with these time limits a slow program may need {longest_run} on Gradescope's half a CPU, \
             but the autograder stops after {deadline}, and the cases that it has not reached score 0; \
             lower `limits.time`, or raise the timeout in Gradescope and give it as --timeout"
        ));
    }
}
