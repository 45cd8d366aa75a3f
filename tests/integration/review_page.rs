//! The review page in headless Chromium, with the real server.
#![cfg(unix)]

use crate::support::Workspace;
use crate::support::browser::Browser;
use crate::support::class::{REFUSES, RIGHT, scores, with_suite};
use crate::support::review::Review;
use crate::support::tools::lacks;
use serde_json::json;

pub const UNREADABLE: &str = "# textbook\nsee my drawing\n# swapped\nno answer\n# spare\nULDR\n";
/// A student who solves this case is not also asked about for solving none.
pub const SPARE_CASE: (&str, &str) = ("cases/spare.yaml", "start: 283104765\npoints: 0\n");
/// A GIF of one pixel.
pub const PICTURE: &[u8] =
    b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";

pub fn open(workspace: &Workspace) -> Option<(Review, Browser)> {
    if lacks(&["chromium"]) {
        return None;
    }
    workspace.write("class/zed.txt", RIGHT);
    workspace.run("grade cases class --out out").exits(0);
    let (review, browser) = (Review::start(&workspace.path("out")), Browser::start());
    browser.open(&review.url);
    browser.wait_for("$('#confirm') && $('#panes').ariaBusy == 'false'");
    Some((review, browser))
}

/// The scores in the reports, once so many questions are left.
#[track_caller]
pub fn scores_at(
    left: &str,
    workspace: &Workspace,
    review: &Review,
    browser: &Browser,
) -> Vec<String> {
    browser.wait_for(&format!("$('#left').textContent.startsWith('{left} question')"));
    review.wait_for_reports();
    scores(workspace).into_iter().filter(|score| !score.starts_with("zed")).collect()
}

#[test]
#[ignore = "slow"]
fn questions_are_settled_and_undone_by_keyboard_alone() {
    let workspace = with_suite(&[
        SPARE_CASE,
        ("class/ann.txt", UNREADABLE),
        ("class/bob.txt", UNREADABLE),
        ("class/cat", REFUSES),
    ]);
    let Some((review, browser)) = open(&workspace) else { return };
    assert_eq!(
        browser.texts("#groups h2"),
        ["Unreadable answer (2)", "Solves hardly any board (1)"]
    );
    browser.wait_for_text("#viewer .cited", "see my drawing");

    browser.press(&["a"]);
    browser.type_text("UUL");
    browser.wait_for_text(".live", "not-at-goal");
    browser.type_text("DR");
    browser.wait_for_text(".live", "accepted");
    browser.press(&["Ctrl+Enter"]);
    browser.wait_for_text("#notice", "Saved for ann");

    browser.press(&["Escape", "p", "0", ".", "5", "Enter"]);
    browser.wait_for_text("#notice", "Saved for bob");
    browser.press(&["Escape", "c"]);
    assert_eq!(scores_at("No", &workspace, &review, &browser), ["ann 3", "bob 2.5", "cat 2"]);

    browser.wait_for_text("#notice", "Saved for cat");
    browser.press(&["u", "u"]);
    assert_eq!(scores_at("2", &workspace, &review, &browser), ["ann 3", "bob 2?", "cat 2?"]);
    browser.wait_for_text("#asked h2", "bob");
    browser.press(&["j"]);
    browser.wait_for_text("#asked h2", "cat");
}

#[test]
#[ignore = "slow"]
fn a_path_is_copied_from_a_photo_by_clicking_tiles_on_a_phone() {
    let workspace = with_suite(&[]);
    workspace.write("class/ann.gif", PICTURE);
    let Some((review, browser)) = open(&workspace) else { return };
    browser.use_a_phone();
    browser.wait_for("$('#viewer img').naturalWidth == 1");
    let click = |tiles: &[u8]| {
        tiles.iter().for_each(|tile| browser.click(&format!(".tiles [value='{tile}']")))
    };
    click(&[6, 2]);
    browser.wait_for_text(".live", "illegal-move");
    browser.press(&["Backspace", "ArrowUp"]);
    click(&[2, 1, 8]);
    browser.wait_for_text(".live", "accepted");
    assert_eq!(browser.texts(".path caption").len(), 6);
    assert_eq!(browser.eval("document.documentElement.scrollWidth <= innerWidth"), true);
    browser.click("#answer .primary");

    browser.wait_for("$('[name=case]').value == 'hard/swapped'");
    browser.fill("[name=answer]", "no answer");
    browser.click("#answer .primary");
    assert_eq!(scores_at("No", &workspace, &review, &browser), ["ann 3"]);
}

#[test]
#[ignore = "slow"]
fn one_decision_serves_everyone_with_its_cause_and_can_be_taken_back_later() {
    let workspace = with_suite(&[
        SPARE_CASE,
        ("class/ann", REFUSES),
        ("class/bob", REFUSES),
        ("class/cat.txt", UNREADABLE),
    ]);
    let Some((review, browser)) = open(&workspace) else { return };
    browser.click("#groups a[href^='#ann']");
    browser.click("#everyone-alike");
    browser.click("[data-key=p]");
    browser.fill("[name=points]", "1");
    browser.fill("[name=comment]", "It never searches.");
    browser.click("#points .primary");
    assert_eq!(scores_at("1", &workspace, &review, &browser), ["ann 1", "bob 1", "cat 2?"]);
    assert_eq!(workspace.read("out/grades.csv").matches("It never searches.").count(), 2);

    drop(review);
    browser.wait_for_text("#problems", "The server has stopped");
    let review = Review::start(&workspace.path("out"));
    browser.open(&review.url);
    browser.click("#groups a[href='#bob']");
    browser.click(".decided button");
    assert_eq!(scores_at("2", &workspace, &review, &browser), ["ann 1", "bob 2?", "cat 2?"]);
}

#[test]
#[ignore = "slow"]
fn an_override_is_tried_and_then_saved() {
    let program = "#!/bin/sh\n[ \"$2\" = 283164705 ] && echo UULDR || echo no answer\n";
    let workspace = with_suite(&[("class/ann", program)]);
    let Some((review, browser)) = open(&workspace) else { return };
    browser.fill("[name=override]", "input: {args: [solve, '{start_digits}']}");
    browser.press(&["Ctrl+Enter"]);
    browser.wait_for_text(".trial", "it scores 3 of 3");
    assert_eq!(scores(&workspace)[0], "ann 2?");
    browser.press(&["Escape", "s"]);
    assert_eq!(scores_at("No", &workspace, &review, &browser), ["ann 3"]);
}

#[test]
#[ignore = "slow"]
fn an_edit_by_hand_appears_and_spares_what_is_being_typed() {
    let workspace =
        with_suite(&[SPARE_CASE, ("class/ann.txt", UNREADABLE), ("class/bob", REFUSES)]);
    let Some((_review, browser)) = open(&workspace) else { return };
    browser.fill("[name=answer]", "UUL");
    workspace.write("out/decisions.yaml", "ann: {comment: By hand}\nbob: {confirmed: true}\n");
    browser.wait_for_text(".decided", "By hand");
    assert_eq!(
        browser.eval("[$('#left').textContent, $('[name=answer]').value]"),
        json!(["1 question left", "UUL"])
    );
}

#[test]
#[ignore = "slow"]
fn one_key_keeps_a_decision_that_was_set_aside() {
    let workspace = with_suite(&[
        ("class/ann.txt", RIGHT),
        ("out/decisions.yaml", "ann: {score: 1, work: old}"),
    ]);
    let Some((review, browser)) = open(&workspace) else { return };
    assert_eq!(scores(&workspace)[0], "ann 3?");
    browser.press(&["y"]);
    assert_eq!(scores_at("No", &workspace, &review, &browser), ["ann 1"]);
}

#[test]
#[ignore = "slow"]
fn a_students_names_and_files_stay_text() {
    let markup = "<mark id=x><img src=x onerror=\"document.title='run'\">";
    let workspace = with_suite(&[
        ("class/<mark id=x>#?%/<mark id=x>/#?%.svg", &format!("<svg>{markup}</svg>")),
        ("class/<mark id=x>#?%/page.svg", markup),
        ("class/other/answers.txt", RIGHT),
    ]);
    let Some((_review, browser)) = open(&workspace) else { return };
    browser.wait_for_text("#viewer", &format!("<svg>{markup}"));
    browser.press(&["f"]);
    browser.wait_for_text(".file-bar", "page.svg");
    browser.wait_for_text("#viewer", markup);
    assert!(browser.texts("#asked h2")[0].contains("<mark id=x>#?%"));
    assert_eq!(
        browser.eval("[$$('mark, img, svg').length, document.title]"),
        json!([0, "1 question left"])
    );
}

#[test]
#[ignore = "slow"]
#[cfg(feature = "documents")]
fn a_word_file_is_shown_as_its_text_and_pictures() {
    let body = r#"<w:document xmlns:w="w" xmlns:a="a" xmlns:r="r"><w:body>
        <w:p><w:r><w:t>My work is below.</w:t></w:r></w:p>
        <w:p><w:r><w:drawing><a:blip r:embed="photo"/></w:drawing></w:r></w:p></w:body></w:document>"#;
    let links = r#"<Relationships><Relationship Id="photo" Target="media/a.gif"/></Relationships>"#;
    let parts = [
        ("word/document.xml", body.as_bytes()),
        ("word/_rels/document.xml.rels", links.as_bytes()),
        ("word/media/a.gif", PICTURE),
    ];
    let workspace = with_suite(&[]);
    workspace.write("class/ann.docx", crate::support::class::zip(&parts));
    let Some((_review, browser)) = open(&workspace) else { return };
    browser.wait_for_text("#viewer li", "My work is below.");
    browser.wait_for("$('#viewer img').naturalWidth == 1");
}

#[test]
#[ignore = "slow"]
fn the_file_to_run_is_chosen_beside_its_source() {
    let solves = "#!/bin/sh\nread row; [ \"$row\" = '2 8 3' ] && echo UULDR || echo no answer\n";
    let workspace =
        with_suite(&[("class/ann/a", REFUSES), ("class/ann/b", solves), ("class/bob.txt", RIGHT)]);
    let Some((review, browser)) = open(&workspace) else { return };
    browser.click(".tree li:nth-child(2) button");
    browser.wait_for_text("#viewer", "UULDR");
    browser.press(&["m"]);
    assert_eq!(scores_at("No", &workspace, &review, &browser), ["ann 3", "bob 3"]);
}

#[test]
#[ignore = "slow"]
fn one_of_several_answers_is_chosen_for_a_case_or_for_all() {
    let both = "moves: URLULDR\nmoves: UULDR\n";
    let sheet = format!("# textbook\n{both}# swapped\nno answer\n# spare\nULDR\n");
    let workspace = with_suite(&[SPARE_CASE, ("class/ann.txt", &sheet), ("class/bob.txt", &sheet)]);
    let Some((review, browser)) = open(&workspace) else { return };
    browser.wait_for_text(".choices", "Take the last");
    let saved = ["moves of the blank: U R L U L D R", "moves of the blank: U U L D R"];
    assert_eq!(browser.texts(".choices pre"), saved);
    assert_eq!(browser.texts(".choices .badge"), ["suboptimal", "accepted"]);
    browser.press(&["1"]);
    browser.wait_for_text("#notice", "Saved for ann");
    browser.wait_for_text(".choices", "Take the last");
    browser.press(&["4"]);
    assert_eq!(scores_at("No", &workspace, &review, &browser), ["ann 2.5", "bob 3"]);
}

#[test]
#[ignore = "slow"]
fn one_key_accepts_the_only_reading_of_an_unreadable_answer() {
    let sheet = "# textbook\nmoves: URLULDR (wrong)\n# swapped\nno answer\n# spare\nULDR\n";
    let workspace = with_suite(&[SPARE_CASE, ("class/ann.txt", sheet)]);
    let Some((review, browser)) = open(&workspace) else { return };
    browser.wait_for_text(".choices", "Take the answer on line 2");
    assert_eq!(browser.texts(".choices li").len(), 1);
    assert_eq!(browser.texts(".choices .badge"), ["suboptimal"]);
    browser.press(&["1"]);
    assert_eq!(scores_at("No", &workspace, &review, &browser), ["ann 2.5"]);
}

#[test]
#[ignore = "slow"]
fn shared_points_for_open_cases_spare_those_that_another_student_got_right() {
    let workspace = with_suite(&[
        SPARE_CASE,
        ("class/ann.txt", "# textbook\nU\n# swapped\nU\n# spare\nU\n"),
        ("class/bob.txt", "# textbook\nU\n# swapped\nno answer\n# spare\nU\n"),
    ]);
    let Some((review, browser)) = open(&workspace) else { return };
    browser.press(&["e", "p", "0"]);
    browser.eval(
        "$('[name=scope]').value = 'cases'; $('[name=scope]').dispatchEvent(new Event('change'))",
    );
    browser.press(&["Enter"]);
    browser.wait_for_text("#notice", "Saved for 2 students");
    assert_eq!(scores_at("1", &workspace, &review, &browser), ["ann 0", "bob 2?"]);
}

#[test]
#[ignore = "slow"]
fn a_long_output_is_shown_whole() {
    let program = "#!/bin/sh\nyes searching | head -n 60\necho no answer\n";
    let workspace = with_suite(&[("class/ann", program)]);
    let Some((_review, browser)) = open(&workspace) else { return };
    browser.wait_for("$$('#viewer li').length == 61");
}

#[test]
#[ignore = "slow"]
fn a_proposed_override_is_accepted_and_a_candidate_is_chosen() {
    if lacks(&["python3"]) {
        return;
    }
    let solver = |main: &str| format!("{}\n{main}\n", crate::support::habits::SOLVER);
    let reads_both = "tiles = numbers(sys.stdin.read())\nshow(solve(tiles[:9], tiles[9:]))";
    let workspace = with_suite(&[
        SPARE_CASE,
        ("class/ann.py", &solver(crate::support::habit("digits").main)),
        ("class/bob/a.py", &solver("print('to do')")),
        ("class/bob/b.py", &solver(reads_both)),
    ]);
    let Some((review, browser)) = open(&workspace) else { return };
    browser.wait_for_text(".choices", "Accept this override: 3 of 3");
    assert_eq!(browser.texts("#groups a small")[0], "0 → 3/3");
    let [asked, choice] = ["#asked", ".choices"].map(|part| browser.texts(part).concat());
    assert!(choice.contains("the start as digits") && !(asked + &choice).contains('{'), "{choice}");
    browser.click(".choices summary");
    browser.wait_for_text(".choices", "{start_digits}");
    browser.press(&["1"]);
    browser.wait_for_text(".choices", "Accept a.py: 0 of 3");
    browser.press(&["Escape"]);
    browser.wait_for_text(".choices li:first-child", "Accept b.py: 3 of 3");
    browser.press(&["1"]);
    assert_eq!(scores_at("No", &workspace, &review, &browser), ["ann 3", "bob 3"]);
    workspace.run("grade cases class --out out").exits(0);
    assert_eq!(scores(&workspace), ["ann 3", "bob 3", "zed 3"]);
}

#[test]
#[ignore = "slow"]
fn shared_points_for_one_case_reach_only_those_whose_question_is_about_that_case() {
    let workspace = with_suite(&[
        SPARE_CASE,
        ("class/ann.txt", "# textbook\nU\n# swapped\nU\n# spare\nU\n"),
        ("class/bob.txt", "# textbook\nU\n# swapped\nno answer\n# spare\nU\n"),
        ("class/cat.txt", "# textbook\nU\n# swapped\nU\n# spare\nL\n"),
    ]);
    let Some((review, browser)) = open(&workspace) else { return };
    browser.press(&["e", "]", "p", "1"]);
    browser.eval(
        "$('[name=scope]').value = 'case'; $('[name=scope]').dispatchEvent(new Event('change'))",
    );
    browser.press(&["Enter"]);
    browser.wait_for_text("#notice", "Saved for 2 students. It does not fit 1 other.");
    assert_eq!(scores_at("3", &workspace, &review, &browser), ["ann 1?", "bob 2?", "cat 1?"]);
}

#[test]
#[ignore = "slow"]
fn a_shared_score_spares_a_student_whose_verdicts_earn_more() {
    let workspace = with_suite(&[
        SPARE_CASE,
        ("class/ann.txt", "# textbook\nU\n# swapped\nU\n# spare\nU\n"),
        ("class/bob.txt", "# textbook\nU\n# swapped\nno answer\n# spare\nU\n"),
    ]);
    let Some((review, browser)) = open(&workspace) else { return };
    browser.press(&["e", "p", "0", "Enter"]);
    browser.wait_for_text("#notice", "Saved for ann. It does not fit 1 other.");
    assert_eq!(scores_at("1", &workspace, &review, &browser), ["ann 0", "bob 2?"]);
}

#[test]
#[ignore = "slow"]
fn a_student_is_found_by_typing_and_the_search_can_be_left() {
    let workspace =
        with_suite(&[("class/Bo Ek.txt", UNREADABLE), ("class/Zoë Lee.txt", UNREADABLE)]);
    let Some((_review, browser)) = open(&workspace) else { return };
    browser.press(&["/", "Enter"]);
    browser.press_letters("lee, zoe");
    assert_eq!(browser.texts("#asked h2 , #found a span")[0], "Zoë Lee");
    assert!(browser.texts("#asked h2")[0].starts_with("Bo Ek"));
    browser.press(&["Enter"]);
    browser.wait_for_text("#asked h2", "Zoë Lee");
    browser.press(&["/", "x", "Escape", "?"]);
    browser.wait_for_text("#keys", "Find a student");
    assert_eq!(browser.eval("$('#queue input').value"), "");
}

#[test]
#[ignore = "slow"]
fn the_queue_keeps_its_order_and_shows_progress_and_local_times() {
    let workspace = with_suite(&[
        SPARE_CASE,
        ("class/ann.txt", UNREADABLE),
        ("class/bob", REFUSES),
        ("class/cat", REFUSES),
        ("class/dan", REFUSES),
        ("out/decisions.yaml", "dan: {confirmed: true, time: 2027-01-04T23:30:00Z}"),
    ]);
    let Some((_review, browser)) = open(&workspace) else { return };
    browser.call("Emulation.setTimezoneOverride", json!({"timezoneId": "Asia/Tokyo"}));
    let order = || browser.texts("#groups a > span").join(" ");
    assert_eq!(order(), "ann bob cat dan");
    browser.press(&["j"]);
    browser.wait_for_text("#asked h2", "bob");
    browser.press(&["c"]);
    browser.wait_for_text("#progress", "2 of 4 students settled");
    assert_eq!(order(), "ann cat bob dan");
    browser.click("#groups a[href='#dan']");
    browser.wait_for_text(".decided small", "8:30");
}

#[test]
#[ignore = "slow"]
fn a_misspelt_heading_is_settled_by_typing_its_answer_unless_there_is_another() {
    let misspelt = "# easy/textbook\nUULDR\n# zwoppt\nno answer\n";
    let workspace = with_suite(&[
        ("class/ann.txt", misspelt),
        ("class/bob.txt", &format!("{misspelt}# correction\nULDR\n")),
    ]);
    let Some((review, browser)) = open(&workspace) else { return };
    browser.press(&["a"]);
    for student in ["ann", "bob"] {
        browser.press_letters("no answer");
        browser.press(&["Ctrl+Enter"]);
        browser.wait_for_text("#notice", &format!("Saved for {student}"));
    }
    assert_eq!(scores_at("1", &workspace, &review, &browser), ["ann 3", "bob 3?"]);
}

#[test]
#[ignore = "slow"]
#[cfg(feature = "documents")]
fn a_sideways_worksheet_is_upright_and_its_doubtful_cells_are_settled_by_taps() {
    use crate::support::paper::{Hand, Paper, jpeg};
    let workspace = with_suite(&[]);
    workspace.run("worksheet cases sheets.html --filter easy").exits(0);
    let mut paper = Paper::print(&workspace.read("sheets.html"), 0, 0);
    // The 8 is miscopied as a second 2.
    paper.write_board(0, &[2, 2, 3, 1, 0, 4, 7, 6, 5], &Hand::neat(), false);
    workspace.write("class/ann.jpg", jpeg(&image::imageops::rotate90(&paper.flat())));
    let Some((_review, browser)) = open(&workspace) else { return };
    browser.use_a_phone();
    browser.click("#groups section:nth-child(2) a");
    assert_eq!(browser.eval("$('#progress progress').position"), 0);
    browser.wait_for("$('#viewer img').style.rotate == '270deg'");
    let top = |part: &str| format!("$('{part}').offsetTop");
    assert_eq!(browser.eval(&format!("{} < {}", top("#work"), top("#confirm"))), true);

    browser.wait_for_text(".live", "2 cells in doubt");
    browser.click(".keypad [data-key='2']");
    browser.click(".keypad [data-key='2']");
    browser.wait_for_text(".live", "illegal-move step 1");
    browser.click(".read button:nth-child(2)");
    browser.press(&["8"]);
    browser.wait_for_text(".live", "not-at-goal");
    browser.press(&["Enter"]);
    browser.wait_for_text("#notice", "Saved for ann");

    // The same tiles in another hand have another crop.
    browser.press(&["Escape", "[", "h"]);
    let crop =
        "$('.written img').decode().then(() => { const canvas = document.createElement('canvas');
        canvas.getContext('2d').drawImage($('.written img'), 0, 0); return canvas.toDataURL(); })";
    browser.wait_for("$('.written img')");
    let first_crop = browser.eval(crop);
    let mut paper = Paper::print(&workspace.read("sheets.html"), 0, 1);
    paper.write_board(0, &[2, 2, 3, 1, 0, 4, 7, 6, 5], &Hand::neat(), false);
    workspace.write("class/ann.jpg", jpeg(&paper.flat()));
    workspace.run("grade cases class --out out").exits(0);
    browser.wait_for_text(".changed", "other work");
    assert_ne!(browser.eval(crop), first_crop);
}

/// Opens the review of a class whose suite has these further keys, at its first question.
fn open_for_marking(workspace: &Workspace, keys: &str) -> Option<(Review, Browser)> {
    if lacks(&["chromium"]) {
        return None;
    }
    workspace.write("cases/suite.yaml", format!("goal: 123804765\n{keys}"));
    workspace.run("grade cases class --out out").exits(0);
    let (review, browser) = (Review::start(&workspace.path("out")), Browser::start());
    browser.open(&review.url);
    browser.wait_for("$('.marking') && $('#panes').ariaBusy == 'false'");
    Some((review, browser))
}

#[test]
#[ignore = "slow"]
fn one_item_is_marked_for_the_whole_class_beside_each_report() {
    let workspace = with_suite(&[]);
    for name in ["ann", "bob", "cat"] {
        workspace.write(&format!("class/{name}/answers.txt"), RIGHT);
        workspace.write(&format!("class/{name}/{name}-report.md"), format!("Written by {name}."));
        workspace.write(&format!("class/{name}/{name}.tex"), format!("Typeset by {name}."));
    }
    let rubric = "rubric: {report: 5, essay: 20}";
    let Some((review, browser)) = open_for_marking(&workspace, rubric) else { return };
    let press = |keys: &[&str], notice: &str| {
        browser.press(keys);
        browser.wait_for_text("#notice", notice);
        browser.wait_for("$('#panes').ariaBusy == 'false'");
    };
    browser.wait_for_text("#viewer", "Written by ann");
    browser.press(&["w"]);
    browser.type_text("No <b>table</b>");
    press(&["Escape", "4"], "ann: 4 for report");

    browser.wait_for_text("#viewer", "Written by bob");
    browser.press(&["f"]);
    browser.wait_for_text("#viewer", "Typeset by bob");
    press(&["A", "Enter"], "bob: 4 for report");
    browser.wait_for_text("#viewer", "Typeset by cat");
    press(&["2", ".", "5", "Enter"], "cat: 2.5 for report");

    browser.wait_for_text("#viewer", "Written by ann");
    press(&["1", "5", "Enter"], "ann: 15 for essay");
    press(&["0"], "bob: 0 for essay");
    press(&["u"], "Undone for bob");
    press(&["="], "bob: 20 for essay");
    press(&["7"], "cat: 7 for essay");
    assert_eq!(scores_at("No", &workspace, &review, &browser), ["ann 22", "bob 27", "cat 12.5"]);
    assert!(workspace.read("out/feedback/bob.html").contains("No &lt;b&gt;table"));

    browser.click("#groups a[href='#ann']");
    browser.wait_for_text(".marking .digits [aria-pressed=true]", "4");
    press(&["3"], "ann: 3 for report");
    // The rest of a fraction that is typed slowly marks nobody.
    press(&[".", "5", "Enter"], "A digit by itself is a whole mark");
    assert_eq!(scores_at("No", &workspace, &review, &browser)[0], "ann 21");
    assert!(workspace.read("out/feedback/ann.html").contains("No &lt;b&gt;table"));
}

#[test]
#[ignore = "slow"]
fn days_late_are_set_or_waived_with_one_key() {
    let workspace = with_suite(&[
        ("class/ann_LATE_101_5001_a.txt", RIGHT),
        ("class/bob_LATE_102_5002_a.txt", RIGHT),
    ]);
    let late = "late: {due: 2027-03-01, per_day: 0.25}";
    let Some((review, browser)) = open_for_marking(&workspace, late) else { return };
    browser.press(&["2"]);
    browser.wait_for_text("#notice", "Saved for ann");
    browser.wait_for("$('#panes').ariaBusy == 'false'");
    browser.press(&["0"]);
    assert_eq!(scores_at("No", &workspace, &review, &browser), ["ann (101) 1.5", "bob (102) 3"]);
}

#[test]
#[ignore = "slow"]
fn an_unmarked_rubric_does_not_keep_a_confirmation_from_being_shared() {
    let workspace = with_suite(&[("class/ann", REFUSES), ("class/bob", REFUSES)]);
    workspace.write("cases/suite.yaml", "goal: 123804765\nrubric: {report: 5}");
    let Some((review, browser)) = open(&workspace) else { return };
    browser.press(&["e"]);
    browser.wait_for("$('#everyone-alike').checked");
    browser.press(&["c"]);
    browser.wait_for_text("#notice", "Saved for 2 students");
    assert_eq!(scores_at("3", &workspace, &review, &browser), ["ann 2?", "bob 2?"]);
    assert_eq!(browser.texts("#groups h2"), ["To be marked (3)", "Decided (2)"]);
}
