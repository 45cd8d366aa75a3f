use encoding_rs::UTF_8;

use super::*;
use crate::intake::download::entry::{EntryKind, finish_listing};

/// The layout, then each owner with a `?` if they are in doubt, then each stray after a `!`.
fn read(paths: &str, layout: Option<&str>) -> String {
    let entry = |path: &str| Entry::new(path.as_bytes(), UTF_8, EntryKind::File, 0);
    let entries = finish_listing(paths.split('|').map(str::trim).map(entry).collect());
    let (ids, layout) = (["easy/textbook".to_owned()], layout.map(|text| text.parse().unwrap()));
    let Some(sorted) = sort_entries(&entries, layout.as_ref(), &Names::new(&ids)) else {
        return "no fit".into();
    };
    let owner = |label: &Label<'_>| {
        let (name, id) = label.owner();
        crate::lab::overrides::StudentName { name, id }.title()
            + if label.doubt.is_some() { "?" } else { "" }
    };
    let owners: std::collections::BTreeSet<_> = sorted.labels.all.iter().map(owner).collect();
    let strays = sorted.strays.iter().map(|stray| format!("!{}", stray.name));
    format!("{}: {}", sorted.layout, Vec::from_iter(owners.into_iter().chain(strays)).join(", "))
}

/// Each line is `[LAYOUT ::] PATH | PATH => EXPECTED`.
#[track_caller]
fn check(table: &str) {
    let mut wrong = Vec::new();
    for line in table.trim().lines() {
        let (given, expected) = line.split_once(" => ").unwrap();
        let found = match given.split_once(" :: ") {
            Some((layout, paths)) => read(paths, Some(layout.trim())),
            None => read(given, None),
        };
        if found != expected {
            wrong.push(format!("{}\n    gave {found}", line.trim()));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn canvas_names_are_split_where_the_whole_download_suggests() {
    check(
        "team_1_101_5001_a.py | team_2_102_5002_a.py => Canvas: team_1 (101), team_2 (102)
        sliders_12_102_5002_a.py => Canvas: sliders_12 (102)
        team_101_102_5002_a.py => Canvas: team_101 (102)
        class_2026_102_5002_a.py => Canvas: class_2026 (102)
        leeann_101_5001_8_puzzle.py => Canvas: leeann (101)
        leeann_LATE_12_345_a_1_2_b.py | wubo_13_text.html => Canvas: leeann (12), wubo (13)
        leeann_101_5001_20260001_a.py | wubo_102_5002_a.py => Canvas: leeann (101), wubo (102)
        leeann_101_5001_20260001_a.py => Canvas: leeann (101)?
        张三_101_5001_a.py | 张三_102_5002_a.py => Canvas: 张三 (101), 张三 (102)
        leeann_101_5001_main.py | leeann_101_5002_helper.py => Canvas: leeann (101)
        LATE_anon_Qw7Rt_5003_a.py | anon_12345_5001_a.py => Canvas: anon_12345, anon_Qw7Rt
        leeann101_question_7_5001_a.py | leeann101_question_8_5002_b.py => Canvas: leeann (101)
        a_1_91_x.py | b_2_92_x.py | by-email.py | README.txt => Canvas: a (1), b (2), by-email, !README.txt",
    );
}

#[test]
fn names_that_only_look_like_a_platforms_merge_nobody_in_silence() {
    check(
        "CS1_26_11_a.py | CS1_26_12_b.py => plain: CS1_26_11_a, CS1_26_12_b
        xy1_26_11_a.py | xy1_26_12_a.py | xy1_25_13_a.py => plain: xy1_25_13_a, xy1_26_11_a, xy1_26_12_a
        lab_1_11_ann.py | lab_1_12_bo.py => plain: lab_1_11_ann, lab_1_12_bo
        ann_2026_10_a.py | bo_2026_10_a.py => plain: ann_2026_10_a, bo_2026_10_a
        xy_2026_11_ann.py | xy_2026_12_bo.py => Canvas: xy (2026)?
        xy_1_11_a.py | xy_1_12_a.py | yz_2_13_a.py => Canvas: xy (1)?, yz (2)
        hw3_2026_11_a.py | hw4_2025_12_a.py => plain: hw3_2026_11_a, hw4_2025_12_a
        xy_2026_11_a.py | xy_2026_12_a.py | yz_2025_13_a.py => plain: xy_2026_11_a, xy_2026_12_a, yz_2025_13_a
        ann.py | bo.py | cy_12_345_a.py => plain: ann, bo, cy_12_345_a
        2026-ann.py | 2026-bo.py => plain: 2026-ann, 2026-bo
        Ann (1)/a.py | Bo (2)/a.py => plain: Ann (1), Bo (2)
        cs1_lab_ann_7/a.py | cs1_lab_bo_8/a.py => plain: cs1_lab_ann_7, cs1_lab_bo_8
        lee_ann_hw_7/a.py | wu_bo_hw_8/a.py => plain: lee_ann_hw_7, wu_bo_hw_8
        xy_z_ann_1/a.py | xy_z_bo_1/a.py => plain: xy_z_ann_1, xy_z_bo_1
        ann.schmidt | ann.miller => plain: ann.miller, ann.schmidt
        ann/a.md | bo/a.md | late/cy.md | late/di.md => plain: ann, bo, late?
        ann.py | bo.py | Lab 1 resubmissions/cy.md | Lab 1 resubmissions/di.py => plain: Lab 1 resubmissions?, ann, bo
        ann_late/notes.md | ann_late/foo.py | ann_late/bar.py | bo/a.py => plain: ann_late, bo
        Section 1/ann.py | Section 1/bo.py | Section 2/cy.py => plain: Section 1?, Section 2",
    );
}

#[test]
fn a_lone_folder_is_a_student_or_wraps_the_class() {
    check(
        "ann/solver.py | ann/board.py | ann/README.md => plain: ann
        ann/EightPuzzle.java | ann/Foo.java => plain: ann
        ann/easy/textbook.txt | ann/odd/other.txt => plain: ann
        ann/lab1/foo.py => plain: ann
        s07/foo.py | s07/bar.pdf => plain: s07
        lab1/ann/main.py | lab1/ann/foo.py | lab1/ann/bar.py => plain: ann
        lab1/ann.py => plain: ann
        20260001-张三/foo.py | 20260001-张三/bar.py => Chaoxing: 张三 (20260001)
        Lab 1/ann.py | Lab 1/bo.py | notes.txt => plain: ann, bo, !notes.txt
        xyz/ann/a.py | xyz/bo/a.py | stray.txt => plain: ann, bo, !stray.txt
        xyz/submissions/ann.py | xyz/submissions/bo.py | xyz/list.csv => plain: ann, bo, !list.csv
        lab1/ann.py | lab1/bo.py | cy.zip => plain: ann, bo, cy
        ann/foo.py | ann/bar.py | bo.py => plain: ann, bo
        ann/part1/a.py | ann/part2/a.py | bo.txt => plain: ann, bo
        all/lab1/ann.py => plain: ann
        xyz/ann.py | xyz/bo.py | xyz/cy.py | xyz/di.py | xyz/ed.py => plain: ann, bo, cy, di, ed
        xyz/ann.py | xyz/bo.py => plain: ann?, bo?
        plain :: xyz/ann.py | xyz/bo.py => plain: ann, bo
        {name}/** :: xyz/ann.py | xyz/bo.py => {name}/**: xyz",
    );
}

#[test]
fn folders_deep_in_one_students_work_are_no_class() {
    check(
        "ann/smith/stuff/1000-x.txt | ann/smith/stuff/1001-y.txt => plain: ann
        s07/Lab 1/runs7/s00.txt | s07/Lab 1/runs7/s01.txt => plain: s07",
    );
}

#[test]
fn a_folder_that_is_named_like_a_class_is_not_taken_for_a_student() {
    check(
        "Section 2/yan.py | Section 2/code/xyz/s01.txt | Section 2/code/xyz/s02.txt => plain: code, yan
        yan.py | submissions/code/Lab 1/s00.txt | submissions/code/Lab 1/s01.txt => plain: code, yan",
    );
}

#[test]
fn each_platform_is_recognised() {
    check(
        "A B_7_assignsubmission_file_/a.py | Default group_assignsubmission_file/a.py => Moodle: A B (7), Default group
        L_1_s_1_尝试_2026-03-01-10-00-00_a.py | L_1_t_poging_2026-03-01-10-00-00.txt => Blackboard: s_1, t
        12-34 - A - B - Mar 1, 2026 900 AM - a - b.py | index.html => Brightspace: A - B (12), !index.html
        12-34 - A B - Mar 1, 2026 900 AM/a.py => Brightspace: A B (12)
        L/L.xlsx | L/Abgaben/Lee_Ann_al_7/a.py => ILIAS: Lee_Ann (7), !L.xlsx
        L/L.xlsx | L/Abgaben/Team 3/Lee_Ann_al_7/a.py | L/Abgaben/Team 3/Wu_Bo_bw_8/b.py => ILIAS: Team 3, !L.xlsx
        L/Abgaben/Lee_Ann_al_7/a.py | L/Abgaben/Wa__sa_Jan_j_w_8/a.py => ILIAS: Lee_Ann (7), Wa__sa_Jan_j (8)
        L/Rendus/Équipe 3/Lee_Ann_al_7/a.py | L/Rendus/Équipe 4/Wu_Bo_bw_8/b.py => ILIAS: Équipe 3, Équipe 4
        L/Lee, Ann(al)_Adjuntos_a (1)_b.py | L/Wu, Bo(bw)_Adjuntos_a.py => Sakai: Lee, Ann (al), Wu, Bo (bw)
        L/A, B(a)/timestamp.txt | L/A, B(a)/Liitteet/a.py | L/A, B(a)/Palaute/b.py | L/C, D(c)/Liitteet/a.py => Sakai: A, B (a)?, C, D (c)
        L/grades.csv | L/Lee, Ann(al)/Submission attachment(s)/a.py => Sakai: Lee, Ann (al), !grades.csv
        x/submission_1/a.py | x/submission_metadata.yml => Gradescope: submission_1, !submission_metadata.yml
        moodle :: ann.py => no fit",
    );
}

#[test]
fn a_teachers_pattern_says_whose_each_file_is() {
    check(
        "{id}-{name}/** :: lab-1/7-ann-lee/a.py | lab-1/s8-bo.zip | lab-1/cy/a.py => {id}-{name}/**: ann-lee (7), bo (s8), !cy
        CS1_*_{id}_{file} :: CS1_26_11_a.py | CS1_26_11_b.py | CS1_26_12_a.py => CS1_*_{id}_{file}: 11 (11), 12 (12)
        {name}{id}.* :: ann101.py | 张三102.tar.gz => {name}{id}.*: ann (101), 张三 (102)
        */{name}.* :: one/ann.py | two/bo.py => */{name}.*: ann, bo
        {group}/{name}/** :: red/ann/a.py | red/bo/b.py | blue/cy/a.py => {group}/{name}/**: blue, red
        *_{id}_* :: x_26_11_a.py | x_26_12_a.py => *_{id}_*: x_26_11_a?, x_26_12_a?",
    );
    for (pattern, complaint) in [
        ("canvass", "one of plain, canvas"),
        ("{nmae}/**", "none of {id}"),
        ("{file}", "needs `{id}`"),
        ("{id}_{id}", "twice"),
        ("{id}/**/a", "can only end"),
    ] {
        let error = pattern.parse::<DownloadLayout>().unwrap_err();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn a_name_in_several_of_a_patterns_folders_is_in_doubt() {
    check(
        "*/{name}/** :: A/ann/a.py | B/ann/b.py | B/bo/b.py => */{name}/**: ann?, bo
        */{name}/** :: A/ann.py | B/ann.zip => */{name}/**: ann?
        */*/{group}/** :: x/A/T1/a.py | x/B/T1/a.py | y/B/T2/a.py => */*/{group}/**: T1?, T2
        */{name}_{file} :: A/ann_a.py | A/ann_b.py | B/bo_a.py => */{name}_{file}: ann, bo
        {name}/*/{file} :: ann/x/a.py | ann/y/b.py | bo/x/a.py => {name}/*/{file}: ann, bo
        */{id}/** :: A/101/a.py | B/101/b.py => */{id}/**: 101 (101)",
    );
}

#[test]
fn a_section_that_a_pattern_takes_for_a_student_is_in_doubt() {
    check(
        "*/{name}/** :: all/A/ann/a.py | all/A/bo/a.py | all/B/cy.py | all/B/di.py => */{name}/**: A?, B?
        */*/{name}/** :: all/A/ann/a.py | all/A/bo/a.py | all/B/cy.py => */*/{name}/**: ann, bo, cy
        */{name}/** :: A/ann/main.py | A/ann/solver.py | A/bo/main.py => */{name}/**: ann, bo
        A/{name}/** :: A/ann/ada.py | A/ann/eve.py | A/bo/main.py => A/{name}/**: ann, bo",
    );
}
