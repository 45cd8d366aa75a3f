//! Snapshots of everything that the judge renders. `INSTA_UPDATE=always cargo test` rewrites them.
#![cfg(unix)]

use crate::support::{DETOUR, SHORTEST, Workspace, lab};

const SUITE: &str = "
goal: 123804765
credit: {suboptimal: 0.5}
cases:
  - {name: solved, start: 123804765}
  - {name: one, start: 103824765}
  - {name: textbook, start: 283164705, points: 2, description: The textbook's example.}
  - {name: seven, start: 283164750}
  - {name: swapped, start: 321804765}
  - {name: secret, start: 283104765, hidden: true}
";

/// Prints the same path whatever it is given.
const FIXED: &str = "#!/bin/sh\necho 2 8 3 1 0 4 7 6 5\necho 2 0 3 1 8 4 7 6 5\n";
const CRASHES: &str = "#!/bin/sh\necho searching\necho 'ValueError: no such tile' >&2\nexit 1\n";

fn class() -> Workspace {
    let right = "# solved\n1 2 3 8 0 4 7 6 5\n# one\nD\n# textbook\nUULDR\n# seven\nLUULDR\n\
                 # swapped\nno answer\n# secret\nULDR\n";
    let wrong = format!(
        "# one\nU\n# textbook\n{}# seven\nno answer\n# swapped\nLU\n# secret\nperhaps\n",
        lab(DETOUR)
    );
    Workspace::with(&[
        ("cases/lab.yaml", SUITE),
        ("class/ann.txt", right),
        ("class/bob.txt", &wrong),
        ("class/cat", FIXED),
        ("class/dan", CRASHES),
        ("class/eve.jpg", ""),
        ("class/fay.txt", right),
        ("overrides.yaml", "fay: {score: 6, comment: Late by a day.}"),
    ])
}

/// Times, sizes and the machine's protections differ between runs, so they are masked.
fn assert_snapshot(name: &str, text: &str) {
    let masks = vec![
        (r"[\d.]+ s\b", "[time]"),
        (r"[\d.]+ [KM]iB *", "[size] "),
        ("(?m)^ +[█-▏][ █-▏]*$", "[bars]"),
        ("CPU time +Memory +", "CPU time Memory "),
        (r#"(time|timestamp)="[^"]*""#, "$1=[time]"),
        (r#"("\w+_(seconds|bytes)"): [\d.e-]+"#, "$1: [measured]"),
        (r#""protections": \{[^}]*\}"#, "[protections]"),
        (r#"<p class="quiet">On the machine[^<]*</p>\n"#, ""),
    ];
    insta::with_settings!({filters => masks, omit_expression => true, prepend_module_to_snapshot => false}, {
        insta::assert_snapshot!(name, text);
    });
}

/// A page's content, with a line for each block.
fn content(page: &str) -> String {
    let main = page.split("<main>").nth(1).unwrap().split("</main>").next().unwrap();
    let blocks = ["p", "h1", "h2", "h3", "tr", "li", "pre", "section", "summary", "details"];
    blocks.iter().fold(main.to_owned(), |text, tag| {
        text.replace(&format!("</{tag}>"), &format!("</{tag}>\n"))
    })
}

#[test]
fn each_verdict_on_a_typed_answer() {
    let answers = [
        lab(SHORTEST),
        lab(DETOUR),
        lab("283104765 203184765"),
        lab("283164705 283104765 083124765"),
        lab("283164705 283104765 203184765 023184766 123084765 123804765"),
        lab("283164705 283104765"),
        "D".into(),
        "no answer".into(),
        "hello".into(),
    ];
    let workspace = Workspace::with(&[]);
    let check = ["check", "--start", "283164705", "--goal", "123804765", "--diff", "-"];
    let mut shown =
        Vec::from_iter(answers.iter().map(|it| workspace.judge_with(&check, it).stdout));
    shown.push(workspace.judge_with(&[&check[..], &["--strict"]].concat(), "UULDR").stdout);
    shown.push(workspace.judge_with(&[&check[..], &["--explain"]].concat(), &answers[5]).stdout);
    assert_snapshot("verdicts", &shown.join("\n"));
}

#[test]
fn a_run_of_two_programs() {
    let workspace = class();
    let ran = workspace.run("run cases class/cat class/dan --junit junit.xml").exits(1);
    assert_snapshot("run-terminal", &ran.stdout);
    assert_snapshot("run-junit", &workspace.read("junit.xml"));
}

#[test]
fn a_graded_class() {
    let workspace = class();
    let ran = workspace.run("grade cases class --out out --overrides overrides.yaml").exits(0);
    assert_snapshot("grade-terminal", &ran.stdout);
    assert_snapshot("grade-csv", &workspace.read("out/grades.csv"));
    assert_snapshot("grade-class-page", &content(&workspace.read("out/index.html")));
    for student in ["bob", "cat", "eve", "fay"] {
        let page = workspace.read(&format!("out/feedback/{student}.html"));
        assert_snapshot(&format!("grade-page-{student}"), &content(&page));
    }
}

#[test]
fn the_record_of_a_sheet() {
    let workspace = class();
    assert_snapshot("check-json", &workspace.run("check cases class/bob.txt --json -").stdout);
}
