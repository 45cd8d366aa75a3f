//! One student's results, saved as they are made: a line of JSON for each run of their program.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use crate::parallel::lock;
use crate::results::{CaseResult, ProgramRecord};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    /// A digest of all that the result depends on.
    pub key: String,
    pub program: ProgramRecord,
    pub result: CaseResult,
}

/// Where a program's results go as they are made.
pub trait Ledger: Sync {
    /// An entry from before, which saves running the program.
    fn recall(&self, key: &str) -> Option<&Entry>;
    fn keep(&self, entry: &Entry) -> io::Result<()>;
}

/// The ledger in a file.
pub struct Journal {
    path: PathBuf,
    /// The latest for each case, by key.
    earlier: HashMap<String, Entry>,
    /// Opened for the first new entry.
    file: Mutex<Option<File>>,
}

impl Journal {
    /// A line that was cut short, or that this version cannot read, only costs a run.
    pub fn open(path: PathBuf) -> io::Result<Journal> {
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            bytes => bytes?,
        };
        let entries = bytes.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice::<Entry>);
        let latest: BTreeMap<_, _> = entries.map(|it| (it.result.case.clone(), it)).collect();
        let earlier = latest.into_values().map(|entry| (entry.key.clone(), entry)).collect();
        Ok(Journal { path, earlier, file: Mutex::new(None) })
    }

    /// Replaces the file with one that has only whole and current lines.
    fn compact(&self) -> io::Result<File> {
        let draft = self.path.with_extension("new");
        let mut file = File::create(&draft)?;
        self.earlier.values().try_for_each(|entry| append(&mut file, entry))?;
        fs::rename(draft, &self.path).map(|()| file)
    }
}

impl Ledger for Journal {
    fn recall(&self, key: &str) -> Option<&Entry> {
        self.earlier.get(key)
    }

    fn keep(&self, entry: &Entry) -> io::Result<()> {
        match &mut *lock(&self.file) {
            Some(file) => append(file, entry),
            unopened => append(unopened.insert(self.compact()?), entry),
        }
    }
}

fn append(file: &mut File, entry: &Entry) -> io::Result<()> {
    file.write_all((serde_json::to_string(entry)? + "\n").as_bytes())
}
