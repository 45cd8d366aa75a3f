//! Finds the student whom a teacher means by a name or an id.

use crate::intake::download::title;
use crate::lab::suite::values::plain;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StudentName<'a> {
    pub name: &'a str,
    pub id: Option<&'a str>,
}

impl StudentName<'_> {
    fn title(self) -> String {
        title(self.name, self.id)
    }
}

/// The index of the student with this id, name, or `name (id)`. The error says what to write.
pub fn find_student(students: &[StudentName<'_>], text: &str) -> Result<usize, String> {
    let wanted = plain(text);
    let tests: [&dyn Fn(StudentName<'_>) -> bool; 3] = [
        &|student| student.id == Some(text) || student.title() == text,
        &|student| student.name == text,
        &|student| {
            plain(student.name) == wanted || student.id.is_some_and(|id| plain(id) == wanted)
        },
    ];
    for test in tests {
        match Vec::from_iter((0..students.len()).filter(|&index| test(students[index])))[..] {
            [] => {}
            [index] => return Ok(index),
            ref several => {
                let titles = Vec::from_iter(several.iter().map(|&index| students[index].title()));
                return Err(format!(
                    "`{text}` fits several students; write `{}`",
                    titles.join("` or `")
                ));
            }
        }
    }
    let names = Vec::from_iter(students.iter().map(|student| student.name));
    let close = similar::get_close_matches(text, &names, 1, 0.6);
    let hint = close.first().map(|name| format!("; did you mean `{name}`?"));
    Err(format!("no student has the name or id `{text}`{}", hint.unwrap_or_default()))
}
