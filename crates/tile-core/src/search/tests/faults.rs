use std::collections::HashSet;

use super::searcher::SearchLog;
use super::*;
use crate::answer::{Decimal, ValueName};
use crate::verdict::Verdict;

/// Calls `plant` on right runs of 4 moves or more, whose cases allow just one way to compute h.
/// It tells whether it could plant its fault, and must do so often.
fn plant_in_many(seed: u64, plant: impl Fn(&Trial, SearchLog, &mut SeededRng) -> bool) {
    let (mut rng, solver) = (SeededRng::new(seed), Solver::default());
    let mut planted = 0;
    for _ in 0..800 {
        let mut trial = Trial::random(&mut rng, &solver);
        (trial.rules.count_blank, trial.searcher.counts_blank) = (Some(CountBlank::False), false);
        if trial.optimum.moves() >= Some(4) {
            let log = trial.searcher.run(&trial.puzzle, &mut rng);
            planted += usize::from(plant(&trial, log, &mut rng));
        }
    }
    assert!(planted >= 30, "{planted}");
}

#[track_caller]
fn assert_caught(finding: SearchFinding, verdict: Verdict, step: usize) -> bool {
    assert_eq!((finding.verdict(), finding.step()), (verdict, Some(step)), "{finding:?}");
    true
}

#[test]
fn a_board_that_is_taken_too_soon_is_caught_with_a_better_one() {
    plant_in_many(1, |trial, mut log, rng| {
        let step = rng.below(log.worse.len());
        let Some(worse) = log.worse[step].clone() else { return false };
        let right = std::mem::replace(&mut log.trace[step], worse);
        let finding = trial.judge(Asked::Trace, &log.trace, true);
        let SearchFinding::OutOfOrder { misstep: Misstep::NotLeast(_), best, .. } = &finding else {
            panic!("{finding:?}")
        };
        assert_eq!(best[0].f(), right.g + right.h);
        assert_caught(finding, Verdict::WrongSearch, step)
    });
}

#[test]
fn a_trace_may_not_repeat_leap_stop_short_or_go_on() {
    plant_in_many(2, |trial, log, rng| {
        let judge = |pieces: &[&[Node]]| trial.judge(Asked::Trace, &pieces.concat(), false);
        let (trace, last) = (&log.trace, log.trace.len() - 1);
        let step = 1 + rng.below(last);
        let (before, after) = trace.split_at(step);
        let repeat = [trace[rng.below(step)].clone()];
        assert_caught(judge(&[before, &repeat, after]), Verdict::WrongSearch, step);
        assert_caught(judge(&[&trace[..2], &trace[last..]]), Verdict::WrongSearch, 2);
        assert_caught(judge(&[before]), Verdict::NotAtGoal, step - 1);
        assert_caught(judge(&[trace, &repeat]), Verdict::WrongSearch, last + 1);
        assert_caught(judge(&[after]), Verdict::WrongStart, 0)
    });
}

#[test]
fn each_wrong_value_is_caught_at_its_step() {
    plant_in_many(3, |trial, log, rng| {
        for (asked, nodes) in [(Asked::Trace, &log.trace), (Asked::Tree, &log.tree)] {
            let (step, name) = (rng.below(nodes.len()), *rng.pick(&ValueName::ALL).unwrap());
            let mut boards = shown(nodes, true);
            let Values { g, h, f, .. } = &mut boards[step].values;
            let value = [g, h, f].into_iter().nth(name as usize).unwrap();
            *value = value.map(|right| Decimal::rounded(f64::from(right) + 1.0));
            let finding = trial.check().judge(asked, &boards);
            assert!(matches!(&finding, SearchFinding::WrongValue(wrong) if wrong.name == name));
            assert_caught(finding, Verdict::WrongValue, step);
        }
        true
    });
}

#[test]
fn a_tree_may_not_expand_a_board_beyond_the_optimum() {
    plant_in_many(4, |trial, mut log, _| {
        let optimum = trial.optimum.moves().unwrap();
        let mut seen = HashSet::new();
        let new = Vec::from_iter(log.tree.iter().filter(|node| seen.insert(&node.board)));
        let region = super::tree::Region::explore(&trial.puzzle, &trial.rules, optimum, u64::MAX);
        let is_inside =
            |node: &Node| region.as_ref().unwrap().boards.find(node.board.tiles()).is_some();
        let children = new.iter().flat_map(|node| Move::ALL.map(|way| node.board.after(way)));
        let is_needless = |child: &_| {
            new.iter().all(|node| node.board != *child)
                && new.iter().all(|node| node.board.move_to(child).is_none() || !is_inside(node))
        };
        let Some(board) = children.flatten().find(is_needless) else { return false };
        log.tree.push(Node { board, g: 0, h: 0 });
        let finding = trial.judge(Asked::Tree, &log.tree, false);
        assert!(
            matches!(&finding, SearchFinding::NeedlessExpansion { parent, .. } if parent.f() > optimum)
        );
        assert_caught(finding, Verdict::WrongSearch, log.tree.len() - 1)
    });
}

#[test]
fn a_tree_may_not_lack_a_child_of_the_start_or_be_only_the_path() {
    plant_in_many(5, |trial, mut log, _| {
        let path = trial.puzzle.start().walk(trial.optimum.path().unwrap());
        let path = Vec::from_iter(path.map(|board| Node { board, g: 0, h: 0 }));
        assert_caught(trial.judge(Asked::Tree, &path, false), Verdict::WrongSearch, 0);
        let leap = [path[0].clone(), path[2].clone()];
        assert_caught(trial.judge(Asked::Tree, &leap, false), Verdict::IllegalMove, 1);
        assert_caught(trial.judge(Asked::Tree, &path[..3], false), Verdict::NotAtGoal, 2);

        let is_leaf = |child: &&Node| log.trace.iter().all(|node| node.board != child.board);
        let Some(leaf) = log.tree[1..3].iter().find(is_leaf).cloned() else { return false };
        log.tree.retain(|node| node.board != leaf.board);
        let finding = trial.judge(Asked::Tree, &log.tree, true);
        assert!(
            matches!(&finding, SearchFinding::MissingChild { child, .. } if *child == leaf.board)
        );
        assert_caught(finding, Verdict::WrongSearch, 0)
    });
}

#[test]
fn a_count_is_held_to_both_ends_of_its_range() {
    plant_in_many(6, |trial, _, _| {
        let (check, range) = (trial.check(), trial.check().range());
        let ExpandedRange { at_least, at_most: Some(at_most) } = range.unwrap() else { panic!() };
        let verdicts = [at_least - 1, at_least, at_most, at_most + 1]
            .map(|count| check.count(Some(count as f64), range).verdict());
        use Verdict::{Accepted, WrongSearch};
        assert_eq!(verdicts, [WrongSearch, Accepted, Accepted, WrongSearch]);
        assert_eq!(check.count(None, range), SearchFinding::CountMissing);

        let poor = SearchCheck { max_nodes: at_most as u64 - 1, ..check };
        assert_eq!(poor.count(Some(at_most as f64), poor.range()), SearchFinding::Unproven);
        true
    });
}

#[test]
fn common_mistakes_are_recognised() {
    for (seed, habit) in [(7, SearchHabit::CountsBlank), (8, SearchHabit::IgnoresG)] {
        plant_in_many(seed, |trial, _, rng| {
            let (counts_blank, ignores_g) =
                (habit == SearchHabit::CountsBlank, habit == SearchHabit::IgnoresG);
            let log = Searcher { counts_blank, ignores_g, ..trial.searcher };
            let trace = log.run(&trial.puzzle, rng).trace;
            let is_right = trial.judge(Asked::Trace, &trace, true) == SearchFinding::Right;
            if is_right || trial.rules.heuristic.is_none() {
                return false;
            }
            assert_eq!(trial.check().habit(Asked::Trace, &shown(&trace, true)), Some(habit));
            true
        });
    }
}
