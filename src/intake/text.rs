//! An answer's bytes to its text.

use std::io::{self, Read};

use encoding_rs::Encoding;

use crate::answer::Unreadable;
use crate::suite::Settings;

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

    /// An error is the machine's. A text that is too large is its author's fault.
    pub fn read(reader: impl Read, settings: &Settings) -> io::Result<Result<Text, Unreadable>> {
        let limit = MAX_BYTES.max(settings.limits.output);
        let mut bytes = Vec::with_capacity(4096);
        reader.take(limit + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limit {
            let cause = format!(
                "the file is larger than {} MiB; raise `limits: output` to read it",
                limit >> 20
            );
            return Ok(Err(Unreadable { place: None, cause }));
        }
        Ok(Ok(Text::decode(&bytes, settings.encoding)))
    }
}
