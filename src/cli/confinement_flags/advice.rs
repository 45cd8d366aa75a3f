//! Tells the user which flag would give their program the file that it was refused.

use std::collections::BTreeSet;
use std::fs::DirEntry;
use std::path::{Path, PathBuf};

use tile_runner::language::CrashCause;

use crate::cli::command_line::CommandLine;
use crate::record::CaseResult;

const MAX_FLAGS: usize = 4;

/// None unless a run was refused something. `readable` is what `--allow-read` has granted.
pub fn advice<'a>(
    results: impl Iterator<Item = &'a CaseResult>,
    readable: &[PathBuf],
) -> Option<String> {
    let was_refused = |result: &&CaseResult| {
        result.run.as_ref().is_some_and(|run| run.known_cause == Some(CrashCause::Refused))
    };
    let mut refused = results.filter(was_refused).peekable();
    refused.peek()?;
    let lines =
        refused.filter_map(|result| result.printed.as_ref()).flat_map(|it| it.errors.lines());
    let flags = BTreeSet::from_iter(
        lines.filter(|line| CrashCause::is_refusal(line)).filter_map(|line| flag(line, readable)),
    );
    let Some((first, path)) = flags.first() else {
        return Some(format!(
            "the confinement refused the program a file or the network. If it needs a file, name \
             that in --allow-read, or its folder in --allow-write:\n  {}",
            CommandLine::typed().with(&["--allow-read", "PATH"]).shown()
        ));
    };
    let refusal = if *first == "--allow-read" {
        format!(
            "hid {path} from the program. This lets it read there (to write, use --allow-write)"
        )
    } else {
        format!("kept the program from writing in {path}. This lets it write there")
    };
    let words = flags.iter().take(MAX_FLAGS).flat_map(|(flag, path)| [*flag, path.as_str()]);
    let command = CommandLine::typed().with(&Vec::from_iter(words)).shown();
    Some(format!("the confinement {refusal}:\n  {command}"))
}

/// A `--cmd` cannot see the modules beside its script, and reports them as not installed.
pub fn for_command(results: &[CaseResult], words: &[String]) -> Option<String> {
    let module = results.iter().find_map(|result| match &result.run.as_ref()?.known_cause {
        Some(CrashCause::MissingModule { name, .. }) => name.rsplit('/').next()?.split('.').next(),
        _ => None,
    })?;
    let is_module = |entry: DirEntry| entry.path().file_stem().is_some_and(|stem| stem == module);
    let scripts = words.iter().map(Path::new).filter(|word| word.is_file());
    let mut folders = scripts.filter_map(Path::parent).map(|folder| Path::new(".").join(folder));
    let folder = folders.find(|it| it.read_dir().is_ok_and(|all| all.flatten().any(is_module)))?;
    let command = CommandLine::typed().with(&["--allow-read", &folder.to_string_lossy()]).shown();
    Some(format!("the confinement hid the module {module} from the program. Try:\n  {command}"))
}

/// The flag, with its value, for the file that a line of a program's errors names.
fn flag(line: &str, readable: &[PathBuf]) -> Option<(&'static str, String)> {
    let path = named_path(line)?;
    let is_readable =
        readable.iter().flat_map(|it| it.canonicalize()).any(|it| path.starts_with(it));
    // Reading a file that is not there fails for another reason, so it was being made.
    if path.exists() && !is_readable {
        return Some(("--allow-read", path.display().to_string()));
    }
    let folder = path.ancestors().find(|above| above.is_dir())?;
    Some(("--allow-write", folder.display().to_string()))
}

/// The last absolute path in an error, as runtimes quote them.
fn named_path(line: &str) -> Option<&Path> {
    let mut parts = line.rsplit(['\'', '"', '`', '‘', '’', ':', '(']);
    parts.find_map(|part| {
        let start = if part.starts_with('/') { 0 } else { part.find(" /")? };
        Some(Path::new(part[start..].trim()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_path_is_found_in_each_runtimes_words() {
        for line in [
            "PermissionError: [Errno 13] Permission denied: '/my tables/a.bin'",
            "cat: /my tables/a.bin: Permission denied",
            "/opt/run.sh: 3: cannot create /my tables/a.bin: Permission denied",
            "java.io.FileNotFoundException: /my tables/a.bin (Permission denied)",
            "java.nio.file.AccessDeniedException: /my tables/a.bin",
            "Error: EACCES: permission denied, open '/my tables/a.bin'",
            "mkdir: cannot create directory ‘/my tables/a.bin’: Permission denied",
        ] {
            assert_eq!(named_path(line), Some(Path::new("/my tables/a.bin")), "{line}");
        }
        assert_eq!(named_path("fopen: Permission denied (input/output)"), None);
    }
}
