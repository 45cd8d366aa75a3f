//! A class at a glance.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::{BOLD, DetailLevel, UNSURE, write_details, write_headline, write_table};
use crate::record::{CaseResult, Results, Submission};
use crate::report::questions::remedy;
use crate::report::text::{counted, first_few, visible};
use crate::report::{adaptation, table};

/// A larger class does not fit a screen, and is left to its page.
const MAX_STUDENTS: usize = 30;
const MAX_QUESTIONS: usize = 20;
const MAX_FAULTS: usize = 5;

pub fn write(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let students = &results.submissions;
    if students.len() <= MAX_STUDENTS {
        let row = |student: &Submission| {
            let failures = Some(table::failures(student)).filter(|_| student.obstacle.is_none());
            let labels = Some(table::labels(student).join(", "));
            let remarks: Vec<_> = [failures, labels]
                .into_iter()
                .flatten()
                .filter(|remark| !remark.is_empty())
                .collect();
            let score = format!("{} of {}", student.score, student.max_score);
            vec![visible(&student.title()), score, visible(&remarks.join("; "))]
        };
        let heading = ["Student", "Score", "Findings"].map(String::from).to_vec();
        write_table(out, &Vec::from_iter([heading].into_iter().chain(students.iter().map(row))))?;
        writeln!(out)?;
    }

    write_example(out, results)?;

    write_adapted(out, students)?;
    write_questions(out, students)?;
    super::write_advice(out, results)?;

    let faults = results.common_faults().into_iter().take(MAX_FAULTS);
    let faults: Vec<_> =
        faults.map(|(fault, count)| format!("{} ({count})", visible(&fault))).collect();
    if !faults.is_empty() {
        writeln!(out, "Commonest faults: {}", faults.join(", "))?;
    }
    for group in results.identical().iter().take(MAX_FAULTS) {
        let titles: Vec<_> = group.iter().map(|&index| students[index].title()).collect();
        writeln!(out, "Byte-identical: {}", visible(&first_few(&titles, 6)))?;
    }
    write!(out, "{BOLD}{} graded{BOLD:#}", counted(students.len(), "student"))?;
    if let Some(median) = results.median_score() {
        write!(out, ", median {median} of {}", students[0].max_score)?;
    }
    match students.iter().filter(|student| student.incomplete).count() {
        0 => writeln!(out),
        count => writeln!(out, "; {} incomplete", counted(count, "score")),
    }
}

/// One wrong path with its evidence, so that a teacher sees at once what students will be told.
fn write_example(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let all = results.submissions.iter().flat_map(|student| {
        results
            .cases
            .iter()
            .zip(&student.results)
            .map(move |(case, result)| (student, case, result))
    });
    let wrong_paths =
        all.filter(|(_, case, result)| result.step.is_some() && case.solvable && !case.hidden);
    let Some((student, case, result)) = wrong_paths.min_by_key(|(_, case, _)| case.simplicity())
    else {
        return Ok(());
    };
    writeln!(out, "{BOLD}The simplest wrong path{BOLD:#}, by {}", visible(&student.title()))?;
    write_headline(out, result)?;
    let brief = CaseResult { notes: Vec::new(), run: None, printed: None, ..result.clone() };
    write_details(out, case, &brief, DetailLevel::default()).map(drop)
}

/// The overrides that were applied. Those that are only proposed are among the questions.
fn write_adapted(out: &mut dyn Write, students: &[Submission]) -> io::Result<()> {
    let is_adapted =
        |student: &&Submission| student.adaptation.as_ref().is_some_and(|found| found.applied);
    let adapted = Vec::from_iter(students.iter().filter(is_adapted));
    for student in adapted.iter().take(MAX_QUESTIONS) {
        writeln!(out, "{}: {}", visible(&student.title()), adaptation::lines(student).join("\n"))?;
    }
    match adapted.len().checked_sub(MAX_QUESTIONS) {
        Some(more @ 1..) => writeln!(out, "and {more} more were adapted\n"),
        _ if adapted.is_empty() => Ok(()),
        _ => writeln!(out),
    }
}

fn write_questions(out: &mut dyn Write, students: &[Submission]) -> io::Result<()> {
    let lines = students
        .iter()
        .flat_map(|student| student.needs_person.iter().map(move |why| (student, why)));
    let count = lines.clone().count();
    if count == 0 {
        return Ok(());
    }
    writeln!(out, "{0}Needs a person{0:#}", UNSURE.bold())?;
    for (student, why) in lines.take(MAX_QUESTIONS) {
        writeln!(out, "  {}", visible(&format!("{}: {why}", student.title())))?;
        if student.proposal().is_some() && student.needs_person.last() == Some(why) {
            adaptation::lines(student)[1..]
                .iter()
                .try_for_each(|line| writeln!(out, "  {line}"))?;
        }
    }
    if count > MAX_QUESTIONS {
        writeln!(out, "  and {} more", count - MAX_QUESTIONS)?;
    }
    let kinds: BTreeSet<_> = students
        .iter()
        .flat_map(Submission::open_questions)
        .map(|question| question.kind)
        .collect();
    if !kinds.is_empty() {
        writeln!(
            out,
            "Run `judge review` on the grading folder, or answer in its decisions.yaml:"
        )?;
    }
    kinds.into_iter().try_for_each(|kind| writeln!(out, "  {kind}: {}", remedy(kind)))?;
    writeln!(out)
}
