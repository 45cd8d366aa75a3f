//! Searches each of a submission's entry points, within one budget for them all, and turns the
//! convention that works into a [`Candidate`] for each of the program's algorithms.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;
use serde::{Deserialize, Serialize};
use tile_core::answer::Asked;
use tile_core::menu;
use tile_runner::language::{EntryPoints, NotBuilt, Program, Repair, is_named};
use tile_runner::process::Ending;

use super::catalogue::{CATALOGUE, patterns};
use super::clues::{Clues, Obstacle};
use super::convention::{Convention, GOAL, InputPart, option_name};
use super::dialogue;
use super::observation::Response;
use super::prober::{PROBE_DEPTHS, ProbeBudget, ProbeSetup, Prober};
use super::search::{Lead, SearchResult, is_confirmed, search};
use crate::judge::ProgramJob;
use crate::lab::overrides::{RunKeys, Start};

const MAX_ENTRY_POINTS: usize = 12;
const MAX_CANDIDATES_OF_AN_ENTRY_POINT: usize = 8;
/// How many conventions are tried for another menu choice, which may bring new prompts.
const TRIES_FOR_A_CHOICE: usize = 5;

/// What the probes found. It is cached, so that a second grading runs no probe.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Discovery {
    /// Empty if no entry point follows the probes.
    pub candidates: Vec<Candidate>,
    pub runs: usize,
    /// The most telling reason why an entry point follows no probe, with the entry point's name if
    /// there are several.
    pub obstacle: Option<(Obstacle, Option<String>)>,
    /// Whether installing something could change the findings, in which case they are not cached.
    pub depends_on_the_machine: bool,
}

/// One way to run a submission.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Candidate {
    /// What tells this candidate from the others: its entry point and its menu choices.
    pub name: Vec<String>,
    pub keys: RunKeys,
    /// Whether the output came near the goal on the probes.
    pub arrives: bool,
    /// How `replace` changes the source for a probe.
    pub diff: Option<String>,
}

impl Candidate {
    /// Returns a copy with other keys, and with `name` added to its name.
    pub fn changed(&self, name: &str, change: impl FnOnce(&mut RunKeys)) -> Candidate {
        let mut changed = self.clone();
        changed.name.push(name.to_owned());
        change(&mut changed.keys);
        changed
    }
}

/// Probes the program with the keys that a person has `given`. If it `lacks_main`, the entry point
/// that the cases name, each of its own is tried. An error is the machine's.
pub fn discover(
    job: &ProgramJob<'_>,
    given: &RunKeys,
    lacks_main: bool,
) -> Result<Discovery, String> {
    let Some(suite_goal) = job.suite.commonest_goal() else { return Ok(Discovery::default()) };
    let setup = &ProbeSetup::new(job, suite_goal).map_err(|error| error.to_string())?;
    let options = setup.build_options(given);
    let is_open = lacks_main || options.main.is_none() && options.command.is_none();
    let listed = match setup.path.filter(|_| is_open) {
        Some(path) => job.builder.entry_points(path, &options).unwrap_or_default(),
        None => EntryPoints::default(),
    };
    let (budget, found) = (ProbeBudget::new(setup.specified[0].limits), Discovery::default());
    let mut searcher = EntrySearcher { setup, given, likely: &listed.likely, budget, found };
    let mut candidates = match &listed.likely[..] {
        [] | [_] if !lacks_main => {
            searcher.search_entry(None, 1 + usize::from(!listed.others.is_empty()))?
        }
        several => searcher.search_each(several, true)?,
    };
    // A window's code often imports the solver, which can also run by itself.
    if candidates.is_empty() {
        candidates = searcher.search_each(&listed.others, false)?;
    }
    Ok(Discovery { candidates, ..searcher.found })
}

/// Whether a build with these repairs met bytes that are not in the encoding that it was told.
pub fn is_garbled(repairs: &[Repair]) -> bool {
    repairs.iter().any(|repair| repair.code == "bad-encoding")
}

struct EntrySearcher<'a> {
    setup: &'a ProbeSetup<'a>,
    given: &'a RunKeys,
    /// The submission's likely entry points.
    likely: &'a [String],
    budget: ProbeBudget,
    found: Discovery,
}

impl<'a> EntrySearcher<'a> {
    /// With `lists_all`, an entry point that follows no probe is a candidate too if another does.
    fn search_each(&mut self, names: &[String], lists_all: bool) -> Result<Vec<Candidate>, String> {
        let names = &names[..names.len().min(MAX_ENTRY_POINTS)];
        let (mut candidates, mut any_follows) = (Vec::new(), false);
        for (index, name) in names.iter().enumerate() {
            let mut found = self.search_entry(Some(name), names.len() - index)?;
            any_follows |= !found.is_empty();
            if found.is_empty() && lists_all {
                let keys = RunKeys { main: Some(name.into()), ..self.given.clone() };
                found.push(Candidate { keys, ..Candidate::default() });
            }
            found.iter_mut().for_each(|candidate| candidate.name.insert(0, name.clone()));
            candidates.extend(found);
        }
        Ok(if any_follows { candidates } else { Vec::new() })
    }

    /// Searches one of the `remaining` entry points: `main`, or else the one that was graded.
    fn search_entry(
        &mut self,
        main: Option<&String>,
        remaining: usize,
    ) -> Result<Vec<Candidate>, String> {
        let mut keys = self.given.clone();
        keys.main = main.map(Into::into).or(keys.main);
        let built = self.setup.build(&keys);
        let repairs = match &built {
            Ok(program) => program.repairs(),
            Err(NotBuilt::Failed { repairs, .. }) => repairs,
            Err(_) => &[],
        };
        // Garbled prompts cannot be answered, so the other encodings are tried first.
        if is_garbled(repairs) && self.setup.build_options(&keys).encoding == Some(UTF_8) {
            for &encoding in &CATALOGUE.encodings {
                let keys = RunKeys { encoding: Some(encoding), ..keys.clone() };
                let found = self.probe(self.setup.build(&keys), keys, main, remaining)?;
                if !found.is_empty() {
                    return Ok(found);
                }
            }
        }
        self.probe(built, keys, main, remaining)
    }

    /// Returns the candidates of the program that was `built` with `keys`.
    fn probe(
        &mut self,
        built: Result<Program<'a>, NotBuilt>,
        keys: RunKeys,
        main: Option<&String>,
        remaining: usize,
    ) -> Result<Vec<Candidate>, String> {
        let program = match built {
            Ok(program) => program,
            Err(NotBuilt::Judge(error)) => return Err(error.to_string()),
            Err(_) => return Ok(Vec::new()),
        };
        let ProbeSetup { tree, suite_goal, .. } = self.setup;
        let mut prober = Prober::new(self.setup, keys, program, self.budget.split_off(remaining));
        let file_of = |main: &PathBuf| tree.names().find(|name| is_named(Path::new(name), main));
        let named = prober.options.main.as_ref().and_then(file_of);
        let entry = named.or(self.likely.first().map(String::as_str)).unwrap_or_default();
        let mut clues = Clues::gather(tree, entry, self.likely, suite_goal, prober.encoding());
        let mut candidates = Vec::new();
        match search(&mut prober, &mut clues) {
            SearchResult::Follows(lead) => candidates = candidates_of(&mut prober, &clues, lead),
            SearchResult::RandomStart(convention) => {
                candidates.extend(with_any_start(&prober, &convention));
            }
            SearchResult::Nothing(obstacle) => {
                let new = obstacle.map(|obstacle| (obstacle, main.cloned()));
                self.found.obstacle = new.into_iter().chain(self.found.obstacle.take()).min();
            }
        }
        self.budget.give_back(prober.budget);
        self.found.depends_on_the_machine |= prober.lacks_installation;
        self.found.runs += prober.runs;
        prober.failure.map_or(Ok(candidates), Err)
    }
}

/// Returns the candidate of `lead`, and one for each other menu choice that works.
fn candidates_of(prober: &mut Prober<'_>, clues: &Clues, lead: Lead) -> Vec<Candidate> {
    let diff = lead.convention.replace.as_ref().map(|built_in| {
        let probe = prober.probe(&lead.convention, 0);
        prober.setup.tree.diff(built_in, probe.puzzle.start(), prober.encoding())
    });
    prober.extend_budget();
    let lead = without_needless_output(prober, lead);
    let lead = with_menu_answered(prober, clues, lead);
    let has_built_in_goal =
        lead.convention.goal != *prober.setup.suite_goal && !reads_goal(prober, &lead);
    let mut leads = with_other_choices(prober, clues, lead);
    leads.sort_by_key(|lead| Vec::from_iter(lead.convention.parts().filter_map(InputPart::index)));
    let candidate = |lead: Lead| {
        let Lead { convention, seen } = &lead;
        let quitting = with_quitting_answer(prober, &lead);
        let mut keys = prober.keys(quitting.as_ref().unwrap_or(convention))?;
        if has_built_in_goal {
            keys.goal = Some((&convention.goal).into());
        }
        if matches!(seen.response, Response::Length(_)) && prober.settings().answer == Asked::Path {
            keys.answer = Some(Asked::Length);
        }
        let name = convention.choices().into_iter().map(option_name).collect();
        Some(Candidate { name, keys, arrives: seen.response.arrives(), diff: diff.clone() })
    };
    leads.into_iter().filter_map(candidate).collect()
}

/// Returns the candidate of a program that solves a random board.
fn with_any_start(prober: &Prober<'_>, convention: &Convention) -> Option<Candidate> {
    let mut keys = RunKeys { start: Some(Start::Any), ..prober.keys(convention)? };
    if convention.goal != *prober.setup.suite_goal {
        keys.goal = Some((&convention.goal).into());
    }
    Some(Candidate { keys, arrives: true, ..Candidate::default() })
}

/// Drops an output file that the answer is not in.
fn without_needless_output(prober: &mut Prober<'_>, mut lead: Lead) -> Lead {
    let on_stdout = lead.convention.with(|other| other.output = None);
    if !lead.seen.is_in_file
        && prober.observe(&on_stdout, 0).is_some_and(|seen| seen.response >= lead.seen.response)
    {
        lead.convention = on_stdout;
    }
    lead
}

/// A menu that follows the start may have taken a tile of the goal for its answer.
fn with_menu_answered(prober: &mut Prober<'_>, clues: &Clues, lead: Lead) -> Lead {
    if !lead.convention.choices().is_empty() {
        return lead;
    }
    let unspecified = lead.convention.with(|other| other.is_as_specified = false);
    let replies = dialogue::replies(&unspecified, &lead.seen, clues).into_iter();
    let choosing_algorithm = replies.filter(|(_, reply)| {
        reply.choices().iter().any(|option| patterns().names_algorithm.is_match(&option.label))
    });
    let answered = choosing_algorithm.take(2).find_map(|(_, convention)| {
        let seen = prober.observe(&convention, 0)?;
        (seen.response >= lead.seen.response).then_some(Lead { convention, seen })
    });
    answered.unwrap_or(lead)
}

/// Whether the program heads for the goal that it is given. The other goal has the same parity, so
/// that a wrong solvability test is not mistaken for a built-in goal and forgiven.
fn reads_goal(prober: &mut Prober<'_>, Lead { convention, seen }: &Lead) -> bool {
    if !convention.is_as_specified && !convention.gives(GOAL) {
        return false;
    }
    // A program that arrives nowhere shows no built-in goal.
    if !seen.response.arrives() {
        return true;
    }
    let other_goal = prober.probe(convention, 1).puzzle.start().clone();
    let mut other = convention.with(|other| other.goal = other_goal);
    // A probe that a faulty solver fails tells nothing about the goal, so the next one is tried.
    for _ in PROBE_DEPTHS {
        let Some(seen) = prober.observe(&other, 0) else { return true };
        if seen.response.arrives() || !seen.is_solvers_fault {
            let ends_at_first_goal = seen.last_board.as_ref() == Some(&convention.goal);
            // A length may be right by chance, but a path to the other goal is not.
            return seen.response.arrives()
                && !ends_at_first_goal
                && (seen.response >= Response::Moves || is_confirmed(prober, &other, &seen));
        }
        other.first_probe += 1;
    }
    false
}

/// Returns `first`, and a lead for each other combination of choices that works.
fn with_other_choices(prober: &mut Prober<'_>, clues: &Clues, first: Lead) -> Vec<Lead> {
    let mut tried = HashSet::from([first.convention.choice_keys()]);
    let mut leads = vec![first];
    let mut next = 0;
    while let Some(convention) = leads.get(next).map(|lead| lead.convention.clone()) {
        next += 1;
        for (slot, part) in convention.parts().enumerate() {
            for choice in part.other_choices() {
                let other = convention.with_part(slot, choice);
                if leads.len() < MAX_CANDIDATES_OF_AN_ENTRY_POINT
                    && tried.insert(other.choice_keys())
                    && let Some(found) = follow_choice(prober, clues, other, slot)
                    && let keys = found.convention.choice_keys()
                    && leads.iter().all(|lead| lead.convention.choice_keys() != keys)
                {
                    leads.push(found);
                }
            }
        }
    }
    leads
}

/// The choice at `slot` has changed, and the prompts after it may have too. Returns a lead that
/// answers them.
fn follow_choice(
    prober: &mut Prober<'_>,
    clues: &Clues,
    changed: Convention,
    slot: usize,
) -> Option<Lead> {
    let choice = changed.parts().nth(slot)?.chosen()?.clone();
    let mut shortened = changed.clone();
    while shortened.args.len() + shortened.stdin.len() > slot + 1
        && shortened.stdin.pop_if(|part| part.chosen().is_some()).is_some()
    {}
    let mut waiting = VecDeque::from([changed]);
    // A program that reads on at the end of its input does not show what it has stopped asking.
    let seen = prober.observe(&shortened, 0);
    if seen.is_some_and(|seen| seen.wants_more_input() || !asks_again(&shortened, &seen.printed)) {
        waiting.push_front(shortened);
    }
    for _ in 0..TRIES_FOR_A_CHOICE {
        let convention = waiting.pop_front()?;
        let seen = prober.observe(&convention, 0)?;
        if !convention.choices().contains(&&choice) || !convention.passes_start() {
            continue;
        }
        if seen.response.arrives() && is_confirmed(prober, &convention, &seen) {
            return Some(Lead { convention, seen });
        }
        if !seen.wants_more_input() && seen.has_searched() {
            // An algorithm that fails even on a probe is still a part of what was handed in.
            let is_algorithm = patterns().names_algorithm.is_match(&option_name(&choice));
            return is_algorithm.then_some(Lead { convention, seen });
        }
        let replies = dialogue::replies(&convention, &seen, clues);
        waiting.extend(replies.into_iter().map(|(_, reply)| reply));
    }
    None
}

/// Whether the program showed more menus than `convention` answers.
fn asks_again(convention: &Convention, printed: &str) -> bool {
    let menus = menu::find(printed);
    let first_options: HashSet<_> = menus.iter().map(|menu| &menu.options[0].label).collect();
    first_options.len() > convention.menus_answered()
}

/// If the program goes on asking after its answer, returns the convention with a line that ends it.
fn with_quitting_answer(prober: &mut Prober<'_>, lead: &Lead) -> Option<Convention> {
    let (mut convention, seen) = (lead.convention.clone(), &lead.seen);
    let goes_on = seen.wants_more_input() || seen.ending.is_limit();
    if !goes_on || !seen.response.arrives() {
        return None;
    }
    // The cases' stdin becomes a part, so that a line can follow it.
    if std::mem::take(&mut convention.is_as_specified) {
        let stdin = prober.settings().input.stdin.trim_end_matches('\n');
        convention.stdin = vec![InputPart::text(stdin)];
    }
    for answer in dialogue::quitting_answers(seen) {
        let quitting = convention.with_line(InputPart::text(answer));
        let ended = prober.observe(&quitting, 0)?;
        if ended.ending == Ending::Exited(0) && ended.response >= seen.response {
            return Some(quitting);
        }
    }
    None
}
