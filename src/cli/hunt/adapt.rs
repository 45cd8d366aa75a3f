//! `hunt --adapt`: finds how the program is run before the hunt begins.

use std::sync::Arc;

use anyhow::{Result, bail};
use tile_runner::language::Builder;

use crate::grade::{AdaptMode, NoCache, adapt, record_check};
use crate::judge::hunt::Hunt;
use crate::judge::{Listener, Options, ProgramJob, ProgramSource};
use crate::lab::generate::Goals;
use crate::lab::overrides::RunKeys;
use crate::record::Submission;
use crate::report::adaptation;

pub struct AdaptJob<'a> {
    pub builder: &'a Builder,
    pub source: ProgramSource<'a>,
    pub mode: AdaptMode,
    pub options: Options,
    pub listener: Listener<'a>,
}

impl AdaptJob<'_> {
    /// Changes `keys` and `hunt` to suit the program, and returns lines that say how.
    pub fn run(self, hunt: &mut Hunt, keys: &mut RunKeys) -> Result<Vec<String>> {
        let AdaptJob { builder, source, mode, options, listener } = self;
        let suite = &hunt.small_suite(options);
        let (identity, cache, jobs) = (String::new(), &NoCache, options.jobs);
        let job = ProgramJob { suite, builder, source, identity, cache, jobs, listener };
        let work = adapt(&job, job.run(keys, "")?.into(), keys, mode)?;
        let judged: Submission = record_check("", work, &suite.records);
        let lines = adaptation::lines(&judged);
        let Some(found) = judged.adaptation else { return Ok(lines) };
        let Some(adapted) = Some(found.keys).filter(|_| found.applied) else {
            bail!("{}\nSay how to run it with flags, or try --adapt=best", lines.join("\n"));
        };
        // A saved case then holds the input that the program needs.
        adapted.apply_to(Arc::make_mut(&mut hunt.settings));
        if let Some(goal) = &adapted.goal {
            hunt.goals = vec![Goals::One(goal.board(Some(hunt.goals[0].size()))?)];
        }
        *keys = adapted;
        Ok(lines)
    }
}
