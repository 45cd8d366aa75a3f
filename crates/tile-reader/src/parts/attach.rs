//! Gives each board its label and its title.

use tile_core::puzzle::Board;

use super::labels::Caption;
use super::{Fragment, FragmentKind, Grid, Label, Parts};

pub fn attach_titles(parts: &mut Parts) {
    let mut remarks = &parts.remarks[..];
    for grid in &mut parts.grids {
        let own;
        (own, remarks) =
            remarks.split_at(remarks.partition_point(|remark| remark.line <= grid.place.line));
        grid.title = own.iter().rev().find_map(|remark| remark.title);
    }
}

pub fn attach_labels(parts: &mut Parts, captions: &[Caption], start: &Board) {
    let below = labels_stand_below(&parts.grids, captions, start);
    let mut grids = std::mem::take(&mut parts.grids);
    let mut unsure = Vec::new();
    let mut rest = captions;
    let mut first = 0;
    while first < grids.len() {
        let (top, bottom) = (grids[first].place.line, grids[first].last_line);
        let count = grids[first..].iter().take_while(|grid| grid.place.line == top).count();
        let next_top = grids.get(first + count).map_or(u32::MAX, |grid| grid.place.line);
        let above = take_before(&mut rest, top);
        let beside = take_before(&mut rest, bottom + 1);
        let outside = if below { take_before(&mut rest, next_top) } else { above };
        // `initial` labels only a board that follows it at once.
        let since =
            parts.remarks_between(outside.first().map_or(top, |first| first.place.line), top);
        let last_prose =
            since.iter().rfind(|remark| remark.is_prose()).map_or(0, |remark| remark.line);
        let applies = |caption: &&Caption| is_step(caption) || caption.place.line >= last_prose;
        let near: Vec<Caption> = outside.iter().filter(applies).copied().collect();
        let is_row_numbers = bottom > top
            && count == 1
            && beside.iter().filter(|caption| is_step(caption)).count() > 1;
        let chosen = choose(if is_row_numbers { &[] } else { beside }, &near, count);
        for (offset, caption) in chosen.iter().enumerate() {
            grids[first + offset].label = Some(caption.label);
            grids[first + offset].label_place =
                Some(caption.place).filter(|place| place.line < top);
            if !caption.is_sure {
                unsure.push(first + offset);
            }
        }
        let is_used =
            |caption: &&Caption| count > 1 || chosen.iter().any(|own| own.label == caption.label);
        empty_steps(outside.iter().filter(|caption| !is_used(caption)), &mut parts.fragments);
        first += count;
    }
    if !grids.is_empty() {
        empty_steps(rest.iter(), &mut parts.fragments);
    }
    if !count_in_order(unsure.iter().filter_map(|&index| grids[index].number()).collect()) {
        unsure.into_iter().for_each(|index| grids[index].label = None);
    }
    parts.grids = grids;
}

fn is_step(caption: &Caption) -> bool {
    matches!(caption.label, Label::Step(_))
}

fn take_before<'a>(captions: &mut &'a [Caption], line: u32) -> &'a [Caption] {
    let (before, rest) =
        captions.split_at(captions.partition_point(|caption| caption.place.line < line));
    *captions = rest;
    before
}

/// A label for each of `count` boards on one level, or none.
fn choose(beside: &[Caption], outside: &[Caption], count: usize) -> Vec<Caption> {
    let last_line = outside.last().map_or(0, |caption| caption.place.line);
    let nearest = &outside[outside.partition_point(|caption| caption.place.line < last_line)..];
    let steps = |captions: &[Caption]| captions.iter().copied().filter(is_step).collect::<Vec<_>>();
    if count > 1 {
        let options = [beside.to_vec(), steps(beside), nearest.to_vec(), steps(nearest)];
        return options.into_iter().find(|labels| labels.len() == count).unwrap_or_default();
    }
    let numbers = [steps(outside), steps(beside)].concat();
    let number = numbers.into_iter().max_by_key(|caption| caption.is_sure);
    let word = [beside, nearest].into_iter().find(|words| !words.is_empty()).and_then(|words| {
        words.iter().all(|caption| caption.label == words[0].label).then_some(words[0])
    });
    number.or(word).into_iter().collect()
}

/// Whether the step numbers follow their boards: one follows the last board, and the first
/// follows a board without a label.
fn labels_stand_below(grids: &[Grid], captions: &[Caption], start: &Board) -> bool {
    let steps: Vec<&Caption> = captions.iter().filter(|caption| is_step(caption)).collect();
    let ([first, ..], [.., before, last], Some(final_grid)) =
        (&steps[..], &steps[..], grids.last())
    else {
        return false;
    };
    let above = &grids[..grids.partition_point(|grid| grid.last_line < first.place.line)];
    let follows_first_board =
        above.last().is_some_and(|grid| grid.is(start) || grid.place.line == grids[0].place.line);
    let counts_on = before.number().zip(last.number()).is_some_and(|(a, b)| a.abs_diff(b) == 1);
    let are_shifted_down =
        last.place.line > final_grid.last_line && captions[0].place.line > grids[0].place.line;
    follows_first_board && counts_on && are_shifted_down
}

fn empty_steps<'a>(captions: impl Iterator<Item = &'a Caption>, fragments: &mut Vec<Fragment>) {
    let steps = captions.filter(|caption| is_step(caption) && caption.is_sure);
    fragments.extend(
        steps.map(|caption| Fragment { kind: FragmentKind::EmptyStep, place: caption.place }),
    );
}

/// Whether most of the numbers count up or down by one, as step numbers do and tiles do not.
fn count_in_order(numbers: Vec<u32>) -> bool {
    let pairs = || numbers.windows(2);
    let rising = pairs().filter(|pair| pair[0].checked_add(1) == Some(pair[1])).count();
    let falling = pairs().filter(|pair| pair[1].checked_add(1) == Some(pair[0])).count();
    rising.max(falling) * 2 > pairs().count()
}
