//! Writing to streams, files and new folders.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use anstyle::AnsiColor;
use anyhow::{Context, Result, bail};

use crate::common::clutter::is_clutter;
use crate::grade::Event;
use crate::output::text::visible;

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
    if entries.any(|entry| !entry.is_ok_and(|entry| is_clutter(entry.file_name()))) {
        bail!(
            "{} is not empty, and the judge overwrites nothing; name a new folder",
            dir.display()
        );
    }
    Ok(())
}

/// Writes a file that must not exist yet, and makes its folder.
pub fn write_new(path: &Path, text: &str) -> Result<()> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| File::create_new(path))
        .and_then(|mut file| file.write_all(text.as_bytes()))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Fails now, and not after a long run. What the file holds is left as it is.
pub fn check_writable(path: &Path) -> Result<()> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let checked = match path.metadata() {
        _ if is_stdout(path) => Ok(()),
        // Opening a pipe twice would end its reader.
        Ok(metadata) if !metadata.is_file() && !metadata.is_dir() => Ok(()),
        Ok(_) => File::options().append(true).open(path).map(drop),
        Err(_) => fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).map(drop),
    };
    checked.with_context(|| format!("cannot write {}", path.display()))
}

pub fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

/// Neither need exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let resolved = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    resolved(one).is_some_and(|one| Some(one) == resolved(other))
}

pub fn fail(error: &anyhow::Error, code: u8) -> ExitCode {
    tell("error", AnsiColor::Red, &format!("{error:#}"));
    ExitCode::from(code)
}

/// A listener that shows warnings, and no progress.
pub fn warn_of(event: Event) {
    if let Event::Warning(warning) = event {
        warn(&warning.to_string());
    }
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
