//! The record itself.

use std::io::{self, Write};

use crate::record::Results;

pub fn write(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, results)?;
    writeln!(out)
}
