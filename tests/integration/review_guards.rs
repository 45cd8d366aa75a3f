//! The review page loses no decision and misplaces none, whatever happens while the grader types.
#![cfg(unix)]

use serde_json::json;

use crate::review_page::{PICTURE, SPARE_CASE, UNREADABLE, open, scores_at};
use crate::support::Workspace;
use crate::support::browser::Browser;
use crate::support::class::{REFUSES, with_suite};
use crate::support::review::Review;

const DECISIONS: &str = "out/decisions.yaml";
const ANSWER: &str = "$('[name=answer]').value";

fn two_unreadable() -> Workspace {
    with_suite(&[SPARE_CASE, ("class/ann.txt", UNREADABLE), ("class/bob.txt", UNREADABLE)])
}

#[test]
#[ignore = "slow"]
fn an_answer_that_was_copied_from_a_replaced_photo_is_refused() {
    let workspace = with_suite(&[]);
    workspace.write("class/ann.gif", PICTURE);
    let Some((_review, browser)) = open(&workspace) else { return };
    browser.wait_for("$('#viewer img').naturalWidth == 1");
    browser.press_letters("aUULDR");

    let mut wider = PICTURE.to_vec();
    wider[6] = 2;
    workspace.write("class/ann.gif", wider);
    workspace.run("grade cases class --out out").exits(0);
    browser.wait_for_text("#notice", "ann has handed in other work");
    browser.wait_for("$('#viewer img').naturalWidth == 2");
    for keys in [&["Ctrl+Enter"][..], &["Escape", "c"]] {
        browser.press(keys);
        browser.wait_for_text("#notice", "Not saved");
    }
    assert!(!workspace.path(DECISIONS).exists());

    browser.click(".changed button");
    browser.press(&["Ctrl+Enter"]);
    browser.wait_for_text("#notice", "Saved for ann");
    assert!(workspace.read(DECISIONS).contains("UULDR"));
}

#[test]
#[ignore = "slow"]
fn news_moves_no_cursor() {
    let workspace = two_unreadable();
    let Some((review, browser)) = open(&workspace) else { return };
    browser.press_letters("p1");
    browser.click("[name=comment]");
    browser.press_letters("your ");
    browser.eval("$('[name=comment]').setSelectionRange(0, 0)");
    review.decide("bob", json!({"kind": "confirm"})).json();
    browser.wait_for_text("#left", "1 question");
    browser.press_letters("cut ");
    workspace.write(DECISIONS, workspace.read(DECISIONS) + "ann: {confirmed: true}\n");
    browser.wait_for_text("#left", "No questions");
    browser.press_letters("up ");
    assert_eq!(browser.eval("$('[name=comment]').value"), "cut up your ");
    assert_eq!(scores_at("No", &workspace, &review, &browser), ["ann 2", "bob 2"]);
}

#[test]
#[ignore = "slow"]
fn letters_after_a_save_go_to_the_next_answer_or_nowhere() {
    let workspace = two_unreadable();
    let Some((review, browser)) = open(&workspace) else { return };
    browser.press_letters("auuldr");
    browser.press(&["Ctrl+Enter"]);
    browser.press_letters("luruldr");
    browser
        .wait_for(&format!("$('#asked h2').innerText.startsWith('bob') && {ANSWER} == 'luruldr'"));
    browser.press(&["Ctrl+Enter"]);
    browser.press_letters("luruldr");
    browser.wait_for_text("#notice", "Saved for bob");
    browser.press_letters("luruldr");
    assert_eq!(scores_at("No", &workspace, &review, &browser), ["ann 3", "bob 2"]);
    assert!(workspace.read(DECISIONS).contains("luruldr"));
    assert_eq!(browser.eval("$('#redo')"), json!(null));
}

#[test]
#[ignore = "slow"]
fn what_was_undone_can_be_redone_even_after_a_reload() {
    let workspace = two_unreadable();
    let Some((review, browser)) = open(&workspace) else { return };
    browser.press_letters("p1");
    browser.press(&["Enter"]);
    browser.wait_for_text("#notice", "Saved for ann");
    browser.press(&["Escape", "u"]);
    assert_eq!(scores_at("2", &workspace, &review, &browser), ["ann 2?", "bob 2?"]);
    browser.open("about:blank");
    browser.open(&review.url);
    browser.wait_for("$('#redo')");

    review.decide("bob", json!({"kind": "confirm"})).json();
    let decisions = workspace.read(DECISIONS);
    workspace.write(DECISIONS, decisions.clone() + "ann: {scor: 3}\n");
    browser.click("#redo");
    browser.wait_for_text("#notice", "Put this right first");
    workspace.write(DECISIONS, decisions);
    browser.click("#redo");
    assert_eq!(scores_at("No", &workspace, &review, &browser), ["ann 3", "bob 2"]);
}

#[test]
#[ignore = "slow"]
fn the_second_of_two_tabs_cannot_overwrite_an_answer_unawares() {
    let workspace = two_unreadable();
    let Some((review, first)) = open(&workspace) else { return };
    let second = Browser::start();
    second.open(&review.url);
    second.fill("[name=answer]", "URLULDR");
    first.fill("[name=answer]", "UULDR");
    first.press(&["Ctrl+Enter"]);
    second.wait_for_text("#left", "1 question");
    second.press(&["Ctrl+Enter"]);
    second.wait_for_text("#notice", "Not saved");
    assert_eq!(second.eval(ANSWER), "URLULDR");
    assert_eq!(scores_at("1", &workspace, &review, &second), ["ann 3", "bob 2?"]);
    second.click(".changed button:last-child");
    assert_eq!(second.eval(ANSWER), "UULDR");
}

#[test]
#[ignore = "slow"]
fn a_double_click_confirms_one_student() {
    let workspace =
        with_suite(&[("class/ann", REFUSES), ("class/bob", REFUSES), ("class/cat", REFUSES)]);
    let Some((review, browser)) = open(&workspace) else { return };
    browser.click_times("#confirm", 2, || browser.wait_for_text("#notice", "Saved for"));
    browser.press_letters(" ");
    browser.wait_for("$('#panes').ariaBusy == 'false'");
    assert_eq!(scores_at("2", &workspace, &review, &browser), ["ann 2", "bob 2?", "cat 2?"]);
}

#[test]
#[ignore = "slow"]
fn a_draft_outlasts_a_stopped_server() {
    let workspace = two_unreadable();
    let Some((review, browser)) = open(&workspace) else { return };
    browser.press(&["j"]);
    browser.wait_for_text("#asked h2", "bob");
    browser.press_letters("aUULDR");
    let first_host = review.host.clone();
    drop(review);
    browser.press(&["Ctrl+Enter"]);
    browser.wait_for_text("#notice .bad", "Not saved. The server has stopped");
    assert_eq!(browser.eval(ANSWER), "UULDR");

    let review = Review::start(&workspace.path("out"));
    assert_eq!(review.host, first_host);
    // A new tab has nothing in this storage.
    browser.eval("sessionStorage.clear()");
    browser.open(&review.url);
    browser.wait_for(&format!("$('#asked h2').innerText.startsWith('bob') && {ANSWER} == 'UULDR'"));
    browser.press(&["Ctrl+Enter"]);
    assert_eq!(scores_at("1", &workspace, &review, &browser), ["ann 2?", "bob 3"]);
    assert_eq!(browser.eval("Object.values(localStorage)"), json!(["{}"]));
}

#[test]
#[ignore = "slow"]
fn more_points_than_a_case_is_worth_must_be_called_a_bonus() {
    let workspace = two_unreadable();
    let Some((review, browser)) = open(&workspace) else { return };
    browser.press(&["p", "3", "5", "Enter"]);
    browser
        .wait_for_text("#notice", "Not saved. 35 is more than the 1 that easy/textbook is worth");
    assert!(!workspace.path(DECISIONS).exists());
    browser.click("[name=bonus]");
    browser.click("#points .primary");
    assert_eq!(scores_at("1", &workspace, &review, &browser), ["ann 37", "bob 2?"]);
}

#[test]
#[ignore = "slow"]
fn an_answer_that_is_typed_with_no_cursor_undoes_and_confirms_nothing() {
    let workspace = two_unreadable();
    let Some((review, browser)) = open(&workspace) else { return };
    browser.click("#confirm");
    browser.wait_for_text("#notice", "Saved for ann");
    for word in ["uuldr", "cannot be solved"] {
        browser.press(&["Escape"]);
        browser.press_letters(word);
        assert_eq!(browser.eval(ANSWER), word);
        browser.press(&["Escape", "c"]);
        browser.wait_for_text("#notice", "Not confirmed");
        browser.click("#discard");
    }
    assert_eq!(scores_at("1", &workspace, &review, &browser), ["ann 2", "bob 2?"]);
}

#[test]
#[ignore = "slow"]
fn a_shared_score_keeps_comments_and_reaches_only_the_work_that_was_listed() {
    let workspace = with_suite(&[
        ("class/ann", REFUSES),
        ("class/bob", REFUSES),
        ("out/decisions.yaml", "bob: {comment: See me.}\n"),
    ]);
    let Some((review, browser)) = open(&workspace) else { return };
    browser.press_letters("ep1");
    workspace.write("class/cat", REFUSES);
    workspace.run("grade cases class --out out").exits(0);
    browser.wait_for_text("#left", "3 questions");
    browser.press(&["Enter"]);
    assert_eq!(scores_at("1", &workspace, &review, &browser), ["ann 1", "bob 1", "cat 2?"]);
    assert!(workspace.read(DECISIONS).contains("See me."));
}

#[test]
#[ignore = "slow"]
fn drafts_stay_with_their_case_when_another_is_chosen_or_it_is_renamed() {
    let workspace = two_unreadable();
    let Some((review, browser)) = open(&workspace) else { return };
    browser.press_letters("p0.5");
    browser.click("[data-key=']']");
    browser.press(&["Ctrl+Enter"]);
    assert_eq!(scores_at("1", &workspace, &review, &browser), ["ann 2.5", "bob 2?"]);

    browser.fill("[name=answer]", "UUL");
    let [old, new] = ["textbook", "renamed"].map(|name| format!("cases/easy/{name}.yaml"));
    std::fs::rename(workspace.path(&old), workspace.path(&new)).unwrap();
    workspace.write(DECISIONS, "");
    review.wait_for_reports();
    workspace.run("grade cases class --out out").exits(0);
    browser.wait_for_text("#question .card", "no longer a case.\nUUL");
}

#[test]
#[ignore = "slow"]
fn a_confirming_key_leaves_the_hot_keys_working() {
    let workspace = two_unreadable();
    let Some((review, browser)) = open(&workspace) else { return };
    browser.press(&["c"]);
    browser.wait_for_text("#notice", "Saved for ann");
    browser.press(&["u"]);
    browser.wait_for_text("#notice", "Undone for ann");
    assert_eq!(scores_at("2", &workspace, &review, &browser), ["ann 2?", "bob 2?"]);
}

#[test]
#[ignore = "slow"]
fn a_typed_note_outlasts_a_click_on_a_tile_and_a_shared_confirmation() {
    let workspace = two_unreadable();
    let Some((review, browser)) = open(&workspace) else { return };
    browser.fill("[name=answer]", "ask her");
    browser.click(".tiles [value='6']");
    assert_eq!(browser.eval(ANSWER), "ask her");
    browser.press(&["Escape", "j"]);
    browser.wait_for_text("#asked h2", "bob");
    browser.press_letters("ec");
    assert_eq!(scores_at("1", &workspace, &review, &browser), ["ann 2?", "bob 2"]);
}
