//! Who did not get a grade into the gradebook, and whose is worth a look.

use std::collections::BTreeMap;
use std::fmt;

/// In the order in which they are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GradebookException {
    NoRow,
    SeveralRows,
    IdAndNameDisagree,
    RowContested,
    StudentOrGroup,
    NoSubmission,
    Incomplete,
    Excused,
    NotApplicable,
    NotInScale,
    Locked,
    OutOfRange,
    CommentLost,
    Replaced,
    ByNameAlone,
    ByIdAlone,
    NeedsPerson,
}

/// The students that each exception applies to.
pub type Exceptions = BTreeMap<GradebookException, Vec<String>>;

impl GradebookException {
    /// Whether the teacher would believe that something reached the platform, and it did not.
    pub fn is_lost_on_import(self) -> bool {
        matches!(
            self,
            Self::NotApplicable
                | Self::NotInScale
                | Self::Locked
                | Self::OutOfRange
                | Self::CommentLost
        )
    }
}

impl fmt::Display for GradebookException {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::NoRow => "No row in the gradebook",
            Self::SeveralRows => "Not entered, as several rows fit them",
            Self::IdAndNameDisagree => "Not entered, as one row has their id and another their name",
            Self::RowContested => "Not entered, as another submission fits their row too",
            Self::StudentOrGroup => {
                "Not entered, as these are both a student and a group; rename the work, or the \
                 heading of the column that is not meant"
            }
            Self::NoSubmission => "In the gradebook, with no submission",
            Self::Incomplete => "Not entered, as the score is incomplete",
            Self::Excused => "Not entered, as they are excused",
            Self::NotApplicable => {
                "Canvas drops a score where its gradebook says N/A; assign the work to these \
                 students, or post its anonymous grades, and export again. Not entered"
            }
            Self::NotInScale => {
                "the assignment is graded by a scale, and Moodle would drop a score that is none of \
                 its items, so these are not entered"
            }
            Self::Locked => "Moodle will drop these scores, as the worksheet says that they cannot be changed",
            Self::OutOfRange => {
                "the platform may drop these scores, as they are not between 0 and the assignment's \
                 maximum"
            }
            Self::CommentLost => {
                "the worksheet has no column for comments; turn on feedback comments in Moodle to \
                 enter those of"
            }
            Self::Replaced => "Entered in place of another grade",
            Self::ByNameAlone => "Entered by name, as no row has their id",
            Self::ByIdAlone => "Entered by id, though the row does not have their name",
            Self::NeedsPerson => "Entered, but needs a person",
        })
    }
}
