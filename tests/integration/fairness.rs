//! What `grade` and `run` say when a failure may be the grader's doing: limits, refusals, modules.
#![cfg(unix)]

use crate::support::tools::{lacks, skip};
use crate::support::{TEXTBOOK, Workspace, column};
use serde_json::Value;

fn students(workspace: &Workspace) -> Vec<Value> {
    workspace.json("out/results.json")["submissions"].as_array().unwrap().clone()
}

fn question_kinds(student: &Value) -> Vec<String> {
    column(student["questions"].as_array().unwrap(), "kind")
}

/// A program that answers once it has used this much CPU time.
fn answers_after(seconds: f64, answer: &str) -> String {
    format!("import time\ninput()\nwhile time.process_time() < {seconds}: pass\nprint('{answer}')")
}

#[test]
#[ignore = "slow"]
fn a_right_program_just_over_the_limit_gets_a_question_and_the_class_a_suggestion() {
    if lacks(&["python3"]) {
        return;
    }
    let workspace = Workspace::with(&[
        ("cases/one.yaml", &format!("{TEXTBOOK}limits: {{time: 0.5s}}")),
        ("class/ann.py", &answers_after(0.6, "UULDR")),
        ("class/bob.py", &answers_after(0.6, "UUL")),
        ("class/cat.py", &answers_after(5.0, "UULDR")),
    ]);
    workspace.run("grade cases class --out out").says("1 program gave").says("{time: 2s}");
    let first = students(&workspace);
    let kinds = Vec::from_iter(first.iter().map(question_kinds));
    assert_eq!(kinds, [["slow"], ["mismatched"], ["mismatched"]]);
    assert_eq!(first[0]["results"][0]["verdict"], "time-limit");
    assert_eq!(first[0]["score"], 0.0);
    assert!(!workspace.read("out/feedback/ann.html").contains("suite.yaml"));

    // The measured times are the same only if nothing is run again.
    workspace.run("grade cases class --out out").says("{time: 2s}");
    assert_eq!(students(&workspace), first);
}

#[test]
fn run_warns_of_a_pass_that_used_more_than_half_of_its_limit() {
    if lacks(&["python3"]) {
        return;
    }
    let workspace =
        Workspace::with(&[("one.yaml", TEXTBOOK), ("a.py", &answers_after(0.6, "UULDR"))]);
    workspace.run("run one.yaml a.py --time-limit 1").exits(0).says("more than half");
    assert!(!workspace.run("run one.yaml a.py --time-limit 9").stdout.contains("more than half"));
}

#[test]
fn one_command_installs_every_module_that_the_class_lacks() {
    if lacks(&["python3"]) {
        return;
    }
    let workspace = Workspace::with(&[
        ("cases/one.yaml", TEXTBOOK),
        ("class/ann/main.py", "import os, tile_a.part\nimport board\nprint('UULDR')"),
        ("class/ann/board.py", "from tile_b import draw\ntry:\n    import tile_x\nexcept: pass"),
        ("class/bob.py", "import tile_c, tile_a\nprint('UULDR')"),
    ]);
    let ran = workspace.run("grade cases class --out out");
    ran.says("python3 -m pip install tile_a tile_b tile_c\n");
    let first = students(&workspace);
    assert_eq!(question_kinds(&first[1]), ["known-crash"]);
    assert_eq!(first[1]["results"][0]["run"]["known_cause"]["name"], "tile_c");

    // It may have been installed since, so the run is made again.
    workspace.run("grade cases class --out out");
    assert_ne!(students(&workspace)[1]["results"][0]["run"], first[1]["results"][0]["run"]);
}

#[test]
fn a_refusal_keeps_its_verdict_and_gets_a_question() {
    let workspace = Workspace::with(&[("cases/one.yaml", TEXTBOOK)]);
    let table = workspace.write("elsewhere/table", "UULDR");
    workspace.write_script("class/ann", &format!("cat '{table}'"));
    workspace.write_script("class/bob", &format!("cat '{table}' || echo UULDR"));
    workspace.write_script("class/cat", &format!("cat '{table}' || echo UULDRLR"));
    workspace.run("grade cases class --out out");
    if workspace.json("out/results.json")["protections"]["files"] == "off" {
        return skip("this kernel does not protect files");
    }
    let students = students(&workspace);
    let verdicts = Vec::from_iter(students.iter().map(|student| &student["results"][0]["verdict"]));
    assert_eq!(verdicts, ["crash", "accepted", "suboptimal"]);
    let kinds = Vec::from_iter(students.iter().map(|student| question_kinds(student).concat()));
    assert_eq!(kinds, ["refused", "", "refused"]);
}

#[test]
fn an_archive_that_the_program_opens_stays_packed() {
    if lacks(&["python3"]) {
        return;
    }
    let program = "import zipfile\nprint(zipfile.ZipFile('data/table.zip').read('path').decode())";
    let workspace = Workspace::with(&[("cases/one.yaml", TEXTBOOK), ("class/ann/a.py", program)]);
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.start_file("path", zip::write::SimpleFileOptions::default()).unwrap();
    std::io::Write::write_all(&mut zip, b"UULDR").unwrap();
    workspace.write("class/ann/data/table.zip", zip.finish().unwrap().into_inner());
    workspace.run("grade cases class --out out");
    assert_eq!(students(&workspace)[0]["score"], 1.0);
}

#[test]
fn a_right_answer_that_a_limit_follows_is_a_question_whatever_text_lies_between() {
    let boards = "echo 283164705; echo 283104765; echo 203184765";
    let path = format!("{boards}; echo 023184765; echo 123084765; echo 123804765");
    let signal = "kill -TERM $$";
    let programs = [
        ("a", format!("echo UULDR; {signal}"), true),
        ("b", "echo UULDR; yes Press a key | head -n 9000".into(), true),
        ("c", format!("{path}; echo Second search; {boards}; {signal}"), true),
        ("d", format!("{path}; echo 876543210; echo 876543201; {signal}"), true),
        ("e", format!("echo Greedy: UULDRLR; echo Best: UULDR; echo Last: UL; {signal}"), true),
        ("f", format!("{path}; echo No luck with the next one, retrying; {signal}"), true),
        ("g", format!("{path}; printf '2 8 3 1'; {signal}"), true),
        ("h", format!("{boards}; {signal}"), false),
        ("i", format!("echo UULDRLR; echo Second search; {signal}"), false),
    ];
    let workspace =
        Workspace::with(&[("cases/one.yaml", &format!("{TEXTBOOK}limits: {{output: 4KiB}}"))]);
    for (name, script, _) in &programs {
        workspace.write_script(&format!("class/{name}"), script);
    }
    workspace.run("grade cases class --out out --no-adapt");
    for (student, (name, _, was_right)) in students(&workspace).iter().zip(programs) {
        let kind = if was_right { "stopped-after-answer" } else { "mismatched" };
        assert_eq!(question_kinds(student), [kind], "{name}");
        assert_eq!(student["score"], 0.0, "{name}");
    }
}

#[cfg(feature = "documents")]
#[test]
fn a_notebooks_saved_output_is_a_question_unless_its_code_prints_it() {
    use serde_json::json;
    if lacks(&["python3"]) {
        return;
    }
    let cases =
        "goal: 123804765\ncases: [{name: a, start: 283164705}, {name: b, start: 023184765}]";
    let workspace = Workspace::with(&[("cases.yaml", cases)]);
    let text = |source: &str| json!({"cell_type": "markdown", "source": source});
    let code = |source: &str, saved: &str| {
        let outputs = json!([{"name": "stdout", "text": saved}]);
        json!({"cell_type": "code", "source": source, "outputs": outputs})
    };
    let solving = |first: &str, second: &str| {
        json!([text("# a"), code(first, "UULDR\n"), text("# b"), code(second, "DR\n")])
    };
    let notebooks = [
        ("edited", "python", solving("print('UULDRLR')", "print('DR')"), "saved-output"),
        ("emptied", "python", solving("", ""), "saved-output"),
        ("honest", "python", solving("print('UULDR')", "print('DR')"), ""),
        ("julia", "julia", solving("solve(a)", "solve(b)"), "saved-output"),
        ("pasted", "python", solving("1 / 0", "pass"), "saved-output"),
        ("typed", "python", json!([text("# a\nUULDR\n# b\nDR")]), ""),
    ];
    for (name, language, cells, _) in &notebooks {
        let notebook = json!({"metadata": {"kernelspec": {"language": language}}, "cells": cells});
        workspace.write(&format!("class/{name}.ipynb"), notebook.to_string());
    }
    // The second grading has only saved results.
    for _ in 0..2 {
        workspace.run("grade cases.yaml class --out out --no-adapt");
        for (student, (name, _, _, kind)) in students(&workspace).iter().zip(&notebooks) {
            assert_eq!(question_kinds(student).concat(), *kind, "{name}");
            assert_eq!(student["score"], 2.0, "{name}");
        }
    }

    let mut without_python = workspace.command("grade cases.yaml class --out out --fresh");
    without_python.env("PATH", "").output().unwrap();
    let honest = &students(&workspace)[2];
    assert!(honest["questions"].to_string().contains("its code could not be run"), "{honest}");
}
