//! What a program is given: templates with placeholders such as `{start}`.

use crate::puzzle::{Board, Puzzle, Size};

const PLACEHOLDERS: [&str; 10] = [
    "start",
    "start_line",
    "start_commas",
    "start_digits",
    "goal",
    "goal_line",
    "goal_commas",
    "goal_digits",
    "rows",
    "columns",
];

/// The `input` key. Each text is a template until [`Input::render`] has filled it in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    pub stdin: String,
    pub args: Vec<String>,
    /// Names and contents.
    pub files: Vec<(String, String)>,
    pub blank: String,
}

/// The parts of an [`Input`] that one level sets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InputKeys {
    pub stdin: Option<String>,
    pub args: Option<Vec<String>>,
    pub files: Option<Vec<(String, String)>>,
    pub blank: Option<String>,
}

impl InputKeys {
    pub fn over(&self, inherited: &Input) -> Input {
        Input {
            stdin: self.stdin.as_ref().unwrap_or(&inherited.stdin).clone(),
            args: self.args.as_ref().unwrap_or(&inherited.args).clone(),
            files: self.files.as_ref().unwrap_or(&inherited.files).clone(),
            blank: self.blank.as_ref().unwrap_or(&inherited.blank).clone(),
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
        }
    }
}

impl Input {
    /// The input for one puzzle.
    pub fn render(&self, puzzle: &Puzzle) -> Input {
        let fill = |template: &String| {
            pieces(template)
                .map(|(text, name)| text.to_owned() + &self.value(name, puzzle))
                .collect()
        };
        Input {
            stdin: fill(&self.stdin),
            args: self.args.iter().map(fill).collect(),
            files: self.files.iter().map(|(name, content)| (name.clone(), fill(content))).collect(),
            blank: self.blank.clone(),
        }
    }

    /// Fails where a board is given as bare digits, which only a small one can be.
    pub fn check(&self, size: Size) -> Result<(), String> {
        let contents = self.files.iter().map(|(_, content)| content);
        let mut templates = [&self.stdin].into_iter().chain(&self.args).chain(contents);
        if size.cells() > 10 && templates.any(|template| template.contains("_digits}")) {
            return Err(format!(
                "the input gives the board as digits, which a {size} board cannot be; use {{start_line}}"
            ));
        }
        Ok(())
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
        let (between_tiles, between_rows) = match layout {
            "line" => (" ", " "),
            "commas" => (",", ","),
            "digits" => ("", ""),
            _ => (" ", "\n"),
        };
        let tile = |&tile: &u8| if tile == 0 { self.blank.clone() } else { tile.to_string() };
        let tiles: Vec<String> = board.tiles().iter().map(tile).collect();
        board.size().join(&tiles, between_tiles, between_rows)
    }
}

/// The template, if every placeholder in it is known.
pub fn template(text: &str) -> Result<String, String> {
    match pieces(text).find(|(_, name)| !name.is_empty() && !PLACEHOLDERS.contains(name)) {
        Some((_, name)) => Err(format!(
            "there is no placeholder {{{name}}}; use {{{}}}",
            PLACEHOLDERS.join("}, {")
        )),
        None => Ok(text.to_owned()),
    }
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
