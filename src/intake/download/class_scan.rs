//! Sorts one PDF of a whole class's worksheets to the students that its QR codes name.
//!
//! Each page becomes a picture file of its student's, and is then graded like any photo.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use image::GrayImage;
use image::codecs::jpeg::JpegEncoder;
use tile_core::parallel;
use tile_documents::document::pdf::PdfFile;
use tile_documents::picture::{self, Owner};
use tile_documents::scan::{self, PageProblem};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::identity::{IdentityDoubt, Person};
use super::student::Student;

const JPEG_QUALITY: u8 = 90;
/// So many pages are in memory together.
const MAX_PAGES_AT_ONCE: usize = 4;
/// A shorter id within a file's name may be a page number.
const LEAST_TELLING_ID: usize = 3;

struct SortedPage {
    number: usize,
    picture: Option<PathBuf>,
    owner: Result<Owner, UnsortedBecause>,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
enum UnsortedBecause {
    #[error(transparent)]
    Unread(#[from] PageProblem),
    #[error("its code names no student, as it was made without --roster")]
    NoOwner,
    #[error("it shows the worksheets of several students")]
    SeveralOwners,
}

/// The students in the scan at `path`, if that is a PDF.
pub fn students_in(path: &Path, scratch: &Path) -> io::Result<Option<Vec<Student>>> {
    let Some(bytes) = scan::pdf_bytes(path)? else { return Ok(None) };
    let pdf = PdfFile::open(bytes).map_err(io::Error::other)?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    Ok(Some(into_students(&name, sort_pages(&pdf, scratch)?)))
}

/// Sorts each submission that is the teacher's scan: a lone PDF whose pages name several students,
/// and not the one that the file is named after.
pub fn sort_scans(submissions: Vec<Student>, scratch: &Path) -> io::Result<Vec<Student>> {
    let (mut students, mut scanned) = (Vec::new(), Vec::new());
    for submission in submissions {
        match teachers_scan(&submission)? {
            Some(pdf) => {
                scanned.extend(into_students(&submission.name, sort_pages(&pdf, scratch)?))
            }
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

fn teachers_scan(submission: &Student) -> io::Result<Option<PdfFile>> {
    let paths = Vec::from_iter(submission.files.paths.values());
    let ([path], None) = (&paths[..], &submission.id) else { return Ok(None) };
    if scan::is_one_students_pdf_past_limit(path) {
        return Ok(None);
    }
    let Some(Ok(pdf)) = scan::pdf_bytes(path)?.map(PdfFile::open) else { return Ok(None) };
    let mut owners = Vec::new();
    for page in pdf.pages().flatten() {
        owners.extend(scan::picture_of(&page).ok().and_then(|picture| owner_of(picture).ok()));
        if owners.last().is_some_and(|owner| submission.person().is_owner(owner)) {
            return Ok(None);
        }
    }
    Ok(owners.iter().any(|owner| *owner != owners[0]).then_some(pdf))
}

/// Leaves out blank pages.
fn sort_pages(pdf: &PdfFile, scratch: &Path) -> io::Result<Vec<SortedPage>> {
    let folder = tempfile::tempdir_in(scratch)?.keep();
    let threads = parallel::cores().min(MAX_PAGES_AT_ONCE);
    let mut pictures = (1..).zip(pdf.pages()).map(|(number, page)| {
        let is_drawn_on = page.as_ref().is_ok_and(scan::is_drawn_on);
        let picture = page.map_err(PageProblem::from).and_then(|page| scan::picture_of(&page));
        (number, picture, is_drawn_on)
    });
    let mut sorted = Vec::new();
    loop {
        let batch = Vec::from_iter(pictures.by_ref().take(threads));
        if batch.is_empty() {
            sorted.retain(|page: &SortedPage| {
                !matches!(page.owner, Err(UnsortedBecause::Unread(problem)) if problem.is_blank())
            });
            return Ok(sorted);
        }
        let sort =
            |(number, picture, is_drawn_on): &(usize, Result<GrayImage, PageProblem>, bool)| {
                let path = folder.join(format!("{number}.jpg"));
                let saved = picture.as_ref().ok().map(|picture| save(picture, path)).transpose()?;
                let owner = match picture {
                    Ok(_) if *is_drawn_on => Err(PageProblem::DrawnOn.into()),
                    Ok(picture) => owner_of(picture.clone()),
                    Err(problem) => Err((*problem).into()),
                };
                io::Result::Ok(SortedPage { number: *number, picture: saved, owner })
            };
        for page in parallel::map(threads, &batch, sort) {
            sorted.push(page?);
        }
    }
}

fn save(picture: &GrayImage, path: PathBuf) -> io::Result<PathBuf> {
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY);
    encoder.encode_image(picture).map_err(io::Error::other)?;
    fs::write(&path, jpeg)?;
    Ok(path)
}

fn owner_of(picture: GrayImage) -> Result<Owner, UnsortedBecause> {
    let codes = picture::read_codes(picture).map_err(PageProblem::from)?;
    if codes.iter().any(|code| code.owner != codes[0].owner) {
        return Err(UnsortedBecause::SeveralOwners);
    }
    codes.into_iter().find_map(|code| code.owner).ok_or(UnsortedBecause::NoOwner)
}

/// A page that names nobody is a submission of its own, so that a person is asked about it.
fn into_students(scan_name: &str, pages: Vec<SortedPage>) -> Vec<Student> {
    let mut students: BTreeMap<Person, Student> = BTreeMap::new();
    for SortedPage { number, picture, owner } in pages {
        let page_name = format!("{scan_name}-page-{number:03}");
        let (person, doubt) = match owner {
            Ok(Owner { name, id }) => (Person { name, id, logins: Vec::new() }, None),
            Err(why) => {
                (Person::named(&page_name), Some(IdentityDoubt::UnsortedPage(why.to_string())))
            }
        };
        let student = students.entry(person.clone()).or_default();
        student.identify_as(person);
        student.identity_doubt = doubt;
        student.files.paths.extend(picture.map(|path| (page_name + ".jpg", path)));
    }
    students.into_values().collect()
}

impl Person {
    /// Whether a page was printed for this person. Files and platforms write a name in many ways,
    /// such as `Lee, Ann`, `leeann` and `Ann Lee - scan`.
    pub fn is_owner(&self, owner: &Owner) -> bool {
        let mut name = words(&owner.name);
        let id = owner.id.as_deref().map(|id| words(id).concat());
        let mut spellings = Vec::from_iter(id.clone().filter(|id| id.len() >= LEAST_TELLING_ID));
        for _ in 0..name.len() {
            name.rotate_left(1);
            spellings.push(name.concat());
        }
        let has_spelling = |text: &String| {
            let words = words(&picture::shortened(text));
            let mut runs = (1..=words.len()).flat_map(|length| words.windows(length));
            Some(words.concat()) == id || runs.any(|run| spellings.contains(&run.concat()))
        };
        self.name == owner.name
            || [&self.name].into_iter().chain(&self.id).chain(&self.logins).any(has_spelling)
    }
}

/// In lower case, and without accents.
fn words(text: &str) -> Vec<String> {
    let plain: String = text.nfkd().filter(|&letter| !is_combining_mark(letter)).collect();
    let words = plain.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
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
