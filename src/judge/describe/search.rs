//! Describes a trace, a tree, a value or a node count, and its first fault.

use tile_core::answer::{Asked, Decimal, ValueName};
use tile_core::puzzle::Board;
use tile_core::search::{
    Counted, ExpandedRange, Measure, Misstep, Scored, SearchCheck, SearchFinding, SearchHabit,
    SearchHeuristic, ShownBoard, WrongValue, parents,
};

use super::path::{at_step, compare, grid};
use crate::judge::ruling::SearchAnswer;
use crate::record::{CaseResult, Moves, NodeMark, Panel, SearchEvidence, Stretch, TreeNode};
use crate::texts::{Locale, text};

/// Of a larger tree, only the way to the fault is kept, with the children along it.
const MAX_NODES: usize = 150;

/// Adds the evidence for the finding, and returns the message.
pub fn describe(
    result: &mut CaseResult,
    finding: &SearchFinding,
    answer: &SearchAnswer<'_>,
    locale: Locale,
) -> String {
    let SearchAnswer { check, asked, tiles, boards, places } = answer;
    result.step = finding.step();
    result.set_place(finding.step().and_then(|step| places[step]));
    result.evidence.boards.clear();
    let message = explain(result, finding, answer, locale);

    let evidence = &mut result.evidence;
    if *asked == Asked::Heuristic {
        evidence.search.estimate = Some(boards[0].values.h.unwrap_or_default().into());
        result.step = None;
    } else if asked.is_about_search() {
        // A trace or a tree is no path, but its ends still show whether it is about another puzzle.
        let board = grid(tiles[0], check.puzzle.size());
        evidence.path = vec![Stretch { board, moves: Moves::default() }];
        evidence.path_is_cut = true;
        evidence.end = boards.last().and_then(|last| last.board.cloned());
    }
    let Some(fault) = finding.step() else { return message };
    if *asked == Asked::Tree {
        draw_tree(&mut evidence.search, answer, finding, fault);
    }
    evidence.search.habit = check.habit(*asked, boards);
    evidence.remarks.extend(evidence.search.habit.map(|habit| text!(locale, habit_key(habit))));
    message
}

/// Adds the boards and the remarks that show the finding, and returns the message.
fn explain(
    result: &mut CaseResult,
    finding: &SearchFinding,
    answer: &SearchAnswer<'_>,
    locale: Locale,
) -> String {
    let (check, puzzle, asked) = (&answer.check, answer.check.puzzle, &answer.asked.to_string());
    let written = |step: usize| at_step(step, grid(answer.tiles[step], puzzle.size()), locale);
    let fault_at =
        |step: usize, fault: String| text!(locale, "at-step", step = step, fault = fault);
    let estimate = answer.boards[0].values.h.unwrap_or_default();
    let (panels, remarks) = (&mut result.evidence.boards, &mut result.evidence.remarks);
    match *finding {
        SearchFinding::Right if answer.asked == Asked::Heuristic => {
            let is_exact = check.rules.heuristic.is_some();
            let key = if is_exact { "estimate-right" } else { "estimate-admissible" };
            text!(locale, key, estimate = estimate.to_string())
        }
        SearchFinding::Right => right_search(asked, &answer.boards, locale),
        SearchFinding::WrongStart => {
            compare(result, 0, answer.tiles[0], ("panel-start", puzzle.start()), locale);
            text!(locale, "search-wrong-start", asked = asked)
        }
        SearchFinding::NotAtGoal { last_step } => {
            remarks.push(text!(locale, "search-must-show-goal", asked = asked));
            panels.extend([written(last_step), Panel::goal(puzzle.goal(), locale)]);
            text!(locale, "search-lacks-goal", asked = asked, boards = last_step + 1)
        }
        SearchFinding::OutOfOrder { step, ref misstep, ref best, waiting } => {
            panels.push(written(step));
            if *misstep != Misstep::AfterGoal {
                panels.extend(frontier_panels(best, check, locale));
                let (shown, name) = (best.len(), priority_name(check));
                let key =
                    if shown < waiting { "search-frontier-in-part" } else { "search-frontier" };
                remarks.push(text!(locale, key, boards = waiting, shown = shown, name = name));
            }
            fault_at(step, misstep_message(misstep, best, check, locale))
        }
        SearchFinding::NoParent { step } => {
            panels.push(written(step));
            match answer.boards[step].board {
                Some(_) => fault_at(step, text!(locale, "search-no-parent")),
                None => fault_at(step, text!(locale, "search-bad-tile")),
            }
        }
        SearchFinding::WrongParent { step, parent_step } => {
            panels.extend([written(parent_step), Panel { follows: true, ..written(step) }]);
            fault_at(step, text!(locale, "search-wrong-parent", parent = parent_step))
        }
        SearchFinding::NeedlessExpansion { step, parent_step, ref parent, bound } => {
            let (sum, name, parent) =
                (priority_sum(parent, check), priority_name(check), parent_step);
            remarks.push(text!(
                locale,
                "search-why-needless",
                parent = parent,
                sum = sum,
                name = name,
                bound = bound
            ));
            panels.extend([written(parent_step), Panel { follows: true, ..written(step) }]);
            fault_at(step, text!(locale, "search-needless-expansion"))
        }
        SearchFinding::MissingChild { step, ref parent, ref child, is_on_shortest_path } => {
            remarks.push(if is_on_shortest_path {
                text!(locale, "search-why-children-on-path")
            } else {
                text!(locale, "search-why-children", sum = priority_sum(parent, check))
            });
            let missing = Panel::new(text!(locale, "panel-missing"), child);
            panels.extend([written(step), Panel { follows: true, ..missing }]);
            fault_at(step, text!(locale, "search-missing-child"))
        }
        SearchFinding::WrongValue(ref wrong) if answer.asked == Asked::Heuristic => {
            wrong_value(result, wrong, puzzle.goal(), locale)
        }
        SearchFinding::WrongValue(ref wrong) => {
            fault_at(wrong.step, wrong_value(result, wrong, puzzle.goal(), locale))
        }
        SearchFinding::Inadmissible => {
            remarks.push(sum_of_tiles(Measure::MANHATTAN, puzzle.start(), puzzle.goal(), locale));
            *panels = Panel::start_and_goal(puzzle.start(), puzzle.goal(), locale);
            inadmissible(estimate, check, locale)
        }
        _ => unproven(check, locale),
    }
}

/// Returns the message on a wrong node count in an answer that is otherwise right, and adds a remark.
pub fn describe_count(
    result: &mut CaseResult,
    counted: Counted,
    finding: &SearchFinding,
    range: Option<ExpandedRange>,
    check: &SearchCheck<'_>,
    locale: Locale,
) -> String {
    let (stat, search) = (counted.name(), check.rules.algorithm.to_string());
    let (least, causes) = match *finding {
        SearchFinding::TooFewNodes { at_least } if check.rules.guide().is_none() => {
            (at_least, text!(locale, "count-why-low-blind", search = search))
        }
        SearchFinding::TooFewNodes { at_least } => {
            (at_least, text!(locale, "count-why-low", search = search))
        }
        SearchFinding::TooManyNodes => (0, text!(locale, "count-why-high", stat = stat)),
        SearchFinding::CountMissing => return text!(locale, "count-missing", stat = stat),
        _ => return unproven(check, locale),
    };
    result.evidence.remarks.push(causes);
    let count = result.stats.get(stat).and_then(|count| count.as_f64()).unwrap_or_default();
    match range {
        Some(ExpandedRange { at_least, at_most: Some(most) }) => {
            text!(
                locale,
                "count-outside-range",
                count = count,
                stat = stat,
                least = at_least,
                most = most
            )
        }
        _ => text!(locale, "count-below-least", count = count, stat = stat, least = least),
    }
}

fn unproven(check: &SearchCheck<'_>, locale: Locale) -> String {
    if check.optimum.moves().is_none() {
        text!(locale, "search-optimum-unproven")
    } else if check.rules.has_proven_region() {
        text!(locale, "search-region-too-large")
    } else {
        text!(locale, "search-range-unproven")
    }
}

fn right_search(asked: &str, boards: &[ShownBoard<'_>], locale: Locale) -> String {
    let values = boards.iter().flat_map(|shown| [shown.values.g, shown.values.h, shown.values.f]);
    let values = values.flatten().count();
    let key = if values == 0 { "right-search" } else { "right-search-with-values" };
    text!(locale, key, asked = asked, boards = boards.len(), values = values)
}

fn inadmissible(value: Decimal, check: &SearchCheck<'_>, locale: Locale) -> String {
    let estimate = value.to_string();
    match check.optimum.moves() {
        _ if value < Decimal::from(0) => text!(locale, "estimate-negative", estimate = estimate),
        Some(moves) => text!(locale, "estimate-too-high", estimate = estimate, moves = moves),
        None => text!(locale, "estimate-above-stated", estimate = estimate),
    }
}

fn misstep_message(
    misstep: &Misstep,
    best: &[Scored],
    check: &SearchCheck<'_>,
    locale: Locale,
) -> String {
    match misstep {
        Misstep::NotOnFrontier => text!(locale, "search-not-on-frontier"),
        Misstep::Repeats { earlier_step: step } => text!(locale, "search-repeats", earlier = step),
        Misstep::AfterGoal => text!(locale, "search-after-goal"),
        Misstep::NotLeast(taken) => {
            let least = best.first().map(|least| priority(least, check)).unwrap_or_default();
            text!(locale, "search-not-least", sum = priority_sum(taken, check), least = least)
        }
    }
}

fn frontier_panels(best: &[Scored], check: &SearchCheck<'_>, locale: Locale) -> Vec<Panel> {
    let panel = |(index, scored): (usize, &Scored)| {
        let key = if index == 0 { "panel-best" } else { "panel-waiting" };
        let priority = priority(scored, check).replace(' ', "");
        Panel::new(text!(locale, key, priority = priority), &scored.board)
    };
    best.iter().enumerate().map(panel).collect()
}

fn priority_name(check: &SearchCheck<'_>) -> &'static str {
    if check.rules.guide().is_some() { "f" } else { "g" }
}

/// `f = 5`, or `g = 2` where there is no heuristic.
fn priority(scored: &Scored, check: &SearchCheck<'_>) -> String {
    let value = if check.rules.guide().is_some() { scored.f() } else { scored.g };
    format!("{} = {value}", priority_name(check))
}

/// `f = 2 + 3 = 5`, or `g = 2` where there is no heuristic.
fn priority_sum(scored: &Scored, check: &SearchCheck<'_>) -> String {
    match check.rules.guide() {
        Some(_) => format!("f = {} + {} = {}", scored.g, scored.h, scored.f()),
        None => priority(scored, check),
    }
}

fn habit_key(habit: SearchHabit) -> &'static str {
    match habit {
        SearchHabit::CountsBlank => "habit-counts-blank",
        SearchHabit::IgnoresG => "habit-ignores-g",
        SearchHabit::ExpandsTwice => "habit-expands-twice",
    }
}

/// Shows how a board's g, h or f comes about, and returns the message.
fn wrong_value(
    result: &mut CaseResult,
    wrong: &WrongValue,
    goal: &Board,
    locale: Locale,
) -> String {
    let WrongValue { step, name, written, ref right, measure } = *wrong;
    let board = &right.board;
    let value = match name {
        ValueName::G => right.g.to_string(),
        ValueName::H => right.h.to_string(),
        ValueName::F => format!("{} + {} = {}", right.g, right.h, right.f()),
    };
    let remarks = &mut result.evidence.remarks;
    if name != ValueName::H {
        remarks.push(text!(locale, "g-counts-moves", moves = right.g));
    }
    let mut panels = vec![at_step(step, board, locale)];
    if name != ValueName::G {
        remarks.push(sum_of_tiles(measure, board, goal, locale));
        let terms = measure.terms(board, goal);
        panels[0].marked =
            terms.iter().filter_map(|&(tile, _)| board.cell_of(tile.into())).collect();
        panels.push(Panel::goal(goal, locale));
    }
    result.evidence.boards = panels;
    let (name, written) = (name.to_string(), written.to_string());
    text!(locale, "wrong-value", name = name, right = value, written = written)
}

/// Adds up the heuristic's value, tile by tile.
fn sum_of_tiles(measure: Measure, board: &Board, goal: &Board, locale: Locale) -> String {
    let terms = measure.terms(board, goal);
    let total: usize = terms.iter().map(|(_, cost)| cost).sum();
    let name = |tile: u8| text!(locale, "named-tile-or-blank", tile = tile);
    let working = match measure.heuristic {
        None => return text!(locale, "h-without-heuristic"),
        Some(_) if terms.is_empty() => return text!(locale, "h-at-goal"),
        Some(SearchHeuristic::Misplaced) => {
            let names = Vec::from_iter(terms.iter().map(|&(tile, _)| name(tile)));
            text!(locale, "h-misplaced", tiles = locale.list(&names), total = total)
        }
        Some(SearchHeuristic::Manhattan) => {
            let term = |&(tile, cost): &(u8, usize)| format!("{cost} ({})", name(tile));
            let sum = Vec::from_iter(terms.iter().map(term)).join(" + ");
            text!(locale, "h-manhattan", sum = sum, total = total)
        }
    };
    if measure.counts_blank { working } else { text!(locale, "h-without-blank", working = working) }
}

/// Records a tree whose first fault is at the step `fault`, so that a page can draw it.
fn draw_tree(
    evidence: &mut SearchEvidence,
    SearchAnswer { tiles, boards, check, .. }: &SearchAnswer<'_>,
    finding: &SearchFinding,
    fault: usize,
) {
    let parents = parents(boards);
    let mut steps = Vec::from_iter(0..parents.len());
    if steps.len() > MAX_NODES {
        let way = std::iter::successors(Some(fault), |&step| parents[step]);
        let way = Vec::from_iter(way.take(MAX_NODES / 4));
        let is_near = |step: usize| parents[step].is_some_and(|parent| way.contains(&parent));
        let (mut kept, others): (Vec<_>, Vec<_>) =
            steps.iter().partition(|step| way.contains(step));
        kept.extend(others.into_iter().filter(|&step| is_near(step)).take(MAX_NODES - way.len()));
        kept.sort_unstable();
        steps = kept;
        evidence.tree_is_cut = true;
    }
    let index_of = |step: usize| steps.binary_search(&step).ok();
    let is_at_fault = |step| step == fault && !matches!(finding, SearchFinding::NotAtGoal { .. });
    let node = |&step: &usize| TreeNode {
        board: grid(tiles[step], check.puzzle.size()),
        parent: parents[step].and_then(index_of),
        step: Some(step),
        values: boards[step].values.to_string(),
        mark: is_at_fault(step).then_some(NodeMark::Fault),
    };
    evidence.tree = steps.iter().map(node).collect();
    if let SearchFinding::MissingChild { child, .. } = finding {
        evidence.tree.push(TreeNode {
            board: child.into(),
            parent: index_of(fault),
            step: None,
            values: String::new(),
            mark: Some(NodeMark::Missing),
        });
    }
}
