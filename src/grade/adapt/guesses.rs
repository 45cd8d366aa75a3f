//! The conventions to try first, and those to try next after what a run has shown.

use tile_core::puzzle::Board;
use tile_runner::process::Ending;

use super::catalogue::{CATALOGUE, Cost, patterns};
use super::clues::Clues;
use super::convention::{Convention, GOAL, Guess, INPUT_FILE, START};
use super::observation::{Observation, Response, holds_board, tiles_in};
use super::{dialogue, usage};
use crate::judge::sources::SourceTree;

/// The extra cost of a way to pass the board of which the source shows no sign.
const UNLIKELY: Cost = 12;
/// The cost of supposing that the convention was right, and the solver wrong.
const FAULTY_SOLVER: Cost = 3;
const MAX_FAULTS: usize = 4;
/// The name of the output file, where the program lets its user choose one.
const OUTPUT_FILE: &str = "answer.txt";

/// Returns the convention that gives a program nothing, and has the likeliest layout, blank and goal.
pub fn without_input(clues: &Clues, specified_output: Option<&str>) -> Convention {
    let empty = Convention {
        is_as_specified: false,
        args: Vec::new(),
        stdin: Vec::new(),
        file_name: None,
        file: Vec::new(),
        goal_file: None,
        layout: clues.layouts(false)[0].1,
        blank: clues.blanks[0].1.clone(),
        directory: None,
        output: None,
        goal: clues.goals[0].clone(),
        first_probe: 0,
        replace: None,
    };
    let output = specified_output.or(clues.output_files.first().map(String::as_str));
    output.map(|name| clues.with_output(&empty, name)).unwrap_or(empty)
}

/// Returns the guesses to begin with. `unprompted` is what the program did when given `empty`.
pub fn first(empty: &Convention, unprompted: &Observation, clues: &Clues) -> Vec<Guess> {
    let wants_stdin = unprompted.wants_more_input();
    let wants_args = clues.reads_args && !wants_stdin && unprompted.ending != Ending::Exited(0);
    // A program that says what it wants is better answered than guessed at.
    let blind_cost = if wants_stdin || wants_args { 3 } else { 0 };
    let mut guesses = Vec::new();
    let mut add = |cost, convention| guesses.push((cost, convention));
    let unless = |is_likely: bool| if is_likely { 0 } else { UNLIKELY };

    add(-2, empty.with(|guess| guess.is_as_specified = true));
    add(-1, empty.clone());
    let stdin_cost = blind_cost + unless(clues.reads_stdin);
    for list in &CATALOGUE.stdin {
        if let Some(parts) = clues.parts(&list.parts) {
            add(list.cost + stdin_cost, empty.with(|guess| guess.stdin = parts));
        }
    }
    let args_cost = if wants_stdin { blind_cost } else { 0 } + unless(clues.reads_args);
    let shown = (1..).zip(&clues.argument_lists);
    for (cost, list) in shown.chain(CATALOGUE.args.iter().map(|list| (list.cost, &list.parts))) {
        if let Some(convention) = with_arguments(empty, list, clues) {
            add(cost + args_cost, convention);
        }
    }
    let goal_file = clues.input_files.iter().find(|name| patterns().names_goal.is_match(name));
    let goal_file = goal_file.filter(|_| clues.input_files.len() > 1);
    let start_files = clues.input_files.iter().filter(|&name| Some(name) != goal_file);
    for (cost, name) in (1..).zip(start_files) {
        let mut convention = clues.with_file(empty, name);
        if let Some(goal_file) = goal_file {
            convention.goal_file = Some(goal_file.clone());
            convention.file.retain(|part| !part.holds(GOAL));
        }
        add(cost, convention);
    }
    // A program that can read a board keeps a built-in one only as an example.
    for (rank, start) in (0..).zip(&clues.starts) {
        add(2 * rank + if clues.may_read() { 6 } else { 0 }, with_replacement(empty, start, clues));
    }
    guesses
}

/// Returns guesses that supply what the program asked for. Costs are relative to `convention`.
pub fn requested(
    convention: &Convention,
    seen: &Observation,
    clues: &Clues,
    tree: &SourceTree,
) -> Vec<Guess> {
    let mut guesses = dialogue::replies(convention, seen, clues);
    if convention.is_as_specified {
        return guesses;
    }
    let mut add = |cost, convention| guesses.push((cost, convention));
    let said = seen.said();
    let shown = tiles_in(&seen.printed, clues.size.cells());
    let shown_start = clues.starts.iter().find(|start| holds_board(&shown, start));
    if let Some(start) = shown_start.filter(|_| convention.replace.is_none()) {
        add(2, with_replacement(convention, start, clues));
    }
    // A program that takes another argument for a file's name reports that as missing.
    let is_path = |name: &&str| name.contains(['.', '/']) || convention.args.is_empty();
    if let Some(name) = patterns().missing_file.groups(&said).find(is_path) {
        let name = name.trim_start_matches("./");
        let folders = tree.names().filter_map(|path| path.strip_suffix(name));
        for folder in folders.filter(|folder| folder.is_empty() || folder.ends_with('/')).take(2) {
            let folder = if folder.is_empty() { "." } else { folder.trim_end_matches('/') };
            add(0, convention.with(|guess| guess.directory = Some(folder.to_owned())));
        }
        if patterns().names_output.is_match(name) {
            add(0, clues.with_output(convention, name));
        }
        if convention.file_name.is_none() {
            add(0, Convention { replace: None, ..clues.with_file(convention, name) });
        }
    }
    if convention.args.is_empty() {
        let lists = usage::argument_lists(&said, clues.size);
        for guess in lists.iter().filter_map(|list| with_arguments(convention, list, clues)) {
            add(0, guess);
        }
    }
    // A program that has read its board may still lack the name of an algorithm.
    let lacks_algorithm =
        clues.reads_args && convention.args.iter().all(|part| part.chosen().is_none());
    if lacks_algorithm && !seen.wants_more_input() && !convention.gives_start_as_argument() {
        let choices = ["{algorithm}", "{choice}"].into_iter().filter_map(|part| clues.part(part));
        for (cost, choice) in (2..).zip(choices) {
            add(cost, convention.with(|guess| guess.args.push(choice)));
        }
    }
    guesses
}

/// Returns guesses that differ from `convention` in one respect. Costs are relative to it.
pub fn variations(convention: &Convention, seen: &Observation, clues: &Clues) -> Vec<Guess> {
    let mut guesses = Vec::new();
    let mut add = |cost, convention| guesses.push((cost, convention));
    if !convention.passes_start() {
        return guesses;
    }
    // A wrong test of solvability, say, refuses about half of all boards.
    if seen.is_solvers_fault && convention.first_probe < MAX_FAULTS {
        // A solver that has failed one probe is likely to fail another.
        let cost = if convention.first_probe == 0 { FAULTY_SOLVER } else { -FAULTY_SOLVER };
        add(cost, convention.with(|guess| guess.first_probe += 1));
    }
    if seen.is_solvers_fault && convention.first_probe > 0 {
        return guesses;
    }
    // The program solves another board than the replaced one, and each goal would cost a build.
    let solves_another = seen.first_board.is_some() && seen.response == Response::Nothing;
    if convention.replace.is_some() && solves_another && convention.choices().is_empty() {
        return guesses;
    }
    // A program with another goal says that there is no path, searches for long, or ends there.
    let others = clues.goals.iter().filter(|&goal| *goal != convention.goal);
    let other_goals = (if seen.has_searched() { 1 } else { 4 }..).zip(others);
    let is_unchanged = seen.first_board.is_some() && seen.response < Response::Wanders;
    // A path that lacks its last step must not make the board before the goal a goal.
    let reached = seen.last_board.iter().filter(|_| !is_unchanged).map(|end| {
        let is_beside = |goal: &&Board| !clues.goals.contains(end) && end.move_to(goal).is_some();
        (0, clues.goals.iter().find(is_beside).unwrap_or(end))
    });
    for (cost, goal) in reached.chain(other_goals) {
        add(cost, convention.with(|guess| guess.goal = goal.clone()));
    }
    for (cost, name) in (3..).zip(&clues.output_files) {
        add(cost, clues.with_output(convention, name));
    }
    for (slot, part) in convention.parts().enumerate() {
        for (cost, other) in (3..).zip(part.other_choices()) {
            add(cost, convention.with_part(slot, other));
        }
    }
    if convention.is_as_specified || !convention.gives(START) {
        return guesses;
    }
    // Once the program has understood the board, the layout and the blank are probably right.
    let searches_on = seen.response == Response::Acknowledges && seen.ending.is_limit();
    let is_understood =
        seen.response >= Response::Wanders || searches_on || seen.wants_more_input();
    let extra = if is_understood { 3 } else { 0 };
    let rejects_spaces = patterns().rejects_spaces.is_match(&seen.said());
    for (cost, layout) in clues.layouts(convention.gives_start_as_argument()) {
        let cost = if rejects_spaces && !layout.tiles.contains(' ') { cost - 3 } else { cost };
        add(cost.max(1) + extra, convention.with(|guess| guess.layout = layout));
    }
    for (cost, blank) in &clues.blanks {
        add(*cost.max(&1) + extra, convention.with(|guess| guess.blank = blank.clone()));
    }
    for list in clues.file_contents.iter().filter(|_| convention.file_name.is_some()) {
        if let Some(parts) = clues.parts(&list.parts) {
            add(list.cost.max(1) + extra, convention.with(|guess| guess.file = parts));
        }
    }
    guesses
}

fn with_replacement(convention: &Convention, start: &Board, clues: &Clues) -> Convention {
    convention.with(|guess| {
        guess.replace = Some(start.clone());
        guess.is_as_specified = !clues.reads_stdin && !clues.reads_args && guess.blank == "0";
        guess.stdin.retain(|part| !part.holds(START) && !part.holds(GOAL));
        guess.goal = clues.goals.iter().find(|&goal| goal != start).unwrap_or(start).clone();
    })
}

fn with_arguments(convention: &Convention, list: &[String], clues: &Clues) -> Option<Convention> {
    let has = |placeholder: &str| list.iter().any(|part| part == placeholder);
    let named = |part: &String| part.replace("{file}", INPUT_FILE).replace("{output}", OUTPUT_FILE);
    let args = clues.parts(&list.iter().map(named).collect::<Vec<_>>())?;
    let mut guess = convention.with(|guess| guess.args = args);
    if has("{file}") {
        guess = clues.with_file(&guess, INPUT_FILE);
    }
    if has("{output}") {
        guess.output = Some(OUTPUT_FILE.to_owned());
    }
    if guess.gives_start_as_argument() {
        guess.layout = clues.layouts(true)[0].1;
    }
    if has("{file}") || guess.gives_start_as_argument() {
        guess.stdin.clear();
        guess.replace = None;
    } else if guess.stdin.is_empty() && guess.replace.is_none() {
        guess.stdin = clues.parts(&CATALOGUE.stdin[0].parts)?;
    }
    Some(guess)
}
