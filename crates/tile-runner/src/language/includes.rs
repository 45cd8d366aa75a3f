//! Windows finds `Inc\Board.h` for `inc/board.h`, and other systems do not.

use std::path::Path;

use regex_lite::Captures;

use super::definition::Language;
use super::listing::ListedFile;

/// Spells each of the submission's own headers in `text` as its file is named. Gives what was
/// written, for each that changed.
pub fn respell(text: &mut String, language: &Language, files: &[ListedFile]) -> Vec<String> {
    let Some(pattern) = language.imports.as_ref().filter(|_| !language.headers.is_empty()) else {
        return Vec::new();
    };
    let mut changed = Vec::new();
    let respelt = pattern.replace_all(text, |found: &Captures<'_>| {
        let written = found.get(1).map_or("", |name| name.as_str());
        match spelling(written, files).filter(|spelling| spelling != written) {
            Some(spelling) => {
                changed.push(written.to_owned());
                found[0].replace(written, &spelling)
            }
            None => found[0].to_owned(),
        }
    });
    *text = respelt.into_owned();
    changed
}

fn spelling(written: &str, files: &[ListedFile]) -> Option<String> {
    let path = written.replace("\\\\", "/").replace('\\', "/");
    let (above, wanted) = path.split_at(path.len() - path.trim_start_matches(['.', '/']).len());
    let is_the_header = |file: &&ListedFile| {
        Path::new(&file.name.to_ascii_lowercase()).ends_with(wanted.to_ascii_lowercase())
    };
    let endings = files.iter().filter(is_the_header);
    let endings =
        endings.filter_map(|file| file.name.get(file.name.len().checked_sub(wanted.len())?..));
    endings.min_by_key(|ending| *ending != wanted).map(|ending| format!("{above}{ending}"))
}
