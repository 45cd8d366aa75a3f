//! Search trees and traces in SVG. They need no style sheet, so each can also stand as a file.

use maud::{Markup, html};

use crate::record::{NodeMark, TreeNode};
use crate::report::text::visible;
use crate::texts::{Locale, text};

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

/// Where a node is drawn: its column and its row, counted in nodes.
type Slot = (f64, usize);

/// Leaves stand side by side, and a parent stands above the middle of its children.
pub fn tree(nodes: &[TreeNode], locale: Locale) -> Markup {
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
    draw_nodes(&text!(locale, "tree-label"), nodes, &slots, locale)
}

/// The boards in reading order.
pub fn trace(nodes: &[TreeNode], locale: Locale) -> Markup {
    let slot = |index| ((index % BOARDS_IN_A_ROW) as f64, index / BOARDS_IN_A_ROW);
    let slots = Vec::from_iter((0..nodes.len()).map(slot));
    draw_nodes(&text!(locale, "tree-trace-label"), nodes, &slots, locale)
}

/// A results file may have been edited, so a parent counts only if it comes first.
fn parent_of(nodes: &[TreeNode], index: usize) -> Option<usize> {
    nodes[index].parent.filter(|&parent| parent < index)
}

fn draw_nodes(title: &str, nodes: &[TreeNode], slots: &[Slot], locale: Locale) -> Markup {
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
                g class=[node.mark.map(|_| "fault")] transform={ "translate(" (middle(slot)) " " (top(slot)) ")" } {
                    (draw_node(node, locale))
                }
            }
        }
    }
}

fn dashes(node: &TreeNode) -> Option<&'static str> {
    (node.mark == Some(NodeMark::Missing)).then_some("4 3")
}

/// Draws one node, below the origin and centred on it.
fn draw_node(node: &TreeNode, locale: Locale) -> Markup {
    let (rows, columns) = (node.board.size.rows(), node.board.size.columns());
    let left = -((columns * CELL) as f64) / 2.0;
    let colour = if node.mark.is_some() { RED } else { INK };
    let heading = match (node.mark, node.step) {
        (Some(NodeMark::Missing), _) => text!(locale, "panel-missing"),
        (Some(NodeMark::Fault), Some(step)) => text!(locale, "tree-step", step = step) + " ✗",
        (_, Some(step)) => text!(locale, "tree-step", step = step),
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
