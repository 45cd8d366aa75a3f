//! Bounds on a file, so that none can take long or much memory to refuse.

use std::cell::Cell;

use super::Error;

pub const MAX_BYTES: usize = 2 << 20;
pub const MAX_DEPTH: usize = 32;
const MAX_VALUES: usize = 500_000;
const MAX_EXPANDED_BYTES: usize = 16 << 20;

pub const TOO_DEEP: &str = "is nested more than 32 levels deep; look for unclosed brackets";
pub const TOO_MANY_VALUES: &str = "holds more than 500,000 values or 16 MiB of text once aliases \
    are expanded; use fewer aliases, or split the file";

pub fn check_size(bytes: usize) -> Result<(), Error> {
    if bytes > MAX_BYTES {
        return Err(Error::new(None, "is larger than 2 MiB; split it into several files"));
    }
    Ok(())
}

/// Refuses deep nesting before the parser sees it, as the parser takes quadratic time over it.
///
/// This is no parser, so it errs toward counting: a bracket in a quote or a comment counts as
/// opened, and there it can close only a bracket that was opened there too.
pub fn check_nesting(text: &str) -> Result<(), Error> {
    let mut depth = 0;
    let mut aside: Option<Aside> = None;
    for (index, line) in text.split_inclusive(['\n', '\r']).enumerate() {
        let mut deepest =
            line.split_whitespace().take_while(|w| matches!(*w, "-" | "?" | ":")).count();
        let mut previous = b' ';
        for byte in line.bytes() {
            let starts_token = matches!(previous, b' ' | b'\t' | b'[' | b'{' | b',' | b':');
            match (byte, aside) {
                (b'[' | b'{', _) => depth += 1,
                (b']' | b'}', _) if depth > aside.map_or(0, |aside| aside.depth) => depth -= 1,
                (_, Some(open)) if byte == open.ends_with && previous != b'\\' => aside = None,
                (b'"' | b'\'', None) if depth > 0 && starts_token => {
                    aside = Some(Aside { ends_with: byte, depth });
                }
                (b'#', None) if depth > 0 && starts_token => {
                    aside = Some(Aside { ends_with: b'\n', depth });
                }
                _ => {}
            }
            deepest = deepest.max(depth);
            previous = byte;
        }
        if deepest > MAX_DEPTH {
            let before = text.split_inclusive(['\n', '\r']).take(index);
            return Err(Error::new(
                Some(before.filter(|l| l.ends_with('\n')).count() + 1),
                TOO_DEEP,
            ));
        }
    }
    Ok(())
}

/// A quote or a comment inside brackets.
#[derive(Clone, Copy)]
struct Aside {
    ends_with: u8,
    depth: usize,
}

/// How much has been built from a file. An alias is charged each time it is used.
#[derive(Default)]
pub struct Allowance {
    values: Cell<usize>,
    bytes: Cell<usize>,
}

impl Allowance {
    pub fn spend<E: serde::de::Error>(&self, bytes: usize) -> Result<(), E> {
        self.values.set(self.values.get() + 1);
        self.bytes.set(self.bytes.get() + bytes);
        if self.values.get() > MAX_VALUES || self.bytes.get() > MAX_EXPANDED_BYTES {
            return Err(E::custom(TOO_MANY_VALUES));
        }
        Ok(())
    }
}
