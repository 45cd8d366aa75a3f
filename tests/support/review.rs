//! Runs `judge review`, and speaks plain HTTP to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

pub struct Review {
    server: Child,
    pub url: String,
    /// Such as `127.0.0.1:4000`.
    pub host: String,
    pub token: String,
}

#[derive(Debug)]
pub struct HttpReply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Review {
    /// It is started in another folder than the one that the class was graded in.
    pub fn start(folder: &Path) -> Review {
        let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
        command.arg("review").arg(folder).arg("--no-open").current_dir(std::env::temp_dir());
        let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let parts = Vec::from_iter(url.split('/').map(str::to_owned));
        Review { server, host: parts[2].clone(), token: parts[3].clone(), url }
    }

    /// Sends a request line and headers as they are.
    pub fn send(&self, head: &str, body: &str) -> HttpReply {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(format!("{head}\r\nConnection: close\r\n\r\n{body}").as_bytes()).unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        HttpReply { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub fn head(&self, method: &str, path: &str) -> String {
        format!("{method} /{}/{path} HTTP/1.1\r\nHost: {}", self.token, self.host)
    }

    pub fn get(&self, path: &str) -> HttpReply {
        self.send(&self.head("GET", path), "")
    }

    pub fn post(&self, path: &str, value: Value) -> HttpReply {
        let body = value.to_string();
        self.send(&format!("{}\r\nContent-Length: {}", self.head("POST", path), body.len()), &body)
    }

    /// A request to decide about the student as they are now.
    pub fn change(&self, student: &str, action: Value) -> Value {
        let revision = self.get(&format!("students/{student}")).json()["revision"].take();
        json!([{"student": student, "revision": revision, "action": action}])
    }

    pub fn decide(&self, student: &str, action: Value) -> HttpReply {
        self.post("decide", self.change(student, action))
    }

    #[track_caller]
    pub fn wait_for_status(&self, holds: impl Fn(&Value) -> bool) -> Value {
        let started = Instant::now();
        loop {
            let status = self.get("status").json();
            if holds(&status) {
                return status;
            }
            assert!(started.elapsed() < Duration::from_secs(40), "{status}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    #[track_caller]
    pub fn wait_for_reports(&self) {
        self.wait_for_status(|status| status["is_reported"] == true);
    }
}

impl HttpReply {
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }
}

impl Drop for Review {
    fn drop(&mut self) {
        self.server.kill().unwrap();
        self.server.wait().unwrap();
    }
}
