//! A Jupyter notebook's code, as one Python script.

use std::fs;
use std::path::Path;

use serde_json::Value;

const MOST_BYTES: usize = 32 << 20;
/// Each takes about a kilobyte once it is parsed.
const MOST_OBJECTS: usize = 500_000;
/// A cell that begins with one of these holds Python. Under any other `%%` it holds something else.
const PYTHON_CELL_MAGICS: [&str; 3] = ["%%time", "%%capture", "%%prun"];
/// A notebook is in UTF-8 whatever the other sources are in, and has `display` without an import.
const PRELUDE: &str = "# coding: utf-8\ndisplay = print\n";

pub fn is_notebook(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("ipynb"))
}

/// The source in a file of this name. That is its bytes, unless it is a notebook with code.
pub fn source_in(name: &str, bytes: Vec<u8>) -> Vec<u8> {
    if is_notebook(name) { script(&bytes).map_or(bytes, String::into_bytes) } else { bytes }
}

pub fn has_script(path: &Path) -> bool {
    let is_small = path.metadata().is_ok_and(|file| file.len() <= MOST_BYTES as u64);
    is_small && fs::read(path).is_ok_and(|bytes| script(&bytes).is_some())
}

/// The code cells in order. A notebook that is damaged, too large or not in Python gives none.
fn script(notebook: &[u8]) -> Option<String> {
    let objects = notebook.iter().filter(|&&byte| byte == b'{').count();
    if notebook.len() > MOST_BYTES || objects > MOST_OBJECTS {
        return None;
    }
    let notebook: Value = serde_json::from_str(&encoding_rs::UTF_8.decode(notebook).0).ok()?;
    let language = notebook["metadata"]["kernelspec"]["language"].as_str().unwrap_or("python");
    if !language.to_lowercase().starts_with("python") {
        return None;
    }
    let cells = notebook["cells"].as_array()?.iter().filter(|cell| cell["cell_type"] == "code");
    let mut code = String::new();
    for source in cells.map(|cell| joined(&cell["source"])).filter(|source| is_python(source)) {
        code.extend(source.lines().map(|line| without_magic(line) + "\n"));
    }
    (!code.trim().is_empty()).then(|| format!("{PRELUDE}{code}"))
}

/// A notebook saves a text as a string, or as a list of its lines.
pub fn joined(text: &Value) -> String {
    match text {
        Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
        _ => text.as_str().unwrap_or_default().to_owned(),
    }
}

fn is_python(cell: &str) -> bool {
    let cell = cell.trim_start();
    !cell.starts_with("%%") || PYTHON_CELL_MAGICS.iter().any(|magic| cell.starts_with(magic))
}

/// Only Jupyter knows lines such as `!pip install` and `%matplotlib`, so they do nothing here.
fn without_magic(line: &str) -> String {
    let statement = line.trim_start();
    let indent = &line[..line.len() - statement.len()];
    if let Some(timed) = statement.strip_prefix("%time ") {
        return format!("{indent}{}", timed.trim_start());
    }
    // `!= goal` and `% width` go on with the line before.
    let command = statement.trim_start_matches(['%', '!']);
    if command != statement && command.starts_with(char::is_alphabetic) {
        format!("{indent}pass")
    } else {
        line.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn code_of(cells: &[&str]) -> Option<String> {
        let cells =
            Vec::from_iter(cells.iter().map(|cell| json!({"cell_type": "code", "source": cell})));
        let script = script(json!({"cells": cells}).to_string().as_bytes())?;
        Some(script.replace(PRELUDE, ""))
    }

    #[test]
    fn what_only_jupyter_knows_is_left_out() {
        let cells = ["if a:\n  !ls", "%%bash\nls", "%%time\n%time f(a\n  % b)"];
        assert_eq!(code_of(&cells).unwrap(), "if a:\n  pass\npass\nf(a\n  % b)\n");
    }

    #[test]
    fn a_notebook_without_python_is_no_program() {
        assert_eq!(code_of(&["", "%%html\n<p>"]), None);
        let in_r = json!({
            "metadata": {"kernelspec": {"language": "R"}},
            "cells": [{"cell_type": "code", "source": "a <- 1"}],
        });
        assert_eq!(script(in_r.to_string().as_bytes()), None);
    }
}
