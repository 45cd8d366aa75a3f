//! A seeded property test over all that can happen to a grading folder. After each step, every final
//! score is what a fresh folder computes, or what a person decided about just that work and those
//! results.
#![cfg(unix)]

use std::collections::{BTreeMap, HashMap};
use std::process::{Command, Stdio};
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::support::class::students;
use crate::support::review::Review;
use crate::support::{Workspace, column};

const STEPS: usize = 30;
const NAMES: [&str; 3] = ["ann", "bob", "cat"];
/// The cases that every version of the suite has. Only these get points by hand.
const CASES: [&str; 2] = ["lab/four", "lab/five"];

/// A language of the test's own, so that its toolchain can be taken away.
const LANGUAGE: &str = "
lab:
  extensions: [lab]
  tools: [labsh]
  run: ['{tool}', '{main}']
  example: {main.lab: 'read number; echo $((number + 1))'}
";

/// What each version of a student's work answers to the two solvable cases.
const ANSWERS: [[&str; 2]; 5] =
    [["ULDR", "UULDR"], ["ULDR", "URLULDR"], ["ULRLDR", "UULDR"], ["ULDR", "hello"], ["U", "U"]];

/// All that a fresh folder's results depend on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct World {
    /// Each bit is one edit to the suite.
    suite: u8,
    work: [usize; 3],
}

/// What the results show of one student.
#[derive(Clone, Debug, PartialEq)]
struct Shown {
    work: usize,
    verdicts: Vec<String>,
    earned: Vec<f64>,
    worths: Vec<f64>,
}

#[derive(Clone, Copy, Debug)]
enum Decided {
    Score(f64),
    Confirmed,
    Points(usize, f64),
}

struct History {
    workspace: Workspace,
    random: Xoshiro256PlusPlus,
    world: World,
    /// The world as it was when the results were last written by `grade`.
    graded: World,
    /// For each student, the version of the work that the results are of.
    graded_work: [usize; 3],
    /// All that was ever decided about each student, with what the person saw.
    decisions: [Vec<(Decided, Shown)>; 3],
    log: Vec<String>,
}

impl World {
    fn write(self, workspace: &Workspace) {
        let edited = |bit: u8, new, old| if self.suite & 1 << bit != 0 { new } else { old };
        let suite = format!(
            "goal: 123804765\ncredit: {{suboptimal: {}}}\naccept: {}\ncases:\n\
             - {{name: four, start: 283104765, points: {}}}\n- {{name: five, start: 283164705}}\n{}",
            edited(0, "0.25", "0.5"),
            edited(1, "any", "optimal"),
            edited(2, "3", "1"),
            edited(3, "- {name: swapped, start: 321804765}", ""),
        );
        workspace.write("cases/lab.yaml", suite);
        workspace.write("languages.yaml", LANGUAGE);
        for (name, version) in NAMES.into_iter().zip(self.work) {
            let [four, five] = ANSWERS[version];
            if name == "cat" {
                workspace.write("class/cat.txt", format!("# five\n{five}\n# four\n{four}\n"));
                continue;
            }
            let program = format!(
                "read top; read middle\ncase \"$top $middle\" in\n'2 8 3 1 0 4') echo {four};;\n\
                 '2 8 3 1 6 4') echo {five};;\n*) echo no answer;;\nesac\n"
            );
            workspace.write(&format!("class/{name}.lab"), program);
        }
    }
}

fn toggle_toolchain(workspace: &Workspace) {
    let tool = workspace.path("toolchain/bin/labsh");
    if std::fs::remove_file(&tool).is_err() {
        std::fs::create_dir_all(tool.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink("/bin/sh", tool).unwrap();
    }
}

fn grade(workspace: &Workspace, flags: &str) -> Command {
    let line = format!("grade cases class --out out --no-adapt --languages languages.yaml{flags}");
    let mut command = workspace.command(&line);
    command.env("PATH", workspace.path("toolchain/bin")).stdout(Stdio::null());
    command
}

fn shown(results: &Value, student: usize, work: usize) -> Shown {
    let verdicts =
        column(results["submissions"][student]["results"].as_array().unwrap(), "verdict");
    let cases = results["cases"].as_array().unwrap();
    let worths = Vec::from_iter(cases.iter().map(|case| case["points"].as_f64().unwrap()));
    let credit = |index: usize| cases[index]["credit"][&verdicts[index]].as_f64().unwrap_or(0.0);
    let earned = (0..cases.len()).map(|index| worths[index] * credit(index)).collect();
    Shown { work, verdicts, earned, worths }
}

fn fresh_results(world: World) -> Value {
    let workspace = Workspace::with(&[]);
    world.write(&workspace);
    toggle_toolchain(&workspace);
    assert!(grade(&workspace, "").output().unwrap().status.success());
    workspace.json("out/results.json")
}

impl Decided {
    fn holds(self, then: &Shown, now: &Shown) -> bool {
        let totals =
            |shown: &Shown| [&shown.earned, &shown.worths].map(|all| all.iter().sum::<f64>());
        then.work == now.work
            && match self {
                Decided::Score(_) | Decided::Confirmed => totals(then) == totals(now),
                Decided::Points(case, _) => {
                    then.verdicts[case] == now.verdicts[case]
                        && then.worths[case] == now.worths[case]
                }
            }
    }
}

impl History {
    fn begin(seed: u64) -> History {
        let world = World { suite: 0, work: [1, 3, 3] };
        let mut history = History {
            workspace: Workspace::with(&[("out/decisions.yaml", "")]),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            world,
            graded: world,
            graded_work: world.work,
            decisions: Default::default(),
            log: vec![format!("seed {seed}")],
        };
        world.write(&history.workspace);
        toggle_toolchain(&history.workspace);
        history.grade("");
        history
    }

    fn step(&mut self) {
        let student = self.random.random_range(0..NAMES.len());
        match self.random.random_range(0..16) {
            0..=2 => self.grade(""),
            3 => self.grade(" --fresh"),
            4 => self.grade_only(student),
            5 => self.kill_while_grading(),
            6 => self.report(),
            7..=8 => self.decide_by_hand(student),
            9..=10 => self.decide_in_review(student),
            11..=12 => self.world.work[student] = self.random.random_range(0..ANSWERS.len()),
            13..=14 => self.world.suite ^= 1 << self.random.random_range(0..4),
            _ => {
                self.log.push("add or remove the toolchain".into());
                toggle_toolchain(&self.workspace);
            }
        }
        self.world.write(&self.workspace);
    }

    fn grade(&mut self, flags: &str) {
        self.log.push(format!("grade{flags} in {:?}", self.world));
        let said = grade(&self.workspace, flags).output().unwrap().stderr;
        assert!(!said.starts_with(b"error"), "{}", String::from_utf8_lossy(&said));
        (self.graded, self.graded_work) = (self.world, self.world.work);
    }

    fn grade_only(&mut self, student: usize) {
        let has_other_cases = (self.world.suite ^ self.graded.suite) & 1 << 3 != 0;
        if !has_other_cases {
            let mut kept = self.graded_work;
            self.grade(&format!(" --only {}", NAMES[student]));
            kept[student] = self.world.work[student];
            self.graded_work = kept;
        }
    }

    /// The moment differs from one machine to the next, and the property holds for every moment.
    fn kill_while_grading(&mut self) {
        self.log.push(format!("kill grade in {:?}", self.world));
        let written = || {
            std::fs::metadata(self.workspace.path("out/results.json")).unwrap().modified().unwrap()
        };
        let before = written();
        let mut judge = grade(&self.workspace, " --fresh").stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(1 << self.random.random_range(2..9)));
        judge.kill().unwrap();
        judge.wait().unwrap();
        if written() != before {
            (self.graded, self.graded_work) = (self.world, self.world.work);
        }
    }

    fn report(&mut self) {
        self.log.push("report".into());
        let ran = self.workspace.run("report out/results.json --out out");
        assert!(!ran.stderr.contains("error:"), "{ran:?}");
    }

    fn shown(&self, student: usize) -> Shown {
        shown(&self.workspace.json("out/results.json"), student, self.graded_work[student])
    }

    /// Points by hand are in eighths, which no verdict earns.
    fn choose_decision(&mut self) -> Decided {
        let points = f64::from(self.random.random_range(0..4u8)) / 4.0 + 0.125;
        match self.random.random_range(0..3) {
            0 => Decided::Score(points),
            1 => Decided::Confirmed,
            _ => Decided::Points(self.random.random_range(0..CASES.len()), points),
        }
    }

    /// Writes the student's entry anew. The judge meets it only at a later step.
    fn decide_by_hand(&mut self, student: usize) {
        let (name, decided) = (NAMES[student], self.choose_decision());
        self.log.push(format!("write {decided:?} for {name}"));
        let keys = match decided {
            Decided::Score(points) => format!("score: {points}"),
            Decided::Confirmed => "confirmed: true".into(),
            Decided::Points(case, points) => {
                format!("cases: {{{}: {{points: {points}}}}}", CASES[case])
            }
        };
        let (text, mut is_own) = (self.workspace.read("out/decisions.yaml"), false);
        let others = text.split_inclusive('\n').filter(|line| {
            is_own = line.starts_with(name) || is_own && line.starts_with(' ');
            !is_own
        });
        let entry = format!("{name}: {{{keys}, time: step {}}}\n", self.log.len());
        self.workspace.write("out/decisions.yaml", String::from_iter(others) + &entry);
        let now = self.shown(student);
        self.decisions[student].push((decided, now));
    }

    /// The server is killed at once, perhaps before the reports have followed.
    fn decide_in_review(&mut self, student: usize) {
        let (name, decided, now) = (NAMES[student], self.choose_decision(), self.shown(student));
        self.log.push(format!("review {decided:?} for {name}"));
        let action = match decided {
            Decided::Score(points) => json!({"kind": "score", "points": points, "comment": ""}),
            Decided::Confirmed => json!({"kind": "confirm"}),
            Decided::Points(case, points) => {
                json!({"kind": "points", "cases": [CASES[case]], "points": points, "comment": ""})
            }
        };
        Review::start(&self.workspace.path("out")).decide(name, action).json();
        self.decisions[student].push((decided, now));
    }

    /// Counts how each score came about, so that the test can tell that it has tried every way.
    fn check(&self, fresh: &Value, counts: &mut BTreeMap<&str, usize>) {
        for (student, graded) in students(&self.workspace).iter().enumerate() {
            let kinds = column(graded["questions"].as_array().unwrap(), "kind");
            let asked = ["outdated-decision", "outdated-results", "judge-error"];
            for kind in asked.into_iter().filter(|kind| kinds.iter().any(|own| own == kind)) {
                *counts.entry(kind).or_default() += 1;
            }
            if graded["incomplete"] == true {
                continue;
            }
            let reason = self.reason_for(student, graded["score"].as_f64().unwrap(), fresh);
            let reason = reason.unwrap_or_else(|| panic!("{:#?}\n{graded:#}", self.log));
            *counts.entry(reason).or_default() += 1;
        }
    }

    /// Why this final score is right, if it is.
    fn reason_for(&self, student: usize, score: f64, fresh: &Value) -> Option<&'static str> {
        let (now, computed) = (self.shown(student), &fresh["submissions"][student]);
        if computed["incomplete"] == false && computed["score"] == score {
            return Some("computed");
        }
        if now.work != self.graded.work[student] {
            return None;
        }
        let decisions = self.decisions[student].iter();
        let holding = Vec::from_iter(
            decisions.filter(|(decided, then)| decided.holds(then, &now)).map(|it| it.0),
        );
        if holding
            .iter()
            .any(|decided| matches!(decided, Decided::Score(points) if *points == score))
        {
            return Some("score");
        }
        // Each case may have what its verdict earns, or any points that still hold.
        let is_confirmed = holding.iter().any(|decided| matches!(decided, Decided::Confirmed));
        let afresh = shown(fresh, student, self.graded.work[student]);
        let mut sums = vec![(0.0, is_confirmed)];
        for (case, verdict) in now.verdicts.iter().enumerate() {
            let by_hand = holding.iter().filter_map(|decided| match *decided {
                Decided::Points(own, points) if own == case => Some((points, true)),
                _ => None,
            });
            let is_as_afresh = now.earned[case] == afresh.earned[case];
            let counts = verdict != "judge-error" && is_as_afresh;
            let choices =
                Vec::from_iter(by_hand.chain(counts.then_some((now.earned[case], false))));
            let with_case = |&(sum, is_decided): &(f64, bool)| {
                choices.iter().map(move |&(points, by_hand)| (sum + points, is_decided || by_hand))
            };
            sums = sums.iter().flat_map(with_case).collect();
        }
        sums.contains(&(score, true)).then_some(if is_confirmed { "confirmed" } else { "points" })
    }
}

fn check_histories(seeds: std::ops::Range<u64>) {
    let (mut fresh, mut counts) = (HashMap::new(), BTreeMap::new());
    for seed in seeds {
        let mut history = History::begin(seed);
        for _ in 0..STEPS {
            history.step();
            let world = history.graded;
            history.check(fresh.entry(world).or_insert_with(|| fresh_results(world)), &mut counts);
        }
    }
    let ways = [
        "computed",
        "confirmed",
        "judge-error",
        "outdated-decision",
        "outdated-results",
        "points",
        "score",
    ];
    assert!(counts.keys().eq(&ways), "{counts:?}");
}

#[test]
fn no_history_gives_a_wrong_final_score() {
    check_histories(0..6);
}

#[test]
#[ignore = "slow"]
fn no_history_of_many_more_gives_a_wrong_final_score() {
    check_histories(6..46);
}
