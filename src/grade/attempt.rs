//! One run of a program: from the facts of how it ended, and what it printed, to a verdict.

use encoding_rs::UTF_8;

use super::{Adapted, Exam, Problem};
use crate::answer::Note;
use crate::build::Program;
use crate::intake::Text;
use crate::process::{self, Ending, Limits, Run, Runner, TASK_LIMIT, signal_name};
use crate::puzzle::Board;
use crate::results::{CaseResult, Printed, amount, shortened};
use crate::verdict::{Format, Judgement, Verdict};

/// How runtimes word a refusal by the confinement.
const REFUSALS: [&str; 4] =
    ["Permission denied", "permission denied", "Operation not permitted", "AccessDenied"];

impl Exam {
    /// Runs `program` on one problem, which need not be one of this exam's.
    pub fn run_one(
        &self,
        problem: &Problem,
        program: &Program<'_>,
        adapted: &Adapted,
        runner: &mut Runner<'_>,
    ) -> CaseResult {
        let settings = &problem.case.settings;
        let input = adapted.input.over(&settings.input).render(&problem.case.puzzle);
        let output = adapted.output.as_ref().unwrap_or(&settings.output).as_deref();
        let given =
            process::Input { stdin: &input.stdin, args: &input.args, files: &input.files, output };
        let run = match program.run(runner, given, settings.limits) {
            Ok(run) => run,
            Err(why) => {
                return problem.result(Judgement::new(Verdict::JudgeError, why.to_string()));
            }
        };

        let encoding = adapted.encoding.unwrap_or(settings.encoding);
        let encoding = if program.prints_utf8() { UTF_8 } else { encoding };
        let text = Text::decode(run.file.as_ref().unwrap_or(&run.stdout), encoding);
        let answer = match output.filter(|_| run.file.is_none()) {
            Some(name) => Judgement::new(Verdict::Missing, format!("it left no plain file {name}")),
            None => self.judge(problem, &text, run.ending == Ending::Exited(0)),
        };
        let mut judgement = weigh(answer, problem, program, &run);
        judgement.notes.extend((!program.repairs().is_empty()).then_some(Note::Repaired));

        let failed = judgement.verdict != Verdict::Accepted;
        if failed && program.is_confined() && REFUSALS.iter().any(|it| run.stderr.contains(it)) {
            let rule = "a program has only its own files and no network; see --allow-read";
            judgement.evidence.remarks.push(rule.into());
        }
        CaseResult {
            file: judgement.place.map(|_| output.unwrap_or("stdout").to_owned()),
            run: Some((&run).into()),
            printed: failed.then(|| {
                Printed::abridged(
                    &input.stdin,
                    &text.text,
                    &run.stderr,
                    judgement.place.map(|it| it.line),
                )
            }),
            ..problem.result(judgement)
        }
    }
}

/// The verdict on the answer, unless the way that the run ended comes first.
fn weigh(mut answer: Judgement, problem: &Problem, program: &Program<'_>, run: &Run) -> Judgement {
    let (settings, goal) = (&problem.case.settings, problem.case.puzzle.goal());
    match run.ending {
        Ending::Exited(0) => return answer,
        Ending::Exited(_) if settings.format != Format::Strict && is_complete(&answer, goal) => {
            answer.notes.push(Note::ExitCode);
            return answer;
        }
        _ => {}
    }
    let (verdict, mut message) = describe(run.ending, settings.limits);
    if verdict == Verdict::Crash
        && let Some(cause) = program.cause(run).or_else(|| last_words(&run.stderr))
    {
        message = format!("{message}: {cause}");
    }
    let mut judgement = Judgement::new(verdict, message);
    if matches!(answer.verdict, Verdict::Accepted | Verdict::BadFormat) {
        judgement.notes.push(Note::AnswerWasRight);
    }
    judgement
}

/// Whether the program got to the end of an answer, right or wrong, before it failed.
fn is_complete(answer: &Judgement, goal: &Board) -> bool {
    match answer.verdict {
        Verdict::Missing | Verdict::Unreadable | Verdict::NotAtGoal => false,
        Verdict::WrongStart | Verdict::IllegalMove => {
            let end = answer.evidence.path.last().and_then(|it| it.boards().into_iter().last());
            end == Some(goal.to_string())
        }
        _ => true,
    }
}

fn describe(ending: Ending, limits: Limits) -> (Verdict, String) {
    let (time, wall) = (limits.time.as_secs_f64(), limits.wall().as_secs_f64());
    match ending {
        Ending::Exited(code) => (Verdict::Crash, format!("exited with code {code}")),
        Ending::Signalled(signal) => (Verdict::Crash, format!("ended by {}", signal_name(signal))),
        Ending::TaskLimit => {
            (Verdict::Crash, format!("had more than {TASK_LIMIT} processes and threads at once"))
        }
        Ending::CpuLimit => (Verdict::TimeLimit, format!("used more than {time} s of CPU time")),
        Ending::WallLimit => (Verdict::TimeLimit, format!("had not ended after {wall} s")),
        Ending::MemoryLimit => {
            (Verdict::MemoryLimit, format!("needed more than {} of memory", amount(limits.memory)))
        }
        Ending::OutputLimit => {
            (Verdict::OutputLimit, format!("printed more than {}", amount(limits.output)))
        }
        Ending::FileLimit => {
            let most = amount(limits.files());
            (Verdict::OutputLimit, format!("wrote too many files, or more than {most} in them"))
        }
    }
}

/// The line of a traceback that says what went wrong.
fn last_words(stderr: &str) -> Option<String> {
    let marks = ["Error", "Exception", "panicked", "terminate called", "Assertion", "overflow"];
    let mut lines = stderr.trim_end().lines().rev();
    let unindented = lines.clone().filter(|line| !line.starts_with([' ', '\t']));
    let telling = { unindented }.find(|line| marks.iter().any(|mark| line.contains(mark)));
    telling.or_else(|| lines.next()).map(|line| shortened(line.trim()))
}
