//! What a page's QR code says. Anyone can print a code, so the grader checks it against the cases.

use std::fmt;

use tile_core::puzzle::{Board, Puzzle, Size};

use super::layout::MAX_CELLS;

const FORMAT: &str = "TJ1";
/// Longer names would make the code too fine for a phone.
const MAX_NAME_BYTES: usize = 48;
const DIGEST_DIGITS: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PageCode {
    /// The case's id, [`shortened`].
    pub case: String,
    pub puzzle: Puzzle,
    /// From 1.
    pub page: u8,
    pub pages: u8,
    pub owner: Option<Owner>,
    /// Which of its owner's personal boards the start is, where it is not the case's own.
    pub draw: Option<u8>,
}

/// The student for whom a page was printed. Both fields are [`shortened`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Owner {
    pub name: String,
    pub id: Option<String>,
}

impl Owner {
    pub fn new(name: &str, id: Option<&str>) -> Owner {
        Owner { name: shortened(name), id: id.filter(|id| !id.is_empty()).map(shortened) }
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.id {
            Some(id) => write!(f, "{} ({id})", self.name),
            None => f.write_str(&self.name),
        }
    }
}

/// A name as a code holds it: on one line and, if it is long, ending in a hash of the whole.
pub fn shortened(name: &str) -> String {
    let name = name.replace(char::is_control, " ");
    if name.len() <= MAX_NAME_BYTES {
        return name;
    }
    let kept = &name[..name.floor_char_boundary(MAX_NAME_BYTES - DIGEST_DIGITS - 1)];
    let hash = blake3::hash(serde_json::json!(name).to_string().as_bytes());
    format!("{kept}~{}", &hash.to_hex()[..DIGEST_DIGITS])
}

impl PageCode {
    /// One field to a line, with a hexadecimal digit for each tile.
    pub fn to_text(&self) -> String {
        let digits = |board: &Board| -> String {
            board.tiles().iter().map(|tile| format!("{tile:X}")).collect()
        };
        let owner = self.owner.as_ref();
        let fields = [
            FORMAT,
            &self.case,
            &self.puzzle.size().to_string(),
            &digits(self.puzzle.start()),
            &digits(self.puzzle.goal()),
            &format!("{}/{}", self.page, self.pages),
            &self.draw.map(|draw| draw.to_string()).unwrap_or_default(),
            owner.map_or("", |owner| &owner.name),
            owner.and_then(|owner| owner.id.as_deref()).unwrap_or(""),
        ];
        fields.join("\n")
    }

    pub fn from_text(text: &str) -> Option<PageCode> {
        let fields = Vec::from_iter(text.split('\n'));
        let [FORMAT, case, size, start, goal, numbers, draw, name, id] = fields[..] else {
            return None;
        };
        let size = size.parse().ok().filter(|size: &Size| size.cells() <= MAX_CELLS)?;
        let board = |digits: &str| {
            let tiles = digits.chars().map(|digit| Some(digit.to_digit(16)? as u8));
            Board::new(size, &tiles.collect::<Option<Vec<u8>>>()?).ok()
        };
        let (page, pages) = numbers.split_once('/')?;
        let code = PageCode {
            case: shortened(case),
            puzzle: Puzzle::new(board(start)?, board(goal)?).ok()?,
            page: page.parse().ok()?,
            pages: pages.parse().ok()?,
            owner: (!name.is_empty()).then(|| Owner::new(name, Some(id))),
            draw: if draw.is_empty() { None } else { Some(draw.parse().ok()?) },
        };
        (1..=code.pages).contains(&code.page).then_some(code)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PRINTED: &str = "TJ1\nweek/1\n2x6\n0123456789AB\nBA9876543210\n2/3\n4\n李雷\n17";

    #[test]
    fn a_printed_code_keeps_its_meaning() {
        let code = PageCode::from_text(PRINTED).unwrap();
        assert_eq!(code.puzzle.goal().to_string(), "11 10 9 8 7 6 / 5 4 3 2 1 0");
        assert_eq!((code.page, code.pages, code.draw), (2, 3, Some(4)));
        assert_eq!(code.owner, Some(Owner::new("李雷", Some("17"))));
        assert_eq!(code.to_text(), PRINTED);
    }

    #[test]
    fn other_codes_are_refused() {
        let changes =
            [("TJ1", "TJ2"), ("2/3", "4/3"), ("2/3", "0/3"), ("AB", "AA"), ("2x6", "3x3")];
        for (from, to) in changes {
            assert_eq!(PageCode::from_text(&PRINTED.replace(from, to)), None, "{to}");
        }
    }

    #[test]
    fn long_names_stay_distinct() {
        let [first, second] = ["a", "b"].map(|end| shortened(&("雷".repeat(30) + end)));
        assert!(first != second && first.len() <= MAX_NAME_BYTES);
        assert_eq!(shortened(&first), first);
    }
}
