//! The review server: what it saves, what it keeps, and whom it refuses.
#![cfg(unix)]

use crate::support::Workspace;
use crate::support::class::{REFUSES, RIGHT, scores, with_suite};
use crate::support::review::Review;
use serde_json::{Value, json};

const GRADE: &str = "grade cases class --out out";
const UNREADABLE: &str = "# textbook\nsee my drawing\n# swapped\nno answer\n# spare\nULDR\n";
/// A student who solves this case is not also asked about for solving none.
const SPARE_CASE: (&str, &str) = ("cases/spare.yaml", "start: 283104765\npoints: 0\n");
const DECISIONS: &str = "out/decisions.yaml";

fn graded(files: &[(&str, &str)], flags: &str) -> (Workspace, Review) {
    let class = [
        SPARE_CASE,
        ("class/ann.txt", RIGHT),
        ("class/bob.txt", UNREADABLE),
        ("class/cat", REFUSES),
    ];
    let workspace = with_suite(&[&class, files].concat());
    workspace.run(&format!("{GRADE}{flags}")).exits(0);
    let review = Review::start(&workspace.path("out"));
    (workspace, review)
}

fn confirm() -> Value {
    json!({"kind": "confirm"})
}

fn typed(text: &str) -> Value {
    json!({"kind": "answer", "case": "easy/textbook", "text": text})
}

#[test]
fn the_reports_follow_a_decision_and_other_students_pages_are_not_rewritten() {
    let roster = [("roster.csv", "Name,Score\nann,\nbob,\ncat,\n")];
    let (workspace, review) = graded(&roster, " --gradebook roster.csv");
    let modified = |page: &str| workspace.path(page).metadata().unwrap().modified().unwrap();
    let before = modified("out/feedback/ann.html");
    assert!(!workspace.read("out/gradebook.csv").contains("bob,3"));
    review.decide("bob", typed("UULDR")).json();
    review.wait_for_reports();

    assert_eq!(scores(&workspace), ["ann 3", "bob 3", "cat 2?"]);
    assert!(workspace.read("out/grades.csv").contains("bob,,3,3,no"));
    assert!(workspace.read("out/gradebook.csv").contains("bob,3"));
    assert!(workspace.read("out/feedback/bob.html").contains("as your teacher copied it"));
    assert_eq!(modified("out/feedback/ann.html"), before);
    assert_eq!(workspace.read(DECISIONS).matches("time: \"20").count(), 2);

    let reviewed =
        ["grades.csv", "index.html", "evidence/bob.html"].map(|name| format!("out/{name}"));
    let written = reviewed.clone().map(|name| workspace.read(&name));
    workspace.run(GRADE).exits(0);
    assert_eq!(reviewed.map(|name| workspace.read(&name)), written);
}

#[test]
fn a_trial_runs_although_the_gradebook_was_edited() {
    let roster = [("roster.csv", "Name,Score\nann,\nbob,\ncat,\n")];
    let (workspace, review) = graded(&roster, " --gradebook roster.csv");
    workspace.write("out/gradebook.csv", "my notes");
    assert_eq!(review.post("try/ann", json!({"yaml": "take: last"})).json()["score"], 3.0);
}

#[test]
fn killing_the_server_loses_no_decision() {
    let (workspace, review) = graded(&[], "");
    review.decide("cat", json!({"kind": "score", "points": 1.5, "comment": "See me: #4"})).json();
    drop(review);
    Review::start(&workspace.path("out")).wait_for_reports();
    assert_eq!(scores(&workspace)[2], "cat 1.5");
    workspace.run(&format!("{GRADE} --fresh")).exits(0);
    assert!(workspace.read("out/grades.csv").contains("See me: #4"));
}

#[test]
fn edits_by_hand_are_followed_and_kept() {
    let (workspace, review) = graded(&[], "");
    let by_hand = "# Week 3\r\nANN: {adjust: -1}  # late\r\nbob:\r\n    cases:\r\n        # smudged\r\n        textbook: {comment: Hm}\r\n";
    workspace.write(DECISIONS, format!("\u{FEFF}{by_hand}"));
    let undo = review.decide("bob", typed("UULDR")).json()["undo"].take();
    review.wait_for_reports();
    assert_eq!(scores(&workspace), ["ann 2", "bob 3", "cat 2?"]);
    let text = workspace.read(DECISIONS);
    assert!(text.starts_with(&by_hand[..by_hand.find("textbook").unwrap()]), "{text}");
    assert!(text.contains("comment: Hm"), "{text}");

    review.post("decide", undo).json();
    review.wait_for_reports();
    assert_eq!(scores(&workspace), ["ann 2", "bob 2?", "cat 2?"]);
    assert!(!workspace.read(DECISIONS).contains("time"));
}

#[test]
fn a_decision_about_an_entry_that_has_changed_is_refused() {
    let (workspace, review) = graded(&[], "");
    let (stale, other) = (review.change("bob", confirm()), review.change("cat", confirm()));
    review.decide("bob", typed("UULDR")).json();
    let saved = workspace.read(DECISIONS);
    assert_eq!(review.post("decide", json!([other[0], stale[0]])).status, 409);
    assert_eq!(workspace.read(DECISIONS), saved);
    review.post("decide", other).json();
}

#[test]
fn a_broken_file_or_a_bad_decision_is_named_and_changes_nothing() {
    let (workspace, review) = graded(&[], "");
    let bad = [
        (json!({"kind": "score", "points": -1, "comment": ""}), "score"),
        (json!({"kind": "score", "points": 3.5, "comment": ""}), "more than the 3"),
        (json!({"kind": "set-keys", "yaml": "mian: a.py"}), "mian"),
        (json!({"kind": "set-keys", "yaml": "a.py"}), "expected keys"),
        (json!({"kind": "answer", "case": "none", "text": "U"}), "no case has this id"),
    ];
    for (action, cause) in bad {
        let reply = review.decide("bob", action);
        assert!(reply.status == 400 && reply.body.contains(cause), "{reply:?}");
    }
    assert!(!workspace.path(DECISIONS).exists());

    workspace.write(DECISIONS, "ann: {score: 1}\nbobb: {score: 2}\n");
    assert!(review.decide("cat", confirm()).body.contains("decisions.yaml:2"));
    assert_eq!(workspace.read(DECISIONS), "ann: {score: 1}\nbobb: {score: 2}\n");
    workspace.write(DECISIONS, "ann: {score: 1}\nbob: {score: 2}\n");
    review.decide("cat", confirm()).json();
}

#[test]
fn an_edited_report_is_not_overwritten_and_the_page_is_told() {
    let (workspace, review) = graded(&[], "");
    workspace.write("out/grades.csv", "my notes");
    review.decide("cat", confirm()).json();
    review.wait_for_status(|status| {
        status["problems"].to_string().contains("grades.csv was changed")
    });
    assert_eq!(workspace.read("out/grades.csv"), "my notes");
    std::fs::remove_file(workspace.path("out/grades.csv")).unwrap();
    review.wait_for_reports();
    assert_eq!(scores(&workspace)[2], "cat 2");
}

#[test]
fn an_override_runs_only_its_student_and_a_trial_saves_nothing() {
    let workspace = with_suite(&[]);
    let log = workspace.write("log", "");
    for name in ["ann", "bob"] {
        let program = format!(
            "#!/bin/sh\necho {name} >>{log}\n[ $1 = 283164705 ] && echo UULDR || echo no answer\n"
        );
        workspace.write(&format!("class/{name}"), program);
    }
    workspace.run(&format!("{GRADE} --no-sandbox")).exits(0);
    workspace.write("log", "");
    let review = Review::start(&workspace.path("out"));
    let yaml = "input: {args: ['{start_digits}']}";

    assert_eq!(review.post("try/bob", json!({"yaml": yaml})).json()["score"], 3.0);
    assert!(!workspace.path(DECISIONS).exists());
    assert_eq!(review.get("students/bob").json()["submission"]["score"], 2.0);
    let undo =
        review.decide("bob", json!({"kind": "set-keys", "yaml": yaml})).json()["undo"].take();
    review.wait_for_reports();
    assert_eq!(scores(&workspace), ["ann 2?", "bob 3"]);
    assert_eq!(workspace.read("log"), "bob\nbob\n");

    review.post("decide", undo).json();
    review.wait_for_reports();
    assert_eq!(scores(&workspace), ["ann 2?", "bob 2?"]);
    workspace.write("cases/easy/textbook.yaml", "start: 283104765\n");
    assert!(review.post("try/bob", json!({"yaml": yaml})).body.contains("the cases have changed"));
}

#[test]
fn a_typed_answer_replaces_the_points_of_its_case_and_their_comment() {
    let (workspace, review) = graded(&[], "");
    let cases = ["easy/textbook"];
    review
        .decide("bob", json!({"kind": "points", "cases": cases, "points": 0, "comment": "Unclear"}))
        .json();
    assert!(workspace.read(DECISIONS).contains("Unclear"));
    review.decide("bob", typed("UULDR")).json();
    assert!(!workspace.read(DECISIONS).contains("Unclear"));
}

#[test]
fn work_that_was_handed_in_since_the_grading_is_never_run() {
    let (workspace, review) = graded(&[], "");
    let graded_work =
        || review.get("students/cat").json()["submission"]["handed_in"]["work"].take();
    let before = graded_work();
    workspace.write("class/cat", "#!/bin/sh\necho UULDR\n");
    for route in ["try/cat", "run/cat"] {
        assert!(review.post(route, json!({"yaml": ""})).body.contains("handed in other work"));
    }
    review.decide("cat", json!({"kind": "set-keys", "yaml": "take: last"})).json();
    review.wait_for_status(|status| status["problems"].to_string().contains("other work"));
    assert_eq!(graded_work(), before);
}

#[test]
fn a_new_decision_does_not_bring_back_one_about_other_work() {
    let (workspace, review) = graded(&[], "");
    review.decide("bob", json!({"kind": "score", "points": 0.5, "comment": ""})).json();
    review.wait_for_reports();
    workspace.write("class/bob.txt", RIGHT);
    workspace.run(GRADE).exits(0);
    assert_eq!(review.get("students/bob").json()["is_entry_set_aside"], true);

    let undo = review.decide("bob", confirm()).json()["undo"].take();
    review.wait_for_reports();
    assert_eq!(scores(&workspace)[1], "bob 3");
    review.post("decide", undo).json();
    review.decide("bob", json!({"kind": "renew"})).json();
    review.wait_for_reports();
    assert_eq!(scores(&workspace)[1], "bob 0.5");
}

#[test]
fn a_request_needs_the_token_and_the_servers_own_host_and_origin() {
    let (workspace, review) = graded(&[], "");
    let Review { host, token, .. } = &review;
    assert!(host.starts_with("127.0.0.1:") && token.len() == 32);
    let body = review.change("cat", confirm()).to_string();
    let status = |head: String| {
        review.send(&format!("{head}\r\nContent-Length: {}", body.len()), &body).status
    };
    for path in ["", "queue", "review/page/main.js", "files/ann/ann.txt", "index.html"] {
        let head = review.head("GET", path);
        assert_eq!(review.send(&head, "").status, 200);
        assert_eq!(review.send(&head.replace(&format!("/{token}"), ""), "").status, 403);
        assert_eq!(review.send(&head.replace(token, &"0".repeat(32)), "").status, 403);
    }
    let head = review.head("POST", "decide");
    assert_eq!(status(head.replace("127.0.0.1", "other.test")), 403);
    for origin in ["http://other.test", "null", "http://127.0.0.1"] {
        assert_eq!(status(format!("{head}\r\nOrigin: {origin}")), 403);
    }
    assert_eq!(review.send(&format!("{head}\r\nContent-Length: 1048577"), "").status, 413);
    assert!(!workspace.path(DECISIONS).exists());
    assert_eq!(status(format!("{head}\r\nOrigin: http://{host}")), 200);
    workspace.run("review out --no-open").exits(2).says("another `judge review`");
}

#[test]
fn no_path_leaves_the_folder_and_markup_is_served_as_text() {
    let drawing = ("class/dan/a.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>");
    let (workspace, review) = graded(&[("private.txt", "private"), drawing], "");
    let private = workspace.path("private.txt");
    std::os::unix::fs::symlink(&private, workspace.path("out/submissions/ann/link")).unwrap();
    let paths = [
        "files/ann/../../../private.txt",
        "files/ann/..%2F..%2F..%2Fprivate.txt",
        "files/../../private.txt",
        "files/ann/link",
        &format!("files/ann/{}", private.display()),
        "feedback/..%2F..%2Fprivate.txt",
    ];
    for path in paths {
        assert_eq!(review.get(path).status, 404, "{path}");
    }
    let head = review.get("files/dan/a.svg").head;
    for header in ["text/plain", "nosniff", "content-security-policy: sandbox"] {
        assert!(head.contains(header), "{head}");
    }
    assert!(review.get("").head.contains("default-src 'none'; script-src 'self';"));
}

#[test]
fn grade_leaves_each_students_unpacked_work_and_loses_no_edit() {
    let workspace = with_suite(&[("class/ann.txt", RIGHT), ("class/cat.txt", RIGHT)]);
    workspace.write("class/bob.zip", crate::support::class::zip(&[("lab/answers.txt", RIGHT)]));
    workspace.run(GRADE).exits(0);
    assert_eq!(workspace.read("out/submissions/bob/lab/answers.txt"), RIGHT);

    workspace.write("out/submissions/ann/notes.txt", "mine");
    workspace.write("class/ann.txt", UNREADABLE);
    std::fs::remove_file(workspace.path("class/cat.txt")).unwrap();
    workspace.run(GRADE).exits(0);
    assert_eq!(workspace.read("out/submissions/ann/ann.txt"), UNREADABLE);
    assert_eq!(workspace.read("out/edited-submissions/ann-1/notes.txt"), "mine");
    assert!(!workspace.path("out/submissions/cat").exists());
}

#[test]
fn a_download_named_submissions_in_the_grading_folder_is_left_alone() {
    let workspace = with_suite(&[("submissions/ann.txt", RIGHT), ("submissions/bob/a.txt", RIGHT)]);
    for _ in 0..2 {
        workspace.run("grade cases submissions --out .").exits(0);
        assert_eq!(workspace.path("submissions").read_dir().unwrap().count(), 2);
    }
    assert_eq!(Review::start(&workspace.path("")).get("files/ann/ann.txt").body, RIGHT);
}

#[test]
fn a_folder_that_was_only_reported_into_takes_decisions_that_run_nothing() {
    let (workspace, _review) = graded(&[], "");
    workspace.run("review cases --no-open").exits(2).says("judge grade --out");
    workspace.run("report out/results.json --out merged").exits(0);
    let review = Review::start(&workspace.path("merged"));
    review.decide("bob", typed("UULDR")).json();
    review.wait_for_reports();
    assert!(workspace.read("merged/grades.csv").contains("bob,,3,3,no"));
    assert!(
        review.post("try/cat", json!({"yaml": "main: cat"})).body.contains("run `judge grade`")
    );
}

#[test]
fn whole_outputs_are_kept_apart_and_only_while_a_result_refers_to_them() {
    // Both programs' streams are shortened to the same text.
    let prints = |word: &str| {
        format!("#!/bin/sh\nseq 20; echo out; seq 20\n(seq 20; echo {word}; seq 20) >&2\nexit 1\n")
    };
    let (workspace, review) =
        graded(&[("class/dan", &prints("dan")), ("class/eve", &prints("eve"))], "");
    let streams = |student: &str| review.get(&format!("outputs/{student}/spare")).json();
    let numbers = String::from_iter((1..=20).map(|number| format!("{number}\n")));
    let whole = |word: &str| {
        let text = format!("{numbers}{word}\n{}", numbers.trim());
        json!({"is_whole": true, "text": text})
    };
    for student in ["dan", "eve"] {
        assert_eq!(streams(student)["output"], whole("out"));
        assert_eq!(streams(student)["errors"], whole(student));
    }

    let store = workspace.path("out/.tile-judge/outputs");
    review.wait_for_reports();
    workspace.write("class/eve", REFUSES);
    workspace.run(GRADE).exits(0);
    assert_eq!(store.read_dir().unwrap().count(), 2);
    assert_eq!(streams("dan")["errors"], whole("dan"));

    std::fs::remove_dir_all(store).unwrap();
    let shortened = &streams("dan")["output"];
    assert_eq!(shortened["is_whole"], false);
    assert!(shortened["text"].as_str().unwrap().contains("lines not shown"));
}
