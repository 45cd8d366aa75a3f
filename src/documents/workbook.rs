//! Reads the cells of an `.xlsx` workbook within limits. Gradebooks need this too, so it does not
//! depend on the feature `documents`.

use std::io::{self, Cursor};

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};
use tile_core::archive::Package;
use tile_core::guard::{Budget, FILE_STEPS, Limit, Result, Work, damaged, damaged_on_panic};

#[cfg_attr(not(feature = "documents"), allow(dead_code, reason = "gradebooks use only the cells"))]
pub struct Sheet {
    pub name: String,
    pub is_visible: bool,
    /// Each cell that holds something, with its row and column from 0. They are not laid out, as
    /// two in far corners would make a range of billions.
    pub cells: Vec<(usize, usize, Data)>,
}

pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>> {
    let _budget = Budget::of(FILE_STEPS);
    damaged_on_panic(|| {
        let largest_part = largest_part(bytes)?;
        let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
        let (mut sheets, mut cell_count, mut text_bytes) = (Vec::new(), 0, 0);
        let listed = workbook.sheets_metadata().to_vec();
        // Each sheet is sought among all the others.
        Work::UnpackedByte.spend(listed.len().saturating_mul(listed.len()))?;
        for sheet in listed.into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
            // Any number of sheets may name the same part.
            Work::Step.spend(2 * largest_part)?;
            let reader = workbook.worksheet_cells_reader(&sheet.name);
            let (mut reader, mut cells) = (reader.map_err(damaged)?, Vec::new());
            while let Some(cell) = reader.next_cell().map_err(damaged)? {
                Work::Element.spend(1)?;
                let value = Data::from(cell.get_value().clone());
                if value != Data::Empty {
                    let text = value.to_string();
                    cell_count += 1 + text.matches('\n').count();
                    text_bytes += text.len();
                    Limit::Elements.check(cell_count)?;
                    Limit::TextBytes.check(text_bytes)?;
                    let (row, column) = cell.get_position();
                    cells.push((row as usize, column as usize, value));
                }
            }
            let is_visible = sheet.visible == SheetVisible::Visible;
            sheets.push(Sheet { name: sheet.name, is_visible, cells });
        }
        Ok(sheets)
    })
}

/// `calamine` has no limits, so the parts are measured before it reads them.
fn largest_part(bytes: &[u8]) -> Result<usize> {
    let (mut package, mut largest) = (Package::open(bytes)?, 0);
    for name in package.names() {
        let limit =
            if name.starts_with("xl/media/") { Limit::UnpackedBytes } else { Limit::PartBytes };
        largest = largest.max(package.unpack(&name, limit, &mut io::sink())?);
    }
    Ok(largest)
}
