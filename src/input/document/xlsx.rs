//! Excel's `.xlsx`.

use std::io::{self, Cursor};

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};

use super::blocks::{Block, Table, lines_of};
use super::error::{DocumentError, Limit};
use super::model::{Document, FigureKind};
use super::package::ZipPackage;
use super::render::render;

pub fn read(bytes: &[u8]) -> Result<Document, DocumentError> {
    let mut blocks = checked_figures(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|_| DocumentError::Damaged)?;
    let (mut cell_count, mut text_bytes) = (0, 0);
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ != SheetType::WorkSheet || sheet.visible != SheetVisible::Visible {
            continue;
        }
        let mut table = Table { sheet: Some(sheet.name.as_str().into()), ..Table::default() };
        // Cells are taken one by one, as two in far corners would make a range of billions.
        let cells = workbook.worksheet_cells_reader(&sheet.name);
        let mut cells = cells.map_err(|_| DocumentError::Damaged)?;
        while let Some(cell) = cells.next_cell().map_err(|_| DocumentError::Damaged)? {
            let text = match Data::from(cell.get_value().clone()) {
                // Excel takes `1/2/3` for a date, and its number of days is nothing that was typed.
                Data::DateTime(_) => "(a date)".to_owned(),
                value => value.to_string(),
            };
            cell_count += 1 + text.matches('\n').count();
            text_bytes += text.len();
            Limit::Elements.check(cell_count)?;
            Limit::TextBytes.check(text_bytes)?;
            let (row, column) = cell.get_position();
            table.insert(row as usize, column as usize, lines_of(&text).collect());
        }
        if !table.rows.is_empty() {
            blocks.push(Block::Table(table));
        }
    }
    render(&blocks)
}

/// The workbook's pictures and drawings. All other parts are measured, as calamine has no limits.
fn checked_figures(bytes: &[u8]) -> Result<Vec<Block>, DocumentError> {
    let mut package = ZipPackage::open(bytes)?;
    let mut figures = Vec::new();
    for name in package.names().iter().filter(|name| !name.ends_with('/')) {
        if name.starts_with("xl/media/") {
            figures.push(Block::Figure(FigureKind::Picture, package.picture(name)?));
        } else if name.starts_with("xl/drawings/drawing") {
            if package.xml(name)?.elements().any(|anchor| anchor.child("pic").is_none()) {
                figures.push(Block::Figure(FigureKind::Drawing, None));
            }
        } else {
            package.unpack(name, Limit::PartBytes, &mut io::sink())?;
        }
    }
    Ok(figures)
}
