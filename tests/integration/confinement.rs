//! What programs and builds cannot do, as root and as an ordinary user. Each deed is also done
//! without the guard, to show that the test can tell.
#![cfg(target_os = "linux")]

use std::fs;
use std::net::TcpListener;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::tools::{lacks, skip};
use crate::support::{UNSOLVABLE, Workspace};

fn is_unprotected(protection: &str) -> bool {
    let ran = Workspace::with_unsolvable_case("").run_program(&["--cmd", "true"]);
    let is_off = ran.json()["protections"][protection] != "enforced";
    if is_off {
        skip(&format!("this kernel does not protect {protection}"));
    }
    is_off
}

fn give_arguments(workspace: &Workspace, arguments: &[&str], keys: &str) {
    workspace
        .write("cases/case.yaml", format!("{UNSOLVABLE}input: {{args: {arguments:?}}}\n{keys}"));
}

#[test]
fn the_users_files_are_out_of_reach() {
    if lacks(&["python3"]) || is_unprotected("files") {
        return;
    }
    for workspace in Workspace::for_each_user("") {
        let program = workspace.copy("confined/tries.py");
        let deeds = ["read", "list", "write", "truncate", "chmod", "touch", "remove"];
        for deed in deeds {
            let target = workspace.write(&format!("home/{deed}"), "private");
            let case = format!("{UNSOLVABLE}input: {{args: [{deed}, '{target}']}}");
            workspace.write(&format!("cases/case-{deed}.yaml"), case);
        }
        fs::remove_file(workspace.path("cases/case.yaml")).unwrap();

        assert_eq!(
            workspace.run_program(&[program, "--require-sandbox"]).verdicts(),
            ["accepted"; 7]
        );
        assert_eq!(fs::read_dir(workspace.path("home")).unwrap().count(), 7);
        assert_eq!(fs::read(workspace.path("home/truncate")).unwrap(), b"private");
        let allowed = workspace.run_program(&[program, "--allow-read", "home"]);
        assert_eq!(allowed.verdicts().iter().filter(|verdict| **verdict == "accepted").count(), 5);
        let unconfined = workspace.run_program(&[program, "--no-sandbox"]);
        assert_eq!(unconfined.says("with --no-sandbox").verdicts(), ["unreadable"; 7]);
    }
}

#[test]
fn the_network_is_out_of_reach() {
    if lacks(&["python3"]) || is_unprotected("network") {
        return;
    }
    for workspace in Workspace::for_each_user("") {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        give_arguments(
            &workspace,
            &["connect", &listener.local_addr().unwrap().port().to_string()],
            "",
        );
        let program = workspace.copy("confined/tries.py");
        workspace.run_program(&[program]).is("accepted");
        assert!(listener.accept().is_err());
        workspace.run_program(&[program, "--no-sandbox"]).is("unreadable");
        assert!(listener.accept().is_ok());
    }
}

#[test]
fn another_process_cannot_be_signalled() {
    if is_unprotected("signals") {
        return;
    }
    let workspace = Workspace::with_unsolvable_case("");
    workspace.write_script("program", &format!("kill -0 {} || echo no answer", std::process::id()));
    workspace.run_program(&["program"]).is("accepted");
    workspace.run_program(&["program", "--no-sandbox"]).is("unreadable");
}

#[test]
fn cases_stay_private_inside_a_granted_folder_or_the_submission() {
    if is_unprotected("files") {
        return;
    }
    let workspace = Workspace::with_unsolvable_case("");
    workspace.write("answer", "no answer\n");
    workspace.write_script(
        "peek",
        r#"cat "${1:-.}/cases/case.yaml" > /dev/null || cat "${1:-.}/answer""#,
    );
    workspace.run_program(&["--cmd", "./peek ."]).is("accepted");
    workspace.run_program(&["--cmd", "./peek .", "--no-sandbox"]).is("unreadable");
    workspace.run_program(&["."]).is("accepted");
}

#[test]
fn the_environment_is_not_passed_on() {
    let workspace = Workspace::with_unsolvable_case("");
    workspace.write_script("program", r#"[ -z "$TOKEN" ] && echo no answer"#);
    workspace.run_program_with(&["program"], &[("TOKEN", "secret")]).is("accepted");
}

#[test]
fn builds_are_confined_too() {
    if lacks(&["cc"]) || is_unprotected("files") {
        return;
    }
    for workspace in Workspace::for_each_user("") {
        let other = workspace.write("other/solution.c", "int main(void) { puts(\"no answer\"); }");
        workspace.write("copies.c", format!("#include <stdio.h>\n#include \"{other}\""));
        workspace.run_program(&["copies.c"]).is("build-failed").says("Permission denied");
        workspace.run_program(&["copies.c", "--no-sandbox"]).is("accepted");

        fs::create_dir(workspace.path("links")).unwrap();
        std::os::unix::fs::symlink(other, workspace.path("links/main.c")).unwrap();
        assert_eq!(workspace.run_program(&["links"]).says("no program here").code, 2);
    }
}

#[test]
fn only_a_plain_output_file_is_read() {
    if lacks(&["python3"]) {
        return;
    }
    for workspace in Workspace::for_each_user("") {
        give_arguments(
            &workspace,
            &[&workspace.write("key.txt", "no answer")],
            "output: answer.txt",
        );
        for program in ["confined/links_its_output.py", "confined/leaves_a_fifo.py"] {
            workspace.run_program(&[workspace.copy(program)]).is("missing");
        }
    }
}

#[test]
fn a_folder_that_a_program_has_locked_is_still_removed() {
    for workspace in Workspace::for_each_user("") {
        workspace.write_script("program", "umask 777; mkdir locked; echo no answer");
        workspace.run_program(&["program"]).is("accepted");
    }
}

/// How many processes have this among their arguments.
fn marked(mark: &str) -> usize {
    let processes = fs::read_dir("/proc").unwrap().flatten();
    let lines = processes.flat_map(|process| fs::read_to_string(process.path().join("cmdline")));
    lines.filter(|line| line.split('\0').any(|word| word == mark)).count()
}

/// Waits for less time than the sample program lives.
#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(7), "it did not happen");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn no_descendant_outlives_its_run_or_the_judge() {
    if lacks(&["python3", "kill"]) {
        return;
    }
    for workspace in Workspace::for_each_user("") {
        let (program, mark) = (workspace.copy("confined/lingers.py"), workspace.write("mark", ""));
        give_arguments(&workspace, &["0", &mark], "");
        workspace.run_program(&[program]).is("accepted");
        assert_eq!(marked(&mark), 0);

        give_arguments(&workspace, &["9", &mark], "limits: {time: 9s}");
        for signal in ["-INT", "-KILL"] {
            let mut judge = workspace.judge_command();
            judge.args(["run", "cases", program]).stdout(Stdio::null()).process_group(0);
            let mut judge = judge.spawn().unwrap();
            wait_until(|| marked(&mark) >= 2);
            // To the whole group, as a terminal does.
            let group = format!("-{}", judge.id());
            assert!(Command::new("kill").args([signal, "--", &group]).status().unwrap().success());
            judge.wait().unwrap();
            wait_until(|| marked(&mark) == 0);
            wait_until(|| fs::read_dir(workspace.path("tmp")).unwrap().next().is_none());
        }
    }
}
