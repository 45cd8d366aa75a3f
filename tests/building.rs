//! Entry points, repairs, toolchains and commands, through `judge run` and `judge doctor`.
#![cfg(unix)]

mod lab;
mod tools;

use std::fs;
use std::process::Command;

use lab::Lab;
use tools::lacks;

const RIGHT_C: &str = "#include <stdio.h>\nint main(void) { puts(\"no answer\"); }\n";

#[test]
fn several_entry_points_go_to_a_person_who_can_choose() {
    if lacks(&["cc"]) {
        return;
    }
    let lab = Lab::new("");
    lab.write("work/astar.c", RIGHT_C);
    lab.write("work/draft.c", "int main(void) { return 1; }");
    lab.write("work/unfinished.c", "int helper(");
    let ran = lab.run(&["work"]);
    assert_eq!(
        ran.submission()["needs_person"][0],
        "it has several entry points: astar.c, draft.c"
    );
    assert_eq!((ran.code, &ran.submission()["incomplete"]), (2, &true.into()));
    lab.run(&["work", "--main", "astar.c"]).is("accepted").says("built from astar.c alone");
}

#[test]
fn flags_win_over_the_languages_own() {
    if lacks(&["cc"]) {
        return;
    }
    let lab = Lab::new("");
    lab.write("a.c", format!("#ifdef __OPTIMIZE__\n#error optimised\n#endif\n{RIGHT_C}"));
    lab.run(&["a.c"]).is("build-failed").says("optimised");
    lab.run(&["a.c", "--flag", "-O0"]).is("accepted");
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
    let lab = Lab::new("");
    for (name, bytes, flags, note) in sources {
        let path = lab.write(name, &bytes);
        lab.run(&[&[name], flags].concat()).is("accepted").notes("repaired").says(note);
        assert_eq!(fs::read(path).unwrap(), bytes);
    }
}

#[test]
fn a_ready_made_program_prints_in_the_cases_encoding() {
    let lab = Lab::new("encoding: gbk");
    lab.write_script("program", r"printf '\316\336\275\342\n'");
    lab.run(&["program"]).is("accepted");
}

#[test]
fn a_missing_or_broken_toolchain_is_never_the_students_fault() {
    let lab = Lab::new("");
    lab.write("a.c", RIGHT_C);
    let missing = lab.run_with(&["a.c"], &[("PATH", "/nowhere")]);
    assert_eq!(missing.is("judge-error").says("apt install gcc").code, 2);

    let path = lab.path_with("bin");
    for behaviour in ["echo cc1 is gone >&2; exit 1", "exit 0"] {
        lab.write_script("bin/gcc", behaviour);
        let broken = lab.run_with(&["a.c"], &[("PATH", &path)]);
        assert_eq!(broken.is("judge-error").says("C does not work here").code, 2);
    }
    lab.write("a.py", "print('no answer')");
    lab.write_script("bin/python3", "echo 'no such version' >&2; exit 127");
    lab.run_with(&["a.py"], &[("PATH", &path)]).is("judge-error").says("no such version");
    lab.write_script("bin/python3", "exit 0");
    lab.run_with(&["a.py"], &[("PATH", &path)]).is("judge-error").says("a tiny program failed");
}

#[test]
fn doctor_tells_working_missing_and_broken_toolchains_apart() {
    let lab = Lab::new("");
    lab.write_script("bin/gcc", "exit 1");
    lab.write("shell.yaml", "shell: {extensions: [sh], tools: [/bin/sh], run: ['{tool}', '{main}'], example: {a.sh: 'read n; echo $((n + 1))'}}");
    let mut doctor = lab.judge();
    doctor.args(["doctor", "--languages", "shell.yaml"]).env("PATH", lab.path("bin"));
    let output = doctor.output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    let rows: Vec<Vec<_>> =
        said.lines().map(|it| it.split_whitespace().take(2).collect()).collect();
    for row in [["shell", "works"], ["Java", "missing"], ["C", "broken"], ["time", "enforced"]] {
        assert!(rows.contains(&row.to_vec()), "{row:?} is not in:\n{said}");
    }
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn the_manuals_language_file_works_and_a_mistake_has_its_line() {
    if lacks(&["perl"]) {
        return;
    }
    let manual = include_str!("../docs/programs.md");
    let example = manual.split("```yaml\n").nth(1).unwrap().split("```").next().unwrap();
    let lab = Lab::new("");
    lab.write("languages.yaml", example);
    lab.write("right.pl", "print 'no answer';");
    lab.write("wrong.pl", "die 'lost';");
    lab.run(&["right.pl", "--languages", "languages.yaml"]).is("accepted");
    lab.run(&["wrong.pl", "--languages", "languages.yaml"]).is("crash").says("lost");

    lab.write("languages.yaml", "perl:\n  extension: [pl]");
    assert_eq!(lab.run(&["right.pl", "--languages", "languages.yaml"]).says("yaml:2:").code, 2);
}

#[test]
fn a_virtual_environment_is_used_with_its_packages() {
    if lacks(&["python3"]) {
        return;
    }
    let lab = Lab::new("");
    let mut create = Command::new("python3");
    assert!(
        create
            .args(["-m", "venv", "--without-pip"])
            .arg(lab.path("env"))
            .status()
            .unwrap()
            .success()
    );
    let version = fs::read_dir(lab.path("env/lib")).unwrap().next().unwrap().unwrap().path();
    fs::write(version.join("site-packages/toolkit.py"), "ANSWER = 'no answer'").unwrap();
    lab.write("a.py", "import toolkit\nprint(toolkit.ANSWER)");
    lab.write("script", "#!/usr/bin/env python3\nimport toolkit\nprint(toolkit.ANSWER)");

    let path = lab.path_with("env/bin");
    for program in [&["a.py"][..], &["script"], &["--cmd", "python3 a.py"]] {
        lab.run_with(program, &[("PATH", &path)]).is("accepted");
    }
    lab.run(&["--cmd", "env/bin/python a.py"]).is("accepted");
    lab.run(&["a.py"]).is("crash").says("needs the module toolkit");
}

#[test]
fn a_command_reads_the_files_that_it_names() {
    let lab = Lab::new("");
    let absolute = lab.write("my data/answer.txt", "no answer\n");
    lab.write("answer.txt", "no answer\n");
    let from_above = format!("../{}/answer.txt", lab.path("").file_name().unwrap().display());
    for command in [
        "cat 'my data/answer.txt'",
        "cat ./answer.txt",
        &format!("cat '{absolute}'"),
        &format!("cat {from_above}"),
        "dd if=answer.txt",
        "sh -c 'cat answer.txt'",
    ] {
        lab.run(&["--cmd", command]).is("accepted");
    }
}

#[test]
fn a_cargo_project_with_several_executables_needs_a_choice() {
    let lab = Lab::new("");
    lab.write("work/Cargo.toml", "[package]\nname = 'solver'\nversion = '0.1.0'\nedition = '2021'");
    lab.write("work/src/main.rs", "fn main() { println!(\"no answer\") }");
    lab.write("work/src/bin/plot.rs", "fn main() { panic!() }");
    lab.run(&["work"]).says("several entry points: plot, solver");
    lab.run(&["work", "--main", "src/main.rs"]).is("accepted");
    assert_eq!(fs::read_dir(lab.path("work")).unwrap().count(), 2);
}

#[test]
fn mistakes_on_the_command_line_are_errors() {
    let lab = Lab::new("");
    lab.write("answers/case.txt", "no answer");
    let mistakes: [(&[&str], &str); 5] = [
        (&["absent.py"], "cannot read absent.py"),
        (&["answers"], "use `judge check`"),
        (&["--cmd", " "], "--cmd is empty"),
        (&["--cmd", "echo 'a"], "missing closing quote"),
        (&["--cmd", "true", "--allow-read", "absent"], "cannot allow reading absent"),
    ];
    for (arguments, message) in mistakes {
        assert_eq!(lab.run(arguments).says(message).code, 2);
    }
}

#[test]
fn an_include_that_only_windows_finds_is_spelt_as_its_file_is() {
    if lacks(&["cc"]) {
        return;
    }
    let lab = Lab::new("");
    lab.write("p/inc/board.h", "#include \"..\\\\Words.H\"\n");
    lab.write("p/words.h", "#include <stdio.h>\n#define WORDS \"no answer\"\n");
    lab.write("p/main.c", "#include \"Inc\\Board.h\"\nint main(void) { puts(WORDS); }\n");
    lab.run(&["p"]).is("accepted").notes("repaired").says("include-path");
}
