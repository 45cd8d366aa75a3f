//! Fills in a downloaded Canvas gradebook or Moodle grading worksheet. Their headings are
//! localised, so columns are known by their place and content wherever that is enough.

use std::io::{self, Write};

use csv::{ReaderBuilder, Terminator, WriterBuilder};
use encoding_rs::{Encoding, UTF_8};

use crate::report::csv::text_cell;
use crate::results::{Submission, rounded};
use crate::suite::values::plain;

const GRADE_WORDS: [&str; 8] =
    ["grade", "成绩", "成績", "评分", "bewertung", "note", "calificación", "評点"];
const COMMENT_WORDS: [&str; 3] = ["feedback comments", "反馈评语", "评语反馈"];

pub struct Gradebook {
    /// The heading first.
    rows: Vec<Vec<String>>,
    columns: Columns,
    delimiter: u8,
    has_mark: bool,
    has_crlf: bool,
}

struct Columns {
    /// Ends in the id that the download's file names have.
    id: usize,
    /// Those before this one say who the student is.
    after_identity: usize,
    grade: usize,
    comment: Option<usize>,
    /// The assignment's points, as written.
    most: Option<String>,
}

/// Who did not get a grade into the gradebook, and whose is worth a look.
#[derive(Debug, Default)]
pub struct Exceptions {
    pub without_row: Vec<String>,
    pub without_submission: Vec<String>,
    pub incomplete: Vec<String>,
    pub excused: Vec<String>,
    /// They have an id, and no row agrees with it.
    pub by_name_alone: Vec<String>,
    pub needing_a_person: Vec<String>,
}

/// What ties a student to a row, from the surest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    Id,
    OtherId,
    Name,
}

impl Gradebook {
    /// `column` names the column to fill, where that is not evident.
    pub fn parse(bytes: &[u8], column: Option<&str>) -> Result<Gradebook, String> {
        let (text, _, is_malformed) = UTF_8.decode(bytes);
        if is_malformed {
            return Err(
                "it is not UTF-8 text; give it as it was downloaded, or save it as `CSV UTF-8`"
                    .into(),
            );
        }
        let heading = text.lines().find(|line| !line.is_empty()).unwrap_or_default();
        let delimiter = heading.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
        let mut reader = ReaderBuilder::new();
        let reader = reader
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let rows: Vec<Vec<String>> =
            reader.into_deserialize().collect::<Result<_, _>>().map_err(|it| it.to_string())?;
        let columns = match rows.first() {
            Some(heading) if plain(cell(heading, 1)) == "id" => canvas_columns(&rows, column),
            _ if rows.iter().skip(1).any(|row| id_in(cell(row, 0)).is_some()) => moodle_columns(&rows, column),
            _ => Err("it is neither a Canvas gradebook, whose second column is ID, nor a Moodle grading \
                      worksheet, whose first is Identifier; give the file as it was downloaded".into()),
        }?;
        let has_mark = Encoding::for_bom(bytes).is_some();
        Ok(Gradebook { rows, columns, delimiter, has_mark, has_crlf: text.contains("\r\n") })
    }

    /// The assignment's points, where the file states them.
    pub fn max_score(&self) -> Option<f64> {
        number(self.columns.most.as_ref()?)
    }

    /// Each score is multiplied by `scale`. An incomplete one is not entered.
    pub fn fill(&mut self, students: &[Submission], scale: f64) -> Exceptions {
        let mut exceptions = Exceptions::default();
        let rows = self.rows_of(students);
        let has_decimal_comma = self.columns.most.as_ref().is_some_and(|most| most.contains(','));
        for (student, row) in students.iter().zip(&rows) {
            match row {
                None => exceptions.without_row.push(student.title()),
                Some(_) if student.incomplete => exceptions.incomplete.push(student.title()),
                &Some((row, _)) if plain(cell(&self.rows[row], self.columns.grade)) == "ex" => {
                    exceptions.excused.push(student.title());
                }
                &Some((row, by)) => {
                    let is_guess = by == Match::Name && student.id.is_some();
                    exceptions.by_name_alone.extend(is_guess.then(|| student.title()));
                    exceptions
                        .needing_a_person
                        .extend(student.needs_person.first().map(|_| student.title()));
                    let score = rounded(student.score * scale).to_string();
                    self.set(
                        row,
                        self.columns.grade,
                        if has_decimal_comma { score.replace('.', ",") } else { score },
                    );
                    if let Some((column, comment)) =
                        self.columns.comment.zip(student.comment.as_ref())
                    {
                        self.set(row, column, text_cell(comment));
                    }
                }
            }
        }
        let name_column = usize::from(self.columns.id == 0);
        let absent =
            self.student_rows().filter(|row| rows.iter().flatten().all(|(taken, _)| taken != row));
        exceptions.without_submission =
            absent.map(|row| cell(&self.rows[row], name_column).into()).collect();
        exceptions
    }

    fn student_rows(&self) -> impl Iterator<Item = usize> {
        (1..self.rows.len()).filter(|&row| id_in(cell(&self.rows[row], self.columns.id)).is_some())
    }

    /// A student's row is the one with their platform's id, or else the one that has their id or
    /// name in another column. A row that two would get, or one of two rows, is never guessed.
    fn rows_of(&self, students: &[Submission]) -> Vec<Option<(usize, Match)>> {
        let known = |row: usize| {
            let cells = self.rows[row].iter().take(self.columns.after_identity).map(|it| plain(it));
            let names: Vec<String> = cells
                .flat_map(|it| [it.split('@').next().map(String::from), Some(it)])
                .flatten()
                .collect();
            (row, id_in(cell(&self.rows[row], self.columns.id)), names)
        };
        let known: Vec<_> = self.student_rows().map(known).collect();
        let best = |student: &Submission| {
            let with = |text: Option<&String>| {
                let text = text.map(|it| plain(it)).filter(|it| !it.is_empty());
                known
                    .iter()
                    .filter(|(.., names)| text.as_ref().is_some_and(|it| names.contains(it)))
                    .collect()
            };
            let by_name: Vec<_> = with(Some(&student.name));
            // Another assignment's Moodle worksheet has the same ids for other students.
            let fits_name = |row: &&_| by_name.is_empty() || by_name.contains(row);
            let by_id = known
                .iter()
                .filter(|(_, id, _)| *id == student.id.as_deref())
                .filter(fits_name)
                .collect();
            let tries = [
                (Match::Id, by_id),
                (Match::OtherId, with(student.id.as_ref())),
                (Match::Name, by_name.clone()),
            ];
            let (by, found) = tries.into_iter().find(|(_, found)| !found.is_empty())?;
            (found.len() == 1).then(|| (found[0].0, by))
        };
        let claims: Vec<_> = students.iter().map(best).collect();
        let is_sole = |&(row, by): &(usize, Match)| {
            claims.iter().flatten().filter(|other| other.0 == row && other.1 <= by).count() == 1
        };
        claims.iter().map(|claim| claim.filter(is_sole)).collect()
    }

    fn set(&mut self, row: usize, column: usize, value: String) {
        let row = &mut self.rows[row];
        row.resize(row.len().max(column + 1), String::new());
        row[column] = value;
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(if self.has_mark { "\u{FEFF}" } else { "" }.as_bytes())?;
        let terminator = if self.has_crlf { Terminator::CRLF } else { Terminator::Any(b'\n') };
        let mut writer = WriterBuilder::new();
        let mut writer =
            writer.delimiter(self.delimiter).terminator(terminator).flexible(true).from_writer(out);
        self.rows.iter().try_for_each(|row| writer.write_record(row))?;
        writer.flush()
    }
}

fn canvas_columns(rows: &[Vec<String>], wanted: Option<&str>) -> Result<Columns, String> {
    let heading = &rows[0];
    let is_assignment =
        |&column: &usize| heading[column].trim().strip_suffix(')').and_then(id_in).is_some();
    let assignments: Vec<usize> = (2..heading.len()).filter(is_assignment).collect();
    let grade = match (wanted, &assignments[..]) {
        (None, &[only]) => only,
        (None, []) => {
            return Err("it has no assignment; create one in Canvas, and export it again".into());
        }
        (None, several) => {
            let titles: Vec<&str> =
                several.iter().map(|&column| heading[column].as_str()).collect();
            return Err(format!(
                "it has several assignments; name one with --column: {}",
                titles.join(", ")
            ));
        }
        (Some(wanted), _) => column_named(heading, wanted)?,
    };
    let about_points = rows.iter().skip(1).filter(|row| cell(row, 1).trim().is_empty());
    let most = about_points.map(|row| cell(row, grade)).find(|it| number(it).is_some());
    let after_identity = assignments.first().copied().unwrap_or(grade);
    Ok(Columns { id: 1, after_identity, grade, comment: None, most: most.map(String::from) })
}

fn moodle_columns(rows: &[Vec<String>], wanted: Option<&str>) -> Result<Columns, String> {
    let (heading, first) = (&rows[0], &rows[1]);
    let among =
        |words: &[&str]| heading.iter().position(|title| words.contains(&plain(title).as_str()));
    // The maximum follows the grade, is the same for all, and has decimals.
    let is_maximum = |column: usize| {
        let text = cell(first, column);
        number(text).is_some()
            && text.contains(['.', ','])
            && rows[1..].iter().all(|row| cell(row, column) == text)
    };
    let grade = match wanted {
        Some(wanted) => column_named(heading, wanted)?,
        None => among(&GRADE_WORDS)
            .or_else(|| (1..heading.len()).rfind(|&column| is_maximum(column + 1)))
            .ok_or("it has no Grade column; name the column to fill with --column")?,
    };
    let most = is_maximum(grade + 1).then(|| cell(first, grade + 1).to_owned());
    Ok(Columns { id: 0, after_identity: grade, grade, comment: among(&COMMENT_WORDS), most })
}

/// Canvas's `Lab 1 (123)` may be named `Lab 1`.
fn column_named(heading: &[String], wanted: &str) -> Result<usize, String> {
    let fits = |&column: &usize| {
        let title = plain(&heading[column]);
        title == plain(wanted) || title.rsplit_once(" (").is_some_and(|(it, _)| it == plain(wanted))
    };
    match Vec::from_iter((0..heading.len()).filter(fits))[..] {
        [column] => Ok(column),
        _ => Err(format!(
            "not exactly one of its columns is named `{wanted}`: {}",
            heading.join(", ")
        )),
    }
}

fn cell(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", String::as_str)
}

/// The digits that end `Participant 123`.
fn id_in(text: &str) -> Option<&str> {
    let text = text.trim();
    Some(&text[text.trim_end_matches(|c: char| c.is_ascii_digit()).len()..])
        .filter(|id| !id.is_empty())
}

fn number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}
