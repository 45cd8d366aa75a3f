//! The rows and cells of a CSV file or a workbook, and the numbers and ids in them.

use std::sync::LazyLock;

use calamine::Data;
use encoding_rs::UTF_8;
use regex_lite::Regex;

use crate::documents::workbook;
use crate::intake::regex;
use crate::lab::suite::values::plain;

pub const MAX_BYTES: u64 = 32 << 20;
const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
const MAX_CELLS: usize = 5_000_000;

static GROUPED_DIGITS: LazyLock<Regex> = LazyLock::new(|| regex(r"^\d{1,3}([,. ]\d{3})+$"));
static WHOLE_DECIMAL: LazyLock<Regex> = LazyLock::new(|| regex(r"^(?<whole>\d+)[.,]0+$"));

pub struct CellGrid {
    pub rows: Vec<CellRow>,
    pub delimiter: u8,
    pub has_byte_order_mark: bool,
}

pub struct CellRow {
    pub cells: Vec<String>,
    /// The row as the file has it, with the line ends and empty lines around it.
    pub text: String,
}

impl CellRow {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    /// Returns the cells in these columns that are not empty.
    pub fn texts(&self, columns: impl Iterator<Item = usize>) -> Vec<String> {
        columns.map(|column| self.cell(column).to_owned()).filter(|cell| !cell.is_empty()).collect()
    }
}

/// Returns the ways to read the file: a workbook's sheets, or the text split at each delimiter.
pub fn grids(bytes: &[u8]) -> Result<Vec<CellGrid>, String> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!("it is larger than {} MiB", MAX_BYTES >> 20));
    } else if bytes.starts_with(b"PK\x03\x04") {
        let sheets = sheets_as_csv(bytes)
            .map_err(|why| format!("it cannot be read as an .xlsx workbook: {why}"))?;
        return sheets.iter().map(|text| grid(text, b',', true)).collect();
    }
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    if is_malformed {
        let remedy = "give it as it was downloaded, or save it as `CSV UTF-8`";
        return Err(format!("it is neither UTF-8 text nor an .xlsx workbook; {remedy}"));
    }
    let has_mark = encoding_rs::Encoding::for_bom(bytes).is_some();
    DELIMITERS.iter().map(|&delimiter| grid(&text, delimiter, has_mark)).collect()
}

fn grid(text: &str, delimiter: u8, has_byte_order_mark: bool) -> Result<CellGrid, String> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader =
        builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut rows, mut record, mut start) = (Vec::new(), csv::StringRecord::new(), 0);
    while reader.read_record(&mut record).map_err(|error| error.to_string())? {
        let end = reader.position().byte() as usize;
        let cells = record.iter().map(String::from).collect();
        rows.push(CellRow { cells, text: text[start..end].to_owned() });
        start = end;
    }
    if let Some(last) = rows.last_mut() {
        last.text += &text[start..];
    }
    Ok(CellGrid { rows, delimiter, has_byte_order_mark })
}

fn sheets_as_csv(bytes: &[u8]) -> Result<Vec<String>, Box<dyn std::error::Error>> {
    let (mut sheets, mut cells_left) = (Vec::new(), MAX_CELLS);
    for sheet in workbook::sheets(bytes)? {
        let (mut cells, mut height, mut width) = (Vec::new(), 0, 0);
        for (row, column, value) in sheet.cells {
            let text = workbook_text(value);
            if !text.is_empty() {
                (height, width) = (height.max(row + 1), width.max(column + 1));
                cells.push((row, column, text));
            }
        }
        cells_left = cells_left
            .checked_sub(height.saturating_mul(width))
            .ok_or("it has more than 5,000,000 cells")?;
        let mut rows = vec![vec![String::new(); width]; height];
        for (row, column, text) in cells {
            rows[row][column] = text;
        }
        let mut writer =
            csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
        rows.iter().try_for_each(|row| writer.write_record(row))?;
        sheets.push(String::from_utf8(writer.into_inner()?)?);
    }
    Ok(sheets)
}

fn workbook_text(value: Data) -> String {
    match value {
        Data::DateTime(moment) if moment.is_datetime() => {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            let time = format!(" {hour:02}:{minute:02}:{second:02}");
            format!("{year}-{month:02}-{day:02}{}", time.trim_end_matches(" 00:00:00"))
        }
        Data::Bool(truth) => truth.to_string().to_uppercase(),
        // A CSV file has no other way to say that this is text and no formula.
        Data::String(text) if looks_like_a_formula(&text) => format!("'{text}"),
        other => other.to_string(),
    }
}

fn looks_like_a_formula(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@']) && text.len() > 1 && number(text).is_none()
}

/// Reads a number with a decimal point or comma. Where it has both, the first groups the thousands.
pub fn number(text: &str) -> Option<f64> {
    let text = plain(text);
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((&text, ""));
    let text = format!("{}.{fraction}", whole.replace(['.', ','], ""));
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Returns an id as it is compared: without Brightspace's `#`, and without what spreadsheets add, as in
/// `101.0` or `="0101"`.
pub fn bare_id(text: &str) -> String {
    let text = plain(text);
    let text = text.trim_start_matches(['#', '\'', '=']).trim_matches('"').trim();
    if GROUPED_DIGITS.is_match(text) {
        text.replace([',', '.', ' '], "")
    } else {
        WHOLE_DECIMAL.replace(text, "$whole").into_owned()
    }
}

/// Whether a spreadsheet has cut a long id down to something like `2.026E+11`.
pub fn is_rounded_id(id: &str) -> bool {
    id.split_once("e+").is_some_and(|(digits, power)| number(digits).and(number(power)).is_some())
}
