//! A suite's cases as the test data of a package.

use std::collections::HashMap;

use crate::grade::Problem;
use crate::suite::{Case, Stated};

const SAMPLES: usize = 2;

pub struct Test {
    /// Below `data/`, without an ending.
    pub name: String,
    /// It states its proven optimum, against which a validator checks the jury.
    pub case: Case,
    pub input: String,
    pub answer: String,
}

/// One for each distinct input, from the simplest. The samples are short and not hidden.
pub fn tests(problems: &[Problem]) -> Result<Vec<Test>, String> {
    let mut problems = distinct(problems)?;
    // A solved board shows little of the format, and an unsolvable one may take long.
    problems.sort_by_key(|it| it.optimum.moves().filter(|&moves| moves > 1).unwrap_or(usize::MAX));
    let width = problems.len().to_string().len();
    let mut samples_left = SAMPLES.min(problems.len() - 1);
    let mut tests = Vec::new();
    for (number, problem) in (1..).zip(problems) {
        let optimal = Some(problem.optimum.moves().map_or(Stated::Unsolvable, Stated::Moves));
        let case = Case { optimal, ..problem.case.clone() };
        let answer = problem.reference_answer().map_err(|why| format!("{}: {why}", case.id))?;
        let is_sample = samples_left > 0 && !case.settings.hidden;
        samples_left -= usize::from(is_sample);
        let group = if is_sample { "sample" } else { "secret" };
        let name = format!("{group}/{number:0width$}{}", slug(&case.id));
        let answer = format!("{}\n", answer.trim_end());
        tests.push(Test { name, input: case.stdin(), case, answer });
    }
    Ok(tests)
}

/// A validator knows a case by its input alone, so cases that share one must be judged alike.
fn distinct(problems: &[Problem]) -> Result<Vec<&Problem>, String> {
    let mut kept: Vec<&Problem> = Vec::new();
    let mut places = HashMap::new();
    for problem in problems {
        let Case { id, puzzle, settings, .. } = &problem.case;
        let input = &settings.input;
        if !input.args.is_empty() || !input.files.is_empty() || settings.output.is_some() {
            return Err(format!(
                "{id} uses arguments or files, but in a Kattis package a program has only stdin \
                 and stdout; change its `input` and `output`"
            ));
        }
        let place = *places.entry(problem.case.stdin()).or_insert(kept.len());
        let Some(Problem { case: twin, .. }) = kept.get(place) else {
            kept.push(problem);
            continue;
        };
        let [ours, theirs] = [settings, &twin.settings]
            .map(|it| (it.accept, it.answer, it.format, &it.no_answer, it.hidden));
        if *puzzle != twin.puzzle || ours != theirs {
            return Err(format!(
                "{} and {id} give a program the same input but are judged otherwise, and a Kattis \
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
