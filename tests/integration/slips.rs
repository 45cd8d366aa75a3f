//! A new user's slips. The command that each error shows is run, and must work.
#![cfg(unix)]

use crate::support::{TEXTBOOK, Workspace};

fn workspace() -> Workspace {
    let workspace = Workspace::with(&[
        ("cases/a.yaml", TEXTBOOK),
        ("two.yaml", &format!("{TEXTBOOK}cases: [{{}}, {{}}]")),
        ("my answers/a.txt", "UULDR"),
        ("class/ann/a.txt", "UULDR"),
        ("class/bob/a.txt", "UULDR"),
        ("v.yaml", "one: {program: solve}"),
        ("list.txt", "123456708"),
        ("solver.py", "print('UULDR')"),
    ]);
    workspace.write_script("solve", "echo UULDR");
    workspace
}

#[test]
fn each_slip_is_answered_with_a_command_that_works() {
    const BOARDS: &str = "--start 283164705 --goal 123804765";
    let workspace = workspace();
    let slips = [
        ("run solve cases -j 1", "judge run cases solve -j 1"),
        ("run solve cases/a.yaml", "judge run cases/a.yaml solve"),
        ("run cases sh solve", "judge run cases --cmd 'sh solve'"),
        ("run cases 'sh solve'", "judge run cases --cmd 'sh solve'"),
        ("run cases 'my answers'", "judge check cases 'my answers'"),
        ("run 283164705 123804765 solve", "judge run BOARDS solve"),
        ("run cases v.yaml", "judge run cases --variants v.yaml"),
        ("check 'my answers' cases", "judge check cases 'my answers'"),
        ("grade class cases --out out", "judge grade cases class --out out"),
        ("check BOARDS UULDR", "echo UULDR | judge check BOARDS -"),
        ("check BOARDS 6 8 2 1 8", "echo '6 8 2 1 8' | judge check BOARDS -"),
        ("check cases U U L D R", "echo 'U U L D R' | judge check cases -"),
        ("check cases up,up,left,down,right", "echo up,up,left,down,right | judge check cases -"),
        ("check two.yaml uuldr", "echo uuldr | judge check two.yaml --filter two/1 -"),
        ("check 283164705 123804765 UULDR", "echo UULDR | judge check BOARDS -"),
    ];
    for (slip, remedy) in slips {
        let [slip, remedy] = [slip, remedy].map(|line| line.replace("BOARDS", BOARDS));
        let ran = workspace.shell(&format!("judge {slip}")).exits(2);
        assert_eq!(ran.stderr.lines().last().unwrap().trim(), remedy, "{}", ran.stderr);
        workspace.shell(&remedy).exits(0);
    }
}

#[test]
fn a_hunt_and_an_import_name_their_slips_too() {
    let workspace = workspace();
    workspace.run("hunt cases solve").exits(2).says("judge hunt --suite cases solve");
    workspace.run("hunt sh solve").exits(2).says("judge hunt --cmd 'sh solve'");
    workspace.run("hunt solve solver.py").exits(2).says("leave out solver.py");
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
fn a_program_without_cases_is_told_where_they_go() {
    let workspace = workspace();
    workspace.run("run solver.py").exits(2).says("try:\n  judge run cases solver.py");
    std::fs::remove_dir_all(workspace.path("cases")).unwrap();
    workspace.run("run solver.py").exits(2).says("judge gen cases\n  judge run cases solver.py");
}

#[test]
fn a_file_that_is_only_missing_is_not_taken_for_a_slip() {
    let workspace = workspace();
    for command in ["check cases answer.txt", "run cases gone.py", "grade cases gone --out out"] {
        let ran = workspace.run(command).exits(2);
        assert!(!ran.stderr.contains("try:"), "{}", ran.stderr);
    }
}
