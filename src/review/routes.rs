//! What each address does. Only files of the grading folder are served.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use encoding_rs::UTF_8;
use hyper::{Method, StatusCode};
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tile_documents::document;

use super::reply::{PDF, Rejection, Reply, TEXT};
use super::session::ReviewSession;
use super::views;
use crate::grade::copies::WorkCopies;
use crate::grade::folder::{EVIDENCE, FEEDBACK, INDEX, outputs_in};
use crate::record::CaseResult;
use crate::report::html;

const CSS: &str = "text/css; charset=utf-8";

macro_rules! scripts {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const SCRIPTS: &[(&str, &str)] = scripts![
    "answer.js",
    "api.js",
    "board-editor.js",
    "boards.js",
    "choices.js",
    "decided.js",
    "dom.js",
    "evidence.js",
    "handwriting.js",
    "keys.js",
    "main.js",
    "override.js",
    "points.js",
    "question.js",
    "queue.js",
    "text-view.js",
    "work.js"
];

#[derive(Deserialize)]
struct TypedAnswer {
    student: Option<String>,
    case: String,
    text: String,
}

#[derive(Deserialize)]
struct OverrideText {
    yaml: String,
}

/// `path` is what follows the token.
pub fn route(
    session: &ReviewSession,
    method: &Method,
    path: &str,
    body: &[u8],
) -> Result<Reply, Rejection> {
    let path = percent_decode_str(path).decode_utf8().map_err(Rejection::invalid)?;
    let parts = Vec::from_iter(path.splitn(3, '/'));
    match (method, &parts[..]) {
        (&Method::GET, [""]) => Ok(Reply::page(include_str!("page/index.html"))),
        (&Method::GET, ["page.css"]) => Ok(Reply::data(CSS, html::STYLE)),
        (&Method::GET, ["review.css"]) => Ok(Reply::data(CSS, include_str!("page/review.css"))),
        (&Method::GET, ["scripts", name]) => script(name),

        (&Method::GET, ["status"]) => Ok(Reply::json(&session.status())),
        (&Method::GET, ["queue"]) => Ok(Reply::json(&views::queue(&session.current()))),
        (&Method::GET, ["students", student]) => {
            let class = session.current();
            Ok(Reply::json(&views::work(&session.path, &class, class.find(student)?)))
        }
        (&Method::GET, [view @ ("files" | "texts" | "pictures"), student, name]) => {
            session.current().find(student)?;
            match *view {
                "files" => handed_in(&session.path, student, name),
                "texts" => text_of(&session.path, student, name),
                _pictures => picture_in(&session.path, student, name),
            }
        }
        #[cfg(feature = "documents")]
        (&Method::GET, ["grids", student, board_and_case]) => {
            let (board, case) = board_and_case.split_once('/').unwrap_or_default();
            let (board, class) = (board.parse().map_err(Rejection::invalid)?, session.current());
            written_grid(&session.path, student, class.result(student, case)?, board)
        }
        (&Method::GET, ["outputs", student, case]) => {
            let class = session.current();
            output(&session.path, class.result(student, case)?)
        }
        (&Method::GET, ["trees", student, case]) => {
            let class = session.current();
            let figure =
                html::search_figure::tree(&class.result(student, case)?.evidence.search.tree);
            Ok(Reply::data("image/svg+xml", figure.into_string()))
        }
        (&Method::GET, [INDEX] | [FEEDBACK | EVIDENCE, _]) => report(&session.path, &path),

        (&Method::POST, ["decide"]) => Ok(Reply::json(&session.decide(parse(body)?)?)),
        (&Method::POST, ["check"]) => {
            let TypedAnswer { student, case, text } = parse(body)?;
            Ok(Reply::json(&session.current().judge_typed(student.as_deref(), &case, &text)?))
        }
        (&Method::POST, ["try", student]) => {
            let OverrideText { yaml } = parse(body)?;
            Ok(Reply::json(&session.try_override(student, yaml)?))
        }
        (&Method::POST, ["run", student]) => Ok(Reply::json(&session.run_afresh(student)?)),
        _ => Err(Rejection::not_found("There is nothing at this address.")),
    }
}

fn script(name: &str) -> Result<Reply, Rejection> {
    let (_, text) = SCRIPTS
        .iter()
        .find(|(known, _)| *known == name)
        .ok_or_else(|| Rejection::not_found("There is no such script."))?;
    Ok(Reply::data("text/javascript; charset=utf-8", *text))
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Rejection> {
    serde_json::from_slice(body).map_err(Rejection::invalid)
}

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
