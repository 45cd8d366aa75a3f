//! Runs the commands in the manual's `sh` blocks. Each must exit with 0, unless a comment says
//! otherwise, and a `text` block shows lines that the commands before it print.
#![cfg(unix)]

mod desk;
mod tools;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use desk::{Desk, Ran, judge};

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain(["README.md".into()])
        .collect()
}

fn shell(desk: &Desk, line: &str) -> Ran {
    let folder = Path::new(env!("CARGO_BIN_EXE_judge")).parent().unwrap().display();
    let mut shell = Command::new("sh");
    shell.args(["-c", line]).current_dir(desk.path("")).env_remove("GITHUB_ACTIONS");
    shell.env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
    Ran::of(shell.output().unwrap())
}

fn follow(page: &str) {
    let desk = Desk::with(&[]);
    let copy = Command::new("cp").args(["-r", "cases", "examples"]).arg(desk.path("")).status();
    assert!(copy.unwrap().success());
    let mut printed = String::new();
    for block in fs::read_to_string(page).unwrap().split("```").skip(1).step_by(2) {
        let (kind, body) = block.split_once('\n').unwrap();
        let body = body.replace("\\\n", "").replace("cargo run --release --", "judge");
        for line in body.lines() {
            if kind == "sh" || kind == "shell" && line.starts_with("judge") {
                let code = line.split_once("# exits with ").map_or(0, |it| it.1.parse().unwrap());
                let ran = shell(&desk, line);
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
        fn $test() {
            if !tools::lacks(&$tools) {
                follow($page);
            }
        })*
    };
}

pages! {
    readme: "README.md" needs [],
    answers_and_verdicts: "docs/answers-and-verdicts.md" needs [],
    case_files: "docs/case-files.md" needs [],
    chinese_guide: "docs/zh.md" needs [],
    finding_bugs: "docs/finding-bugs.md" needs [],
    grading: "docs/grading.md" needs ["python3", "g++", "javac"],
    platforms: "docs/platforms.md" needs ["parallel"],
    programs: "docs/programs.md" needs ["python3"],
    solver: "docs/solver.md" needs [],
    solvers_in_ci: "docs/solvers-in-ci.md" needs [],
    typed_answers: "docs/typed-answers.md" needs [],
}

#[test]
fn every_page_with_commands_is_followed_and_its_links_lead_to_files() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        assert_eq!(
            text.contains("```sh\n"),
            FOLLOWED.contains(&page.to_str().unwrap()),
            "{page:?}"
        );
        for link in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(page.with_file_name(link).exists() || link.is_empty(), "{page:?}: {link}");
        }
    }
}

#[test]
fn the_help_of_every_command_has_an_example() {
    let help = judge(&["--help"], "").stdout;
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|it| !it.is_empty());
    let commands: Vec<_> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.len() > 10);
    let completions = judge(&["completions", "bash"], "").exits(0).stdout;
    for command in commands.into_iter().filter(|it| *it != "help") {
        let help = judge(&[command, "--help"], "").exits(0).stdout;
        assert!(help.split("Example").nth(1).unwrap().contains(&format!("judge {command}")));
        assert!(completions.contains(&format!("judge,{command})")), "{command}");
    }
}
