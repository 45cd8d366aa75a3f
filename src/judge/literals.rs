//! Finds the boards that are written in a source file or a sample, and writes others in their place.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;
use tile_core::puzzle::{Board, Size, board, tile};

/// The most bytes between two tiles of one board. Indentation can be deep.
const LONGEST_GAP: usize = 120;

/// The three ways to write a board. In each, the first group is a tile.
static NOTATIONS: LazyLock<[(Notation, Regex); 3]> = LazyLock::new(|| {
    let symbol = r#"['"](?:-?\d+|[ xXbB_*#.-]?)['"]|\b\d+\b|\B-1\b|\b(?:None|null|[xXbB_])\b|[*#]"#;
    let tile = format!(r"{symbol}|\b[A-Za-z_.]*(?i:empty|blank|space|symbol|zero|hole)\w*");
    [
        (Notation::List, format!(r"\\[nt]|({tile})")),
        (Notation::Digits, r"([\dxXbB_*#. -])".to_owned()),
        (
            Notation::Assignments,
            format!(r"(?:\]\s*[=!]?=|\.(?:push_back|add|append)\()\s*({tile})"),
        ),
    ]
    .map(|(notation, pattern)| (notation, Regex::new(&pattern).expect("the pattern is tested")))
});

#[derive(Clone, Copy, PartialEq)]
enum Notation {
    /// `[[2, 8, 3], [1, 6, 4], [7, 0, 5]]`, or rows of plain text.
    List,
    /// `"283164705"`, or `"283", "164", "705"`.
    Digits,
    /// `a[0][0] = 2; a[0][1] = 8;`, or `a.add(2); a.add(8);`, and so on.
    Assignments,
}

/// A board as it is written in a text.
#[derive(Clone, Debug)]
pub struct BoardLiteral {
    pub board: Board,
    /// Where each cell's tile is written.
    tiles: Vec<Range<usize>>,
}

impl BoardLiteral {
    pub fn span(&self) -> Range<usize> {
        self.tiles[0].start..self.tiles[self.tiles.len() - 1].end
    }

    /// Returns how the blank is written, without quotes.
    pub fn blank<'t>(&self, text: &'t str) -> &'t str {
        unquoted(&text[self.tiles[self.board.blank()].clone()])
    }

    /// Returns what stands between the first two tiles, and between the first two rows.
    pub fn separators<'t>(&self, text: &'t str) -> (&'t str, &'t str) {
        let before = |cell: usize| &text[self.tiles[cell - 1].end..self.tiles[cell].start];
        (before(1), before(self.board.size().columns()))
    }

    /// Returns the bytes of the span with `board` in this board's place. Each tile keeps its spelling.
    pub fn rewritten(&self, bytes: &[u8], board: &Board) -> Vec<u8> {
        let mut written = Vec::new();
        for (cell, &tile) in board.tiles().iter().enumerate() {
            if cell > 0 {
                written.extend(&bytes[self.tiles[cell - 1].end..self.tiles[cell].start]);
            }
            let old_cell = self.board.cell_of(tile.into()).expect("the boards have one size");
            written.extend(&bytes[self.tiles[old_cell].clone()]);
        }
        // In a bare number, a leading zero would mean octal.
        let before = bytes[..self.span().start].trim_ascii_end().last();
        let is_bare_number =
            written.iter().all(u8::is_ascii_digit) && !matches!(before, Some(b'"' | b'\''));
        if is_bare_number && written[0] == b'0' {
            written.remove(0);
        }
        written
    }
}

/// Returns the boards of this size in `text`, in order. No two overlap.
pub fn find(text: &str, size: Size) -> Vec<BoardLiteral> {
    let mut literals = Vec::new();
    for (notation, pattern) in NOTATIONS.iter() {
        let tiles = pattern.captures_iter(text).filter_map(|groups| Some(groups.get(1)?.range()));
        let tiles: Vec<_> = tiles.collect();
        let mut next = 0;
        while let Some(window) = tiles.get(next..next + size.cells()) {
            match board_at(text, window, size)
                .filter(|_| is_one_board(text, window, size, *notation))
            {
                Some(board) => {
                    literals.push(BoardLiteral { board, tiles: window.to_vec() });
                    next += size.cells();
                }
                None => next += 1,
            }
        }
    }
    literals.sort_by_key(|literal| literal.span().start);
    literals.dedup_by(|later, earlier| later.span().start < earlier.span().end);
    literals
}

/// Returns the size of the largest board in `text`, which is `usual` or a square. The largest
/// counts because a part of a large board can look like a small one.
pub fn largest_size(text: &str, usual: Size) -> Option<Size> {
    let squares = (3..=5).filter_map(|side| Size::new(side, side).ok());
    let mut sizes = Vec::from_iter([usual].into_iter().chain(squares));
    sizes.sort_by_key(|size| std::cmp::Reverse(size.cells()));
    sizes.into_iter().find(|&size| !find(text, size).is_empty())
}

fn unquoted(tile: &str) -> &str {
    tile.trim_matches(['"', '\''])
}

fn board_at(text: &str, tiles: &[Range<usize>], size: Size) -> Option<Board> {
    // A name such as `Tile.EMPTY`, or a space, is the blank too.
    let value = |span: &Range<usize>| tile(unquoted(&text[span.clone()])).unwrap_or(0);
    board(size, &Vec::from_iter(tiles.iter().map(value))).ok()
}

/// Whether what stands between and around these tiles lets them be one board.
fn is_one_board(text: &str, tiles: &[Range<usize>], size: Size, notation: Notation) -> bool {
    let is_made_of = |gap: &str, allowed: &str| {
        let gap = gap.replace("\\n", "").replace("\\t", "").replace("new int", "");
        gap.chars().all(|c| c.is_whitespace() || allowed.contains(c))
    };
    let gaps_fit = (1..tiles.len()).all(|cell| {
        let gap = &text[tiles[cell - 1].end..tiles[cell].start];
        let is_between_rows = cell % size.columns() == 0;
        gap.len() <= LONGEST_GAP
            && match notation {
                Notation::Assignments => true,
                _ if is_between_rows => is_made_of(gap, ",;-|/[](){}'\"+\\"),
                Notation::List => !gap.is_empty() && is_made_of(gap, ",-|"),
                Notation::Digits => gap.is_empty(),
            }
    });
    let before = text[..tiles[0].start].chars().next_back();
    let after = text[tiles[tiles.len() - 1].end..].chars().next();
    // A space among digits is the blank only inside quotes.
    let is_edge = |c: Option<char>| !c.is_some_and(|c| c.is_ascii_alphanumeric());
    let is_quote = |c: Option<char>| matches!(c, Some('"' | '\''));
    let has_space = tiles.iter().any(|tile| &text[tile.clone()] == " ");
    let edges_fit = if has_space {
        is_quote(before) && is_quote(after)
    } else {
        is_edge(before) && is_edge(after)
    };
    gaps_fit && (notation != Notation::Digits || edges_fit)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replaced(text: &str) -> Vec<String> {
        let other: Board = "012345678".parse().unwrap();
        let rewritten = |literal: &BoardLiteral| {
            assert_eq!(literal.board, "283164705".parse().unwrap(), "{text}");
            String::from_utf8(literal.rewritten(text.as_bytes(), &other)).unwrap()
        };
        find(text, other.size()).iter().map(rewritten).collect()
    }

    #[test]
    fn a_board_is_rewritten_in_its_own_notation() {
        for (text, expected) in [
            ("s = [[2, 8, 3], [1, 6, 4], [7, 0, 5]]", "0, 1, 2], [3, 4, 5], [6, 7, 8"),
            ("int s[3][3] = {2,8,3,\r\n\t1,6,4,\r\n\t7,-1,5};", "-1,1,2,\r\n\t3,4,5,\r\n\t6,7,8"),
            ("Node(5, (2,8,3,1,6,4,7,9,5), 0)", "9,1,2,3,4,5,6,7,8"),
            ("[2,8,3,1,6,4,7,'x',5]", "'x',1,2,3,4,5,6,7,8"),
            ("[2,8,3,1,6,4,7,None,5]", "None,1,2,3,4,5,6,7,8"),
            ("{'2','8','3','1','6','4','7',' ','5'}", "' ','1','2','3','4','5','6','7','8'"),
            ("go(\"2831647x5\")", "x12345678"),
            ("go(\"2831647 5\")", " 12345678"),
            ("['283','164','705']", "012','345','678"),
            ("[2,8,3,1,6,4,7,Tile.EMPTY,5]", "Tile.EMPTY,1,2,3,4,5,6,7,8"),
            (
                "a.add(2);a.add(8);a.add(3);a.add(1);a.add(6);a.add(4);a.add(7);a.add(0);a.add(5);",
                "0);a.add(1);a.add(2);a.add(3);a.add(4);a.add(5);a.add(6);a.add(7);a.add(8",
            ),
            ("int start = 283164705;", "12345678"),
            ("2-8-3-1-6-4-7-0-5", "0-1-2-3-4-5-6-7-8"),
            (
                "a[0]=2;a[1]=8;a[2]=3;a[3]=1;a[4]=6;a[5]=4;a[6]=7;a[7]=0;a[8]=5;",
                "0;a[1]=1;a[2]=2;a[3]=3;a[4]=4;a[5]=5;a[6]=6;a[7]=7;a[8]=8",
            ),
        ] {
            assert_eq!(replaced(text), [expected], "{text}");
        }
    }

    #[test]
    fn other_numbers_are_no_board() {
        for text in [
            "factorials = {1,1,2,6,24,120,720,5040,40320}",
            "{0: [1, 3], 2: [4, 5], 6: [7, 8]}",
            "id = 92831647051",
            "f(2) + g(8, 3) * h(1, 6, 4, 7, 0, 5)",
        ] {
            assert_eq!(replaced(text), [""; 0], "{text}");
        }
    }
}
