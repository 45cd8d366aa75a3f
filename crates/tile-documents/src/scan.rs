//! Finds the worksheet pages in a photo, a scanned PDF, or the pictures of another document.

use std::collections::HashSet;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use image::{GrayImage, ImageFormat};

use super::document::pdf::{PdfFile, PdfPage};
use super::document::{self, DocumentError, DocumentFormat, FigureKind, Limit, Work};
use super::picture::{self, NoPage, Page};
use crate::guard::{self, Budget, FILE_STEPS};

const PDF_SIGNATURE: &[u8] = b"%PDF-";
const TOO_MUCH_WORK: DocumentError = DocumentError::PastLimit(Limit::Work);
/// So many pages of a long PDF are tried, with so many steps, to see whether it is a class's scan.
const SAMPLED_PAGES: usize = 16;
const SAMPLING_STEPS: u64 = FILE_STEPS / 6;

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

/// Whether the file is a PDF that is too much work for one student, and a sample of its pages does
/// not show the worksheets of several.
pub fn is_one_students_pdf_past_limit(path: &Path) -> bool {
    let Ok(Some(bytes)) = pdf_bytes(path) else { return false };
    let budget = Budget::of(FILE_STEPS);
    let Ok(pdf) = PdfFile::open(bytes) else { return true };
    let Ok(pages) = pages_of(&pdf) else { return true };
    if is_within_budget(pages.iter().flatten().flat_map(PdfPage::pixels)) {
        return false;
    }
    drop(budget);
    let (_budget, mut owners) = (Budget::of(SAMPLING_STEPS), HashSet::new());
    // An odd step meets both sides of the sheets.
    !pages.iter().step_by((pages.len() / SAMPLED_PAGES) | 1).flatten().any(|page| {
        let codes = picture_of(page).ok().and_then(|picture| picture::read_codes(picture).ok());
        owners.extend(codes.into_iter().flatten().filter_map(|code| code.owner));
        owners.len() > 1
    })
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
/// cannot be opened has no parts. Nor has one with text and too many pictures, as its text is read.
fn read_parts(
    bytes: Vec<u8>,
    name: &str,
    only_pdf_page: Option<usize>,
    mut take: impl FnMut(PartReading),
) {
    // The last of a submission's budget is kept for the text of its documents.
    let may_search = guard::steps_left() >= 2 * FILE_STEPS;
    let _budget = Budget::of(FILE_STEPS);
    let past_limit = (FilePart::Whole, Err(TOO_MUCH_WORK.into()));
    if picture::is_picture(&bytes) {
        return take(if may_search { (FilePart::Whole, read_photo(&bytes)) } else { past_limit });
    }
    let has_text = match DocumentFormat::of_file(name, &bytes).filter(|_| may_search) {
        Some(DocumentFormat::Pdf) => {
            let Ok(pdf) = PdfFile::open(bytes) else { return };
            let Ok(pages) = pages_of(&pdf) else { return take(past_limit) };
            let has_text = pages.iter().flatten().any(|page| !page.lines.is_empty());
            if is_within_budget(pages.iter().flatten().flat_map(PdfPage::pixels)) {
                for (number, page) in (1..).zip(pages) {
                    if only_pdf_page.is_none_or(|wanted| wanted == number) {
                        take((FilePart::PdfPage(number), read_pdf_page(page)));
                    }
                }
                return;
            }
            has_text
        }
        Some(format) => {
            let document = document::read(bytes, format, encoding_rs::UTF_8).unwrap_or_default();
            let pictures = distinct(document.figures.iter().filter_map(|it| it.file.as_ref()));
            if is_within_budget(pictures.iter().filter_map(|file| picture::stated_pixels(file))) {
                for (number, photo) in (1..).zip(pictures) {
                    take((FilePart::Picture(number), read_photo(photo)));
                }
                return;
            }
            !document.text.trim().is_empty()
        }
        None => return,
    };
    if !has_text {
        take(past_limit);
    }
}

/// Fails if the pages' instructions alone use up the budget.
fn pages_of(pdf: &PdfFile) -> Result<Vec<Result<PdfPage<'_>, DocumentError>>, DocumentError> {
    let pages = Vec::from_iter(pdf.pages());
    Work::Pixel.spend(0).map(|()| pages)
}

/// Whether pictures of these numbers of pixels can be searched. This spares decoding the first few
/// of thousands.
fn is_within_budget(mut pictures: impl Iterator<Item = usize>) -> bool {
    let mut steps: u64 = 0;
    pictures.all(|pixels| {
        steps = steps
            .saturating_add(pixels as u64)
            .saturating_add(picture::search_steps(pixels) as u64);
        steps < guard::steps_left()
    })
}

/// A picture that is shown many times counts once.
fn distinct<'a>(pictures: impl Iterator<Item = &'a Arc<[u8]>>) -> Vec<&'a [u8]> {
    let (mut addresses, mut contents) = (HashSet::new(), HashSet::new());
    let files = pictures.map(|file| &file[..]);
    files.filter(|file| addresses.insert(file.as_ptr()) && contents.insert(*file)).collect()
}

fn read_photo(bytes: &[u8]) -> Result<Vec<Page>, PageProblem> {
    Work::Element.spend(1)?;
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
