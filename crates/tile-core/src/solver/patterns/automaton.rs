//! Recognises move sequences that no first shortest path contains.
//!
//! If a sequence has the same effect as a shorter one, or as an equally long one that comes
//! earlier in the order of [`Move::ALL`], then swapping it for that one improves any path. A
//! breadth-first search from each cell finds such sequences, and an Aho-Corasick automaton spots
//! them at the end of a path with one look-up a move.

use std::collections::HashSet;

use crate::puzzle::{Move, Size};

/// What matters of the last moves. Before any move, it is the blank's cell.
pub type State = u16;

pub struct Automaton {
    transitions: Vec<Transitions>,
}

/// The moves worth making in one state.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Transitions {
    /// The first `count` are indices into [`Move::ALL`], from the highest down.
    pub ways: [u8; 4],
    pub count: u8,
    /// By such an index.
    pub states: [State; 4],
}

/// A sequence that is not redundant.
struct Sequence {
    /// Five bits for each cell say where its tile started.
    effect: u128,
    start: u8,
    blank: u8,
    length: u8,
    /// The sequence without its last move, and without its first.
    prefix: u32,
    suffix: u32,
    extensions: [Option<u32>; 4],
    /// Set where a redundant sequence begins with this one, so that it is worth remembering.
    state: Option<State>,
}

impl Automaton {
    /// Knows the redundant sequences of up to `depth` moves.
    pub fn new(size: Size, depth: u8) -> Automaton {
        let cells = size.cells();
        let unmoved = (0..cells).map(|cell| (cell as u128) << (5 * cell)).sum();
        let empty = |cell| Sequence {
            effect: unmoved,
            start: cell,
            blank: cell,
            length: 0,
            prefix: cell.into(),
            suffix: cell.into(),
            extensions: [None; 4],
            state: Some(cell.into()),
        };
        let mut all: Vec<Sequence> = (0..cells as u8).map(empty).collect();
        let mut remembered: Vec<usize> = (0..cells).collect();
        let mut seen: HashSet<(u8, u128)> = all.iter().map(|one| (one.start, one.effect)).collect();
        let mut index = 0;
        while all.get(index).is_some_and(|sequence| sequence.length < depth) {
            for way in 0..4 {
                let Some(next) = extend(&all, index, way, size) else { continue };
                if seen.insert((next.start, next.effect)) {
                    all[index].extensions[way] = Some(all.len() as u32);
                    all.push(next);
                    continue;
                }
                let mut prefix = index;
                while all[prefix].state.is_none() {
                    all[prefix].state = Some(remembered.len() as State);
                    remembered.push(prefix);
                    prefix = all[prefix].prefix as usize;
                }
            }
            index += 1;
        }
        assert!(remembered.len() <= usize::from(State::MAX), "too deep for {size}");

        let longest_remembered_suffix = |mut index: u32| loop {
            match all[index as usize].state {
                Some(state) => break state,
                None => index = all[index as usize].suffix,
            }
        };
        let transitions = remembered.iter().map(|&index| {
            let mut transitions = Transitions::default();
            for (way, next) in all[index].extensions.into_iter().enumerate().rev() {
                let Some(next) = next else { continue };
                transitions.states[way] = longest_remembered_suffix(next);
                transitions.ways[usize::from(transitions.count)] = way as u8;
                transitions.count += 1;
            }
            transitions
        });
        Automaton { transitions: transitions.collect() }
    }

    #[inline(always)]
    pub fn next(&self, state: State) -> &Transitions {
        &self.transitions[usize::from(state)]
    }
}

/// One more move, unless it leaves the board or a shorter sequence already bars it.
fn extend(all: &[Sequence], index: usize, way: usize, size: Size) -> Option<Sequence> {
    let Sequence { effect, start, blank, length, suffix, .. } = all[index];
    let cell = size.neighbour(blank.into(), Move::ALL[way])? as u8;
    let suffix = if length == 0 { cell.into() } else { all[suffix as usize].extensions[way]? };
    let swap = (effect >> (5 * cell) & 31) ^ u128::from(start);
    Some(Sequence {
        effect: effect ^ swap << (5 * cell) ^ swap << (5 * blank),
        start,
        blank: cell,
        length: length + 1,
        prefix: index as u32,
        suffix,
        extensions: [None; 4],
        state: None,
    })
}
