//! Case files, as people write and save them.

use crate::support::{GOAL, TEXTBOOK, Workspace, column, judge};

fn error_of(file: &str) -> String {
    let ran = Workspace::with(&[("a.yaml", file)]).judge(&["run", "a.yaml"]);
    assert_eq!((ran.code, ran.stdout.as_str()), (2, ""), "{file}");
    ran.stderr
}

#[test]
fn the_shipped_suites_state_their_true_optima() {
    for suite in ["cases/eight", "cases/fifteen"] {
        let ran = judge(&["run", suite, "--json", "-"], "");
        assert_eq!(ran.code, 0, "{}", ran.stderr);
        assert!(ran.results().len() > 15);
    }
}

#[test]
fn every_spelling_is_the_same_board() {
    let spellings = [
        "2 8 3 1 6 4 7 0 5",
        "|\n  2 8 3\n  1 6 4\n  7 0 5",
        "\n  2 8 3\n  1 6 4\n  7 _ 5",
        "[2, 8, 3, 1, 6, 4, 7, 0, 5]",
        "[[2, 8, 3], [1, 6, 4], [7, x, 5]]",
        "\n- 2 8 3\n- 1 6 4\n- 7 0 5",
        "283164705",
        "'283/164/7x5'",
        "2,8,3 / 1,6,4 / 7,0,5",
        "２　８　３　１　６　４　７　０　５",
    ];
    for spelling in spellings {
        let workspace =
            Workspace::with(&[("a.yaml", &format!("goal: {GOAL}\nstart: {spelling}\n"))]);
        let json = workspace.judge(&["run", "a.yaml", "--json", "-"]).json();
        assert_eq!(json["cases"][0]["start"], "2 8 3 / 1 6 4 / 7 0 5", "{spelling}");
    }
}

#[test]
fn a_leading_zero_and_a_stated_size_are_kept() {
    let file = "cases:\n- {start: 012345678, goal: 102345678}\n\
                - {start: 1 2 3 4 5 6 0 7, goal: 1 2 3 4 5 6 7 0, size: 2x4}";
    let json = Workspace::with(&[("a.yaml", file)]).judge(&["run", "a.yaml", "--json", "-"]).json();
    let starts = column(json["cases"].as_array().unwrap(), "start");
    assert_eq!(starts, ["0 1 2 / 3 4 5 / 6 7 8", "1 2 3 4 / 5 6 0 7"]);
}

#[test]
fn a_file_saved_on_windows_is_the_same_case() {
    let text = format!("\u{FEFF}{}Optimal: 5\r\n---\r\n", TEXTBOOK.replace('\n', "\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let workspace = Workspace::with(&[("cases/a.YML", &text)]);
    workspace.write("cases/b.yaml", utf16);
    assert_eq!(column(&workspace.results(&["run", "cases"]), "optimal"), ["5", "5"]);
}

#[test]
fn the_nearest_setting_wins_however_a_case_is_reached() {
    let workspace = Workspace::with(&[
        ("s/suite.yaml", "goal: 123804765\npoints: 1\nstart: 283164705"),
        ("s/top.yaml", "{}"),
        ("s/sub/suite.yaml", "points: 2"),
        ("s/sub/list.yaml", "points: 3\ncases:\n- {name: a}\n- {name: '1.10', points: 4}\n- {}"),
        ("s/sub/one.yaml", "optimal: 5"),
    ]);
    let cases = |path| {
        let json = workspace.judge(&["run", path, "--json", "-"]).json();
        let cases = json["cases"].as_array().unwrap();
        (column(cases, "id").join(" "), column(cases, "points").join(" "))
    };
    let ids = "sub/list/a sub/list/1.10 sub/list/3 sub/one top";
    assert_eq!(cases("s"), (ids.into(), "3.0 4.0 3.0 2.0 1.0".into()));
    assert_eq!(cases("s/sub/one.yaml"), ("sub/one".into(), "2.0".into()));
}

#[test]
fn a_bad_case_names_its_line_and_a_remedy() {
    let faults = [
        ("optmal: 5", "a.yaml:3: unknown key `optmal`; did you mean `optimal`?"),
        ("start: 123804765", "a.yaml:3: duplicate key `start`"),
        ("optimal: 7", "a.yaml:3: optimal: the case states 7, but the shortest path takes 5 moves"),
        ("optimal: unsolvable", "but the shortest path takes 5 moves"),
        ("limits:\n  time: soon", "a.yaml:4: time: `soon` is not a time"),
        ("accept: 0.5", "a.yaml:3: accept: `0.5` is not `optimal`, `any` or a ratio"),
        ("input: '{begin}'", "there is no placeholder {begin}"),
        ("output: /out.txt", "is not the name of a file in the program's folder"),
        ("output: ../out.txt", "would lie outside the submission"),
        ("credit: {subpar: 0.5}", "unknown verdict `subpar`"),
        ("size: 2x4", "a 2x4 board has 8 tiles with the blank, not 9"),
        ("points：2", "a.yaml:3: the colon after the key is full-width"),
        ("limits:\n\ttime: 2s", "a.yaml:4: this line is indented with a tab"),
    ];
    for (line, message) in faults {
        let error = error_of(&format!("{TEXTBOOK}{line}\n"));
        assert!(error.contains(message), "{line}: {error}");
    }
    assert!(error_of("start: 283164755").contains("a.yaml:1: start: 5 appears twice"));
    assert!(error_of("start: 283164705").contains("`goal` is missing"));
    assert!(error_of("goal: 123804765\nstart: 2 8 3 1 6 4 7 # 5").contains("`#` begins a comment"));
}

#[test]
fn all_bad_files_are_reported_together() {
    let wrong = format!("{TEXTBOOK}optimal: 9");
    let workspace =
        Workspace::with(&[("c/a.yaml", "start: ["), ("c/b.yaml", &wrong), ("c/c.yaml", "x: 1")]);
    let ran = workspace.judge(&["run", "c"]);
    assert_eq!(ran.code, 2);
    assert!(["a.yaml", "b.yaml:3", "c.yaml:1"].iter().all(|it| ran.stderr.contains(it)), "{ran:?}");
}

#[test]
fn to_find_no_case_is_an_error() {
    let workspace = Workspace::with(&[("empty/notes.txt", ""), ("one/a.yaml", TEXTBOOK)]);
    let runs: [(&[&str], &str); 3] = [
        (&["run", "empty"], "holds no case"),
        (&["run", "absent"], "cannot be read"),
        (&["run", "one", "--filter", "b*"], "no case matches --filter"),
    ];
    for (args, message) in runs {
        let ran = workspace.judge(args);
        assert!(ran.code == 2 && ran.stderr.contains(message), "{ran:?}");
    }
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let aliases: String = (1..9)
        .map(|n| format!("a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 30].join(",")))
        .collect();
    assert!(error_of(&format!("a0: &a0 [1]\n{aliases}")).contains("aliases"));
    assert!(error_of(&format!("start: {}", "[".repeat(20_000))).contains("32 levels"));
    assert!(error_of(&"# comment\n".repeat(300_000)).contains("2 MiB"));
}
