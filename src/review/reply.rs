//! What the server answers, and the headers that keep a browser from acting on students' text.

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{self, HeaderValue};
use hyper::{Response, StatusCode};
use serde::Serialize;

/// The page runs only its own scripts, and loads nothing from elsewhere.
const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// A report has its scripts inline, so a sandbox keeps them out of the review page's origin.
const REPORT_POLICY: &str = "sandbox allow-scripts allow-modals; frame-ancestors 'none'";
/// Browsers show no PDF in a sandbox.
const PDF_POLICY: &str = "default-src 'none'; frame-ancestors 'self'";
const DATA_POLICY: &str = "sandbox; default-src 'none'; frame-ancestors 'none'";

pub const HTML: &str = "text/html; charset=utf-8";
pub const TEXT: &str = "text/plain; charset=utf-8";
pub const PDF: &str = "application/pdf";

pub struct Reply(pub Response<Full<Bytes>>);

/// Why a request was not carried out, in words for the grader.
#[derive(Debug)]
pub struct Rejection {
    status: StatusCode,
    message: String,
}

impl Reply {
    fn new(media_type: &'static str, policy: &'static str, body: impl Into<Bytes>) -> Reply {
        let mut response = Response::new(Full::new(body.into()));
        for (name, value) in [
            (header::CONTENT_TYPE, media_type),
            (header::CONTENT_SECURITY_POLICY, policy),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "same-origin"),
            (header::CACHE_CONTROL, "no-store"),
        ] {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        Reply(response)
    }

    pub fn data(media_type: &'static str, body: impl Into<Bytes>) -> Reply {
        Reply::new(media_type, if media_type == PDF { PDF_POLICY } else { DATA_POLICY }, body)
    }

    pub fn json(value: &impl Serialize) -> Reply {
        Reply::data("application/json", serde_json::to_vec(value).expect("a view has a JSON form"))
    }

    pub fn page(html: &'static str) -> Reply {
        Reply::new(HTML, PAGE_POLICY, html)
    }

    pub fn report(html: Vec<u8>) -> Reply {
        Reply::new(HTML, REPORT_POLICY, html)
    }
}

impl Rejection {
    pub fn new(status: StatusCode, message: impl ToString) -> Rejection {
        Rejection { status, message: message.to_string() }
    }

    pub fn invalid(message: impl ToString) -> Rejection {
        Rejection::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn not_found(message: impl ToString) -> Rejection {
        Rejection::new(StatusCode::NOT_FOUND, message)
    }

    pub fn conflict(message: impl ToString) -> Rejection {
        Rejection::new(StatusCode::CONFLICT, message)
    }
}

impl From<anyhow::Error> for Rejection {
    fn from(error: anyhow::Error) -> Rejection {
        Rejection::new(StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}"))
    }
}

impl From<Rejection> for Reply {
    fn from(Rejection { status, message }: Rejection) -> Reply {
        let mut reply = Reply::data(TEXT, message);
        *reply.0.status_mut() = status;
        reply
    }
}
