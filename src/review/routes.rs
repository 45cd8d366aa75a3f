//! What each address does.

use hyper::Method;
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::reply::{Rejection, Reply};
use super::session::ReviewSession;
use super::{files, queue_view, work_view};
use crate::grade::folder::{EVIDENCE, FEEDBACK, INDEX};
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
        (&Method::GET, ["queue"]) => Ok(Reply::json(&queue_view::of(&session.current()))),
        (&Method::GET, ["students", student]) => {
            let class = session.current();
            Ok(Reply::json(&work_view::of(&session.path, &class, class.find(student)?)))
        }
        (&Method::GET, [view @ ("files" | "texts" | "pictures"), student, name]) => {
            session.current().find(student)?;
            match *view {
                "files" => files::handed_in(&session.path, student, name),
                "texts" => files::text_of(&session.path, student, name),
                _pictures => files::picture_in(&session.path, student, name),
            }
        }
        #[cfg(feature = "documents")]
        (&Method::GET, ["grids", student, board_and_case]) => {
            let (board, case) = board_and_case.split_once('/').unwrap_or_default();
            let (board, class) = (board.parse().map_err(Rejection::invalid)?, session.current());
            files::written_grid(&session.path, student, class.result(student, case)?, board)
        }
        (&Method::GET, ["outputs", student, case]) => {
            let class = session.current();
            files::output(&session.path, class.result(student, case)?)
        }
        (&Method::GET, ["trees", student, case]) => {
            let class = session.current();
            let figure =
                html::search_figure::tree(&class.result(student, case)?.evidence.search.tree);
            Ok(Reply::data("image/svg+xml", figure.into_string()))
        }
        (&Method::GET, [INDEX] | [FEEDBACK | EVIDENCE, _]) => files::report(&session.path, &path),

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
