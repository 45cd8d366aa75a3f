//! Runs a built program on one case, has the run judged, and records what it printed and used.

use std::time::Duration;

use encoding_rs::UTF_8;
use tile_core::puzzle::{Move, Puzzle};
use tile_core::verdict::Verdict;
use tile_reader::Note;
use tile_runner::language::{CrashCause, Program, ProgramRun};
use tile_runner::process::{Ending, Run, RunInput, Runner, Stage, Until};

use super::printed::printed;
use super::ruling::{FinishedRun, Work};
use super::saved::OutputStore;
use super::solved::{How, SolvedCase};
use super::verdict::judge;
use crate::record::{CaseResult, RunRecord};
use crate::texts::{InWords, text};

/// The depth of the warm-up board: easy for any search, but a solver needs its tables for it.
const WARM_UP_DEPTH: usize = 4;

pub struct CaseRun<'a> {
    pub solved: &'a SolvedCase,
    pub program: &'a Program<'a>,
    pub how: How<'a>,
    /// Where the whole output of a failed run is kept, if anywhere.
    pub outputs: Option<&'a OutputStore>,
}

impl CaseRun<'_> {
    /// A failure in a process that has answered other cases is tried again in a new process, whose
    /// result counts.
    pub fn result(&self, runner: &mut Runner<'_>) -> CaseResult {
        let (result, stage) = self.try_once(runner);
        if stage != Stage::Reused || matches!(result.verdict, Verdict::Accepted | Verdict::Unproven)
        {
            return result;
        }
        runner.end_process();
        let (mut result, _) = self.try_once(runner);
        if result.verdict == Verdict::Accepted {
            result.notes.push(Note::DependsOnEarlier);
        }
        result
    }

    fn try_once(&self, runner: &mut Runner<'_>) -> (CaseResult, Stage) {
        let CaseRun { solved, program, .. } = *self;
        let (puzzle, settings) = (&solved.case.puzzle, &solved.case.settings);
        let (template, output, locale) =
            (&settings.input, settings.output.as_deref(), settings.locale);
        let input = template.render(puzzle);
        let warm_up = || template.render(&warm_up_puzzle(puzzle)).stdin;
        // An override that takes the board off stdin leaves no use for the suite's `until`.
        let line = template.until.as_deref().filter(|_| template.check_until(output).is_ok());
        let until = line.map(|line| Until { line, warm_up: &warm_up, startup: settings.startup });
        let ran = program.run(runner, RunInput { until, ..input.for_run(output) }, settings.limits);
        let ran = match ran {
            Ok(ran) => ran,
            Err(why) => return (solved.result(Verdict::JudgeError, why.to_string()), Stage::Fresh),
        };

        let encoding = if program.prints_utf8() { UTF_8 } else { settings.encoding };
        let finished = FinishedRun::new(solved, &ran.run, ran.cause.as_ref(), encoding);
        let mut result = judge(solved, Work::Run(&finished), self.how);
        if ran.run.stage == Stage::WarmUp {
            let (output, errors) = (&finished.output().text, &ran.run.stderr);
            result.printed =
                Some(printed(&warm_up_puzzle(puzzle), &warm_up(), output, errors, None, locale));
            result.run = Some(usage(&ran.run, settings.startup));
        } else {
            self.record(&mut result, &ran, &finished, &input.stdin);
        }
        if let Some(line) = line.filter(|_| ran.run.ending == Ending::WallLimit) {
            result.evidence.remarks.push(text!(locale, "run-needs-end-line", line = line));
        }
        (result, ran.run.stage)
    }

    /// Adds what the run used and, unless it was accepted, what it printed and why it failed.
    fn record(
        &self,
        result: &mut CaseResult,
        ProgramRun { run, cause, repair }: &ProgramRun,
        finished: &FinishedRun<'_>,
        stdin: &str,
    ) {
        let (case, output) = (&self.solved.case, &finished.output().text);
        let locale = case.settings.locale;
        result.file = result.line.map(|_| finished.file_name.unwrap_or("stdout").to_owned());
        if repair.is_some() || !self.program.repairs().is_empty() {
            result.notes.push(Note::Repaired);
        }
        let mut record =
            RunRecord { repair: repair.clone(), ..usage(run, case.settings.limits.time) };
        // An error after a right answer did no harm.
        if result.verdict != Verdict::Accepted {
            let printed = printed(&case.puzzle, stdin, output, &run.stderr, result.line, locale);
            self.outputs.inspect(|outputs| outputs.keep(&printed, output, &run.stderr));
            result.printed = Some(printed);
            record.cause = cause.as_ref().map(|cause| cause.in_words(locale));
            record.known_cause.clone_from(cause);
        }
        if record.known_cause == Some(CrashCause::Refused) {
            result.evidence.remarks.push(text!(locale, "run-is-confined"));
        }
        result.run = Some(record);
    }
}

fn usage(run: &Run, time_limit: Duration) -> RunRecord {
    let seconds = |time: Duration| time.as_micros() as f64 / 1e6;
    RunRecord {
        cpu_seconds: seconds(run.usage.cpu),
        wall_seconds: seconds(run.usage.wall),
        peak_memory_bytes: run.usage.memory,
        exit_code: if let Ending::Exited(code) = run.ending { Some(code) } else { None },
        signal: if let Ending::Signalled(signal) = run.ending { Some(signal) } else { None },
        limit_seconds: Some(seconds(time_limit)),
        ..RunRecord::default()
    }
}

/// Returns the unscored board that a new process answers first, where there is an `until`. It is
/// near the case's goal, and is never the case's start.
fn warm_up_puzzle(case: &Puzzle) -> Puzzle {
    let (mut board, mut back, mut moves) = (case.goal().clone(), None, 0);
    while moves < WARM_UP_DEPTH || board == *case.start() {
        let taken = Move::ALL.into_iter().find(|&way| Some(way) != back && board.slide(way));
        (back, moves) = (taken.map(Move::opposite), moves + 1);
    }
    case.continued_from(board)
}
