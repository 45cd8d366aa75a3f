//! Seeded paths with at most one corruption, and their verdicts by breadth-first search.

pub mod render;
pub mod surround;

use std::collections::{HashMap, VecDeque};
use std::sync::LazyLock;

use tile_judge::{Board, Puzzle, Size, Verdict};

pub type Tiles = Vec<u8>;

/// SplitMix64.
pub struct Rng(pub u64);

impl Rng {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}

/// A goal, and the distance of every board within some moves of it.
pub struct World {
    pub columns: usize,
    pub goal: Tiles,
    distances: HashMap<Tiles, usize>,
    boards: Vec<Tiles>,
}

static WORLDS: LazyLock<Vec<World>> = LazyLock::new(|| {
    vec![
        World::new(3, vec![1, 2, 3, 8, 0, 4, 7, 6, 5], 16),
        World::new(3, vec![1, 2, 3, 4, 5, 6, 7, 8, 0], 16),
        World::new(3, vec![5, 0, 3, 2, 7, 1, 8, 4, 6], 16),
        World::new(4, vec![1, 2, 3, 4, 5, 6, 7, 0], 24),
        World::new(2, vec![1, 2, 3, 4, 5, 0], 21),
        World::new(4, (1..16).chain([0]).collect(), 12),
    ]
});

impl World {
    fn new(columns: usize, goal: Tiles, depth: usize) -> World {
        let distances = HashMap::from([(goal.clone(), 0)]);
        let mut world = World { columns, goal: goal.clone(), distances, boards: Vec::new() };
        let mut queue = VecDeque::from([goal]);
        while let Some(board) = queue.pop_front() {
            let distance = world.distances[&board] + 1;
            for next in world.neighbours(&board) {
                if distance <= depth && !world.distances.contains_key(&next) {
                    world.distances.insert(next.clone(), distance);
                    // Nearer than this, a path and an echo of the input are the same text.
                    world.boards.extend((distance > 2).then(|| next.clone()));
                    queue.push_back(next);
                }
            }
        }
        world
    }

    fn neighbours(&self, board: &Tiles) -> Vec<Tiles> {
        let (blank, columns) = (blank(board), self.columns);
        let is_beside = |cell: &usize| {
            (cell / columns).abs_diff(blank / columns) + (cell % columns).abs_diff(blank % columns)
                == 1
        };
        let swapped = |cell| {
            let mut next = board.clone();
            next.swap(cell, blank);
            next
        };
        (0..board.len()).filter(is_beside).map(swapped).collect()
    }

    /// A shortest path from `board`, chosen at random.
    fn descend(&self, board: Tiles, rng: &mut Rng) -> Vec<Tiles> {
        let closer = |board: &Tiles| {
            let mut options = self.neighbours(board);
            options.retain(|next| {
                self.distances.get(next).is_some_and(|far| *far < self.distances[board])
            });
            (!options.is_empty()).then(|| rng.pick(&options))
        };
        std::iter::successors(Some(board), closer).collect()
    }
}

pub fn blank(board: &Tiles) -> usize {
    board.iter().position(|&tile| tile == 0).unwrap()
}

/// A puzzle and the boards of an answer to it.
pub struct Trial {
    pub world: &'static World,
    pub start: Tiles,
    pub boards: Vec<Tiles>,
}

impl std::fmt::Debug for Trial {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} to {:?}", self.start, self.world.goal)
    }
}

impl Trial {
    pub fn random(rng: &mut Rng) -> Trial {
        let world = &WORLDS[rng.below(WORLDS.len())];
        let among = 1 + rng.below(world.boards.len());
        let start = world.boards[rng.below(among)].clone();
        Trial::from(world, start, rng)
    }

    pub fn from(world: &'static World, start: Tiles, rng: &mut Rng) -> Trial {
        let mut boards = world.descend(start.clone(), rng);
        let (at, cells) = (rng.below(boards.len()), start.len());
        let later = at.max(1);
        match rng.below(11) {
            0 => drop(boards.remove(later.min(boards.len() - 2))),
            1 => boards.insert(at, boards[at].clone()),
            2 => boards.swap(later.max(2) - 1, later.max(2)),
            3 => {
                let aside = rng.pick(&world.neighbours(&boards[at]));
                boards.splice(at..at, [boards[at].clone(), aside]);
            }
            4 => boards.truncate(later.max(2)),
            5 => boards[at].swap(rng.below(cells), rng.below(cells)),
            6 => {
                let cell = (blank(&boards[at]) + 1 + rng.below(cells - 1)) % cells;
                boards[at][cell] = 1 + rng.below(cells - 1) as u8;
            }
            7 => boards.push(rng.pick(&world.neighbours(&world.goal))),
            _ => {}
        }
        Trial { world, start, boards }
    }

    pub fn puzzle(&self) -> Puzzle {
        let size = Size::new(self.start.len() / self.world.columns, self.world.columns).unwrap();
        Puzzle::new(
            Board::new(size, &self.start).unwrap(),
            Board::new(size, &self.world.goal).unwrap(),
        )
        .unwrap()
    }

    pub fn is_move(&self, from: &Tiles, to: &Tiles) -> bool {
        self.world.neighbours(from).contains(to)
    }

    /// Whether each board is one move from an earlier one, and some board not from the last.
    pub fn is_like_trace(&self) -> bool {
        let boards = &self.boards;
        let has_parent =
            |step: usize| boards[..step].iter().any(|earlier| self.is_move(earlier, &boards[step]));
        (1..boards.len()).all(has_parent)
            && boards.windows(2).any(|pair| !self.is_move(&pair[0], &pair[1]))
    }

    /// The verdict and its step.
    pub fn expected(&self) -> (Verdict, Option<usize>) {
        let (mut boards, world) = (&self.boards[..], self.world);
        // Showing the start or the goal again makes no step.
        while boards.len() > 1 && boards[..2].iter().all(|board| *board == self.start) {
            boards = &boards[1..];
        }
        while boards.len() > 1
            && boards[boards.len() - 2..].iter().all(|board| *board == world.goal)
        {
            boards = &boards[..boards.len() - 1];
        }
        let last = boards.len() - 1;
        let optimal = world.distances[&self.start];
        let strays = |step: &usize| {
            world.distances.get(&boards[*step]).is_none_or(|far| far + step != optimal)
        };
        if boards[0] != self.start {
            (Verdict::WrongStart, Some(0))
        } else if let Some(step) =
            (1..=last).find(|&step| !self.is_move(&boards[step - 1], &boards[step]))
        {
            (Verdict::IllegalMove, Some(step))
        } else if boards[last] != world.goal {
            (Verdict::NotAtGoal, Some(last))
        } else if last > optimal {
            (Verdict::Suboptimal, (1..=last).find(strays))
        } else {
            (Verdict::Accepted, None)
        }
    }
}
