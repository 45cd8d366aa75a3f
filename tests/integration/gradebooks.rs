//! Scores reach the right rows of each kind of gradebook, and an upload changes nothing else.
#![cfg(unix)]

use std::io::Read;

use serde_json::json;

use crate::support::class::{RIGHT, TOO_LONG, with_suite, workbook};
use crate::support::review::Review;
use crate::support::{Ran, Workspace};

const GRADE: &str = "grade cases class --out out --gradebook book";
const MOODLE: &str = "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,\
                      Last modified (submission),Last modified (grade),Feedback comments\n";

/// A class in which the first name's work earns 3, and the others' 2.5.
fn class(names: &[&str]) -> Workspace {
    let workspace = with_suite(&[]);
    for (number, name) in names.iter().enumerate() {
        workspace.write(&format!("class/{name}"), if number == 0 { RIGHT } else { TOO_LONG });
    }
    workspace
}

/// `book` has each cell that should be filled in between `«` and `»`, and such a cell is empty when
/// the book is given. What should be left out is between `‹` and `›`. Nothing else may change.
#[track_caller]
fn fills(workspace: &Workspace, book: &str, flags: &[&str]) -> Ran {
    let without = |marks: [char; 2]| book.split(marks).step_by(2).collect::<String>();
    workspace.write("book", without(['«', '»']).replace(['‹', '›'], ""));
    let ran = workspace.judge(&[&Vec::from_iter(GRADE.split(' ')), flags].concat()).exits(0);
    let expected = without(['‹', '›']).replace(['«', '»'], "");
    assert_eq!(workspace.read("out/gradebook.csv"), expected, "{}", ran.stdout);
    ran
}

fn moodle_class(names: &[&str]) -> Workspace {
    let paths =
        Vec::from_iter(names.iter().map(|name| format!("{name}_assignsubmission_file/a.txt")));
    class(&Vec::from_iter(paths.iter().map(String::as_str)))
}

/// The names in the feedback zip, each with its page.
fn feedback(workspace: &Workspace) -> Vec<(String, String)> {
    let file = std::fs::File::open(workspace.path("out/moodle-feedback.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(file).unwrap();
    let count = zip.len();
    let read = |index| {
        let (mut entry, mut page) = (zip.by_index(index).unwrap(), String::new());
        entry.read_to_string(&mut page).unwrap();
        (String::from_utf8(entry.name_raw().to_vec()).unwrap(), page)
    };
    (0..count).map(read).collect()
}

#[test]
fn a_canvas_upload_has_only_this_assignment_and_the_rows_with_a_score() {
    let workspace = class(&["guest_12_9002_a.txt", "ones_11_9001_a.txt", "scans_15_9003_a.dat"]);
    let book = "\u{FEFF}Student;ID;Section;‹Quiz (7);›Lab 1 (8)\r\n    Points Possible;;;‹5,00;›6,00\r\n\
                \"One, S\";11;\"A\";‹4,00;›«2,5»\r\n‹\r\nAbsent, S;14;A;1,00;3\r\n›‹Scan, S;15;A;;\r\n›";
    fills(&workspace, book, &["--column", "Lab 1", "--scale=no"])
        .says("No row in the gradebook: guest (12)")
        .says("with no submission: Absent, S")
        .says("incomplete: scans (15)");
    workspace.run(GRADE).exits(2).says("--column");
    workspace.run(&format!("{GRADE} --column Exam")).exits(2).says("Lab 1 (8)");
    let book = book.replace("2,5", "5").replace("‹Scan, S;15;A;;\r\n›", "Scan, S;15;A;‹;›«0»\r\n");
    fills(&workspace, &book, &["--column", "Lab 1", "--scale", "--enter-incomplete"])
        .says("Entered, but needs a person: scans (15)");
    let report = ["report", "out/results.json", "--out", "again", "--gradebook", "book"];
    workspace
        .judge(&[&report[..], &["--column", "Lab 1", "--scale", "--enter-incomplete"]].concat());
    assert_eq!(workspace.read("again/gradebook.csv"), workspace.read("out/gradebook.csv"));
}

#[test]
fn canvas_may_split_names_and_name_totals_after_grading_periods() {
    let book = "LastName,FirstName,ID,SIS User ID,Section,‹Notes,›Lab (7)‹,Current Score (2026)›\n\
                ‹,,,,,,Manual Posting,\n›    Punkte,,,,,‹,›3.00‹,(schreibgeschützt)›\n\
                Lee,Ann,11,12,A,‹ill,›«3»‹,0.00›\nWu,Bo,12,11,A,‹,›«2.5»‹,0.00›\n‹Ng,Cy,14,13,A,,,0.00\n›";
    let workspace = class(&["leeann_11_91_a.txt", "wubo_12_92_a.txt", "ngcy_19_93_a.txt"]);
    fills(&workspace, book, &[]).says("No row in the gradebook: ngcy (19)");
}

#[test]
fn canvas_gets_neither_the_teachers_column_of_groups_nor_a_score_that_it_would_drop() {
    let workspace = class(&["team_1_11_91_a.txt", "team_2_13_92_a.txt"]);
    let book = "Student,ID,‹Team,›Section,Lab (7)\n    Points Possible,,‹,›,3\n\
                Ann,11,‹Team 1,›A,«3»\nBo,12,‹Team 1,›A,«3»\nCy,13,‹Team 2,›A,«2.5»\n‹Di,14,Team 2,A,N/A›";
    let warnings = fills(&workspace, book, &[]).stderr;
    assert!(warnings.contains("N/A") && warnings.contains("entered: Di in team_2\n"), "{warnings}");
    let book = "Student,ID,Section,Lab (7)\nAnn,11,A,«3»\n‹Bo,12,A,\n›Cy,13,A,«2.5»\n";
    fills(&workspace, book, &[]).says("add a column `Group`");
}

#[test]
fn no_gradebook_is_written_until_it_is_said_what_another_maximum_means() {
    let workspace = moodle_class(&["A_1", "B_2"]);
    let books = [
        "Student,ID,Section,Lab (7)\n    Points Possible,,,6\nA,5,x,«3»\n",
        "Identifier,Full name,Grade,Maximum grade\nParticipant 1,A,«3»,6.00\n",
        "Identifier,Full name,Grade,Scale\nParticipant 1,A,«3»,\"0\n3\n6\"\n",
        "Last Name,First Name,Username,L [Total Pts: 6 Score] |7\nA,,a,«3»\n",
        "Username,Last Name,L Points Grade <Numeric MaxPoints:6>,End-of-Line Indicator\n#a,A,«3»,#\n",
        "Name,Score,Out of\nA,«3»,6\n",
        "Name,Score\nPoints Possible,6\nA,«3»\n",
        "Name,Lab 1 [6]\nA,«3»\n",
        "Name,Lab 1 (6 pts)\nA,«3»\n",
    ];
    for book in books {
        for command in [GRADE, "report out/results.json --out out --gradebook book"] {
            fills(&workspace, book, &["--scale=no"]);
            workspace.run(command).exits(0).says("add --scale to").says("--scale=no");
            assert!(!workspace.path("out/gradebook.csv").exists(), "{book}");
            assert!(workspace.path("out/grades.csv").exists());
            assert_eq!(feedback(&workspace)[0].0, "A_1_assignsubmission_file/feedback.html");
        }
        workspace.run("grade --scale cases class --out out --gradebook book").exits(0);
        assert_eq!(workspace.read("out/gradebook.csv"), book.replace("«3»", "6"));
    }
    fills(&workspace, "Name,Lab 6\nA,«3»\n", &["--scale=no"]);
    fills(&workspace, "Name,Lab (6)\nA,«3»\n", &[]);
}

#[test]
fn review_scales_or_withholds_the_gradebook_as_the_class_was_graded() {
    for (flag, expected) in [(" --scale", Some("2")), (" --scale=no", Some("1")), ("", None)] {
        let workspace = class(&["a.txt", "b.txt"]);
        workspace.write("book", "Name,Lab [6]\na,\n");
        workspace.run(&format!("{GRADE}{flag}")).exits(0);
        let review = Review::start(&workspace.path("out"));
        let answer = json!({"kind": "answer", "case": "hard/swapped", "text": "UU"});
        review.decide("a", answer).json();
        review.wait_for_reports();
        let written = std::fs::read_to_string(workspace.path("out/gradebook.csv")).ok();
        assert_eq!(written, expected.map(|score| format!("Name,Lab [6]\na,{score}\n")));
    }
}

#[test]
fn a_moodle_worksheet_gets_grades_and_comments_in_any_language() {
    let workspace = moodle_class(&["S_71", "S_72"]);
    workspace.write("o.yaml", "72: {comment: 'Close, but long.'}");
    let rows = "Osallistuja 72,S,x,«5»,6,Kyllä,-,\"maanantai 2. maaliskuuta 2026, 09.15\",«\"Close, but long.\"»\n\
                Osallistuja 71,S,x,«6»,6,Kyllä,-,-,\n";
    let heading =
        "Tunniste,Koko nimi,Tila,Arvosana,Enintään,Voi muuttaa,Muokattu,Arvioitu,Palaute\n";
    fills(&workspace, &format!("{heading}{rows}"), &["--overrides", "o.yaml", "--scale"]);
    let without = "Identifier,Full name,Grade\nParticipant 72,S,«2.5»\n";
    fills(&workspace, without, &["--overrides", "o.yaml"]).says("no column for comments");
}

#[test]
fn what_moodle_would_drop_is_a_warning() {
    let workspace = moodle_class(&["A_1", "B_2"]);
    let rows = "Participant 1,A,x,«3»,2.50,Yes,-,-,\nParticipant 2,B,x,«2.5»,2.50,No,-,-,\n";
    let warnings = fills(&workspace, &format!("{MOODLE}{rows}"), &["--scale=no"]).stderr;
    assert!(
        warnings.contains("maximum: A (1)\n") && warnings.contains("changed: B (2)\n"),
        "{warnings}"
    );
    let rows =
        "Participant 1,A,x,«3»,\"1\n2\n3\",Yes,-,-,\n‹Participant 2,B,x,,\"1\n2\n3\",Yes,-,-,\n›";
    assert!(
        fills(&workspace, &format!("{MOODLE}{rows}"), &[]).stderr.contains("not entered: B (2)\n")
    );
}

#[test]
fn no_score_goes_to_a_row_that_is_anothers_or_excused() {
    let workspace = moodle_class(&["A_1", "B_2", "C_3", "D_4"]);
    let sheet = "Identifier,Full name,Grade\nParticipant 1,B,«2.5»\nParticipant 2,A,«3»\n\
                 ‹Participant 3,C,EX\nParticipant 4,E,\n›";
    fills(&workspace, sheet, &[]).says("no row has their id: A (1); B (2)").says("excused: C (3)");
    workspace.run("grade cases class --out out").exits(0).says("gradebook.csv was out of date");

    let workspace = class(&[
        "1001-Ann.txt",
        "1002-Cy.txt",
        "Di.txt",
        "Ed.txt",
        "ed.md",
        "1009-Flo.txt",
        "1008-Gil.txt",
    ]);
    let roster = "id,name,score\n1001,Ann,«3»\n1002,Bo,\n1003,Cy,\n1004,Di,\n1005,Di,\n1006,Ed,\n1007,Flo,\n1008,Gil,«2.5»\n";
    fills(&workspace, roster, &[])
        .says("another their name: Cy (1002)")
        .says("several rows fit them: Di")
        .says("fits their row too: Ed; ed")
        .says("No row in the gradebook: Flo (1009)");
}

#[test]
fn each_member_gets_the_groups_score_and_page_and_the_groups_number_is_nobodys() {
    let workspace = moodle_class(&["Red (A)_13", "Team 2_12", "Default group"]);
    // Moodle takes these numbers for groups'. The work that came by email has a student's number.
    workspace.write("class/0012-Gil.txt", RIGHT);
    let has_the_downloads_folders = || {
        let pages = feedback(&workspace);
        assert_eq!(pages.len(), 2);
        for ((name, page), (group, id)) in pages.iter().zip([("Red (A)", 13), ("Team 2", 12)]) {
            assert_eq!(*name, format!("{group}_{id}_assignsubmission_file/feedback.html"));
            assert!(page.contains(group), "{name}");
        }
    };
    workspace.run("grade cases class --out out").exits(0).says("known: Default group; Gil");
    has_the_downloads_folders();
    let sheet = "Identifier,Full name,Grade\n‹Participant 12,A B,\nParticipant 13,C D,\n›";
    fills(&workspace, sheet, &[]);
    for group_heading in ["Group", "Ryhmä"] {
        let sheet = format!(
            "Identifier,Full name,{group_heading},Grade\nParticipant 11,A_B,Red_(A),«3»\n\
             Participant 12,C,Red_(A),«3»\nParticipant 13,D,Team_2,«2.5»\n\
             Participant 14,E,Default group,«2.5»\n‹Participant 15,F,Team 3,\n›\
             Participant 16,Gil,Team 4,«3»\n"
        );
        fills(&workspace, &sheet, &[]).says("no submission: F");
        has_the_downloads_folders();
    }
}

#[test]
fn feedback_for_an_older_moodle_keeps_the_last_underscore() {
    let workspace = class(&["Red-A B_1_assignsubmission_file_/a.txt"]);
    workspace.run("grade cases class --out out").exits(0);
    assert_eq!(feedback(&workspace)[0].0, "Red-A B_1_assignsubmission_file_/feedback.html");
}

#[test]
fn ilias_names_only_the_members_who_uploaded_and_numbers_its_teams_itself() {
    let workspace = class(&["L/x/Team 1/Lee_Ann_al_7/a.txt", "L/x/Team 2/Wu_Bo_bw_8/a.txt"]);
    fills(&workspace, "Login,Score\nal,«3»\nbw,«2.5»\ncy,\n", &[]).says("add a column `Group`");
    let book = "Login,Group,Score\nal,Team 1,«3»\ncy,Team 1,«3»\nbw,Team 5,«2.5»\ndi,Team 2,\n";
    fills(&workspace, book, &[]);
}

#[test]
fn github_classrooms_roster_has_the_logins_that_end_the_repositories_names() {
    let workspace = class(&["hw-1-ann-lee/a.txt", "hw-1-Zed9/a.txt", "hw-1-red/a.txt"]);
    let book = "identifier,github_username,github_id,name,group_name,Score\nAnn,ann-lee,71,,,«3»\n\
                Bo,zed9,72,Z,,«2.5»\nCy,lee,73,,,\nDi,d,74,,red,«2.5»\nEd,,,,,\n";
    for flags in [&[][..], &["--layout", "hw-1-{id}/**"], &["--layout", "hw-1-{name}/**"]] {
        fills(&workspace, book, flags).says("Your whole roster");
    }
}

#[test]
fn the_feedback_zip_has_the_students_own_pages() {
    let workspace = moodle_class(&["Participant_1", "Participant_2"]);
    workspace.run("grade cases class --out out").exits(0).says("moodle-feedback.zip");
    let mut written = Vec::from_iter(
        workspace.path("out/feedback").read_dir().unwrap().map(|file| file.unwrap().path()),
    );
    written.sort();
    let pages = Vec::from_iter(written.iter().map(|path| std::fs::read_to_string(path).unwrap()));
    assert_eq!(Vec::from_iter(feedback(&workspace).into_iter().map(|(_, page)| page)), pages);
    fills(&workspace, "Identifier,Status,Grade\nParticipant 2,x,«2.5»\nParticipant 1,x,«3»\n", &[]);
}

#[test]
fn blackboard_and_brightspace_have_their_own_headings() {
    let workspace = class(&[
        "L_s_a_attempt_2026-03-01-10-00-00_a.txt",
        "L_s_b_attempt_2026-03-01-10-00-00_a.txt",
    ]);
    let book = "\"Sukunimi\"\t\"Etunimi\"\t\"Tunnus\"\t‹\"Yht. [Pisteet: enintään 3 Pisteet] |1\"\t›\
                \"L [Pisteet: 6 Pisteet] |2\"‹\t\"Palaute\"›\n‹\"X\"\t\"X\"\t\"a\"\t\"\"\t\"4\"\t\"\"\n›\
                \"A\"\t\"A\"\t\"s_a\"\t‹\"\"\t›\"«6»\"‹\t\"\"›\n\"B\"\t\"B\"\t\"s_b\"\t‹\"\"\t›\"«5»\"\n";
    fills(&workspace, book, &["--scale"]);
    let filled = workspace.read("out/gradebook.csv");
    let utf16 = format!("\u{FEFF}{}", workspace.read("book"));
    workspace.write("book", Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes)));
    workspace.run(&format!("{GRADE} --scale")).exits(0);
    assert_eq!(workspace.read("out/gradebook.csv"), format!("\u{FEFF}{filled}"));

    let workspace = class(&[
        "7-1 - Ann Lee - Mar 1, 2026 900 AM - a.txt",
        "8-1 - Bo Wu - Mar 1, 2026 900 AM - a.txt",
    ]);
    let book = "OrgDefinedId,Last Name,First Name,L Points Grade <Numeric MaxPoints:3 Weight:5>,\
                ‹Q Points Grade <Numeric MaxPoints:1>,Adjusted Final Grade Numerator,›End-of-Line Indicator\n\
                ‹#7,Ng,Cy,,1,,#\n›#21,Lee,Ann,«3»,‹1,9,›#\n#22,Wu,Bo,«2.5»,‹,,›#\n";
    fills(&workspace, book, &["--column", "L"]);
}

#[test]
fn a_roster_gives_the_same_scores_however_it_was_saved() {
    let workspace = class(&["0101.txt", "102_Bo_Wu.txt", "José Ng.txt"]);
    let rosters = [
        "id,name,score\n101,Ann,«3»\n102,Bo Wu,«2.5»\n103,\"Ng, Jose\u{301}\",«2.5»",
        "Class list by name,,\n\n,,\n Student ID ,Name,Lab 1\n101.0,Ann,«3»\n102.0,Bo Wu,«2.5»\n,,\n",
        "sep=;\r\nName;Matrikelnummer;Quiz;Punkte\r\nLee, Ann;101,0;1,5;«3»\r\nWu, Bo;102;2;«2,5»\r\n",
        "序号\t学号\t姓名\t成绩\r1\t１０１\t甲\t«3»\r2\t=\"102\"\tBo Wu«\t2.5»\r",
        "ID«,Score»\n101«,3»\n104«,»\n",
    ];
    for roster in rosters {
        fills(&workspace, roster, &[]);
    }
    workspace.write("book", workbook("Lab 1\nID,Name,Note\n101,Ann,=1+1\n102,Bo Wu,0.5\n"));
    workspace.run(&format!("{GRADE} --column Lab")).exits(0).says("a new column, Lab");
    let expected =
        "\u{FEFF}Lab 1,,\r\nID,Name,Note,Lab\r\n101,Ann,'=1+1,3\r\n102,Bo Wu,0.5,2.5\r\n";
    assert_eq!(workspace.read("out/gradebook.csv"), expected);
}

#[test]
fn a_file_that_is_no_gradebook_is_refused_with_the_cause() {
    let workspace = class(&["a.txt", "b.txt"]);
    let books: [(&[u8], &str); 6] = [
        (b"", "no column says who"),
        (b"a,b\n1,2\n", "no column says who"),
        (b"id,name\n1,Jos\xE9\n", "CSV UTF-8"),
        (b"PK\x03\x04 cut short", ".xlsx"),
        (b"id,score\n2.026E+11,\n", "rounded its ids"),
        (b"id,Lab 1,Lab 2\n1,,\n", "--column: Lab 1, Lab 2"),
    ];
    for (book, cause) in books {
        workspace.write("book", book);
        workspace.run(GRADE).exits(2).says(cause);
    }
}

#[test]
fn a_name_that_is_both_a_students_and_a_groups_is_not_guessed() {
    let workspace = class(&["1.txt", "2.txt", "3.txt"]);
    let book = "ID,Name,Group,Score\n1,Ann,2,\n2,Bo,2,\n3,Cy,1,«2.5»\n";
    let ran = fills(&workspace, book, &[]).says("the column that is not meant: 1; 2");
    assert!(!ran.stdout.contains("with no submission"), "{}", ran.stdout);
    let book = "ID,Name,Group,Score\n1,Ann,2,«3»\n2,Bo,2,«2.5»\n3,Cy,1,«2.5»\n";
    fills(&workspace, book, &["--layout", "{id}.txt"]);
    let book = "Name,Group,Score\nRed,Blue,\nBo,Red,\nCy,Blue,\n";
    fills(&class(&["Red.txt", "Di.txt"]), book, &[]).says("the column that is not meant: Red");
}

#[test]
fn a_row_that_is_in_dispute_is_not_said_to_have_no_submission() {
    let workspace = class(&["1001-Ann Lee.txt", "1002-Bo Li.txt", "Cy.txt", "Di.txt", "di.txt"]);
    let book = "ID,Name,Score\n1002,Ann Lee,\n1001,Bo Li,\n3,Cy,\n4,Cy,\n5,Di,\n6,Ed,\n";
    fills(&workspace, book, &[]).says("with no submission: Ed\n");
}

#[test]
fn a_row_that_one_submission_fits_by_id_and_another_by_name_gets_neither_score() {
    let workspace = class(&["1001-Ann.txt", "Ann.txt", "1002-Bo.txt"]);
    let book = "ID,Name,Score\n1001,Ann,\n1002,Bo,«2.5»\n";
    fills(&workspace, book, &[]).says("fits their row too: Ann; Ann (1001)");
}

#[test]
fn a_grade_that_is_replaced_is_reported() {
    let workspace = class(&["a.txt", "b.txt", "c.txt", "d.txt", "e.txt"]);
    workspace.write("book", "Username,Score\na,55\nb,2.50\nc,absent\nd,-\ne,\n");
    let listed = "in place of another grade: a, who had 55; c, who had absent\n";
    workspace.run(GRADE).exits(0).says(listed);
}

#[test]
fn a_quiz_name_that_ends_in_a_digit_does_not_give_another_students_id() {
    let workspace = class(&["r2102_question_7_91_a.txt", "leeann101_question_7_92_a.txt"]);
    let book = "Student,ID,Section,Lab (7)\n    Points Possible,,,3\n\
                \"Lee, Ann\",101,A,«2.5»\n\"2, R\",102,A,«3»\n‹\"Wu, Bo\",2102,A,\n›";
    fills(&workspace, book, &[]);
}

#[test]
fn between_namesakes_another_platforms_internal_id_is_the_last_to_count() {
    let workspace = class(&["leeann_101_5001_a.txt"]);
    let book = "Identifier,Full name,ID number,Grade,Maximum grade\n\
                ‹Participant 101,Ann Lee,900,,3\n›Participant 104,Ann Lee,101,«3»,3\n";
    fills(&workspace, book, &[]);
}
