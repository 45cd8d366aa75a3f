//! Searches each of a submission's entry points, within one budget for them all.

use std::collections::BTreeMap;
use std::path::Path;

use encoding_rs::UTF_8;
use serde::{Deserialize, Serialize};
use tile_runner::language::{BuildOptions, EntryPoints, NotBuilt};

use super::candidates::{self, RunCandidate};
use super::clues::Clues;
use super::obstacle::AdaptObstacle;
use super::prober::{ProbeBudget, ProbeSetup, Prober};
use super::search::{SearchResult, search};
use super::written::write_keys;
use crate::judge::ProgramJob;
use crate::judge::sources::SourceTree;
use crate::lab::overrides::RunKeys;
use crate::record::OverrideKeys;

const MOST_ENTRY_POINTS: usize = 12;

/// What the probes found. It is cached, so that a second grading runs none.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Discovery {
    /// Empty if no entry point follows the probes.
    pub candidates: Vec<RunCandidate>,
    pub runs: usize,
    /// For each value of `replace`, how it changes the source for a probe.
    pub diffs: BTreeMap<String, String>,
    /// The most telling reason why an entry point follows no probe, and which one if there are several.
    pub obstacle: Option<(AdaptObstacle, Option<String>)>,
    /// Whether installing something could change it, in which case it is not cached.
    pub depends_on_the_machine: bool,
}

/// `own` are the keys that a person gave. An error is the machine's.
pub fn discover(job: &ProgramJob<'_>, own: &RunKeys) -> Result<Discovery, String> {
    let Some(suite_goal) = job.suite.commonest_goal() else { return Ok(Discovery::default()) };
    let path = job.source.path().map_err(|error| error.to_string())?;
    let tree = &SourceTree::read(path, job.builder).map_err(|error| error.to_string())?;
    let cases = job.suite.solved_cases.iter().map(|solved| &solved.case);
    let usual_cases = cases.clone().filter(|case| case.puzzle.goal() == suite_goal);
    let setup = &ProbeSetup {
        builder: job.builder,
        source: &job.source,
        tree,
        specified: usual_cases.map(|case| &*case.settings).collect(),
        suite_goal,
        suite_starts: cases.map(|case| case.puzzle.start().clone()).collect(),
    };
    let mut options = own.build_options().over(&setup.specified[0].program);
    options.encoding.get_or_insert(job.suite.source_encoding());
    let (options, own) = (&options, &write_keys(own));
    let listed = match path.filter(|_| options.main.is_none() && options.command.is_none()) {
        Some(path) => job.builder.entry_points(path, options).unwrap_or_default(),
        None => EntryPoints::default(),
    };
    let mut searcher = EntrySearcher {
        setup,
        own,
        options,
        rivals: &listed.likely,
        budget: ProbeBudget::new(setup.specified[0].limits),
        discovery: Discovery::default(),
    };
    let mut candidates = match &listed.likely[..] {
        [] | [_] => searcher.search_entry(None, 1 + usize::from(!listed.others.is_empty()))?,
        several => searcher.search_each(several, true)?,
    };
    // A window's code often imports the solver, which can also run by itself.
    if candidates.is_empty() {
        candidates = searcher.search_each(&listed.others, false)?;
    }
    Ok(Discovery { candidates, ..searcher.discovery })
}

struct EntrySearcher<'a> {
    setup: &'a ProbeSetup<'a>,
    own: &'a OverrideKeys,
    options: &'a BuildOptions,
    /// The likely entry points.
    rivals: &'a [String],
    budget: ProbeBudget,
    discovery: Discovery,
}

impl EntrySearcher<'_> {
    /// With `lists_all`, an entry point that follows no probe is a candidate too if another does.
    fn search_each(
        &mut self,
        names: &[String],
        lists_all: bool,
    ) -> Result<Vec<RunCandidate>, String> {
        let names = &names[..names.len().min(MOST_ENTRY_POINTS)];
        let (mut candidates, mut any_follows) = (Vec::new(), false);
        for (index, name) in names.iter().enumerate() {
            let mut found = self.search_entry(Some(name), names.len() - index)?;
            any_follows |= !found.is_empty();
            if found.is_empty() && lists_all {
                let keys = OverrideKeys { main: Some(name.clone()), ..self.own.clone() };
                found.push(RunCandidate { name: Vec::new(), keys, arrives: false });
            }
            for mut candidate in found {
                candidate.name.insert(0, name.clone());
                candidates.push(candidate);
            }
        }
        Ok(if any_follows { candidates } else { Vec::new() })
    }

    /// Searches one of the `remaining` entry points. Without `main`, it is the one that was graded.
    fn search_entry(
        &mut self,
        main: Option<&String>,
        remaining: usize,
    ) -> Result<Vec<RunCandidate>, String> {
        let ProbeSetup { builder, source, tree, suite_goal, .. } = self.setup;
        let (mut base, mut options) = (self.own.clone(), self.options.clone());
        if let Some(main) = main {
            (base.main, options.main) = (Some(main.clone()), Some(main.into()));
        }
        let named = options
            .main
            .as_ref()
            .and_then(|main| tree.names().find(|name| Path::new(name).ends_with(main)));
        let entry = named.or(self.rivals.first().map(String::as_str)).unwrap_or_default();
        let mut encoding = options.encoding.unwrap_or(UTF_8);
        if let Some(other) = other_encoding(tree, entry).filter(|_| encoding == UTF_8) {
            encoding = other;
            (base.encoding, options.encoding) = (Some(other.name().to_lowercase()), Some(other));
        }
        let program = match source.build(builder, &options) {
            Ok(program) => program,
            Err(NotBuilt::Judge(error)) => return Err(error.to_string()),
            Err(_) => return Ok(Vec::new()),
        };
        let mut clues = Clues::gather(tree, entry, self.rivals, suite_goal, encoding);
        let mut prober =
            Prober::new(self.setup, base, options, program, self.budget.split_off(remaining));
        let found = match search(&mut prober, &mut clues) {
            SearchResult::Follows(lead) => {
                if let Some(built_in) = &lead.convention.replace {
                    let probe = prober.probe(&lead.convention, 0);
                    let diff = tree.diff(built_in, probe.puzzle.start(), encoding);
                    self.discovery.diffs.insert(built_in.to_string(), diff);
                }
                candidates::of_lead(&mut prober, &clues, lead)
            }
            SearchResult::RandomStart(convention) => {
                vec![candidates::of_random_start(&prober, &convention)]
            }
            SearchResult::Nothing(obstacle) => {
                let own = obstacle.map(|obstacle| (obstacle, main.cloned()));
                self.discovery.obstacle =
                    own.into_iter().chain(self.discovery.obstacle.take()).min();
                Vec::new()
            }
        };
        self.budget.give_back(prober.budget);
        self.discovery.depends_on_the_machine |= prober.lacks_installation;
        self.discovery.runs += prober.runs;
        prober.failure.map_or(Ok(found), Err)
    }
}

/// The encoding to try, where the source `main` is not UTF-8.
fn other_encoding(tree: &SourceTree, main: &str) -> Option<&'static encoding_rs::Encoding> {
    let source = tree.sources.iter().find(|source| source.name == main)?;
    let labels = super::catalogue::CATALOGUE.encodings.iter();
    let listed = labels.filter_map(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
    let fits = |encoding: &&'static _| !source.text(encoding).contains('\u{FFFD}');
    [UTF_8].into_iter().chain(listed).find(fits).filter(|&encoding| encoding != UTF_8)
}
