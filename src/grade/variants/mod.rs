//! Runs a developer's solvers on a suite, and compares them with one of them.

mod contender;
mod in_turn;
mod list;

use anyhow::Result;
use contender::{Contender, VariantSuite};
pub use list::{Variant, VariantChoice, command_words, find_variant};
use tile_core::parallel;
use tile_core::verdict::Verdict;
use tile_runner::language::Builder;

use super::{AdaptMode, NoCache, Tolerance};
use crate::judge::{Event, Listener, ProgramJob, SolvedSuite};
use crate::record::{CaseResult, EffortCheck, Measure, Results, Submission};

/// CPU time fails only if it is still too high when every case has been run this often.
const MAX_ROUNDS: usize = 3;

pub struct VariantJob<'a> {
    pub suite: &'a SolvedSuite,
    pub builder: &'a Builder,
    pub adapt: Option<AdaptMode>,
    /// The index of the variant that is the baseline of the others.
    pub against: Option<usize>,
    pub tolerances: &'a [Tolerance],
    pub listener: Listener<'a>,
}

impl VariantJob<'_> {
    /// The results have a submission for each variant, in the same order.
    pub fn run(&self, variants: &[Variant]) -> Result<Results> {
        let suites = Vec::from_iter(variants.iter().map(|one| VariantSuite::new(self.suite, one)));
        let contenders = Vec::from_iter(suites.iter().map(|suite| suite.contender(self.builder)));
        (self.listener)(Event::Building);
        parallel::map(self.suite.options.jobs, &contenders, Contender::build);

        let every_case = Vec::from_iter(0..self.suite.records.len());
        // Only a comparison of times needs them to take turns, which keeps all their processes alive.
        let groups = contenders.chunks(if self.against.is_some() { contenders.len() } else { 1 });
        let all_results = groups.flat_map(|group| self.run_in_turn(group, &every_case));
        let mut submissions = Vec::new();
        for (contender, results) in contenders.iter().zip(all_results) {
            submissions.push(self.adapted(contender, contender.submission(results))?);
        }
        let protections = Some(self.builder.sandbox().protections());
        let mut results = Results { protections, ..self.suite.results(submissions) };
        if let Some(index) = self.against {
            self.compare(&mut results, index, &contenders);
        }
        Ok(results)
    }

    fn adapted(&self, contender: &Contender<'_>, specified: Submission) -> Result<Submission> {
        let Some(mode) = self.adapt else { return Ok(specified) };
        let (variant, suite) = (contender.variant(), contender.suite());
        let job = ProgramJob {
            suite,
            builder: self.builder,
            source: variant.source(),
            identity: String::new(),
            cache: &NoCache,
            jobs: suite.options.jobs,
            listener: self.listener,
        };
        let adapted = crate::grade::adapt(&job, specified.into(), &variant.keys, mode)?;
        Ok(crate::grade::record_check(&variant.name, adapted, &suite.records))
    }

    /// Other work on the machine only ever adds to a run's time. So while CPU time looks too high,
    /// all are run again, and each case's least time counts.
    fn compare(&self, results: &mut Results, against: usize, contenders: &[Contender<'_>]) {
        let baseline = results.submissions[against].results.iter().enumerate();
        let accepted = baseline.filter(|(_, result)| result.verdict == Verdict::Accepted);
        let compared_cases = Vec::from_iter(accepted.map(|(index, _)| index));
        for round in 1..=MAX_ROUNDS {
            if round > 1 {
                let again = self.run_in_turn(contenders, &compared_cases);
                for (submission, again) in results.submissions.iter_mut().zip(again) {
                    submission.results.iter_mut().zip(&again).for_each(keep_least_time);
                }
            }
            results.compare_against(against, self.tolerances);
            cpu_checks(results).for_each(|check| check.rounds = round);
            if !cpu_checks(results).any(|check| check.is_above_tolerance()) {
                return;
            }
        }
    }
}

fn cpu_checks(results: &mut Results) -> impl Iterator<Item = &mut EffortCheck> {
    let checks = results.submissions.iter_mut().flat_map(|submission| &mut submission.effort);
    checks.filter(|check| check.measure == Measure::Cpu)
}

/// The first run's verdict stands, and the time of a run that failed means nothing.
fn keep_least_time((first, again): (&mut CaseResult, &CaseResult)) {
    if first.verdict == Verdict::Accepted
        && again.verdict == Verdict::Accepted
        && let Some((first, again)) = first.run.as_mut().zip(again.run.as_ref())
    {
        first.cpu_seconds = first.cpu_seconds.min(again.cpu_seconds);
    }
}
