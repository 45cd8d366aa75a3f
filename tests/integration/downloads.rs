//! `judge grade` on what course platforms and students hand it.
#![cfg(unix)]

use crate::support::class::{
    REFUSES, RIGHT, TOO_LONG, archive, compressed, patched, scores, students, tar_gz, with_suite,
    zip,
};
use crate::support::{Ran, Workspace};

fn graded(name: &str, archive: Vec<u8>) -> Workspace {
    let workspace = with_suite(&[]);
    workspace.write(name, archive);
    workspace.run(&format!("grade cases {name} --out out")).exits(0);
    workspace
}

fn causes(workspace: &Workspace) -> Vec<String> {
    students(workspace)
        .iter()
        .map(|student| student["needs_person"][0].as_str().unwrap_or("").into())
        .collect()
}

#[test]
fn a_plain_class_is_the_same_as_a_folder_a_zip_or_a_tarball() {
    let files = [
        ("lab 1/s1/answers.txt", RIGHT),
        ("lab 1/s1/.DS_Store", ""),
        ("lab 1/s10.md", TOO_LONG),
        ("lab 1/s2/src/solve", REFUSES),
        ("lab 1/s3/easy/textbook.txt", "tiles: 6 8 2 1 8"),
        ("__MACOSX/lab 1/._s10.md", ""),
    ];
    let folder = with_suite(&[]);
    files.iter().for_each(|(name, text)| drop(folder.write(&format!("class/{name}"), text)));
    folder.run("grade cases class --out out").exits(0);
    for workspace in [folder, graded("a.zip", zip(&files)), graded("a.tar.gz", tar_gz(&files))] {
        assert_eq!(scores(&workspace), ["s1 3", "s2 2?", "s3 1", "s10 2.5"]);
    }
}

#[test]
fn canvas_groups_by_id_and_undoes_resubmissions() {
    let workspace = graded(
        "a.zip",
        zip(&[
            ("sone_11_9001_answers.txt", RIGHT),
            ("sone_12_9002_answers.txt", TOO_LONG),
            ("stwo_LATE_13_9003_solve.sh", "#!/bin/sh\nexit 1\n"),
            ("stwo_LATE_13_9004_solve-1.sh", REFUSES),
        ]),
    );
    assert_eq!(scores(&workspace), ["sone (11) 3", "sone (12) 2.5", "stwo (13) 2?"]);
    let late: Vec<_> =
        students(&workspace).iter().map(|student| student["handed_in"]["late"] == true).collect();
    assert_eq!(late, [false, false, true]);
    assert_eq!(std::fs::read_dir(workspace.path("out/feedback")).unwrap().count(), 3);
}

#[test]
fn moodle_has_folders_or_flat_names() {
    let files = [
        ("S One_71_assignsubmission_file_/answers.txt", RIGHT),
        ("S Two_72_assignsubmission_file/answers.txt", TOO_LONG),
        ("S Three_73_assignsubmission_file_my_answers.txt", RIGHT),
    ];
    let expected = ["S One (71) 3", "S Three (73) 3", "S Two (72) 2.5"];
    assert_eq!(scores(&graded("a.zip", zip(&files))), expected);
}

#[test]
fn on_blackboard_the_latest_attempt_counts_and_a_receipt_is_no_answer() {
    let files = [
        ("Lab_1_s_one_attempt_2026-03-01-10-00-00_a.txt", RIGHT),
        ("Lab_1_s_one_attempt_2026-03-02-09-00-00_b.txt", TOO_LONG),
        ("Lab_1_s_one_attempt_2026-03-02-09-00-00.txt", RIGHT),
        ("Lab_1_two_attempt_2026-03-01-10-00-00.txt", RIGHT),
    ];
    assert_eq!(scores(&graded("a.zip", zip(&files))), ["s_one 2.5", "two 0?"]);
}

#[test]
fn chaoxing_names_are_decoded_before_they_are_split() {
    let inner = zip(&[("work/more.tar.gz", tar_gz(&[("answers.txt", RIGHT)]))]);
    // The second byte of 謀 is a backslash.
    let gbk = encoding_rs::GBK.encode("学謀").0;
    let workspace = with_suite(&[]);
    workspace.write("a.zip", patched(zip(&[("20260001-NAME.zip", inner)]), b"NAME", &gbk));
    workspace.run("grade cases a.zip --out out").exits(0).says("--name-encoding");
    workspace.run("grade cases a.zip --out out --name-encoding gbk").exits(0);
    assert_eq!(scores(&workspace), ["学謀 (20260001) 3"]);
    assert!(workspace.read("out/grades.csv").starts_with("\u{FEFF}name,id,score,"));
    assert!(workspace.read("out/grades.csv").contains("\r\n学謀,20260001,3,3,"));
}

#[test]
fn what_cannot_be_judged_is_listed_with_its_cause() {
    let whole = zip(&[("answers.txt", RIGHT)]);
    let files: [(&str, &[u8]); 7] = [
        ("a.zip", &whole[..whole.len() / 2]),
        ("b.pdf", b"%PDF-1.4"),
        ("c/one.sh", REFUSES.as_bytes()),
        ("c/two.sh", REFUSES.as_bytes()),
        ("d.txt", b"# easy/textbook\nsee the photo\n# hard/swapped\nno answer\n"),
        ("e.rar", b"Rar!"),
        ("f.zip", &whole),
    ];
    let workspace = graded("class.zip", zip(&files));
    assert_eq!(scores(&workspace), ["a 0?", "b 0?", "c 0?", "d 2?", "e 0?", "f 3"]);
    let expected =
        ["a.zip is damaged", "only b.pdf", "one.sh", "easy/textbook", "e.rar is damaged"];
    for (cause, expected) in causes(&workspace).iter().zip(expected) {
        assert!(cause.contains(expected), "{cause}");
    }
}

#[test]
fn a_submission_past_a_limit_is_refused_alone() {
    let nested = (0..3).fold(zip(&[("answers.txt", RIGHT)]), |inner, _| zip(&[("in.zip", inner)]));
    let names: Vec<String> = (0..10_001).map(|number| format!("{number}.dat")).collect();
    let many = tar_gz(&names.iter().map(|name| (name.as_str(), "")).collect::<Vec<_>>());
    let small = zip(&[("answers.txt", vec![b' '; 77_777])]);
    let huge = patched(small, &77_777_u32.to_le_bytes(), &(300_u32 << 20).to_le_bytes());
    let files = [("a.zip", nested), ("b.tar.gz", many), ("c.zip", huge), ("d.txt", RIGHT.into())];
    let workspace = graded("class.zip", zip(&files));
    assert_eq!(scores(&workspace), ["a 0?", "b 0?", "c 0?", "d 3"]);
    for (cause, expected) in causes(&workspace).iter().zip(["3 deep", "10,000 files", "256 MiB"]) {
        assert!(cause.contains(expected), "{cause}");
    }
}

#[test]
fn an_archive_neither_writes_outside_nor_follows_links() {
    let workspace = with_suite(&[("private/answers.txt", RIGHT)]);
    let (link, absolute) =
        (format!("-> {}", workspace.path("private/answers.txt").display()), workspace.path("x"));
    let climber = [("../../../../x", "x"), (absolute.to_str().unwrap(), "x"), ("solve", REFUSES)];
    workspace.write("class/a.tar.gz", tar_gz(&climber));
    workspace.write("class/b.tar.gz", tar_gz(&[("answers.txt", &link)]));
    workspace.run("grade cases class --out out").exits(0);
    assert_eq!(scores(&workspace), ["a 2?", "b 0?"]);
    assert!(causes(&workspace)[1].contains("it is a link"));
    let mut all = walkdir::WalkDir::new(workspace.path("")).into_iter();
    assert!(all.all(|entry| entry.unwrap().file_name() != "x"));
}

#[test]
fn resubmitted_answers_win_in_either_order_and_a_guess_is_shown() {
    let mut files = [
        ("a_1_9001_answers.txt", TOO_LONG),
        ("a_1_9002_answers-1.txt", RIGHT),
        ("b_2_9003_puzzle-1.sh", REFUSES),
        ("b_2_9004_puzzle-2.sh", "#!/bin/sh\n"),
    ];
    for _ in 0..2 {
        let workspace = graded("a.zip", zip(&files));
        assert_eq!(scores(&workspace), ["a (1) 3", "b (2) 0?"]);
        assert!(causes(&workspace)[1].contains("puzzle-1.sh was left out"));
        files.reverse();
    }
}

#[test]
fn canvas_replaces_a_file_without_a_question_only_by_one_with_its_uuid() {
    let files = [
        ("a_101_9001_textbook.txt", "UULDR"),
        ("a_101_9002_textbook-0a1b2c3d-0000-4000-8000-00112233aabb.txt", "URLULDR"),
        ("a_101_9003_swapped-7.txt", "no answer"),
        ("b_102_9004_sheet.txt", "# textbook\nUULDR\n"),
        ("b_102_9005_sheet-2.txt", "# swapped\nno answer\n"),
        ("c_103_9006_page-1.txt", "# textbook\nUULDR\n"),
        ("c_103_9007_page-2.txt", "# swapped\nno answer\n"),
    ];
    assert_eq!(scores(&graded("a.zip", zip(&files))), ["a (101) 2.5", "b (102) 2?", "c (103) 3"]);
}

#[test]
fn ilias_marks_late_files_in_any_language() {
    let files = [
        ("L/x/A_A_a_1/Verspaetete Abgabe - textbook.txt", "UULDR"),
        ("L/x/A_A_a_1/swapped.txt", "no answer"),
        ("L/x/B_B_b_2/Palautettu myohassa - solve.sh", REFUSES),
        ("L/x/C_C_c_3/Palautettu myohassa - textbook.txt", "UULDR"),
        ("L/x/D_D_d_4/Machine Learning - a.txt", RIGHT),
        ("L/x/E_E_e_5/Machine Learning - a.txt", RIGHT),
    ];
    let workspace = graded("a.zip", zip(&files));
    let expected = ["A_A (1) 3", "B_B (2) 2?", "C_C (3) 1", "D_D (4) 3", "E_E (5) 3"];
    assert_eq!(scores(&workspace), expected);
    let is_late = |student: &serde_json::Value| student["handed_in"]["late"] == true;
    let late = Vec::from_iter(students(&workspace).iter().map(is_late));
    assert_eq!(late, [true, true, true, false, false]);
}

#[test]
fn no_upload_to_ilias_is_dropped_in_silence() {
    let files = [
        ("L/x/Team 1/A_A_a_1/textbook.txt", "URLULDR"),
        ("L/x/Team 1/A_A_a_1/textbook (2).txt", "UULDR"),
        ("L/x/Team 1/A_A_a_1/swapped.txt", "no answer"),
        ("L/x/Team 2/B_B_b_2/sheet.txt", RIGHT),
        ("L/x/Team 2/C_C_c_3/sheet.txt", TOO_LONG),
        ("L/x/Team 3/D_D_d_4/solve.sh", "#!/bin/sh\nexit 1\n"),
        ("L/x/Team 3/D_D_d_4/Late Submission - solve (2).sh", REFUSES),
        ("L/x/Team 4/E_E_e_5/sheet.txt", RIGHT),
        ("L/x/Team 4/F_F_f_6/sheet.txt", RIGHT),
    ];
    let workspace = graded("a.zip", zip(&files));
    assert_eq!(scores(&workspace), ["Team 1 2?", "Team 2 2?", "Team 3 2?", "Team 4 3"]);
    assert!(students(&workspace)[2]["needs_person"].to_string().contains("solve.sh was left out"));
}

#[test]
fn a_download_in_one_more_archive_is_still_a_class() {
    let inner = zip(&[("a_1_9001_answers.txt", RIGHT), ("b_2_9002_answers.txt", TOO_LONG)]);
    let workspace = graded("outer.zip", zip(&[("submissions.zip", inner)]));
    assert_eq!(scores(&workspace), ["a (1) 3", "b (2) 2.5"]);
}

#[test]
fn work_that_may_have_been_overlooked_is_shown_to_a_person() {
    let workspace = graded(
        "a.zip",
        zip(&[
            ("a/answers.txt", RIGHT),
            ("a/draw.sh", "#!/bin/sh\n"),
            ("b/textbook.txt", "UULDR"),
            ("b/rest.docx", ""),
            ("c/run.sh", "#!/bin/sh\nsome-compiler main.odd\n"),
            ("d/textbook.txt", RIGHT),
        ]),
    );
    assert_eq!(scores(&workspace), ["a 0?", "b 1?", "c 0?", "d 3"]);
    for (cause, expected) in
        causes(&workspace).iter().zip(["typed answers", "rest.docx", "some-compiler"])
    {
        assert!(cause.contains(expected), "{cause}");
    }
    workspace.write("o.yaml", "a: {main: answers.txt}");
    workspace.run("grade cases a.zip --out out --overrides o.yaml").exits(0);
    assert_eq!(scores(&workspace)[0], "a 3");
}

#[test]
fn every_format_serves_for_the_download_and_inside_it() {
    for ending in ["7z", "rar", "tar.xz", "tar.bz2"] {
        let files = [
            (
                &format!("a.{ending}")[..],
                archive(ending, &[(".git/x", "x"), ("w/answers.txt", RIGHT)]),
            ),
            ("b.txt.xz", compressed("xz", TOO_LONG.as_bytes())),
            ("c/answers.txt.bz2", compressed("bz2", RIGHT.as_bytes())),
            ("renamed.zip", archive(ending, &[("answers.txt", TOO_LONG)])),
        ];
        let workspace = graded(&format!("class.{ending}"), archive(ending, &files));
        assert_eq!(scores(&workspace), ["a 3", "b 2.5", "c 3", "renamed 2.5"]);
    }
}

#[test]
fn every_format_has_the_same_limits_and_survives_damage() {
    for ending in ["7z", "rar", "tar.xz", "tar.bz2"] {
        let whole = archive(ending, &[("answers.txt", RIGHT)]);
        let nest = |inner, _| archive(ending, &[(&format!("in.{ending}")[..], inner)]);
        let workspace =
            with_suite(&[("class/b/answers.txt", RIGHT), ("class/c/answers.txt", TOO_LONG)]);
        workspace.write(&format!("class/a.{ending}"), (0..3).fold(whole.clone(), nest));
        for student in ["b", "c", "d"] {
            workspace.write(&format!("class/{student}/old.{ending}"), &whole[..whole.len() / 2]);
        }
        workspace.run("grade cases class --out out").exits(0);
        assert_eq!(scores(&workspace), ["a 0?", "b 3", "c 2.5?", "d 0?"], "{ending}");
        for (cause, expected) in
            causes(&workspace).iter().zip(["3 deep", "", "was left out", "is damaged"])
        {
            assert!(cause.contains(expected), "{ending}: {cause}");
        }
    }
}

#[test]
fn clutter_does_not_count_and_a_damaged_file_costs_only_itself() {
    let with_clutter = zip(&[(".vs/cache", vec![b' '; 77_777]), ("answers.txt", RIGHT.into())]);
    let huge = patched(with_clutter, &77_777_u32.to_le_bytes(), &(300_u32 << 20).to_le_bytes());
    let with_photo = zip(&[("photo.dat", vec![b' '; 77_777]), ("answers.txt", RIGHT.into())]);
    let damaged = patched(with_photo, &77_777_u32.to_le_bytes(), &77_776_u32.to_le_bytes());
    let workspace = graded("class.zip", zip(&[("a.zip", huge), ("b.zip", damaged)]));
    assert_eq!(scores(&workspace), ["a 3", "b 3"]);
    assert!(students(&workspace)[1]["handed_in"]["remarks"].to_string().contains("photo.dat"));
}

#[test]
fn a_doubt_about_whose_work_it_is_stays_open_until_the_layout_is_given() {
    let workspace = with_suite(&[("class/xyz/ann.txt", RIGHT), ("class/xyz/bo.txt", TOO_LONG)]);
    workspace.run("grade cases class --out out").exits(0).says("Layout: plain");
    assert_eq!(scores(&workspace), ["ann 3?", "bo 2.5?"]);
    assert_eq!(students(&workspace)[0]["questions"][0]["kind"], "identity");
    workspace.run("grade cases class --out out --layout plain").exits(0);
    assert_eq!(scores(&workspace), ["ann 3", "bo 2.5"]);
    workspace.run("grade cases class --out out --layout a{name}.txt").exits(0).says("bo.txt");
    workspace.run("grade cases class --out out --layout moodle").exits(2).says("fits none");
}

#[test]
#[cfg(feature = "documents")]
fn a_blackboard_receipt_has_the_name_and_the_typed_answer() {
    let receipt = |name: &str, typed: &str| {
        format!(
            "Name: {name}\r\nAssignment: L\r\n\r\nSubmission Field:\r\n{typed}\r\n\r\nComments:\r\nUULDR\r\n\r\nFiles:\r\n"
        )
    };
    let nothing = "There is no student submission text data for this assignment.";
    let as_html: String = TOO_LONG.lines().map(|line| format!("<p>{line}</p>")).collect();
    let files = [
        ("L_s_a_attempt_2026-03-01-10-00-00.txt", receipt("Ann Lee (s_a)", &as_html)),
        ("L_s_b_attempt_2026-03-01-10-00-00.txt", receipt("Bo Wu (s_b)", nothing)),
        ("L_s_b_attempt_2026-03-01-10-00-00_a.txt", RIGHT.into()),
        (
            "L_s_c_poging_2026-03-01-10-00-00.txt",
            format!("Naam: Cy (s_c)\n\nVeld:\n{RIGHT}\nOpmerkingen:\n-\n\nBestanden:\n-"),
        ),
    ];
    assert_eq!(
        scores(&graded("a.zip", zip(&files))),
        ["Ann Lee (s_a) 2.5", "Bo Wu (s_b) 3", "Cy (s_c) 3"]
    );
}

#[test]
#[cfg(feature = "documents")]
fn text_that_was_typed_into_blackboard_counts_beside_a_file() {
    let files = [
        ("L_a_attempt_2026-03-01-10-00-00.txt", "Submission Field:\n# swapped\nno answer\n"),
        ("L_a_attempt_2026-03-01-10-00-00_textbook.txt", "UULDR"),
        ("L_b_attempt_2026-03-01-10-00-00.txt", "Submission Field:\nSee the file, thanks!\n"),
        ("L_b_attempt_2026-03-01-10-00-00_a.txt", RIGHT),
    ];
    assert_eq!(scores(&graded("a.zip", zip(&files))), ["a 3", "b 3"]);
    let workspace = Workspace::with(&[("one.yaml", crate::support::TEXTBOOK)]);
    workspace.write("class.zip", zip(&[files[2], (files[3].0, "UULDR")]));
    workspace.run("grade one.yaml class.zip --out out").exits(0);
    assert_eq!(scores(&workspace), ["b 1"]);
}

#[test]
fn on_brightspace_the_latest_attempt_counts_and_a_lost_answer_is_a_question() {
    let files = [
        ("1-9 - A - Mar 9, 2026 900 AM - a.txt", TOO_LONG),
        ("1-9 - A - Mar 10, 2026 100 PM - a.txt", RIGHT),
        ("2-9 - B - Mar 1, 2026 900 AM - swapped.txt", "no answer"),
        ("2-9 - B - Mar 1, 2026 901 AM - textbook.txt", "UULDR"),
        ("3-9 - C - Mar 1, 2026 900 AM - first.txt", "# swapped\nno answer"),
        ("3-9 - C - Mar 1, 2026 901 AM - second.txt", "# textbook\nUULDR"),
    ];
    let workspace = graded("a.zip", zip(&files));
    assert_eq!(scores(&workspace), ["A (1) 3", "B (2) 1?", "C (3) 1?"]);
    assert!(causes(&workspace)[1].contains("swapped.txt was left out"));
}

#[test]
fn sakais_own_files_and_the_teachers_feedback_are_not_the_students_work() {
    let anonymous = "0a1b2c3d-0000-4000-8000-00112233aabb anónimo";
    for student in ["Lee, Ann(a_l)", anonymous] {
        for (slash, after_feedback) in [("/", "/"), ("_", "")] {
            let path = |name: &str| format!("L/{student}{slash}{name}");
            let files = [
                ("L/grades.csv".into(), ""),
                (path("comments.txt"), RIGHT),
                (path(&format!("Feedback Attachment(s){after_feedback}all_right.txt")), RIGHT),
                (path(&format!("Adjuntos de la entrega{slash}my_comments.txt")), TOO_LONG),
            ];
            let workspace =
                graded("a.zip", zip(&files.each_ref().map(|(path, text)| (&path[..], text))));
            assert_eq!(scores(&workspace), [format!("{} 2.5", student.replace('(', " ("))]);
            assert_eq!(
                students(&workspace)[0]["handed_in"]["files"].to_string(),
                r#"["my_comments.txt"]"#
            );
        }
    }
}

#[test]
fn a_file_or_folder_that_may_not_be_read_costs_only_itself() {
    use std::os::unix::fs::PermissionsExt;
    // Root may read anything, so the last workspace is always an ordinary user's.
    let workspace = Workspace::for_each_user("").pop().unwrap();
    for name in ["a/case.txt", "a/notes.dat", "b/case.txt", "c/case.txt"] {
        workspace.write(&format!("class/{name}"), "no answer");
    }
    let set_mode = |name, mode| {
        std::fs::set_permissions(workspace.path(name), PermissionsExt::from_mode(mode)).unwrap();
    };
    set_mode("class/a/notes.dat", 0o000);
    set_mode("class/b", 0o000);
    let ran = Ran::of(
        workspace
            .judge_command()
            .args(["grade", "cases", "class", "--out", "out"])
            .output()
            .unwrap(),
    );
    set_mode("class/b", 0o755);
    ran.exits(0).says("permission denied");
    assert_eq!(scores(&workspace), ["a 1", "b 0?", "c 1"]);
}
