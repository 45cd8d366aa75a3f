//! The words of command lines: a user's, and those that judge a submission again.

use std::path::Path;

use anyhow::{Context, Result, bail};

/// A path as an argument, which no command takes for a flag.
pub fn operand(path: &Path) -> String {
    let text = path.display().to_string();
    if text.starts_with('-') && text != "-" { format!("./{text}") } else { text }
}

/// `--main` and `--flag`, as arguments.
pub fn build_flags(main: Option<&Path>, flags: &[String]) -> Vec<String> {
    let main = main.map(|main| ["--main".to_owned(), operand(main)]);
    let flags = flags.iter().map(|flag| ["--flag".to_owned(), flag.clone()]);
    main.into_iter().chain(flags).flatten().collect()
}

pub fn command_words(line: &str) -> Result<Vec<String>> {
    let words = shell_words::split(line).with_context(|| format!("--cmd `{line}`"))?;
    if words.is_empty() {
        bail!("--cmd is empty; give a command line, such as --cmd \"python3 solver.py\"");
    }
    Ok(words)
}
