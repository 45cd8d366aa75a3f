//! What a suite or an override says about how to build and start a submission.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use serde::Serialize;

use super::ProvidedFiles;

/// The placeholders of a command that stand for something that is built from the entry point.
const PRODUCTS: [&str; 3] = ["{program}", "{main}", "{class}"];

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct BuildOptions {
    /// The entry point: its path in the submission, or the end of that path.
    pub main: Option<PathBuf>,
    /// Runs this instead of the language's command. Nothing is built first unless `main` is given
    /// or a word has `{program}`, `{main}` or `{class}`.
    pub command: Option<Vec<String>>,
    /// These follow the language's own flags, and so win over them.
    pub flags: Vec<String>,
    /// The encoding of the sources, which is UTF-8 if none is given.
    pub encoding: Option<&'static Encoding>,
    pub provided: Option<ProvidedFiles>,
}

impl BuildOptions {
    /// These options, with the rest from `inherited`. A `main` and a `command` are two ways to say
    /// what runs, so one replaces the other unless the command starts what `main` names.
    pub fn over(&self, inherited: &BuildOptions) -> BuildOptions {
        let keeps_main = self.command.is_none() || self.command_names_a_product();
        let keeps_command = self.main.is_none() || inherited.command_names_a_product();
        BuildOptions {
            main: self.main.as_ref().or(inherited.main.as_ref().filter(|_| keeps_main)).cloned(),
            command: self
                .command
                .as_ref()
                .or(inherited.command.as_ref().filter(|_| keeps_command))
                .cloned(),
            flags: [&inherited.flags[..], &self.flags].concat(),
            encoding: self.encoding.or(inherited.encoding),
            provided: self.provided.as_ref().or(inherited.provided.as_ref()).cloned(),
        }
    }

    /// What these options say to start: the `main`, or else the words of a bare command. A command
    /// that starts what is built names no entry point.
    pub fn entry_point(&self) -> Option<Vec<&Path>> {
        match &self.main {
            Some(main) => Some(vec![main]),
            None => Some(self.bare_command()?.iter().map(Path::new).collect()),
        }
    }

    /// The files that the entry point names.
    pub fn entry_files(&self) -> Vec<&Path> {
        let mut files = self.entry_point().unwrap_or_default();
        files.retain(|word| {
            self.main.is_some() || word.extension().is_some() || word.starts_with(".")
        });
        files.into_iter().map(|file| file.strip_prefix(".").unwrap_or(file)).collect()
    }

    /// The command, if it runs without a build.
    pub(super) fn bare_command(&self) -> Option<&[String]> {
        self.command.as_deref().filter(|_| self.main.is_none() && !self.command_names_a_product())
    }

    fn command_names_a_product(&self) -> bool {
        let mut words = self.command.iter().flatten();
        words.any(|word| PRODUCTS.iter().any(|product| word.contains(product)))
    }
}
