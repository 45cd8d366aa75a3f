//! A new user's slips. The command that each error shows is run, and must work.
#![cfg(unix)]

use crate::support::{TEXTBOOK, Workspace};

fn workspace() -> Workspace {
    let workspace = Workspace::with(&[
        ("cases/a.yaml", TEXTBOOK),
        ("my answers/a.txt", "UULDR"),
        ("class/ann/a.txt", "UULDR"),
        ("class/bob/a.txt", "UULDR"),
        ("list.txt", "123456708"),
        ("solver.py", "print('UULDR')"),
    ]);
    workspace.write_script("solve", "echo UULDR");
    workspace
}

#[test]
fn swapped_operands_are_answered_with_a_command_that_works() {
    let workspace = workspace();
    let slips = [
        ("run solve cases -j 1", "judge run cases solve -j 1"),
        ("run solve cases/a.yaml", "judge run cases/a.yaml solve"),
        ("check 'my answers' cases", "judge check cases 'my answers'"),
        ("grade class cases --out out", "judge grade cases class --out out"),
    ];
    for (slip, remedy) in slips {
        let ran = workspace.shell(&format!("judge {slip}")).exits(2);
        assert_eq!(ran.stderr.lines().last().unwrap().trim(), remedy, "{}", ran.stderr);
        workspace.shell(remedy).exits(0);
    }
}

#[test]
fn other_slips_are_errors_that_say_what_to_give() {
    let workspace = workspace();
    workspace.shell("judge run cases 'my answers'").exits(2).says("judge check");
    workspace.run("run solver.py").exits(2).says("solver.py: holds no case; give the cases first");
    workspace.run("hunt solve solver.py").exits(2).says("solver.py");
    workspace.run("gen list.txt").exits(2).says("give it as --from");
}

#[test]
#[cfg(target_os = "linux")]
fn a_module_beside_a_commands_script_comes_with_the_flag_that_shows_it() {
    if crate::support::tools::lacks(&["python3"]) {
        return;
    }
    let workspace = workspace();
    workspace.write("mine/drive.py", "import search");
    workspace.write("mine/search.py", "print('UULDRUD')");
    let ran = workspace.shell("judge run cases --cmd 'python3 mine/drive.py'").exits(1);
    let remedy = ran.stderr.lines().last().unwrap().trim();
    workspace.write("cases/b.yaml", TEXTBOOK);
    workspace.shell(remedy).says("2 suboptimal").says("--allow-read ./mine --filter a");
}

#[test]
fn a_file_that_is_only_missing_is_not_taken_for_a_slip() {
    let workspace = workspace();
    for command in ["check cases answer.txt", "run cases gone.py", "grade cases gone --out out"] {
        let ran = workspace.run(command).exits(2);
        assert!(!ran.stderr.contains("try:"), "{}", ran.stderr);
    }
}
