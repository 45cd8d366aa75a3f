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
use tile_core::parallel::lock;

use super::class::file_stamp;
use super::reply::{PDF, Rejection, Reply, TEXT};
use super::session::ReviewSession;
use super::views;
use crate::documents::{self, DocumentFormat};
use crate::grade::copies::WorkCopies;
use crate::grade::folder::{EVIDENCE, FEEDBACK, INDEX, outputs_in};
use crate::record::CaseResult;
use crate::report::html;
use crate::texts::Locale;

const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

/// The files that the page loads. A script is served at its path in `src`, so that its imports lead
/// to the same files in both places.
const PAGE_FILES: [(&str, &str, &str); 16] = [
    ("page.css", CSS, html::STYLE),
    ("review.css", CSS, include_str!("page/review.css")),
    ("report/html/elements.js", SCRIPT, html::ELEMENTS_SCRIPT),
    ("report/html/names.js", SCRIPT, html::NAMES_SCRIPT),
    ("review/page/actions.js", SCRIPT, include_str!("page/actions.js")),
    ("review/page/answer.js", SCRIPT, include_str!("page/answer.js")),
    ("review/page/handwriting.js", SCRIPT, include_str!("page/handwriting.js")),
    ("review/page/keys.js", SCRIPT, include_str!("page/keys.js")),
    ("review/page/main.js", SCRIPT, include_str!("page/main.js")),
    ("review/page/marking.js", SCRIPT, include_str!("page/marking.js")),
    ("review/page/parts.js", SCRIPT, include_str!("page/parts.js")),
    ("review/page/question.js", SCRIPT, include_str!("page/question.js")),
    ("review/page/state.js", SCRIPT, include_str!("page/state.js")),
    ("review/page/tools.js", SCRIPT, include_str!("page/tools.js")),
    ("review/page/drawing.js", SCRIPT, include_str!("page/drawing.js")),
    ("review/page/work.js", SCRIPT, include_str!("page/work.js")),
];

const MAX_BYTES: u64 = 64 << 20;

/// What a browser may show as it is, by the bytes at an offset. All else, HTML and SVG too, is text.
const SIGNATURES: [(usize, &[u8], &str); 5] = [
    (0, b"\x89PNG\r\n", "image/png"),
    (0, b"\xFF\xD8\xFF", "image/jpeg"),
    (0, b"GIF8", "image/gif"),
    (8, b"WEBPVP8", "image/webp"),
    (0, b"%PDF-", PDF),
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
    let read_work = |student, name| read(&work_file(session, student, name)?);
    match (method, &parts[..]) {
        (&Method::GET, [""]) => Ok(Reply::page(include_str!("page/index.html"))),
        (&Method::GET, ["status"]) => Ok(Reply::json(&session.status())),
        (&Method::GET, ["queue"]) => {
            Ok(Reply::json(&views::queue(&session.path, &session.current())))
        }
        (&Method::GET, ["students", student]) => {
            let class = session.current();
            Ok(Reply::json(&views::work(&session.path, &class, class.find(student)?)))
        }
        (&Method::GET, ["files", student, name]) => Ok(by_signature(read_work(student, name)?)),
        (&Method::GET, ["texts", student, name]) => {
            let (text, pictures) = text_and_pictures(name, read_work(student, name)?)?;
            Ok(Reply::json(&json!({"text": text, "pictures": pictures.len()})))
        }
        (&Method::GET, ["turns", student, name]) => {
            Ok(Reply::json(&documents::turns_to_upright(&read_work(student, name)?)))
        }
        (&Method::GET, ["pictures", student, index_and_name]) => {
            let (index, name) = numbered(index_and_name)?;
            let (_, pictures) = text_and_pictures(name, read_work(student, name)?)?;
            let missing = Rejection::not_found("The document has no such picture.");
            Ok(by_signature(pictures.get(index).ok_or(missing)?.to_vec()))
        }
        (&Method::GET, ["grids", student, board_and_case]) => {
            let (board, case) = numbered(board_and_case)?;
            written_grid(session, student, case, board)
        }
        (&Method::GET, ["outputs", student, case]) => {
            output(&session.path, session.current().result(student, case)?)
        }
        (&Method::GET, ["trees", student, case]) => {
            let class = session.current();
            let figure =
                html::tree::tree(&class.result(student, case)?.evidence.search.tree, Locale::En);
            Ok(Reply::data("image/svg+xml", figure.into_string()))
        }
        (&Method::GET, [INDEX] | [FEEDBACK | EVIDENCE, _]) => {
            Ok(Reply::report(read(&path_within(&session.path, &session.path, &path)?)?))
        }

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

        _ => match PAGE_FILES.iter().find(|(name, ..)| method == Method::GET && *name == path) {
            Some(&(_, media_type, text)) => Ok(Reply::data(media_type, text)),
            None => Err(Rejection::not_found("There is nothing at this address.")),
        },
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Rejection> {
    serde_json::from_slice(body).map_err(Rejection::invalid)
}

/// Splits a part of an address such as `2/report.docx`.
fn numbered(address: &str) -> Result<(usize, &str), Rejection> {
    let (number, rest) = address.split_once('/').unwrap_or_default();
    Ok((number.parse().map_err(Rejection::not_found)?, rest))
}

type Picture = Arc<[u8]>;

/// Returns the text that a result's line refers to, and the pictures inside a document.
fn text_and_pictures(name: &str, bytes: Vec<u8>) -> Result<(String, Vec<Picture>), Rejection> {
    let Some(format) = DocumentFormat::of_file(name, &bytes) else {
        return Ok((UTF_8.decode(&bytes).0.into_owned(), Vec::new()));
    };
    let document = documents::read(bytes, format, UTF_8).map_err(Rejection::invalid)?;
    let pictures = document.figures.into_iter().filter_map(|figure| figure.file);
    Ok((document.text, pictures.collect()))
}

fn by_signature(bytes: Vec<u8>) -> Reply {
    let has_signature = |(offset, signature, _): &&(usize, &[u8], &str)| {
        bytes.get(*offset..).is_some_and(|rest| rest.starts_with(signature))
    };
    let media_type = SIGNATURES.iter().find(has_signature).map_or(TEXT, |(.., found)| found);
    Reply::data(media_type, bytes)
}

/// The photo of one of the boards that were read on a worksheet, upright.
fn written_grid(
    session: &ReviewSession,
    student: &str,
    case: &str,
    board: usize,
) -> Result<Reply, Rejection> {
    let handwriting =
        session.current().result(student, case)?.as_handed_in().evidence.handwriting.clone();
    let board = handwriting.and_then(|handwriting| handwriting.boards.into_iter().nth(board));
    let board = board.ok_or_else(|| Rejection::not_found("No such board was read."))?;
    let path = work_file(session, student, &board.file)?;
    let source = (path.clone(), board.page, file_stamp(&path));
    let mut last_read = lock(&session.last_grids);
    if last_read.0 != source {
        *last_read = (source, documents::grid_pngs(&path, board.page));
    }
    // Several pages may have this step.
    let candidates = last_read.1.iter().filter(|(grid, _)| grid.step == board.step);
    let (_, png) = candidates
        .max_by_key(|(grid, _)| grid.cells.iter().map(|cell| &cell.tile).eq(&board.tiles))
        .ok_or_else(|| Rejection::not_found("The file no longer shows this board."))?;
    Ok(Reply::data("image/png", png.clone()))
}

/// What a run was given and printed. Line numbers hold only in a stream that `is_whole`.
fn output(folder: &Path, result: &CaseResult) -> Result<Reply, Rejection> {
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

/// The copy of one of a student's files.
fn work_file(session: &ReviewSession, student: &str, name: &str) -> Result<PathBuf, Rejection> {
    session.current().find(student)?;
    path_within(&session.path, &WorkCopies::of(&session.path).folder(student), name)
}

/// The file `name` in `parent`, unless a `..` or a link takes it out of the grading `folder`.
fn path_within(folder: &Path, parent: &Path, name: &str) -> Result<PathBuf, Rejection> {
    let is_plain = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    let path = is_plain.then(|| parent.join(name).canonicalize().ok()).flatten();
    path.filter(|path| path.starts_with(folder) && path.is_file())
        .ok_or_else(|| Rejection::not_found("The grading folder has no such file."))
}

fn read(path: &Path) -> Result<Vec<u8>, Rejection> {
    if path.metadata().is_ok_and(|found| found.len() > MAX_BYTES) {
        let message =
            format!("This file is larger than {} MiB. It is {}.", MAX_BYTES >> 20, path.display());
        return Err(Rejection::new(StatusCode::UNPROCESSABLE_ENTITY, message));
    }
    fs::read(path).map_err(Rejection::not_found)
}
