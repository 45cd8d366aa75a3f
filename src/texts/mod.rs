//! What students read, in each [`Locale`]. The sentences are data: a folder of
//! [Fluent](https://projectfluent.org) files for each language, which [`text!`] fills in.

mod facts;

use std::fmt;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use serde::{Deserialize, Serialize};

pub use self::facts::InWords;

/// The language of what students read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Locale {
    #[default]
    En,
    Zh,
}

type Texts = FluentBundle<FluentResource>;

/// Joins the files of one language.
macro_rules! files_in {
    ($folder:literal) => {
        concat!(
            include_str!(concat!($folder, "/diagnoses.ftl")),
            include_str!(concat!($folder, "/findings.ftl")),
            include_str!(concat!($folder, "/pages.ftl")),
            include_str!(concat!($folder, "/paper.ftl")),
        )
    };
}

/// `text!(locale, "step-caption", step = 3)` returns that text with its values filled in.
macro_rules! text {
    ($locale:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $locale.text($key, [$((stringify!($name), $value.into())),*])
    };
}
pub(crate) use text;

impl Locale {
    /// Each locale with its name in a case file.
    pub const ALL: [(&str, Locale); 2] = [("en", Locale::En), ("zh", Locale::Zh)];

    pub fn is_default(&self) -> bool {
        *self == Locale::default()
    }

    /// Use [`text!`], whose keys and values a test checks.
    pub fn text<const N: usize>(self, key: &str, values: [(&str, FluentValue<'_>); N]) -> String {
        let texts = self.texts();
        let pattern = texts.get_message(key).and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "{self} has no text {key}");
        let Some(pattern) = pattern else { return key.to_owned() };
        let (values, mut errors) = (FluentArgs::from_iter(values), Vec::new());
        let text = texts.format_pattern(pattern, Some(&values), &mut errors);
        debug_assert!(errors.is_empty(), "{key}: {errors:?}");
        text.into_owned()
    }

    /// `a, b, c`.
    pub fn list(self, items: &[String]) -> String {
        items.join(&text!(self, "list-separator"))
    }

    fn source(self) -> &'static str {
        match self {
            Locale::En => files_in!("en"),
            Locale::Zh => files_in!("zh"),
        }
    }

    fn texts(self) -> &'static Texts {
        static ENGLISH: LazyLock<Texts> = LazyLock::new(|| Locale::En.load());
        static CHINESE: LazyLock<Texts> = LazyLock::new(|| Locale::Zh.load());
        match self {
            Locale::En => &ENGLISH,
            Locale::Zh => &CHINESE,
        }
    }

    fn load(self) -> Texts {
        let language = self.to_string().parse().expect("a locale's name is a language tag");
        let mut texts = Texts::new_concurrent(vec![language]);
        // Marks of direction around each value would end up in terminals and in JSON.
        texts.set_use_isolating(false);
        let file = FluentResource::try_new(self.source().to_owned()).expect("the texts parse");
        texts.add_resource(file).expect("no key stands twice");
        texts
    }
}

/// The name, as in a case file and in a page's `lang`.
impl fmt::Display for Locale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use regex_lite::Regex;

    use super::*;

    /// Each key of the locale, with the names of the values that its text uses, also through other
    /// texts.
    pub fn keys(locale: Locale) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        let entry = Regex::new(r"(?m)^([a-z][\w-]*) =(.*(?:\n[ }].*)*)").unwrap();
        let entries = entry.captures_iter(locale.source()).map(|found| found.extract().1);
        let texts = BTreeMap::from_iter(entries.map(|[key, text]| (key, text)));
        texts.keys().map(|&key| (key, values_of(key, &texts))).collect()
    }

    fn values_of(key: &str, texts: &BTreeMap<&str, &'static str>) -> BTreeSet<&'static str> {
        static NAME: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\{ (\$?)([a-z][\w-]*) ").unwrap());
        let names = NAME.captures_iter(texts[key]).map(|found| match found.extract().1 {
            ["$", value] => BTreeSet::from([value]),
            [_, other_key] => values_of(other_key, texts),
        });
        names.flatten().collect()
    }

    #[test]
    fn every_locale_has_every_text_and_needs_no_other_values() {
        let english = keys(Locale::En);
        for (name, locale) in Locale::ALL {
            let translated = keys(locale);
            assert_eq!(Vec::from_iter(translated.keys()), Vec::from_iter(english.keys()), "{name}");
            for (key, values) in translated {
                assert!(locale.texts().has_message(key), "{name}: {key}");
                assert!(values.is_subset(&english[key]), "{name}: {key}");
            }
        }
    }

    #[test]
    fn every_key_in_the_code_has_a_text_and_is_given_its_values() {
        let call = Regex::new(r#"text!\(\s*[\w.()]+,\s*"([\w-]+)"([^;]*)"#).unwrap();
        let english = keys(Locale::En);
        let files = walkdir::WalkDir::new("src").into_iter().flatten();
        for file in files.filter(|file| file.path().extension().is_some_and(|it| it == "rs")) {
            let code = std::fs::read_to_string(file.path()).unwrap();
            for (start, _) in code.match_indices("text!(") {
                let found =
                    call.captures_at(&code, start).filter(|it| it.get(0).unwrap().start() == start);
                let Some((_, [key, rest])) = found.map(|found| found.extract()) else { continue };
                let values = english.get(key).unwrap_or_else(|| panic!("no text for {key}"));
                for value in values {
                    assert!(rest.contains(&format!("{value} = ")), "{key} needs {value}");
                }
            }
        }
    }

    #[test]
    fn values_are_filled_in_as_they_are() {
        assert_eq!(text!(Locale::En, "step-caption", step = 1200), "Step 1200");
        assert_eq!(text!(Locale::Zh, "step-caption", step = "{ $step }"), "第 { $step } 步");
    }
}
