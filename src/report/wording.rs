//! Chooses the words that explain a verdict or a question, and say what to do next.

use tile_core::verdict::Verdict;

use crate::record::{CaseResult, Fault, QuestionKind};
use crate::texts::{Locale, text};

/// How a page shows a verdict.
pub struct VerdictStyle {
    /// Tells the verdicts apart without colour.
    pub sign: char,
    /// The CSS class that gives the colour.
    pub class: &'static str,
}

pub fn verdict_style(verdict: Verdict) -> VerdictStyle {
    use Verdict::*;
    let (sign, class) = match verdict {
        Accepted => ('✓', "good"),
        Suboptimal => ('≈', "near"),
        BadFormat => ('F', "near"),
        WrongStart => ('S', "bad"),
        IllegalMove => ('✗', "bad"),
        NotAtGoal => ('G', "bad"),
        FalseNoAnswer => ('N', "bad"),
        WrongLength => ('L', "bad"),
        WrongSearch => ('X', "bad"),
        WrongValue => ('V', "bad"),
        BuildFailed => ('B', "bad"),
        Crash => ('C', "bad"),
        TimeLimit => ('T', "bad"),
        MemoryLimit => ('M', "bad"),
        OutputLimit => ('O', "bad"),
        Missing => ('–', "none"),
        Skipped => ('·', "none"),
        Unreadable => ('?', "open"),
        Unproven => ('U', "open"),
        _ => ('!', "open"),
    };
    VerdictStyle { sign, class }
}

pub fn verdict_meaning(verdict: Verdict, locale: Locale) -> String {
    text!(locale, &format!("meaning-{verdict}"))
}

/// How to fix a failure. Returns `None` if the program is not at fault, or if an earlier failure
/// is the cause.
pub fn failure_remedy(result: &CaseResult, locale: Locale) -> Option<String> {
    use Verdict::*;
    let is_silent = result.printed.as_ref().is_some_and(|printed| printed.output.trim().is_empty());
    Some(match result.verdict {
        _ if result.evidence.fault == Some(Fault::Backwards) => text!(locale, "remedy-backwards"),
        _ if result.evidence.fault == Some(Fault::OppositeDirections) => {
            text!(locale, "remedy-opposite-directions")
        }
        Suboptimal => text!(locale, "remedy-suboptimal"),
        WrongStart => text!(locale, "remedy-wrong-start"),
        IllegalMove => text!(locale, "remedy-illegal-move"),
        NotAtGoal if !result.solvable => text!(locale, "remedy-path-on-unsolvable"),
        NotAtGoal => text!(locale, "remedy-not-at-goal"),
        FalseNoAnswer => text!(locale, "remedy-false-no-answer"),
        WrongLength => text!(locale, "remedy-wrong-length"),
        WrongSearch => text!(locale, "remedy-wrong-search"),
        WrongValue => text!(locale, "remedy-wrong-value"),
        Unreadable if is_silent => text!(locale, "remedy-silent"),
        Unreadable | BadFormat => text!(locale, "remedy-format"),
        Missing => text!(locale, "remedy-missing"),
        BuildFailed => text!(locale, "remedy-build-failed"),
        Crash => text!(locale, "remedy-crash"),
        TimeLimit | MemoryLimit if !result.solvable => text!(locale, "remedy-limit-on-unsolvable"),
        TimeLimit | MemoryLimit => text!(locale, "remedy-limit"),
        OutputLimit => text!(locale, "remedy-output-limit"),
        _ => return None,
    })
}

/// How a teacher usually settles this kind of question.
pub fn question_remedy(kind: QuestionKind) -> &'static str {
    use QuestionKind::*;
    match kind {
        NothingToJudge => "Type the answers under `cases`, or give a `score`.",
        UnclearEntryPoint => {
            "Name the file to run as `main`. Where the suite asks for several programs, `main` \
             stands only for a missing one."
        }
        TypedAnswersBesideProgram => "To grade the typed answers, name their file as `main`.",
        OverlookedWork | UnknownHeading => {
            "Look at what was left out, and then give points or `confirmed: true`."
        }
        Identity => {
            "Give --layout, or rename the files. If only this student made it, give `confirmed: true`."
        }
        OutdatedDecision => {
            "Check the decision again, and keep it in `judge review` or edit its entry."
        }
        OutdatedResults => "Run `judge grade` again, without --only.",
        UnreadPage | MissingPage => {
            "Look for the page. Scan it again, type the case's `answer`, or give `confirmed: true`."
        }
        Handwriting => {
            "Compare it with the page in `judge review`, or give the case's `answer` or `points`."
        }
        JudgeError => "Fix the cause, and grade again.",
        Unproven => "Raise `max_nodes`, or state the case's `optimal`.",
        Unreadable => "Type what was meant as the case's `answer`, or give its `points`.",
        KnownCrash => "If this machine is the cause, fix it and grade again.",
        Refused => "Grant the file with --allow-read, or give a `score` or `confirmed: true`.",
        Slow => "Raise the limit for everyone, or give `confirmed: true`.",
        StoppedAfterAnswer => {
            "If the answer should count, give the cases' `points`. Otherwise give `confirmed: true`."
        }
        ShallowStandIn => {
            "If the easier boards will do, give `confirmed: true`. Otherwise give the cases' `points`."
        }
        SharedProgram => {
            "Give `points` to the cases that the program was not written for, or `confirmed: true`."
        }
        SavedOutput => {
            "Read the code, and give a `score` or `confirmed: true`. To grade what the code prints, \
             name the notebook as `main`."
        }
        ProposedOverride => {
            "Copy the override under the student's name, or grade with --adapt or --adapt=best."
        }
        Mismatched => "Give the `input` that the program expects, a `score`, or `confirmed: true`.",
    }
}

/// `It explains 2 failures: one, two`, unless a diagnosis has no `cases`. Names at `most` cases.
pub fn explained(cases: &[String], most: usize, locale: Locale) -> Option<String> {
    let (count, more) = (cases.len(), cases.len().saturating_sub(most));
    let named = locale.list(&cases[..count - more]);
    (count > 0).then(|| text!(locale, "page-explains", count = count, cases = named, more = more))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// `Verdict` is non-exhaustive, so the compiler would let a new one pass for `judge-error`.
    #[test]
    fn every_verdict_has_a_sign_of_its_own() {
        let schema = schemars::schema_for!(Verdict).to_value();
        let verdicts = schema["oneOf"].as_array().unwrap();
        let sign = |variant: &serde_json::Value| {
            verdict_style(serde_json::from_value(variant["const"].clone()).unwrap()).sign
        };
        assert_eq!(BTreeSet::from_iter(verdicts.iter().map(sign)).len(), verdicts.len());
    }
}
