//! Numbers the orders of a pattern's tiles so that a move keeps each 64 of them together.
//!
//! Split the tiles in two, and take for each part a group of at most eight ways to rename its
//! tiles. The orders that such renamings turn into each other (a coset) share a *word*, where the
//! first renaming picks the byte and the second the bit. A move rearranges places and ignores
//! names, so it takes a whole word to another word, permuting its bytes, and the bits of each
//! byte alike.

use std::array;
use std::sync::OnceLock;

pub const MAX_TILES: usize = 8;

/// The tile in each place. Places beyond the pattern's hold their own number.
pub type Permutation = [u8; MAX_TILES];
pub const IDENTITY: Permutation = [0, 1, 2, 3, 4, 5, 6, 7];

/// An order's number: its word times 64, plus its bit. The goal's is 0.
pub type Order = u16;

/// What a move does to an order: one tile leaves its place for another, and those between shift.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rotation(pub u8);

impl Rotation {
    #[inline(always)]
    pub fn new(from: u32, to: u32) -> Rotation {
        Rotation((from * 8 + to) as u8)
    }

    #[inline(always)]
    pub fn keeps_order(self) -> bool {
        self.0 / 8 == self.0 % 8
    }

    fn apply(self, mut permutation: Permutation) -> Permutation {
        let (from, to) = (usize::from(self.0 / 8), usize::from(self.0 % 8));
        if from < to {
            permutation[from..=to].rotate_left(1);
        } else {
            permutation[to..=from].rotate_right(1);
        }
        permutation
    }
}

/// A permutation of a word's bits, as the operands of three byte shuffles.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Shuffle {
    /// Where each byte comes from, for two words side by side.
    pub bytes: [u8; 16],
    /// What each value of a byte's low half, and of its high half, turns into.
    pub halves: [[u8; 16]; 2],
}

pub struct Orders {
    tiles: usize,
    /// How many words hold all orders.
    pub words: usize,
    /// How many bits of a word are in use.
    pub bits: usize,
    /// By lexicographic rank.
    numbers: Vec<Order>,
    /// For each rotation and word, where the word's first order goes.
    rotated: Vec<Order>,
    /// The same by word and rotation, where the search needs no multiplication or bounds check.
    rotated_by_word: Box<[Order; 1 << 16]>,
    /// `products[g][h]`: where bit `h` goes when bit 0 goes to `g`.
    products: [[u8; 64]; 64],
    /// `shuffles[g]` brings bit `products[g][h]` back to `h`.
    pub shuffles: [Shuffle; 64],
}

impl Orders {
    pub fn of(tiles: usize) -> &'static Orders {
        static ALL: [OnceLock<Box<Orders>>; MAX_TILES + 1] = [const { OnceLock::new() }; _];
        ALL[tiles].get_or_init(|| Box::new(Orders::new(tiles)))
    }

    fn new(tiles: usize) -> Orders {
        // Three and three fill 36 bits, where four and two would fill 16.
        let split = if matches!(tiles, 5 | 6) { 3 } else { tiles.min(4) };
        let (by_byte, by_bit) = (renamings(0, split), renamings(split, tiles));
        let mut numbers = vec![Order::MAX; (1..=tiles).product()];
        let mut firsts = Vec::new();
        for (index, first) in permutations(0, tiles).enumerate() {
            if numbers[index] != Order::MAX {
                continue;
            }
            for (byte, outer) in by_byte.iter().enumerate() {
                for (bit, inner) in by_bit.iter().enumerate() {
                    let renamed = compose(outer, &compose(inner, &first));
                    numbers[rank(&renamed, tiles)] = (firsts.len() * 64 + byte * 8 + bit) as Order;
                }
            }
            firsts.push(first);
        }

        let mut rotated = vec![0; 64 * firsts.len()];
        let mut rotated_by_word = bytemuck::zeroed_box::<[Order; 1 << 16]>();
        for (from, to) in (0..tiles as u32).flat_map(|i| (0..tiles as u32).map(move |j| (i, j))) {
            let rotation = Rotation::new(from, to);
            for (word, &first) in firsts.iter().enumerate() {
                let order = numbers[rank(&rotation.apply(first), tiles)];
                rotated[usize::from(rotation.0) * firsts.len() + word] = order;
                rotated_by_word[word * 64 + usize::from(rotation.0)] = order;
            }
        }

        let (bytes, bits) = (multiplication(&by_byte), multiplication(&by_bit));
        let product = |g: usize, h: usize| bytes[g / 8][h / 8] * 8 + bits[g % 8][h % 8];
        Orders {
            tiles,
            words: firsts.len(),
            bits: by_byte.len() * by_bit.len(),
            numbers,
            rotated,
            rotated_by_word,
            products: array::from_fn(|g| array::from_fn(|h| product(g, h))),
            shuffles: array::from_fn(|g| Shuffle::gathering(&bytes[g / 8], &bits[g % 8])),
        }
    }

    pub fn number(&self, permutation: &Permutation) -> Order {
        self.numbers[rank(permutation, self.tiles)]
    }

    #[inline(always)]
    pub fn rotate(&self, order: Order, rotation: Rotation) -> Order {
        let first = self.rotated_by_word[usize::from(order & !63 | Order::from(rotation.0))];
        first & !63 | Order::from(self.products[usize::from(first % 64)][usize::from(order % 64)])
    }

    /// Where the first order of each word goes.
    #[inline(always)]
    pub fn rotated_words(&self, rotation: Rotation) -> &[Order] {
        &self.rotated[usize::from(rotation.0) * self.words..][..self.words]
    }
}

impl Shuffle {
    /// Takes byte `i` from byte `bytes[i]`, and its bit `j` from bit `bits[j]`.
    fn gathering(bytes: &[u8; 8], bits: &[u8; 8]) -> Shuffle {
        let gather = |byte: usize| (0..8).map(|bit| (byte as u8 >> bits[bit] & 1) << bit).sum();
        Shuffle {
            bytes: array::from_fn(|byte| bytes[byte % 8] + (byte as u8 & 8)),
            halves: [0, 4].map(|shift| array::from_fn(|half| gather(half << shift))),
        }
    }
}

/// A largest group of at most eight permutations of the tiles `from..to`, the identity first.
/// Of four tiles, those that keep two pairs together.
fn renamings(from: usize, to: usize) -> Vec<Permutation> {
    let pair = |tile: u8| (usize::from(tile) - from) / 2;
    permutations(from, to).filter(|p| to - from < 4 || pair(p[from]) == pair(p[from + 1])).collect()
}

/// `table[g][h]` is the index of `h` after `g`. Indices beyond the group stay where they are.
fn multiplication(group: &[Permutation]) -> [[u8; 8]; 8] {
    let product = |g: usize, h: usize| {
        let product = compose(group.get(h)?, group.get(g)?);
        group.iter().position(|element| *element == product)
    };
    array::from_fn(|g| array::from_fn(|h| product(g, h).unwrap_or(h) as u8))
}

fn compose(outer: &Permutation, inner: &Permutation) -> Permutation {
    inner.map(|tile| outer[usize::from(tile) % MAX_TILES])
}

/// All permutations of the places `from..to`, in lexicographic order.
fn permutations(from: usize, to: usize) -> impl Iterator<Item = Permutation> {
    std::iter::successors(Some(IDENTITY), move |&(mut next)| {
        let run = &mut next[from..to];
        let pivot = run.windows(2).rposition(|pair| pair[0] < pair[1])?;
        let larger = run.iter().rposition(|&tile| tile > run[pivot])?;
        run.swap(pivot, larger);
        run[pivot + 1..].reverse();
        Some(next)
    })
}

/// The index of a permutation in `permutations(0, tiles)`.
fn rank(permutation: &Permutation, tiles: usize) -> usize {
    // Four bits for each tile count the smaller ones that are still to come.
    let (mut rank, mut smaller) = (0, 0x7654_3210_u64);
    for (place, &tile) in permutation[..tiles].iter().enumerate() {
        rank = rank * (tiles - place) + (smaller >> (4 * tile) & 15) as usize;
        smaller = smaller.wrapping_sub(0x1111_1110 << (4 * tile));
    }
    rank
}
