//! The teacher's files, which are laid over each submission.

use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};

use super::listing::{self, ListedFile, common_folder, folder_of, stem_of};
use super::{Languages, NotBuilt};
use crate::digest;

/// A folder of drivers, jars and headers.
#[derive(Clone, Debug, PartialEq)]
pub struct ProvidedFiles {
    folder: PathBuf,
    digest: String,
}

/// Only their names and contents count, so that a suite is the same wherever it lies.
impl Serialize for ProvidedFiles {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.digest.serialize(serializer)
    }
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

    /// The student's files with these beside their code, and without any that could take the
    /// place of one of these.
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
        files.retain(|own| !provided.iter().any(|given| could_replace(own, given, languages)));
        files.extend(provided);
        files.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(files)
    }
}

/// The folder of the submission that corresponds to the provided one. Students wrap their work in
/// folders of their own, so it is the folder of their code.
fn base_folder<'a>(
    own: &'a [ListedFile],
    provided: &[ListedFile],
    languages: &Languages,
) -> &'a str {
    let code = own.iter().filter(|file| languages.is_code(&file.name));
    let base = common_folder(code.map(|file| file.name.as_str()));
    // If both have a `src`, the two are one folder.
    let mut above = 0;
    for folder in base.split_inclusive('/') {
        if provided.iter().any(|file| file.name.starts_with(folder)) {
            break;
        }
        above += folder.len();
    }
    &base[..above]
}

fn could_replace(own: &ListedFile, given: &ListedFile, languages: &Languages) -> bool {
    let (own_name, given_name) = (own.name.to_lowercase(), given.name.to_lowercase());
    let (own_path, given_path) = (Path::new(&own_name), Path::new(&given_name));
    if own_path.starts_with(given_path) || given_path.starts_with(own_path) {
        return true;
    }
    match languages.iter().find(|language| language.is_text(&given.name)) {
        // An interpreter would import a package or a binary module of the same name first.
        Some(language) if language.build.is_empty() => {
            let module = format!("{}{}", folder_of(&given_name), stem_of(&given_name));
            let rest = own_name.strip_prefix(&module).unwrap_or_default();
            let is_binary = rest.ends_with(".so") || rest.ends_with(".pyd");
            rest.starts_with("/__init__.") || (rest.starts_with('.') && is_binary)
        }
        // A compiler looks for a header or a class in every folder.
        Some(_) => own_path.file_name() == given_path.file_name(),
        None => false,
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// The names after laying, with a `*` after each provided one.
    fn laid(own: &str, provided: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        for name in provided.split(' ') {
            fs::create_dir_all(folder.path().join(folder_of(name))).unwrap();
            fs::write(folder.path().join(name), "").unwrap();
        }
        let own = own.split(' ').map(|name| ListedFile::new(name.into(), PathBuf::new())).collect();
        let files =
            ProvidedFiles::read(folder.path()).unwrap().lay_over(own, &Languages::built_in());
        let name = |file: ListedFile| file.name + if file.is_provided { "*" } else { "" };
        files.unwrap().into_iter().map(name).collect::<Vec<_>>().join(" ")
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
