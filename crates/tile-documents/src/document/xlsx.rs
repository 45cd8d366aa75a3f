//! Excel's `.xlsx`.

use calamine::Data;

use super::blocks::{Block, Table, lines_of};
use super::error::DocumentError;
use super::model::{Document, FigureKind};
use super::package::ZipPackage;
use super::render::render;
use super::workbook;

pub fn read(bytes: &[u8]) -> Result<Document, DocumentError> {
    let mut blocks = figures(bytes)?;
    for sheet in workbook::sheets(bytes)?.into_iter().filter(|sheet| sheet.is_visible) {
        let mut table = Table { sheet: Some(sheet.name.into()), ..Table::default() };
        for (row, column, value) in sheet.cells {
            let text = match value {
                // Excel takes `1/2/3` for a date, and its number of days is nothing that was typed.
                Data::DateTime(_) => "(a date)".to_owned(),
                value => value.to_string(),
            };
            table.insert(row, column, lines_of(&text).collect());
        }
        if !table.rows.is_empty() {
            blocks.push(Block::Table(table));
        }
    }
    render(&blocks)
}

/// The workbook's pictures and drawings.
fn figures(bytes: &[u8]) -> Result<Vec<Block>, DocumentError> {
    let mut package = ZipPackage::open(bytes)?;
    let mut figures = Vec::new();
    for name in package.names().iter().filter(|name| !name.ends_with('/')) {
        if name.starts_with("xl/media/") {
            figures.push(Block::Figure(FigureKind::Picture, package.picture(name)?));
        } else if name.starts_with("xl/drawings/drawing")
            && package.xml(name)?.elements().any(|anchor| anchor.child("pic").is_none())
        {
            figures.push(Block::Figure(FigureKind::Drawing, None));
        }
    }
    Ok(figures)
}
