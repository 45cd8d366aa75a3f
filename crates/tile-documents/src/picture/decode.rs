//! A JPEG, PNG or HEIC file's bytes to grey pixels.
//!
//! A photo's stated orientation is ignored, since the markers tell which way is up.

use std::io::Cursor;

use heifer::FileTypeResult;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use tile_core::guard::{DocumentError, Limit, Result, Work, damaged, damaged_on_panic};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// A pixel of HEIC takes as long as this many others.
const HEIC_COST: usize = 4;
/// A progressive JPEG goes over its pixels once for each scan, and usually has no more than these.
const USUAL_SCANS: usize = 12;

/// Whether a file that begins with these bytes is one that [`decode`] takes.
pub fn is_picture(bytes: &[u8]) -> bool {
    is_heic(bytes) || matches!(image::guess_format(bytes), Ok(ImageFormat::Jpeg | ImageFormat::Png))
}

fn is_heic(bytes: &[u8]) -> bool {
    use FileTypeResult::{MayBe, Supported};
    bytes.len() >= 12 && matches!(heifer::check_file_type(bytes), Supported | MayBe)
}

pub fn decode(bytes: &[u8]) -> Result<GrayImage> {
    let decode = if is_heic(bytes) { decode_heic } else { decode_jpeg_or_png };
    damaged_on_panic(|| decode(bytes).map(on_white))
}

/// Returns how many pixels a JPEG or PNG file says that it has.
pub fn stated_pixels(bytes: &[u8]) -> Option<usize> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?;
    let (width, height) = damaged_on_panic(|| reader.into_dimensions().map_err(damaged)).ok()?;
    Some((width as usize).saturating_mul(height as usize))
}

fn decode_heic(bytes: &[u8]) -> Result<DynamicImage> {
    let options = heifer::Options { max_threads: 1, max_pixels: Limit::Pixels.most() as u64 };
    let picture = heifer::decode_rgba8(bytes, &options).map_err(damaged);
    // The size is known only afterwards, and a damaged picture may have had any size.
    let pixels = picture.as_ref().map_or(Limit::Pixels.most(), |picture| picture.data.len() / 4);
    Work::Step.spend(HEIC_COST * pixels)?;
    let picture = picture?;
    let pixels = RgbaImage::from_raw(picture.width, picture.height, picture.data);
    Ok(pixels.ok_or(DocumentError::Damaged)?.into())
}

fn decode_jpeg_or_png(bytes: &[u8]) -> Result<DynamicImage> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(damaged)?;
    let decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let pixels = (width as usize).saturating_mul(height as usize);
    Limit::Pixels.check(pixels)?;
    let is_jpeg = bytes.starts_with(b"\xff\xd8");
    let scans = bytes.windows(2).filter(|marker| is_jpeg && *marker == b"\xff\xda").count();
    Work::Step.spend(pixels * (1 + scans.min(100) / USUAL_SCANS))?;
    match brightness_of_jpeg(bytes) {
        Some(brightness) => Ok(brightness.into()),
        None => DynamicImage::from_decoder(decoder).map_err(damaged),
    }
}

/// Nearly every JPEG stores its brightness apart, which is four times quicker to take than to
/// work out from its colours.
fn brightness_of_jpeg(bytes: &[u8]) -> Option<GrayImage> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::Luma);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    let pixels = decoder.decode().ok()?;
    let (width, height) =
        decoder.dimensions().filter(|(width, height)| width * height == pixels.len())?;
    GrayImage::from_raw(width as u32, height as u32, pixels)
}

/// A page that was filled in on a tablet may be saved with transparent paper.
fn on_white(picture: DynamicImage) -> GrayImage {
    if !picture.color().has_alpha() {
        return picture.into_luma8();
    }
    let picture = picture.into_luma_alpha8();
    GrayImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [grey, alpha] = picture[(x, y)].0.map(u16::from);
        [255 - ((255 - grey) * alpha / 255) as u8].into()
    })
}
