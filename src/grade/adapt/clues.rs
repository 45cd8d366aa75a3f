//! [`Clues`] are what a submission's source, README and sample files say about how it is run.

use std::collections::HashSet;
use std::hash::Hash;
use std::path::Path;

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};
use thiserror::Error;
use tile_core::menu::MenuOption;
use tile_core::puzzle::{Board, Size};
use tile_core::sampling::{blank_first, blank_last, spiral};

use super::catalogue::{BoardLayout, CATALOGUE, CluePattern, Cost, PartList, patterns};
use super::convention::{Convention, InputPart};
use super::usage;
use crate::judge::literals;
use crate::judge::sources::{SourceTree, TextFile, strings_in};

const MAX_SAMPLES: usize = 20;
/// A longer file is a log or a report, and no sample input.
const LONGEST_SAMPLE: usize = 1000;
/// The most file names, algorithms or heuristics that are taken from a source.
const MAX_WORDS: usize = 8;
const MAX_GOALS: usize = 6;
const MAX_STARTS: usize = 8;
/// What a layout or a blank saves when the source or the README hints at it.
const HINTED: Cost = 3;

/// Why no input can make a program follow the probes. The more telling reasons come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Error)]
pub enum Obstacle {
    /// The program shows other boards in each run, and they lead to no one goal.
    #[error("it draws its boards at random")]
    RandomBoards,
    /// The source holds square boards with this many rows, and the suite's are different.
    #[error("its source holds {0}x{0} boards")]
    OtherSize(usize),
    #[error("it uses a graphical interface")]
    OpensWindow,
    #[error("it reads no input, has no start that can be replaced in its source")]
    NoWayIn,
}

pub struct Clues {
    pub size: Size,
    /// The folder of the entry point, with its final slash.
    folder: String,
    pub reads_stdin: bool,
    pub reads_args: bool,
    pub is_random: bool,
    /// What in the source may be the reason that no convention works.
    pub obstacle: Option<Obstacle>,
    /// The goals that the program may have built in, from the likeliest.
    pub goals: Vec<Board>,
    /// The boards in the source that may be its start, from the likeliest.
    pub starts: Vec<Board>,
    pub input_files: Vec<String>,
    pub output_files: Vec<String>,
    /// What an input file may hold, from the likeliest.
    pub file_contents: Vec<PartList>,
    /// The arguments of the commands that the README or the source shows.
    pub argument_lists: Vec<Vec<String>>,
    algorithms: Vec<String>,
    heuristics: Vec<String>,
    /// Each layout, with how much cheaper the clues make it.
    layouts: Vec<(Cost, &'static BoardLayout)>,
    /// The ways to write the blank, from the cheapest.
    pub blanks: Vec<(Cost, String)>,
}

impl Clues {
    /// Returns the clues for the entry point `main`, leaving out the other `entry_points`.
    pub fn gather(
        tree: &SourceTree,
        main: &str,
        entry_points: &[String],
        suite_goal: &Board,
        encoding: &'static Encoding,
    ) -> Clues {
        let (words, size) = (patterns(), suite_goal.size());
        let mut sources: Vec<_> = tree.sources.iter().collect();
        sources.retain(|source| source.name == main || !entry_points.contains(&source.name));
        let folder = &main[..main.rfind('/').map_or(0, |slash| slash + 1)];
        sources.sort_by_key(|source| (source.name != main, !source.name.starts_with(folder)));
        let codes = Vec::from_iter(sources.iter().map(|source| source.code()));
        let code = codes.join("\n;;\n");
        let strings = strings_in(&code);

        let texts = tree.other_texts.iter().map(|file| (file, file.text(encoding)));
        let (readmes, others): (Vec<_>, Vec<_>) = texts.partition(|(file, _)| is_readme(file));
        let readme: String = readmes.into_iter().map(|(_, text)| text + "\n").collect();
        let sample = |(file, text): (&TextFile, String)| Sample::new(&file.name, text, size);
        let samples = Vec::from_iter(others.into_iter().filter_map(sample).take(MAX_SAMPLES));

        let matching = |pattern: &CluePattern| -> Vec<String> {
            let found = strings.iter().filter(|string| pattern.is_match(string));
            distinct(found.map(|&string| string.to_owned())).take(MAX_WORDS).collect()
        };
        // A file of any name is an input if it was handed in with a board in it.
        let names_sample = |string: &&&str| {
            let name = string.trim_start_matches(['.', '/']);
            !name.is_empty() && samples.iter().any(|sample| Path::new(&sample.name).ends_with(name))
        };
        let named_samples = strings.iter().filter(names_sample).map(|&name| name.to_owned());
        let file_names = named_samples.chain(matching(&words.file_name)).map(as_opened);
        let (output_files, input_files) = distinct(file_names)
            .take(MAX_WORDS)
            .partition(|name| words.names_output.is_match(name.rsplit('/').next().unwrap_or(name)));
        let (goals, starts) = built_in_boards(&code, suite_goal);
        // An executable shows nothing, and so may do anything.
        let may = |pattern: &CluePattern| sources.is_empty() || pattern.is_match(&code);
        let examples = Examples { size, code: &code, readme: &readme, samples: &samples };
        let savings = CATALOGUE.layouts.iter().map(|layout| (examples.saving(layout), layout));
        let window = words.opens_window.is_match(&code).then_some(Obstacle::OpensWindow);
        let mut clues = Clues {
            size,
            folder: folder.to_owned(),
            reads_stdin: may(&words.reads_stdin),
            reads_args: may(&words.reads_args),
            is_random: may(&words.is_random),
            obstacle: other_size(&codes, size).or(window),
            goals,
            starts,
            input_files,
            output_files,
            file_contents: examples.file_contents(),
            argument_lists: usage::argument_lists(&(readme.clone() + &strings.join("\n")), size),
            algorithms: matching(&words.algorithm),
            heuristics: matching(&words.heuristic),
            layouts: savings.collect(),
            blanks: examples.blanks(),
        };
        clues.obstacle = clues.obstacle.or((!clues.has_way_in()).then_some(Obstacle::NoWayIn));
        clues
    }

    pub fn may_read(&self) -> bool {
        self.reads_stdin || self.reads_args || !self.input_files.is_empty()
    }

    pub fn has_way_in(&self) -> bool {
        self.may_read() || !self.starts.is_empty()
    }

    /// Takes in what the program says when it is asked for help.
    pub fn learn_usage(&mut self, said: &str) {
        self.argument_lists.splice(0..0, usage::argument_lists(said, self.size));
        let options = usage::algorithm_options(said);
        if !options.is_empty() {
            self.algorithms = distinct(options.into_iter()).collect();
        }
    }

    /// Returns the layouts for a board in an argument or in a text, from the cheapest.
    pub fn layouts(&self, in_argument: bool) -> Vec<(Cost, &'static BoardLayout)> {
        let cost = |&(saving, layout): &(Cost, &'static BoardLayout)| {
            Some(((if in_argument { layout.argument } else { layout.text })? - saving, layout))
        };
        let mut layouts: Vec<_> = self.layouts.iter().filter_map(cost).collect();
        layouts.sort_by_key(|&(cost, _)| cost);
        layouts
    }

    /// Reads a part in the catalogue's notation. A choice takes its most promising option, and
    /// there is no part if it has none.
    pub fn part(&self, part: &str) -> Option<InputPart> {
        let keys = match part {
            "{choice}" => &["1", "2", "3", "4"].map(String::from)[..],
            "{algorithm}" => &self.algorithms,
            "{heuristic}" => &self.heuristics,
            _ => {
                let tiles = self.size.cells() - 1;
                return Some(InputPart::text(part.replace("{tiles}", &tiles.to_string())));
            }
        };
        let option = |key: &String| MenuOption { key: key.clone(), label: String::new() };
        InputPart::choices(&Vec::from_iter(keys.iter().map(option))).into_iter().next()
    }

    pub fn parts(&self, parts: &[String]) -> Option<Vec<InputPart>> {
        parts.iter().map(|part| self.part(part)).collect()
    }

    /// Returns `convention` with an input file of this name, and the likeliest content.
    pub fn with_file(&self, convention: &Convention, name: &str) -> Convention {
        convention.with(|guess| {
            guess.file_name = Some(name.to_owned());
            guess.file = self.parts(&self.file_contents[0].parts).unwrap_or_default();
            guess.directory = guess.directory.take().or_else(|| self.folder_deep_enough(name));
        })
    }

    pub fn with_output(&self, convention: &Convention, name: &str) -> Convention {
        convention.with(|guess| {
            guess.output = Some(name.to_owned());
            guess.directory = guess.directory.take().or_else(|| self.folder_deep_enough(name));
        })
    }

    /// Returns a working folder from which a name that begins with `../` stays inside the
    /// submission. Such names come from editors that run a program in a build folder.
    fn folder_deep_enough(&self, name: &str) -> Option<String> {
        let levels = name.matches("../").count();
        let lacking = levels.saturating_sub(self.folder.matches('/').count());
        let folder = format!("{}{}", self.folder, "build/".repeat(lacking));
        (levels > 0).then(|| folder.trim_end_matches('/').to_owned())
    }
}

/// Returns an obstacle if the sources hold boards, and no file is written for the `usual` size.
fn other_size(codes: &[String], usual: Size) -> Option<Obstacle> {
    let sizes = Vec::from_iter(codes.iter().filter_map(|code| literals::largest_size(code, usual)));
    sizes.first().filter(|_| !sizes.contains(&usual)).map(|size| Obstacle::OtherSize(size.rows()))
}

fn is_readme(file: &TextFile) -> bool {
    let name = file.name.to_lowercase();
    name.ends_with(".md") || ["readme", "usage", "说明"].iter().any(|word| name.contains(word))
}

/// Returns the name under which the program opens `path`. The repair `absolute-path` leaves
/// only the file's name of a path on the student's machine.
fn as_opened(path: String) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    if patterns().path_elsewhere.is_match(&path) { name.to_owned() } else { path }
}

/// A short file with boards in it.
struct Sample {
    name: String,
    text: String,
    /// A program for any size may come with a sample of another size than the suite's.
    size: Size,
}

impl Sample {
    fn new(name: &str, text: String, suite_size: Size) -> Option<Sample> {
        if text.len() > LONGEST_SAMPLE {
            return None;
        }
        let size = literals::largest_size(&text, suite_size)?;
        Some(Sample { name: name.to_owned(), text, size })
    }

    /// Returns the lines, with placeholders for the boards and the size, unless the sample holds
    /// several puzzles.
    fn template(&self) -> Option<Vec<String>> {
        let rows = self.size.rows().to_string();
        let line = |line: &str| if line.trim() == rows { "{rows}" } else { line }.to_owned();
        let template = usage::with_placeholders(&self.text, self.size);
        (literals::find(&self.text, self.size).len() <= 2)
            .then(|| template.trim_end().lines().map(line).collect())
    }
}

/// The texts that show how a submission writes boards.
struct Examples<'a> {
    size: Size,
    code: &'a str,
    readme: &'a str,
    samples: &'a [Sample],
}

impl Examples<'_> {
    fn hints(&self, clue: &Option<CluePattern>) -> bool {
        clue.as_ref().is_some_and(|clue| clue.is_match(self.code) || clue.is_match(self.readme))
    }

    /// Returns how much cheaper the clues make a layout.
    fn saving(&self, layout: &BoardLayout) -> Cost {
        let shows = |text: &str, size| {
            literals::find(text, size).iter().any(|literal| {
                let (tiles, rows) = literal.separators(text);
                let rows = if rows.contains('\n') { "\n" } else { rows };
                (tiles, rows) == (&layout.tiles, &layout.rows)
            })
        };
        let mut texts = strings_in(self.code).into_iter().chain([self.readme]);
        if self.samples.iter().any(|sample| shows(&sample.text, sample.size)) {
            2 * HINTED
        } else if self.hints(&layout.clue) || texts.any(|text| shows(text, self.size)) {
            HINTED
        } else {
            0
        }
    }

    fn blanks(&self) -> Vec<(Cost, String)> {
        let mut blanks = Vec::new();
        let samples = self.samples.iter().map(|sample| (-2, &*sample.text, sample.size));
        let others = [(-1, self.code, self.size), (1, self.readme, self.size)];
        for (cost, text, size) in samples.chain(others) {
            let written = literals::find(text, size).into_iter().map(|board| board.blank(text));
            let typed =
                written.filter(|blank| blank.trim().len() == 1 || blank.parse::<i32>().is_ok());
            // The number of cells stands for the blank in a board of any size.
            let resized = |blank: &str| match blank.parse::<usize>() {
                Ok(cells) if size.cells() == cells => self.size.cells().to_string(),
                _ => blank.to_owned(),
            };
            blanks.extend(typed.map(|blank| (cost, resized(blank))));
        }
        for blank in &CATALOGUE.blanks {
            let saving = if self.hints(&blank.clue) { HINTED } else { 0 };
            let text = blank.text.replace("{cells}", &self.size.cells().to_string());
            blanks.push((blank.cost - saving, text));
        }
        blanks.sort_by_key(|&(cost, _)| cost);
        let mut seen = HashSet::new();
        blanks.retain(|(_, blank)| seen.insert(blank.clone()));
        blanks
    }

    fn file_contents(&self) -> Vec<PartList> {
        let templates = distinct(self.samples.iter().filter_map(Sample::template));
        let samples = templates.take(2).map(|parts| PartList { cost: 0, parts });
        samples.chain(CATALOGUE.files.iter().cloned()).collect()
    }
}

/// Returns the possible goals and the possible starts in `code`, each from the likeliest. The names
/// that the code gives its boards tell the two apart.
fn built_in_boards(code: &str, suite_goal: &Board) -> (Vec<Board>, Vec<Board>) {
    let (words, size) = (patterns(), suite_goal.size());
    let mut usual = [blank_last(size), blank_first(size), spiral(size)];
    // Only on the textbook's 3x3 board is the spiral common.
    if size.cells() == 9 {
        usual.swap(1, 2);
    }
    let (mut goals, mut starts) = (Vec::new(), Vec::new());
    let mut named_goals = HashSet::new();
    let mut previous_end = 0;
    for literal in literals::find(code, size) {
        let before = &code[previous_end..literal.span().start];
        previous_end = literal.span().end;
        let is_opening = |c: char| c.is_whitespace() || "{[(\"'".contains(c);
        let statement = before.trim_end_matches(is_opening).rsplit(['\n', ';']).next();
        let statement = statement.unwrap_or_default();
        let last_at = |pattern: &CluePattern| Some(pattern.find_iter(statement).last()?.start());
        let (start_at, goal_at) = (last_at(&words.names_start), last_at(&words.names_goal));
        // In `start, goal = ...`, the first board goes with the first name.
        let names_both = start_at
            .zip(goal_at)
            .is_some_and(|(start, goal)| start < goal && statement[start..goal].contains(','));
        let is_goal = (goal_at > start_at && !names_both) || statement.ends_with("==");
        // The lower a rank, the likelier the board.
        let (goal_rank, start_rank) = if is_goal {
            named_goals.insert(literal.board.clone());
            (0, None)
        } else if usual.contains(&literal.board) {
            (1, start_at.map(|_| 0))
        } else if starts.len() < 4 * MAX_STARTS && is_unused(statement, code) {
            (6, Some(2))
        } else if start_at.is_some() {
            (5, Some(0))
        } else {
            (4, Some(1))
        };
        starts.extend(start_rank.map(|rank| (rank, literal.board.clone())));
        goals.push((goal_rank, literal.board));
    }
    // A start is replaced wherever the code has it, and the goal must stay as it is.
    starts.retain(|(_, start)| !named_goals.contains(start));
    goals.push((2, suite_goal.clone()));
    goals.extend(usual.map(|goal| (3, goal)));
    let likeliest = |mut ranked: Vec<(u8, Board)>, count| {
        ranked.sort_by_key(|&(rank, _)| rank);
        distinct(ranked.into_iter().map(|(_, board)| board)).take(count).collect()
    };
    (likeliest(goals, MAX_GOALS), likeliest(starts, MAX_STARTS))
}

/// Whether `statement` sets a variable that the code names nowhere else, as a spare example is.
fn is_unused(statement: &str, code: &str) -> bool {
    let is_between_names = |c: char| !c.is_alphanumeric() && c != '_';
    patterns().assigned_name.groups(statement).next().is_some_and(|name| {
        code.split(is_between_names).filter(|&word| word == name).nth(1).is_none()
    })
}

/// Returns the items in their order, without repeats.
fn distinct<T: Clone + Eq + Hash>(items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    let mut seen = HashSet::new();
    items.filter(move |item| seen.insert(item.clone()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(text: &str) -> Board {
        text.parse().unwrap()
    }

    #[test]
    fn starts_and_goals_are_told_apart_by_their_names() {
        let code = "homes = [4,0,1,2,5,8,7,6,3]\ntarget = [1,0,3,4,2,5,7,8,6]\n\
                    int first[3][3] =\n{\n{1,2,3},{4,5,6},{7,8,0}};";
        let (goals, starts) = built_in_boards(code, &board("123804765"));
        assert_eq!(goals[..2], [board("103425786"), board("123456780")]);
        assert_eq!(starts, [board("123456780"), board("401258763")]);
    }

    #[test]
    fn a_board_that_is_also_the_goal_is_no_start() {
        let code = "start = [1,2,3,4,5,6,7,8,0]\ngoal = [1,2,3,4,5,6,7,8,0]";
        assert_eq!(built_in_boards(code, &board("123804765")).1, []);
    }

    #[test]
    fn a_board_that_is_used_comes_before_spare_examples() {
        let code = "int start[9] = {2,8,3,1,6,4,7,0,5}; int b[9] = {2,8,3,1,0,4,7,6,5}; go(b);";
        let starts = built_in_boards(code, &board("123804765")).1;
        assert_eq!(starts, [board("283104765"), board("283164705")]);
    }
}
