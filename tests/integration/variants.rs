//! `judge run` with a variants file, with `--against`, and with boards on the command line.
#![cfg(unix)]

use crate::support::{Ran, TEXTBOOK, Workspace, column};
use serde_json::Value;

/// Prints the path and the count that its arguments give.
const ECHO: &str = "echo ${1:-UULDR}; echo expanded: ${2:-10}";

fn with_variants(variants: &str) -> Workspace {
    let list = format!("{TEXTBOOK}stats: {{expanded: 'expanded: (\\d+)'}}\ncases: [{{}}, {{}}]");
    let workspace = Workspace::with(&[("cases/l.yaml", &list), ("v.yaml", variants)]);
    workspace.write_script("echo.sh", ECHO);
    workspace
}

fn submissions(ran: &Ran) -> Vec<Value> {
    ran.json()["submissions"].as_array().unwrap().clone()
}

#[test]
fn each_variant_has_its_own_command_input_and_accept() {
    let workspace = with_variants(
        "exact: {command: sh echo.sh}
greedy: {command: sh echo.sh, input: {args: [URLULDR, 4]}, accept: any}
weighted: {command: [sh, echo.sh, URLULDR, '5'], accept: 1.2}
1.10: {program: echo.sh, answer: length, input: {args: ['5']}}",
    );
    let ran = workspace.run("run cases --variants v.yaml --cmd true --json -").exits(1);
    let all = submissions(&ran);
    assert_eq!(column(&all, "name"), ["exact", "greedy", "weighted", "1.10", "true"]);
    assert_eq!(column(&all, "score"), ["2.0", "2.0", "0.0", "2.0", "0.0"]);
}

#[test]
fn with_a_program_every_variant_is_a_way_to_run_it() {
    let workspace = with_variants("a: {main: a.sh}\nb: {command: sh b.sh}\n");
    workspace.write_script("project/a.sh", "echo UULDR");
    workspace.write_script("project/b.sh", "echo URLULDR");
    let ran = workspace.run("run cases project --variants v.yaml --json -").exits(1);
    assert_eq!(column(&submissions(&ran), "score"), ["2.0", "0.0"]);
}

#[test]
fn the_table_has_stats_and_bars_in_the_terminal_the_page_and_the_summary() {
    let workspace =
        with_variants("full: {command: sh echo.sh}\n<i>half: {command: sh echo.sh UULDR 5}");
    let mut judge = workspace.command("run cases --variants v.yaml --html page.html");
    judge.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", workspace.path("summary.md"));
    let stdout = Ran::of(judge.output().unwrap()).exits(0).stdout;
    let mut rows = stdout.lines().skip_while(|line| !line.starts_with("<i>half"));
    assert!(rows.next().unwrap().ends_with(" 10") && rows.next().unwrap().ends_with(" ████"));
    let summary = workspace.read("summary.md");
    assert!(summary.contains("| expanded |") && summary.contains("| 10<br>████ |"), "{summary}");
    let page = workspace.read("page.html");
    assert!(page.contains("<td>10<br><span class=\"bar\" style=\"width: 3.00rem"), "{page}");
    assert!(!page.contains("<i>half") && !summary.contains("<i>half"));
}

/// Runs variants of a script that takes a shallow and a deep board's answer, or `-` to crash.
/// Returns the terminal's report, the page and the summary for GitHub.
fn compared(variants: &[(&str, &str)], flags: &str) -> [String; 3] {
    let variant = |(name, args): &(&str, &str)| format!("{name}: {{command: sh two.sh {args}}}\n");
    let script = "if grep -q '1 6 4'; then path=$2 n=900; else path=$1 n=$3; fi
        echo expanded: $n; [ $path != - ] && echo $path";
    let cases = "goal: 123804765\nstats: {expanded: 'expanded: (\\d+)'}
cases: [{name: deep, start: 283164705}, {name: shallow, start: 123084765}]";
    let variants = String::from_iter(variants.iter().map(variant));
    let workspace =
        Workspace::with(&[("l.yaml", cases), ("v.yaml", &variants), ("two.sh", script)]);
    let line = format!("run l.yaml --variants v.yaml --html page.html {flags}");
    let mut judge = workspace.command(line.trim_end());
    judge.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", workspace.path("summary.md"));
    let stdout = Ran::of(judge.output().unwrap()).exits(1).stdout;
    [stdout, workspace.read("page.html"), workspace.read("summary.md")]
}

/// The text with each run of spaces and line ends as one space.
fn flowing(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[test]
fn effort_is_compared_on_the_cases_that_all_solved_and_every_failure_is_marked() {
    let reports = compared(&[("good", "R UULDR 10"), ("half", "R - 20"), ("dead", "- - 1")], "");
    for report in &reports {
        let basis = "from the 1 of 2 cases solved by every program but dead (no path found)";
        assert!(flowing(report).contains(basis), "{report}");
    }
    let [terminal, page, summary] = reports;
    assert!(flowing(&terminal).contains("dead 0 of 2 - - - - 2 crash"), "{terminal}");
    assert!(summary.contains("| 10<br>████ |") && summary.contains("| 20<br>████████ |"));
    assert!(summary.contains("| 5 | 900 | ✕ 1 crash | ✕ 1 crash |"), "{summary}");
    for plot in page.split("<svg").skip(1).map(|plot| plot.split("</svg>").next().unwrap()) {
        let points = ['●', '■', '▲'].map(|marker| plot.matches(&format!(">{marker}<")).count());
        assert_eq!((points, plot.matches("<title>1 crash</title>✕").count()), ([2, 1, 0], 3));
    }
}

#[test]
fn a_variant_that_refuses_every_board_does_not_narrow_the_comparison() {
    let solves = "#!/bin/sh\nread row; [ \"$row\" = '2 8 3' ] && echo UULDR || echo no answer\n";
    let files = [("a", solves), ("b", solves), ("refuses", crate::support::class::REFUSES)];
    let ran = crate::support::class::with_suite(&files).run("run cases a b refuses").exits(1);
    assert!(flowing(&ran.stdout).contains("the 2 of 2 cases solved by every program but refuses"));
    assert!(flowing(&ran.stdout).contains("refuses 1 of 2 - - - 1 false-no-answer"));
}

#[test]
fn with_no_case_in_common_no_effort_is_compared() {
    let [terminal, ..] = compared(&[("a", "R - 10"), ("b", "- UULDR 10")], "");
    assert!(terminal.contains("No case was solved by every program"), "{terminal}");
    assert!(flowing(&terminal).contains("b 1 of 2 1.000 - - - 1 crash"), "{terminal}");
    let [terminal, ..] = compared(&[("a", "- - 1"), ("b", "- - 1")], "");
    assert!(terminal.contains("No program solved a case."), "{terminal}");
}

#[test]
fn a_variant_that_got_worse_passes_nothing() {
    let variants = [("old", "R UULDR 10"), ("half", "R - 10"), ("long", "R URLULDR 10")];
    let [terminal, page, summary] = compared(&variants, "--against old --tolerance expanded=2");
    assert!(terminal.contains("NOTE   half: expanded: 1.00 times"), "{terminal}");
    assert!(terminal.contains("FAIL   long: 1 worse, 0 fixed, 0 new (1 suboptimal)"));
    assert!(summary.contains("- **half**, failed: 1 worse"), "{summary}");
    assert!(!page.contains(">passed<") && page.matches(">failed<").count() == 2, "{page}");
    let change = "deep</a>: was accepted, 5 moves; now suboptimal, 7 moves";
    assert!(page.contains("<a href=\"#s2-case-0\">") && page.contains(change), "{page}");
}

#[test]
fn a_sum_over_fewer_cases_says_so() {
    let workspace = with_variants("a: {command: sh echo.sh}\nb: {command: sh echo.sh}");
    workspace.write("cases/other.yaml", TEXTBOOK);
    workspace.run("run cases --variants v.yaml").exits(0).says("20 in 2 cases");
}

#[test]
fn a_filtered_update_keeps_the_variants_that_did_not_run() {
    let workspace = with_variants("a: {command: sh echo.sh}\nb: {command: 'false'}");
    let update = "run cases --variants v.yaml --baseline b.json --update-baseline";
    workspace.run(update).exits(0).says("b solves no case");
    workspace.write("v.yaml", "a: {command: sh echo.sh}");
    workspace.run(&format!("{update} --filter l/1")).exits(0).says("lacks the baseline's b");
    assert!(workspace.json("b.json")["programs"]["b"].is_object());
    workspace.run(update).exits(0);
    assert!(workspace.json("b.json")["programs"]["b"].is_null());
}

#[test]
fn a_baseline_matches_variants_by_name_whatever_their_commands() {
    let workspace = with_variants("a: {command: sh echo.sh}\nb: {command: sh echo.sh UULDR 50}");
    let run = "run cases --variants v.yaml --baseline b.json --tolerance expanded=1.1";
    workspace.run(&format!("{run} --update-baseline")).exits(0);
    workspace
        .write("v.yaml", "b: {command: sh echo.sh UULDR 49}\na: {command: sh echo.sh UULDR 12}");
    workspace.run(run).exits(1).says("WORSE  a: expanded: 1.20 times").says("PASS   b: expanded");
}

#[test]
fn against_takes_one_variant_as_the_baseline_of_the_others() {
    let run = |new: &str, old: &str| {
        let variants = format!("new: {{command: {new}}}\nold: {{command: {old}}}");
        with_variants(&variants).run("run cases --variants v.yaml --against old")
    };
    run("echo UULDR", "echo URLULDR").exits(0).says("against `old`: 0 worse, 2 fixed");
    run("echo URLULDR", "echo URLULDR").exits(0);
    run("echo URLULDR", "echo UULDR").exits(1).says("WORSE  new: l/1");
    // One that solves nothing excuses nothing.
    run("false", "false").exits(1);
}

#[test]
fn variants_take_turns_and_suspect_times_are_taken_again() {
    let workspace =
        with_variants("new: {command: sh log.sh n 90000}\nold: {command: sh log.sh o 0}");
    let log = workspace.path("log").display().to_string();
    let work = "i=0; while [ $i -lt $2 ]; do i=$((i + 1)); done";
    workspace.write("log.sh", format!("printf $1 >> {log}; {work}; echo UULDR"));
    let flags = "--against old --tolerance cpu=1.5 --no-sandbox -j1 --json -";
    let ran = workspace.run(&format!("run cases --variants v.yaml {flags}"));
    assert_eq!(workspace.read("log"), "noon".repeat(3));
    let check = &ran.submission()["effort"][0];
    assert_eq!((&check["rounds"], &check["cases"]), (&3.into(), &2.into()));
    // On a fast machine, the total is still too small to measure.
    assert_eq!(ran.code, i32::from(check["now"].as_f64().unwrap() >= 0.1), "{check}");
}

#[test]
fn totals_too_small_to_measure_pass_and_say_so() {
    with_variants("new: {command: sh echo.sh}\nold: {command: echo UULDR}")
        .run("run cases --variants v.yaml --against old --tolerance cpu=1")
        .exits(0)
        .says("cpu: too small to measure");
}

#[test]
fn a_variant_that_times_out_is_given_up_alone() {
    let workspace = with_variants("new: {command: sh spin.sh}\nold: {command: echo UULDR}");
    workspace.write("spin.sh", "i=0; while [ $i -lt 9000000 ]; do i=$((i + 1)); done");
    workspace.write("cases/suite.yaml", "give_up_after: 1\nlimits: {time: 100ms}");
    let ran = workspace.run("run cases --variants v.yaml --against old -j2 --json -").exits(1);
    assert_eq!(ran.verdicts(), ["time-limit", "skipped"]);
    assert_eq!(submissions(&ran)[1]["score"], 2.0);
}

#[test]
fn a_faulty_variants_file_is_refused_with_its_line() {
    for (variants, message) in [
        ("", "names no variant"),
        ("- a\n- b", "expected keys"),
        ("a: {command: 'true'}\nb: {comand: x}", "v.yaml:2: unknown key `comand`; did you mean"),
        ("a: {command: 'true', score: 1}", "unknown key `score`"),
        ("a: {command: 'true', accept: 0.5}", "a ratio of 1 or more"),
        ("a: {command: 'true'}\n\nb: {accept: any}", "v.yaml:3: b: there is nothing to run"),
        ("a: {main: x.py}", "need a program to build"),
        ("a: {program: gone.py}", "cannot read gone.py"),
    ] {
        with_variants(variants).run("run cases --variants v.yaml").exits(2).says(message);
    }
    let workspace = with_variants("a: {command: 'true'}\nb: {command: 'true'}");
    workspace.run("run cases --variants v.yaml --against c").exits(2).says("one of `a`, `b`");
    workspace.run("run cases echo.sh --against echo.sh").exits(2).says("two or more");
}

#[test]
fn one_board_needs_no_case_file() {
    let workspace = with_variants("");
    let ran = workspace.run("run --start 283164705 --goal 123804765 echo.sh --json -").exits(0);
    let rerun = ran.submission()["rerun"].clone();
    let rerun = Vec::from_iter(rerun.as_array().unwrap().iter().map(|it| it.as_str().unwrap()));
    workspace.judge(&rerun).exits(0).says("echo.sh: 1 of 1 accepted");
    workspace.run("run --start 123405 --goal 123450 --size 2x3 echo.sh").exits(1);
    workspace.run("run --start 283164705 --goal 123804765").exits(0).says("reference");
    workspace.run("run --start 283164705 echo.sh").exits(2).says("--goal");
}
