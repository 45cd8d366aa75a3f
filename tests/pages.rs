//! What the pages hold, and what they do in headless Chromium.
#![cfg(unix)]

mod class;
mod desk;
mod tools;

use std::os::unix::fs::MetadataExt;
use std::process::Command;

use class::{REFUSES, RIGHT, TOO_LONG, desk};
use desk::Desk;
use serde_json::{Value, json};

const GRADE: &str = "grade cases class --out out";

/// What `script` returns when it runs in the page, where `$` and `$$` find elements.
fn in_browser(desk: &Desk, page: &str, script: &str) -> Value {
    let probe = format!(
        "<script>{{ const $ = (it) => document.querySelector(it);
           const $$ = (it) => [...document.querySelectorAll(it)];
           const answer = JSON.stringify((() => {{ {script} }})());
           document.documentElement.replaceChildren(`|${{answer}}|`); }}</script>"
    );
    desk.write("probed.html", desk.read(page) + &probe);
    let mut chromium = Command::new("chromium");
    chromium.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run"]);
    chromium.args(["--disable-background-networking", "--disable-component-update"]);
    chromium.args(["--disable-sync", "--window-size=500,800", "--dump-dom"]);
    // Chromium does not start as root otherwise.
    chromium.args((desk.path("").metadata().unwrap().uid() == 0).then_some("--no-sandbox"));
    chromium.arg(format!("--user-data-dir={}", desk.path("profile").display()));
    let dom = chromium.arg(desk.path("probed.html")).output().unwrap().stdout;
    let dom = String::from_utf8(dom).unwrap();
    let answer = dom.split('|').nth(1).and_then(|it| serde_json::from_str(it).ok());
    answer.unwrap_or_else(|| panic!("the script failed in:\n{dom}"))
}

#[test]
fn the_grid_sorts_and_filters() {
    if tools::lacks(&["chromium"]) {
        return;
    }
    let desk = desk(&[("class/aa.txt", TOO_LONG), ("class/bb.txt", RIGHT), ("class/cc", REFUSES)]);
    desk.run(GRADE).exits(0);
    let script = "
        const names = () => $$('#grid tbody tr:not([hidden]) a').map((it) => it.textContent).join();
        const click = (by) => ($(`[data-sort='${by}']`).click(), names());
        const set = (control, value) =>
          ($(control).value = value, $(control).dispatchEvent(new Event('input')), names());
        const suboptimal = $$('option').find((it) => it.textContent == 'suboptimal').value;
        return [
          $$('#grid tbody tr').map((row) => row.cells[2].textContent).join(''),
          click('score'), click('score'), click('0'), click('name'),
          set('input', 'B'), set('input', ''), set('select', suboptimal),
          document.documentElement.scrollWidth <= innerWidth,
        ];";
    let expected = json!([
        "≈✓N", "cc,aa,bb", "bb,aa,cc", "bb,aa,cc", "aa,bb,cc", "bb", "aa,bb,cc", "aa", true
    ]);
    assert_eq!(in_browser(&desk, "out/index.html", script), expected);
}

#[test]
fn the_player_opens_at_the_fault_and_steps_by_keyboard() {
    if tools::lacks(&["chromium"]) {
        return;
    }
    let desk = desk(&[("answers.txt", TOO_LONG)]);
    desk.run("check cases answers.txt --html page.html").exits(1);
    let script = "
        const board = (path) => $$(`[data-path=${path}] td`).map((it) => it.textContent || 0).join('');
        const state = () => [board('answer'), board('shortest'), $$('.player .marked').length];
        const press = (key, times) => {
          while (times--) $('.player button').dispatchEvent(new KeyboardEvent('keydown', {key}));
          return state();
        };
        return [$('.player output').textContent, state(), press('ArrowLeft', 3), press('ArrowRight', 9),
          document.documentElement.scrollWidth <= innerWidth];";
    let expected = json!([
        "step 2 of 7: ✗ this is where it goes wrong",
        ["283140765", "203184765", 2],
        ["283164705", "283164705", 0],
        ["123804765", "123804765", 0],
        true,
    ]);
    assert_eq!(in_browser(&desk, "page.html", script), expected);
}

#[test]
fn a_students_text_stays_text() {
    let desk = desk(&[
        ("class/<mark id=x>\"&.txt", "# easy/textbook\n<mark id=x> URLULDR\n"),
        ("class/b", "#!/bin/sh\necho '</pre></script><mark id=x>' | tee /dev/stderr\n"),
    ]);
    desk.run(&format!("{GRADE} --html out.html")).exits(0);
    let feedback = std::fs::read_dir(desk.path("out/feedback")).unwrap();
    let mut pages: Vec<_> = feedback.map(|entry| entry.unwrap().path()).collect();
    pages.extend(["out/index.html", "out.html"].map(|name| desk.path(name)));
    for path in pages {
        let page = std::fs::read_to_string(&path).unwrap();
        assert!(page.contains("&lt;mark id=x&gt;") && !page.contains("<mark id"), "{path:?}");
        assert!(!page.contains("http://") && !page.contains("https://"), "{path:?}");
        assert!(!path.file_name().unwrap().to_str().unwrap().contains(['<', '"']), "{path:?}");
    }
}

#[test]
fn feedback_holds_nothing_of_others_and_only_the_verdict_of_a_hidden_case() {
    let secret = "start: 1 0 4 2 7 3 8 5 6\nhidden: true\ndescription: secret board\n";
    let echoes = "#!/bin/sh\ntee /dev/stderr\n";
    let desk =
        desk(&[("cases/secret.yaml", secret), ("class/first", echoes), ("class/second", echoes)]);
    desk.run(GRADE).exits(0);
    let page = desk.read("out/feedback/first.html");
    assert!(page.contains("hidden case 1") && page.contains("2 8 3\n1 6 4"));
    assert!(page.contains("judge run cases . --filter easy/textbook"));
    for private in ["second", "secret", "1 0 4", "2 7 3", "21 moves"] {
        assert!(!page.contains(private), "{private}");
    }
}
