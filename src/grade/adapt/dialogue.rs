//! Answers a program's prompts.
//!
//! Python and Java fail when their input ends, so their last prompt is the one to answer. C and C++
//! read on and print all their prompts, so the whole input is written to match those.

use tile_core::menu::{self, MenuOption};

use super::catalogue::{CATALOGUE, CluePattern, Cost, patterns};
use super::clues::Clues;
use super::convention::{Convention, GOAL, Guess, InputPart, START};
use super::files::{INPUT_FILE, with_file};
use super::observation::Observation;
use super::prompts::{self, Prompt};

/// No program asks more than this before it searches.
const MOST_LINES: usize = 8;
/// What it costs to pass over the answer that a prompt asks for.
const BLIND: Cost = 4;
const UNPROMISING: Cost = 3;

/// Conventions that answer more of the prompts than `convention` does.
pub fn replies(convention: &Convention, seen: &Observation, clues: &Clues) -> Vec<Guess> {
    // Headings look like prompts, too.
    if convention.is_as_specified || !(clues.reads_stdin || seen.wants_more_input()) {
        return Vec::new();
    }
    let prompts = prompts::find(&seen.printed);
    if !seen.wants_more_input() {
        answering_all(convention, &prompts, clues)
    } else if convention.stdin.len() < MOST_LINES {
        // A program may read on after a menu without another word.
        let menus = prompts.iter().filter(|prompt| matches!(prompt, Prompt::Menu(_))).count();
        let is_answered = menus <= convention.stdin.iter().filter_map(InputPart::chosen).count();
        let is_open = |prompt: &&Prompt| !(is_answered && matches!(prompt, Prompt::Menu(_)));
        answering_last(convention, prompts.last().filter(is_open), clues)
    } else {
        Vec::new()
    }
}

fn answering_last(convention: &Convention, prompt: Option<&Prompt>, clues: &Clues) -> Vec<Guess> {
    let asked = prompt.map_or(Vec::new(), |prompt| answers(prompt, clues));
    let blind = CATALOGUE.blind_answers.iter().filter_map(|answer| clues.part(answer));
    let is_new = |answer: &InputPart| {
        let repeats_start = answer.holds(START) && convention.gives(START);
        let repeats_goal = answer.holds(GOAL) && convention.gives(GOAL);
        !repeats_start && !repeats_goal
    };
    let cost = |answer: &InputPart| if answer.is_unpromising() { UNPROMISING } else { 0 };
    let asked: Vec<_> =
        asked.into_iter().filter(is_new).map(|answer| (cost(&answer), answer)).collect();
    let first_blind_cost = if asked.is_empty() { 0 } else { BLIND };
    // Before the start, the goal could be taken for it, and the program would search backwards.
    let blind = blind.filter(|answer| !answer.holds(GOAL) || convention.gives(START));
    let guess = |(cost, answer): (Cost, InputPart)| {
        let mut next = convention.clone();
        // A program that reads its start keeps a built-in one only as an example.
        if answer.holds(START) {
            next.replace = None;
        }
        next.stdin.push(answer);
        Guess { cost, convention: with_named_file(next, clues) }
    };
    asked.into_iter().chain((first_blind_cost..).zip(blind.filter(is_new))).map(guess).collect()
}

/// Keeps the choices that were made, and branches at the first menu that has none yet.
fn answering_all(convention: &Convention, prompts: &[Prompt], clues: &Clues) -> Vec<Guess> {
    let start_is_elsewhere = convention.with(|other| other.stdin.clear()).passes_start();
    let mut made = convention.stdin.iter().filter_map(InputPart::chosen);
    let mut scripts = vec![Vec::new()];
    for (index, prompt) in prompts.iter().enumerate() {
        let is_board = matches!(prompt, Prompt::Start | Prompt::Goal);
        if prompts[..index].contains(prompt) || (is_board && start_is_elsewhere) {
            continue;
        }
        if scripts[0].iter().any(|part: &InputPart| part.holds(START))
            && asks_whether_to_go_on(prompt)
        {
            break;
        }
        let mut answers = answers(prompt, clues);
        if matches!(prompt, Prompt::Menu(_) | Prompt::Algorithm) {
            let key = made.next().map(|option| &option.key);
            let is_kept = |answer: &InputPart| answer.chosen().map(|option| &option.key) == key;
            match answers.iter().find(|answer| is_kept(answer)) {
                Some(kept) => answers = vec![kept.clone()],
                None if scripts.len() > 1 => answers.truncate(1),
                None => {}
            }
        }
        let continued = |script: &Vec<InputPart>| -> Vec<Vec<InputPart>> {
            answers.iter().map(|answer| [script, std::slice::from_ref(answer)].concat()).collect()
        };
        scripts = scripts.iter().flat_map(continued).collect();
    }
    let mut guesses = Vec::new();
    for script in scripts.into_iter().filter(|script| (1..=MOST_LINES).contains(&script.len())) {
        let cost = if script.iter().any(InputPart::is_unpromising) { UNPROMISING } else { 0 };
        let answered = with_named_file(convention.with(|next| next.stdin = script), clues);
        if answered.passes_start() {
            guesses.push(Guess { cost, convention: answered });
        } else {
            // The prompt for the board may come only after a choice, or never.
            let with_start = answered.with(|next| next.stdin.push(InputPart::text(START)));
            let with_goal = with_start.with(|next| next.stdin.push(InputPart::text(GOAL)));
            guesses.push(Guess { cost: cost + 1, convention: with_goal });
            guesses.push(Guess { cost: cost + 2, convention: with_start });
        }
    }
    guesses
}

fn asks_whether_to_go_on(prompt: &Prompt) -> bool {
    let Prompt::Menu(options) = prompt else { return false };
    let has = |pattern: &CluePattern| options.iter().any(|option| pattern.is_match(&option.label));
    has(&patterns().quits) && !has(&patterns().names_algorithm)
}

fn with_named_file(convention: Convention, clues: &Clues) -> Convention {
    let is_named = convention.stdin.contains(&InputPart::text(INPUT_FILE));
    if is_named && convention.file_name.is_none() {
        return with_file(&convention, INPUT_FILE, clues);
    }
    convention
}

fn answers(prompt: &Prompt, clues: &Clues) -> Vec<InputPart> {
    let text = match prompt {
        Prompt::Menu(options) => return InputPart::choices(options),
        Prompt::Algorithm => {
            let options =
                ["{algorithm}", "{heuristic}", "{choice}"].map(|part| clues.options(part));
            let first = |options: Vec<MenuOption>| InputPart::choices(&options).into_iter().next();
            return options.into_iter().flatten().filter_map(first).collect();
        }
        Prompt::Tiles => return Vec::from_iter(clues.part("{tiles}")),
        Prompt::Start => START,
        Prompt::Goal => GOAL,
        Prompt::Rows => "{rows}",
        Prompt::Columns => "{columns}",
        Prompt::Count => "1",
        Prompt::DepthLimit => &CATALOGUE.depth_limit,
        Prompt::FileName => INPUT_FILE,
    };
    vec![InputPart::text(text)]
}

/// What may end a program that has answered and asks what to do next.
pub fn quitting_answers(seen: &Observation) -> Vec<String> {
    let menus = menu::find(&seen.printed).into_iter();
    let quitting =
        menus.flat_map(|menu| menu.options).find(|option| patterns().quits.is_match(&option.label));
    quitting
        .map(|option| option.key)
        .into_iter()
        .chain(CATALOGUE.quitting_answers.clone())
        .collect()
}
