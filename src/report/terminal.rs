//! The report in the terminal. It always writes colour codes, and the stream drops them where they
//! do not belong.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use tile_core::verdict::Verdict;
use unicode_width::UnicodeWidthStr;

use super::breakdown::Component;
use super::comparison::{self, Cell, Table};
use super::overview::{self, Totals};
use super::text::{padded, visible, wrapped};
use super::{baseline, details, wording};
use crate::grade::Standing;
use crate::grade::folder::ScoreChange;
use crate::record::{
    CaseRecord, CaseResult, Diagnosis, EffortStatus, QuestionKind, Results, Submission, shown,
};
use crate::texts::{Locale, text};
use crate::words::{counted, first_few};

/// Up to this many cases, the accepted ones are listed too.
const MAX_LISTED: usize = 12;
const MAX_IN_FULL: usize = 5;
const MAX_IN_BRIEF: usize = 10;
const MAX_CHANGES_OF_A_KIND: usize = 15;
/// A larger class does not fit a screen, and is left to its page.
const MAX_STUDENTS: usize = 30;
const MAX_QUESTIONS: usize = 20;
const MAX_FAULTS: usize = 5;
const INDENT: &str = "     ";

const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();
const UNSURE: Style = AnsiColor::Yellow.on_default();
const BOLD: Style = Style::new().bold();

#[derive(Clone, Copy, Debug, Default)]
pub struct DetailLevel {
    pub diff: bool,
    /// Whether every result is shown in full.
    pub verbose: bool,
}

pub fn write(out: &mut dyn Write, results: &Results, level: DetailLevel) -> io::Result<()> {
    let mut report = Report { out, results, level };
    if !results.is_class || level.verbose || level.diff {
        results.submissions.iter().try_for_each(|submission| report.submission(submission))?;
    }
    match &results.submissions[..] {
        _ if results.is_class => report.class()?,
        [only] => report.summary(only)?,
        _ => report.comparison()?,
    }
    if results.has_baseline { report.changes_since_baseline() } else { Ok(()) }
}

/// Lists every change, however many there are, since each is somebody's grade.
pub fn write_score_changes(out: &mut dyn Write, changes: &[ScoreChange<'_>]) -> io::Result<()> {
    if changes.is_empty() {
        return Ok(());
    }
    let scores = counted(changes.len(), "score");
    writeln!(out, "\n{BOLD}{scores} changed since the last run{BOLD:#}")?;
    for ScoreChange { student, before, after } in changes {
        let (score, max_score) = (shown(before.score), shown(before.max_score));
        let change = match after {
            Some(after) if after.max_score == before.max_score => {
                format!("{score} -> {}", shown(after.score))
            }
            Some(after) => format!("{score} of {max_score} -> {}", after.score_in_words()),
            None => format!("{score} -> no longer in the class"),
        };
        writeln!(out, "  {}: {change}", visible(student))?;
    }
    writeln!(out)
}

/// Each method writes one part of the report.
struct Report<'a> {
    out: &'a mut dyn Write,
    results: &'a Results,
    level: DetailLevel,
}

impl Report<'_> {
    fn submission(&mut self, submission: &Submission) -> io::Result<()> {
        if self.results.submissions.len() > 1 {
            writeln!(self.out, "{BOLD}== {}{BOLD:#}", visible(&submission.title()))?;
        }
        for (number, line) in overview::override_lines(submission).iter().enumerate() {
            let tag = if number == 0 { "NOTE" } else { "    " };
            writeln!(self.out, "{UNSURE}{tag}{UNSURE:#} {line}")?;
        }
        for repair in overview::repairs(submission) {
            writeln!(self.out, "{UNSURE}NOTE{UNSURE:#} {repair}")?;
        }
        let ends_in_gap = match submission.sole_result().filter(|_| self.results.cases.len() > 1) {
            Some(result) => {
                self.headline("every case", result)?;
                self.evidence(&self.results.cases[0], result, self.level.diff)?
            }
            None => self.case_results(submission)?,
        };
        if !ends_in_gap {
            writeln!(self.out)?;
        }
        if let Some(unread) = self.results.unread_answer(submission) {
            writeln!(self.out, "{BAD}FAIL{BAD:#} {}\n", visible(&unread.message))?;
        }
        submission.diagnoses.iter().try_for_each(|diagnosis| self.diagnosis(diagnosis))
    }

    /// Returns whether the report now ends with an empty line.
    fn case_results(&mut self, submission: &Submission) -> io::Result<bool> {
        let (all, results, level) = (self.results, &submission.results, self.level);
        let failed = (0..results.len()).filter(|&at| results[at].verdict != Verdict::Accepted);
        let is_news =
            |&at: &usize| all.counts_against(&results[at]) || results[at].verdict.is_undecided();
        let shown: Vec<usize> = if all.has_baseline {
            failed.clone().filter(is_news).collect()
        } else if level.diff {
            failed.clone().collect()
        } else {
            submission.failures_to_show(&all.cases)
        };
        let most_in_full = if level.diff { usize::MAX } else { MAX_IN_FULL };
        let in_full: HashSet<_> = shown.iter().take(most_in_full).collect();
        let in_brief: HashSet<_> = shown.iter().skip(most_in_full).take(MAX_IN_BRIEF).collect();
        let mut ends_in_gap = true;
        for (index, (case, result)) in all.cases.iter().zip(results).enumerate() {
            let is_full = level.verbose || in_full.contains(&index) || results.len() == 1;
            if is_full || results.len() <= MAX_LISTED || in_brief.contains(&index) {
                self.headline(&result.case, result)?;
                ends_in_gap = is_full && self.evidence(case, result, level.diff)?;
            }
        }
        let more = failed.count() - in_full.len();
        if more > 0 && !level.verbose && results.len() > 1 {
            let more = counted(more, "failure");
            writeln!(self.out, "{INDENT}(--verbose shows {more} more in full)")?;
            ends_in_gap = false;
        }
        Ok(ends_in_gap)
    }

    fn headline(&mut self, case: &str, result: &CaseResult) -> io::Result<()> {
        let (tag, style) = match result.verdict {
            Verdict::Accepted => ("PASS", GOOD.bold()),
            Verdict::Skipped => ("SKIP", UNSURE.bold()),
            verdict if verdict.is_undecided() => ("OPEN", UNSURE.bold()),
            _ => ("FAIL", BAD.bold()),
        };
        let (case, verdict, message) = (visible(case), result.verdict, visible(&result.message));
        writeln!(self.out, "{style}{tag}{style:#} {case}  {BOLD}{verdict}{BOLD:#}: {message}")
    }

    /// Returns whether there was any evidence. If so, it ends with an empty line.
    fn evidence(&mut self, case: &CaseRecord, result: &CaseResult, diff: bool) -> io::Result<bool> {
        let coloured = |line: &String| match line.chars().next() {
            Some('-') => format!("{GOOD}{line}{GOOD:#}"),
            Some('+') => format!("{BAD}{line}{BAD:#}"),
            _ => line.clone(),
        };
        let mut paragraphs = details::paragraphs(result, case.locale);
        let diff = diff.then(|| Vec::from_iter(details::diff(case, result).iter().map(coloured)));
        paragraphs.extend(diff.filter(|lines| !lines.is_empty()));
        paragraphs.iter().try_for_each(|lines| self.paragraph(INDENT, lines))?;
        Ok(!paragraphs.is_empty())
    }

    /// Writes `tag` before the first line, and indents the other lines.
    fn paragraph(&mut self, tag: &str, lines: &[String]) -> io::Result<()> {
        writeln!(self.out, "{tag}{}\n", lines.join(&format!("\n{INDENT}")))
    }

    fn diagnosis(&mut self, diagnosis: &Diagnosis) -> io::Result<()> {
        let Diagnosis { code, message, advice, cases } = diagnosis;
        let title = vec![format!("likely cause: {BOLD}{code}{BOLD:#}")];
        let mut lines = [title, wrapped(message), wrapped(advice)].concat();
        let explained = wording::explained(cases, 3, CaseRecord::locale_of(&self.results.cases));
        lines.extend(explained.iter().flat_map(|sentence| wrapped(sentence)));
        self.paragraph(&format!("{0}HINT{0:#} ", UNSURE.bold()), &lines)
    }

    /// Warnings are not wrapped, as they may end in a command to copy.
    fn warnings(&mut self) -> io::Result<()> {
        let mut warnings = overview::warnings(self.results).into_iter();
        warnings.try_for_each(|text| writeln!(self.out, "{UNSURE}warning:{UNSURE:#} {text}\n"))
    }

    /// Ends the report on a single submission.
    fn summary(&mut self, submission: &Submission) -> io::Result<()> {
        self.warnings()?;
        if let Some(lines) = first_fix(self.results, submission) {
            self.paragraph(&format!("{BOLD}NEXT{BOLD:#} "), &lines)?;
        }
        if let Some(parts) = submission.components_line(Locale::En) {
            writeln!(self.out, "{parts}")?;
        }
        let (name, totals) = (visible(&submission.name), Totals::of(&submission.results));
        let (accepted, total) = (totals.accepted, submission.results.len());
        let style = if accepted == total { GOOD } else { BAD }.bold();
        write!(self.out, "{name}: {style}{accepted} of {total} accepted{style:#}")?;
        if accepted < total {
            write!(self.out, ", {}", overview::failure_counts(&submission.tally()))?;
        }
        if (submission.score, submission.max_score) != (accepted as f64, total as f64) {
            write!(self.out, "; {} points", submission.score_in_words())?;
        }
        if let Some(usage) = totals.usage(Locale::En) {
            write!(self.out, "; {usage}")?;
        }
        writeln!(self.out, "{}", if submission.incomplete { " (incomplete)" } else { "" })
    }

    /// Ends the report on several programs.
    fn comparison(&mut self) -> io::Result<()> {
        self.warnings()?;
        for table in comparison::stat_tables(self.results) {
            writeln!(self.out, "{}", aligned(&table))?;
        }
        write!(self.out, "{}", aligned(&comparison::totals_table(self.results)))?;
        writeln!(self.out, "\n{}", wrapped(&comparison::basis_of_totals(self.results)).join("\n"))
    }

    fn changes_since_baseline(&mut self) -> io::Result<()> {
        let results = self.results;
        writeln!(self.out)?;
        let mut write_line = |tag: &str, style: Style, submission: &Submission, text: String| {
            let whose = (results.submissions.len() > 1).then(|| submission.title() + ": ");
            let line = visible(&(whose.unwrap_or_default() + &text));
            writeln!(self.out, "{0}{1:<6}{0:#} {line}", style.bold(), tag.to_uppercase())
        };
        for ((change, word), style) in baseline::CHANGES.into_iter().zip([BAD, GOOD, UNSURE]) {
            let mut changed = Vec::from_iter(results.all_results());
            changed.retain(|(.., result)| result.change() == change);
            changed.sort_by_key(|(.., result)| !results.counts_against(result));
            for (submission, case, result) in changed.into_iter().take(MAX_CHANGES_OF_A_KIND) {
                let text = format!("{}  {}", case.id, result.describe_change());
                write_line(word, style, submission, text)?;
            }
        }
        for (submission, check) in baseline::effort_checks(results) {
            let has_passed = results.effort_standing(submission, check) == Standing::Passed;
            let (tag, style) = match check.status {
                EffortStatus::Within if has_passed => ("pass", GOOD),
                EffortStatus::Exceeded => ("worse", BAD),
                EffortStatus::Within | EffortStatus::TooSmall => ("note", UNSURE),
                EffortStatus::Unrecorded => ("open", UNSURE),
            };
            write_line(tag, style, submission, baseline::describe_effort(results, check))?;
        }
        for program in &results.submissions {
            let Some((standing, changes)) = baseline::standing_of(results, program) else {
                continue;
            };
            let (tag, style) = match standing {
                Standing::Passed => ("pass", GOOD),
                Standing::Excused => ("note", UNSURE),
                Standing::Failed => ("fail", BAD),
                Standing::Undecided => ("open", UNSURE),
            };
            write_line(tag, style, program, changes)?;
        }
        writeln!(self.out, "{}", baseline::tally(results))
    }

    /// Ends the report on a class.
    fn class(&mut self) -> io::Result<()> {
        let students = &self.results.submissions;
        if students.len() <= MAX_STUDENTS {
            writeln!(self.out, "{}", aligned(&class_table(self.results)))?;
        } else {
            self.large_class()?;
        }
        self.simplest_wrong_path()?;
        self.adapted_students()?;
        self.questions()?;
        self.warnings()?;

        let faults = self.results.common_faults().into_iter().take(MAX_FAULTS);
        let faults = Vec::from_iter(faults.map(|fault| match fault.causes().as_str() {
            "" => format!("{} ({})", fault.verdict, fault.students),
            causes => format!("{} ({}: {causes})", fault.verdict, fault.students),
        }));
        if !faults.is_empty() {
            writeln!(self.out, "Commonest faults: {}", faults.join(", "))?;
        }
        for group in self.results.identical().iter().take(MAX_FAULTS) {
            let titles = Vec::from_iter(group.iter().map(|&index| students[index].title()));
            writeln!(self.out, "Byte-identical: {}", visible(&first_few(&titles, 6)))?;
        }
        write!(self.out, "{BOLD}{} graded{BOLD:#}", counted(students.len(), "student"))?;
        if let Some(median) = self.results.median_score() {
            write!(self.out, ", median {median} of {}", shown(students[0].max_score))?;
        }
        match students.iter().filter(|student| student.incomplete).count() {
            0 => writeln!(self.out),
            count => writeln!(self.out, "; {} incomplete", counted(count, "score")),
        }
    }

    /// What stands for the table of students where that would not fit a screen.
    fn large_class(&mut self) -> io::Result<()> {
        let students = &self.results.submissions;
        for (index, part) in students[0].parts().enumerate() {
            let sum: f64 =
                students.iter().filter_map(|it| Some(it.parts().nth(index)?.score)).sum();
            let [mean, most] = [sum / students.len() as f64, part.max_score].map(shown);
            writeln!(self.out, "{}: mean {mean} of {most}", visible(&part.folder))?;
        }
        let charged = students.iter().filter(|it| it.lateness.is_some_and(|late| late.days > 0));
        let late = Vec::from_iter(
            charged.filter_map(|it| Some(format!("{} ({})", it.title(), it.late_label()?))),
        );
        if !late.is_empty() {
            writeln!(self.out, "Late: {}", visible(&first_few(&late, MAX_QUESTIONS)))?;
        }
        Ok(())
    }

    /// Shows a teacher at once what students will be told.
    fn simplest_wrong_path(&mut self) -> io::Result<()> {
        let public = self.results.all_results().filter(|(_, case, _)| !case.hidden);
        let wrong = public.filter(|(_, case, result)| result.step.is_some() && case.solvable);
        if let Some((student, case, result)) = wrong.min_by_key(|(_, case, _)| case.simplicity()) {
            let student = visible(&student.title());
            writeln!(self.out, "{BOLD}The simplest wrong path{BOLD:#}, by {student}")?;
            let brief =
                CaseResult { notes: Vec::new(), run: None, printed: None, ..result.clone() };
            self.headline(&case.id, result)?;
            self.evidence(case, &brief, false)?;
        }
        Ok(())
    }

    /// The overrides that were applied. A proposed override is listed among the questions.
    fn adapted_students(&mut self) -> io::Result<()> {
        let students = self.results.submissions.iter();
        let adapted = students.filter(|it| it.adaptation.as_ref().is_some_and(|it| it.applied));
        for student in adapted.clone().take(MAX_QUESTIONS) {
            let lines = overview::override_lines(student).join("\n");
            writeln!(self.out, "{}: {lines}", visible(&student.title()))?;
        }
        match adapted.count() {
            0 => Ok(()),
            1..=MAX_QUESTIONS => writeln!(self.out),
            count => writeln!(self.out, "and {} more were adapted\n", count - MAX_QUESTIONS),
        }
    }

    fn questions(&mut self) -> io::Result<()> {
        let students = self.results.submissions.iter();
        let questions =
            Vec::from_iter(students.flat_map(|student| {
                student.own_questions().map(move |question| (student, question))
            }));
        let unmarked = self.results.unmarked_items();
        if questions.is_empty() && unmarked.is_empty() {
            return Ok(());
        }
        writeln!(self.out, "{0}Needs a person{0:#}", UNSURE.bold())?;
        for &(student, question) in questions.iter().take(MAX_QUESTIONS) {
            writeln!(self.out, "  {}", visible(&format!("{}: {question}", student.title())))?;
            if student.proposal().is_some() && student.own_questions().last() == Some(question) {
                for line in &overview::override_lines(student)[1..] {
                    writeln!(self.out, "  {line}")?;
                }
            }
        }
        if questions.len() > MAX_QUESTIONS {
            writeln!(self.out, "  and {} more", questions.len() - MAX_QUESTIONS)?;
        }
        unmarked.iter().try_for_each(|line| writeln!(self.out, "  {line}"))?;
        let advice = "Run `judge review` on the grading folder, or answer in its decisions.yaml:";
        writeln!(self.out, "{advice}")?;
        let kinds = questions.iter().map(|(_, question)| question.kind);
        for kind in BTreeSet::from_iter(kinds.chain(unmarked.first().map(|_| QuestionKind::Rubric)))
        {
            writeln!(self.out, "  {kind}: {}", wording::question_remedy(kind))?;
        }
        writeln!(self.out)
    }
}

/// The lines that tell the author of a program which failure to fix first, and how.
fn first_fix(results: &Results, submission: &Submission) -> Option<Vec<String>> {
    let has_run = submission.results.iter().any(|result| result.run.is_some());
    if results.has_baseline || !has_run && submission.program.is_none() {
        return None;
    }
    let mut failures = submission.failures_to_show(&results.cases);
    // A board that is solved already fails in its own way, which says little of the fault.
    failures.sort_by_key(|&index| results.cases[index].optimal == Some(0));
    let (case, remedy) = failures.into_iter().find_map(|index| {
        let case = &results.cases[index];
        Some((case, wording::failure_remedy(&case.rules, &submission.results[index], case.locale)?))
    })?;
    let remedy = match submission.diagnoses.iter().find(|it| it.cases.contains(&case.id)) {
        Some(_) if results.cases.len() == 1 => return None,
        Some(diagnosis) => {
            text!(case.locale, "next-follow-hint", code = diagnosis.code.to_string())
        }
        None => remedy,
    };
    if results.cases.len() == 1 || !has_run {
        return Some(wrapped(&remedy));
    }
    let mut lines =
        wrapped(&text!(case.locale, "next-fix-first", case = &case.id, remedy = remedy));
    if !submission.rerun.is_empty() {
        // The command is not wrapped, so that it can be copied.
        let command = details::rerun_command(&submission.rerun, case);
        lines.push(text!(case.locale, "next-run-alone", command = command));
    }
    Some(lines)
}

fn class_table(results: &Results) -> Table {
    let row = |name: String, score: String, components: Vec<String>, findings: String| {
        [name, score].into_iter().chain(components).chain([findings]).map(Cell::new).collect()
    };
    let rows = results.submissions.iter().map(|student| {
        let mut findings = vec![overview::labels(student).join(", ")];
        if !student.has_obstacle() {
            findings.insert(0, overview::failure_counts(&student.tally()));
        }
        findings.retain(|finding| !finding.is_empty());
        let components = student.components().iter().map(Component::cell).collect();
        row(student.title(), student.score_in_words(), components, findings.join("; "))
    });
    let components = results.component_headings();
    let heading = row("Student".into(), "Score".into(), components, "Findings".into());
    [heading].into_iter().chain(rows).collect()
}

/// The table's lines, in columns. A row's bars get a line of their own.
fn aligned(table: &Table) -> String {
    let mut lines: Vec<Vec<String>> = Vec::new();
    for row in table {
        lines.push(row.iter().map(|cell| cell.text.clone()).collect());
        if row.iter().any(|cell| cell.bar.is_some()) {
            lines.push(row.iter().map(Cell::bar_text).collect());
        }
    }
    let width = |column: usize| lines.iter().map(|line| line[column].width()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..lines[0].len()).map(width));
    String::from_iter(lines.iter().enumerate().map(|(index, line)| {
        let cells = line.iter().zip(&widths).map(|(text, width)| padded(text, width + 2));
        let style = if index == 0 { BOLD } else { Style::new() };
        format!("{style}{}{style:#}\n", String::from_iter(cells).trim_end())
    }))
}
