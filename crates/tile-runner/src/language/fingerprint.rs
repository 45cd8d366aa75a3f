//! Tells whether the software that would build and run a submission is still the same.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::command::interpreter;
use super::listing::folder_of;
use super::{BuildOptions, Builder, Language};
use crate::digest;

impl Builder {
    /// A digest of the confinement, and of each tool that these files may need when they are built
    /// with any of the `options`. Nothing is built for it.
    pub fn fingerprint<'f>(
        &self,
        files: impl Iterator<Item = (&'f String, &'f PathBuf)>,
        options: impl Iterator<Item = BuildOptions>,
    ) -> String {
        let options = BTreeMap::from_iter(options.map(|it| (digest::of(&it), it)));
        let mut files = Vec::from_iter(files.map(|(name, path)| (name.clone(), path.clone())));
        for provided in options.values().filter_map(|options| options.provided.as_ref()) {
            let paths = provided.paths().unwrap_or_default().into_iter();
            files.extend(paths.map(|path| (path.display().to_string(), path)));
        }
        let commands = options.values().filter_map(|options| options.command.as_ref());
        let mut words = Vec::from_iter(commands.flatten().cloned());
        let mut languages = Vec::new();
        for (name, path) in &files {
            match self.languages().of_project(name).or(self.languages().of_source(name)) {
                Some(language) => languages.push(language),
                None => {
                    let tool = interpreter(path).into_iter().flatten().next();
                    words.extend(tool.map(|tool| tool[folder_of(&tool).len()..].to_owned()));
                }
            }
        }
        // A shell's command is one word that names several tools.
        let pieces = words.iter().flat_map(|word| word.split([' ', ';']).chain([word.as_str()]));
        let names = pieces.filter(|name| !name.contains('/') || Path::new(name).is_absolute());
        let tools = Vec::from_iter(names.filter_map(|name| self.sandbox().find_command(name)));
        languages.extend(tools.iter().filter_map(|tool| self.language_of(tool)));

        let languages = BTreeMap::from_iter(
            languages.into_iter().map(|language| (&language.key, self.version_digest(language))),
        );
        let tools = BTreeSet::from_iter(tools.iter().map(|tool| digest::of_stamp(tool)));
        digest::of((self.sandbox().fingerprint(), languages, tools))
    }

    /// A digest of a language's version, its tools, and what is installed for it.
    pub(super) fn read_version_digest(&self, language: &Language) -> String {
        let own = self.toolchain(language).ok().map(|toolchain| {
            let stamps = toolchain.installed.iter().map(|path| digest::of_stamp(path));
            (toolchain.version(language, self.sandbox()), Vec::from_iter(stamps))
        });
        let others = language.uses.iter().map(String::as_str).chain(language.second_language());
        let tools = others.flat_map(|key| self.languages().get(key).find_tool(self.sandbox()));
        digest::of((own, Vec::from_iter(tools.map(|tool| digest::of_stamp(&tool)))))
    }
}
