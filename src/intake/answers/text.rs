//! An answer's bytes to its text.

use std::io::{self, Read};

use encoding_rs::Encoding;
use tile_reader::{Reason, Unreadable};

use super::file_kind;
use crate::lab::suite::Settings;

/// An answer file may be this large, or as large as `limits.output` where that is more.
const MAX_BYTES: u64 = 16 << 20;

#[derive(Clone, Debug)]
pub struct Text {
    pub text: String,
    pub first_line: u32,
    /// Whether some bytes were not of the expected encoding.
    pub is_malformed: bool,
}

impl Text {
    pub fn decode(bytes: &[u8], encoding: &'static Encoding) -> Text {
        let (text, _, is_malformed) = encoding.decode(bytes);
        Text { text: text.into_owned(), first_line: 1, is_malformed }
    }

    /// The most bytes that an answer file may have.
    pub fn limit(settings: &Settings) -> u64 {
        MAX_BYTES.max(settings.limits.output)
    }

    /// An error is the machine's. A file that is too large, or not text, is its author's fault.
    pub fn read(reader: impl Read, settings: &Settings) -> io::Result<Result<Text, Unreadable>> {
        let limit = Text::limit(settings);
        let mut bytes = Vec::with_capacity(4096);
        reader.take(limit + 1).read_to_end(&mut bytes)?;
        if let Some(kind) = file_kind::of(&bytes) {
            return Ok(Err(Unreadable::new(Reason::NotText(kind))));
        }
        if bytes.len() as u64 > limit {
            return Ok(Err(Unreadable::new(Reason::TooLarge { mebibytes: limit >> 20 })));
        }
        Ok(Ok(Text::decode(&bytes, settings.encoding)))
    }
}
