//! What programs and builds cannot do, as root and as an ordinary user. Each deed is also done
//! without the guard, to show that the test can tell.
#![cfg(target_os = "linux")]

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::tools::{lacks, skip};
use crate::support::{Ran, UNSOLVABLE, Workspace};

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

/// Runs Python that must get to its end for the answer to be right.
fn run_python(workspace: &Workspace, code: &str) -> Ran {
    workspace.write("main.py", format!("import os, sys\n{code}\nprint('no answer')\n"));
    workspace.run_program(&["main.py", "-j1"])
}

#[test]
fn a_program_sees_its_own_processes_and_no_others() {
    if lacks(&["python3"]) || is_unprotected("files") {
        return;
    }
    let own = r#"
import subprocess
assert "main.py" in open("/proc/self/cmdline").read()
assert "VmRSS" in open(f"/proc/{os.getpid()}/status").read()
assert os.listdir("/proc/self/task") and open("/proc/meminfo").read()
assert b"(cat)" in subprocess.check_output("cat /proc/self/stat; true", shell=True)
"#;
    for workspace in Workspace::for_each_user("") {
        run_python(&workspace, own).is("accepted");
        let secret = workspace.write("secret", "");
        let others = [
            "open(f'/proc/{os.getppid()}/cmdline')".to_owned(),
            "open(f'/proc/self/../{os.getppid()}/comm')".to_owned(),
            format!("open('/proc/{}/status')", std::process::id()),
            format!("open('/proc/self/root{secret}')"),
            "open('/proc/self/net/unix')".to_owned(),
            "os.listdir('/proc')".to_owned(),
            "os.setpriority(os.PRIO_PROCESS, os.getppid(), 19)".to_owned(),
            "os.sched_setaffinity(os.getppid(), os.sched_getaffinity(0))".to_owned(),
        ];
        for deed in others {
            run_python(&workspace, &deed).is("crash").says("PermissionError");
        }
    }
}

#[test]
fn shared_memory_is_private_to_one_run() {
    if lacks(&["python3"]) || is_unprotected("files") {
        return;
    }
    for workspace in Workspace::for_each_user("") {
        workspace.write("cases/second.yaml", UNSOLVABLE);
        let outside = tempfile::NamedTempFile::new_in("/dev/shm").unwrap();
        fs::write(&outside, "the user's").unwrap();
        let code = format!(
            "import multiprocessing\n\
             with open({0:?}, 'x') as file: file.write('mine')\n\
             assert open({0:?}).read() == 'mine'\n\
             assert multiprocessing.get_context('spawn').Value('i', 7).value == 7",
            outside.path()
        );
        assert_eq!(run_python(&workspace, &code).verdicts(), ["accepted"; 2]);
        assert_eq!(fs::read(&outside).unwrap(), b"the user's");
    }
}

#[test]
fn files_in_memory_and_files_without_a_name_count_toward_the_limits() {
    if lacks(&["python3"]) || is_unprotected("files") {
        return;
    }
    let workspace = Workspace::with_unsolvable_case("limits: {memory: 64MiB}");
    let shared = format!("open(f'/dev/shm/tile-judge-test-{}-{{n}}', 'wb')", std::process::id());
    for (open, verdict) in [
        (shared.as_str(), "memory-limit"),
        ("open(os.memfd_create('table'), 'wb')", "memory-limit"),
        ("tempfile.TemporaryFile()", "output-limit"),
    ] {
        let code = format!(
            "import tempfile, time\nfiles = [{open} for n in range(80)]\n\
             for file in files: file.write(bytes(2**20))\ntime.sleep(5)"
        );
        run_python(&workspace, &code).is(verdict);
    }
    let mapped = "import multiprocessing, time\n\
                  table = multiprocessing.RawArray('b', 36 * 2**20)\ntime.sleep(0.1)";
    run_python(&workspace, mapped).is("accepted");
}

#[test]
fn another_runs_folder_cannot_be_guessed() {
    if lacks(&["python3"]) {
        return;
    }
    let code = "assert not any(os.path.exists(f'../{number}') for number in range(100))";
    run_python(&Workspace::with_unsolvable_case(""), code).is("accepted");
}

fn without_landlock(workspace: &Workspace, line: &str) -> Ran {
    let mut judge = workspace.judge_command();
    Ran::of(judge.args(line.split(' ')).env("TILE_JUDGE_PLAIN_UNIX", "1").output().unwrap())
}

#[test]
fn grade_starts_no_program_unconfined_unless_it_is_told_to() {
    let workspace = Workspace::with_unsolvable_case("");
    let trace = workspace.path("trace");
    workspace.write_script("class/ann", &format!("touch {}; echo no answer", trace.display()));
    workspace.write("class/bob.txt", "no answer");
    workspace.write("class/cat.c", "int main(void) { does not compile }");
    let grade = |flags: &str| {
        let ran = without_landlock(&workspace, &format!("grade cases class --out out{flags}"));
        let class = workspace.json("out/results.json")["submissions"].take();
        (ran, [0, 1, 2].map(|student| class[student]["results"][0]["verdict"].clone()))
    };
    for _ in 0..2 {
        let (refused, verdicts) = grade("");
        refused.exits(2).says("--no-sandbox");
        assert_eq!(verdicts, ["judge-error", "accepted", "judge-error"]);
        assert!(!trace.exists());
        assert_eq!(grade(" --no-sandbox").1[0], "accepted");
        let _ = fs::remove_file(&trace);
    }
}

#[test]
fn an_autograder_without_landlock_runs_programs_as_another_user_or_not_at_all() {
    for workspace in Workspace::for_each_user("") {
        let is_root = workspace.path("").metadata().unwrap().uid() == 0;
        let cases = workspace.write("cases/case.yaml", format!("{UNSOLVABLE}hidden: true"));
        workspace.write("cases/open.yaml", UNSOLVABLE);
        let results = workspace.write("results/results.json", "");
        let notes = workspace.write("notes", "");
        for name in ["", "cases", "cases/case.yaml", "results", "notes"] {
            fs::set_permissions(workspace.path(name), fs::Permissions::from_mode(0o777)).unwrap();
        }
        // The first run is the public one, and only the first finds no notes.
        let program = format!(
            "cat {cases} && exit; rm -f {results} && exit; cat /dev/stdin > own || exit\n\
             [ -s {notes} ] || echo no answer; echo seen > {notes}"
        );
        workspace.write_script("work/solve", &program);
        without_landlock(&workspace, "validate gradescope cases work results/results.json")
            .exits(0);
        let tests = workspace.json("results/results.json")["tests"].take();
        if is_root {
            assert_eq!([&tests[0]["status"], &tests[1]["status"]], ["failed", "passed"]);
        } else {
            assert!(tests[1]["output"].as_str().unwrap().contains("only root can"), "{tests}");
            assert_eq!(workspace.read("notes"), "");
        }
    }
}
