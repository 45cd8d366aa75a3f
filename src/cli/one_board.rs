//! A suite of the one case that `--start` and `--goal` give.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use tile_core::puzzle::{Puzzle, Size, UnsizedBoard};

use crate::lab::suite::{Case, Settings, Suite};

pub fn puzzle_of(start: &UnsizedBoard, goal: &UnsizedBoard, size: Option<Size>) -> Result<Puzzle> {
    UnsizedBoard::puzzle(start, goal, size).map_err(|(key, error)| anyhow!("--{key}: {error}"))
}

pub fn one_case(puzzle: Puzzle, settings: Settings) -> Suite {
    Suite { cases: vec![Case::new("puzzle", puzzle, Arc::new(settings))], errors: Vec::new() }
}
