//! The flags that say which reports to write, and where.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::report::{json, junit, terminal};
use crate::results::Results;

type Writer = fn(&mut dyn Write, &Results) -> io::Result<()>;

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct Reports {
    /// Write the results as JSON; `-` is stdout
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write the results as JUnit XML; `-` is stdout
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Show each failure's diff against the nearest shortest path
    #[arg(long)]
    diff: bool,
    /// Show every result in full
    #[arg(long, short)]
    verbose: bool,
}

impl Reports {
    fn files(&self) -> Vec<(&Path, Writer)> {
        let formats: [(_, Writer); 2] = [(&self.json, json::write), (&self.junit, junit::write)];
        formats.into_iter().filter_map(|(path, writer)| Some((path.as_deref()?, writer))).collect()
    }

    /// Fails now if a report could not be written after the long run. Changes no file.
    pub fn check(&self) -> Result<()> {
        let files = self.files();
        for (index, &(path, _)) in files.iter().enumerate() {
            if files[..index].iter().any(|(earlier, _)| *earlier == path) {
                bail!("two reports would go to `{}`; give each its own file", path.display());
            }
            let folder =
                path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
            let probe = match path.metadata() {
                _ if is_stdout(path) => Ok(()),
                // Opening a pipe twice would end its reader.
                Ok(metadata) if !metadata.is_file() && !metadata.is_dir() => Ok(()),
                Ok(_) => File::options().append(true).open(path).map(drop),
                Err(_) => std::fs::create_dir_all(folder)
                    .and_then(|()| tempfile::tempfile_in(folder))
                    .map(drop),
            };
            probe.with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }

    pub fn write(&self, results: &Results, explain: bool) -> Result<()> {
        let files = self.files();
        for &(path, writer) in &files {
            let written = match is_stdout(path) {
                true => buffered(io::stdout().lock(), |out| writer(out, results)),
                false => {
                    File::create(path).and_then(|file| buffered(file, |out| writer(out, results)))
                }
            };
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        let options = terminal::Options { diff: self.diff, verbose: self.verbose || explain };
        let report = |out: &mut dyn Write| terminal::write(out, results, options);
        let shown = match files.iter().any(|(path, _)| is_stdout(path)) {
            true => buffered(anstream::stderr().lock(), report),
            false => buffered(anstream::stdout().lock(), report),
        };
        shown.context("cannot write the report")
    }
}

fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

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
