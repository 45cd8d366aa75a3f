//! The interface for Rust solvers' own tests.

use tile_judge::{
    CheckError, Checked, Move, Puzzle, Solution, Verdict, check_all, check_suite, solve,
};

type Spoil = fn(Vec<Move>) -> Option<Vec<Move>>;

fn right(puzzle: &Puzzle) -> Option<Vec<Move>> {
    match solve(puzzle) {
        Solution::Optimal(moves) => Some(moves),
        _ => None,
    }
}

/// Right up to 9 moves, and from there as `spoil` leaves it.
fn sweep(spoil: Spoil) -> Box<Checked> {
    let solver = |puzzle: &Puzzle| {
        right(puzzle).and_then(|it| if it.len() > 9 { spoil(it) } else { Some(it) })
    };
    match check_all(&"1 2 3 / 4 5 0".parse().unwrap(), solver) {
        Err(CheckError::Failed(failure)) => failure,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_right_solver_passes_a_suite_and_every_board() {
    assert_eq!(check_suite("cases/homework", right).unwrap(), 10);
    assert_eq!(check_all(&"1 2 3 / 4 5 0".parse().unwrap(), right).unwrap(), 360);
}

#[test]
fn each_fault_fails_at_the_shallowest_board_that_shows_it() {
    let faults: [(Spoil, _); 6] = [
        (|it| Some([&[it[0], it[0].opposite()], &it[..]].concat()), Verdict::Suboptimal),
        (|it| Some(it[..9].to_vec()), Verdict::NotAtGoal),
        (|it| Some([&it[..9], &[it[8].opposite()]].concat()), Verdict::NotAtGoal),
        (|_| Some(vec![Move::Up; 10]), Verdict::IllegalMove),
        (|_| None, Verdict::FalseNoAnswer),
        (|it| panic!("{} is too deep", it.len()), Verdict::Crash),
    ];
    for (spoil, verdict) in faults {
        let failure = sweep(spoil);
        assert_eq!((failure.verdict(), right(failure.puzzle()).unwrap().len()), (verdict, 10));
    }
}

#[test]
fn unwrapping_shows_the_board_and_the_evidence() {
    let solver =
        |puzzle: &Puzzle| right(puzzle).filter(|moves| moves.len() != 5 && moves.len() != 7);
    let shown = format!("{:?}", check_suite("cases/homework", solver).unwrap_err());
    let beginning = "1-warm-up/textbook\nstart: 2 8 3 / 1 6 4 / 7 0 5\ngoal:  1 2 3 / 8 0 4 / 7 6 5\n\n\
                     false-no-answer: the board can be solved in 5 moves\n";
    assert!(shown.starts_with(beginning), "{shown}");
}

#[test]
fn what_cannot_be_checked_is_no_pass() {
    let large = "1 2 3 4 5 / 6 7 8 9 0".parse().unwrap();
    assert!(matches!(check_all(&large, right), Err(CheckError::Unusable(_))));
    assert!(matches!(check_suite("tests/solvers", right), Err(CheckError::Unusable(_))));
}
