//! The judge's one way to documents and pictures.
//!
//! Everything here exists with and without the feature `documents`, so no caller needs to know of
//! it. Without the feature, a document is an error that names the feature, and no file shows a
//! worksheet.

mod format;
pub mod workbook;

use std::io;
use std::path::Path;

use encoding_rs::Encoding;
pub use format::DocumentFormat;
pub use readers::*;
pub use tile_core::document::{Document, Figure};
use tile_core::guard::{DocumentError, Result};
pub use tile_core::worksheet::ScannedPage;
use tile_core::worksheet::{FilePart, PageOrigin, PageProblem, WrittenGrid};

use crate::texts::{Locale, text};

/// A grid of a worksheet, and its upright picture as a PNG file.
pub type GridPng = (WrittenGrid, Vec<u8>);

/// Says where a page was handed in, such as `page 2 of scan.pdf`.
pub fn page_name(PageOrigin { file, part }: &PageOrigin, locale: Locale) -> String {
    match *part {
        FilePart::Whole => file.clone(),
        FilePart::PdfPage(number) => text!(locale, "paper-pdf-page", number = number, file = file),
        FilePart::Picture(number) => text!(locale, "paper-picture", number = number, file = file),
    }
}

/// Says why a page was not read.
pub fn page_problem(problem: PageProblem, locale: Locale) -> String {
    match problem {
        PageProblem::File(error) => error.to_string(),
        PageProblem::Blank => text!(locale, "paper-blank"),
        PageProblem::NoMarkers => text!(locale, "paper-no-markers"),
        PageProblem::NoCode => text!(locale, "paper-no-code"),
        PageProblem::NoGrids => text!(locale, "paper-no-grids"),
        PageProblem::DrawnOn => text!(locale, "paper-drawn-on"),
        PageProblem::NoOwner => text!(locale, "paper-no-owner"),
        PageProblem::SeveralOwners => text!(locale, "paper-several-owners"),
    }
}

#[cfg(feature = "documents")]
mod readers {
    use std::fs::File;
    use std::io::Read;

    use calamine::Data;
    use encoding_rs::UTF_8;
    use tile_core::guard::{self, Budget, FILE_STEPS, Limit, damaged_on_panic};
    use tile_documents::{Scan, SheetCells, is_picture};
    pub use tile_documents::{is_class_scan, split_class_scan};

    use super::*;

    const PDF_SIGNATURE: &[u8] = b"%PDF-";

    /// Reads a whole document. `encoding` is for HTML that has no byte-order mark.
    pub fn read(
        bytes: Vec<u8>,
        format: DocumentFormat,
        encoding: &'static Encoding,
    ) -> Result<Document> {
        Limit::AnswerBytes.check(bytes.len())?;
        let _budget = Budget::of(FILE_STEPS);
        damaged_on_panic(|| match format {
            DocumentFormat::Word => tile_documents::read_word(&bytes),
            DocumentFormat::OpenDocument => tile_documents::read_open_document(&bytes),
            DocumentFormat::Excel => {
                let visible =
                    workbook::sheets(&bytes)?.into_iter().filter(|sheet| sheet.is_visible);
                tile_documents::read_workbook(&bytes, visible.map(as_typed).collect())
            }
            DocumentFormat::EncryptedOffice => Err(DocumentError::Encrypted),
            DocumentFormat::Html => tile_documents::read_html(&encoding.decode(&bytes).0),
            DocumentFormat::Notebook => tile_documents::read_notebook(&UTF_8.decode(&bytes).0),
            DocumentFormat::Pdf => tile_documents::read_pdf(bytes),
        })
    }

    fn as_typed(sheet: workbook::Sheet) -> SheetCells {
        let cells = sheet.cells.into_iter().map(|(row, column, value)| match value {
            // Excel takes `1/2/3` for a date, and its number of days is nothing that was typed.
            Data::DateTime(_) => (row, column, "(a date)".to_owned()),
            value => (row, column, value.to_string()),
        });
        (sheet.name, cells.collect())
    }

    /// Returns all of a file's pages but the blank ones, if it shows a worksheet. Otherwise there are
    /// none, and the file is a picture or a document like any other. `name` is its name in reports.
    pub fn worksheet_pages(path: &Path, name: &str) -> io::Result<Vec<ScannedPage>> {
        Ok(scan_bytes(path, name)?.map(|bytes| worksheet_pages_in(bytes, name)).unwrap_or_default())
    }

    /// As [`worksheet_pages`], for a file that has been read already.
    pub fn worksheet_pages_in(bytes: Vec<u8>, name: &str) -> Vec<ScannedPage> {
        // The last of a submission's budget is kept for the text of its documents.
        let _budget =
            Budget::of(if guard::steps_left() >= 2 * FILE_STEPS { FILE_STEPS } else { 0 });
        scan_of(bytes, name).map(|scan| scan.pages(name)).unwrap_or_default()
    }

    /// Reads a file, or one page of a PDF, again for the pictures of its grids.
    pub fn grid_pngs(path: &Path, page: Option<usize>) -> Vec<GridPng> {
        let (name, _budget) = (path.to_string_lossy(), Budget::of(FILE_STEPS));
        let scan = scan_bytes(path, &name).ok().flatten().and_then(|bytes| scan_of(bytes, &name));
        scan.map(|scan| scan.grid_pngs(page)).unwrap_or_default()
    }

    /// Returns how many quarter turns clockwise set a photo upright, if it shows a worksheet.
    pub fn turns_to_upright(photo: &[u8]) -> Option<u8> {
        let _budget = Budget::of(FILE_STEPS);
        tile_documents::turns_to_upright(photo)
    }

    fn scan_of(bytes: Vec<u8>, name: &str) -> Option<Scan> {
        if is_picture(&bytes) {
            return Some(Scan::Photo(bytes));
        }
        Some(match DocumentFormat::of_file(name, &bytes)? {
            DocumentFormat::Pdf => Scan::Pdf(bytes),
            format => Scan::Document(read(bytes, format, UTF_8).ok()?),
        })
    }

    /// Returns the file's bytes, if it is a PDF that may be a class's scan.
    pub fn pdf_bytes(path: &Path) -> io::Result<Option<Vec<u8>>> {
        bytes_if(path, |start| start.starts_with(PDF_SIGNATURE))
    }

    fn scan_bytes(path: &Path, name: &str) -> io::Result<Option<Vec<u8>>> {
        let is_document = DocumentFormat::of_name(name).is_some();
        bytes_if(path, |start| is_document || start.starts_with(PDF_SIGNATURE) || is_picture(start))
    }

    /// Returns the file's bytes, if its start `is_wanted` and it is within the limit.
    fn bytes_if(path: &Path, is_wanted: impl Fn(&[u8]) -> bool) -> io::Result<Option<Vec<u8>>> {
        // A pipe could be read only once.
        let metadata = path.metadata()?;
        if !metadata.is_file() || metadata.len() > Limit::FileBytes.most() as u64 {
            return Ok(None);
        }
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        file.by_ref().take(16).read_to_end(&mut bytes)?;
        if !is_wanted(&bytes) {
            return Ok(None);
        }
        file.read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }
}

#[cfg(not(feature = "documents"))]
mod readers {
    use tile_core::worksheet::{Owner, SortedPage};

    use super::*;

    pub fn read(_: Vec<u8>, _: DocumentFormat, _: &'static Encoding) -> Result<Document> {
        Err(DocumentError::NotBuiltIn)
    }

    pub fn worksheet_pages(_: &Path, _: &str) -> io::Result<Vec<ScannedPage>> {
        Ok(Vec::new())
    }

    pub fn worksheet_pages_in(_: Vec<u8>, _: &str) -> Vec<ScannedPage> {
        Vec::new()
    }

    pub fn grid_pngs(_: &Path, _: Option<usize>) -> Vec<GridPng> {
        Vec::new()
    }

    pub fn turns_to_upright(_: &[u8]) -> Option<u8> {
        None
    }

    pub fn pdf_bytes(_: &Path) -> io::Result<Option<Vec<u8>>> {
        Ok(None)
    }

    pub fn is_class_scan(_: Vec<u8>, _: &dyn Fn(&Owner) -> bool) -> bool {
        false
    }

    pub fn split_class_scan(
        _: Vec<u8>,
        _: &mut dyn FnMut(SortedPage) -> io::Result<()>,
    ) -> io::Result<()> {
        Err(io::Error::other(DocumentError::NotBuiltIn))
    }
}
