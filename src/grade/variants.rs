//! A [`Variant`] is one of a developer's solvers. [`VariantJob`] runs the variants on a suite, and
//! compares them with one of them.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tile_core::verdict::{Accept, Optimum, Verdict};
use tile_runner::language::{Builder, Languages};

use super::adapt::{AdaptMode, adapt};
use super::baseline::Tolerance;
use super::rerun::{build_flags, operand};
use super::score::record_check;
use crate::judge::{
    Event, Listener, PreparedProgram, ProgramJob, ProgramSource, SolvedCase, SolvedSuite, each,
    run_in_turn,
};
use crate::lab::overrides::{RunKeys, VariantEntry, read_variants};
use crate::lab::yaml;
use crate::record::{CaseResult, EffortCheck, Measure, Results};

/// CPU time fails only if it is still too high when every case has been run this often.
const MAX_ROUNDS: usize = 3;

/// What the command line says to run.
#[derive(Clone, Copy)]
pub struct VariantChoice<'a> {
    pub programs: &'a [PathBuf],
    pub commands: &'a [String],
    pub file: Option<&'a Path>,
    pub main: Option<&'a Path>,
    pub flags: &'a [String],
}

/// One of a developer's solvers, and the way to run and judge it.
#[derive(Default)]
pub struct Variant {
    pub name: String,
    /// The program to build. A variant without one has a `command`.
    pub path: Option<PathBuf>,
    pub command: Vec<String>,
    pub keys: RunKeys,
    /// Replaces each case's `accept`.
    accept: Option<Accept>,
    /// The arguments of `judge run` that choose it.
    pub arguments: Vec<String>,
}

impl VariantChoice<'_> {
    /// Returns the programs or the file's variants, and then the commands.
    pub fn list(&self) -> Result<Vec<Variant>> {
        let mut variants = match self.file {
            Some(file) => self.in_file(file)?,
            None => self.programs.iter().map(|path| self.of_program(path)).collect(),
        };
        for line in self.commands {
            let (command, arguments) = (command_words(line)?, vec!["--cmd".into(), line.clone()]);
            variants.push(Variant { name: line.clone(), command, arguments, ..Variant::default() });
        }
        for path in variants.iter().filter_map(|variant| variant.path.as_ref()) {
            path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        }
        Ok(variants)
    }

    /// A program goes by its file's name, or by its path where another has the same name.
    fn of_program(&self, path: &Path) -> Variant {
        let namesakes = self.programs.iter().filter(|other| other.file_name() == path.file_name());
        let name = path.file_name().filter(|_| namesakes.count() == 1).unwrap_or(path.as_os_str());
        let (name, keys) = (name.display().to_string(), self.build_keys());
        let arguments = [vec![operand(path)], build_flags(self.main, self.flags)].concat();
        Variant { name, path: Some(path.to_owned()), keys, arguments, ..Variant::default() }
    }

    fn in_file(&self, file: &Path) -> Result<Vec<Variant>> {
        if self.programs.len() > 1 {
            bail!(
                "--variants takes one PROGRAM at most; name the others with `program` in the file"
            );
        }
        let entries = read_variants(file)?.into_iter();
        Ok(entries.map(|entry| self.of_entry(entry, file)).collect::<Result<_, _>>()?)
    }

    fn of_entry(&self, entry: VariantEntry, file: &Path) -> Result<Variant, yaml::Error> {
        let VariantEntry { name, line, program, mut keys, accept } = entry;
        let problem = |text| {
            let message = format!("{name}: {text}, or name a PROGRAM after the cases");
            yaml::Error::new(line, message).in_file(file)
        };
        let path = program.or_else(|| self.programs.first().cloned());
        if path.is_none() && (keys.main.is_some() || keys.flags.is_some() || keys.replace.is_some())
        {
            return Err(problem(
                "`main`, `flags` and `replace` need a program to build; give it `program`",
            ));
        }
        let command = keys.command.take_if(|_| path.is_none()).unwrap_or_default();
        if path.is_none() && command.is_empty() {
            return Err(problem("there is nothing to run; give it a `command` or a `program`"));
        }
        let mut arguments = Vec::from_iter(self.programs.iter().map(|path| operand(path)));
        arguments.extend(["--variants".into(), operand(file)]);
        arguments.extend(build_flags(self.main, self.flags));
        Ok(Variant { name, path, command, keys: keys.over(self.build_keys()), accept, arguments })
    }

    fn build_keys(&self) -> RunKeys {
        let flags = Some(self.flags.to_vec()).filter(|flags| !flags.is_empty());
        RunKeys { main: self.main.map(Path::to_owned), flags, ..RunKeys::default() }
    }
}

impl Variant {
    pub fn job<'a>(
        &'a self,
        suite: &'a SolvedSuite,
        builder: &'a Builder,
        listener: Listener<'a>,
    ) -> ProgramJob<'a> {
        let source =
            self.path.as_deref().map_or(ProgramSource::Command(&self.command), ProgramSource::Path);
        ProgramJob { suite, builder, source: source.into(), store: None, listener }
    }

    /// Returns what must be the same in every shard of a run.
    pub fn identity(&self, languages: &Languages) -> impl serde::Serialize {
        let files = self.path.as_ref().map(|path| languages.digests(path));
        (&self.name, files, &self.command, &self.keys, self.accept)
    }
}

/// Returns the index of the variant that `--against` names.
pub fn find_variant(variants: &[Variant], name: &str) -> Result<usize> {
    if variants.len() < 2 {
        bail!("--against compares variants, so give two or more, as programs, --cmd or --variants");
    }
    let by_name = variants.iter().position(|variant| variant.name == name);
    let by_path = || variants.iter().position(|variant| variant.path == Some(name.into()));
    by_name.or_else(by_path).with_context(|| {
        let names = Vec::from_iter(variants.iter().map(|variant| format!("`{}`", variant.name)));
        format!("--against: no variant is named `{name}`; choose one of {}", names.join(", "))
    })
}

fn command_words(line: &str) -> Result<Vec<String>> {
    // On Windows a backslash separates folders, and escapes nothing.
    let escaped = if cfg!(windows) { line.replace('\\', r"\\") } else { line.to_owned() };
    let words = shell_words::split(&escaped).with_context(|| format!("--cmd `{line}`"))?;
    if words.is_empty() {
        bail!("--cmd is empty; give a command line, such as --cmd \"python3 solver.py\"");
    }
    Ok(words)
}

pub struct VariantJob<'a> {
    pub suite: &'a SolvedSuite,
    pub builder: &'a Builder,
    pub adapt: Option<AdaptMode>,
    /// The index of the variant that is the baseline of the others.
    pub against: Option<usize>,
    pub tolerances: &'a [Tolerance],
    pub listener: Listener<'a>,
}

impl VariantJob<'_> {
    /// Returns results with a submission for each variant, in the same order.
    pub fn run(&self, variants: &[Variant]) -> Result<Results> {
        let VariantJob { suite, builder, listener, .. } = *self;
        let suites = Vec::from_iter(variants.iter().map(|it| accepting(suite, it.accept)));
        let jobs = variants.iter().zip(&suites).map(|(it, suite)| it.job(suite, builder, listener));
        let jobs = Vec::from_iter(jobs);
        let pairs = || jobs.iter().zip(variants);
        let programs = Vec::from_iter(pairs().map(|(job, variant)| job.prepare(&variant.keys, "")));
        listener(Event::Building);
        each(suite.options.jobs, &programs, |program| program.builds.build_all());

        // From the simplest, so that `give_up_after` spares the rest.
        let mut order = Vec::from_iter(0..suite.records.len());
        order.sort_by_key(|&index| suite.records[index].simplicity());
        listener(Event::Judging(programs.len() * order.len()));
        // Taking turns keeps every program's process alive, so it is done only to compare times.
        let mut outcomes = Vec::new();
        for group in programs.chunks(if self.against.is_some() { programs.len() } else { 1 }) {
            outcomes.extend(run_in_turn(group, &order)?);
        }

        let mut submissions = Vec::new();
        for (((job, variant), program), outcomes) in pairs().zip(&programs).zip(outcomes) {
            let mut work = program.judged_work(outcomes);
            if program.builds.needs_main() {
                work.results.iter_mut().for_each(|it| it.message += "; choose one with --main");
            }
            let work = adapt(job, work, &variant.keys, self.adapt.unwrap_or(AdaptMode::Never))?;
            submissions.push(record_check(&variant.name, work, &job.suite.records));
        }
        let protections = Some(builder.sandbox().protections());
        let mut results = Results { protections, ..suite.results(submissions) };
        if let Some(against) = self.against {
            let baseline = &results.submissions[against].results;
            order.retain(|&index| baseline[index].verdict == Verdict::Accepted);
            self.compare(&mut results, against, &programs, &order)?;
        }
        Ok(results)
    }

    /// Other work on the machine only ever adds to a run's time. So while CPU time looks too high,
    /// the `compared` cases are run again, and each case's least time counts.
    fn compare(
        &self,
        results: &mut Results,
        against: usize,
        programs: &[PreparedProgram<'_>],
        compared: &[usize],
    ) -> Result<()> {
        for round in 1..=MAX_ROUNDS {
            if round > 1 {
                (self.listener)(Event::Judging(programs.len() * compared.len()));
                let again = run_in_turn(programs, compared)?;
                let first = results.submissions.iter_mut().flat_map(|one| &mut one.results);
                first.zip(again.iter().flatten().map(|it| &it.result)).for_each(keep_least_time);
            }
            results.compare_against(against, self.tolerances);
            cpu_checks(results).for_each(|check| check.rounds = round);
            if !cpu_checks(results).any(|check| check.is_above_tolerance()) {
                break;
            }
        }
        Ok(())
    }
}

/// Returns the suite with a variant's `accept`, if it has one, in place of each case's.
fn accepting(suite: &SolvedSuite, accept: Option<Accept>) -> Cow<'_, SolvedSuite> {
    let Some(accept) = accept else { return Cow::Borrowed(suite) };
    Cow::Owned(suite.with_each_case(|solved| {
        let changed = solved.with_settings(|settings| settings.accept = accept);
        // A stricter `accept` may need a proof that was not worth its time before.
        let is_unproven = matches!(changed.optimum, Optimum::Unproven { .. });
        if is_unproven { SolvedCase::solve(changed.case) } else { changed }
    }))
}

fn cpu_checks(results: &mut Results) -> impl Iterator<Item = &mut EffortCheck> {
    let checks = results.submissions.iter_mut().flat_map(|submission| &mut submission.effort);
    checks.filter(|check| check.measure == Measure::Cpu)
}

/// The first run's verdict stands, and the time of a run that failed means nothing.
fn keep_least_time((first, again): (&mut CaseResult, &CaseResult)) {
    if first.verdict == Verdict::Accepted
        && again.verdict == Verdict::Accepted
        && let Some((first, again)) = first.run.as_mut().zip(again.run.as_ref())
    {
        first.cpu_seconds = first.cpu_seconds.min(again.cpu_seconds);
    }
}
