//! Every small board, against a breadth-first search on plain arrays.

use std::collections::{HashMap, VecDeque};

use crate::puzzle::{Board, Move, Puzzle, Size};
use crate::solver::{Reach, Solution, Solver};

fn slide(tiles: &[u8], columns: usize, direction: Move) -> Option<Vec<u8>> {
    let blank = tiles.iter().position(|&tile| tile == 0)?;
    let other = match direction {
        Move::Up if blank >= columns => blank - columns,
        Move::Down if blank + columns < tiles.len() => blank + columns,
        Move::Left if blank % columns != 0 => blank - 1,
        Move::Right if blank % columns != columns - 1 => blank + 1,
        _ => return None,
    };
    let mut next = tiles.to_vec();
    next.swap(blank, other);
    Some(next)
}

fn distances(goal: &[u8], columns: usize) -> HashMap<Vec<u8>, usize> {
    let mut distances = HashMap::from([(goal.to_vec(), 0)]);
    let mut queue = VecDeque::from([(goal.to_vec(), 0)]);
    while let Some((tiles, distance)) = queue.pop_front() {
        for next in Move::ALL.into_iter().filter_map(|way| slide(&tiles, columns, way)) {
            distances.entry(next.clone()).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    distances
}

/// Checks every board that can reach the goal, and as many that cannot. Returns how many can, the
/// greatest distance, and how many boards are that far.
fn check_all(goal: &[u8], columns: usize) -> (usize, usize, usize) {
    let size = Size::new(goal.len() / columns, columns).unwrap();
    let to_goal = |tiles: &[u8]| {
        Puzzle::new(Board::new(size, tiles).unwrap(), Board::new(size, goal).unwrap()).unwrap()
    };
    let (solver, distances) = (Solver::default(), distances(goal, columns));
    for (tiles, &distance) in &distances {
        let puzzle = to_goal(tiles);
        let Solution::Optimal(path) = solver.solve(&puzzle, 0) else { panic!("{tiles:?}") };
        assert_eq!(path.len(), distance, "{tiles:?}");
        let end = path.iter().try_fold(tiles.clone(), |tiles, &way| slide(&tiles, columns, way));
        assert_eq!(end.as_deref(), Some(goal), "{tiles:?}");
        if distance > 0 {
            assert_eq!(solver.reach(&puzzle, distance - 1, 0), Reach::Beyond);
        }
        assert_eq!(solver.reach(&puzzle, distance, 0), Reach::Within(path));

        let swap = |tile: &u8| if matches!(tile, 1 | 2) { 3 - tile } else { *tile };
        let swapped: Vec<u8> = tiles.iter().map(swap).collect();
        assert!(!distances.contains_key(&swapped));
        assert_eq!(solver.solve(&to_goal(&swapped), 0), Solution::Unsolvable);
    }
    let deepest = distances.values().copied().max().unwrap();
    (distances.len(), deepest, distances.values().filter(|&&other| other == deepest).count())
}

#[test]
fn every_3x3_board_with_the_blank_at_home_in_a_corner() {
    assert_eq!(check_all(&[1, 2, 3, 4, 5, 6, 7, 8, 0], 3), (181_440, 31, 2));
}

#[test]
fn every_3x3_board_with_the_blank_at_home_on_an_edge() {
    assert_eq!(check_all(&[8, 3, 1, 6, 2, 0, 4, 7, 5], 3), (181_440, 31, 2));
}

#[test]
fn every_3x3_board_with_the_blank_at_home_in_the_centre() {
    assert_eq!(check_all(&[1, 2, 3, 8, 0, 4, 7, 6, 5], 3), (181_440, 30, 148));
}

#[test]
fn every_smaller_board_with_the_blank_at_home_in_any_cell() {
    for (cells, columns, boards) in [(4, 2, 12), (6, 2, 360), (6, 3, 360), (8, 4, 20_160)] {
        for home in 0..cells {
            let mut goal: Vec<u8> = (0..cells).collect();
            goal.rotate_right(home.into());
            assert_eq!(check_all(&goal, columns).0, boards);
        }
    }
}
