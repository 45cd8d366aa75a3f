//! Why no input can make a program follow the probes, where that is known.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The more telling reasons come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum AdaptObstacle {
    /// It shows other boards each time, and they lead to no one goal.
    RandomBoards,
    /// Its source holds square boards with this many rows, and the suite's are different.
    OtherSize(usize),
    OpensWindow,
    NoWayIn,
}

impl fmt::Display for AdaptObstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            AdaptObstacle::RandomBoards => f.write_str("it draws its boards at random")?,
            AdaptObstacle::OtherSize(side) => write!(f, "its source holds {side}x{side} boards")?,
            AdaptObstacle::OpensWindow => f.write_str("it uses a library for windows")?,
            AdaptObstacle::NoWayIn => {
                f.write_str("it reads no input, has no start that can be replaced in its source")?;
            }
        }
        f.write_str(", and prints no answer that follows its input")
    }
}
