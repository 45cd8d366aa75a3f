//! Matches the names that people give their answers to the ids of cases.

use std::collections::HashMap;

use crate::suite::values::plain;

/// A case is known by its id in any letter case, and by any ending of the id that is its alone:
/// `textbook` for `basics/textbook`.
pub struct Names<'a> {
    ids: HashMap<String, &'a str>,
    endings: HashMap<String, Option<&'a str>>,
}

impl<'a> Names<'a> {
    pub fn new(ids: &'a [String]) -> Names<'a> {
        let mut names = Names { ids: HashMap::with_capacity(ids.len()), endings: HashMap::new() };
        for id in ids {
            let key = key(id);
            for (slash, _) in key.match_indices('/') {
                let ending = names.endings.entry(key[slash + 1..].to_owned());
                ending.and_modify(|shared| *shared = None).or_insert(Some(id));
            }
            names.ids.insert(key, id);
        }
        names
    }

    pub fn id(&self, name: &str) -> Option<&'a str> {
        let key = key(name);
        self.ids.get(&key).copied().or_else(|| *self.endings.get(&key)?)
    }

    /// Whether `name` looks like an id that is mistyped, ambiguous or of another suite.
    pub fn resembles_id(&self, name: &str) -> bool {
        const MOST_TO_COMPARE: usize = 2000;
        let key = key(name);
        let known: Vec<&str> =
            self.ids.keys().chain(self.endings.keys()).map(String::as_str).collect();
        let is_path = key.contains('/') && !key.contains(' ');
        key.contains(char::is_alphabetic)
            && (is_path
                || known.len() <= MOST_TO_COMPARE
                    && !similar::get_close_matches(key.as_str(), &known, 1, 0.8).is_empty())
    }
}

fn key(name: &str) -> String {
    plain(name).replace('\\', "/")
}
