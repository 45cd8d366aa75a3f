//! Exports, run as their platforms run them.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::process::Command;

use crate::support::class::{RIGHT, TOO_LONG, with_suite};
use crate::support::tools::lacks;
use crate::support::{Ran, Workspace, column};
use serde_json::Value;

const HIDDEN: (&str, &str) = ("cases/hard/secret.yaml", "start: 104273856\nhidden: true\n");

fn script(workspace: &Workspace, name: &str) -> Command {
    let mut command = Command::new(workspace.path(name));
    command.current_dir(workspace.path(""));
    command
}

fn run(command: &mut Command) -> Ran {
    Ran::of(command.output().unwrap())
}

#[test]
fn a_kattis_validator_judges_by_the_cases_own_settings() {
    let lenient = "start: 283164750\naccept: any\ninput: \"{start_commas}\\n\"\n";
    let length = "start: 283104765\nanswer: length\n";
    let workspace =
        with_suite(&[HIDDEN, ("cases/lenient.yaml", lenient), ("cases/length.yaml", length)]);
    for (format, validator) in
        [("legacy", "output_validators/tile_judge"), ("2025-09", "output_validator")]
    {
        workspace.run(&format!("export kattis cases p --format {format}")).exits(0);
        run(&mut script(&workspace, &format!("p/{validator}/build"))).exits(0);
        let outcomes = [
            ("sample/1-length", "4", 42, "accepted"),
            ("sample/1-length", "6", 43, "wrong-length"),
            ("sample/2-easy-textbook", "URLULDR", 43, "step 2 leads away"),
            ("secret/3-lenient", "LURLULDR", 42, "accepted"),
            ("secret/4-hard-secret", "no answer", 43, "false-no-answer"),
        ];
        for (test, output, code, message) in outcomes {
            workspace.write("output", output);
            let mut validator = script(&workspace, &format!("p/{validator}/run"));
            validator.args([format!("p/data/{test}.in"), format!("p/data/{test}.ans"), ".".into()]);
            run(validator.stdin(File::open(workspace.path("output")).unwrap())).exits(code);
            assert!(workspace.read("teammessage.txt").contains(message), "{test}");
        }
        if format == "legacy" {
            let statement = workspace.read("p/problem.html");
            assert!(statement.contains("<pre>2 8 3\n1 6 4") && !statement.contains("1 0 4\n2 7 3"));
        }
        assert_eq!(workspace.read("teammessage.txt"), "false-no-answer\n");
        assert!(workspace.read("judgemessage.txt").contains("21 moves"));
        fs::remove_dir_all(workspace.path("p")).unwrap();
    }
}

#[test]
fn what_a_package_cannot_hold_is_refused_before_anything_is_written() {
    let by_file = with_suite(&[("cases/a.yaml", "start: 283164750\noutput: out.txt\n")]);
    by_file.run("export kattis cases p").exits(2).says("only stdin and stdout");
    assert!(!by_file.path("p").exists());
    let twins = with_suite(&[("cases/a.yaml", "start: 283164705\naccept: any\n")]);
    twins.run("export kattis cases p").exits(2).says("could not tell them apart");
    twins.run("export gradescope cases cases").exits(2).says("overwrites nothing");
}

#[test]
fn an_export_carries_the_judge_that_it_is_told_to() {
    let workspace = with_suite(&[("other", "\x7FELF other")]);
    workspace.run("export kattis cases a --binary other").exits(0);
    assert_eq!(workspace.read("a/output_validators/tile_judge/judge"), "\x7FELF other");
    workspace.run("export kattis cases b --git file:///a;$(b)").exits(0);
    assert_eq!(workspace.read("b/output_validators/tile_judge/judge.url"), "file:///a;$(b)\n");
    assert!(!workspace.path("b/output_validators/tile_judge/judge").exists());
}

/// `.ci/platforms` tries the checker with DMOJ's own classes in place of these.
const DMOJ_STAND_IN: &str = r#"
import sys, types
sys.modules["dmoj"] = types.ModuleType("dmoj")
sys.modules["dmoj.error"] = types.SimpleNamespace(InternalError=RuntimeError)
sys.modules["dmoj.result"] = types.SimpleNamespace(CheckerResult=lambda *result: result[:3])
sys.path.insert(0, "p")
import checker
given, jury = (open(f"p/sample/1-easy-textbook.{end}", "rb").read() for end in ("in", "ans"))
for output, answer in [(b"UULDR", jury), (b"UUL", jury), (b"UULDR", b"")]:
    print(checker.check(output, answer, judge_input=given, point_value=4, batch=0))
"#;

#[test]
fn a_dmoj_checker_gives_the_points_and_blames_nobody_for_a_bad_jury() {
    if lacks(&["python3"]) {
        return;
    }
    let workspace = with_suite(&[]);
    workspace.run("export dmoj cases p").exits(0);
    assert!(workspace.read("p/init.yml").contains("out: secret/2-hard-swapped.ans, points: 2}"));
    run(&mut script(&workspace, "p/build")).exits(0);
    let ran =
        run(Command::new("python3").args(["-c", DMOJ_STAND_IN]).current_dir(workspace.path("")));
    ran.exits(1).says("(True, 4, 'accepted").says("(False, 0, 'not-at-goal").says("RuntimeError");
}

/// Lays the export of `cases` out as Gradescope does, in `autograder/`.
fn upload(workspace: &Workspace, cases: &str) {
    workspace.run(&format!("export gradescope {cases} upload")).exits(0);
    let mut zip =
        zip::ZipArchive::new(File::open(workspace.path("upload/autograder.zip")).unwrap()).unwrap();
    zip.extract(workspace.path("unpacked")).unwrap();
    // A file that this process wrote may still be open in another test's child, and cannot start.
    let copy = "mkdir autograder && cp -r unpacked autograder/source && cp unpacked/run_autograder autograder";
    run(Command::new("sh").args(["-c", copy]).current_dir(workspace.path(""))).exits(0);
}

fn tests(results: &Value, field: &str) -> Vec<String> {
    column(results["tests"].as_array().unwrap(), field)
}

#[test]
fn an_autograder_writes_scores_and_evidence_but_hides_hidden_cases() {
    let workspace = with_suite(&[HIDDEN]);
    upload(&workspace, "cases");
    // The script must install nothing on the machine that tests it.
    workspace.write("stubs/apt-get", "#!/bin/sh\n");
    let setup =
        "cp stubs/apt-get . && chmod +x apt-get && PATH=$PWD:$PATH autograder/source/setup.sh";
    run(Command::new("sh").args(["-c", setup]).current_dir(workspace.path(""))).exits(0);
    workspace.write("autograder/submission/a.txt", format!("{TOO_LONG}# hard/secret\nno answer"));
    run(&mut script(&workspace, "autograder/run_autograder")).exits(0);
    let results = workspace.json("autograder/results/results.json");
    assert_eq!(results["score"], 2.5);
    assert_eq!(tests(&results, "name"), ["easy/textbook", "hidden case 1", "hard/swapped"]);
    assert_eq!(tests(&results, "score"), ["0.5", "0.0", "2.0"]);
    assert_eq!(tests(&results, "status"), ["failed", "failed", "passed"]);
    assert_eq!(tests(&results, "visibility"), ["visible", "after_published", "visible"]);
    let outputs = tests(&results, "output");
    assert!(outputs[0].contains("step 2 leads away from the goal (a.txt:2"), "{outputs:?}");
    assert_eq!(outputs[1], "false-no-answer");
}

#[test]
fn a_part_of_a_suite_takes_its_defaults_along() {
    let workspace = with_suite(&[]);
    upload(&workspace, "cases/easy/textbook.yaml");
    workspace.write("autograder/submission/a.txt", RIGHT);
    run(&mut script(&workspace, "autograder/run_autograder")).exits(0);
    let results = workspace.json("autograder/results/results.json");
    assert_eq!(
        [tests(&results, "name"), tests(&results, "status")],
        [["easy/textbook"], ["passed"]]
    );
}

#[test]
#[ignore = "slow"]
fn an_autograder_ends_itself_before_the_timeout_with_what_it_has() {
    let slow = "#!/bin/sh\nread row; [ \"$row\" = '3 2 1' ] || sleep 50\necho no answer\n";
    let workspace = with_suite(&[("cases/easy/suite.yaml", "limits: {time: 60s}\n")]);
    assert_eq!(workspace.run("export gradescope cases roomy").exits(0).stderr, "");
    workspace.run("export gradescope cases tight --timeout 2m").exits(0).says("stops after 1m 48s");
    upload(&workspace, "cases --timeout 5s");
    workspace.write("autograder/submission/solve", slow);
    run(&mut script(&workspace, "autograder/run_autograder")).exits(0);
    let results = workspace.json("autograder/results/results.json");
    assert_eq!(results["score"], 2.0);
    assert!(tests(&results, "output")[0].contains("ran out of time"));
    assert_eq!(tests(&results, "status"), ["failed", "passed"]);
    assert!(results["output"].as_str().unwrap().contains("not final"));
}
