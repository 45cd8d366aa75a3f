//! Gives each written g, h and f to its board.

use std::ops::Range;

use tile_core::answer::{Path, Place, ValueName, Values};

use super::BoardValues;
use crate::parts::{EMPTY_LINE, Grid, Parts, WrittenValue};
use crate::tokens::Meaning;
use crate::{Reason, Unreadable};

/// The boards that stand side by side, as indices in [`Parts::grids`].
struct Band {
    grids: Range<usize>,
    top: u32,
    bottom: u32,
}

/// Where an answer writes its lines of values.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ValuesSide {
    Above,
    Below,
}

pub fn attach(path: &Path, parts: &Parts) -> Result<BoardValues, Unreadable> {
    let places = (0..=path.steps.len()).filter_map(|step| path.place_of(step));
    let index_of = |place| parts.grids.binary_search_by_key(&place, |grid| grid.place).ok();
    let own = Vec::from_iter(places.filter_map(index_of));
    let (Some(&first), Some(&last)) = (own.iter().min(), own.iter().max()) else {
        return Ok(Vec::new());
    };
    let all = bands(&parts.grids);
    let band_of = |grid: usize| all.partition_point(|band| band.grids.end <= grid);
    let own = band_of(first)..band_of(last) + 1;
    let lines = parts.search.values.chunk_by(|one, next| one.place.line == next.place.line);
    let gap_of = |line: u32| all.partition_point(|band| band.bottom < line);
    let is_beside = |line: u32| all.get(gap_of(line)).is_some_and(|band| band.top <= line);

    let mut has_values = vec![false; all.len() + 1];
    for line in lines.clone().map(|values| values[0].place.line).filter(|&line| !is_beside(line)) {
        has_values[gap_of(line)] = true;
    }
    let side = usual_side(&has_values[own.start..=own.end]);

    let mut attached =
        Vec::from_iter(parts.grids.iter().map(|grid| (grid.place, Values::default())));
    for values in lines {
        let (place, gap) = (values[0].place, gap_of(values[0].place.line));
        let owner = match side {
            _ if !(own.start..=own.end).contains(&gap) => None,
            _ if is_beside(place.line) => Some(gap),
            _ if gap == own.start && is_about_the_path(place.line, parts) => None,
            Some(ValuesSide::Above) => Some(gap),
            Some(ValuesSide::Below) => gap.checked_sub(1),
            None => nearest(place.line, gap, &all, parts),
        };
        let is_among_own = own.start < gap && gap < own.end;
        match owner.filter(|band| own.contains(band)) {
            Some(band) => share_out(values, &mut attached[all[band].grids.clone()])?,
            None if is_among_own => return Err(Unreadable::at(place, Reason::StrayValue)),
            None => {}
        }
    }
    Ok(attached)
}

/// `The path with g = 5:` stands above the start, and tells of the goal.
fn is_about_the_path(line: u32, parts: &Parts) -> bool {
    parts.remark(line).is_some_and(|remark| remark.words.has(Meaning::Solution))
}

fn bands(grids: &[Grid]) -> Vec<Band> {
    let mut end = 0;
    let band = |grids: &[Grid]| {
        end += grids.len();
        Band { grids: end - grids.len()..end, top: grids[0].place.line, bottom: grids[0].last_line }
    };
    grids.chunk_by(|one, next| next.place.line <= one.last_line).map(band).collect()
}

/// The side, if every band has a line of values on it and no other line is left. `gaps` tell which
/// of the spaces before, between and after the bands hold values.
fn usual_side(gaps: &[bool]) -> Option<ValuesSide> {
    let [before, between @ .., after] = gaps else { return None };
    match (before, after) {
        _ if between.is_empty() || between.contains(&false) => None,
        (true, false) => Some(ValuesSide::Above),
        (false, true) => Some(ValuesSide::Below),
        _ => None,
    }
}

/// The band that a line in this gap is nearer to, or the next one if it touches both.
fn nearest(line: u32, gap: usize, bands: &[Band], parts: &Parts) -> Option<usize> {
    let before = gap.checked_sub(1);
    let up = before.map_or(u32::MAX, |band| parts.search.distance(bands[band].bottom, line));
    let down = bands.get(gap).map_or(u32::MAX, |band| parts.search.distance(line, band.top));
    if up.min(down) >= EMPTY_LINE {
        None
    } else if up < down {
        before
    } else {
        Some(gap)
    }
}

/// Boards side by side take a line's values in their order, one of each name for each.
fn share_out(line: &[WrittenValue], boards: &mut [(Place, Values)]) -> Result<(), Unreadable> {
    for name in ValueName::ALL {
        let named = || line.iter().filter(|value| value.name == name);
        let fits = boards.len() == 1 || named().count() == boards.len();
        for (index, value) in named().enumerate() {
            let (_, values) = &mut boards[index % boards.len()];
            let earlier = values.slot(name).replace(value.number);
            if !fits || earlier.is_some_and(|other| other != value.number) {
                return Err(Unreadable::at(value.place, Reason::StrayValue));
            }
            if name == ValueName::F {
                values.f_terms = values.f_terms.or(value.terms);
            }
        }
    }
    Ok(())
}
