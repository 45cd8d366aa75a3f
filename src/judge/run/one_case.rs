//! Runs a program on one case, and gives a verdict from how it ended and what it printed.

use std::collections::VecDeque;

use encoding_rs::UTF_8;
use tile_core::answer::{Answer, NO_ANSWER, ReadContext};
use tile_core::verdict::{Format, Verdict};
use tile_reader::Note;
use tile_runner::language::{CrashCause, Program, ProgramRun};
use tile_runner::process::{Ending, Run, RunInput, Runner, Stage, Until};

use super::ending::{describe_ending, run_record};
use super::printed::printed;
use super::traceback::{error_line, exception_message};
use super::warm_up::{failed_warm_up, warm_up_puzzle};
use crate::intake::answers::Text;
use crate::judge::{SolvedCase, SolvedSuite};
use crate::lab::overrides::RunKeys;
use crate::record::{CaseResult, RunRecord};

/// Each part of an output that is judged by itself costs another reading.
const MOST_PARTS_JUDGED: usize = 16;

impl SolvedSuite {
    /// Runs `program` on one case, which need not be one of this suite's. A failure in a process
    /// that has answered other cases is tried again in a new one, which decides.
    pub fn run_one(
        &self,
        solved: &SolvedCase,
        program: &Program<'_>,
        io: &RunKeys,
        runner: &mut Runner<'_>,
    ) -> CaseResult {
        let (result, stage) = self.try_once(solved, program, io, runner);
        if stage != Stage::Reused || matches!(result.verdict, Verdict::Accepted | Verdict::Unproven)
        {
            return result;
        }
        runner.end_process();
        let (mut result, _) = self.try_once(solved, program, io, runner);
        if result.verdict == Verdict::Accepted {
            result.notes.push(Note::DependsOnEarlier);
        }
        result
    }

    fn try_once(
        &self,
        solved: &SolvedCase,
        program: &Program<'_>,
        io: &RunKeys,
        runner: &mut Runner<'_>,
    ) -> (CaseResult, Stage) {
        let (puzzle, settings) = (&solved.case.puzzle, &solved.case.settings);
        let template = io.input.over(&settings.input);
        let input = template.render(puzzle);
        let output =
            io.output.as_deref().or(settings.output.as_deref()).filter(|name| *name != "stdout");
        let warm_up = || template.render(&warm_up_puzzle(puzzle)).stdin;
        // An override that takes the board off stdin leaves no use for the suite's `until`.
        let line = template.until.as_deref().filter(|_| template.check_until(output).is_ok());
        let until = line.map(|line| Until { line, warm_up: &warm_up, startup: settings.startup });
        let ran = program.run(runner, RunInput { until, ..input.for_run(output) }, settings.limits);
        let ran = match ran {
            Ok(ran) => ran,
            Err(why) => return (solved.result(Verdict::JudgeError, why.to_string()), Stage::Fresh),
        };

        let (stage, ending) = (ran.run.stage, ran.run.ending);
        let mut result = if stage == Stage::WarmUp {
            failed_warm_up(solved, &ran.run, &warm_up())
        } else {
            self.judge_run(solved, program, io, &input.stdin, ran)
        };
        if let Some(line) = line.filter(|_| ending == Ending::WallLimit) {
            result.evidence.remarks.push(format!(
                "With `until`, stdin stays open. After each answer, the program must print the \
                 line `{line}` and flush its output."
            ));
        }
        (result, stage)
    }

    fn judge_run(
        &self,
        solved: &SolvedCase,
        program: &Program<'_>,
        io: &RunKeys,
        stdin: &str,
        ProgramRun { run, cause, repair }: ProgramRun,
    ) -> CaseResult {
        let (puzzle, settings) = (&solved.case.puzzle, &solved.case.settings);
        let output =
            io.output.as_deref().or(settings.output.as_deref()).filter(|name| *name != "stdout");
        let encoding =
            if program.prints_utf8() { UTF_8 } else { io.encoding.unwrap_or(settings.encoding) };
        let stdout = Text::decode(&run.stdout, encoding);
        let file = run.file.as_ref().map(|file| Text::decode(file, encoding));
        let context = ReadContext {
            blank: Some(io.input.blank.as_ref().unwrap_or(&settings.input.blank)),
            take: io.take.or(settings.take),
            ..solved.case.context(run.ending == Ending::Exited(0))
        };
        let output = output.filter(|_| {
            settings.format == Format::Strict
                || !answers_on_stdout(file.as_ref(), &stdout, &context)
        });
        let text = file.as_ref().filter(|_| output.is_some()).unwrap_or(&stdout);
        let mut result = self.judge_exception(solved, text, &run, &context).unwrap_or_else(|| {
            let answer = match output.filter(|_| run.file.is_none()) {
                Some(name) => {
                    solved.result(Verdict::Missing, format!("it left no plain file {name}"))
                }
                None => self.judge_in(solved, text, &context),
            };
            weigh(answer, solved, &run, cause.as_ref())
        });
        if !matches!(run.ending, Ending::Exited(_))
            && result.verdict != Verdict::Accepted
            && !result.notes.contains(&Note::AnswerWasRight)
            && self.holds_right_answer(solved, text, &context)
        {
            result.notes.push(Note::AnswerWasRight);
        }
        if !settings.stats.is_empty() {
            result.stats = solved.stats(&[&text.text, &stdout.text, &run.stderr]);
            solved.check_count(&mut result);
        }
        result.file = result.line.map(|_| output.unwrap_or("stdout").to_owned());
        if repair.is_some() || !program.repairs().is_empty() {
            result.notes.push(Note::Repaired);
        }
        // An error after a right answer did no harm.
        let cause = cause.filter(|_| result.verdict != Verdict::Accepted);
        if result.verdict != Verdict::Accepted {
            let printed = printed(puzzle, stdin, &text.text, &run.stderr, result.line);
            if let Some(outputs) = &self.outputs {
                outputs.keep(&printed, &text.text, &run.stderr);
            }
            result.printed = Some(printed);
        }
        if cause == Some(CrashCause::Refused) {
            let rule = "A program can reach only its own files, and has no network.";
            result.evidence.remarks.push(rule.into());
        }
        result.run = Some(RunRecord {
            cause: cause.as_ref().map(CrashCause::to_string),
            known_cause: cause,
            repair,
            ..run_record(&run, settings.limits)
        });
        result
    }

    /// Whether a stopped program printed a right answer, which other text may follow: a second
    /// search, say. Each of several answers is judged alone, and so is the text above a fault.
    fn holds_right_answer(
        &self,
        solved: &SolvedCase,
        output: &Text,
        context: &ReadContext<'_>,
    ) -> bool {
        let lines = Vec::from_iter(tile_core::answer::lines(&output.text));
        let mut parts = VecDeque::from([&lines[..]]);
        for _ in 0..MOST_PARTS_JUDGED {
            let Some(part) = parts.pop_front() else { break };
            let text = Text { text: part.join("\n"), first_line: 1, ..*output };
            let result = self.judge_in(solved, &text, &ReadContext { take: None, ..*context });
            match result.verdict {
                Verdict::Accepted | Verdict::BadFormat => return true,
                Verdict::Unreadable | Verdict::IllegalMove => {}
                _ => continue,
            }
            let mut first = 0;
            for end in result.rivals.iter().map(|rival| rival.last_line as usize) {
                parts.extend(part.get(first..end));
                first = end;
            }
            parts.extend(result.line.and_then(|line| part.get(..line.checked_sub(1)? as usize)));
        }
        false
    }

    /// An exception that says "not solvable" is that claim, unless the output gives another answer.
    fn judge_exception(
        &self,
        solved: &SolvedCase,
        output: &Text,
        run: &Run,
        context: &ReadContext<'_>,
    ) -> Option<CaseResult> {
        let has_failed = matches!(run.ending, Ending::Exited(1..) | Ending::Signalled(_));
        if !has_failed || solved.case.settings.format == Format::Strict {
            return None;
        }
        exception_message(&run.stderr)
            .filter(|message| tile_reader::says_no_path(message, context))?;
        let text = Text { text: format!("{}\n{NO_ANSWER}", output.text), ..*output };
        let mut result = self.judge_in(solved, &text, &ReadContext { take: None, ..*context });
        let is_the_claim = result.moves.is_none()
            && matches!(result.verdict, Verdict::Accepted | Verdict::FalseNoAnswer);
        result.set_place(None);
        result.evidence.excerpt = None;
        result.notes.push(Note::ExitCode);
        is_the_claim.then_some(result)
    }
}

/// Whether stdout is read in the place of the output `file`. Many programs save only a path, and say
/// on the screen that there is none, perhaps after they have saved the start.
fn answers_on_stdout(file: Option<&Text>, stdout: &Text, context: &ReadContext<'_>) -> bool {
    let answer = |output: &Text| tile_reader::read(&output.text, output.first_line, context).answer;
    match file {
        // The empty path needs no text.
        Some(_) if context.puzzle.start() == context.puzzle.goal() => false,
        Some(file) if !file.text.trim().is_empty() => {
            matches!(answer(stdout), Ok(Answer::NoPath(_)))
                && matches!(answer(file), Ok(Answer::Path(path)) if path.steps.is_empty())
        }
        _ => !stdout.text.trim().is_empty(),
    }
}

/// Keeps the verdict on the answer, unless the way that the run ended comes first.
fn weigh(
    mut answer: CaseResult,
    solved: &SolvedCase,
    run: &Run,
    cause: Option<&CrashCause>,
) -> CaseResult {
    let settings = &solved.case.settings;
    match run.ending {
        Ending::Exited(0) => return answer,
        Ending::Exited(_) if settings.format != Format::Strict && is_complete(&answer, solved) => {
            answer.notes.push(Note::ExitCode);
            return answer;
        }
        _ => {}
    }
    let (verdict, message) = describe_ending(run.ending, settings.limits);
    let mut result = solved.result(verdict, message);
    // For these two, the program's own error says more, as it names the file or the command.
    let cause =
        cause.filter(|cause| !matches!(cause, CrashCause::Refused | CrashCause::MissingCommand));
    if verdict == Verdict::Crash
        && let Some(why) = cause.map(CrashCause::to_string).or_else(|| error_line(&run.stderr))
    {
        result.message = format!("{}: {why}", result.message);
    }
    if matches!(answer.verdict, Verdict::Accepted | Verdict::BadFormat) {
        result.notes.push(Note::AnswerWasRight);
    }
    result
}

/// Whether the program got to the end of an answer, right or wrong, before it failed.
fn is_complete(answer: &CaseResult, solved: &SolvedCase) -> bool {
    match answer.verdict {
        Verdict::Missing | Verdict::Unreadable | Verdict::NotAtGoal => false,
        Verdict::WrongStart | Verdict::IllegalMove => {
            answer.evidence.last_board().as_ref() == Some(solved.case.puzzle.goal())
        }
        _ => true,
    }
}
