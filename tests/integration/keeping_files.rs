//! The judge replaces only its own reports, and keeps the suite, the class and the grading folder apart.

use crate::support::class::{RIGHT, scores, with_suite};
use crate::support::{TEXTBOOK, Workspace};

/// Commands that end with the name of a report.
fn reporting_commands() -> Vec<&'static str> {
    let mut commands = vec![
        "check cases ann.txt --json",
        "check cases ann.txt --junit",
        "check cases ann.txt --html",
    ];
    if cfg!(unix) {
        commands.push("hunt --cmd false --goal 123804765 --json");
        commands.push("validate gradescope cases class");
    }
    if cfg!(feature = "documents") {
        commands.extend(["worksheet cases", "worksheet cases sheets.html --key"]);
    }
    commands
}

#[test]
fn a_report_replaces_only_a_report_of_its_own_kind() {
    let workspace = with_suite(&[("ann.txt", RIGHT), ("class/ann.txt", RIGHT)]);
    let commands = reporting_commands();
    let mut files = Vec::from_iter(
        [
            "print('UULDR')",
            RIGHT,
            TEXTBOOK,
            "{\"format\": 1}",
            "<!DOCTYPE html><title>Results</title>",
        ]
        .map(str::to_owned),
    );
    let others = files.len();
    for command in &commands {
        workspace.write("file.html", "");
        assert!(workspace.run(&format!("{command} file.html")).code < 2, "{command}");
        files.push(workspace.read("file.html"));
    }
    for (kind, command) in commands.iter().enumerate() {
        for (index, text) in files.iter().enumerate() {
            workspace.write("file.html", text);
            let ran = workspace.run(&format!("{command} file.html"));
            if index == others + kind {
                assert!(ran.code < 2, "{ran:?}");
            } else {
                assert!(ran.says("file.html does not hold").code >= 2);
                assert_eq!(workspace.read("file.html"), *text, "{command}");
            }
        }
    }
}

#[test]
fn every_command_with_report_flags_spares_the_file_after_them() {
    let workspace = with_suite(&[("class/ann.txt", RIGHT), ("solver.py", "print('UULDR')")]);
    workspace.run("check cases class/ann.txt --json saved.json").exits(0);
    for command in ["run cases", "grade cases class --out out", "report saved.json"] {
        for flag in ["--json", "--junit", "--html"] {
            workspace
                .run(&format!("{command} {flag} solver.py"))
                .exits(2)
                .says("will not overwrite");
        }
    }
    assert_eq!(workspace.read("solver.py"), "print('UULDR')");
}

#[test]
fn a_class_inside_the_suite_is_refused() {
    let workspace =
        with_suite(&[("cases/class/ann.txt", RIGHT), ("class/bob/test.yaml", TEXTBOOK)]);
    workspace.run("grade cases cases/class --out out").exits(2).says("move the cases");
    workspace.run("grade cases cases --out out").exits(2).says("move the cases");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(workspace.path("class"), workspace.path("cases/link")).unwrap();
        workspace.run("grade cases class --out out").exits(2).says("test.yaml is in the folder");
    }
    assert!(!workspace.path("out").exists());
}

#[test]
fn a_grading_folder_inside_the_suite_adds_no_case() {
    for out in ["cases/out", "cases"] {
        let workspace = with_suite(&[
            ("class/ann/answers.txt", RIGHT),
            ("class/ann/test.yaml", TEXTBOOK),
            ("class/bob/answers.txt", RIGHT),
            ("class/bob/environment.yml", "dependencies: [numpy]"),
        ]);
        workspace.write(&format!("{out}/decisions.yaml"), "ann: {comment: Seen.}");
        for _ in 0..2 {
            workspace.run(&format!("grade cases class --out {out}")).exits(0).says("3 of 3");
        }
        assert_eq!(workspace.run("run cases --json -").exits(0).results().len(), 2);
    }
}

#[test]
fn the_teachers_files_among_the_submissions_are_no_student() {
    let workspace = Workspace::with(&[
        ("suite.yaml", "goal: 123804765"),
        ("cases/textbook.yaml", "start: 283164705"),
        ("ann.txt", "UULDR"),
        ("bob.txt", "UULDR"),
    ]);
    workspace.run("grade cases . --out first").exits(0);
    workspace.run("grade cases . --out out").exits(0).says("Left out: first.");
    assert_eq!(scores(&workspace), ["ann 1", "bob 1"]);
}

#[test]
fn the_copies_in_a_grading_folder_are_not_graded_into_it() {
    let workspace = with_suite(&[("class/ann.txt", RIGHT), ("class/bob.txt", RIGHT)]);
    workspace.run("grade cases class --out out").exits(0);
    workspace.run("grade cases out/submissions --out out").exits(2).says("the judge replaces");
    workspace.run("grade cases out/submissions --out other").exits(0);
}
