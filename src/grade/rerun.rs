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
    let flags = [
        ("--time-limit", keys.time_limit.map(|time| format!("{}s", time.as_secs_f64()))),
        (
            "--memory-limit",
            keys.memory_limit.map(|bytes| format!("{}MiB", bytes as f64 / f64::from(1 << 20))),
        ),
        ("--max-nodes", keys.max_nodes.map(|count| count.to_string())),
        ("--encoding", keys.encoding.map(|encoding| encoding.name().to_owned())),
    ];
    words.extend(
        flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten(),
    );
    words
}

/// What a student can run among their own files. It is empty where no flags can say what their
/// overrides do.
pub fn for_student(
    cases: &Path,
    keys: &ForcedKeys,
    own: &RunKeys,
    is_program: bool,
) -> Vec<String> {
    let by_flags =
        RunKeys { main: own.main.clone(), flags: own.flags.clone(), ..RunKeys::default() };
    if *own != by_flags {
        return Vec::new();
    }
    let words = if is_program {
        let flags = build_flags(own.main.as_deref(), own.flags.as_deref().unwrap_or_default());
        [vec!["run".into(), operand(cases), ".".into()], flags].concat()
    } else {
        vec!["check".into(), operand(cases), ".".into()]
    };
    with_flags(words, keys)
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
    let id = case.id.splitn(levels + 1, '/').last()?.to_owned();
    Some(StudentCopy { cases: operand(Path::new(root.file_name()?)), id })
}
