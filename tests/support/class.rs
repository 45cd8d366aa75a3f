//! A small suite, the work that students hand in for it, and the archives that it comes in.

use std::io::{Cursor, Write};

use serde_json::Value;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::Workspace;

pub const RIGHT: &str = "# easy/textbook\nUULDR\n# hard/swapped\nno answer\n";
pub const TOO_LONG: &str = "# easy/textbook\nURLULDR\n# hard/swapped\nno answer\n";
/// A program that is right on the unsolvable board alone.
pub const REFUSES: &str = "#!/bin/sh\necho no answer\n";

/// A workspace with a suite of 3 points in `cases/`, and these further files.
pub fn with_suite(files: &[(&str, &str)]) -> Workspace {
    let suite = [
        ("cases/suite.yaml", "goal: 123804765\ncredit: {suboptimal: 0.5}\n"),
        ("cases/easy/textbook.yaml", "start: 283164705\n"),
        ("cases/hard/swapped.yaml", "start: 321804765\npoints: 2\n"),
    ];
    Workspace::with(&[&suite, files].concat())
}

pub fn students(workspace: &Workspace) -> Vec<Value> {
    workspace.json("out/results.json")["submissions"].as_array().unwrap().clone()
}

/// Each student in `out/` as `name (id) score`, with a `?` after an incomplete score.
pub fn scores(workspace: &Workspace) -> Vec<String> {
    let line = |student: &Value| {
        let id = student["id"].as_str().map(|id| format!(" ({id})")).unwrap_or_default();
        let (name, score) = (student["name"].as_str().unwrap(), student["score"].as_f64().unwrap());
        format!("{name}{id} {score}{}", if student["incomplete"] == true { "?" } else { "" })
    };
    students(workspace).iter().map(line).collect()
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

/// An archive in the format that the `ending` of its name stands for.
pub fn archive(ending: &str, files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let bytes = files.iter().map(|(name, content)| (*name, content.as_ref()));
    match ending {
        "zip" => zip(files),
        "7z" => {
            let mut writer = sevenz_rust2::ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
            let entries = files.iter().map(|(name, _)| sevenz_rust2::ArchiveEntry::new_file(name));
            let contents = bytes.map(|(_, content)| content.into());
            writer.push_archive_entries(entries.collect(), contents.collect()).unwrap();
            writer.finish().unwrap().into_inner()
        }
        "rar" => {
            let mut builder = rars::Builder::new(rars::ArchiveVersion::Rar50).solid(true);
            for (name, content) in bytes {
                builder.add_bytes(name.into(), content.into(), None, None).unwrap();
            }
            builder.to_bytes().unwrap()
        }
        _ => {
            let mut tar = tar::Builder::new(Vec::new());
            for (name, content) in bytes {
                let mut header = tar::Header::new_gnu();
                header.set_size(content.len() as u64);
                tar.append_data(&mut header, name, content).unwrap();
            }
            compressed(ending.trim_start_matches("tar."), &tar.into_inner().unwrap())
        }
    }
}

pub fn compressed(ending: &str, bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    match ending {
        "gz" => flate2::write::GzEncoder::new(&mut packed, Default::default()).write_all(bytes),
        "bz2" => bzip2::write::BzEncoder::new(&mut packed, Default::default()).write_all(bytes),
        _xz => {
            let mut writer = lzma_rust2::XzWriter::new(&mut packed, Default::default()).unwrap();
            writer.write_all(bytes).and_then(|()| writer.finish().map(drop))
        }
    }
    .unwrap();
    packed
}

/// A workbook of one sheet, from rows of cells between commas. What is a number is stored as one.
pub fn workbook(rows: &str) -> Vec<u8> {
    let cell = |text: &str| match text.parse::<f64>() {
        Ok(number) => format!("<c><v>{number:E}</v></c>"),
        Err(_) => format!("<c t=\"inlineStr\"><is><t>{text}</t></is></c>"),
    };
    let row = |line: &str| format!("<row>{}</row>", line.split(',').map(cell).collect::<String>());
    let sheet = rows.lines().map(row).collect::<String>();
    let link = |kind: &str, target: &str| {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!(
            r#"<Relationships><Relationship Id="r1" Type="{kinds}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let book = r#"<workbook xmlns:r="r"><sheets><sheet name="A" r:id="r1"/></sheets></workbook>"#;
    zip(&[
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/a.xml")),
        ("xl/workbook.xml", book.to_owned()),
        ("xl/worksheets/a.xml", format!("<worksheet><sheetData>{sheet}</sheetData></worksheet>")),
    ])
}
