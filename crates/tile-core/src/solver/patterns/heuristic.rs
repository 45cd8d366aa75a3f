//! A set of tables for one class of goals, the two views that read them, and the automaton that goes
//! with them.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use super::layouts::{Cells, Layouts, MAX_CELLS};
use super::table::{Bundle, PatternTable, Tables};
use super::vector::Cpu;
use crate::puzzle::{Move, Size};
use crate::solver::outcome::ProofProgress;
use crate::solver::position::GoalClass;

/// The most patterns in a partition.
pub const MAX_PATTERNS: usize = 6;

/// Patterns that hold each tile once, as the cells that they have in the goal.
pub type Partition = Vec<Cells>;

/// One way to look at a board.
pub struct View {
    /// Where each cell appears, and so what each tile is called.
    pub cells: [u8; MAX_CELLS],
    pub partition: Partition,
}

/// A heuristic whose size is known, but whose tables are not built yet.
pub struct Blueprint {
    class: GoalClass,
    views: [View; 2],
    /// The largest first, so that its scratch memory is needed while little else is.
    bundles: Vec<Bundle>,
    layout_bytes: usize,
}

pub struct TableHeuristic {
    pub(super) class: GoalClass,
    pub(super) views: [View; 2],
    pub(super) automaton: Automaton,
    pub(super) cpu: Cpu,
    tables: Vec<Tables>,
    bytes: usize,
}

impl Blueprint {
    /// Without a `second` partition the second view is the first, transposed. That needs no more
    /// tables, but a square board with the blank's home on the diagonal.
    pub fn new(class: GoalClass, first: Partition, second: Option<Partition>) -> Blueprint {
        let plain = std::array::from_fn(|cell| cell as u8);
        let side = class.size.columns() as u8;
        let second = match second {
            Some(partition) => View { cells: plain, partition },
            None => {
                let cells = plain.map(|cell| cell % side * side + cell / side);
                View { cells, partition: first.clone() }
            }
        };
        let mut goals = [&first[..], &second.partition].concat();
        goals.sort_by_key(|&goal| (Reverse(goal.count_ones()), goal));
        goals.dedup();
        let (mut bundles, mut layout_bytes) = (Vec::new(), 0);
        for alike in goals.chunk_by(|a, b| a.count_ones() == b.count_ones()) {
            let layouts = Arc::new(Layouts::new(class.size, alike[0].count_ones() as usize));
            layout_bytes += layouts.bytes();
            bundles.extend(alike.chunks(2).map(|pair| Bundle {
                layouts: Arc::clone(&layouts),
                goals: pair.to_vec(),
                home: class.home,
            }));
        }
        let views = [View { cells: plain, partition: first }, second];
        Blueprint { class, views, bundles, layout_bytes }
    }

    /// The most memory in use at any moment of the build.
    pub fn peak_bytes(&self) -> usize {
        let (mut built, mut peak) = (self.layout_bytes, 0);
        for bundle in &self.bundles {
            built += bundle.bytes();
            peak = peak.max(built + bundle.bytes());
        }
        peak
    }

    pub fn build(self, threads: usize, progress: &dyn Fn(ProofProgress)) -> TableHeuristic {
        let cpu = Cpu::detect();
        let total: usize = self.bundles.iter().map(Bundle::bytes).sum();
        // A deeper automaton takes longer to build, which only long searches repay.
        let depth = if total < 1 << 22 { 6 } else { 10 };
        let automaton = Automaton::new(self.class.size, depth);
        let (mut tables, mut built) = (Vec::new(), 0);
        let report = |bytes: usize| {
            progress(ProofProgress::Tables { done: bytes * 100 / total, total: 100 });
        };
        for bundle in self.bundles {
            let bytes = bundle.bytes();
            tables.push(bundle.build(cpu, threads, &|settled| report(built + settled)));
            built += bytes;
        }
        report(total);
        let bytes = total + self.layout_bytes;
        TableHeuristic { class: self.class, views: self.views, automaton, cpu, tables, bytes }
    }
}

impl TableHeuristic {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn table(&self, goal: Cells) -> PatternTable<'_> {
        let mut all = self.tables.iter().flat_map(Tables::iter);
        all.find(|table| table.goal == goal).expect("each pattern of a view has a table")
    }
}

/// What matters of the last moves. Before any move, it is the blank's cell.
pub type State = u16;

/// Recognises move sequences that no first shortest path contains.
///
/// If a sequence has the same effect as a shorter one, or as an equally long one that comes
/// earlier in the order of [`Move::ALL`], then swapping it for that one improves any path. A
/// breadth-first search from each cell finds such sequences, and an Aho-Corasick automaton spots
/// them at the end of a path with one look-up a move.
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
