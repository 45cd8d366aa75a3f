//! Which glyphs a person sees, given the shapes that are painted under and over them.
//!
//! A glyph shows if its ink differs from its backdrop. A shape under the glyph changes the backdrop,
//! and a shape over it changes both, so one rule tells white text and white boxes from highlights.

use std::cell::LazyCell;

use tile_core::guard::{Result, Work};

use super::images::{Pixels, PlacedImage};
use super::shapes::{Area, Colour, Paint, Shape, WHITE, are_alike, samples};
use super::span::TextSpan;

/// Colours that differ by less than this cannot be told apart.
const NO_CONTRAST: f64 = 0.05;
/// Text with less contrast than this may be overlooked.
const LOW_CONTRAST: f64 = 0.09;
/// A line with less contrast than this is a grid's, and strikes nothing.
const FAINT_LINE: f64 = 0.25;
/// A shape that is thinner than this, in units of the font's size, is a line.
const LINE_THICKNESS: f64 = 0.35;
/// A program's strike ends this near to the ends of its text, in units of the font's size.
const STRIKE_FIT: f64 = 0.2;
/// A shape is compared with the glyphs whose middles are this near to it, in points.
const REACH: f64 = 12.0;

/// Of two findings about a glyph, the later one in this list holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    Shown,
    /// Struck out, painted over or too small to read.
    Removed,
    /// Partly covered, very faint, or crossed by a line that need not be a strike.
    Unsure,
    /// In the colour of its backdrop.
    Blank,
}

pub struct Glyph {
    pub span: TextSpan,
    pub sight: Sight,
    /// The sight before any shape is looked at.
    as_drawn: Sight,
    paint: Paint,
    ink: Colour,
    backdrop: Colour,
    /// The last paint over the glyph. A stroke's pieces overlap, but paint only once.
    cover: Option<Paint>,
}

/// Sets each glyph's sight. The shapes are in the order in which they are painted.
pub fn find_visible(glyphs: &mut [Glyph], shapes: &[Shape], images: &[PlacedImage]) -> Result<()> {
    let mut rows: Vec<(Area, usize)> =
        glyphs.iter().map(|glyph| glyph.span.body()).zip(0..).collect();
    rows.sort_by(|(a, _), (b, _)| a.center().y.total_cmp(&b.center().y));
    for shape in shapes {
        let bounds = shape.bounds();
        let rows_above = |y| rows.partition_point(|(body, _)| body.center().y < y);
        let near = rows_above(bounds.min.y - REACH)..rows_above(bounds.max.y + REACH);
        let near = rows.get(near).unwrap_or_default();
        Work::Step.spend(near.len())?;
        let pixels = LazyCell::new(|| Pixels::of_small(&images[shape.image?]));
        let (mut crossed, mut later, mut hides) = (Vec::new(), Vec::new(), false);
        for &(body, index) in near.iter().filter(|(body, _)| body.intersects(&bounds)) {
            Work::UnpackedByte.spend(shape.outline.edges.len() + shape.clip.edge_count())?;
            Work::Element.spend(usize::from(shape.image.is_some()))?;
            let (glyph, is_over) = (&mut glyphs[index], index < shape.glyphs_before);
            let paint = pixels.as_ref().map_or(shape.paint, |it| it.paint_in(body, shape.paint));
            if shape.thickness < LINE_THICKNESS * glyph.span.size {
                crossed.extend(glyph.is_crossed_by(shape, paint, is_over).then_some(index));
            } else {
                glyph.meet_area(shape, paint, is_over);
                hides |= is_over && glyph.lacks_contrast(NO_CONTRAST);
                later.extend((!is_over).then_some(index));
            }
        }
        later.into_iter().for_each(|index| glyphs[index].span.is_added |= hides);
        let is_strike = fits(bounds, crossed.iter().map(|&index| &glyphs[index].span));
        for index in crossed {
            glyphs[index].note(if is_strike { Sight::Removed } else { Sight::Unsure });
        }
    }
    for glyph in glyphs {
        if glyph.lacks_contrast(NO_CONTRAST) {
            glyph.sight = if glyph.cover.is_some() { Sight::Removed } else { Sight::Blank };
        } else if glyph.lacks_contrast(LOW_CONTRAST) {
            glyph.note(Sight::Unsure);
        }
    }
    Ok(())
}

/// Whether a line is level and just as long as the glyphs that it crosses. A table's rule is longer.
fn fits<'a>(line: Area, crossed: impl Iterator<Item = &'a TextSpan> + Clone) -> bool {
    let Some(first) = crossed.clone().next() else { return false };
    let line = first.upright(line);
    let left = crossed.clone().map(|span| span.left).fold(f64::INFINITY, f64::min);
    let right = crossed.map(|span| span.right).fold(f64::NEG_INFINITY, f64::max);
    let errors = [line.height(), left - line.min.x, right - line.max.x];
    errors.iter().all(|error| error.abs() < STRIKE_FIT * first.size)
}

impl Glyph {
    pub fn new(span: TextSpan, paint: Paint, sight: Sight) -> Glyph {
        let ink = paint.over(WHITE);
        Glyph { span, sight, as_drawn: sight, paint, ink, backdrop: WHITE, cover: None }
    }

    pub fn doubt(&mut self) {
        (self.sight, self.as_drawn) = (Sight::Unsure, Sight::Unsure);
    }

    fn note(&mut self, sight: Sight) {
        self.sight = self.sight.max(sight);
    }

    fn lacks_contrast(&self, contrast: f64) -> bool {
        are_alike(self.ink, self.backdrop, contrast)
    }

    fn is_crossed_by(&self, line: &Shape, paint: Paint, is_over: bool) -> bool {
        let (extent, size) = (self.span.upright(line.bounds()).size(), self.span.size);
        let is_column_rule = extent.width < LINE_THICKNESS * size && extent.height > size;
        let backdrop = self.backdrop.or(WHITE);
        let is_faint = are_alike(paint.over(backdrop), backdrop, FAINT_LINE);
        // Text that is typed on a page lies over the page's ruled lines.
        let is_written_on = !is_over && self.span.is_added;
        !(is_column_rule || is_faint || is_written_on) && line.crosses(self.span.core())
    }

    fn meet_area(&mut self, shape: &Shape, paint: Paint, is_over: bool) {
        if self.cover == Some(paint) {
            return;
        }
        let covered = samples(self.span.body(), 3).filter(|&point| shape.covers(point)).count();
        let backdrop = paint.over(self.backdrop);
        let ink = if is_over { paint.over(self.ink) } else { self.paint.over(backdrop) };
        let is_unknown = is_over && paint.colour.is_none() && paint.opacity > 0.5;
        if !is_over && covered > 4 {
            (self.ink, self.backdrop) = (ink, backdrop);
            // A tree's node is painted over the ends of its edges, and then labelled.
            if paint == Paint::solid(paint.colour) {
                self.sight = self.as_drawn;
            }
        } else if covered == 9 && !is_unknown {
            (self.ink, self.backdrop, self.cover) = (ink, backdrop, Some(paint));
        } else if (is_unknown || are_alike(ink, backdrop, FAINT_LINE))
            && (covered > 3 || shape.crosses(self.span.core()))
        {
            self.note(Sight::Unsure);
        }
    }
}
