//! A small convolutional network that tells which tile is written in a cell.
//!
//! `tools/digits` trains it, and `weights/CREDITS.md` says on what.

use std::sync::LazyLock;

use image::GrayImage;
use image::imageops::{FilterType, resize};

/// The writing is scaled to `INK_SIDE`, and centred in a square of `SIDE`.
const SIDE: usize = 32;
const INK_SIDE: u32 = 26;
/// The tiles from 0 to 15, and then everything else.
const CLASSES: usize = 17;

/// Each layer's weights, by row, column, input and output, and then its biases. They are stored as
/// the upper halves of `f32`s.
static WEIGHTS: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let halves = include_bytes!("weights/digits.bin").as_chunks().0.iter();
    halves.map(|&[low, high]| f32::from_le_bytes([0, 0, low, high])).collect()
});

/// Returns a tile, and its probability among all classes, whatever the board's size. `writing` is
/// the darkness of a cell's ink, cropped to the ink.
pub fn likeliest_tile(writing: &GrayImage) -> (u8, f32) {
    let weights = &mut &WEIGHTS[..];
    let scores = Features::of(writing)
        .convolved::<32>(weights, 5, 2, 2)
        .convolved::<48>(weights, 3, 2, 1)
        .convolved::<48>(weights, 3, 1, 1)
        .convolved::<64>(weights, 3, 2, 1)
        .convolved::<128>(weights, 4, 1, 0)
        .convolved::<CLASSES>(weights, 1, 1, 0)
        .values;
    debug_assert!(weights.is_empty(), "the weights are for other layers");
    let tile = (0..CLASSES - 1).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0);
    let odds: f32 = scores.iter().map(|score| (score - scores[tile]).exp()).sum();
    (tile as u8, 1.0 / odds)
}

/// A square of values, by row, column and channel.
struct Features {
    side: usize,
    channels: usize,
    values: Vec<f32>,
}

impl Features {
    fn of(writing: &GrayImage) -> Features {
        let longer = writing.width().max(writing.height());
        let scaled = |length: u32| ((length * INK_SIDE + longer / 2) / longer).max(1);
        let (width, height) = (scaled(writing.width()), scaled(writing.height()));
        let small = resize(writing, width, height, FilterType::Triangle);
        let full = 0.8 * f32::from(small.iter().copied().max().unwrap_or(0).max(1));
        let (left, top) = ((SIDE - width as usize) / 2, (SIDE - height as usize) / 2);
        let mut values = vec![0.0; SIDE * SIDE];
        for (x, y, pixel) in small.enumerate_pixels() {
            values[(top + y as usize) * SIDE + left + x as usize] =
                (f32::from(pixel[0]) / full).min(1.0);
        }
        Features { side: SIDE, channels: 1, values }
    }

    /// Applies one layer to the rectified values, and takes its weights from the front of `weights`.
    fn convolved<const OUTPUTS: usize>(
        &self,
        weights: &mut &[f32],
        kernel: usize,
        stride: usize,
        padding: usize,
    ) -> Features {
        let Features { side, channels, .. } = *self;
        let (layer, later) = weights.split_at((kernel * kernel * channels + 1) * OUTPUTS);
        *weights = later;
        let (biases, factors) = layer.as_chunks::<OUTPUTS>().0.split_last().expect("it has biases");
        let new_side = (side + 2 * padding - kernel) / stride + 1;
        // The rows or columns of the kernel that lie inside the square, at an output's place.
        let inside = |at: usize| {
            padding.saturating_sub(at * stride)..kernel.min(side + padding - at * stride)
        };
        let mut values = Vec::with_capacity(new_side * new_side * OUTPUTS);
        for (y, x) in (0..new_side * new_side).map(|index| (index / new_side, index % new_side)) {
            let mut sums = *biases;
            let columns = inside(x);
            for row in inside(y) {
                let first =
                    (y * stride + row - padding) * side + x * stride + columns.start - padding;
                let inputs = &self.values[first * channels..][..columns.len() * channels];
                let factors = &factors[(row * kernel + columns.start) * channels..];
                for (input, factors) in inputs.iter().map(|input| input.max(0.0)).zip(factors) {
                    for output in 0..OUTPUTS {
                        sums[output] += input * factors[output];
                    }
                }
            }
            values.extend(sums);
        }
        Features { side: new_side, channels: OUTPUTS, values }
    }
}
