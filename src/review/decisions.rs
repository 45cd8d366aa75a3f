//! What a grader can decide, and how that changes `decisions.yaml`, which a person may be editing too.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use crate::grade::SeenResults;
use crate::grade::folder::{DECISIONS, decisions_in, draft_in};
use crate::lab::case_names::Names;
use crate::lab::overrides::{self, DECISION_KEYS, Override, SEEN, Ties, find_student};
use crate::lab::suite::values::{key_name, plain};
use crate::lab::yaml::{self, Node};
use crate::record::{EntryPart, Results, TiedEntry};

const HEADING: &str =
    "# Decisions about this class. You may edit this file; `judge review` keeps your comments.\n";

/// A valid state of the file.
#[derive(Default)]
pub struct DecisionsFile {
    pub text: String,
    written: Vec<(String, Node)>,
    /// For each student, the place of their entry in `written`.
    places: Vec<Option<usize>>,
    /// One for each student.
    pub entries: Vec<Override>,
}

pub fn path_in(folder: &Path) -> PathBuf {
    decisions_in(folder).unwrap_or_else(|| folder.join(DECISIONS))
}

/// With no file, the text is empty.
pub fn read_text(folder: &Path) -> Result<String, yaml::Error> {
    decisions_in(folder).map_or(Ok(String::new()), |path| yaml::read_text(&path))
}

impl DecisionsFile {
    pub fn parse(text: String, results: &Results) -> Result<DecisionsFile, yaml::Error> {
        let students = results.student_names();
        let entries = overrides::parse(&text, &students, &results.case_ids(), &results.scoring)?;
        let written = yaml::tree(&text)?.entries().to_vec();
        let mut places = vec![None; students.len()];
        for (place, (name, _)) in written.iter().enumerate() {
            if let Ok(student) = find_student(&students, name) {
                places[student] = Some(place);
            }
        }
        Ok(DecisionsFile { text, written, places, entries })
    }

    pub fn keys_of(&self, student: usize) -> WrittenKeys {
        let place = self.places.get(student).copied().flatten();
        WrittenKeys::of(place.map(|place| &self.written[place].1))
    }

    /// The file with other entries for these students. An empty entry is taken out.
    pub fn with_entries(
        &self,
        changed: Vec<(usize, WrittenKeys)>,
        results: &Results,
    ) -> Result<DecisionsFile, yaml::Error> {
        let mut written = Vec::from_iter(self.written.iter().cloned().map(Some));
        for (student, WrittenKeys(keys)) in changed {
            let named = |name: String| (!keys.is_empty()).then_some((name, Node::Map(keys)));
            match self.places[student] {
                Some(place) => written[place] = named(self.written[place].0.clone()),
                None => written.push(named(results.submissions[student].title())),
            }
        }
        let text = if self.text.is_empty() { HEADING } else { &self.text };
        let text = yaml::rewrite(text, &Vec::from_iter(written.into_iter().flatten()))?;
        yaml::check_size(text.len())?;
        DecisionsFile::parse(text, results)
    }

    /// Replaces the file in one step, unless it is no longer as `before`.
    pub fn save(&self, folder: &Path, before: &DecisionsFile) -> Result<()> {
        let path = path_in(folder);
        // The file may be a link to one that several graders share.
        let path = path.canonicalize().unwrap_or(path);
        let write = || {
            let mut draft = draft_in(path.parent().unwrap_or(folder))?;
            if let Ok(found) = fs::metadata(&path) {
                draft.as_file().set_permissions(found.permissions())?;
            }
            draft.write_all(self.text.as_bytes())?;
            draft.as_file().sync_all()?;
            if read_text(folder)? != before.text {
                bail!("it was edited just now; decide again");
            }
            draft.persist(&path)?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }
}

/// One decision about one student.
#[derive(Debug, Serialize, Deserialize)]
pub struct EntryChange {
    pub student: String,
    /// The revision of the student's entry and results that the grader saw.
    pub revision: String,
    pub action: GraderAction,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum GraderAction {
    /// Lets the score stand.
    Confirm,
    /// Sets the score of the whole submission.
    Score(GivenPoints),
    /// Gives these points to each of the cases.
    Points {
        cases: Vec<String>,
        #[serde(flatten)]
        given: GivenPoints,
    },
    /// Marks an item of the rubric.
    Mark {
        item: String,
        #[serde(flatten)]
        given: GivenPoints,
    },
    /// Says how late the work is, in place of the download.
    DaysLate { days: u32 },
    /// Types the answer that the student meant, which is then judged.
    Answer { case: String, text: String },
    /// Sets these keys, and leaves the entry's others.
    AddKeys { yaml: String },
    /// These become all the keys that say how to run or read the work.
    SetKeys { yaml: String },
    /// Takes back a key, or what was decided about one case or, under `marks`, one item.
    Remove { key: String, case: Option<String> },
    /// Lets all that was set aside hold for the present work and results.
    Renew,
    /// Puts back an entry as it was, to undo a decision.
    Restore { yaml: String },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct GivenPoints {
    pub points: f64,
    pub comment: String,
    /// Whether the grader means to give more than the most.
    #[serde(default)]
    pub is_bonus: bool,
    /// Whether an earlier comment stays, as the grader has not seen it.
    #[serde(default)]
    pub keeps_comment: bool,
}

/// A student's keys, or those of one of their cases, as `decisions.yaml` has them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WrittenKeys(pub Vec<(String, Node)>);

/// What a decision is made about, and when.
pub struct Occasion<'a> {
    pub cases: &'a Names<'a>,
    pub work: Option<&'a str>,
    pub results: SeenResults,
    /// The ties of the student's entry before the decision.
    pub entry: TiedEntry,
    pub time: &'a str,
}

impl WrittenKeys {
    pub fn of(node: Option<&Node>) -> WrittenKeys {
        WrittenKeys(node.map(Node::entries).unwrap_or_default().to_vec())
    }

    fn parse(text: &str) -> Result<WrittenKeys, String> {
        match yaml::tree(text).map_err(|error| error.to_string())? {
            Node::Map(entries) => Ok(WrittenKeys(entries)),
            Node::Empty => Ok(WrittenKeys::default()),
            _ => Err("expected keys, such as `main: astar.py`".into()),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.0.iter().find(|(name, _)| plain(name) == plain(key)).map(|(_, value)| value)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        match self.get(key)? {
            Node::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The keys that say how to run or read the work.
    pub fn run_keys(&self) -> WrittenKeys {
        WrittenKeys(self.0.iter().filter(|(key, _)| is_run_key(key)).cloned().collect())
    }

    /// The keys that decide something, and do not only say when or about what.
    pub fn decided(&self) -> impl Iterator<Item = &(String, Node)> {
        self.0.iter().filter(|(key, _)| !["work", "time", SEEN].contains(&&*plain(key)))
    }

    /// Writes the ties. Any later change to the keys counts as an edit by hand.
    pub fn tie_to(&mut self, ties: &Ties) {
        if let Some(work) = &ties.work {
            self.set_text("work", work);
        }
        self.set(SEEN, ties.to_seen(&self.0));
    }

    fn remove_part(&mut self, part: &EntryPart, occasion: &Occasion<'_>) {
        match part {
            EntryPart::Whole => self.0.clear(),
            EntryPart::Score => ["score", "confirmed"].into_iter().for_each(|key| self.remove(key)),
            EntryPart::Mark(item) => self.change_marks(|marks| marks.remove(item)),
            EntryPart::Points(id) => self.change_case(id, occasion, |case| case.remove("points")),
        }
    }

    fn set(&mut self, key: &str, value: Node) {
        match self.0.iter_mut().find(|(name, _)| plain(name) == plain(key)) {
            Some((_, old)) => *old = value,
            None => self.0.push((key.to_owned(), value)),
        }
    }

    fn set_text(&mut self, key: &str, value: impl ToString) {
        self.set(key, Node::Text(value.to_string()));
    }

    fn remove(&mut self, key: &str) {
        self.0.retain(|(name, _)| plain(name) != plain(key));
    }

    /// `key` is `score` or `points`.
    fn give(&mut self, key: &str, given: &GivenPoints) {
        self.set_text(key, given.points);
        let kept = self.text("comment").filter(|_| given.keeps_comment).unwrap_or_default();
        match format!("{kept}\n{}", given.comment.trim()).trim() {
            "" => self.remove("comment"),
            comment => self.set_text("comment", comment),
        }
    }

    fn add_run_keys(&mut self, text: &str) -> Result<(), String> {
        for (key, value) in WrittenKeys::parse(text)?.0 {
            if !is_run_key(&key) {
                return Err(format!(
                    "`{key}` does not say how to run the work; set it under Points"
                ));
            }
            self.set(&key, value);
        }
        Ok(())
    }

    fn change_marks(&mut self, change: impl Fn(&mut WrittenKeys)) {
        let mut marks = WrittenKeys::of(self.get("marks"));
        change(&mut marks);
        self.set_or_remove("marks", marks);
    }

    fn set_or_remove(&mut self, key: &str, WrittenKeys(keys): WrittenKeys) {
        if keys.is_empty() { self.remove(key) } else { self.set(key, Node::Map(keys)) }
    }

    fn change_case(
        &mut self,
        id: &str,
        occasion: &Occasion<'_>,
        change: impl Fn(&mut WrittenKeys),
    ) {
        let mut cases = WrittenKeys::of(self.get("cases"));
        // A person may have named the case by the end of its id.
        let place =
            cases.0.iter().position(|(name, _)| name == id || occasion.cases.id(name) == Some(id));
        let place = place.unwrap_or_else(|| {
            cases.0.push((id.to_owned(), Node::Empty));
            cases.0.len() - 1
        });
        let mut case = WrittenKeys::of(Some(&cases.0[place].1));
        change(&mut case);
        if case.decided().next().is_some() {
            case.set_text("time", occasion.time);
            cases.0[place].1 = Node::Map(case.0);
        } else {
            cases.0.remove(place);
        }
        self.set_or_remove("cases", cases);
    }
}

fn is_run_key(key: &str) -> bool {
    !DECISION_KEYS.contains(&&*key_name(key))
}

impl GraderAction {
    /// The entry after this decision. It is empty if nothing is left in it.
    pub fn apply(
        &self,
        mut entry: WrittenKeys,
        occasion: &Occasion<'_>,
    ) -> Result<WrittenKeys, String> {
        let replaced = occasion.entry.set_aside.iter().filter(|part| self.replaces(part));
        replaced.for_each(|part| entry.remove_part(part, occasion));
        match self {
            GraderAction::Restore { yaml } => return WrittenKeys::parse(yaml),
            GraderAction::Confirm => entry.set_text("confirmed", true),
            GraderAction::Score(given) => entry.give("score", given),
            GraderAction::Points { cases, given } => {
                for id in cases {
                    entry.change_case(id, occasion, |case| case.give("points", given));
                }
            }
            GraderAction::Mark { item, given } => entry.change_marks(|marks| {
                let mut mark = WrittenKeys::default();
                mark.give("points", given);
                marks.set(item, Node::Map(mark.0));
            }),
            GraderAction::DaysLate { days } => {
                entry.0.retain(|(key, _)| key_name(key) != "days_late");
                entry.set_text("days_late", days);
            }
            GraderAction::Answer { case, text } => entry.change_case(case, occasion, |case| {
                case.set_text("answer", text);
                // The verdict replaces the points, and so the comment that explains them.
                if case.get("points").is_some() {
                    ["points", "comment"].into_iter().for_each(|key| case.remove(key));
                }
            }),
            GraderAction::AddKeys { yaml } => entry.add_run_keys(yaml)?,
            GraderAction::SetKeys { yaml } => {
                let kept = WrittenKeys::parse(yaml)?;
                entry.0.retain(|(key, _)| !is_run_key(key) || kept.get(key).is_some());
                entry.add_run_keys(yaml)?;
            }
            GraderAction::Remove { key, case: Some(item) } if plain(key) == "marks" => {
                entry.change_marks(|marks| marks.remove(item));
            }
            GraderAction::Remove { case: Some(id), .. } => {
                entry.change_case(id, occasion, |case| case.0.clear());
            }
            GraderAction::Remove { key, case: None } => entry.remove(key),
            GraderAction::Renew => {}
        }
        if entry.decided().next().is_none() {
            return Ok(WrittenKeys::default());
        }
        entry.set_text("time", occasion.time);
        entry.tie_to(&self.ties_after(occasion));
        Ok(entry)
    }

    /// Whether this decision takes the place of a part that is set aside. Otherwise that part would
    /// come back with the new ties, although nobody decided it about these results.
    fn replaces(&self, part: &EntryPart) -> bool {
        match self {
            GraderAction::Renew | GraderAction::Remove { .. } => false,
            GraderAction::Confirm | GraderAction::Score(_) => true,
            _ => *part == EntryPart::Whole,
        }
    }

    /// What this decision is about is tied to the present results. The other ties stay.
    fn ties_after(&self, occasion: &Occasion<'_>) -> Ties {
        let mut ties = occasion.entry.ties.clone();
        let (has_score, cases) = match self {
            GraderAction::Remove { .. } => return ties,
            GraderAction::Confirm | GraderAction::Score(_) => (true, Vec::new()),
            GraderAction::Points { cases, .. } => (false, cases.clone()),
            GraderAction::Renew => (ties.score.is_some(), ties.cases.keys().cloned().collect()),
            _ => (false, Vec::new()),
        };
        ties.work = occasion.work.map(str::to_owned);
        if has_score {
            ties.score = Some(occasion.results.score_tie());
        }
        let tie = |id: String| Some((id.clone(), occasion.results.case_tie(&id)?));
        ties.cases.extend(cases.into_iter().filter_map(tie));
        let items = match self {
            GraderAction::Mark { item, .. } => vec![item.clone()],
            GraderAction::Renew => ties.marks.keys().cloned().collect(),
            _ => Vec::new(),
        };
        let tie = |item: String| Some((item.clone(), occasion.results.mark_tie(&item)?));
        ties.marks.extend(items.into_iter().filter_map(tie));
        ties
    }
}
