//! Tells a teacher how each kind of question is usually settled.

use crate::record::QuestionKind;

pub fn remedy(kind: QuestionKind) -> &'static str {
    match kind {
        QuestionKind::NothingToJudge => "Type the answers under `cases`, or give a `score`.",
        QuestionKind::UnclearEntryPoint => {
            "Name the file to run as `main`. Where the suite asks for several programs, `main` \
             stands only for a missing one."
        }
        QuestionKind::TypedAnswersBesideProgram => {
            "To grade the typed answers, name their file as `main`."
        }
        QuestionKind::OverlookedWork | QuestionKind::UnknownHeading => {
            "Look at what was left out, and then give points or `confirmed: true`."
        }
        QuestionKind::Identity => {
            "Give --layout, or rename the files. If it is this student's alone, give `confirmed: true`."
        }
        QuestionKind::OutdatedDecision => {
            "Look again, and edit or remove the entry. `judge review` can keep one of decisions.yaml."
        }
        QuestionKind::OutdatedResults => "Run `judge grade` again, without --only.",
        QuestionKind::UnreadPage | QuestionKind::MissingPage => {
            "Look for the page. Scan it again, type the case's `answer`, or give `confirmed: true`."
        }
        QuestionKind::Handwriting => {
            "Compare it with the page in `judge review`, or give the case's `answer` or `points`."
        }
        QuestionKind::JudgeError => "Put the cause right, and grade again.",
        QuestionKind::Unproven => "Raise `max_nodes`, or state the case's `optimal`.",
        QuestionKind::Unreadable => {
            "Type what was meant as the case's `answer`, or give its `points`."
        }
        QuestionKind::KnownCrash => "If the cause is this machine's, put it right and grade again.",
        QuestionKind::Refused => {
            "Grant the file with --allow-read, or give a `score` or `confirmed: true`."
        }
        QuestionKind::Slow => "Raise the limit for everyone, or give `confirmed: true`.",
        QuestionKind::StoppedAfterAnswer => {
            "If the answer should count, give the cases' `points`. Otherwise give `confirmed: true`."
        }
        QuestionKind::ShallowStandIn => {
            "If the easier boards will do, give `confirmed: true`. Otherwise give the cases' `points`."
        }
        QuestionKind::SharedProgram => {
            "Give `points` to the cases that the program was not written for, or `confirmed: true`."
        }
        QuestionKind::SavedOutput => {
            "Read the code, and give a `score` or `confirmed: true`. To grade what the code prints, \
             name the notebook as `main`."
        }
        QuestionKind::ProposedOverride => {
            "Copy the override under the student's name, or grade with --adapt or --adapt=best."
        }
        QuestionKind::Mismatched => {
            "Give the `input` that it expects, a `score`, or `confirmed: true`."
        }
    }
}
