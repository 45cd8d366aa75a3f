//! Finds a gradebook's rows by an id, a name or a group, in a time that does not grow with the class.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::intake::gradebook::{GradebookRow, bare_id, bare_words};

/// Rows by an exact key, and by a looser one that counts only where the exact one finds none.
#[derive(Default)]
struct RowsByKey {
    exact: HashMap<String, Vec<usize>>,
    loose: HashMap<String, Vec<usize>>,
}

/// Rows are numbered as in the gradebook's list of students.
#[derive(Default)]
pub struct RowIndex {
    platform_ids: RowsByKey,
    ids: RowsByKey,
    names: RowsByKey,
    groups: RowsByKey,
    /// An id and a name together, in either order, as in `20260001_Ann_Lee`.
    ids_with_names: RowsByKey,
}

impl RowsByKey {
    fn add(&mut self, row: usize, exact: String, loose: impl IntoIterator<Item = String>) {
        let add_to = |rows_by_key: &mut HashMap<String, Vec<usize>>, key: String| {
            if !key.is_empty() {
                let rows = rows_by_key.entry(key).or_default();
                if rows.last() != Some(&row) {
                    rows.push(row);
                }
            }
        };
        add_to(&mut self.exact, exact);
        loose.into_iter().for_each(|key| add_to(&mut self.loose, key));
    }

    fn get(&self, exact: &str, loose: &str) -> &[usize] {
        self.exact.get(exact).or_else(|| self.loose.get(loose)).map_or(&[], Vec::as_slice)
    }
}

impl RowIndex {
    pub fn of(rows: &[GradebookRow]) -> RowIndex {
        let mut index = RowIndex::default();
        for (number, row) in rows.iter().enumerate() {
            let spellings = spellings(&row.name);
            for id in &row.ids {
                index.ids.add(number, id.clone(), [loose_id(id)]);
            }
            if let Some(id) = &row.platform_id {
                index.platform_ids.add(number, id.clone(), []);
            }
            for group in &row.groups {
                index.groups.add(number, exact_name(group), [loose_name(group)]);
            }
            for id in row.ids.iter().chain(&row.platform_id).map(|id| loose_name(id)) {
                let both = spellings
                    .iter()
                    .flat_map(|name| [format!("{id}{name}"), format!("{name}{id}")]);
                index.ids_with_names.add(number, String::new(), both);
            }
            index.names.add(number, exact_name(&row.name), spellings);
        }
        index
    }

    pub fn with_platform_id(&self, id: &str) -> &[usize] {
        self.platform_ids.get(&bare_id(id), "")
    }

    pub fn with_id(&self, id: &str) -> &[usize] {
        let id = bare_id(id);
        // The same login at another domain is another person's.
        let loose = if id.contains('@') { id.clone() } else { loose_id(&id) };
        self.ids.get(&id, &loose)
    }

    pub fn with_name(&self, name: &str) -> &[usize] {
        self.names.get(&exact_name(name), &loose_name(name))
    }

    pub fn in_group(&self, group: &str) -> &[usize] {
        self.groups.get(&exact_name(group), &loose_name(group))
    }

    pub fn with_id_and_name(&self, text: &str) -> &[usize] {
        self.ids_with_names.get("", &loose_name(text))
    }
}

/// Spreadsheets drop leading zeros, and a login is often the start of an email address.
fn loose_id(id: &str) -> String {
    id.split('@').next().unwrap_or(id).trim_start_matches('0').to_owned()
}

/// Moodle writes a space for an underscore, and macOS writes accents apart from their letters.
fn exact_name(name: &str) -> String {
    let name = name.nfkc().collect::<String>().to_lowercase().replace('_', " ");
    Vec::from_iter(name.split_whitespace()).join(" ")
}

fn loose_name(name: &str) -> String {
    bare_words(name).concat()
}

/// The loose name with each of its words first, since systems differ on where the last name goes.
fn spellings(name: &str) -> Vec<String> {
    const MAX_WORDS: usize = 8;
    let words = bare_words(name);
    let firsts = 0..words.len().min(MAX_WORDS);
    firsts.map(|first| [&words[first..], &words[..first]].concat().concat()).collect()
}

/// Whether one name is the other, perhaps in another order or with more in it.
pub fn names_agree(one: &str, other: &str) -> bool {
    // ILIAS writes `Mueller` for `Müller`.
    let words_of = |name| {
        let simple = |word: &String| {
            word.replace("ae", "a").replace("oe", "o").replace("ue", "u").replace('ß', "ss")
        };
        Vec::from_iter(bare_words(name).iter().map(simple))
    };
    let (one, other) = (words_of(one), words_of(other));
    let is_within = |part: &[String], whole: &[String]| match whole {
        // Canvas joins the words of a name.
        [joined] => {
            part.len() > 1 && part.iter().all(|word| joined.contains(word)) || part == whole
        }
        _ => part.len() > 1 && part.iter().all(|word| whole.contains(word)),
    };
    is_within(&one, &other) || is_within(&other, &one)
}
