//! Finds the corner markers, which tell where a page lies in a picture.

use euclid::default::{Box2D, Point2D, Transform2D};
use euclid::{point2, vec2};
use image::GrayImage;
use tile_core::guard;

use super::filters::{NEIGHBOURS, Pixel, Projection, outline, project, regions};
use super::printed::MARKERS;

/// In pixels.
const LEAST_AREA: f32 = 100.0;
/// A marker fills this share of the smallest rectangle around it. Perspective makes that less than 1.
const LEAST_FILLED_SHARE: f32 = 0.72;
/// Only the largest of each kind are tried, which is enough for two pages in one picture.
const MAX_SOLID: usize = 4;
const MAX_HOLLOW: usize = 9;
/// A marker's area may differ by this factor from what the page's place predicts.
const MAX_AREA_ERROR: f32 = 1.7;
const MAX_PLACES: usize = 8;
/// The steps of work for each point of an outline.
const STEPS_PER_POINT: u64 = 8;

type Point = Point2D<f32>;

#[derive(Clone, Copy)]
struct Marker {
    centre: Point,
    area: f32,
    is_solid: bool,
}

/// Returns the places where a page may lie in a mask of dark pixels, the likeliest first. A place takes
/// millimetres on the page to pixels.
pub fn possible_places(dark: &GrayImage) -> Vec<Projection> {
    let mut markers = Vec::new();
    for region in regions(dark.clone()) {
        let outline = outline(dark, region[0]);
        guard::spend(region.len() as u64 + STEPS_PER_POINT * outline.len() as u64);
        markers.extend(marker(&outline, dark));
    }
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

fn marker(outline: &[Pixel], dark: &GrayImage) -> Option<Marker> {
    // The desk shows in a photo's corners as dark shapes like markers.
    let is_inside =
        |(x, y): &Pixel| (1..dark.width() - 1).contains(x) && (1..dark.height() - 1).contains(y);
    let points = Vec::from_iter(outline.iter().map(|&(x, y)| point2(x as f32, y as f32)));
    let area = area_of(&points);
    if area < LEAST_AREA || !outline.iter().all(is_inside) {
        return None;
    }
    let rectangle @ [first, second, third, fourth] = smallest_rectangle(&convex_hull(points))?;
    if area < LEAST_FILLED_SHARE * area_of(&rectangle) {
        return None;
    }
    let centre = first.lerp(third, 0.5);
    // Counts among the eight points at this share of a side from the centre.
    let dark_points_at = |distance: f32| {
        let is_dark = |&(across, down): &(i32, i32)| {
            let offset = (second - first) * across as f32 + (fourth - first) * down as f32;
            let Point { x, y, .. } = (centre + offset * distance).round();
            dark.get_pixel_checked(x as u32, y as u32).is_some_and(|dot| dot[0] > 0)
        };
        NEIGHBOURS.into_iter().filter(is_dark).count()
    };
    let is_solid = match (dark_points_at(0.08), dark_points_at(0.33)) {
        (7.., 7..) => true,
        (..=1, 6..) => false,
        _ => return None,
    };
    Some(Marker { centre, area, is_solid })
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
    let place = projection_onto(centres);
    let errors = MARKERS.iter().zip(markers).map(|(printed, found)| {
        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
            .map(|(x, y)| printed.origin + vec2(x, y) * printed.width());
        let predicted = area_of(&corners.map(|corner| project(&place, corner)));
        (predicted / found.area).max(found.area / predicted)
    });
    let error = errors.fold(1.0, f32::max);
    (error <= MAX_AREA_ERROR).then_some((error, place))
}

/// Returns the projection that takes the printed markers' centres to these points.
fn projection_onto([a, b, c, d]: [Point; 4]) -> Projection {
    // Heckbert's closed form, for the map from the unit square.
    let (skew, right, bottom) = ((a - b) + (c - d), b - c, d - c);
    let (g, h) =
        (skew.cross(bottom) / right.cross(bottom), right.cross(skew) / right.cross(bottom));
    let (across, down) = (b * (1.0 + g) - a, d * (1.0 + h) - a);
    let from_square = Projection {
        m14: g,
        m24: h,
        ..Projection::new_2d(across.x, across.y, down.x, down.y, a.x, a.y)
    };
    let (first, span) = (MARKERS[0].center(), MARKERS[2].center() - MARKERS[0].center());
    from_square.pre_scale(1.0 / span.x, 1.0 / span.y, 1.0).pre_translate(-first.to_vector().to_3d())
}

/// Returns twice the triangle's area, with a sign that tells which way its corners turn.
fn turn(a: Point, b: Point, c: Point) -> f32 {
    (b - a).cross(c - b)
}

fn area_of(polygon: &[Point]) -> f32 {
    polygon.array_windows().map(|&[a, b]| turn(polygon[0], a, b)).sum::<f32>().abs() / 2.0
}

/// Returns the hull's corners in order, with the first one again at the end.
fn convex_hull(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_by_key(|point| point.to_u32().to_tuple());
    let mut hull: Vec<Point> = Vec::new();
    // Andrew's algorithm goes out along one side, and back along the other.
    for _side in 0..2 {
        let kept = hull.len().saturating_sub(1);
        for &point in &points {
            while matches!(hull[kept..], [.., a, b] if turn(a, b, point) <= 0.0) {
                hull.pop();
            }
            hull.push(point);
        }
        points.reverse();
    }
    hull
}

/// Returns the corners of the smallest rectangle around a hull, from the top left, moved outwards to
/// whole pixels. That rectangle has a side along one of the hull's edges.
fn smallest_rectangle(hull: &[Point]) -> Option<[Point; 4]> {
    let around_edge = |&[from, to]: &[Point; 2]| {
        let along = (to - from).normalize();
        let back = Transform2D::new(along.x, along.y, -along.y, along.x, from.x, from.y);
        let turned = hull.iter().map(|&at| point2(along.dot(at - from), along.cross(at - from)));
        let Box2D { min, max } = Box2D::from_points(turned);
        [min, point2(max.x, min.y), max, point2(min.x, max.y)].map(|at| back.transform_point(at))
    };
    let rectangles = hull.array_windows().map(around_edge);
    let mut corners = rectangles.min_by(|a, b| area_of(a).total_cmp(&area_of(b)))?;
    let centre = corners[0].lerp(corners[2], 0.5);
    let top_left = corners.iter().position(|at| at.x < centre.x && at.y < centre.y);
    corners.rotate_left(top_left.unwrap_or(0));
    let outwards = |at: f32, centre: f32| if at < centre { at.floor() } else { at.ceil() };
    Some(corners.map(|at| point2(outwards(at.x, centre.x), outwards(at.y, centre.y))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_takes_the_printed_markers_to_the_found_ones() {
        let found = [(90.0, 40.0), (700.0, 95.0), (820.0, 1010.0), (20.0, 900.0)].map(Point::from);
        for found in [found, [found[1], found[0], found[3], found[2]]] {
            for (printed, centre) in MARKERS.iter().zip(found) {
                let projected = project(&projection_onto(found), printed.center());
                assert!(projected.distance_to(centre) < 0.01, "{projected:?}");
            }
        }
    }

    #[test]
    fn the_smallest_rectangle_follows_a_turned_square() {
        let corners = [(13.0, 10.0), (53.0, 40.0), (23.0, 80.0), (-17.0, 50.0), (20.0, 45.0)];
        let points = corners.map(|(x, y)| point2(x + 20.0, y)).to_vec();
        let area = area_of(&smallest_rectangle(&convex_hull(points)).unwrap());
        assert!((2500.0..2650.0).contains(&area), "{area}");
    }
}
