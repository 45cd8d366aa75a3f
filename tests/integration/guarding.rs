//! What guards a solver in CI: baselines, tolerances, and reports that agree with the exit code.

use crate::support::{GOAL, Ran, Workspace};

const SHORTEST: &str = "UULDR";
const LONG: &str = "URLULDR";
const LONGER: &str = "URLRLULDR";
const ILLEGAL: &str = "DULDR";

fn with_suite(keys: &str) -> Workspace {
    Workspace::with(&[("cases/a.yaml", &format!("start: 283164705\ngoal: {GOAL}\n{keys}"))])
}

fn against_baseline(workspace: &Workspace, before: &str, now: &str) -> Ran {
    workspace.write("old.txt", before);
    workspace.run("check cases old.txt --json old.json");
    workspace.write("new.txt", now);
    workspace.run("check cases new.txt --baseline old.json")
}

#[test]
fn a_baseline_fails_only_what_got_worse() {
    let changes = [
        (SHORTEST, LONG, 1, "1 worse"),
        (LONG, LONGER, 1, "1 worse"),
        (LONG, ILLEGAL, 1, "1 worse"),
        (LONG, LONG, 0, "0 worse, 0 fixed"),
        (ILLEGAL, "no answer", 0, "0 worse, 0 fixed"),
        (LONG, SHORTEST, 0, "0 worse, 1 fixed"),
    ];
    for (before, now, code, summary) in changes {
        against_baseline(&with_suite(""), before, now).exits(code).says(summary);
    }
    against_baseline(&with_suite("accept: any"), LONG, LONGER).exits(1).says("1 worse");
}

#[test]
fn a_new_case_fails_only_if_its_answer_does() {
    let workspace = with_suite("");
    against_baseline(&workspace, LONG, LONG).exits(0);
    workspace.write("cases/b.yaml", format!("start: 321804765\ngoal: {GOAL}\n"));
    for (answer, code) in [("no answer", 0), ("UULDR", 1)] {
        workspace.write("new.txt", format!("# a\n{LONG}\n# b\n{answer}"));
        workspace.run("check cases new.txt --baseline old.json").exits(code).says("1 new");
    }
}

#[test]
#[cfg(unix)]
fn several_programs_are_compared_and_matched_with_the_baseline_by_name() {
    let workspace = with_suite("");
    let write = |name, answer| workspace.write(name, format!("#!/bin/sh\necho {answer}\n"));
    write("exact", SHORTEST);
    write("greedy", LONG);
    let ran = workspace.run("run cases exact greedy --json old.json --html page.html").exits(1);
    let row = |name| ran.stdout.lines().rfind(|line| line.starts_with(name)).unwrap();
    assert!(row("exact").contains("1 of 1") && row("exact").contains("1.000"), "{ran:?}");
    assert!(row("greedy").contains("1.400") && row("greedy").contains("MiB"), "{ran:?}");
    assert!(workspace.read("page.html").contains("2 programs compared"));
    workspace.run("run cases greedy exact --baseline old.json").exits(0);
    write("exact", LONG);
    workspace.run("run cases greedy exact --baseline old.json").exits(1).says("WORSE  exact: a");
}

#[test]
fn on_github_failures_are_annotations_and_a_step_summary() {
    let workspace = with_suite("");
    workspace.write("a<b>.txt", format!("::error::forged: {LONG}"));
    let mut judge = workspace.command("check cases a<b>.txt");
    judge.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", workspace.path("summary.md"));
    let stdout = Ran::of(judge.output().unwrap()).exits(1).stdout;
    let token = stdout.lines().next().unwrap().strip_prefix("::stop-commands::").unwrap();
    let (_, commands) = stdout.split_once(&format!("\n::{token}::\n")).unwrap();
    assert_eq!(commands.lines().count(), 1, "{stdout}");
    assert!(
        commands.starts_with("::error file=cases/a.yaml,line=1,title=a<b>.txt%3A a::suboptimal: 7")
    );
    let summary = workspace.read("summary.md");
    assert!(summary.contains("| a&#60;b&#62;.txt | 0 of 1 | 1.400 |"), "{summary}");
}

#[test]
fn a_baseline_is_never_overwritten_by_a_page_and_its_lost_cases_are_counted() {
    let workspace = with_suite("");
    against_baseline(&workspace, SHORTEST, SHORTEST).exits(0);
    workspace
        .run("check cases new.txt --baseline old.json --html old.json")
        .exits(2)
        .says("overwrite");
    workspace.run("report old.json --junit ./old.json").exits(2).says("overwrite");
    std::fs::rename(workspace.path("cases/a.yaml"), workspace.path("cases/b.yaml")).unwrap();
    workspace.run("check cases new.txt --baseline old.json").exits(0).says("lacks 1 of");
}

const EXPANDED: &str = "stats: {expanded: 'expanded: (\\d+)'}\n";

/// Two cases, on the lines 4 and 6 of their file.
fn with_two_cases(keys: &str) -> Workspace {
    let list = format!("start: 283164705\ngoal: {GOAL}\ncases:\n  - name: a\n\n  - name: b\n");
    Workspace::with(&[("cases/suite.yaml", &format!("{EXPANDED}{keys}")), ("cases/l.yaml", &list)])
}

/// Each answer comes with its count of expanded boards, unless that is 0.
fn answer(workspace: &Workspace, answers: [(&str, u32); 2]) {
    for (case, (moves, expanded)) in ["a", "b"].into_iter().zip(answers) {
        let count = if expanded > 0 { format!("expanded: {expanded}\n") } else { String::new() };
        workspace.write(&format!("answers/l/{case}.txt"), format!("{moves}\n{count}"));
    }
}

/// Runs as on GitHub, and checks that JUnit and the annotations tell what the exit code does.
#[track_caller]
fn guarded(workspace: &Workspace, flags: &str, code: i32) -> Ran {
    let mut judge = workspace.command(format!("check cases answers --junit j.xml {flags}").trim());
    judge.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", workspace.path("summary.md"));
    let ran = Ran::of(judge.output().unwrap()).exits(code);
    let junit = workspace.read("j.xml");
    let [failures, errors] = ["<failure", "<error"].map(|tag| junit.matches(tag).count());
    assert_eq!((failures > 0, errors > 0), (code == 1, code == 2), "{junit}");
    assert_eq!(ran.stdout.matches("\n::error ").count(), failures + errors, "{}", ran.stdout);
    ran
}

#[test]
fn reports_agree_with_the_exit_code_on_known_failures_and_on_longer_paths() {
    let workspace = with_two_cases("accept: any");
    answer(&workspace, [(ILLEGAL, 0), (LONG, 0)]);
    guarded(&workspace, "", 1).says("::error file=cases/l.yaml,line=4,");
    guarded(&workspace, "--baseline b.json --update-baseline", 0).says("now the baseline");
    guarded(&workspace, "--baseline b.json", 0);
    assert!(workspace.read("j.xml").contains("a known failure, illegal-move"));
    answer(&workspace, [(ILLEGAL, 0), (LONGER, 0)]);
    guarded(&workspace, "--baseline b.json", 1).says("line=6,title=answers%3A l/b::worse than");
    guarded(&workspace, "--baseline b.json --update-baseline", 0).says("1 worse");
    guarded(&workspace, "--baseline b.json", 0).says("0 worse");
}

#[test]
fn a_stat_is_summed_over_the_cases_that_both_accepted() {
    let workspace = with_two_cases("");
    let flags = "--baseline b.json --tolerance expanded=1.5";
    answer(&workspace, [(SHORTEST, 10), (SHORTEST, 10)]);
    guarded(&workspace, "--json b.json", 0);
    answer(&workspace, [(SHORTEST, 10), (SHORTEST, 20)]);
    guarded(&workspace, flags, 0).says("1.50 times, within the tolerance of 1.5: 30 against 20");
    answer(&workspace, [(SHORTEST, 10), (SHORTEST, 21)]);
    guarded(&workspace, flags, 1).says("line=6,title=answers%3A expanded::").says("l/b grew most");
    assert!(workspace.read("summary.md").contains("1.55 times, above the tolerance"));

    answer(&workspace, [(SHORTEST, 10), (LONG, 1)]);
    guarded(&workspace, "--baseline b.json --update-baseline", 0);
    answer(&workspace, [(SHORTEST, 10), (SHORTEST, 999)]);
    guarded(&workspace, flags, 0).says("10 against 10 on the 1 of 2 cases");
}

#[test]
fn a_tolerance_with_nothing_to_compare_does_not_pass() {
    let workspace = with_two_cases("");
    let flags = "--baseline b.json --tolerance expanded=2";
    answer(&workspace, [(SHORTEST, 0), (SHORTEST, 0)]);
    guarded(&workspace, "--baseline b.json --update-baseline", 0);
    guarded(&workspace, flags, 2).says("neither this run nor the baseline recorded it");
    answer(&workspace, [(SHORTEST, 5), (SHORTEST, 5)]);
    guarded(&workspace, flags, 2).says("add it with --update-baseline");
    guarded(&workspace, &format!("{flags} --update-baseline"), 0);
    answer(&workspace, [(SHORTEST, 5), (SHORTEST, 0)]);
    guarded(&workspace, flags, 2).says("did not record it on 1 accepted case");
    answer(&workspace, [(LONG, 5), (LONG, 5)]);
    guarded(&workspace, flags, 1);
}

#[test]
fn flags_that_could_guard_nothing_are_refused_before_the_run() {
    let workspace = with_two_cases("");
    workspace.run("run cases --baseline b.json").exits(2).says("add --update-baseline");
    workspace.run("run cases --baseline b.json --update-baseline").exits(0);
    for (flags, message) in [
        ("--baseline b.json --tolerance expandd=2", "choose one of cpu, memory, expanded"),
        ("--baseline b.json --tolerance cpu=2", "needs --against"),
        ("--baseline b.json --tolerance memory=0.1", "1 or more"),
        ("--baseline b.json --tolerance memory=2,memory=3", "twice"),
        ("--baseline b.json --tolerance 2", "NAME=RATIO"),
        ("--tolerance memory=2", "add --baseline"),
        ("--update-baseline", "--baseline"),
        ("--baseline b.json --update-baseline --json ./b.json", "both write"),
        ("--baseline cases/l.yaml --update-baseline", "not a results file"),
    ] {
        let ran = workspace.run(&format!("run cases {flags}")).exits(2).says(message);
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn an_update_changes_only_the_lines_of_what_changed_and_keeps_filtered_cases() {
    let workspace = with_two_cases("");
    let update = |flags: &str| {
        guarded(&workspace, &format!("--baseline b.json --update-baseline {flags}"), 0);
        workspace.read("b.json")
    };
    answer(&workspace, [(SHORTEST, 5), (SHORTEST, 6)]);
    let first = update("");
    assert_eq!(update(""), first);
    answer(&workspace, [(SHORTEST, 7), (LONG, 6)]);
    assert_eq!(update("--filter l/a"), first.replace("\"expanded\":5", "\"expanded\":7"));
}

#[test]
fn a_run_that_fails_never_replaces_its_baseline() {
    let workspace = with_suite("");
    for (command, file) in [
        ("check cases class/ann/a.txt --json b.json", "b.json"),
        ("grade cases class --out out", "out/results.json"),
    ] {
        let again = format!("{command} --baseline ./{file}");
        workspace.write("class/ann/a.txt", SHORTEST);
        workspace.write("class/bob/a.txt", SHORTEST);
        workspace.run(command).exits(0);
        workspace.run(&again).exits(0);
        workspace.write("class/ann/a.txt", LONG);
        for _ in 0..2 {
            workspace.run(&again).exits(1).says("it is not replaced");
        }
    }
}

#[test]
fn the_totals_of_shards_are_added_up() {
    let workspace = with_two_cases("");
    answer(&workspace, [(SHORTEST, 100), (SHORTEST, 10)]);
    guarded(&workspace, "--baseline b.json --update-baseline", 0);
    let flags = "--baseline b.json --tolerance expanded=1.5";
    for (expanded, code) in [(30, 0), (70, 1)] {
        answer(&workspace, [(SHORTEST, 100), (SHORTEST, expanded)]);
        guarded(&workspace, &format!("{flags} --shard 1/2 --json 1.json"), 0);
        guarded(&workspace, &format!("{flags} --shard 2/2 --json 2.json"), 1);
        workspace.run("report 1.json 2.json").exits(code).says("against 110 on 2 cases");
    }
}

#[test]
fn a_case_that_any_path_passes_spends_little_on_its_optimum() {
    let mut board: tile_judge::Board =
        Vec::from_iter((0..64).map(|tile| tile.to_string())).join(" ").parse().unwrap();
    let (goal, mut back, mut seed) = (board.clone(), Vec::new(), 1_u32);
    for _ in 0..2_000 {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let Some(next) = board.after(tile_judge::Move::ALL[(seed >> 30) as usize]) else {
            continue;
        };
        back.insert(0, next.move_to(&board).unwrap().to_string());
        board = next;
    }
    // The whole budget would take this test minutes.
    for accept in ["any", "{moves: 2000}"] {
        let case = format!("start: {board}\ngoal: {goal}\naccept: {accept}");
        let workspace = Workspace::with(&[("c.yaml", &case), ("a.txt", &back.join(" "))]);
        workspace.run("check c.yaml a.txt --json -").exits(0).is("accepted");
    }
}
