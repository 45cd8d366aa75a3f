//! What lands on a page, and which of it a person sees.

use euclid::default::{Box2D, Point2D};
use euclid::point2;
use tile_core::document::FigureKind;

use super::images::{self, PlacedImage};

/// A page is a scan if opaque images cover this share of it.
const SCAN_SHARE: f64 = 0.8;
/// Tables and rounded corners have fewer slanted or curved strokes than handwriting has.
const STROKES_OF_A_DRAWING: usize = 40;
/// Each span is compared with at most this many images and level lines.
const MAX_COMPARED: usize = 2000;
const MAX_OVERLAYS: usize = 4;
/// Stands for a struck character. As a letter, it makes a word that the reader does not know.
const STRUCK: char = 'ø';
/// Glyphs nearer than this, in units of the font's size, have no space between them.
pub const WORD_GAP: f64 = 0.15;

/// Glyphs that follow each other without a gap. The coordinates are turned so that the text runs right.
#[derive(Clone, Debug)]
pub struct TextSpan {
    pub text: String,
    /// How many quarter turns the text is written at.
    pub turns: u8,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
    /// Where the text begins, on the page as it is shown.
    pub origin: Point2D<f64>,
}

#[derive(Default)]
pub struct PageMarks<'a> {
    pub page: Box2D<f64>,
    pub spans: Vec<TextSpan>,
    pub images: Vec<PlacedImage<'a>>,
    pub level_lines: Vec<Box2D<f64>>,
    pub slanted_strokes: usize,
    /// Whether the page has annotations, or images inside its instructions. Neither are decoded.
    pub has_other_marks: bool,
}

impl<'a> PageMarks<'a> {
    pub fn add_glyph(&mut self, glyph: TextSpan) {
        match self.spans.last_mut() {
            Some(span) if span.is_continued_by(&glyph) => {
                span.text.push_str(&glyph.text);
                span.right = glyph.right;
            }
            _ => self.spans.push(glyph),
        }
    }

    /// Google Docs lays an image over each page that is clear, but for a rule or two. Only its
    /// mask tells it from a scan.
    pub fn find_clear_overlays(&mut self) {
        let page_size = self.page.area();
        let large = self.images.iter_mut().filter(|image| image.bounds.area() > page_size / 4.0);
        for image in large.take(MAX_OVERLAYS) {
            image.is_opaque = !images::is_mostly_clear(&image.stream);
        }
    }

    /// How often a span is compared with an image or a line, at most.
    pub fn comparisons(&self) -> usize {
        self.spans.len()
            * (self.images.len().min(MAX_COMPARED) + self.level_lines.len().min(MAX_COMPARED))
    }

    /// Returns the spans that no image hides. A scan has none, as its text is only the scanner's guess.
    pub fn visible_spans(&self) -> Vec<&TextSpan> {
        let opaque = || self.images.iter().filter(|image| image.is_opaque);
        let covered: f64 = opaque().map(|image| image.bounds.area()).sum();
        if covered >= SCAN_SHARE * self.page.area() {
            return Vec::new();
        }
        let is_visible = |&(index, span): &(usize, &TextSpan)| {
            let hides = |image: &PlacedImage| {
                image.spans_before > index && image.bounds.contains_inclusive(span.middle())
            };
            !span.text.trim().is_empty() && !opaque().take(MAX_COMPARED).any(hides)
        };
        self.spans.iter().enumerate().filter(is_visible).map(|(_, span)| span).collect()
    }

    /// Garbles the text that a line runs through, so that it cannot pass for an answer. To remove it
    /// would be a guess, as the line may be a table's.
    pub fn garble_struck_text(&mut self) {
        let lines = &self.level_lines[..self.level_lines.len().min(MAX_COMPARED)];
        for span in &mut self.spans {
            let through = lines.iter().filter(|&&line| span.is_struck_by(line));
            let ends = Vec::from_iter(through.flat_map(|line| [line.min, line.max]));
            if ends.is_empty() {
                continue;
            }
            let line = Box2D::from_points(ends);
            let width = (span.right - span.left) / span.text.chars().count() as f64;
            let shown = |(index, letter): (usize, char)| {
                let left = span.left + index as f64 * width;
                let is_struck = letter != ' ' && left < line.max.x && line.min.x < left + width;
                if is_struck { STRUCK } else { letter }
            };
            span.text = span.text.chars().enumerate().map(shown).collect();
        }
    }

    pub fn figures(&self) -> Vec<FigureKind> {
        let mut figures = Vec::new();
        if !self.images.is_empty() {
            figures.push(FigureKind::Picture);
        }
        let spans = self.visible_spans();
        let lines = || self.level_lines.iter().take(MAX_COMPARED);
        let has_struck_text = spans.iter().any(|span| lines().any(|&line| span.is_struck_by(line)));
        if self.slanted_strokes >= STROKES_OF_A_DRAWING || self.has_other_marks || has_struck_text {
            figures.push(FigureKind::Drawing);
        }
        if spans.iter().any(|span| span.text.contains(char::REPLACEMENT_CHARACTER)) {
            figures.push(FigureKind::UnknownCharacters);
        }
        figures
    }
}

impl TextSpan {
    fn is_continued_by(&self, glyph: &TextSpan) -> bool {
        let is_near = |a: f64, b: f64| (a - b).abs() < WORD_GAP * self.size;
        self.turns == glyph.turns
            && is_near(self.baseline, glyph.baseline)
            && is_near(self.right, glyph.left)
    }

    fn middle(&self) -> Point2D<f64> {
        if self.turns != 0 {
            return self.origin;
        }
        point2(self.left.midpoint(self.right), self.baseline - 0.3 * self.size)
    }

    fn is_struck_by(&self, line: Box2D<f64>) -> bool {
        let height = (self.baseline - line.center().y) / self.size;
        let overlap = self.right.min(line.max.x) - self.left.max(line.min.x);
        self.turns == 0 && (0.15..0.5).contains(&height) && overlap > 0.3 * self.size
    }
}
