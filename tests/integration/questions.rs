//! No grade is wrong in silence: what is asked, and how a decision answers it.
#![cfg(unix)]

use crate::support::class::{scores, students};
use crate::support::tools::lacks;
use crate::support::{Workspace, column};
use serde_json::{Value, json};

const GRADE: &str = "grade cases class --out out";
const REPORT: &str = "report out/results.json --out out";

const SUITE: &str = "
goal: 123804765
limits: {time: 0.3s}
credit: {suboptimal: 0.5}
cases:
  - {name: solved, start: 123804765}
  - {name: two, start: 013824765}
  - {name: four, start: 283104765}
  - {name: five, start: 283164705, points: 2}
  - {name: swapped, start: 321804765}
";

/// A program that knows the suite's boards, and puts `detour` before each path.
fn solver(detour: &str) -> String {
    format!(
        "#!/bin/sh\ncase $(head -3 | tr -d ' \\n') in\n\
         123804765) echo 1 2 3 8 0 4 7 6 5;;\n013824765) echo R{detour}D;;\n\
         283104765) echo U{detour}LDR;;\n283164705) echo UU{detour}LDR;;\n*) echo no answer;;\nesac\n"
    )
}

const SHEET: &str =
    "# solved\n123804765\n# two\nRD\n# four\nULDR\n# five\nUULDR\n# swapped\nno answer\n";

fn class(files: &[(&str, &str)]) -> Workspace {
    Workspace::with(&[&[("cases/lab.yaml", SUITE)], files].concat())
}

/// The kinds of each student's open questions.
fn kinds(workspace: &Workspace) -> Vec<String> {
    let kinds =
        |student: &Value| column(student["questions"].as_array().unwrap(), "kind").join(" ");
    students(workspace).iter().map(kinds).collect()
}

#[test]
#[ignore = "slow"]
fn every_program_that_solves_nothing_gets_one_question_and_a_solver_gets_none() {
    if lacks(&["python3", "gcc"]) {
        return;
    }
    let workspace = class(&[
        ("class/a-loops.py", "for _ in range(10**9): pass\n"),
        ("class/b-raises.py", "raise ValueError('no board')\n"),
        ("class/c-refuses.py", "print('no answer')\n"),
        ("class/d-wants-a-file.py", "import sys\nopen(sys.argv[1])\n"),
        ("class/e-syntax.c", "int main() { return 0 }\n"),
        ("class/f-syntax.py", "def solve(:\n"),
        (
            "class/g-one-board",
            "#!/bin/sh\n[ $(head -1 | tr -d ' ') = 013 ] && echo RD || echo no answer\n",
        ),
        ("class/h-right", &solver("")),
        ("class/i-long", &solver("LR")),
    ]);
    workspace.run(GRADE).exits(0).says("decisions.yaml");
    for student in students(&workspace) {
        let is_a_solver = student["name"].as_str().unwrap() > "h";
        let questions = student["questions"].as_array().unwrap();
        assert_eq!(questions.len(), usize::from(!is_a_solver), "{student:#}");
        assert_eq!(student["needs_person"].as_array().unwrap().len(), questions.len());
        assert_eq!(student["incomplete"], !is_a_solver);
    }
}

#[test]
fn questions_keep_their_ids_and_change_no_exit_code() {
    let workspace = class(&[("class/a.txt", &SHEET.replace("RD", "hello")), ("class/b.jpg", "")]);
    let ids = || {
        workspace.run(&format!("{GRADE} --fresh")).exits(0);
        Vec::from_iter(
            students(&workspace).iter().map(|student| student["questions"][0]["id"].clone()),
        )
    };
    let first = ids();
    assert!(first[0].is_string() && first[0] != first[1]);
    assert_eq!(ids(), first);
    assert_eq!(students(&workspace)[0]["questions"][0]["case"], "lab/two");
    assert_eq!(students(&workspace)[1]["questions"][0]["case"], Value::Null);

    let checked = workspace.run("check cases class/a.txt --json -").exits(1).submission();
    assert_eq!(
        (&checked["incomplete"], &checked["questions"][0]["kind"]),
        (&json!(false), &json!("unreadable"))
    );
}

#[test]
fn grade_and_report_apply_decisions_alike_and_undo_them() {
    let decisions = "
a: {cases: {two: {answer: R D}}}
b: {cases: {lab/two: {points: 0.5, comment: One slip.}}}
c: {confirmed: true}
d: {score: 4, adjust: {points: -1.5, reason: Late.}}
e: {adjust: {points: 2, reason: A good report.}}
f: {cases: {two: {answer: hello again}}}";
    let sheet = SHEET.replace("RD", "hello");
    for command in [GRADE, REPORT] {
        let workspace = class(&[]);
        for name in ["a", "b", "c", "d", "e", "f"] {
            workspace.write(&format!("class/{name}.txt"), &sheet);
        }
        workspace.run(GRADE).exits(0);
        let undecided = students(&workspace);
        workspace.write("out/decisions.yaml", decisions);
        workspace.run(command).exits(0).says("4 scores changed").says("d: 5 -> 2.5");
        assert_eq!(scores(&workspace), ["a 6", "b 5.5", "c 5", "d 2.5", "e 7?", "f 5?"]);
        for student in students(&workspace) {
            let subtotals = student["subtotals"].as_array().unwrap().iter();
            let sum: f64 = subtotals.map(|subtotal| subtotal["score"].as_f64().unwrap()).sum();
            assert_eq!(student["score"], sum);
        }
        assert_eq!(students(&workspace)[3]["computed_score"], 5.0);
        assert!(workspace.read("out/grades.csv").contains("\nd,,2.5,6,no,no,4,,,,5,-2.5,5\r"));
        assert!(workspace.read("out/feedback/b.html").contains("One slip."));
        assert!(workspace.read("out/feedback/d.html").contains("by -1.5: Late."));
        assert_eq!(workspace.read("out/decisions.yaml"), decisions);

        workspace.write("out/decisions.yaml", "# Nothing is decided.\n");
        workspace.run(command).exits(0).says("a: 6 -> 5");
        assert_eq!(students(&workspace), undecided);
    }
}

#[test]
fn a_question_about_the_whole_work_stays_until_every_case_is_decided() {
    let workspace = class(&[("class/a.jpg", ""), ("class/b", "#!/bin/sh\nexit 1\n")]);
    let mut cases = "two: {answer: RD}, four: {answer: ULDR}, five: {answer: [U, U, L, D, R]}, solved: {points: 1}".to_owned();
    workspace.write(
        "out/decisions.yaml",
        format!("a: {{cases: {{{cases}}}}}\nb: {{cases: {{{cases}}}}}"),
    );
    workspace.run(GRADE).exits(0);
    assert_eq!(scores(&workspace), ["a 5?", "b 5?"]);
    cases += ", swapped: {points: 0}";
    workspace.write(
        "out/decisions.yaml",
        format!("a: {{cases: {{{cases}}}}}\nb: {{cases: {{{cases}}}}}"),
    );
    workspace.run(&format!("{GRADE} --fresh")).exits(0);
    assert_eq!(scores(&workspace), ["a 5", "b 5"]);
}

#[test]
fn overrides_win_over_decisions_key_by_key() {
    let workspace = class(&[
        ("class/a.txt", SHEET),
        ("o.yaml", "a: {score: 3}"),
        ("out/decisions.yaml", "a: {score: 1, comment: Seen.}"),
    ]);
    for command in [&format!("{GRADE} --overrides o.yaml"), REPORT] {
        workspace.run(command).exits(0);
        let student = &students(&workspace)[0];
        assert_eq!((&student["score"], &student["comment"]), (&json!(3.0), &json!("Seen.")));
    }
}

#[test]
fn a_decision_about_other_work_is_set_aside() {
    let workspace = class(&[("class/a.txt", SHEET)]);
    workspace.run(GRADE).exits(0);
    let work = &students(&workspace)[0]["handed_in"]["work"];
    workspace.write("out/decisions.yaml", format!("a: {{score: 1, work: {work}}}"));
    workspace.run(GRADE).exits(0);
    assert_eq!(scores(&workspace), ["a 1"]);
    workspace.write("class/a.txt", format!("{SHEET}\n"));
    for command in [GRADE, REPORT] {
        workspace.run(command).exits(0).says("the work has changed");
        assert_eq!(
            (scores(&workspace), kinds(&workspace)),
            (vec!["a 6?".into()], vec!["outdated-decision".into()])
        );
    }
}

#[test]
fn a_mistyped_decision_is_an_error_with_its_line() {
    let workspace = class(&[("class/a.txt", SHEET)]);
    for (decisions, error) in [
        ("a:\n  cases:\n    too: {points: 1}", "decisions.yaml:3: too: no case has this id"),
        ("a:\n  confirm: true", "did you mean `confirmed`?"),
        ("a: {adjust: {reason: Late.}}", "`points` is missing"),
    ] {
        workspace.write("out/decisions.yaml", decisions);
        workspace.run(GRADE).exits(2).says(error);
    }
}

#[test]
fn report_says_when_a_decision_needs_a_run() {
    let workspace = class(&[("class/a", &solver(""))]);
    workspace.run(GRADE).exits(0);
    workspace.write("out/decisions.yaml", "a: {input: '{start_line}'}");
    workspace.run(REPORT).exits(0).says("takes effect with the next `judge grade`");
}

#[test]
fn a_regrade_lists_every_score_that_changed() {
    let workspace = class(&[("class/a", &solver("LR")), ("class/b.txt", SHEET)]);
    assert!(!workspace.run(GRADE).exits(0).stdout.contains("changed"));
    workspace.write("cases/lab.yaml", SUITE.replace("0.5", "0.25"));
    workspace.run(GRADE).exits(0).says("1 score changed since the last run\n  a: 4 -> 3\n");
}

#[test]
fn only_names_the_students_who_were_judged_by_other_settings() {
    let workspace = class(&[("class/a", &solver("LR")), ("class/b", &solver("LR"))]);
    workspace.run(GRADE).exits(0);
    assert!(!workspace.run(&format!("{GRADE} --only a")).stderr.contains("settings"));
    workspace.write("cases/lab.yaml", format!("{SUITE}accept: any\n"));
    workspace.run(&format!("{GRADE} --only a")).says("since these students were graded: b;");
}

#[test]
fn a_better_answer_never_scores_less_under_a_strict_format() {
    let lab = crate::support::lab;
    let answers = [
        ("a", lab(crate::support::SHORTEST)),
        ("b", lab(crate::support::DETOUR)),
        ("c", "UULDR".into()),
        ("d", "URLULDR".into()),
        ("e", lab("283164705 823164705")),
        ("f", "DDD".into()),
    ];
    for (credit, expected) in [
        ("{suboptimal: 0.5, illegal-move: 0.1}", ["a 1", "b 0.5", "c 0", "d 0", "e 0.1?", "f 0?"]),
        ("{suboptimal: 0.5, bad-format: 0.8}", ["a 1", "b 0.5", "c 0.8", "d 0.5", "e 0?", "f 0?"]),
    ] {
        let case = format!("{}format: strict\ncredit: {credit}\n", crate::support::TEXTBOOK);
        let workspace = Workspace::with(&[("cases/case.yaml", &case)]);
        for (name, answer) in &answers {
            workspace.write(&format!("class/{name}.txt"), answer);
        }
        workspace.run(GRADE).exits(0);
        assert_eq!(scores(&workspace), expected);
    }
}

#[test]
fn the_length_of_a_wrong_path_does_not_decide_its_verdict() {
    let workspace = Workspace::with(&[("case.yaml", crate::support::TEXTBOOK)]);
    for steps in [40, 400] {
        let path =
            crate::support::lab(&format!("283164705 {}123804765", "823164705 ".repeat(steps)));
        workspace.write("program", format!("#!/bin/sh\necho '{path}'\nexit 1\n"));
        workspace.run("run case.yaml program --json -").is("illegal-move").notes("exit-code");
    }
}

#[test]
fn main_chooses_one_sheet_among_several() {
    let workspace = class(&[
        ("class/a/draft.txt", &SHEET.replace("RD", "DR")),
        ("class/a/work/final.txt", SHEET),
        ("class/b/sheet.txt", SHEET),
        ("out/decisions.yaml", "a: {main: final.txt}\nb: {main: final.txt}"),
    ]);
    workspace.run(GRADE).exits(0).says("it has no file named final.txt");
    assert_eq!(scores(&workspace), ["a 6", "b 0?"]);
}

#[test]
fn a_damaged_list_of_written_files_is_named() {
    let workspace = class(&[("class/a.txt", SHEET)]);
    workspace.run(GRADE).exits(0);
    workspace.write("out/.tile-judge/written.json", "");
    workspace.run(GRADE).exits(2).says("written.json");
    for name in ["results.json", "grades.csv", "index.html"] {
        std::fs::remove_file(workspace.path("out").join(name)).unwrap();
    }
    for name in ["feedback", "evidence"] {
        std::fs::remove_dir_all(workspace.path("out").join(name)).unwrap();
    }
    workspace.run(GRADE).exits(0);
}

#[test]
fn an_answer_typed_for_a_stand_in_is_judged_on_the_stand_in() {
    let workspace = class(&[]);
    workspace.write_script("class/ann/run", "echo no answer");
    workspace.write("own.yaml", "ann: {goal: 123456780}");
    let grade = format!("{GRADE} --overrides own.yaml --no-adapt");
    workspace.run(&grade).exits(0);
    let stand_in = students(&workspace)[0]["results"][2].clone();
    let (id, start) = (stand_in["case"].as_str().unwrap(), stand_in["start"].as_str().unwrap());
    let path = workspace.judge(&["solve", "--start", start, "--goal", "123456780"]).exits(0).stdout;
    workspace
        .write("out/decisions.yaml", json!({"ann": {"cases": {id: {"answer": path}}}}).to_string());
    for command in [REPORT, &grade] {
        workspace.run(command).exits(0);
        let typed = students(&workspace)[0]["results"][2].clone();
        assert_eq!(typed["verdict"], "accepted");
        assert_eq!([&typed["start"], &typed["goal"]], [&stand_in["start"], &stand_in["goal"]]);
    }
    let review = crate::support::review::Review::start(&workspace.path("out"));
    let preview = review.post("check", json!({"student": "ann", "case": id, "text": path}));
    assert_eq!(preview.json()["verdict"], "accepted");
}
