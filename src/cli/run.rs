//! `judge run`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use tile_core::puzzle::{Size, UnsizedBoard};
use tile_runner::language::{Builder, Unclear};

use super::adapt_flags::AdaptFlag;
use super::confinement_flags::ConfinementFlags;
use super::judging_flags::{JudgingFlags, one_case, puzzle_of};
use super::output::warn;
use super::progress::with_progress;
use super::report_flags::{Reports, RunScope};
use super::{slips, weak_suite};
use crate::grade::record_check;
use crate::grade::rerun::{operand, with_flags};
use crate::grade::variants::{Variant, VariantChoice, VariantJob, find_variant};
use crate::judge::load::{ShardBy, suite_root};
use crate::judge::{Proofs, judge_reference, weakness};
use crate::lab::suite::{self, Settings, Suite};
use crate::record::{CaseRecord, JudgedWork, Outcome, Results};
use crate::texts::{InWords, Locale};

const USAGE: &str = "\
judge run [OPTIONS] <CASES> [PROGRAM]...
       judge run [OPTIONS] --start <BOARD> --goal <BOARD> [PROGRAM]...";

const HELP: &str = "\
CASES is a folder of cases, or one YAML file. A PROGRAM is a source file, a project folder or an
executable. With no PROGRAM, the judge runs its own solver, which checks the cases, and
lists the known faulty searches that would earn full marks on them.

Examples:
  judge run cases/eight
  judge run cases/eight astar.py
  judge run cases/eight lab1/ --cmd \"java -jar solver.jar\"
  judge run --start 283164705 --goal 123804765 astar.py
  judge run cases/eight astar.py --baseline baseline.json --tolerance memory=1.5
  judge run cases/eight new.py old.py --against old.py --tolerance cpu=1.5";

/// Run a program on the cases, and check its answers
#[derive(clap::Args)]
#[command(override_usage = USAGE, after_help = HELP)]
pub struct Args {
    #[arg(hide = true, value_name = "CASES", required_unless_present = "start")]
    paths: Vec<PathBuf>,
    /// The start board, instead of CASES
    #[arg(long, value_name = "BOARD", requires = "goal")]
    start: Option<UnsizedBoard>,
    /// The goal board, instead of CASES
    #[arg(long, value_name = "BOARD", requires = "start")]
    goal: Option<UnsizedBoard>,
    /// Rows and columns, where those boards are not square
    #[arg(long, value_name = "RxC", requires = "start")]
    size: Option<Size>,
    /// A command line to run, without a shell; may be repeated
    #[arg(long = "cmd", value_name = "COMMAND")]
    commands: Vec<String>,
    /// Named solvers, each with its own command, input and `accept`
    #[arg(long, value_name = "FILE")]
    variants: Option<PathBuf>,
    /// Take this variant as the baseline, and run all in turn
    #[arg(long, value_name = "NAME", conflicts_with_all = ["baseline", "adapt"])]
    against: Option<String>,
    /// The entry point, where a folder has several
    #[arg(long, value_name = "FILE")]
    main: Option<PathBuf>,
    /// A flag for the compiler, or else the interpreter, such as -O0; may be repeated
    #[arg(long = "flag", value_name = "FLAG", allow_hyphen_values = true)]
    flags: Vec<String>,
    #[command(flatten)]
    adapt: AdaptFlag,
    #[command(flatten)]
    judging: JudgingFlags,
    #[command(flatten)]
    confinement: ConfinementFlags,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(args: Args) -> Result<Outcome> {
    let (cases, programs) = args.operands();
    judge(&args).map_err(|error| cases.and_then(|it| slips::swapped(it, programs)).unwrap_or(error))
}

fn judge(args: &Args) -> Result<Outcome> {
    let choice = args.judging.choice();
    let scope = RunScope { has_against: args.against.is_some(), ..RunScope::of(&choice) };
    let reporter = args.reports.prepare(scope)?;
    let variants = args.variants()?;
    let against = args.against.as_deref().map(|name| find_variant(&variants, name)).transpose()?;
    let builder = args.builder(&variants)?;
    let suite = args.suite(choice.options.jobs)?;
    let tolerances = &args.reports.comparison.tolerances;
    tolerances.iter().try_for_each(|tolerance| tolerance.check_name(&suite))?;

    let proofs = if variants.is_empty() { Proofs::All } else { Proofs::Needed };
    let loaded = with_progress(|listener| choice.solve(proofs, suite, ShardBy::Cases, listener))?;
    let (suite, adapt) = (&loaded.suite, args.adapt.mode());
    let mut results = with_progress(|listener| match &builder {
        Some(builder) => {
            VariantJob { suite, builder, adapt, against, tolerances, listener }.run(&variants)
        }
        None => {
            let work =
                JudgedWork { results: judge_reference(suite, listener), ..Default::default() };
            Ok(suite.results(vec![record_check("reference", work, &suite.records)]))
        }
    })?;
    args.add_reruns(&mut results, &variants);
    results.part = loaded.part(|| {
        let identity = |one| Some(Variant::identity(one, builder.as_ref()?.languages()));
        Vec::from_iter(variants.iter().map(identity))
    });
    let own_check = args.operands().0.filter(|_| variants.is_empty());
    if own_check.is_some() {
        results.uncaught_faults = weakness::of_run(&results.cases, &choice, ShardBy::Cases);
    }
    let results = reporter.compared(results);
    let outcome = reporter.write(&results)?;
    if let Some(cases) = own_check {
        reporter.show(|out| weak_suite::list(out, &results, cases))?;
        weak_suite::warn_of_unchecked_counts(&results.cases);
    }
    if variants.is_empty() {
        warn("no program was named, so these are the results of the judge's own solver");
    }
    args.confinement.advise(results.submissions.iter().flat_map(|one| &one.results));
    for (submission, variant) in results.submissions.iter().zip(&variants) {
        if variant.path.is_none() {
            args.confinement.advise_command(&submission.results, &variant.command);
        }
    }
    Ok(outcome)
}

impl Args {
    /// Returns the cases, unless flags give the boards, and the programs.
    fn operands(&self) -> (Option<&Path>, &[PathBuf]) {
        match self.paths.split_first() {
            Some((cases, programs)) if self.start.is_none() => (Some(cases), programs),
            _ => (None, &self.paths),
        }
    }

    fn variants(&self) -> Result<Vec<Variant>> {
        let (file, main) = (self.variants.as_deref(), self.main.as_deref());
        let (programs, commands, flags) = (self.operands().1, &self.commands, &self.flags);
        let variants = VariantChoice { programs, commands, file, main, flags }.list()?;
        if (main.is_some() || !flags.is_empty()) && variants.iter().all(|it| it.path.is_none()) {
            bail!("--main and --flag say how to build a PROGRAM; name one after the cases");
        }
        Ok(variants)
    }

    /// Returns `None` if the judge's solver is run, which needs no builder.
    fn builder(&self, variants: &[Variant]) -> Result<Option<Builder>> {
        if variants.is_empty() {
            return Ok(None);
        }
        let (cases, programs) = self.operands();
        let code = variants.iter().filter_map(|variant| variant.path.clone());
        let private = cases.map(suite_root).into_iter().chain(code).collect();
        let builder = self.confinement.builder(private)?;
        if let ([only], None) = (programs, &self.variants)
            && !builder.languages().hold_a_program(only)
        {
            let (name, why) = (only.display(), Unclear::NoProgram.in_words(Locale::En));
            bail!("{name}: {why}; for saved answers, use `judge check`");
        }
        Ok(Some(builder))
    }

    fn suite(&self, jobs: usize) -> Result<Suite> {
        Ok(match self.start.as_ref().zip(self.goal.as_ref()) {
            Some((start, goal)) => {
                one_case(puzzle_of(start, goal, self.size)?, Settings::default())
            }
            None => suite::load(&self.paths[0], jobs),
        })
    }

    fn add_reruns(&self, results: &mut Results, variants: &[Variant]) {
        let cases = match (self.operands().0, results.cases.first()) {
            (Some(cases), _) => vec![operand(cases)],
            (None, Some(CaseRecord { start, goal, .. })) => {
                vec!["--start".into(), start.to_string(), "--goal".into(), goal.to_string()]
            }
            (None, None) => return,
        };
        for (submission, variant) in results.submissions.iter_mut().zip(variants) {
            let mut words = [&["run".to_owned()], &cases[..], &variant.arguments].concat();
            words.extend(self.adapt.word().map(str::to_owned));
            words.extend(self.confinement.words());
            submission.rerun = with_flags(words, &self.judging.choice().keys);
        }
    }
}
