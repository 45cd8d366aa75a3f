//! What the server answers, and the headers that keep a browser from acting on students' text.

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{self, HeaderValue};
use hyper::{Response, StatusCode};
use serde::Serialize;

/// The page runs only its own scripts, and loads nothing from elsewhere.
const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// A report has its scripts inline, so it gets an origin of its own.
const REPORT_POLICY: &str = "sandbox allow-scripts allow-modals; frame-ancestors 'none'";
/// Browsers show no PDF in a sandbox.
const PDF_POLICY: &str = "default-src 'none'; frame-ancestors 'self'";
const DATA_POLICY: &str = "sandbox; default-src 'none'; frame-ancestors 'none'";

pub const HTML: &str = "text/html; charset=utf-8";
pub const TEXT: &str = "text/plain; charset=utf-8";
pub const PDF: &str = "application/pdf";

pub struct Reply {
    status: StatusCode,
    media_type: &'static str,
    policy: &'static str,
    body: Bytes,
}

/// Why a request was not carried out, in words for the grader.
#[derive(Debug)]
pub struct Rejection {
    status: StatusCode,
    pub message: String,
}

impl Reply {
    pub fn data(media_type: &'static str, body: impl Into<Bytes>) -> Reply {
        let policy = if media_type == PDF { PDF_POLICY } else { DATA_POLICY };
        Reply { status: StatusCode::OK, media_type, policy, body: body.into() }
    }

    pub fn json(value: &impl Serialize) -> Reply {
        Reply::data("application/json", serde_json::to_vec(value).expect("a view has a JSON form"))
    }

    pub fn page(html: &'static str) -> Reply {
        Reply { policy: PAGE_POLICY, ..Reply::data(HTML, html) }
    }

    pub fn report(html: Vec<u8>) -> Reply {
        Reply { policy: REPORT_POLICY, ..Reply::data(HTML, html) }
    }

    pub fn into_response(self) -> Response<Full<Bytes>> {
        let mut response = Response::new(Full::new(self.body));
        *response.status_mut() = self.status;
        let headers = [
            (header::CONTENT_TYPE, self.media_type),
            (header::CONTENT_SECURITY_POLICY, self.policy),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "same-origin"),
            (header::CACHE_CONTROL, "no-store"),
        ];
        for (name, value) in headers {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        response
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
        Reply { status, ..Reply::data(TEXT, message) }
    }
}
