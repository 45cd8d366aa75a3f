//! What was left out of a submission, why one is refused, and what is unsure about whose it is.

use std::fmt;

use super::entry::NotRead;

/// The most characters of a file's name that a sentence shows.
const MAX_NAME_SHOWN: usize = 100;

/// What was done to one of a student's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileRemark {
    Renamed { file: String, to: String },
    LeftOut { file: String, why: LeftOutBecause },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LeftOutBecause {
    Link,
    LeadsOutside,
    ImpossibleName,
    Unreadable(NotRead),
    /// It is a virtual environment or a build tree.
    Generated,
    /// It is a source or an answer at the top of such a folder, where no tool puts one.
    InGeneratedFolder,
    EarlierAttempt,
    /// It is of an earlier attempt, and answers a case that the latest attempt does not.
    EarlierAnswer,
    /// A later file has this name, once Canvas's `-1` is taken off that one.
    Resubmitted(String),
    /// A later file has this name, once `-1` is taken off this one. Both may have been needed.
    PerhapsResubmitted(String),
    /// Another of the submission's files has the same name.
    NameTaken,
}

/// Why nothing of a submission is judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    TooManyFiles,
    TooLarge,
    NestedTooDeeply,
    /// No file is left but this one.
    Unreadable {
        file: String,
        cause: NotRead,
    },
}

/// Why a submission may not be one student's, or not this student's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IdentityDoubt {
    /// The name of this file or folder fits the layout in more than one way.
    TwoReadings(String),
    /// These files were taken as one student's, and may be those of several.
    MayBeSeveral(Vec<String>),
    /// What this folder holds was taken for a class, and may be one student's work.
    MayBeOne(String),
    /// The submission of this name has the same id.
    SharedId(String),
    /// The attempts have these dates, whose order is not known.
    UnorderedAttempts(Vec<String>),
    /// It is one page of a class's scan, and names no student for this reason.
    UnsortedPage(String),
}

impl FileRemark {
    /// Whether the student may have lost points by it.
    pub fn is_doubt(&self) -> bool {
        use LeftOutBecause as Why;
        let FileRemark::LeftOut { why, .. } = self else { return false };
        matches!(
            why,
            Why::Unreadable(_)
                | Why::InGeneratedFolder
                | Why::EarlierAnswer
                | Why::PerhapsResubmitted(_)
                | Why::NameTaken
        )
    }
}

impl fmt::Display for FileRemark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            FileRemark::Renamed { file, to } => write!(out, "{file} was taken as {to}"),
            FileRemark::LeftOut { file, why } => {
                write!(out, "{file:.MAX_NAME_SHOWN$} was left out: {why}")
            }
        }
    }
}

impl fmt::Display for LeftOutBecause {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Link => write!(out, "it is a link"),
            Self::LeadsOutside => write!(out, "it would lie outside the submission"),
            Self::ImpossibleName => write!(out, "no file can have its name"),
            Self::Unreadable(cause) => write!(out, "it {cause}"),
            Self::Generated => write!(out, "it is a virtual environment or a build tree"),
            Self::InGeneratedFolder => {
                write!(out, "it lies in a virtual environment or a build tree")
            }
            Self::EarlierAttempt => write!(out, "it belongs to an earlier attempt"),
            Self::EarlierAnswer => {
                write!(out, "it belongs to an earlier attempt, but the latest lacks its answer")
            }
            Self::Resubmitted(name) | Self::PerhapsResubmitted(name) => {
                write!(out, "a later {name} replaces it")
            }
            Self::NameTaken => write!(out, "another file in the submission has the same name"),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Refusal::TooManyFiles => write!(out, "it has more than 10,000 files"),
            Refusal::TooLarge => write!(out, "it unpacks to more than 256 MiB"),
            Refusal::NestedTooDeeply => write!(out, "its archives are nested more than 3 deep"),
            Refusal::Unreadable { file, cause } => {
                write!(out, "{file} {cause}")
            }
        }
    }
}

impl fmt::Display for IdentityDoubt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TwoReadings(name) => write!(
                out,
                "the name {name} can be read in two ways, so the student may be another; \
                 say how with --layout"
            ),
            Self::MayBeSeveral(files) => write!(
                out,
                "{} were taken as one student's work, but may be several students'; \
                 say how the files are named with --layout",
                files[..files.len().min(3)].join(", ")
            ),
            Self::MayBeOne(folder) => write!(
                out,
                "{folder} was taken for a class, but may be one student's folder; \
                 give --layout plain if it is a class, or --layout '{{name}}/**' if not"
            ),
            Self::UnsortedPage(why) => write!(out, "it is not known whose page this is: {why}"),
            Self::SharedId(other) => write!(out, "the submission of {other} has the same id"),
            Self::UnorderedAttempts(dates) => write!(
                out,
                "it is not clear which attempt is the latest: {}; the first of these was graded",
                dates.join("; ")
            ),
        }
    }
}
