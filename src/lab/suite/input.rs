//! What a program is given: templates with placeholders such as `{start}`.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tile_core::puzzle::{Board, Puzzle, Size};
use tile_runner::process::RunInput;

const PLACEHOLDERS: &str = "{start}, {start_line}, {start_commas}, {start_digits}, {start_words}, \
    {goal}, {goal_line}, {goal_commas}, {goal_digits}, {goal_words}, {rows}, {columns}";

/// The `input` key. Each text is a template until [`Input::render`] has filled it in.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Input {
    pub stdin: String,
    pub args: Vec<String>,
    /// Names and contents.
    pub files: Vec<(String, String)>,
    pub blank: String,
    /// What stands between the tiles of `{start}`, `{start_line}` and the goal's.
    pub separator: String,
    /// Those tiles are padded on the left with spaces to this width.
    pub width: usize,
    /// The working folder, inside the submission.
    pub directory: Option<String>,
    pub env: BTreeMap<String, String>,
    /// The line that ends each answer of a program that answers many cases.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<String>,
}

/// The parts of an [`Input`] that one level sets.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "WrittenInput"))]
#[serde(default)]
pub struct InputKeys {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stdin: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "files_to_map", deserialize_with = "files_from_map")]
    #[cfg_attr(test, schemars(with = "Option<BTreeMap<String, String>>"))]
    pub files: Option<Files>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blank: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub separator: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub directory: Option<String>,
    /// These variables are added to the inherited ones.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub env: BTreeMap<String, String>,
    /// `null` undoes an inherited `until`.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "even_if_null")]
    pub until: Option<Option<String>>,
}

/// Names and contents, in the order in which they were written.
type Files = Vec<(String, String)>;

fn files_to_map<S: Serializer>(files: &Option<Files>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(files.iter().flatten().cloned())
}

fn files_from_map<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Files>, D::Error> {
    Ok(Option::<BTreeMap<String, String>>::deserialize(from)?.map(Vec::from_iter))
}

fn even_if_null<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Option<String>>, D::Error> {
    Option::deserialize(from).map(Some)
}

impl InputKeys {
    pub fn over(&self, inherited: &Input) -> Input {
        Input {
            stdin: self.stdin.as_ref().unwrap_or(&inherited.stdin).clone(),
            args: self.args.as_ref().unwrap_or(&inherited.args).clone(),
            files: self.files.as_ref().unwrap_or(&inherited.files).clone(),
            blank: self.blank.as_ref().unwrap_or(&inherited.blank).clone(),
            separator: self.separator.as_ref().unwrap_or(&inherited.separator).clone(),
            width: self.width.unwrap_or(inherited.width),
            directory: self.directory.as_ref().or(inherited.directory.as_ref()).cloned(),
            env: inherited.env.clone().into_iter().chain(self.env.clone()).collect(),
            until: self.until.as_ref().unwrap_or(&inherited.until).clone(),
        }
    }
}

impl Default for Input {
    fn default() -> Input {
        Input {
            stdin: "{start}\n{goal}\n".into(),
            args: Vec::new(),
            files: Vec::new(),
            blank: "0".into(),
            separator: " ".into(),
            width: 1,
            directory: None,
            env: BTreeMap::new(),
            until: None,
        }
    }
}

impl Input {
    /// The input for one puzzle.
    pub fn render(&self, puzzle: &Puzzle) -> Input {
        let fill = |template: &String| -> String {
            pieces(template)
                .map(|(text, name)| text.to_owned() + &self.value(name, puzzle))
                .collect()
        };
        let fill_argument = |template: &String| match template.as_str() {
            "{start_words}" => self.tiles(puzzle.start(), 1),
            "{goal_words}" => self.tiles(puzzle.goal(), 1),
            _ => vec![fill(template)],
        };
        Input {
            stdin: fill(&self.stdin),
            args: self.args.iter().flat_map(fill_argument).collect(),
            files: self.files.iter().map(|(name, content)| (name.clone(), fill(content))).collect(),
            env: self.env.iter().map(|(name, value)| (name.clone(), fill(value))).collect(),
            ..self.clone()
        }
    }

    /// A rendered input as a runner takes it. `output` is the file to bring back.
    pub fn for_run<'a>(&'a self, output: Option<&'a str>) -> RunInput<'a> {
        RunInput {
            stdin: &self.stdin,
            args: &self.args,
            files: &self.files,
            output,
            directory: self.directory.as_deref(),
            environment: Some(&self.env),
            until: None,
        }
    }

    /// Fails if there is an `until`, but one process could not be given one board after another.
    pub fn check_until(&self, output: Option<&str>) -> Result<(), &'static str> {
        let has_start = |text: &String| pieces(text).any(|(_, name)| name.starts_with("start"));
        if self.until.is_none() {
            Ok(())
        } else if !has_start(&self.stdin) {
            Err("with `until`, each board goes to the program's stdin; put {start} there")
        } else if self.templates_beside_stdin().any(has_start) {
            Err("with `until`, one process gets many boards; put {start} only in `stdin`")
        } else if output.is_some() {
            Err("with `until`, answers are read from stdout; remove `output`")
        } else {
            Ok(())
        }
    }

    /// Fails where the tiles of a board of this size would run together.
    pub fn check(&self, size: Size) -> Result<(), String> {
        let templates = self.templates_beside_stdin().chain([&self.stdin]);
        let tile_width = (size.cells() - 1).to_string().len();
        if tile_width == 1 {
            return Ok(());
        }
        if templates.flat_map(|text| pieces(text)).any(|(_, name)| name.ends_with("_digits")) {
            return Err(format!(
                "the input gives the board as digits, which a {size} board cannot be; use {{start_line}}"
            ));
        }
        if self.separator.is_empty() && self.width < tile_width {
            return Err(format!(
                "the tiles of a {size} board would run together; set a `separator` or a `width`"
            ));
        }
        Ok(())
    }

    /// Fails if an input file, or the file `output`, would lie outside the submission.
    pub fn check_file_names(&self, output: Option<&str>) -> Result<(), String> {
        let folders = self.directory.iter().flat_map(|directory| directory.split('/'));
        let depth = folders.filter(|folder| !matches!(*folder, "" | ".")).count();
        let mut names = self.files.iter().map(|(name, _)| name.as_str()).chain(output);
        match names.find(|name| name.split('/').filter(|part| *part == "..").count() > depth) {
            Some(name) => Err(format!(
                "{name} would lie outside the submission; set `input.directory` to a folder that \
                 is deep enough, or remove a `../`"
            )),
            None => Ok(()),
        }
    }

    fn templates_beside_stdin(&self) -> impl Iterator<Item = &String> {
        let contents = self.files.iter().map(|(_, content)| content);
        self.args.iter().chain(contents).chain(self.env.values())
    }

    fn value(&self, placeholder: &str, puzzle: &Puzzle) -> String {
        let (name, layout) = placeholder.split_once('_').unwrap_or((placeholder, ""));
        match name {
            "start" => self.board(puzzle.start(), layout),
            "goal" => self.board(puzzle.goal(), layout),
            "rows" => puzzle.size().rows().to_string(),
            "columns" => puzzle.size().columns().to_string(),
            _ => String::new(),
        }
    }

    fn board(&self, board: &Board, layout: &str) -> String {
        let separator = self.separator.as_str();
        let (between_tiles, between_rows, width) = match layout {
            "line" => (separator, separator, self.width),
            "commas" => (",", ",", 1),
            "digits" => ("", "", 1),
            "words" => (" ", " ", 1),
            _ => (separator, "\n", self.width),
        };
        board.size().join(&self.tiles(board, width), between_tiles, between_rows)
    }

    fn tiles(&self, board: &Board, width: usize) -> Vec<String> {
        let text = |&tile: &u8| match tile {
            0 => format!("{:>width$}", self.blank),
            _ => format!("{tile:>width$}"),
        };
        board.tiles().iter().map(text).collect()
    }
}

/// The template, if every placeholder in it is known and stands where it may.
pub fn template(text: &str) -> Result<String, String> {
    for (_, name) in pieces(text).filter(|(_, name)| !name.is_empty()) {
        let placeholder = format!("{{{name}}}");
        if !PLACEHOLDERS.contains(&placeholder) {
            return Err(format!("there is no placeholder {placeholder}; use {PLACEHOLDERS}"));
        }
        if let Some(board) = name.strip_suffix("_words").filter(|_| text != placeholder) {
            return Err(format!(
                "{placeholder} must be a whole item of `args`; in other text, use {{{board}_line}}"
            ));
        }
    }
    Ok(text.to_owned())
}

/// Each piece of plain text with the placeholder's name after it, which may be empty. Braces
/// around anything but a word are plain text.
fn pieces(template: &str) -> impl Iterator<Item = (&str, &str)> {
    template.split_inclusive('}').map(|piece| {
        let is_word = |name: &str| {
            !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic() || c == '_')
        };
        let split = piece.strip_suffix('}').and_then(|piece| piece.rsplit_once('{'));
        split.filter(|(_, name)| is_word(name)).unwrap_or((piece, ""))
    })
}

#[cfg(test)]
mod tests {
    use super::Input;
    use crate::lab::suite::parse;

    fn rendered(keys: &str) -> Result<Input, String> {
        let text = format!(
            "start: 1 2 3 4 / 5 6 7 8 / 9 10 0 11\ngoal: 1 2 3 4 5 6 7 8 9 10 11 0\n{keys}"
        );
        let case = parse(&text).map_err(|errors| errors[0].to_string())?.remove(0);
        Ok(case.settings.input.render(&case.puzzle))
    }

    #[test]
    fn the_separator_and_the_width_shape_rows_and_lines() {
        let stdin = |keys| rendered(keys).unwrap().stdin;
        assert_eq!(
            stdin("input: {stdin: '{goal_line}', separator: '-'}"),
            "1-2-3-4-5-6-7-8-9-10-11-0"
        );
        assert_eq!(
            stdin("input: {stdin: '{start}', separator: '', width: 3, blank: x}"),
            "  1  2  3  4\n  5  6  7  8\n  9 10  x 11"
        );
        assert!(
            stdin("input: {stdin: '{start_commas}', separator: '-', width: 2}").starts_with("1,2,")
        );
    }

    #[test]
    fn words_become_one_argument_for_each_tile() {
        let input = rendered("input: {args: [bfs, '{start_words}'], blank: _}").unwrap();
        assert_eq!(input.args.join("|"), "bfs|1|2|3|4|5|6|7|8|9|10|_|11");
    }

    #[test]
    fn a_scalar_reaches_the_program_as_it_was_written() {
        for text in "3.20 FALSE 2e2 0xff 0o17 +4 009 -0 ~ null .inf .NaN 1_0".split(' ') {
            let keys = format!(
                "input: {{args: [&a {text}, *a], env: {{<<: {{V: {text}}}}}, files: {{f: {text}}}, \
                 blank: {text}}}"
            );
            let input = rendered(&keys).unwrap();
            assert_eq!(input.args, [text, text]);
            assert_eq!([&input.env["V"], &input.files[0].1, &input.blank], [text; 3]);
        }
        assert_eq!(rendered("input: {stdin: 3.20}").unwrap().stdin, "3.20");
        assert_eq!(rendered("input: {stdin: null, args: ~}").unwrap().stdin, "");
        assert!(rendered("optimal: 1.0\ninput: {width: 2.0}").is_ok());
    }

    #[test]
    fn an_input_that_cannot_work_is_refused() {
        for (keys, reason) in [
            ("input: {separator: ''}", "run together"),
            ("input: {args: ['-b{start_words}']}", "whole item"),
            ("input: {files: {../in.txt: a}}", "outside the submission"),
            ("input: {directory: src}\noutput: ../../out.txt", "outside the submission"),
            ("input: {directory: ../src}", "inside the submission"),
            ("input: {env: {A=B: c}}", "environment variable"),
            ("input: {until: END, stdin: '{goal}'}", "put {start} there"),
            ("input: {until: END, args: ['{start_line}']}", "only in `stdin`"),
            ("input: {until: END}\noutput: out.txt", "remove `output`"),
            ("input: {until: \"A\\nB\"}", "one line"),
        ] {
            let error = rendered(keys).unwrap_err();
            assert!(error.contains(reason), "{keys}: {error}");
        }
    }
}
