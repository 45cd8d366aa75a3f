//! A grading folder loses nothing, and reruns only what has changed.
#![cfg(unix)]

mod class;
mod desk;

use std::fs;
use std::process::{Child, Stdio};
use std::time::Duration;

use class::{RIGHT, TOO_LONG, scores};
use desk::Desk;

/// Unconfined, so that the programs can keep a log.
const GRADE: &str = "grade cases class --out out --no-sandbox --jobs 1";

fn enrol(desk: &Desk, name: &str) {
    let (log, gate) = (desk.path("log"), desk.path(&format!("hold-{name}")));
    let (log, gate) = (log.display(), gate.display());
    let program = format!(
        "#!/bin/sh\necho {name} >>{log}\n\
         for _ in $(seq 100); do [ -e {gate} ] || break; sleep 0.05; done\necho no answer\n"
    );
    desk.write(&format!("class/{name}"), program);
}

fn class_of(names: &[&str]) -> Desk {
    let desk = class::desk(&[("log", "")]);
    names.iter().for_each(|name| enrol(&desk, name));
    desk
}

/// Whose program ran, once for each run.
fn runs(desk: &Desk, flags: &str) -> String {
    desk.write("log", "");
    desk.run(format!("{GRADE} {flags}").trim()).exits(0);
    desk.read("log").replace('\n', "")
}

/// A run that has graded `a`, and is waiting for `b`.
fn held(desk: &Desk) -> Child {
    desk.write("hold-b", "");
    let child = desk.command(GRADE).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    for _ in 0..3000 {
        if !desk.read("log").contains('b') {
            std::thread::sleep(Duration::from_millis(10));
        }
    }
    child
}

#[test]
fn only_what_changed_runs_again() {
    let desk = class_of(&["a", "b"]);
    assert_eq!(runs(&desk, ""), "aabb");
    assert_eq!(runs(&desk, ""), "");
    enrol(&desk, "c");
    assert_eq!(runs(&desk, ""), "cc");
    desk.write("cases/suite.yaml", "goal: 123804765\ncredit: {false-no-answer: 0.25}\n");
    assert_eq!(runs(&desk, ""), "");
    assert_eq!(scores(&desk), ["a 2.25", "b 2.25", "c 2.25"]);
    desk.write("cases/easy/textbook.yaml", "start: 213804765\n");
    assert_eq!(runs(&desk, ""), "abc");
    desk.write("class/b", desk.read("class/b") + "# mended\n");
    assert_eq!(runs(&desk, ""), "bb");
    assert_eq!(runs(&desk, "--only c"), "cc");
    assert_eq!(scores(&desk), ["a 3", "b 3", "c 3"]);
    assert_eq!(runs(&desk, "--fresh"), "aabbcc");
}

#[test]
fn a_killed_run_goes_on_from_where_it_was() {
    let desk = class_of(&["a", "b"]);
    let mut child = held(&desk);
    child.kill().unwrap();
    child.wait().unwrap();
    fs::remove_file(desk.path("hold-b")).unwrap();
    assert_eq!(runs(&desk, ""), "bb");
    assert_eq!(scores(&desk), ["a 2", "b 2"]);
}

#[test]
fn two_runs_cannot_share_a_folder() {
    let desk = class_of(&["a", "b"]);
    let mut child = held(&desk);
    let second = desk.run(GRADE);
    fs::remove_file(desk.path("hold-b")).unwrap();
    assert!(child.wait().unwrap().success());
    second.exits(2).says("another run");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_stops_the_run_and_keeps_the_old_grades() {
    let desk = class_of(&["a"]);
    runs(&desk, "");
    let journal = fs::read_dir(desk.path("out/.tile-judge/progress")).unwrap().next().unwrap();
    let draft = journal.unwrap().path().with_extension("new");
    std::os::unix::fs::symlink("/dev/full", &draft).unwrap();
    desk.write("cases/easy/textbook.yaml", "start: 213804765\n");
    desk.run(GRADE).exits(2).says("the same command goes on").says("No space left");
    assert_eq!(scores(&desk), ["a 2"]);
    fs::remove_file(draft).unwrap();
    assert_eq!(runs(&desk, ""), "a");
    assert_eq!(scores(&desk), ["a 3"]);
}

#[test]
fn progress_that_was_cut_short_costs_one_run() {
    let desk = class_of(&["a"]);
    runs(&desk, "");
    let journal = fs::read_dir(desk.path("out/.tile-judge/progress")).unwrap().next().unwrap();
    let (path, cut) = (journal.unwrap().path(), 20);
    let bytes = fs::read(&path).unwrap();
    fs::write(&path, &bytes[..bytes.len() - cut]).unwrap();
    assert_eq!(runs(&desk, ""), "a");
    assert_eq!(runs(&desk, ""), "");
}

#[test]
fn no_file_of_the_users_is_overwritten_or_removed() {
    let desk =
        class::desk(&[("class/a.txt", RIGHT), ("class/b.txt", RIGHT), ("out/index.html", "mine")]);
    desk.run(GRADE).exits(2).says("index.html was not written by the judge");
    fs::rename(desk.path("out/index.html"), desk.path("out/notes.html")).unwrap();
    desk.run(GRADE).exits(0);

    let edited = desk.read("out/grades.csv") + "bonus\r\n";
    desk.write("out/grades.csv", &edited);
    desk.write("class/a.txt", TOO_LONG);
    desk.run(&format!("{GRADE} --fresh")).exits(2).says("grades.csv was changed");
    assert_eq!(desk.read("out/grades.csv"), edited);

    fs::remove_file(desk.path("out/grades.csv")).unwrap();
    fs::remove_file(desk.path("class/b.txt")).unwrap();
    desk.run(&format!("{GRADE} --fresh")).exits(0);
    assert_eq!(scores(&desk), ["a 2.5"]);
    assert!(!desk.path("out/feedback/b.html").exists());
    assert_eq!(desk.read("out/notes.html"), "mine");
}
