//! Listens on the loopback address, and hands each admitted request to the routes.

use std::convert::Infallible;
use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use http_body_util::{BodyExt, Limited};
use hyper::body::{Body, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};

use super::guard::Guard;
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
