//! Matches the names that people give their answers to the ids of cases.

use std::collections::HashMap;

use tile_core::worksheet::label;

use crate::documents::DocumentFormat;
use crate::lab::suite::values::plain;

const ENDINGS: [&str; 4] = ["txt", "out", "ans", "md"];

/// A case is known by its id in any letter case, and by any ending of the id that no other id has:
/// `textbook` for `basics/textbook`. It is also known by the label on its worksheet.
#[derive(Default)]
pub struct Names<'a> {
    ids: HashMap<String, &'a str>,
    endings: HashMap<String, Option<&'a str>>,
    labels: HashMap<String, Option<&'a str>>,
}

impl<'a> Names<'a> {
    pub fn new(ids: &'a [String]) -> Names<'a> {
        let mut names = Names::default();
        for id in ids {
            let label = names.labels.entry(key(&label(id)));
            label.and_modify(|shared| *shared = None).or_insert(Some(id));
            let key = key(id);
            for (slash, _) in key.match_indices('/') {
                let ending = names.endings.entry(key[slash + 1..].to_owned());
                ending.and_modify(|shared| *shared = None).or_insert(Some(id));
            }
            names.ids.insert(key, id);
        }
        names
    }

    pub fn has_several(&self) -> bool {
        self.ids.len() > 1
    }

    /// Returns the id of the case that `name` stands for.
    pub fn id(&self, name: &str) -> Option<&'a str> {
        let key = key(name);
        self.ids.get(&key).copied().or_else(|| *self.endings.get(&key).or(self.labels.get(&key))?)
    }

    /// Returns the case that a file of this name answers.
    pub fn of_file(&self, name: &str) -> Option<&'a str> {
        let stem = answer_stem(name).or_else(|| document_stem(name))?;
        // Notepad adds `.txt` to a name that has it already, and Explorer hides that.
        self.id(stem).or_else(|| self.id(answer_stem(stem)?))
    }

    /// Returns the case that the file at this path answers, and the folders above the case's name.
    pub fn of_path<'p>(&self, path: &'p str) -> Option<(&'a str, &'p str)> {
        endings(path).find_map(|ending| Some((self.of_file(ending)?, path.strip_suffix(ending)?)))
    }

    /// Whether `name` looks like an id that is mistyped, ambiguous or of another suite.
    pub fn resembles_id(&self, name: &str) -> bool {
        const MOST_TO_COMPARE: usize = 2000;
        let key = key(name);
        let known: Vec<&str> =
            self.ids.keys().chain(self.endings.keys()).map(String::as_str).collect();
        let is_path = key.contains('/') && !key.contains(' ');
        let is_close = || !similar::get_close_matches(key.as_str(), &known, 1, 0.8).is_empty();
        is_path || known.len() <= MOST_TO_COMPARE && is_close()
    }
}

/// A path, and what is left of it without each folder in turn.
pub fn endings(path: &str) -> impl Iterator<Item = &str> {
    let below = path.match_indices(['/', '\\']).map(|(slash, _)| &path[slash + 1..]);
    [path].into_iter().chain(below)
}

fn key(name: &str) -> String {
    plain(name).replace('\\', "/")
}

pub fn is_answer_file(name: &str) -> bool {
    answer_stem(name).is_some()
}

fn answer_stem(name: &str) -> Option<&str> {
    let (stem, ending) = name.rsplit_once('.')?;
    ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending)).then_some(stem)
}

pub fn is_document_file(name: &str) -> bool {
    DocumentFormat::of_name(name).is_some()
}

fn document_stem(name: &str) -> Option<&str> {
    name.rsplit_once('.').filter(|_| is_document_file(name)).map(|(stem, _)| stem)
}
