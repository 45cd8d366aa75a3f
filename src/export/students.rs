//! The folder that students are given: the public cases, the starters, and a hand-out in which
//! every sentence comes from the suite's keys.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use tile_core::answer::{Asked, Directions, MoveCost};
use tile_core::puzzle::{Board, Parity, Puzzle, Size};
use tile_core::sampling::{SeededRng, blank_last, walk};
use tile_core::verdict::{Accept, Format, Verdict};

use super::package::Package;
use crate::judge::{SolvedCase, SolvedSuite};
use crate::lab::kit::{
    EXAMPLE_MOVES, Starter, board_figure, example_rank, path_figure, with_folders,
};
use crate::lab::suite::{Case, Input, Settings};
use crate::lab::suite_copy::public_files;
use crate::record::{CaseRecord, rounded};
use crate::texts::{Locale, text};
use crate::words::amount;

/// The folder of the public cases.
pub const CASES: &str = "cases";
/// A longer sample answer, such as a trace, is left out of the page.
const MAX_SAMPLE_LINES: usize = 60;
/// Set around the code in a sentence. The teacher's text is filled in with these removed.
const CODE_MARK: char = '\u{1}';

/// The cases of one part that are asked in the same way.
struct Task<'a> {
    part: Option<&'a str>,
    rules: Vec<String>,
    cases: Vec<&'a SolvedCase>,
    /// A public case, or else a made-up one, unless that would give a hidden case away.
    sample: Option<SolvedCase>,
}

/// Returns the files for students, and whether the starters fit the lab and so are among them.
pub fn package(path: &Path, suite: &SolvedSuite, starters: &[&Starter]) -> Result<(Package, bool)> {
    let mut package = Package::default();
    for file in public_files(path, &Vec::from_iter(suite.cases()))? {
        package.add(format!("{CASES}/{}", file.name), file.bytes);
    }
    let do_starters_fit = suite.cases().all(|case| fits_the_starters(&case.settings));
    let starters = with_folders(if do_starters_fit { starters } else { &[] });
    for (folder, starter) in &starters {
        package.add(format!("{folder}/{}", starter.file), starter.source);
    }
    let locale = CaseRecord::locale_of(&suite.records);
    let tasks = tasks(suite, locale);
    for (index, task) in tasks.iter().enumerate() {
        let input = task.sample.iter().flat_map(|sample| sample_files(&sample.case, index, &tasks));
        input.for_each(|(name, _, text)| package.add(name, text));
    }
    package.add("handout.html", handout(suite, &tasks, &starters, locale).into_string());
    Ok((package, do_starters_fit))
}

/// A starter is the only entry point, reads the default input, and prints a shortest path alone.
fn fits_the_starters(settings: &Settings) -> bool {
    let Settings { answer, input, output, extract, program, rules, .. } = settings;
    (*answer, input, output, extract) == (Asked::Path, &Input::default(), &None, &None)
        && program.main.is_none()
        && program.command.is_none()
        && (rules.max_depth, rules.move_cost) == (None, MoveCost::One)
        && settings.checked_counts().next().is_none()
        && !settings.has_own_start
}

fn tasks(suite: &SolvedSuite, locale: Locale) -> Vec<Task<'_>> {
    let mut tasks: Vec<Task> = Vec::new();
    for solved in &suite.solved_cases {
        let settings = &solved.case.settings;
        let (part, rules) = (settings.part.as_deref(), rules(&solved.case, locale));
        let is_alike = |task: &&mut Task| {
            (task.part, &task.rules, &task.cases[0].case.settings.input)
                == (part, &rules, &settings.input)
        };
        match tasks.iter_mut().find(is_alike) {
            Some(task) => task.cases.push(solved),
            None => tasks.push(Task { part, rules, cases: vec![solved], sample: None }),
        }
    }
    let hidden = suite.cases().filter(|case| case.settings.hidden);
    let hidden = HashSet::<_>::from_iter(hidden.map(|case| case.puzzle.start()));
    for task in &mut tasks {
        let public = task.cases.iter().filter(|solved| !solved.case.settings.hidden);
        let best = public.min_by_key(|solved| {
            example_rank(solved.optimum.path().map(<[_]>::len), &solved.case.id)
        });
        task.sample = best.map(|&solved| solved.clone()).or_else(|| {
            let case = &task.cases[0].case;
            let is_told = goal_of_each_size(task.cases.iter().copied()).is_some();
            let goal =
                if is_told { case.puzzle.goal().clone() } else { blank_last(case.puzzle.size()) };
            let start = walk(&goal, EXAMPLE_MOVES, &mut SeededRng::new(0));
            let puzzle = Puzzle::new(start, goal).ok()?;
            let sample = SolvedCase::solve(Case::new("", puzzle, case.settings.clone()));
            let mut shown = sample.case.puzzle.start().walk(sample.optimum.path()?);
            let is_safe = shown.all(|it| it == *sample.case.puzzle.goal() || !hidden.contains(&it));
            drop(shown);
            is_safe.then_some(sample)
        });
    }
    tasks
}

/// Returns the goals, unless two cases of one size differ in theirs.
fn goal_of_each_size<'a>(
    cases: impl IntoIterator<Item = &'a SolvedCase>,
) -> Option<Vec<&'a Board>> {
    let mut goals = BTreeMap::new();
    let mut all = cases.into_iter().map(|solved| solved.case.puzzle.goal());
    let do_all_agree = all.all(|goal| *goals.entry(goal.size()).or_insert(goal) == goal);
    do_all_agree.then(|| goals.into_values().collect())
}

fn goal_figures(goals: &[&Board], locale: Locale) -> Markup {
    let caption = text!(locale, "goal-caption");
    html! { div.boards { @for goal in goals { (board_figure(&caption, goal)) } } }
}

/// Returns a sentence for each key of the case that a student must know.
fn rules(case: &Case, locale: Locale) -> Vec<String> {
    let (mut rules, settings) = (Vec::new(), &*case.settings);
    let Settings { answer, input, program, limits, .. } = settings;
    let mut say = |rule| rules.push(rule);

    let cost = if settings.rules.has_costs() { "tile" } else { "one" };
    match (answer, settings.accept) {
        (Asked::Path, Accept::Optimal) => say(text!(locale, "handout-best-path", cost = cost)),
        (Asked::Path, Accept::Ratio(ratio)) => {
            say(text!(locale, "handout-ratio", ratio = ratio, cost = cost))
        }
        (Asked::Path, Accept::Moves(moves)) => say(text!(locale, "task-moves", moves = moves)),
        (Asked::Path, Accept::Any) => say(text!(locale, "task-any")),
        (Asked::Length, _) => say(text!(locale, "handout-length", cost = cost)),
        _ => say(text!(locale, "handout-asked", asked = answer.to_string())),
    }
    if settings.rules.has_costs() {
        say(text!(locale, "handout-tile-cost"));
    }
    if *answer == Asked::Heuristic && settings.search.is_none_or(|it| it.heuristic.is_none()) {
        say(text!(locale, "handout-admissible"));
    }
    if settings.has_own_start {
        say(text!(locale, "handout-own-start", moves = settings.min_depth));
    }
    if let Some(search) = settings.search {
        if *answer != Asked::Heuristic {
            say(text!(locale, "handout-algorithm", algorithm = search.algorithm.to_string()));
        }
        if let Some(heuristic) =
            search.guide().or(search.heuristic.filter(|_| answer.is_about_search()))
        {
            say(text!(
                locale,
                "handout-heuristic",
                heuristic = heuristic.to_string(),
                blank = search.blank_rule().to_string()
            ));
        }
        if *answer != Asked::Heuristic && !search.duplicates && !search.algorithm.deepens() {
            say(text!(locale, "handout-expand-once"));
        }
    }
    if let Some(depth) = settings.rules.max_depth {
        say(text!(locale, "handout-max-depth", depth = depth));
    }

    if let Some(main) = &program.main {
        say(text!(locale, "handout-main", main = code(main.display())));
    }
    if let Some(command) = &program.command {
        say(text!(locale, "handout-command", command = code(shell_words::join(command))));
    }
    if !program.flags.is_empty() {
        say(text!(locale, "handout-flags", flags = code(shell_words::join(&program.flags))));
    }
    if let Some(name) = program.provided.as_ref().and_then(|files| files.folder().file_name()) {
        say(text!(locale, "handout-provided", folder = code(name.display())));
    }
    if let Some(directory) = &input.directory {
        say(text!(locale, "handout-directory", directory = code(directory)));
    }
    if input.stdin == Input::default().stdin {
        say(text!(locale, "handout-usual-input", blank = code(&input.blank)));
    } else {
        say(text!(locale, "handout-other-input", blank = code(&input.blank)));
    }
    match &input.until {
        Some(line) => say(text!(locale, "handout-until", line = code(line))),
        None => say(text!(locale, "handout-one-board")),
    }

    if *answer == Asked::Path {
        // What `extract` takes from the output need not have room for boards.
        if settings.extract.is_none() || settings.format == Format::Strict {
            say(text!(locale, "handout-lab-format"));
        }
        if settings.extract.is_none() && settings.format != Format::Strict {
            say(text!(locale, "handout-tolerant"));
        }
        match (settings.format, settings.rules.directions) {
            (Format::Strict, _) => say(text!(locale, "handout-strict")),
            (_, Directions::Blank) => say(text!(locale, "handout-directions", whose = "blank")),
            (_, Directions::Tile) => say(text!(locale, "handout-directions", whose = "tile")),
            (_, Directions::Either) => {}
        }
    }
    if !matches!(answer, Asked::Solvable | Asked::Heuristic) {
        let phrase = settings.no_answer.first().filter(|_| settings.format != Format::Strict);
        say(text!(
            locale,
            "handout-no-path",
            phrase = code(phrase.map_or("no answer", String::as_str))
        ));
    }
    for (counted, pattern) in settings.checked_counts() {
        let deepens = settings.search.is_some_and(|search| search.algorithm.deepens()).to_string();
        say(text!(
            locale,
            "handout-count",
            count = counted.name(),
            deepens = deepens,
            pattern = code(pattern.as_str())
        ));
    }
    if let Some(pattern) = &settings.extract {
        say(text!(locale, "handout-extract", pattern = code(pattern.as_str())));
    }
    match &settings.output {
        Some(file) => say(text!(locale, "handout-output-file", file = code(file))),
        None => say(text!(locale, "handout-stdout")),
    }

    let (seconds, memory) = (limits.time.as_secs_f64(), amount(limits.memory));
    say(text!(
        locale,
        "handout-limits",
        seconds = seconds,
        memory = memory,
        output = amount(limits.output)
    ));
    for (&verdict, &share) in &settings.credit {
        let can_occur = verdict != Verdict::Suboptimal || *answer == Asked::Path;
        if can_occur && share != f64::from(verdict == Verdict::Accepted) {
            let name = verdict.to_string();
            say(text!(
                locale,
                "handout-credit",
                name = name.clone(),
                verdict = code(name),
                percent = rounded(100.0 * share)
            ));
        }
    }
    if settings.adapted_credit != 1.0 {
        say(text!(locale, "handout-adapted", percent = rounded(100.0 * settings.adapted_credit)));
    }
    rules
}

fn code(text: impl ToString) -> String {
    format!("{CODE_MARK}{}{CODE_MARK}", text.to_string().replace(CODE_MARK, ""))
}

/// A sentence as HTML, in which every character is escaped.
fn sentence(text: &str) -> Markup {
    html! {
        @for (index, piece) in text.split(CODE_MARK).enumerate() {
            @if index % 2 == 1 { code { (piece) } } @else { (piece) }
        }
    }
}

/// Returns the path, the name as the program sees it, and the text of each input of the sample of
/// the task at `index`. Stdin has no name.
fn sample_files(
    sample: &Case,
    index: usize,
    tasks: &[Task],
) -> Vec<(String, Option<String>, String)> {
    let folder = if tasks.len() == 1 { "sample".into() } else { format!("sample-{}", index + 1) };
    let Input { stdin, files, .. } = sample.settings.input.render(&sample.puzzle);
    let file = |(name, text): (String, String)| {
        (format!("{folder}/{}", name.replace("../", "up/")), Some(name), text)
    };
    let mut all = Vec::from_iter(files.into_iter().map(file));
    all.extend((!stdin.is_empty()).then(|| (format!("{folder}-input.txt"), None, stdin)));
    all
}

fn handout(
    suite: &SolvedSuite,
    tasks: &[Task],
    starters: &[(String, &Starter)],
    locale: Locale,
) -> Markup {
    let mut sizes = Vec::from_iter(suite.cases().map(|case| case.puzzle.size()));
    sizes.sort();
    sizes.dedup();
    let title = match sizes[..] {
        [size] => text!(locale, "handout-title", tiles = size.cells() - 1),
        _ => text!(locale, "handout-title-any-size"),
    };
    let size_of =
        |size: &Size| text!(locale, "handout-size", rows = size.rows(), columns = size.columns());
    let sizes = Vec::from_iter(sizes.iter().map(size_of)).join(&text!(locale, "handout-or"));
    let is_shared =
        |rule: &&String| tasks.len() > 1 && tasks.iter().all(|it| it.rules.contains(rule));
    let shared = Vec::from_iter(tasks[0].rules.iter().filter(is_shared));
    let common_goals = goal_of_each_size(&suite.solved_cases);
    let public = suite.records.iter().filter(|case| !case.hidden).count();
    html! {
        (DOCTYPE)
        html lang=(locale) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("handout.css"))) }
            }
            body {
                h1 { (title) }
                p { (text!(locale, "handout-puzzle", sizes = sizes)) }
                @if let Some(goals) = &common_goals { (goal_figures(goals, locale)) }
                @if !shared.is_empty() {
                    h2 { (text!(locale, "handout-shared")) }
                    ul { @for rule in &shared { li { (sentence(rule)) } } }
                }
                @for (index, task) in tasks.iter().enumerate() {
                    h2 { (task_title(index, tasks, locale)) }
                    @if common_goals.is_none() {
                        @match goal_of_each_size(task.cases.iter().copied()) {
                            Some(goals) => (goal_figures(&goals, locale)),
                            None => p { (text!(locale, "handout-goals-differ")) },
                        }
                    }
                    @let own = task.rules.iter().filter(|rule| !shared.contains(rule));
                    ul { @for rule in own { li { (sentence(rule)) } } }
                    @if let Some(sample) = &task.sample { (example(sample, index, tasks, locale)) }
                }
                (parity_test(suite, locale))
                (scoring(suite, tasks, locale))
                h2 { (text!(locale, "handout-hand-in")) }
                @if !starters.is_empty() {
                    p { (sentence(&text!(locale, "handout-starters", function = code("search")))) }
                    table.list {
                        @for (folder, starter) in starters {
                            tr {
                                td { (starter.language) }
                                td { code { (folder) "/" (starter.file) } }
                                @if public > 0 { td { code { "judge run " (CASES) " " (folder) } } }
                            }
                        }
                    }
                }
                @if public > 0 {
                    @let command = code(format!("judge run {CASES} FOLDER"));
                    p { (sentence(&text!(locale, "handout-check", command = command))) }
                }
                p { (text!(locale, "handout-one-folder")) }
            }
        }
    }
}

fn task_title(index: usize, tasks: &[Task], locale: Locale) -> String {
    let part = tasks[index].part;
    let name = part.map_or_else(
        || text!(locale, "handout-task"),
        |name| text!(locale, "handout-part", name = name),
    );
    let in_part = |tasks: &[Task]| tasks.iter().filter(|task| task.part == part).count();
    if in_part(tasks) == 1 { name } else { format!("{name} ({})", in_part(&tasks[..=index])) }
}

fn example(sample: &SolvedCase, index: usize, tasks: &[Task], locale: Locale) -> Markup {
    let Case { id, puzzle, settings, .. } = &sample.case;
    let Input { args, env, until, .. } = settings.input.render(puzzle);
    let variables = String::from_iter(env.iter().map(|(name, value)| format!("{name}={value}\n")));
    let mut blocks = vec![
        (text!(locale, "handout-arguments"), shell_words::join(args)),
        (text!(locale, "handout-variables"), variables),
    ];
    blocks.extend(sample_files(&sample.case, index, tasks).into_iter().map(
        |(path, name, text)| {
            let name = name.map_or_else(|| text!(locale, "handout-stdin"), code);
            (text!(locale, "handout-sample-file", name = name, path = code(path)), text)
        },
    ));
    // No text can be made from a pattern, so a count or an `extract` has no sample.
    let whole = (settings.checked_counts().next().is_none() && until.is_none()).to_string();
    let answer = sample.reference_answer().ok().filter(|_| settings.extract.is_none());
    let answer = answer.filter(|answer| answer.lines().count() <= MAX_SAMPLE_LINES);
    blocks.extend(answer.map(|answer| (text!(locale, "handout-answer", whole = whole), answer)));
    blocks.retain(|(_, text)| !text.is_empty());
    let path = sample.optimum.path().filter(|path| path.len() <= 2 * EXAMPLE_MOVES);
    html! {
        @if id.is_empty() {
            p { (text!(locale, "handout-made-up")) }
        } @else {
            p { (sentence(&text!(locale, "handout-example", id = code(id)))) }
        }
        @if let Some(path) = path.filter(|_| index == 0) {
            div.boards { (PreEscaped(path_figure(puzzle.start(), path, locale))) }
        }
        div.beside {
            @for (title, text) in blocks { div { h3 { (sentence(&title)) } pre { (text) } } }
        }
    }
}

/// How to tell an unsolvable board, if the suite has one.
fn parity_test(suite: &SolvedSuite, locale: Locale) -> Markup {
    let unsolvable = || suite.records.iter().filter(|case| !case.solvable);
    let example = unsolvable().find(|case| !case.hidden);
    html! {
        @if unsolvable().next().is_some() {
            h2 { (text!(locale, "handout-parity-title")) }
            p { (text!(locale, "handout-parity")) }
            ol { @for step in 1..=3 { li { (text!(locale, "handout-parity-step", step = step)) } } }
            @if let Some(CaseRecord { id, start, goal, .. }) = example {
                div.boards {
                    (board_figure(&text!(locale, "start-caption"), start))
                    (board_figure(&text!(locale, "goal-caption"), goal))
                }
                @let [start, goal] = [start, goal].map(|board| Parity::of(board).total());
                @let id = code(id);
                @let sums = text!(locale, "handout-parity-sums", id = id, start = start, goal = goal);
                p { (sentence(&sums)) }
            }
        }
    }
}

fn scoring(suite: &SolvedSuite, tasks: &[Task], locale: Locale) -> Markup {
    let scoring = &tasks[0].cases[0].case.settings.scoring;
    let worth = |task: &Task| task.cases.iter().map(|it| it.case.settings.points).sum::<f64>();
    let total = tasks.iter().map(worth).chain(scoring.rubric.iter().map(|item| item.points)).sum();
    let giving_up =
        Vec::from_iter(suite.records.iter().filter(|case| case.give_up_after.is_some()));
    html! {
        h2 { (text!(locale, "handout-scoring")) }
        table.list {
            @for (index, task) in tasks.iter().enumerate() {
                @let hidden = task.cases.iter().filter(|it| it.case.settings.hidden).count();
                @let public = task.cases.len() - hidden;
                tr {
                    td { (task_title(index, tasks, locale)) }
                    td { (text!(locale, "handout-cases", public = public, hidden = hidden)) }
                    td { (rounded(worth(task))) }
                }
            }
            @for item in &scoring.rubric {
                tr {
                    td { (item.name) }
                    td { (item.description.as_ref().unwrap_or(&text!(locale, "handout-marked"))) }
                    td { (rounded(item.points)) }
                }
            }
            tr { th colspan="2" { (text!(locale, "handout-total")) } th { (rounded(total)) } }
        }
        ul {
            li { (text!(locale, "handout-right-answer")) }
            @if let Some(count) = giving_up.iter().filter_map(|case| case.give_up_after).min() {
                @let hidden = giving_up.iter().all(|case| case.hidden).to_string();
                li { (text!(locale, "handout-give-up", count = count, hidden = hidden)) }
            }
            @if let Some(late) = &scoring.late {
                @let (due, percent) = (late.due.to_string(), rounded(100.0 * late.per_day));
                li { (text!(locale, "handout-late", due = due, percent = percent)) }
            }
        }
    }
}
