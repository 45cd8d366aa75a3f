//! Figures in SVG: plots against depth, and search trees. A tree needs no style sheet, so it can
//! also stand as a file.

use std::collections::BTreeSet;

use maud::{Markup, html};

use crate::record::{NodeMark, Results, TreeNode};
use crate::report::comparison::{self, AtDepth, figure};
use crate::report::text::visible;

// The edges of a plot's area.
const LEFT: f64 = 60.0;
const RIGHT: f64 = 620.0;
const TOP: f64 = 16.0;
const BOTTOM: f64 = 276.0;
/// More powers of ten than this would crowd the axis.
const MAX_POWERS: f64 = 12.0;
/// With the colour, these tell the lines apart.
const MARKERS: [char; 6] = ['●', '■', '▲', '◆', '▼', '★'];
const LIMIT_MARKER: char = '✕';

// The measures of a tree, in pixels.
const CELL: usize = 20;
const LINE_HEIGHT: usize = 16;
const CHARACTER_WIDTH: usize = 7;
const GAP: usize = 12;
const GAP_BETWEEN_LEVELS: usize = 28;
const BOARDS_IN_A_ROW: usize = 8;

const INK: &str = "#1b1f24";
const QUIET: &str = "#6b7280";
const RED: &str = "#b42318";

pub fn time_plot(results: &Results, with_hidden: bool) -> Markup {
    let label = |seconds: f64| {
        if seconds < 1.0 { figure(seconds * 1000.0) + " ms" } else { figure(seconds) + " s" }
    };
    plot(results, "CPU time", &comparison::time_by_depth(results, with_hidden), label)
}

/// A plot for each stat.
pub fn stat_plots(results: &Results, with_hidden: bool) -> Markup {
    html! {
        @for name in comparison::stat_names(results) {
            (plot(results, &format!("Mean {name}"), &comparison::stat_by_depth(results, name, with_hidden), figure))
        }
    }
}

/// Plots a measure on a logarithmic axis, whose ticks get a `label`. Each program gets a line, and
/// each student of a class only dots. It is empty if there are no `depths`.
fn plot(results: &Results, measure: &str, depths: &[AtDepth], label: fn(f64) -> String) -> Markup {
    let Some(deepest) = depths.last().map(|last| last.depth.max(1)) else { return html! {} };
    let points = || depths.iter().flat_map(|at| at.points.iter().flatten());
    let ranges = || depths.iter().filter_map(|at| Some((at.depth, at.range?)));
    let ends = ranges().flat_map(|(_, range)| [Some(range.at_least), range.at_most]).flatten();
    let values = points().map(|point| point.value).chain(ends);
    let powers = Vec::from_iter(values.filter(|&value| value > 0.0).map(f64::log10));
    let low = powers.iter().copied().reduce(f64::min).unwrap_or(0.0).floor();
    let high = powers.into_iter().fold(low + 1.0, f64::max).ceil().min(low + MAX_POWERS);
    let x = |depth: usize| (LEFT + (RIGHT - LEFT) * depth as f64 / deepest as f64).round() as i64;
    // A value beyond the axis, such as 0, is drawn at its end.
    let y = |value: f64| {
        let share = (value.max(0.0).log10() - low) / (high - low);
        (BOTTOM - (BOTTOM - TOP) * share.clamp(0.0, 1.0)).round() as i64
    };
    let lines = (0..results.submissions.len()).map(|index| {
        let points = depths.iter().filter_map(|at| Some((at.depth, at.points[index]?)));
        Vec::from_iter(points.map(|(depth, point)| (x(depth), y(point.value), point.limit)))
    });
    let class = |index: usize| format!("line{}", index % MARKERS.len());
    let marker = |index: usize| MARKERS[index % MARKERS.len()];
    let title = format!("{} against depth", visible(measure));
    html! {
        h2 { (title) }
        svg.plot viewBox="0 0 640 320" role="img" aria-label=(title) {
            @for value in (low as i32..=high as i32).map(|power| 10_f64.powi(power)) {
                line x1=(LEFT) x2=(RIGHT) y1=(y(value)) y2=(y(value)) {}
                text x=(LEFT - 10.0) y=(y(value)) text-anchor="end" { (label(value)) }
            }
            @for depth in (0..=deepest).step_by(deepest.div_ceil(16)) { text x=(x(depth)) y=(BOTTOM + 16.0) { (depth) } }
            text x=(LEFT.midpoint(RIGHT)) y=(BOTTOM + 34.0) { "moves in the shortest path" }
            @for (depth, range) in ranges() {
                @let (top, bottom) = (y(range.at_most.unwrap_or(f64::INFINITY)), y(range.at_least));
                rect x=(x(depth) - 7) y=(top - 1) width="14" height=(bottom - top + 2) opacity="0.3" { title { (range) } }
            }
            @if results.is_class {
                g.line0 { @for (x, y, _) in BTreeSet::from_iter(lines.flatten()) { circle cx=(x) cy=(y) r="3" {} } }
            } @else {
                @for (index, line) in lines.enumerate() {
                    g.(class(index)) {
                        polyline points={ @for (x, y, _) in &line { (x) "," (y) " " } } {}
                        @for (x, y, limit) in line {
                            @match limit {
                                Some(limit) => text.limit x=(x) y=(y) { title { (limit) } (LIMIT_MARKER) },
                                None => text x=(x) y=(y) { (marker(index)) },
                            }
                        }
                    }
                }
            }
        }
        ul.legend {
            @if results.is_class {
                li { span.line0 { "●" } " one student or more" }
            } @else {
                @for (index, program) in results.submissions.iter().enumerate() {
                    li { span.(class(index)) { (marker(index)) } " " (visible(&program.name)) }
                }
            }
            @if ranges().next().is_some() { li { span.quiet { "▮" } " the proven range" } }
            @if points().any(|point| point.limit.is_some()) {
                li { span { (LIMIT_MARKER) } " a run hit a limit, and was stopped" }
            }
        }
    }
}

/// Where a node is drawn: its column and its row, counted in nodes.
type Slot = (f64, usize);

/// Leaves stand side by side, and a parent stands above the middle of its children.
pub fn tree(nodes: &[TreeNode]) -> Markup {
    let mut leaves = vec![0; nodes.len()];
    for index in (0..nodes.len()).rev() {
        leaves[index] = leaves[index].max(1);
        if let Some(parent) = parent_of(nodes, index) {
            leaves[parent] += leaves[index];
        }
    }
    let mut slots: Vec<Slot> = Vec::new();
    // The first free column below each node, and beside the roots.
    let (mut free_below, mut free_at_top) = (Vec::new(), 0);
    for (index, width) in leaves.into_iter().enumerate() {
        let (free, row) = match parent_of(nodes, index) {
            Some(parent) => (&mut free_below[parent], slots[parent].1 + 1),
            None => (&mut free_at_top, 0),
        };
        let left = std::mem::replace(free, *free + width);
        free_below.push(left);
        slots.push((left as f64 + (width - 1) as f64 / 2.0, row));
    }
    draw_nodes("A search tree", nodes, &slots)
}

/// The boards in reading order.
pub fn trace(nodes: &[TreeNode]) -> Markup {
    let slot = |index| ((index % BOARDS_IN_A_ROW) as f64, index / BOARDS_IN_A_ROW);
    draw_nodes("The expanded boards in order", nodes, &Vec::from_iter((0..nodes.len()).map(slot)))
}

/// A results file may have been edited, so a parent counts only if it comes first.
fn parent_of(nodes: &[TreeNode], index: usize) -> Option<usize> {
    nodes[index].parent.filter(|&parent| parent < index)
}

fn draw_nodes(title: &str, nodes: &[TreeNode], slots: &[Slot]) -> Markup {
    let board_widths = nodes.iter().map(|node| node.board.size.columns() * CELL);
    let text_widths = nodes.iter().map(|node| node.values.len() * CHARACTER_WIDTH);
    let node_width = (board_widths.chain(text_widths).max().unwrap_or(0) + GAP) as f64;
    let rows = nodes.first().map_or(0, |node| node.board.size.rows());
    let node_height = rows * CELL + 2 * LINE_HEIGHT + 2;
    let middle = |(column, _): Slot| (column + 0.5) * node_width;
    let top = |(_, row): Slot| GAP + row * (node_height + GAP_BETWEEN_LEVELS);
    let width = (slots.iter().map(|&(column, _)| column).fold(0.0, f64::max) + 1.0) * node_width;
    let height = slots.iter().map(|&slot| top(slot) + node_height + GAP).max().unwrap_or(0);
    html! {
        svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label=(title) width=(width) height=(height)
            viewBox={ "0 0 " (width) " " (height) } font-family="sans-serif" font-size="12" text-anchor="middle" {
            rect width=(width) height=(height) fill="white" {}
            @for (index, (node, &slot)) in nodes.iter().zip(slots).enumerate() {
                @if let Some(parent) = parent_of(nodes, index).map(|parent| slots[parent]) {
                    line x1=(middle(parent)) y1=(top(parent) + node_height) x2=(middle(slot)) y2=(top(slot))
                        stroke=(QUIET) stroke-dasharray=[dashes(node)] {}
                }
                g transform={ "translate(" (middle(slot)) " " (top(slot)) ")" } { (draw_node(node)) }
            }
        }
    }
}

fn dashes(node: &TreeNode) -> Option<&'static str> {
    (node.mark == Some(NodeMark::Missing)).then_some("4 3")
}

/// Draws one node, below the origin and centred on it.
fn draw_node(node: &TreeNode) -> Markup {
    let (rows, columns) = (node.board.size.rows(), node.board.size.columns());
    let left = -((columns * CELL) as f64) / 2.0;
    let colour = if node.mark.is_some() { RED } else { INK };
    let heading = match (node.mark, node.step) {
        (Some(NodeMark::Missing), _) => "missing".into(),
        (Some(NodeMark::Fault), Some(step)) => format!("step {step} ✗"),
        (_, Some(step)) => format!("step {step}"),
        (_, None) => String::new(),
    };
    html! {
        text y=(LINE_HEIGHT - 4) fill=(if node.mark.is_some() { RED } else { QUIET }) { (heading) }
        @for (cell, &tile) in node.board.values.iter().enumerate() {
            @let (x, y) = (left + (cell % columns * CELL) as f64, LINE_HEIGHT + cell / columns * CELL);
            rect x=(x) y=(y) width=(CELL) height=(CELL) fill=(if tile == 0 { "#d1d5db" } else { "white" }) stroke="#d1d5db" {}
            @if tile != 0 { text x=(x + CELL as f64 / 2.0) y=(y + CELL - 6) fill=(colour) { (tile) } }
        }
        rect x=(left) y=(LINE_HEIGHT) width=(columns * CELL) height=(rows * CELL) fill="none" stroke=(colour)
            stroke-width=(if node.mark.is_some() { 3 } else { 1 }) stroke-dasharray=[dashes(node)] {}
        text y=(2 * LINE_HEIGHT + rows * CELL - 2) fill=(colour) { (visible(&node.values)) }
    }
}
