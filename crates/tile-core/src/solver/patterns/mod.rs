//! Additive pattern tables at one bit an entry, and the search that uses them.
//!
//! A *pattern* is a set of up to eight tiles. Its table gives the fewest moves *of those tiles*
//! that bring them home, while the other tiles move for free. Patterns that share no tile can be
//! added up, and the sum never exceeds the true distance.
//!
//! 1. An entry is a *layout* (the cells that the pattern occupies, and which of the regions
//!    between them holds the blank) and an *order* (its tiles, read row by row). See [`layouts`].
//! 2. A move along a row keeps the order, and a move between rows rotates a short run of it. Both
//!    do the same to every order of a layout, so a breadth-first search can hold a layout's orders
//!    as a row of bits and move them all at once. [`orders`] numbers them so that a rotation takes
//!    a 64-bit word to a word, which [`vector`] does in three byte shuffles.
//! 3. Each move changes the distance by exactly one. So the next layer of that search is the
//!    neighbours less the layer before, with no visited set, and bit 1 of a distance is enough to
//!    tell uphill from downhill. [`layers`] builds those bits, and [`table`] reads them.
//! 4. A [`heuristic`] looks at the board in two *views*, mostly itself and its mirror image, and
//!    takes the larger sum.
//! 5. The [`search`] skips the move sequences that an [`automaton`] knows to be redundant, and
//!    expands nodes in batches so that their table reads overlap.

mod automaton;
mod exact;
mod heuristic;
mod layers;
mod layouts;
mod orders;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod vector;

pub use exact::ExactTables;
pub use heuristic::{Blueprint, Partition, TableHeuristic};
pub use search::PatternSearch;

/// The most cells that a board with tables can have.
pub const MAX_CELLS: usize = 25;
