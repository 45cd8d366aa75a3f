//! Listens on the loopback address, lets in only the grader's own browser, and hands its requests to
//! the routes.

use std::convert::Infallible;
use std::fs;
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
    port: u16,
    /// The first part of every path. So the page's relative addresses all carry it, and no cookie is
    /// sent to other servers on this machine.
    token: String,
    session: ReviewSession,
}

impl ReviewServer {
    /// With no `port`, it takes the folder's last one if that is free. A browser keeps the grader's
    /// drafts for one port only.
    pub fn bind(session: ReviewSession, port: Option<u16>) -> Result<ReviewServer> {
        let listen = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let port_file = session.path.join(STATE).join("review-port");
        let last_port = fs::read_to_string(&port_file).ok().and_then(|text| text.parse().ok());
        let listener = match port {
            Some(port) => listen(port).with_context(|| {
                format!("cannot listen on port {port}; choose another with --port")
            })?,
            None => listen(last_port.unwrap_or(0)).or_else(|_| listen(0))?,
        };
        let port = listener.local_addr()?.port();
        fs::write(&port_file, port.to_string())
            .with_context(|| format!("cannot write {}", port_file.display()))?;
        listener.set_nonblocking(true)?;
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| anyhow!("cannot make a token: {error}"))?;
        let token = format!("{:032x}", u128::from_le_bytes(bytes));
        Ok(ReviewServer { port, listener, token, session })
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// Writes a private page that leads to the URL. Other users could read the token in a browser's
    /// command line.
    pub fn write_launcher(&self) -> io::Result<PathBuf> {
        let folder = self.session.path.join(STATE);
        let mut draft = tempfile::NamedTempFile::new_in(&folder)?;
        let url = self.url();
        write!(draft, r#"<!DOCTYPE html><meta http-equiv="refresh" content="0; url={url}">"#)?;
        let path = folder.join("open-review.html");
        draft.persist(&path)?;
        Ok(path)
    }

    /// Serves until the process is ended.
    pub fn serve(self) -> io::Result<Infallible> {
        let server = Arc::new(self);
        let follower = Arc::clone(&server);
        std::thread::Builder::new().spawn(move || follower.session.follow_decisions())?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(server.listener.try_clone()?)?;
            loop {
                let Ok((stream, _)) = listener.accept().await else {
                    tokio::time::sleep(ACCEPT_PAUSE).await;
                    continue;
                };
                let server = Arc::clone(&server);
                let service = service_fn(move |request| {
                    let reply = Arc::clone(&server).answer(request);
                    async { io::Result::Ok(reply.await.unwrap_or_else(Reply::from).0) }
                });
                let mut http = http1::Builder::new();
                http.timer(TokioTimer::new()).max_buf_size(MAX_HEAD_BYTES);
                tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
            }
        })
    }

    async fn answer(self: Arc<Self>, request: Request<Incoming>) -> Result<Reply, Rejection> {
        let (head, body) = request.into_parts();
        let path = self.admit(&head).map_err(|why| Rejection::new(StatusCode::FORBIDDEN, why))?;
        let too_large = || {
            let message = format!("A request may hold {} MiB at most.", MAX_BODY_BYTES >> 20);
            Rejection::new(StatusCode::PAYLOAD_TOO_LARGE, message)
        };
        if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
            return Err(too_large());
        }
        let body = Limited::new(body, MAX_BODY_BYTES).collect().await.map_err(|_| too_large())?;
        let route = move || routes::route(&self.session, &head.method, &path, &body.to_bytes());
        tokio::task::spawn_blocking(route).await.map_err(anyhow::Error::from)?
    }

    /// Returns the path after the token, or why the request is not the grader's.
    fn admit(&self, request: &Parts) -> Result<String, &'static str> {
        let names_this_server = |value: &HeaderValue, scheme: &str| {
            let mut hosts = ["127.0.0.1", "localhost"].iter();
            hosts.any(|host| *value == format!("{scheme}{host}:{}", self.port))
        };
        let hosts = Vec::from_iter(request.headers.get_all(HOST));
        if !matches!(hosts[..], [host] if names_this_server(host, "")) {
            return Err("This server answers only to 127.0.0.1 and localhost.");
        }
        if !request.headers.get_all(ORIGIN).iter().all(|it| names_this_server(it, "http://")) {
            return Err("This server takes no request from another site.");
        }
        // Hashes are compared in constant time.
        let hash = |token: &str| blake3::hash(token.as_bytes());
        match request.uri.path().strip_prefix('/').and_then(|path| path.split_once('/')) {
            Some((token, rest)) if hash(token) == hash(&self.token) => Ok(rest.to_owned()),
            _ => Err("Open the whole address that `judge review` printed when it last started. \
                      What you typed and did not save is kept there."),
        }
    }
}
