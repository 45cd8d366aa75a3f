//! Reads what a teacher says about single students, in an overrides file or `decisions.yaml`, and
//! about single solvers, in a variants file.
//!
//! An [`Override`] has [`RunKeys`], which say how to run a program; a [`Decision`], which answers a
//! question or changes a score without a run; and [`Ties`], which say what it was made about.

mod run_keys;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tile_core::verdict::{Accept, Verdict};
use tile_runner::digest;

pub use run_keys::{RunKeys, STDOUT, Start};

use crate::lab::case_names::Names;
use crate::lab::suite::scoring::{Scoring, points_and_text};
use crate::lab::suite::values::{self, plain};
use crate::lab::suite::{self, Field, FieldError, Keys};
use crate::lab::yaml::{self, Node};

/// The keys of a student's entry that run nothing. `time` is only there for people to read.
pub const DECISION_KEYS: &[&str] = &[
    "score",
    "comment",
    "confirmed",
    "adjust",
    "cases",
    "marks",
    "days_late",
    "work",
    "time",
    SEEN,
];
const MAX_VARIANTS: usize = 100;

/// One student's entry.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Override {
    pub run: RunKeys,
    pub decision: Decision,
    /// The digest of the work that the entry was made for.
    pub work: Option<String>,
    /// The ties that `judge review` wrote, unless the entry has been edited since.
    pub seen: Option<Ties>,
    /// A digest that changes with every edit. It is empty if the entry decides nothing.
    pub revision: String,
}

impl Override {
    pub fn is_empty(&self) -> bool {
        self.revision.is_empty()
    }
}

/// Reads an entry for each of `students`. An unknown student or case is an error, since a
/// mistyped name would cost a student their marks in silence.
pub fn read(
    file: &Path,
    students: &[StudentName<'_>],
    case_ids: &[String],
    scoring: &Scoring,
) -> Result<Vec<Override>, yaml::Error> {
    parse(&yaml::read_text(file)?, students, case_ids, scoring).map_err(|error| error.in_file(file))
}

/// Like [`read`], for a file's text.
pub fn parse(
    text: &str,
    students: &[StudentName<'_>],
    case_ids: &[String],
    scoring: &Scoring,
) -> Result<Vec<Override>, yaml::Error> {
    let cases = Names::new(case_ids);
    Field::read_root(text, |root| {
        let mut entries = vec![None; students.len()];
        for (name, entry) in root.entries("student: {main: astar.py}")? {
            let student = find_student(students, name)
                .map_err(|message| FieldError { path: entry.path.clone(), message })?;
            if entries[student].replace(read_entry(&entry, case_ids, &cases, scoring)?).is_some() {
                return Err(entry.problem("this student is named twice; put their keys together"));
            }
        }
        Ok(entries.into_iter().map(Option::unwrap_or_default).collect())
    })
}

fn read_entry(
    entry: &Field<'_>,
    case_ids: &[String],
    cases: &Names<'_>,
    scoring: &Scoring,
) -> Result<Override, FieldError> {
    let keys =
        entry.keys(&[RunKeys::NAMES, &["adapted"], DECISION_KEYS].concat(), "main: astar.py")?;
    let (run, decision) = (RunKeys::read(&keys)?, Decision::read(&keys, cases, scoring)?);
    keys.read("parts", |parts| run.check_parts(case_ids).map_err(|why| parts.problem(why)))?;
    let work = keys.parse("work", values::trimmed)?;
    let seen = keys.read(SEEN, |seen| Ties::from_seen(seen, entry.node.entries()))?.flatten();
    if run == RunKeys::default() && decision == Decision::default() {
        return Ok(Override::default());
    }
    Ok(Override { run, decision, work, seen, revision: revision(entry.node.entries()) })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StudentName<'a> {
    pub name: &'a str,
    pub id: Option<&'a str>,
}

impl StudentName<'_> {
    /// Returns the name, with the id if there is one.
    pub fn title(self) -> String {
        self.id.map_or_else(|| self.name.to_owned(), |id| format!("{} ({id})", self.name))
    }
}

/// Returns the index of the student with this id, name, or `name (id)`. The error says what to write.
pub fn find_student(students: &[StudentName<'_>], text: &str) -> Result<usize, String> {
    let wanted = plain(text);
    // From the strictest match to the loosest.
    let tests: [&dyn Fn(StudentName<'_>) -> bool; 3] = [
        &|student| student.id == Some(text) || student.title() == text,
        &|student| student.name == text,
        &|student| {
            plain(student.name) == wanted || student.id.is_some_and(|id| plain(id) == wanted)
        },
    ];
    for test in tests {
        match Vec::from_iter((0..students.len()).filter(|&index| test(students[index])))[..] {
            [] => {}
            [index] => return Ok(index),
            ref several => {
                let titles = Vec::from_iter(several.iter().map(|&index| students[index].title()));
                return Err(format!(
                    "`{text}` fits several students; write `{}`",
                    titles.join("` or `")
                ));
            }
        }
    }
    let names = Vec::from_iter(students.iter().map(|student| student.name));
    let close = similar::get_close_matches(text, &names, 1, 0.6);
    let hint = close.first().map(|name| format!("; did you mean `{name}`?"));
    Err(format!("no student has the name or id `{text}`{}", hint.unwrap_or_default()))
}

/// One solver in a variants file.
#[derive(Clone, Debug, Default)]
pub struct VariantEntry {
    pub name: String,
    pub line: Option<usize>,
    /// What to run instead of the command line's PROGRAM.
    pub program: Option<PathBuf>,
    pub keys: RunKeys,
    pub accept: Option<Accept>,
}

/// Returns the variants in the file's order. There is at least one.
pub fn read_variants(file: &Path) -> Result<Vec<VariantEntry>, yaml::Error> {
    let text = yaml::read_text(file)?;
    let folder = file.parent().unwrap_or(Path::new(""));
    let read = Field::read_root(&text, |root| variants(root, &text, folder));
    read.map_err(|error| error.in_file(file))
}

fn variants(root: &Field<'_>, text: &str, folder: &Path) -> Result<Vec<VariantEntry>, FieldError> {
    const EXAMPLE: &str = "astar: {command: python3 astar.py}";
    let entries = root.entries(EXAMPLE)?;
    if entries.is_empty() {
        return Err(root.problem(format!("it names no variant; write a line such as `{EXAMPLE}`")));
    } else if entries.len() > MAX_VARIANTS {
        let message = format!("it names more than {MAX_VARIANTS} variants; split the file");
        return Err(root.problem(message));
    }
    let known = [&["program", "accept"], RunKeys::NAMES].concat();
    let read_variant = |(name, entry): (&str, Field<'_>)| {
        let keys = entry.keys(&known, "command: python3 astar.py")?;
        Ok(VariantEntry {
            name: name.to_owned(),
            line: yaml::line_of(text, &entry.path),
            program: keys.parse("program", values::trimmed)?.map(|path| folder.join(path)),
            keys: RunKeys::read(&keys)?,
            accept: keys.read("accept", suite::accept)?,
        })
    };
    entries.into_iter().map(read_variant).collect()
}

/// What a person decided about one submission. Each field is the key of the same name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Decision {
    pub score: Option<f64>,
    pub comment: Option<String>,
    pub confirmed: Option<bool>,
    pub adjust: Option<Adjustment>,
    /// By the cases' ids.
    pub cases: BTreeMap<String, CaseDecision>,
    /// By the names of the rubric's items.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub marks: BTreeMap<String, Mark>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days_late: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Mark {
    pub points: f64,
    pub comment: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct CaseDecision {
    pub answer: Option<String>,
    pub points: Option<f64>,
    pub comment: Option<String>,
}

/// A penalty or a mark that is added to the score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Adjustment {
    pub points: f64,
    pub reason: Option<String>,
}

impl Decision {
    /// Reads the keys of a student's entry that need no run of the program.
    fn read(keys: &Keys<'_>, names: &Names<'_>, scoring: &Scoring) -> Result<Decision, FieldError> {
        Ok(Decision {
            score: keys.parse("score", values::points)?,
            comment: keys.parse("comment", values::trimmed)?,
            confirmed: keys.parse("confirmed", values::yes_or_no)?,
            adjust: keys.read("adjust", read_adjustment)?,
            cases: keys.read("cases", |cases| read_cases(cases, names))?.unwrap_or_default(),
            marks: keys.read("marks", |marks| read_marks(marks, scoring))?.unwrap_or_default(),
            days_late: keys.read("days_late", |days| read_days_late(days, scoring))?,
        })
    }

    /// Lays this decision over `below`: the upper key wins, within each case too.
    pub fn over(self, below: Decision) -> Decision {
        let mut cases = below.cases;
        for (id, upper) in self.cases {
            let lower = cases.remove(&id).unwrap_or_default();
            // Points would hide the verdict on a typed answer that is meant to win over them.
            let lower_points = lower.points.filter(|_| upper.answer.is_none());
            let merged = CaseDecision {
                answer: upper.answer.or(lower.answer),
                points: upper.points.or(lower_points),
                comment: upper.comment.or(lower.comment),
            };
            cases.insert(id, merged);
        }
        Decision {
            score: self.score.or(below.score),
            comment: self.comment.or(below.comment),
            confirmed: self.confirmed.or(below.confirmed),
            adjust: self.adjust.or(below.adjust),
            cases,
            marks: below.marks.into_iter().chain(self.marks).collect(),
            days_late: self.days_late.or(below.days_late),
        }
    }
}

fn read_marks(field: &Field<'_>, scoring: &Scoring) -> Result<BTreeMap<String, Mark>, FieldError> {
    let items = Vec::from_iter(scoring.rubric.iter().map(|item| item.name.as_str()));
    let known = match items[..] {
        [] => "the suite has no `rubric`".to_owned(),
        _ => format!("the rubric has no such item, only `{}`", items.join("`, `")),
    };
    let mut marks = BTreeMap::new();
    for (name, entry) in field.entries("report: 4")? {
        let item = items.iter().find(|item| plain(item) == plain(name));
        let item = item.ok_or_else(|| entry.problem(&known))?;
        let (points, comment) = points_and_text(&entry, "comment")?;
        if marks.insert(item.to_string(), Mark { points, comment }).is_some() {
            return Err(entry.problem("this item is marked twice; keep one mark"));
        }
    }
    Ok(marks)
}

fn read_days_late(field: &Field<'_>, scoring: &Scoring) -> Result<u32, FieldError> {
    if scoring.late.is_none() {
        return Err(field.problem("the suite has no `late`, so days would cost nothing"));
    }
    let expected = |text: &str| format!("`{text:.40}` is not a whole number of days, such as 2");
    field.parse(|text| plain(text).parse().map_err(|_| expected(text)))
}

fn read_cases(
    field: &Field<'_>,
    names: &Names<'_>,
) -> Result<BTreeMap<String, CaseDecision>, FieldError> {
    let mut cases = BTreeMap::new();
    for (name, entry) in field.entries("basics/textbook: {points: 1}")? {
        let id = names.id(name).ok_or_else(|| entry.problem("no case has this id"))?;
        // `time` is only there for people to read.
        let keys = entry.keys(&["answer", "points", "comment", "time"], "points: 1")?;
        let case = CaseDecision {
            answer: keys.read("answer", read_answer)?,
            points: keys.parse("points", values::points)?,
            comment: keys.parse("comment", values::trimmed)?,
        };
        if cases.insert(id.to_owned(), case).is_some() {
            return Err(entry.problem("this case is named twice; put its keys together"));
        }
    }
    Ok(cases)
}

/// YAML parses `[U, U, L]` as a list, so a list is turned back into text for the reader.
fn read_answer(field: &Field<'_>) -> Result<String, FieldError> {
    if !matches!(field.node, Node::List(_)) {
        return Ok(field.text()?.to_owned());
    }
    let items = field.items().iter().map(read_answer).collect::<Result<Vec<_>, _>>()?;
    Ok(format!("[{}]", items.join(", ")))
}

/// Reads `adjust`, which is a number of points, or `points` and a `reason`.
fn read_adjustment(field: &Field<'_>) -> Result<Adjustment, FieldError> {
    if field.text().is_ok() {
        return Ok(Adjustment { points: field.parse(signed_points)?, reason: None });
    }
    let keys = field.keys(&["points", "reason"], "points: -2")?;
    let missing = || field.problem("`points` is missing; write, say, `points: -2`");
    let points = keys.parse("points", signed_points)?.ok_or_else(missing)?;
    Ok(Adjustment { points, reason: keys.parse("reason", values::trimmed)? })
}

fn signed_points(text: &str) -> Result<f64, String> {
    match values::plain(text).strip_prefix(['-', '−']) {
        Some(size) => values::points(size).map(|points| -points),
        None => values::points(text),
    }
}

/// The key under which `judge review` writes an entry's ties.
pub const SEEN: &str = "seen";

/// The facts that an entry was decided about. The entry holds only while they do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Ties {
    /// The digest of the work, to which the whole entry is tied.
    pub work: Option<String>,
    /// For `score` and `confirmed`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<ScoreTie>,
    /// For each case that has `points`, by its id.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub cases: BTreeMap<String, CaseTie>,
    /// What each item that has a mark was worth.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub marks: BTreeMap<String, f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ScoreTie {
    /// What the verdicts earned.
    pub earned: f64,
    pub maximum: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CaseTie {
    pub verdict: Verdict,
    pub worth: f64,
}

/// Hashes an entry as it is written, whatever its layout and the order of its keys. Stored ties
/// name their entry by this digest, so every later version must compute the same one.
fn revision<'a>(keys: impl IntoIterator<Item = &'a (String, Node)>) -> String {
    let of_value = |value: &Node| match value {
        Node::Empty => String::new(),
        Node::Text(text) => digest::of(text),
        Node::List(items) => {
            let numbered = (0..).map(|index: usize| index.to_string()).zip(items.iter().cloned());
            revision(&Vec::from_iter(numbered))
        }
        Node::Map(keys) => revision(keys),
    };
    digest::of(BTreeMap::from_iter(keys.into_iter().map(|(key, value)| (key, of_value(value)))))
}

fn revision_without_seen(keys: &[(String, Node)]) -> String {
    revision(keys.iter().filter(|(key, _)| values::plain(key) != SEEN))
}

impl Ties {
    /// Returns the value of `seen` for an entry with these keys. The tie to the work is not in it,
    /// but under the key `work`.
    pub fn to_seen(&self, keys: &[(String, Node)]) -> Node {
        let text = |key: &str, value: String| (key.to_owned(), Node::Text(value));
        let mut seen = vec![text("entry", revision_without_seen(keys))];
        if let Some(ScoreTie { earned, maximum }) = self.score {
            seen.extend([text("earned", earned.to_string()), text("maximum", maximum.to_string())]);
        }
        let of_case = |(id, CaseTie { verdict, worth }): (&String, &CaseTie)| {
            let tie = vec![text("verdict", verdict.to_string()), text("worth", worth.to_string())];
            (id.clone(), Node::Map(tie))
        };
        if !self.cases.is_empty() {
            seen.push(("cases".into(), Node::Map(self.cases.iter().map(of_case).collect())));
        }
        if !self.marks.is_empty() {
            let worths = self.marks.iter().map(|(item, worth)| text(item, worth.to_string()));
            seen.push(("marks".into(), Node::Map(worths.collect())));
        }
        Node::Map(seen)
    }

    /// Reads the `seen` of an entry with these keys. Returns nothing if a person has edited the
    /// entry since, as the edit is about what that person saw.
    fn from_seen(seen: &Field<'_>, keys: &[(String, Node)]) -> Result<Option<Ties>, FieldError> {
        let (mut ties, mut is_unedited) = (Ties::default(), false);
        let known = ["entry", "earned", "maximum", "cases", "marks"];
        for (key, field) in seen.keys(&known, "earned: 18")?.0 {
            match key {
                "entry" => is_unedited = field.text()? == revision_without_seen(keys),
                "earned" => ties.score.get_or_insert_default().earned = field.parse(number)?,
                "maximum" => ties.score.get_or_insert_default().maximum = field.parse(number)?,
                "marks" => {
                    for (item, worth) in field.entries("report: 5")? {
                        ties.marks.insert(item.to_owned(), worth.parse(number)?);
                    }
                }
                _cases => {
                    for (id, tie) in field.entries("textbook: {verdict: missing, worth: 1}")? {
                        ties.cases.insert(id.to_owned(), read_case_tie(&tie)?);
                    }
                }
            }
        }
        Ok(is_unedited.then_some(ties))
    }
}

fn read_case_tie(field: &Field<'_>) -> Result<CaseTie, FieldError> {
    let keys = field.keys(&["verdict", "worth"], "verdict: missing")?;
    let verdict = keys.parse("verdict", values::verdict)?.unwrap_or(Verdict::Missing);
    Ok(CaseTie { verdict, worth: keys.parse("worth", number)?.unwrap_or_default() })
}

fn number(text: &str) -> Result<f64, String> {
    text.parse().map_err(|_| "expected a number".to_owned())
}
