//! The g, h and f that an answer writes beside a board.

use std::fmt;

const SCALE: i64 = 1_000_000;

/// A number to six places, so that a float's rounding error does not make 4 more than 4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Decimal {
    millionths: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Values {
    pub g: Option<Decimal>,
    pub h: Option<Decimal>,
    pub f: Option<Decimal>,
    /// The two numbers that f is written as the sum of.
    pub f_terms: Option<[Decimal; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueName {
    G,
    H,
    F,
}

impl Decimal {
    pub fn rounded(number: f64) -> Decimal {
        Decimal { millionths: (number * SCALE as f64).round() as i64 }
    }

    /// Its value, if that is a whole number and not negative.
    pub fn whole(self) -> Option<usize> {
        usize::try_from(self.millionths / SCALE).ok().filter(|_| self.millionths % SCALE == 0)
    }
}

impl From<usize> for Decimal {
    fn from(number: usize) -> Decimal {
        Decimal::rounded(number as f64)
    }
}

impl From<Decimal> for f64 {
    fn from(number: Decimal) -> f64 {
        number.millionths as f64 / SCALE as f64
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

impl ValueName {
    pub const ALL: [ValueName; 3] = [ValueName::G, ValueName::H, ValueName::F];
}

impl fmt::Display for ValueName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            ValueName::G => "g",
            ValueName::H => "h",
            ValueName::F => "f",
        })
    }
}

impl Values {
    pub fn get(mut self, name: ValueName) -> Option<Decimal> {
        *self.slot(name)
    }

    pub fn slot(&mut self, name: ValueName) -> &mut Option<Decimal> {
        match name {
            ValueName::G => &mut self.g,
            ValueName::H => &mut self.h,
            ValueName::F => &mut self.f,
        }
    }
}

/// Those that are present: `g=1 h=3 f=4`.
impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |name| Some(format!("{name}={}", self.get(name)?));
        f.write_str(&Vec::from_iter(ValueName::ALL.into_iter().filter_map(written)).join(" "))
    }
}
