//! The files of an export, and the judge that travels with them.

use std::fs::{self, File};
use std::io::{self, Write};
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
    files: Vec<PackedFile>,
}

struct PackedFile {
    /// The path in the package, with slashes.
    name: String,
    bytes: Vec<u8>,
    mode: u32,
}

impl Package {
    pub fn add(&mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.push(PackedFile { name: name.into(), bytes: bytes.into(), mode: 0o644 });
    }

    pub fn add_executable(&mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.push(PackedFile { name: name.into(), bytes: bytes.into(), mode: 0o755 });
    }

    /// Adds the file `judge`, or the `judge.url` from which a script builds it. `prefix` is empty,
    /// or a folder and a slash.
    pub fn add_judge(&mut self, prefix: &str, judge: Carried) {
        match judge {
            Carried::Binary(bytes) => self.add_executable(format!("{prefix}judge"), bytes),
            Carried::Git(url) => self.add(format!("{prefix}judge.url"), url + "\n"),
        }
    }

    /// Overwrites nothing.
    pub fn write_folder(&self, folder: &Path) -> io::Result<()> {
        self.files.iter().try_for_each(|file| {
            let path = folder.join(&file.name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            let mut options = File::options();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, file.mode);
            options.write(true).create_new(true).open(path)?.write_all(&file.bytes)
        })
    }

    /// Overwrites nothing.
    pub fn write_zip(&self, path: &Path) -> io::Result<()> {
        let (bytes, mut file) = (self.zipped()?, File::create_new(path)?);
        file.write_all(&bytes)?;
        file.sync_all()
    }

    pub fn zipped(&self) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(io::Cursor::new(Vec::new()));
        for PackedFile { name, bytes, mode } in &self.files {
            zip.start_file(name, SimpleFileOptions::default().unix_permissions(*mode))?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}
