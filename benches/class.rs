//! How `judge grade` scales with the class. Exits with 1 if a target is missed.

mod support;

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Command, ExitCode};

use support::{Cost, Targets, best_times, cost, judge, show_time, solved_cases, succeed, write};

const CASES: usize = 500;

fn main() -> ExitCode {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (folder, mut targets) = (folder.path(), Targets::default());
    write_classes(folder);
    let grade = |class: &str| {
        let words = format!("grade cases {class} --out {class}-out --fresh");
        let costs = (0..3).map(|_| cost(&judge(folder, &words)));
        let least = costs.min_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds));
        let least: Cost = least.expect("there are rounds");
        assert_eq!(least.exit_code, 0);
        show_time(&format!("{class} students, CPU"), least.cpu_seconds);
        least
    };
    let (small, large) = (grade("20"), grade("200"));
    targets.at_most("ten times the students, CPU", large.cpu_seconds / small.cpu_seconds, 12.0);
    targets.at_most("200 students, 500 answers each, MiB", large.peak_mib, 300.0);
    platform_class(folder, &mut targets);
    opening(folder, &mut targets);
    second_run(folder, &mut targets);
    targets.exit_code()
}

/// One answer in five stops short, and so has evidence to keep.
fn write_classes(folder: &Path) {
    for (number, (case, answer)) in solved_cases(CASES).enumerate() {
        write(folder, &format!("cases/{number}.yaml"), case);
        let short = &answer[..answer.rfind("step").unwrap_or(0)];
        for (size, student) in [20, 200].into_iter().flat_map(|it| (0..it).map(move |at| (it, at)))
        {
            let text = if (number + student) % 5 == 0 { short } else { &answer };
            write(folder, &format!("{size}/s{student}/{number}.txt"), text);
        }
    }
}

/// With one case, recognising the layout and finding each student's row are much of the work.
fn platform_class(folder: &Path, targets: &mut Targets) {
    write(folder, "one.yaml", "start: 283164705\ngoal: 123804765\n");
    let [small, large] = [300, 3000].map(|size| {
        let mut gradebook = String::from("Student,ID,Lab (7)\n");
        for id in 1000..1000 + size {
            write(folder, &format!("canvas{size}/s{id}x_{id}_7{id}_a.txt"), "UULDR");
            gradebook += &format!("S{id} X,{id},\n");
        }
        write(folder, "canvas.csv", gradebook);
        let words =
            format!("grade one.yaml canvas{size} --out canvas{size}-out --gradebook canvas.csv");
        let costs = (0..3)
            .map(|_| cost(&judge(folder, &words)))
            .inspect(|cost| assert_eq!(cost.exit_code, 0));
        costs.map(|cost| cost.cpu_seconds).fold(f64::INFINITY, f64::min)
    });
    targets.at_most("ten times the students, with Canvas's gradebook, CPU", large / small, 12.0);
}

fn opening(folder: &Path, targets: &mut Targets) {
    write(folder, "empty.html", "");
    let is_root = folder.metadata().expect("it exists").uid() == 0;
    let open = |page: &str| {
        let mut chromium = Command::new("chromium");
        chromium.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run"]);
        chromium.args(["--disable-background-networking", "--disable-component-update"]);
        chromium.args(["--disable-sync", "--user-data-dir=profile", "--screenshot=page.png"]);
        succeed(chromium.args(is_root.then_some("--no-sandbox")).arg(page).current_dir(folder));
    };
    let [empty, page] = best_times(
        5,
        [
            ("Chromium, an empty page", &|| open("empty.html")),
            ("Chromium, the class page", &|| open("200-out/index.html")),
        ],
    );
    targets.at_most("the class page / an empty page", page / empty, 2.0);
}

fn second_run(folder: &Path, targets: &mut Targets) {
    let log = folder.join("log");
    write(folder, "programs/s1", format!("#!/bin/sh\necho >>{}\necho no answer\n", log.display()));
    let runs = || {
        write(folder, "log", "");
        succeed(&mut judge(folder, "grade cases programs --out programs-out --no-sandbox"));
        fs::read(&log).expect("the log is read").len()
    };
    assert!(runs() >= CASES, "the first grading runs each case, and some probes");
    targets.at_most("programs run by a second run", runs() as f64, 0.0);
}
