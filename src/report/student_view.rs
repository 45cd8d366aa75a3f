//! The one allow-list of what a student may see. Their page, Gradescope's results and Moodle's
//! comments are built from a [`StudentView`], and never from the record.

use tile_core::verdict::Verdict;

use crate::grade::{Purpose, assess};
use crate::lab::overrides::Adjustment;
use crate::record::{
    Adaptation, CaseRecord, HandedIn, Question, QuestionKind, Submission, rounded,
};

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
    pub score: f64,
    pub max_score: f64,
    /// What the verdicts earn, where a person has set or adjusted any points.
    pub overruled_score: Option<f64>,
    pub set_score: Option<f64>,
    pub adjust: Option<Adjustment>,
    pub points_by_hand: f64,
    pub is_final: bool,
    pub comment: Option<String>,
    pub public_cases: Vec<CaseRecord>,
    /// The submission as if the suite had only its public cases. Its diagnoses, subtotals and
    /// questions are worked out anew, since the stored ones tell of the hidden boards.
    pub public: Submission,
    pub hidden: Vec<HiddenResult>,
}

/// All that is told of a hidden case.
#[derive(Clone, Copy, Debug)]
pub struct HiddenResult {
    pub verdict: Verdict,
    pub points: f64,
    pub max_points: f64,
}

impl StudentView {
    pub fn new(cases: &[CaseRecord], whole: &Submission) -> StudentView {
        let (hidden, public): (Vec<_>, Vec<_>) =
            cases.iter().zip(&whole.results).partition(|(case, _)| case.hidden);
        let (public_cases, results): (Vec<_>, Vec<_>) = public
            .into_iter()
            .map(|(case, result)| (case.as_judged(result), result.clone()))
            .unzip();
        let handed_in = whole.handed_in.as_ref().map(|handed_in| HandedIn {
            late: handed_in.late,
            files: handed_in.files.clone(),
            remarks: handed_in.remarks.clone(),
            ..HandedIn::default()
        });
        let public = Submission {
            name: whole.name.clone(),
            id: whole.id.clone(),
            concerns: whole
                .all_concerns()
                .into_iter()
                .filter(|concern| QUESTIONS_SHOWN.contains(&concern.kind))
                .collect(),
            handed_in,
            program: whole.program.clone(),
            // The diagnoses depend on the override. Its scores would tell of the hidden cases.
            adaptation: whole.adaptation.clone().map(|found| Adaptation {
                score: 0.0,
                candidates: Vec::new(),
                ..found
            }),
            rerun: whole.rerun.clone(),
            results,
            ..Submission::default()
        };
        let mut public = assess(public, &public_cases, Purpose::Grading);
        let is_shown = |question: &Question| {
            QUESTIONS_SHOWN.contains(&question.kind)
                && whole.open_questions().iter().any(|open| open.kind == question.kind)
        };
        public.questions.retain(is_shown);
        let hidden = hidden.into_iter().map(|(case, result)| HiddenResult {
            verdict: result.verdict,
            points: rounded(case.points_for(result)),
            max_points: case.points,
        });
        StudentView {
            score: whole.score,
            max_score: whole.max_score,
            overruled_score: whole.overruled_score(),
            set_score: whole.set_score,
            adjust: whole.adjust.clone(),
            points_by_hand: whole.points_by_hand(),
            is_final: !whole.incomplete,
            comment: whole.comment.clone(),
            public_cases,
            public,
            hidden: hidden.collect(),
        }
    }

    /// How a person changed the score, in sentences.
    pub fn changes_by_hand(&self) -> Vec<String> {
        let mut sentences = Vec::from_iter(
            self.overruled_score.map(|computed| format!("The verdicts earn {computed}.")),
        );
        sentences
            .extend(self.set_score.map(|score| format!("Your teacher set the score to {score}.")));
        if let Some(Adjustment { points, reason }) = &self.adjust {
            let reason = reason.as_ref().map_or(".".into(), |reason| format!(": {reason}"));
            sentences.push(format!("Your teacher adjusted it by {points:+}{reason}"));
        }
        sentences
    }
}
