//! Reads a variants file: names, each with the override keys that say how to run a solver.

use std::path::{Path, PathBuf};

use tile_core::verdict::Accept;

use super::{RUN_KEYS, RunKeys, read_run_key};
use crate::lab::suite::{self, Field, FieldError};
use crate::lab::yaml::{self, PathStep};

const EXAMPLE: &str = "astar: {command: python3 astar.py}";

#[derive(Clone, Debug, Default)]
pub struct VariantEntry {
    pub name: String,
    pub line: Option<usize>,
    /// What to run instead of the command line's PROGRAM.
    pub program: Option<PathBuf>,
    pub keys: RunKeys,
    pub accept: Option<Accept>,
}

/// The entries in the file's order. There is at least one.
pub fn read_variants(file: &Path) -> Result<Vec<VariantEntry>, yaml::Error> {
    let text = yaml::read_text(file)?;
    let tree = yaml::tree(&text).map_err(|error| error.in_file(file))?;
    let folder = file.parent().unwrap_or(Path::new(""));
    let mut entries = read_entries(&Field::root(&tree), folder)
        .map_err(|error| error.locate(&text).in_file(file))?;
    for entry in &mut entries {
        entry.line = yaml::line_of(&text, &[PathStep::Key(entry.name.clone())]);
    }
    Ok(entries)
}

fn read_entries(root: &Field<'_>, folder: &Path) -> Result<Vec<VariantEntry>, FieldError> {
    const MAX_VARIANTS: usize = 100;
    match root.entries(EXAMPLE)? {
        none if none.is_empty() => {
            Err(root.problem(format!("it names no variant; write a line such as `{EXAMPLE}`")))
        }
        many if many.len() > MAX_VARIANTS => {
            Err(root.problem(format!("it names more than {MAX_VARIANTS} variants; split the file")))
        }
        entries => entries.iter().map(|(name, keys)| read_entry(name, keys, folder)).collect(),
    }
}

fn read_entry(name: &str, keys: &Field<'_>, folder: &Path) -> Result<VariantEntry, FieldError> {
    let mut entry = VariantEntry { name: name.to_owned(), ..VariantEntry::default() };
    let known = [&["program", "accept"], RUN_KEYS].concat();
    for (key, field) in keys.keys(&known, "command: python3 astar.py")? {
        match key {
            "program" => entry.program = Some(folder.join(field.text()?.trim())),
            "accept" => entry.accept = Some(suite::accept(&field)?),
            _ => read_run_key(&mut entry.keys, key, &field)?,
        }
    }
    Ok(entry)
}
