//! A suite's cases as the test data of a contest system.

use std::collections::HashMap;

use tile_runner::language::BuildOptions;

use crate::judge::SolvedCase;
use crate::lab::suite::{Case, Stated};

const SAMPLES: usize = 2;

pub struct ContestTest {
    /// Its path, in the folder `sample` or `secret`, without an ending.
    pub name: String,
    pub is_sample: bool,
    /// The points of all the cases that have its input.
    pub points: f64,
    /// The case states its proven optimum, against which a validator checks the jury.
    pub case: Case,
    pub input: String,
    pub answer: String,
}

/// One for each distinct input, from the simplest. The samples are short and not hidden.
pub fn tests(solved_cases: &[SolvedCase]) -> Result<Vec<ContestTest>, String> {
    let mut points_by_input: HashMap<String, f64> = HashMap::new();
    for SolvedCase { case, .. } in solved_cases {
        if case.settings.search.is_some() || case.settings.answer.is_about_search() {
            return Err(format!(
                "{}: a contest's validator cannot check a search; use `judge grade` for this case",
                case.id
            ));
        }
        *points_by_input.entry(case.stdin()).or_default() += case.settings.points;
    }
    let mut solved_cases = distinct(solved_cases)?;
    // A solved board shows little of the format, and an unsolvable one may take long.
    solved_cases.sort_by_key(|solved| {
        solved.optimum.moves().filter(|&moves| moves > 1).unwrap_or(usize::MAX)
    });
    let width = solved_cases.len().to_string().len();
    let mut samples_left = SAMPLES.min(solved_cases.len() - 1);
    let mut tests = Vec::new();
    for (number, solved_case) in (1..).zip(solved_cases) {
        let optimal = Some(solved_case.optimum.moves().map_or(Stated::Unsolvable, Stated::Moves));
        let case = Case { optimal, ..solved_case.case.clone() };
        let answer = solved_case.reference_answer().map_err(|why| format!("{}: {why}", case.id))?;
        let is_sample = samples_left > 0 && !case.settings.hidden;
        samples_left -= usize::from(is_sample);
        let group = if is_sample { "sample" } else { "secret" };
        let name = format!("{group}/{number:0width$}{}", slug(&case.id));
        let answer = format!("{}\n", answer.trim_end());
        let input = case.stdin();
        let points = points_by_input[&input];
        tests.push(ContestTest { name, is_sample, points, case, input, answer });
    }
    Ok(tests)
}

/// A validator knows a case by its input alone, so cases that share one must be judged alike.
fn distinct(solved_cases: &[SolvedCase]) -> Result<Vec<&SolvedCase>, String> {
    let mut kept: Vec<&SolvedCase> = Vec::new();
    let mut places = HashMap::new();
    for solved_case in solved_cases {
        let Case { id, puzzle, settings, .. } = &solved_case.case;
        let input = &settings.input;
        if !input.args.is_empty() || !input.files.is_empty() || settings.output.is_some() {
            return Err(format!(
                "{id} uses arguments or files, but in a contest system a program has only stdin \
                 and stdout; change its `input` and `output`"
            ));
        }
        let has_setup = input.directory.is_some() || !input.env.is_empty();
        if has_setup || settings.extract.is_some() || settings.program != BuildOptions::default() {
            return Err(format!(
                "{id} uses `program`, `extract`, `input.directory` or `input.env`, but a contest \
                 system runs programs in its own way; remove those keys, or export for Gradescope"
            ));
        }
        let place = *places.entry(solved_case.case.stdin()).or_insert(kept.len());
        let Some(SolvedCase { case: twin, .. }) = kept.get(place) else {
            kept.push(solved_case);
            continue;
        };
        let [ours, theirs] = [settings, &twin.settings]
            .map(|own| (own.accept, own.answer, own.format, &own.no_answer, own.hidden));
        if *puzzle != twin.puzzle || ours != theirs {
            return Err(format!(
                "{} and {id} give a program the same input but are judged otherwise, and a \
                 validator could not tell them apart; remove one",
                twin.id
            ));
        }
    }
    Ok(kept)
}

/// The id as the format allows names, each word after a hyphen.
fn slug(id: &str) -> String {
    let words = id.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let slug: String = words.flat_map(|word| ["-", word]).collect();
    slug[..slug.len().min(100)].trim_end_matches('-').to_owned()
}
