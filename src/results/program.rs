//! What is recorded of a program, and of each of its runs.

use serde::{Deserialize, Serialize};

use crate::build::{NotBuilt, Program, Repair};
use crate::process::{Ending, Run};

/// Lines kept of the beginning of a stream, and again of its end.
const LINES_KEPT: usize = 8;
const CHARACTERS_KEPT: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct ProgramRecord {
    pub language: Option<String>,
    /// Its entry point within the submission.
    pub main: Option<String>,
    pub repairs: Vec<Repair>,
}

impl From<&Program<'_>> for ProgramRecord {
    fn from(program: &Program<'_>) -> ProgramRecord {
        ProgramRecord {
            language: program.language().map(str::to_owned),
            main: program.entry().map(str::to_owned),
            repairs: program.repairs().to_vec(),
        }
    }
}

impl From<&NotBuilt> for ProgramRecord {
    fn from(why: &NotBuilt) -> ProgramRecord {
        let NotBuilt::Failed { repairs, .. } = why else { return ProgramRecord::default() };
        ProgramRecord { repairs: repairs.clone(), ..ProgramRecord::default() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct RunRecord {
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub peak_memory_bytes: u64,
    /// Both are null where the judge stopped it.
    pub exit_code: Option<i32>,
    pub signal: Option<i32>,
}

impl From<&Run> for RunRecord {
    fn from(run: &Run) -> RunRecord {
        let seconds = |time: std::time::Duration| time.as_micros() as f64 / 1e6;
        RunRecord {
            cpu_seconds: seconds(run.usage.cpu),
            wall_seconds: seconds(run.usage.wall),
            peak_memory_bytes: run.usage.memory,
            exit_code: if let Ending::Exited(code) = run.ending { Some(code) } else { None },
            signal: if let Ending::Signalled(signal) = run.ending { Some(signal) } else { None },
        }
    }
}

/// What a program that failed, or its compiler, wrote. Long texts keep their beginning and end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Printed {
    /// What it was sent on stdin.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub input: String,
    /// Its stdout, or its output file.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub output: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub errors: String,
}

impl Printed {
    /// `fault` is the line of the output that the verdict points at.
    pub fn abridged(input: &str, output: &str, errors: &str, fault: Option<u32>) -> Printed {
        let (output, errors) =
            (abridged(output, fault.map(|it| it as usize)), abridged(errors, None));
        Printed { input: input.to_owned(), output, errors }
    }
}

fn abridged(text: &str, fault: Option<usize>) -> String {
    let count = text.trim_end().lines().count();
    let is_kept = |number: usize| {
        let is_at_an_end = number <= LINES_KEPT || number + LINES_KEPT > count;
        is_at_an_end
            || count <= 2 * LINES_KEPT + 1
            || fault.is_some_and(|it| it.abs_diff(number) <= LINES_KEPT / 2)
    };
    let (mut kept, mut last) = (Vec::new(), 0);
    for (number, line) in (1..).zip(text.trim_end().lines()).filter(|(number, _)| is_kept(*number))
    {
        kept.extend(
            (number > last + 1).then(|| format!("[{} lines not shown]", number - last - 1)),
        );
        kept.push(shortened(line));
        last = number;
    }
    kept.join("\n")
}

/// The line, or its beginning if it is long.
pub fn shortened(line: &str) -> String {
    match line.char_indices().nth(CHARACTERS_KEPT) {
        Some((cut, _)) => format!("{}...", &line[..cut]),
        None => line.to_owned(),
    }
}

/// `256 MiB`, `3.4 MiB`, `100 bytes`.
pub fn amount(bytes: u64) -> String {
    let units = [(1 << 30, "GiB"), (1 << 20, "MiB"), (1 << 10, "KiB")];
    let (size, unit) = units.into_iter().find(|(size, _)| bytes >= *size).unwrap_or((1, "bytes"));
    format!("{} {unit}", (bytes as f64 / size as f64 * 10.0).round() / 10.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_keeps_its_beginning_and_its_end() {
        let numbers = |range: std::ops::RangeInclusive<u32>| {
            range.map(|number| number.to_string()).collect::<Vec<_>>().join("\n")
        };
        assert_eq!(abridged(&numbers(1..=17), None), numbers(1..=17));
        let cut = format!("{}\n[84 lines not shown]\n{}", numbers(1..=8), numbers(93..=100));
        assert_eq!(abridged(&numbers(1..=100), None), cut);
        let around = format!("8\n[37 lines not shown]\n{}\n[38 lines", numbers(46..=54));
        assert!(abridged(&numbers(1..=100), Some(50)).contains(&around));
        assert_eq!(abridged(&"八".repeat(999), None), "八".repeat(200) + "...");
    }
}
