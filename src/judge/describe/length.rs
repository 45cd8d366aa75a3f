//! Describes how the length of a legal path, or a stated length, compares with the shortest.

use tile_core::answer::Asked;
use tile_core::puzzle::Move;
use tile_core::solver::Reach;
use tile_core::verdict::{Accept, Criteria, Finding, Shortest};
use tile_reader::Note;

use super::panels::{at_step, start_and_goal};
use super::shortest_path_remark;
use crate::record::{CaseResult, Moves, Panel};
use crate::words::counted;

const REMEDY: &str = "raise `max_nodes` or state `optimal`";

pub fn describe_legal_path(
    result: &mut CaseResult,
    finding: &Finding,
    moves: &[Move],
    criteria: &Criteria<'_>,
) {
    let length = counted(moves.len(), "move");
    if let Some(bounds) = result.bounds.as_mut().filter(|_| result.verdict.has_legal_path()) {
        bounds.at_most = Some(moves.len());
    }
    result.message = match finding {
        Finding::ShortEnough(shortest) | Finding::TooLong(shortest) => {
            record_ground(result, shortest);
            format!("{length}, {}", comparison(moves.len(), shortest, criteria))
        }
        Finding::PathUnproven { at_least } => {
            format!("the path is legal, and the shortest takes {at_least} to {length}; {REMEDY}")
        }
        Finding::BeatsTheOptimum(Shortest::Stated(stated)) => {
            format!(
                "the case states `optimal: {stated}`, but this legal path has {length}; correct the case"
            )
        }
        _ => format!("this legal path has {length}, although the judge held that to be impossible"),
    };
    match finding {
        Finding::TooLong(Shortest::Proven(shortest)) => {
            show_detour(result, moves, shortest, criteria)
        }
        Finding::TooLong(Shortest::AtMost(_)) => {
            let undone = moves.windows(2).position(|pair| pair[1] == pair[0].opposite());
            result.evidence.finding =
                undone.map(|index| format!("step {} takes back step {}", index + 2, index + 1));
        }
        _ => {}
    }
}

pub fn describe_stated(
    result: &mut CaseResult,
    finding: &Finding,
    moves: usize,
    criteria: &Criteria<'_>,
) {
    let says = format!("says {}", counted(moves, "move"));
    result.moves = Some(moves);
    if let Finding::RightLength(shortest) | Finding::WrongLength(shortest) = finding {
        record_ground(result, shortest);
        let exact = Criteria { asked: Asked::Length, ..*criteria };
        result.message = format!("{says}, {}", comparison(moves, shortest, &exact));
    }
    if let Finding::LengthUnproven { at_least } = finding {
        result.message = format!("{says}, and the shortest takes at least {at_least}; {REMEDY}");
    }
    if let Finding::WrongLength(_) = finding {
        result.evidence.boards = start_and_goal(criteria.puzzle);
        result.evidence.remarks.extend(criteria.optimum.path().and_then(shortest_path_remark));
    }
}

/// Judging may prove an optimum that the case's own search did not, or trust a stated one.
fn record_ground(result: &mut CaseResult, shortest: &Shortest) {
    match shortest {
        Shortest::Proven(path) => (result.optimal, result.bounds) = (Some(path.len()), None),
        Shortest::Stated(_) => result.notes.push(Note::StatedOptimal),
        _ => {}
    }
}

fn comparison(moves: usize, shortest: &Shortest, criteria: &Criteria<'_>) -> String {
    let optimal = match shortest {
        Shortest::Proven(path) => path.len(),
        Shortest::Stated(stated) => *stated,
        Shortest::AtLeast(bound) => return format!("the shortest takes at least {bound}"),
        Shortest::AtMost(bound) => return format!("the shortest takes at most {bound}"),
        Shortest::NoPath => return "but no path exists".into(),
    };
    if moves == optimal {
        "the shortest".into()
    } else if criteria.asked == Asked::Length
        || matches!(criteria.accept, Accept::Optimal | Accept::Any)
    {
        format!("the shortest takes {optimal}")
    } else {
        format!("the shortest takes {optimal} and up to {} pass", criteria.longest(optimal))
    }
}

/// Shows the first step that leaves every shortest path.
fn show_detour(
    result: &mut CaseResult,
    moves: &[Move],
    shortest: &[Move],
    criteria: &Criteria<'_>,
) {
    let Nearest { path, shared } = nearest(moves, shortest, criteria);
    if let Some(shared) = shared {
        let boards: Vec<_> = criteria.puzzle.start().walk(moves).skip(shared).take(2).collect();
        let instead = path.get(shared).and_then(|&way| boards[0].after(way));
        let step = shared + 1;
        let how = if instead.is_some() {
            "leads away from the goal"
        } else {
            "goes on after the goal was reached"
        };
        result.step = Some(step);
        result.evidence.finding = Some(format!("step {step} {how}"));
        result.evidence.boards =
            vec![at_step(shared, &boards[0]), Panel { follows: true, ..at_step(step, &boards[1]) }];
        result.evidence.boards.extend(instead.map(|board| Panel::new("instead", &board)));
    }
    result.evidence.nearest = Some(Moves(path));
}

/// The shortest path that shares the longest beginning with some moves.
pub struct Nearest {
    pub path: Vec<Move>,
    /// How many moves they share, unless the budget ran out before that was sure.
    pub shared: Option<usize>,
}

/// Once moves have left every shortest path they never rejoin one, so this is a bisection.
pub fn nearest(moves: &[Move], shortest: &[Move], criteria: &Criteria<'_>) -> Nearest {
    let boards: Vec<_> = criteria.puzzle.start().walk(moves).take(shortest.len() + 1).collect();
    let mut path = shortest.to_vec();
    let (mut shared, mut most) = (0, boards.len() - 1);
    while shared < most {
        let middle = (shared + most).div_ceil(2);
        match (criteria.reach)(&boards[middle], shortest.len() - middle) {
            Reach::Within(rest) => (shared, path) = (middle, [&moves[..middle], &rest].concat()),
            Reach::Beyond => most = middle - 1,
            Reach::Unknown => return Nearest { path, shared: None },
        }
    }
    Nearest { path, shared: Some(shared) }
}
