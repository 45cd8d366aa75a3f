//! Follows a page's instructions, and notes the marks that they make.

use std::collections::HashMap;
use std::rc::Rc;

use hayro_syntax::content::UntypedIter;
use hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use hayro_syntax::page::{Page, Resources};

use super::font::PdfFont;
use super::geometry::{Affine, Area, Point};
use super::limits;
use super::marks::{PageMarks, PlacedImage, TextSpan};
use crate::document::error::{DocumentError, Limit, Work};

/// A stroke or a rectangle that is thinner than this, in points, is a level or upright line.
const THIN: f64 = 2.0;
/// Even an empty stream counts as this many bytes, which bounds how many are run.
const BYTES_PER_STREAM: usize = 256;
/// Text that is fainter than this cannot be seen.
const LEAST_OPACITY: f64 = 0.05;
const MAX_FORM_DEPTH: usize = 32;

#[derive(Clone)]
struct GraphicsState {
    to_page: Affine,
    /// The bounds of the clipping path.
    clip: Area,
    ink: f64,
    is_transparent: bool,
    text: TextState,
}

struct Interpreter<'a> {
    marks: PageMarks<'a>,
    state: GraphicsState,
    /// The bounds of the path that is being built, and its last point.
    path: Option<(Area, Point)>,
    /// By the address of each font's dictionary.
    fonts: HashMap<usize, Rc<PdfFont>>,
    /// For each open section of marked content, whether it is a page's header or footer.
    sections: Vec<bool>,
    form_depth: usize,
    page_bytes: usize,
}

pub fn marks_of<'a>(page: &Page<'a>) -> Result<PageMarks<'a>, DocumentError> {
    let (width, height) = page.render_dimensions();
    let clip = Area { left: 0.0, top: 0.0, right: width.into(), bottom: height.into() };
    let to_page = Affine(page.initial_transform(true).as_coeffs());
    let mut interpreter = Interpreter {
        marks: PageMarks::new(clip),
        state: GraphicsState {
            to_page,
            clip,
            ink: 0.0,
            is_transparent: false,
            text: TextState::new(),
        },
        path: None,
        fonts: HashMap::new(),
        sections: Vec::new(),
        form_depth: 0,
        page_bytes: 0,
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
    Work::Pixel.spend(interpreter.marks.comparisons())?;
    Ok(interpreter.marks)
}

/// `None` if the page refers to a stream that is lost.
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
    fn unpack(&mut self, stream: &Stream) -> Result<Vec<u8>, DocumentError> {
        let unpacked = limits::unpack(stream)?;
        self.page_bytes += unpacked.len() + BYTES_PER_STREAM;
        Limit::PartBytes.check(self.page_bytes)?;
        Ok(unpacked)
    }

    fn run(&mut self, instructions: &[u8], resources: &Resources<'a>) -> Result<(), DocumentError> {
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
                (b"BI", _) => self.marks.has_other_marks |= self.unit_square().height() > THIN,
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
                self.state.to_page = Affine([a, b, c, d, e, f]).then(to_page);
            }
            (b"g" | b"sc" | b"scn", &[grey]) => self.state.ink = grey,
            (b"rg" | b"sc" | b"scn", &[red, green, blue]) => {
                self.state.ink = (red + green + blue) / 3.0;
            }
            (b"m", &[x, y]) => self.extend_path(to_page.apply((x, y))),
            (b"l" | b"c" | b"v" | b"y", &[.., x, y]) => {
                let end = to_page.apply((x, y));
                let start = self.path.map_or(end, |(_, last)| last);
                self.note_stroke(Area::at(start).union(Area::at(end)));
                self.extend_path(end);
            }
            (b"re", &[x, y, width, height]) => {
                let area = Area::of_rectangle([x, y, width, height], to_page);
                if area.height() < THIN {
                    self.marks.level_lines.push(area);
                }
                self.extend_path((area.left, area.top));
                self.extend_path((area.right, area.bottom));
            }
            (b"W" | b"W*", _) => {
                if let Some((bounds, _)) = self.path {
                    self.state.clip = self.state.clip.intersection(bounds);
                }
            }
            (b"n" | b"S" | b"s" | b"f" | b"F" | b"f*" | b"B" | b"B*" | b"b" | b"b*", _) => {
                self.path = None;
            }
            _ => {}
        }
    }

    fn extend_path(&mut self, point: Point) {
        let bounds = self.path.map_or(Area::at(point), |(bounds, _)| bounds.union(Area::at(point)));
        self.path = Some((bounds, point));
    }

    fn note_stroke(&mut self, bounds: Area) {
        if bounds.height() < 0.01 {
            self.marks.level_lines.push(bounds);
        } else if bounds.width() >= 0.01 {
            self.marks.slanted_strokes += 1;
        }
    }

    fn font(&mut self, dictionary: Option<Dict<'a>>) -> Result<Rc<PdfFont>, DocumentError> {
        let dictionary = dictionary.ok_or(DocumentError::Damaged)?;
        Work::Pixel.spend(dictionary.data().len())?;
        let key = dictionary.data().as_ptr().addr();
        if let Some(font) = self.fonts.get(&key) {
            return Ok(font.clone());
        }
        let font = Rc::new(PdfFont::load(&dictionary, &mut |stream| self.unpack(stream))?);
        self.fonts.insert(key, font.clone());
        Ok(font)
    }

    fn show(&mut self, codes: &[u8]) -> Result<(), DocumentError> {
        let font = self.state.text.font.clone().ok_or(DocumentError::Damaged)?;
        let is_invisible = self.state.text.is_invisible || self.state.is_transparent;
        let is_read = !is_invisible && self.sections.last() != Some(&true);
        Work::Element.spend(codes.len() / font.code_length)?;
        for bytes in codes.chunks(font.code_length) {
            let code = bytes.iter().fold(0, |code, &byte| code << 8 | u32::from(byte));
            let glyph = self.state.text.place(&font, code, self.state.to_page);
            if is_read && self.marks.page.contains(glyph.origin) {
                Work::Element.spend(glyph.text.len() / 4)?;
                self.marks.add_glyph(glyph);
                Limit::Elements.check(self.marks.spans.len())?;
            }
        }
        Ok(())
    }

    fn show_spaced(&mut self, pieces: &Array) -> Result<(), DocumentError> {
        for piece in pieces.iter::<Object>() {
            if let Object::String(codes) = &piece {
                self.show(codes)?;
            } else if let Some(thousandths) = number(&piece) {
                self.state.text.advance(-thousandths / 1000.0 * self.state.text.size);
            }
        }
        Ok(())
    }

    /// Where an image would show now.
    fn unit_square(&self) -> Area {
        Area::of_rectangle([0.0, 0.0, 1.0, 1.0], self.state.to_page).intersection(self.state.clip)
    }

    fn draw_object(
        &mut self,
        stream: Stream<'a>,
        outer: &Resources<'a>,
    ) -> Result<(), DocumentError> {
        if stream.dict().get::<Name>("Subtype").is_some_and(|kind| kind.as_str() == "Form") {
            return self.draw_form(&stream, outer);
        }
        let area = self.unit_square();
        if area.size() > 0.0 {
            let (placement, ink) = (self.state.to_page, self.state.ink);
            let spans_before = self.marks.spans.len();
            self.marks.images.push(PlacedImage {
                stream,
                placement,
                area,
                ink,
                spans_before,
                is_opaque: true,
            });
        }
        Ok(())
    }

    fn draw_form(&mut self, form: &Stream<'a>, outer: &Resources<'a>) -> Result<(), DocumentError> {
        // Only a form that draws itself goes this deep.
        if self.form_depth == MAX_FORM_DEPTH {
            return Err(DocumentError::Damaged);
        }
        let instructions = self.unpack(form)?;
        let own = form.dict().get::<Dict>("Resources");
        Work::Pixel.spend(own.as_ref().map_or(0, |own| own.data().len()))?;
        let own = own.map(Resources::new);
        let matrix = form.dict().get::<[f64; 6]>("Matrix").map_or(Affine::IDENTITY, Affine);
        let before = self.state.clone();
        self.state.to_page = matrix.then(before.to_page);
        self.form_depth += 1;
        self.run(&instructions, own.as_ref().unwrap_or(outer))?;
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
