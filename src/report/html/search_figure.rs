//! Draws a search tree or a trace as SVG. It needs no style sheet, so it also stands as a file.

use maud::{Markup, html};

use crate::record::{NodeMark, TreeNode};
use crate::report::text::visible;

const CELL: usize = 20;
/// The height of a line of text.
const LINE: usize = 16;
const GAP: usize = 12;
/// The room between two levels, for the edges.
const DROP: usize = 28;
const CHARACTER_WIDTH: usize = 7;
const BOARDS_IN_A_ROW: usize = 8;

const INK: &str = "#1b1f24";
const QUIET: &str = "#6b7280";
const RED: &str = "#b42318";

/// Where a node is drawn, in nodes from the left and from the top.
#[derive(Clone, Copy, Default)]
struct NodePosition {
    column: f64,
    row: usize,
}

/// The size of what is drawn for one node.
#[derive(Clone, Copy)]
struct Footprint {
    width: usize,
    height: usize,
}

/// Leaves stand side by side, and a parent stands above the middle of its children.
pub fn tree(nodes: &[TreeNode]) -> Markup {
    let mut leaves = vec![0; nodes.len()];
    for index in (0..nodes.len()).rev() {
        leaves[index] = leaves[index].max(1);
        if let Some(parent) = parent_of(nodes, index) {
            leaves[parent] += leaves[index];
        }
    }
    let mut slots = vec![NodePosition::default(); nodes.len()];
    // The first free column below each node, and beside the roots.
    let (mut free_below, mut free_at_top) = (vec![0; nodes.len()], 0);
    for index in 0..nodes.len() {
        let (free, row) = match parent_of(nodes, index) {
            Some(parent) => (&mut free_below[parent], slots[parent].row + 1),
            None => (&mut free_at_top, 0),
        };
        let left = std::mem::replace(free, *free + leaves[index]);
        free_below[index] = left;
        slots[index] = NodePosition { column: left as f64 + (leaves[index] - 1) as f64 / 2.0, row };
    }
    draw("A search tree", nodes, &slots)
}

/// The boards in reading order.
pub fn trace(nodes: &[TreeNode]) -> Markup {
    let slot = |index| NodePosition {
        column: (index % BOARDS_IN_A_ROW) as f64,
        row: index / BOARDS_IN_A_ROW,
    };
    draw("The expanded boards in order", nodes, &Vec::from_iter((0..nodes.len()).map(slot)))
}

/// A results file may have been edited, so a parent counts only if it comes first.
fn parent_of(nodes: &[TreeNode], index: usize) -> Option<usize> {
    nodes[index].parent.filter(|&parent| parent < index)
}

fn draw(title: &str, nodes: &[TreeNode], slots: &[NodePosition]) -> Markup {
    let footprint = Footprint::of(nodes);
    let middle = |slot: NodePosition| (slot.column + 0.5) * footprint.width as f64;
    let top = |slot: NodePosition| GAP + slot.row * (footprint.height + DROP);
    let right = slots.iter().map(|slot| slot.column).fold(0.0, f64::max);
    let width = (right + 1.0) * footprint.width as f64;
    let height = slots.iter().map(|&slot| top(slot) + footprint.height + GAP).max().unwrap_or(0);
    html! {
        svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label=(title) width=(width) height=(height)
            viewBox={ "0 0 " (width) " " (height) } font-family="sans-serif" font-size="12" text-anchor="middle" {
            rect width=(width) height=(height) fill="white" {}
            @for (index, (node, &slot)) in nodes.iter().zip(slots).enumerate() {
                @if let Some(parent) = parent_of(nodes, index).map(|parent| slots[parent]) {
                    line x1=(middle(parent)) y1=(top(parent) + footprint.height) x2=(middle(slot)) y2=(top(slot))
                        stroke=(QUIET) stroke-dasharray=[dashes(node)] {}
                }
                g transform={ "translate(" (middle(slot)) " " (top(slot)) ")" } { (board(node)) }
            }
        }
    }
}

fn dashes(node: &TreeNode) -> Option<&'static str> {
    (node.mark == Some(NodeMark::Missing)).then_some("4 3")
}

/// One node, below the origin and centred on it.
fn board(node: &TreeNode) -> Markup {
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
        text y=(LINE - 4) fill=(if node.mark.is_some() { RED } else { QUIET }) { (heading) }
        @for (cell, &tile) in node.board.values.iter().enumerate() {
            @let (x, y) = (left + (cell % columns * CELL) as f64, LINE + cell / columns * CELL);
            rect x=(x) y=(y) width=(CELL) height=(CELL) fill=(if tile == 0 { "#d1d5db" } else { "white" }) stroke="#d1d5db" {}
            @if tile != 0 { text x=(x + CELL as f64 / 2.0) y=(y + CELL - 6) fill=(colour) { (tile) } }
        }
        rect x=(left) y=(LINE) width=(columns * CELL) height=(rows * CELL) fill="none" stroke=(colour)
            stroke-width=(if node.mark.is_some() { 3 } else { 1 }) stroke-dasharray=[dashes(node)] {}
        text y=(2 * LINE + rows * CELL - 2) fill=(colour) { (visible(&node.values)) }
    }
}

impl Footprint {
    fn of(nodes: &[TreeNode]) -> Footprint {
        let width = |node: &TreeNode| {
            (node.board.size.columns() * CELL).max(node.values.len() * CHARACTER_WIDTH)
        };
        let rows = nodes.first().map_or(0, |node| node.board.size.rows());
        Footprint {
            width: nodes.iter().map(width).max().unwrap_or(0) + GAP,
            height: rows * CELL + 2 * LINE + 2,
        }
    }
}
