use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use super::loading;
use super::output::buffered;
use super::output::make_room;
use super::output::warn;
use super::progress::Progress;
use crate::grade::Options;
use crate::parallel::cores;
use crate::platform::package::Carried;
use crate::platform::{gradescope, kattis};
use crate::report::text::{counted, visible};
use crate::results::Outcome;
use crate::suite;

const KATTIS: &str = "\
Examples:
  judge export kattis cases/eight slidingtiles
  judge export kattis cases/eight slidingtiles --format 2025-09";

const GRADESCOPE: &str = "\
Example:
  judge export gradescope cases/homework upload";

/// Package a suite, with the judge, for a contest system or for Gradescope
#[derive(clap::Args)]
#[command(after_help = format!("{KATTIS}\n  judge export gradescope cases/homework upload"))]
pub struct Args {
    #[command(subcommand)]
    platform: Platform,
}

#[derive(clap::Subcommand)]
enum Platform {
    /// A problem package for DOMjudge, BAPCtools and problemtools
    #[command(after_help = KATTIS)]
    Kattis {
        #[command(flatten)]
        export: Export,
        /// The package's version: legacy for DOMjudge, 2025-09 for BAPCtools
        #[arg(long, value_name = "VERSION", default_value = "legacy")]
        #[arg(value_parser = ["legacy", "2025-09"])]
        format: String,
    },
    /// An autograder, as DIR/autograder.zip
    #[command(after_help = GRADESCOPE)]
    Gradescope(Export),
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
    let (Platform::Kattis { export, .. } | Platform::Gradescope(export)) = &args.platform;
    let judge = export.judge()?;
    let progress = Progress::start();
    let options = Options { jobs: cores(), explain: false };
    let exam = loading::whole_exam(&export.cases, options, &|event| progress.show(event))?;
    drop(progress);
    let (path, written) = match &args.platform {
        Platform::Kattis { format, .. } => {
            let version = match format.as_str() {
                "legacy" => kattis::Version::Legacy,
                _ => kattis::Version::Of2025,
            };
            let package =
                kattis::package(&exam.problems, judge, version).map_err(|it| anyhow!(it))?;
            make_room(&export.dir)?;
            warn_of_name(&export.dir);
            (export.dir.clone(), package.write_folder(&export.dir))
        }
        Platform::Gradescope(_) => {
            let suite = suite::source_files(&export.cases, exam.problems.iter().map(|it| &it.case))
                .with_context(|| format!("cannot read {}", export.cases.display()))?;
            if exam.problems.iter().any(|it| it.case.settings.limits.memory >= gradescope::MEMORY) {
                warn(
                    "a case allows more memory than Gradescope's default 768 MB; choose a larger container",
                );
            }
            make_room(&export.dir)?;
            let path = export.dir.join("autograder.zip");
            (path.clone(), gradescope::package(suite, judge).write_zip(&path))
        }
    };
    written.with_context(|| format!("cannot write {}", path.display()))?;
    let (cases, path) = (counted(exam.problems.len(), "case"), visible(&path.to_string_lossy()));
    buffered(io::stdout().lock(), |out| writeln!(out, "Exported {cases} as {path}"))?;
    Ok(Outcome::AllAccepted)
}

impl Export {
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
    let name = dir.canonicalize().ok().and_then(|it| Some(it.file_name()?.to_owned()));
    let is_allowed = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    if name.is_some_and(|name| !name.as_encoded_bytes().iter().all(is_allowed)) {
        warn(
            "the tools need a folder whose name has only lower-case letters and digits; rename it",
        );
    }
}
