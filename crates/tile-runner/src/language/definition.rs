//! Languages as data. `examples/languages.yaml` describes each key.
//! A definition also names the known causes of a failed build or run.

use std::collections::{BTreeMap, BTreeSet};
use std::env::consts::OS;
use std::ops::Deref;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use regex_lite::Regex;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The built-in languages, for telling source files from others.
pub static LANGUAGES: LazyLock<Languages> = LazyLock::new(Languages::built_in);

const BUILT_IN: &str = concat!(
    include_str!("languages/c.yaml"),
    include_str!("languages/java.yaml"),
    include_str!("languages/javascript.yaml"),
    include_str!("languages/python.yaml"),
    include_str!("languages/rust.yaml"),
);

/// Each language's keys, by its name.
pub type Definitions = BTreeMap<String, Map<String, Value>>;

/// How to recognise, build and run the programs of one language.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub key: String,
    pub name: String,
    like: Option<String>,
    /// Keys that take the place of the others on Windows.
    windows: Option<Box<Language>>,

    pub(super) extensions: Vec<String>,
    pub(super) headers: Vec<String>,
    pub(super) companions: Vec<String>,
    pub(super) libraries: Vec<String>,
    pub(super) not_sources: Option<RegexText>,
    pub(super) project: Option<String>,
    pub(super) comments: Option<RegexText>,
    pub(super) entry: Option<RegexText>,
    pub(super) unlikely_entry: Option<RegexText>,
    pub(super) imports: Option<RegexText>,
    pub(super) standalone: Vec<RegexText>,
    pub(super) declared_encoding: Option<RegexText>,
    pub(super) classes: bool,

    pub(super) tools: Vec<String>,
    pub(super) install: String,
    pub(super) uses: Vec<String>,
    pub(super) ask: Vec<String>,
    pub(super) version: Option<Vec<String>>,
    pub(super) path: Vec<String>,
    pub(super) read: Vec<String>,
    pub(super) installed: Vec<String>,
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
    pub(super) shared_memory: Option<RegexText>,
    pub(super) out_of_memory: Option<RegexText>,
    pub(super) second_try: Option<SecondTry>,
    pub(super) causes: Vec<CauseRule>,
    pub(super) installer: Vec<String>,
    pub(super) packages: BTreeMap<String, String>,
    pub(super) list_missing: Vec<String>,
}

/// Another way to build a program, for the runs that fail in a certain way.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SecondTry {
    pub code: String,
    pub note: String,
    #[serde(default)]
    pub when_signal: Vec<i32>,
    pub when_error: Option<RegexText>,
    /// The language to build it as, if not the program's.
    pub language: Option<String>,
    /// Sets of flags, of which the first that builds is used.
    #[serde(default)]
    pub flags: Vec<Vec<String>>,
}

/// A change to the copy or to the flags, for a source or a compiler's error that matches.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RepairRule {
    pub code: String,
    pub note: String,
    pub when_source: Option<RegexText>,
    pub when_error: Option<RegexText>,
    pub replace: Option<String>,
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    #[serde(default)]
    pub flags: Vec<String>,
    #[serde(default)]
    pub drop: Vec<String>,
}

/// An entry of a language's `causes`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CauseRule {
    pub when: RegexText,
    #[serde(default)]
    pub kind: CauseKind,
    /// The module's name, the version, or the whole description.
    #[serde(default)]
    pub say: String,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum CauseKind {
    MissingModule,
    WrongVersion,
    WantsMoreInput,
    OpensWindow,
    #[default]
    Other,
}

/// A regular expression, which is written as text.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct RegexText(Regex);

impl TryFrom<String> for RegexText {
    type Error = String;

    fn try_from(text: String) -> Result<RegexText, String> {
        Regex::new(&text).map(RegexText).map_err(|error| format!("bad pattern `{text}`: {error}"))
    }
}

impl Deref for RegexText {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        &self.0
    }
}

/// Whether there is a pattern and it matches.
pub(super) fn finds(pattern: &Option<RegexText>, text: &str) -> bool {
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

    /// Whether this is a file that the compiler or the interpreter reads.
    pub(super) fn is_text(&self, name: &str) -> bool {
        self.is_source(name)
            || has_extension(name, &self.headers)
            || has_extension(name, &self.companions)
    }

    pub(super) fn second_language(&self) -> Option<&str> {
        self.second_try.as_ref()?.language.as_deref()
    }

    /// `source` without its comments and strings.
    pub(super) fn code(&self, source: &str) -> String {
        match &self.comments {
            Some(comments) => comments.replace_all(source, " ").into_owned(),
            None => source.to_owned(),
        }
    }

    /// Returns the known cause of these errors of a build or a run. A later rule wins.
    pub(super) fn crash_cause(&self, errors: &str) -> Option<CrashCause> {
        self.causes.iter().rev().find_map(|rule| {
            let mut said = String::new();
            rule.when.captures(errors)?.expand(&rule.say, &mut said);
            Some(match rule.kind {
                CauseKind::MissingModule => CrashCause::MissingModule { name: said, install: None },
                CauseKind::WrongVersion => CrashCause::WrongVersion { written_in: said },
                CauseKind::WantsMoreInput => CrashCause::WantsMoreInput,
                CauseKind::OpensWindow => CrashCause::OpensWindow,
                CauseKind::Other => CrashCause::Other { description: said },
            })
        })
    }

    /// The packages that supply these modules. A program chooses the names, so only plain ones pass.
    pub(super) fn packages_for<'a>(
        &self,
        modules: impl Iterator<Item = &'a str>,
    ) -> BTreeSet<String> {
        let is_plain = |name: &&str| {
            name.starts_with(|c: char| c.is_ascii_alphabetic())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
        };
        let package = |module| self.packages.get(module).map_or(module, String::as_str);
        modules.map(package).filter(is_plain).map(str::to_owned).collect()
    }
}

/// The known languages. Those from a user's file come first, and so win an extension.
#[derive(Debug)]
pub struct Languages(Vec<Arc<Language>>);

impl Languages {
    pub fn built_in() -> Languages {
        Languages::with(Definitions::new(), OS).expect("the built-in languages are valid")
    }

    /// The built-in languages, with `added` beside them or laid over them key by key.
    pub fn extended_by(added: Definitions) -> Result<Languages, String> {
        Languages::with(added, OS)
    }

    fn with(mut added: Definitions, system: &str) -> Result<Languages, String> {
        let mut all: Definitions =
            serde_yaml::from_str(BUILT_IN).map_err(|error| error.to_string())?;
        for definition in all.values_mut().chain(added.values_mut()) {
            if let Some(Value::Object(keys)) = definition.remove(system) {
                definition.extend(keys);
            }
        }
        let mut keys: Vec<_> = added.keys().cloned().collect();
        keys.extend(all.keys().filter(|key| !added.contains_key(*key)).cloned());
        for (key, definition) in added {
            all.entry(key).or_default().extend(definition);
        }
        let resolve =
            |key: String| resolve(&key, &all).map(Arc::new).map_err(|why| format!("{key}: {why}"));
        keys.into_iter().map(resolve).collect::<Result<_, _>>().map(Languages)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Language> {
        self.0.iter().map(Arc::as_ref)
    }

    /// Whether this language serves only the second tries of another, so that few need it.
    pub fn is_optional(&self, language: &Language) -> bool {
        self.iter().any(|other| {
            other.key != language.key && other.second_language() == Some(&language.key)
        })
    }

    pub(super) fn get(&self, key: &str) -> &Arc<Language> {
        self.0.iter().find(|language| language.key == key).expect("keys are checked on loading")
    }

    /// The language of a source file that stands outside any project.
    pub(super) fn of_source(&self, name: &str) -> Option<&Language> {
        let mut fitting = self.iter().filter(|language| language.is_source(name));
        fitting.find(|language| language.project.is_none() && !self.is_optional(language))
    }

    pub(super) fn of_project(&self, name: &str) -> Option<&Language> {
        let is_named = |project: &String| Path::new(name).ends_with(project);
        self.iter().find(|language| language.project.as_ref().is_some_and(is_named))
    }
}

/// Returns the language `key`, with the keys that it inherits through `like`.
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
    if let Some(unknown) = language.second_language().filter(|key| !all.contains_key(*key)) {
        return Err(format!("`second_try` names no language: {unknown}"));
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

/// How runtimes word a refusal by the confinement.
const REFUSALS: [&str; 3] = ["permission denied", "operation not permitted", "accessdenied"];

/// What a failure comes down to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum CrashCause {
    MissingModule {
        name: String,
        /// What would supply it, and the other modules that the program lacks.
        install: Option<Installation>,
    },
    /// It is written for a version of its language that is not installed.
    WrongVersion {
        written_in: String,
    },
    MissingCommand,
    /// The confinement refused it a file or the network.
    Refused,
    WantsMoreInput,
    OpensWindow,
    /// A cause that a language's definition puts in its own words.
    Other {
        description: String,
    },
}

/// A command that installs packages.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Installation {
    /// The words that come before the packages.
    pub installer: Vec<String>,
    pub packages: BTreeSet<String>,
}

impl CrashCause {
    /// Whether installing something on this machine could remove the cause.
    pub fn depends_on_the_machine(&self) -> bool {
        use CrashCause::{MissingCommand, MissingModule, WrongVersion};
        matches!(self, MissingModule { .. } | WrongVersion { .. } | MissingCommand)
    }

    /// Whether these errors tell of something that the confinement may have refused.
    pub fn is_refusal(errors: &str) -> bool {
        let errors = errors.to_lowercase();
        REFUSALS.iter().any(|words| errors.contains(words))
    }
}

impl Installation {
    /// One command line for each installer, with all of its packages.
    pub fn commands<'a>(all: impl IntoIterator<Item = &'a Installation>) -> Vec<String> {
        let mut packages = BTreeMap::<_, BTreeSet<_>>::new();
        for installation in all {
            packages.entry(&installation.installer).or_default().extend(&installation.packages);
        }
        let command = |(installer, packages): (&Vec<String>, BTreeSet<&String>)| {
            shell_words::join(installer.iter().chain(packages))
        };
        packages.into_iter().map(command).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(text: &str) -> Result<Languages, String> {
        Languages::with(serde_yaml::from_str(text).unwrap(), "linux")
    }

    #[test]
    fn windows_has_its_own_keys_and_a_file_wins_over_them() {
        let tools = |text, system, key| {
            let languages = Languages::with(serde_yaml::from_str(text).unwrap(), system).unwrap();
            languages.get(key).tools.join(" ")
        };
        assert_eq!(tools("{}", "linux", "python"), "python3 python");
        assert_eq!(tools("{}", "windows", "python"), "python py python3");
        assert_eq!(tools("{}", "windows", "python2"), "python2 python2.7");
        assert_eq!(tools("python: {tools: [pypy3]}", "windows", "python"), "pypy3");
        assert_eq!(tools("c: {windows: {tools: [tcc]}}", "windows", "c"), "tcc");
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
