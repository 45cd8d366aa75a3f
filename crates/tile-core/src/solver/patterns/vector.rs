//! The few operations that depend on the processor, each with a portable twin.
#![allow(unsafe_code)]

use super::orders::{Order, Shuffle};

/// The instructions in use. Only [`Cpu::detect`] can choose the vector ones.
#[derive(Clone, Copy)]
pub struct Cpu {
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    vector: bool,
}

impl Cpu {
    #[cfg(test)]
    pub const PORTABLE: Cpu = Cpu { vector: false };

    pub fn detect() -> Cpu {
        #[cfg(target_arch = "x86_64")]
        let vector = x86::is_available();
        #[cfg(not(target_arch = "x86_64"))]
        let vector = false;
        Cpu { vector }
    }

    /// Runs `work` compiled for these instructions, as far as it is `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.vector {
            // SAFETY: `vector` is set only where the processor has the features.
            return unsafe { x86::run(work) };
        }
        work()
    }

    /// Sets each bit of `row` whose order a rotation takes to a bit that is set in `source`.
    /// Both rows interleave the words of `LANES` patterns, which is one or two.
    #[inline(always)]
    pub fn gather<const LANES: usize>(
        self,
        row: &mut [[u64; LANES]],
        source: &[[u64; LANES]],
        rotated: &[Order],
        shuffles: &[Shuffle; 64],
    ) {
        let steps = row.iter_mut().zip(rotated).map(|(words, &first)| {
            (words, source[usize::from(first / 64)], &shuffles[usize::from(first % 64)])
        });
        #[cfg(target_arch = "x86_64")]
        if self.vector {
            for (words, source, shuffle) in steps {
                // SAFETY: `vector` is set only where the processor has the features.
                unsafe { x86::merge_shuffled(words, source, shuffle) };
            }
            return;
        }
        for (words, source, shuffle) in steps {
            for (word, source) in words.iter_mut().zip(source) {
                *word |= shuffled(source, shuffle);
            }
        }
    }
}

#[inline(always)]
fn shuffled(word: u64, Shuffle { bytes, halves: [low, high] }: &Shuffle) -> u64 {
    if word == 0 {
        return 0;
    }
    let source = word.to_le_bytes();
    u64::from_le_bytes(std::array::from_fn(|index| {
        let byte = usize::from(source[usize::from(bytes[index] % 8)]);
        low[byte % 16] | high[byte / 16]
    }))
}

/// Starts to bring a value into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program sees.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::Shuffle;

    pub fn is_available() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn run<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn merge_shuffled<const LANES: usize>(
        words: &mut [u64; LANES],
        source: [u64; LANES],
        shuffle: &Shuffle,
    ) {
        let widen = |narrow: [u64; LANES]| -> __m128i {
            let mut wide = [0; 2];
            wide[..LANES].copy_from_slice(&narrow);
            cast(wide)
        };
        let bytes = _mm_shuffle_epi8(widen(source), cast(shuffle.bytes));
        let half = _mm_set1_epi8(15);
        let low = _mm_shuffle_epi8(cast(shuffle.halves[0]), _mm_and_si128(bytes, half));
        let high = _mm_and_si128(_mm_srli_epi16::<4>(bytes), half);
        let high = _mm_shuffle_epi8(cast(shuffle.halves[1]), high);
        let merged: [u64; 2] = cast(_mm_or_si128(_mm_or_si128(low, high), widen(*words)));
        words.copy_from_slice(&merged[..LANES]);
    }
}
