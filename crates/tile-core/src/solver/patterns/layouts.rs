//! Where a pattern's tiles can stand, whichever is which, and the moves between those layouts.

use std::iter::successors;

use super::orders::Rotation;
use crate::puzzle::Size;

/// The most cells that a board with tables can have.
pub const MAX_CELLS: usize = 25;

/// A set of cells, one bit each.
pub type Cells = u32;

const LOW_BITS: usize = 12;
const HIGH_BITS: usize = MAX_CELLS - LOW_BITS;

/// The layouts of one set of cells: one for each region that the blank can be shut in.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Regions {
    /// Four bits for each cell name its region, and the top 28 are the first region's layout.
    packed: [u8; 16],
}

impl Regions {
    fn new(first: usize, regions: &[Cells]) -> Regions {
        let mut packed = (first as u128) << 100;
        for (index, &region) in regions.iter().enumerate() {
            members(region).for_each(|cell| packed |= (index as u128) << (4 * cell));
        }
        Regions { packed: packed.to_le_bytes() }
    }

    #[inline(always)]
    pub fn layout(&self, blank: u8) -> usize {
        let first = (u32::from_le_bytes(self.packed.as_chunks().0[3]) >> 4) as usize;
        first + usize::from(self.packed[usize::from(blank / 2) % 16] >> (blank % 2 * 4) & 15)
    }
}

/// A move of one of the pattern's tiles.
#[derive(Clone, Copy)]
pub struct Edge(u32);

impl Edge {
    #[inline(always)]
    pub fn target(self) -> usize {
        (self.0 >> 8) as usize
    }

    #[inline(always)]
    pub fn rotation(self) -> Rotation {
        Rotation(self.0 as u8)
    }
}

/// The graph of layouts. It is bipartite: a layout's *colour* is the parity of its tiles on the
/// dark squares of a chessboard, and every move changes it. Those of colour 0 come first.
pub struct Layouts {
    /// How many layouts have each colour.
    pub counts: [usize; 2],
    /// A set's rank among all sets of its size is a term for its low bits plus one for the rest.
    low_ranks: [u16; 1 << LOW_BITS],
    high_ranks: [u32; 1 << HIGH_BITS],
    regions: Vec<Regions>,
    edge_starts: Vec<u32>,
    edges: Vec<Edge>,
}

impl Layouts {
    pub fn new(size: Size, tiles: usize) -> Layouts {
        let grid = Geometry::new(size);
        let mut layouts = Layouts::ranking(size.cells() as u32, tiles as u32);
        let mut all = Vec::new();
        let mut regions = Vec::new();
        for colour in 0..2 {
            for cells in grid.subsets(tiles).filter(|&cells| grid.colour(cells) == colour) {
                regions.clear();
                regions.extend(grid.regions_between(cells));
                let rank = layouts.rank(cells);
                layouts.regions[rank] = Regions::new(all.len(), &regions);
                layouts.counts[colour] += regions.len();
                all.extend(regions.iter().map(|&region| (cells, region)));
            }
        }
        for (cells, region) in all {
            for from in members(cells) {
                for to in members(grid.around(1 << from) & region) {
                    let (moved, rotation) = Slide::new(from, to).apply(cells);
                    let target = layouts.regions(moved).layout(from) as u32;
                    layouts.edges.push(Edge(target << 8 | u32::from(rotation.0)));
                }
            }
            layouts.edge_starts.push(layouts.edges.len() as u32);
        }
        layouts
    }

    /// No layouts yet, but a place for each set of cells.
    fn ranking(cells: u32, tiles: u32) -> Layouts {
        let low_bits = cells.min(LOW_BITS as u32);
        let (mut low_ranks, mut high_ranks) = ([0; _], [0; _]);
        let mut lows_of_size = [0; LOW_BITS + 1];
        for low in 0..1_usize << low_bits {
            let seen = &mut lows_of_size[low.count_ones() as usize];
            low_ranks[low] = *seen;
            *seen += 1;
        }
        let mut sets = 0;
        for (high, rank) in high_ranks[..1 << (cells - low_bits)].iter_mut().enumerate() {
            *rank = sets;
            if let Some(rest) = tiles.checked_sub(high.count_ones()) {
                sets += u32::from(lows_of_size[rest as usize]);
            }
        }
        Layouts {
            counts: [0; 2],
            low_ranks,
            high_ranks,
            regions: vec![Regions::default(); sets as usize],
            edge_starts: vec![0],
            edges: Vec::new(),
        }
    }

    #[inline(always)]
    fn rank(&self, cells: Cells) -> usize {
        let (low, high) = (cells as usize % (1 << LOW_BITS), cells as usize >> LOW_BITS);
        usize::from(self.low_ranks[low]) + self.high_ranks[high % (1 << HIGH_BITS)] as usize
    }

    #[inline(always)]
    pub fn regions(&self, cells: Cells) -> &Regions {
        &self.regions[self.rank(cells)]
    }

    #[inline(always)]
    pub fn edges(&self, layout: usize) -> &[Edge] {
        &self.edges[self.edge_starts[layout] as usize..self.edge_starts[layout + 1] as usize]
    }

    pub fn count(&self) -> usize {
        self.counts[0] + self.counts[1]
    }

    pub fn colour(&self, layout: usize) -> usize {
        usize::from(layout >= self.counts[0])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.regions[..]) + size_of_val(&self.edges[..])
    }
}

/// A tile's move from one cell to the next.
#[derive(Clone, Copy)]
pub struct Slide {
    both: Cells,
    before_source: Cells,
    before_target: Cells,
}

impl Slide {
    #[inline(always)]
    pub fn new(from: u8, to: u8) -> Slide {
        let (from, to): (Cells, Cells) = (1 << from, 1 << to);
        Slide { both: from | to, before_source: from - 1, before_target: (to - 1) & !from }
    }

    /// The pattern's cells afterwards, and what happens to its order.
    #[inline(always)]
    pub fn apply(self, cells: Cells) -> (Cells, Rotation) {
        let count = |among: Cells| (cells & among).count_ones();
        (cells ^ self.both, Rotation::new(count(self.before_source), count(self.before_target)))
    }
}

fn members(mut cells: Cells) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as u8)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// A board's geometry, on sets of cells.
struct Geometry {
    columns: usize,
    all: Cells,
    first_column: Cells,
    dark: Cells,
}

impl Geometry {
    fn new(size: Size) -> Geometry {
        let those = |wanted: fn((usize, usize)) -> bool| {
            (0..size.cells()).filter(|&cell| wanted(size.locate(cell))).map(|cell| 1 << cell).sum()
        };
        Geometry {
            columns: size.columns(),
            all: those(|_| true),
            first_column: those(|(_, column)| column == 0),
            dark: those(|(row, column)| (row + column) % 2 == 1),
        }
    }

    fn colour(&self, cells: Cells) -> usize {
        (cells & self.dark).count_ones() as usize % 2
    }

    fn around(&self, cells: Cells) -> Cells {
        let sideways = (cells & !self.first_column) >> 1 | (cells << 1) & !self.first_column;
        (sideways | cells << self.columns | cells >> self.columns) & self.all
    }

    /// Every set of this many cells, by Gosper's step from one to the next larger.
    fn subsets(&self, count: usize) -> impl Iterator<Item = Cells> {
        successors(Some((1 << count) - 1), |&set: &Cells| {
            let carried = set + (set & set.wrapping_neg());
            let next = carried | (set ^ carried) >> (set.trailing_zeros() + 2);
            (next <= self.all).then_some(next)
        })
    }

    fn regions_between(&self, cells: Cells) -> impl Iterator<Item = Cells> {
        let mut free = self.all & !cells;
        std::iter::from_fn(move || {
            let mut region = 1 << members(free).next()?;
            while self.around(region) & free & !region != 0 {
                region |= self.around(region) & free;
            }
            free &= !region;
            Some(region)
        })
    }
}
