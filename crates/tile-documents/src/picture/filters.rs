//! The few filters that run over whole pictures. `imageproc` has them in general forms, which take
//! several times as long as decoding the photo. The tests compare the two.

use std::iter;
use std::sync::LazyLock;

use image::GrayImage;
use imageproc::geometric_transformations::Projection;

/// Returns the picture at half its width and height.
pub fn halved(picture: &GrayImage) -> GrayImage {
    let (width, height) = (picture.width() / 2, picture.height() / 2);
    let mut pixels = Vec::with_capacity(width as usize * height as usize);
    for rows in picture.as_raw().chunks_exact(2 * picture.width() as usize) {
        let (upper, lower) = rows.split_at(picture.width() as usize);
        let squares = upper.as_chunks::<2>().0.iter().zip(lower.as_chunks::<2>().0);
        let mean = |(&[a, b], &[c, d]): (&[u8; 2], &[u8; 2])| {
            ((u16::from(a) + u16::from(b) + u16::from(c) + u16::from(d) + 2) / 4) as u8
        };
        pixels.extend(squares.map(mean));
    }
    GrayImage::from_raw(width, height, pixels).expect("each square gave one pixel")
}

/// Returns a new picture. `source` takes each new pixel to the point of the old picture that it shows.
/// What lies outside the old picture is black.
pub fn warped(picture: &GrayImage, source: Projection, width: u32, height: u32) -> GrayImage {
    const SPAN: u32 = 8;
    // Points are in 65,536ths of a pixel, and `source` is taken to be linear within a span.
    let point = |x: u32, y: u32| {
        let (x, y) = source * (x as f32, y as f32);
        [x, y].map(|at| (at.clamp(-1e6, 1e6) * 65_536.0) as i64)
    };
    let (old, columns) = (picture.as_raw(), picture.width() as usize);
    let interpolated = |[x, y]: [i64; 2]| {
        let (column, row) = (usize::try_from(x >> 16).ok()?, usize::try_from(y >> 16).ok()?);
        let square = old.get(row * columns + column..)?.get(..columns + 2)?;
        let mix = |a: i64, b: i64, at: i64| (a << 8) + (b - a) * (at >> 8 & 255);
        let [upper, lower] =
            [0, columns].map(|at| mix(square[at].into(), square[at + 1].into(), x));
        (column + 1 < columns).then_some((mix(upper, lower, y) >> 16) as u8)
    };
    let mut result = GrayImage::new(width, height);
    for (y, row) in (0..).zip(result.chunks_exact_mut(width as usize)) {
        for (x, span) in (0..).step_by(SPAN as usize).zip(row.chunks_mut(SPAN as usize)) {
            let (mut at, end) = (point(x, y), point(x + SPAN, y));
            let step = [0, 1].map(|axis| (end[axis] - at[axis]) / i64::from(SPAN));
            for pixel in span {
                *pixel = interpolated(at).unwrap_or(0);
                at = [at[0] + step[0], at[1] + step[1]];
            }
        }
    }
    result
}

/// Each pixel becomes the greatest within `across` columns and `down` rows of it.
pub fn dilated(picture: &GrayImage, across: usize, down: usize) -> GrayImage {
    spread(picture, across, down, u8::max)
}

/// Each pixel becomes the least within `across` columns and `down` rows of it.
pub fn eroded(picture: &GrayImage, across: usize, down: usize) -> GrayImage {
    spread(picture, across, down, u8::min)
}

fn spread(
    picture: &GrayImage,
    across: usize,
    down: usize,
    choose: impl Fn(u8, u8) -> u8 + Copy,
) -> GrayImage {
    let width = picture.width() as usize;
    let mut result = picture.clone();
    let mut before = Vec::new();
    // Each pass doubles the radius at most, so that it leaves no gap, even at an edge.
    let steps = |radius: usize| {
        let mut reached = 0;
        iter::from_fn(move || {
            let step = (reached + 1).min(radius - reached);
            reached += step;
            (step > 0).then_some(step)
        })
    };
    let row_passes = steps(across).map(|step| (width, step));
    let column_passes = steps(down).map(|step| (picture.len(), step * width));
    for (span, shift) in row_passes.chain(column_passes).filter(|(span, shift)| shift < span) {
        before.clone_from(result.as_raw());
        for (new, old) in result.chunks_exact_mut(span).zip(before.chunks_exact(span)) {
            for (pixel, &earlier) in new[shift..].iter_mut().zip(old) {
                *pixel = choose(*pixel, earlier);
            }
            for (pixel, &later) in new.iter_mut().zip(&old[shift..]) {
                *pixel = choose(*pixel, later);
            }
        }
    }
    result
}

/// Returns how much darker each pixel is than the paper around it, from 0 to 255. Marks more than twice
/// `radius` wide count as paper, and so shadows vanish.
pub fn darkness(picture: &GrayImage, radius: usize) -> GrayImage {
    static INVERSES: LazyLock<[u16; 256]> =
        LazyLock::new(|| std::array::from_fn(|paper| (65_535 / paper.max(1)) as u16));
    let mut result = eroded(&dilated(picture, radius, radius), radius, radius);
    for (paper, &grey) in result.iter_mut().zip(picture.iter()) {
        *paper = ((u16::from(*paper - grey) * INVERSES[usize::from(*paper)]) >> 8) as u8;
    }
    result
}

#[cfg(test)]
mod tests {
    use imageproc::geometric_transformations::{Border, Interpolation, warp};
    use imageproc::morphology::{Mask, grayscale_dilate, grayscale_erode};
    use tile_core::sampling::SeededRng;

    use super::*;

    #[test]
    fn the_warp_agrees_with_the_general_one() {
        let picture = GrayImage::from_fn(60, 60, |x, y| [(x * x / 30 + 2 * y) as u8].into());
        let source = Projection::translate(20.3, 4.6) * Projection::rotate(0.4);
        let black = Border::Constant([0].into());
        let general = warp(&picture, source.invert(), Interpolation::Bilinear, black);
        for (x, y, pixel) in warped(&picture, source, 29, 30).enumerate_pixels() {
            assert!(pixel[0].abs_diff(general[(x, y)][0]) <= 2, "at {x}, {y}");
        }
    }

    #[test]
    fn the_filters_agree_with_the_general_ones() {
        let mut rng = SeededRng::new(1);
        for (width, height, radius) in [(40, 31, 1), (40, 31, 6), (33, 50, 12), (3, 2, 5)] {
            let picture = GrayImage::from_fn(width, height, |_, _| [rng.bits() as u8].into());
            let (mask, radius) = (Mask::square(radius), usize::from(radius));
            assert_eq!(dilated(&picture, radius, radius), grayscale_dilate(&picture, &mask));
            assert_eq!(eroded(&picture, radius, radius), grayscale_erode(&picture, &mask));
        }
    }
}
