//! Follows the operators that place text.

use std::rc::Rc;

use super::font::PdfFont;
use super::geometry::{Affine, Point};
use super::marks::TextSpan;

#[derive(Clone)]
pub struct TextState {
    pub font: Option<Rc<PdfFont>>,
    pub size: f64,
    pub is_invisible: bool,
    character_spacing: f64,
    word_spacing: f64,
    stretch: f64,
    leading: f64,
    rise: f64,
    line_start: Affine,
    pen: Affine,
}

impl TextState {
    pub fn new() -> TextState {
        TextState {
            font: None,
            size: 1.0,
            is_invisible: false,
            character_spacing: 0.0,
            word_spacing: 0.0,
            stretch: 1.0,
            leading: 0.0,
            rise: 0.0,
            line_start: Affine::IDENTITY,
            pen: Affine::IDENTITY,
        }
    }

    /// Applies an operator, if it is one that sets the state or moves to another line.
    pub fn apply(&mut self, operator: &[u8], numbers: &[f64]) {
        match (operator, numbers) {
            (b"BT", _) => self.start_line(Affine::IDENTITY),
            (b"Tm", &[a, b, c, d, e, f]) => self.start_line(Affine([a, b, c, d, e, f])),
            (b"Td", &[x, y]) => self.next_line(x, y),
            (b"TD", &[x, y]) => {
                self.leading = -y;
                self.next_line(x, y);
            }
            (b"T*" | b"'", _) => self.next_line(0.0, -self.leading),
            (b"\"", &[word, character]) => {
                (self.word_spacing, self.character_spacing) = (word, character);
                self.next_line(0.0, -self.leading);
            }
            (b"Tc", &[spacing]) => self.character_spacing = spacing,
            (b"Tw", &[spacing]) => self.word_spacing = spacing,
            (b"Tz", &[percent]) => self.stretch = percent / 100.0,
            (b"TL", &[leading]) => self.leading = leading,
            (b"Ts", &[rise]) => self.rise = rise,
            (b"Tr", &[mode]) => self.is_invisible = mode == 3.0 || mode == 7.0,
            _ => {}
        }
    }

    fn start_line(&mut self, start: Affine) {
        (self.line_start, self.pen) = (start, start);
    }

    fn next_line(&mut self, x: f64, y: f64) {
        self.start_line(Affine::shift(x, y).then(self.line_start));
    }

    pub fn advance(&mut self, distance: f64) {
        self.pen = Affine::shift(distance * self.stretch, 0.0).then(self.pen);
    }

    /// Places one glyph on the page, and moves the pen past it.
    pub fn place(&mut self, font: &PdfFont, code: u32, to_page: Affine) -> TextSpan {
        let map = self.pen.then(to_page);
        let width = font.width(code) * self.size;
        let origin = map.apply((0.0, self.rise));
        let end = map.apply((width * self.stretch, self.rise));
        let top = map.apply((0.0, self.rise + self.size));
        let turns = quarter_turns(origin, map.apply((self.size, self.rise)));
        let is_space = font.code_length == 1 && code == 32;
        self.advance(
            width + self.character_spacing + if is_space { self.word_spacing } else { 0.0 },
        );

        let turned = |point: Point| (0..turns).fold(point, |(x, y), _| (y, -x));
        let (left, baseline) = turned(origin);
        TextSpan {
            text: font.text(code).unwrap_or_else(|| char::REPLACEMENT_CHARACTER.to_string()),
            turns,
            left,
            right: turned(end).0,
            baseline,
            size: (top.0 - origin.0).hypot(top.1 - origin.1).max(1.0),
            origin,
        }
    }
}

fn quarter_turns(from: Point, to: Point) -> u8 {
    let angle = (to.1 - from.1).atan2(to.0 - from.0);
    (angle / std::f64::consts::FRAC_PI_2).round().rem_euclid(4.0) as u8
}
