//! Writing to streams and to new folders.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use anstyle::AnsiColor;
use anyhow::{Context, Result, bail};

use crate::report::text::visible;
use crate::suite::is_ignored;

/// A reader that stops early, as `head` does, is no error.
pub fn buffered(
    stream: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, stream);
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// Even a file of another name would mix with the new ones.
pub fn make_room(dir: &Path) -> Result<()> {
    let mut entries = fs::create_dir_all(dir)
        .and_then(|()| fs::read_dir(dir))
        .with_context(|| format!("cannot make the folder {}", dir.display()))?;
    if entries.any(|entry| !entry.is_ok_and(|entry| is_ignored(&entry.file_name()))) {
        bail!(
            "{} is not empty, and the judge overwrites nothing; name a new folder",
            dir.display()
        );
    }
    Ok(())
}

pub fn fail(error: &anyhow::Error, code: u8) -> ExitCode {
    tell("error", AnsiColor::Red, &format!("{error:#}"));
    ExitCode::from(code)
}

pub fn warn(message: &str) {
    tell("warning", AnsiColor::Yellow, message);
}

/// Messages quote users' files, so they are made safe like any other text of theirs.
fn tell(kind: &str, colour: AnsiColor, message: &str) {
    let style = colour.on_default().bold();
    let lines: Vec<String> = message.lines().map(visible).collect();
    let _ = writeln!(anstream::stderr(), "{style}{kind}:{style:#} {}", lines.join("\n"));
}
