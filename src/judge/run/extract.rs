//! Applies a case's `extract` and `stats` to what a program printed.

use std::collections::BTreeMap;

use serde_json::Number;
use tile_core::answer::{Answer, ReadContext};
use tile_core::solver::Solver;
use tile_core::verdict::Verdict;

use crate::intake::answers::Text;
use crate::judge::SolvedCase;
use crate::record::CaseResult;

impl SolvedCase {
    /// Judges the answer within a program's whole output.
    pub fn judge_output(
        &self,
        solver: &Solver,
        output: &Text,
        context: &ReadContext<'_>,
        explain: bool,
    ) -> CaseResult {
        let judge = |text: &Text| self.judge_in(solver, text, context, explain);
        let result = match &self.case.settings.extract {
            None => judge(output),
            Some(pattern) => match pattern.find_last(&output.text) {
                Some(answer) => judge(&part_of(output, answer)),
                None if gives_no_path(output, context) => judge(output),
                None => {
                    let pattern = pattern.as_str();
                    self.result(Verdict::Unreadable, format!("nothing in it matches `{pattern}`"))
                }
            },
        };
        CaseResult { stats: self.stats(&[&output.text]), ..result }
    }

    /// Each statistic's last value in the first of `streams` that has one.
    pub fn stats(&self, streams: &[&str]) -> BTreeMap<String, Number> {
        let patterns = self.case.settings.stats.iter();
        let found = patterns.filter_map(|(name, pattern)| {
            let value_in = |stream: &&str| number(&stream[pattern.find_last(stream)?]);
            Some((name.clone(), streams.iter().find_map(value_in)?))
        });
        found.collect()
    }
}

/// Whether the output is empty or says that there is no path, which `extract` need not match.
fn gives_no_path(output: &Text, context: &ReadContext<'_>) -> bool {
    let reading = tile_reader::read(&output.text, output.first_line, context);
    output.text.trim().is_empty() || matches!(reading.answer, Ok(Answer::NoPath(..)))
}

/// The part as whole lines, which keep their numbers.
fn part_of(output: &Text, part: std::ops::Range<usize>) -> Text {
    let lines_before = output.text[..part.start].matches('\n').count() as u32;
    Text {
        text: format!("{}\n", output.text[part].trim_end_matches(['\r', '\n'])),
        first_line: output.first_line.saturating_add(lines_before),
        is_malformed: output.is_malformed,
    }
}

/// The number, which may have commas between its thousands.
fn number(text: &str) -> Option<Number> {
    let mut groups = text.trim().split('.').next()?.split(',').skip(1);
    if groups.any(|group| group.len() != 3) {
        return None;
    }
    let digits = text.trim().replace(',', "");
    match digits.parse::<i64>() {
        Ok(whole) => Some(whole.into()),
        Err(_) => Number::from_f64(digits.parse().ok()?),
    }
}
