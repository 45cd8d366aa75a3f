//! The few operations that run over whole pictures. `imageproc` has them in general forms, which
//! take several times as long as decoding the photo, and which pull in a library of linear algebra.

use std::iter;
use std::sync::LazyLock;

use euclid::default::{Point2D, Transform3D};
use euclid::point2;
use image::{GrayImage, Luma};

/// A pixel's column and row.
pub type Pixel = (u32, u32);
/// A perspective map between two planes.
pub type Projection = Transform3D<f32>;

/// The steps to a pixel's neighbours, clockwise from the right.
pub const NEIGHBOURS: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

pub fn project(projection: &Projection, point: Point2D<f32>) -> Point2D<f32> {
    let image = projection.transform_point2d_homogeneous(point);
    point2(image.x, image.y) / image.w
}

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
        let point = project(&source, point2(x as f32, y as f32));
        point.to_array().map(|at| (at.clamp(-1e6, 1e6) * 65_536.0) as i64)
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

/// Returns a mask that is 255 where a pixel is above `level`, and 0 elsewhere.
pub fn above(picture: &GrayImage, level: u8) -> GrayImage {
    let mut mask = picture.clone();
    for pixel in mask.iter_mut() {
        *pixel = if *pixel > level { 255 } else { 0 };
    }
    mask
}

fn neighbour((x, y): Pixel, direction: usize) -> Pixel {
    let (across, down) = NEIGHBOURS[direction % 8];
    (x.wrapping_add_signed(across), y.wrapping_add_signed(down))
}

/// Returns each group of a mask's set pixels that touch at sides or corners. A group begins with
/// the leftmost pixel of its top row.
pub fn regions(mut mask: GrayImage) -> impl Iterator<Item = Vec<Pixel>> {
    let mut index = 0;
    iter::from_fn(move || {
        index += mask.as_raw()[index..].iter().position(|&pixel| pixel > 0)?;
        let first = (index as u32 % mask.width(), index as u32 / mask.width());
        mask[first][0] = 0;
        let (mut region, mut visited) = (vec![first], 0);
        while let Some(&pixel) = region.get(visited) {
            visited += 1;
            for (x, y) in (0..8).map(|direction| neighbour(pixel, direction)) {
                if let Some(Luma([value @ 1..=255])) = mask.get_pixel_mut_checked(x, y) {
                    *value = 0;
                    region.push((x, y));
                }
            }
        }
        Some(region)
    })
}

/// Walks once around the outside of the [region](regions) that begins with `first`.
pub fn outline(mask: &GrayImage, first: Pixel) -> Vec<Pixel> {
    let is_set = |(x, y)| mask.get_pixel_checked(x, y).is_some_and(|pixel| pixel[0] > 0);
    let (mut outline, mut pixel, mut heading) = (Vec::new(), first, 0);
    // The search for the next pixel sweeps clockwise from the previous one.
    while let Some(turned) = (heading + 5..heading + 13).find(|&to| is_set(neighbour(pixel, to))) {
        let next = neighbour(pixel, turned);
        if outline.starts_with(&[pixel, next]) {
            break;
        }
        outline.push(pixel);
        (pixel, heading) = (next, turned % 8);
    }
    outline
}

#[cfg(test)]
mod tests {
    use tile_core::sampling::SeededRng;

    use super::*;

    fn mask(rows: &[&str]) -> GrayImage {
        let pixels = rows.concat().bytes().map(|sign| u8::from(sign == b'#')).collect();
        GrayImage::from_raw(rows[0].len() as u32, rows.len() as u32, pixels).unwrap()
    }

    #[test]
    fn a_warped_slope_has_the_height_of_each_source_point() {
        let slope = GrayImage::from_fn(60, 60, |x, y| [(x + 3 * y) as u8].into());
        let source = Projection::new_2d(0.9, 0.4, -0.4, 0.9, 20.3, 4.6);
        for (x, y, pixel) in warped(&slope, source, 29, 30).enumerate_pixels() {
            let from = project(&source, point2(x as f32, y as f32));
            assert!((f32::from(pixel[0]) - from.x - 3.0 * from.y).abs() < 1.1, "at {x}, {y}");
        }
    }

    #[test]
    fn dilation_and_erosion_take_the_extremes_of_each_square() {
        let mut rng = SeededRng::new(1);
        for (width, height, radius) in [(40, 31, 1), (40, 31, 6), (33, 50, 12), (3, 2, 5)] {
            let picture = GrayImage::from_fn(width, height, |_, _| [rng.bits() as u8].into());
            let (most, least) =
                (dilated(&picture, radius, radius), eroded(&picture, radius, radius));
            for (x, y, _) in picture.enumerate_pixels() {
                let is_near = |a: u32, b: u32| a.abs_diff(b) as usize <= radius;
                let square =
                    picture.enumerate_pixels().filter(|it| is_near(it.0, x) && is_near(it.1, y));
                let square = Vec::from_iter(square.map(|(.., pixel)| pixel[0]));
                assert_eq!(square.iter().max(), Some(&most[(x, y)][0]));
                assert_eq!(square.iter().min(), Some(&least[(x, y)][0]));
            }
        }
    }

    #[test]
    fn regions_join_at_corners_and_not_across_the_edge() {
        let found = regions(mask(&[".#..#", "#.#..", "....#", "#...."]));
        let found = Vec::from_iter(found.map(|region| (region[0], region.len())));
        assert_eq!(found, [((1, 0), 3), ((4, 0), 1), ((4, 2), 1), ((0, 3), 1)]);
    }

    #[test]
    fn an_outline_skips_holes_and_passes_its_start_as_often_as_it_must() {
        let ring = outline(&mask(&["####", "#.##", "####"]), (0, 0));
        assert_eq!((ring.len(), ring.contains(&(2, 1))), (10, false));
        assert_eq!(outline(&mask(&[".#.", "#.#"]), (1, 0)), [(1, 0), (2, 1), (1, 0), (0, 1)]);
    }
}
