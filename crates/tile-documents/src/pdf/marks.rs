//! What lands on a page, and which of it a person sees.

use tile_core::document::FigureKind;
use tile_core::guard::Result;

use super::images::{self, PlacedImage};
use super::shapes::{Area, Shape};
use super::sight::{self, Glyph, Sight};
use super::span::TextSpan;
use crate::look::UNCLEAR;

/// A page is a scan if opaque images cover this share of it.
const SCAN_SHARE: f64 = 0.8;
/// Tables and rounded corners have fewer slanted or curved strokes than handwriting has.
const STROKES_OF_A_DRAWING: usize = 40;
const MAX_OVERLAYS: usize = 4;
#[derive(Default)]
pub struct PageMarks<'a> {
    pub page: Area,
    pub glyphs: Vec<Glyph>,
    pub images: Vec<PlacedImage<'a>>,
    pub shapes: Vec<Shape>,
    pub slanted_strokes: usize,
    /// Whether something was drawn on the page that is not read, or some text was taken back.
    pub has_other_marks: bool,
    pub has_unclear_text: bool,
}

impl PageMarks<'_> {
    /// Google Docs lays an image over each page that is clear, but for a rule or two. Only its
    /// mask tells it from a scan.
    fn is_scan(&self) -> bool {
        let (mut covered, mut overlays) = (0.0, 0);
        for image in &self.images {
            let is_large = image.bounds.area() > self.page.area() / 4.0;
            overlays += usize::from(is_large);
            if !(is_large && overlays <= MAX_OVERLAYS && images::is_mostly_clear(&image.stream)) {
                covered += image.bounds.area();
            }
        }
        covered >= SCAN_SHARE * self.page.area()
    }

    /// Returns the text that shows. A scan has none, as its text is only the scanner's guess. Text
    /// that may or may not show is garbled, so that it cannot pass for an answer.
    pub fn take_visible_spans(&mut self) -> Result<Vec<TextSpan>> {
        let mut spans: Vec<TextSpan> = Vec::new();
        if self.glyphs.is_empty() || self.is_scan() {
            return Ok(spans);
        }
        sight::find_visible(&mut self.glyphs, &self.shapes, &self.images)?;
        for Glyph { span: mut glyph, sight, .. } in self.glyphs.drain(..) {
            let is_space = glyph.text.trim().is_empty();
            self.has_other_marks |= !is_space && sight == Sight::Removed;
            self.has_unclear_text |= !is_space && sight >= Sight::Unsure;
            match sight {
                Sight::Removed | Sight::Blank => continue,
                Sight::Unsure if !is_space => glyph.text = UNCLEAR.to_string(),
                _ => {}
            }
            match spans.last_mut() {
                Some(span) if span.is_continued_by(&glyph) => {
                    span.text.push_str(&glyph.text);
                    span.right = glyph.right;
                }
                _ => spans.push(glyph),
            }
        }
        spans.retain(|span| !span.text.trim().is_empty());
        Ok(spans)
    }

    pub fn figures(&self, lines: &[String]) -> Vec<FigureKind> {
        let mut figures = Vec::new();
        if !self.images.is_empty() {
            figures.push(FigureKind::Picture);
        }
        if self.slanted_strokes >= STROKES_OF_A_DRAWING || self.has_other_marks {
            figures.push(FigureKind::Drawing);
        }
        if self.has_unclear_text || has_two_orders(lines) {
            figures.push(FigureKind::Unclear);
        }
        if lines.iter().any(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
            figures.push(FigureKind::UnknownCharacters);
        }
        figures
    }
}

/// Whether a page in Hebrew or Arabic has a row of numbers, which may be meant from the right.
fn has_two_orders(lines: &[String]) -> bool {
    let is_right_to_left = |letter| {
        matches!(letter, '\u{5d0}'..='\u{6ff}' | '\u{fb1d}'..='\u{fefc}') && letter.is_alphabetic()
    };
    let is_row = |line: &String| {
        line.split_whitespace().filter(|word| word.contains(char::is_numeric)).count() > 2
    };
    lines.iter().any(|line| line.contains(is_right_to_left)) && lines.iter().any(is_row)
}
