//! Languages as data. `docs/programs.md` describes each key.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::path::Path;

use regex_lite::Regex;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::yaml;

const BUILT_IN: &str = concat!(
    include_str!("languages/c.yaml"),
    include_str!("languages/java.yaml"),
    include_str!("languages/javascript.yaml"),
    include_str!("languages/python.yaml"),
    include_str!("languages/rust.yaml"),
);

type Definitions = BTreeMap<String, Map<String, Value>>;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub key: String,
    pub name: String,
    like: Option<String>,

    pub(super) extensions: Vec<String>,
    pub(super) headers: Vec<String>,
    pub(super) companions: Vec<String>,
    pub(super) not_sources: Option<Pattern>,
    pub(super) project: Option<String>,
    pub(super) comments: Option<Pattern>,
    pub(super) entry: Option<Pattern>,
    pub(super) unlikely_entry: Option<Pattern>,
    pub(super) imports: Option<Pattern>,
    pub(super) standalone: Vec<Pattern>,
    pub(super) declared_encoding: Option<Pattern>,
    pub(super) classes: bool,

    pub(super) tools: Vec<String>,
    pub(super) install: String,
    pub(super) uses: Vec<String>,
    pub(super) ask: Vec<String>,
    pub(super) version: Option<Vec<String>>,
    pub(super) path: Vec<String>,
    pub(super) read: Vec<String>,
    pub(super) support: BTreeMap<String, String>,
    pub(super) example: BTreeMap<String, String>,

    pub(super) environment: BTreeMap<String, String>,
    pub(super) links: BTreeMap<String, String>,
    pub(super) flags: Vec<String>,
    pub(super) build: Vec<String>,
    pub(super) products: Option<String>,
    pub(super) repairs: Vec<RepairRule>,
    pub(super) run: Vec<String>,
    /// MiB that the runtime may use beyond the memory limit.
    pub(super) headroom: u32,
    pub(super) shared_memory: Option<Pattern>,
    pub(super) out_of_memory: Option<Pattern>,
    pub(super) causes: Vec<Cause>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RepairRule {
    pub code: String,
    pub note: String,
    pub when_source: Option<Pattern>,
    pub when_error: Option<Pattern>,
    pub replace: Option<String>,
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    #[serde(default)]
    pub flags: Vec<String>,
    #[serde(default)]
    pub drop: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Cause {
    when: Pattern,
    say: String,
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Pattern(Regex);

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Pattern, String> {
        Regex::new(&text).map(Pattern).map_err(|error| format!("bad pattern `{text}`: {error}"))
    }
}

impl Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        &self.0
    }
}

impl Pattern {
    /// `template` with `$1` and the like filled in from the first match.
    pub fn describe(&self, text: &str, template: &str) -> Option<String> {
        let mut filled = String::new();
        self.captures(text)?.expand(template, &mut filled);
        Some(filled)
    }
}

/// Whether there is a pattern and it matches.
pub(super) fn finds(pattern: &Option<Pattern>, text: &str) -> bool {
    pattern.as_ref().is_some_and(|pattern| pattern.is_match(text))
}

pub(super) fn has_extension(name: &str, extensions: &[String]) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default();
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known.trim_start_matches('.')))
}

impl Language {
    pub(super) fn is_source(&self, name: &str) -> bool {
        has_extension(name, &self.extensions) && !finds(&self.not_sources, name)
    }

    /// Whether it is a file that the compiler or the interpreter reads.
    pub(super) fn is_text(&self, name: &str) -> bool {
        self.is_source(name)
            || has_extension(name, &self.headers)
            || has_extension(name, &self.companions)
    }

    /// `source` without its comments and strings.
    pub(super) fn code(&self, source: &str) -> String {
        match &self.comments {
            Some(comments) => comments.replace_all(source, " ").into_owned(),
            None => source.to_owned(),
        }
    }

    /// What these errors of a build or a run come down to. A later cause wins.
    pub fn cause(&self, errors: &str) -> Option<String> {
        self.causes.iter().rev().find_map(|cause| cause.when.describe(errors, &cause.say))
    }
}

/// The known languages. Those from a user's file come first, and so win an extension.
#[derive(Debug)]
pub struct Languages(Vec<Language>);

impl Languages {
    pub fn built_in() -> Languages {
        Languages::with(Definitions::new()).expect("the built-in languages are valid")
    }

    /// The built-in languages, with those of `file` added or laid over them key by key.
    pub fn extended_from(file: &Path) -> Result<Languages, yaml::Error> {
        // Read as languages first, while a mistake still has its line.
        yaml::read::<BTreeMap<String, Language>>(file)?;
        Languages::with(yaml::read(file)?).map_err(|why| yaml::Error::new(None, why).in_file(file))
    }

    fn with(added: Definitions) -> Result<Languages, String> {
        let mut all: Definitions = yaml::parse(BUILT_IN).map_err(|error| error.to_string())?;
        let mut keys: Vec<_> = added.keys().cloned().collect();
        keys.extend(all.keys().filter(|key| !added.contains_key(*key)).cloned());
        for (key, definition) in added {
            all.entry(key).or_default().extend(definition);
        }
        let resolve = |key: String| resolve(&key, &all).map_err(|why| format!("{key}: {why}"));
        keys.into_iter().map(resolve).collect::<Result<_, _>>().map(Languages)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Language> {
        self.0.iter()
    }

    pub(super) fn get(&self, key: &str) -> &Language {
        self.iter().find(|language| language.key == key).expect("keys are checked on loading")
    }

    /// The language of a source file that stands outside any project.
    pub(super) fn of_source(&self, name: &str) -> Option<&Language> {
        self.iter().find(|language| language.project.is_none() && language.is_source(name))
    }

    pub(super) fn of_project(&self, name: &str) -> Option<&Language> {
        let is_named = |project: &String| Path::new(name).ends_with(project);
        self.iter().find(|language| language.project.as_ref().is_some_and(is_named))
    }
}

fn resolve(key: &str, all: &Definitions) -> Result<Language, String> {
    let mut lineage = vec![&all[key]];
    while let Some(like) = lineage[lineage.len() - 1].get("like").and_then(Value::as_str) {
        lineage.push(all.get(like).ok_or(format!("`like` names no language: {like}"))?);
        if lineage.len() > all.len() {
            return Err("`like` leads in a circle".into());
        }
    }
    let merged = lineage.into_iter().rev().flat_map(Map::clone).collect();
    let mut language: Language =
        serde_json::from_value(Value::Object(merged)).map_err(|error| error.to_string())?;
    let required =
        [("extensions", &language.extensions), ("tools", &language.tools), ("run", &language.run)];
    if let Some((missing, _)) = required.iter().find(|(_, list)| list.is_empty()) {
        return Err(format!("a language needs `{missing}`"));
    }
    if let Some(unknown) = language.uses.iter().find(|used| !all.contains_key(*used)) {
        return Err(format!("`uses` names no language: {unknown}"));
    }
    language.key = key.to_owned();
    if !all[key].contains_key("name") {
        language.name = key.to_owned();
    }
    if language.install.is_empty() {
        language.install = language.tools[0].clone();
    }
    Ok(language)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(text: &str) -> Result<Languages, String> {
        Languages::with(yaml::parse(text).unwrap())
    }

    #[test]
    fn a_file_changes_only_the_keys_that_it_gives() {
        let languages = with("python: {tools: [pypy3]}").unwrap();
        let python = languages.of_source("a.py").unwrap();
        assert_eq!((&*python.name, &*python.tools[0]), ("Python 3", "pypy3"));
    }

    #[test]
    fn a_new_language_wins_its_extension() {
        let languages = with("tiny: {like: c, tools: [tcc]}").unwrap();
        assert_eq!(languages.of_source("a.c").unwrap().key, "tiny");
    }

    #[test]
    fn an_incomplete_language_is_refused() {
        let error = |text| with(text).unwrap_err();
        assert_eq!(error("go: {extensions: [go], tools: [go]}"), "go: a language needs `run`");
        assert_eq!(error("go: {like: d}"), "go: `like` names no language: d");
        assert_eq!(error("go: {like: go}"), "go: `like` leads in a circle");
    }
}
