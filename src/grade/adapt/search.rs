//! The search for one entry point's convention: best first, and steered by what each run shows.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use tile_runner::digest;

use super::catalogue::Cost;
use super::clues::{Clues, Obstacle};
use super::convention::{Convention, Guess, InputPart, START};
use super::dialogue::SENTENCE_ENDS;
use super::guesses;
use super::observation::{Observation, Response};
use super::prober::{PROBE_DEPTHS, Prober};

/// A convention that costs more is too unusual to try.
const MAX_COST: Cost = 24;
/// The search ends after this many runs in a row in which the program said nothing new.
const PATIENCE: usize = 50;
/// The same where the source shows no way for a board to get in.
const SHORT_PATIENCE: usize = 8;
/// How often an answer may fit one probe and fail the others. Without a limit, a program that
/// guesses would fit all probes in the end.
const MAX_FALSE_LEADS: usize = 6;
/// How often another probe is tried first, in case the solver is at fault.
const MAX_OTHER_PROBES: usize = 12;
/// How often a program that draws random numbers must follow the same probe again.
const REPEATS_IF_RANDOM: usize = 6;
/// The extra cost of the guesses that follow from a run which showed nothing new.
const NOTHING_NEW: Cost = 2;
/// Programs often seed their generator with the time in seconds.
const CLOCK_TICK: Duration = Duration::from_millis(1100);

/// A convention with which the output follows the probes.
pub struct Lead {
    pub convention: Convention,
    /// What the first probe showed.
    pub seen: Observation,
}

pub enum SearchResult {
    Follows(Lead),
    /// The program ignores the start, and solves another board in each run.
    RandomStart(Convention),
    Nothing(Option<Obstacle>),
}

/// Tries conventions until the program follows the probes, or the search is hopeless.
pub fn search(prober: &mut Prober<'_>, clues: &mut Clues) -> SearchResult {
    let mut queue = GuessQueue::default();
    // With no input at all, a program shows its prompts, its usage or the file that it lacks.
    let silent = guesses::without_input(clues, prober.settings().output.as_deref());
    let Some(unprompted) = prober.observe(&silent, 0) else { return SearchResult::Nothing(None) };
    if unprompted.cannot_start {
        return SearchResult::Nothing(clues.obstacle.filter(|&why| why == Obstacle::OpensWindow));
    }
    let asking_help = silent.with(|guess| guess.args = vec![InputPart::text("--help")]);
    if clues.reads_args
        && let Some(help) = prober.observe(&asking_help, 0)
    {
        clues.learn_usage(&help.said());
    }
    queue.add(0, guesses::first(&silent, &unprompted, clues));
    let (mut tried, mut heard) = (HashSet::new(), HeardSentences::default());
    let (mut second_best, mut ignoring_start) = (None, None);
    let mut best_response = Response::Acknowledges;
    let (mut last_new_output, mut false_leads, mut other_probes) = (0, 0, 0);
    let patience = if clues.has_way_in() { PATIENCE } else { SHORT_PATIENCE };
    while let Some(((cost, _), convention)) = queue.waiting.pop_first() {
        let is_hopeless = prober.runs - last_new_output > patience || false_leads > MAX_FALSE_LEADS;
        if cost > MAX_COST || is_hopeless || prober.is_spent() {
            break;
        }
        let probes = (convention.goal.tiles(), convention.first_probe);
        let identity = (prober.keys(&convention), convention.is_as_specified, probes);
        let is_other_probe = convention.first_probe > 0;
        let is_one_too_many = is_other_probe && other_probes == MAX_OTHER_PROBES;
        if is_one_too_many || !tried.insert(digest::of(identity)) {
            continue;
        }
        other_probes += usize::from(is_other_probe);
        let Some(seen) = prober.observe(&convention, 0) else { continue };
        if !convention.passes_start() {
            if seen.first_board.is_some() {
                ignoring_start.get_or_insert_with(|| (convention.clone(), seen.clone()));
            }
        } else if seen.response.is_answer() {
            if is_not_coincidence(prober, clues, &convention, &seen) {
                return SearchResult::Follows(Lead { convention, seen });
            }
            let is_fixed = |other: Observation| other.printed == seen.printed;
            false_leads += usize::from(!prober.observe(&convention, 1).is_some_and(is_fixed));
        } else if seen.response > best_response {
            best_response = seen.response;
            second_best = Some((convention.clone(), seen.clone()));
        }
        // A new line shows that the program got further, so what it asks for there comes soon.
        let (request_cost, variation_cost) = if heard.add(&convention, &seen) {
            last_new_output = prober.runs;
            (cost / 2, cost.max(0) * 2 / 3)
        } else {
            (cost + NOTHING_NEW, cost.max(0) + NOTHING_NEW)
        };
        queue.add(request_cost, guesses::requested(&convention, &seen, clues, &prober.setup.tree));
        queue.add(variation_cost, guesses::variations(&convention, &seen, clues));
    }
    // A broken solver follows its input too, and is graded with the input that it reads.
    prober.allow_confirming();
    if let Some((convention, seen)) = second_best
        && is_not_coincidence(prober, clues, &convention, &seen)
    {
        return SearchResult::Follows(Lead { convention, seen });
    }
    ignoring_start
        .filter(|_| clues.is_random)
        .and_then(|(convention, seen)| with_random_boards(prober, convention, &seen))
        .unwrap_or(SearchResult::Nothing(clues.obstacle))
}

/// Whether other probes confirm what was `seen`, and, if the program draws random numbers, repeats
/// of the first probe too. A path from a random board often passes through a shallow probe's start.
fn is_not_coincidence(
    prober: &mut Prober<'_>,
    clues: &Clues,
    convention: &Convention,
    seen: &Observation,
) -> bool {
    if !is_confirmed(prober, convention, seen) {
        return false;
    }
    let mut again = (0..REPEATS_IF_RANDOM).filter_map(|_| prober.observe_anew(convention, 0));
    !clues.is_random || again.all(|other| other.response >= seen.response)
}

/// Whether other probes bear out what the first one showed. Boards that follow a second start are
/// proof enough. A few moves or a number can fit by chance, so they must fit more probes.
pub fn is_confirmed(prober: &mut Prober<'_>, convention: &Convention, first: &Observation) -> bool {
    let mut others =
        (1..PROBE_DEPTHS.len()).filter_map(|number| prober.observe(convention, number));
    // A long fixed path may pass through several probes on its way to the goal.
    let fixed_start = first.first_board.as_ref().filter(|&board| *board != convention.goal);
    let moves = |seen: Observation| {
        let is_fixed = fixed_start.is_some() && seen.first_board.as_ref() == fixed_start;
        seen.response >= Response::Wanders && !is_fixed
    };
    match first.response {
        Response::Length(_) => fits_enough(others, |response| response == first.response),
        Response::Moves => fits_enough(others, |response| response >= first.response),
        Response::Boards => others.any(moves),
        _ => others.take(2).any(moves),
    }
}

/// Accepts after 3 matching probes, or 4 if one output was unexpected. If every miss is one that a
/// faulty solver may make, 2 matching probes are enough.
fn fits_enough(others: impl Iterator<Item = Observation>, fits: impl Fn(Response) -> bool) -> bool {
    let (mut hits, mut faults, mut unexpected) = (0, 0, 0);
    for seen in others {
        if fits(seen.response) {
            hits += 1;
        } else if seen.is_solvers_fault {
            faults += 1;
        } else {
            unexpected += 1;
        }
        if unexpected > 1 || hits == 3 + unexpected {
            return unexpected <= 1;
        }
    }
    hits == 2 && hits + faults == PROBE_DEPTHS.len() - 1
}

/// Returns the search's result if the program shows other boards in each run.
fn with_random_boards(
    prober: &mut Prober<'_>,
    convention: Convention,
    seen: &Observation,
) -> Option<SearchResult> {
    std::thread::sleep(CLOCK_TICK);
    let mut result = None;
    for _ in 0..3 {
        let Some(other) = prober.observe_anew(&convention, 0) else { break };
        if other.first_board == seen.first_board {
            continue;
        }
        if let Some(goal) = other.last_board.filter(|end| Some(end) == seen.last_board.as_ref()) {
            return Some(SearchResult::RandomStart(Convention { goal, ..convention }));
        }
        result = Some(SearchResult::Nothing(Some(Obstacle::RandomBoards)));
    }
    result
}

/// The guesses by their cost, and then in the order in which they were added.
#[derive(Default)]
struct GuessQueue {
    waiting: BTreeMap<(Cost, usize), Convention>,
    added: usize,
}

impl GuessQueue {
    fn add(&mut self, base_cost: Cost, guesses: Vec<Guess>) {
        for (cost, convention) in guesses {
            self.added += 1;
            self.waiting.insert((base_cost + cost, self.added), convention);
        }
    }
}

/// The sentences that a program has printed so far, without their numbers and quotations, which
/// would make every echo of the input look new.
#[derive(Default)]
struct HeardSentences(HashSet<String>);

impl HeardSentences {
    /// Adds the sentences of one run. Returns whether any was new.
    fn add(&mut self, convention: &Convention, seen: &Observation) -> bool {
        let before = self.0.len();
        let outcome = format!("{:?} {:?}", seen.ending, seen.response);
        if seen.wants_more_input() && convention.gives(START) {
            // The program took a board in this layout without complaint.
            self.0.insert(convention.layout.template("start").0);
        }
        for text in [&seen.printed, &seen.errors, &outcome] {
            for sentence in text.split(SENTENCE_ENDS) {
                let unquoted = sentence.split(['\'', '"']).step_by(2);
                let words = unquoted.flat_map(|part| part.split(|c: char| !c.is_alphabetic()));
                self.0.insert(words.filter(|word| word.len() > 1).collect());
            }
        }
        self.0.len() > before
    }
}
