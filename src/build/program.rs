use std::borrow::Cow;
use std::sync::Arc;

use super::language::finds;
use super::toolchain::Toolchain;
use super::{Builder, Error, Language, Repair};
use crate::process::{Command, Ending, Folder, Input, Limits, Run, Runner, Status};

/// Filled in for each run, as each case may have its own limit.
const MEMORY: &str = "{memory}";

/// Something that can be run. Its files are removed when it is dropped.
pub struct Program<'a> {
    pub(super) builder: &'a Builder,
    pub(super) command: Command,
    pub(super) language: Option<&'a Language>,
    /// It was made from sources, with the language's own toolchain.
    pub(super) from_source: bool,
    pub(super) entry: Option<String>,
    pub(super) repairs: Vec<Repair>,
    pub(super) _toolchain: Option<Arc<Toolchain>>,
    pub(super) _folder: Folder,
}

impl Program<'_> {
    /// A runner for one worker to keep, in the sandbox that this was built for.
    pub fn runner(&self) -> Runner<'_> {
        Runner::new(self.builder.sandbox())
    }

    pub fn is_confined(&self) -> bool {
        self.builder.sandbox().protections().files != Status::Off
    }

    /// Runs it once. A runtime's own report that memory ran out counts as the limit.
    pub fn run(&self, runner: &mut Runner, input: Input, limits: Limits) -> Result<Run, Error> {
        let run = self.run_unproved(runner, input, limits);
        let worked = |run: &Run| {
            run.ending == Ending::Exited(0) && (!run.stdout.is_empty() || run.file.is_some())
        };
        if let Some(language) = self.language.filter(|_| self.from_source)
            && !run.as_ref().is_ok_and(worked)
        {
            self.builder.prove(language)?;
        }
        run
    }

    pub(super) fn run_unproved(
        &self,
        runner: &mut Runner,
        input: Input,
        limits: Limits,
    ) -> Result<Run, Error> {
        let mut command = Cow::Borrowed(&self.command);
        for (index, word) in self.command.words.iter().enumerate() {
            if let Some(word) =
                word.to_str().filter(|it| it.starts_with('-') && it.contains(MEMORY))
            {
                // Runtimes refuse to start with less, and the sampled limit still holds.
                let mebibytes = (limits.memory >> 20).max(16).to_string();
                command.to_mut().words[index] = word.replace(MEMORY, &mebibytes).into();
            }
        }
        let headroom = self.language.map_or(0, |language| u64::from(language.headroom) << 20);
        let memory = limits.memory.saturating_add(headroom);
        let mut run = runner.run(&command, input, Limits { memory, ..limits })?;
        if matches!(run.ending, Ending::Exited(1..) | Ending::Signalled(_))
            && self.possible_languages().any(|it| finds(&it.out_of_memory, &run.stderr))
        {
            run.ending = Ending::MemoryLimit;
        }
        Ok(run)
    }

    /// What a failed run comes down to, where its language knows.
    pub fn cause(&self, run: &Run) -> Option<String> {
        self.possible_languages().find_map(|language| language.cause(&run.stderr))
    }

    /// Whether it prints UTF-8, whatever `encoding` says.
    pub fn prints_utf8(&self) -> bool {
        self.from_source
    }

    /// The name of its language, if that is known.
    pub fn language(&self) -> Option<&str> {
        self.language.map(|language| language.name.as_str())
    }

    /// Its entry point within the submission.
    pub fn entry(&self) -> Option<&str> {
        self.entry.as_deref()
    }

    pub fn repairs(&self) -> &[Repair] {
        &self.repairs
    }

    fn possible_languages(&self) -> impl Iterator<Item = &Language> {
        let fits = |language: &&Language| self.language.is_none_or(|own| own.key == language.key);
        self.builder.languages().iter().filter(fits)
    }
}
