//! Entry points, repairs, toolchains and commands, through `judge run` and `judge doctor`.
#![cfg(unix)]

use std::fs;
use std::process::Command;

use crate::support::Workspace;
use crate::support::tools::lacks;

const RIGHT_C: &str = "#include <stdio.h>\nint main(void) { puts(\"no answer\"); }\n";

#[test]
fn several_entry_points_go_to_a_person_who_can_choose() {
    if lacks(&["cc"]) {
        return;
    }
    let workspace = Workspace::with_unsolvable_case("");
    workspace.write("work/astar.c", RIGHT_C);
    workspace.write("work/draft.c", "int main(void) { return 1; }");
    workspace.write("work/unfinished.c", "int helper(");
    let ran = workspace.run_program(&["work"]);
    assert_eq!(
        ran.submission()["needs_person"][0],
        "it has several entry points: astar.c, draft.c"
    );
    assert_eq!((ran.code, &ran.submission()["incomplete"]), (2, &true.into()));
    workspace
        .run_program(&["work", "--main", "astar.c"])
        .is("accepted")
        .says("built from astar.c alone");
}

#[test]
fn flags_win_over_the_languages_own() {
    if lacks(&["cc"]) {
        return;
    }
    let workspace = Workspace::with_unsolvable_case("");
    workspace.write("a.c", format!("#ifdef __OPTIMIZE__\n#error optimised\n#endif\n{RIGHT_C}"));
    workspace.run_program(&["a.c"]).is("build-failed").says("optimised");
    workspace.run_program(&["a.c", "--flag", "-O0"]).is("accepted");
}

#[test]
fn sources_are_decoded_in_the_copy_whatever_their_path() {
    if lacks(&["cc", "python3"]) {
        return;
    }
    let gbk = |text: &str| encoding_rs::GBK.encode(text).0.into_owned();
    let c = "// 八数码\n#include <stdio.h>\nint main(void) { puts(\"无解\"); }\n";
    let utf16 = "\u{FEFF}print('无解')".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let sources: [(&str, Vec<u8>, &[&str], &str); 5] = [
        ("张三 的作业/-八 数码.C", gbk(c), &["--encoding", "gbk"], "converted from GBK"),
        ("comment.c", gbk(&format!("// 八数码\n{RIGHT_C}")), &[], "bad-encoding"),
        ("mark.c", format!("\u{FEFF}{c}").into(), &["--encoding", "gbk"], "byte-order mark"),
        ("李四 作业/{out} 1.py", utf16, &[], "converted from UTF-16LE"),
        ("declared.py", gbk("# -*- coding: gbk -*-\r\nprint('无解')\r\n"), &[], "from GBK"),
    ];
    let workspace = Workspace::with_unsolvable_case("");
    for (name, bytes, flags, note) in sources {
        let path = workspace.write(name, &bytes);
        workspace
            .run_program(&[&[name], flags].concat())
            .is("accepted")
            .notes("repaired")
            .says(note);
        assert_eq!(fs::read(path).unwrap(), bytes);
    }
}

#[test]
fn a_ready_made_program_prints_in_the_cases_encoding() {
    let workspace = Workspace::with_unsolvable_case("encoding: gbk");
    workspace.write_script("program", r"printf '\316\336\275\342\n'");
    workspace.run_program(&["program"]).is("accepted");
}

#[test]
fn a_missing_or_broken_toolchain_is_never_the_students_fault() {
    let workspace = Workspace::with_unsolvable_case("");
    workspace.write("a.c", RIGHT_C);
    let missing = workspace.run_program_with(&["a.c"], &[("PATH", "/nowhere")]);
    assert_eq!(missing.is("judge-error").says("apt install gcc").code, 2);

    let path = workspace.path_with("bin");
    for behaviour in ["echo cc1 is gone >&2; exit 1", "exit 0"] {
        workspace.write_script("bin/gcc", behaviour);
        let broken = workspace.run_program_with(&["a.c"], &[("PATH", &path)]);
        assert_eq!(broken.is("judge-error").says("C does not work here").code, 2);
    }
    workspace.write("a.py", "print('no answer')");
    workspace.write_script("bin/python3", "echo 'no such version' >&2; exit 127");
    workspace
        .run_program_with(&["a.py"], &[("PATH", &path)])
        .is("judge-error")
        .says("no such version");
    workspace.write_script("bin/python3", "exit 0");
    workspace
        .run_program_with(&["a.py"], &[("PATH", &path)])
        .is("judge-error")
        .says("a tiny program failed");
}

#[test]
fn doctor_tells_working_missing_and_broken_toolchains_apart() {
    let workspace = Workspace::with_unsolvable_case("");
    workspace.write_script("bin/gcc", "exit 1");
    workspace.write("shell.yaml", "shell: {extensions: [sh], tools: [/bin/sh], run: ['{tool}', '{main}'], example: {a.sh: 'read n; echo $((n + 1))'}}");
    let mut doctor = workspace.judge_command();
    doctor.args(["doctor", "--languages", "shell.yaml"]).env("PATH", workspace.path("bin"));
    let output = doctor.output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    let rows: Vec<Vec<_>> =
        said.lines().map(|line| line.split_whitespace().take(2).collect()).collect();
    for row in [["shell", "works"], ["Java", "missing"], ["C", "broken"], ["time", "enforced"]] {
        assert!(rows.contains(&row.to_vec()), "{row:?} is not in:\n{said}");
    }
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn the_example_language_file_works_and_a_mistake_has_its_line() {
    if lacks(&["perl"]) {
        return;
    }
    let example = include_str!("../../examples/languages.yaml");
    let workspace = Workspace::with_unsolvable_case("");
    workspace.write("languages.yaml", example);
    workspace.write("right.pl", "print 'no answer';");
    workspace.write("wrong.pl", "die 'lost';");
    workspace.run_program(&["right.pl", "--languages", "languages.yaml"]).is("accepted");
    workspace.run_program(&["wrong.pl", "--languages", "languages.yaml"]).is("crash").says("lost");

    workspace.write("languages.yaml", "perl:\n  extension: [pl]");
    assert_eq!(
        workspace.run_program(&["right.pl", "--languages", "languages.yaml"]).says("yaml:2:").code,
        2
    );
}

#[test]
fn a_virtual_environment_is_used_with_its_packages() {
    if lacks(&["python3"]) {
        return;
    }
    let workspace = Workspace::with_unsolvable_case("");
    let mut create = Command::new("python3");
    assert!(
        create
            .args(["-m", "venv", "--without-pip"])
            .arg(workspace.path("env"))
            .status()
            .unwrap()
            .success()
    );
    let version = fs::read_dir(workspace.path("env/lib")).unwrap().next().unwrap().unwrap().path();
    fs::write(version.join("site-packages/toolkit.py"), "ANSWER = 'no answer'").unwrap();
    workspace.write("a.py", "import toolkit\nprint(toolkit.ANSWER)");
    workspace.write("script", "#!/usr/bin/env python3\nimport toolkit\nprint(toolkit.ANSWER)");

    let path = workspace.path_with("env/bin");
    for program in [&["a.py"][..], &["script"], &["--cmd", "python3 a.py"]] {
        workspace.run_program_with(program, &[("PATH", &path)]).is("accepted");
    }
    workspace.run_program(&["--cmd", "env/bin/python a.py"]).is("accepted");
    workspace.run_program(&["a.py"]).is("crash").says("needs the module toolkit");
}

#[test]
fn a_command_reads_the_files_that_it_names() {
    let workspace = Workspace::with_unsolvable_case("");
    let absolute = workspace.write("my data/answer.txt", "no answer\n");
    workspace.write("answer.txt", "no answer\n");
    let from_above = format!("../{}/answer.txt", workspace.path("").file_name().unwrap().display());
    for command in [
        "cat 'my data/answer.txt'",
        "cat ./answer.txt",
        &format!("cat '{absolute}'"),
        &format!("cat {from_above}"),
        "dd if=answer.txt",
        "sh -c 'cat answer.txt'",
    ] {
        workspace.run_program(&["--cmd", command]).is("accepted");
    }
}

#[test]
fn a_cargo_project_with_several_executables_needs_a_choice() {
    let workspace = Workspace::with_unsolvable_case("");
    workspace.write(
        "work/Cargo.toml",
        "[package]\nname = 'solver'\nversion = '0.1.0'\nedition = '2021'",
    );
    workspace.write("work/src/main.rs", "fn main() { println!(\"no answer\") }");
    workspace.write("work/src/bin/plot.rs", "fn main() { panic!() }");
    workspace.run_program(&["work"]).says("several entry points: plot, solver");
    workspace.run_program(&["work", "--main", "src/main.rs"]).is("accepted");
    assert_eq!(fs::read_dir(workspace.path("work")).unwrap().count(), 2);
}

#[test]
fn a_command_may_compile_first() {
    if lacks(&["cc"]) {
        return;
    }
    for workspace in Workspace::for_each_user("limits: {time: 20s}") {
        workspace.write("work/a.c", RIGHT_C);
        workspace.write_script("work/run", r#"cd "$(dirname "$0")" && cc a.c && ./a.out"#);
        workspace.run_program(&["work", "--main", "run"]).is("accepted");
        workspace.run_program(&["--cmd", "sh -c 'cc work/a.c && ./a.out'"]).is("accepted");
    }
}

#[test]
fn libraries_beside_the_source_are_used() {
    if lacks(&["cc", "ar", "javac", "jar"]) {
        return;
    }
    let workspace = Workspace::with_unsolvable_case("limits: {time: 20s}");
    workspace.write("words.c", "const char *words(void) { return \"no answer\"; }");
    workspace.write(
        "c/main.c",
        "#include <stdio.h>\nconst char *words(void);\nint main(void) { puts(words()); }",
    );
    workspace.write(
        "Words.java",
        "package kit; public class Words { public static String say = \"no answer\"; }",
    );
    workspace.write(
        "java/Main.java",
        "class Main { public static void main(String[] a) { System.out.println(kit.Words.say); } }",
    );
    let pack = "cc -c words.c && ar rc c/libwords.a words.o \
                && javac -d . Words.java && mkdir java/lib && jar cf java/lib/kit.jar kit";
    assert!(
        Command::new("sh")
            .args(["-c", pack])
            .current_dir(workspace.path(""))
            .status()
            .unwrap()
            .success()
    );
    workspace.run_program(&["c"]).is("accepted").says("with the libraries beside it");
    workspace.run_program(&["java"]).is("accepted");
}

#[test]
fn a_helper_in_c_may_have_a_main_of_its_own() {
    if lacks(&["cc"]) || cfg!(not(target_os = "linux")) {
        return;
    }
    let workspace = Workspace::with_unsolvable_case("");
    workspace.write(
        "work/board.c",
        "char *words(void) { return \"no answer\"; }\nint main(void) { return 1; }",
    );
    workspace.write(
        "work/solver.c",
        "#include <stdio.h>\nchar *words(void);\nint main(void) { puts(words()); }",
    );
    workspace.run_program(&["work", "--main", "solver.c"]).is("accepted").says("other-mains");
}

#[test]
fn python_2_is_used_where_it_is_installed() {
    if lacks(&["python3"]) {
        return;
    }
    let workspace = Workspace::with_unsolvable_case("");
    workspace.write("a.py", "raw_input()\nprint 'no answer'");
    // A stand-in, which passes the toolchain's proof and runs this one program.
    let stand_in = r#"case "$1" in -E) ;; main.py) echo 42;; a.py) echo no answer;; esac"#;
    let path = workspace.path_with("bin");
    workspace.write_script("bin/python2", stand_in);
    workspace.run_program_with(&["a.py"], &[("PATH", &path)]).is("accepted");
    workspace.write_script("bin/python2", "exit 127");
    let ran = workspace.run_program_with(&["a.py"], &[("PATH", &path)]);
    ran.is("crash").says("written in Python 2, which is not installed");
}

#[test]
fn mistakes_on_the_command_line_are_errors() {
    let workspace = Workspace::with_unsolvable_case("");
    workspace.write("answers/case.txt", "no answer");
    let mistakes: [(&[&str], &str); 5] = [
        (&["absent.py"], "cannot read absent.py"),
        (&["answers"], "use `judge check`"),
        (&["--cmd", " "], "--cmd is empty"),
        (&["--cmd", "echo 'a"], "missing closing quote"),
        (&["--cmd", "true", "--allow-read", "absent"], "cannot allow reading absent"),
    ];
    for (arguments, message) in mistakes {
        assert_eq!(workspace.run_program(arguments).says(message).code, 2);
    }
}

#[test]
fn an_include_that_only_windows_finds_is_spelt_as_its_file_is() {
    if lacks(&["cc"]) {
        return;
    }
    let workspace = Workspace::with_unsolvable_case("");
    workspace.write("p/inc/board.h", "#include \"..\\\\Words.H\"\n");
    workspace.write("p/words.h", "#include <stdio.h>\n#define WORDS \"no answer\"\n");
    workspace.write("p/main.c", "#include \"Inc\\Board.h\"\nint main(void) { puts(WORDS); }\n");
    workspace.run_program(&["p"]).is("accepted").notes("repaired").says("include-path");
}
