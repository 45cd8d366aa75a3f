//! Sorts one PDF of a whole class's worksheets to the students that its QR codes name.
//!
//! Each page becomes a picture file of its student's, and is then graded like any photo.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use tile_core::worksheet::{Owner, SortedPage, shortened};

use super::student::{IdentityDoubt, Person, Student};
use crate::documents::{is_class_scan, page_problem, pdf_bytes, split_class_scan};
use crate::texts::Locale;
use crate::words::bare_words;

/// A shorter id within a file's name may be a page number.
const LEAST_TELLING_ID: usize = 3;

/// Returns the students in the scan at `path`, if that is a PDF.
pub fn students_in(path: &Path, scratch: &Path) -> io::Result<Option<Vec<Student>>> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    pdf_bytes(path)?.map(|pdf| students_in_scan(pdf, &name, scratch)).transpose()
}

/// Replaces each submission that is the teacher's scan with the students whose pages it holds.
pub fn sort_scans(submissions: Vec<Student>, scratch: &Path) -> io::Result<Vec<Student>> {
    let (mut students, mut scanned) = (Vec::new(), Vec::new());
    for submission in submissions {
        match teachers_scan(&submission)? {
            Some(pdf) => scanned.extend(students_in_scan(pdf, &submission.name, scratch)?),
            None => students.push(submission),
        }
    }
    for student in scanned {
        let owner = Owner::new(&student.name, student.id.as_deref());
        match students.iter_mut().find(|other| is_same_student(other, &student, &owner)) {
            Some(other) => other.files.paths.extend(student.files.paths),
            None => students.push(student),
        }
    }
    Ok(students)
}

/// Namesakes with different ids are different students.
fn is_same_student(known: &Student, scanned: &Student, owner: &Owner) -> bool {
    known.id.is_none() && known.person().is_owner(owner) || known.title() == scanned.title()
}

/// Returns the submission's lone PDF, if its pages name several students and not the submitter.
fn teachers_scan(submission: &Student) -> io::Result<Option<Vec<u8>>> {
    let paths = Vec::from_iter(submission.files.paths.values());
    let ([path], None) = (&paths[..], &submission.id) else { return Ok(None) };
    let is_submitter = |owner: &Owner| submission.person().is_owner(owner);
    let is_scan = pdf_bytes(path)?.is_some_and(|pdf| is_class_scan(pdf, &is_submitter));
    if is_scan { pdf_bytes(path) } else { Ok(None) }
}

/// A page that names nobody becomes a separate submission, so that a person is asked about it.
fn students_in_scan(pdf: Vec<u8>, scan_name: &str, scratch: &Path) -> io::Result<Vec<Student>> {
    let folder = tempfile::tempdir_in(scratch)?.keep();
    let mut students: BTreeMap<Person, Student> = BTreeMap::new();
    split_class_scan(pdf, &mut |SortedPage { number, jpeg, owner }| {
        let page_name = format!("{scan_name}-page-{number:03}");
        let problem = owner.as_ref().err().map(|&problem| page_problem(problem, Locale::En));
        let doubt = problem.map(IdentityDoubt::UnsortedPage);
        let person = match owner {
            Ok(Owner { name, id }) => Person { name, id, logins: Vec::new() },
            Err(_) => Person::named(&page_name),
        };
        let student = students.entry(person.clone()).or_default();
        student.identify_as(person);
        student.identity_doubt = doubt;
        if let Some(jpeg) = jpeg {
            let path = folder.join(format!("{number}.jpg"));
            fs::write(&path, jpeg)?;
            student.files.paths.insert(page_name + ".jpg", path);
        }
        Ok(())
    })?;
    Ok(students.into_values().collect())
}

impl Person {
    /// Whether a page was printed for this person. Files and platforms write a name in many ways,
    /// such as `Lee, Ann`, `leeann` and `Ann Lee - scan`.
    pub fn is_owner(&self, owner: &Owner) -> bool {
        let mut name = bare_words(&owner.name);
        let id = owner.id.as_deref().map(|id| bare_words(id).concat());
        let mut spellings = Vec::from_iter(id.clone().filter(|id| id.len() >= LEAST_TELLING_ID));
        for _ in 0..name.len() {
            name.rotate_left(1);
            spellings.push(name.concat());
        }
        let has_spelling = |text: &String| {
            let words = bare_words(&shortened(text));
            let mut runs = (1..=words.len()).flat_map(|length| words.windows(length));
            Some(words.concat()) == id || runs.any(|run| spellings.contains(&run.concat()))
        };
        self.name == owner.name
            || [&self.name].into_iter().chain(&self.id).chain(&self.logins).any(has_spelling)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_known_however_a_file_writes_it() {
        let owner = Owner::new("Núñez, Ana María", Some("s1042"));
        let is_owner = |name: &str| Person::named(name).is_owner(&owner);
        for name in
            ["nunezanamaria", "Ana María Núñez", "ana_maria_nunez - scan", "S1042", "s1042-1"]
        {
            assert!(is_owner(name), "{name}");
        }
        for name in ["Ana", "nunez", "Ana María Núñezová", "s10421", "1042", ""] {
            assert!(!is_owner(name), "{name}");
        }
    }
}
