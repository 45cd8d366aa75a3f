//! A small suite, the work that students hand in for it, and the archives that it comes in.
#![allow(dead_code, reason = "each test file uses a part of it")]

use std::io::{Cursor, Write};

use serde_json::Value;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::desk::Desk;

pub const RIGHT: &str = "# easy/textbook\nUULDR\n# hard/swapped\nno answer\n";
pub const TOO_LONG: &str = "# easy/textbook\nURLULDR\n# hard/swapped\nno answer\n";
/// A program that is right on the unsolvable board alone.
pub const REFUSES: &str = "#!/bin/sh\necho no answer\n";

/// A desk with a suite of 3 points in `cases/`, and these further files.
pub fn desk(files: &[(&str, &str)]) -> Desk {
    let suite = [
        ("cases/suite.yaml", "goal: 123804765\ncredit: {suboptimal: 0.5}\n"),
        ("cases/easy/textbook.yaml", "start: 283164705\n"),
        ("cases/hard/swapped.yaml", "start: 321804765\npoints: 2\n"),
    ];
    Desk::with(&[&suite, files].concat())
}

pub fn students(desk: &Desk) -> Vec<Value> {
    desk.json("out/results.json")["submissions"].as_array().unwrap().clone()
}

/// Each student in `out/` as `name (id) score`, with a `?` after an incomplete score.
pub fn scores(desk: &Desk) -> Vec<String> {
    let line = |student: &Value| {
        let id = student["id"].as_str().map(|id| format!(" ({id})")).unwrap_or_default();
        let (name, score) = (student["name"].as_str().unwrap(), student["score"].as_f64().unwrap());
        format!("{name}{id} {score}{}", if student["incomplete"] == true { "?" } else { "" })
    };
    students(desk).iter().map(line).collect()
}

pub fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Names are written as they are, and a content of `-> x` makes a link.
pub fn tar_gz(files: &[(&str, &str)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), Default::default()));
    for (name, content) in files {
        let (mut header, link) = (tar::Header::new_gnu(), content.strip_prefix("-> "));
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        if let Some(target) = link {
            header.set_entry_type(tar::EntryType::Symlink);
            header.set_link_name(target).unwrap();
        }
        let content = if link.is_some() { "" } else { content };
        header.set_size(content.len() as u64);
        header.set_cksum();
        tar.append(&header, content.as_bytes()).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

/// The bytes with each `from` changed to `to`, which is as long.
pub fn patched(mut bytes: Vec<u8>, from: &[u8], to: &[u8]) -> Vec<u8> {
    let places: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(from)).collect();
    assert!(!places.is_empty());
    places.into_iter().for_each(|at| bytes[at..at + to.len()].copy_from_slice(to));
    bytes
}
