//! Prints a worksheet, writes on it and photographs it, all from a seed.

use std::f32::consts::{PI, TAU};
use std::io::Write;

use image::codecs::jpeg::JpegEncoder;
use image::{GrayImage, Luma, RgbImage};
use imageproc::geometric_transformations::{Border, Interpolation, Projection, warp_into_with};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use regex_lite::Regex;

const PIXELS_PER_MM: f32 = 7.0;
const A4: Point = (210.0, 297.0);
/// Where a browser puts the worksheet's frame.
const PRINT_MARGIN: f32 = 12.0;
const CELL: f32 = 12.0;

pub type Point = (f32, f32);
pub type Random = Xoshiro256PlusPlus;

pub fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// One person's digits: for each from 0 to 9, some ways to write it. A way is the points that the
/// pen touches, centred on the origin, with a longer side of 1.
#[derive(serde::Deserialize)]
pub struct Hand(pub Vec<Vec<Vec<Point>>>);

impl Hand {
    /// Plain digits that the network was not trained on.
    pub fn neat() -> Hand {
        // Each pair of figures is a corner, on a grid that is 6 wide and 9 high.
        let digits = [
            "30 11 03 06 18 39 58 66 63 51 30",
            "30 39",
            "02 10 40 52 54 09 69",
            "01 20 50 52 24 55 67 58 39 08",
            "10 05 65, 41 49",
            "60 10 04 33 54 66 58 39 08",
            "40 12 05 08 29 49 57 55 35 07",
            "00 60 29",
            "34 12 10 50 52 34 07 19 49 57 34",
            "52 30 11 02 14 34 52 55 49",
        ];
        let corner = |figures: &str| {
            let figure = |index: usize| f32::from(figures.as_bytes()[index] - b'0');
            ((figure(0) - 3.0) / 9.0, (figure(1) - 4.5) / 9.0)
        };
        let stroke = |corners: &str| through(&Vec::from_iter(corners.split(' ').map(corner)), 0.02);
        Hand(digits.map(|strokes| vec![strokes.split(", ").flat_map(stroke).collect()]).into())
    }
}

/// Points on straight lines through the corners, at most `spacing` apart.
fn through(corners: &[Point], spacing: f32) -> Vec<Point> {
    let side = |ends: &[Point]| {
        let (from, dx, dy) = (ends[0], ends[1].0 - ends[0].0, ends[1].1 - ends[0].1);
        let count = (dx.hypot(dy) / spacing).ceil();
        let shares = (0..=count as u32).map(move |step| step as f32 / count);
        shares.map(move |share| (from.0 + dx * share, from.1 + dy * share))
    };
    corners.windows(2).flat_map(side).collect()
}

/// A printed page, with someone's pen. Places are in millimetres, as in the page's SVG.
#[derive(Clone)]
pub struct Paper {
    printed: GrayImage,
    ink: GrayImage,
    /// The top left corner of each grid that can be written in.
    grids: Vec<Point>,
    no_path_box: Option<Point>,
    random: Random,
    pen_width: f32,
    /// The share of the light that the ink takes.
    pub pen_darkness: f32,
    digit_height: f32,
}

/// The indices of a case's pages in `judge worksheet`'s file.
pub fn pages_of(html: &str, id: &str) -> Vec<usize> {
    let (pages, label) = (html.split("<svg").skip(1).enumerate(), tile_core::worksheet::label(id));
    pages.filter(|(_, svg)| svg.contains(&label)).map(|(index, _)| index).collect()
}

impl Paper {
    /// Prints the page with this index in `judge worksheet`'s file, without its text.
    pub fn print(html: &str, page: usize, seed: u64) -> Paper {
        let svg = html.split("<svg").nth(page + 1).expect("the file has that page");
        let pixels = |length: f32| (length * PIXELS_PER_MM) as u32;
        let mut random = seeded(seed);
        let mut paper = Paper {
            printed: GrayImage::from_pixel(pixels(A4.0), pixels(A4.1), Luma([255])),
            ink: GrayImage::new(pixels(A4.0), pixels(A4.1)),
            grids: Vec::new(),
            no_path_box: None,
            pen_width: random.random_range(0.3..0.6),
            pen_darkness: random.random_range(0.45..0.85),
            digit_height: random.random_range(4.5..7.5),
            random,
        };
        let path = Regex::new(r##"fill="#(..)[^"]*" d="([^"]*)""##).unwrap();
        let rectangle = Regex::new(r"M(\S+) ([^h]+)h([^v]+)v([^h]+)h").unwrap();
        for path in path.captures_iter(svg) {
            let grey = u8::from_str_radix(&path[1], 16).unwrap().max(25);
            let areas = rectangle.captures_iter(&path[2]).map(|found| found.extract::<4>().1);
            let areas = Vec::from_iter(areas.map(|area| area.map(|text| text.parse().unwrap())));
            areas.iter().for_each(|&area| paper.fill(area, grey));
            if let [[left, top, ..], _, _, _] = areas[..] {
                paper.no_path_box = Some((left, top));
            }
        }
        let label = Regex::new(r#"x="([^"]+)" y="([^"]+)"[^>]*>(?:Step \d+|第 \d+ 步)<"#).unwrap();
        let below = |[x, y]: [&str; 2]| (x.parse().unwrap(), y.parse::<f32>().unwrap() + 3.0);
        paper.grids = label.captures_iter(svg).map(|found| below(found.extract().1)).collect();
        paper
    }

    /// Paints over the print, within a left, top, width and height.
    pub fn fill(&mut self, [left, top, width, height]: [f32; 4], grey: u8) {
        let (from, to) = (in_pixels((left, top)), in_pixels((left + width, top + height)));
        let covered = |at: u32, from: f32, to: f32| to.min(at as f32 + 1.0) - from.max(at as f32);
        for y in from.1 as u32..to.1.ceil() as u32 {
            for x in from.0 as u32..to.0.ceil() as u32 {
                let share = covered(x, from.0, to.0) * covered(y, from.1, to.1);
                let old = f32::from(self.printed[(x, y)][0]);
                let full = if grey == 255 { 255.0 } else { f32::from(grey) - 255.0 };
                self.printed[(x, y)][0] =
                    (old + share * full).max(grey.min(old as u8).into()) as u8;
            }
        }
    }

    pub fn grids(&self) -> usize {
        self.grids.len()
    }

    /// Writes a square board's tiles in a grid. The blank stays empty, unless `writes_zero`.
    pub fn write_board(&mut self, grid: usize, tiles: &[u8], hand: &Hand, writes_zero: bool) {
        let (side, (left, top)) = (tiles.len().isqrt(), self.grids[grid]);
        for (cell, &tile) in tiles.iter().enumerate().filter(|&(_, &tile)| tile > 0 || writes_zero)
        {
            let mut middle =
                |index: usize| (index as f32 + 0.5) * CELL + 0.8 * bell(&mut self.random);
            let centre = (left + middle(cell % side), top + middle(cell / side));
            self.write_number(tile, centre, hand);
        }
    }

    fn write_number(&mut self, number: u8, centre: Point, hand: &Hand) {
        let (mut points, mut right) = (Vec::new(), 0.0);
        let narrowing = if number < 10 { 1.0 } else { 0.8 };
        for digit in number.to_string().bytes() {
            let ways = &hand.0[usize::from(digit - b'0')];
            let way = &ways[self.random.random_range(0..ways.len())];
            let height = self.digit_height * self.random.random_range(0.9..1.1);
            let slant = 0.07 * bell(&mut self.random);
            let xs = way.iter().map(|(x, y)| (x * narrowing - y * slant) * height);
            let gap = if points.is_empty() { 0.0 } else { self.random.random_range(0.7..2.0) };
            let shift = right + gap - xs.clone().fold(0.0, f32::min);
            right = shift + xs.clone().fold(0.0, f32::max);
            points.extend(xs.zip(way).map(|(x, (_, y))| (x + shift, y * height)));
        }
        self.touch(points.iter().map(|(x, y)| (centre.0 + x - right / 2.0, centre.1 + y)));
    }

    /// Draws a line through corners that are measured from a grid's top left.
    pub fn draw_line(&mut self, grid: usize, corners: &[Point]) {
        self.draw_from(self.grids[grid], corners);
    }

    pub fn draw_in_no_path_box(&mut self, corners: &[Point]) {
        self.draw_from(self.no_path_box.expect("the page has the box"), corners);
    }

    fn draw_from(&mut self, (left, top): Point, corners: &[Point]) {
        self.touch(through(corners, 0.1).into_iter().map(|(x, y)| (left + x, top + y)));
    }

    fn touch(&mut self, points: impl Iterator<Item = Point>) {
        let radius = self.pen_width * PIXELS_PER_MM / 2.0;
        let around = |at: f32| (at - radius - 1.0) as u32..=(at + radius + 1.0) as u32;
        for (x, y) in points.map(in_pixels) {
            let pressure = 0.85 + 0.15 * (x * 0.21).sin() * (y * 0.17).cos();
            for row in around(y) {
                for column in around(x) {
                    let distance = (column as f32 + 0.5 - x).hypot(row as f32 + 0.5 - y);
                    let covered = (radius + 0.5 - distance).clamp(0.0, 1.0);
                    let pixel = &mut self.ink[(column, row)][0];
                    *pixel = (*pixel).max((255.0 * covered * pressure * self.pen_darkness) as u8);
                }
            }
        }
    }

    /// The page as a scanner sees it, at 178 dots to the inch.
    pub fn flat(&self) -> GrayImage {
        let mut page = self.printed.clone();
        for (pixel, &ink) in page.iter_mut().zip(self.ink.iter()) {
            *pixel = (u16::from(*pixel) * u16::from(255 - ink) / 255) as u8;
        }
        page
    }

    /// A JPEG of the page on a desk, turned by an angle in degrees, with perspective, curl, uneven
    /// light, a shadow, blur and noise. Upright, the photo is `height` pixels high.
    pub fn photograph(&mut self, height: u32, degrees: f32) -> Vec<u8> {
        let view = self.in_perspective(height, degrees.to_radians());
        let random = &mut self.random;
        let blur = random.random_range(0.5..1.3) * (height as f32 / 2000.0).max(0.7);
        let view = image::imageops::blur(&view, blur);
        let (width, height) = (view.width() as f32, view.height() as f32);
        let shadow_centre = (random.random_range(0.0..width), random.random_range(0.0..height));
        let shadow_radius = random.random_range(0.15..0.4) * height;
        let shadow_edge = random.random_range(0.01..0.1) * height;
        let (shadow, fading) = (random.random_range(0.0..0.45), random.random_range(0.0..0.2));
        let noise = random.random_range(1.5..4.0);
        let photo = RgbImage::from_fn(view.width(), view.height(), |x, y| {
            let (dx, dy) = (x as f32 - shadow_centre.0, y as f32 - shadow_centre.1);
            let inside =
                ((shadow_radius - (dx * dx + dy * dy).sqrt()) / shadow_edge).clamp(0.0, 1.0);
            let light = (1.0 - shadow * inside) * (1.0 - fading * y as f32 / height);
            let grey = f32::from(view[(x, y)][0]) * light + noise * bell(random);
            [0.96, 0.93, 0.88].map(|tint| (grey * tint) as u8).into()
        });
        let mut jpeg = Vec::new();
        let quality = random.random_range(65..80);
        JpegEncoder::new_with_quality(&mut jpeg, quality).encode_image(&photo).unwrap();
        jpeg
    }

    fn in_perspective(&mut self, height: u32, angle: f32) -> GrayImage {
        let (page, random) = (self.flat(), &mut self.random);
        let (long, short) = (height as f32, height as f32 * 0.75);
        let (sin, cos) = (angle.sin().abs(), angle.cos().abs());
        let size = ((short * cos + long * sin).round(), (short * sin + long * cos).round());
        let units = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
        let mut jitter = || random.random_range(-0.045..0.045);
        let corners = units.map(|(x, y): Point| {
            (((x - 0.5) * 0.85 + jitter()) * short, ((y - 0.5) * 0.9 + jitter()) * long)
        });
        let on_page = units.map(|(x, y)| (x * page.width() as f32, y * page.height() as f32));
        let to_page = Projection::from_control_points(corners, on_page).unwrap()
            * Projection::rotate(-angle)
            * Projection::translate(-size.0 / 2.0, -size.1 / 2.0);

        // The paper bends both ways, by up to a millimetre or so.
        let mut bend = |length: u32, most: f32| {
            let (depth, phase) = (random.random_range(0.0..most), random.random_range(0.0..TAU));
            let wave = |at: u32| (phase + 1.5 * PI * at as f32 / length as f32).sin();
            Vec::from_iter((0..length).map(|at| depth * PIXELS_PER_MM * wave(at)))
        };
        let (down, across) = (bend(page.width(), 1.2), bend(page.height(), 0.6));
        let source = |x: f32, y: f32| {
            let (x, y) = to_page * (x, y);
            (x + across.get(y as usize).unwrap_or(&0.0), y + down.get(x as usize).unwrap_or(&0.0))
        };
        let desk = Border::Constant(Luma([random.random_range(40..170)]));
        let mut view = GrayImage::new(size.0 as u32, size.1 as u32);
        warp_into_with(&page, source, Interpolation::Bilinear, desk, &mut view);
        view
    }
}

fn in_pixels((x, y): Point) -> Point {
    ((x + PRINT_MARGIN) * PIXELS_PER_MM, (y + PRINT_MARGIN) * PIXELS_PER_MM)
}

/// Nearly normal, with a deviation of 1.
fn bell(random: &mut Random) -> f32 {
    let sum: u16 = random.random::<u32>().to_le_bytes().map(u16::from).iter().sum();
    (f32::from(sum) - 510.0) / 147.8
}

pub fn jpeg(page: &GrayImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, 80).encode_image(page).unwrap();
    bytes
}

/// A PDF as a copier makes it, with one grey JPEG from [`Paper::flat`] on each page.
pub fn scanned_pdf(jpegs: &[Vec<u8>]) -> Vec<u8> {
    let (width, height) = ((A4.0 * PIXELS_PER_MM) as u32, (A4.1 * PIXELS_PER_MM) as u32);
    let stream = |keys: &str, data: &[u8]| {
        [format!("<< {keys} /Length {} >>\nstream\n", data.len()).as_bytes(), data, b"\nendstream"]
            .concat()
    };
    let pages = String::from_iter((0..jpegs.len()).map(|page| format!("{} 0 R ", 4 + 2 * page)));
    let mut objects = vec![
        b"<< /Type /Catalog /Pages 2 0 R >>".to_vec(),
        format!("<< /Type /Pages /Kids [{pages}] /Count {} >>", jpegs.len()).into_bytes(),
        stream("", b"595 0 0 842 0 0 cm /Scan Do"),
    ];
    for jpeg in jpegs {
        let page = format!(
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 3 0 R \
             /Resources << /XObject << /Scan {} 0 R >> >> >>",
            objects.len() + 2
        );
        let keys = format!(
            "/Type /XObject /Subtype /Image /Width {width} /Height {height} \
             /ColorSpace /DeviceGray /BitsPerComponent 8 /Filter /DCTDecode"
        );
        objects.extend([page.into_bytes(), stream(&keys, jpeg)]);
    }
    let (mut pdf, mut offsets) = (b"%PDF-1.4\n".to_vec(), String::new());
    for (number, object) in (1..).zip(&objects) {
        offsets += &format!("{:010} 00000 n \n", pdf.len());
        pdf.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let (start, count) = (pdf.len(), objects.len() + 1);
    write!(pdf, "xref\n0 {count}\n0000000000 65535 f \n{offsets}").unwrap();
    write!(pdf, "trailer\n<< /Size {count} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF\n").unwrap();
    pdf
}
