//! Gives a convention its input file or its output file.

use super::clues::Clues;
use super::convention::Convention;

/// The names of files that the program lets its user choose.
pub const INPUT_FILE: &str = "board.txt";
pub const OUTPUT_FILE: &str = "answer.txt";

pub fn with_file(convention: &Convention, name: &str, clues: &Clues) -> Convention {
    convention.with(|guess| {
        guess.file_name = Some(name.to_owned());
        guess.file = clues.parts(&clues.file_contents[0].parts).unwrap_or_default();
        guess.directory = guess.directory.take().or_else(|| folder_deep_enough(name, clues));
    })
}

pub fn with_output(convention: &Convention, name: Option<&String>, clues: &Clues) -> Convention {
    convention.with(|guess| {
        guess.output = name.cloned();
        guess.directory = guess.directory.take().or_else(|| folder_deep_enough(name?, clues));
    })
}

/// A working folder from which a name that begins with `../` stays inside the submission. Such
/// names come from editors that run a program in a build folder.
fn folder_deep_enough(name: &str, clues: &Clues) -> Option<String> {
    let levels = name.matches("../").count();
    let lacking = levels.saturating_sub(clues.folder.matches('/').count());
    let folder = format!("{}{}", clues.folder, "build/".repeat(lacking));
    (levels > 0).then(|| folder.trim_end_matches('/').to_owned())
}
