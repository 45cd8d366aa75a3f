//! Keeps the tables that have been built, within a limit on memory.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::canonical::GoalClass;
use super::patterns::TableHeuristic;
use super::{ProofProgress, table_tiers};
use crate::parallel::lock;

/// The most that tables may take, the scratch memory of a build included.
const MAX_BYTES: usize = 440 << 20;

/// A class of goals, and an index into its tiers.
type StoreKey = (GoalClass, usize);

pub struct Store {
    max_bytes: usize,
    /// The most recently used last.
    built: Mutex<Vec<(StoreKey, Arc<TableHeuristic>)>>,
    /// One build at a time, since each uses every thread.
    building: Mutex<()>,
}

impl Default for Store {
    fn default() -> Store {
        Store { max_bytes: MAX_BYTES, built: Mutex::default(), building: Mutex::default() }
    }
}

impl Store {
    /// The caller must let go of one heuristic before asking for another, which may need its room.
    pub fn get(
        &self,
        key: StoreKey,
        threads: usize,
        progress: &dyn Fn(ProofProgress),
    ) -> Arc<TableHeuristic> {
        if let Some(heuristic) = self.find(key) {
            return heuristic;
        }
        let _building = lock(&self.building);
        self.find(key).unwrap_or_else(|| {
            let (class, tier) = key;
            let blueprint = table_tiers::of(class.size)[tier].blueprint(class);
            self.shrink_to(self.max_bytes.saturating_sub(blueprint.peak_bytes()));
            let heuristic = Arc::new(blueprint.build(threads, progress));
            lock(&self.built).push((key, Arc::clone(&heuristic)));
            heuristic
        })
    }

    /// The highest tier that needs no build.
    pub fn strongest(&self, class: GoalClass) -> Option<usize> {
        let built = lock(&self.built);
        built.iter().filter(|((other, _), _)| *other == class).map(|&((_, tier), _)| tier).max()
    }

    fn find(&self, key: StoreKey) -> Option<Arc<TableHeuristic>> {
        let mut built = lock(&self.built);
        let index = built.iter().position(|(other, _)| *other == key)?;
        built[index..].rotate_left(1);
        built.last().map(|(_, heuristic)| Arc::clone(heuristic))
    }

    fn shrink_to(&self, bytes: usize) {
        let mut evicted = Vec::new();
        let mut built = lock(&self.built);
        while built.iter().map(|(_, heuristic)| heuristic.bytes()).sum::<usize>() > bytes {
            evicted.push(built.remove(0).1);
        }
        drop(built);
        // Their memory is free only when the searches that still use them have ended.
        while evicted.iter().any(|heuristic| Arc::strong_count(heuristic) > 1) {
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_longest_unused_make_room() {
        let size = "4x3".parse().unwrap();
        let classes = [0, 1, 3].map(|home| GoalClass { size, home });
        let peak = table_tiers::of(size)[0].blueprint(classes[0]).peak_bytes();
        let store = Store { max_bytes: 2 * peak, ..Store::default() };
        for index in [0, 1, 0, 2] {
            store.get((classes[index], 0), 1, &|_| ());
        }
        assert_eq!(classes.map(|class| store.strongest(class)), [Some(0), None, Some(0)]);
    }
}
