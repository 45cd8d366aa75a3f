//! Finds the columns of each kind of gradebook. Headings are translated, so a column is known by its
//! place and its content wherever those are enough.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::cells::number;
use super::columns::{GradeRange, GradebookColumns, HeadedRows, Term, term_of};
use crate::intake::download::Platform;
use crate::intake::regex;

const NEW_HEADING: &str = "Score";
const END_OF_LINE: &str = "End-of-Line Indicator";

/// `Lab 1 (77)`.
static CANVAS_ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| regex(r"\(\d+\)$"));
/// `Lab 1 [Total Pts: 100 Score] |77`. A total says `up to 100`, and so has no maximum here.
static BLACKBOARD_COLUMN: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?:\[[^\[\]:：]*[:：] ?(\d[\d.,]*)?[^\[\]]*\])? ?\|\d+$"));
/// `Lab 1 Points Grade <Numeric MaxPoints:20 Weight:10>`.
static BRIGHTSPACE_ITEM: LazyLock<Regex> =
    LazyLock::new(|| regex(r" Points Grade$|<.*MaxPoints: ?(\d[\d.,]*).*>$"));
/// A roster's `Lab 1 [20]`, `Lab 1 /20`, `Lab 1 (out of 20)` or `Lab 1 (20 pts)`. A number with no sign
/// or word of points beside it is a part of the assignment's name, as in `Lab 1`.
static ROSTER_COLUMN: LazyLock<Regex> = LazyLock::new(|| {
    let (number, unit) = (r"(\d+(?:[.,]\d+)?) ?", r"(?:pts?\.?|points|marks|punkte|分)");
    let before = r"(?:\[|[ (]/|out of|\bmax\.?:?) ?";
    regex(&format!(r"(?i)(?:{before}{number}{unit}?[)）\]]?|{number}{unit}[)）\]])$"))
});
/// A date with a time, or Moodle's dash for none.
static MOODLE_DATE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^-$|^.{0,40}\d{4}.{0,30}\d[:.h]\d\d.{0,10}$"));

/// Returns the platform in whose gradebook this is the heading, if it is one. A roster is plain.
pub fn platform_of(rows: HeadedRows<'_>) -> Option<Platform> {
    let has = |column: &Regex| rows.heading.cells.iter().any(|title| column.is_match(title.trim()));
    let identity = rows.identity_columns();
    let has_id = !identity.ids.is_empty();
    if canvas_id_column(rows)
        .is_some_and(|id| has(&CANVAS_ASSIGNMENT) || has_canvas_points(rows, id))
    {
        Some(Platform::Canvas)
    } else if has(&BLACKBOARD_COLUMN) && rows.width() > 1 {
        Some(Platform::Blackboard)
    } else if has_id && (has(&BRIGHTSPACE_ITEM) || rows.title(rows.width() - 1) == END_OF_LINE) {
        Some(Platform::Brightspace)
    } else if is_moodle_worksheet(rows) {
        Some(Platform::Moodle)
    } else {
        (has_id || !identity.name.is_empty()).then_some(Platform::Plain)
    }
}

/// `wanted` names the column to fill.
pub fn columns(
    platform: Platform,
    rows: HeadedRows<'_>,
    wanted: Option<&str>,
) -> Result<GradebookColumns, String> {
    let columns = match platform {
        Platform::Canvas => canvas(rows, wanted),
        Platform::Moodle => moodle(rows, wanted),
        Platform::Blackboard => blackboard(rows, wanted),
        Platform::Brightspace => brightspace(rows, wanted),
        _ => roster(rows, wanted),
    };
    Ok(GradebookColumns { platform, ..columns? })
}

/// Returns the column of `ID`, which follows the name, which has one column or two.
pub fn canvas_id_column(rows: HeadedRows<'_>) -> Option<usize> {
    let follows_names =
        |&column: &usize| !rows.headed(&[Term::Id, Term::Login]).iter().any(|&id| id < column);
    [1, 2]
        .into_iter()
        .find(|&column| rows.title(column).eq_ignore_ascii_case("id"))
        .filter(follows_names)
}

/// Canvas's row of points has no id, and says `Points Possible`, translated and indented.
fn has_canvas_points(rows: HeadedRows<'_>, id: usize) -> bool {
    let is_indented =
        |cells: &[String]| cells[0].starts_with("    ") && !cells[0].trim().is_empty();
    rows.body.iter().take(3).any(|row| row.cell(id).is_empty() && is_indented(&row.cells))
}

fn canvas(rows: HeadedRows<'_>, wanted: Option<&str>) -> Result<GradebookColumns, String> {
    let id = canvas_id_column(rows).unwrap_or(1);
    // A row with each assignment's posting policy may come before the points.
    let above_students = rows.body.iter().take_while(|row| row.cell(id).is_empty()).count();
    let points_row = rows.body[..above_students].iter().rposition(|row| !row.cell(0).is_empty());
    let points = |column| points_row.map_or("", |row| rows.body[row].cell(column));
    // A total has `(read only)` for its points, and may end in its grading period: `(2026)`.
    let takes_points =
        |&column: &usize| points(column).is_empty() || number(points(column)).is_some();
    let is_assignment = |column: &usize| CANVAS_ASSIGNMENT.is_match(rows.title(*column));
    let writable = (id + 1..rows.width()).filter(takes_points);
    let assignments: Vec<usize> = writable.clone().filter(is_assignment).collect();
    // Canvas makes a new assignment of a column that a teacher has added.
    let added = wanted.map(|wanted| rows.named(wanted)).unwrap_or_default();
    let grade = match added[..] {
        [column] if writable.clone().any(|other| other == column) => column,
        _ => rows.choose(&assignments, wanted)?,
    };
    let first_grade = assignments.first().map_or(grade, |&first| first.min(grade));
    let mut identity = rows.identity_columns();
    identity.ids.retain(|&column| column != id && column < first_grade);
    // Canvas refuses a file with any other column before the section. After the section come the
    // teacher's notes, which an upload would set back too.
    let is_from_canvas = |&column: &usize| {
        let title = rows.title(column);
        column < first_grade
            && (title.contains("SIS") || ["Integration ID", "Root Account"].contains(&title))
    };
    let needed = match rows.first_headed(Term::Section) {
        Some(section) => Vec::from_iter((id..section).filter(is_from_canvas).chain([section])),
        None => Vec::from_iter((id..first_grade).filter(|&column| points(column).is_empty())),
    };
    let (platform_id, name, range) =
        (Some(id), (0..id).collect(), GradeRange::up_to(points(grade)));
    Ok(GradebookColumns { platform_id, name, grade, range, points_row, ..identity }
        .uploading(needed))
}

/// Every row begins with the same word and a number, as in `Participant 11`.
fn is_moodle_worksheet(rows: HeadedRows<'_>) -> bool {
    let word_of = |text: &str| {
        let word = text.trim_end_matches(|c: char| c.is_ascii_digit());
        (word.len() < text.len() && word.len() > 2).then(|| word.to_owned())
    };
    let Some(word) = rows.values(0).next().and_then(word_of) else { return false };
    let dates_follow = |grade| (grade + 2..rows.width()).any(|column| is_moodle_date(rows, column));
    !rows.title(0).starts_with(&word)
        && rows.values(0).all(|value| word_of(value).as_ref() == Some(&word))
        && (term_of(&word) == Some(Term::Participant)
            || moodle_grade_by_shape(rows).is_some_and(dates_follow))
}

fn is_moodle_date(rows: HeadedRows<'_>, column: usize) -> bool {
    rows.values(column).all(|value| MOODLE_DATE.is_match(value))
}

/// The maximum or the scale follows the grade, and is the same for all.
fn moodle_range(rows: HeadedRows<'_>, grade: usize) -> GradeRange {
    let Some(text) = rows.constant(grade + 1) else { return GradeRange::Unstated };
    if text.contains('\n') {
        GradeRange::Scale(text.lines().map(|item| item.trim().to_owned()).collect())
    } else {
        GradeRange::up_to(text)
    }
}

fn moodle_grade_by_shape(rows: HeadedRows<'_>) -> Option<usize> {
    (1..rows.width()).rfind(|&grade| {
        let range = moodle_range(rows, grade);
        let is_grade = |value: &str| match &range {
            GradeRange::Scale(items) => items.iter().any(|item| item == value),
            _ => number(value).is_some(),
        };
        range != GradeRange::Unstated
            && rows.values(grade).all(|value| value.is_empty() || is_grade(value))
    })
}

fn moodle(rows: HeadedRows<'_>, wanted: Option<&str>) -> Result<GradebookColumns, String> {
    let by_heading =
        || rows.first_headed(Term::Grade).or_else(|| rows.first_headed(Term::MoodleGrade));
    let grade = match wanted {
        Some(_) => rows.choose(&Vec::from_iter(1..rows.width()), wanted)?,
        None => by_heading()
            .or_else(|| moodle_grade_by_shape(rows))
            .ok_or("it has no Grade column; name the column to fill with --column")?,
    };
    let range = moodle_range(rows, grade);
    let dates: Vec<usize> =
        (grade + 1..rows.width()).filter(|&column| is_moodle_date(rows, column)).collect();
    let after_the_dates = dates.last().map(|last| last + 1).filter(|&column| column < rows.width());
    let before_the_dates =
        dates.first().map(|first| first - 1).filter(|&column| column > grade + 1);
    // Which of the columns that the site adds has ids, and which the group, only their values can show.
    let others: Vec<usize> = (2..grade).collect();
    let groups = rows.headed(&[Term::Group]);
    Ok(GradebookColumns {
        platform_id: Some(0),
        ids: others.iter().copied().filter(|column| !groups.contains(column)).collect(),
        name: Vec::from_iter((grade > 1).then_some(1)),
        // In a language that the table lacks, any column may be the groups'.
        lacks_groups: groups.is_empty() && by_heading().is_some(),
        groups: if groups.is_empty() { others } else { groups },
        grade,
        comment: rows.first_headed(Term::Comment).or(after_the_dates),
        can_be_changed: rows.first_headed(Term::CanBeChanged).or(before_the_dates),
        range,
        // A worksheet is about one assignment.
        uploaded: Some(Vec::from_iter(0..rows.width())),
        ..GradebookColumns::default()
    })
}

/// Returns the maximum in a heading, which is the only text that the `format` captures.
fn maximum_in<'a>(title: &'a str, format: &Regex) -> Option<&'a str> {
    Some(format.captures(title)?.iter().skip(1).flatten().next()?.as_str())
}

fn blackboard(rows: HeadedRows<'_>, wanted: Option<&str>) -> Result<GradebookColumns, String> {
    let maximum = |column| maximum_in(rows.title(column), &BLACKBOARD_COLUMN);
    let columns =
        (0..rows.width()).filter(|&column| BLACKBOARD_COLUMN.is_match(rows.title(column)));
    let is_total = |&column: &usize| rows.title(column).contains('[') && maximum(column).is_none();
    let assignments: Vec<usize> = columns.clone().filter(|column| !is_total(column)).collect();
    let grade = rows.choose(&assignments, wanted)?;
    let mut identity = rows.identity_columns();
    // In any language, the last name, the first name, the login and the student's id come first.
    let leading = columns.min().unwrap_or(0);
    if leading > 2 && (identity.ids.is_empty() || identity.name.is_empty() && identity.ids[0] >= 2)
    {
        identity.name = vec![0, 1];
        identity.ids = (2..leading.min(4)).collect();
    } else if identity.ids.is_empty() {
        identity.ids = (0..leading).collect();
    }
    let range = GradeRange::up_to(maximum(grade).unwrap_or_default());
    let needed = Vec::from_iter((0..leading).chain(identity.ids.clone()));
    Ok(GradebookColumns { grade, range, ..identity }.uploading(needed))
}

fn brightspace(rows: HeadedRows<'_>, wanted: Option<&str>) -> Result<GradebookColumns, String> {
    let is_item = |&column: &usize| {
        let title = rows.title(column);
        BRIGHTSPACE_ITEM.is_match(title)
            && !title.contains(" Scheme Symbol")
            && !title.contains(" Weighted Grade")
    };
    let grade = rows.choose(&Vec::from_iter((0..rows.width()).filter(is_item)), wanted)?;
    let range =
        GradeRange::up_to(maximum_in(rows.title(grade), &BRIGHTSPACE_ITEM).unwrap_or_default());
    let identity = rows.identity_columns();
    let last = Some(rows.width() - 1).filter(|&last| is_end_of_line(rows, last));
    let needed = Vec::from_iter(identity.ids.iter().copied().chain(last));
    Ok(GradebookColumns { grade, range, ..identity }.uploading(needed))
}

/// Brightspace ends each row with `#`, under a heading that may be translated.
fn is_end_of_line(rows: HeadedRows<'_>, column: usize) -> bool {
    rows.title(column) == END_OF_LINE || rows.constant(column) == Some("#")
}

/// A roster's column is the one that is `wanted`, or is headed as a grade, or else a new one.
fn roster(rows: HeadedRows<'_>, wanted: Option<&str>) -> Result<GradebookColumns, String> {
    let identity = rows.identity_columns();
    let is_waiting = |&column: &usize| {
        let title = rows.title(column);
        let is_assignment =
            title.contains(|c: char| c.is_ascii_digit()) && term_of(title).is_none();
        is_assignment && rows.values(column).all(str::is_empty)
    };
    let mut fitting =
        wanted.map_or_else(|| rows.headed(&[Term::Grade]), |wanted| rows.named(wanted));
    if fitting.is_empty() && wanted.is_none() {
        fitting = (0..rows.width()).filter(is_waiting).collect();
    }
    if fitting.is_empty() {
        let widest = rows.body.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let new_heading = Some(wanted.unwrap_or(NEW_HEADING).to_owned());
        return Ok(GradebookColumns { grade: widest.max(rows.width()), new_heading, ..identity });
    }
    let grade = rows.choose(&fitting, wanted)?;
    if identity.ids.contains(&grade) || identity.name.contains(&grade) {
        let title = rows.title(grade);
        return Err(format!("`{title}` says who the student is; name another column"));
    }
    let maximum = rows.first_headed(Term::Maximum).and_then(|column| rows.constant(column));
    let is_label = |cell: &String| term_of(cell) == Some(Term::Maximum);
    let row_of_maxima = rows.body.iter().take(3).find(|row| row.cells.iter().any(is_label));
    let maximum = maximum
        .or_else(|| row_of_maxima.map(|row| row.cell(grade)).filter(|cell| !cell.is_empty()))
        .or_else(|| maximum_in(rows.title(grade), &ROSTER_COLUMN));
    let range = GradeRange::up_to(maximum.unwrap_or_default());
    Ok(GradebookColumns { grade, range, ..identity })
}
