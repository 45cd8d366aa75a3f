//! Writing to streams, files and new folders.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use anstyle::AnsiColor;
use anyhow::{Context, Result, bail};
use regex_lite::Regex;
use tile_runner::clutter::is_clutter;

use crate::judge::Event;
use crate::record::Outcome;
use crate::report::text::visible;

/// Writes through a buffer. A reader that stops early, as `head` does, is no error.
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

/// Writes to stdout. Colours are dropped unless that is a terminal.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    buffered(anstream::stdout().lock(), write).context("cannot write to stdout")
}

/// Ends a command that judges nothing, and has only this text to show.
pub fn print_text(text: &str) -> Result<Outcome> {
    buffered(io::stdout().lock(), |out| out.write_all(text.as_bytes()))
        .context("cannot write to stdout")?;
    Ok(Outcome::AllAccepted)
}

/// Makes a folder, or checks that it is empty. Even a file of another name would mix with
/// the new ones.
pub fn make_room(dir: &Path) -> Result<()> {
    let mut entries = fs::create_dir_all(dir)
        .and_then(|()| fs::read_dir(dir))
        .with_context(|| format!("cannot make the folder {}", dir.display()))?;
    if entries.any(|entry| !entry.is_ok_and(|entry| is_clutter(entry.file_name()))) {
        let dir = dir.display();
        bail!("{dir} is not empty, and the judge overwrites nothing; name a new folder");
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

/// A kind of file that the judge writes under a name that the user gives.
#[derive(Clone, Copy)]
pub struct ReportKind {
    pub name: &'static str,
    /// A pattern for the beginning of such a file, even of one that was cut short.
    pub beginning: &'static str,
}

impl ReportKind {
    pub const RESULTS: ReportKind = ReportKind {
        name: "the judge's results",
        beginning: r#"^\s*\{\s*"format":\s*\d+,\s*"(is_class|cases)":"#,
    };
    pub const HUNT: ReportKind =
        ReportKind { name: "the report of a hunt", beginning: r#"^\s*\{\s*"all_to_depth":"# };
    pub const JUNIT: ReportKind = ReportKind {
        name: "a JUnit report",
        beginning: r"^\s*(<\?xml[^>]*>)?\s*<testsuites?[\s/>]",
    };
    pub const PAGE: ReportKind = ReportKind {
        name: "the judge's page of results",
        beginning: "^<!DOCTYPE html>.*<title>Results</title><style>:root",
    };
    pub const GRADESCOPE: ReportKind = ReportKind {
        name: "Gradescope's results",
        beginning: r#"^\s*\{\s*"(execution_time|output|score)":"#,
    };

    /// Fails unless such a report can be written to `path` and would replace no other kind of file.
    /// A user who takes `--json` for a switch would otherwise destroy the program or answer after it.
    pub fn check_destination(self, path: &Path) -> Result<()> {
        check_writable(path)?;
        if is_stdout(path) || !path.is_file() || is_open_stream(path) {
            return Ok(());
        }
        let mut beginning = Vec::new();
        File::open(path)
            .and_then(|file| file.take(1024).read_to_end(&mut beginning))
            .with_context(|| format!("cannot read {}", path.display()))?;
        let (text, ..) = encoding_rs::UTF_8.decode(&beginning);
        if !text.is_empty() && !Regex::new(self.beginning)?.is_match(&text) {
            let (path, kind) = (path.display(), self.name);
            bail!(
                "{path} does not hold {kind}, so the judge will not overwrite it; name a new file for the report"
            );
        }
        Ok(())
    }
}

/// Whether the path names a stream that the shell has opened, which may lead to a file.
fn is_open_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream))
}

/// Fails if the file cannot be written, so that this shows before a long run. Changes no file.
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

/// Whether the paths lead to the same file, which need not exist yet.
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

/// Messages quote users' files, so their control characters are made visible.
fn tell(kind: &str, colour: AnsiColor, message: &str) {
    let style = colour.on_default().bold();
    let lines: Vec<String> = message.lines().map(visible).collect();
    let _ = writeln!(anstream::stderr(), "{style}{kind}:{style:#} {}", lines.join("\n"));
}

/// The words after `judge` in the running command, for a message that suggests another.
pub fn typed_words() -> Vec<String> {
    std::env::args_os().skip(1).map(|word| word.display().to_string()).collect()
}
