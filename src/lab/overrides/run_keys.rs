//! [`RunKeys`]: the keys of an override that say how to run or read one submission.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize, Serializer};
use serde_yaml::Value;
use tile_core::answer::{Asked, Take};
use tile_core::puzzle::UnsizedBoard;
use tile_runner::digest;
use tile_runner::language::BuildOptions;

use crate::lab::suite::{self, Field, FieldError, InputKeys, Keys, Settings, values};
use crate::lab::yaml;

/// The value of `output` that names no file.
pub const STDOUT: &str = "stdout";

/// How to run or read one submission, as it is written under a student's name in a file of
/// overrides or decisions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "OverrideKeys"))]
#[serde(default)]
pub struct RunKeys {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub main: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flags: Option<Vec<String>>,
    #[serde(skip_serializing_if = "sets_nothing")]
    pub input: InputKeys,
    /// The file that holds the answer, or `stdout`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "lowercase_name")]
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub encoding: Option<&'static Encoding>,
    /// The board in the source that is replaced by each case's start.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub replace: Option<UnsizedBoard>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<Start>,
    /// The program's built-in goal, for which it gets stand-in cases.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub goal: Option<UnsizedBoard>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<Asked>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub take: Option<Take>,
    /// Whether the suite's `adapted_credit` applies.
    #[serde(skip_serializing_if = "Option::is_none", rename = "adapted")]
    pub is_adapted: Option<bool>,
    /// More keys for single parts of the lab, by their names.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub parts: BTreeMap<String, RunKeys>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Start {
    /// Each case is judged on the board that the program chose.
    Any,
}

impl RunKeys {
    /// The keys that both a student's entry and a variant may have. Only a student's has `adapted`.
    pub(super) const NAMES: &[&str] = &[
        "main", "command", "flags", "input", "output", "encoding", "replace", "start", "goal",
        "answer", "take", "parts",
    ];

    pub(super) fn read(keys: &Keys<'_>) -> Result<RunKeys, FieldError> {
        let any_start = |text: &str| match values::plain(text).as_str() {
            "any" => Ok(Start::Any),
            _ => Err("only `any` can stand here; for a built-in start, use `replace`".into()),
        };
        Ok(RunKeys {
            main: keys.parse("main", values::entry_point)?,
            command: keys.read("command", suite::words)?,
            flags: keys.read("flags", suite::words)?,
            input: keys.read("input", suite::input_keys)?.unwrap_or_default(),
            output: keys.parse("output", values::file_name)?,
            encoding: keys.parse("encoding", values::encoding)?,
            replace: keys.read("replace", suite::board)?,
            start: keys.parse("start", any_start)?,
            goal: keys.read("goal", suite::board)?,
            answer: keys.parse("answer", values::path_or_length)?,
            take: keys.parse("take", values::take)?,
            is_adapted: keys.parse("adapted", values::yes_or_no)?,
            parts: keys.read("parts", read_parts)?.unwrap_or_default(),
        })
    }

    /// Returns the keys under `parts` for the part, or else the top folder, that begins a case's id.
    pub fn of_part(&self, case_id: &str) -> Option<&RunKeys> {
        self.parts.get(case_id.split_once('/')?.0)
    }

    /// Returns all the keys that hold for one case.
    pub fn for_case(&self, case_id: &str) -> Cow<'_, RunKeys> {
        if self.parts.is_empty() {
            return Cow::Borrowed(self);
        }
        let for_all = RunKeys { parts: BTreeMap::new(), ..self.clone() };
        Cow::Owned(self.of_part(case_id).cloned().unwrap_or_default().over(for_all))
    }

    /// Fails if `parts` names a part that none of the cases with these ids is in.
    pub fn check_parts(&self, case_ids: &[String]) -> Result<(), String> {
        let known =
            BTreeSet::from_iter(case_ids.iter().filter_map(|id| Some(id.split_once('/')?.0)));
        match self.parts.keys().find(|name| !known.contains(name.as_str())) {
            Some(name) => Err(format!("the suite has no part `{name}`")),
            None => Ok(()),
        }
    }

    pub fn build_options(&self) -> BuildOptions {
        BuildOptions {
            main: self.main.clone(),
            command: self.command.clone(),
            flags: self.flags.clone().unwrap_or_default(),
            encoding: self.encoding,
            provided: None,
        }
    }

    /// Lays the keys about input and output over a case's settings.
    pub fn apply_to(&self, settings: &mut Settings) {
        settings.input = self.input.over(&settings.input);
        if let Some(output) = &self.output {
            settings.output = Some(output.clone()).filter(|name| name != STDOUT);
        }
        settings.encoding = self.encoding.unwrap_or(settings.encoding);
        // A length says nothing about an unsolvable board, and neither does a path.
        if settings.answer != Asked::Solvable {
            settings.answer = self.answer.unwrap_or(settings.answer);
        }
        settings.take = self.take.or(settings.take);
    }

    /// Lays these keys over `below`, by the rule that also lays them over a case: the upper key
    /// wins, within `input` too, and flags add up. `main` and `command` displace each other, and
    /// so do `replace` and `start`.
    pub fn over(self, below: RunKeys) -> RunKeys {
        let build = self.build_options().over(&below.build_options());
        let says_start = self.replace.is_some() || self.start.is_some();
        let mut parts = below.parts;
        for (name, upper) in self.parts {
            let lower = parts.remove(&name).unwrap_or_default();
            parts.insert(name, upper.over(lower));
        }
        RunKeys {
            parts,
            main: build.main,
            command: build.command,
            flags: Some(build.flags).filter(|flags| !flags.is_empty()),
            input: InputKeys {
                stdin: self.input.stdin.or(below.input.stdin),
                args: self.input.args.or(below.input.args),
                files: self.input.files.or(below.input.files),
                blank: self.input.blank.or(below.input.blank),
                separator: self.input.separator.or(below.input.separator),
                width: self.input.width.or(below.input.width),
                directory: self.input.directory.or(below.input.directory),
                env: below.input.env.into_iter().chain(self.input.env).collect(),
                until: self.input.until.or(below.input.until),
            },
            output: self.output.or(below.output),
            encoding: build.encoding,
            replace: if says_start { self.replace } else { below.replace },
            start: if says_start { self.start } else { below.start },
            goal: self.goal.or(below.goal),
            answer: self.answer.or(below.answer),
            take: self.take.or(below.take),
            is_adapted: self.is_adapted.or(below.is_adapted),
        }
    }

    /// Returns one line of YAML in flow style, such as `{goal: "1 2 3 / 4 5 6 / 7 8 0"}`.
    pub fn to_yaml(&self) -> String {
        yaml::flow_style(self)
    }

    /// Returns the digest that grading folders store to tell whether the keys have changed. The
    /// names, the nesting and the order below are part of that stored format.
    pub fn digest(&self) -> String {
        let mut input = vec![
            ("stdin", value(&self.input.stdin)),
            ("args", value(&self.input.args)),
            ("files", value(&self.input.files)),
            ("blank", value(&self.input.blank)),
            ("separator", value(&self.input.separator)),
            ("width", value(self.input.width)),
            ("directory", value(&self.input.directory)),
            ("env", value(&self.input.env)),
        ];
        input.extend(self.input.until.as_ref().map(|line| ("until", value(line))));
        let io = vec![
            ("input", object(input)),
            ("output", value(self.output.as_ref().filter(|name| *name != STDOUT))),
            ("encoding", value(self.encoding)),
            ("take", value(self.take)),
        ];
        let rows = |board: &UnsizedBoard| match board.name() {
            Some(name) => value(name),
            None => object(vec![("rows", value(board.rows()))]),
        };
        let puzzle = vec![
            ("goal", value(self.goal.as_ref().map(rows))),
            ("answer", value(self.answer)),
            ("has_own_start", value(self.start.is_some())),
        ];
        let mut all = vec![
            ("main", value(&self.main)),
            ("command", value(&self.command)),
            ("flags", value(&self.flags)),
            ("io", object(io)),
            ("replace", value(self.replace.as_ref().map(rows))),
            ("puzzle", object(puzzle)),
            ("is_adapted", value(self.is_adapted)),
        ];
        let parts = Vec::from_iter(self.parts.iter().map(|(name, keys)| (name, keys.digest())));
        all.extend((!parts.is_empty()).then(|| ("parts", value(parts))));
        digest::of(object(all))
    }
}

fn read_parts(parts: &Field<'_>) -> Result<BTreeMap<String, RunKeys>, FieldError> {
    let known = RunKeys::NAMES.iter().copied().filter(|key| *key != "parts").chain(["adapted"]);
    let known = Vec::from_iter(known);
    let read = |(name, part): (&str, Field<'_>)| {
        Ok((name.trim().to_owned(), RunKeys::read(&part.keys(&known, "main: a_star.py")?)?))
    };
    parts.entries("astar: {main: a_star.py}")?.into_iter().map(read).collect()
}

fn sets_nothing(input: &InputKeys) -> bool {
    *input == InputKeys::default()
}

fn lowercase_name<S: Serializer>(
    encoding: &Option<&'static Encoding>,
    to: S,
) -> Result<S::Ok, S::Error> {
    encoding.map(|encoding| encoding.name().to_lowercase()).serialize(to)
}

fn value(keys: impl Serialize) -> Value {
    serde_yaml::to_value(keys).expect("the keys are plain values")
}

/// A YAML mapping keeps the order of its fields, which a JSON map does not.
fn object(fields: Vec<(&str, Value)>) -> Value {
    Value::Mapping(fields.into_iter().map(|(name, value)| (name.into(), value)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    const EVERY_KEY: &str = concat!(
        r#"{main: "a.py", command: ["sh", "go"], flags: ["-O2"], input: {stdin: "{start}\n", "#,
        r#"args: ["bfs"], files: {"in.txt": "{goal}"}, blank: "x", separator: ",", width: 2, "#,
        r#"directory: "src", env: {"MODE": "fast"}, until: "END"}, output: "out.txt", "#,
        r#"encoding: "gbk", replace: "2 8 3 / 1 6 4 / 7 0 5", start: "any", "#,
        r#"goal: "1 2 3 4 5 6 7 8 0", answer: "length", take: "last"}"#,
    );
    const UNDOING: &str = r#"{input: {until: null}, output: "stdout"}"#;

    const IN_PARTS: &str = r#"{take: "first", parts: {bfs: {main: "b.py", adapted: true}}}"#;

    fn read(text: &str) -> RunKeys {
        suite::Field::read_root(text, |root| RunKeys::read(&root.keys(RunKeys::NAMES, "")?))
            .unwrap()
    }

    #[test]
    fn every_key_survives_yaml_json_and_a_merge() {
        let all = [EVERY_KEY, UNDOING, IN_PARTS];
        assert!(RunKeys::NAMES.iter().all(|name| all.concat().contains(&format!("{name}: "))));
        for text in all {
            assert_eq!(read(text).to_yaml(), text);
            let keys = RunKeys { is_adapted: Some(false), ..read(text) };
            let json = serde_json::to_string(&keys).unwrap();
            assert_eq!(serde_json::from_str::<RunKeys>(&json).unwrap(), keys);
            assert_eq!(keys.clone().over(RunKeys::default()), keys);
            assert_eq!(RunKeys::default().over(keys.clone()), keys);
        }
    }

    #[test]
    fn merged_keys_do_what_the_two_do_in_turn() {
        let others = "{flags: -g, input: {blank: _, env: {SEED: 1}}, take: first, main: b.py}";
        for (upper, lower) in [(others, EVERY_KEY), (EVERY_KEY, others), (UNDOING, EVERY_KEY)] {
            let apply = |layers: &[RunKeys]| {
                let mut settings = Settings::default();
                for keys in layers {
                    keys.apply_to(&mut settings);
                    settings.program = keys.build_options().over(&settings.program);
                }
                settings
            };
            assert_eq!(apply(&[read(upper).over(read(lower))]), apply(&[read(lower), read(upper)]));
        }
    }

    #[test]
    fn a_replaced_start_and_any_start_displace_each_other() {
        let (replace, any) = (read("replace: 283164705"), read("start: any"));
        assert_eq!(replace.clone().over(any.clone()), replace);
        assert_eq!(any.clone().over(replace), any);
    }

    #[test]
    fn the_stored_digest_keeps_its_value() {
        assert_eq!(RunKeys::default().digest(), "264cf9980e69d553856f74d35625c58c");
        assert_eq!(read(EVERY_KEY).digest(), "d2816ff3ff57aee010f5c9e5ea15d4ae");
        assert_eq!(read(UNDOING).digest(), "a381d8ae602ade4e5b89914e152b9e5e");
    }
}
