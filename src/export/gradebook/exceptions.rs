//! Who did not get a grade into the gradebook, and whose is worth a look.

/// In the order in which they are listed. The students' names follow each text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Exception {
    #[error("No row in the gradebook")]
    NoRow,
    #[error("Not entered, as several rows fit them")]
    SeveralRows,
    #[error("Not entered, as one row has their id and another their name")]
    IdAndNameDisagree,
    #[error("Not entered, as another submission fits their row too")]
    RowContested,
    #[error(
        "Not entered, as these are both a student and a group; rename the work, or the heading of \
         the column that is not meant"
    )]
    StudentOrGroup,
    #[error("In the gradebook, with no submission")]
    NoSubmission,
    #[error("Not entered, as the score is incomplete")]
    Incomplete,
    #[error("Not entered, as they are excused")]
    Excused,
    #[error(
        "Canvas drops a score where its gradebook says N/A; assign the work to these students, or \
         post its anonymous grades, and export again. Not entered"
    )]
    NotApplicable,
    #[error(
        "the assignment is graded by a scale, and Moodle would drop a score that is none of its \
         items, so these are not entered"
    )]
    NotInScale,
    #[error("Moodle will drop these scores, as the worksheet says that they cannot be changed")]
    Locked,
    #[error(
        "the platform may drop these scores, as they are not between 0 and the assignment's maximum"
    )]
    OutOfRange,
    #[error(
        "the worksheet has no column for comments; turn on feedback comments in Moodle to enter \
         those of"
    )]
    CommentLost,
    #[error("Entered in place of another grade")]
    Replaced,
    #[error("Entered by name, as no row has their id")]
    ByNameAlone,
    #[error("Entered by id, though the row does not have their name")]
    ByIdAlone,
    #[error("Entered, but needs a person")]
    NeedsPerson,
}

impl Exception {
    /// Whether the teacher would believe that something reached the platform, and it did not.
    pub fn is_lost_on_import(self) -> bool {
        use Exception::{CommentLost, Locked, NotApplicable, NotInScale, OutOfRange};
        matches!(self, NotApplicable | NotInScale | Locked | OutOfRange | CommentLost)
    }
}
