//! Reads a course platform's gradebook, or a teacher's roster, into its students' rows. The main
//! type is [`Gradebook`].

mod cells;
mod columns;
mod formats;

use cells::{CellGrid, CellRow};
pub use cells::{MAX_BYTES, bare_id, number};
pub use columns::GradeRange;
use columns::{GradebookColumns, HeadedRows, Term, term_of};

use super::download::{Person, Platform};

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
        let (grid, heading, platform) = find_heading(bytes)?.ok_or(
            "no column says who each student is; give the file as it was downloaded, or head a \
             column `ID` or `Name`",
        )?;
        let columns = formats::columns(platform, headed_rows(&grid, heading), column)?;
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

/// Returns who is in a class, from a gradebook, a roster or a list of names.
#[cfg_attr(not(feature = "documents"), allow(dead_code, reason = "only worksheets need it"))]
pub fn people_in(bytes: &[u8]) -> Result<Vec<Person>, String> {
    let people: Vec<Person> = if let Some((grid, heading, platform)) = find_heading(bytes)? {
        let rows = headed_rows(&grid, heading);
        let mut columns = GradebookColumns { platform, ..rows.identity_columns() };
        if platform == Platform::Moodle {
            columns.platform_id = Some(0);
        } else if platform == Platform::Canvas {
            columns.platform_id = formats::canvas_id_column(rows);
            columns.name = (0..columns.platform_id.unwrap_or(1)).collect();
        }
        students_in(&grid, heading, &columns)?.iter().map(GradebookRow::person).collect()
    } else {
        // A file with no heading has a name on each line.
        let rows = cells::grids(bytes)?.into_iter().take(1).flat_map(|grid| grid.rows);
        let names = rows.map(|row| row.texts(0..row.cells.len()).join(", "));
        names.filter(|name| !name.is_empty()).map(|name| Person::named(&name)).collect()
    };
    if people.is_empty() { Err("it lists no student".into()) } else { Ok(people) }
}

/// Returns the grid that has the students, with the index of its heading and its platform.
fn find_heading(bytes: &[u8]) -> Result<Option<(CellGrid, usize, Platform)>, String> {
    let headed_grids = cells::grids(bytes)?.into_iter().filter_map(|grid| {
        let rows = 0..grid.rows.len().min(MAX_TITLE_ROWS + 1);
        let headings =
            rows.filter_map(|row| Some((row, formats::platform_of(headed_rows(&grid, row))?)));
        // A title may have a heading's word in it, so the row that names the most columns is taken.
        let terms = [Term::Id, Term::Login, Term::Name, Term::LastName, Term::Grade];
        let (heading, platform) = headings.rev().max_by_key(|&(row, platform)| {
            (platform != Platform::Plain, headed_rows(&grid, row).headed(&terms).len())
        })?;
        Some((grid, heading, platform))
    });
    // The right delimiter, or the right sheet, is the one that shows the most about students.
    Ok(headed_grids.rev().max_by_key(|(grid, heading, platform)| {
        let rows = headed_rows(grid, *heading);
        (*platform != Platform::Plain, rows.width() > 1, !rows.identity_columns().ids.is_empty())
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

fn student_in(index: usize, row: &CellRow, columns: &GradebookColumns) -> Option<GradebookRow> {
    let texts = |columns: &[usize]| row.texts(columns.iter().copied());
    let (mut platform_id, mut anonymous_name) = (None, None);
    if let Some(column) = columns.platform_id {
        let mut id = bare_id(row.cell(column));
        if columns.platform == Platform::Moodle {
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
        takes_no_grade: columns.platform == Platform::Canvas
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

    fn person(&self) -> Person {
        let id = self.platform_id.as_ref().or(self.ids.first());
        Person { id: id.filter(|_| !self.name.is_empty()).cloned(), ..Person::named(self.title()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn titles(text: &str) -> Vec<String> {
        people_in(text.as_bytes()).unwrap().iter().map(Person::title).collect()
    }

    #[test]
    fn any_list_of_the_class_will_do() {
        let canvas = "Student,ID,SIS User ID,Lab 1 (77),Lab 2 (78)\n    Points Possible,,,10,10\n\
                      \"Lee, Ann\",101,s7,,\n";
        assert_eq!(titles(canvas), ["Lee, Ann (101)"]);
        assert_eq!(
            titles("\u{feff}ID;Name\r\n7;Ann Lee\r\n8;李雷\r\n"),
            ["Ann Lee (7)", "李雷 (8)"]
        );
        assert_eq!(titles("ID\n1042\n"), ["1042"]);
        assert_eq!(titles("Lee, Ann\n\n Bo Chen \n"), ["Lee, Ann", "Bo Chen"]);
        assert_eq!(people_in(b"Name,ID\n").unwrap_err(), "it lists no student");
    }
}
