//! Reads the arguments that a usage message or a README shows.
//!
//! The result is in the catalogue's notation, such as `{algorithm}` and `{file}`.

use tile_core::puzzle::Size;

use super::catalogue::patterns;
use super::convention::{GOAL, START};
use crate::judge::literals;

const MAX_COMMANDS: usize = 6;

/// Returns the arguments of each command that `text` shows.
pub fn argument_lists(text: &str, size: Size) -> Vec<Vec<String>> {
    let mut lists = Vec::new();
    // A long usage message goes on in deeply indented lines.
    let text = text.replace("\n        ", " ");
    for shown in patterns().command.groups(&text) {
        // A command that stands in quotes ends with them.
        let shown = match shown.rsplit_once('"') {
            Some((inside, _)) if shown.matches('"').count() % 2 == 1 => inside,
            _ => shown,
        };
        let list = arguments(&with_placeholders(shown, size));
        if !list.is_empty() && !lists.contains(&list) && lists.len() < MAX_COMMANDS {
            lists.push(list);
        }
    }
    lists
}

/// Returns the options that choose an algorithm, each with its value: `--bfs`, `--astar 2`.
pub fn algorithm_options(text: &str) -> Vec<String> {
    let words = patterns();
    let mut options = Vec::new();
    for groups in words.option.captures_iter(text) {
        let (flag, value) = (&groups[1], groups.get(2).map_or("", |value| value.as_str()));
        let listed = value.strip_prefix('{').map(|list| list.trim_end_matches('}').split(','));
        let is_algorithm = words.algorithm.is_match(flag);
        match listed {
            Some(values) if is_algorithm || words.names_algorithm.is_match(value) => {
                options.extend(values.map(|value| format!("{flag} {}", value.trim())));
            }
            None if is_algorithm && value.is_empty() => options.push(flag.to_owned()),
            _ => {}
        }
    }
    options
}

/// Returns `text` with [`START`] in place of its first board, and [`GOAL`] in place of its second.
pub fn with_placeholders(text: &str, size: Size) -> String {
    let mut text = text.to_owned();
    let boards: Vec<_> = literals::find(&text, size).into_iter().zip([START, GOAL]).collect();
    for (literal, placeholder) in boards.into_iter().rev() {
        text.replace_range(literal.span(), placeholder);
    }
    text
}

/// Splits what follows a command's name into arguments.
fn arguments(shown: &str) -> Vec<String> {
    let mut list = Vec::new();
    let mut rest = shown.trim();
    while !rest.is_empty() {
        let closing = match rest.chars().next() {
            Some('<') if !rest.starts_with("< ") => '>',
            Some('[') => ']',
            Some('"') => '"',
            Some('\'') => '\'',
            _ => ' ',
        };
        let end = rest.char_indices().skip(1).find(|&(_, c)| c == closing);
        let (word, after) = rest.split_at(end.map_or(rest.len(), |(at, _)| at + 1));
        // What follows belongs to the shell.
        if ["<", ">", "|", "#", "&&"].contains(&word.trim()) {
            break;
        }
        if !word.starts_with("[-") {
            list.push(argument(word.trim(), closing != ' '));
        } else if let Some((flag, value)) = word.trim_matches(['[', ']']).split_once(' ') {
            // Of the options that may be left out, only those that pass a board are needed.
            let placeholder = argument(value, true);
            let repeats_board =
                placeholder != GOAL && list.iter().any(|part| part == START || part == "{file}");
            if [START, GOAL, "{file}"].contains(&placeholder.as_str()) && !repeats_board {
                list.extend([flag.to_owned(), placeholder]);
            }
        }
        rest = after.trim_start();
    }
    list
}

/// Returns the placeholder that a word of a usage message stands for, or else the word.
fn argument(word: &str, is_enclosed: bool) -> String {
    let words = patterns();
    let name = word.trim_matches(['<', '>', '[', ']', '"', '\'']);
    let lower = name.to_lowercase();
    let has = |parts: &[&str]| parts.iter().any(|part| lower.contains(part));
    let is_file = has(&["file", "path", "/"]) || words.file_name.is_match(name);
    let placeholder = if has(&[START, GOAL]) {
        return word.trim_matches(['"', '\'']).to_owned();
    } else if words.algorithm.is_match(name) {
        "{algorithm}"
    } else if name.starts_with('-') {
        name
    } else if is_file && has(&["out"]) {
        "{output}"
    } else if is_file {
        "{file}"
    } else if words.heuristic.is_match(name) || has(&["heur"]) {
        "{heuristic}"
    } else if words.names_algorithm.is_match(name) || has(&["alg", "method", "search", "strat"]) {
        "{algorithm}"
    } else if has(&["size", "dim"]) || (is_enclosed && lower == "n") {
        "{rows}"
    } else if words.names_goal.is_match(name) {
        GOAL
    } else if words.names_start.is_match(name) || words.names_board.is_match(name) {
        START
    } else if has(&["input"]) {
        "{file}"
    } else if is_enclosed {
        "{choice}"
    } else {
        name
    };
    placeholder.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shown_command_gives_its_arguments() {
        for (text, expected) in [
            ("Usage: solve <method> <board file> [-v]", "{algorithm} {file}"),
            ("Run `python3 go.py ucs 1,2,0,3,4,5,6,7,8` here", "{algorithm} {start}"),
            ("$ ./a.out -s \"1 2 0 3 4 5 6 7 8\" -g 012345678 > log", "-s {start} -g {goal}"),
            (
                "usage: p.py [-h] [--start START] [-g GOAL] [--seed SEED]",
                "--start {start} -g {goal}",
            ),
            ("Type \"java Tiles in/a.txt out.txt\" and wait", "{file} {output}"),
        ] {
            let lists = argument_lists(text, Size::new(3, 3).unwrap());
            assert_eq!(lists.concat().join(" "), expected);
        }
    }

    #[test]
    fn options_that_choose_an_algorithm_come_with_their_values() {
        let usage = "usage: p.py [-h] [--bfs] [--astar {1,2}] [--use {ucs,ids}] [--seed SEED]";
        let expected = ["--bfs", "--astar 1", "--astar 2", "--use ucs", "--use ids"];
        assert_eq!(algorithm_options(usage), expected);
    }
}
