//! Short hashes of content, which tell whether it has changed.

use std::fs::File;
use std::io;
use std::path::Path;

use serde::Serialize;

pub fn of_bytes(bytes: &[u8]) -> String {
    short(blake3::hash(bytes))
}

/// Hashes the value's fields. It must hold no unordered collection, and a path that came from the
/// system must be given as an `OsStr`, since it may not be Unicode.
pub fn of(value: impl Serialize) -> String {
    of_bytes(&serde_json::to_vec(&value).expect("the value has a JSON form"))
}

pub fn of_file(path: &Path) -> io::Result<String> {
    Ok(short(blake3::Hasher::new().update_reader(File::open(path)?)?.finalize()))
}

/// Hashes a file's real path, size and time of writing, which is far cheaper than its content.
pub(crate) fn of_stamp(path: &Path) -> String {
    let real = path.canonicalize().ok();
    let stamp =
        path.metadata().ok().map(|file| (file.len(), format!("{:?}", file.modified().ok())));
    of((real.as_deref().map(Path::as_os_str), stamp))
}

fn short(hash: blake3::Hash) -> String {
    hash.to_hex()[..32].to_owned()
}
