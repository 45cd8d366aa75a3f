use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::judging::{Dealt, Judging};
use super::loading::whole_suite;
use super::progress::Progress;
use super::report_flags::Reports;
use super::sandbox::Confinement;
use super::words::{build_flags, command_words, operand};
use crate::build::{self, Builder, NotBuilt, Program, Unclear};
use crate::grade::{Adapted, Exam, Listener};
use crate::parallel;
use crate::results::{Outcome, Results, Submission};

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
    let reporter = args.reports.prepare(args.judging.explain)?;
    for program in &args.programs {
        program.metadata().with_context(|| format!("cannot read {}", program.display()))?;
    }
    let commands =
        args.commands.iter().map(|line| command_words(line)).collect::<Result<Vec<_>>>()?;
    let builder = match args.programs.len() + commands.len() {
        0 => None,
        _ => Some(
            args.confinement
                .builder([vec![whole_suite(&args.cases)], args.programs.clone()].concat())?,
        ),
    };
    if let (Some(builder), [only]) = (&builder, &args.programs[..])
        && !builder.languages().hold_a_program(only)
    {
        bail!("{}: {}; for saved answers, use `judge check`", only.display(), Unclear::NoProgram);
    }

    let progress = Progress::start();
    let listener = |event| progress.show(event);
    let loaded = args.judging.load(&args.cases, Dealt::Cases, &listener)?;
    let exam = &loaded.exam;
    let mut results = match &builder {
        Some(builder) => args.run_programs(exam, builder, &commands, &listener),
        None => exam.results(vec![exam.run_reference(&listener)]),
    };
    drop(progress);
    results.part = loaded.part(|| {
        let code = |builder: &Builder| {
            Vec::from_iter(args.programs.iter().map(|it| builder.languages().digests(it)))
        };
        (names(&args.programs), builder.as_ref().map(code), &args.commands, &args.main, &args.flags)
    });
    reporter.write(&reporter.compared(results))
}

impl Args {
    /// For each program, and then each command.
    fn reruns(&self) -> impl Iterator<Item = Vec<String>> {
        let options = build_flags(self.main.as_deref(), &self.flags);
        let programs =
            self.programs.iter().map(move |path| [vec![operand(path)], options.clone()].concat());
        let commands = self.commands.iter().map(|line| vec!["--cmd".to_owned(), line.clone()]);
        let rerun = |words| {
            self.judging.rerun(["run".to_owned(), operand(&self.cases)].into_iter().chain(words))
        };
        programs.chain(commands).map(rerun)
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
        let submissions =
            submissions.zip(self.reruns()).map(|(it, rerun)| Submission { rerun, ..it });
        let protections = Some(builder.sandbox().protections());
        Results { protections, ..exam.results(submissions.collect()) }
    }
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
