//! Paints a page's images on one canvas.
//!
//! A scan need not be one upright image. It may lie sideways, come in strips, or be a coarse
//! background under a fine stencil of the ink, as copiers make it.

use std::ops::Range;

use hayro_syntax::object::Stream;
use image::{GrayImage, Luma};

use super::geometry::{Affine, Area, Point};
use super::marks::PlacedImage;
use super::samples;
use crate::document::error::{DocumentError, Limit, Work};

/// An image under this share of the largest, such as a logo, does not set the resolution.
const LEAST_SHARE: f64 = 0.05;
/// This bounds the work for one page, in pixels decoded and painted.
const MAX_WORK: f64 = 6.0 * Limit::Pixels.most() as f64;

struct Canvas {
    covered: Area,
    width: f64,
    height: f64,
    /// How many pixels are decoded, and how many are painted.
    decoded: f64,
    painted: f64,
}

pub fn pixels_to_paint(images: &[PlacedImage]) -> Result<usize, DocumentError> {
    Ok(canvas_for(images)?.map_or(0, |canvas| canvas.decoded.max(canvas.painted) as usize))
}

fn canvas_for(images: &[PlacedImage]) -> Result<Option<Canvas>, DocumentError> {
    let Some(covered) = images.iter().map(|image| image.area).reduce(Area::union) else {
        return Ok(None);
    };
    let largest = images.iter().map(|image| image.area.size()).fold(0.0, f64::max);
    let significant = images.iter().filter(|image| image.area.size() >= LEAST_SHARE * largest);
    let finest = significant.map(pixels_per_point).fold(0.0, f64::max);
    let scale = finest.min((Limit::Pixels.most() as f64 / covered.size()).sqrt());
    let [width, height] =
        [covered.width(), covered.height()].map(|side| (side * scale).round().max(1.0));
    let decoded: f64 = images.iter().map(|image| pixels(&image.stream)).sum();
    let painted: f64 = images.iter().map(|image| image.area.size() * scale * scale).sum();
    let is_too_large = |image: &PlacedImage| pixels(&image.stream) > Limit::Pixels.most() as f64;
    if images.iter().any(is_too_large) || decoded + painted + width * height > MAX_WORK {
        return Err(DocumentError::PastLimit(Limit::Pixels));
    }
    Ok(Some(Canvas { covered, width, height, decoded, painted: painted.max(width * height) }))
}

pub fn paint(images: &[PlacedImage]) -> Result<Option<GrayImage>, DocumentError> {
    let Some(Canvas { covered, width, height, decoded, painted }) = canvas_for(images)? else {
        return Ok(None);
    };
    // Each image is counted when it is decoded.
    Work::Pixel.spend((painted - decoded) as usize)?;
    let mut canvas = GrayImage::from_pixel(width as u32, height as u32, Luma([255]));
    let (across, down) = (covered.width() / width, covered.height() / height);
    let to_page = Affine([across, 0.0, 0.0, down, covered.left, covered.top]);
    for image in images {
        paint_one(&mut canvas, to_page, image)?;
    }
    Ok(Some(canvas))
}

fn pixels(image: &Stream) -> f64 {
    let (width, height) = samples::dimensions(image.dict());
    f64::from(width) * f64::from(height)
}

fn pixels_per_point(image: &PlacedImage) -> f64 {
    let of_mask = mask_of(&image.stream).map_or(0.0, |mask| pixels(&mask));
    (pixels(&image.stream).max(of_mask) / image.placement.determinant().abs()).sqrt()
}

fn mask_of<'a>(image: &Stream<'a>) -> Option<Stream<'a>> {
    image.dict().get("SMask").or_else(|| image.dict().get("Mask"))
}

/// How opaque each pixel is. A stencil paints where it is dark, and a soft mask where it is light.
fn opacity(mask: &Stream) -> Result<GrayImage, DocumentError> {
    let mut opacity = samples::decode(mask)?;
    if samples::is_stencil(mask.dict()) {
        image::imageops::invert(&mut opacity);
    }
    Ok(opacity)
}

fn paint_one(
    canvas: &mut GrayImage,
    to_page: Affine,
    image: &PlacedImage,
) -> Result<(), DocumentError> {
    let (greys, mask) = if samples::is_stencil(image.stream.dict()) {
        let ink = GrayImage::from_pixel(1, 1, Luma([(image.ink * 255.0) as u8]));
        (ink, Some(opacity(&image.stream)?))
    } else {
        let mask = mask_of(&image.stream).map(|mask| opacity(&mask)).transpose()?;
        (samples::decode(&image.stream)?, mask)
    };
    let Area { left, top, .. } = image.area;
    let shown = [left, top, image.area.width(), image.area.height()];
    let bounds = Area::of_rectangle(shown, to_page.inverse());
    let to_image = to_page.then(image.placement.inverse());
    for y in pixel_range(bounds.top, bounds.bottom, canvas.height()) {
        for x in pixel_range(bounds.left, bounds.right, canvas.width()) {
            let point = to_image.apply((f64::from(x) + 0.5, f64::from(y) + 0.5));
            let Some(grey) = value_at(&greys, point) else { continue };
            let cover = mask.as_ref().and_then(|mask| value_at(mask, point)).unwrap_or(255);
            let Luma([below]) = canvas.get_pixel_mut(x, y);
            *below = ((grey * cover + u32::from(*below) * (255 - cover)) / 255) as u8;
        }
    }
    Ok(())
}

fn pixel_range(from: f64, to: f64, size: u32) -> Range<u32> {
    from.round() as u32..(to.round() as u32).min(size)
}

/// The pixel at a point of the unit square, whose y runs up.
fn value_at(image: &GrayImage, (x, y): Point) -> Option<u32> {
    if x < 0.0 || y > 1.0 {
        return None;
    }
    let (column, row) = (x * f64::from(image.width()), (1.0 - y) * f64::from(image.height()));
    image.get_pixel_checked(column as u32, row as u32).map(|pixel| u32::from(pixel[0]))
}
