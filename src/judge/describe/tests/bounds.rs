//! Verdicts where the solver's budget ran out, which no small board shows by itself.

use tile_core::answer::{Answer, Asked, Path, Place};
use tile_core::puzzle::{Board, Move, Puzzle};
use tile_core::solver::{Reach, Solver};
use tile_core::verdict::{Accept, Criteria, Optimum, Verdict, judge};
use tile_reader::Note;

use super::super::describe;
use crate::record::CaseResult;

const SHORTEST: &str = "UULDR";
const DETOUR: &str = "URLULDR";
/// 17 moves, of which none takes back the one before.
const ROUNDABOUT: &str = "LURDLURDLURDUULDR";

fn textbook() -> Puzzle {
    Puzzle::new("283164705".parse().unwrap(), "123804765".parse().unwrap()).unwrap()
}

fn path(letters: &str) -> Answer {
    Answer::Path(Path::of_moves(&letters.chars().filter_map(Move::from_letter).collect::<Vec<_>>()))
}

fn length(moves: usize) -> Answer {
    Answer::Length(moves, Place { line: 1, column: 1 })
}

fn judged(answer: &Answer, optimum: Optimum, accept: Accept, can_search: bool) -> CaseResult {
    let (puzzle, solver) = (textbook(), Solver::default());
    let reach = |board: &Board, moves| {
        if can_search {
            solver.reach(&puzzle.continued_from(board.clone()), moves, 0)
        } else {
            Reach::Unknown
        }
    };
    let criteria =
        Criteria { puzzle: &puzzle, optimum: &optimum, asked: Asked::Path, accept, reach: &reach };
    describe("case", &judge(answer, &criteria), answer, &criteria)
}

fn at_least(at_least: usize) -> Optimum {
    Optimum::Unproven { at_least, stated: None }
}

fn stated(moves: usize) -> Optimum {
    Optimum::Unproven { at_least: 3, stated: Some(moves) }
}

#[test]
fn a_path_as_short_as_the_bound_is_proven_shortest() {
    let result = judged(&path(SHORTEST), at_least(5), Accept::Optimal, false);
    assert_eq!((result.verdict, result.optimal), (Verdict::Accepted, Some(5)));
}

#[test]
fn a_path_within_the_ratio_of_the_bound_needs_no_proof() {
    let result = judged(&path(SHORTEST), at_least(3), Accept::Ratio(1.7), false);
    assert_eq!((result.verdict, result.optimal), (Verdict::Accepted, None));
}

#[test]
fn a_search_below_the_path_decides_it() {
    let decided = |letters| {
        let result = judged(&path(letters), at_least(3), Accept::Optimal, true);
        (result.verdict, result.optimal, result.step)
    };
    assert_eq!(decided(SHORTEST), (Verdict::Accepted, Some(5), None));
    assert_eq!(decided(DETOUR), (Verdict::Suboptimal, Some(5), Some(2)));
}

#[test]
fn without_a_proof_a_legal_path_is_neither_accepted_nor_blamed() {
    let result = judged(&path(SHORTEST), at_least(3), Accept::Optimal, false);
    assert_eq!(result.verdict.to_string(), "unproven");
    assert!(result.verdict.is_undecided() && result.verdict.has_legal_path());
    assert!(result.message.contains("takes 3 to 5 moves"), "{}", result.message);
}

#[test]
fn a_move_taken_back_proves_a_path_too_long() {
    let result = judged(&path(DETOUR), at_least(3), Accept::Optimal, false);
    assert_eq!(result.verdict, Verdict::Suboptimal);
    assert_eq!(result.message, "7 moves, the shortest takes at most 5");
    assert_eq!(result.evidence.finding.unwrap(), "step 3 takes back step 2");
    let lenient = judged(&path(DETOUR), at_least(3), Accept::Ratio(1.4), false);
    assert_eq!(lenient.verdict, Verdict::Unproven);
}

#[test]
fn a_stated_optimum_is_trusted_with_a_note() {
    for (answer, verdict) in [
        (path(SHORTEST), Verdict::Accepted),
        (path(ROUNDABOUT), Verdict::Suboptimal),
        (length(5), Verdict::Accepted),
        (length(7), Verdict::WrongLength),
    ] {
        let result = judged(&answer, stated(5), Accept::Optimal, false);
        assert_eq!((result.verdict, result.notes), (verdict, vec![Note::StatedOptimal]));
    }
}

#[test]
fn a_path_shorter_than_the_stated_optimum_is_the_cases_fault() {
    let result = judged(&path(SHORTEST), stated(7), Accept::Optimal, false);
    assert_eq!(result.verdict, Verdict::JudgeError);
}

#[test]
fn a_stated_length_is_wrong_only_below_the_bound() {
    let verdict = |moves| judged(&length(moves), at_least(3), Accept::Optimal, false).verdict;
    assert_eq!([verdict(2), verdict(3)], [Verdict::WrongLength, Verdict::Unproven]);
}

#[test]
fn no_answer_is_false_by_parity_alone() {
    let no_path = Answer::NoPath(Place { line: 1, column: 1 });
    let result = judged(&no_path, at_least(3), Accept::Optimal, false);
    assert_eq!(result.verdict, Verdict::FalseNoAnswer);
    assert!(result.evidence.remarks[0].contains("The start has 11 (odd) and the goal 7 (odd)"));
}

#[test]
fn a_ratio_is_not_lost_to_rounding() {
    assert_eq!([Accept::Ratio(1.15).longest(20), Accept::Ratio(1.14).longest(20)], [23, 22]);
}

#[test]
fn only_a_proof_gives_the_optimum() {
    let proven = Optimum::Proven(vec![Move::Up, Move::Left]);
    let optima = [proven, Optimum::Unsolvable, stated(5)];
    assert_eq!(optima.map(|optimum| optimum.moves()), [Some(2), None, None]);
}
