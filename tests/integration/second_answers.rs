//! Nothing that was handed in is dropped in silence.

use crate::support::class::{RIGHT, TOO_LONG, scores, students, with_suite};
use crate::support::{Workspace, column};

const GRADE: &str = "grade cases class --out out";

/// Ann has a right file for each case, and `more` beside them.
fn right_files_and(more: &[(&str, &str)]) -> Workspace {
    let workspace = with_suite(&[
        ("class/ann/textbook.txt", "UULDR"),
        ("class/ann/swapped.txt", "no answer"),
        ("class/bob.txt", RIGHT),
    ]);
    for (name, text) in more {
        workspace.write(&format!("class/ann/{name}"), text);
    }
    workspace
}

/// Ann's score and the kinds of her questions, and the exit code of `check` on her folder.
fn judged(workspace: &Workspace) -> (String, i32) {
    workspace.run(GRADE).exits(0);
    let kinds = column(students(workspace)[0]["questions"].as_array().unwrap(), "kind");
    let graded = [&scores(workspace)[..1], &kinds].concat().join(" ");
    (graded, workspace.run("check cases class/ann").code)
}

#[test]
fn answers_that_differ_are_a_question_wherever_the_second_stands() {
    let mut seconds = vec![
        ("final/textbook.txt", "URLULDR"),
        ("old/easy/textbook.out", "UU"),
        ("textbook.md", "no answer"),
        ("corrections.md", TOO_LONG),
        ("notes.txt", "**textbook**\nU U L D ?\n"),
    ];
    if cfg!(feature = "documents") {
        seconds.push(("textbook.html", "<p>URLULDR</p>"));
        seconds.push(("report.html", "<h1>textbook</h1><p>URLULDR</p>"));
    }
    for second in seconds {
        let workspace = right_files_and(&[second]);
        assert_eq!(judged(&workspace), ("ann 2? unreadable".into(), 1), "{second:?}");
        let result = students(&workspace)[0]["results"][0].to_string();
        assert!(result.contains(second.0) && result.contains("textbook.txt"), "{result}");
    }
}

#[test]
fn two_wrong_answers_of_one_length_are_rivals_too() {
    let workspace = right_files_and(&[("textbook.txt", "UU"), ("new/textbook.txt", "UL")]);
    assert_eq!(judged(&workspace), ("ann 2? unreadable".into(), 1));
}

#[test]
fn copies_and_notes_are_no_rivals() {
    let workspace = right_files_and(&[
        ("old/textbook.txt", "6 8 2 1 8"),
        ("all.md", RIGHT),
        ("textbook.md", "This one took me an hour."),
        ("README.txt", "Ann Lee, 20231234\nThe answers are in the two files.\n"),
        ("notes.txt", "The second board is unsolvable, so there is no solution."),
        ("textbook.in", "283164705\n123804765\n"),
        ("swapped.log", "no answer"),
        ("report.md", "# textbook\nThe solution has 5 moves."),
        ("scratch.txt", "up up left down right"),
    ]);
    assert_eq!(judged(&workspace), ("ann 3".into(), 0));
    assert!(students(&workspace)[0]["results"][0]["notes"].to_string().contains("several-answers"));
}

#[test]
fn main_settles_which_files_count() {
    let workspace =
        right_files_and(&[("final/textbook.txt", "URLULDR"), ("final/swapped.txt", "UU")]);
    for (main, expected) in [("final/textbook.txt", "ann 0.5"), ("swapped.txt", "ann 3")] {
        workspace.write("out/decisions.yaml", format!("ann: {{main: {main}}}"));
        assert_eq!(judged(&workspace).0, expected);
    }
}

#[test]
fn an_answer_that_names_no_case_is_a_question_and_fails_a_check() {
    for unread in [
        ("correction.txt", "URLULDR"),
        ("answers.txt.bak", "URLULDR"),
        ("textbook.log", "no answer"),
        ("sheet.md", "# swapped\nno answer\n# correction\nno answer\n"),
        ("sheet.md", "URLULDR\n# swapped\nno answer\n"),
        ("sheet.md", "# textbook\nUULDR\n# correction\nURLULDR\n"),
    ] {
        let workspace = right_files_and(&[unread]);
        assert_eq!(judged(&workspace), ("ann 3? unknown-heading".into(), 1), "{unread:?}");
        let checked = workspace.run("check cases class/ann --junit report.xml");
        checked.says(unread.0).says("holds an answer that was not judged");
        assert!(workspace.read("report.xml").contains("failures=\"1\""));
    }
}

#[test]
fn a_correction_in_prose_is_a_question_where_an_answer_fails() {
    for (note, expected) in [
        ("Sorry, I made a typo in textbook. It should be U U L D R.", "ann 2.5? overlooked-work"),
        ("Ann Lee, group 4. Thank you for the lab.", "ann 2.5"),
    ] {
        let workspace = right_files_and(&[("textbook.txt", "URLULDR"), ("note.txt", note)]);
        assert_eq!(judged(&workspace).0, expected);
    }
}

#[test]
fn other_text_does_not_fail_a_check() {
    let sheet = format!("Ann Lee\nGoal: 123804765\n{RIGHT}# Thanks\nA fine lab.\n");
    let workspace = right_files_and(&[("sheet.md", &sheet)]);
    workspace.run("check cases class/ann/sheet.md").exits(0);
    // The other answers are those of the suite's other cases.
    workspace.run("check cases/easy class/ann").exits(0);
    workspace.run("check cases/easy/textbook.yaml class/bob.txt").exits(0);
}
