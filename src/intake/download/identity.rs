//! Who a download says that a piece of work is from, and what is unsure about that.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::lab::overrides::StudentName;

/// A student, or a group whose members the download does not list.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Person {
    pub name: String,
    pub id: Option<String>,
    /// What their login or email address may be, from the likeliest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub logins: Vec<String>,
}

impl Person {
    pub fn named(name: &str) -> Person {
        Person { name: name.to_owned(), ..Person::default() }
    }

    /// The name, with the id if there is one.
    pub fn title(&self) -> String {
        StudentName { name: &self.name, id: self.id.as_deref() }.title()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    #[default]
    Plain,
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Ilias,
    Sakai,
    Gradescope,
    Chaoxing,
}

impl Platform {
    /// Whether the ids in its downloads are internal ones, which other systems do not know.
    pub fn has_internal_ids(self) -> bool {
        matches!(self, Self::Canvas | Self::Moodle | Self::Brightspace | Self::Ilias)
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Platform::Plain => write!(out, "plain"),
            Platform::Ilias => write!(out, "ILIAS"),
            other => write!(out, "{other:?}"),
        }
    }
}

/// Why a submission may not be one student's, or not this student's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IdentityDoubt {
    #[error(
        "the name {0} can be read in two ways, so the student may be another; say how with --layout"
    )]
    TwoReadings(String),
    #[error(
        "{0} were taken as one student's work, but may be several students'; say how the files are \
         named with --layout"
    )]
    MayBeSeveral(String),
    #[error(
        "{0} was taken for a class, but may be one student's folder; give --layout plain if it is \
         a class, or --layout '{{name}}/**' if not"
    )]
    MayBeOne(String),
    #[error("the submission of {0} has the same id")]
    SharedId(String),
    #[error("it is not clear which attempt is the latest: {0}; the first of these was graded")]
    UnorderedAttempts(String),
    /// The submission is one page of a class's scan, and names no student for this reason.
    #[error("it is not known whose page this is: {0}")]
    UnsortedPage(String),
}
