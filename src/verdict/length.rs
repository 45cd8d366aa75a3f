//! Whether a legal path, or a stated length, is short enough.

use super::evidence::{self, Panel};
use super::{Accept, Judgement, Optimum, Standard, Verdict, count_moves};
use crate::answer::Note;
use crate::puzzle::Move;
use crate::solver::Reach;

/// Judges legal `moves` that end at the goal.
pub fn judge_path(moves: &[Move], standard: &Standard<'_>) -> Judgement {
    match standard.optimum {
        Optimum::Proven(shortest) => against_shortest(moves, shortest, standard),
        &Optimum::Unproven { at_least, stated } => {
            against_bounds(moves, at_least, stated, standard)
        }
        Optimum::Unsolvable => {
            Judgement::new(Verdict::JudgeError, "a legal path solves a board held to be unsolvable")
        }
    }
}

fn against_optimal(moves: usize, optimal: usize, accept: Accept) -> Judgement {
    let (length, longest) = (count_moves(moves), accept.longest(optimal));
    if moves == optimal {
        return Judgement::new(Verdict::Accepted, format!("{length}, the shortest"));
    }
    let verdict = if moves <= longest { Verdict::Accepted } else { Verdict::Suboptimal };
    let allowance = match accept {
        Accept::Ratio(_) => format!(" and up to {longest} pass"),
        Accept::Optimal | Accept::Any => String::new(),
    };
    Judgement::new(verdict, format!("{length}, the shortest takes {optimal}{allowance}"))
}

fn against_shortest(moves: &[Move], shortest: &[Move], standard: &Standard<'_>) -> Judgement {
    let mut judgement = against_optimal(moves.len(), shortest.len(), standard.accept);
    if judgement.verdict == Verdict::Accepted {
        return judgement;
    }
    let nearest = nearest(moves, shortest, standard);
    judgement.evidence.set_nearest(&nearest.path);
    let Some(shared) = nearest.shared else { return judgement };
    let boards: Vec<_> = standard.puzzle.start().walk(moves).skip(shared).take(2).collect();
    let instead = nearest.path.get(shared).and_then(|&way| boards[0].after(way));
    let step = shared + 1;
    let how = if instead.is_some() {
        "leads away from the goal"
    } else {
        "goes on after the goal was reached"
    };
    judgement.step = Some(step);
    judgement.evidence.finding = Some(format!("step {step} {how}"));
    judgement.evidence.boards = vec![
        Panel::step(shared, &boards[0]),
        Panel { follows: true, ..Panel::step(step, &boards[1]) },
    ];
    judgement.evidence.boards.extend(instead.map(|board| Panel::new("instead", &board)));
    judgement
}

/// The case's own search ran out of budget, but this path is an upper bound to search below.
fn against_bounds(
    moves: &[Move],
    at_least: usize,
    stated: Option<usize>,
    standard: &Standard<'_>,
) -> Judgement {
    let (count, length) = (moves.len(), count_moves(moves.len()));
    if let Some(stated) = stated.filter(|&stated| count < stated) {
        let message = format!(
            "the case states `optimal: {stated}`, but this legal path has {length}; mend the case"
        );
        return Judgement::new(Verdict::JudgeError, message);
    }
    let proven_shortest =
        || Judgement { proven: Some(count), ..against_optimal(count, count, standard.accept) };
    if count <= at_least {
        return proven_shortest();
    }
    if count <= standard.accept.longest(at_least) {
        return Judgement::new(
            Verdict::Accepted,
            format!("{length}, the shortest takes at least {at_least}"),
        );
    }
    if let Some(stated) = stated {
        return Judgement {
            notes: vec![Note::StatedOptimal],
            ..against_optimal(count, stated, standard.accept)
        };
    }
    // All paths between two boards are odd, or all are even.
    match (standard.reach)(standard.puzzle.start(), count.saturating_sub(2)) {
        Reach::Beyond => proven_shortest(),
        Reach::Within(shortest) => {
            Judgement { proven: Some(shortest.len()), ..against_shortest(moves, &shortest, standard) }
        }
        Reach::Unknown => undone_move(moves, standard.accept).unwrap_or_else(|| {
            let message = format!(
                "the path is legal, and the shortest takes {at_least} to {length}; raise `max_nodes` or state `optimal`"
            );
            Judgement::new(Verdict::Unproven, message)
        }),
    }
}

/// A path that is too long even beside itself without the moves that it takes back.
fn undone_move(moves: &[Move], accept: Accept) -> Option<Judgement> {
    let undone = moves.windows(2).position(|pair| pair[1] == pair[0].opposite())?;
    let mut shorter: Vec<Move> = Vec::new();
    for &way in moves {
        if shorter.pop_if(|last| *last == way.opposite()).is_none() {
            shorter.push(way);
        }
    }
    let message =
        format!("{}, the shortest takes at most {}", count_moves(moves.len()), shorter.len());
    let mut judgement = Judgement::new(Verdict::Suboptimal, message);
    judgement.evidence.finding =
        Some(format!("step {} takes back step {}", undone + 2, undone + 1));
    (moves.len() > accept.longest(shorter.len())).then_some(judgement)
}

/// The shortest path that shares the longest beginning with some moves.
pub struct Nearest {
    pub path: Vec<Move>,
    /// How many moves they share, unless the budget ran out before that was sure.
    pub shared: Option<usize>,
}

/// Once moves have left every shortest path they never rejoin one, so this is a bisection.
pub fn nearest(moves: &[Move], shortest: &[Move], standard: &Standard<'_>) -> Nearest {
    let boards: Vec<_> = standard.puzzle.start().walk(moves).take(shortest.len() + 1).collect();
    let mut path = shortest.to_vec();
    let (mut shared, mut most) = (0, boards.len() - 1);
    while shared < most {
        let middle = (shared + most).div_ceil(2);
        match (standard.reach)(&boards[middle], shortest.len() - middle) {
            Reach::Within(rest) => (shared, path) = (middle, [&moves[..middle], &rest].concat()),
            Reach::Beyond => most = middle - 1,
            Reach::Unknown => return Nearest { path, shared: None },
        }
    }
    Nearest { path, shared: Some(shared) }
}

/// Judges a number given for the shortest length. It is right or wrong, whatever `accept` says.
pub fn judge_stated(moves: usize, standard: &Standard<'_>) -> Judgement {
    let says = format!("says {}", count_moves(moves));
    let against = |optimal: usize| match moves == optimal {
        true => Judgement::new(Verdict::Accepted, format!("{says}, the shortest")),
        false => {
            Judgement::new(Verdict::WrongLength, format!("{says}, the shortest takes {optimal}"))
        }
    };
    let mut judgement = match *standard.optimum {
        Optimum::Proven(ref shortest) => against(shortest.len()),
        Optimum::Unsolvable => {
            Judgement::new(Verdict::WrongLength, format!("{says}, but no path exists"))
        }
        Optimum::Unproven { at_least, .. } if moves < at_least => Judgement::new(
            Verdict::WrongLength,
            format!("{says}, the shortest takes at least {at_least}"),
        ),
        Optimum::Unproven { stated: Some(stated), .. } => {
            Judgement { notes: vec![Note::StatedOptimal], ..against(stated) }
        }
        Optimum::Unproven { at_least, stated: None } => {
            let message = format!(
                "{says}, and the shortest takes at least {at_least}; raise `max_nodes` or state `optimal`"
            );
            Judgement::new(Verdict::Unproven, message)
        }
    };
    judgement.moves = Some(moves);
    if judgement.verdict == Verdict::WrongLength {
        judgement.evidence.boards = evidence::start_and_goal(standard.puzzle);
        judgement
            .evidence
            .remarks
            .extend(standard.optimum.path().and_then(evidence::shortest_path));
    }
    judgement
}
