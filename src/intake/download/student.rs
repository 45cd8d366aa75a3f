//! One submission of a class, and whose it is.

use std::io;
use std::path::Path;

use encoding_rs::UTF_8;

use super::entry::WantedEntries;
use super::files::Files;
use super::layout::Platform;
use super::listing::DownloadListing;
use super::person::{Person, title};
use super::remark::IdentityDoubt;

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
    /// Archives among them are still packed.
    pub files: Files,
}

impl Student {
    /// The student whose whole submission is `folder`.
    pub fn in_folder(name: &str, folder: &Path) -> io::Result<Student> {
        let listing = DownloadListing::of_folder(folder, &[], UTF_8)?;
        let (mut files, mut wanted) = (Files::default(), WantedEntries::new());
        for (index, entry) in listing.entries.iter().enumerate() {
            if files.admit(entry) {
                wanted.insert(index, entry.size);
            }
        }
        for (index, fetched) in listing.fetch(&wanted, folder)? {
            files.add(listing.entries[index].name.clone(), fetched);
        }
        Ok(Student { name: name.to_owned(), files, ..Student::default() })
    }

    pub fn title(&self) -> String {
        title(&self.name, self.id.as_deref())
    }

    pub fn person(&self) -> Person {
        Person { name: self.name.clone(), id: self.id.clone(), logins: self.logins.clone() }
    }

    pub(super) fn identify_as(&mut self, person: Person) {
        (self.name, self.id, self.logins) = (person.name, person.id, person.logins);
    }
}
