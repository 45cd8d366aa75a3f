//! Serves files of the grading folder, and no others.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use encoding_rs::UTF_8;
use hyper::StatusCode;
use serde_json::json;
use tile_documents::document;

use super::reply::{PDF, Rejection, Reply, TEXT};
use crate::grade::copies::WorkCopies;
use crate::grade::folder::outputs_in;
use crate::record::CaseResult;

const MAX_BYTES: u64 = 64 << 20;

/// What a browser may show as it is, by the bytes at an offset. All else, HTML and SVG too, is text.
const SIGNATURES: [(usize, &[u8], &str); 5] = [
    (0, b"\x89PNG\r\n", "image/png"),
    (0, b"\xFF\xD8\xFF", "image/jpeg"),
    (0, b"GIF8", "image/gif"),
    (8, b"WEBPVP8", "image/webp"),
    (0, b"%PDF-", PDF),
];

/// What a file holds for the judge: its text, and the pictures inside a document.
struct FileContent {
    text: String,
    pictures: Vec<Arc<[u8]>>,
}

pub fn handed_in(folder: &Path, student: &str, name: &str) -> Result<Reply, Rejection> {
    read_copy(folder, student, name).map(by_signature)
}

/// The text that a result's line refers to, and how many pictures come with it.
pub fn text_of(folder: &Path, student: &str, name: &str) -> Result<Reply, Rejection> {
    let FileContent { text, pictures } = content(name, read_copy(folder, student, name)?)?;
    Ok(Reply::json(&json!({"text": text, "pictures": pictures.len()})))
}

/// `place` is the picture's index, a `/`, and the document's name.
pub fn picture_in(folder: &Path, student: &str, place: &str) -> Result<Reply, Rejection> {
    let (index, name) = place.split_once('/').unwrap_or_default();
    let pictures = content(name, read_copy(folder, student, name)?)?.pictures;
    let picture = index.parse().ok().and_then(|index: usize| pictures.get(index));
    let picture =
        picture.ok_or_else(|| Rejection::not_found("The document has no such picture."))?;
    Ok(by_signature(picture.to_vec()))
}

fn content(name: &str, bytes: Vec<u8>) -> Result<FileContent, Rejection> {
    if let Some(format) = document::DocumentFormat::of_file(name, &bytes) {
        let read = document::read(bytes, format, UTF_8).map_err(Rejection::invalid)?;
        let pictures = read.figures.into_iter().filter_map(|figure| figure.file).collect();
        return Ok(FileContent { text: read.text, pictures });
    }
    Ok(FileContent { text: UTF_8.decode(&bytes).0.into_owned(), pictures: Vec::new() })
}

fn read_copy(folder: &Path, student: &str, name: &str) -> Result<Vec<u8>, Rejection> {
    read_within(folder, &WorkCopies::of(folder).folder(student), name)
}

fn by_signature(bytes: Vec<u8>) -> Reply {
    let has_signature = |(offset, signature, _): &&(usize, &[u8], &str)| {
        bytes.get(*offset..).is_some_and(|rest| rest.starts_with(signature))
    };
    let media_type = SIGNATURES.iter().find(has_signature).map_or(TEXT, |(.., found)| found);
    Reply::data(media_type, bytes)
}

/// The photo of one of the boards that were read on a worksheet, upright.
#[cfg(feature = "documents")]
pub fn written_grid(
    folder: &Path,
    student: &str,
    result: &CaseResult,
    board: usize,
) -> Result<Reply, Rejection> {
    let handwriting = result.as_handed_in().evidence.handwriting.as_ref();
    let board = handwriting.and_then(|handwriting| handwriting.boards.get(board));
    let board = board.ok_or_else(|| Rejection::not_found("No such board was read."))?;
    let path = path_within(folder, &WorkCopies::of(folder).folder(student), &board.file)?;
    let png = tile_documents::scan::grid_png(&path, board.page, board.step, &board.tiles);
    let png = png.ok_or_else(|| Rejection::not_found("The file no longer shows this board."))?;
    Ok(Reply::data("image/png", png))
}

pub fn report(folder: &Path, name: &str) -> Result<Reply, Rejection> {
    read_within(folder, folder, name).map(Reply::report)
}

/// What a run was given and printed. Line numbers hold only in a stream that `is_whole`.
pub fn output(folder: &Path, result: &CaseResult) -> Result<Reply, Rejection> {
    let printed = result.as_handed_in().printed.as_ref();
    let printed = printed.ok_or_else(|| Rejection::not_found("No output of this run was kept."))?;
    let store = outputs_in(folder);
    let stream = |whole: Option<String>, recorded: &str| {
        let is_whole = whole.is_some();
        json!({"is_whole": is_whole, "text": whole.as_deref().unwrap_or(recorded)})
    };
    Ok(Reply::json(&json!({
        "input": {"is_whole": true, "text": printed.input},
        "output": stream(store.output(printed), &printed.output),
        "errors": stream(store.errors(printed), &printed.errors),
    })))
}

/// The file `name` in `parent`, unless a `..` or a link takes it out of the grading `folder`.
fn path_within(folder: &Path, parent: &Path, name: &str) -> Result<PathBuf, Rejection> {
    let is_plain = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    let path = is_plain.then(|| parent.join(name).canonicalize().ok()).flatten();
    path.filter(|path| path.starts_with(folder) && path.is_file())
        .ok_or_else(|| Rejection::not_found("The grading folder has no such file."))
}

fn read_within(folder: &Path, parent: &Path, name: &str) -> Result<Vec<u8>, Rejection> {
    let path = path_within(folder, parent, name)?;
    if path.metadata().is_ok_and(|found| found.len() > MAX_BYTES) {
        let message =
            format!("This file is larger than {} MiB. It is {}.", MAX_BYTES >> 20, path.display());
        return Err(Rejection::new(StatusCode::UNPROCESSABLE_ENTITY, message));
    }
    fs::read(path).map_err(Rejection::not_found)
}
