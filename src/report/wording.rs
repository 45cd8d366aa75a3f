//! Chooses the words that explain a verdict or a question, and say what to do next.

use tile_core::verdict::Verdict;

use crate::record::{AnswerRules, CaseResult, Fault, QuestionKind};
use crate::texts::{Locale, text};

/// How Java, Python, Rust and JavaScript say that the stack is full.
const DEEP_RECURSION: [&str; 4] =
    ["StackOverflowError", "RecursionError", "stack overflow", "Maximum call stack"];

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
pub fn failure_remedy(rules: &AnswerRules, result: &CaseResult, locale: Locale) -> Option<String> {
    use Verdict::*;
    let is_silent = result.printed.as_ref().is_some_and(|printed| printed.output.trim().is_empty());
    let errors = result.printed.as_ref().map_or("", |printed| &printed.errors);
    let has_signal = result.run.as_ref().is_some_and(|run| run.signal.is_some());
    let is_past_limit = rules.path.max_depth.is_some_and(|limit| result.moves > Some(limit));
    let key = match (result.verdict, result.evidence.fault) {
        (_, Some(Fault::Backwards)) => "remedy-backwards",
        (_, Some(Fault::OppositeDirections)) => "remedy-opposite-directions",
        (Accepted | Skipped | Unproven | JudgeError, _) => return None,
        (Suboptimal | WrongLength, _) if result.cost.is_some() => "remedy-costs",
        (WrongSearch, _) if is_past_limit => "remedy-past-limit",
        (WrongValue, _) if rules.asks_solvable => "remedy-false-solvable",
        (NotAtGoal, _) if !result.solvable => "remedy-path-on-unsolvable",
        (TimeLimit | MemoryLimit, _) if !result.solvable => "remedy-limit-on-unsolvable",
        (Unreadable, _) if is_silent => "remedy-silent",
        (Crash, _) if DEEP_RECURSION.iter().any(|words| errors.contains(words)) => {
            "remedy-recursion"
        }
        (Crash, _) if has_signal && errors.is_empty() => "remedy-signal",
        (verdict, _) => &format!("remedy-{verdict}"),
    };
    Some(text!(locale, key))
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
        Late => "Give `days_late`, which may be 0.",
        Rubric => "Give `marks: {ITEM: POINTS}`.",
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
    fn every_verdict_has_a_sign_of_its_own_and_every_fault_a_remedy() {
        let schema = schemars::schema_for!(Verdict).to_value();
        let variants = schema["oneOf"].as_array().unwrap().iter();
        let verdicts: Vec<Verdict> =
            variants.map(|it| serde_json::from_value(it["const"].clone()).unwrap()).collect();
        let signs = verdicts.iter().map(|&verdict| verdict_style(verdict).sign);
        assert_eq!(BTreeSet::from_iter(signs).len(), verdicts.len());
        let remedies = verdicts.iter().filter_map(|&verdict| {
            failure_remedy(
                &AnswerRules::default(),
                &CaseResult::new("", true, None, verdict, String::new()),
                Locale::En,
            )
        });
        assert_eq!(remedies.filter(|remedy| remedy.ends_with('.')).count(), verdicts.len() - 4);
    }
}
