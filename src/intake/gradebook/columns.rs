//! What each column of a gradebook is for, as far as its heading shows by the table in `headings.yaml`.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use serde::Deserialize;

use super::cells::{CellRow, number};
use crate::intake::download::Platform;
use crate::lab::suite::values::plain;
use crate::words::bare_words;

#[derive(Clone, Debug, Default)]
pub struct GradebookColumns {
    /// The platform that wrote the file. A teacher's roster is plain.
    pub platform: Platform,
    /// It has the id that the platform's downloads have.
    pub platform_id: Option<usize>,
    /// These have student numbers, logins or email addresses.
    pub ids: Vec<usize>,
    /// A whole name, or the last name and the first.
    pub name: Vec<usize>,
    /// These may have the name of the student's group.
    pub groups: Vec<usize>,
    pub grade: usize,
    /// The heading to give the grade's column, where the file has none for it.
    pub new_heading: Option<String>,
    pub comment: Option<usize>,
    /// It says "no" where the grade is locked.
    pub can_be_changed: Option<usize>,
    pub range: GradeRange,
    /// The columns that go back to the platform, in their order. A roster keeps all its columns.
    pub uploaded: Option<Vec<usize>>,
    /// The index of Canvas's `Points Possible` among the rows below the heading.
    pub points_row: Option<usize>,
    /// Whether this is a Moodle worksheet that is known to have no column for groups.
    pub lacks_groups: bool,
    /// Whether the work comes as repositories, which GitHub Classroom names `{assignment}-{login}`.
    pub is_from_github: bool,
}

/// The grades that the assignment allows.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum GradeRange {
    #[default]
    Unstated,
    UpTo(f64),
    /// The items of one of Moodle's scales.
    Scale(Vec<String>),
}

/// A heading and the rows below it.
#[derive(Clone, Copy)]
pub struct HeadedRows<'a> {
    pub heading: &'a CellRow,
    pub body: &'a [CellRow],
}

impl GradebookColumns {
    /// Limits the upload to the grade, the name, the platform's id, and the columns that the platform
    /// has `needed`. A platform takes any other cell for a change, an empty cell too.
    pub fn uploading(self, needed: impl IntoIterator<Item = usize>) -> GradebookColumns {
        let mut columns = BTreeSet::from_iter(needed);
        columns.extend(self.name.iter().chain(&self.platform_id).chain([&self.grade]));
        // The teacher has added the groups' column.
        columns.retain(|column| !self.groups.contains(column) || *column == self.grade);
        GradebookColumns { uploaded: Some(Vec::from_iter(columns)), ..self }
    }
}

impl GradeRange {
    pub fn up_to(maximum: &str) -> GradeRange {
        number(maximum).map_or(GradeRange::Unstated, GradeRange::UpTo)
    }
}

impl<'a> HeadedRows<'a> {
    pub fn width(&self) -> usize {
        self.heading.cells.len()
    }

    pub fn title(&self, column: usize) -> &'a str {
        self.heading.cell(column)
    }

    /// Returns the columns whose heading is one of these terms.
    pub fn headed(&self, terms: &[Term]) -> Vec<usize> {
        let fits =
            |&column: &usize| term_of(self.title(column)).is_some_and(|term| terms.contains(&term));
        (0..self.width()).filter(fits).collect()
    }

    pub fn first_headed(&self, term: Term) -> Option<usize> {
        self.headed(&[term]).first().copied()
    }

    /// Returns the column's cells, in the rows that are not empty.
    pub fn values(&self, column: usize) -> impl Iterator<Item = &'a str> + use<'a> {
        let has_text = |row: &&CellRow| row.cells.iter().any(|cell| !cell.trim().is_empty());
        self.body.iter().filter(has_text).map(move |row| row.cell(column))
    }

    /// Returns the value that every row has in the column.
    pub fn constant(&self, column: usize) -> Option<&'a str> {
        let first = self.values(column).next()?;
        self.values(column).all(|value| value == first).then_some(first)
    }

    /// Returns the columns that say who a student is, as far as their headings show.
    pub fn identity_columns(&self) -> GradebookColumns {
        let parts = [self.first_headed(Term::LastName), self.first_headed(Term::FirstName)];
        let whole = self.first_headed(Term::Name);
        let name = match parts {
            [Some(last), Some(first)] => vec![last, first],
            // Beside a first name, `Name` is the last name.
            [None, Some(first)] => whole.into_iter().chain([first]).collect(),
            [last, None] => Vec::from_iter(whole.or(last)),
        };
        GradebookColumns {
            ids: self.headed(&[Term::Id, Term::Login, Term::GithubLogin]),
            is_from_github: self.first_headed(Term::GithubLogin).is_some(),
            name,
            groups: self.headed(&[Term::Group]),
            ..GradebookColumns::default()
        }
    }

    /// Returns the columns with this heading, or else those that have it before what a platform adds, as
    /// `Lab 1 (123)` has `Lab 1`.
    pub fn named(&self, wanted: &str) -> Vec<usize> {
        let wanted = plain(wanted);
        let with_rest = |fits: &dyn Fn(&str) -> bool| {
            let is_named =
                |&column: &usize| plain(self.title(column)).strip_prefix(&wanted).is_some_and(fits);
            Vec::from_iter((0..self.width()).filter(is_named))
        };
        let exact = with_rest(&str::is_empty);
        let additions = [" (", " [", " <", " |", " points grade"];
        let is_addition = |rest: &str| additions.iter().any(|start| rest.starts_with(start));
        if exact.is_empty() { with_rest(&is_addition) } else { exact }
    }

    /// Returns the one of the `assignments` that is `wanted`, or the only one.
    pub fn choose(&self, assignments: &[usize], wanted: Option<&str>) -> Result<usize, String> {
        let titles =
            Vec::from_iter(assignments.iter().map(|&column| self.title(column))).join(", ");
        let mut fitting = wanted.map_or_else(|| assignments.to_vec(), |wanted| self.named(wanted));
        fitting.retain(|column| assignments.contains(column));
        let problem = match (&fitting[..], wanted) {
            (&[column], _) => return Ok(column),
            _ if assignments.is_empty() => {
                return Err(
                    "it has no assignment that takes points; create one, and export it again"
                        .into(),
                );
            }
            (_, None) => "it has several assignments; name one with --column".into(),
            ([], Some(wanted)) => format!("none of its assignments is named `{wanted}`"),
            (_, Some(wanted)) => format!("several of its assignments are named `{wanted}`"),
        };
        Err(format!("{problem}: {titles}"))
    }
}

/// What a heading or a set phrase means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Term {
    Id,
    Login,
    GithubLogin,
    NotId,
    Name,
    FirstName,
    LastName,
    Group,
    Section,
    Grade,
    MoodleGrade,
    Maximum,
    Comment,
    CanBeChanged,
    Participant,
    No,
    Excused,
}

static TERMS: LazyLock<HashMap<String, Term>> = LazyLock::new(|| {
    let table: HashMap<Term, Vec<String>> =
        serde_yaml::from_str(include_str!("headings.yaml")).expect("the built-in table is valid");
    let mut terms = HashMap::new();
    for (term, spellings) in table {
        terms.extend(spellings.iter().map(|spelling| (bare_words(spelling).concat(), term)));
    }
    terms
});

pub fn term_of(text: &str) -> Option<Term> {
    let words = bare_words(text);
    let ends_in_id = matches!(&words[..], [_, last] | [_, _, last] if last == "id");
    TERMS.get(&words.concat()).copied().or(ends_in_id.then_some(Term::Id))
}
