//! Programs that do not fit the suite as it is specified.
#![cfg(unix)]

use crate::support::habit;
use crate::support::habits::{CASES, HABITS, SOLVER};
use crate::support::tools::lacks;
use crate::support::{Ran, Workspace, column};
use serde_json::{Value, json};

const READS_BOTH: &str = "tiles = numbers(sys.stdin.read())\nstart, goal = tiles[:9], tiles[9:]\n";
const READS_DIGITS: &str = "start, goal = ([int(c) for c in input()] for _ in range(2))\n";
const TWO_ALGORITHMS: &str = "choice = input('1. A*\\n2. Scenic route\\nChoose: ')\n\
    start, goal = numbers(input('Start: ')), numbers(input('Goal: '))\npath = solve(start, goal)\n\
    show(path if choice == '1' or not path else path[:2] + path if len(path) > 1 else path)";

/// A class of Python programs, each of which follows [`SOLVER`].
fn class(programs: &[(&str, &str)]) -> Option<Workspace> {
    if lacks(&["python3"]) {
        return None;
    }
    let workspace = Workspace::with(&[("cases/all.yaml", CASES)]);
    for (name, main) in programs {
        workspace.write(&format!("class/{name}"), format!("{SOLVER}\n{main}\n"));
    }
    Some(workspace)
}

fn grade(workspace: &Workspace, flags: &str) -> (Ran, Vec<Value>) {
    let ran = workspace.run(format!("grade cases class --out out {flags}").trim()).exits(0);
    (ran, workspace.json("out/results.json")["submissions"].as_array().unwrap().clone())
}

fn grade_one(workspace: &Workspace, flags: &str) -> Value {
    grade(workspace, flags).1.remove(0)
}

fn listed(submission: &Value, list: &str, field: &str) -> Vec<String> {
    column(submission[list].as_array().unwrap(), field)
}

#[test]
#[ignore = "slow"]
fn each_habit_gets_an_override_that_earns_its_score_when_it_is_copied() {
    let names = HABITS.map(|habit| format!("{}.py", habit.name));
    let programs =
        Vec::from_iter(names.iter().map(String::as_str).zip(HABITS.map(|habit| habit.main)));
    let Some(workspace) = class(&programs) else { return };
    let mut copied = String::new();
    for student in grade(&workspace, "").1 {
        let habit = habit(student["name"].as_str().unwrap());
        let adaptation = &student["adaptation"];
        let expected: Value = serde_json::from_str(habit.keys).unwrap();
        assert_eq!(adaptation["override"], expected, "{}", habit.name);
        assert_eq!(
            (&adaptation["score"], &adaptation["applied"]),
            (&json!(6.0), &json!(false)),
            "{}",
            habit.name
        );
        assert!(student["score"].as_f64() < Some(3.0) && student["incomplete"] == true);
        let [question] = &listed(&student, "questions", "message")[..] else { panic!("{student}") };
        let keys = question.strip_prefix("with this override it scores 6 of 6: ").unwrap();
        copied += &format!("{}: {keys}\n", habit.name);
    }
    workspace.write("out/decisions.yaml", copied);
    for student in grade(&workspace, "").1 {
        assert_eq!((&student["score"], &student["incomplete"]), (&json!(6.0), &json!(false)));
        assert!(student["adaptation"].is_null() && student["probe_runs"].is_null());
    }
}

#[test]
fn the_flags_choose_between_proposing_applying_and_not_searching() {
    let Some(workspace) = class(&[("ann.py", habit("digits").main)]) else { return };
    assert!(grade_one(&workspace, "--no-adapt")["adaptation"].is_null());
    assert!(grade_one(&workspace, "--adapt --strict")["adaptation"].is_null());
    let (ran, students) = grade(&workspace, "--adapt");
    ran.says(r#"ann: adapted: {input: {stdin: "{start_digits}\n{goal_digits}\n"}}"#);
    assert_eq!((&students[0]["score"], &students[0]["incomplete"]), (&json!(6.0), &json!(false)));
    assert_eq!(students[0]["results"][1]["notes"].as_array().unwrap().last().unwrap(), "adapted");

    workspace.run("run cases class/ann.py").exits(1);
    workspace.run("run cases class/ann.py --adapt").exits(0).says("NOTE adapted: ");
    workspace.run("grade cases class --out out --adapt --no-adapt").exits(2);
}

#[test]
fn adapted_credit_scales_the_score_whoever_applies_the_override() {
    let Some(workspace) = class(&[("ann.py", habit("digits").main)]) else { return };
    workspace.write("cases/suite.yaml", "adapted_credit: 0.5");
    let student = grade_one(&workspace, "--adapt");
    assert_eq!((&student["score"], &student["adaptation"]["score"]), (&json!(3.0), &json!(3.0)));
    workspace.write("out/decisions.yaml", format!("ann: {}", student["adaptation"]["override"]));
    assert_eq!(grade_one(&workspace, "")["score"], 3.0);
    workspace.write("out/decisions.yaml", format!("ann: {}", habit("digits").keys));
    assert_eq!(grade_one(&workspace, "")["score"], 6.0);
}

#[test]
fn a_second_grading_runs_nothing() {
    let main =
        format!("import os\nprint('Seed', os.urandom(8).hex(), file=sys.stderr)\n{TWO_ALGORITHMS}");
    let Some(workspace) = class(&[("ann.py", &main)]) else { return };
    let first = grade_one(&workspace, "");
    // Each run, and each search by probes, would be added to the saved progress.
    let progress = || {
        let mut files = std::fs::read_dir(workspace.path("out/.tile-judge/progress")).unwrap();
        std::fs::read_to_string(files.next().unwrap().unwrap().path()).unwrap()
    };
    let saved = progress();
    assert_eq!(grade_one(&workspace, ""), first);
    assert_eq!(progress(), saved);
}

#[test]
#[ignore = "slow"]
fn candidates_are_all_shown_and_only_best_chooses_among_them() {
    let right = format!("{READS_BOTH}show(solve(start, goal))");
    let programs =
        [("menu/main.py", TWO_ALGORITHMS), ("two/a.py", "print('to do')"), ("two/b.py", &right)];
    let Some(workspace) = class(&programs) else { return };
    let students = grade(&workspace, "--adapt").1;
    assert_eq!(
        listed(&students[0]["adaptation"], "candidates", "name"),
        ["1 (A*)", "2 (Scenic route)"]
    );
    assert_eq!(students[0]["adaptation"]["candidates"][1]["score"], 2.0);
    assert_eq!(listed(&students[1]["adaptation"], "candidates", "name"), ["b.py", "a.py"]);
    assert_eq!(students[1]["adaptation"]["candidates"][1]["override"], json!({"main": "a.py"}));
    for student in students {
        assert_eq!(listed(&student, "questions", "kind"), ["proposed-override"]);
    }
    for student in grade(&workspace, "--adapt=best").1 {
        assert_eq!((&student["score"], &student["incomplete"]), (&json!(6.0), &json!(false)));
    }
}

#[test]
fn stand_ins_keep_the_depths_and_stay_hidden_where_their_cases_are() {
    let Some(workspace) = class(&[("ann.py", habit("other-parity").main)]) else { return };
    workspace.write("cases/other.yaml", "{start: 1 0 2 3 4 5 6 7 8, goal: 0 1 2 3 4 5 6 7 8}");
    let student = grade_one(&workspace, "--adapt");
    let results = student["results"].as_array().unwrap();
    let depths = Vec::from_iter(results.iter().map(|result| result["optimal"].as_u64()));
    assert_eq!(depths, [Some(0), Some(5), Some(7), Some(9), Some(14), None, Some(1)]);
    assert_eq!(results[4]["goal"], "1 2 3 / 4 5 6 / 7 8 0");
    assert!(results[6]["goal"].is_null() && results[6]["verdict"] == "not-at-goal");
    assert!(
        !workspace.read("out/feedback/ann.html").contains(results[4]["start"].as_str().unwrap())
    );
}

#[test]
#[ignore = "slow"]
fn a_built_in_goal_is_no_wrong_parity_and_a_menu_ignores_no_input() {
    let menu = "print('1. Breadth first\\n2. Depth first')\nassert input() in '12'";
    let Some(workspace) = class(&[("goal.py", habit("other-parity").main), ("menu.py", menu)])
    else {
        return;
    };
    for flags in ["", "--no-adapt"] {
        let students = grade(&workspace, flags).1;
        assert_eq!(listed(&students[0], "diagnoses", "code"), ["fixed-goal"]);
        assert!(!listed(&students[1], "diagnoses", "code").contains(&"ignores-input".to_owned()));
    }
}

#[test]
fn a_replaced_start_is_shown_as_a_diff_and_the_work_is_untouched() {
    let Some(workspace) = class(&[("ann.py", habit("built-in").main)]) else { return };
    let before = workspace.read("class/ann.py");
    grade(&workspace, "").0.says("-first = [[2, 8, 3], [1, 6, 4], [7, 0, 5]]").says("+first = [[");
    assert_eq!(workspace.read("class/ann.py"), before);
    workspace.write("out/decisions.yaml", "ann: {replace: 876543210}");
    grade(&workspace, "").0.says("holds no 3x3 board that `replace` names");
}

#[test]
fn a_c_program_that_reads_on_at_the_end_of_its_input_has_its_prompts_answered() {
    if lacks(&["gcc"]) {
        return;
    }
    let source = r#"#include <stdio.h>
        int t[9], g[9] = {1, 2, 3, 8, 0, 4, 7, 6, 5}; char path[16];
        int deepen(int blank, int depth, int limit) {
            int wrong = 0;
            for (int i = 0; i < 9; i++) wrong += t[i] && t[i] != g[i];
            if (depth + wrong > limit) return 0;
            if (!wrong) return printf("Moves: %.*s\n", depth, path);
            for (int way = 0; way < 4; way++) {
                int to = blank + (int[]){-3, 3, -1, 1}[way];
                if (to < 0 || to > 8 || (way > 1 && to / 3 != blank / 3)) continue;
                t[blank] = t[to]; t[to] = 0; path[depth] = "UDLR"[way];
                if (deepen(to, depth + 1, limit)) return 1;
                t[to] = t[blank]; t[blank] = 0;
            }
            return 0;
        }
        int main(void) {
            int side = 0, method = 0, blank = 0;
            puts("Enter the size:"); scanf("%d", &side);
            puts("a) Guess\nb) Deepen"); scanf(" %c", (char *)&method);
            puts("Enter the tiles:");
            for (int i = 0; i < 9; i++) { scanf("%d", t + i); if (!t[i]) blank = i; }
            if (side != 3 || method != 'b') return 1;
            for (int limit = 0; limit < 15; limit++) if (deepen(blank, 0, limit)) return 0;
            puts("no answer");
        }"#;
    let workspace = Workspace::with(&[("cases/all.yaml", CASES), ("class/ann.c", source)]);
    let student = grade_one(&workspace, "--adapt");
    assert_eq!(
        student["adaptation"]["override"],
        json!({"input": {"stdin": "{rows}\nb\n{start}\n"}})
    );
    assert!(student["score"].as_f64() >= Some(5.0));
}

#[test]
fn a_faulty_solver_keeps_its_faults() {
    let gives_up = "path = solve(start, goal)\nshow(path if path and len(path) < 7 else None)";
    let wrong_parity = "show(None if parity(start) else solve(start, goal))";
    let mains = [
        format!("{READS_BOTH}{gives_up}"),
        format!("{READS_DIGITS}{gives_up}"),
        format!("{READS_BOTH}{wrong_parity}"),
        format!("{READS_DIGITS}{wrong_parity}"),
    ];
    let names = ["a.py", "b.py", "c.py", "d.py"].into_iter();
    let Some(workspace) = class(&Vec::from_iter(names.zip(mains.iter().map(String::as_str))))
    else {
        return;
    };
    for pair in grade(&workspace, "--adapt=best").1.chunks(2) {
        assert!(
            pair[0]["adaptation"].is_null() && pair[1]["adaptation"]["override"]["goal"].is_null()
        );
        assert_eq!(listed(&pair[0], "results", "verdict"), listed(&pair[1], "results", "verdict"));
        assert_eq!(listed(&pair[0], "diagnoses", "code"), listed(&pair[1], "diagnoses", "code"));
    }
}

#[test]
#[ignore = "slow"]
fn a_path_that_stops_short_or_runs_backwards_is_not_mended() {
    let short = "path = solve(numbers(sys.stdin.read())[:9], range(9))\nshow(path and path[:-1])";
    let backwards = format!(
        "{READS_BOTH}path = solve(goal, start) or []\n\
         print(*({{-3: 'U', 3: 'D', -1: 'L', 1: 'R'}}[b.index(0) - a.index(0)] for a, b in zip(path, path[1:])))"
    );
    let Some(workspace) = class(&[("backwards.py", &backwards), ("short.py", short)]) else {
        return;
    };
    let students = grade(&workspace, "--adapt=best").1;
    assert!(students[0]["adaptation"].is_null());
    assert_eq!(students[1]["adaptation"]["override"], json!({"goal": "0 1 2 / 3 4 5 / 6 7 8"}));
    assert_eq!(listed(&students[1], "results", "verdict")[1..5], ["not-at-goal"; 4]);
}

#[test]
#[ignore = "slow"]
fn a_goal_is_never_replaced_so_that_the_program_searches_backwards() {
    // A board that is printed looks like a start, and with no prompts the answers are tried blind.
    let reads = "print(home)\nassert input() == '2'\n\
                 board = numbers(input() + ' ' + input() + ' ' + input())\n";
    let unnamed = format!("home = [1, 2, 3, 4, 5, 7, 8, 6, 0]\n{reads}show(solve(board, home))");
    let shared = format!(
        "home = start = [1, 2, 3, 4, 5, 6, 7, 8, 0]\ngoal = [1, 2, 3, 4, 5, 6, 7, 8, 0]\n\
         {reads}show(solve(board, goal))"
    );
    let Some(workspace) = class(&[("shared.py", &shared), ("unnamed.py", &unnamed)]) else {
        return;
    };
    for student in grade(&workspace, "").1 {
        let keys = &student["adaptation"]["override"];
        assert!(keys["replace"].is_null() && keys["goal"].is_string(), "{keys}");
    }
}

#[test]
#[ignore = "slow"]
fn a_fixed_answer_an_echo_and_a_guess_gain_nothing() {
    let programs = [
        ("echo.py", "print(sys.stdin.read(), *sys.argv[1:])"),
        ("fixed.py", "print('U U L D R')"),
        (
            "guess.py",
            "import random\nsys.stdin.read()\nprint(random.Random(hash(tuple(sys.argv))).randint(3, 6))",
        ),
        (
            "leap.py",
            "first = [2, 8, 3, 1, 6, 4, 7, 0, 5]\nshow([first, [1, 2, 3, 8, 0, 4, 7, 6, 5]])",
        ),
        ("refuse.py", "print('no answer')"),
    ];
    let Some(workspace) = class(&programs) else { return };
    for student in grade(&workspace, "--adapt=best").1 {
        assert!(student["adaptation"].is_null() && student["incomplete"] == true, "{student}");
        assert!((1..=300).contains(&student["probe_runs"].as_u64().unwrap()));
    }
}

#[test]
fn a_length_without_a_path_is_only_ever_proposed() {
    let main =
        format!("{READS_BOTH}path = solve(start, goal)\nprint(len(path) - 1 if path else -1)");
    let Some(workspace) = class(&[("ann.py", &main)]) else { return };
    let (ran, students) = grade(&workspace, "--adapt=best");
    ran.says(r#"scores 6 of 6: {answer: "length"}; it states a length, and shows no path"#);
    assert_eq!(students[0]["adaptation"]["applied"], false);
}

#[test]
fn a_path_from_a_random_start_is_only_ever_proposed() {
    let main = "import random\ngoal = (1, 2, 3, 4, 5, 6, 7, 8, 0)\npath = [goal]\nwhile len(path) < 8:\n    \
                path = solve(random.choice(list(neighbours(path[0]))), goal)\nshow(path)";
    let Some(workspace) = class(&[("ann.py", main)]) else { return };
    let adaptation = grade_one(&workspace, "--adapt=best")["adaptation"].take();
    assert_eq!(
        (&adaptation["override"]["start"], &adaptation["score"]),
        (&json!("any"), &json!(2.0))
    );
    assert_eq!(
        (&adaptation["applied"], &adaptation["hindrance"]),
        (&json!(false), &json!("random-start"))
    );
}

#[test]
fn a_program_that_prints_two_answers_has_a_candidate_for_each() {
    let main = format!(
        "{READS_BOTH}path = solve(start, goal)\nif path and len(path) > 1:\n    print('Slow search:')\n    \
         show(path[:2] + path)\n    print('Fast search:')\nshow(path)"
    );
    let Some(workspace) = class(&[("ann.py", &main)]) else { return };
    let adaptation = grade_one(&workspace, "")["adaptation"].take();
    assert_eq!(listed(&adaptation, "candidates", "name"), ["take: last", "take: first"]);
    assert_eq!(
        (&adaptation["override"], &adaptation["score"]),
        (&json!({"take": "last"}), &json!(6.0))
    );
}

#[test]
#[ignore = "slow"]
fn a_hunt_goes_on_with_the_input_and_the_goal_that_it_found() {
    let main = "path = solve([int(c) for c in input()], [1, 2, 3, 4, 5, 6, 7, 8, 0])\n\
                show(path[:2] + path if path and len(path) > 3 else path)";
    let Some(workspace) = class(&[("ann.py", main)]) else { return };
    let ran = workspace.run("hunt class/ann.py --adapt --budget 60s --save found").exits(1);
    ran.says(r#"goal: "1 2 3 / 4 5 6 / 7 8 0""#).says("suboptimal");
    workspace.run("run found class/ann.py").exits(1).says("suboptimal");
}

#[test]
fn a_built_in_start_is_found_among_spare_boards_and_with_a_named_blank() {
    let spare = (1..=5).map(|n| format!("start{n} = [{n}, 0, 6, 7, 8, {}]\n", rest_after(n)));
    let main = String::from_iter(spare)
        + "GAP_SYMBOL = 0\nhard = [2, 8, 3, 1, 6, 4, 7, GAP_SYMBOL, 5]\n\
           show(solve(hard, [1, 2, 3, 8, 0, 4, 7, 6, 5]))";
    let Some(workspace) = class(&[("ann.py", &main)]) else { return };
    let student = grade_one(&workspace, "--adapt");
    assert_eq!(student["adaptation"]["override"], json!({"replace": "2 8 3 / 1 6 4 / 7 0 5"}));
    assert_eq!(student["score"], 6.0);
}

/// The tiles from 1 to 5 without this one.
fn rest_after(tile: usize) -> String {
    Vec::from_iter((1..=5).filter(|&other| other != tile).map(|other| other.to_string())).join(", ")
}

#[test]
fn a_sample_of_any_name_and_size_shows_what_the_input_file_holds() {
    let main = "side, *words = open('data/fifteen').read().split()\nassert '0' not in words\n\
                tiles = [int(word) if word.isdigit() else 0 for word in words]\n\
                assert len(tiles) == int(side) ** 2\nshow(solve(tiles, [1, 2, 3, 8, 0, 4, 7, 6, 5]))";
    let Some(workspace) = class(&[("ann/main.py", main)]) else { return };
    workspace.write("class/ann/data/fifteen", "4\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 # 15\n");
    let student = grade_one(&workspace, "--adapt --layout plain");
    let input = &student["adaptation"]["override"]["input"];
    assert_eq!(input["files"], json!({"data/fifteen": "{rows}\n{start}\n"}));
    assert_eq!((&input["blank"], &student["score"]), (&json!("#"), &json!(6.0)));
}

#[test]
fn a_search_that_is_printed_for_a_path_is_proposed_for_its_length_if_that_is_right() {
    let prints_search = |length: &str| {
        format!(
            "{READS_BOTH}path = solve(start, goal)\n\
             show(path and [tuple(start)] + [next for last in path[:-1] for next in \
             sorted(neighbours(last), key=lambda board: board in path[path.index(last):])])\n\
             if path: print('Solution depth:', {length})"
        )
    };
    let (right, wrong) = (prints_search("len(path) - 1"), prints_search("len(path) + 1"));
    let Some(workspace) = class(&[("right.py", &right), ("wrong.py", &wrong)]) else { return };
    let students = grade(&workspace, "--adapt=best").1;
    let adaptation = &students[0]["adaptation"];
    assert_eq!(adaptation["override"], json!({"answer": "length"}));
    assert_eq!((&adaptation["score"], &adaptation["applied"]), (&json!(6.0), &json!(false)));
    assert!(students[1]["adaptation"].is_null());
    assert_eq!(listed(&students[1], "diagnoses", "code"), ["prints-search-order"]);
}

#[test]
fn a_program_that_only_lacks_its_encoding_is_given_that() {
    let Some(workspace) = class(&[]) else { return };
    let main = format!(
        "{SOLVER}{READS_BOTH}path = solve(start, goal)\nshow(path) if path else print('无解')\n"
    );
    workspace.write("class/ann.py", encoding_rs::GBK.encode(&main).0);
    let student = grade_one(&workspace, "--adapt");
    assert_eq!(student["adaptation"]["override"], json!({"encoding": "gbk"}));
    assert_eq!(student["score"], 6.0);
}

#[test]
#[ignore = "slow"]
fn a_program_that_no_input_can_reach_is_told_why() {
    let programs = [
        (
            "a.py",
            "import random\nboard = tuple(random.sample(range(9), 9))\nshow([board, next(neighbours(board))])",
        ),
        (
            "b.py",
            "goal = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0]\nprint('Wrong size')",
        ),
        ("c.py", "print('It works')"),
        ("both/main.py", "import large\nif __name__ == '__main__': goal = [1,2,3,4,5,6,7,8,0]"),
        ("both/large.py", "goal = [1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,0]"),
        ("d/eight.py", "if __name__ == '__main__': input()"),
        (
            "d/fifteen.py",
            "if __name__ == '__main__': print([1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,0])",
        ),
    ];
    let Some(workspace) = class(&programs) else { return };
    grade(&workspace, "")
        .0
        .says("a: it draws its boards at random")
        .says("b: its source holds 4x4 boards")
        .says("both: it reads no input")
        .says("c: it reads no input")
        .says("d: fifteen.py: its source holds 4x4 boards");
}

#[test]
#[ignore = "slow"]
fn a_solver_that_refuses_half_of_all_boards_is_still_found_and_keeps_that_fault() {
    let refusing = |side: &str| {
        format!(
            "{READS_DIGITS}is_early = start.index(0) < 5\n\
             show(None if {side} is_early else solve(start, goal))"
        )
    };
    let (early, late) = (refusing(""), refusing("not"));
    let Some(workspace) = class(&[("early.py", &early), ("late.py", &late)]) else { return };
    for student in grade(&workspace, "--adapt").1 {
        let expected = json!({"input": {"stdin": "{start_digits}\n{goal_digits}\n"}});
        assert_eq!(student["adaptation"]["override"], expected);
        let verdicts = listed(&student, "results", "verdict");
        assert!(verdicts.contains(&"false-no-answer".to_owned()), "{verdicts:?}");
    }
}

#[test]
fn a_length_that_is_often_too_long_is_still_found_and_stays_too_long() {
    let main = format!(
        "{READS_DIGITS}path = solve(start, goal)\nmoves = len(path or []) - 1\n\
         print('Length:', moves + 2 if moves in (4, 7) else moves)"
    );
    let Some(workspace) = class(&[("ann.py", &main)]) else { return };
    let adaptation = grade_one(&workspace, "")["adaptation"].take();
    assert_eq!(adaptation["override"]["answer"], "length");
    assert_eq!(adaptation["score"], 5.0);
}

#[test]
fn a_fixed_path_through_the_probes_does_not_hide_a_built_in_start() {
    // The walk goes through every board within six moves of the goal.
    let main = "goal, first = (1, 2, 3, 8, 0, 4, 7, 6, 5), (2, 8, 3, 7, 1, 4, 6, 0, 5)\n\
                def tour(board, came_from, depth):\n    \
                for other in neighbours(board) if depth else []:\n        \
                if other != came_from: yield from [other, *tour(other, board, depth - 1), board]\n\
                path = solve(first, goal)\n\
                show(path + list(tour(goal, None, 6)) if first[:4] == (2, 8, 3, 7) else path)";
    let Some(workspace) = class(&[("ann.py", main)]) else { return };
    let adaptation = grade_one(&workspace, "")["adaptation"].take();
    assert_eq!(adaptation["override"], json!({"replace": "2 8 3 / 7 1 4 / 6 0 5"}));
}

#[test]
fn tiles_are_given_one_to_a_line_between_two_menus() {
    let main = "if input('Type 1 for a demo, or 2 for your own\\n') != '2': sys.exit()\n\
                print('Nine numbers follow, with 0 for the blank')\n\
                start = [int(input()) for _ in range(9)]\ninput('1. BFS\\n2. A*\\n')\n\
                show(solve(start, [1, 2, 3, 8, 0, 4, 7, 6, 5]))";
    let Some(workspace) = class(&[("ann.py", main)]) else { return };
    let student = grade_one(&workspace, "--adapt");
    let input = json!({"stdin": "2\n{start_line}\n1\n", "separator": "\n"});
    assert_eq!(
        (&student["adaptation"]["override"]["input"], &student["score"]),
        (&input, &json!(6.0))
    );
    assert!(student["probe_runs"].as_u64() < Some(40));
}

#[test]
fn a_menu_that_takes_a_tile_of_the_goal_for_its_answer_still_has_its_candidates() {
    let main = "print('Enter the board:\\n1. Breadth first\\n2. Depth first')\n\
                *start, choice = numbers(sys.stdin.read())[:10]\npath = solve(start, range(9))\n\
                show(path if choice < 2 else None)";
    let Some(workspace) = class(&[("ann.py", main)]) else { return };
    let adaptation = grade_one(&workspace, "")["adaptation"].take();
    assert_eq!(listed(&adaptation, "candidates", "name"), ["1 (Breadth first)", "2 (Depth first)"]);
}

#[test]
fn a_board_of_the_programs_own_earns_only_cases_that_are_no_deeper() {
    let main = "show(solve([2, 8, 3, 7, 1, 4, 6, 0, 5], [1, 2, 3, 8, 0, 4, 7, 6, 5]))";
    let Some(workspace) = class(&[("ann.py", main)]) else { return };
    workspace.write("out/decisions.yaml", "ann: {start: any}");
    let verdicts = listed(&grade_one(&workspace, "--no-adapt"), "results", "verdict");
    assert_eq!(verdicts[1..5], ["accepted", "accepted", "wrong-start", "wrong-start"]);
}

#[test]
fn an_override_that_scores_nothing_is_not_proposed() {
    // It states the right length on shallow boards only, such as the probes.
    let main = format!("{READS_BOTH}print(min(len(solve(start, goal)) - 1, 8))");
    let Some(workspace) = class(&[("ann.py", &main)]) else { return };
    workspace.write("cases/all.yaml", "{start: 128653074, goal: 123804765}");
    let student = grade_one(&workspace, "");
    assert!(student["adaptation"].is_null());
    assert_eq!(
        listed(&student, "questions", "message")[0],
        "it states a length, and shows no path"
    );
}

#[test]
fn a_stand_in_that_is_shallower_than_its_case_is_a_question_whoever_gives_the_goal() {
    // No board is more than 30 moves from the program's goal, and this case has 31.
    let main = "show(solve(numbers(sys.stdin.read())[:9], [1, 2, 3, 8, 0, 4, 7, 6, 5]))";
    let Some(workspace) = class(&[("ann.py", main)]) else { return };
    let cases = "goal: 123456780\nlimits: {time: 20s}\n\
                 cases: [{name: deep, start: 867254301}, {name: near, start: 413726580}]";
    workspace.write("cases/all.yaml", cases);
    let adaptation = grade_one(&workspace, "--adapt=best")["adaptation"].take();
    assert_eq!(adaptation["hindrance"], "shallow-stand-in");
    assert_eq!((&adaptation["applied"], &adaptation["score"]), (&json!(false), &json!(2.0)));

    workspace.write("out/decisions.yaml", "ann: {goal: 123804765}");
    let student = grade_one(&workspace, "");
    assert_eq!(listed(&student, "questions", "kind"), ["shallow-stand-in"]);
    assert_eq!(student["questions"][0]["cases"], json!(["all/deep"]));
}

#[test]
fn an_override_is_not_applied_where_a_signal_follows_a_right_answer() {
    let main = format!(
        "import os\n{READS_DIGITS}path = solve(start, goal)\nshow(path)\n\
         if path and len(path) > 9: os.kill(os.getpid(), 15)"
    );
    let Some(workspace) = class(&[("ann.py", &main)]) else { return };
    let student = grade_one(&workspace, "--adapt=best");
    let adaptation = &student["adaptation"];
    assert_eq!(adaptation["hindrance"], "stopped-after-answer");
    assert_eq!((&adaptation["applied"], &student["incomplete"]), (&json!(false), &json!(true)));
}

#[test]
fn a_right_program_earns_everything_and_a_wrong_one_keeps_its_fault() {
    let detour =
        "path = solve(start, goal)\nshow(path[:2] + path if path and len(path) > 1 else path)";
    let (right, wrong) = (habit("digits").main, format!("{READS_DIGITS}{detour}"));
    let Some(workspace) = class(&[("right.py", right), ("wrong.py", &wrong)]) else { return };
    let students = grade(&workspace, "--adapt").1;
    assert!(students.iter().all(|student| student["adaptation"]["applied"] == true));
    assert_eq!(listed(&students[0], "results", "verdict"), ["accepted"; 6]);
    assert_eq!(listed(&students[1], "results", "verdict")[1..5], ["suboptimal"; 4]);
}

#[test]
fn an_encoding_that_changes_no_verdict_is_not_proposed() {
    let Some(workspace) = class(&[]) else { return };
    // These two letters of Windows-1252 are also a character of GBK.
    let main = format!("# Größe\n{SOLVER}\n{}\n", habit("digits").main);
    workspace.write("class/ann.py", encoding_rs::WINDOWS_1252.encode(&main).0);
    let adaptation = grade_one(&workspace, "")["adaptation"].take();
    let expected: Value = serde_json::from_str(habit("digits").keys).unwrap();
    assert_eq!((&adaptation["override"], &adaptation["score"]), (&expected, &json!(6.0)));
}

#[test]
fn a_proposal_keeps_the_keys_that_a_person_gave() {
    let Some(workspace) = class(&[("ann.py", habit("digits").main)]) else { return };
    workspace.write("out/decisions.yaml", "ann: {input: {until: null, env: {A: b}}, take: last}");
    let input =
        json!({"stdin": "{start_digits}\n{goal_digits}\n", "env": {"A": "b"}, "until": null});
    let adaptation = grade_one(&workspace, "")["adaptation"].take();
    assert_eq!(adaptation["override"], json!({"input": input, "take": "last"}));
}

#[test]
fn a_file_that_a_program_asks_for_is_never_written_outside_the_submission() {
    let Some(workspace) = class(&[]) else { return };
    let outside = workspace.path("outside.txt");
    let main =
        format!("import sys\nsys.exit(\"No such file or directory: '{}'\")", outside.display());
    workspace.write("class/ann.py", main);
    let student = grade_one(&workspace, "--adapt");
    assert!(student["adaptation"].is_null() && student["probe_runs"].as_u64() > Some(0));
    assert!(!outside.exists());
}
