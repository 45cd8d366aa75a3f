//! What a submission's source, README and sample files say about how it is run.

use std::path::Path;

use encoding_rs::Encoding;
use tile_core::menu::MenuOption;
use tile_core::puzzle::{Board, Size};

use super::built_in::{self, BuiltInBoards};
use super::catalogue::{BoardLayout, CATALOGUE, CluePattern, Cost, PartList, distinct, patterns};
use super::convention::InputPart;
use super::examples::{Examples, Sample};
use super::obstacle::AdaptObstacle;
use super::usage;
use crate::judge::literals;
use crate::judge::sources::strings_in;
use crate::judge::sources::{SourceTree, TextFile};

const MOST_SAMPLES: usize = 20;
const MOST_WORDS: usize = 8;

pub struct Clues {
    pub size: Size,
    /// The folder of the entry point, with its final slash.
    pub folder: String,
    pub reads_stdin: bool,
    pub reads_args: bool,
    pub is_random: bool,
    opens_window: bool,
    other_side: Option<usize>,
    /// The goals that it may have built in, from the likeliest.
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
    layouts: Vec<(Cost, &'static BoardLayout)>,
    /// From the cheapest.
    pub blanks: Vec<(Cost, String)>,
}

impl Clues {
    /// The clues for the entry point `main`. `rivals` are the other entry points.
    pub fn gather(
        tree: &SourceTree,
        main: &str,
        rivals: &[String],
        suite_goal: &Board,
        encoding: &'static Encoding,
    ) -> Clues {
        let (words, size) = (patterns(), suite_goal.size());
        let mut sources: Vec<_> = tree.sources.iter().collect();
        sources.retain(|source| source.name == main || !rivals.contains(&source.name));
        let folder = &main[..main.rfind('/').map_or(0, |slash| slash + 1)];
        sources.sort_by_key(|source| (source.name != main, !source.name.starts_with(folder)));
        let codes = Vec::from_iter(sources.iter().map(|source| source.code()));
        let code = codes.join("\n;;\n");
        let strings = strings_in(&code);

        let texts = tree.other_texts.iter().map(|file| (file, file.text(encoding)));
        let (readmes, others): (Vec<_>, Vec<_>) = texts.partition(|(file, _)| is_readme(file));
        let readme: String = readmes.into_iter().map(|(_, text)| text + "\n").collect();
        let sample = |(file, text): (&TextFile, String)| Sample::new(&file.name, text, size);
        let samples = Vec::from_iter(others.into_iter().filter_map(sample).take(MOST_SAMPLES));

        let matching = |pattern: &CluePattern| -> Vec<String> {
            let found = strings.iter().filter(|string| pattern.is_match(string));
            distinct(found.map(|&string| string.to_owned())).take(MOST_WORDS).collect()
        };
        // A file of any name is an input if it was handed in with a board in it.
        let names_sample = |string: &&&str| {
            let name = string.trim_start_matches(['.', '/']);
            !name.is_empty() && samples.iter().any(|sample| Path::new(&sample.name).ends_with(name))
        };
        let named_samples = strings.iter().filter(names_sample).map(|&name| name.to_owned());
        let file_names = named_samples.chain(matching(&words.file_name)).map(as_opened);
        let (output_files, input_files) = distinct(file_names)
            .take(MOST_WORDS)
            .partition(|name| words.names_output.is_match(name.rsplit('/').next().unwrap_or(name)));
        let BuiltInBoards { goals, starts } = built_in::find(&code, suite_goal);
        // An executable shows nothing, and so may do anything.
        let may = |pattern: &CluePattern| sources.is_empty() || pattern.is_match(&code);
        let examples = Examples { size, code: &code, readme: &readme, samples: &samples };
        Clues {
            size,
            folder: folder.to_owned(),
            reads_stdin: may(&words.reads_stdin),
            reads_args: may(&words.reads_args),
            is_random: may(&words.is_random),
            opens_window: words.opens_window.is_match(&code),
            other_side: other_size(&codes, size).map(Size::rows),
            goals,
            starts,
            input_files,
            output_files,
            file_contents: examples.file_contents(),
            argument_lists: usage::argument_lists(&(readme.clone() + &strings.join("\n")), size),
            algorithms: matching(&words.algorithm),
            heuristics: matching(&words.heuristic),
            layouts: CATALOGUE
                .layouts
                .iter()
                .map(|layout| (examples.saving(layout), layout))
                .collect(),
            blanks: examples.blanks(),
        }
    }

    pub fn may_read(&self) -> bool {
        self.reads_stdin || self.reads_args || !self.input_files.is_empty()
    }

    pub fn has_way_in(&self) -> bool {
        self.may_read() || !self.starts.is_empty()
    }

    /// What in the source may be the reason that no convention works.
    pub fn obstacle(&self) -> Option<AdaptObstacle> {
        if let Some(side) = self.other_side {
            Some(AdaptObstacle::OtherSize(side))
        } else if self.opens_window {
            Some(AdaptObstacle::OpensWindow)
        } else {
            (!self.has_way_in()).then_some(AdaptObstacle::NoWayIn)
        }
    }

    /// Takes in what the program says when it is asked for help.
    pub fn learn_usage(&mut self, said: &str) {
        self.argument_lists.splice(0..0, usage::argument_lists(said, self.size));
        let options = usage::algorithm_options(said);
        if !options.is_empty() {
            self.algorithms = distinct(options.into_iter()).collect();
        }
    }

    /// The layouts for a board in an argument or in a text, from the cheapest.
    pub fn layouts(&self, in_argument: bool) -> Vec<(Cost, &'static BoardLayout)> {
        let cost = |&(saving, layout): &(Cost, &'static BoardLayout)| {
            Some(((if in_argument { layout.argument } else { layout.text })? - saving, layout))
        };
        let mut layouts: Vec<_> = self.layouts.iter().filter_map(cost).collect();
        layouts.sort_by_key(|&(cost, _)| cost);
        layouts
    }

    /// The options that a part in the catalogue's notation chooses among, if it is a choice.
    pub fn options(&self, part: &str) -> Option<Vec<MenuOption>> {
        let named = |word: &String| MenuOption { key: word.clone(), label: String::new() };
        match part {
            "{choice}" => Some(["1", "2", "3", "4"].map(String::from).iter().map(named).collect()),
            "{algorithm}" => Some(self.algorithms.iter().map(named).collect()),
            "{heuristic}" => Some(self.heuristics.iter().map(named).collect()),
            _ => None,
        }
    }

    /// A part in the catalogue's notation. A choice takes its first option, if it has any.
    pub fn part(&self, part: &str) -> Option<InputPart> {
        match self.options(part) {
            Some(options) => InputPart::choices(&options).into_iter().next(),
            None => {
                Some(InputPart::text(part.replace("{tiles}", &(self.size.cells() - 1).to_string())))
            }
        }
    }

    pub fn parts(&self, parts: &[String]) -> Option<Vec<InputPart>> {
        parts.iter().map(|part| self.part(part)).collect()
    }
}

/// The size that the source is written for, unless one of its files is written for `usual`.
fn other_size(codes: &[String], usual: Size) -> Option<Size> {
    let sizes = Vec::from_iter(codes.iter().filter_map(|code| literals::largest_size(code, usual)));
    sizes.first().copied().filter(|_| !sizes.contains(&usual))
}

fn is_readme(file: &TextFile) -> bool {
    let name = file.name.to_lowercase();
    name.ends_with(".md") || ["readme", "usage", "说明"].iter().any(|word| name.contains(word))
}

/// The repair `absolute-path` leaves only the file's name of a path on the student's machine.
fn as_opened(path: String) -> String {
    if !patterns().path_elsewhere.is_match(&path) {
        return path;
    }
    path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned()
}
