//! The teacher's page of a class, in headless Chromium.
#![cfg(unix)]

use crate::support::Workspace;
use crate::support::browser::Browser;
use crate::support::class::{RIGHT, TOO_LONG, with_suite};
use crate::support::review::Review;
use crate::support::tools::lacks;
use serde_json::{Value, json};

const GRADE: &str = "grade cases class --out out";
const NAMES: &str = "#grid .scroll tbody tr:not([hidden]) th a";
/// All that Back must restore.
const VIEW: &str = "JSON.stringify([scrollY, $('#grid .scroll').scrollLeft,
    $('#grid .scroll').scrollTop, $('#cases .scroll').scrollTop, $('#grid input').value,
    $$('[aria-sort]').map((heading) => heading.textContent + heading.ariaSort),
    $$('tbody tr:not([hidden]) th').map((heading) => heading.textContent)])";

fn open(workspace: &Workspace) -> Option<Browser> {
    let browser = (!lacks(&["chromium"])).then(Browser::start)?;
    browser.open(&format!("file://{}", workspace.path("out/index.html").display()));
    Some(browser)
}

/// A graded class in which student `n` takes a detour on the cases whose number divides by `n`.
fn large_class(students: usize, cases: usize) -> Workspace {
    let case = |number| format!("- {{name: quite-a-long-name-{number:03}, start: 283164705}}\n");
    let list = format!("goal: 123804765\ncases:\n{}", String::from_iter((0..cases).map(case)));
    let workspace = Workspace::with(&[("cases/lab.yaml", &list)]);
    for student in 1..=students {
        let path = |number| if number % student == 0 { "URLULDR" } else { "UULDR" };
        let answer = |number| format!("# quite-a-long-name-{number:03}\n{}\n", path(number));
        workspace
            .write(&format!("class/pupil{student}.txt"), String::from_iter((0..cases).map(answer)));
    }
    workspace.run(GRADE).exits(0);
    workspace
}

#[test]
fn back_restores_the_sort_the_filter_and_the_place_from_disk_and_from_the_server() {
    let workspace = large_class(90, 80);
    let Some(browser) = open(&workspace) else { return };
    let review = Review::start(&workspace.path("out"));
    review.wait_for_reports();
    let on_disk = format!("file://{}", workspace.path("out/index.html").display());
    for url in [on_disk, format!("{}index.html", review.url)] {
        browser.open(&url);
        // With this listener, the browser cannot keep the live page for Back.
        browser.eval("addEventListener('unload', () => {})");
        browser.click("#cases [data-sort=case]");
        browser.eval("$('#cases .scroll').scrollTop = 300");
        browser.fill("#grid input", "pupil");
        (0..2).for_each(|_| browser.click("#grid [data-sort=score]"));
        browser.eval("$('#grid .scroll').scrollTop = 1e6");
        let cell = "#grid tbody tr:last-child td:last-child a";
        browser.wait_for(&format!("$('{cell}')"));
        browser.eval(&format!("$('{cell}').scrollIntoView({{block: 'center', inline: 'end'}})"));
        let view = browser.eval(VIEW);
        let places: Value = serde_json::from_str(view.as_str().unwrap()).unwrap();
        assert!((0..4).all(|place| places[place].as_f64() > Some(0.0)), "{view}");
        browser.click(cell);
        browser.wait_for("document.title == 'pupil1'");
        browser.eval("history.back()");
        browser.wait_for(&format!("{VIEW} == {view}"));
    }
}

#[test]
fn a_case_leads_to_the_students_who_failed_it_and_to_their_evidence() {
    let workspace = large_class(4, 5);
    let Some(browser) = open(&workspace) else { return };
    browser.fill("#grid input", "nobody");
    browser.click("#cases tr[data-case='3'] a");
    assert_eq!(browser.texts(NAMES), ["pupil1", "pupil3"]);
    browser.click("#grid tbody tr:nth-child(3) td:nth-child(6) a");
    browser.wait_for_text("details:target summary", "quite-a-long-name-003");
    assert_eq!(browser.eval("document.title"), "pupil3");
    browser.eval("history.back()");
    browser.wait_for_text("#grid output", "2 of 4 shown");
    browser.eval("history.back()");
    browser.wait_for_text("#grid output", "0 of 4 shown");
}

#[test]
fn names_are_sorted_and_found_whatever_their_accents_order_and_punctuation() {
    let names = ["Ann Lee", "Émile O'Brien", "Eve", "Łukasz", "s9", "s10", "Zed"];
    let workspace = with_suite(&[]);
    names.iter().for_each(|name| drop(workspace.write(&format!("class/{name}.txt"), RIGHT)));
    workspace.run(GRADE).exits(0);
    let grades = workspace.read("out/grades.csv");
    assert!(grades.find("Émile") < grades.find("Eve"), "{grades}");
    let Some(browser) = open(&workspace) else { return };
    assert_eq!(browser.texts(NAMES), names);
    browser.click("#grid [data-sort=name]");
    assert_eq!(browser.texts(NAMES), Vec::from_iter(names.into_iter().rev()));
    for (typed, found) in [("Lee, Ann", 0), ("lee，a.", 0), ("O’Brien, Emile", 1), ("obrien", 1)]
    {
        browser.fill("#grid input", typed);
        assert_eq!(browser.texts(NAMES), [names[found]], "{typed}");
    }
}

#[test]
fn every_printed_page_of_the_grid_names_its_cases() {
    let workspace = large_class(150, 20);
    let Some(browser) = open(&workspace).filter(|_| !lacks(&["pdftotext"])) else { return };
    let printed = browser.call("Page.printToPDF", json!({}));
    workspace.write("page.base64", printed["data"].as_str().unwrap());
    let text = workspace.shell("base64 -d page.base64 | pdftotext -raw - -").exits(0).stdout;
    let pages = Vec::from_iter(text.split('\u{C}').filter(|page| page.contains('✓')));
    assert!(pages.len() >= 3, "{text}");
    for page in pages {
        assert!(page.contains("name-000") && page.contains("name-019"), "{page}");
    }
}

#[test]
fn a_verdict_and_its_diagnosis_are_one_fault() {
    let workspace = large_class(7, 20);
    let codes = |student: &Value| student["diagnoses"].as_array().unwrap().len();
    let students = crate::support::class::students(&workspace);
    assert!(students.iter().all(|student| codes(student) == 1));
    workspace.write("class/few.txt", TOO_LONG.replace("easy/textbook", "quite-a-long-name-000"));
    workspace.run(GRADE).says("Commonest faults: suboptimal (8: 7 overestimates), missing (1)\n");
    let Some(browser) = open(&workspace) else { return };
    assert_eq!(browser.texts(".bars th"), ["suboptimal\n7 overestimates", "missing"]);
}
