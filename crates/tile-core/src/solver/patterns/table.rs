//! One pattern's table, and how to read it.

use super::layouts::{Cells, Layouts, Regions, Slide};
use super::orders::{IDENTITY, Order, Orders};

/// Where a pattern's tiles stand, and which is which.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct Placement {
    pub cells: Cells,
    pub order: Order,
    /// The entry's layer in the breadth-first search, modulo 4. Bit 0 is the layout's colour, and
    /// bit 1 is in the table.
    pub phase: u8,
}

impl Placement {
    /// Whether a neighbour with this bit in the table is further from the goal.
    #[inline(always)]
    pub fn is_below(self, bit: u8) -> bool {
        (self.phase + 1) >> 1 & 1 == bit
    }

    /// The phase of a neighbour with this bit in the table.
    #[inline(always)]
    pub fn next_phase(self, bit: u8) -> u8 {
        bit << 1 | !self.phase & 1
    }
}

/// A view of the bits that [`super::layers`] has built.
#[derive(Clone, Copy)]
pub struct PatternTable<'a> {
    pub layouts: &'a Layouts,
    pub orders: &'a Orders,
    /// From this pattern's first word on. Those of `lanes` patterns alternate.
    pub words: &'a [u64],
    pub lanes: usize,
    /// The pattern: its cells in the goal, which are also its tiles' names.
    pub goal: Cells,
    pub home: u8,
}

impl<'a> PatternTable<'a> {
    /// The cells and the order after a tile has moved. The phase is still the old one.
    #[inline(always)]
    pub fn moved(&self, placement: Placement, slide: Slide) -> Placement {
        let (cells, rotation) = slide.apply(placement.cells);
        Placement { cells, order: self.orders.rotate(placement.order, rotation), ..placement }
    }

    #[inline(always)]
    pub fn regions(&self, placement: Placement) -> &'a Regions {
        self.layouts.regions(placement.cells)
    }

    #[inline(always)]
    pub fn word(&self, layout: usize, order: Order) -> &'a u64 {
        &self.words[(layout * self.orders.words + usize::from(order / 64)) * self.lanes]
    }

    #[inline(always)]
    pub fn bit(&self, layout: usize, order: Order) -> u8 {
        bit_of(*self.word(layout, order), order)
    }

    /// Finds the pattern on a board.
    pub fn locate(&self, tiles: &[u8], blank: u8) -> Placement {
        let (mut cells, mut permutation, mut count) = (0, IDENTITY, 0);
        for (cell, &tile) in tiles.iter().enumerate() {
            if self.goal >> tile & 1 == 1 {
                cells |= 1 << cell;
                permutation[count] = (self.goal & ((1 << tile) - 1)).count_ones() as u8;
                count += 1;
            }
        }
        let layout = self.layouts.regions(cells).layout(blank);
        let order = self.orders.number(&permutation);
        let phase = self.bit(layout, order) << 1 | self.layouts.colour(layout) as u8;
        Placement { cells, order, phase }
    }

    /// The whole distance, by walking downhill.
    pub fn distance(&self, mut at: Placement, blank: u8) -> usize {
        let goal = self.layouts.regions(self.goal).layout(self.home);
        let mut layout = self.regions(at).layout(blank);
        let mut distance = 0;
        while (layout, at.order) != (goal, 0) {
            let downhill = self.layouts.edges(layout).iter().find_map(|edge| {
                let order = self.orders.rotate(at.order, edge.rotation());
                let bit = self.bit(edge.target(), order);
                (!at.is_below(bit)).then_some((edge.target(), order, at.next_phase(bit)))
            });
            (layout, at.order, at.phase) = downhill.expect("only the goal has no lower neighbour");
            distance += 1;
        }
        distance
    }
}

#[inline(always)]
pub fn bit_of(word: u64, order: Order) -> u8 {
    (word >> (order % 64) & 1) as u8
}
