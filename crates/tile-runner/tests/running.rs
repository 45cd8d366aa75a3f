//! Runs shell scripts through a real supervisor, which is this executable started again.

use std::fs;
use std::process::ExitCode;
use std::time::Duration;

use tile_runner::language::{BuildOptions, Builder, Languages};
use tile_runner::process::{
    Ending, IfUnconfined, Limits, Policy, Run, RunInput, Runner, SUPERVISE, Sandbox, Stage, Status,
    Until, supervise,
};

fn main() -> ExitCode {
    if std::env::args().nth(1).as_deref() == Some(SUPERVISE) {
        return supervise();
    }
    if cfg!(unix) {
        let if_unconfined = IfUnconfined::Run;
        let policy = Policy { if_unconfined, reuses_processes: true, ..Policy::default() };
        let builder = Builder::new(Languages::built_in(), Sandbox::open(&policy).unwrap());
        a_run_reports_its_output_and_its_ending(&builder);
        nothing_passes_from_one_run_to_the_next(&builder);
        a_process_is_kept_only_for_runs_that_start_alike(&builder);
        a_file_that_was_not_granted_cannot_be_read(&builder);
    }
    ExitCode::SUCCESS
}

/// Runs the script with each input in turn, on one runner.
fn run<const N: usize>(builder: &Builder, script: &str, inputs: [RunInput; N]) -> [Run; N] {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("program"), format!("#!/bin/sh\n{script}\n")).unwrap();
    let program = builder.build(folder.path(), &BuildOptions::default()).unwrap();
    let mut runner = Runner::new(builder.sandbox());
    let limits = Limits { output: 100, ..Limits::default() };
    inputs.map(|input| program.run(&mut runner, input, limits).unwrap().run)
}

fn a_run_reports_its_output_and_its_ending(builder: &Builder) {
    let input = RunInput { stdin: "41\n", ..RunInput::default() };
    let [sum] = run(builder, "read n; echo $((n + 1)); echo $HOME/oops >&2; exit 3", [input]);
    assert_eq!(
        (sum.ending, &sum.stdout[..], &*sum.stderr),
        (Ending::Exited(3), &b"42\n"[..], "oops\n")
    );
    let [flood] = run(builder, "printf %0200d 0", [input]);
    assert_eq!((flood.ending, flood.stdout.len()), (Ending::OutputLimit, 100));
}

fn nothing_passes_from_one_run_to_the_next(builder: &Builder) {
    for run in run(builder, "echo mark >> notes; cat notes", [RunInput::default(); 2]) {
        assert_eq!(run.stdout, b"mark\n");
    }
}

fn a_process_is_kept_only_for_runs_that_start_alike(builder: &Builder) {
    let warm_up = &|| "0\n".to_owned();
    let until = Some(Until { line: "END", warm_up, startup: Duration::from_secs(10) });
    let input = RunInput { stdin: "7\n", until, ..RunInput::default() };
    let with_argument = RunInput { args: &["b".to_owned()], ..input };
    let script = "while read n; do echo $1$n; echo END; done";
    let runs = run(builder, script, [input, input, with_argument]);
    assert_eq!(runs.each_ref().map(|run| run.stage), [Stage::Fresh, Stage::Reused, Stage::Fresh]);
    assert_eq!(runs.map(|run| run.stdout), [&b"7\n"[..], b"7\n", b"b7\n"]);
}

fn a_file_that_was_not_granted_cannot_be_read(builder: &Builder) {
    let secret = tempfile::NamedTempFile::new().unwrap();
    fs::write(&secret, "secret").unwrap();
    let input = RunInput { args: &[secret.path().display().to_string()], ..RunInput::default() };
    let [run] = run(builder, "cat \"$1\"", [input]);
    let is_confined = builder.sandbox().protections().files != Status::Off;
    assert_eq!(run.stdout.is_empty(), is_confined);
}
