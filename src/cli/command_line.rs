//! The command line that is running, changed into one that a message can suggest.

use std::path::Path;

/// The words after `judge`, as they were typed.
pub struct CommandLine(Vec<String>);

impl CommandLine {
    pub fn typed() -> CommandLine {
        CommandLine(std::env::args_os().skip(1).map(|word| word.display().to_string()).collect())
    }

    /// Where an operand stands. The same word after a flag is more likely that flag's value.
    fn place(&self, operand: &Path) -> Option<usize> {
        let mut places = (1..self.0.len()).filter(|&place| Path::new(&self.0[place]) == operand);
        let is_free = |&place: &usize| !self.0[place - 1].starts_with('-');
        places.clone().find(is_free).or_else(|| places.next())
    }

    pub fn swap(mut self, one: &Path, other: &Path) -> CommandLine {
        if let Some((one, other)) = self.place(one).zip(self.place(other)) {
            self.0.swap(one, other);
        }
        self
    }

    pub fn replace(mut self, operand: &Path, words: &[&str]) -> CommandLine {
        if let Some(place) = self.place(operand) {
            self.0.splice(place..=place, words.iter().map(|&word| word.to_owned()));
        }
        self
    }

    /// Puts `flag` before the operand.
    pub fn flag(self, flag: &str, operand: &Path) -> CommandLine {
        self.replace(operand, &[flag, &operand.to_string_lossy()])
    }

    /// Adds flags at the end, or before a `--`.
    pub fn with(mut self, flags: &[&str]) -> CommandLine {
        let end = self.0.iter().position(|word| word == "--").unwrap_or(self.0.len());
        self.0.splice(end..end, flags.iter().map(|&word| word.to_owned()));
        self
    }

    pub fn with_command(mut self, name: &str) -> CommandLine {
        self.0[0] = name.to_owned();
        self
    }

    pub fn has_flag(&self, flag: &str) -> bool {
        self.0.iter().any(|word| word.starts_with(flag))
    }

    pub fn shown(&self) -> String {
        format!("judge {}", shell_words::join(&self.0))
    }
}
