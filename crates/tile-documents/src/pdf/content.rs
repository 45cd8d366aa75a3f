//! Follows a page's instructions, and notes the marks that they make.

use std::collections::HashMap;
use std::f64::consts::FRAC_PI_2;
use std::rc::Rc;

use euclid::default::{Box2D, Point2D, Transform2D};
use euclid::{point2, rect, vec2};
use hayro_syntax::content::UntypedIter;
use hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use hayro_syntax::page::{Page, Resources};
use tile_core::guard::{DocumentError, Limit, Result, Work};

use super::font::PdfFont;
use super::images::PlacedImage;
use super::limits;
use super::marks::{PageMarks, TextSpan};

/// A stroke or a rectangle that is thinner than this, in points, is a level or upright line.
const THIN: f64 = 2.0;
/// Even an empty stream counts as this many bytes, which bounds how many are run.
const BYTES_PER_STREAM: usize = 256;
/// Text that is fainter than this cannot be seen.
const LEAST_OPACITY: f64 = 0.05;
const MAX_FORM_DEPTH: usize = 32;

#[derive(Clone, Default)]
struct GraphicsState {
    to_page: Transform2D<f64>,
    /// The bounds of the clipping path.
    clip: Box2D<f64>,
    /// The grey that shapes are filled with, from 0 for black to 1.
    ink: f64,
    is_transparent: bool,
    text: TextState,
}

#[derive(Default)]
struct Interpreter<'a> {
    marks: PageMarks<'a>,
    state: GraphicsState,
    /// The bounds of the path that is being built, and its last point.
    path: Option<(Box2D<f64>, Point2D<f64>)>,
    /// By the address of each font's dictionary.
    fonts: HashMap<usize, Rc<PdfFont>>,
    /// For each open section of marked content, whether it is a page's header or footer.
    sections: Vec<bool>,
    form_depth: usize,
    page_bytes: usize,
}

pub fn marks_of<'a>(page: &Page<'a>) -> Result<PageMarks<'a>> {
    let (width, height) = page.render_dimensions();
    let clip = Box2D::new(Point2D::zero(), point2(width, height).to_f64());
    let to_page = Transform2D::from_array(page.initial_transform(true).as_coeffs());
    let text = TextState { size: 1.0, stretch: 1.0, ..TextState::default() };
    let mut interpreter = Interpreter {
        marks: PageMarks { page: clip, ..PageMarks::default() },
        state: GraphicsState { to_page, clip, ink: 0.0, is_transparent: false, text },
        ..Interpreter::default()
    };
    let mut instructions = Vec::new();
    for stream in content_streams(page.raw()).ok_or(DocumentError::Damaged)? {
        instructions.extend(interpreter.unpack(&stream)?);
        instructions.push(b'\n');
    }
    interpreter.run(&instructions, page.resources())?;
    let annotations = page.raw().get::<Array>("Annots").unwrap_or_default();
    Work::UnpackedByte.spend(annotations.data().len())?;
    interpreter.marks.has_other_marks =
        annotations.filter_iter::<Dict>().any(|note| is_added(&note));
    Work::Step.spend(interpreter.marks.comparisons())?;
    Ok(interpreter.marks)
}

/// Returns `None` if the page refers to a stream that is lost.
fn content_streams<'a>(page: &Dict<'a>) -> Option<Vec<Stream<'a>>> {
    match page.get::<Object>("Contents") {
        Some(Object::Stream(stream)) => Some(vec![stream]),
        Some(Object::Array(list)) => {
            let streams: Vec<Stream> = list.iter().collect();
            (streams.len() == list.raw_iter().count()).then_some(streams)
        }
        _ => page.get_ref("Contents").is_none().then(Vec::new),
    }
}

/// Whether an annotation is something that was written or drawn on the page.
fn is_added(annotation: &Dict) -> bool {
    let kind = annotation.get::<Name>("Subtype");
    !kind.is_some_and(|kind| matches!(kind.as_str(), "Link" | "Popup" | "Highlight"))
}

fn is_header_or_footer(operands: &[&Object]) -> bool {
    let [_, Object::Dict(properties)] = operands else { return false };
    properties.get::<Name>("Type").is_some_and(|kind| kind.as_str() == "Pagination")
}

impl<'a> Interpreter<'a> {
    fn unpack(&mut self, stream: &Stream) -> Result<Vec<u8>> {
        let unpacked = limits::unpack(stream)?;
        self.page_bytes += unpacked.len() + BYTES_PER_STREAM;
        Limit::PartBytes.check(self.page_bytes)?;
        Ok(unpacked)
    }

    fn run(&mut self, instructions: &[u8], resources: &Resources<'a>) -> Result<()> {
        let mut saved = Vec::new();
        let mut instructions = UntypedIter::new(instructions);
        while let Some(instruction) = instructions.next() {
            Work::Element.spend(1)?;
            let operator: &[u8] = instruction.operator;
            let operands: Vec<&Object> = instruction.operands().collect();
            let numbers: Vec<f64> = operands.iter().filter_map(|operand| number(operand)).collect();
            self.state.text.apply(operator, &numbers);
            self.apply_graphics(operator, &numbers);
            match (operator, &operands[..]) {
                (b"q", _) => saved.push(self.state.clone()),
                (b"Q", _) => self.state = saved.pop().unwrap_or_else(|| self.state.clone()),
                (b"gs", [Object::Name(name)]) => {
                    let settings = resources.get_ext_g_state(name).unwrap_or_default();
                    Work::UnpackedByte.spend(settings.data().len())?;
                    if let Some(opacity) = settings.get::<f64>("ca") {
                        self.state.is_transparent = opacity < LEAST_OPACITY;
                    }
                }
                (b"Tf", [Object::Name(name), Object::Number(size)]) => {
                    self.state.text.font = Some(self.font(resources.get_font(name))?);
                    self.state.text.size = size.as_f64();
                }
                (b"Tj" | b"'" | b"\"", [.., Object::String(codes)]) => self.show(codes)?,
                (b"TJ", [Object::Array(pieces)]) => self.show_spaced(pieces)?,
                (b"Do", [Object::Name(name)]) => {
                    let object = resources.get_x_object(name).ok_or(DocumentError::Damaged)?;
                    Work::UnpackedByte.spend(object.dict().data().len() + BYTES_PER_STREAM)?;
                    self.draw_object(object, resources)?;
                }
                (b"BI", _) => self.marks.has_other_marks |= self.image_area().height() > THIN,
                (b"BMC" | b"BDC", _) => {
                    let is_inside = self.sections.last() == Some(&true);
                    self.sections.push(is_inside || is_header_or_footer(&operands));
                }
                (b"EMC", _) => drop(self.sections.pop()),
                _ => {}
            }
            let marks = &self.marks;
            Limit::Elements.check(saved.len() + marks.images.len() + marks.level_lines.len())?;
        }
        Ok(())
    }

    fn apply_graphics(&mut self, operator: &[u8], numbers: &[f64]) {
        let to_page = self.state.to_page;
        match (operator, numbers) {
            (b"cm", &[a, b, c, d, e, f]) => {
                self.state.to_page = Transform2D::new(a, b, c, d, e, f).then(&to_page);
            }
            (b"g" | b"sc" | b"scn", &[grey]) => self.state.ink = grey,
            (b"rg" | b"sc" | b"scn", &[red, green, blue]) => {
                self.state.ink = (red + green + blue) / 3.0;
            }
            (b"m", &[x, y]) => self.extend_path(to_page.transform_point(point2(x, y))),
            (b"l" | b"c" | b"v" | b"y", &[.., x, y]) => {
                let end = to_page.transform_point(point2(x, y));
                let start = self.path.map_or(end, |(_, last)| last);
                self.note_stroke(Box2D::from_points([start, end]));
                self.extend_path(end);
            }
            (b"re", &[x, y, width, height]) => {
                let area = to_page.outer_transformed_box(&rect(x, y, width, height).to_box2d());
                if area.height() < THIN {
                    self.marks.level_lines.push(area);
                }
                self.extend_path(area.min);
                self.extend_path(area.max);
            }
            (b"W" | b"W*", _) => {
                if let Some((bounds, _)) = self.path {
                    self.state.clip = self.state.clip.intersection_unchecked(&bounds);
                }
            }
            (b"n" | b"S" | b"s" | b"f" | b"F" | b"f*" | b"B" | b"B*" | b"b" | b"b*", _) => {
                self.path = None;
            }
            _ => {}
        }
    }

    fn extend_path(&mut self, point: Point2D<f64>) {
        let (min, max) = self.path.map_or((point, point), |(bounds, _)| (bounds.min, bounds.max));
        let bounds = Box2D::from_points([min, max, point]);
        self.path = Some((bounds, point));
    }

    fn note_stroke(&mut self, bounds: Box2D<f64>) {
        if bounds.height() < 0.01 {
            self.marks.level_lines.push(bounds);
        } else if bounds.width() >= 0.01 {
            self.marks.slanted_strokes += 1;
        }
    }

    fn font(&mut self, dictionary: Option<Dict<'a>>) -> Result<Rc<PdfFont>> {
        let dictionary = dictionary.ok_or(DocumentError::Damaged)?;
        Work::Step.spend(dictionary.data().len())?;
        let key = dictionary.data().as_ptr().addr();
        if let Some(font) = self.fonts.get(&key) {
            return Ok(font.clone());
        }
        let font = Rc::new(PdfFont::load(&dictionary, &mut |stream| self.unpack(stream))?);
        self.fonts.insert(key, font.clone());
        Ok(font)
    }

    fn show(&mut self, codes: &[u8]) -> Result<()> {
        let font = self.state.text.font.clone().ok_or(DocumentError::Damaged)?;
        let is_invisible = self.state.text.is_invisible || self.state.is_transparent;
        let is_read = !is_invisible && self.sections.last() != Some(&true);
        Work::Element.spend(codes.len() / font.code_length)?;
        for bytes in codes.chunks(font.code_length) {
            let code = bytes.iter().fold(0, |code, &byte| code << 8 | u32::from(byte));
            let glyph = self.state.text.place(&font, code, self.state.to_page);
            if is_read && self.marks.page.contains_inclusive(glyph.origin) {
                Work::Element.spend(glyph.text.len() / 4)?;
                self.marks.add_glyph(glyph);
                Limit::Elements.check(self.marks.spans.len())?;
            }
        }
        Ok(())
    }

    fn show_spaced(&mut self, pieces: &Array) -> Result<()> {
        for piece in pieces.iter::<Object>() {
            if let Object::String(codes) = &piece {
                self.show(codes)?;
            } else if let Some(thousandths) = number(&piece) {
                self.state.text.advance(-thousandths / 1000.0 * self.state.text.size);
            }
        }
        Ok(())
    }

    /// The part of the page where an image would show if it were drawn now.
    fn image_area(&self) -> Box2D<f64> {
        let unit_square = Box2D::new(point2(0.0, 0.0), point2(1.0, 1.0));
        let GraphicsState { to_page, clip, .. } = &self.state;
        to_page.outer_transformed_box(&unit_square).intersection_unchecked(clip)
    }

    fn draw_object(&mut self, stream: Stream<'a>, outer: &Resources<'a>) -> Result<()> {
        if stream.dict().get::<Name>("Subtype").is_some_and(|kind| kind.as_str() == "Form") {
            return self.draw_form(&stream, outer);
        }
        let bounds = self.image_area();
        if !bounds.is_empty() {
            let (placement, ink) = (self.state.to_page, self.state.ink);
            let spans_before = self.marks.spans.len();
            let image =
                PlacedImage { stream, placement, bounds, ink, spans_before, is_opaque: true };
            self.marks.images.push(image);
        }
        Ok(())
    }

    fn draw_form(&mut self, form: &Stream<'a>, outer: &Resources<'a>) -> Result<()> {
        // Only a form that draws itself goes this deep.
        if self.form_depth == MAX_FORM_DEPTH {
            return Err(DocumentError::Damaged);
        }
        let instructions = self.unpack(form)?;
        let resources = form.dict().get::<Dict>("Resources");
        Work::Step.spend(resources.as_ref().map_or(0, |resources| resources.data().len()))?;
        let resources = resources.map(Resources::new);
        let matrix = form.dict().get("Matrix").map(Transform2D::from_array).unwrap_or_default();
        let before = self.state.clone();
        self.state.to_page = matrix.then(&before.to_page);
        self.form_depth += 1;
        self.run(&instructions, resources.as_ref().unwrap_or(outer))?;
        self.form_depth -= 1;
        self.state = before;
        Ok(())
    }
}

fn number(object: &Object) -> Option<f64> {
    match object {
        Object::Number(number) => Some(number.as_f64()),
        _ => None,
    }
}

/// The font, the spacing and the place of the next glyph.
#[derive(Clone, Default)]
struct TextState {
    font: Option<Rc<PdfFont>>,
    size: f64,
    is_invisible: bool,
    character_spacing: f64,
    word_spacing: f64,
    stretch: f64,
    leading: f64,
    rise: f64,
    line_start: Transform2D<f64>,
    pen: Transform2D<f64>,
}

impl TextState {
    /// Applies an operator, if it is one that sets the state or moves to another line.
    fn apply(&mut self, operator: &[u8], numbers: &[f64]) {
        match (operator, numbers) {
            (b"BT", _) => self.start_line(Transform2D::identity()),
            (b"Tm", &[a, b, c, d, e, f]) => self.start_line(Transform2D::new(a, b, c, d, e, f)),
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

    fn start_line(&mut self, start: Transform2D<f64>) {
        (self.line_start, self.pen) = (start, start);
    }

    fn next_line(&mut self, x: f64, y: f64) {
        self.start_line(self.line_start.pre_translate(vec2(x, y)));
    }

    fn advance(&mut self, distance: f64) {
        self.pen = self.pen.pre_translate(vec2(distance * self.stretch, 0.0));
    }

    /// Places one glyph on the page, and moves the pen past it.
    fn place(&mut self, font: &PdfFont, code: u32, to_page: Transform2D<f64>) -> TextSpan {
        let to_page = self.pen.then(&to_page);
        let on_page = |x, y| to_page.transform_point(point2(x, self.rise + y));
        let width = font.width(code) * self.size;
        let (origin, end) = (on_page(0.0, 0.0), on_page(width * self.stretch, 0.0));
        let (along, up) = (on_page(self.size, 0.0) - origin, on_page(0.0, self.size) - origin);
        let is_space = font.code_length == 1 && code == 32;
        let word_spacing = if is_space { self.word_spacing } else { 0.0 };
        self.advance(width + self.character_spacing + word_spacing);

        let turns = (along.y.atan2(along.x) / FRAC_PI_2).round().rem_euclid(4.0) as u8;
        let upright = |point: Point2D<f64>| (0..turns).fold(point.to_tuple(), |(x, y), _| (y, -x));
        let ((left, baseline), (right, _)) = (upright(origin), upright(end));
        let text = font.text(code).unwrap_or_else(|| char::REPLACEMENT_CHARACTER.to_string());
        TextSpan { text, turns, left, right, baseline, size: up.length().max(1.0), origin }
    }
}
