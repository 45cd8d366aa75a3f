//! A plain statement, for the teacher to make their own.

use super::data::Test;
use crate::answer::Asked;
use crate::suite::{Input, Settings};
use crate::verdict::Accept;

pub const TITLE: &str = "Sliding Tiles";

pub fn tex(tests: &[Test]) -> String {
    let all = |holds: fn(&Settings) -> bool| tests.iter().all(|test| holds(&test.case.settings));
    let input = match all(|it| it.input == Input::default()) {
        true => "The start board and then the goal board, a row to a line. The blank is $0$.",
        false => "The puzzle, written as in the samples.",
    };
    let path = match all(|it| it.accept == Accept::Any) {
        true => "any way",
        false => "a shortest way",
    };
    let output = match all(|it| it.answer == Asked::Length) {
        true => "Print the number of moves.",
        false => {
            "Print the line \\texttt{initial} and the start board. Then, for each move $k$, print \
             the line \\texttt{step}~$k$ and the board after that move."
        }
    };
    format!(
        "\\problemname{{{TITLE}}}\n\n\
         A board holds numbered tiles and one blank. In a move, the blank changes places with the \
         tile above it, below it, to its left or to its right.\n\
         Find {path} from the start board to the goal board.\n\n\
         \\section*{{Input}}\n\n{input}\n\n\
         \\section*{{Output}}\n\n{output}\n\
         If the goal cannot be reached, print \\texttt{{no answer}}.\n"
    )
}
