//! One variant, with the cases as it is judged on them and the programs that they need.

use std::sync::Arc;

use tile_runner::language::{Builder, NotBuilt, Unclear};
use tile_runner::process::Runner;

use super::list::Variant;
use crate::grade::{Purpose, assess};
use crate::judge::{Builds, ProgramSource, SolvedSuite};
use crate::record::{CaseResult, Submission};

/// The run's suite, as one variant's keys change it.
pub struct VariantSuite<'a> {
    variant: &'a Variant,
    source: ProgramSource<'a>,
    shared: &'a SolvedSuite,
    with_own_accept: Option<SolvedSuite>,
    /// Present where the variant has its own goal or kind of answer.
    with_own_puzzles: Option<Arc<SolvedSuite>>,
}

/// A variant that is ready to run.
pub struct Contender<'a> {
    cases: &'a VariantSuite<'a>,
    builds: Builds<'a>,
}

impl<'a> VariantSuite<'a> {
    pub fn new(shared: &'a SolvedSuite, variant: &'a Variant) -> VariantSuite<'a> {
        let with_own_accept = variant.accept.map(|accept| shared.accepting(accept));
        let with_own_puzzles = with_own_accept.as_ref().unwrap_or(shared).changed_by(&variant.keys);
        let source = variant.source();
        VariantSuite { variant, source, shared, with_own_accept, with_own_puzzles }
    }

    pub fn contender(&'a self, builder: &'a Builder) -> Contender<'a> {
        let builds = self.source.builds(builder, self.as_run(), &self.variant.keys);
        Contender { cases: self, builds }
    }

    fn as_scored(&self) -> &SolvedSuite {
        self.with_own_accept.as_ref().unwrap_or(self.shared)
    }

    fn as_run(&self) -> &SolvedSuite {
        self.with_own_puzzles.as_deref().unwrap_or(self.as_scored())
    }
}

impl Contender<'_> {
    pub fn variant(&self) -> &Variant {
        self.cases.variant
    }

    pub fn suite(&self) -> &SolvedSuite {
        self.cases.as_scored()
    }

    pub fn build(&self) {
        self.builds.build_all();
    }

    pub fn run_case(&self, index: usize, runner: &mut Runner<'_>) -> CaseResult {
        let suite = self.cases.as_run();
        self.builds.run_case(suite, &suite.solved_cases[index], &self.variant().keys, runner)
    }

    /// Scores `results`, which hold one for each case.
    pub fn submission(&self, mut results: Vec<CaseResult>) -> Submission {
        self.suite().mark_changes(self.cases.as_run(), &self.variant().keys, &mut results);
        let needs_a_choice =
            |built: &_| matches!(built, &Err(NotBuilt::Unclear(Unclear::SeveralEntryPoints(_))));
        if self.builds.attempted().all(needs_a_choice) {
            results.iter_mut().for_each(|result| result.message += "; choose one with --main");
        }
        let submission = Submission {
            name: self.variant().name.clone(),
            concerns: self.builds.concerns(),
            program: Some(self.builds.record(&results)),
            results,
            ..Submission::default()
        };
        assess(submission, &self.suite().records, Purpose::Checking)
    }
}
