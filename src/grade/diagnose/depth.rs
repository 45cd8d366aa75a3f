//! Programs that answer shallow boards and not deep ones.

use tile_core::verdict::Verdict;

use super::moves::lacks_a_move;
use super::survey::{Attempt, Explanation, Survey, share};

/// No cap or limit is so low that it stops a search of fewer moves than this.
const SHALLOWEST_CUT: usize = 4;
/// The share of pairs of an answer and a failure in which the failure must be the deeper.
const LEAST_AGREEMENT: f64 = 0.8;

pub fn gives_up(survey: &Survey<'_>) -> Option<Explanation> {
    let failures = survey
        .failures(|attempt| attempt.is(Verdict::FalseNoAnswer) && !attempt.is_solved_already());
    let evidence = cut(survey, &failures, "`no answer`")?;
    let message = format!("It probably gives up at a cap on nodes or depth: {evidence}.");
    (!lacks_a_move(survey, &failures)).then(|| Explanation::new(message, failures))
}

pub fn too_slow(survey: &Survey<'_>) -> Option<Explanation> {
    let is_over =
        |attempt: &Attempt| attempt.is(Verdict::TimeLimit) || attempt.is(Verdict::MemoryLimit);
    let failures = survey.failures(|attempt| {
        is_over(attempt) && attempt.result.solvable && !attempt.is_solved_already()
    });
    let count = |verdict| failures.iter().filter(|attempt| attempt.is(verdict)).count();
    let outcome = match (count(Verdict::TimeLimit), count(Verdict::MemoryLimit)) {
        (_, 0) => "out of time",
        (0, _) => "out of memory",
        _ => "out of time or memory",
    };
    let evidence = cut(survey, &failures, outcome)?;
    let message = format!("Its search is probably too costly for deep boards: {evidence}.");
    Some(Explanation::new(message, failures))
}

/// The evidence, if depth is what sets the failures apart from the boards that were answered.
fn cut(survey: &Survey<'_>, failures: &[&Attempt<'_>], outcome: &str) -> Option<String> {
    let from = failures.first()?.depth().filter(|&depth| depth >= SHALLOWEST_CUT)?;
    let answered = survey.all().filter(|attempt| attempt.has_answered() && !attempt.is_stopped());
    let depths: Vec<usize> = answered.filter_map(Attempt::depth).collect();
    let shallower_than = |depth: usize| depths.partition_point(|&other| other < depth);
    let (below, above) = (shallower_than(from), depths.len() - shallower_than(from));
    let agreeing: usize =
        failures.iter().map(|attempt| shallower_than(attempt.depth().unwrap_or(usize::MAX))).sum();
    if below < 3 || (agreeing as f64) < LEAST_AGREEMENT * (failures.len() * depths.len()) as f64 {
        return None;
    }
    let up_to = depths[below - 1];
    let in_question =
        survey.all().filter(|attempt| attempt.has_answered() || !attempt.is_explained);
    let shallow = in_question.filter(|attempt| attempt.depth().is_some_and(|depth| depth <= up_to));
    let right = shallow.clone().filter(|attempt| attempt.is(Verdict::Accepted)).count();
    let (how, count) = if right == below { ("right", right) } else { ("an answer", below) };
    Some(format!(
        "{how} on {} of depth 1 to {up_to}, {outcome} on {} from depth {from}",
        share(count, shallow.count(), "board"),
        share(failures.len(), failures.len() + above, "board"),
    ))
}
