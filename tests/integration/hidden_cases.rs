//! Of a hidden case, a student sees the verdict and the points, whatever their program does on it.
#![cfg(unix)]

use crate::support::Workspace;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// The ways to say something. `$m` is a marker that the program makes from a hidden board.
const CHANNELS: [&str; 10] = [
    "echo $m",
    "echo \"U U $m L\"",
    "printf 'initial\\n1 2 3\\n4 5 6\\n7 8 %s\\n' $m",
    "echo $m >&2",
    "echo \"sh: 1: $m: command not found\" >&2",
    "echo \"ModuleNotFoundError: No module named '$m'\" >&2",
    "echo \"ValueError: $m\" >&2",
    "echo \"open $m: Permission denied\" >&2",
    "echo \"no answer for $m\"",
    "printf '%s\\n' \"$board\"",
];
const ENDINGS: [&str; 5] = ["exit 0", "exit 1", "exit 127", "exit 173", "kill -SEGV $$"];
/// The marker, the exit code, the hidden cases' names, and their boards in any spelling.
const SECRETS: [&str; 6] = ["marker", "code173", "private", "104273856", "603712458", "281463075"];

fn assert_no_secret(shown: &str, program: &str) {
    let letters_and_digits: String = shown.chars().filter(|c| c.is_alphanumeric()).collect();
    for secret in SECRETS {
        assert!(!letters_and_digits.contains(secret), "{secret} is shown for\n{program}\n{shown}");
    }
}

#[test]
fn nothing_that_a_program_says_on_a_hidden_case_reaches_its_author() {
    let workspace = Workspace::with(&[
        ("cases/suite.yaml", "goal: 123804765"),
        ("cases/open.yaml", "start: 283164705"),
        (
            "cases/private.yaml",
            "hidden: true\ndescription: private\ncases: [{start: 104273856}, {start: 603712458}, {start: 281463075}]",
        ),
    ]);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut programs = Vec::new();
    let mut worksheet =
        "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"
            .to_owned();
    for number in 0..CHANNELS.len() * ENDINGS.len() {
        let (first, ending) = (CHANNELS[number % CHANNELS.len()], ENDINGS[number / CHANNELS.len()]);
        let second = CHANNELS[rng.random_range(0..CHANNELS.len())];
        let on_open = ["echo UULDR; exit", "exit 2"][rng.random_range(0..2)];
        let program = format!(
            "#!/bin/sh\nboard=$(head -3)\nm=mar$(echo ker)\n\
             case $board in 2?8?3*) {on_open};; esac\n{first}\n{second}\n{ending}\n"
        );
        workspace
            .write(&format!("class/S{number}_{number}_assignsubmission_file_/solve"), &program);
        worksheet += &format!("Participant {number},S{number},,4.00,-,\n");
        programs.push(program);
    }
    workspace.write("worksheet.csv", worksheet);
    workspace
        .run("grade cases class --out out --gradebook worksheet.csv --enter-incomplete")
        .exits(0);
    assert!(workspace.read("out/results.json").contains("marker: command not found"));
    assert_no_secret(&workspace.read("out/gradebook.csv"), "the class");

    for (number, program) in programs.iter().enumerate() {
        assert_no_secret(&workspace.read(&format!("out/feedback/S{number}.html")), program);
        let folder = format!("class/S{number}_{number}_assignsubmission_file_");
        workspace.run(&format!("validate gradescope cases {folder} gradescope.json")).exits(0);
        let mut shown = workspace.json("gradescope.json");
        for test in shown["tests"].as_array_mut().unwrap() {
            test["extra_data"].take();
        }
        assert_no_secret(&shown.to_string(), program);
    }
}

#[test]
fn the_command_on_a_students_page_needs_only_the_public_cases() {
    let workspace = Workspace::with(&[
        ("teacher/lab/public/suite.yaml", "goal: 123804765"),
        ("teacher/lab/public/deep/a.yaml", "start: 283164705"),
        ("teacher/lab/secret.yaml", "{start: 283104765, goal: 123804765, hidden: true}"),
        ("class/ann", "#!/bin/sh\necho no answer\n"),
    ]);
    workspace
        .judge(&[
            "grade",
            &workspace.path("teacher/lab").display().to_string(),
            "class",
            "--out",
            "out",
        ])
        .exits(0);
    assert!(
        workspace
            .read("out/feedback/ann.html")
            .contains("judge run public . --filter deep/a</pre>")
    );

    let at_home = Workspace::with(&[
        ("public/suite.yaml", "goal: 123804765"),
        ("public/deep/a.yaml", "start: 283164705"),
        ("ann", "#!/bin/sh\necho no answer\n"),
    ]);
    at_home.run("run public . --filter deep/a").exits(1).says("false-no-answer");
}

#[test]
fn a_program_never_runs_on_a_hidden_and_a_public_case_at_once() {
    let workspace = Workspace::with(&[
        ("cases/suite.yaml", "goal: 123804765"),
        ("cases/open.yaml", "start: 321804765"),
        ("cases/private.yaml", "{start: 213804765, hidden: true}"),
    ]);
    let busy = workspace.path("busy").display().to_string();
    workspace.write_script(
        "class/ann",
        &format!("mkdir {busy} && sleep 0.3 && rmdir {busy} && echo no answer"),
    );
    workspace.run("grade cases class --out out --no-sandbox --no-adapt --jobs 2").exits(0);
    assert_eq!(workspace.json("out/results.json")["submissions"][0]["score"], 2.0);
}
