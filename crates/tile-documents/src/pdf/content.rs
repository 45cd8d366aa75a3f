//! Follows a page's instructions, and notes the marks that they make.

use std::collections::{HashMap, HashSet};
use std::f64::consts::FRAC_PI_2;
use std::rc::Rc;

use euclid::default::Transform2D;
use euclid::{point2, rect, vec2};
use hayro_syntax::content::UntypedIter;
use hayro_syntax::object::{Array, Dict, Name, ObjRef, Object, Stream};
use hayro_syntax::page::{Page, Resources};
use tile_core::guard::{DocumentError, Limit, Result, Work};

use super::font::{PdfFont, name_in};
use super::images::{PlacedImage, colour_in};
use super::limits;
use super::marks::PageMarks;
use super::shapes::{
    Area, BLACK, Clip, Colour, Outline, Paint, Point, Shape, corners, plain_colour, samples,
};
use super::sight::{Glyph, Sight};
use super::span::{TextSpan, turned};

/// A filled area that is thinner than this, in points, is a line.
const THIN: f64 = 2.0;
/// Text that is smaller than this, in points, cannot be read.
const TINY: f64 = 2.1;
/// Even an empty stream counts as this many bytes, which bounds how many are run.
const BYTES_PER_STREAM: usize = 256;
/// Paint that is fainter than this cannot be seen.
const LEAST_OPACITY: f64 = 0.05;
const MAX_FORM_DEPTH: usize = 32;
const UNIT_SQUARE: Area = Area::new(point2(0.0, 0.0), point2(1.0, 1.0));

/// How shapes are filled, or how they are stroked.
#[derive(Clone, Default)]
pub struct Brush<'a> {
    pub paint: Paint,
    space: Array<'a>,
}

#[derive(Clone, Default)]
pub struct GraphicsState<'a> {
    pub to_page: Transform2D<f64>,
    pub clip: Clip,
    pub fill: Brush<'a>,
    pub stroke: Brush<'a>,
    pub line_width: f64,
    /// Whether a stroke reaches beyond its ends.
    pub has_caps: bool,
    /// Whether a soft mask lets an unknown part of the paint through.
    is_masked: bool,
    /// How the open transparency groups are laid on the page.
    group: Paint,
    text: TextState,
}

/// A section of marked content is the latest of these that it, or a section round it, is.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    #[default]
    Body,
    HeaderOrFooter,
    HiddenLayer,
}

#[derive(Default)]
pub struct Interpreter<'a> {
    pub marks: PageMarks<'a>,
    pub state: GraphicsState<'a>,
    /// The pieces of the path that is being built, with their curves made of straight lines.
    pub path: Vec<Vec<Point>>,
    /// The ends of the last stroke, which may be half of a cross.
    last_stroke: [Point; 2],
    /// The edges of all paths and shapes so far.
    edges: usize,
    /// By the address of each font's dictionary.
    fonts: HashMap<usize, Rc<PdfFont>>,
    hidden_layers: HashSet<ObjRef>,
    section: Section,
    form_depth: usize,
    page_bytes: usize,
}

pub fn marks_of<'a>(page: &Page<'a>) -> Result<PageMarks<'a>> {
    let (width, height) = page.render_dimensions();
    let bounds = Area::new(Point::zero(), point2(width, height).to_f64());
    let state = GraphicsState {
        to_page: Transform2D::from_array(page.initial_transform(true).as_coeffs()),
        clip: Clip { bounds, path: None },
        line_width: 1.0,
        text: TextState { size: 1.0, stretch: 1.0, ..TextState::default() },
        ..GraphicsState::default()
    };
    let mut interpreter = Interpreter {
        marks: PageMarks { page: bounds, ..PageMarks::default() },
        state: state.clone(),
        hidden_layers: hidden_layers(page).unwrap_or_default(),
        ..Interpreter::default()
    };
    Work::Step.spend(interpreter.hidden_layers.len())?;
    let mut instructions = Vec::new();
    for stream in content_streams(page.raw()).ok_or(DocumentError::Damaged)? {
        instructions.extend(interpreter.unpack(&stream)?);
        instructions.push(b'\n');
    }
    interpreter.run(&instructions, page.resources())?;
    let annotations = page.raw().get::<Array>("Annots").unwrap_or_default();
    Work::UnpackedByte.spend(annotations.data().len())?;
    for annotation in annotations.filter_iter::<Dict>() {
        Work::UnpackedByte.spend(annotation.data().len() + BYTES_PER_STREAM)?;
        (interpreter.state, interpreter.section) = (state.clone(), Section::Body);
        interpreter.path.clear();
        interpreter.annotate(&annotation, page.resources())?;
        interpreter.check_size(0)?;
    }
    Ok(interpreter.marks)
}

/// Returns the layers that are switched off when the file is opened.
fn hidden_layers(page: &Page) -> Option<HashSet<ObjRef>> {
    let layers: Dict = page.xref().get::<Dict>(page.xref().root_id())?.get("OCProperties")?;
    let settings: Dict = layers.get("D")?;
    if name_in(&settings, "BaseState") == "OFF" {
        return Some(&references(&layers, "OCGs") - &references(&settings, "ON"));
    }
    Some(references(&settings, "OFF"))
}

/// The value is one reference, or an array of them.
fn references(dict: &Dict, key: &str) -> HashSet<ObjRef> {
    match dict.get::<Array>(key) {
        Some(list) => list.raw_iter().filter_map(|item| item.as_obj_ref()).collect(),
        None => dict.get_ref(key).into_iter().collect(),
    }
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

fn is_header_or_footer(operands: &[&Object]) -> bool {
    let [_, Object::Dict(properties)] = operands else { return false };
    name_in(properties, "Type") == "Pagination"
}

impl<'a> Interpreter<'a> {
    fn unpack(&mut self, stream: &Stream) -> Result<Vec<u8>> {
        let unpacked = limits::unpack(stream)?;
        self.page_bytes += unpacked.len() + BYTES_PER_STREAM;
        Limit::PartBytes.check(self.page_bytes)?;
        Ok(unpacked)
    }

    fn run(&mut self, instructions: &[u8], resources: &Resources<'a>) -> Result<()> {
        let (mut saved, mut sections) = (Vec::new(), Vec::new());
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
                    self.state.apply_settings(&settings);
                }
                (b"cs" | b"CS", [Object::Name(name)]) => {
                    let space = resources.color_spaces.get::<Array>(name).unwrap_or_default();
                    let brush = self.state.brush(operator);
                    (brush.space, brush.paint.colour) = (space, BLACK);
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
                (b"BI", _) => {
                    // TeX's rules are small images.
                    let size = self.image_area().size();
                    self.marks.has_other_marks |= size.height > THIN;
                    let colour = self.state.fill.paint.colour.filter(|_| size.height <= THIN);
                    self.add_image_shape(colour, None);
                }
                (b"BMC" | b"BDC", _) => {
                    sections.push(self.section);
                    self.section = self.section.max(match operands[..] {
                        [_, Object::Name(name)]
                            if self.is_hidden(&resources.properties, name)? =>
                        {
                            Section::HiddenLayer
                        }
                        _ if is_header_or_footer(&operands) => Section::HeaderOrFooter,
                        _ => Section::Body,
                    });
                }
                (b"EMC", _) => self.section = sections.pop().unwrap_or(self.section),
                _ => {}
            }
            self.check_size(saved.len())?;
        }
        Ok(())
    }

    pub fn check_size(&self, saved_states: usize) -> Result<()> {
        Limit::Elements.check(saved_states + self.marks.glyphs.len() + self.edges / 8)
    }

    /// Whether the value at `key` is a layer that is switched off, or a rule about layers that fails.
    pub fn is_hidden(&self, dict: &Dict, key: impl AsRef<[u8]>) -> Result<bool> {
        let is_off = |layer: &ObjRef| self.hidden_layers.contains(layer);
        let rule = dict.get::<Dict>(&key).unwrap_or_default();
        let layers = references(&rule, "OCGs");
        Work::UnpackedByte.spend(rule.data().len() + layers.len())?;
        Ok(match name_in(&rule, "P").as_str() {
            _ if layers.is_empty() => dict.get_ref(key).as_ref().is_some_and(is_off),
            "AllOn" => layers.iter().any(is_off),
            "AnyOff" => !layers.iter().any(is_off),
            "AllOff" => !layers.iter().all(is_off),
            _ => layers.iter().all(is_off),
        })
    }

    /// Applies an operator, if it is one that sets the pen, or builds or paints a path.
    pub fn apply_graphics(&mut self, operator: &[u8], numbers: &[f64]) {
        let to_page = self.state.to_page;
        let point = |x, y| to_page.transform_point(point2(x, y));
        match (operator, numbers) {
            (b"cm", &[a, b, c, d, e, f]) => {
                self.state.to_page = Transform2D::new(a, b, c, d, e, f).then(&to_page);
            }
            (b"g" | b"rg" | b"k" | b"G" | b"RG" | b"K", _) => {
                let brush = self.state.brush(operator);
                (brush.space, brush.paint.colour) = (Array::default(), plain_colour(numbers));
            }
            (b"sc" | b"scn" | b"SC" | b"SCN", _) => {
                let brush = self.state.brush(operator);
                brush.paint.colour = colour_in(&brush.space, numbers);
            }
            (b"w", &[width]) => self.state.line_width = width,
            (b"J", &[cap]) => self.state.has_caps = cap != 0.0,
            (b"m", &[x, y]) => self.path.push(vec![point(x, y)]),
            (b"l", &[x, y]) => self.extend_path(None, point(x, y)),
            (b"c", &[a, b, c, d, x, y]) => {
                self.extend_path(Some([point(a, b), point(c, d)]), point(x, y))
            }
            (b"v" | b"y", &[a, b, x, y]) => self.extend_path(Some([point(a, b); 2]), point(x, y)),
            (b"re", &[x, y, width, height]) => {
                let corners = corners(rect(x, y, width, height).to_box2d());
                self.path
                    .push([0, 1, 2, 3, 0].map(|at| to_page.transform_point(corners[at])).into());
                self.edges += 4;
            }
            (b"h" | b"s" | b"b" | b"b*", _) => {
                self.path.last_mut().into_iter().for_each(|piece| piece.push(piece[0]));
            }
            (b"W" | b"W*", _) if !self.path.is_empty() => {
                self.edges += self.path.iter().map(Vec::len).sum::<usize>();
                self.state.clip.narrow(Outline::of(&self.path, operator == b"W*"));
            }
            (b"sh", _) => self.add_area(&[corners(self.state.clip.bounds)], false, None),
            _ => {}
        }
        if let [kind @ (b'n' | b'f' | b'F' | b'B' | b'b' | b'S' | b's')]
        | [kind @ (b'f' | b'B' | b'b'), b'*'] = operator
        {
            let path = std::mem::take(&mut self.path);
            if b"fFBb".contains(kind) {
                self.fill(&path, operator.len() == 2);
            }
            if b"SsBb".contains(kind) {
                path.iter().for_each(|piece| self.stroke(piece));
            }
        }
    }

    /// Adds a line, or a curve with these control points.
    fn extend_path(&mut self, controls: Option<[Point; 2]>, end: Point) {
        let Some(piece) = self.path.last_mut() else { return self.path.push(vec![end]) };
        let start = piece[piece.len() - 1];
        let step = (end - start).abs();
        self.marks.slanted_strokes += usize::from(step.x.min(step.y) >= 0.01);
        if let Some([first, second]) = controls {
            piece.extend([0.25, 0.5, 0.75].map(|share| {
                let middle = first.lerp(second, share);
                let early = start.lerp(first, share).lerp(middle, share);
                early.lerp(middle.lerp(second.lerp(end, share), share), share)
            }));
        }
        piece.push(end);
        self.edges += 4;
    }

    fn fill(&mut self, path: &[Vec<Point>], is_even_odd: bool) {
        // One path may hold all the rules and strikes of a page.
        let are_lines = path.iter().all(|piece| shorter_side(Area::from_points(piece)) < THIN);
        for rings in path.chunks(if are_lines { 1 } else { path.len() }) {
            self.add_area(rings, is_even_odd, self.state.fill.paint.colour);
        }
    }

    pub fn stroke(&mut self, points: &[Point]) {
        let width = self.state.line_width * self.state.to_page.determinant().abs().sqrt();
        for pair in points.windows(2) {
            let Some(direction) = (pair[1] - pair[0]).try_normalize() else { continue };
            let along = direction * width.max(0.1) / 2.0;
            let (side, cap) = (vec2(along.y, -along.x), along * f64::from(self.state.has_caps));
            let (from, to) = (pair[0] - cap, pair[1] + cap);
            let outline = Outline::of(&[[from + side, to + side, to - side, from - side]], false);
            self.add_shape(outline, width, self.state.stroke.paint, None);
        }
        let [first, .., last] = *points else { return };
        let earlier = std::mem::replace(&mut self.last_stroke, [first, last]);
        if let Some(area) = crossed_out(earlier, self.last_stroke) {
            self.add_area(&[corners(area)], false, None);
        }
    }

    /// Text under an area of no known colour is in doubt.
    pub fn add_area(&mut self, rings: &[impl AsRef<[Point]>], is_even_odd: bool, colour: Colour) {
        let outline = Outline::of(rings, is_even_odd);
        let thickness =
            shorter_side(outline.bounds.intersection_unchecked(&self.state.clip.bounds));
        self.add_shape(outline, thickness, Paint { colour, ..self.state.fill.paint }, None);
    }

    fn add_image_shape(&mut self, colour: Colour, image: Option<usize>) {
        let ring = corners(UNIT_SQUARE).map(|corner| self.state.to_page.transform_point(corner));
        let paint = Paint { colour, ..self.state.fill.paint };
        self.add_shape(Outline::of(&[ring], false), shorter_side(self.image_area()), paint, image);
    }

    fn add_shape(&mut self, outline: Outline, thickness: f64, paint: Paint, image: Option<usize>) {
        // Black paint through a mask is a shadow, which hides nothing.
        let is_shadow = self.state.is_masked && paint.colour == BLACK;
        let paint = if is_shadow { Paint { opacity: 0.2 * paint.opacity, ..paint } } else { paint };
        let (paint, clip) = (self.state.as_laid(paint), self.state.clip.clone());
        if paint.opacity >= LEAST_OPACITY && self.section != Section::HiddenLayer {
            let glyphs_before = self.marks.glyphs.len();
            self.marks.shapes.push(Shape { outline, clip, paint, thickness, image, glyphs_before });
            self.edges += 4;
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
        let paint = self.state.text_paint().filter(|_| self.section == Section::Body);
        Work::Element.spend(codes.len() / font.code_length)?;
        for bytes in codes.chunks(font.code_length) {
            let code = bytes.iter().fold(0, |code, &byte| code << 8 | u32::from(byte));
            let (glyph, is_tiny) = self.state.text.place(&font, code, self.state.to_page);
            let clip = &self.state.clip;
            Work::UnpackedByte.spend(clip.edge_count())?;
            let sight = match samples(glyph.body(), 3).filter(|&point| clip.contains(point)).count()
            {
                0 => continue,
                _ if is_tiny => Sight::Removed,
                1..=4 => Sight::Unsure,
                _ => Sight::Shown,
            };
            if let Some(paint) = paint {
                Work::Element.spend(glyph.text.len() / 4)?;
                self.marks.glyphs.push(Glyph::new(glyph, paint, sight));
                self.check_size(0)?;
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
    fn image_area(&self) -> Area {
        let GraphicsState { to_page, clip, .. } = &self.state;
        to_page.outer_transformed_box(&UNIT_SQUARE).intersection_unchecked(&clip.bounds)
    }

    fn draw_object(&mut self, stream: Stream<'a>, outer: &Resources<'a>) -> Result<()> {
        if self.section == Section::HiddenLayer || self.is_hidden(stream.dict(), "OC")? {
            return Ok(());
        }
        if name_in(stream.dict(), "Subtype") == "Form" {
            return self.draw_form(&stream, outer);
        }
        let bounds = self.image_area();
        if !bounds.is_empty() {
            let ink = self
                .state
                .fill
                .paint
                .colour
                .map_or(0.0, |[red, green, blue]| (red + green + blue) / 3.0);
            self.add_image_shape(None, Some(self.marks.images.len()));
            self.marks.images.push(PlacedImage {
                stream,
                placement: self.state.to_page,
                bounds,
                ink,
            });
        }
        Ok(())
    }

    pub fn draw_form(&mut self, form: &Stream<'a>, outer: &Resources<'a>) -> Result<()> {
        // Only a form that draws itself goes this deep.
        if self.form_depth == MAX_FORM_DEPTH {
            return Err(DocumentError::Damaged);
        }
        let instructions = self.unpack(form)?;
        let resources = form.dict().get::<Dict>("Resources");
        Work::Step.spend(resources.as_ref().map_or(0, |resources| resources.data().len()))?;
        let resources = resources.map(Resources::new);
        let matrix = form.dict().get("Matrix").map(Transform2D::from_array).unwrap_or_default();
        let before = (self.state.clone(), self.section);
        let to_page = matrix.then(&self.state.to_page);
        self.state.to_page = to_page;
        if let Some(frame) = area_in(form.dict(), "BBox") {
            let ring = corners(frame).map(|corner| to_page.transform_point(corner));
            self.state.clip.narrow(Outline::of(&[ring], false));
        }
        if form.dict().contains_key("Group") {
            self.state.group = self.state.as_laid(self.state.fill.paint);
            (self.state.fill.paint.opacity, self.state.stroke.paint.opacity) = (1.0, 1.0);
        }
        self.form_depth += 1;
        let outcome = self.run(&instructions, resources.as_ref().unwrap_or(outer));
        self.form_depth -= 1;
        (self.state, self.section) = before;
        outcome
    }
}

impl<'a> GraphicsState<'a> {
    /// An operator in capitals is about strokes.
    fn brush(&mut self, operator: &[u8]) -> &mut Brush<'a> {
        if operator[0].is_ascii_uppercase() { &mut self.stroke } else { &mut self.fill }
    }

    fn apply_settings(&mut self, settings: &Dict) {
        let mode = settings.get::<Name>("BM");
        for (paint, key) in [(&mut self.fill.paint, "ca"), (&mut self.stroke.paint, "CA")] {
            paint.opacity = settings.get(key).unwrap_or(paint.opacity);
            if let Some(mode) = &mode {
                paint.multiplies = !matches!(mode.as_str(), "Normal" | "Compatible");
            }
        }
        self.line_width = settings.get("LW").unwrap_or(self.line_width);
        if settings.contains_key("SMask") {
            self.is_masked = settings.get::<Dict>("SMask").is_some();
        }
    }

    /// Returns the paint as it reaches the page.
    fn as_laid(&self, paint: Paint) -> Paint {
        Paint {
            colour: paint.colour.filter(|_| !self.is_masked),
            opacity: paint.opacity * self.group.opacity,
            multiplies: paint.multiplies || self.group.multiplies,
        }
    }

    /// Returns `None` for invisible text.
    fn text_paint(&self) -> Option<Paint> {
        let (fill, stroke) = (self.fill.paint, self.stroke.paint);
        let paint = self.as_laid(match self.text.render_mode % 4 {
            0 => fill,
            1 => stroke,
            2 if fill == stroke => fill,
            2 => Paint { colour: None, opacity: fill.opacity.max(stroke.opacity), ..fill },
            _ => return None,
        });
        (paint.opacity >= LEAST_OPACITY).then_some(paint)
    }
}

/// Returns the area that two strokes cross out, if they are about its two diagonals.
fn crossed_out(first: [Point; 2], second: [Point; 2]) -> Option<Area> {
    let slope = |[from, to]: [Point; 2]| (to.x - from.x) * (to.y - from.y);
    let shared = Area::from_points(first).intersection(&Area::from_points(second))?;
    let larger = slope(first).abs().max(slope(second).abs());
    (slope(first) * slope(second) < 0.0 && shared.area() > larger / 2.0).then_some(shared)
}

fn shorter_side(area: Area) -> f64 {
    area.width().min(area.height())
}

pub fn area_in(dict: &Dict, key: &str) -> Option<Area> {
    let [left, bottom, right, top] = dict.get::<[f64; 4]>(key)?;
    Some(Area::from_points([point2(left, bottom), point2(right, top)]))
}

pub fn number(object: &Object) -> Option<f64> {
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
    render_mode: u8,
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
            (b"Tr", &[mode]) => self.render_mode = mode as u8,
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

    /// Places one glyph on the page, and moves the pen past it. Also returns whether it is tiny.
    fn place(&mut self, font: &PdfFont, code: u32, to_page: Transform2D<f64>) -> (TextSpan, bool) {
        let to_page = self.pen.then(&to_page);
        let on_page = |x, y| to_page.transform_point(point2(x, self.rise + y));
        let width = font.width(code) * self.size;
        let (origin, end) = (on_page(0.0, 0.0), on_page(width * self.stretch, 0.0));
        let (along, up) = (on_page(self.size, 0.0) - origin, on_page(0.0, self.size) - origin);
        let is_space = font.code_length == 1 && code == 32;
        let word_spacing = if is_space { self.word_spacing } else { 0.0 };
        self.advance(width + self.character_spacing + word_spacing);

        let turns = (along.y.atan2(along.x) / FRAC_PI_2).round().rem_euclid(4.0) as u8;
        let ((left, baseline), right) = (turned(origin, turns).to_tuple(), turned(end, turns).x);
        let text = font.text(code).unwrap_or_else(|| char::REPLACEMENT_CHARACTER.to_string());
        // A bitmap font's size can be any number, but its widths are true.
        let is_tiny = up.length().min(along.length() * self.stretch.abs()).max(right - left) < TINY;
        let size = up.length().max(1.0);
        (TextSpan { text, turns, left, right, baseline, size, origin, is_added: false }, is_tiny)
    }
}
