//! Lets in only the grader's own browser.

use anyhow::{Result, anyhow};
use hyper::StatusCode;
use hyper::header::{HOST, HeaderValue, ORIGIN};
use hyper::http::request::Parts;

use super::reply::Rejection;

/// The token is the first part of every path, so the page's relative addresses all carry it, and
/// no cookie is sent to other servers on this machine.
pub struct Guard {
    token: String,
    port: u16,
}

impl Guard {
    pub fn new(port: u16) -> Result<Guard> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| anyhow!("cannot make a token: {error}"))?;
        Ok(Guard { token: format!("{:032x}", u128::from_le_bytes(bytes)), port })
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// Returns the path after the token.
    pub fn admit<'a>(&self, request: &'a Parts) -> Result<&'a str, Rejection> {
        let refuse = |why| Err(Rejection::new(StatusCode::FORBIDDEN, why));
        let hosts = Vec::from_iter(request.headers.get_all(HOST));
        if !matches!(hosts[..], [host] if self.is_own(host, "")) {
            return refuse("This server answers only to 127.0.0.1 and localhost.");
        }
        if !request.headers.get_all(ORIGIN).iter().all(|origin| self.is_own(origin, "http://")) {
            return refuse("This server takes no request from another site.");
        }
        let path = request.uri.path().strip_prefix('/').unwrap_or_default();
        match path.split_once('/') {
            // Hashes are compared in constant time.
            Some((token, rest))
                if blake3::hash(token.as_bytes()) == blake3::hash(self.token.as_bytes()) =>
            {
                Ok(rest)
            }
            _ => refuse("Open the whole address that `judge review` printed when it last started."),
        }
    }

    fn is_own(&self, value: &HeaderValue, scheme: &str) -> bool {
        ["127.0.0.1", "localhost"]
            .iter()
            .any(|host| *value == format!("{scheme}{host}:{}", self.port))
    }
}
