//! Finds what went wrong in the errors that a program printed.

use super::printed::shortened;

/// The words of the exception that ended a program, without the name of its type.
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

/// The line of a traceback that says what went wrong.
pub fn error_line(stderr: &str) -> Option<String> {
    last_error(stderr).map(|line| shortened(line.trim()))
}

fn last_error(stderr: &str) -> Option<&str> {
    let marks = ["Error", "Exception", "panicked", "terminate called", "Assertion", "overflow"];
    let lines = || stderr.trim_end().lines().rev();
    let names_an_error = |line: &&str| {
        !line.starts_with([' ', '\t']) && marks.iter().any(|mark| line.contains(mark))
    };
    lines().find(names_an_error).or_else(|| lines().next())
}
