//! Finds the worksheet pages in a photo, a scanned PDF, or the pictures of another document.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use image::{GrayImage, ImageFormat};

use super::document::pdf::{PdfFile, PdfPage};
use super::document::{self, DocumentError, DocumentFormat, FigureKind, Limit};
use super::picture::{self, NoPage, Page};

const PDF_SIGNATURE: &[u8] = b"%PDF-";
const MAX_PICTURES_SEARCHED: usize = 50;

/// Where a page was handed in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PageOrigin {
    /// As reports name it.
    pub file: String,
    pub part: FilePart,
}

/// The numbers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePart {
    Whole,
    PdfPage(usize),
    /// One of the pictures that were pasted into a document.
    Picture(usize),
}

impl FilePart {
    pub fn pdf_page(self) -> Option<usize> {
        if let FilePart::PdfPage(number) = self { Some(number) } else { None }
    }
}

/// The pages in one part of a file.
type PartReading = (FilePart, Result<Vec<Page>, PageProblem>);

#[derive(Clone, Debug)]
pub struct ScannedPage {
    pub origin: PageOrigin,
    pub reading: Result<Page, PageProblem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PageProblem {
    #[error(transparent)]
    Picture(#[from] NoPage),
    #[error(transparent)]
    File(#[from] DocumentError),
    #[error("something was drawn on the scan afterwards")]
    DrawnOn,
}

impl PageProblem {
    pub fn is_blank(self) -> bool {
        self == PageProblem::Picture(NoPage::Blank)
    }
}

impl ScannedPage {
    fn is_worksheet(&self) -> bool {
        match self.reading {
            Ok(_) | Err(PageProblem::DrawnOn) => true,
            Err(PageProblem::Picture(cause)) => cause > NoPage::NoMarkers,
            // Nothing else would say why such a photo was not read.
            Err(PageProblem::File(DocumentError::PastLimit(_))) => {
                self.origin.part == FilePart::Whole
            }
            Err(PageProblem::File(_)) => false,
        }
    }
}

impl fmt::Display for PageOrigin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.part {
            FilePart::Whole => f.write_str(&self.file),
            FilePart::PdfPage(number) => write!(f, "page {number} of {}", self.file),
            FilePart::Picture(number) => write!(f, "picture {number} in {}", self.file),
        }
    }
}

pub fn pdf_bytes(path: &Path) -> io::Result<Option<Vec<u8>>> {
    bytes_if(path, is_pdf)
}

/// The file's bytes, if it may show a worksheet.
fn bytes_of(path: &Path, name: &str) -> io::Result<Option<Vec<u8>>> {
    bytes_if(path, |beginning| {
        is_pdf(beginning)
            || picture::is_picture(beginning)
            || DocumentFormat::of_name(name).is_some()
    })
}

/// The file's bytes, if it begins as it should and is within the limit.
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

fn is_pdf(bytes: &[u8]) -> bool {
    bytes.starts_with(PDF_SIGNATURE)
}

/// All of the file's pages but the blank ones, if it shows a worksheet. Otherwise it gives none, and
/// the file is a picture or a document like any other. The grids' pictures are not kept.
pub fn worksheet_pages(path: &Path, shown: &str) -> io::Result<Vec<ScannedPage>> {
    Ok(bytes_of(path, shown)?.map(|bytes| worksheet_pages_in(bytes, shown)).unwrap_or_default())
}

/// As [`worksheet_pages`], for a file that has been read already.
pub fn worksheet_pages_in(bytes: Vec<u8>, shown: &str) -> Vec<ScannedPage> {
    let mut pages = Vec::new();
    read_parts(bytes, shown, None, |(part, readings)| {
        let origin = PageOrigin { file: shown.to_owned(), part };
        let scanned = |reading| ScannedPage { origin: origin.clone(), reading };
        match readings {
            Ok(read) => {
                pages.extend(read.into_iter().map(|page| scanned(Ok(without_pictures(page)))))
            }
            Err(problem) if problem.is_blank() => {}
            Err(problem) => pages.push(scanned(Err(problem))),
        }
    });
    if !pages.iter().any(ScannedPage::is_worksheet) {
        pages.clear();
    }
    pages
}

/// Reads a file, or one page of a PDF, again for the picture of the grid that had these tiles.
pub fn grid_png(path: &Path, page: Option<usize>, step: usize, tiles: &[u8]) -> Option<Vec<u8>> {
    let (name, mut grids) = (path.to_string_lossy(), Vec::new());
    read_parts(bytes_of(path, &name).ok()??, &name, page, |(_, readings)| {
        let written = readings.into_iter().flatten().flat_map(|page| page.grids);
        grids.extend(written.filter(|grid| grid.step == step));
    });
    // Several pages may have this step.
    let grid =
        grids.iter().max_by_key(|grid| grid.cells.iter().map(|cell| &cell.tile).eq(tiles))?;
    let mut png = io::Cursor::new(Vec::new());
    grid.picture.write_to(&mut png, ImageFormat::Png).ok()?;
    Some(png.into_inner())
}

/// Reads one part at a time, so that a long scan is never in memory as pixels. A document that
/// cannot be opened has no parts.
fn read_parts(
    bytes: Vec<u8>,
    name: &str,
    only_pdf_page: Option<usize>,
    mut take: impl FnMut(PartReading),
) {
    if picture::is_picture(&bytes) {
        return take((FilePart::Whole, read_photo(&bytes)));
    }
    match DocumentFormat::of_file(name, &bytes) {
        Some(DocumentFormat::Pdf) => {
            let Ok(pdf) = PdfFile::open(bytes) else { return };
            for (number, page) in (1..).zip(pdf.pages()) {
                if only_pdf_page.is_none_or(|wanted| wanted == number) {
                    take((FilePart::PdfPage(number), read_pdf_page(page)));
                }
            }
        }
        Some(format) => {
            for (number, photo) in (1..).zip(pictures_in(bytes, format)) {
                take((FilePart::Picture(number), read_photo(&photo)));
            }
        }
        None => {}
    }
}

/// A picture that is shown many times counts once. A document with more pictures than any worksheet
/// needs is not searched, as a small file can hold thousands that each take a second to decode.
fn pictures_in(bytes: Vec<u8>, format: DocumentFormat) -> Vec<Arc<[u8]>> {
    let document = document::read(bytes, format, encoding_rs::UTF_8).unwrap_or_default();
    let mut pictures = Vec::new();
    for picture in document.figures.into_iter().filter_map(|figure| figure.file) {
        if !pictures.contains(&picture) {
            pictures.push(picture);
        }
        if pictures.len() > MAX_PICTURES_SEARCHED {
            return Vec::new();
        }
    }
    pictures
}

fn read_photo(bytes: &[u8]) -> Result<Vec<Page>, PageProblem> {
    Ok(picture::read_pages(picture::decode(bytes)?)?)
}

fn read_pdf_page(page: Result<PdfPage<'_>, DocumentError>) -> Result<Vec<Page>, PageProblem> {
    let page = page?;
    let read = picture::read_pages(picture_of(&page)?)?;
    if is_drawn_on(&page) { Err(PageProblem::DrawnOn) } else { Ok(read) }
}

/// Whether the page has marks that its picture does not show.
pub fn is_drawn_on(page: &PdfPage<'_>) -> bool {
    page.figures.contains(&FigureKind::Drawing)
}

pub fn picture_of(page: &PdfPage<'_>) -> Result<GrayImage, PageProblem> {
    let is_blank = page.lines.is_empty() && page.figures.is_empty();
    Ok(page.picture()?.ok_or(if is_blank { NoPage::Blank } else { NoPage::NoMarkers })?)
}

fn without_pictures(mut page: Page) -> Page {
    for grid in &mut page.grids {
        grid.picture = GrayImage::default();
    }
    page
}

/// What is written on the pages, as it would be typed. With several cases, each has a heading.
pub fn text_of(scanned: &[ScannedPage]) -> String {
    let mut pages = Vec::from_iter(scanned.iter().filter_map(|page| page.reading.as_ref().ok()));
    pages.sort_by_key(|page| (&page.code.owner, &page.code.case, page.code.page));
    let is_same_sheet =
        |a: &&Page, b: &&Page| (&a.code.owner, &a.code.case) == (&b.code.owner, &b.code.case);
    let sheets = Vec::from_iter(pages.chunk_by(is_same_sheet));
    let section = |sheet: &&[&Page]| {
        let text = picture::answer_text(sheet.iter().copied());
        if sheets.len() > 1 { format!("# {}\n{text}", sheet[0].code.case) } else { text }
    };
    Vec::from_iter(sheets.iter().map(section)).join("\n")
}
