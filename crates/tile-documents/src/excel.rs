//! What shows of Excel's workbooks. The caller reads the cells' values, as it must read gradebooks
//! without this crate.

use std::collections::{HashMap, HashSet};

use tile_core::archive::Package;
use tile_core::document::{Document, FigureKind};
use tile_core::guard::{Result, Work};

use super::blocks::{Block, Table, document_of, lines_of};
use super::floats::is_cover;
use super::look::{Look, Rgb, WHITE, points, rgb};
use super::tree::{Element, linked_parts, optional_part};

/// One sheet of a workbook: its name, and each cell's row, column and text.
pub type SheetCells = (String, Vec<(usize, usize, String)>);

const BOOK: &str = "xl/workbook.xml";

/// Reads an `.xlsx` file, given its visible sheets.
pub fn read_workbook(bytes: &[u8], sheets: Vec<SheetCells>) -> Result<Document> {
    let (mut package, mut blocks) = (Package::open(bytes)?, Vec::new());
    for name in package.names().iter().filter(|name| name.starts_with("xl/media/")) {
        blocks.push(Block::Figure(FigureKind::Picture, package.picture(name)?));
    }
    let (book, parts) = (optional_part(&mut package, BOOK)?, linked_parts(&mut package, BOOK)?);
    let styles = optional_part(&mut package, "xl/styles.xml")?;
    let strings = optional_part(&mut package, "xl/sharedStrings.xml")?;
    let (looks, strings) = (cell_looks(&styles), Vec::from_iter(strings.elements()));
    let may_strike =
        styles.children_of("dxfs").filter_map(|it| it.find("strike")).any(Element::is_on);
    for (name, values) in sheets {
        let entry = book.children_of("sheets").find(|sheet| sheet.attribute("name") == Some(&name));
        let part = entry.and_then(|it| parts.get(it.attribute("id")?)).map_or("", String::as_str);
        let sheet = optional_part(&mut package, part)?;
        let links = linked_parts(&mut package, part)?;
        let drawing = sheet.value_of("drawing", "id").and_then(|id| links.get(id));
        let drawing = optional_part(&mut package, drawing.map_or("", String::as_str))?;
        let shapes = drawing.elements().filter(|anchor| anchor.child("pic").is_none());
        blocks.extend(shapes.map(|_| Block::Figure(FigureKind::Drawing, None)));
        // Neither conditions, nor a table's style, nor the places of shapes are worked out.
        let has_conditions = sheet.child("conditionalFormatting").is_some();
        let may_paint = has_conditions || sheet.child("tableParts").is_some();
        let is_covered = drawing.elements().any(|it| is_cover(it) && it.find("t").is_none());
        let pieces_of = |cell: &Element, value| {
            let mut look = looks.get(cell.number("s").unwrap_or(0)).copied().unwrap_or_default();
            look.is_unclear |= is_covered || has_conditions && may_strike;
            look.paper = look.paper.filter(|_| !may_paint);
            runs(cell, look, &strings).unwrap_or(vec![(look, value)])
        };
        let values = values.into_iter().map(|(row, column, text)| ((row, column), text)).collect();
        let (table, is_unclear) = table_of(&sheet, values, pieces_of)?;
        blocks.extend(is_unclear.then_some(Block::UNCLEAR));
        if !table.rows.is_empty() {
            blocks.push(Block::Table(Table { sheet: Some(name.into()), ..table }));
        }
    }
    document_of(&blocks)
}

/// Returns what shows of the values, and whether any of it is unclear.
fn table_of(
    sheet: &Element,
    mut values: HashMap<(usize, usize), String>,
    pieces_of: impl Fn(&Element, String) -> Vec<(Look, String)>,
) -> Result<(Table, bool)> {
    let is_hidden = |it: &Element, size| it.has_flag("hidden") || it.number(size) == Some(0);
    let is_right_to_left = sheet.children_of("sheetViews").any(|view| view.has_flag("rightToLeft"));
    let mut table = Table { is_right_to_left, ..Table::default() };
    for columns in sheet.children_of("cols").filter(|columns| is_hidden(columns, "width")) {
        let [first, last] = ["min", "max"].map(|end| columns.number(end).unwrap_or(0));
        table.hidden_columns.add(first.saturating_sub(1)..last);
    }
    let (mut row_number, mut is_unclear) = (0, false);
    for row in sheet.children_of("sheetData") {
        row_number = row.number("r").unwrap_or(row_number + 1).max(1);
        let (mut column, mut is_struck) = (0, false);
        for cell in row.elements() {
            column = cell.attribute("r").and_then(column_of).unwrap_or(column + 1);
            let Some(value) = values.remove(&(row_number - 1, column - 1)) else { continue };
            let mut shown = String::new();
            for (look, text) in pieces_of(cell, value) {
                Work::UnpackedByte.spend(1 + text.len())?;
                is_unclear |= look.needs_person(&text);
                is_struck |= look.is_removed();
                shown += &look.show(&text);
            }
            table.insert(row_number - 1, column - 1, lines_of(&shown).collect());
        }
        if is_hidden(row, "ht") || is_struck && !table.rows.contains_key(&(row_number - 1)) {
            table.hidden_rows.add(row_number - 1..row_number);
        }
    }
    // In a package with unusual names, the values are found and their formats are not.
    for (&(row, column), value) in &values {
        table.insert(row, column, lines_of(value).collect());
    }
    Ok((table, is_unclear || !values.is_empty()))
}

/// Returns the pieces of a cell's text, if they have fonts of their own.
fn runs(cell: &Element, look: Look, strings: &[&Element]) -> Option<Vec<(Look, String)>> {
    let shared = || strings.get(cell.child("v")?.text().trim().parse::<usize>().ok()?).copied();
    let string = if cell.attribute("t") == Some("s") { shared() } else { cell.child("is") }?;
    let pieces = string.elements().filter(|it| matches!(&*it.name, "r" | "t")).map(|run| {
        let look = run.child("rPr").map_or(look, |font| with_font(look, font));
        (look, run.child("t").unwrap_or(run).text())
    });
    string.child("r").map(|_| pieces.collect())
}

/// Returns the column of a cell such as `AB12`, from 1.
fn column_of(cell: &str) -> Option<usize> {
    let letters = cell.bytes().take_while(u8::is_ascii_alphabetic).take(6);
    letters.map(|letter| usize::from(letter % 32)).reduce(|column, letter| 26 * column + letter)
}

fn cell_looks(styles: &Element) -> Vec<Look> {
    let [fonts, fills] = ["fonts", "fills"].map(|name| Vec::from_iter(styles.children_of(name)));
    // The format `;;;` shows nothing, and `;;` shows no numbers.
    let is_blank = |it: &&Element| it.attribute("formatCode").is_some_and(|it| it.starts_with(';'));
    let blank_formats = styles.children_of("numFmts").filter(is_blank);
    let blank_formats: HashSet<_> = blank_formats.filter_map(|it| it.number("numFmtId")).collect();
    let fill_colour = |fill: usize| colour(fills.get(fill)?.find("fgColor")?);
    let look_of = |format: &Element| {
        let [font, fill, number] =
            ["fontId", "fillId", "numFmtId"].map(|id| format.number(id).unwrap_or(0));
        // Excel ignores what the first two fills say.
        let paper = if fill > 1 { fill_colour(fill) } else { Some(WHITE) };
        let look = Look { paper, is_unclear: blank_formats.contains(&number), ..Look::default() };
        fonts.get(font).map_or(look, |font| with_font(look, font))
    };
    styles.children_of("cellXfs").map(look_of).collect()
}

fn with_font(mut look: Look, font: &Element) -> Look {
    look.is_struck = font.child("strike").is_some_and(Element::is_on);
    look.set("font-size", font.value_of("sz", "val").unwrap_or_default());
    look.ink = font.child("color").and_then(colour);
    look
}

/// Of the theme's and the palette's colours, only plain white and black are the same in every workbook.
fn colour(colour: &Element) -> Option<Rgb> {
    match (colour.number("theme"), colour.number("indexed")) {
        _ if colour.attribute("tint").and_then(points).unwrap_or(0.0).abs() > 0.06 => None,
        (Some(0), _) | (_, Some(1 | 9)) => Some(WHITE),
        (Some(1), _) | (_, Some(0 | 8)) => Some([0; 3]),
        _ => rgb(colour.attribute("rgb")?.get(2..8)?),
    }
}
