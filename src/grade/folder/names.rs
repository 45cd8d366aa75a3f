//! Names each student's pages and folder.

use std::collections::{HashMap, HashSet};

use crate::lab::overrides::StudentName;

const MAX_CHARACTERS: usize = 50;

/// `<folder>/<student>.html` for each.
pub fn page_files(folder: &str, students: &[StudentName<'_>]) -> Vec<String> {
    student_stems(students).iter().map(|stem| format!("{folder}/{stem}.html")).collect()
}

/// A file name for each, fit for any system and distinct even where case is not.
pub fn student_stems(students: &[StudentName<'_>]) -> Vec<String> {
    let mut namesakes: HashMap<String, usize> = HashMap::new();
    students
        .iter()
        .for_each(|student| *namesakes.entry(stem(student.name).to_lowercase()).or_default() += 1);
    let mut taken = HashSet::new();
    let file = |student: &StudentName<'_>| {
        let mut own = stem(student.name);
        if let Some(id) = student.id.filter(|_| namesakes[&own.to_lowercase()] > 1) {
            own = stem(&format!("{own}-{id}"));
        }
        let mut choices =
            [own.clone()].into_iter().chain((2..).map(|number| format!("{own}-{number}")));
        choices.find(|choice| taken.insert(choice.to_lowercase())).unwrap_or_default()
    };
    students.iter().map(file).collect()
}

fn stem(name: &str) -> String {
    let kept =
        |c: char| if c.is_alphanumeric() || matches!(c, ' ' | '-' | '.' | '·') { c } else { '_' };
    let stem: String = name.chars().take(MAX_CHARACTERS).map(kept).collect();
    let first = stem.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let unnumbered = first.strip_suffix(|c: char| c.is_ascii_digit()).unwrap_or_default();
    let is_device =
        ["con", "prn", "aux", "nul"].contains(&&*first) || ["com", "lpt"].contains(&unnumbered);
    if is_device || !stem.starts_with(|c: char| c.is_alphanumeric() || c == '_') {
        format!("_{stem}")
    } else {
        stem
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_names_give_distinct_plain_files() {
        let names = ["Kim", "kim", "kim", "../x", "CON", "-rf", "", "学生 甲", "a?b", "a*b"];
        let student = |(index, name)| StudentName { name, id: (index == 1).then_some("7") };
        let files =
            page_files("feedback", &Vec::from_iter(names.into_iter().enumerate().map(student)));
        let stems =
            ["Kim", "kim-7", "kim-2", "_.._x", "_CON", "_-rf", "_", "学生 甲", "a_b", "a_b-2"];
        assert_eq!(files, stems.map(|stem| format!("feedback/{stem}.html")));
    }
}
