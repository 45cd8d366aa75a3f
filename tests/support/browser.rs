//! Drives headless Chromium with a real mouse and keyboard, through its DevTools pipe.

use std::cell::{Cell, RefCell};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(40);
const FINDERS: &str = "const $ = (selector) => document.querySelector(selector);
    const $$ = (selector) => [...document.querySelectorAll(selector)];";

pub struct Browser {
    chromium: Child,
    replies: RefCell<BufReader<ChildStdout>>,
    calls: Cell<u64>,
    session: Option<Value>,
    _profile: tempfile::TempDir,
}

impl Browser {
    pub fn start() -> Browser {
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new("sh");
        // Chromium reads descriptor 3 and writes descriptor 4.
        command.args(["-c", r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh"]);
        command.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run"]);
        command.args(["--disable-background-networking", "--disable-component-update"]);
        command.args(["--disable-sync", "--remote-debugging-pipe"]);
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        if profile.path().metadata().unwrap().uid() == 0 {
            // Chromium does not start as root otherwise.
            command.arg("--no-sandbox");
        }
        let mut chromium = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = RefCell::new(BufReader::new(chromium.stdout.take().unwrap()));
        let mut browser =
            Browser { chromium, replies, calls: Cell::new(0), session: None, _profile: profile };
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": tab["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        browser.resize(1366, 768);
        browser
    }

    /// The result of a DevTools method, or null if it failed.
    pub fn call(&self, method: &str, params: Value) -> Value {
        let id = self.calls.replace(self.calls.get() + 1);
        let mut message = json!({"id": id, "method": method, "params": params});
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        let mut pipe = self.chromium.stdin.as_ref().unwrap();
        pipe.write_all(format!("{message}\0").as_bytes()).unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.borrow_mut().read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "Chromium has ended");
            let mut reply: Value = serde_json::from_slice(&bytes).unwrap();
            if reply["id"] == id {
                return reply["result"].take();
            }
        }
    }

    pub fn resize(&self, width: u32, height: u32) {
        let size =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", size);
    }

    pub fn use_a_phone(&self) {
        self.resize(390, 800);
    }

    pub fn open(&self, url: &str) {
        self.call("Page.navigate", json!({"url": url}));
        self.wait_for("document.readyState == 'complete'");
    }

    fn try_eval(&self, expression: &str) -> Value {
        let expression = format!("{{ {FINDERS} {expression} }}");
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        self.call("Runtime.evaluate", params)
    }

    /// The value of JavaScript in the page, where `$` and `$$` find elements.
    #[track_caller]
    pub fn eval(&self, expression: &str) -> Value {
        let mut reply = self.try_eval(expression);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    #[track_caller]
    pub fn wait_for(&self, condition: &str) {
        let started = Instant::now();
        while self.try_eval(&format!("Boolean({condition})"))["result"]["value"] != true {
            if started.elapsed() > PATIENCE {
                panic!("`{condition}` never held in:\n{}", self.texts("body").concat());
            }
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    #[track_caller]
    pub fn wait_for_text(&self, selector: &str, text: &str) {
        self.wait_for(&format!(
            "$$({selector:?}).some((found) => found.innerText.includes({text:?}))"
        ));
    }

    pub fn texts(&self, selector: &str) -> Vec<String> {
        let texts = self.eval(&format!("$$({selector:?}).map((found) => found.innerText.trim())"));
        serde_json::from_value(texts).unwrap()
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        self.click_times(selector, 1, || ());
    }

    /// Clicks on one spot, as in a double click, and calls `between` after each click.
    #[track_caller]
    pub fn click_times(&self, selector: &str, times: u8, between: impl Fn()) {
        self.wait_for(&format!("$({selector:?}).checkVisibility()"));
        let mut event = self.eval(&format!(
            "$({selector:?}).scrollIntoView({{block: 'center', inline: 'end'}});
             const {{x, y, width, height}} = $({selector:?}).getClientRects()[0];
             ({{x: x + width / 2, y: y + height / 2, button: 'left'}})"
        ));
        for count in 1..=times {
            for kind in ["mousePressed", "mouseReleased"] {
                (event["type"], event["clickCount"]) = (kind.into(), count.into());
                self.call("Input.dispatchMouseEvent", event.clone());
            }
            between();
        }
    }

    /// Presses keys such as `a`, `Enter` and `Ctrl+Enter`, one after another.
    pub fn press(&self, keys: &[&str]) {
        for key in keys {
            let (modifiers, key) = key.strip_prefix("Ctrl+").map_or((0, *key), |key| (2, key));
            let text = match key {
                "Enter" => "\r",
                _ if key.len() == 1 => key,
                _ => "",
            };
            for kind in ["keyDown", "keyUp"] {
                let event = json!({"type": kind, "key": key, "text": text, "modifiers": modifiers});
                self.call("Input.dispatchKeyEvent", event);
            }
        }
    }

    /// Presses the key of each letter, wherever the focus is.
    pub fn press_letters(&self, text: &str) {
        text.chars().for_each(|letter| self.press(&[&letter.to_string()]));
    }

    /// Types into the field that has the focus.
    pub fn type_text(&self, text: &str) {
        self.call("Input.insertText", json!({"text": text}));
    }

    /// Replaces the text of a field.
    #[track_caller]
    pub fn fill(&self, selector: &str, text: &str) {
        self.click(selector);
        self.eval(&format!("$({selector:?}).select()"));
        self.type_text(text);
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium shuts down, with all its processes, when its pipe closes.
        drop(self.chromium.stdin.take());
        let _ = self.chromium.wait();
    }
}
