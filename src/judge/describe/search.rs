//! Describes a trace, a tree, a value or a node count, and its first fault.

use tile_core::answer::{Asked, Decimal, Tiles};
use tile_core::puzzle::Size;
use tile_core::search::{
    ExpandedRange, Measure, Misstep, Scored, SearchCheck, SearchFinding, SearchHabit, ShownBoard,
};

use super::panels::{at_step, differing_cells, grid, start_and_goal};
use super::search_tree::draw_tree;
use super::search_values::{describe_wrong_value, sum_of_tiles};
use crate::record::{CaseResult, Evidence, Moves, Panel, Stretch};
use crate::words::counted;

/// An answer's boards, as they were written and as they were checked.
#[derive(Clone, Copy)]
pub struct SearchAnswer<'a> {
    pub asked: Asked,
    pub tiles: &'a [&'a Tiles],
    pub boards: &'a [ShownBoard<'a>],
}

pub fn describe_search(
    result: &mut CaseResult,
    finding: &SearchFinding,
    answer: SearchAnswer<'_>,
    check: &SearchCheck<'_>,
) {
    let puzzle = check.puzzle;
    let noun = if answer.asked == Asked::Tree { "tree" } else { "trace" };
    let written = |step: usize| at_step(step, grid(answer.tiles[step], puzzle.size()));
    let estimate = answer.boards[0].values.h.unwrap_or_default();
    result.step = finding.step();
    let (message, boards) = match *finding {
        SearchFinding::Right if answer.asked == Asked::Heuristic => {
            (right_estimate(estimate, check), Vec::new())
        }
        SearchFinding::Right => (right_search(noun, answer.boards), Vec::new()),
        SearchFinding::WrongStart => {
            let marked = differing_cells(answer.tiles[0], puzzle.start());
            let start = Panel { marked: marked.clone(), ..Panel::new("start", puzzle.start()) };
            (
                format!("the {noun} begins at another board"),
                vec![Panel { marked, ..written(0) }, start],
            )
        }
        SearchFinding::NotAtGoal { last_step } => {
            result.evidence.remarks.push(format!(
                "The {noun} must show the goal itself, though the goal need not be expanded."
            ));
            let count = counted(last_step + 1, "board");
            let message = format!("the {noun} is right so far, but has no goal in its {count}");
            (message, vec![written(last_step), Panel::new("goal", puzzle.goal())])
        }
        SearchFinding::OutOfOrder { step, ref misstep, ref best, waiting } => {
            let mut boards = vec![written(step)];
            if *misstep != Misstep::AfterGoal {
                boards.extend(frontier_panels(best, check));
                result.evidence.remarks.push(frontier_remark(best.len(), waiting, check));
            }
            (format!("step {step}: {}", misstep_message(misstep, best, check)), boards)
        }
        SearchFinding::NoParent { step } => {
            let how = if answer.boards[step].board.is_some() {
                "no earlier board is one move from this one"
            } else {
                "this board has a repeated or an impossible tile"
            };
            (format!("step {step}: {how}"), vec![written(step)])
        }
        SearchFinding::NeedlessExpansion { step, parent_step, ref parent, bound } => {
            result.evidence.remarks.push(format!(
                "The board of step {parent_step} has {}. The search reaches the goal before it \
                 takes any board with {} above {bound}.",
                priority_sum(parent, check),
                priority_name(check),
            ));
            let message = format!("step {step}: its parent is a board that is never expanded");
            (message, vec![written(parent_step), Panel { follows: true, ..written(step) }])
        }
        SearchFinding::MissingChild { step, ref parent, ref child, is_on_shortest_path } => {
            result.evidence.remarks.push(if is_on_shortest_path {
                "A search expands the boards along one shortest path, and so generates all their \
                 children. In this tree, every such path has a board that lacks one."
                    .into()
            } else {
                format!(
                    "This board has {}, so it is expanded before the goal is reached, however \
                     ties are broken. All its children belong in the tree.",
                    priority_sum(parent, check)
                )
            });
            let missing = Panel { follows: true, ..Panel::new("missing", child) };
            (format!("step {step}: a child of this board is missing"), vec![written(step), missing])
        }
        SearchFinding::WrongValue(ref wrong) => {
            describe_wrong_value(result, wrong, answer.asked, check)
        }
        SearchFinding::Inadmissible => inadmissible(result, estimate, check),
        _ => (unproven(check).into(), Vec::new()),
    };
    result.message = message;
    result.evidence.boards = boards;
    if answer.asked == Asked::Heuristic {
        result.evidence.search.estimate = Some(estimate.into());
        result.step = None;
    } else if answer.asked.is_about_search() {
        record_ends(&mut result.evidence, answer, puzzle.size());
    }
    if answer.asked == Asked::Tree && finding.step().is_some() {
        draw_tree(&mut result.evidence.search, answer.tiles, answer.boards, finding, puzzle.size());
    }
    if finding.step().is_some() {
        let habit = check.habit(answer.asked, answer.boards);
        result.evidence.remarks.extend(habit.map(|habit| habit_remark(habit).to_owned()));
        result.evidence.search.habit = habit;
    }
}

/// A trace or a tree is no path, but its ends still show whether it is about another puzzle.
fn record_ends(evidence: &mut Evidence, answer: SearchAnswer<'_>, size: Size) {
    evidence.path = vec![Stretch { board: grid(answer.tiles[0], size), moves: Moves::default() }];
    evidence.path_is_cut = true;
    evidence.end = answer.boards.last().and_then(|last| last.board.cloned());
}

/// Tells why the node count of an answer that is otherwise right is not accepted.
pub fn describe_count(
    result: &mut CaseResult,
    finding: &SearchFinding,
    count: f64,
    range: Option<ExpandedRange>,
    check: &SearchCheck<'_>,
) {
    let bounds = match (range, finding) {
        (Some(ExpandedRange { at_least, at_most: Some(at_most) }), _) => {
            format!("from {at_least} to {at_most}")
        }
        (_, SearchFinding::TooFewExpanded { at_least }) => format!("at least {at_least}"),
        _ => String::new(),
    };
    let causes = match finding {
        SearchFinding::TooFewExpanded { .. } => {
            "So low a count usually means that it is the path's length or the frontier's size, \
             that the heuristic is stronger than the one asked for or overestimates, as it does \
             when it counts the blank, or that the priority leaves out g."
        }
        SearchFinding::TooManyExpanded { .. } => {
            "So high a count usually means that it includes the boards that were only generated, \
             that boards are expanded again for lack of a closed set, or that the heuristic is \
             weaker than the one asked for or counts the blank."
        }
        SearchFinding::CountMissing => {
            result.message =
                "the answer is right, but nothing in it matches `stats.expanded`".into();
            return;
        }
        _ => {
            result.message = unproven(check).into();
            return;
        }
    };
    result.message =
        format!("it reports {count} boards expanded, but a right search expands {bounds}");
    result.evidence.remarks.push(format!("The rest of the answer is right. {causes}"));
}

fn unproven(check: &SearchCheck<'_>) -> &'static str {
    if check.optimum.moves().is_none() {
        "the optimum is not proven, so this cannot be judged; raise `max_nodes`"
    } else if check.rules.has_proven_region() {
        "the boards that a right search may expand are too many to list within `max_nodes` and 256 MiB"
    } else {
        "this is outside the usual range, but none is proven for Manhattan distance with the blank"
    }
}

fn right_search(noun: &str, boards: &[ShownBoard<'_>]) -> String {
    let values = boards.iter().flat_map(|shown| [shown.values.g, shown.values.h, shown.values.f]);
    let size = counted(boards.len(), "board");
    match values.flatten().count() {
        0 => format!("a right {noun} of {size}"),
        values => format!("a right {noun} of {size} and {}", counted(values, "value")),
    }
}

fn right_estimate(estimate: Decimal, check: &SearchCheck<'_>) -> String {
    let how = if check.rules.heuristic.is_some() { "is right" } else { "does not overestimate" };
    format!("h = {estimate} {how}")
}

fn inadmissible(
    result: &mut CaseResult,
    estimate: Decimal,
    check: &SearchCheck<'_>,
) -> (String, Vec<Panel>) {
    let (start, goal) = (check.puzzle.start(), check.puzzle.goal());
    result.evidence.remarks.push(sum_of_tiles(Measure::MANHATTAN, start, goal));
    let message = match check.optimum.moves() {
        _ if estimate < Decimal::from(0) => format!("h = {estimate} is below 0"),
        Some(moves) => {
            format!("h = {estimate} overestimates: the goal is {} away", counted(moves, "move"))
        }
        None => format!("h = {estimate} is more than the case's `optimal`"),
    };
    (message, start_and_goal(check.puzzle))
}

fn misstep_message(misstep: &Misstep, best: &[Scored], check: &SearchCheck<'_>) -> String {
    match misstep {
        Misstep::NotOnFrontier => "no expanded board is one move from this one".into(),
        Misstep::Repeats { earlier_step } => {
            format!("this board was already expanded at step {earlier_step}")
        }
        Misstep::AfterGoal => "the search goes on after it has reached the goal".into(),
        Misstep::NotLeast(taken) => format!(
            "this board has {}, but the frontier has one with {}",
            priority_sum(taken, check),
            best.first().map_or("less".into(), |least| priority(least, check)),
        ),
    }
}

fn frontier_panels(best: &[Scored], check: &SearchCheck<'_>) -> Vec<Panel> {
    let panel = |(index, scored): (usize, &Scored)| {
        let role = if index == 0 { "best" } else { "waiting" };
        Panel::new(format!("{role}, {}", priority(scored, check).replace(' ', "")), &scored.board)
    };
    best.iter().enumerate().map(panel).collect()
}

fn frontier_remark(shown: usize, waiting: usize, check: &SearchCheck<'_>) -> String {
    let part =
        if shown < waiting { format!(", of which {shown} are shown") } else { String::new() };
    format!(
        "The frontier then held {}{part}. The search must take one with the least {}, and any of \
         those is right.",
        counted(waiting, "board"),
        priority_name(check),
    )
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

fn habit_remark(habit: SearchHabit) -> &'static str {
    match habit {
        SearchHabit::CountsBlank => {
            "The answer would be right if the heuristic counted the blank, but the blank is no tile."
        }
        SearchHabit::IgnoresG => {
            "Each board of this trace has the least h on its frontier, so the priority seems to \
             leave out g."
        }
        SearchHabit::ExpandsTwice => "Apart from the boards that it repeats, the trace is right.",
    }
}
