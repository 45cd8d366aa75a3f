//! The files of an export, and the judge that travels with them.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::Path;

use zip::write::{SimpleFileOptions, ZipWriter};

/// How an export gets its judge.
pub enum Carried {
    /// A Linux executable.
    Binary(Vec<u8>),
    /// The URL of a repository to build it from.
    Git(String),
}

#[derive(Default)]
pub struct Package {
    files: Vec<Packed>,
}

struct Packed {
    /// Its path, with slashes.
    name: String,
    bytes: Vec<u8>,
    mode: u32,
}

impl Package {
    pub fn add(&mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.push(Packed { name: name.into(), bytes: bytes.into(), mode: 0o644 });
    }

    pub fn add_executable(&mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.push(Packed { name: name.into(), bytes: bytes.into(), mode: 0o755 });
    }

    /// Adds the `judge`, or the `judge.url` that a script builds it from. `prefix` is its folder,
    /// with the slash.
    pub fn add_judge(&mut self, prefix: &str, judge: Carried) {
        match judge {
            Carried::Binary(bytes) => self.add_executable(format!("{prefix}judge"), bytes),
            Carried::Git(url) => self.add(format!("{prefix}judge.url"), url + "\n"),
        }
    }

    /// Adds the `build` script that makes the judge ready on the platform's machine.
    pub fn add_build_script(&mut self, prefix: &str) {
        self.add_executable(format!("{prefix}build"), include_str!("kattis/build.sh"));
    }

    /// Overwrites nothing.
    pub fn write_folder(&self, folder: &Path) -> io::Result<()> {
        self.files.iter().try_for_each(|Packed { name, bytes, mode }| {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            create(&path, *mode)?.write_all(bytes)
        })
    }

    /// Overwrites nothing.
    pub fn write_zip(&self, path: &Path) -> io::Result<()> {
        self.zip_into(File::create_new(path)?)?.sync_all()
    }

    pub fn zip_into<W: Write + Seek>(&self, out: W) -> io::Result<W> {
        let mut zip = ZipWriter::new(out);
        for Packed { name, bytes, mode } in &self.files {
            zip.start_file(name, SimpleFileOptions::default().unix_permissions(*mode))?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?)
    }
}

#[cfg(unix)]
fn create(path: &Path, mode: u32) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;
    File::options().write(true).create_new(true).mode(mode).open(path)
}

#[cfg(not(unix))]
fn create(path: &Path, _mode: u32) -> io::Result<File> {
    File::create_new(path)
}
