//! The flags that stand in for a suite's keys.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use encoding_rs::Encoding;

use crate::answer::Asked;
use crate::probe::GENEROUS_LIMITS;
use crate::suite::{self, Draft, InputKeys, values};
use crate::verdict::{Accept, Format};

#[derive(clap::Args)]
#[command(next_help_heading = "Input, answer and limits")]
pub struct Keys {
    /// Take the goal and all of these from a suite's folder or its suite.yaml; flags win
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
    /// The file that the program writes its answer to [default: stdout]
    #[arg(long, value_name = "NAME", value_parser = values::file_name)]
    output: Option<String>,
    /// `optimal`, `any` legal path, or a ratio to the optimum such as 1.25
    #[arg(long, value_name = "LENGTH", value_parser = values::accept)]
    accept: Option<Accept>,
    /// What the program prints: the `path`, or its `length`
    #[arg(long, value_name = "KIND", value_parser = values::asked)]
    answer: Option<Asked>,
    /// Demand the lab format
    #[arg(long)]
    strict: bool,
    /// CPU time for each run [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    time_limit: Option<Duration>,
    /// Memory for each run [default: 1GiB]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory_limit: Option<u64>,
    /// The encoding of the sources and the output, such as gbk
    #[arg(long, value_name = "LABEL", value_parser = values::encoding)]
    encoding: Option<&'static Encoding>,
}

impl Keys {
    /// The suite's keys, or those of a generated one, under the flags.
    pub fn draft(&self) -> Result<Draft> {
        let mut draft = match &self.suite {
            Some(path) => suite::defaults_at(path)?,
            None => Draft::default(),
        };
        let settings = Arc::make_mut(&mut draft.settings);
        let limits = if self.suite.is_some() { settings.limits } else { GENEROUS_LIMITS };
        settings.limits = limits;
        settings.limits.time = self.time_limit.unwrap_or(limits.time);
        settings.limits.memory = self.memory_limit.unwrap_or(limits.memory);
        let input = InputKeys {
            stdin: self.stdin.clone(),
            args: self.args.clone(),
            files: self.files.clone(),
            blank: self.blank.clone(),
        };
        settings.input = input.over(&settings.input);
        if let Some(name) = &self.output {
            settings.output = (name != "stdout").then(|| name.clone());
        }
        settings.accept = self.accept.unwrap_or(settings.accept);
        settings.answer = self.answer.unwrap_or(settings.answer);
        settings.format = if self.strict { Format::Strict } else { settings.format };
        settings.encoding = self.encoding.unwrap_or(settings.encoding);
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
