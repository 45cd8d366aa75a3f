//! Questions, the one way to say that a person must look.
//!
//! Judging finds a [`Cause`]. The record keeps it in words as a [`Concern`], which is asked as a
//! [`Question`] until a person has decided. `grade/questions.rs` takes both steps.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tile_runner::digest;

use crate::lab::overrides::StudentName;

/// A reason to doubt the score of a whole submission, which no single verdict shows.
#[derive(Clone, Debug)]
pub enum Cause {
    /// The work is damaged or too large, or holds no program and no typed answer.
    NothingToJudge(String),
    /// The work has several entry points, or none.
    UnclearEntryPoint(String),
    /// The program answers nothing, so the student may have meant the typed answers to count.
    TypedAnswersBesideProgram,
    /// A file that may have mattered was left out while the work was unpacked.
    LeftOut(String),
    /// An override's `main` was run on no case.
    UnusedMain(PathBuf),
    /// These headings, or else files, name no case or could not be read.
    UnusedText { places: Vec<String>, are_headings: bool, is_answer_missing: bool },
    /// The texts at these places name no case, and hold answers.
    UnplacedAnswers(Vec<String>),
    /// This file names no case, and may hold an answer.
    PossibleAnswer(String),
    /// A page among the worksheets could not be read, or is of no case.
    UnreadPage(String),
    /// The work may be another student's, or several students'.
    Identity(String),
    /// A notebook's written answers were judged, as they earn more than its code.
    UnusedNotebookCode,
    /// A notebook's saved answers were judged, and its code does not bear them out.
    SavedOutput { notebook: String, why: String },
    /// The machine failed during the search for the input that a program expects.
    ProbeFailed(String),
    /// That search found why the program cannot follow the suite's input.
    Mismatched(String),
    /// A decision was made about other work or other results, and is set aside.
    OutdatedDecision(String),
    /// `--only` kept results whose work, cases or judge have changed.
    OutdatedResults,
    /// `decisions.yaml` says to run the work in another way than it was run.
    OverrideNotRun,
    /// The platform marks the work as late, and states no time.
    LateWithoutTime,
    /// The platform states this time, which cannot be read for certain.
    UnreadableTime(String),
    /// Only one of the work's time and the deadline has a zone, and the days depend on the other's.
    UnknownZone { time: String, has_zone: bool, days: RangeInclusive<u32> },
    /// A cause that was put into words when the work was judged.
    Recorded(Concern),
}

/// Something about what was handed in that no verdict shows. It is a question until it is decided.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Concern {
    pub kind: QuestionKind,
    pub message: String,
    /// For `unknown-heading`, how many texts name no case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub texts: Option<usize>,
}

impl Concern {
    pub fn new(kind: QuestionKind, message: String) -> Concern {
        Concern { kind, message, texts: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Question {
    /// It is the same in every run that asks this question.
    pub id: String,
    /// Null where the question is about several cases, or the whole submission.
    pub case: Option<String>,
    /// The undecided cases that it is about. Empty where it is about the whole submission.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<String>,
    /// The rubric's item that it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub item: Option<String>,
    pub kind: QuestionKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum QuestionKind {
    /// The submission is damaged or too large, or holds no program and no typed answer.
    NothingToJudge,
    /// It has several entry points, or none.
    UnclearEntryPoint,
    /// Its program answers nothing, and it has typed answers too.
    TypedAnswersBesideProgram,
    /// A file or a heading was left out, and may have held an answer or a part of the program.
    OverlookedWork,
    /// Text was not read, because its heading or its file names no case.
    UnknownHeading,
    /// It may be another student's, or several students'.
    Identity,
    /// A decision was made about other work or other results than these.
    OutdatedDecision,
    /// The work must be graded again before its score is final.
    OutdatedResults,
    /// A page among the worksheets could not be read, or is of no case.
    UnreadPage,
    /// Worksheets were handed in, but none was read for these cases.
    MissingPage,
    /// A worksheet is in doubt, or what was read on it fails.
    Handwriting,
    JudgeError,
    Unproven,
    Unreadable,
    /// The program crashes for a known cause that may be the grader's, such as a missing module.
    KnownCrash,
    /// The program failed after the confinement refused it something.
    Refused,
    /// The program passed the time limit, and was right within twice that.
    Slow,
    /// The program printed a right answer, and then met a limit or a signal.
    StoppedAfterAnswer,
    /// The program has its own goal, and a stand-in is not as deep as its case.
    ShallowStandIn,
    /// An override makes one program stand for several that the suite asks for.
    SharedProgram,
    /// The answers that are saved in a notebook were judged, and its code does not print them.
    SavedOutput,
    /// It solves hardly any board, so it may expect another input or another goal.
    Mismatched,
    /// The judge has found an override for it, which is in the submission's `adaptation`.
    ProposedOverride,
    /// The download does not show how many days late the work is.
    Late,
    /// An item of the rubric has no mark.
    Rubric,
}

impl Question {
    pub fn about_whole(id: String, kind: QuestionKind, message: String) -> Question {
        Question { id, case: None, cases: Vec::new(), item: None, kind, message }
    }

    /// The `subject` tells a student's questions of one kind apart.
    pub fn id(student: StudentName<'_>, kind: QuestionKind, subject: &str) -> String {
        digest::of((student.name, student.id, kind, subject))[..12].to_owned()
    }
}

impl QuestionKind {
    /// Whether the question is about a mark or the days, which the verdicts have no part in.
    pub fn is_beside_the_verdicts(self) -> bool {
        matches!(self, QuestionKind::Late | QuestionKind::Rubric)
    }

    /// Whether the verdicts say nothing about the work until this is settled.
    pub fn is_obstacle(self) -> bool {
        use QuestionKind::*;
        matches!(self, NothingToJudge | UnclearEntryPoint | TypedAnswersBesideProgram)
    }
}

/// The name, as in JSON.
impl fmt::Display for QuestionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.case {
            Some(case) => write!(f, "{case}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// Writes the questions twice: as `questions`, and as the lines of `needs_person`.
pub(super) mod published {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Question;

    #[derive(Serialize, Deserialize)]
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    pub struct Questions {
        /// The open questions.
        #[serde(default)]
        questions: Vec<Question>,
        /// Each open question as a line of text.
        #[serde(default)]
        needs_person: Vec<String>,
    }

    pub fn serialize<S: Serializer>(questions: &[Question], to: S) -> Result<S::Ok, S::Error> {
        let needs_person = questions.iter().map(Question::to_string).collect();
        Questions { questions: questions.to_vec(), needs_person }.serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Question>, D::Error> {
        Ok(Questions::deserialize(from)?.questions)
    }
}
