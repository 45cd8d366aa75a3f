//! Runs the commands in the manual's `sh` blocks. Each must exit with 0, unless a comment says
//! otherwise, and a `text` block shows lines that the commands before it print.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::tools::lacks;
use crate::support::{Workspace, judge};

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain(["README.md".into()])
        .collect()
}

fn follow(page: &str) {
    let workspace = Workspace::with(&[]);
    let copy =
        Command::new("cp").args(["-r", "cases", "examples"]).arg(workspace.path("")).status();
    assert!(copy.unwrap().success());
    let (mut printed, mut change_folder) = (String::new(), String::new());
    for block in fs::read_to_string(page).unwrap().split("```").skip(1).step_by(2) {
        let (kind, body) = block.split_once('\n').unwrap();
        let body = body.replace("\\\n", "").replace("cargo run --release --", "judge");
        for line in body.lines() {
            if kind == "sh" && line.starts_with("cd ") {
                change_folder += &format!("{line} && ");
            } else if kind == "sh" || kind == "shell" && line.starts_with("judge") {
                let code = line.split_once("# exits with ").map_or(0, |it| it.1.parse().unwrap());
                let ran = workspace.shell(&format!("{change_folder}{line}"));
                assert_eq!(ran.code, code, "{line}\n{}{}", ran.stdout, ran.stderr);
                printed = ran.stdout + &ran.stderr;
            } else if kind == "text" && line != "..." {
                assert!(printed.lines().any(|it| it == line), "`{line}` is not in:\n{printed}");
            }
        }
    }
}

macro_rules! pages {
    ($($test:ident: $page:literal needs $tools:expr,)*) => {
        const FOLLOWED: &[&str] = &[$($page),*];
        $(#[test]
        #[ignore = "slow"]
        fn $test() {
            if !lacks(&$tools) {
                follow($page);
            }
        })*
    };
}

pages! {
    readme: "README.md" needs [],
    adapting: "docs/adapting.md" needs ["python3"],
    answers: "docs/answers.md" needs [],
    case_files: "docs/case-files.md" needs ["python3"],
    chinese_guide: "docs/zh.md" needs ["python3"],
    documents: "docs/documents.md" needs [],
    grading: "docs/grading.md" needs ["python3", "g++", "javac"],
    guide_for_developers: "docs/guide-developer.md" needs [],
    guide_for_paper: "docs/guide-paper.md" needs [],
    guide_for_students: "docs/guide-student.md" needs ["python3"],
    guide_for_teachers: "docs/guide-teacher.md" needs ["python3"],
    platforms: "docs/platforms.md" needs ["parallel"],
    programs: "docs/programs.md" needs ["python3"],
    searches: "docs/searches.md" needs ["python3"],
    solvers: "docs/solvers.md" needs [],
}

#[test]
fn every_page_with_commands_is_followed_and_its_links_lead_to_files() {
    for page in pages().into_iter().chain(["CHANGELOG.md".into()]) {
        let text = fs::read_to_string(&page).unwrap();
        let is_followed = FOLLOWED.contains(&page.to_str().unwrap());
        assert!(is_followed || !text.contains("```sh\n"), "{page:?}");
        for link in text.split("](").skip(1).filter_map(|rest| rest.split(')').next()) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{page:?}: {link}");
            assert!(
                anchor.is_empty() || anchors(&target).contains(&anchor.into()),
                "{page:?}: {link}"
            );
        }
    }
}

#[test]
fn the_manual_stays_short() {
    let words_on = |page: &PathBuf| fs::read_to_string(page).unwrap().split_whitespace().count();
    let words: usize = pages().iter().map(words_on).sum();
    assert!(pages().len() <= 18 && words <= 20_000, "{} pages, {words} words", pages().len());
}

/// The page's headings, as GitHub spells them in a link.
fn anchors(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap().to_lowercase();
    let headings = text.lines().filter(|line| line.starts_with('#'));
    let is_dropped = |c: char| !c.is_alphanumeric() && !" -_".contains(c);
    headings.map(|line| line.replace(is_dropped, "").trim().replace(' ', "-")).collect()
}

/// The commands that `judge --help` lists.
fn commands() -> Vec<String> {
    let help = judge(&["--help"], "").stdout;
    let rows = help.split("Options:").next().unwrap().lines().filter(|it| it.starts_with("  "));
    let commands = Vec::from_iter(rows.map(|row| row.split_whitespace().next().unwrap().into()));
    assert!(commands.len() > 10);
    commands
}

#[test]
fn both_helps_list_every_command_under_who_uses_it() {
    let completions = judge(&["completions", "bash"], "").exits(0).stdout;
    let known = completions.lines().filter_map(|line| line.trim().strip_prefix("judge,"));
    let known = Vec::from_iter(known.map(|name| name.trim_end_matches(')')));
    assert_eq!(known.iter().filter(|name| **name != "help").count(), commands().len());
    for flag in ["-h", "--help"] {
        let help = judge(&[flag], "").exits(0);
        help.says("For a teacher:\n  init ").says("For a student:\n  run ");
        help.says("For a solver's developer:\n").says("For someone checking paper:\n");
        for command in commands() {
            assert!(known.contains(&command.as_str()), "{command}");
            assert!(help.stdout.split([' ', ',', '\n']).any(|word| word == command), "{command}");
        }
    }
}

#[test]
fn the_help_of_every_command_has_an_example() {
    for command in commands() {
        let help = judge(&[&command, "--help"], "").exits(0).stdout;
        assert!(help.split("Example").nth(1).unwrap().contains(&format!("judge {command}")));
    }
}

#[test]
fn every_short_help_fits_one_screen() {
    const SCREEN: (usize, usize) = (25, 100);
    let mut pages = vec![judge(&["-h"], "").stdout];
    pages.extend(commands().iter().map(|name| judge(&[name, "-h"], "").exits(0).stdout));
    for page in pages {
        let rows: usize =
            page.lines().map(|line| line.chars().count().div_ceil(SCREEN.1).max(1)).sum();
        assert!(rows <= SCREEN.0, "{rows} rows:\n{page}");
    }
}
