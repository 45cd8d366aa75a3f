//! Builds the command lines that pages show for judging a submission again.

use std::path::Path;

use crate::judge::load::{ForcedKeys, suite_root};
use crate::lab::overrides::RunKeys;
use crate::lab::suite::Case;
use crate::record::StudentCopy;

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

/// `words`, followed by the flags that force these keys.
pub fn with_flags(mut words: Vec<String>, keys: &ForcedKeys) -> Vec<String> {
    if keys.strict {
        words.push("--strict".into());
    }
    let mebibytes = |bytes: u64| format!("{}MiB", bytes as f64 / f64::from(1 << 20));
    for (flag, value) in [
        ("--time-limit", keys.time_limit.map(|time| format!("{}s", time.as_secs_f64()))),
        ("--memory-limit", keys.memory_limit.map(mebibytes)),
        ("--max-nodes", keys.max_nodes.map(|count| count.to_string())),
        ("--encoding", keys.encoding.map(|encoding| encoding.name().to_owned())),
    ] {
        words.extend(value.into_iter().flat_map(|value| [flag.to_owned(), value]));
    }
    words
}

/// Returns the command with which a student can judge their files again, unless their override,
/// `keys`, does something that no flag can.
pub fn for_student(
    (cases, forced): (&Path, &ForcedKeys),
    keys: &RunKeys,
    is_program: bool,
) -> Option<Vec<String>> {
    let RunKeys { main, flags, .. } = keys;
    if *keys != (RunKeys { main: main.clone(), flags: flags.clone(), ..RunKeys::default() }) {
        return None;
    }
    let mut words =
        vec![if is_program { "run" } else { "check" }.into(), operand(cases), ".".into()];
    if !is_program {
        let unlimited = ForcedKeys { time_limit: None, memory_limit: None, ..*forced };
        return Some(with_flags(words, &unlimited));
    }
    words.extend(build_flags(main.as_deref(), flags.as_deref().unwrap_or_default()));
    Some(with_flags(words, forced))
}

/// Students have neither the teacher's paths nor the hidden cases, so their command names only the
/// folder at which the case's own inheritance starts. `given` is what the teacher named.
pub fn student_copy(case: &Case, given: &Path) -> Option<StudentCopy> {
    let file = case.origin.as_ref().filter(|_| !case.settings.hidden)?.file.canonicalize().ok()?;
    let folder = suite_root(file.parent()?);
    let teachers_root = suite_root(given);
    // A single file with no `suite.yaml` above it is its own root.
    let root = if teachers_root == file { &file } else { &folder };
    let levels = root.strip_prefix(&teachers_root).ok()?.components().count();
    let part = String::from_iter(case.settings.part.iter().map(|name| format!("{name}/")));
    let id = format!("{part}{}", case.id[part.len()..].splitn(levels + 1, '/').last()?);
    Some(StudentCopy { cases: operand(Path::new(root.file_name()?)), id })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_command_that_runs_a_program_is_given_its_limits() {
        let forced = ForcedKeys { memory_limit: Some(1 << 20), ..ForcedKeys::default() };
        let command =
            |runs| for_student((Path::new("cases"), &forced), &RunKeys::default(), runs).unwrap();
        assert_eq!(command(true), ["run", "cases", ".", "--memory-limit", "1MiB"]);
        assert_eq!(command(false), ["check", "cases", "."]);
    }
}
