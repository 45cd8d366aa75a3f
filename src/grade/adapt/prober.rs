//! Runs one entry point on probes, within the search's budget.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::time::Duration;

use encoding_rs::UTF_8;
use tile_core::answer::{Asked, ReadContext};
use tile_core::puzzle::Board;
use tile_runner::digest;
use tile_runner::language::{BuildOptions, Builder, CrashCause, NotBuilt, Program, ProgramRun};
use tile_runner::process::{Ending, Limits, Runner};

use super::convention::Convention;
use super::observation::{Observation, Response};
use super::probes::{self, Probe};
use crate::judge::ProgramSource;
use crate::judge::sources::SourceTree;
use crate::lab::suite::{Input, Settings};
use crate::record::OverrideKeys;

pub const MAX_RUNS: usize = 300;
/// The time that runs which hit a limit may take between them, in time limits.
pub const MAX_HANGING: u32 = 18;
/// The same for all runs. It only binds a program that is slow on every input.
const MAX_TIME: u32 = 100;
/// Each replaced start costs a build.
const MAX_BUILDS: usize = 24;
/// A menu that repeats for ever reaches this quickly.
const FIRST_OUTPUT_LIMIT: u64 = 64 << 10;
const MAX_LONG_RUNS: usize = 12;

/// What is left for probing.
#[derive(Clone, Copy)]
pub struct ProbeBudget {
    pub runs: usize,
    pub hanging: Duration,
    pub time: Duration,
    /// What one run that hangs can take.
    longest_run: Duration,
}

impl ProbeBudget {
    pub fn new(limits: Limits) -> ProbeBudget {
        let times = |count| limits.time.saturating_mul(count);
        ProbeBudget {
            runs: MAX_RUNS,
            hanging: times(MAX_HANGING),
            time: times(MAX_TIME),
            longest_run: limits.wall(),
        }
    }

    /// Takes out the share of one of `count` entry points. The earlier ones get more than an even
    /// share, because most leave theirs unused.
    pub fn split_off(&mut self, count: usize) -> ProbeBudget {
        let parts = count as u32 + 1;
        let share = ProbeBudget {
            runs: self.runs * 2 / parts as usize,
            hanging: (self.hanging / parts * 2)
                .max(self.longest_run.saturating_mul(2))
                .min(self.hanging),
            time: self.time / parts * 2,
            ..*self
        };
        self.runs -= share.runs;
        self.hanging -= share.hanging;
        self.time -= share.time;
        share
    }

    pub fn give_back(&mut self, unused: ProbeBudget) {
        self.runs += unused.runs;
        self.hanging = self.hanging.saturating_add(unused.hanging);
        self.time = self.time.saturating_add(unused.time);
    }
}

/// What all of a submission's entry points are probed with.
pub struct ProbeSetup<'a> {
    pub builder: &'a Builder,
    pub source: &'a ProgramSource<'a>,
    pub tree: &'a SourceTree,
    /// The settings of each case that has the suite's commonest goal. There is at least one.
    pub specified: Vec<&'a Settings>,
    pub suite_goal: &'a Board,
    pub suite_starts: HashSet<Board>,
}

pub struct Prober<'a> {
    pub setup: &'a ProbeSetup<'a>,
    /// The keys that every convention keeps, such as the entry point.
    pub base: OverrideKeys,
    pub budget: ProbeBudget,
    pub runs: usize,
    /// The machine's first failure, after which nothing is run.
    pub failure: Option<String>,
    /// Whether a run failed for want of a module or a command.
    pub lacks_installation: bool,
    reserved_runs: usize,
    /// How many runs were repeated with the whole output limit.
    long_runs: usize,
    options: BuildOptions,
    program: Rc<Program<'a>>,
    /// By the built-in start and what replaces it. Absent where the build failed.
    rebuilt: HashMap<(Board, Board), Option<Rc<Program<'a>>>>,
    runner: Runner<'a>,
    probes: HashMap<Board, Vec<Probe>>,
    observations: HashMap<String, Observation>,
}

impl<'a> Prober<'a> {
    pub fn new(
        setup: &'a ProbeSetup<'a>,
        base: OverrideKeys,
        options: BuildOptions,
        program: Program<'a>,
        budget: ProbeBudget,
    ) -> Prober<'a> {
        Prober {
            setup,
            base,
            budget,
            runs: 0,
            failure: None,
            lacks_installation: false,
            long_runs: 0,
            reserved_runs: probes::PROBE_DEPTHS.len(),
            options,
            program: Rc::new(program),
            rebuilt: HashMap::new(),
            runner: Runner::new(setup.builder.sandbox()),
            probes: HashMap::new(),
            observations: HashMap::new(),
        }
    }

    pub fn settings(&self) -> &'a Settings {
        self.setup.specified[0]
    }

    pub fn keys(&self, convention: &Convention) -> OverrideKeys {
        convention.keys(&self.base, &self.setup.specified)
    }

    /// The probe of this number for the convention's goal, counted from its first.
    pub fn probe(&mut self, convention: &Convention, number: usize) -> Probe {
        let make = || probes::for_goal(&convention.goal, &self.setup.suite_starts);
        let probes = self.probes.entry(convention.goal.clone()).or_insert_with(make);
        probes[(convention.first_probe + number) % probes.len()].clone()
    }

    pub fn is_spent(&self) -> bool {
        let ProbeBudget { runs, hanging, time, longest_run } = self.budget;
        let is_left = runs > self.reserved_runs && !time.is_zero() && hanging >= longest_run;
        self.failure.is_some() || !is_left
    }

    /// Gives back the few runs that were held back to confirm a lead.
    pub fn allow_confirming(&mut self) {
        self.reserved_runs = 0;
    }

    /// Allows more runs that hang, for a program that has shown that it does not always.
    pub fn extend_budget(&mut self) {
        self.allow_confirming();
        let more = self.settings().limits.time.saturating_mul(MAX_HANGING);
        self.budget.hanging = self.budget.hanging.saturating_add(more);
    }

    /// Runs the probe of this number, unless that was done before.
    /// There is no observation where the convention is impossible, or the budget is spent.
    pub fn observe(&mut self, convention: &Convention, number: usize) -> Option<Observation> {
        let probe = self.probe(convention, number);
        let (input, output) = self.input(convention, &probe)?;
        let boards = (probe.puzzle.start().tiles(), probe.puzzle.goal().tiles());
        let given = (&input.stdin, &input.args, &input.files, &input.directory, &output);
        let key = digest::of((boards, given, convention.replace.as_ref().map(Board::tiles)));
        if !self.observations.contains_key(&key) {
            let observation = self.observe_afresh(convention, &probe)?;
            self.observations.insert(key.clone(), observation);
        }
        self.observations.get(&key).cloned()
    }

    pub fn observe_afresh(
        &mut self,
        convention: &Convention,
        probe: &Probe,
    ) -> Option<Observation> {
        let limits = self.settings().limits;
        let small = Limits { output: limits.output.min(FIRST_OUTPUT_LIMIT), ..limits };
        let observation = self.run(convention, probe, small)?;
        // A depth-first search can print a very long path.
        if observation.ending == Ending::OutputLimit
            && observation.response == Response::Wanders
            && self.long_runs < MAX_LONG_RUNS
        {
            self.long_runs += 1;
            return self.run(convention, probe, limits).or(Some(observation));
        }
        Some(observation)
    }

    /// Goes by way of the written override, so that a probe runs exactly as a case later will.
    fn input(&self, convention: &Convention, probe: &Probe) -> Option<(Input, Option<String>)> {
        let own = super::read_keys(&self.keys(convention))?;
        let input = own.io.input.over(&self.settings().input);
        let output = own.io.output.unwrap_or_else(|| self.settings().output.clone());
        input.check(probe.puzzle.size()).ok()?;
        input.check_file_names(output.as_deref()).ok()?;
        Some((input.render(&probe.puzzle), output))
    }

    fn run(
        &mut self,
        convention: &Convention,
        probe: &Probe,
        limits: Limits,
    ) -> Option<Observation> {
        if self.is_spent() {
            return None;
        }
        let (input, output) = self.input(convention, probe)?;
        let program = match &convention.replace {
            Some(built_in) => self.rebuild(built_in, probe.puzzle.start())?,
            None => self.program.clone(),
        };
        self.runs += 1;
        self.budget.runs -= 1;
        // An input file may fail to be written where the submission has a folder of that name.
        let ProgramRun { run, cause, .. } =
            match program.run(&mut self.runner, input.for_run(output.as_deref()), limits) {
                Ok(ran) => ran,
                Err(_) if convention.file_name.is_some() || convention.output.is_some() => {
                    return None;
                }
                Err(error) => {
                    self.failure = Some(error.to_string());
                    return None;
                }
            };
        // A run that was stopped is charged its limit, so that the search is the same every time.
        let hung = match run.ending {
            Ending::CpuLimit | Ending::MemoryLimit => limits.time,
            Ending::WallLimit => limits.wall(),
            _ => Duration::ZERO,
        };
        self.budget.hanging = self.budget.hanging.saturating_sub(hung);
        self.budget.time = self.budget.time.saturating_sub(hung.max(run.usage.cpu));

        let encoding = self.options.encoding.filter(|_| !program.prints_utf8()).unwrap_or(UTF_8);
        let file = run.file.as_ref().map(|bytes| encoding.decode(bytes).0);
        // An output that never ended has its answer near its beginning, if anywhere.
        let kept = if matches!(run.ending, Ending::Exited(_)) {
            usize::MAX
        } else {
            FIRST_OUTPUT_LIMIT as usize
        };
        let stdout = encoding.decode(&run.stdout[..run.stdout.len().min(kept)]).0;
        let context = ReadContext {
            no_answer: &self.settings().no_answer,
            clean_exit: run.ending == Ending::Exited(0),
            blank: Some(&input.blank),
            ..ReadContext::new(&probe.puzzle, Asked::Path)
        };
        let seen = Observation::new(&run, &stdout, file.as_deref(), probe, &context);
        let lacks_installation = cause.as_ref().is_some_and(CrashCause::depends_on_the_machine);
        self.lacks_installation |= lacks_installation;
        Some(Observation {
            cannot_start: lacks_installation || cause == Some(CrashCause::OpensWindow),
            ..seen
        })
    }

    fn rebuild(&mut self, built_in: &Board, start: &Board) -> Option<Rc<Program<'a>>> {
        let key = (built_in.clone(), start.clone());
        if !self.rebuilt.contains_key(&key) && self.rebuilt.len() < MAX_BUILDS {
            let ProbeSetup { builder, tree, .. } = self.setup;
            let built = tree.build_with_start(
                builder,
                &self.options,
                &built_in.to_string().parse().ok()?,
                start,
            );
            if let Err(NotBuilt::Judge(error)) = &built {
                self.failure = Some(error.to_string());
            }
            self.rebuilt.insert(key.clone(), built.ok().map(Rc::new));
        }
        self.rebuilt.get(&key)?.clone()
    }
}
