//! Exports, run as their platforms run them.
#![cfg(target_os = "linux")]

mod class;
mod desk;

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::Duration;

use class::{RIGHT, TOO_LONG, desk};
use desk::{Desk, Ran, column};
use serde_json::Value;

const HIDDEN: (&str, &str) = ("cases/hard/secret.yaml", "start: 104273856\nhidden: true\n");

fn script(desk: &Desk, name: &str) -> Command {
    let mut command = Command::new(desk.path(name));
    command.current_dir(desk.path(""));
    command
}

fn run(command: &mut Command) -> Ran {
    Ran::of(command.output().unwrap())
}

#[test]
fn a_kattis_validator_judges_by_the_cases_own_settings() {
    let lenient = "start: 283164750\naccept: any\ninput: \"{start_commas}\\n\"\n";
    let length = "start: 283104765\nanswer: length\n";
    let desk = desk(&[HIDDEN, ("cases/lenient.yaml", lenient), ("cases/length.yaml", length)]);
    for (format, validator) in
        [("legacy", "output_validators/tile_judge"), ("2025-09", "output_validator")]
    {
        desk.run(&format!("export kattis cases p --format {format}")).exits(0);
        run(&mut script(&desk, &format!("p/{validator}/build"))).exits(0);
        let outcomes = [
            ("sample/1-length", "4", 42, "accepted"),
            ("sample/1-length", "6", 43, "wrong-length"),
            ("sample/2-easy-textbook", "URLULDR", 43, "step 2 leads away"),
            ("secret/3-lenient", "LURLULDR", 42, "accepted"),
            ("secret/4-hard-secret", "no answer", 43, "false-no-answer"),
        ];
        for (test, output, code, message) in outcomes {
            desk.write("output", output);
            let mut validator = script(&desk, &format!("p/{validator}/run"));
            validator.args([format!("p/data/{test}.in"), format!("p/data/{test}.ans"), ".".into()]);
            run(validator.stdin(File::open(desk.path("output")).unwrap())).exits(code);
            assert!(desk.read("teammessage.txt").contains(message), "{test}");
        }
        assert_eq!(desk.read("teammessage.txt"), "false-no-answer\n");
        assert!(desk.read("judgemessage.txt").contains("21 moves"));
        fs::remove_dir_all(desk.path("p")).unwrap();
    }
}

#[test]
fn what_a_package_cannot_hold_is_refused_before_anything_is_written() {
    let by_file = desk(&[("cases/a.yaml", "start: 283164750\noutput: out.txt\n")]);
    by_file.run("export kattis cases p").exits(2).says("only stdin and stdout");
    assert!(!by_file.path("p").exists());
    let twins = desk(&[("cases/a.yaml", "start: 283164705\naccept: any\n")]);
    twins.run("export kattis cases p").exits(2).says("could not tell them apart");
    twins.run("export gradescope cases cases").exits(2).says("overwrites nothing");
}

#[test]
fn an_export_carries_the_judge_that_it_is_told_to() {
    let desk = desk(&[("other", "\x7FELF other")]);
    desk.run("export kattis cases a --binary other").exits(0);
    assert_eq!(desk.read("a/output_validators/tile_judge/judge"), "\x7FELF other");
    desk.run("export kattis cases b --git file:///a;$(b)").exits(0);
    assert_eq!(desk.read("b/output_validators/tile_judge/judge.url"), "file:///a;$(b)\n");
    assert!(!desk.path("b/output_validators/tile_judge/judge").exists());
}

/// Lays the export of `cases` out as Gradescope does, in `autograder/`.
fn upload(desk: &Desk, cases: &str) {
    desk.run(&format!("export gradescope {cases} upload")).exits(0);
    let mut zip =
        zip::ZipArchive::new(File::open(desk.path("upload/autograder.zip")).unwrap()).unwrap();
    zip.extract(desk.path("unpacked")).unwrap();
    // A file that this process wrote may still be open in another test's child, and cannot start.
    let copy = "mkdir autograder && cp -r unpacked autograder/source && cp unpacked/run_autograder autograder";
    run(Command::new("sh").args(["-c", copy]).current_dir(desk.path(""))).exits(0);
}

fn tests(results: &Value, field: &str) -> Vec<String> {
    column(results["tests"].as_array().unwrap(), field)
}

#[test]
fn an_autograder_writes_scores_and_evidence_but_hides_hidden_cases() {
    let desk = desk(&[HIDDEN]);
    upload(&desk, "cases");
    // The script must install nothing on the machine that tests it.
    desk.write("stubs/apt-get", "#!/bin/sh\n");
    let setup =
        "cp stubs/apt-get . && chmod +x apt-get && PATH=$PWD:$PATH autograder/source/setup.sh";
    run(Command::new("sh").args(["-c", setup]).current_dir(desk.path(""))).exits(0);
    desk.write("autograder/submission/a.txt", format!("{TOO_LONG}# hard/secret\nno answer"));
    run(&mut script(&desk, "autograder/run_autograder")).exits(0);
    let results = desk.json("autograder/results/results.json");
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
    let desk = desk(&[]);
    upload(&desk, "cases/easy/textbook.yaml");
    desk.write("autograder/submission/a.txt", RIGHT);
    run(&mut script(&desk, "autograder/run_autograder")).exits(0);
    let results = desk.json("autograder/results/results.json");
    assert_eq!(
        [tests(&results, "name"), tests(&results, "status")],
        [["easy/textbook"], ["passed"]]
    );
}

#[test]
fn an_autograder_that_is_stopped_has_written_what_it_had() {
    let slow = "#!/bin/sh\nread row; [ \"$row\" = '3 2 1' ] || sleep 5\necho no answer\n";
    let desk = desk(&[("work/solve", slow), ("results.json", "{}")]);
    let mut judge = desk.command("validate gradescope cases work results.json");
    let mut judge = judge.stderr(Stdio::null()).spawn().unwrap();
    for _ in 0..3000 {
        if desk.json("results.json")["score"] != 2.0 {
            std::thread::sleep(Duration::from_millis(10));
        }
    }
    judge.kill().unwrap();
    judge.wait().unwrap();
    let results = desk.json("results.json");
    assert_eq!(tests(&results, "status"), ["failed", "passed"]);
    assert!(results["output"].as_str().unwrap().contains("not final"));
}
