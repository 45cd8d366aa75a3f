//! Adapts to a program part by part. A part gets only the candidates that may be the search which
//! it asks for, so that a good search never stands in for a broken one.

use std::collections::HashMap;
use std::io;
use std::ops::Range;

use tile_runner::digest;

use super::algorithm::{Fit, NamedSearch};
use super::discover::Candidate;
use super::ranking::{
    AdaptMode, CandidateGrader, GradedCandidate, Ranking, find_candidates, is_worth_probing,
};
use crate::judge::{ProgramJob, SolvedSuite, parts_of};
use crate::lab::overrides::RunKeys;
use crate::lab::suite::Settings;
use crate::record::{CandidateRecord, CaseResult, Cause, JudgedWork, WhyNotApplied, rounded};

/// The best way to run one part, whose cases are at `indices`.
struct RankedPart<'a> {
    name: &'a str,
    indices: Range<usize>,
    ranking: Ranking,
}

/// Returns one override with keys for each part that needs some.
pub fn rank(
    whole: &ProgramJob<'_>,
    specified: &mut JudgedWork,
    given: &RunKeys,
    mode: AdaptMode,
) -> io::Result<Option<Ranking>> {
    let (mut ranked, mut discovered) = (Vec::new(), HashMap::new());
    for indices in parts_of(&whole.suite.records) {
        let settings = &whole.suite.solved_cases[indices.start].case.settings;
        let suite = whole.suite.part(indices.clone());
        let job = &whole.on(&suite);
        let of_part = with_results(specified, specified.results[indices.clone()].to_vec());
        let Some(name) = settings.part.as_deref().filter(|_| is_worth_probing(job, &of_part))
        else {
            continue;
        };
        let given_for_part = &*given.for_case(&suite.records[0].id);
        let lacks_main = of_part.has_obstacle() && given_for_part.main.is_none();
        // Parts that run the program alike share one search.
        let Settings { program, input, output, answer, .. } = &**settings;
        let program = (!lacks_main).then_some(program);
        let how_it_runs = digest::of((program, input, output, answer, given_for_part));
        if !discovered.contains_key(&how_it_runs) {
            let found = find_candidates(job, specified, given_for_part, lacks_main)?;
            discovered.insert(how_it_runs.clone(), found);
        }

        let asked = NamedSearch::of_part(settings);
        let (candidates, fit) = most_fitting(asked, &discovered[&how_it_runs]);
        let is_a_choice = asked.algorithm.is_some() && discovered[&how_it_runs].len() > 1;
        let as_override = &|keys: &RunKeys| with_part(given, name, keys);
        let grader =
            CandidateGrader { job, given: given_for_part, specified: &of_part, as_override };
        let Some(mut ranking) = grader.rank(candidates, mode)? else { continue };
        let keys = &ranking.best.candidate.keys;
        if fit == Fit::Unknown && is_a_choice
            || fit < Fit::Same && makes_parts_alike(whole.suite, keys)
        {
            ranking.why_not_applied = Some(WhyNotApplied::UnnamedSearch);
        }
        ranked.push(RankedPart { name, indices, ranking });
    }
    Ok((!ranked.is_empty()).then(|| joined(whole.suite, specified, given, ranked)))
}

/// Returns the work with other `results`, and only the unclear entry points that these still have.
fn with_results(work: &JudgedWork, results: Vec<CaseResult>) -> JudgedWork {
    let is_still_unclear = |cause: &&Cause| matches!(cause, Cause::UnclearEntryPoint(why) if results.iter().any(|it| it.message == *why));
    let causes = work.causes.iter().filter(is_still_unclear).cloned().collect();
    JudgedWork { results, causes, program: work.program.clone(), ..JudgedWork::default() }
}

fn most_fitting(asked: NamedSearch, all: &[Candidate]) -> (Vec<Candidate>, Fit) {
    let fit_of = |candidate: &Candidate| asked.fit(candidate);
    let best = all.iter().map(fit_of).fold(Fit::Unknown, Fit::max);
    (all.iter().filter(|candidate| fit_of(candidate) == best).cloned().collect(), best)
}

/// Whether these keys replace something by which the suite tells a program which part it runs.
fn makes_parts_alike(suite: &SolvedSuite, keys: &RunKeys) -> bool {
    let first = suite.first_settings();
    suite.cases().map(|case| &case.settings).any(|other| {
        keys.main.is_some() && other.program.entry_point() != first.program.entry_point()
            || keys.input.args.is_some() && other.input.args != first.input.args
            || keys.input.stdin.is_some() && other.input.stdin != first.input.stdin
            || keys.input.files.is_some() && other.input.files != first.input.files
    })
}

/// Returns the override `given` with `keys` for one part. These hold all that is given for it.
fn with_part(given: &RunKeys, name: &str, keys: &RunKeys) -> RunKeys {
    let mut all = given.clone();
    let own = all.parts.entry(name.to_owned()).or_default();
    // Flags add up, and a part's `main` replaces more than the student's does.
    let main = keys.main.clone().filter(|_| own.main.is_some() || keys.main != given.main);
    *own = RunKeys { main, flags: own.flags.take(), ..keys.clone() };
    all
}

/// Puts the best of each part together. Each further candidate differs from that in one part.
fn joined(
    suite: &SolvedSuite,
    specified: &JudgedWork,
    given: &RunKeys,
    ranked: Vec<RankedPart<'_>>,
) -> Ranking {
    let (mut results, mut whole) = (specified.results.clone(), Candidate::default());
    let mut program = specified.program.clone().unwrap_or_default();
    whole.keys = given.clone();
    for RankedPart { name, indices, ranking: Ranking { best, candidates, .. } } in &ranked {
        results[indices.clone()].clone_from_slice(&best.work.results);
        whole.keys = with_part(&whole.keys, name, &best.candidate.keys);
        whole.name.push(format!("{name}: {}", candidates[0].name));
        whole.diff = whole.diff.or(best.candidate.diff.clone());
        program.add(best.work.program.clone().unwrap_or_default());
    }
    let work = JudgedWork { program: Some(program), ..with_results(specified, results) };
    let (score, keys) = (work.score(&suite.records), whole.keys.clone());
    let mut candidates = vec![CandidateRecord { name: whole.name.join(", "), score, keys }];
    for RankedPart { name, ranking, .. } in &ranked {
        candidates.extend(ranking.candidates[1..].iter().map(|other| CandidateRecord {
            name: format!("{name}: {}", other.name),
            score: rounded(score - ranking.best.score + other.score),
            keys: with_part(&whole.keys, name, &other.keys),
        }));
    }
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    // A person must hear of this reason, and every other reason says more than differing scores.
    let reasons = ranked.iter().filter_map(|part| part.ranking.why_not_applied);
    let why_not_applied =
        reasons.min_by_key(|&why| (why != WhyNotApplied::UnnamedSearch, why.caution().is_none()));
    Ranking { best: GradedCandidate { candidate: whole, work, score }, candidates, why_not_applied }
}
