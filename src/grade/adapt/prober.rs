//! A [`Prober`] runs one entry point on probes, within the search's budget.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::time::Duration;

use encoding_rs::{Encoding, UTF_8};
use tile_core::answer::{Asked, ReadContext};
use tile_core::puzzle::{Board, Puzzle};
use tile_core::sampling::SeededRng;
use tile_runner::digest;
use tile_runner::language::{BuildOptions, CrashCause, NotBuilt, Program, ProgramRun};
use tile_runner::process::{Ending, Limits, ProcessError, Runner};

use super::convention::Convention;
use super::observation::{Observation, Probe, Response};
use crate::judge::ProgramJob;
use crate::judge::sources::SourceTree;
use crate::lab::overrides::RunKeys;
use crate::lab::suite::{Input, Settings};

/// Shallow, so that even a poor solver answers at once, and different, so that no fixed answer fits.
pub const PROBE_DEPTHS: [usize; 6] = [4, 6, 3, 5, 6, 4];
/// How deep a probe may be where the suite holds every board of the wanted depth.
const MAX_PROBE_DEPTH: usize = 10;

const MAX_RUNS: usize = 300;
/// The total time of the runs that hit a limit, as a multiple of the time limit.
const MAX_HANGING: u32 = 18;
/// The same for all runs. It only binds a program that is slow on every input.
const MAX_TIME: u32 = 100;
/// Each replaced start costs a build.
const MAX_BUILDS: usize = 24;
/// A menu that repeats for ever reaches this quickly.
const FIRST_OUTPUT_LIMIT: u64 = 64 << 10;
/// How many runs may be repeated with the whole output limit.
const MAX_LONG_RUNS: usize = 12;

/// What is left for probing.
#[derive(Clone, Copy)]
pub struct ProbeBudget {
    runs: usize,
    hanging: Duration,
    time: Duration,
    /// What one run that hangs can take.
    longest_run: Duration,
}

impl ProbeBudget {
    pub fn new(limits: Limits) -> ProbeBudget {
        let [hanging, time] = [MAX_HANGING, MAX_TIME].map(|n| limits.time.saturating_mul(n));
        ProbeBudget { runs: MAX_RUNS, hanging, time, longest_run: limits.wall() }
    }

    /// Takes out the share of one of `count` entry points. The earlier ones get more than an even
    /// share, because most leave theirs unused.
    pub fn split_off(&mut self, count: usize) -> ProbeBudget {
        let parts = count as u32 + 1;
        let (runs, time) = (self.runs * 2 / parts as usize, self.time / parts * 2);
        let two_runs = self.longest_run.saturating_mul(2);
        let hanging = (self.hanging / parts * 2).max(two_runs).min(self.hanging);
        self.runs -= runs;
        self.hanging -= hanging;
        self.time -= time;
        ProbeBudget { runs, hanging, time, ..*self }
    }

    pub fn give_back(&mut self, unused: ProbeBudget) {
        self.runs += unused.runs;
        self.hanging = self.hanging.saturating_add(unused.hanging);
        self.time = self.time.saturating_add(unused.time);
    }
}

/// What all of a submission's entry points are probed with.
pub struct ProbeSetup<'a> {
    job: &'a ProgramJob<'a>,
    /// The submission's file or folder. A bare command has none.
    pub path: Option<&'a Path>,
    pub tree: SourceTree,
    /// The settings of each case that has `suite_goal`. There is at least one.
    pub specified: Vec<&'a Settings>,
    /// The suite's commonest goal.
    pub suite_goal: &'a Board,
    suite_starts: HashSet<Board>,
}

impl<'a> ProbeSetup<'a> {
    pub fn new(job: &'a ProgramJob<'a>, suite_goal: &'a Board) -> Result<Self, ProcessError> {
        let cases = job.suite.solved_cases.iter().map(|solved| &solved.case);
        let usual_cases = cases.clone().filter(|case| case.puzzle.goal() == suite_goal);
        let specified = usual_cases.map(|case| &*case.settings).collect();
        let suite_starts = cases.map(|case| case.puzzle.start().clone()).collect();
        let path = job.source.path()?;
        let tree = SourceTree::read(path, job.builder)?;
        Ok(ProbeSetup { job, path, tree, specified, suite_goal, suite_starts })
    }

    pub fn build_options(&self, keys: &RunKeys) -> BuildOptions {
        let mut options = keys.build_options().over(&self.specified[0].program);
        options.encoding.get_or_insert(self.job.suite.source_encoding());
        options
    }

    pub fn build(&self, keys: &RunKeys) -> Result<Program<'a>, NotBuilt> {
        self.job.source.build(self.job.builder, &self.build_options(keys))
    }
}

pub struct Prober<'a> {
    pub setup: &'a ProbeSetup<'a>,
    /// The keys that every convention keeps, such as the entry point.
    base: RunKeys,
    pub options: BuildOptions,
    pub budget: ProbeBudget,
    pub runs: usize,
    /// The machine's first failure, after which nothing is run.
    pub failure: Option<String>,
    /// Whether a run failed for want of a module or a command.
    pub lacks_installation: bool,
    /// The runs that are held back to confirm a lead.
    reserved_runs: usize,
    long_runs: usize,
    program: Program<'a>,
    /// By the built-in start and its replacement. `None` where the build failed.
    rebuilt: HashMap<(Board, Board), Option<Program<'a>>>,
    runner: Runner<'a>,
    /// By their goal.
    probes: HashMap<Board, Vec<Probe>>,
    /// By a digest of all that the run was given.
    observations: HashMap<String, Observation>,
}

impl<'a> Prober<'a> {
    /// `program` was built with the keys `base`.
    pub fn new(
        setup: &'a ProbeSetup<'a>,
        base: RunKeys,
        program: Program<'a>,
        budget: ProbeBudget,
    ) -> Prober<'a> {
        Prober {
            setup,
            options: setup.build_options(&base),
            base,
            budget,
            runs: 0,
            failure: None,
            lacks_installation: false,
            reserved_runs: PROBE_DEPTHS.len(),
            long_runs: 0,
            program,
            rebuilt: HashMap::new(),
            runner: Runner::new(setup.job.builder.sandbox()),
            probes: HashMap::new(),
            observations: HashMap::new(),
        }
    }

    pub fn settings(&self) -> &'a Settings {
        self.setup.specified[0]
    }

    /// Returns the encoding in which the sources are read.
    pub fn encoding(&self) -> &'static Encoding {
        self.options.encoding.unwrap_or(UTF_8)
    }

    /// Returns the override for `convention`, or nothing if no override may say that.
    pub fn keys(&self, convention: &Convention) -> Option<RunKeys> {
        convention.keys(&self.base, &self.setup.specified).ok()
    }

    /// Returns a probe for the convention's goal. `number` counts from its `first_probe`.
    pub fn probe(&mut self, convention: &Convention, number: usize) -> Probe {
        let make = || probes_for(&convention.goal, &self.setup.suite_starts);
        let probes = self.probes.entry(convention.goal.clone()).or_insert_with(make);
        probes[(convention.first_probe + number) % probes.len()].clone()
    }

    pub fn is_spent(&self) -> bool {
        let ProbeBudget { runs, hanging, time, longest_run } = self.budget;
        let is_left = runs > self.reserved_runs && !time.is_zero() && hanging >= longest_run;
        self.failure.is_some() || !is_left
    }

    /// Frees the few runs that were held back to confirm a lead.
    pub fn allow_confirming(&mut self) {
        self.reserved_runs = 0;
    }

    /// Allows more runs that hang, once the program has shown that it can answer.
    pub fn extend_budget(&mut self) {
        self.allow_confirming();
        let more = self.settings().limits.time.saturating_mul(MAX_HANGING);
        self.budget.hanging = self.budget.hanging.saturating_add(more);
    }

    /// Runs the probe of this number, unless that was done before. Returns nothing if the
    /// convention is impossible or the budget is spent.
    pub fn observe(&mut self, convention: &Convention, number: usize) -> Option<Observation> {
        let probe = self.probe(convention, number);
        let (input, output) = self.input_and_output(convention, &probe)?;
        let boards = (probe.puzzle.start().tiles(), probe.puzzle.goal().tiles());
        let given = (&input.stdin, &input.args, &input.files, &input.directory, &output);
        let key = digest::of((boards, given, convention.replace.as_ref().map(Board::tiles)));
        if !self.observations.contains_key(&key) {
            let observation = self.observe_anew(convention, number)?;
            self.observations.insert(key.clone(), observation);
        }
        self.observations.get(&key).cloned()
    }

    /// Like [`observe`](Prober::observe), but always runs the program.
    pub fn observe_anew(&mut self, convention: &Convention, number: usize) -> Option<Observation> {
        let probe = &self.probe(convention, number);
        let limits = self.settings().limits;
        let small = Limits { output: limits.output.min(FIRST_OUTPUT_LIMIT), ..limits };
        let seen = self.run(convention, probe, small)?;
        // A depth-first search can print a very long path.
        let was_cut_off = seen.ending == Ending::OutputLimit && seen.response == Response::Wanders;
        if was_cut_off && self.long_runs < MAX_LONG_RUNS {
            self.long_runs += 1;
            return self.run(convention, probe, limits).or(Some(seen));
        }
        Some(seen)
    }

    /// Returns the rendered input and the output file's name. They come from the convention's
    /// override, so that a probe runs exactly as a case later will.
    fn input_and_output(
        &self,
        convention: &Convention,
        probe: &Probe,
    ) -> Option<(Input, Option<String>)> {
        let mut settings = self.settings().clone();
        self.keys(convention)?.apply_to(&mut settings);
        settings.input.check(probe.puzzle.size()).ok()?;
        settings.input.check_file_names(settings.output.as_deref()).ok()?;
        Some((settings.input.render(&probe.puzzle), settings.output))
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
        let (input, output) = self.input_and_output(convention, probe)?;
        let program = match &convention.replace {
            Some(built_in) => {
                let boards = (built_in.clone(), probe.puzzle.start().clone());
                self.rebuild(&boards);
                self.rebuilt.get(&boards)?.as_ref()?
            }
            None => &self.program,
        };
        self.runs += 1;
        self.budget.runs -= 1;
        let ran = program.run(&mut self.runner, input.for_run(output.as_deref()), limits);
        // A guessed file cannot be written where the submission has a folder of that name.
        if convention.file_name.is_none() && convention.output.is_none() {
            self.failure = ran.as_ref().err().map(ToString::to_string);
        }
        let ProgramRun { run, cause, .. } = ran.ok()?;
        // A run that was stopped is charged its limit, so that the search is the same every time.
        let hung = match run.ending {
            Ending::CpuLimit | Ending::MemoryLimit => limits.time,
            Ending::WallLimit => limits.wall(),
            _ => Duration::ZERO,
        };
        self.budget.hanging = self.budget.hanging.saturating_sub(hung);
        self.budget.time = self.budget.time.saturating_sub(hung.max(run.usage.cpu));

        let encoding = if program.prints_utf8() { UTF_8 } else { self.encoding() };
        let file = run.file.as_ref().map(|bytes| encoding.decode(bytes).0);
        // An output that never ended has its answer near its beginning, if anywhere.
        let has_exited = matches!(run.ending, Ending::Exited(_));
        let kept = if has_exited { usize::MAX } else { FIRST_OUTPUT_LIMIT as usize };
        let stdout = encoding.decode(&run.stdout[..run.stdout.len().min(kept)]).0;
        let context = ReadContext {
            no_answer: &self.settings().no_answer,
            clean_exit: run.ending == Ending::Exited(0),
            blank: Some(&input.blank),
            ..ReadContext::new(&probe.puzzle, Asked::Path)
        };
        let lacks_installation = cause.as_ref().is_some_and(CrashCause::depends_on_the_machine);
        self.lacks_installation |= lacks_installation;
        let cannot_start = lacks_installation || cause == Some(CrashCause::OpensWindow);
        let seen = Observation::new(&run, &stdout, file.as_deref(), probe, &context);
        Some(Observation { cannot_start, ..seen })
    }

    /// Builds the program with the second of `boards` in place of the first, if the budget allows.
    fn rebuild(&mut self, boards: &(Board, Board)) {
        if !self.rebuilt.contains_key(boards) && self.rebuilt.len() < MAX_BUILDS {
            let (ProbeSetup { job, tree, .. }, (built_in, start)) = (self.setup, boards);
            let built = tree.build_with_start(job.builder, &self.options, &built_in.into(), start);
            if let Err(NotBuilt::Judge(error)) = &built {
                self.failure = Some(error.to_string());
            }
            self.rebuilt.insert(boards.clone(), built.ok());
        }
    }
}

/// Returns one probe for each of the [`PROBE_DEPTHS`]. None starts at a board in `taken`, unless
/// the puzzle is so small that no other is left.
fn probes_for(goal: &Board, taken: &HashSet<Board>) -> Vec<Probe> {
    let mut seen = HashSet::from([goal.clone()]);
    let mut boards = vec![(goal.clone(), 0)];
    let mut next = 0;
    while let Some((board, depth @ ..MAX_PROBE_DEPTH)) = boards.get(next).cloned() {
        let new = board.neighbours().filter(|neighbour| seen.insert(neighbour.clone()));
        boards.extend(new.map(|neighbour| (neighbour, depth + 1)));
        next += 1;
    }
    SeededRng::new(0).shuffle(&mut boards);
    let probe = |wanted: usize| {
        let rank = |(board, depth): &(Board, usize)| {
            (*depth < 2, taken.contains(board), *depth < wanted, depth.abs_diff(wanted))
        };
        let best = (0..boards.len()).min_by_key(|&index| rank(&boards[index]));
        let (start, depth) = boards.remove(best.expect("even a 2x2 puzzle has 12 boards"));
        Probe { puzzle: Puzzle::new(start, goal.clone()).expect("moves keep the size"), depth }
    };
    PROBE_DEPTHS.map(probe).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn probes_avoid_the_boards_of_the_suite() {
        let goal: Board = "123804765".parse().unwrap();
        let mut taken = HashSet::new();
        for _ in 0..12 {
            for probe in probes_for(&goal, &taken) {
                assert!(probe.depth >= 3 && taken.insert(probe.puzzle.start().clone()));
            }
        }
    }
}
