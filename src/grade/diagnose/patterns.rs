//! The rules for faults that only a pattern of verdicts suggests: which boards a program refuses,
//! answers with a long path, or never finishes.

use std::collections::HashSet;

use tile_core::puzzle::{Board, Move, Parity, Puzzle};
use tile_core::verdict::Verdict;

use super::survey::{Attempt, Explanation, Survey};
use crate::texts::text;

/// From this depth on, boards tell searches apart: a greedy one gets shallower ones right.
const DEEP: usize = 12;
/// Over deep boards, A* with a weight of 5 averages about 1.4 times the optimum, and greedy
/// search from 1.7 up.
const FAR_TOO_LONG: f64 = 1.55;
/// No heuristic leads astray on a board as shallow as this.
const TOO_SHALLOW_TO_MISJUDGE: usize = 3;
const ENOUGH_PATHS: usize = 5;
/// Among fewer paths, one long one may as well be due to a move that is never tried.
const ENOUGH_FOR_ONE_FAULT: usize = 15;
/// Fewer saved answers than this may have been worked by hand, where a detour is only a slip.
const ENOUGH_SAVED_PATHS: usize = 20;
/// One path of this many times the optimum is evidence enough.
const BEYOND_ANY_WEIGHT: usize = 10;
/// No cap or limit is so low that it stops a search of fewer moves than this.
const SHALLOWEST_CAP: usize = 4;
/// The share of pairs of an answer and a failure in which the failure must be the deeper.
const LEAST_AGREEMENT: f64 = 0.8;
/// Fewer moves than this for each cell may leave some out by chance.
const MOVES_PER_CELL: usize = 10;
const ENOUGH_FIRST_MOVES: usize = 15;
/// How many of the shallowest boards show whether a program works at all.
const EASY_BOARDS: usize = 5;

/// What a solvability test counts on a board beside the inversions, and the key of its words.
type Count = (fn(&Board) -> usize, &'static str);
/// Whether a test refuses a puzzle, given whether the sum is odd for the start and for the goal,
/// and the key of its words.
type Refusal = (fn(bool, bool) -> bool, &'static str);

const COUNTS: [Count; 3] = [
    (|_| 0, "sum-inversions"),
    (|board| board.size().locate(board.blank()).0, "sum-with-row"),
    (Board::blank, "sum-with-blank"),
];
const REFUSALS: [Refusal; 4] = [
    (|start, _| start, "refuses-odd"),
    (|start, _| !start, "refuses-even"),
    (|start, goal| start != goal, "refuses-different"),
    (|start, goal| start == goal, "refuses-same"),
];

/// A solvability test that a student may have written. It predicts which boards are refused.
#[derive(Clone, Copy)]
struct ParityTest(Count, Refusal);

impl ParityTest {
    fn refuses(self, puzzle: &Puzzle) -> bool {
        let ParityTest((count, _), (refuses, _)) = self;
        let is_odd = |board| (Parity::of(board).inversions + count(board)) % 2 == 1;
        refuses(is_odd(puzzle.start()), is_odd(puzzle.goal()))
    }
}

pub fn wrong_parity<'a>(survey: &'a Survey<'a>) -> Option<Explanation<'a>> {
    survey.open().find(|attempt| attempt.is(Verdict::FalseNoAnswer))?;
    let tests = COUNTS.into_iter().flat_map(|count| REFUSALS.map(|rule| ParityTest(count, rule)));
    let fitting = tests.filter_map(|test| Some((refusals(survey, test)?, test)));
    // Of tests that fit equally well, the first is the plainest.
    let (refused, test) = fitting.rev().max_by_key(|&(refused, _)| refused)?;
    let ParityTest((_, sum), (_, rule)) = test;
    let [sum, rule] = [sum, rule].map(|key| text!(survey.locale, key));
    let message =
        text!(survey.locale, "sign-wrong-parity", count = refused, sum = sum, rule = rule);
    let is_due_to_test = |attempt: &Attempt| {
        if test.refuses(&attempt.puzzle) {
            attempt.is(Verdict::FalseNoAnswer)
        } else {
            !attempt.result.solvable
        }
    };
    Some((message, survey.failures(is_due_to_test)))
}

/// Returns how many solvable boards `test` refuses, provided that the program refuses them all,
/// and that giving up on deep boards would not explain that.
fn refusals(survey: &Survey<'_>, test: ParityTest) -> Option<usize> {
    let searched = survey.open().filter(|attempt| !attempt.is_solved_already());
    let (refused, passed): (Vec<_>, Vec<_>) =
        searched.partition(|attempt| test.refuses(&attempt.puzzle));
    let refused: Vec<_> = refused.into_iter().filter(|attempt| attempt.result.solvable).collect();
    if refused.len() < 3 || !refused.iter().all(|attempt| attempt.is(Verdict::FalseNoAnswer)) {
        return None;
    }
    let shallowest = refused[0].depth()?;
    let answered = passed.iter().filter(|attempt| attempt.has_answered());
    let deepest_answer = answered.filter_map(|attempt| attempt.depth()).max();
    let is_no_cap = match deepest_answer {
        // A cap on nodes blurs over a few depths, and lets a few boards fit a test by chance.
        Some(deepest) => {
            let depths = refused.iter().filter_map(|attempt| attempt.depth());
            let below = depths.filter(|&depth| depth < deepest);
            let other_refusals = passed.iter().filter(|attempt| attempt.is(Verdict::FalseNoAnswer));
            let first_other = other_refusals.filter_map(|attempt| attempt.depth()).min();
            first_other.is_none_or(|depth| depth > shallowest + 2)
                && (shallowest <= 4 && deepest > shallowest || below.count() >= 6)
        }
        // A search that finds something on an unsolvable board has another goal.
        None => {
            let searched_in_vain =
                |attempt: &&Attempt| survey.has_searched(attempt) && attempt.result.moves.is_none();
            // A program that refuses the other solvable boards too does not go by this test.
            let refuses_others = passed.iter().any(|attempt| attempt.is(Verdict::FalseNoAnswer));
            shallowest <= 4 && !refuses_others && passed.iter().any(searched_in_vain)
        }
    };
    is_no_cap.then_some(refused.len())
}

pub fn not_shortest_search<'a>(survey: &'a Survey<'a>) -> Option<Explanation<'a>> {
    let (paths, long) = (paths(survey), survey.failures(is_long));
    let (moves, depth) =
        long.iter().filter_map(|attempt| lengths(attempt)).max_by_key(|(a, b)| a * 100 / b)?;
    let is_enough = are_enough(&paths) || moves >= BEYOND_ANY_WEIGHT * depth;
    if !is_enough || long.len() < 2 || !is_far_too_long(&paths) {
        return None;
    }
    let boards = survey.share(long.len(), paths.len(), "kind-answered-board");
    let message = text!(
        survey.locale,
        "sign-not-shortest-search",
        boards = boards,
        moves = moves,
        depth = depth
    );
    // Such a search may also find a path that is too long to print, or lose its way for good.
    let lost = survey.failures(|attempt| attempt.depth().is_some() && attempt.is_stopped());
    Some((message, [long, lost].concat()))
}

pub fn overestimates<'a>(survey: &'a Survey<'a>) -> Option<Explanation<'a>> {
    let (paths, long) = (paths(survey), survey.failures(is_long));
    let shallowest = long.first()?.depth()?;
    let long_lengths = long.iter().filter_map(|attempt| lengths(attempt));
    let excess = long_lengths.map(|(moves, depth)| moves - depth).max()?;
    if !are_enough(&paths)
        || long.len() == 1 && paths.len() < ENOUGH_FOR_ONE_FAULT
        || shallowest <= TOO_SHALLOW_TO_MISJUDGE
        || is_far_too_long(&paths)
        || lacks_a_move(survey, &long)
    {
        return None;
    }
    let boards = survey.share(long.len(), paths.len(), "kind-answered-board");
    let message = text!(
        survey.locale,
        "sign-overestimates",
        boards = boards,
        excess = excess,
        depth = shallowest
    );
    Some((message, long))
}

/// Returns the attempts with a legal path, or with a length that a legal path could have.
fn paths<'a>(survey: &'a Survey<'_>) -> Vec<&'a Attempt<'a>> {
    survey.open().filter(|attempt| lengths(attempt).is_some()).collect()
}

fn are_enough(paths: &[&Attempt<'_>]) -> bool {
    let were_run = paths.iter().any(|attempt| attempt.result.run.is_some());
    paths.len() >= if were_run { ENOUGH_PATHS } else { ENOUGH_SAVED_PATHS }
}

/// Returns the length of a legal answer, and the shortest length.
fn lengths(attempt: &Attempt<'_>) -> Option<(usize, usize)> {
    let (moves, depth) = attempt.result.moves.zip(attempt.depth())?;
    let is_legal = attempt.result.verdict.has_legal_path()
        || attempt.is(Verdict::WrongLength) && moves % 2 == depth % 2;
    (is_legal && moves >= depth).then_some((moves, depth))
}

fn is_long(attempt: &Attempt<'_>) -> bool {
    !attempt.is(Verdict::BadFormat) && lengths(attempt).is_some_and(|(moves, depth)| moves > depth)
}

/// A depth-first search with a bound is at its worst on shallow boards, a greedy one on deep ones.
fn is_far_too_long(paths: &[&Attempt<'_>]) -> bool {
    let is_far_from = |least: usize| {
        let all = paths.iter().filter_map(|attempt| lengths(attempt));
        let lengths = all.filter(|&(_, depth)| depth >= least);
        let ratios: Vec<f64> = lengths.map(|(moves, depth)| moves as f64 / depth as f64).collect();
        let long = ratios.iter().filter(|&&ratio| ratio > 1.0).count();
        2 * long > ratios.len() && ratios.iter().sum::<f64>() >= FAR_TOO_LONG * ratios.len() as f64
    };
    is_far_from(DEEP) || is_far_from(0)
}

pub fn gives_up<'a>(survey: &'a Survey<'a>) -> Option<Explanation<'a>> {
    let failures = survey
        .failures(|attempt| attempt.is(Verdict::FalseNoAnswer) && !attempt.is_solved_already());
    let evidence = depth_evidence(survey, &failures, "outcome-no-answer")?;
    let message = text!(survey.locale, "sign-gives-up", evidence = evidence);
    (!lacks_a_move(survey, &failures)).then_some((message, failures))
}

pub fn too_slow<'a>(survey: &'a Survey<'a>) -> Option<Explanation<'a>> {
    let failures = survey.failures(|attempt| {
        let is_over = attempt.is(Verdict::TimeLimit) || attempt.is(Verdict::MemoryLimit);
        is_over && attempt.result.solvable && !attempt.is_solved_already()
    });
    let count = |verdict| failures.iter().filter(|attempt| attempt.is(verdict)).count();
    let outcome = match (count(Verdict::TimeLimit), count(Verdict::MemoryLimit)) {
        (_, 0) => "outcome-time",
        (0, _) => "outcome-memory",
        _ => "outcome-time-or-memory",
    };
    let evidence = depth_evidence(survey, &failures, outcome)?;
    let message = text!(survey.locale, "sign-too-slow", evidence = evidence);
    Some((message, failures))
}

/// Returns the evidence, if depth is what sets the failures apart from the answered boards.
/// `outcome` is the key of the words for the failures.
fn depth_evidence(survey: &Survey<'_>, failures: &[&Attempt<'_>], outcome: &str) -> Option<String> {
    let from = failures.first()?.depth().filter(|&depth| depth >= SHALLOWEST_CAP)?;
    let answered = survey.all().filter(|attempt| attempt.has_answered() && !attempt.is_stopped());
    let depths: Vec<usize> = answered.filter_map(Attempt::depth).collect();
    let shallower_than = |depth: usize| depths.partition_point(|&other| other < depth);
    let (below, above) = (shallower_than(from), depths.len() - shallower_than(from));
    let agreeing: usize =
        failures.iter().map(|attempt| shallower_than(attempt.depth().unwrap_or(usize::MAX))).sum();
    if below < 3 || (agreeing as f64) < LEAST_AGREEMENT * (failures.len() * depths.len()) as f64 {
        return None;
    }
    let up_to = depths[below - 1];
    let in_question =
        survey.all().filter(|attempt| attempt.has_answered() || !attempt.is_explained.get());
    let shallow = in_question.filter(|attempt| attempt.depth().is_some_and(|depth| depth <= up_to));
    let right = shallow.clone().filter(|attempt| attempt.is(Verdict::Accepted)).count();
    Some(text!(
        survey.locale,
        if right == below { "right-until-depth" } else { "answers-until-depth" },
        shallow = survey.share(below, shallow.count(), "kind-board"),
        up_to = up_to,
        outcome = text!(survey.locale, outcome),
        deep = survey.share(failures.len(), failures.len() + above, "kind-board"),
        from = from,
    ))
}

/// Whether each failure's shortest path needs a move that the program was never seen to make:
/// from that cell, or as its first. Such a fault has no diagnosis, but its long paths and its false
/// `no answer` must not be put down to other causes.
fn lacks_a_move(survey: &Survey<'_>, failures: &[&Attempt<'_>]) -> bool {
    let legal = survey.all().filter(|attempt| attempt.result.verdict.has_legal_path());
    let routes = legal
        .filter_map(|attempt| Some(route(attempt, &attempt.result.evidence.path.first()?.moves.0)));
    let routes: Vec<_> = routes.filter(|route| !route.is_empty()).collect();
    let made: HashSet<_> = routes.iter().flatten().collect();
    let made_first: HashSet<_> = routes.iter().map(|route| route[0].1).collect();
    let seen: usize = routes.iter().map(Vec::len).sum();
    let needs_another = |failure: &&Attempt| {
        let route =
            route(failure, failure.result.evidence.nearest.as_ref().map_or(&[], |moves| &moves.0));
        let lacks_any = seen >= MOVES_PER_CELL * failure.puzzle.size().cells()
            && route.iter().any(|step| !made.contains(step));
        let lacks_first = routes.len() >= ENOUGH_FIRST_MOVES
            && route.first().is_some_and(|(_, way)| !made_first.contains(way));
        lacks_any || lacks_first
    };
    failures.iter().all(needs_another)
}

/// Returns each move with the cell that it takes the blank from.
fn route(attempt: &Attempt<'_>, moves: &[Move]) -> Vec<(usize, Move)> {
    let boards = attempt.puzzle.start().walk(moves);
    boards.zip(moves).map(|(board, &way)| (board.blank(), way)).collect()
}

pub fn never_exits<'a>(survey: &'a Survey<'a>) -> Option<Explanation<'a>> {
    let lingering = survey.failures(|attempt| {
        attempt.is_stopped() && attempt.was_right_before_the_end() || retracts_its_path(attempt)
    });
    // A slow program, too, may print its answer just before the limit, but only on a deep board.
    let last = lingering.iter().rfind(|attempt| attempt.result.solvable).or(lingering.last())?;
    let tried = last.place + 1;
    let so_far = lingering.iter().filter(|attempt| attempt.place <= last.place).count();
    let ends_otherwise =
        survey.all().any(|attempt| attempt.depth().is_some() && attempt.is(Verdict::Accepted));
    let is_usual = !ends_otherwise || 2 * so_far > tried && !last.is_solved_already();
    let key = if last.is_stopped() { "sign-never-exits" } else { "sign-retracts-path" };
    let boards = survey.share(lingering.len(), survey.all().count(), "kind-board");
    let message = text!(survey.locale, key, boards = boards);
    is_usual.then_some((message, lingering))
}

/// Whether the goal is followed by `no answer`, as when a search goes on until no board is left.
fn retracts_its_path(attempt: &Attempt<'_>) -> bool {
    let printed = attempt.result.printed.as_ref();
    attempt.is(Verdict::Unreadable) && printed.is_some_and(|printed| printed.takes_back_goal)
}

pub fn start_is_goal<'a>(survey: &'a Survey<'a>) -> Option<Explanation<'a>> {
    let solved = survey.open().filter(|attempt| attempt.is_solved_already());
    let failures = survey.failures(Attempt::is_solved_already);
    let verdict = failures.first()?.result.verdict;
    let easy: Vec<_> =
        survey.open().filter(|attempt| attempt.depth().is_some()).take(EASY_BOARDS).collect();
    let right = easy.iter().filter(|attempt| attempt.is(Verdict::Accepted)).count();
    if failures.len() < solved.count()
        || failures.iter().any(|attempt| attempt.may_be_right())
        || 2 * right <= easy.len()
        || easy.iter().any(|attempt| attempt.is(verdict))
    {
        return None;
    }
    let message = text!(
        survey.locale,
        "sign-start-is-goal",
        verdict = verdict.to_string(),
        solved = survey.share(failures.len(), failures.len(), "kind-such-board"),
        easy = survey.share(right, easy.len(), "kind-board")
    );
    Some((message, failures))
}

pub fn no_parity_check<'a>(survey: &'a Survey<'a>) -> Option<Explanation<'a>> {
    // A search may also end by running out of boards or stack, and then crash or print nothing.
    let searched_in_vain = |attempt: &Attempt| {
        let has_no_answer = attempt.is_stopped()
            || [Verdict::Crash, Verdict::Unreadable].contains(&attempt.result.verdict);
        !attempt.result.solvable
            && has_no_answer
            && !attempt.was_right_before_the_end()
            && survey.has_searched(attempt)
    };
    let failures = survey.failures(searched_in_vain);
    let unsolvable = survey.open().filter(|attempt| !attempt.result.solvable);
    let knows_at_once =
        |attempt: &Attempt| attempt.is(Verdict::Accepted) && !survey.has_searched(attempt);
    let works = survey.all().any(Attempt::has_answered);
    let tried = unsolvable.clone().count();
    let known = unsolvable.filter(|attempt| knows_at_once(attempt));
    // A false `no answer` on an easy board points to a test that is there, but wrong.
    let refuses = survey.open().any(|attempt| {
        attempt.is(Verdict::FalseNoAnswer) && attempt.depth().is_some_and(|depth| depth <= 4)
    });
    if !works || refuses || failures.len() <= known.count() {
        return None;
    }
    let boards = survey.share(failures.len(), tried, "kind-unsolvable-board");
    Some((text!(survey.locale, "sign-no-parity-check", boards = boards), failures))
}
