//! A set of tables for one class of goals, and the two views that read them.

use std::cmp::Reverse;
use std::sync::Arc;

use super::automaton::Automaton;
use super::layouts::{Cells, Layouts, MAX_CELLS};
use super::table::{Bundle, PatternTable, Tables};
use super::vector::Cpu;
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
