//! How quickly `judge review` opens and takes a decision. Exits with 1 if a target is missed.

#[path = "../tests/support/browser.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod browser;
#[path = "../tests/support/review.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod review;
mod support;

use std::path::Path;
use std::process::ExitCode;

use browser::Browser;
use review::Review;
use support::{Targets, best_times, judge, seconds, show_time, solved_cases, succeed, write};

const STUDENTS: usize = 200;
const CASES: usize = 100;
const DECISIONS: usize = 9;

/// Confirms the score, and gives the seconds until the page has drawn the next question.
const TIMED_DECISION: &str = "new Promise((resolve) => {
    const started = performance.now();
    const done = () => resolve((performance.now() - started) / 1000);
    new MutationObserver(() => requestAnimationFrame(done)).observe($('#notice'), {childList: true});
    $('#confirm').click();
})";

fn main() -> ExitCode {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (folder, mut targets) = (folder.path(), Targets::default());
    write_class(folder);
    let grading = seconds(|| succeed(&mut judge(folder, "grade cases class --out out")));
    show_time("grading the class", grading);
    let review = Review::start(&folder.join("out"));

    write(folder, "empty.html", "");
    let empty_page = format!("file://{}", folder.join("empty.html").display());
    let open = |url: &str, is_ready: &str| {
        let browser = Browser::start();
        browser.open(url);
        browser.wait_for(is_ready);
        browser
    };
    let [empty, queue] = best_times(
        5,
        [
            ("Chromium, an empty page", &|| drop(open(&empty_page, "true"))),
            ("Chromium, the queue", &|| drop(open(&review.url, "$('#viewer li')"))),
        ],
    );
    targets.at_most("the queue / an empty page", queue / empty, 2.0);

    let browser = open(&review.url, "$('#viewer li')");
    let decide = |_| {
        let shown = browser.eval(TIMED_DECISION).as_f64().expect("a time");
        (shown, shown + seconds(|| review.wait_for_reports()))
    };
    let (shown, reported): (Vec<_>, Vec<_>) = (0..DECISIONS).map(decide).unzip();
    let (shown, reported) = (median(shown), median(reported));
    assert_eq!(browser.texts("#groups section:last-child h2"), [format!("Decided ({DECISIONS})")]);
    show_time("a decision, saved and shown", shown);
    show_time("a decision, in every report", reported);
    targets.at_most("saved and shown, % of grading", 100.0 * shown / grading, 5.0);
    targets.exit_code()
}

/// One student in ten hands in a program, which answers nothing. The others type their answers, of
/// which one in five stops short, and every other one of them has an unreadable answer too.
fn write_class(folder: &Path) {
    let (cases, answers): (Vec<_>, Vec<_>) = solved_cases(CASES).unzip();
    for (number, case) in cases.iter().enumerate() {
        write(folder, &format!("cases/c{number}.yaml"), case);
    }
    for student in 0..STUDENTS {
        let typed = |(number, answer): (usize, &String)| {
            let text = match (number + student) % 5 {
                _ if number == 0 && student % 2 == 1 => "see my drawing\n",
                0 => &answer[..answer.rfind("step").unwrap_or(0)],
                _ => answer,
            };
            format!("# c{number}\n{text}")
        };
        if student % 10 == 0 {
            write(folder, &format!("class/s{student}"), "#!/bin/sh\necho no answer\n");
        } else {
            let sheet = String::from_iter(answers.iter().enumerate().map(typed));
            write(folder, &format!("class/s{student}.txt"), sheet);
        }
    }
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
