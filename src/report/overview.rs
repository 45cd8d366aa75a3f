//! What is seen only across results: totals, common faults, identical work, and warnings about
//! the whole run.

use std::collections::{BTreeMap, HashSet};

use tile_core::verdict::Verdict;
use tile_reader::Note;
use tile_runner::language::{CrashCause, Installation};

use super::text::visible;
use crate::record::{
    CaseRecord, CaseResult, Question, QuestionKind, Results, RunRecord, Submission, shown,
};
use crate::texts::{Locale, text};
use crate::words::{amount, counted, first_few};

/// The figures that programs are compared by.
pub struct Totals {
    pub accepted: usize,
    /// The moves of the legal paths, divided by the moves of the shortest paths.
    pub length_ratio: Option<f64>,
    pub cpu_seconds: f64,
    /// The most of any run. It is `None` if nothing was run.
    pub peak_memory_bytes: Option<u64>,
}

impl Totals {
    pub fn of<'a>(results: impl IntoIterator<Item = &'a CaseResult, IntoIter: Clone>) -> Totals {
        let results = results.into_iter();
        let runs = || results.clone().filter_map(|result| result.run.as_ref());
        let legal = results.clone().filter(|result| result.verdict.has_legal_path());
        let lengths = legal.filter_map(|result| result.length().zip(result.optimal));
        let moves: f64 = lengths.clone().map(|(moves, _)| moves as f64).sum();
        let optimal: f64 = lengths.map(|(_, optimal)| optimal as f64).sum();
        Totals {
            accepted: results.clone().filter(|result| result.verdict == Verdict::Accepted).count(),
            length_ratio: (optimal > 0.0).then(|| moves / optimal),
            cpu_seconds: runs().map(|run| run.cpu_seconds).sum(),
            peak_memory_bytes: runs().map(|run| run.peak_memory_bytes).max(),
        }
    }

    /// `0.12 s of CPU, 3.4 MiB of memory`, if anything was run.
    pub fn usage(&self, locale: Locale) -> Option<String> {
        let (seconds, memory) =
            (format!("{:.2}", self.cpu_seconds), amount(self.peak_memory_bytes?));
        Some(text!(locale, "details-usage", seconds = seconds, memory = memory))
    }
}

/// A verdict that some students got, with the diagnoses that explain it.
pub struct CommonFault {
    pub verdict: Verdict,
    pub students: usize,
    /// How many of the students have each diagnosis.
    diagnoses: BTreeMap<String, usize>,
}

impl CommonFault {
    /// `3 row-wrap, 1 prints-search-order`.
    pub fn causes(&self) -> String {
        let causes = self.diagnoses.iter().map(|(code, count)| format!("{count} {code}"));
        Vec::from_iter(causes).join(", ")
    }
}

/// How often each item occurs.
pub fn counts<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

impl Results {
    /// Every result, with its submission and its case.
    pub fn all_results(&self) -> impl Iterator<Item = (&Submission, &CaseRecord, &CaseResult)> {
        self.submissions.iter().flat_map(|submission| {
            let judged = self.cases.iter().zip(&submission.results);
            judged.map(move |(case, result)| (submission, case, result))
        })
    }

    /// The faults of the class, from the commonest.
    pub fn common_faults(&self) -> Vec<CommonFault> {
        let judged = self.submissions.iter().filter(|submission| !submission.has_obstacle());
        let mut faults = BTreeMap::new();
        for (verdict, codes) in judged.flat_map(Submission::faults) {
            let new = CommonFault { verdict, students: 0, diagnoses: BTreeMap::new() };
            let fault = faults.entry(verdict).or_insert(new);
            fault.students += 1;
            codes.into_iter().for_each(|code| *fault.diagnoses.entry(code).or_default() += 1);
        }
        let mut faults = Vec::from_iter(faults.into_values());
        faults.sort_by_key(|fault| std::cmp::Reverse(fault.students));
        faults
    }

    /// The indices of each group of submissions that are byte for byte the same.
    pub fn identical(&self) -> Vec<Vec<usize>> {
        let mut groups: BTreeMap<&String, Vec<usize>> = BTreeMap::new();
        for (index, submission) in self.submissions.iter().enumerate() {
            if let Some(digest) = submission.handed_in.as_ref().and_then(|it| it.digest.as_ref()) {
                groups.entry(digest).or_default().push(index);
            }
        }
        let mut groups = Vec::from_iter(groups.into_values().filter(|group| group.len() > 1));
        groups.sort();
        groups
    }

    /// The median of the complete scores.
    pub fn median_score(&self) -> Option<f64> {
        let complete = self.submissions.iter().filter(|submission| !submission.incomplete);
        let mut scores = Vec::from_iter(complete.map(|submission| submission.score));
        scores.sort_by(f64::total_cmp);
        let upper = scores.get(scores.len() / 2)?;
        Some(shown(upper.midpoint(scores[(scores.len() - 1) / 2])))
    }
}

impl Submission {
    /// How often each verdict was given.
    pub fn tally(&self) -> BTreeMap<Verdict, usize> {
        counts(self.results.iter().map(|result| result.verdict))
    }

    pub fn diagnosis_codes(&self) -> impl Iterator<Item = String> {
        self.diagnoses.iter().map(|diagnosis| diagnosis.code.to_string())
    }

    /// The open questions but for the rubric's, which every student has at first.
    pub fn own_questions(&self) -> impl Iterator<Item = &Question> {
        self.questions.iter().filter(|question| question.kind != QuestionKind::Rubric)
    }

    /// `4 of 5`.
    pub fn score_in_words(&self) -> String {
        format!("{} of {}", shown(self.score), shown(self.max_score))
    }

    /// The result that every case has, where there was nothing to run or read.
    pub fn sole_result(&self) -> Option<&CaseResult> {
        let first = self.results.first()?;
        let is_unjudged = |result: &CaseResult| {
            let is_by_hand = result.original.is_some() || result.set_points.is_some();
            result.run.is_none() && !is_by_hand && result.verdict == first.verdict
        };
        let may_be_unjudged = self.program.is_some() || self.has_obstacle();
        (may_be_unjudged && self.results.iter().all(is_unjudged)).then_some(first)
    }

    /// The indices of the failures that are worth showing, in the order to show them: the simplest
    /// of each diagnosis and of each other verdict, and then the unexplained from simple to hard.
    pub fn failures_to_show(&self, cases: &[CaseRecord]) -> Vec<usize> {
        let simplicity = |&index: &usize| cases[index].simplicity();
        let place = |id: &String| self.results.iter().position(|result| result.case == *id);
        let mut unexplained = Vec::from_iter(self.unexplained());
        unexplained.sort_by_key(simplicity);
        let mut seen = HashSet::new();
        let (mut first, others): (Vec<_>, Vec<_>) =
            unexplained.into_iter().partition(|&index| seen.insert(self.results[index].verdict));
        first.extend(self.diagnoses.iter().filter_map(|diagnosis| place(diagnosis.cases.first()?)));
        first.sort_by_key(|at| (self.results[*at].verdict == Verdict::Skipped, simplicity(at)));
        [first, others].concat()
    }

    /// Each verdict that stands for a fault, with the codes of its diagnoses. A diagnosis is one
    /// fault, so of the verdicts that it explains, only the commonest counts.
    fn faults(&self) -> BTreeMap<Verdict, Vec<String>> {
        let is_fault = |verdict: &Verdict| !verdict.is_undecided() && *verdict != Verdict::Skipped;
        let unexplained = self.unexplained().map(|index| self.results[index].verdict);
        let mut faults = BTreeMap::from_iter(unexplained.filter(is_fault).map(|it| (it, vec![])));
        for diagnosis in &self.diagnoses {
            let cases = HashSet::<&String>::from_iter(&diagnosis.cases);
            let explained = self.results.iter().filter(|result| cases.contains(&result.case));
            let verdicts = counts(explained.map(|result| result.verdict).filter(is_fault));
            if let Some((verdict, _)) = verdicts.into_iter().max_by_key(|&(_, count)| count) {
                faults.entry(verdict).or_default().push(diagnosis.code.to_string());
            }
        }
        faults
    }

    /// The indices of the failures that no diagnosis explains.
    fn unexplained(&self) -> impl Iterator<Item = usize> {
        let explained: HashSet<_> = self.diagnoses.iter().flat_map(|it| &it.cases).collect();
        (0..self.results.len()).filter(move |&index| {
            let result = &self.results[index];
            result.verdict != Verdict::Accepted && !explained.contains(&result.case)
        })
    }

    fn runs(&self) -> impl Iterator<Item = &RunRecord> {
        self.results.iter().filter_map(|result| result.run.as_ref())
    }
}

pub fn questions_line<'a>(questions: impl IntoIterator<Item = &'a Question>) -> String {
    Vec::from_iter(questions.into_iter().map(ToString::to_string)).join("; ")
}

/// `2 suboptimal, 1 crash`.
pub fn failure_counts(tally: &BTreeMap<Verdict, usize>) -> String {
    let failures = tally.iter().filter(|(it, _)| **it != Verdict::Accepted);
    Vec::from_iter(failures.map(|(verdict, count)| format!("{count} {verdict}"))).join(", ")
}

/// What a teacher should know beside a student's score, in a few words each.
pub fn labels(submission: &Submission) -> Vec<String> {
    let has_questions = !submission.questions.is_empty();
    let labels = [
        (submission.set_score.is_some(), "score set by hand"),
        (submission.results.iter().any(|result| result.set_points.is_some()), "points set by hand"),
        (submission.adjust.is_some(), "adjusted"),
        (submission.confirmed, "confirmed"),
        (submission.adaptation.as_ref().is_some_and(|found| found.applied), "adapted"),
        (submission.incomplete && !has_questions, "incomplete"),
        (submission.own_questions().next().is_some(), "needs a person"),
    ];
    let labels = labels.into_iter().filter(|(holds, _)| *holds).map(|(_, label)| label.to_owned());
    let computed =
        submission.overruled_score().map(|it| format!("the verdicts earn {}", shown(it)));
    submission
        .late_label()
        .into_iter()
        .chain(labels)
        .chain(computed)
        .chain(submission.diagnosis_codes())
        .collect()
}

/// Returns the override, each candidate's score and the change to the source, or no lines if the
/// judge found no override.
pub fn override_lines(submission: &Submission) -> Vec<String> {
    let Some(adaptation) = &submission.adaptation else { return Vec::new() };
    let mut lines = vec![if adaptation.applied {
        format!("adapted: {}", adaptation.keys.to_yaml())
    } else {
        format!("not adapted: {}", adaptation.describe(submission.cases_maximum()))
    }];
    if adaptation.applied && adaptation.candidates.len() > 1 {
        lines.extend(adaptation.candidates.iter().map(|other| format!("  {}", other.describe())));
    }
    let diff = adaptation.diff.iter().flat_map(|diff| diff.lines());
    lines.extend(diff.map(|line| format!("  {}", line.replace('\t', "    "))));
    lines.iter().map(|line| visible(line)).collect()
}

/// A line for each repair that the judge made to a copy of the program.
pub fn repairs(submission: &Submission) -> impl Iterator<Item = String> {
    let repairs = submission.program.iter().flat_map(|program| &program.repairs);
    repairs.map(|repair| visible(&format!("{}: {}", repair.code, repair.message)))
}

/// Sentences for whoever ran the judge: what the machine lacks, and passes that may not last.
/// Students see none of them.
pub fn warnings(results: &Results) -> Vec<String> {
    let mut sentences = Vec::from_iter(missing_modules(results));
    if results.is_class {
        sentences.extend(fairer_time_limit(results));
    } else {
        sentences.extend(results.submissions.iter().filter_map(narrowest_pass));
        sentences.extend(results.submissions.iter().filter_map(passes_on_second_try));
    }
    sentences.iter().map(|sentence| visible(sentence)).collect()
}

fn missing_modules(results: &Results) -> impl Iterator<Item = String> {
    let runs = results.submissions.iter().flat_map(Submission::runs);
    let installations = runs.filter_map(|run| match &run.known_cause {
        Some(CrashCause::MissingModule { install, .. }) => install.as_ref(),
        _ => None,
    });
    Installation::commands(installations).into_iter().map(|command| {
        format!(
            "Modules are missing. Leave out any that is only a file that was not handed in, and \
             install the rest with: {command}"
        )
    })
}

/// Suggests twice the time that the slowest right answer needed.
fn fairer_time_limit(results: &Results) -> Option<String> {
    let slow = results.submissions.iter().filter(|student| {
        student.questions.iter().any(|question| question.kind == QuestionKind::Slow)
    });
    let needed = |run: &RunRecord| Some(run.seconds_to_be_right()?.max(run.limit_seconds?));
    let slowest = slow.clone().flat_map(Submission::runs).filter_map(needed).reduce(f64::max)?;
    let (programs, limit) = (counted(slow.count(), "program"), (2.0 * slowest).ceil());
    Some(format!(
        "{programs} gave a right answer in under twice the time limit. To give the whole class \
         more time, set `limits: {{time: {limit}s}}` in suite.yaml."
    ))
}

/// Warns of the accepted run that came nearest to its time limit, if it used more than half.
fn narrowest_pass(submission: &Submission) -> Option<String> {
    let passes = submission.results.iter().filter_map(|result| {
        let run = result.run.as_ref().filter(|_| result.verdict == Verdict::Accepted)?;
        Some((&result.case, run.cpu_seconds, run.limit_seconds?))
    });
    let narrow = passes.filter(|(_, used, limit)| 2.0 * used > *limit);
    let (case, used, limit) = narrow.max_by(|a, b| (a.1 / a.2).total_cmp(&(b.1 / b.2)))?;
    let program = submission.title();
    Some(format!(
        "{program} used more than half of its time limit on {case} ({used:.2} of {limit} s), so it \
         may fail on a slower machine."
    ))
}

/// Warns of the cases that passed only in a new process.
fn passes_on_second_try(submission: &Submission) -> Option<String> {
    let retried = submission.results.iter().filter(|it| it.notes.contains(&Note::DependsOnEarlier));
    let cases = Vec::from_iter(retried.map(|result| result.case.clone()));
    let (program, count) = (submission.title(), counted(cases.len(), "case"));
    (!cases.is_empty()).then(|| {
        format!(
            "{program} failed {count} after other boards, and passed in a new process: {}. Look \
             for state that outlives an answer.",
            first_few(&cases, 3)
        )
    })
}
