//! Verdicts and diagnoses in the words that a student reads.

use maud::{Markup, html};
use tile_core::verdict::Verdict;

use crate::record::DiagnosisCode;
use crate::report::text::visible;

/// How a page shows a verdict.
pub struct VerdictStyle {
    /// It tells verdicts apart without colour.
    pub sign: char,
    /// The CSS class that colours it.
    pub class: &'static str,
    pub meaning: &'static str,
}

pub fn style(verdict: Verdict) -> VerdictStyle {
    use Verdict::*;
    let (sign, class, meaning) = match verdict {
        Accepted => ('✓', "good", "The answer is right."),
        Suboptimal => ('≈', "near", "The path reaches the goal, but a shorter one exists."),
        BadFormat => ('F', "near", "The answer is right, but not written as the lab demands."),
        WrongStart => ('S', "bad", "The path begins at another board than the one given."),
        IllegalMove => ('✗', "bad", "A step does not slide one tile into the blank beside it."),
        NotAtGoal => ('G', "bad", "Every move is legal, but the path does not end at the goal."),
        FalseNoAnswer => ('N', "bad", "The answer says that no path exists, but one does."),
        WrongLength => ('L', "bad", "The number of moves is not that of a shortest path."),
        WrongSearch => ('X', "bad", "The search that was asked for does not expand these boards."),
        WrongValue => ('V', "bad", "A value of g, h or f is wrong."),
        BuildFailed => ('B', "bad", "The program could not be compiled or started."),
        Crash => ('C', "bad", "The program stopped with an error before it had answered."),
        TimeLimit => ('T', "bad", "The program ran out of time."),
        MemoryLimit => ('M', "bad", "The program ran out of memory."),
        OutputLimit => ('O', "bad", "The program wrote more than is allowed."),
        Missing => ('–', "none", "No answer to this case was found."),
        Skipped => {
            ('·', "none", "The program was not run, as it ran out of time on easier boards.")
        }
        Unreadable => ('?', "open", "The judge could not find one clear answer in the text."),
        Unproven => ('U', "open", "The judge found no fault, but cannot prove the answer right."),
        _ => ('!', "open", "The judge could not do its job, through no fault of yours."),
    };
    VerdictStyle { sign, class, meaning }
}

pub fn cause_title(code: DiagnosisCode) -> &'static str {
    match code {
        DiagnosisCode::IgnoresInput => "the board that was given is not the one that is solved",
        DiagnosisCode::PrintsSearchOrder => "the boards that were searched are given as the path",
        DiagnosisCode::RowWrap => "the blank moves off one edge and comes back at the other",
        DiagnosisCode::FixedGoal => "the paths lead to another goal",
        DiagnosisCode::WrongParity => "the test for unsolvable boards is wrong",
        DiagnosisCode::NeverExits => "the program goes on after it has answered",
        DiagnosisCode::NotShortestSearch => "the paths are much longer than they need to be",
        DiagnosisCode::Overestimates => "some paths take a detour",
        DiagnosisCode::GivesUp => "boards that need many moves are given up",
        DiagnosisCode::TooSlow => "the search is too slow for boards that need many moves",
        DiagnosisCode::StartIsGoal => "a board that is solved already is not recognised",
        DiagnosisCode::NoParityCheck => "unsolvable boards are not recognised",
        DiagnosisCode::CountsBlank => "the heuristic counts the blank as a tile",
        DiagnosisCode::IgnoresG => "the search goes by h alone",
        DiagnosisCode::ExpandsTwice => "a board is expanded twice",
        DiagnosisCode::MakesNoMove => "every path stops at the start board",
    }
}

/// A diagnosis speaks of source code. This stands in its place where answers were handed in.
pub fn advice_without_a_program(code: DiagnosisCode) -> &'static str {
    match code {
        DiagnosisCode::IgnoresInput => "Begin each path at the start board of its own case.",
        DiagnosisCode::PrintsSearchOrder => "List only the boards on the way from start to goal.",
        DiagnosisCode::RowWrap => "At the end of a row, the blank cannot move on to another row.",
        DiagnosisCode::FixedGoal => "Compare the last board of each path with its case's goal.",
        DiagnosisCode::NotShortestSearch | DiagnosisCode::Overestimates => {
            "Step through your path beside a shortest one, to see where the two part."
        }
        DiagnosisCode::WrongParity | DiagnosisCode::GivesUp | DiagnosisCode::NoParityCheck => {
            "Only the parity of the start and of the goal shows whether a path exists."
        }
        DiagnosisCode::CountsBlank => "Leave the blank out when you work out h.",
        DiagnosisCode::IgnoresG => "Always expand a board with the least g + h.",
        DiagnosisCode::ExpandsTwice => "Pass over a board that you have expanded before.",
        _ => "Compare your answer with the evidence below.",
    }
}

/// One of the judge's sentences, with what stands between backticks set as code.
pub fn prose(sentence: &str) -> Markup {
    let sentence = visible(sentence);
    // A quotation that holds a backtick of its own leaves one unpaired.
    if sentence.matches('`').count() % 2 == 1 {
        return html! { (sentence) };
    }
    html! {
        @for (index, part) in sentence.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paired_backticks_become_code_and_stay_text() {
        assert_eq!(prose("print `<no>` here").into_string(), "print <code>&lt;no&gt;</code> here");
        assert_eq!(prose("`a`b`").into_string(), "`a`b`");
    }
}
