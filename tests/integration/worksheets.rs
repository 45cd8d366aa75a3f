//! Worksheets are made, filled in, photographed and judged.
#![cfg(feature = "documents")]

use std::io::Cursor;

use crate::support::paper::{Hand, Paper, jpeg, pages_of, scanned_pdf};
use crate::support::{Ran, SHORTEST, TEXTBOOK, Workspace, column};
use image::imageops::{flip_horizontal, rotate90, rotate180};
use image::{DynamicImage, GrayImage, ImageFormat};
use serde_json::{Value, json};

const ROSTER: &str = "Name,ID\nAnn Lee,101\nBo Chen,102\n<i>Cy</i>,103\n";
const ONE_MOVE: &str = "start: 123456708\ngoal: 123456780\n";
const UNSOLVABLE: &str = "start: 213456780\ngoal: 123456780\n";

/// A workspace with these cases and a roster, and the file that `judge worksheet` wrote.
fn printed(cases: &[(&str, &str)], flags: &str) -> (Workspace, String) {
    let workspace = Workspace::with(&[("roster.csv", ROSTER)]);
    for (id, case) in cases {
        workspace.write(&format!("cases/{id}.yaml"), case);
    }
    workspace.run(format!("worksheet cases sheets.html {flags}").trim_end()).exits(0);
    let html = workspace.read("sheets.html");
    (workspace, html)
}

/// Each board has a hexadecimal digit for each tile.
fn filled_in(html: &str, page: usize, boards: &[&str]) -> Paper {
    let mut paper = Paper::print(html, page, page as u64);
    for (grid, board) in boards.iter().enumerate() {
        let tiles = Vec::from_iter(board.chars().map(|tile| tile.to_digit(16).unwrap() as u8));
        paper.write_board(grid, &tiles, &Hand::neat(), false);
    }
    paper
}

fn textbook_steps() -> Vec<&'static str> {
    SHORTEST.split(' ').skip(1).collect()
}

fn png(picture: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn check(workspace: &Workspace, picture: Vec<u8>) -> Ran {
    workspace.write("photo.jpg", picture);
    workspace.run("check cases photo.jpg --json -")
}

fn question_kinds(submission: &Value) -> Vec<String> {
    column(submission["questions"].as_array().unwrap(), "kind")
}

/// Checks that the only case is not accepted, and that a person is asked.
#[track_caller]
fn asks(ran: &Ran, verdict: &str, message: &str) {
    ran.is(verdict).says(message);
    assert_eq!(question_kinds(&ran.submission()), ["handwriting"]);
}

/// The boards of each path in an answer key, with the start.
fn paths_in(key: &str) -> Vec<Vec<String>> {
    let board = |table: &str| {
        let cells = table.split("<td>").skip(1).map(|cell| cell.split('<').next().unwrap());
        String::from_iter(cells.map(|tile| if tile.is_empty() { "0" } else { tile }))
    };
    let boards = |path: &str| path.split("<table>").skip(1).map(board).collect();
    key.split("class=\"path\"").skip(1).map(boards).collect()
}

fn grade(workspace: &Workspace, submissions: &str) -> Vec<Value> {
    workspace.run(&format!("grade cases {submissions} --out out")).exits(0);
    workspace.json("out/results.json")["submissions"].as_array().unwrap().clone()
}

#[test]
fn a_phone_photo_at_an_angle_is_accepted_with_no_question() {
    let (workspace, html) = printed(&[("textbook", TEXTBOOK)], "");
    let photo = filled_in(&html, 0, &textbook_steps()).photograph(1500, 160.0);
    let ran = check(&workspace, photo).exits(0).is("accepted");
    assert_eq!(ran.submission()["questions"], json!([]));

    let text = workspace.run("read photo.jpg").exits(0).stdout;
    assert!(text.starts_with("2 8 3\n1 6 4\n7 0 5\n\n2 8 3\n1 0 4\n7 6 5\n\n"), "{text}");
    workspace.judge_with(&["check", "cases", "-", "--json", "-"], &text).is("accepted");
    workspace.run("check --start 283164705 --goal 123804765 --strict photo.jpg").exits(0);
}

#[test]
fn scans_are_read_in_each_format_and_either_way_round() {
    let (workspace, html) = printed(&[("near", ONE_MOVE)], "");
    let page = filled_in(&html, 0, &["123456780"]).flat();
    let transparent = image::GrayAlphaImage::from_fn(page.width(), page.height(), |x, y| {
        [0, 255 - page[(x, y)][0]].into()
    });
    let small = DynamicImage::from(image::imageops::thumbnail(&page, 736, 1040)).into_rgb8();
    let heic = heifer::encode_rgb8(736, 1040, &small, &Default::default()).unwrap();
    let mirrored = jpeg(&flip_horizontal(&rotate90(&page)));
    for file in [png(transparent), heic, mirrored, scanned_pdf(&[jpeg(&rotate180(&page))])] {
        check(&workspace, file).is("accepted");
    }
}

#[test]
fn a_photo_is_read_from_stdin_and_from_inside_a_document() {
    let (workspace, html) = printed(&[("near", ONE_MOVE)], "");
    let photo = jpeg(&filled_in(&html, 0, &["123456780"]).flat());
    workspace.write("photo.jpg", &photo);
    let mut piped = workspace.command("check cases -");
    piped.stdin(std::fs::File::open(workspace.path("photo.jpg")).unwrap());
    Ran::of(piped.output().unwrap()).exits(0).says("accepted");

    let links = br#"<Relationships><Relationship Id="p" Target="a.jpg"/></Relationships>"#;
    let body = br#"<document><t>Ann Lee</t><drawing><blip embed="p"/></drawing></document>"#;
    let parts = [
        ("word/document.xml", &body[..]),
        ("word/_rels/document.xml.rels", links),
        ("word/a.jpg", &photo),
    ];
    workspace.write("class/ann.docx", crate::support::class::zip(&parts));
    let class = grade(&workspace, "class");
    assert_eq!((&class[0]["score"], &class[0]["questions"]), (&json!(1.0), &json!([])));
}

#[test]
#[ignore = "slow"]
fn a_miscopied_tile_is_doubted_and_never_corrected() {
    let (workspace, html) = printed(&[("textbook", TEXTBOOK)], "");
    let mut steps = textbook_steps();
    steps[1] = "203184755";
    let ran = check(&workspace, jpeg(&filled_in(&html, 0, &steps).flat()));
    asks(&ran, "unreadable", "2 doubtful cells, at step 2");
    let board = &ran.result()["evidence"]["handwriting"]["boards"][1];
    assert_eq!(board["tiles"], json!([2, 0, 3, 1, 8, 4, 7, 5, 5]));
    assert_eq!(board["doubtful"], json!([7, 8]));

    let text = workspace.run("read photo.jpg").says("7 5? 5?\n").stdout;
    workspace.judge_with(&["check", "cases", "-", "--json", "-"], &text).is("unreadable");
}

#[test]
fn a_failure_that_is_read_from_handwriting_is_a_question() {
    let (workspace, html) = printed(&[("textbook", TEXTBOOK)], "");
    let mut steps = textbook_steps();
    steps.remove(2);
    asks(&check(&workspace, jpeg(&filled_in(&html, 0, &steps).flat())), "illegal-move", "step 3");
    asks(&check(&workspace, jpeg(&filled_in(&html, 0, &[]).flat())), "unreadable", "no writing");
}

#[test]
#[ignore = "slow"]
fn a_crossed_out_board_is_never_a_step() {
    let (workspace, html) = printed(&[("near", ONE_MOVE)], "");
    let strokes: [&[_]; 4] = [
        &[(0.0, 0.0), (36.0, 36.0), (36.0, 0.0), (0.0, 36.0)],
        &[(3.0, 30.0), (34.0, 8.0)],
        &[(-2.0, 18.0), (38.0, 17.0)],
        &[(-2.0, 12.1), (38.0, 11.9)],
    ];
    for stroke in strokes {
        let mut paper = filled_in(&html, 0, &["123456780"]);
        paper.draw_line(0, stroke);
        asks(&check(&workspace, jpeg(&paper.flat())), "unreadable", "step 1 looks crossed out");
    }
}

#[test]
fn the_box_says_that_no_path_exists() {
    let (workspace, html) = printed(&[("twin", UNSOLVABLE)], "");
    let marked = |boards: &[&str], corners: &[_]| {
        let mut paper = filled_in(&html, 0, boards);
        paper.draw_in_no_path_box(corners);
        check(&workspace, jpeg(&paper.flat()))
    };
    let tick = [(1.5, 3.5), (3.0, 5.5), (7.5, 0.0)];
    marked(&[], &tick).is("accepted");
    asks(&marked(&["213456708"], &tick), "unreadable", "boards are written too");
    asks(&marked(&[], &[(3.0, 3.0), (3.8, 3.5)]), "unreadable", "unclear whether the box");
}

#[test]
fn tiles_of_two_digits_are_read() {
    let case = "start: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15\ngoal: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0\n";
    let (workspace, html) = printed(&[("fifteen", case)], "");
    check(&workspace, jpeg(&filled_in(&html, 0, &["123456789abcdef0"]).flat())).is("accepted");
}

#[test]
#[ignore = "slow"]
fn a_long_path_takes_pages_and_each_must_be_there_once() {
    let case = "start: 7 2 4 5 0 6 8 3 1\ngoal: 123456780\n";
    let (workspace, html) = printed(&[("deep", case)], "--key key.html");
    assert_eq!(html.matches("<svg").count(), 2);
    let path = paths_in(&workspace.read("key.html")).remove(0);
    let steps = Vec::from_iter(path[1..].iter().map(String::as_str));
    let [first, second] = [0, 1]
        .map(|page| jpeg(&filled_in(&html, page, steps.chunks(16).nth(page).unwrap()).flat()));
    check(&workspace, scanned_pdf(&[second.clone(), first])).is("accepted");
    asks(
        &check(&workspace, second.clone()),
        "unreadable",
        "page 1 of the worksheet's 2 is missing",
    );
    asks(&check(&workspace, scanned_pdf(&[second.clone(), second])), "unreadable", "twice");
}

#[test]
fn a_worksheet_with_easier_boards_is_a_question() {
    let (workspace, html) = printed(&[("textbook", ONE_MOVE)], "");
    workspace.write("cases/textbook.yaml", TEXTBOOK);
    let ran = check(&workspace, jpeg(&filled_in(&html, 0, &["123456780"]).flat()));
    asks(&ran, "unreadable", "other boards than the case's");
}

#[test]
fn a_case_that_is_also_typed_is_a_question_that_names_the_answer() {
    let (workspace, html) = printed(&[("near", ONE_MOVE), ("textbook", TEXTBOOK)], "");
    let page = pages_of(&html, "near")[0];
    workspace.write("class/ann/photo.jpg", jpeg(&filled_in(&html, page, &["123456780"]).flat()));
    workspace.write("class/ann/near.md", "I liked this one.\n");
    workspace.write("class/ann/near.txt", "1 2 3\n4 5 6\n7 8 0\n");
    let ann = &grade(&workspace, "class")[0];
    assert_eq!(ann["results"][0]["message"], "it is answered on a worksheet, and also in near.txt");
    assert_eq!((&ann["score"], &ann["incomplete"]), (&json!(0.0), &json!(true)));
}

#[test]
fn the_key_lists_every_shortest_path() {
    let halfway_round = "start: 0 3 / 2 1\ngoal: 1 2 / 3 0\n";
    let (workspace, _) = printed(&[("a", halfway_round), ("b", TEXTBOOK)], "--key key.html");
    let key = workspace.read("key.html");
    assert!(key.contains("It has 2 shortest paths, of 6 moves."), "{key}");
    let mut paths = paths_in(&key);
    paths.sort();
    assert_eq!((paths.len(), paths[2].join(" ").as_str()), (3, SHORTEST));
    assert_ne!(paths[0], paths[1]);
}

#[test]
fn personal_boards_differ_and_are_judged_as_their_owners() {
    let flags = "--roster roster.csv --personal --key key.html";
    let (workspace, html) = printed(&[("textbook", TEXTBOOK)], flags);
    assert!(html.contains("&lt;i&gt;Cy") && !html.contains("<i>"));
    let paths = paths_in(&workspace.read("key.html"));
    // Sheets that are already printed depend on these.
    let starts = Vec::from_iter(paths.iter().map(|path| path[0].as_str()));
    assert_eq!(starts, ["203164875", "803214765", "123640875"]);
    assert!(paths.iter().all(|path| path.len() == 6));

    let anns_steps = Vec::from_iter(paths[0][1..].iter().map(String::as_str));
    let anns_page = jpeg(&filled_in(&html, 0, &anns_steps).flat());
    workspace.write("class/lee_ann.jpg", &anns_page);
    workspace.write("class/103.jpg", &anns_page);
    workspace.write("class/Bo Chen.jpg", jpeg(&filled_in(&html, 1, &anns_steps).flat()));
    let [cy, bo, ann] = &grade(&workspace, "class")[..] else { panic!("there are three") };
    assert_eq!((&ann["score"], &ann["questions"]), (&json!(1.0), &json!([])));
    assert_eq!(ann["results"][0]["start"].as_str().unwrap().replace([' ', '/'], ""), starts[0]);
    assert_eq!(cy["results"][0]["message"], "103.jpg was printed for Ann Lee (101)");
    for copier in [bo, cy] {
        assert_eq!((&copier["score"], &copier["incomplete"]), (&json!(0.0), &json!(true)));
    }

    // What the grader types is judged on the student's own board too.
    let answer = paths[1].join("\\n");
    workspace.write(
        "out/decisions.yaml",
        format!("Bo Chen:\n  cases:\n    textbook: {{answer: \"{answer}\"}}\n"),
    );
    assert_eq!(grade(&workspace, "class")[1]["score"], 1.0);
    let reported = workspace.run("report out/results.json --json -");
    assert_eq!(reported.json()["submissions"][1]["results"][0]["verdict"], "accepted");
}

#[test]
#[ignore = "slow"]
fn a_class_scan_is_sorted_by_its_codes() {
    let (workspace, html) =
        printed(&[("near", ONE_MOVE), ("textbook", TEXTBOOK)], "--roster roster.csv");
    let near = |student: usize| filled_in(&html, pages_of(&html, "near")[student], &["123456780"]);
    let mut torn = near(2);
    torn.fill([131.0, 0.0, 38.0, 30.0], 255);
    let pages = [
        filled_in(&html, pages_of(&html, "textbook")[0], &textbook_steps()).flat(),
        rotate180(&near(1).flat()),
        GrayImage::from_pixel(1470, 2079, [250].into()),
        torn.flat(),
        near(0).flat(),
    ];
    workspace.write("pile/scan.pdf", scanned_pdf(&pages.each_ref().map(jpeg)));
    for submissions in ["pile/scan.pdf", "pile"] {
        let class = grade(&workspace, submissions);
        assert_eq!(column(&class, "name"), ["Ann Lee", "Bo Chen", "scan-page-004"]);
        assert_eq!(column(&class, "score"), ["2.0", "1.0", "0.0"]);
        assert_eq!(column(&class, "incomplete"), ["false", "true", "true"]);
        assert_eq!(class[0]["id"], "101");
        assert_eq!(question_kinds(&class[1]), ["missing-page"]);
        assert!(class[2]["questions"].to_string().contains("QR code cannot be read"));
    }
}

#[test]
#[ignore = "slow"]
fn a_class_scan_may_be_longer_than_one_students_limit() {
    let (workspace, html) = printed(&[("near", ONE_MOVE)], "--roster roster.csv");
    // Damaged pages count as much as any, and are quicker.
    let mut pages = vec![b"damaged".to_vec(); 120];
    for (student, page) in [(0, 0), (1, 7), (2, 119)] {
        pages[page] = jpeg(&filled_in(&html, student, &["123456780"]).flat());
    }
    workspace.write("pile/scan.pdf", scanned_pdf(&pages));
    let scores = column(&grade(&workspace, "pile"), "score");
    assert_eq!(scores.iter().filter(|score| *score == "1.0").count(), 3);
}

#[test]
#[ignore = "slow"]
fn a_pdf_past_the_limit_is_a_question_even_beside_pages_from_a_class_scan() {
    let (workspace, html) = printed(&[("near", ONE_MOVE)], "--roster roster.csv");
    let pages = [0, 1].map(|student| jpeg(&filled_in(&html, student, &["123456780"]).flat()));
    workspace.write("pile/scan.pdf", scanned_pdf(&pages));
    workspace.write("pile/Ann Lee.pdf", scanned_pdf(&vec![b"damaged".to_vec(); 120]));
    let class = grade(&workspace, "pile");
    assert_eq!(column(&class, "name"), ["Ann Lee", "Bo Chen"]);
    assert_eq!(column(&class, "score"), ["1.0", "1.0"]);
    assert!(class[0]["questions"].to_string().contains("too much work"), "{}", class[0]);
    assert_eq!(class[1]["questions"], json!([]));
}

#[test]
#[ignore = "slow"]
fn a_bad_picture_costs_only_itself() {
    let (workspace, html) = printed(&[("near", ONE_MOVE)], "");
    let page = jpeg(&filled_in(&html, 0, &["123456780"]).flat());
    let frame = page.windows(2).position(|marker| marker == b"\xFF\xC0").unwrap();
    let mut huge = page.clone();
    huge[frame + 5..frame + 9].copy_from_slice(&[60, 0, 60, 0]);
    let files =
        [&page[..], &page[..page.len() / 2], &page[..40], &huge, b"\0\0\0\x18ftypheic junk"];
    for (student, bytes) in files.iter().enumerate() {
        workspace.write(&format!("class/s{student}.jpg"), bytes);
    }
    workspace.write("class/s5.png", png(GrayImage::new(1, 5000)));
    let class = grade(&workspace, "class");
    assert_eq!(column(&class, "score"), ["1.0", "0.0", "0.0", "0.0", "0.0", "0.0"]);
    assert!(class[1..].iter().all(|student| student["incomplete"] == true));
    assert!(class[3]["questions"].to_string().contains("64 megapixels"), "{}", class[3]);
}

#[test]
fn a_miscopy_in_step_1_is_an_illegal_move_and_a_copy_of_the_start_is_no_step() {
    let (workspace, html) = printed(&[("textbook", TEXTBOOK)], "");
    let mut steps = textbook_steps();
    steps[0] = "823104765";
    let ran = check(&workspace, jpeg(&filled_in(&html, 0, &steps).flat()));
    asks(&ran, "illegal-move", "step 1");
    assert_eq!(ran.result()["step"], 1);

    let with_start = Vec::from_iter(SHORTEST.split(' '));
    let ran = check(&workspace, jpeg(&filled_in(&html, 0, &with_start).flat())).is("accepted");
    assert_eq!(ran.result()["moves"], 5);
}

#[test]
fn a_sheet_asks_for_what_its_case_accepts() {
    for (accept, task) in [
        ("optimal", "Find a shortest path"),
        ("1.5", "at most 1.5 times as long as a shortest one"),
        ("{moves: 3}", "at most 3 moves, or else a shortest one"),
        ("any\nanswer: length", "Find a shortest path"),
        ("any", "It need not be a shortest one"),
    ] {
        let (_, html) = printed(&[("a", &format!("{TEXTBOOK}accept: {accept}\n"))], "");
        assert!(html.contains(task), "{accept}");
    }
}

#[test]
fn only_the_teacher_learns_which_case_a_sheet_is() {
    let deep = "start: 7 2 4 5 0 6 8 3 1\ngoal: 123456780\n";
    let cases = [("depth-1", ONE_MOVE), ("depth-20", deep), ("unsolvable/1", UNSOLVABLE)];
    let (workspace, html) = printed(&cases, "");
    assert!(!html.contains("depth") && !html.contains("unsolvable"));
    assert_eq!(cases.map(|(id, _)| pages_of(&html, id)), [[2, 3], [4, 5], [0, 1]]);
    let ran = workspace.run("worksheet cases sheets.html --key key.html");
    ran.says("W-39928F  unsolvable/1\n");
    assert!(workspace.read("key.html").contains("W-39928F · unsolvable/1"));

    // The headings that `judge read` prints are the text in the QR codes.
    let near = pages_of(&html, "depth-1");
    let mut ticked = filled_in(&html, pages_of(&html, "unsolvable/1")[0], &[]);
    ticked.draw_in_no_path_box(&[(1.5, 3.5), (3.0, 5.5), (7.5, 0.0)]);
    let pages = [filled_in(&html, near[0], &["123456780"]), filled_in(&html, near[1], &[]), ticked];
    workspace.write("scan.pdf", scanned_pdf(&pages.map(|page| jpeg(&page.flat()))));
    let text = workspace.run("read scan.pdf").says("# W-39928F\nno answer").stdout;
    let typed = workspace.judge_with(&["check", "cases", "-", "--json", "-"], &text);
    assert_eq!(typed.verdicts(), ["accepted", "missing", "accepted"]);
    let ran = workspace.run("check cases scan.pdf --filter depth-1 --json -").is("accepted");
    assert_eq!(ran.submission()["questions"], json!([]));
}

#[test]
fn a_sheet_from_an_earlier_release_is_still_read() {
    let (workspace, _) = printed(&[("near", ONE_MOVE), ("textbook", TEXTBOOK)], "");
    let html = include_str!("../format-1-worksheet.html");
    workspace.write("photo.jpg", jpeg(&filled_in(html, 0, &textbook_steps()).flat()));
    workspace.run("check cases photo.jpg --filter textbook --json -").is("accepted");
    let other_case = workspace.run("check cases photo.jpg --filter near --json -").is("missing");
    assert_eq!(question_kinds(&other_case.submission()), ["missing-page"]);
    workspace.write("old.html", html);
    workspace.run("worksheet cases old.html").exits(0);
}

#[test]
fn a_chinese_lab_has_chinese_sheets_that_are_read() {
    let cases = [("suite", "locale: zh\n"), ("textbook", TEXTBOOK)];
    let (workspace, html) = printed(&cases, "--key key.html");
    assert!(
        html.contains("一条最短路径") && html.contains("lang=\"zh\"") && !html.contains("Step")
    );
    assert!(workspace.read("key.html").contains("路径 1：上, 上, 左, 下, 右"));
    workspace.run("worksheet cases sheets.html --key key.html").exits(0);
    let page = jpeg(&filled_in(&html, 0, &textbook_steps()).flat());
    check(&workspace, page.clone()).is("accepted");
    let twice = "同一页交了两次：“photo.jpg 的第 1 页”和“photo.jpg 的第 2 页”";
    asks(&check(&workspace, scanned_pdf(&[page.clone(), page])), "unreadable", twice);
}

#[test]
fn what_cannot_be_printed_is_refused() {
    let (workspace, _) = printed(&[("near", ONE_MOVE)], "");
    workspace.run("worksheet cases roster.csv").exits(2).says("end its name in .html");
    assert_eq!(workspace.read("roster.csv"), ROSTER);
    workspace.run("worksheet cases a.html --key a.html").exits(2).says("choose another");
    workspace.run("worksheet cases a.html --personal").exits(2).says("--roster");
    workspace.write("twice.txt", "Ann\nBo\nAnn\n");
    workspace.run("worksheet cases a.html --roster twice.txt").exits(2).says("lists Ann twice");
    workspace
        .run("worksheet cases a.html --roster roster.csv --personal")
        .says("have the same one");
    let tiles = String::from_iter((0..25).map(|tile| format!("{tile} ")));
    workspace.write("cases/large.yaml", format!("start: {tiles}\ngoal: {tiles}\n"));
    workspace.run("worksheet cases a.html").exits(2).says("large is 5x5");
}
