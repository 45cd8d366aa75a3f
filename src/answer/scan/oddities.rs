//! What stands among moves and is none, but could not be passed over without changing the path.

use std::ops::Range;

use super::found::{Motion, Scrap, ScrapKind};
use super::line::{Kind, Line};
use super::words::{Meaning, is_misspelt_direction};
use crate::answer::Place;

/// Those that need no list on their own line.
pub fn of_line(line: &Line, scraps: &mut Vec<Scrap>) {
    for index in 0..line.tokens.len() {
        let kind = match line.tokens[index].kind {
            Kind::Word(Meaning::Other) if is_misspelt_direction(line.text(index)) => {
                ScrapKind::Oddity
            }
            Kind::Sign('↖' | '↗' | '↘' | '↙') => ScrapKind::Oddity,
            Kind::Word(Meaning::Backwards) => ScrapKind::Backwards,
            Kind::Sign('<')
                if line.is_glued(index + 1) && line.text(index + 1).starts_with('-') =>
            {
                ScrapKind::Backwards
            }
            _ => continue,
        };
        scraps.push(Scrap { kind, place: line.place(index) });
    }
}

/// The first in or beside the `stretch` of tokens that holds `motions`.
pub fn in_list(line: &Line, stretch: &Range<usize>, motions: &[Motion]) -> Option<Place> {
    let (first, last) = (motions.first()?.place, motions.last()?.place);
    let hedges = |&index: &usize| match line.meaning(index) {
        Some(Meaning::Qualifier) => true,
        Some(Meaning::Not | Meaning::Condition) => {
            index < stretch.start && line.place(index + 1) == first && motions.len() > 1
        }
        _ => false,
    };
    let is_odd = |&index: &usize| {
        let place = line.place(index);
        let is_move = motions.binary_search_by_key(&place, |motion| motion.place).is_ok();
        match line.tokens[index].kind {
            Kind::Word(Meaning::Filler | Meaning::Gap) => {
                is_lone_letter(line, index) && !is_move && first < place && place < last
            }
            Kind::Sign('²' | '³' | '⁴') => first < place,
            _ => false,
        }
    };
    let edges = stretch.start.checked_sub(1).into_iter().chain([stretch.end]);
    let odd = edges.into_iter().find(hedges).or_else(|| stretch.clone().find(is_odd));
    odd.or_else(|| diagonal(line, stretch, motions.len())).map(|index| line.place(index))
}

/// The `Q` of `U Q D`, but not the `a` of a sentence or the `b` of `b)`.
fn is_lone_letter(line: &Line, index: usize) -> bool {
    let is_label = matches!(line.kind(index + 1), Some(Kind::Sign(')' | '=')));
    line.text(index).len() == 1 && !matches!(line.text(index), "a" | "i") && !is_label
}

/// The hyphen of `up, up-left, down`. Where it joins all the moves, it only sets them apart.
fn diagonal(line: &Line, stretch: &Range<usize>, moves: usize) -> Option<usize> {
    let is_direction = |index| matches!(line.meaning(index), Some(Meaning::Direction(_)));
    let mut hyphens = stretch.clone().skip(1).filter(|&index| {
        line.text(index) == "-" && is_direction(index - 1) && is_direction(index + 1)
    });
    let first = hyphens.next()?;
    (hyphens.count() + 2 < moves).then_some(first)
}
