//! Points, rectangles and affine maps. On a page, x runs right and y runs down, in points.

pub type Point = (f64, f64);

/// The six numbers of a PDF matrix, in its order.
#[derive(Clone, Copy, Debug)]
pub struct Affine(pub [f64; 6]);

impl Affine {
    pub const IDENTITY: Affine = Affine::shift(0.0, 0.0);

    pub const fn shift(x: f64, y: f64) -> Affine {
        Affine([1.0, 0.0, 0.0, 1.0, x, y])
    }

    pub fn apply(self, (x, y): Point) -> Point {
        let [a, b, c, d, e, f] = self.0;
        (a * x + c * y + e, b * x + d * y + f)
    }

    /// This map, followed by `next`.
    pub fn then(self, next: Affine) -> Affine {
        let [a, b, c, d, e, f] = self.0;
        let [p, q, r, s, ..] = next.0;
        let (x, y) = next.apply((e, f));
        Affine([a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, x, y])
    }

    /// The signed area that the unit square gets.
    pub fn determinant(self) -> f64 {
        let [a, b, c, d, ..] = self.0;
        a * d - b * c
    }

    pub fn inverse(self) -> Affine {
        let [a, b, c, d, e, f] = self.0;
        Affine([d, -b, -c, a, c * f - d * e, b * e - a * f].map(|entry| entry / self.determinant()))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    pub fn at((x, y): Point) -> Area {
        Area { left: x, top: y, right: x, bottom: y }
    }

    /// The least area that holds a rectangle after it is mapped.
    pub fn of_rectangle([x, y, width, height]: [f64; 4], map: Affine) -> Area {
        let corner = |x, y| Area::at(map.apply((x, y)));
        let others = [corner(x + width, y), corner(x, y + height), corner(x + width, y + height)];
        others.into_iter().fold(corner(x, y), Area::union)
    }

    pub fn width(self) -> f64 {
        (self.right - self.left).max(0.0)
    }

    pub fn height(self) -> f64 {
        (self.bottom - self.top).max(0.0)
    }

    pub fn size(self) -> f64 {
        self.width() * self.height()
    }

    pub fn contains(self, (x, y): Point) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub fn union(self, other: Area) -> Area {
        Area {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn intersection(self, other: Area) -> Area {
        Area {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }
}
