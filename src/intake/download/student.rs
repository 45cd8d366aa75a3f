//! One submission of a class: whose it is, what is unsure about that, and the files in which
//! platforms say more, which are Blackboard's receipts, Sakai's timestamps and Gradescope's list of
//! submitters.

use std::collections::HashMap;
use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::sync::LazyLock;

use encoding_rs::UTF_8;
use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use super::entry::{Entry, EntryKind, list_folder};
use super::files::Files;
use crate::intake::regex;
use crate::lab::case_names::is_answer_file;
use crate::lab::overrides::StudentName;

pub const SUBMITTERS_FILE: &str = "submission_metadata.yml";
const TYPED_HEADING: &str = "Submission Field:";
const NOTHING_TYPED: &str = "There is no student submission text data";

/// `Name: Ann Lee (alee)`, in any language.
static NAME_LINE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^[^:：]+[:：]\s*(.+?)\s*[(（]([^()（）]+)[)）]\s*$"));
/// A receipt's sections, each with a heading on a separate line after an empty line.
static SECTION: LazyLock<Regex> = LazyLock::new(|| regex(r"\n\n[^\n\d:：]+[:：] *\n"));
static SENTENCE: LazyLock<Regex> = LazyLock::new(|| regex(r"^[^\n\d<]{10,}[.。]$"));
static DIGITS_OF_A_TIME: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)\d{3}$"));
static TAG: LazyLock<Regex> = LazyLock::new(|| regex(r"</[A-Za-z][^<>]*>|<br ?/?>|<img "));

/// A student, or a group whose members the download does not list.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Person {
    pub name: String,
    pub id: Option<String>,
    /// What their login or email address may be, from the likeliest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub logins: Vec<String>,
}

impl Person {
    pub fn named(name: &str) -> Person {
        Person { name: name.to_owned(), ..Person::default() }
    }

    /// The name, with the id if there is one.
    pub fn title(&self) -> String {
        StudentName { name: &self.name, id: self.id.as_deref() }.title()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    #[default]
    Plain,
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Ilias,
    Sakai,
    Gradescope,
    Chaoxing,
}

impl Platform {
    /// Whether the ids in its downloads are internal ones, which other systems do not know.
    pub fn has_internal_ids(self) -> bool {
        matches!(self, Self::Canvas | Self::Moodle | Self::Brightspace | Self::Ilias)
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Platform::Plain => write!(out, "plain"),
            Platform::Ilias => write!(out, "ILIAS"),
            other => write!(out, "{other:?}"),
        }
    }
}

/// Why a submission may not be one student's, or not this student's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IdentityDoubt {
    #[error(
        "the name {0} can be read in two ways, so the student may be another; say how with --layout"
    )]
    TwoReadings(String),
    #[error(
        "{0} were taken as one student's work, but may be several students'; say how the files are \
         named with --layout"
    )]
    MayBeSeveral(String),
    #[error(
        "{0} was taken for a class, but may be one student's folder; give --layout plain if it is \
         a class, or --layout '{{name}}/**' if not"
    )]
    MayBeOne(String),
    #[error("the submission of {0} has the same id")]
    SharedId(String),
    #[error("it is not clear which attempt is the latest: {0}; the first of these was graded")]
    UnorderedAttempts(String),
    /// The submission is one page of a class's scan, and names no student for this reason.
    #[error("it is not known whose page this is: {0}")]
    UnsortedPage(String),
}

/// A student or a group, with what they handed in.
#[derive(Debug, Default)]
pub struct Student {
    pub name: String,
    pub id: Option<String>,
    /// What their login or email address may be, from the likeliest.
    pub logins: Vec<String>,
    /// A group's members, where the download lists them.
    pub members: Vec<Person>,
    /// The platform that named the download's files. A teacher's pattern counts as plain.
    pub platform: Option<Platform>,
    /// The name of their folder in a Moodle download, which feedback must have too.
    pub moodle_folder: Option<String>,
    pub identity_doubt: Option<IdentityDoubt>,
    pub late: bool,
    /// When the latest attempt was handed in, where the platform states that. It may be unreadable.
    pub time: Option<String>,
    /// Archives among them are still packed.
    pub files: Files,
}

impl Student {
    /// The student whose whole submission is `folder`.
    pub fn in_folder(name: &str, folder: &Path) -> io::Result<Student> {
        let mut files = Files::default();
        for entry in list_folder(folder, &[], UTF_8)? {
            if files.admit(&entry) {
                files.add(entry.name, entry.content);
            }
        }
        Ok(Student { name: name.to_owned(), files, ..Student::default() })
    }

    pub fn title(&self) -> String {
        self.person().title()
    }

    /// Whether the download would show it if the work were late.
    pub fn can_be_seen_late(&self) -> bool {
        self.time.is_some() || matches!(self.platform, Some(Platform::Canvas | Platform::Ilias))
    }

    /// Reads Sakai's `timestamp.txt`. It is in UTC, which older versions wrote as digits alone.
    pub(super) fn read_timestamp(&mut self, bytes: &[u8]) {
        let text = format!("{:.60}", UTF_8.decode(bytes).0.trim());
        self.time = Some(DIGITS_OF_A_TIME.replace(&text, "$1-$2-$3 $4:$5:$6 UTC").into_owned());
    }

    pub fn person(&self) -> Person {
        Person { name: self.name.clone(), id: self.id.clone(), logins: self.logins.clone() }
    }

    pub(super) fn identify_as(&mut self, person: Person) {
        (self.name, self.id, self.logins) = (person.name, person.id, person.logins);
    }

    /// Takes the student's name from a Blackboard receipt, and any answer that they typed on the page.
    pub(super) fn read_receipt(&mut self, receipt: &[u8], scratch: &Path) -> io::Result<()> {
        let text = UTF_8.decode(receipt).0.replace("\r\n", "\n");
        if let Some(parts) = text.lines().next().and_then(|line| NAME_LINE.captures(line))
            && self.logins.iter().any(|login| *login == parts[2])
        {
            self.identify_as(Person { id: Some(parts[2].to_owned()), ..Person::named(&parts[1]) });
        }
        // In another language, the sentence that says that nothing was typed looks like an answer.
        let is_surely_typed =
            |typed: &str| text.contains(TYPED_HEADING) || !SENTENCE.is_match(typed);
        let is_wanted = |typed: &String| is_surely_typed(typed) || self.files.paths.is_empty();
        let Some(typed) = typed_text(&text).filter(is_wanted) else { return Ok(()) };
        let (name, typed) = if TAG.is_match(&typed) {
            ("submission-field.html", typed)
        } else if self.files.paths.keys().any(|name| is_answer_file(name)) {
            // A lone text file answers a lone case without a heading, and it must stay alone.
            let escaped = typed.replace('&', "&amp;").replace('<', "&lt;");
            ("submission-field.html", format!("<pre>{escaped}</pre>"))
        } else {
            ("submission-field.txt", typed)
        };
        let entry = Entry::new(name.as_bytes(), UTF_8, EntryKind::File, typed.len() as u64);
        if self.files.admit(&entry) {
            let (mut file, path) = tempfile::NamedTempFile::new_in(scratch)?.keep()?;
            writeln!(file, "{typed}")?;
            self.files.add(entry.name, Ok(path));
        }
        Ok(())
    }
}

/// Returns the first section, which is the typed text. The comments and the list of files are the last two.
fn typed_text(receipt: &str) -> Option<String> {
    let field = match receipt.split_once(TYPED_HEADING) {
        Some((_, rest)) => {
            let end = rest.rfind("\nComments:").or_else(|| rest.rfind("\nFiles:"));
            &rest[..end.unwrap_or(rest.len())]
        }
        None => match Vec::from_iter(SECTION.find_iter(receipt))[..] {
            [field, .., comments, _files] => &receipt[field.end()..comments.start()],
            _ => return None,
        },
    };
    let text = field.trim().to_owned();
    (!text.is_empty() && !text.starts_with(NOTHING_TYPED)).then_some(text)
}

#[derive(Deserialize)]
struct GradescopeSubmission {
    #[serde(rename = ":submitters", default)]
    submitters: Vec<GradescopeSubmitter>,
    #[serde(rename = ":created_at")]
    time: Option<serde_yaml::Value>,
}

#[derive(Deserialize)]
struct GradescopeSubmitter {
    #[serde(rename = ":name")]
    name: Option<String>,
    #[serde(rename = ":sid")]
    sid: Option<String>,
    #[serde(rename = ":email")]
    email: Option<String>,
}

/// Renames each of Gradescope's `submission_123` after the students who handed it in, and notes when.
pub fn read_submitters(path: &Path, students: &mut [Student]) -> io::Result<()> {
    let bytes = std::fs::read(path)?;
    let mut submissions: HashMap<String, GradescopeSubmission> =
        serde_yaml::from_str(&UTF_8.decode(&bytes).0)
            .map_err(|error| io::Error::other(format!("{SUBMITTERS_FILE} is damaged: {error}")))?;
    for student in students {
        let as_pdf = format!("{}.pdf", student.name);
        let found = submissions.remove(&student.name).or_else(|| submissions.remove(&as_pdf));
        // Ruby may write a time as an object, and no form of it may cost the class its names.
        let time = found.as_ref().and_then(|submission| submission.time.as_ref());
        student.time = time.map(|it| it.get("utc").unwrap_or(it).as_str().unwrap_or("?").into());
        let submitters = found.into_iter().flat_map(|submission| submission.submitters);
        let mut people: Vec<Person> = submitters.filter_map(person_of).collect();
        if people.len() > 1 {
            student.name = Vec::from_iter(people.iter().map(|person| &person.name[..])).join(" & ");
            student.members = people;
        } else if let Some(person) = people.pop() {
            student.identify_as(person);
        }
    }
    Ok(())
}

fn person_of(submitter: GradescopeSubmitter) -> Option<Person> {
    let given = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
    let email = given(submitter.email);
    let id = given(submitter.sid).or_else(|| email.clone());
    let name = given(submitter.name).or_else(|| id.clone())?;
    Some(Person { name, id, logins: Vec::from_iter(email) })
}
