//! Likely causes of a submission's failures. A diagnosis never changes a verdict.
//!
//! Each rule looks at the failures that no earlier rule has explained, so a program may get
//! several diagnoses, but a case never two. A rule that lacks evidence says nothing.

mod answers;
mod patterns;
mod survey;

use tile_core::verdict::Verdict;

use crate::record::{CaseRecord, CaseResult, Diagnosis, DiagnosisCode};
use survey::{Explanation, Survey};

type Rule = for<'a> fn(&'a Survey<'a>) -> Option<Explanation<'a>>;

/// Faults that an answer shows come before faults that only a pattern of verdicts suggests.
const RULES: [(DiagnosisCode, Rule); 16] = [
    (DiagnosisCode::MakesNoMove, answers::makes_no_move),
    (DiagnosisCode::IgnoresInput, answers::ignores_input),
    (DiagnosisCode::PrintsSearchOrder, answers::prints_search_order),
    (DiagnosisCode::CountsBlank, answers::counts_blank),
    (DiagnosisCode::IgnoresG, answers::ignores_g),
    (DiagnosisCode::ExpandsTwice, answers::expands_twice),
    (DiagnosisCode::RowWrap, answers::row_wrap),
    (DiagnosisCode::FixedGoal, answers::fixed_goal),
    (DiagnosisCode::WrongParity, patterns::wrong_parity),
    (DiagnosisCode::NeverExits, patterns::never_exits),
    (DiagnosisCode::NotShortestSearch, patterns::not_shortest_search),
    (DiagnosisCode::Overestimates, patterns::overestimates),
    (DiagnosisCode::GivesUp, patterns::gives_up),
    (DiagnosisCode::TooSlow, patterns::too_slow),
    (DiagnosisCode::StartIsGoal, patterns::start_is_goal),
    (DiagnosisCode::NoParityCheck, patterns::no_parity_check),
];

/// `results` hold one result for each of `cases`.
pub fn diagnose(cases: &[CaseRecord], results: &[CaseResult]) -> Vec<Diagnosis> {
    if results.iter().all(|result| result.verdict == Verdict::Accepted) {
        return Vec::new();
    }
    let survey = Survey::new(cases, results);
    let diagnosis = |(code, rule): (DiagnosisCode, Rule)| {
        let (message, attempts) = rule(&survey)?;
        let cases = survey.explain(&attempts);
        Some(Diagnosis { code, message, advice: code.advice(survey.locale), cases })
    };
    RULES.into_iter().filter_map(diagnosis).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::texts::Locale;

    #[test]
    fn every_code_has_a_title_and_advice_that_names_no_programming_language() {
        let schema = schemars::schema_for!(DiagnosisCode).to_value();
        for name in schema["enum"].as_array().unwrap() {
            let code: DiagnosisCode = serde_json::from_value(name.clone()).unwrap();
            for (_, it) in Locale::ALL {
                for text in [code.title(it), code.advice(it), code.advice_without_a_program(it)] {
                    assert!(!text.starts_with("diagnosis-") && !text.contains('\n'), "{text}");
                    assert!(!["Python", "Java", "Rust", "C++"].iter().any(|it| text.contains(it)));
                }
            }
        }
    }
}
