use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::judging::Judging;
use super::progress::Progress;
use super::reports::Reports;
use super::sandbox::Confinement;
use crate::build::{self, Builder, NotBuilt, Program, Unclear};
use crate::grade::{Adapted, Exam, Listener};
use crate::parallel;
use crate::results::{Outcome, Results};

const EXAMPLES: &str = "\
Examples:
  judge run cases/eight
  judge run cases/eight astar.py
  judge run cases/eight lab1/ --cmd \"java -jar solver.jar\"";

/// Run programs on the cases; with none, the reference solver
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A folder of cases, or one YAML file
    cases: PathBuf,
    /// A source file, a project folder or an executable
    #[arg(value_name = "PROGRAM")]
    programs: Vec<PathBuf>,
    /// A command line, split into words without a shell; may be repeated
    #[arg(long = "cmd", value_name = "COMMAND")]
    commands: Vec<String>,
    /// The entry point, where a folder has several
    #[arg(long, value_name = "FILE", requires = "programs")]
    main: Option<PathBuf>,
    /// A flag for the compiler, or else the interpreter, such as -O0; may be repeated
    #[arg(long = "flag", value_name = "FLAG", allow_hyphen_values = true, requires = "programs")]
    flags: Vec<String>,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    confinement: Confinement,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(args: Args) -> Result<Outcome> {
    args.reports.check()?;
    for program in &args.programs {
        program.metadata().with_context(|| format!("cannot read {}", program.display()))?;
    }
    let commands = args.commands.iter().map(|line| words(line)).collect::<Result<Vec<_>>>()?;
    let builder = match args.programs.len() + commands.len() {
        0 => None,
        _ => Some(args.confinement.builder(args.private_paths())?),
    };
    if let (Some(builder), [only]) = (&builder, &args.programs[..])
        && !builder.languages().hold_a_program(only)
    {
        bail!("{}: {}; for saved answers, use `judge check`", only.display(), Unclear::NoProgram);
    }

    let progress = Progress::start();
    let listener = |event| progress.show(event);
    let exam = args.judging.load(&args.cases, &listener)?.exam;
    let results = match &builder {
        Some(builder) => args.run_programs(&exam, builder, &commands, &listener),
        None => exam.results(vec![exam.run_reference(&listener)]),
    };
    drop(progress);
    args.reports.write(&results, exam.options.explain)?;
    Ok(results.outcome())
}

impl Args {
    /// The programs, and the whole suite even where only a part of it is run.
    fn private_paths(&self) -> Vec<PathBuf> {
        let cases = self.cases.canonicalize().unwrap_or_else(|_| self.cases.clone());
        let suites = cases.ancestors().filter(|folder| folder.join("suite.yaml").exists());
        let suites: Vec<_> = suites.map(Path::to_owned).collect();
        [suites, vec![cases], self.programs.clone()].concat()
    }

    fn run_programs(
        &self,
        exam: &Exam,
        builder: &Builder,
        commands: &[Vec<String>],
        listener: Listener<'_>,
    ) -> Results {
        let jobs = exam.options.jobs;
        let options = build::Options {
            main: self.main.clone(),
            flags: self.flags.clone(),
            encoding: Some(exam.source_encoding()),
            command: None,
        };
        let mut built: Vec<Result<Program<'_>, NotBuilt>> =
            parallel::map(jobs, &self.programs, |path| builder.build(path, &options));
        built.extend(commands.iter().map(|words| Ok(builder.command(words)?)));

        let names = names(&self.programs).into_iter().chain(self.commands.iter().cloned());
        let submissions = names.zip(built).map(|(name, built)| match built {
            Ok(program) => exam.run_program(&name, &program, &Adapted::default(), jobs, listener),
            Err(why) => {
                let mut submission = exam.not_built(&name, &why);
                if let NotBuilt::Unclear(Unclear::SeveralEntryPoints(_)) = why {
                    let advice = "; choose one with --main";
                    submission.results.iter_mut().for_each(|it| it.message.push_str(advice));
                }
                submission
            }
        });
        let protections = Some(builder.sandbox().protections());
        Results { protections, ..exam.results(submissions.collect()) }
    }
}

fn words(line: &str) -> Result<Vec<String>> {
    let words = shell_words::split(line).with_context(|| format!("--cmd `{line}`"))?;
    if words.is_empty() {
        bail!("--cmd is empty; give a command line, such as --cmd \"python3 solver.py\"");
    }
    Ok(words)
}

/// Each program's own name, or its path where another has the same name.
fn names(programs: &[PathBuf]) -> Vec<String> {
    let name = |path: &PathBuf| {
        let namesakes = programs.iter().filter(|other| other.file_name() == path.file_name());
        path.file_name()
            .filter(|_| namesakes.count() == 1)
            .unwrap_or(path.as_os_str())
            .display()
            .to_string()
    };
    programs.iter().map(name).collect()
}
