//! The flags that stand in for a suite's keys.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use tile_core::answer::Asked;
use tile_core::verdict::Accept;

use crate::cli::judging_flags::KeyFlags;
use crate::lab::generate::GENEROUS_LIMITS;
use crate::lab::suite::{self, Draft, InputKeys, values};

#[derive(clap::Args)]
#[command(next_help_heading = "Input, answer and limits")]
pub struct Keys {
    /// Take the goals and the settings from this suite
    #[arg(long, value_name = "PATH")]
    pub suite: Option<PathBuf>,
    /// What the program reads; \n ends a line [default: {start}\n{goal}\n]
    #[arg(long, value_name = "TEMPLATE", value_parser = template)]
    stdin: Option<String>,
    /// An argument for the program, such as {start_commas}; may be repeated
    #[arg(long = "arg", value_name = "TEMPLATE", value_parser = suite::template)]
    #[arg(allow_hyphen_values = true)]
    args: Option<Vec<String>>,
    /// A file for the program's folder; may be repeated
    #[arg(long = "file", value_name = "NAME=TEMPLATE", value_parser = file)]
    files: Option<Vec<(String, String)>>,
    /// How the input writes the blank [default: 0]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    blank: Option<String>,
    /// Give one process many boards; it ends each answer with this line
    #[arg(long, value_name = "LINE", value_parser = values::end_line, allow_hyphen_values = true)]
    until: Option<String>,
    /// The file that the program writes its answer to [default: stdout]
    #[arg(long, value_name = "NAME", value_parser = values::file_name)]
    output: Option<String>,
    /// `optimal`, `any` legal path, or a ratio to the optimum such as 1.25
    #[arg(long, value_name = "LENGTH", value_parser = values::accept)]
    accept: Option<Accept>,
    /// What the program prints: the `path`, its `length`, or its `heuristic` for the start
    #[arg(long, value_name = "KIND", value_parser = values::asked)]
    answer: Option<Asked>,
    #[command(flatten)]
    forced: KeyFlags,
}

impl Keys {
    /// The suite's keys, or those of a generated one, under the flags.
    pub fn draft(&self) -> Result<Draft> {
        let mut draft = match &self.suite {
            Some(path) => suite::defaults_at(path)?,
            None => Draft::default(),
        };
        let settings = Arc::make_mut(&mut draft.settings);
        if self.suite.is_none() {
            settings.limits = GENEROUS_LIMITS;
        }
        let input = InputKeys {
            stdin: self.stdin.clone(),
            args: self.args.clone(),
            files: self.files.clone(),
            blank: self.blank.clone(),
            until: self.until.clone().map(Some),
            ..Default::default()
        };
        settings.input = input.over(&settings.input);
        if let Some(name) = &self.output {
            settings.output = (name != "stdout").then(|| name.clone());
        }
        settings.accept = self.accept.unwrap_or(settings.accept);
        settings.answer = self.answer.unwrap_or(settings.answer);
        self.forced.forced().apply_to(&mut draft.settings);
        Ok(draft)
    }
}

/// A line break is hard to type in a shell.
fn template(text: &str) -> Result<String, String> {
    suite::template(&text.replace("\\n", "\n"))
}

fn file(text: &str) -> Result<(String, String), String> {
    let (name, content) =
        text.split_once('=').ok_or("write a name and a template, such as in.txt={start}")?;
    Ok((values::file_name(name)?, template(content)?))
}
