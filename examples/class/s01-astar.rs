// A* with Manhattan distance and a parity test. It is right.
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

fn is_odd(board: &[usize]) -> bool {
    let smaller_after = |i: usize| board[i..].iter().filter(|&&t| t != 0 && t < board[i]).count();
    (0..9).map(smaller_after).sum::<usize>() % 2 == 1
}

fn apart(a: usize, b: usize) -> usize {
    (a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3)
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let tiles: Vec<usize> = input.split_whitespace().map(|t| t.parse().unwrap()).collect();
    let (start, goal) = tiles.split_at(9);
    if is_odd(start) != is_odd(goal) {
        return println!("no answer");
    }
    let cell_of = |tile, board: &[usize]| board.iter().position(|&t| t == tile).unwrap();
    let estimate = |b: &[usize]| (1..9).map(|t| apart(cell_of(t, b), cell_of(t, goal))).sum();
    let mut parents = HashMap::new();
    let mut open = BinaryHeap::from([Reverse((estimate(start), 0, start.to_vec(), None))]);
    while !parents.contains_key(goal) {
        let Reverse((_, moves, board, parent)): Reverse<(usize, _, _, _)> = open.pop().unwrap();
        if parents.contains_key(&board) {
            continue;
        }
        let blank = cell_of(0, &board);
        for cell in (0..9).filter(|&cell| apart(cell, blank) == 1) {
            let mut next = board.clone();
            next.swap(blank, cell);
            open.push(Reverse((moves + 1 + estimate(&next), moves + 1, next, Some(board.clone()))));
        }
        parents.insert(board, parent);
    }
    let path: Vec<_> = std::iter::successors(Some(goal), |b| parents[*b].as_deref()).collect();
    for (step, board) in path.iter().rev().enumerate() {
        println!("{}", if step == 0 { "initial".into() } else { format!("step {step}") });
        board.chunks(3).for_each(|row| println!("{} {} {}", row[0], row[1], row[2]));
    }
}
