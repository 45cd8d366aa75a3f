//! From one convention that works to an override for each of the program's algorithms.

use std::collections::{HashSet, VecDeque};

use serde::{Deserialize, Serialize};
use tile_core::answer::Asked;
use tile_core::menu::MenuOption;
use tile_runner::process::Ending;

use super::catalogue::patterns;
use super::clues::Clues;
use super::convention::{Convention, GOAL, InputPart};
use super::observation::Response;
use super::prober::Prober;
use super::probes::PROBE_DEPTHS;
use super::search::{Lead, is_confirmed};
use super::{dialogue, guesses};
use crate::record::OverrideKeys;

const MOST_OF_ONE_PROGRAM: usize = 8;
/// The conventions to try for one other choice, which may bring prompts of its own.
const TRIES_FOR_A_CHOICE: usize = 5;

/// One way to run a submission.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunCandidate {
    /// What tells it from the others: the entry point, and the choices that it makes.
    pub name: Vec<String>,
    pub keys: OverrideKeys,
    /// Whether its output came near the goal on the probes.
    pub arrives: bool,
}

impl RunCandidate {
    /// A copy with other keys, which `name` tells from this one.
    pub fn changed(&self, name: &str, change: impl FnOnce(&mut OverrideKeys)) -> RunCandidate {
        let mut changed = self.clone();
        changed.name.push(name.to_owned());
        change(&mut changed.keys);
        changed
    }
}

/// The candidate of `lead`, and those that make other choices.
pub fn of_lead(prober: &mut Prober<'_>, clues: &Clues, lead: Lead) -> Vec<RunCandidate> {
    prober.extend_budget();
    let lead = trimmed(prober, lead);
    let lead = with_menu_answered(prober, clues, lead);
    let has_own_goal =
        lead.convention.goal != *prober.setup.suite_goal && !reads_goal(prober, &lead);
    let mut leads = with_other_choices(prober, clues, lead);
    leads.sort_by_key(|lead| choice_indices(&lead.convention));
    let candidate = |lead: Lead| {
        let mut keys = keys_that_quit(prober, &lead);
        if has_own_goal {
            keys.goal = Some(lead.convention.goal.to_string());
        }
        if matches!(lead.seen.response, Response::Length(_))
            && prober.settings().answer == Asked::Path
        {
            keys.answer = Some("length".into());
        }
        let name = lead.convention.choices().into_iter().map(option_name).collect();
        RunCandidate { name, keys, arrives: lead.seen.response.arrives() }
    };
    leads.into_iter().map(candidate).collect()
}

pub fn of_random_start(prober: &Prober<'_>, convention: &Convention) -> RunCandidate {
    let mut keys = OverrideKeys { start: Some("any".into()), ..prober.keys(convention) };
    if convention.goal != *prober.setup.suite_goal {
        keys.goal = Some(convention.goal.to_string());
    }
    RunCandidate { name: Vec::new(), keys, arrives: true }
}

fn option_name(option: &MenuOption) -> String {
    if option.label.is_empty() {
        option.key.clone()
    } else {
        format!("{} ({})", option.key, option.label)
    }
}

fn choice_indices(convention: &Convention) -> Vec<usize> {
    let index = |part: &InputPart| match part {
        InputPart::Choice { chosen, .. } => Some(*chosen),
        InputPart::Text(_) => None,
    };
    convention.parts().filter_map(index).collect()
}

/// Drops an output file that the answer is not in.
fn trimmed(prober: &mut Prober<'_>, mut lead: Lead) -> Lead {
    if !lead.seen.is_in_file {
        let on_stdout = lead.convention.with(|other| other.output = None);
        if prober.observe(&on_stdout, 0).is_some_and(|seen| seen.response >= lead.seen.response) {
            lead.convention = on_stdout;
        }
    }
    lead
}

/// A menu that follows the start may have taken a tile of the goal for its answer.
fn with_menu_answered(prober: &mut Prober<'_>, clues: &Clues, lead: Lead) -> Lead {
    if !lead.convention.choices().is_empty() {
        return lead;
    }
    let unspecified = lead.convention.with(|other| other.is_as_specified = false);
    let guesses = dialogue::replies(&unspecified, &lead.seen, clues).into_iter();
    let answering = guesses.map(|guess| guess.convention).filter(|other| {
        other.choices().iter().any(|option| patterns().names_algorithm.is_match(&option.label))
    });
    for convention in answering.take(2) {
        let seen = prober.observe(&convention, 0);
        if let Some(seen) = seen.filter(|seen| seen.response >= lead.seen.response) {
            return Lead { convention, seen };
        }
    }
    lead
}

/// Whether the program heads for the goal that it is given. The other goal has the same parity, so
/// that a wrong solvability test is not mistaken for a built-in goal and forgiven.
fn reads_goal(prober: &mut Prober<'_>, lead: &Lead) -> bool {
    let convention = &lead.convention;
    if !convention.is_as_specified && !convention.gives(GOAL) {
        return false;
    }
    // Without arriving anywhere, a program shows no goal of its own.
    if !lead.seen.response.arrives() {
        return true;
    }
    let other_goal = prober.probe(convention, 1).puzzle.start().clone();
    let mut other = convention.with(|other| other.goal = other_goal);
    // A probe that a faulty solver fails tells nothing of its goal, so the next one is tried.
    for _ in PROBE_DEPTHS {
        let Some(seen) = prober.observe(&other, 0) else { return true };
        if seen.response.arrives() || !seen.is_solvers_fault {
            let passes_by = seen.last_board.as_ref() == Some(&convention.goal);
            // A path that ends at the other goal is no chance, as a length may be.
            return seen.response.arrives()
                && !passes_by
                && (seen.response >= Response::Moves || is_confirmed(prober, &other, &seen));
        }
        other.first_probe += 1;
    }
    false
}

fn with_other_choices(prober: &mut Prober<'_>, clues: &Clues, first: Lead) -> Vec<Lead> {
    let mut tried = HashSet::from([choice_keys(&first.convention)]);
    let mut leads = vec![first];
    let mut next = 0;
    while let Some(lead) = leads.get(next) {
        next += 1;
        let convention = lead.convention.clone();
        for (slot, part) in convention.parts().enumerate() {
            for choice in guesses::other_choices(part) {
                let other = convention.with_part(slot, choice);
                if leads.len() < MOST_OF_ONE_PROGRAM
                    && tried.insert(choice_keys(&other))
                    && let Some(found) = settle(prober, clues, other, slot)
                    && leads
                        .iter()
                        .all(|lead| choice_keys(&lead.convention) != choice_keys(&found.convention))
                {
                    leads.push(found);
                }
            }
        }
    }
    leads
}

fn choice_keys(convention: &Convention) -> Vec<String> {
    convention.choices().into_iter().map(|option| option.key.clone()).collect()
}

/// Makes a convention work whose choice at `slot` has changed, and with it the prompts that follow.
fn settle(
    prober: &mut Prober<'_>,
    clues: &Clues,
    changed: Convention,
    slot: usize,
) -> Option<Lead> {
    let choice = changed.parts().nth(slot)?.chosen()?.clone();
    let shortened = changed.with(|other| {
        while other.args.len() + other.stdin.len() > slot + 1 {
            if other.stdin.pop_if(|part| part.chosen().is_some()).is_none() {
                break;
            }
        }
    });
    let mut waiting = VecDeque::from([changed.clone()]);
    // A program that reads on at the end of its input does not show what it has stopped asking.
    if prober
        .observe(&shortened, 0)
        .is_some_and(|seen| seen.wants_more_input() || !asks_again(&shortened, &seen.printed))
    {
        waiting.push_front(shortened);
    }
    let mut failing = None;
    for _ in 0..TRIES_FOR_A_CHOICE {
        let Some(convention) = waiting.pop_front() else { break };
        let seen = prober.observe(&convention, 0)?;
        if !convention.choices().contains(&&choice) || !convention.passes_start() {
            continue;
        } else if seen.response.arrives() && is_confirmed(prober, &convention, &seen) {
            return Some(Lead { convention, seen });
        }
        waiting.extend(
            dialogue::replies(&convention, &seen, clues).into_iter().map(|guess| guess.convention),
        );
        if !seen.wants_more_input() && (seen.was_stopped() || seen.response > Response::Nothing) {
            failing.get_or_insert(Lead { convention, seen });
            break;
        }
    }
    // An algorithm that fails even on a probe is still a part of what was handed in.
    failing.filter(|_| patterns().names_algorithm.is_match(&option_name(&choice)))
}

/// Whether the program showed more menus than `convention` answers.
fn asks_again(convention: &Convention, printed: &str) -> bool {
    let menus = tile_core::menu::find(printed);
    let first_options: HashSet<_> = menus.iter().map(|menu| &menu.options[0].label).collect();
    first_options.len() > convention.stdin.iter().filter_map(InputPart::chosen).count()
}

/// The keys of a lead, with a last line that ends the program if it would go on asking.
fn keys_that_quit(prober: &mut Prober<'_>, lead: &Lead) -> OverrideKeys {
    let Lead { convention, seen } = lead;
    let goes_on = seen.wants_more_input() || seen.was_stopped();
    if goes_on && seen.response.arrives() {
        let convention = if convention.is_as_specified {
            spelt_out(prober, convention)
        } else {
            convention.clone()
        };
        for answer in dialogue::quitting_answers(seen) {
            let quitting = convention.with(|other| other.stdin.push(InputPart::text(answer)));
            let Some(ended) = prober.observe(&quitting, 0) else { break };
            if ended.ending == Ending::Exited(0) && ended.response >= seen.response {
                return prober.keys(&quitting);
            }
        }
    }
    prober.keys(convention)
}

/// The same convention with the cases' stdin as a part of its own, so that lines can follow it.
fn spelt_out(prober: &Prober<'_>, convention: &Convention) -> Convention {
    let stdin = prober.settings().input.stdin.trim_end_matches('\n');
    convention.with(|other| {
        other.is_as_specified = false;
        other.stdin = vec![InputPart::text(stdin)];
    })
}
