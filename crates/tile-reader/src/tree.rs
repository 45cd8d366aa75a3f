//! Gives each [`Mark`] to a board, and works out the parents and the path that a [`Tree`] states.
//!
//! A wrong parent is handed on to be judged only if it was surely read. Otherwise it is a doubt.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use tile_core::answer::ValueName::{F, G, H};
use tile_core::answer::{Asked, Place, Values};
use tile_core::puzzle::Board;

use crate::parts::Field::{self, *};
use crate::parts::{self, EMPTY_LINE, Grid, Mark, Parts};
use crate::tokens::Meaning;

/// The fields that a board can have. A level comes first, as it ends the headings before it.
const FIELDS: [Field; 8] = [Level, Depth, Heading, Name, Parent, Value(G), Value(H), Value(F)];

/// The boards of a tree, a trace or a path. A *node* is an index in `grids`, and the root is 0.
pub struct Tree<'a> {
    parts: &'a Parts,
    grids: Vec<&'a Grid>,
    /// The marks of each node.
    marks: Vec<Vec<&'a Mark>>,
    /// The lines that list names, as a path does.
    pub lists: Vec<&'a [Mark]>,
    /// A value or a parent that fits no one board.
    stray: Option<Place>,
    /// A value that may be meant for other boards than it was given to.
    pub shared_value: Option<Place>,
}

/// The parent of each node that has one.
type Parents = Vec<Option<usize>>;
/// The node of each name, unless the name is given to different boards.
type Names<'a> = HashMap<&'a str, Option<usize>>;

/// Looks a name up, where `3` may stand for `S3`.
fn look_up(names: &Names<'_>, name: &str) -> Option<Option<usize>> {
    ["s", "n", ""].iter().find_map(|letter| names.get(&*format!("{letter}{name}")).copied())
}

pub fn has_field(marks: &[Mark], fields: &[Field]) -> bool {
    marks.iter().any(|mark| fields.contains(&mark.field))
}

/// Returns each board's level, going by its moves alone. The first board and `start` are on level
/// 0, and a board that is one move from no earlier board has no level.
pub fn levels(grids: &[&Grid], start: Option<&Board>) -> impl Iterator<Item = Option<usize>> {
    let mut known = HashMap::<Board, usize>::from_iter(start.map(|start| (start.clone(), 0)));
    let level = move |(node, grid): (usize, &&Grid)| {
        let board = grid.tiles.board()?;
        let parent = board.neighbours().filter_map(|next| known.get(&next)).max();
        let level = if node == 0 { 0 } else { parent? + 1 };
        known.insert(board.clone(), level);
        Some(level)
    };
    grids.iter().enumerate().map(level)
}

/// Returns each line of marks with the lines of the *band* that it belongs to, which is boards side
/// by side. `own` are the lines of the tree's boards. A line that touches no band has none.
fn bands_of_marks(parts: &Parts, own: Range<u32>) -> Vec<(&[Mark], Option<Range<u32>>)> {
    let (marks, layout) = (&parts.search.marks, &parts.search.layout);
    let bands = parts.grids.chunk_by(|one, next| next.place.line <= one.last_line);
    let bands = Vec::from_iter(bands.map(|band| band[0].place.line..band[0].last_line + 1));
    // Gap `n` is above band `n`.
    let gap_of = |line: u32| bands.partition_point(|band| band.end <= line);
    let (top, end) = (gap_of(own.start), gap_of(own.end));
    let apart = marks.iter().filter(|mark| !is_beside(mark, parts));
    let filled = HashSet::<_>::from_iter(apart.map(|mark| (mark.field, gap_of(mark.place.line))));
    // Whether a field plainly stands below every band, or above. The root has no parent.
    let usual_sides = HashMap::from(FIELDS.map(|field| {
        let has = |gap| filled.contains(&(field, gap));
        let is_regular = end > top + 1 && (top + 1 + usize::from(field == Parent)..end).all(has);
        (field, (is_regular && has(top) != has(end)).then(|| has(end)))
    }));
    let distance = |from: u32, to: u32| layout[&(from.max(to) - 1)].1 - layout[&(from - 1)].1;
    let band_of = |marks: &[Mark]| {
        let Mark { place: place @ Place { line, .. }, field, .. } = marks[0];
        let gap = gap_of(line);
        let (above, below) = (bands[..gap].last(), bands.get(gap));
        let up = above.map_or(u32::MAX, |band| distance(band.end, line));
        let down = below.map_or(u32::MAX, |band| distance(line + 1, band.start));
        let nearer = (up.min(down) < EMPTY_LINE).then_some(up < down);
        let usual = usual_sides.get(&field).copied().flatten();
        // `The path with g = 5:` stands above the start, and tells of the goal.
        let names_path = parts.remark_at(place).is_some_and(|it| it.words.has(Meaning::Solution));
        let is_below = match field {
            _ if is_beside(&marks[0], parts) => false,
            _ if gap == top && names_path || has_field(marks, &[Step, Listed]) => return None,
            _ if has_field(marks, &[Level, Depth]) => usual == Some(true),
            Name if up != down => nearer.or(usual)?,
            _ => usual.or(nearer)?,
        };
        if is_below { above } else { below }.cloned()
    };
    let lines = marks.chunk_by(|one, next| one.place.line == next.place.line);
    lines.map(|marks| (marks, band_of(marks))).collect()
}

fn is_beside(mark: &Mark, parts: &Parts) -> bool {
    parts.has_board_on(mark.place.line, mark.place.line)
}

impl<'a> Tree<'a> {
    /// Takes the boards at `places`, and gives them the marks around them.
    pub fn new(places: impl Iterator<Item = Place>, parts: &'a Parts) -> Tree<'a> {
        let places = HashSet::<Place>::from_iter(places);
        let grids = Vec::from_iter(parts.grids.iter().filter(|grid| places.contains(&grid.place)));
        let own =
            grids.first().zip(grids.last()).map_or(0..0, |(a, z)| a.place.line..z.last_line + 1);
        let (marks, lists) = (vec![Vec::new(); grids.len()], Vec::new());
        let mut tree = Tree { parts, grids, marks, lists, stray: None, shared_value: None };
        let (mut headings, mut shared) = (Vec::new(), HashSet::new());
        for (line, band) in bands_of_marks(parts, own.clone()) {
            let (number, is_apart) = (line[0].place.line, !is_beside(&line[0], parts));
            tree.lists.extend((is_apart && has_field(line, &[Step, Listed])).then_some(line));
            let heads_level = has_field(line, &[Level, Depth])
                && band.as_ref().is_some_and(|it| number < it.start);
            // A line outside the tree may belong to no board.
            let band = band.or((!own.contains(&number)).then_some(0..0));
            for field in FIELDS {
                let marks = Vec::from_iter(line.iter().filter(|mark| mark.field == field));
                // The values in `Expand S4 (f = 2):` are those of S4, or else of the level.
                let is_of_other =
                    is_apart && has_field(line, &[Heading]) && matches!(field, Value(_));
                if marks.len() == 1 && (field == Heading || heads_level && field != Name) {
                    headings.push(marks[0]);
                    tree.shared_value = tree.shared_value.or(is_of_other.then_some(marks[0].place));
                } else if !marks.is_empty() && !is_of_other {
                    let is_first = shared.insert((field, band.clone()));
                    tree.share_out(&marks, band.clone(), is_first && field != Name);
                }
            }
        }
        tree.inherit(&headings);
        tree
    }

    /// Boards side by side take a line's marks of one field in order, or all share its one mark.
    fn share_out(&mut self, marks: &[&'a Mark], band: Option<Range<u32>>, may_share: bool) {
        let node = |line: u32| self.grids.partition_point(|grid| grid.place.line < line);
        let is_shared = marks.len() == 1 && may_share;
        match band.map(|band| node(band.start)..node(band.end)) {
            Some(nodes) if nodes.is_empty() => {}
            Some(nodes) if is_shared || marks.len().is_multiple_of(nodes.len()) => {
                let shares = marks.chunks(marks.len().div_ceil(nodes.len())).cycle();
                nodes.zip(shares).for_each(|(node, share)| self.marks[node].extend(share));
            }
            _ if matches!(marks[0].field, Parent | Value(_)) => {
                self.stray = self.stray.or(Some(marks[0].place))
            }
            _ => {}
        }
    }

    /// A heading holds up to the next of its kind, or the next level. A board that is shown again may
    /// be the parent, so it gets nothing.
    fn inherit(&mut self, mut headings: &[&'a Mark]) {
        let (mut current, mut seen, mut given) = (vec![], HashSet::new(), HashSet::new());
        for (grid, marks) in self.grids.iter().zip(&mut self.marks) {
            for mark in parts::take_while(&mut headings, |it| it.place.line <= grid.place.line) {
                let begins_level = matches!(mark.field, Level | Depth);
                current.retain(|old: &&Mark| old.field != mark.field && !begins_level);
                current.push(mark);
            }
            if seen.insert(grid.tiles.board()) {
                marks.extend(&current);
            }
            let mut estimates = marks.iter().filter(|mark| matches!(mark.field, Value(H | F)));
            let shared = estimates.find(|mark| !given.insert((mark.field, mark.place)));
            self.shared_value = self.shared_value.or(shared.map(|mark| mark.place));
        }
    }

    /// Returns the values of the boards that have any, or the place of one that fits no one board.
    pub fn values(&self) -> Result<Vec<(Place, Values)>, Place> {
        let first_depth = self.marks.iter().flatten().find(|mark| mark.field == Depth);
        let mut all = Vec::new();
        for (grid, marks) in self.grids.iter().zip(&self.marks) {
            let mut values = Values::default();
            for mark in marks {
                let name = match mark.field {
                    Value(name) => name,
                    Depth if first_depth.is_some_and(|first| first.text == "0") => G,
                    _ => continue,
                };
                if *values.slot(name).get_or_insert(mark.number()) != mark.number() {
                    return Err(mark.place);
                }
                values.f_terms = values.f_terms.or(mark.terms().filter(|_| name == F));
            }
            all.extend((values != Values::default()).then_some((grid.place, values)));
        }
        self.stray.map_or(Ok(all), Err)
    }

    fn texts(&self, node: usize, field: Field) -> impl Iterator<Item = &'a str> {
        let marks = self.marks.get(node).into_iter().flatten();
        marks.filter(move |mark| mark.field == field).map(|mark| &*mark.text)
    }

    fn differ(&self, one: usize, other: usize) -> bool {
        self.grids[one].tiles != self.grids[other].tiles
    }

    /// Whether both are boards, and not one move apart.
    fn is_wrong(&self, parent: usize, child: usize) -> bool {
        let (parent, child) = (self.grids[parent], self.grids[child]);
        parent.tiles.board().and(child.tiles.board()).is_some() && !child.follows(parent)
    }

    /// Returns the node of each name. A name stands for its first board, or for no board if it is
    /// also the only name of a different one.
    fn names(&self) -> Names<'a> {
        let mut names = HashMap::from([("root", Some(0)), ("start", Some(0))]);
        for node in 0..self.grids.len() {
            let is_only = self.texts(node, Name).count() == 1;
            for name in self.texts(node, Name) {
                let owner = names.entry(name).or_insert(Some(node));
                owner.take_if(|&mut it| is_only && self.differ(it, node));
            }
        }
        for name in ["0", "1", "s0", "n0"].into_iter().filter(|_| self.texts(0, Name).count() == 0)
        {
            names.entry(name).or_insert(Some(0));
        }
        names
    }

    /// Returns the parents, or the place where they are in doubt. The parents are named, or else
    /// shown by indentation, or else hinted at. A stated path gives parents too.
    pub fn parents(&self, asked: Asked) -> Result<Parents, Place> {
        let (names, nodes) = (self.names(), 0..self.grids.len());
        let named: Parents =
            nodes.clone().map(|it| self.named(it, &names)).collect::<Result<_, _>>()?;
        let hints = || (nodes.clone().map(|node| self.hinted(node, &names)).collect(), false);
        let has_column = self.parts.search.table.iter().any(|it| it.0.contains(&Parent));
        let (mut parents, is_sure) = match self.grids[..] {
            [] => return Ok(Vec::new()),
            _ if named.iter().any(Option::is_some) => (named, true),
            [root, ..] if has_column => return Err(root.place),
            _ => self.indented().unwrap_or_else(hints),
        };
        // Where most parents are wrong, the names are more likely misread.
        let is_wrong = |node: &usize| parents[*node].is_some_and(|it| self.is_wrong(it, *node));
        let is_sure = is_sure
            && nodes.clone().filter(is_wrong).count() * 2 < parents.iter().flatten().count();
        let is_unclear = |node: &usize| parents[*node] >= Some(*node) || !is_sure && is_wrong(node);
        if let Some(node) = nodes.clone().find(is_unclear) {
            return Err(self.grids[node].place);
        }
        let has_names = self.marks.iter().flatten().any(|mark| mark.field == Name);
        for list in self.lists.iter().filter(|_| has_names) {
            self.follow(list, &names, &mut parents, asked).ok_or(list[0].place)?;
        }
        Ok(parents)
    }

    /// The parent that a node names, or that its outline number such as `1.2.1` gives.
    fn named(&self, node: usize, names: &Names<'_>) -> Result<Option<usize>, Place> {
        let outline = self.texts(node, Name).next().and_then(|name| name.rsplit_once('.'));
        // Outline numbers that repeat show only the depth.
        let outline = outline.map(|it| it.0).filter(|name| look_up(names, name) != Some(None));
        let name = self.texts(node, Parent).next().or(outline).filter(|_| node > 0);
        name.map(|name| look_up(names, name).flatten().ok_or(self.grids[node].place)).transpose()
    }

    /// The other node in `S0 -> S1: ...`, `S1 (S0)` or `Expand S0:`, which may be the parent.
    fn hinted(&self, node: usize, names: &Names<'_>) -> Option<usize> {
        let mentions = self.texts(node, Name).chain(self.texts(node, Heading));
        mentions
            .filter_map(|name| look_up(names, name)?)
            .find(|&it| node > 0 && self.differ(it, node))
    }

    /// Makes each node of a stated path the parent of the next, unless the path is in doubt.
    fn follow(
        &self,
        list: &[Mark],
        names: &Names,
        parents: &mut Parents,
        asked: Asked,
    ) -> Option<()> {
        let steps = list.iter().filter(|mark| matches!(mark.field, Step | Listed));
        let path: Option<Vec<usize>> = steps.map(|mark| look_up(names, &mark.text)?).collect();
        let (mut path, is_sure) = (path.unwrap_or_default(), has_field(list, &[Step]));
        if path.first() > path.last() {
            path.reverse();
        }
        if !matches!(path[..], [a, .., z] if self.grids[a].is_start && self.grids[z].is_goal) {
            return (!is_sure).then_some(());
        }
        for &[before, node] in path.array_windows() {
            let is_legal = !self.is_wrong(before, node);
            parents[node] = Some(match parents[node] {
                Some(stated) if asked == Asked::Tree && self.is_wrong(stated, node) => stated,
                Some(stated) if is_legal && self.differ(stated, before) => return None,
                _ if before < node && (is_sure || is_legal) => before,
                _ => return None,
            });
        }
        Some(())
    }

    /// The least indentation of a board's rows.
    fn indent(&self, grid: &Grid) -> Option<u32> {
        self.parts.search.layout.range(grid.place.line..=grid.last_line).map(|row| row.1.0).min()
    }

    /// The parents that the indentation gives, and whether it surely means them.
    fn indented(&self) -> Option<(Parents, bool)> {
        let indents: Vec<u32> =
            self.grids.iter().map(|it| self.indent(it)).collect::<Option<_>>()?;
        let (mut parents, mut open) = (vec![None], vec![0]);
        for node in 1..indents.len() {
            open.truncate(open.partition_point(|&above| indents[above] < indents[node]));
            let is_below = self.grids[node - 1].last_line < self.grids[node].place.line;
            parents.push(Some(*open.last().filter(|_| is_below)?));
            open.push(node);
        }
        let has_wrong =
            (1..).zip(parents.iter().flatten()).any(|(node, &it)| self.is_wrong(it, node));
        // Indentation may show only each board's level, or only a list under the start.
        let levels = levels(&self.grids, None).zip(&indents);
        let pairs = BTreeSet::from_iter(levels.filter_map(|(level, at)| Some((level?, at))));
        let shows_levels = pairs.iter().is_sorted_by(|one, next| one.0 < next.0 && one.1 < next.1);
        let has_labels = has_field(&self.parts.search.marks, &[Level, Depth]);
        let is_list = parents.iter().flatten().all(|&parent| parent == 0);
        let is_even = indents.array_windows().all(|[one, next]| one.abs_diff(*next) != 1);
        match indents.is_sorted() {
            true if has_wrong && (shows_levels || has_labels || is_list) => None,
            is_sorted => Some((parents, !is_sorted && is_even && !shows_levels)),
        }
    }

    /// Whether the boards stand level by level, and the text sets the levels apart.
    fn is_by_level(&self) -> bool {
        let (mut levels, mut within, mut between) = (levels(&self.grids, None), vec![], vec![]);
        let mut before = levels.next().flatten();
        for ([one, next], level) in self.grids.array_windows().zip(levels) {
            let lines = next.place.line.saturating_sub(one.last_line);
            let spacing = (lines, self.indent(next) > self.indent(one));
            match [std::mem::replace(&mut before, level), level] {
                [Some(a), Some(b)] if a < b => between.push(spacing),
                [Some(a), Some(b)] if a > b => return false,
                [Some(_), Some(_)] if one.tiles != next.tiles => within.push(spacing),
                _ => {}
            }
        }
        let has_labels = has_field(&self.parts.search.marks, &[Level, Depth]);
        !within.is_empty() && (has_labels || within.iter().min() < between.iter().min())
    }

    /// Returns the nodes after the root on the way to the goal, or the place where they are in
    /// doubt. Returns `Ok(None)` for boards that are not written as a tree.
    pub fn path(&self) -> Result<Option<Vec<usize>>, Place> {
        let parents = self.parents(Asked::Path)?;
        let way_to = |mut node: usize| {
            let mut path = Vec::new();
            while node > 0 {
                path.push(node);
                // The root's children often go without a parent.
                let root = Some(0).filter(|_| !self.is_wrong(0, node));
                node = parents[node].or(root).ok_or(self.grids[node].place)?;
            }
            Ok(Vec::from_iter(path.into_iter().rev()))
        };
        let mut goals =
            (0..parents.len()).filter(|&it| self.grids[it].is_goal && parents[it].is_some());
        match (goals.next(), goals.next_back()) {
            (None, _) if self.is_by_level() => Err(self.grids[1].place),
            (Some(first), Some(last)) if way_to(first)?.len() != way_to(last)?.len() => {
                Err(self.grids[last].place)
            }
            (goal, _) => goal.map(way_to).transpose(),
        }
    }
}
