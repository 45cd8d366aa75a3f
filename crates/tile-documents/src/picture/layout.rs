//! Where everything is on a worksheet's page, in millimetres from the top left of its frame.
//!
//! Printed sheets outlive a release. A change here needs a new `PageCode` format.

use tile_core::puzzle::Size;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

/// It fits both A4 and Letter, with a margin of 12 mm.
pub const FRAME: Area = Area { left: 0.0, top: 0.0, width: 186.0, height: 254.0 };
pub const MARKER_SIDE: f32 = 10.0;
pub const MARKER_HOLE_SIDE: f32 = 4.4;
/// The frame's corners, clockwise. The first marker is solid, and the others have a hole.
pub const MARKERS: [Area; 4] = [
    Area::square(0.0, 0.0, MARKER_SIDE),
    Area::square(FRAME.width - MARKER_SIDE, 0.0, MARKER_SIDE),
    Area::square(FRAME.width - MARKER_SIDE, FRAME.height - MARKER_SIDE, MARKER_SIDE),
    Area::square(0.0, FRAME.height - MARKER_SIDE, MARKER_SIDE),
];
pub const QR_CODE: Area = Area::square(131.0, 0.0, 38.0);
/// The box to tick where no path exists.
pub const NO_PATH_BOX: Area = Area::square(88.0, 45.0, 7.0);
pub const CELL_SIDE: f32 = 12.0;
pub const LINE_WIDTH: f32 = 0.3;
/// The network knows the tiles up to 15.
pub const MAX_CELLS: usize = 16;

const GRIDS: Area = Area { left: 4.0, top: 68.0, width: 178.0, height: 172.0 };
const GRID_GAP: f32 = 9.0;

impl Area {
    pub const fn square(left: f32, top: f32, side: f32) -> Area {
        Area { left, top, width: side, height: side }
    }

    pub fn centre(self) -> (f32, f32) {
        (self.left + self.width / 2.0, self.top + self.height / 2.0)
    }

    pub fn contains(self, (x, y): (f32, f32)) -> bool {
        (0.0..self.width).contains(&(x - self.left)) && (0.0..self.height).contains(&(y - self.top))
    }

    /// The area with `margin` added on every side.
    pub fn grown(self, margin: f32) -> Area {
        Area {
            left: self.left - margin,
            top: self.top - margin,
            width: self.width + 2.0 * margin,
            height: self.height + 2.0 * margin,
        }
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [(f32, f32); 4] {
        let (right, bottom) = (self.left + self.width, self.top + self.height);
        [(self.left, self.top), (right, self.top), (right, bottom), (self.left, bottom)]
    }
}

/// A page's empty grids, in reading order.
pub fn grids(size: Size) -> Vec<Area> {
    let (width, height) = (size.columns() as f32 * CELL_SIDE, size.rows() as f32 * CELL_SIDE);
    let fitting = |room: f32, side: f32| ((room + GRID_GAP) / (side + GRID_GAP)) as usize;
    let (across, down) = (fitting(GRIDS.width, width), fitting(GRIDS.height, height));
    let spare_width = GRIDS.width + GRID_GAP - across as f32 * (width + GRID_GAP);
    let grid = |index: usize| Area {
        left: GRIDS.left + spare_width / 2.0 + (index % across) as f32 * (width + GRID_GAP),
        top: GRIDS.top + (index / across) as f32 * (height + GRID_GAP),
        width,
        height,
    };
    (0..across * down).map(grid).collect()
}
