//! Solves a sliding-tile puzzle. The input and output are done; `search` is left to write.

use std::error::Error;
use std::io;

/// The tiles row by row, with 0 for the blank.
pub type Board = Vec<u8>;

pub struct Puzzle {
    pub rows: usize,
    pub columns: usize,
    pub start: Board,
    pub goal: Board,
}

/// Returns every board of a shortest path, from the start to the goal.
/// Returns `None` if there is no path.
fn search(puzzle: &Puzzle) -> Option<Vec<Board>> {
    // TODO: Write the search. This path stops at the start.
    Some(vec![puzzle.start.clone()])
}

/// Reads the rows of the start, and then as many rows of the goal.
fn read_puzzle() -> Result<Puzzle, Box<dyn Error>> {
    let text = io::read_to_string(io::stdin())?;
    let rows = text.lines().filter(|line| !line.trim().is_empty()).count() / 2;
    let tiles = text.split_whitespace().map(str::parse).collect::<Result<Vec<u8>, _>>()?;
    let (start, goal) = tiles.split_at(tiles.len() / 2);
    Ok(Puzzle { rows, columns: start.len() / rows, start: start.to_vec(), goal: goal.to_vec() })
}

fn print_path(path: &[Board], columns: usize) {
    for (step, board) in path.iter().enumerate() {
        if step == 0 {
            println!("initial");
        } else {
            println!("step {step}");
        }
        for row in board.chunks(columns) {
            let words: Vec<String> = row.iter().map(u8::to_string).collect();
            println!("{}", words.join(" "));
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let puzzle = read_puzzle()?;
    match search(&puzzle) {
        Some(path) => print_path(&path, puzzle.columns),
        None => println!("no answer"),
    }
    Ok(())
}
