//! Shortens what a failed run printed, and finds the error in it.

use tile_core::answer::NO_ANSWER;
use tile_core::puzzle::Puzzle;
use tile_runner::digest;

use crate::record::Printed;
use crate::texts::{Locale, text};

/// Lines kept of the beginning of a stream, and again of its end.
const LINES_KEPT: usize = 8;
const CHARACTERS_KEPT: usize = 200;

/// Returns the record of a failed run. Its facts come from the whole text, before that is
/// shortened. `fault` is the line of the output that the verdict points at.
pub fn printed(
    puzzle: &Puzzle,
    input: &str,
    output: &str,
    errors: &str,
    fault: Option<u32>,
    locale: Locale,
) -> Printed {
    let (start, goal) = (puzzle.start().tiles(), puzzle.goal().tiles());
    let ends_with_goal = |text| tiles(text).rev().take(goal.len()).eq(goal.iter().rev().copied());
    let (whole_errors, errors) = (errors.trim_end(), abridged(errors, None, locale));
    Printed {
        input: input.to_owned(),
        output: abridged(output, fault.map(|line| line as usize), locale),
        errors_digest: (errors != whole_errors).then(|| digest::of_bytes(whole_errors.as_bytes())),
        errors,
        digest: digest::of_bytes(output.trim_end().as_bytes()),
        echoes_input: tiles(output).eq(start.iter().copied())
            || tiles(output).eq([start, goal].concat()),
        takes_back_goal: output.trim_end().strip_suffix(NO_ANSWER).is_some_and(ends_with_goal),
    }
}

/// Returns the numbers in a text that could be tiles.
fn tiles(text: &str) -> impl DoubleEndedIterator<Item = u8> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok())
}

fn abridged(text: &str, fault: Option<usize>, locale: Locale) -> String {
    let count = text.trim_end().lines().count();
    let is_kept = |number: usize| {
        let is_at_an_end = number <= LINES_KEPT || number + LINES_KEPT > count;
        is_at_an_end
            || count <= 2 * LINES_KEPT + 1
            || fault.is_some_and(|fault| fault.abs_diff(number) <= LINES_KEPT / 2)
    };
    let (mut kept, mut last) = (Vec::new(), 0);
    for (number, line) in (1..).zip(text.trim_end().lines()).filter(|(number, _)| is_kept(*number))
    {
        if number > last + 1 {
            kept.push(text!(locale, "lines-not-shown", lines = number - last - 1));
        }
        kept.push(shortened(line));
        last = number;
    }
    kept.join("\n")
}

/// Returns the line, or its beginning if it is long.
fn shortened(line: &str) -> String {
    match line.char_indices().nth(CHARACTERS_KEPT) {
        Some((cut, _)) => format!("{}...", &line[..cut]),
        None => line.to_owned(),
    }
}

/// Returns the message of the exception that ended a program, without the name of its type.
pub fn exception_message(stderr: &str) -> Option<&str> {
    let lines = || stderr.trim_end().lines();
    // C++ and Rust print the message on a line of its own.
    let of_cpp = lines().find_map(|line| line.trim().strip_prefix("what():"));
    let of_rust = || lines().skip_while(|line| !line.contains("panicked at")).nth(1);
    let after_type =
        |line| ["Error:", "Exception:"].iter().find_map(|name| str::split_once(line, name));
    of_cpp.or_else(of_rust).or_else(|| {
        let line = last_error(stderr)?;
        Some(after_type(line).map_or(line, |(_, message)| message))
    })
}

/// Returns the line of a traceback that says what went wrong.
pub fn error_line(stderr: &str) -> Option<String> {
    last_error(stderr).map(|line| shortened(line.trim()))
}

fn last_error(stderr: &str) -> Option<&str> {
    let marks = ["Error", "Exception", "panicked", "terminate called", "Assertion", "overflow"];
    let lines = || stderr.trim_end().lines().rev();
    let names_an_error = |line: &&str| {
        !line.starts_with([' ', '\t']) && marks.iter().any(|mark| line.contains(mark))
    };
    let error = lines().find(names_an_error).or_else(|| lines().next())?;
    // Rust gives the place of a panic on one line, and its reason on the next.
    let is_only_a_place = error.contains("panicked at") && error.ends_with(':');
    lines().take_while(|line| *line != error).last().filter(|_| is_only_a_place).or(Some(error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_of_a_panic_is_its_reason() {
        let stderr = "thread 'main' panicked at a.rs:1:9:\nindex out of bounds\nnote: run with";
        assert_eq!(error_line(stderr).unwrap(), "index out of bounds");
    }

    #[test]
    fn a_long_text_keeps_its_beginning_and_its_end() {
        let numbers = |range: std::ops::RangeInclusive<u32>| {
            range.map(|number| number.to_string()).collect::<Vec<_>>().join("\n")
        };
        let abridged = |text: &str, fault| abridged(text, fault, Locale::En);
        assert_eq!(abridged(&numbers(1..=17), None), numbers(1..=17));
        let cut = format!("{}\n[84 lines not shown]\n{}", numbers(1..=8), numbers(93..=100));
        assert_eq!(abridged(&numbers(1..=100), None), cut);
        let around = format!("8\n[37 lines not shown]\n{}\n[38 lines", numbers(46..=54));
        assert!(abridged(&numbers(1..=100), Some(50)).contains(&around));
        assert_eq!(abridged(&"八".repeat(999), None), "八".repeat(200) + "...");
    }
}
