//! Reads a course platform's gradebook, or a teacher's roster, into its students' rows.

mod cells;
mod columns;
mod formats;
mod headings;
mod people;

pub use cells::{CellGrid, CellRow, bare_id, number};
use columns::HeadedRows;
pub use columns::{GradeRange, GradebookColumns};
use formats::GradebookFormat;
pub use headings::bare_words;
use headings::{Term, term_of};
pub use people::people_in;

use super::download::Platform;

pub const MAX_BYTES: u64 = 32 << 20;
/// How many rows of titles may stand above the heading.
const MAX_TITLE_ROWS: usize = 20;

pub struct Gradebook {
    pub grid: CellGrid,
    /// The index of the heading among the grid's rows.
    pub heading: usize,
    pub columns: GradebookColumns,
    pub students: Vec<GradebookRow>,
}

/// Who a row is for. Ids are as `bare_id` gives them.
pub struct GradebookRow {
    /// Its index among the grid's rows.
    pub index: usize,
    /// The whole name, or `Last, First`. It is empty if the file has none.
    pub name: String,
    pub platform_id: Option<String>,
    pub ids: Vec<String>,
    pub groups: Vec<String>,
    /// Moodle's word for `Participant`, which is every name in a download for anonymous marking.
    pub anonymous_name: Option<String>,
    pub is_excused: bool,
    pub is_locked: bool,
    /// Canvas writes `N/A` where it takes no grade.
    pub takes_no_grade: bool,
}

impl Gradebook {
    /// `column` names the column to fill, where that is not evident.
    pub fn parse(bytes: &[u8], column: Option<&str>) -> Result<Gradebook, String> {
        let (grid, heading, format) = best_reading(bytes)?.ok_or(
            "no column says who each student is; give the file as it was downloaded, or head a \
             column `ID` or `Name`",
        )?;
        let columns = format.columns(headed_rows(&grid, heading), column)?;
        let students = students_in(&grid, heading, &columns)?;
        Ok(Gradebook { grid, heading, columns, students })
    }

    /// The assignment's points, where the file states them.
    pub fn max_score(&self) -> Option<f64> {
        match &self.columns.range {
            GradeRange::Unstated => None,
            GradeRange::UpTo(maximum) => Some(*maximum),
            GradeRange::Scale(items) => {
                items.iter().filter_map(|item| number(item)).reduce(f64::max)
            }
        }
    }

    /// Whether the first number with decimals in the file has a comma before them.
    pub fn has_decimal_comma(&self) -> bool {
        let rows = self.grid.rows.iter().skip(self.heading + 1);
        let is_identity =
            |column| self.columns.ids.contains(&column) || self.columns.platform_id == Some(column);
        let cells = rows.flat_map(|row| row.cells.iter().enumerate());
        let mut decimals =
            cells.filter(|&(column, cell)| !is_identity(column) && has_decimals(cell));
        decimals.next().is_some_and(|(_, cell)| cell.rfind(',') > cell.rfind('.'))
    }
}

/// The grid that has the students, with the index and the format of its heading.
fn best_reading(bytes: &[u8]) -> Result<Option<(CellGrid, usize, GradebookFormat)>, String> {
    let mut readings = Vec::new();
    for grid in cells::grids(bytes)? {
        if let Some((heading, format)) = find_heading(&grid) {
            readings.push((grid, heading, format));
        }
    }
    // The right delimiter, or the right sheet, is the one that shows the most about students.
    Ok(readings.into_iter().rev().max_by_key(|(grid, heading, format)| {
        let identity = headed_rows(grid, *heading).identity_columns();
        let is_split = grid.rows[*heading].cells.len() > 1;
        (*format != GradebookFormat::Roster, is_split, !identity.ids.is_empty())
    }))
}

fn students_in(
    grid: &CellGrid,
    heading: usize,
    columns: &GradebookColumns,
) -> Result<Vec<GradebookRow>, String> {
    let rows = grid.rows.iter().enumerate().skip(heading + 1);
    let students: Vec<_> =
        rows.filter_map(|(index, row)| student_in(index, row, columns)).collect();
    if let Some(id) = students.iter().flat_map(|row| &row.ids).find(|id| cells::is_rounded_id(id)) {
        return Err(format!(
            "a spreadsheet has rounded its ids, as in {id}; give the file as it was downloaded, \
                 or format that column as text"
        ));
    }
    Ok(students)
}

fn has_decimals(cell: &str) -> bool {
    let decimals = cell.trim().rsplit_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len());
    // Three digits may be thousands, and four a date's year.
    !matches!(decimals, 0 | 3 | 4) && number(cell).is_some()
}

fn headed_rows(grid: &CellGrid, heading: usize) -> HeadedRows<'_> {
    HeadedRows { heading: &grid.rows[heading], body: &grid.rows[heading + 1..] }
}

/// A title may have a heading's word in it, so the row that names the most columns is taken.
fn find_heading(grid: &CellGrid) -> Option<(usize, GradebookFormat)> {
    let rows = 0..grid.rows.len().min(MAX_TITLE_ROWS + 1);
    let headings = rows.filter_map(|row| Some((row, GradebookFormat::of(headed_rows(grid, row))?)));
    headings.rev().max_by_key(|&(row, format)| {
        let known = headed_rows(grid, row).headed(&[
            Term::Id,
            Term::Login,
            Term::Name,
            Term::LastName,
            Term::Grade,
        ]);
        (format != GradebookFormat::Roster, known.len())
    })
}

fn student_in(index: usize, row: &CellRow, columns: &GradebookColumns) -> Option<GradebookRow> {
    let texts = |columns: &[usize]| {
        let cells = columns.iter().map(|&column| row.cell(column));
        Vec::from_iter(cells.filter(|cell| !cell.is_empty()).map(String::from))
    };
    let (mut platform_id, mut anonymous_name) = (None, None);
    if let Some(column) = columns.platform_id {
        let mut id = bare_id(row.cell(column));
        if columns.platform == Some(Platform::Moodle) {
            let digits = id.split_off(id.trim_end_matches(|c: char| c.is_ascii_digit()).len());
            anonymous_name = Some(std::mem::replace(&mut id, digits));
        }
        platform_id = Some(Some(id).filter(|id| !id.is_empty())?);
    }
    let says = |column: usize, term| term_of(row.cell(column)) == Some(term);
    let student = GradebookRow {
        index,
        name: texts(&columns.name).join(", "),
        platform_id,
        ids: texts(&columns.ids).iter().map(|id| bare_id(id)).filter(|id| !id.is_empty()).collect(),
        groups: texts(&columns.groups),
        anonymous_name,
        is_excused: says(columns.grade, Term::Excused),
        is_locked: columns.can_be_changed.is_some_and(|column| says(column, Term::No)),
        takes_no_grade: columns.platform == Some(Platform::Canvas)
            && row.cell(columns.grade).eq_ignore_ascii_case("N/A"),
    };
    (!student.title().is_empty()).then_some(student)
}

impl GradebookRow {
    /// The name, or else an id.
    pub fn title(&self) -> &str {
        let mut texts = [&self.name].into_iter().chain(&self.platform_id).chain(&self.ids);
        texts.find(|text| !text.is_empty()).map_or("", String::as_str)
    }
}
