//! Short names for content, to tell whether it has changed.

use std::fmt::Debug;
use std::fs::File;
use std::io;
use std::path::Path;

pub fn of_bytes(bytes: &[u8]) -> String {
    short(blake3::hash(bytes))
}

/// Of a value, by all that it shows of itself. It must hold nothing unordered.
pub fn of(value: impl Debug) -> String {
    of_bytes(format!("{value:?}").as_bytes())
}

pub fn of_file(path: &Path) -> io::Result<String> {
    Ok(short(blake3::Hasher::new().update_reader(File::open(path)?)?.finalize()))
}

fn short(hash: blake3::Hash) -> String {
    hash.to_hex()[..32].to_owned()
}
