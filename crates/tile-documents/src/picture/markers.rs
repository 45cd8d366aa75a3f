//! Finds the corner markers, which tell where a page lies in a picture.

use image::GrayImage;
use imageproc::contours::{BorderType, find_contours};
use imageproc::geometric_transformations::Projection;
use imageproc::geometry::{contour_area, min_area_rect};
use imageproc::point::Point;
use tile_core::guard;

use super::printed::MARKERS;

/// In pixels.
const LEAST_AREA: f64 = 100.0;
/// A marker fills this share of the smallest rectangle around it. Perspective makes that less than 1.
const LEAST_FILLED_SHARE: f64 = 0.72;
/// Only the largest of each kind are tried, which is enough for two pages in one picture.
const MAX_SOLID: usize = 4;
const MAX_HOLLOW: usize = 9;
/// A marker's area may differ by this factor from what the page's place predicts.
const MAX_AREA_ERROR: f32 = 1.7;
const MAX_PLACES: usize = 8;
/// The steps of work for each point of an outline.
const STEPS_PER_POINT: u64 = 8;

#[derive(Clone, Copy)]
struct Marker {
    centre: (f32, f32),
    area: f32,
    is_solid: bool,
}

/// Returns the places where a page may lie in a mask of dark pixels, the likeliest first. A place takes
/// millimetres on the page to pixels.
pub fn possible_places(dark: &GrayImage) -> Vec<Projection> {
    let contours = find_contours::<i32>(dark);
    guard::spend(contours.iter().map(|it| STEPS_PER_POINT * it.points.len() as u64).sum());
    let outlines = contours.iter().filter(|contour| contour.border_type == BorderType::Outer);
    let mut markers = Vec::from_iter(outlines.filter_map(|outline| marker(&outline.points, dark)));
    markers.sort_by(|a, b| b.area.total_cmp(&a.area));
    let (solid, mut hollow): (Vec<_>, Vec<_>) = markers.iter().partition(|marker| marker.is_solid);
    hollow.truncate(MAX_HOLLOW);
    let mut places = Vec::new();
    for &first in solid.iter().take(MAX_SOLID) {
        for &second in &hollow {
            for &third in &hollow {
                places
                    .extend(hollow.iter().filter_map(|&last| place([first, second, third, last])));
            }
        }
    }
    places.sort_by(|a, b| a.0.total_cmp(&b.0));
    places.into_iter().take(MAX_PLACES).map(|(_, place)| place).collect()
}

fn marker(outline: &[Point<i32>], dark: &GrayImage) -> Option<Marker> {
    let area = contour_area(outline);
    // The desk shows in a photo's corners as dark shapes like markers.
    let (right, bottom) = (dark.width() as i32 - 1, dark.height() as i32 - 1);
    let is_inside =
        |point: &Point<i32>| (1..right).contains(&point.x) && (1..bottom).contains(&point.y);
    if area < LEAST_AREA || !outline.iter().all(is_inside) {
        return None;
    }
    let rectangle = min_area_rect(outline);
    if area < LEAST_FILLED_SHARE * contour_area(&rectangle) {
        return None;
    }
    let [first, second, third, fourth] = rectangle.map(|point| (point.x as f32, point.y as f32));
    let centre = ((first.0 + third.0) / 2.0, (first.1 + third.1) / 2.0);
    // Counts among the eight points at this share of a side from the centre.
    let dark_points_at = |distance: f32| {
        let directions = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
        let is_dark = |&(across, down): &(i8, i8)| {
            let (across, down) = (f32::from(across) * distance, f32::from(down) * distance);
            let x = centre.0 + across * (second.0 - first.0) + down * (fourth.0 - first.0);
            let y = centre.1 + across * (second.1 - first.1) + down * (fourth.1 - first.1);
            dark.get_pixel_checked(x.round() as u32, y.round() as u32).is_some_and(|dot| dot[0] > 0)
        };
        directions.into_iter().filter(is_dark).count()
    };
    let is_solid = match (dark_points_at(0.08), dark_points_at(0.33)) {
        (7.., 7..) => true,
        (..=1, 6..) => false,
        _ => return None,
    };
    Some(Marker { centre, area: area as f32, is_solid })
}

/// Returns how badly the markers' areas fit the place with these corners, and that place. The
/// corners may run either way round, as in a mirrored photo.
fn place(markers: [Marker; 4]) -> Option<(f32, Projection)> {
    let centres = markers.map(|marker| marker.centre);
    let turns =
        [0, 1, 2, 3].map(|at| turn(centres[at], centres[(at + 1) % 4], centres[(at + 2) % 4]));
    let is_convex = turns.iter().all(|turn| turn * turns[0] > 0.0);
    if !is_convex {
        return None;
    }
    let place = Projection::from_control_points(MARKERS.map(|it| it.center().into()), centres)?;
    let errors = MARKERS.iter().zip(markers).map(|(printed, found)| {
        let ((left, top), (right, bottom)) = (printed.min().into(), printed.max().into());
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
        let [a, b, c, d] = corners.map(|corner| place * corner);
        let predicted = (turn(a, b, c) + turn(c, d, a)).abs() / 2.0;
        (predicted / found.area).max(found.area / predicted)
    });
    let error = errors.fold(1.0, f32::max);
    (error <= MAX_AREA_ERROR).then_some((error, place))
}

/// Returns twice the triangle's area, with a sign that tells which way its corners turn.
fn turn(a: (f32, f32), b: (f32, f32), c: (f32, f32)) -> f32 {
    (b.0 - a.0) * (c.1 - b.1) - (b.1 - a.1) * (c.0 - b.0)
}
