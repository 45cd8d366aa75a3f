//! The warnings of grading a class.

use std::fmt;

use crate::words::first_few;

const MAX_STUDENTS_NAMED: usize = 5;

/// Something about the whole run that its user may not have meant.
#[derive(Clone, Debug, PartialEq)]
pub enum Warning {
    FilteredGradebook,
    OneStudent {
        student: String,
    },
    /// These files or folders of the download fit no student.
    NobodysWork {
        names: Vec<String>,
    },
    MalformedNames {
        example: String,
        encoding: &'static str,
    },
    TooManyPoints {
        student: String,
        case: Option<String>,
        points: f64,
        most: f64,
    },
    /// These students keep results that were judged by other settings than the suite now has.
    OtherSettings {
        students: Vec<String>,
    },
    /// The student's work could not be copied into `submissions`.
    NotCopied {
        student: String,
        why: String,
    },
    /// `--only` left them out, and the last results do not have them.
    NotGraded {
        students: Vec<String>,
    },
    /// These students' decisions change how their work is run, and it has not been run that way.
    DecisionsNeedGrading {
        students: Vec<String>,
    },
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Warning::FilteredGradebook => {
                write!(f, "with --filter, the gradebook gets the scores on only some of the cases")
            }
            Warning::OneStudent { student } => write!(
                f,
                "all files were taken as one student's, {student}; for a class, give the folder \
                 that has one file or folder for each"
            ),
            Warning::NobodysWork { names } => write!(
                f,
                "these were not graded, as they do not fit the layout: {}; if they are students' \
                 work, move or rename them, or give --layout",
                first_few(names, MAX_STUDENTS_NAMED)
            ),
            Warning::MalformedNames { example, encoding } => {
                write!(
                    f,
                    "names such as {example} are not {encoding}; set --name-encoding (gbk, say)"
                )
            }
            Warning::TooManyPoints { student, case, points, most } => {
                let place = case.as_ref().map(|case| format!(" on {case}")).unwrap_or_default();
                write!(f, "{student} is given {points} of {most} points{place}")
            }
            Warning::OtherSettings { students } => write!(
                f,
                "the cases' settings may have changed since these students were graded: {}; grade \
                 without --only to judge everyone alike",
                first_few(students, MAX_STUDENTS_NAMED)
            ),
            Warning::NotGraded { students } => write!(
                f,
                "these students have handed in work that is not graded yet: {}; grade without --only",
                first_few(students, MAX_STUDENTS_NAMED)
            ),
            Warning::NotCopied { student, why } => {
                write!(
                    f,
                    "the work of {student} is graded, but not copied into `submissions`: {why}"
                )
            }
            Warning::DecisionsNeedGrading { students } => write!(
                f,
                "decisions.yaml changes how the work of these students is run: {}; that takes \
                 effect with the next `judge grade`",
                first_few(students, MAX_STUDENTS_NAMED)
            ),
        }
    }
}
