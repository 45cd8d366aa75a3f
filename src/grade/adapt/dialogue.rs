//! Works out what a program asks for from what it prints, and answers it.
//!
//! Python and Java fail when their input ends, so their last prompt is the one to answer. C and C++
//! read on and print all their prompts, so the whole input is written to match those.

use tile_core::menu::{self, MenuOption};

use super::catalogue::{CATALOGUE, CluePattern, Cost, patterns};
use super::clues::Clues;
use super::convention::{Convention, GOAL, Guess, INPUT_FILE, InputPart, START};
use super::observation::Observation;

/// No program asks more than this before it searches.
const MAX_LINES: usize = 8;
/// The cost of trying another answer than the one that a prompt asks for.
const BLIND: Cost = 4;
const UNPROMISING: Cost = 3;
const ALGORITHM: &str = "{algorithm}";

pub const SENTENCE_ENDS: [char; 5] = ['\n', ':', '：', '?', '？'];

/// One thing that a program asks for.
#[derive(Clone, Debug, PartialEq)]
enum Prompt {
    /// A prompt that this part, in the catalogue's notation, answers.
    Line(&'static str),
    Menu(Vec<MenuOption>),
}

/// Returns the prompts in `printed`, in order.
fn prompts_in(printed: &str) -> Vec<Prompt> {
    let mut prompts = Vec::new();
    let mut read_to = 0;
    for menu in menu::find(printed) {
        let before = printed.get(read_to..menu.span.start).unwrap_or_default();
        // The unfinished sentence before the first key is a part of the menu.
        add_plain_prompts(before.trim_end_matches(|c| !SENTENCE_ENDS.contains(&c)), &mut prompts);
        // A request for an algorithm just before a menu is the menu's heading.
        prompts.pop_if(|prompt| *prompt == Prompt::Line(ALGORITHM));
        prompts.push(Prompt::Menu(menu.options));
        read_to = menu.span.end;
    }
    add_plain_prompts(&printed[read_to..], &mut prompts);
    prompts
}

fn add_plain_prompts(text: &str, prompts: &mut Vec<Prompt>) {
    // Nothing echoes the input, so several prompts can share a line.
    let sentences = text.split_inclusive(SENTENCE_ENDS);
    for prompt in sentences.filter_map(classify) {
        let belongs_to_last = match prompts.last() {
            Some(Prompt::Menu(_)) => prompt == Prompt::Line(ALGORITHM),
            // The rows of the goal are asked for in the same words as those of the start.
            Some(Prompt::Line(GOAL)) => prompt == Prompt::Line(START) && prompts.contains(&prompt),
            _ => false,
        };
        if !belongs_to_last {
            prompts.push(prompt);
        }
    }
}

fn classify(sentence: &str) -> Option<Prompt> {
    let words = patterns();
    if words.asks_yes_or_no.is_match(sentence) {
        let option = |key: &str| MenuOption { key: key.to_owned(), label: String::new() };
        return Some(Prompt::Menu(vec![option("n"), option("y")]));
    }
    let known = || CATALOGUE.prompts.iter().find(|prompt| prompt.pattern.is_match(sentence));
    words.asks.is_match(sentence).then(known)?.map(|prompt| Prompt::Line(&prompt.answer))
}

/// Returns conventions that answer more of the prompts than `convention` does.
pub fn replies(convention: &Convention, seen: &Observation, clues: &Clues) -> Vec<Guess> {
    // Headings look like prompts, too.
    if convention.is_as_specified || !(clues.reads_stdin || seen.wants_more_input()) {
        return Vec::new();
    }
    let prompts = prompts_in(&seen.printed);
    if !seen.wants_more_input() {
        answering_all(convention, &prompts, clues)
    } else if convention.stdin.len() < MAX_LINES {
        // A program may read on after a menu without another word.
        let menus = prompts.iter().filter(|prompt| matches!(prompt, Prompt::Menu(_))).count();
        let is_answered = menus <= convention.menus_answered();
        let is_open = |prompt: &&Prompt| !(is_answered && matches!(prompt, Prompt::Menu(_)));
        answering_last(convention, prompts.last().filter(is_open), clues)
    } else {
        Vec::new()
    }
}

/// Returns a guess for each line that may answer the prompt at which the program stopped.
fn answering_last(convention: &Convention, prompt: Option<&Prompt>, clues: &Clues) -> Vec<Guess> {
    let asked = prompt.map_or(Vec::new(), |prompt| answers(prompt, clues));
    let blind = CATALOGUE.blind_answers.iter().filter_map(|answer| clues.part(answer));
    let is_new = |answer: &InputPart| {
        ![START, GOAL].iter().any(|board| answer.holds(board) && convention.gives(board))
    };
    let cost = |answer: &InputPart| if answer.is_unpromising() { UNPROMISING } else { 0 };
    let asked: Vec<_> =
        asked.into_iter().filter(is_new).map(|answer| (cost(&answer), answer)).collect();
    let first_blind_cost = if asked.is_empty() { 0 } else { BLIND };
    // Before the start, the goal could be taken for it, and the program would search backwards.
    let blind = blind.filter(|answer| !answer.holds(GOAL) || convention.gives(START));
    let guess = |(cost, answer): (Cost, InputPart)| {
        // A program that reads its start keeps a built-in one only as an example.
        let replace = convention.replace.clone().filter(|_| !answer.holds(START));
        (cost, with_named_file(Convention { replace, ..convention.with_line(answer) }, clues))
    };
    asked.into_iter().chain((first_blind_cost..).zip(blind.filter(is_new))).map(guess).collect()
}

/// Answers all the prompts at once. Keeps the choices that `convention` has made, and returns a
/// guess for each option of the first menu that has no choice yet.
fn answering_all(convention: &Convention, prompts: &[Prompt], clues: &Clues) -> Vec<Guess> {
    let start_is_elsewhere = convention.with(|other| other.stdin.clear()).passes_start();
    let mut made = convention.stdin.iter().filter_map(InputPart::chosen);
    let mut scripts = vec![Vec::new()];
    for (index, prompt) in prompts.iter().enumerate() {
        let is_board = matches!(prompt, Prompt::Line(START | GOAL));
        if prompts[..index].contains(prompt) || (is_board && start_is_elsewhere) {
            continue;
        }
        let gives_start = scripts[0].iter().any(|part: &InputPart| part.holds(START));
        if gives_start && asks_whether_to_go_on(prompt) {
            break;
        }
        let mut answers = answers(prompt, clues);
        if matches!(prompt, Prompt::Menu(_) | Prompt::Line(ALGORITHM)) {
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
    for script in scripts.into_iter().filter(|script| (1..=MAX_LINES).contains(&script.len())) {
        let cost = if script.iter().any(InputPart::is_unpromising) { UNPROMISING } else { 0 };
        let answered = with_named_file(convention.with(|next| next.stdin = script), clues);
        if answered.passes_start() {
            guesses.push((cost, answered));
        } else {
            // The prompt for the board may come only after a choice, or never.
            let with_start = answered.with_line(InputPart::text(START));
            let with_goal = with_start.with_line(InputPart::text(GOAL));
            guesses.extend([(cost + 1, with_goal), (cost + 2, with_start)]);
        }
    }
    guesses
}

fn asks_whether_to_go_on(prompt: &Prompt) -> bool {
    let Prompt::Menu(options) = prompt else { return false };
    let has = |pattern: &CluePattern| options.iter().any(|option| pattern.is_match(&option.label));
    has(&patterns().quits) && !has(&patterns().names_algorithm)
}

/// Adds the input file, if a line of stdin names it.
fn with_named_file(convention: Convention, clues: &Clues) -> Convention {
    let is_named = convention.stdin.contains(&InputPart::text(INPUT_FILE));
    let lacks_file = is_named && convention.file_name.is_none();
    if lacks_file { clues.with_file(&convention, INPUT_FILE) } else { convention }
}

fn answers(prompt: &Prompt, clues: &Clues) -> Vec<InputPart> {
    let parts: &[&str] = match prompt {
        Prompt::Menu(options) => return InputPart::choices(options),
        Prompt::Line(ALGORITHM) => &[ALGORITHM, "{heuristic}", "{choice}"],
        Prompt::Line(part) => &[*part],
    };
    parts.iter().filter_map(|part| clues.part(part)).collect()
}

/// Returns the lines that may end a program which has answered and asks what to do next.
pub fn quitting_answers(seen: &Observation) -> impl Iterator<Item = String> {
    let mut options = menu::find(&seen.printed).into_iter().flat_map(|menu| menu.options);
    let quitting = options.find(|option| patterns().quits.is_match(&option.label));
    quitting.map(|option| option.key).into_iter().chain(CATALOGUE.quitting_answers.clone())
}

#[cfg(test)]
mod tests {
    use super::Prompt::*;
    use super::*;

    #[test]
    fn prompts_are_told_apart_in_order() {
        let printed = "Board size: Start board: Goal board: Row 1: Input file? ";
        assert_eq!(prompts_in(printed), ["{rows}", START, GOAL, INPUT_FILE].map(Line));
        assert_eq!(
            prompts_in("请输入阶数\n请输入初始棋盘\n请输入目标棋盘\n"),
            ["{rows}", START, GOAL].map(Line)
        );
    }

    #[test]
    fn a_size_may_be_asked_for_in_tiles() {
        assert_eq!(
            prompts_in("Which size, 8, 15 or 24? Number of tiles: "),
            ["{tiles}"; 2].map(Line)
        );
        assert_eq!(
            prompts_in("Size (3 for 8, 4 for 15): Enter an 8 or 15 puzzle: "),
            ["{rows}", START].map(Line)
        );
    }

    #[test]
    fn the_words_around_a_menu_belong_to_it() {
        let found =
            prompts_in("Choose an algorithm:\n1. BFS\n2. DFS\nYour choice: Enter the tiles: ");
        assert!(
            matches!(&found[..], [Menu(options), Line(START)] if options.len() == 2),
            "{found:?}"
        );
    }
}
