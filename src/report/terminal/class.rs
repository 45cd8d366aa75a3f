//! A class at a glance.

use std::io::{self, Write};

use super::{BOLD, Options, UNSURE, write_details, write_headline, write_table};
use crate::report::table;
use crate::report::text::{counted, first_few, visible};
use crate::results::{CaseResult, Results, Submission};

/// A larger class does not fit a screen, and is left to its page.
const MAX_STUDENTS: usize = 30;
const MAX_QUESTIONS: usize = 20;
const MAX_FAULTS: usize = 5;

pub fn write(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let students = &results.submissions;
    if students.len() <= MAX_STUDENTS {
        let row = |student: &Submission| {
            let failures = Some(table::failures(student)).filter(|_| student.obstacle.is_none());
            let marks = Some(table::marks(student).join(", "));
            let remarks: Vec<_> =
                [failures, marks].into_iter().flatten().filter(|it| !it.is_empty()).collect();
            let score = format!("{} of {}", student.score, student.max_score);
            vec![visible(&student.title()), score, visible(&remarks.join("; "))]
        };
        let heading = ["Student", "Score", "Findings"].map(String::from).to_vec();
        write_table(out, &Vec::from_iter([heading].into_iter().chain(students.iter().map(row))))?;
        writeln!(out)?;
    }

    write_example(out, results)?;

    let questions = students.iter().flat_map(|it| it.needs_person.iter().map(move |why| (it, why)));
    for (index, (student, why)) in questions.clone().take(MAX_QUESTIONS).enumerate() {
        if index == 0 {
            writeln!(out, "{0}Needs a person{0:#}", UNSURE.bold())?;
        }
        writeln!(out, "  {}", visible(&format!("{}: {why}", student.title())))?;
    }
    match questions.count() {
        0 => {}
        1..=MAX_QUESTIONS => writeln!(out)?,
        count => writeln!(out, "  and {} more\n", count - MAX_QUESTIONS)?,
    }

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
    let Some((student, case, result)) = wrong_paths.min_by_key(|(_, case, _)| case.optimal) else {
        return Ok(());
    };
    writeln!(out, "{BOLD}The simplest wrong path{BOLD:#}, by {}", visible(&student.title()))?;
    write_headline(out, result)?;
    let brief = CaseResult { notes: Vec::new(), run: None, printed: None, ..result.clone() };
    write_details(out, case, &brief, Options::default()).map(drop)
}
