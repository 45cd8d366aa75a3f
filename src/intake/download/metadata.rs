//! The files in which platforms say more about a submission: Blackboard's receipts and Gradescope's
//! list of submitters.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;
use std::sync::LazyLock;

use encoding_rs::UTF_8;
use regex_lite::Regex;
use serde::Deserialize;

use super::entry::{EntryKind, ListedEntry};
use super::person::Person;
use super::student::Student;
use crate::intake::answers::is_answer_file;

pub const SUBMITTERS_FILE: &str = "submission_metadata.yml";
/// The names that the text in a receipt can get among the student's files.
const TYPED_FILE: &str = "submission-field.txt";
const TYPED_HTML_FILE: &str = "submission-field.html";
const TYPED_HEADING: &str = "Submission Field:";
const NOTHING_TYPED: &str = "There is no student submission text data";

/// `Name: Ann Lee (alee)`, in any language.
static NAME_LINE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^[^:：]+[:：]\s*(.+?)\s*[(（]([^()（）]+)[)）]\s*$").expect("it is valid")
});
/// A receipt's sections, each with a heading on a line of its own after an empty line.
static SECTION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\n\n[^\n\d:：]+[:：] *\n").expect("it is valid"));
static SENTENCE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[^\n\d<]{10,}[.。]$").expect("it is valid"));
static TAG: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"</[A-Za-z][^<>]*>|<br ?/?>|<img ").expect("it is valid"));

/// Takes the student's name from a Blackboard receipt, and any answer that they typed on the page.
pub fn read_receipt(path: &Path, student: &mut Student, scratch: &Path) -> io::Result<()> {
    let text = UTF_8.decode(&std::fs::read(path)?).0.replace("\r\n", "\n");
    if let Some(parts) = text.lines().next().and_then(|line| NAME_LINE.captures(line))
        && student.logins.iter().any(|login| *login == parts[2])
    {
        student.identify_as(Person { id: Some(parts[2].to_owned()), ..Person::named(&parts[1]) });
    }
    // In another language, the sentence that says that nothing was typed looks like an answer.
    let is_surely_typed = |typed: &str| text.contains(TYPED_HEADING) || !SENTENCE.is_match(typed);
    let is_wanted = |typed: &String| is_surely_typed(typed) || student.files.paths.is_empty();
    if let Some(typed) = typed_text(&text).filter(is_wanted) {
        let (name, typed) = if TAG.is_match(&typed) {
            (TYPED_HTML_FILE, typed)
        } else if student.files.paths.keys().any(|name| is_answer_file(name)) {
            // A lone text file answers a lone case without a heading, and it must stay alone.
            let escaped = typed.replace('&', "&amp;").replace('<', "&lt;");
            (TYPED_HTML_FILE, format!("<pre>{escaped}</pre>"))
        } else {
            (TYPED_FILE, typed)
        };
        let entry = ListedEntry::new(name.as_bytes(), UTF_8, EntryKind::File, typed.len() as u64);
        if student.files.admit(&entry) {
            let (mut file, path) = tempfile::NamedTempFile::new_in(scratch)?.keep()?;
            writeln!(file, "{typed}")?;
            student.files.add(entry.name, Ok(path));
        }
    }
    Ok(())
}

/// The typed text is the first section. The comments and the list of files are the last two.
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

/// Replaces each `submission_123` with those who handed it in.
pub fn read_submitters(path: &Path, students: &mut [Student]) -> io::Result<()> {
    let bytes = std::fs::read(path)?;
    let mut submissions: HashMap<String, GradescopeSubmission> =
        serde_yaml::from_str(&UTF_8.decode(&bytes).0)
            .map_err(|error| io::Error::other(format!("{SUBMITTERS_FILE} is damaged: {error}")))?;
    for student in students {
        let as_pdf = format!("{}.pdf", student.name);
        let found = submissions.remove(&student.name).or_else(|| submissions.remove(&as_pdf));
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
