//! Grades many students at once, each with a journal of their own.

use std::io;
use std::sync::OnceLock;

use super::{Event, Grader, OutFolder};
use crate::intake::{Override, Student};
use crate::parallel;
use crate::results::Submission;

impl Grader<'_> {
    /// With `fresh`, their saved progress is forgotten first. The machine's first error stops all.
    pub fn grade_all(
        &self,
        students: &[(&Student, &Override)],
        folder: &OutFolder,
        fresh: bool,
    ) -> io::Result<Vec<Submission>> {
        (self.listener)(Event::Judging(students.len() * self.exam.problems.len()));
        let failure = OnceLock::new();
        let graded = parallel::map(self.exam.options.jobs, students, |&(student, own)| {
            let journal =
                failure.get().is_none().then(|| folder.journal(&student.title(), fresh))?;
            let graded = journal.and_then(|journal| self.grade(student, own, &journal));
            graded.map_err(|error| failure.set(error)).ok()
        });
        failure.into_inner().map_or(Ok(graded.into_iter().flatten().collect()), Err)
    }
}
