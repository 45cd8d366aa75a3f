//! A suite as a contest problem: a Kattis package, as DOMjudge, BAPCtools and problemtools read
//! it, or a folder for DMOJ's judge server. An error names a case that the format cannot hold.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, anyhow, ensure};
use maud::{DOCTYPE, Markup, html};
use tile_core::answer::{Asked, Directions};
use tile_core::verdict::{Accept, Optimum};
use tile_runner::digest;
use tile_runner::language::BuildOptions;
use tile_runner::process::Limits;

use super::package::{Carried, Package};
use crate::judge::SolvedCase;
use crate::lab::suite::{self, Case, Input, Settings, Stated};
use crate::report::html::prose;
use crate::words::counted;

const TITLE: &str = "Sliding Tiles";
const SAMPLES: usize = 2;
/// Kattis's default limit on the size of a submission.
const CODE_KIB: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KattisVersion {
    Legacy,
    Of2025,
}

struct Test {
    /// The path of its files, in the folder `sample` or `secret`, without their extension.
    name: String,
    /// The points of all the cases that have this input.
    points: f64,
    /// The case states its proven optimum, against which a validator checks the jury.
    case: Case,
    input: String,
    answer: String,
}

pub fn dmoj_package(cases: &[SolvedCase], judge: Carried) -> Result<Package> {
    let tests = tests(cases)?;
    let mut package = tests_and_validator(&tests, "", judge, "");
    let mut settings = String::from("checker: checker.py\ntest_cases:\n");
    for Test { name, points, .. } in &tests {
        settings += &format!("  - {{in: {name}.in, out: {name}.ans, points: {points}}}\n");
    }
    package.add("init.yml", settings);
    package.add("checker.py", include_str!("contest/checker.py"));
    Ok(package)
}

pub fn kattis_package(
    cases: &[SolvedCase],
    judge: Carried,
    version: KattisVersion,
) -> Result<Package> {
    let tests = tests(cases)?;
    let (validator, statement_folder) = match version {
        KattisVersion::Legacy => ("output_validators/tile_judge/", "problem_statement/"),
        KattisVersion::Of2025 => ("output_validator/", "statement/"),
    };
    let mut package = tests_and_validator(&tests, "data/", judge, validator);
    package.add_executable(format!("{validator}run"), include_str!("contest/run.sh"));

    let inputs = Vec::from_iter(tests.iter().map(|test| test.input.as_str()));
    let pairs = Vec::from_iter(tests.iter().flat_map(|test| [&test.input[..], &test.answer[..]]));
    let known_input = with_data(include_str!("contest/known_input.c"), &inputs);
    let replay = with_data(include_str!("contest/replay.c"), &pairs);
    let limits = loosest_limits(cases);
    package.add("problem.yaml", metadata(version, &digest::of(&inputs), limits, replay.len()));
    package.add("input_validators/known_input.c", known_input);
    package.add("submissions/accepted/replay.c", replay);
    package.add("submissions/wrong_answer/silent.c", include_str!("contest/silent.c"));
    package.add(format!("{statement_folder}problem.en.tex"), statement_in_tex(&tests));
    if version == KattisVersion::Legacy {
        // DOMjudge imports no TeX.
        package.add("problem.html", statement_in_html(&tests).into_string());
        package.add("domjudge-problem.ini", format!("timelimit = {}\n", limits.time.as_secs_f64()));
    }
    Ok(package)
}

/// What every format has: the tests in the folder `data`, and in the folder `validator` the judge
/// with its cases and its build script.
fn tests_and_validator(tests: &[Test], data: &str, judge: Carried, validator: &str) -> Package {
    let mut package = Package::default();
    for Test { name, input, answer, .. } in tests {
        package.add(format!("{data}{name}.in"), input.clone());
        package.add(format!("{data}{name}.ans"), answer.clone());
    }
    // BAPCtools allows no folder inside a validator's folder, so the cases are one list.
    let cases = suite::write::list(tests.iter().map(|test| &test.case));
    package.add(format!("{validator}cases.yaml"), cases);
    package.add_judge(validator, judge);
    package.add_executable(format!("{validator}build"), include_str!("contest/build.sh"));
    package
}

/// A test for each distinct input, from the simplest. The samples are short and not hidden.
fn tests(cases: &[SolvedCase]) -> Result<Vec<Test>> {
    let mut cases = distinct_inputs(cases)?;
    // A solved board shows little of the format, and an unsolvable one may take long.
    cases.sort_by_key(|(it, _)| it.optimum.moves().filter(|&n| n > 1).unwrap_or(usize::MAX));
    let width = cases.len().to_string().len();
    let mut samples_left = SAMPLES.min(cases.len() - 1);
    let mut tests = Vec::new();
    for (number, (solved, points)) in (1..).zip(cases) {
        let optimal = match solved.optimum {
            Optimum::Unsolvable => Some(Stated::Unsolvable),
            _ => solved.optimal().or(solved.optimum.stated()).map(Stated::Moves),
        };
        let case = Case { optimal, ..solved.case.clone() };
        let answer = solved.reference_answer().map_err(|why| anyhow!("{}: {why}", case.id))?;
        let is_sample = samples_left > 0 && !case.settings.hidden;
        samples_left -= usize::from(is_sample);
        let group = if is_sample { "sample" } else { "secret" };
        let name = format!("{group}/{number:0width$}{}", slug(&case.id));
        let (input, answer) = (case.stdin(), format!("{}\n", answer.trim_end()));
        tests.push(Test { name, points, case, input, answer });
    }
    Ok(tests)
}

/// The first case with each input, and the points of all the cases with that input. A validator
/// knows a case by its input alone, so cases that share an input must be judged alike.
fn distinct_inputs(cases: &[SolvedCase]) -> Result<Vec<(&SolvedCase, f64)>> {
    let mut distinct = Vec::new();
    let mut places = HashMap::new();
    for solved in cases {
        check_exportable(&solved.case)?;
        let place = *places.entry(solved.case.stdin()).or_insert_with(|| {
            distinct.push((solved, 0.0));
            distinct.len() - 1
        });
        let (first, points) = &mut distinct[place];
        *points += solved.case.settings.points;
        let [rules, first_rules] = [&solved.case, &first.case].map(|case| {
            let Settings { accept, answer, format, no_answer, hidden, rules, .. } = &*case.settings;
            (&case.puzzle, accept, answer, format, no_answer, hidden, rules)
        });
        let (first, id) = (&first.case.id, &solved.case.id);
        ensure!(
            rules == first_rules,
            "{first} and {id} give a program the same input but are judged differently, and a \
             validator could not tell them apart; remove one"
        );
    }
    Ok(distinct)
}

fn check_exportable(Case { id, settings, .. }: &Case) -> Result<()> {
    let Input { args, files, directory, env, .. } = &settings.input;
    ensure!(
        settings.search.is_none() && !settings.answer.is_about_search(),
        "{id}: a contest's validator cannot check a search; use `judge grade` for this case"
    );
    ensure!(
        args.is_empty() && files.is_empty() && settings.output.is_none(),
        "{id} uses arguments or files, but in a contest system a program has only stdin and \
         stdout; change its `input` and `output`"
    );
    let has_setup = directory.is_some() || !env.is_empty();
    ensure!(
        !has_setup && settings.extract.is_none() && settings.program == BuildOptions::default(),
        "{id} uses `program`, `extract`, `input.directory` or `input.env`, but a contest system \
         runs programs in its own way; remove those keys, or export for Gradescope"
    );
    Ok(())
}

/// The id as a name that the formats allow, with a hyphen before each word.
fn slug(id: &str) -> String {
    let words = id.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let slug: String = words.flat_map(|word| ["-", word]).collect();
    slug[..slug.len().min(100)].trim_end_matches('-').to_owned()
}

/// A package has one set of limits, and no right program may fail by them.
fn loosest_limits(cases: &[SolvedCase]) -> Limits {
    let loosest = cases.iter().map(|solved| solved.case.settings.limits).reduce(|a, b| Limits {
        time: a.time.max(b.time),
        memory: a.memory.max(b.memory),
        output: a.output.max(b.output),
    });
    loosest.unwrap_or_default()
}

/// The text of `problem.yaml`. Its UUID is cut from the `digest`, so the same tests keep their UUID.
fn metadata(version: KattisVersion, digest: &str, limits: Limits, replay_bytes: usize) -> String {
    let [a, b, c, d, e] = [0..8, 8..12, 13..16, 17..20, 20..32].map(|part| &digest[part]);
    let seconds = limits.time.as_secs_f64().ceil();
    let (heading, time) = match version {
        KattisVersion::Legacy => ("validation: custom", String::new()),
        KattisVersion::Of2025 => {
            ("problem_format_version: 2025-09", format!("  time_limit: {seconds:?}\n"))
        }
    };
    let [memory, output] = [limits.memory, limits.output].map(|bytes| bytes.div_ceil(1 << 20));
    let code = CODE_KIB.max(replay_bytes.div_ceil(1000));
    format!(
        "{heading}\nname: {TITLE}\nuuid: {a}-{b}-8{c}-8{d}-{e}\n\
         limits:\n{time}  memory: {memory}\n  output: {output}\n  code: {code}\n"
    )
}

/// A C program with `texts` in the place of its `DATA`.
fn with_data(source: &str, texts: &[&str]) -> String {
    let escaped = |byte: u8| match byte {
        b'\n' => "\\n".into(),
        b' ' | b'0'..=b'9' | b'a'..=b'z' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    let literal = |text: &&str| format!("\"{}\",", text.bytes().map(escaped).collect::<String>());
    source.replace("/* DATA */", &Vec::from_iter(texts.iter().map(literal)).join("\n    "))
}

/// The task, the input and the output of a plain statement, for the teacher to rewrite. What a
/// program reads or prints stands between backticks.
fn statement(tests: &[Test]) -> [String; 3] {
    let all = |holds: fn(&Settings) -> bool| tests.iter().all(|test| holds(&test.case.settings));
    let has_costs = all(|it| it.rules.has_costs());
    let aim = if all(|it| it.answer == Asked::Solvable) {
        "Decide whether there is a way"
    } else if all(|it| it.accept == Accept::Any) {
        "Find any way"
    } else if has_costs {
        "A move costs the number on its tile. Find a cheapest way"
    } else {
        "Find a shortest way"
    };
    let input = if all(|it| it.input == Input::default()) {
        "The start board and then the goal board, a row to a line. The blank is `0`."
    } else {
        "The puzzle, written as in the samples."
    };
    let answer = if all(|it| it.answer == Asked::Length) {
        if has_costs { "Print the cost." } else { "Print the number of moves." }
    } else if all(|it| it.rules.directions == Directions::Blank) {
        "Print the directions in which the blank moves, such as `ULD`, or the boards."
    } else if all(|it| it.rules.directions == Directions::Tile) {
        "Print the directions in which the tiles move, such as `ULD`, or the boards."
    } else {
        "Print the line `initial` and the start board. Then print the line `step 1` and the board \
         after the first move, and so on for each move."
    };
    let task = format!(
        "A board holds numbered tiles and one blank. In a move, the blank changes places with the \
         tile above it, below it, to its left or to its right. {aim} from the start board to \
         the goal board."
    );
    let limits = BTreeSet::from_iter(tests.iter().map(|test| test.case.settings.rules.max_depth));
    let within = match Vec::from_iter(limits)[..] {
        [Some(limit)] => format!(" within {}", counted(limit, "move")),
        _ => String::new(),
    };
    let output = if all(|it| it.answer == Asked::Solvable) {
        "Print `yes` or `no`.".into()
    } else {
        format!("{answer} If the goal cannot be reached{within}, print `no answer`.")
    };
    [task, input.into(), output]
}

/// The tools that typeset this add the samples themselves.
fn statement_in_tex(tests: &[Test]) -> String {
    let [task, input, output] = statement(tests).map(|text| {
        let parts = text.split('`').zip([("", ""), ("\\texttt{", "}")].into_iter().cycle());
        String::from_iter(parts.flat_map(|(part, (open, close))| [open, part, close]))
    });
    format!(
        "\\problemname{{{TITLE}}}\n\n{task}\n\n\
         \\section*{{Input}}\n\n{input}\n\n\\section*{{Output}}\n\n{output}\n"
    )
}

fn statement_in_html(tests: &[Test]) -> Markup {
    let [task, input, output] = statement(tests).map(|text| prose(&text));
    html! {
        (DOCTYPE)
        html lang="en" {
            head { meta charset="utf-8"; title { (TITLE) } }
            body {
                h1 { (TITLE) } p { (task) }
                h2 { "Input" } p { (input) }
                h2 { "Output" } p { (output) }
                @for sample in tests.iter().filter(|test| test.name.starts_with("sample/")) {
                    h2 { "Sample input" } pre { (sample.input) }
                    h2 { "Sample output" } pre { (sample.answer) }
                }
            }
        }
    }
}
