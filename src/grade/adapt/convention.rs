//! One guess at how a program is run, and the override that says so.

use tile_core::menu::MenuOption;
use tile_core::puzzle::Board;

use super::catalogue::{BoardLayout, Cost, patterns};
use crate::lab::suite::{Input, Settings};
use crate::record::{OverrideKeys, WrittenInput};

pub const START: &str = "{start}";
pub const GOAL: &str = "{goal}";

/// A line of input, or an argument.
#[derive(Clone, Debug, PartialEq)]
pub enum InputPart {
    /// A template, in which [`START`] and [`GOAL`] stand for boards in the convention's layout.
    Text(String),
    Choice {
        options: Vec<MenuOption>,
        chosen: usize,
    },
}

impl InputPart {
    pub fn text(text: impl Into<String>) -> InputPart {
        InputPart::Text(text.into())
    }

    /// One part for each option that does not leave the program, the most promising first.
    pub fn choices(options: &[MenuOption]) -> Vec<InputPart> {
        let stays = |&index: &usize| !patterns().quits.is_match(&options[index].label);
        let choice = |chosen| InputPart::Choice { options: options.to_vec(), chosen };
        let mut choices: Vec<_> = (0..options.len()).filter(stays).map(choice).collect();
        choices.sort_by_key(InputPart::is_unpromising);
        choices
    }

    pub fn is_unpromising(&self) -> bool {
        let mut words = self.chosen().into_iter().flat_map(|option| [&option.key, &option.label]);
        words.any(|text| patterns().unpromising.is_match(text))
    }

    pub fn chosen(&self) -> Option<&MenuOption> {
        match self {
            InputPart::Text(_) => None,
            InputPart::Choice { options, chosen } => options.get(*chosen),
        }
    }

    pub fn holds(&self, placeholder: &str) -> bool {
        matches!(self, InputPart::Text(text) if text.contains(placeholder))
    }
}

/// A convention that is still to be tried.
pub struct Guess {
    pub cost: Cost,
    pub convention: Convention,
}

#[derive(Clone)]
pub struct Convention {
    /// Whether the program gets the input that the cases specify, and not the parts below.
    pub is_as_specified: bool,
    pub args: Vec<InputPart>,
    pub stdin: Vec<InputPart>,
    /// The name of the input file, if there is one, and its lines.
    pub file_name: Option<String>,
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

    /// A copy with another part at this index of [`parts`](Convention::parts).
    pub fn with_part(&self, index: usize, part: InputPart) -> Convention {
        self.with(|changed| {
            let mut parts =
                changed.args.iter_mut().chain(&mut changed.stdin).chain(&mut changed.file);
            *parts.nth(index).expect("the index is that of a part") = part;
        })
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

    /// The options that it chooses, in order.
    pub fn choices(&self) -> Vec<&MenuOption> {
        self.parts().filter_map(InputPart::chosen).collect()
    }

    /// A copy with a change.
    pub fn with(&self, change: impl FnOnce(&mut Convention)) -> Convention {
        let mut changed = self.clone();
        change(&mut changed);
        changed
    }

    /// `base` with the keys that run the program so. What all of `specified` say is left out.
    pub fn keys(&self, base: &OverrideKeys, specified: &[&Settings]) -> OverrideKeys {
        let mut keys = base.clone();
        if let Some(built_in) = &self.replace {
            keys.replace = Some(built_in.to_string());
        }
        if base.output.is_none() && specified.iter().any(|settings| settings.output != self.output)
        {
            keys.output = Some(self.output.clone().unwrap_or("stdout".into()));
        }
        if !self.is_as_specified {
            keys.input = WrittenInput { env: keys.input.env, ..self.input_keys(specified) };
        }
        keys
    }

    fn input_keys(&self, specified: &[&Settings]) -> WrittenInput {
        fn if_new<T: PartialEq>(
            value: T,
            specified: &[&Settings],
            of: impl Fn(&Input) -> &T,
        ) -> Option<T> {
            specified.iter().any(|settings| *of(&settings.input) != value).then_some(value)
        }
        let lines = |parts: &[InputPart]| -> String {
            parts.iter().map(|part| self.template(part) + "\n").collect()
        };
        let words = |part: &InputPart| match part.chosen() {
            Some(option) if option.key.starts_with('-') => {
                option.key.split(' ').map(str::to_owned).collect()
            }
            _ => vec![self.template(part)],
        };
        let goal_file =
            self.goal_file.iter().map(|name| (name.clone(), lines(&[InputPart::text(GOAL)])));
        let files = self
            .file_name
            .iter()
            .map(|name| (name.clone(), lines(&self.file)))
            .chain(goal_file)
            .collect();
        let separator = self.layout.template("start").1.to_owned();
        let mut keys = WrittenInput {
            stdin: if_new(lines(&self.stdin), specified, |input| &input.stdin),
            args: if_new(self.args.iter().flat_map(words).collect(), specified, |input| {
                &input.args
            }),
            files: if_new(files, specified, |input| &input.files).map(FromIterator::from_iter),
            directory: self.directory.clone(),
            ..WrittenInput::default()
        };
        // The reader too is told how the blank is written.
        if self.gives(START) || self.replace.is_some() {
            keys.blank = if_new(self.blank.clone(), specified, |input| &input.blank);
        }
        if self.gives(START) {
            keys.separator = if_new(separator, specified, |input| &input.separator);
            keys.width = if_new(1, specified, |input| &input.width);
        }
        keys
    }

    fn template(&self, part: &InputPart) -> String {
        match part {
            InputPart::Choice { options, chosen } => options[*chosen].key.clone(),
            InputPart::Text(text) => text
                .replace(START, &self.layout.template("start").0)
                .replace(GOAL, &self.layout.template("goal").0),
        }
    }
}
