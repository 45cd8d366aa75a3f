//! The tables against a plain breadth-first search.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::layouts::{Cells, Layouts};
use super::table::PatternTable;
use super::table::{Bundle, Tables};
use super::vector::Cpu;
use crate::puzzle::{Move, Size};

/// The name of every tile outside the pattern.
const OTHER: u8 = 31;

fn build(size: Size, goals: &[Cells], home: u8, cpu: Cpu, threads: usize) -> Tables {
    let layouts = Arc::new(Layouts::new(size, goals[0].count_ones() as usize));
    Bundle { layouts, goals: goals.to_vec(), home }.build(cpu, threads, &|_| ())
}

/// Checks every entry against a search in which only the pattern's moves cost anything.
fn check(size: Size, table: PatternTable) {
    let name = |cell| if table.goal >> cell & 1 == 1 { cell as u8 } else { OTHER };
    let goal: Vec<u8> = (0..size.cells()).map(name).collect();
    let mut distances = HashMap::new();
    let mut queue = VecDeque::from([(goal, usize::from(table.home), 0)]);
    while let Some((tiles, blank, distance)) = queue.pop_front() {
        if distances.contains_key(&(tiles.clone(), blank)) {
            continue;
        }
        for cell in Move::ALL.into_iter().filter_map(|way| size.neighbour(blank, way)) {
            let mut next = tiles.clone();
            next.swap(blank, cell);
            match tiles[cell] {
                OTHER => queue.push_front((next, cell, distance)),
                _ => queue.push_back((next, cell, distance + 1)),
            }
        }
        distances.insert((tiles, blank), distance);
    }
    for ((tiles, blank), distance) in distances {
        let placement = table.locate(&tiles, blank as u8);
        assert_eq!(table.distance(placement, blank as u8), distance, "{tiles:?}, blank {blank}");
    }
}

#[test]
fn tables_equal_those_of_a_plain_search() {
    let patterns: [(&str, &[Cells], u8); 8] = [
        ("4x4", &[1 << 11], 0),
        ("5x5", &[0b11 << 22, 0b101], 12),
        ("4x4", &[0b1_0110, 0b111 << 13], 0),
        ("4x3", &[0b1101_1000], 1),
        ("5x2", &[0b11_1110_0000], 2),
        ("3x3", &[0b1_1111_1000, 0b0_1111_1100], 1),
        ("4x2", &[0b1111_1011], 2),
        ("3x3", &[0b0_1110_1111], 4),
    ];
    for (size, goals, home) in patterns {
        let size = size.parse().unwrap();
        build(size, goals, home, Cpu::detect(), 1).iter().for_each(|table| check(size, table));
    }
}

#[test]
fn portable_code_and_any_number_of_threads_build_the_same_bits() {
    let patterns: [(&str, &[Cells]); 4] = [
        ("4x4", &[0b11_1111 << 4, 0b11_1111 << 10]),
        ("4x3", &[0b111_1111 << 1, 0b111_1111 << 5]),
        ("4x3", &[0b111_1111 << 3]),
        ("5x2", &[0b1111_1111 << 2]),
    ];
    for (size, goals) in patterns {
        let size = size.parse().unwrap();
        let vector = build(size, goals, 0, Cpu::detect(), 3);
        let portable = build(size, goals, 0, Cpu::PORTABLE, 1);
        for (vector, portable) in vector.iter().zip(portable.iter()) {
            assert!(vector.words.iter().any(|&word| word != 0));
            assert!(vector.words == portable.words, "{size} {goals:?}");
        }
    }
}
