//! Finds the worksheet pages in a photo, in a scanned PDF, or among a document's pictures.

use std::collections::HashSet;
use std::io::{self, Cursor};

use image::codecs::jpeg::JpegEncoder;
use image::{GrayImage, ImageFormat};
use tile_core::document::{Document, FigureKind};
use tile_core::guard::{self, Budget, DocumentError, FILE_STEPS, Limit, Result, Work};
use tile_core::parallel;
use tile_core::worksheet::{
    FilePart, Owner, PageOrigin, PageProblem, ScannedPage, SortedPage, WrittenGrid,
};

use crate::pdf::{PdfFile, PdfPage};
use crate::picture::decode::{decode, stated_pixels};
use crate::picture::{PhotographedPage, read_owner, read_pages, search_steps};

/// So many pages of a long PDF are tried, with so many steps, to see whether it is a class's scan.
const SAMPLED_PAGES: usize = 16;
const SAMPLING_STEPS: u64 = FILE_STEPS / 6;
/// So many pages of a class's scan are in memory together.
const MAX_PAGES_AT_ONCE: usize = 4;
const JPEG_QUALITY: u8 = 90;

/// A file that may show worksheets.
pub enum Scan {
    Photo(Vec<u8>),
    Pdf(Vec<u8>),
    /// A document of another format, which photos may have been pasted into.
    Document(Document),
}

impl Scan {
    /// Returns all pages but the blank ones, or none if the file shows no worksheet. `file` is its
    /// name in reports.
    pub fn pages(self, file: &str) -> Vec<ScannedPage> {
        let mut pages = Vec::new();
        self.read_parts(None, &mut |part, found| {
            let scanned = |reading| ScannedPage {
                origin: PageOrigin { file: file.to_owned(), part },
                reading,
            };
            match found {
                Ok(found) => pages.extend(found.into_iter().map(|(page, _)| scanned(Ok(page)))),
                Err(PageProblem::Blank) => {}
                Err(problem) => pages.push(scanned(Err(problem))),
            }
        });
        if pages.iter().any(is_worksheet) { pages } else { Vec::new() }
    }

    /// Returns each written grid with a PNG file of it. `page` is a page of a PDF.
    pub fn grid_pngs(self, page: Option<usize>) -> Vec<(WrittenGrid, Vec<u8>)> {
        let with_png = |(grid, picture): (WrittenGrid, GrayImage)| {
            let mut png = Cursor::new(Vec::new());
            picture.write_to(&mut png, ImageFormat::Png).ok()?;
            Some((grid, png.into_inner()))
        };
        let mut grids = Vec::new();
        self.read_parts(page, &mut |_, found| {
            for (page, pictures) in found.unwrap_or_default() {
                grids.extend(page.grids.into_iter().zip(pictures).filter_map(with_png));
            }
        });
        grids
    }

    /// Reads one part at a time, so that a long scan is never in memory as pixels. A PDF that cannot
    /// be opened has no parts. Nor has a file with text and too many pictures, as its text is read.
    fn read_parts(
        self,
        only_pdf_page: Option<usize>,
        take: &mut dyn FnMut(FilePart, Result<Vec<PhotographedPage>, PageProblem>),
    ) {
        let past_limit = Err(DocumentError::PastLimit(Limit::Work).into());
        match self {
            Scan::Photo(bytes) => take(FilePart::Whole, read_photo(&bytes)),
            Scan::Pdf(bytes) => {
                let Ok(pdf) = PdfFile::open(bytes) else { return };
                let Some(pages) = pages_of(&pdf) else { return take(FilePart::Whole, past_limit) };
                if is_within_budget(pages.iter().flatten().flat_map(PdfPage::pixels)) {
                    let is_wanted = |number| only_pdf_page.is_none_or(|only| only == number);
                    for (number, page) in (1..).zip(pages).filter(|&(number, _)| is_wanted(number))
                    {
                        take(FilePart::PdfPage(number), read_pdf_page(page));
                    }
                } else if pages.iter().flatten().all(|page| page.lines.is_empty()) {
                    take(FilePart::Whole, past_limit);
                }
            }
            Scan::Document(document) => {
                let photos = distinct_pictures(&document);
                if is_within_budget(photos.iter().filter_map(|photo| stated_pixels(photo))) {
                    for (number, photo) in (1..).zip(photos) {
                        take(FilePart::Picture(number), read_photo(photo));
                    }
                } else if document.text.trim().is_empty() {
                    take(FilePart::Whole, past_limit);
                }
            }
        }
    }
}

fn is_worksheet(page: &ScannedPage) -> bool {
    match page.reading {
        // Nothing else would say why such a photo was not read.
        Err(PageProblem::File(DocumentError::PastLimit(_))) => page.origin.part == FilePart::Whole,
        Err(PageProblem::File(_) | PageProblem::NoMarkers) => false,
        _ => true,
    }
}

/// Returns nothing if the pages' instructions alone use up the budget.
fn pages_of(pdf: &PdfFile) -> Option<Vec<Result<PdfPage<'_>>>> {
    let pages = pdf.pages().collect();
    (guard::steps_left() > 0).then_some(pages)
}

/// Whether pictures of these numbers of pixels can be searched. This spares decoding the first few
/// of thousands.
fn is_within_budget(mut pictures: impl Iterator<Item = usize>) -> bool {
    let mut steps: u64 = 0;
    pictures.all(|pixels| {
        steps = steps.saturating_add(pixels.saturating_add(search_steps(pixels)) as u64);
        steps < guard::steps_left()
    })
}

/// A picture that is shown many times counts once. Its address is quicker to compare than its bytes.
fn distinct_pictures(document: &Document) -> Vec<&[u8]> {
    let (mut addresses, mut contents) = (HashSet::new(), HashSet::new());
    let files = document.figures.iter().filter_map(|figure| figure.file.as_deref());
    files.filter(|file| addresses.insert(file.as_ptr()) && contents.insert(*file)).collect()
}

fn read_photo(bytes: &[u8]) -> Result<Vec<PhotographedPage>, PageProblem> {
    Work::Element.spend(1)?;
    read_pages(decode(bytes)?)
}

fn read_pdf_page(page: Result<PdfPage<'_>>) -> Result<Vec<PhotographedPage>, PageProblem> {
    let page = page?;
    let found = read_pages(picture_of(&page)?)?;
    if is_drawn_on(&page) { Err(PageProblem::DrawnOn) } else { Ok(found) }
}

/// Whether the page has marks that its picture does not show.
fn is_drawn_on(page: &PdfPage<'_>) -> bool {
    page.figures.contains(&FigureKind::Drawing)
}

fn picture_of(page: &PdfPage<'_>) -> Result<GrayImage, PageProblem> {
    let is_blank = page.lines.is_empty() && page.figures.is_empty();
    page.picture()?.ok_or(if is_blank { PageProblem::Blank } else { PageProblem::NoMarkers })
}

/// Whether a PDF is a teacher's scan: its pages name several students, and none is the submitter.
pub fn is_class_scan(pdf: Vec<u8>, is_submitter: &dyn Fn(&Owner) -> bool) -> bool {
    let budget = Budget::of(FILE_STEPS);
    let Ok(pdf) = PdfFile::open(pdf) else { return false };
    let Some(pages) = pages_of(&pdf) else { return false };
    let is_long = !is_within_budget(pages.iter().flatten().flat_map(PdfPage::pixels));
    drop(budget);
    let owners_on_every = |step: usize| {
        let pages = pages.iter().step_by(step).flatten();
        pages.filter_map(|page| picture_of(page).and_then(read_owner).ok())
    };
    // A class's scan has no limit, so a PDF that is past a student's must first show that it is one.
    if is_long {
        let _budget = Budget::of(SAMPLING_STEPS);
        // An odd step meets both sides of the sheets.
        let mut sample = owners_on_every((pages.len() / SAMPLED_PAGES) | 1);
        if !sample.next().is_some_and(|first| sample.any(|owner| owner != first)) {
            return false;
        }
    }
    let owners = owners_on_every(1).map(|owner| (!is_submitter(&owner)).then_some(owner));
    owners.collect::<Option<HashSet<Owner>>>().is_some_and(|owners| owners.len() > 1)
}

/// Passes each page of a class's scan to `take`, as a JPEG file with its owner. Blank pages are
/// left out.
pub fn split_class_scan(
    pdf: Vec<u8>,
    take: &mut dyn FnMut(SortedPage) -> io::Result<()>,
) -> io::Result<()> {
    let pdf = PdfFile::open(pdf).map_err(io::Error::other)?;
    let threads = parallel::cores().min(MAX_PAGES_AT_ONCE);
    let mut painted = (1..).zip(pdf.pages()).map(|(number, page)| {
        let is_drawn_on = page.as_ref().is_ok_and(is_drawn_on);
        (number, page.map_err(PageProblem::from).and_then(|page| picture_of(&page)), is_drawn_on)
    });
    loop {
        let batch = Vec::from_iter(painted.by_ref().take(threads));
        if batch.is_empty() {
            return Ok(());
        }
        let sorted = parallel::map(threads, &batch, |(number, picture, is_drawn_on)| {
            let jpeg = picture.as_ref().ok().map(to_jpeg).transpose()?;
            let owner = match picture {
                Ok(_) if *is_drawn_on => Err(PageProblem::DrawnOn),
                _ => picture.clone().and_then(read_owner),
            };
            io::Result::Ok(SortedPage { number: *number, jpeg, owner })
        });
        for page in sorted {
            match page? {
                SortedPage { owner: Err(PageProblem::Blank), .. } => {}
                page => take(page)?,
            }
        }
    }
}

fn to_jpeg(picture: &GrayImage) -> io::Result<Vec<u8>> {
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY)
        .encode_image(picture)
        .map_err(io::Error::other)?;
    Ok(jpeg)
}
