//! Listens on the loopback address, lets in only the grader's own browser, and hands its requests to
//! the routes.

use std::convert::Infallible;
use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use http_body_util::{BodyExt, Limited};
use hyper::body::{Body, Incoming};
use hyper::header::{HOST, HeaderValue, ORIGIN};
use hyper::http::request::Parts;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};

use super::reply::{Rejection, Reply};
use super::routes;
use super::session::ReviewSession;
use crate::grade::folder::STATE;

const MAX_BODY_BYTES: usize = 1 << 20;
const MAX_HEAD_BYTES: usize = 64 << 10;
/// The wait after a failure to accept, which passes as other connections close.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

pub struct ReviewServer {
    listener: TcpListener,
    guard: Guard,
    session: ReviewSession,
}

impl ReviewServer {
    /// With port 0, the system chooses one.
    pub fn bind(session: ReviewSession, port: u16) -> Result<ReviewServer> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
        listener.set_nonblocking(true)?;
        let guard = Guard::new(listener.local_addr()?.port())?;
        Ok(ReviewServer { listener, guard, session })
    }

    pub fn url(&self) -> String {
        self.guard.url()
    }

    /// Writes a private page that leads to the URL. Other users could read the token in a browser's
    /// command line.
    pub fn write_launcher(&self) -> io::Result<PathBuf> {
        let folder = self.session.path.join(STATE);
        let mut draft = tempfile::NamedTempFile::new_in(&folder)?;
        write!(
            draft,
            r#"<!DOCTYPE html><meta http-equiv="refresh" content="0; url={}">"#,
            self.url()
        )?;
        let path = folder.join("open-review.html");
        draft.persist(&path)?;
        Ok(path)
    }

    /// Serves until the process is ended.
    pub fn serve(self) -> io::Result<Infallible> {
        let ReviewServer { listener, guard, session } = self;
        let (guard, session) = (Arc::new(guard), Arc::new(session));
        let follower = Arc::clone(&session);
        std::thread::Builder::new().spawn(move || follower.follow_decisions())?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            loop {
                let Ok((stream, _)) = listener.accept().await else {
                    tokio::time::sleep(ACCEPT_PAUSE).await;
                    continue;
                };
                let (guard, session) = (Arc::clone(&guard), Arc::clone(&session));
                let service = service_fn(move |request| {
                    let answer = answer(Arc::clone(&guard), Arc::clone(&session), request);
                    async {
                        Ok::<_, Infallible>(
                            answer.await.unwrap_or_else(Reply::from).into_response(),
                        )
                    }
                });
                let mut http = http1::Builder::new();
                http.timer(TokioTimer::new()).max_buf_size(MAX_HEAD_BYTES);
                tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
            }
        })
    }
}

async fn answer(
    guard: Arc<Guard>,
    session: Arc<ReviewSession>,
    request: Request<Incoming>,
) -> Result<Reply, Rejection> {
    let (head, body) = request.into_parts();
    let path = guard.admit(&head)?.to_owned();
    let too_large = || {
        let message = format!("A request may hold {} MiB at most.", MAX_BODY_BYTES >> 20);
        Rejection::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    };
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large());
    }
    let body = Limited::new(body, MAX_BODY_BYTES).collect().await.map_err(|_| too_large())?;
    let route = move || routes::route(&session, &head.method, &path, &body.to_bytes());
    tokio::task::spawn_blocking(route).await.map_err(anyhow::Error::from)?
}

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
