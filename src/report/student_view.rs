//! The one allow-list of what a student may see. Their page, Gradescope's results and Moodle's
//! comments are built from a [`StudentView`], and never from the record.

use tile_core::verdict::Verdict;

use super::breakdown::Component;
use crate::grade::public_record;
use crate::record::{CaseRecord, HandedIn, QuestionKind, Submission, shown};
use crate::texts::{Locale, text};

/// The other kinds are the teacher's business, and may name other students.
const QUESTIONS_SHOWN: [QuestionKind; 10] = [
    QuestionKind::NothingToJudge,
    QuestionKind::UnclearEntryPoint,
    QuestionKind::TypedAnswersBesideProgram,
    QuestionKind::OverlookedWork,
    QuestionKind::UnknownHeading,
    QuestionKind::JudgeError,
    QuestionKind::Unproven,
    QuestionKind::Unreadable,
    QuestionKind::KnownCrash,
    QuestionKind::Mismatched,
];

pub struct StudentView {
    pub locale: Locale,
    pub score: f64,
    pub max_score: f64,
    /// Sentences that say how a person changed the score.
    pub changes_by_hand: Vec<String>,
    pub points_by_hand: f64,
    /// The parts, with their hidden cases counted in, and the marks with their comments.
    pub components: Vec<Component>,
    /// The sentence about late work.
    pub lateness: Option<String>,
    pub late_cost: f64,
    pub is_final: bool,
    pub comment: Option<String>,
    pub public_cases: Vec<CaseRecord>,
    /// The submission as if the suite had only its public cases. Its diagnoses, subtotals and
    /// questions are worked out again, since the stored ones reveal the hidden boards.
    pub public: Submission,
    pub hidden: Vec<HiddenResult>,
}

/// All that a student is told of a hidden case.
pub struct HiddenResult {
    pub verdict: Verdict,
    pub points: f64,
    pub max_points: f64,
    pub is_in_a_part: bool,
}

impl StudentView {
    pub fn new(cases: &[CaseRecord], whole: &Submission) -> StudentView {
        let judged = || cases.iter().zip(&whole.results);
        let public = judged().filter(|(case, _)| !case.hidden);
        let (public_cases, results): (Vec<_>, Vec<_>) =
            public.map(|(case, result)| (case.as_judged(result), result.clone())).unzip();
        let hidden = judged().filter(|(case, _)| case.hidden).map(|(case, result)| HiddenResult {
            verdict: result.verdict,
            points: case.points_for(result),
            max_points: case.points,
            is_in_a_part: case.part.is_some(),
        });
        let handed_in = whole.handed_in.as_ref().map(|handed_in| HandedIn {
            files: handed_in.files.clone(),
            remarks: handed_in.remarks.clone(),
            ..HandedIn::default()
        });
        let public =
            public_record(whole, results, &public_cases, |kind| QUESTIONS_SHOWN.contains(&kind));
        let locale = CaseRecord::locale_of(cases);
        StudentView {
            locale,
            score: shown(whole.score),
            max_score: shown(whole.max_score),
            changes_by_hand: changes_by_hand(whole, locale),
            points_by_hand: shown(whole.points_by_hand()),
            components: whole.components(),
            lateness: whole.late_sentence(locale),
            late_cost: whole.lateness.map_or(0.0, |lateness| shown(lateness.cost)),
            is_final: !whole.incomplete,
            comment: whole.comment.clone(),
            public_cases,
            public: Submission { handed_in, rerun: whole.rerun.clone(), ..public },
            hidden: hidden.collect(),
        }
    }

    /// The text for a platform's field for feedback: the comment, and how the score is made up.
    pub fn feedback_text(&self) -> String {
        let locale = self.locale;
        let components = self.components.iter().map(|it| match (it.line(locale), &it.comment) {
            (line, None) => line,
            (line, Some(comment)) => {
                text!(locale, "page-with-comment", line = line, comment = comment)
            }
        });
        let lateness = self.lateness.clone().filter(|_| self.late_cost > 0.0);
        let pieces = self.comment.clone().into_iter().chain(components).chain(lateness);
        Vec::from_iter(pieces.filter(|piece| !piece.is_empty())).join(" | ")
    }
}

fn changes_by_hand(whole: &Submission, locale: Locale) -> Vec<String> {
    let computed =
        whole.overruled_score().map(|it| text!(locale, "page-verdicts-earn", score = shown(it)));
    let set = whole.set_score.map(|score| text!(locale, "page-score-set", score = score));
    let adjusted = whole.adjust.as_ref().map(|adjust| {
        let points = format!("{:+}", adjust.points);
        match &adjust.reason {
            Some(reason) => {
                text!(locale, "page-adjusted-because", points = points, reason = reason)
            }
            None => text!(locale, "page-adjusted", points = points),
        }
    });
    [computed, set, adjusted].into_iter().flatten().collect()
}
