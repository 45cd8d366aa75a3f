//! The keys that say how a submission is built and started, in a suite or in an override.

use std::path::{Path, PathBuf};

use tile_runner::language::{BuildOptions, ProvidedFiles};

use super::field::{Field, FieldError};
use crate::lab::yaml::Node;

/// The `program` key of the YAML file `file`.
pub fn program_keys(field: &Field<'_>, file: &Path) -> Result<BuildOptions, FieldError> {
    let mut program = BuildOptions::default();
    for (key, value) in field.keys(&["files", "main", "command", "flags"], "main: driver.py")? {
        match key {
            "files" => program.provided = Some(value.parse(|name| provided_files(name, file))?),
            "main" => program.main = Some(entry_point(&value)?),
            "command" => program.command = Some(words(&value)?),
            _flags => program.flags = words(&value)?,
        }
    }
    Ok(program)
}

fn provided_files(name: &str, file: &Path) -> Result<ProvidedFiles, String> {
    let beside = file.with_file_name(".").canonicalize().map_err(|error| error.to_string())?;
    let folder = beside.join(name.trim().replace('\\', "/")).canonicalize().ok();
    let Some(folder) = folder.filter(|folder| folder.is_dir()) else {
        return Err(format!("there is no folder `{name}`; name one, relative to this file"));
    };
    if beside.starts_with(&folder) {
        return Err("programs can read this folder, so it must not hold the cases; put the \
                    provided files in a folder of their own"
            .into());
    }
    ProvidedFiles::read(&folder).map_err(|error| error.to_string())
}

pub fn entry_point(field: &Field<'_>) -> Result<PathBuf, FieldError> {
    Ok(field.text()?.trim().replace('\\', "/").into())
}

/// A list of words, or a line to split as a shell would.
pub fn words(field: &Field<'_>) -> Result<Vec<String>, FieldError> {
    let words = match field.node {
        Node::List(_) => field.items().iter().map(|item| item.text().map(str::to_owned)).collect(),
        _ => field.parse(|line| shell_words::split(line).map_err(|error| error.to_string())),
    }?;
    if words.is_empty() {
        return Err(field.problem("write a word or more, or remove the key"));
    }
    Ok(words)
}
