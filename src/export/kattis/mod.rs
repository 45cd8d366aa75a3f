//! Kattis problem packages, as DOMjudge, BAPCtools and problemtools read them.

mod statement;

use statement::ProblemStatement;
use tile_runner::digest;
use tile_runner::process::Limits;

use super::contest_tests::{self, ContestTest};
use super::package::{Carried, Package};
use crate::judge::SolvedCase;
use crate::lab::suite;

/// The exit codes of a validator. Any other is its own failure.
pub const ACCEPTED: u8 = 42;
pub const REJECTED: u8 = 43;
pub const JUDGE_MESSAGE: &str = "judgemessage.txt";
pub const TEAM_MESSAGE: &str = "teammessage.txt";

/// The format's own limit on a submission's size.
const CODE_KIB: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    Legacy,
    Of2025,
}

/// The error names a case that the format cannot hold.
pub fn package(
    solved_cases: &[SolvedCase],
    judge: Carried,
    version: Version,
) -> Result<Package, String> {
    let tests = contest_tests::tests(solved_cases)?;
    let (validator, statement_folder) = match version {
        Version::Legacy => ("output_validators/tile_judge/", "problem_statement/"),
        Version::Of2025 => ("output_validator/", "statement/"),
    };
    let mut package = Package::default();
    for ContestTest { name, input, answer, .. } in &tests {
        package.add(format!("data/{name}.in"), input.clone());
        package.add(format!("data/{name}.ans"), answer.clone());
    }
    // BAPCtools allows no folder in a validator's, so the cases are one list.
    package.add(
        format!("{validator}cases.yaml"),
        suite::write::list(tests.iter().map(|test| &test.case)),
    );
    package.add_judge(validator, judge);
    package.add_build_script(validator);
    package.add_executable(format!("{validator}run"), include_str!("run.sh"));

    let inputs: Vec<&str> = tests.iter().map(|test| test.input.as_str()).collect();
    package.add("input_validators/known_input.c", filled(include_str!("known_input.c"), &inputs));
    let pairs: Vec<&str> =
        tests.iter().flat_map(|test| [&test.input[..], &test.answer[..]]).collect();
    let replay = filled(include_str!("replay.c"), &pairs);
    let limits = loosest_limits(solved_cases);
    let identity = digest::of(&inputs);
    package.add("problem.yaml", metadata(version, &identity, limits, replay.len()));
    package.add("submissions/accepted/replay.c", replay);
    package.add("submissions/wrong_answer/silent.c", include_str!("silent.c"));
    let statement = ProblemStatement::of(&tests);
    package.add(format!("{statement_folder}problem.en.tex"), statement.tex());
    if version == Version::Legacy {
        package.add("problem.html", statement.html(&tests));
        package.add("domjudge-problem.ini", format!("timelimit = {}\n", limits.time.as_secs_f64()));
    }
    Ok(package)
}

/// A package has one set of limits, and no right program may fail by it.
fn loosest_limits(solved_cases: &[SolvedCase]) -> Limits {
    let each = solved_cases.iter().map(|solved_case| solved_case.case.settings.limits);
    let loosest = each.reduce(|a, b| Limits {
        time: a.time.max(b.time),
        memory: a.memory.max(b.memory),
        output: a.output.max(b.output),
    });
    loosest.unwrap_or_default()
}

/// `identity` is a digest in hexadecimal, from which the same tests always get the same UUID.
fn metadata(version: Version, identity: &str, limits: Limits, replay_bytes: usize) -> String {
    let part = |from: usize, to: usize| &identity[from..to];
    let uuid = format!(
        "{}-{}-8{}-8{}-{}",
        part(0, 8),
        part(8, 12),
        part(13, 16),
        part(17, 20),
        part(20, 32)
    );
    let (heading, time) = match version {
        Version::Legacy => ("validation: custom", String::new()),
        Version::Of2025 => (
            "problem_format_version: 2025-09",
            format!("  time_limit: {:?}\n", limits.time.as_secs_f64().ceil()),
        ),
    };
    let [memory, output] = [limits.memory, limits.output].map(|bytes| bytes.div_ceil(1 << 20));
    let code = CODE_KIB.max(replay_bytes.div_ceil(1000));
    format!(
        "{heading}\nname: {}\nuuid: {uuid}\nlimits:\n{time}  memory: {memory}\n  output: {output}\n  code: {code}\n",
        statement::TITLE
    )
}

/// A C program with `texts` in the place of its `DATA`.
fn filled(source: &str, texts: &[&str]) -> String {
    let escaped = |byte: u8| match byte {
        b'\n' => "\\n".into(),
        b' ' | b'0'..=b'9' | b'a'..=b'z' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    let literal = |text: &&str| format!("\"{}\",", text.bytes().map(escaped).collect::<String>());
    source.replace("/* DATA */", &Vec::from_iter(texts.iter().map(literal)).join("\n    "))
}
