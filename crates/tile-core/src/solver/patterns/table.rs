//! One pattern's table: how to read it, and how a breadth-first search builds it by moving all the
//! orders of a layout at once.

use std::alloc::{Layout, handle_alloc_error};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use memmap2::MmapMut;

use super::layouts::{Cells, Layouts, Regions, Slide};
use super::orders::{IDENTITY, Order, Orders, Rotation};
use super::vector::{Cpu, prefetch};
use crate::parallel;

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

/// A view of the bits that [`Bundle::build`] has built.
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

/// How many words of a layer a thread takes at a time.
const WORDS_PER_TASK: usize = 1 << 16;

/// One pattern, or two of one size. Two make the same moves on the same layouts, so with their
/// words side by side in a vector the second costs little more than its memory.
pub struct Bundle {
    pub layouts: Arc<Layouts>,
    pub goals: Vec<Cells>,
    pub home: u8,
}

/// A bundle with its bits.
pub struct Tables {
    bundle: Bundle,
    bits: MmapMut,
}

impl Bundle {
    fn orders(&self) -> &'static Orders {
        Orders::of(self.goals[0].count_ones() as usize)
    }

    /// The size of the tables. Building takes as much again.
    pub fn bytes(&self) -> usize {
        self.layouts.count() * self.orders().words * self.goals.len() * size_of::<u64>()
    }

    /// `progress` hears after each layer how many of the [`bytes`](Self::bytes) are settled.
    pub fn build(self, cpu: Cpu, threads: usize, progress: &dyn Fn(usize)) -> Tables {
        let mut bits = zeroed(self.bytes());
        match self.goals.len() {
            1 => self.fill::<1>(words(&mut bits, self.bytes()), cpu, threads, progress),
            _ => self.fill::<2>(words(&mut bits, self.bytes()), cpu, threads, progress),
        }
        Tables { bundle: self, bits }
    }

    fn fill<const LANES: usize>(
        &self,
        bits: &mut [[u64; LANES]],
        cpu: Cpu,
        threads: usize,
        progress: &dyn Fn(usize),
    ) {
        let (layouts, orders) = (&*self.layouts, self.orders());
        let (width, split) = (orders.words, layouts.counts[0]);
        // Layers alternate in colour, so one array holds the last two.
        let mut memory = zeroed(self.bytes());
        let frontier = words::<LANES>(&mut memory, self.bytes());
        let mut occupied = vec![false; layouts.count()];
        let sampled = AtomicUsize::new(0);
        for layer in 0.. {
            let colour = layer % 2;
            let (rows, last_rows) = by_colour(frontier, split * width, colour);
            let (flags, last_flags) = by_colour(&mut occupied, split, colour);
            let (bits, _) = by_colour(bits, split * width, colour);
            let (first, last_first) = if colour == 0 { (0, split) } else { (split, 0) };
            let last = Layer { rows: last_rows, occupied: last_flags, first: last_first };
            let step = LayerStep { layouts, orders, cpu, last, sets_bit: layer & 2 != 0 };

            let count = WORDS_PER_TASK.div_ceil(width * LANES);
            let tasks = rows.chunks_mut(count * width).zip(bits.chunks_mut(count * width));
            let tasks = tasks.zip(flags.chunks_mut(count)).enumerate();
            parallel::for_each(threads, tasks, |(task, ((rows, bits), flags))| {
                let reached = cpu.run(
                    #[inline(always)]
                    || step.advance(first + task * count, rows, bits, flags),
                );
                sampled.fetch_add(reached, Relaxed);
            });

            // A goal starts in layer 0 or 1, whichever has its colour.
            for (lane, &goal) in self.goals.iter().enumerate() {
                let layout = layouts.regions(goal).layout(self.home);
                if layouts.colour(layout) == layer {
                    frontier[layout * width][lane] = 1;
                    occupied[layout] = true;
                }
            }
            progress(sampled.load(Relaxed) * width * size_of::<u64>() / orders.bits);
            if layer > 0 && !occupied.contains(&true) {
                return;
            }
        }
    }
}

impl Tables {
    pub fn iter(&self) -> impl Iterator<Item = PatternTable<'_>> {
        let Bundle { layouts, goals, home } = &self.bundle;
        goals.iter().enumerate().map(|(lane, &goal)| PatternTable {
            layouts,
            orders: self.bundle.orders(),
            words: &bytemuck::cast_slice(&self.bits)[lane..],
            lanes: goals.len(),
            goal,
            home: *home,
        })
    }
}

/// The entries at one distance: a row of bits for each layout of one colour.
struct Layer<'a, const LANES: usize> {
    rows: &'a [[u64; LANES]],
    /// Whether a row has any bit set.
    occupied: &'a [bool],
    /// The layout of the first row.
    first: usize,
}

struct LayerStep<'a, const LANES: usize> {
    layouts: &'a Layouts,
    orders: &'a Orders,
    cpu: Cpu,
    last: Layer<'a, LANES>,
    /// Bit 1 of the new layer's number.
    sets_bit: bool,
}

impl<const LANES: usize> LayerStep<'_, LANES> {
    /// Replaces the rows of the layer before the last, from layout `first` on, with the new one's.
    /// Returns how many entries it reached in the first word of each row, as a sample.
    #[inline(always)]
    fn advance(
        &self,
        first: usize,
        rows: &mut [[u64; LANES]],
        bits: &mut [[u64; LANES]],
        occupied: &mut [bool],
    ) -> usize {
        let width = self.orders.words;
        let mut neighbours = vec![[0; LANES]; width];
        let mut sampled = 0;
        let rows = rows.chunks_exact_mut(width).zip(bits.chunks_exact_mut(width)).zip(occupied);
        for (layout, ((row, bits), occupied)) in (first..).zip(rows) {
            if !self.collect(layout, &mut neighbours) && !*occupied {
                continue;
            }
            let mut any = 0;
            for (word, near) in row.as_flattened_mut().iter_mut().zip(neighbours.as_flattened_mut())
            {
                *word = std::mem::take(near) & !*word;
                any |= *word;
            }
            *occupied = any != 0;
            sampled += row[0].iter().map(|word| word.count_ones() as usize).sum::<usize>();
            if self.sets_bit && *occupied {
                merge(bits, row);
            }
        }
        sampled
    }

    /// Adds the layout's orders that are one move from the last layer, and says if there were any.
    #[inline(always)]
    fn collect(&self, layout: usize, neighbours: &mut [[u64; LANES]]) -> bool {
        let orders = self.orders;
        for (_, source) in self.sources(layout).filter(|(rotation, _)| !rotation.keeps_order()) {
            source.as_flattened().iter().step_by(8).for_each(prefetch);
        }
        let mut any = false;
        for (rotation, source) in self.sources(layout) {
            any = true;
            if rotation.keeps_order() {
                merge(neighbours, source);
            } else {
                let rotated = orders.rotated_words(rotation);
                self.cpu.gather(neighbours, source, rotated, &orders.shuffles);
            }
        }
        any
    }

    /// The rows of the last layer that are one move from a layout.
    #[inline(always)]
    fn sources(&self, layout: usize) -> impl Iterator<Item = (Rotation, &[[u64; LANES]])> {
        let (last, width) = (&self.last, self.orders.words);
        self.layouts.edges(layout).iter().filter_map(move |edge| {
            let index = edge.target() - last.first;
            last.occupied[index].then(|| (edge.rotation(), &last.rows[index * width..][..width]))
        })
    }
}

#[inline(always)]
fn merge<const LANES: usize>(row: &mut [[u64; LANES]], source: &[[u64; LANES]]) {
    for (word, source) in row.as_flattened_mut().iter_mut().zip(source.as_flattened()) {
        *word |= source;
    }
}

/// The part that has this colour, and the other.
fn by_colour<T>(all: &mut [T], split: usize, colour: usize) -> (&mut [T], &[T]) {
    let (even, odd) = all.split_at_mut(split);
    if colour == 0 { (even, odd) } else { (odd, even) }
}

/// Memory in huge pages where they are to be had: the search reads it at random, and would
/// otherwise miss the address cache on nearly every read.
fn zeroed(bytes: usize) -> MmapMut {
    const HUGE_PAGE: usize = 2 << 20;
    let bytes = if bytes > HUGE_PAGE / 2 { bytes.next_multiple_of(HUGE_PAGE) } else { bytes };
    let Ok(memory) = MmapMut::map_anon(bytes) else {
        handle_alloc_error(Layout::array::<u8>(bytes).unwrap_or(Layout::new::<u8>()))
    };
    // Small pages are only slower.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    memory
}

fn words<const LANES: usize>(memory: &mut MmapMut, bytes: usize) -> &mut [[u64; LANES]] {
    bytemuck::cast_slice_mut(&mut memory[..bytes]).as_chunks_mut().0
}
