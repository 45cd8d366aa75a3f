//! Saves each result of a student's program as it is made, so that no run is repeated.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};
use tile_core::parallel::lock;

use super::adapt::Discovery;
use crate::record::{CaseResult, ProgramRecord};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CacheEntry {
    /// A digest of all that the result depends on.
    pub key: String,
    /// Empty for the program as it is specified. Each candidate's results are a series of their own.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub series: String,
    pub program: ProgramRecord,
    pub result: CaseResult,
}

/// Where a program's results go as they are made.
pub trait ResultCache: Sync {
    /// Finds an entry from an earlier run.
    fn recall(&self, key: &str) -> Option<&CacheEntry>;
    fn keep(&self, entry: &CacheEntry) -> io::Result<()>;

    /// Finds what an earlier search for the program's input found.
    fn recall_discovery(&self, _key: &str) -> Option<&Discovery> {
        None
    }

    fn keep_discovery(&self, _key: &str, _discovery: &Discovery) -> io::Result<()> {
        Ok(())
    }
}

pub struct NoCache;

impl ResultCache for NoCache {
    fn recall(&self, _key: &str) -> Option<&CacheEntry> {
        None
    }

    fn keep(&self, _entry: &CacheEntry) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct DiscoveryEntry {
    key: String,
    discovery: Discovery,
}

/// One student's cache, with a line of JSON for each run.
pub struct CacheFile {
    path: PathBuf,
    /// The latest for each case of each series, by key.
    earlier: HashMap<String, CacheEntry>,
    discovery: Option<DiscoveryEntry>,
    /// Opened for the first new entry.
    file: Mutex<Option<File>>,
}

impl CacheFile {
    /// A line that was cut short, or that this version cannot read, only costs a run.
    pub fn open(path: PathBuf) -> io::Result<CacheFile> {
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            bytes => bytes?,
        };
        let lines = || bytes.split(|&byte| byte == b'\n');
        let entries = lines().flat_map(serde_json::from_slice::<CacheEntry>);
        let discovery = lines().rev().find_map(|line| serde_json::from_slice(line).ok());
        let latest: BTreeMap<_, _> = entries
            .map(|entry| ((entry.series.clone(), entry.result.case.clone()), entry))
            .collect();
        let earlier = latest.into_values().map(|entry| (entry.key.clone(), entry)).collect();
        Ok(CacheFile { path, earlier, discovery, file: Mutex::new(None) })
    }

    /// Replaces the file with one that has only whole and current lines.
    fn compact(&self) -> io::Result<File> {
        let draft = self.path.with_extension("new");
        let mut file = File::create(&draft)?;
        self.earlier.values().try_for_each(|entry| append(&mut file, entry))?;
        self.discovery.iter().try_for_each(|entry| append(&mut file, entry))?;
        fs::rename(draft, &self.path).map(|()| file)
    }

    fn add(&self, entry: &impl Serialize) -> io::Result<()> {
        match &mut *lock(&self.file) {
            Some(file) => append(file, entry),
            unopened => append(unopened.insert(self.compact()?), entry),
        }
    }
}

impl ResultCache for CacheFile {
    fn recall(&self, key: &str) -> Option<&CacheEntry> {
        self.earlier.get(key)
    }

    fn keep(&self, entry: &CacheEntry) -> io::Result<()> {
        self.add(entry)
    }

    fn recall_discovery(&self, key: &str) -> Option<&Discovery> {
        self.discovery.as_ref().filter(|entry| entry.key == key).map(|entry| &entry.discovery)
    }

    fn keep_discovery(&self, key: &str, discovery: &Discovery) -> io::Result<()> {
        self.add(&DiscoveryEntry { key: key.to_owned(), discovery: discovery.clone() })
    }
}

fn append(file: &mut File, entry: &impl Serialize) -> io::Result<()> {
    file.write_all((serde_json::to_string(entry)? + "\n").as_bytes())
}
