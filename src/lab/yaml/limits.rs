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
