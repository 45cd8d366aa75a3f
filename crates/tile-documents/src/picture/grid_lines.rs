//! Finds a grid's printed lines. Paper curls, so they lie only near where the markers predict.

use image::GrayImage;
use tile_core::puzzle::Size;

use super::printed::CELL_SIDE;

/// Parts of a page are cut out at this scale, in which all lengths here are given.
pub const PIXELS_PER_MM: f32 = 6.0;
pub const CELL: usize = (CELL_SIDE * PIXELS_PER_MM) as usize;
/// What is cut out around a grid.
pub const MARGIN: usize = 36;
const MAX_SHIFT: i32 = 26;
/// Darkness is summed over strips of this width, across the lines.
const STRIP: usize = CELL / 3;
/// Darker pixels count no more than this, so that handwriting does not outweigh a line.
const DARKEST_LINE: u8 = 70;
/// A line must be this much darker than the paper, in most strips.
const FAINTEST_LINE: f32 = 5.0;
/// A line that is this dark, as a share of its neighbours, has been drawn over.
const OVERDRAWN_PERCENT: u32 = 145;

/// A line that lies at `position` in the middle of the grid.
#[derive(Clone, Copy)]
pub struct GridLine {
    pub position: f32,
    slope: f32,
    middle: f32,
}

impl GridLine {
    /// The line's position at this distance along it.
    pub fn at(self, along: f32) -> f32 {
        self.position + self.slope * (along - self.middle)
    }

    /// Returns the median sum of the darkness across the line. `darkness` takes a distance along
    /// the line and a position.
    fn weight(self, darkness: &dyn Fn(f32, f32) -> u8) -> u32 {
        let across = |along: f32| {
            let pixels =
                (-5_i8..=5).map(|offset| darkness(along, self.at(along) + f32::from(offset)));
            pixels.map(u32::from).sum()
        };
        let end = 2 * self.middle as usize - MARGIN;
        median((MARGIN..end).step_by(6).map(|along| across(along as f32)).collect())
    }

    fn moved(self, shift: f32, slope: f32) -> GridLine {
        GridLine { position: self.position + shift, slope: self.slope + slope, ..self }
    }
}

pub struct GridLines {
    pub horizontal: Vec<GridLine>,
    pub vertical: Vec<GridLine>,
    /// False if some line cannot be seen, as under a thumb or a glare.
    pub is_found: bool,
}

impl GridLines {
    /// `darkness` shows one grid with a margin of [`MARGIN`].
    pub fn find(darkness: &GrayImage, size: Size) -> GridLines {
        let (rows, columns) = (size.rows(), size.columns());
        let across = Profiles::new(rows, columns, |x, y| darkness[(x, y)][0]);
        let down = Profiles::new(columns, rows, |y, x| darkness[(x, y)][0]);
        let (horizontal, vertical) = (across.lines(), down.lines());
        let is_found = across.shows(&horizontal) && down.shows(&vertical);
        GridLines { horizontal, vertical, is_found }
    }

    /// Whether a pen has run along one of the inner lines, where it leaves no separate mark.
    pub fn is_drawn_over(&self, darkness: &GrayImage) -> bool {
        let at =
            |x: f32, y: f32| darkness.get_pixel_checked(x as u32, y as u32).map_or(0, |dot| dot[0]);
        let horizontal = self.horizontal.iter().map(|line| line.weight(&at));
        let vertical = self.vertical.iter().map(|line| line.weight(&|y, x| at(x, y)));
        [Vec::from_iter(horizontal), Vec::from_iter(vertical)].iter().any(|weights| {
            let usual = median(weights.clone());
            weights[1..weights.len() - 1]
                .iter()
                .any(|&weight| weight * 100 > usual * OVERDRAWN_PERCENT)
        })
    }

    /// The cell that holds a point, counted row by row.
    pub fn cell_at(&self, x: f32, y: f32) -> Option<usize> {
        let between = |lines: &[GridLine], along: f32, position: f32| {
            lines.iter().position(|line| position < line.at(along))?.checked_sub(1)
        };
        let (row, column) = (between(&self.horizontal, x, y)?, between(&self.vertical, y, x)?);
        Some(row * (self.vertical.len() - 1) + column)
    }
}

fn median(mut values: Vec<u32>) -> u32 {
    values.sort_unstable();
    values[(values.len() - 1) / 2]
}

/// For each strip across one set of parallel lines, the mean darkness at each position.
struct Profiles {
    strips: Vec<Vec<f32>>,
    gaps: usize,
}

impl Profiles {
    /// There are `gaps` cells between the lines, which are `length` cells long. `darkness` takes
    /// a distance along them and a position across them.
    fn new(gaps: usize, length: usize, darkness: impl Fn(u32, u32) -> u8) -> Profiles {
        let profile = |start: usize| {
            let mean_at = |position: usize| {
                let pixels = (start..start + STRIP).map(|at| darkness(at as u32, position as u32));
                let sum: u32 = pixels.map(|pixel| u32::from(pixel.min(DARKEST_LINE))).sum();
                sum as f32 / STRIP as f32
            };
            Vec::from_iter((0..gaps * CELL + 2 * MARGIN).map(mean_at))
        };
        let starts = (MARGIN..MARGIN + length * CELL).step_by(STRIP);
        Profiles { strips: starts.map(profile).collect(), gaps }
    }

    /// Fits all the lines as one comb, and then each by itself.
    fn lines(&self) -> Vec<GridLine> {
        let middle = (MARGIN + self.strips.len() * STRIP / 2) as f32;
        let printed =
            |index| GridLine { position: (MARGIN + index * CELL) as f32, slope: 0.0, middle };
        let comb = self.best_fit(Vec::from_iter((0..=self.gaps).map(printed)), MAX_SHIFT, 6, 0.014);
        comb.into_iter().flat_map(|line| self.best_fit(vec![line], 5, 3, 0.007)).collect()
    }

    /// Moves the lines together by up to `shifts` pixels and `tilts` steps of slope.
    fn best_fit(&self, lines: Vec<GridLine>, shifts: i32, tilts: i32, step: f32) -> Vec<GridLine> {
        let mut best = (0.0, 0.0, 0.0);
        for shift in (-shifts..=shifts).map(|shift| shift as f32) {
            for slope in (-tilts..=tilts).map(|tilt| tilt as f32 * step) {
                let along = lines.iter().flat_map(|line| self.along(line.moved(shift, slope)));
                let darkness: f32 = along.sum();
                if darkness > best.0 {
                    best = (darkness, shift, slope);
                }
            }
        }
        lines.into_iter().map(|line| line.moved(best.1, best.2)).collect()
    }

    /// The darkness on a line, in each strip.
    fn along(&self, line: GridLine) -> impl Iterator<Item = f32> {
        self.strips.iter().enumerate().map(move |(index, profile)| {
            let position = line.at((MARGIN + index * STRIP + STRIP / 2) as f32);
            profile.get((position + 0.5) as usize).copied().unwrap_or(0.0)
        })
    }

    fn shows(&self, lines: &[GridLine]) -> bool {
        lines.iter().all(|&line| {
            let sides = self.along(line.moved(-6.0, 0.0)).zip(self.along(line.moved(6.0, 0.0)));
            let contrasts =
                self.along(line).zip(sides).map(|(on, (one, other))| on - one.min(other));
            2 * contrasts.filter(|&contrast| contrast >= FAINTEST_LINE).count() >= self.strips.len()
        })
    }
}
