use std::collections::BTreeMap;
use std::path::Path;

/// The values of `{placeholders}`. One may have any number of values, and the word that holds it
/// is repeated for each.
#[derive(Clone, Debug, Default)]
pub struct Variables(BTreeMap<String, Vec<String>>);

impl Variables {
    pub fn set(&mut self, name: &str, values: impl IntoIterator<Item = String>) {
        self.0.insert(name.to_owned(), values.into_iter().collect());
    }

    pub fn set_path(&mut self, name: &str, path: &Path) {
        self.set(name, [path.display().to_string()]);
    }

    pub fn add(&mut self, name: &str, value: &str) {
        self.0.entry(name.to_owned()).or_default().push(value.to_owned());
    }

    pub fn get(&self, name: &str) -> &[String] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn expand_all(&self, words: &[String]) -> Vec<String> {
        words.iter().flat_map(|word| self.expand(word)).collect()
    }

    /// Unknown placeholders stay. A value is never expanded again, so file names stay text.
    pub fn expand(&self, word: &str) -> Vec<String> {
        let first = word.match_indices('{').find_map(|(at, _)| {
            let (name, rest) = word[at + 1..].split_once('}')?;
            Some((&word[..at], self.0.get(name)?, rest))
        });
        let Some((head, values, rest)) = first else { return vec![word.to_owned()] };
        let tails = self.expand(rest);
        let join = |value| tails.iter().map(move |tail| format!("{head}{value}{tail}"));
        values.iter().flat_map(join).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_repeat_their_word_and_values_stay_text() {
        let mut variables = Variables::default();
        variables.set("folders", ["a b".into(), "{out}".into()]);
        variables.set("out", ["o".into()]);
        variables.set("flags", []);
        let words = ["-I{folders}", "{flags}", "{x}{out}/{out}"].map(String::from);
        assert_eq!(variables.expand_all(&words), ["-Ia b", "-I{out}", "{x}o/o"]);
    }
}
