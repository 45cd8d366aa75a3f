//! A plain statement, for the teacher to make their own.

use maud::{DOCTYPE, html};
use tile_core::answer::Asked;
use tile_core::verdict::Accept;

use crate::export::contest_tests::ContestTest;
use crate::lab::suite::{Input, Settings};

pub const TITLE: &str = "Sliding Tiles";

/// Its texts have what a program reads or prints between backticks.
pub struct ProblemStatement {
    task: String,
    input: &'static str,
    output: String,
}

impl ProblemStatement {
    pub fn of(tests: &[ContestTest]) -> ProblemStatement {
        let all =
            |holds: fn(&Settings) -> bool| tests.iter().all(|test| holds(&test.case.settings));
        let path = if all(|settings| settings.accept == Accept::Any) {
            "any way"
        } else {
            "a shortest way"
        };
        let input = if all(|settings| settings.input == Input::default()) {
            "The start board and then the goal board, a row to a line. The blank is `0`."
        } else {
            "The puzzle, written as in the samples."
        };
        let answer = if all(|settings| settings.answer == Asked::Length) {
            "Print the number of moves."
        } else {
            "Print the line `initial` and the start board. Then print the line `step 1` and the \
             board after the first move, and so on for each move."
        };
        let task = format!(
            "A board holds numbered tiles and one blank. In a move, the blank changes places with \
             the tile above it, below it, to its left or to its right. Find {path} from the start \
             board to the goal board."
        );
        let output = format!("{answer} If the goal cannot be reached, print `no answer`.");
        ProblemStatement { task, input, output }
    }

    /// The tools that typeset this add the samples themselves.
    pub fn tex(&self) -> String {
        let [task, input, output] = [&self.task, self.input, &self.output].map(|text: &str| {
            let typeset = |(part, is_code): (&str, bool)| {
                if is_code { format!("\\texttt{{{part}}}") } else { part.to_owned() }
            };
            parts(text).map(typeset).collect::<String>()
        });
        format!(
            "\\problemname{{{TITLE}}}\n\n{task}\n\n\
             \\section*{{Input}}\n\n{input}\n\n\\section*{{Output}}\n\n{output}\n"
        )
    }

    /// DOMjudge imports no TeX.
    pub fn html(&self, tests: &[ContestTest]) -> String {
        let paragraph = |text| {
            html! {
                p { @for (part, is_code) in parts(text) { @if is_code { code { (part) } } @else { (part) } } }
            }
        };
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head { meta charset="utf-8"; title { (TITLE) } }
                body {
                    h1 { (TITLE) } (paragraph(&self.task))
                    h2 { "Input" } (paragraph(self.input))
                    h2 { "Output" } (paragraph(&self.output))
                    @for sample in tests.iter().filter(|test| test.is_sample) {
                        h2 { "Sample input" } pre { (sample.input) }
                        h2 { "Sample output" } pre { (sample.answer) }
                    }
                }
            }
        };
        page.into_string()
    }
}

/// The text's parts, each with whether it stood between backticks.
fn parts(text: &str) -> impl Iterator<Item = (&str, bool)> {
    text.split('`').zip([false, true].into_iter().cycle())
}
