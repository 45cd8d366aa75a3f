//! What a suite or an override says about how to build and start a submission, and the teacher's
//! files that are laid over it.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use serde::Serialize;

use super::definition::Languages;
use super::listing::{self, ListedFile, common_folder, folder_of, stem_of};
use super::not_built::NotBuilt;
use crate::digest;

/// The placeholders of a command that stand for something that is built from the entry point.
const PRODUCTS: [&str; 3] = ["{program}", "{main}", "{class}"];

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct BuildOptions {
    /// The entry point: its path in the submission, or the end of that path.
    pub main: Option<PathBuf>,
    /// Runs this instead of the language's command. Nothing is built first unless `main` is given
    /// or a word has `{program}`, `{main}` or `{class}`.
    pub command: Option<Vec<String>>,
    /// These follow the language's flags, and so win over them.
    pub flags: Vec<String>,
    /// The encoding of the sources, which is UTF-8 if none is given.
    pub encoding: Option<&'static Encoding>,
    pub provided: Option<ProvidedFiles>,
}

impl BuildOptions {
    /// Returns these options, with the rest from `inherited`. A `main` and a `command` are two ways to say
    /// what runs, so one replaces the other unless the command starts what `main` names.
    pub fn over(&self, inherited: &BuildOptions) -> BuildOptions {
        let keeps_main = self.command.is_none() || self.command_names_a_product();
        let keeps_command = self.main.is_none() || inherited.command_names_a_product();
        let (newer, inherited) = (self.clone(), inherited.clone());
        BuildOptions {
            main: newer.main.or(inherited.main.filter(|_| keeps_main)),
            command: newer.command.or(inherited.command.filter(|_| keeps_command)),
            flags: [inherited.flags, newer.flags].concat(),
            encoding: newer.encoding.or(inherited.encoding),
            provided: newer.provided.or(inherited.provided),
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

    pub(super) fn source_encoding(&self) -> &'static Encoding {
        self.encoding.unwrap_or(encoding_rs::UTF_8)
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

/// A folder of drivers, jars and headers.
///
/// Only the digest of their names and contents is stored, so that a suite is the same wherever it lies.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct ProvidedFiles {
    #[serde(skip)]
    folder: PathBuf,
    digest: String,
}

impl ProvidedFiles {
    pub fn read(folder: &Path) -> Result<ProvidedFiles, NotBuilt> {
        let mut digests = Vec::new();
        for file in listing::list_folder(folder, &[])? {
            digests.push((digest::of_bytes(&file.read()?), file.name));
        }
        Ok(ProvidedFiles { folder: folder.to_owned(), digest: digest::of(digests) })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn paths(&self) -> Result<Vec<PathBuf>, NotBuilt> {
        Ok(listing::list_folder(&self.folder, &[])?.into_iter().map(|file| file.path).collect())
    }

    /// Returns the student's files with the provided ones beside the code, and without any file
    /// that could take the place of a provided one.
    pub(super) fn lay_over(
        &self,
        mut files: Vec<ListedFile>,
        languages: &Languages,
    ) -> Result<Vec<ListedFile>, NotBuilt> {
        let mut provided = listing::list_folder(&self.folder, &[])?;
        let base = base_folder(&files, &provided, languages).to_owned();
        for file in &mut provided {
            file.name.insert_str(0, &base);
            file.is_provided = true;
        }
        files.retain(|file| !provided.iter().any(|given| could_replace(file, given, languages)));
        files.extend(provided);
        files.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(files)
    }
}

/// The folder of the submission that corresponds to the provided one. Students wrap their work in
/// extra folders, so it is the folder of their code.
fn base_folder<'a>(
    student: &'a [ListedFile],
    provided: &[ListedFile],
    languages: &Languages,
) -> &'a str {
    let code = student.iter().filter(|file| languages.is_code(&file.name));
    let base = common_folder(code.map(|file| file.name.as_str()));
    // If both have a `src`, the two are one folder.
    let is_provided = |folder: &&str| provided.iter().any(|file| file.name.starts_with(folder));
    let above = base.split_inclusive('/').take_while(|folder| !is_provided(folder));
    &base[..above.map(str::len).sum()]
}

fn could_replace(student: &ListedFile, provided: &ListedFile, languages: &Languages) -> bool {
    let (student_name, provided_name) = (student.name.to_lowercase(), provided.name.to_lowercase());
    let (student_path, provided_path) = (Path::new(&student_name), Path::new(&provided_name));
    if student_path.starts_with(provided_path) || provided_path.starts_with(student_path) {
        return true;
    }
    match languages.iter().find(|language| language.is_text(&provided.name)) {
        // An interpreter would import a package or a binary module of the same name first.
        Some(language) if language.build.is_empty() => {
            let module = format!("{}{}", folder_of(&provided_name), stem_of(&provided_name));
            let rest = student_name.strip_prefix(&module).unwrap_or_default();
            let is_binary = rest.ends_with(".so") || rest.ends_with(".pyd");
            rest.starts_with("/__init__.") || (rest.starts_with('.') && is_binary)
        }
        // A compiler looks for a header or a class in every folder.
        Some(_) => student_path.file_name() == provided_path.file_name(),
        None => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    /// The names after laying, with a `*` after each provided one.
    fn laid(student: &str, provided: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        for name in provided.split(' ') {
            fs::create_dir_all(folder.path().join(folder_of(name))).unwrap();
            fs::write(folder.path().join(name), "").unwrap();
        }
        let student =
            student.split(' ').map(|name| ListedFile::new(name.into(), PathBuf::new())).collect();
        let files =
            ProvidedFiles::read(folder.path()).unwrap().lay_over(student, &Languages::built_in());
        let name = |file: ListedFile| file.name + if file.is_provided { "*" } else { "" };
        files.unwrap().into_iter().map(name).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn only_the_digest_is_stored() {
        let files = ProvidedFiles { folder: "lib".into(), digest: "abc".into() };
        assert_eq!(serde_json::to_string(&files).unwrap(), r#""abc""#);
    }

    #[test]
    fn provided_files_go_beside_the_students_code() {
        assert_eq!(laid("a.pdf hw/a.py", "run.py"), "a.pdf hw/a.py hw/run.py*");
        assert_eq!(
            laid("hw/src/A.java", "lib/x.jar src/B.java"),
            "hw/lib/x.jar* hw/src/A.java hw/src/B.java*"
        );
    }

    #[test]
    fn nothing_of_the_students_takes_their_place() {
        assert_eq!(
            laid("a.py RUN.py run/__init__.py run.abi3.so run.pyd", "run.py"),
            "a.py run.py*"
        );
        assert_eq!(laid("a.c old/check.h data", "check.h data/goal"), "a.c check.h* data/goal*");
        assert_eq!(laid("a.py own/util.py", "util.py"), "a.py own/util.py util.py*");
    }
}
