//! Case files to cases.

mod case;
mod draft;
mod field;
mod file;
mod input;
mod output_pattern;
mod program;
pub mod search;
mod source;
pub mod values;
mod walk;
pub mod write;

use std::collections::HashMap;
use std::path::Path;

pub use case::{Case, Origin, Settings, Stated};
pub use draft::{Draft, accept, input_keys, output, spelling};
pub use field::{Field, FieldError};
pub use input::{Input, InputKeys, template};
pub use output_pattern::OutputPattern;
pub use program::{entry_point, words};
pub use source::{SourceFile, source_files};
use tile_core::parallel;
pub use walk::{defaults_at, defaults_file, is_defaults, natural_order, root_of};

use crate::lab::yaml::{self, Error};

/// Each of these costs another pass over a file.
const MAX_DUPLICATES: usize = 10;

/// What was found at a path. The cases are those of the good files.
#[derive(Debug)]
pub struct Suite {
    pub cases: Vec<Case>,
    pub errors: Vec<Error>,
}

/// Loads a folder of cases or one file. To find no case is an error.
pub fn load(path: &Path, threads: usize) -> Suite {
    let mut errors = Vec::new();
    let files = walk::case_files(path, &mut errors);
    let mut cases = Vec::with_capacity(files.len());
    let read = |found: &walk::CaseFile| {
        let text = yaml::read_text(&found.path).map_err(|error| vec![error])?;
        file::cases(&text, &found.path, &found.id, &found.defaults)
    };
    for (found, read) in files.iter().zip(parallel::map(threads, &files, read)) {
        match read {
            Ok(more) => cases.extend(more),
            Err(more) => errors.extend(more.into_iter().map(|error| error.in_file(&found.path))),
        }
    }
    errors.extend(duplicates(&cases).take(MAX_DUPLICATES));
    if cases.is_empty() && errors.is_empty() {
        let message = "holds no case; a case is a .yaml file with a `start` and a `goal`";
        errors.push(Error::new(None, message).in_file(path));
    }
    Suite { cases, errors }
}

/// The cases in the text of one file that inherits nothing.
pub fn parse(text: &str) -> Result<Vec<Case>, Vec<Error>> {
    file::cases(text, Path::new("case.yaml"), "case", &Draft::default())
}

/// Ids must differ in more than letter case, as they name files on every system.
fn duplicates(cases: &[Case]) -> impl Iterator<Item = Error> {
    let mut seen = HashMap::new();
    cases.iter().filter_map(move |case| {
        let other: &Case = seen.insert(case.id.to_lowercase(), case)?;
        let file = other.origin.as_ref()?.file.display();
        let message =
            format!("the id `{}` is also that of a case in {file}; rename one of them", case.id);
        Some(case.error_at("name", message))
    })
}
