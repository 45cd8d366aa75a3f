//! A [`Convention`] is one guess at how a program is run. It can be written as an override.

use tile_core::menu::MenuOption;
use tile_core::puzzle::Board;

use super::catalogue::{BoardLayout, Cost, patterns};
use crate::lab::overrides::{RunKeys, STDOUT};
use crate::lab::suite::{self, InputKeys, Settings, values};

pub const START: &str = "{start}";
pub const GOAL: &str = "{goal}";
/// The name of the input file, where the program lets its user choose one.
pub const INPUT_FILE: &str = "board.txt";

/// A convention that is still to be tried, and how unusual it is.
pub type Guess = (Cost, Convention);

/// A line of input, or an argument.
#[derive(Clone, Debug, PartialEq)]
pub enum InputPart {
    /// A template, in which [`START`] and [`GOAL`] stand for boards in the convention's layout.
    Text(String),
    /// The options of a menu, and the index of the one that is chosen.
    Choice(Vec<MenuOption>, usize),
}

impl InputPart {
    pub fn text(text: impl Into<String>) -> InputPart {
        InputPart::Text(text.into())
    }

    /// Returns a part for each option that does not quit the program, the most promising first.
    pub fn choices(options: &[MenuOption]) -> Vec<InputPart> {
        let stays = |&index: &usize| !patterns().quits.is_match(&options[index].label);
        let choice = |index| InputPart::Choice(options.to_vec(), index);
        let mut choices: Vec<_> = (0..options.len()).filter(stays).map(choice).collect();
        choices.sort_by_key(InputPart::is_unpromising);
        choices
    }

    /// Returns the other choices in this part's menu.
    pub fn other_choices(&self) -> Vec<InputPart> {
        let InputPart::Choice(options, _) = self else { return Vec::new() };
        InputPart::choices(options).into_iter().filter(|other| other != self).collect()
    }

    pub fn is_unpromising(&self) -> bool {
        let mut words = self.chosen().into_iter().flat_map(|option| [&option.key, &option.label]);
        words.any(|text| patterns().unpromising.is_match(text))
    }

    pub fn chosen(&self) -> Option<&MenuOption> {
        if let InputPart::Choice(options, index) = self { options.get(*index) } else { None }
    }

    /// Returns the place of the chosen option in its menu.
    pub fn index(&self) -> Option<usize> {
        if let InputPart::Choice(_, index) = self { Some(*index) } else { None }
    }

    pub fn holds(&self, placeholder: &str) -> bool {
        matches!(self, InputPart::Text(text) if text.contains(placeholder))
    }
}

/// Returns, say, `2 (Depth first)`.
pub fn option_name(MenuOption { key, label }: &MenuOption) -> String {
    if label.is_empty() { key.clone() } else { format!("{key} ({label})") }
}

#[derive(Clone)]
pub struct Convention {
    /// Whether the program gets the input that the cases specify, and not the parts below.
    pub is_as_specified: bool,
    pub args: Vec<InputPart>,
    pub stdin: Vec<InputPart>,
    /// The name of the input file, if there is one.
    pub file_name: Option<String>,
    /// The lines of the input file.
    pub file: Vec<InputPart>,
    /// The name of a second file, which holds the goal alone.
    pub goal_file: Option<String>,
    pub layout: &'static BoardLayout,
    pub blank: String,
    pub directory: Option<String>,
    /// A file that may hold the answer.
    pub output: Option<String>,
    /// The goal that the probes lead to.
    pub goal: Board,
    /// Which probe is tried first. A faulty solver may fail on the usual one.
    pub first_probe: usize,
    /// The board in the source that is replaced by the start.
    pub replace: Option<Board>,
}

impl Convention {
    pub fn parts(&self) -> impl Iterator<Item = &InputPart> {
        self.args.iter().chain(&self.stdin).chain(&self.file)
    }

    /// Returns a copy with a change.
    pub fn with(&self, change: impl FnOnce(&mut Convention)) -> Convention {
        let mut changed = self.clone();
        change(&mut changed);
        changed
    }

    /// Returns a copy with another part at this index of [`parts`](Convention::parts).
    pub fn with_part(&self, index: usize, part: InputPart) -> Convention {
        self.with(|Convention { args, stdin, file, .. }| {
            let mut parts = args.iter_mut().chain(stdin).chain(file);
            *parts.nth(index).expect("the index is that of a part") = part;
        })
    }

    /// Returns a copy with one more line on stdin.
    pub fn with_line(&self, line: InputPart) -> Convention {
        self.with(|changed| changed.stdin.push(line))
    }

    pub fn gives(&self, placeholder: &str) -> bool {
        self.parts().any(|part| part.holds(placeholder))
            || (placeholder == GOAL && self.goal_file.is_some())
    }

    /// Whether the start reaches the program in any way.
    pub fn passes_start(&self) -> bool {
        self.is_as_specified || self.gives(START) || self.replace.is_some()
    }

    pub fn gives_start_as_argument(&self) -> bool {
        self.args.iter().any(|part| part.holds(START))
    }

    /// Returns the chosen options, in order.
    pub fn choices(&self) -> Vec<&MenuOption> {
        self.parts().filter_map(InputPart::chosen).collect()
    }

    pub fn choice_keys(&self) -> Vec<String> {
        self.choices().into_iter().map(|option| option.key.clone()).collect()
    }

    pub fn menus_answered(&self) -> usize {
        self.stdin.iter().filter_map(InputPart::chosen).count()
    }

    /// Returns `base` with the keys that run the program by this convention. A key on which all
    /// the `specified` settings agree with the convention is left out.
    pub fn keys(&self, base: &RunKeys, specified: &[&Settings]) -> Result<RunKeys, String> {
        let mut keys = base.clone();
        keys.replace = self.replace.as_ref().map(Into::into).or(keys.replace);
        if base.output.is_none() && specified.iter().any(|case| case.output != self.output) {
            keys.output = Some(values::file_name(self.output.as_deref().unwrap_or(STDOUT))?);
        }
        if !self.is_as_specified {
            let InputKeys { env, until, .. } = keys.input;
            keys.input = InputKeys { env, until, ..self.input_keys(specified)? };
        }
        Ok(keys)
    }

    /// Names and templates come from the student's source and output, so they must pass the same
    /// checks as those in a file of overrides. Those keep each file inside the submission.
    fn input_keys(&self, specified: &[&Settings]) -> Result<InputKeys, String> {
        let lines = |parts: &[InputPart]| {
            suite::template(&String::from_iter(parts.iter().map(|part| self.template(part) + "\n")))
        };
        let stdin = lines(&self.stdin)?;
        let words = |part: &InputPart| match part.chosen() {
            Some(option) if option.key.starts_with('-') => {
                option.key.split(' ').map(suite::template).collect()
            }
            _ => vec![suite::template(&self.template(part))],
        };
        let args: Vec<String> = self.args.iter().flat_map(words).collect::<Result<_, _>>()?;
        let mut files = Vec::new();
        let goal_alone = vec![InputPart::text(GOAL)];
        for (name, parts) in [(&self.file_name, &self.file), (&self.goal_file, &goal_alone)] {
            if let Some(name) = name {
                files.push((values::file_name(name)?, lines(parts)?));
            }
        }
        files.sort();

        let inputs = || specified.iter().map(|case| &case.input);
        let mut keys = InputKeys {
            stdin: inputs().any(|input| input.stdin != stdin).then_some(stdin),
            args: inputs().any(|input| input.args != args).then_some(args),
            files: inputs().any(|input| input.files != files).then_some(files),
            directory: self.directory.as_deref().map(values::folder_name).transpose()?,
            ..InputKeys::default()
        };
        // With a replaced start, only the reader needs to know how the blank is written.
        if self.gives(START) || self.replace.is_some() {
            keys.blank =
                inputs().any(|input| input.blank != self.blank).then(|| self.blank.clone());
        }
        if self.gives(START) {
            let separator = self.layout.template("start").1.to_owned();
            keys.separator =
                inputs().any(|input| input.separator != separator).then_some(separator);
            keys.width = inputs().any(|input| input.width != 1).then_some(1);
        }
        Ok(keys)
    }

    fn template(&self, part: &InputPart) -> String {
        match part {
            InputPart::Choice(options, index) => options[*index].key.clone(),
            InputPart::Text(text) => text
                .replace(START, &self.layout.template("start").0)
                .replace(GOAL, &self.layout.template("goal").0),
        }
    }
}
