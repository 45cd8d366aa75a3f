//! Random classes with awkward names, in each layout and each gradebook: every student appears
//! once, with their own score.
#![cfg(unix)]

use crate::support::Workspace;
use crate::support::class::{archive, students};

const SEEDS: u64 = 3;
const CLASS_SIZE: usize = 9;
/// The cases are worth 1, 2, 4 and 8 points, so each submission can have a score of its own.
const CASES: usize = 4;
const FIRST_NAMES: [&str; 7] = ["Ann", "José", "Mary Jo", "Li_2", "伟", "Zoë-3", "R2"];
const LAST_NAMES: [&str; 6] = ["Lee", "O'Neil", "van_Berg", "张", "Müller 3", "12"];
const GROUP_NAMES: [&str; 5] = ["Team_1", "Team_2", "第3组", "Équipe 12", "sliders_2026"];
const FILE_NAMES: [&str; 4] = ["answers.txt", "8_puzzle.txt", "1_2_答案.txt", "a - b (1).md"];
const ENDINGS: [&str; 6] = ["zip", "7z", "rar", "tar.gz", "tar.xz", "tar.bz2"];

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

struct Pupil {
    first: &'static str,
    last: &'static str,
    login: String,
    /// The university's number for them.
    number: usize,
    /// The platform's number for them. It is some other pupil's `number`, and some group's too.
    id: usize,
    group: Option<&'static str>,
    score: usize,
    file: &'static str,
}

fn random_class(dice: &mut Dice, has_groups: bool) -> Vec<Pupil> {
    let (mut class, offset) = (Vec::<Pupil>::new(), dice.below(15));
    for index in 0..CLASS_SIZE {
        let (mut first, mut last) = (dice.pick(&FIRST_NAMES), dice.pick(&LAST_NAMES));
        if index == 4 {
            (first, last) = (class[0].first, class[0].last);
        }
        let submission = if has_groups { index % GROUP_NAMES.len() } else { index };
        class.push(Pupil {
            first,
            last,
            login: format!("{}{index}", dice.pick(&["s", "s_", "a.b_c"])),
            number: 1001 + index,
            id: 1001 + (index + 1) % CLASS_SIZE,
            group: has_groups.then(|| GROUP_NAMES[submission]),
            score: 1 + (submission + offset) % 15,
            file: dice.pick(&FILE_NAMES),
        });
    }
    class
}

/// Typed answers that earn this score. The others are legal, but too long.
fn answers(score: usize) -> String {
    let path = |case: usize| if score >> case & 1 == 1 { "UULDR" } else { "LRUULDR" };
    (0..CASES).map(|case| format!("# c{case}\n{}\n", path(case))).collect()
}

/// The paths and contents of the download's files.
fn download(layout: &str, class: &[Pupil]) -> Vec<(String, String)> {
    let (mut files, mut submitters) = (Vec::new(), String::new());
    for (index, pupil) in class.iter().enumerate() {
        let Pupil { first, last, login, number, id, group, file, .. } = pupil;
        let members = Vec::from_iter(class.iter().filter(|other| other.score == pupil.score));
        let team = 1 + index % GROUP_NAMES.len();
        if members[0].number != *number && layout != "ILIAS" {
            continue;
        }
        let path = match layout {
            "Canvas" => {
                let name =
                    group.map_or_else(|| format!("{last}{first}"), String::from).to_lowercase();
                let name = name.replace(|c: char| !c.is_alphanumeric() && c != '_', "");
                format!("{name}_{}{id}_{}_{file}", ["", "LATE_"][index % 2], 70_001 + index)
            }
            "Moodle" => {
                let name = group.map_or_else(|| format!("{first} {last}"), String::from);
                let id = if group.is_some() { *number } else { *id };
                format!("{}_{id}_assignsubmission_file/{file}", name.replace('_', " "))
            }
            "Blackboard" => format!("Lab_1_{login}_尝试_2026-03-01-10-00-00_{file}"),
            "Brightspace" => format!("{id}-77 - {first} {last} - Mar 1, 2026 900 AM - {file}"),
            "ILIAS" => {
                let team = group.map(|_| format!("Team {team}/")).unwrap_or_default();
                format!("L/Abgaben/{team}{last}_{first}_{login}_{id}/{}", members[0].file)
            }
            "Sakai" => format!("L/{last}, {first}({login})/Submission attachment(s)/{file}"),
            "Gradescope" => {
                submitters += &format!("submission_{id}:\n  :submitters:\n");
                for Pupil { first, last, number, .. } in members {
                    submitters += &format!("  - :name: {first} {last}\n    :sid: '{number}'\n");
                }
                format!("export/submission_{id}/{file}")
            }
            "Chaoxing" => format!("{number}-{first}{last}.txt"),
            "plain" => format!("Lab 1/{login}/{file}"),
            _pattern => format!("{first} {last}+{number}/{file}"),
        };
        files.push((path, answers(pupil.score)));
    }
    if layout == "Gradescope" {
        files.push(("export/submission_metadata.yml".into(), submitters));
    }
    files
}

/// The gradebook's text. Each row has the pupil's login.
fn gradebook(kind: &str, class: &[Pupil]) -> String {
    let heading = match kind {
        "Canvas" => "Student,ID,SIS User ID,SIS Login ID,Group,Lab (7),Total",
        "Moodle" => "Identifier,Full name,ID number,Email address,Group,Grade,Maximum grade",
        "Blackboard" => {
            "Last Name,First Name,Username,Student ID,Group,Lab [Total Pts: 15 Score] |7,X"
        }
        "Brightspace" => {
            "OrgDefinedId,Username,Last Name,First Name,Group,Lab Points Grade,End-of-Line Indicator"
        }
        _roster => "学号,姓名,Login,Team,成绩,Notes",
    };
    let row = |Pupil { first, last, login, number, id, group, .. }: &Pupil| {
        let group = group.unwrap_or_default();
        match kind {
            "Canvas" => format!("\"{last}, {first}\",{id},{number},{login},{group},,0"),
            "Moodle" => {
                format!("Participant {id},{first} {last},{number},{login}@example.org,{group},,15")
            }
            "Blackboard" => format!("{last},{first},{login},{number},{group},,"),
            "Brightspace" => format!("#{number},#{login},{last},{first},{group},,#"),
            _roster => format!("{number}.0,{last} {first},{login},{group},,"),
        }
    };
    format!("{heading}\n{}\n", Vec::from_iter(class.iter().map(row)).join("\n"))
}

fn check(layout: &str, has_groups: bool, seed: u64) {
    let mut dice = Dice(seed * 1000 + layout.len() as u64);
    let class = random_class(&mut dice, has_groups);
    let case = |case| format!("  - {{name: c{case}, start: 283164705, points: {}}}\n", 1 << case);
    let suite = format!("goal: 123804765\ncases:\n{}", (0..CASES).map(case).collect::<String>());
    let workspace = Workspace::with(&[("cases.yaml", &suite)]);
    let (files, ending) = (download(layout, &class), dice.pick(&ENDINGS));
    let files = Vec::from_iter(files.iter().map(|(path, text)| (&path[..], text)));
    workspace.write(&format!("class.{ending}"), archive(ending, &files));
    let flag = if layout.contains('{') { format!(" --layout {layout}") } else { String::new() };
    let context = format!("seed {seed}: {:#?}", Vec::from_iter(files.iter().map(|(path, _)| path)));
    workspace
        .run(&format!("grade cases.yaml class.{ending} --out out{flag}"))
        .exits(0)
        .says(&format!("Layout: {layout}"));

    let mut scores = Vec::from_iter(
        students(&workspace).iter().map(|student| student["score"].as_f64().unwrap() as usize),
    );
    let mut expected = Vec::from_iter(class.iter().map(|pupil| pupil.score));
    scores.sort_unstable();
    expected.sort_unstable();
    expected.dedup();
    assert_eq!(scores, expected, "{context}");

    for kind in ["Canvas", "Moodle", "Blackboard", "Brightspace", "roster"] {
        workspace.write("book.csv", gradebook(kind, &class));
        let ran = workspace.run("report out/results.json --out out --gradebook book.csv").exits(0);
        let filled = workspace.read("out/gradebook.csv");
        // Canvas's and Blackboard's uploads end with the grade.
        let from_the_end = usize::from(!["Canvas", "Blackboard"].contains(&kind));
        for pupil in &class {
            let is_theirs =
                |line: &&str| line.split([',', '#', '@']).any(|cell| cell == pupil.login);
            let line = filled.lines().find(is_theirs).unwrap_or_default();
            let grade = line.rsplit(',').nth(from_the_end).unwrap_or_default();
            // Only the name ties these downloads to another system's gradebook.
            let is_by_name = ["Canvas", "Moodle", "Brightspace"].contains(&layout)
                && !has_groups
                && (kind != layout || kind == "Brightspace");
            let namesakes =
                class.iter().filter(|other| (other.first, other.last) == (pupil.first, pupil.last));
            let may_be_left = is_by_name && namesakes.count() > 1 && grade.is_empty();
            assert!(
                may_be_left || grade == pupil.score.to_string(),
                "{line}\n{filled}{}{context}",
                ran.stdout
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn every_student_gets_their_own_score() {
    let layouts = [
        "Canvas",
        "Moodle",
        "Blackboard",
        "Brightspace",
        "ILIAS",
        "Sakai",
        "Gradescope",
        "Chaoxing",
        "plain",
        "{name}+{id}/**",
    ];
    for layout in layouts {
        (0..SEEDS).for_each(|seed| check(layout, false, seed));
    }
}

#[test]
fn every_member_gets_their_groups_score() {
    for layout in ["Canvas", "Moodle", "ILIAS", "Gradescope"] {
        (0..SEEDS).for_each(|seed| check(layout, true, seed));
    }
}
