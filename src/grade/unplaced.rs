//! Looks for answers in the text that names no case, so that none is dropped in silence.

use std::collections::{HashMap, HashSet};

use tile_core::verdict::Verdict;
use tile_reader as reader;

use crate::intake::answers::{AnswerSet, Names, UnplacedText, UnusedFile};
use crate::judge::load::suite_root;
use crate::judge::{Event, SolvedSuite, Work, judge, judge_each, judge_saved};
use crate::lab::suite;
use crate::record::{CaseResult, Concern, QuestionKind};

/// Text that names no case is tried on one case after another, up to this many bytes in all.
const MAX_BYTES_TRIED: usize = 4 << 20;
/// Judging even the shortest text costs about as much as reading this many bytes.
const LEAST_BYTES_COUNTED: usize = 200;

impl SolvedSuite {
    /// Finds text that names no case and yet holds an answer, such as a correction. `results` are
    /// those of the answers that were read.
    pub fn unread_answer(&self, saved: &AnswerSet, results: &[CaseResult]) -> Option<Concern> {
        let bytes = saved.unplaced.iter().map(|part| part.text.text.len().max(LEAST_BYTES_COUNTED));
        let cases_tried = (MAX_BYTES_TRIED / bytes.sum::<usize>().max(1)).max(1);
        let places: HashMap<_, _> = results.iter().map(|result| &result.case).zip(0..).collect();
        let unsolvable = Vec::from_iter(results.iter().filter(|result| !result.solvable));
        let has_said_no_path = !unsolvable.is_empty()
            && unsolvable.iter().all(|result| result.verdict == Verdict::Accepted);
        let holds_new_answer = |part: &&UnplacedText| {
            let indices = match &part.case {
                Some(id) => places.get(id).map_or(0..0, |&index| index..index + 1),
                None => 0..results.len().min(cases_tried),
            };
            let is_for_one_case = part.case.is_some() || results.len() == 1;
            let mut holds_answer = false;
            for index in indices {
                let (solved, graded) = (&self.solved_cases[index], &results[index]);
                let tried = judge(solved, Work::Output(&part.text), self.how());
                let is_this_cases =
                    is_for_one_case || tried.has_solution() && tried.moves > Some(0);
                let is_same = (tried.verdict, tried.moves) == (graded.verdict, graded.moves);
                // Notes often say again that a board has no path.
                let is_remark = !is_for_one_case && part.title.is_none() && has_said_no_path;
                if is_this_cases && is_same || is_remark && says_no_path(&tried) {
                    return false;
                }
                holds_answer |= shows_an_answer(&tried);
            }
            holds_answer
        };
        let mut found = saved.unplaced.iter().filter(holds_new_answer).peekable();
        found.peek()?;
        let ids = self.ids_of_other_cases();
        let names = Names::new(&ids);
        let UnplacedText { file, title, text, .. } = found.find(|part| match &part.title {
            Some(title) => names.id(title).is_none(),
            None => names.of_path(&part.file).is_none(),
        })?;
        let place = match title {
            Some(title) => format!("{file}:{}: the text under `# {title}`", text.first_line),
            None => file.clone(),
        };
        let message = format!(
            "{place} holds an answer that was not judged; an answer needs a case's heading, or a \
             .txt file with the case's name"
        );
        Some(Concern::new(QuestionKind::UnknownHeading, message))
    }

    /// Finds a file without headings that attempts an answer which cannot be read, as a correction
    /// in prose does. It matters only where some answer fails.
    pub(super) fn doubtful_file(
        &self,
        saved: &AnswerSet,
        results: &[CaseResult],
    ) -> Option<Concern> {
        let failed = results.iter().position(|result| result.verdict != Verdict::Accepted)?;
        let context = self.solved_cases[failed].case.context(true);
        let strays = saved.strays.iter().filter(|stray| matches!(stray, UnusedFile::File(_)));
        let without_headings: HashSet<_> = strays.map(UnusedFile::file).collect();
        let is_doubtful = |part: &&UnplacedText| {
            without_headings.contains(part.file.as_str())
                && reader::read(&part.text.text, 1, &context)
                    .answer
                    .is_err_and(|why| !why.attempts_nothing())
        };
        let file = &saved.unplaced.iter().find(is_doubtful)?.file;
        let message = format!("{file} names no case, and may hold an answer that was not read");
        Some(Concern::new(QuestionKind::OverlookedWork, message))
    }

    /// Where only a part of a suite was named, answers to its other cases are not in question.
    fn ids_of_other_cases(&self) -> Vec<String> {
        let origin = self.solved_cases.first().and_then(|solved| solved.case.origin.as_ref());
        let cases = origin.map(|origin| suite::load(&suite_root(&origin.file), 1).cases);
        let judged: HashSet<_> = self.records.iter().map(|case| &case.id).collect();
        cases.into_iter().flatten().map(|case| case.id).filter(|id| !judged.contains(id)).collect()
    }
}

/// A start and a goal that only stand side by side read as a faulty path of one step.
fn shows_an_answer(result: &CaseResult) -> bool {
    match result.verdict {
        Verdict::Unreadable => !result.rivals.is_empty(),
        Verdict::WrongStart | Verdict::IllegalMove => result.moves > Some(1),
        // A larger number is a year or a student's id.
        Verdict::WrongLength => result.moves < Some(1000),
        _ => result.moves != Some(0),
    }
}

fn says_no_path(result: &CaseResult) -> bool {
    result.verdict == Verdict::FalseNoAnswer
        || result.verdict == Verdict::Accepted && !result.solvable
}

pub fn check_answers(
    suite: &SolvedSuite,
    saved: &AnswerSet,
    ids: &[String],
    listener: crate::judge::Listener<'_>,
) -> crate::record::JudgedWork {
    listener(Event::Judging(suite.solved_cases.len()));
    let mut results =
        judge_each(suite, listener, |_, solved| judge_saved(solved, saved, suite.how()));
    let mut concerns = suite.add_worksheets(&mut results, saved, ids, None);
    if let Some(stray) = saved.unused().iter().find(|stray| stray.is_left_to_a_person()) {
        let message = format!("{stray} may hold an answer that was not read");
        concerns.push(Concern::new(QuestionKind::OverlookedWork, message));
    }
    concerns.extend(suite.unread_answer(saved, &results));
    let causes = concerns.into_iter().map(Into::into).collect();
    crate::record::JudgedWork { results, causes, ..Default::default() }
}
