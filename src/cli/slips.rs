//! Recognises a new user's slips in a command line. Each error shows the command that would work.

use std::path::{Path, PathBuf};

use anyhow::{Error, anyhow};
use tile_core::puzzle::UnsizedBoard;
use tile_runner::language::{LANGUAGES, Unclear};

use super::command_line::CommandLine;
use crate::lab::suite::{self, Case};

/// A pipe is left alone, as it cannot be read a second time.
fn cases_at(path: &Path) -> Vec<Case> {
    if path.is_file() || path.is_dir() { suite::load(path, 1).cases } else { Vec::new() }
}

/// The cases stand among the `others`, and not `first`.
pub fn swapped(first: &Path, others: &[PathBuf]) -> Option<Error> {
    if !cases_at(first).is_empty() {
        return None;
    }
    let cases = others.iter().find(|other| !cases_at(other).is_empty())?;
    let command = CommandLine::typed().swap(first, cases).shown();
    Some(anyhow!("the cases come first, and they are in {}; try:\n  {command}", cases.display()))
}

/// Any slip in the operands of `judge run`. `cases` is absent where flags give the boards.
pub fn in_run(cases: Option<&Path>, programs: &[PathBuf]) -> Option<Error> {
    let without_cases = |first: &Path| {
        let operands = [&[first.to_owned()], programs].concat();
        swapped(first, programs)
            .or_else(|| bare_boards(&operands))
            .or_else(|| program_for_cases(first))
    };
    cases.and_then(without_cases).or_else(|| command_for_program(programs))
}

fn program_for_cases(path: &Path) -> Option<Error> {
    let name = path.to_str().filter(|_| holds_only_a_program(path))?;
    let cases = ["cases", "../cases"].into_iter().find(|it| !cases_at(Path::new(it)).is_empty());
    let command = CommandLine::typed().replace(path, &[cases.unwrap_or("cases"), name]).shown();
    let make = if cases.is_none() { "\n  judge gen cases" } else { "" };
    Some(anyhow!("{name} is a program, and the cases come before it; try:{make}\n  {command}"))
}

/// Faulty cases may stand beside a program, and on a shared drive every file may be executable.
fn holds_only_a_program(path: &Path) -> bool {
    let mut files = walkdir::WalkDir::new(path).max_depth(2).into_iter().flatten();
    path.exists() && !files.any(|it| is_yaml(it.path())) && LANGUAGES.hold_a_program(path)
}

fn is_yaml(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "yaml" || ending == "yml")
}

/// `"python3 solver.py"` or `python3 solver.py`, without `--cmd`.
fn command_for_program(programs: &[PathBuf]) -> Option<Error> {
    let words = &programs[programs.iter().position(|path| !path.exists())?..];
    let line = Vec::from_iter(words.iter().map(|word| word.to_string_lossy())).join(" ");
    which::which(line.split_whitespace().next()?).ok()?;
    let command = without(&words[1..]).replace(&words[0], &["--cmd", &line]).shown();
    Some(anyhow!("`{line}` is a command line and not a file; try:\n  {command}"))
}

/// The only program holds no source and cannot be started.
pub fn answers_for_program(path: &Path) -> Error {
    if is_yaml(path) {
        let command = CommandLine::typed().flag("--variants", path).shown();
        return anyhow!(
            "{} is no program; if it names variants, try:\n  {command}",
            path.display()
        );
    }
    let (path, command) = (path.display(), CommandLine::typed().with_command("check").shown());
    anyhow!("{path}: {}; for saved answers, use `judge check`:\n  {command}", Unclear::NoProgram)
}

/// `judge hunt CASES PROGRAM`, as `judge run` takes them. `extra` are the operands after the first.
pub fn in_hunt(first: &Path, extra: &[PathBuf]) -> Option<Error> {
    let operands = [&[first.to_owned()], extra].concat();
    let cases = operands.iter().find(|it| !extra.is_empty() && !cases_at(it).is_empty());
    let Some(cases) = cases else { return command_for_program(&operands) };
    let command = CommandLine::typed().flag("--suite", cases).shown();
    Some(anyhow!("a hunt makes its own boards; to use this suite's settings, try:\n  {command}"))
}

/// Any slip in the operands of `judge check`.
pub fn in_check(paths: &[PathBuf], has_start: bool) -> Option<Error> {
    let (first, others) = paths.split_first()?;
    if has_start {
        return typed_moves(paths, &[]);
    }
    if let Some(slip) = swapped(first, others).or_else(|| bare_boards(paths)) {
        return Some(slip);
    }
    match &cases_at(first)[..] {
        [] => typed_moves(paths, &["--start", "START", "--goal", "GOAL"]),
        [_] => typed_moves(others, &[]),
        _ if CommandLine::typed().has_flag("--filter") => typed_moves(others, &[]),
        [first, ..] => typed_moves(others, &["--filter", &first.id]),
    }
}

/// `judge check START GOAL ...`
fn bare_boards(operands: &[PathBuf]) -> Option<Error> {
    let [start, goal, rest @ ..] = operands else { return None };
    let board = |word: &Path| word.to_str().filter(|_| !word.exists())?.parse().ok();
    UnsizedBoard::puzzle(&board(start)?, &board(goal)?, None).ok()?;
    let name_boards = |command: CommandLine| command.flag("--start", start).flag("--goal", goal);
    let command = match moves_in(rest) {
        Some(moves) => piped(&moves, &name_boards(reading_stdin(rest, &[]))),
        None => name_boards(CommandLine::typed()).shown(),
    };
    Some(anyhow!("boards are given with --start and --goal; try:\n  {command}"))
}

/// `flags` are those that the command lacks, to know which case the moves answer.
fn typed_moves(words: &[PathBuf], flags: &[&str]) -> Option<Error> {
    let moves = moves_in(words)?;
    let command = piped(&moves, &reading_stdin(words, flags));
    Some(anyhow!("there is no file `{moves}`; to judge that as the answer, try:\n  {command}"))
}

/// The words as one text, if they are no files but could be an answer.
fn moves_in(words: &[PathBuf]) -> Option<String> {
    const ANSWER_WORDS: [&str; 7] = ["up", "down", "left", "right", "no", "answer", "unsolvable"];
    let text = Vec::from_iter(words.iter().map(|word| word.to_string_lossy())).join(" ");
    let is_move = |word: &str| {
        ANSWER_WORDS.contains(&word)
            || word.chars().all(|letter| "udlr上下左右↑↓←→".contains(letter))
            || word.chars().all(|digit| digit.is_ascii_digit())
    };
    let lower = text.to_lowercase();
    let is_separator = |c: char| c.is_whitespace() || ",;->[]'\"".contains(c);
    let parts = Vec::from_iter(lower.split(is_separator).filter(|part| !part.is_empty()));
    let is_answer = !parts.is_empty() && parts.into_iter().all(is_move);
    (is_answer && !words.iter().any(|word| word.exists())).then_some(text)
}

fn without(words: &[PathBuf]) -> CommandLine {
    words.iter().fold(CommandLine::typed(), |command, word| command.replace(word, &[]))
}

/// The command with `flags` and `-` in place of `words`, of which there is at least one.
fn reading_stdin(words: &[PathBuf], flags: &[&str]) -> CommandLine {
    without(&words[1..]).replace(&words[0], &[flags, &["-"]].concat())
}

fn piped(text: &str, command: &CommandLine) -> String {
    format!("echo {} | {}", shell_words::quote(text), command.shown())
}
