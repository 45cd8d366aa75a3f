//! Boards as HTML tables, for pages that are printed. Each page's own style sheet lays them out.

use maud::{Markup, html};
use tile_core::puzzle::Board;

pub fn board(caption: &str, board: &Board) -> Markup {
    html! {
        table {
            caption { (caption) }
            @for row in board.tiles().chunks(board.size().columns()) {
                tr { @for &tile in row { td { @if tile != 0 { (tile) } } } }
            }
        }
    }
}
