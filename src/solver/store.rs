//! Keeps the tables that have been built, within a limit on memory.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::Progress;
use super::frame::Class;
use super::parallel::lock;
use super::patterns::Heuristic;
use super::rungs;

/// The most that tables may take, the scratch memory of a build included.
const MAX_BYTES: usize = 440 << 20;

/// A class of goals, and an index into its rungs.
type Key = (Class, usize);

#[derive(Default)]
pub struct Store {
    /// The most recently used last.
    built: Mutex<Vec<(Key, Arc<Heuristic>)>>,
    /// One build at a time, since each uses every thread.
    building: Mutex<()>,
}

impl Store {
    /// The caller must let go of one heuristic before asking for another, which may need its room.
    pub fn get(&self, key: Key, threads: usize, progress: &dyn Fn(Progress)) -> Arc<Heuristic> {
        if let Some(heuristic) = self.find(key) {
            return heuristic;
        }
        let _building = lock(&self.building);
        self.find(key).unwrap_or_else(|| {
            let (class, rung) = key;
            let blueprint = rungs::of(class.size)[rung].blueprint(class);
            self.shrink_to(MAX_BYTES.saturating_sub(blueprint.peak_bytes()));
            let heuristic = Arc::new(blueprint.build(threads, progress));
            lock(&self.built).push((key, Arc::clone(&heuristic)));
            heuristic
        })
    }

    /// The highest rung that needs no build.
    pub fn strongest(&self, class: Class) -> Option<usize> {
        let built = lock(&self.built);
        built.iter().filter(|((other, _), _)| *other == class).map(|&((_, rung), _)| rung).max()
    }

    fn find(&self, key: Key) -> Option<Arc<Heuristic>> {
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
