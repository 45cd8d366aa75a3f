//! The command that starts a built program, from any folder of its submission.

use std::path::PathBuf;
use std::sync::Arc;

use super::compile::{FILES, as_operand};
use super::toolchain::Toolchain;
use super::variables::Variables;
use super::{BuildOptions, Language, LanguageError};
use crate::process::Invocation;

/// Tells a language's support files that the program may use shared memory.
const SHARED_MEMORY: &str = "TILE_JUDGE_SHARED_MEMORY";

pub struct Launch {
    pub language: Arc<Language>,
    pub toolchain: Arc<Toolchain>,
    pub options: BuildOptions,
    /// The command line, with its placeholders.
    pub words: Vec<String>,
    pub variables: Variables,
    /// The entry point's name in the copy.
    pub main: String,
    /// The deepest folder that holds all the sources.
    pub source_root: String,
    pub shared_memory: bool,
    pub build_folder: PathBuf,
}

impl Launch {
    pub fn command(&self, start_in: &str) -> Result<Invocation, LanguageError> {
        self.command_of(&self.words, start_in)
    }

    /// Another command line, with the program's own files and environment.
    pub fn command_of(
        &self,
        words: &[String],
        start_in: &str,
    ) -> Result<Invocation, LanguageError> {
        let Launch { language, toolchain, .. } = self;
        let mut variables = self.variables.clone();
        variables.set("root", [format!("./{}", relative_name(start_in, &self.source_root))]);
        variables.set("top", [format!("./{}", relative_name(start_in, ""))]);
        variables.set("main", [as_operand(&relative_name(start_in, &self.main))]);
        let mut environment = toolchain.environment(language, &variables);
        if self.shared_memory {
            environment.insert(SHARED_MEMORY.into(), "1".into());
        }
        Ok(Invocation {
            words: toolchain.resolve(variables.expand_all(words))?,
            environment,
            read: toolchain.read.iter().chain([&self.build_folder]).cloned().collect(),
            files: Some(self.build_folder.join(FILES)),
            start_in: start_in.into(),
        })
    }
}

/// The way from `folder` to `name`, both of which count from the top of the submission.
fn relative_name(folder: &str, name: &str) -> String {
    fn parts(path: &str) -> Vec<&str> {
        path.split('/').filter(|part| !matches!(*part, "" | ".")).collect()
    }
    let (from, to) = (parts(folder), parts(name));
    let shared = from.iter().zip(&to).take_while(|(ours, theirs)| ours == theirs).count();
    "../".repeat(from.len() - shared) + &to[shared..].join("/")
}
