//! Reads a file that was handed in, be it a text or a document.

use std::io::{self, Read};
use std::sync::{Arc, LazyLock};

use encoding_rs::Encoding;
use regex_lite::Regex;
use tile_core::answer::lines;
use tile_core::document::FigureKind;
use tile_core::guard::Limit;
use tile_reader::FileKind::{self, Archive, Picture};
use tile_reader::{Reason, Unreadable};

use crate::documents::{self, Document, DocumentFormat, Figure};
use crate::intake::regex;
use crate::lab::suite::Settings;
use crate::texts::{InWords, Locale, text};

/// An answer file may be this large, or as large as `limits.output` where that is more.
const MAX_BYTES: u64 = 16 << 20;

/// An answer's text, and the number that its first line has in its file.
#[derive(Clone, Debug)]
pub struct Text {
    pub text: String,
    pub first_line: u32,
    /// Whether some bytes were not of the expected encoding.
    pub is_malformed: bool,
}

impl Text {
    pub fn decode(bytes: &[u8], encoding: &'static Encoding) -> Text {
        let (text, _, is_malformed) = encoding.decode(bytes);
        Text { text: text.into_owned(), first_line: 1, is_malformed }
    }

    /// The most bytes that an answer file may have.
    pub fn limit(settings: &Settings) -> u64 {
        MAX_BYTES.max(settings.limits.output)
    }

    /// The outer error is this machine's. The inner one says that the file is too large, or no text.
    pub fn read(reader: impl Read, settings: &Settings) -> io::Result<Result<Text, Unreadable>> {
        let limit = Text::limit(settings);
        let mut bytes = Vec::with_capacity(4096);
        reader.take(limit + 1).read_to_end(&mut bytes)?;
        Ok(match file_kind(&bytes) {
            Some(kind) => Err(Unreadable::new(Reason::NotText(kind))),
            None if bytes.len() as u64 > limit => {
                Err(Unreadable::new(Reason::TooLarge { mebibytes: limit >> 20 }))
            }
            None => Ok(Text::decode(&bytes, settings.encoding)),
        })
    }
}

/// A file that was read, or the part of a sheet that answers one case.
#[derive(Clone, Debug)]
pub struct AnswerFile {
    /// The file, as reports name it.
    pub file: String,
    pub text: Result<Text, Unreadable>,
    /// The whole document that the text is from, if it is from one.
    pub document: Option<Arc<Document>>,
}

impl AnswerFile {
    /// An error is this machine's. A file that is damaged, or only a picture, has no `text`.
    pub fn read(mut reader: impl Read, name: &str, settings: &Settings) -> io::Result<AnswerFile> {
        let (file, limit) = (name.to_owned(), Text::limit(settings));
        let mut bytes = Vec::with_capacity(4096);
        reader.by_ref().take(limit + 1).read_to_end(&mut bytes)?;
        let is_picture = || matches!(file_kind(&bytes), Some(FileKind::Picture(_)));
        let Some(format) = DocumentFormat::of_file(name, &bytes).filter(|_| !is_picture()) else {
            let text = Text::read(&bytes[..], settings)?;
            let document = text.as_ref().ok().and_then(|text| with_images(&text.text));
            return Ok(AnswerFile { file, text, document: document.map(Arc::new) });
        };
        // A document may be larger than a text.
        if bytes.len() as u64 > limit {
            reader.take(Limit::AnswerBytes.most() as u64).read_to_end(&mut bytes)?;
        }
        let (text, document) = match documents::read(bytes, format, settings.encoding) {
            Ok(mut document) => {
                // Judging needs no picture, and a student's answers stay in memory together.
                document.figures.iter_mut().for_each(|figure| figure.file = None);
                (text_of(&document, format, settings.locale), Some(Arc::new(document)))
            }
            Err(error) => {
                let cause = format!("this document ({}) was not read: {error}", format.name());
                (Err(Unreadable::new(Reason::Document(cause))), None)
            }
        };
        Ok(AnswerFile { file, text, document })
    }

    /// Something in the document that is not text, and may hold an answer.
    pub fn figure(&self) -> Option<&Figure> {
        self.document.as_ref()?.main_figure()
    }
}

/// Returns a Markdown text as a document, if it shows a picture.
fn with_images(text: &str) -> Option<Document> {
    static IMAGE: LazyLock<Regex> = LazyLock::new(|| regex(r"!\[[^\]]*\][(\[]|!\[\[|<img\s"));
    if !text.contains("![") && !text.contains("<img") {
        return None;
    }
    let images = (0..).zip(lines(text)).filter(|(_, line)| IMAGE.is_match(line));
    let figure = |(line, _)| Figure { kind: FigureKind::Picture, location: None, line, file: None };
    let figures = Vec::from_iter(images.map(figure));
    (!figures.is_empty()).then(|| Document { text: text.into(), figures, ..Document::default() })
}

fn text_of(
    document: &Document,
    format: DocumentFormat,
    locale: Locale,
) -> Result<Text, Unreadable> {
    // An empty paragraph is not the empty list of moves.
    let text = document.text.trim_end().to_owned();
    if let Some(figure) = document.main_figure().filter(|_| text.is_empty()) {
        let cause = text!(locale, "figure-without-text", figure = figure.in_words(locale));
        return Err(Unreadable::new(Reason::Document(cause)));
    }
    let is_malformed = format == DocumentFormat::Html && text.contains(char::REPLACEMENT_CHARACTER);
    Ok(Text { text, first_line: 1, is_malformed })
}

/// Each kind, with the bytes that mark it and how far into the file they stand.
const SIGNATURES: &[(FileKind, usize, &[u8])] = &[
    (Picture("PNG"), 0, b"\x89PNG"),
    (Picture("JPEG"), 0, b"\xFF\xD8\xFF"),
    (Picture("GIF"), 0, b"GIF87a"),
    (Picture("GIF"), 0, b"GIF89a"),
    (Picture("TIFF"), 0, b"II*\0"),
    (Picture("TIFF"), 0, b"MM\0*"),
    (Picture("WebP"), 8, b"WEBPVP8"),
    (Picture("HEIC"), 4, b"ftyphei"),
    (Picture("HEIC"), 4, b"ftypmif1"),
    (Picture("AVIF"), 4, b"ftypavif"),
    (Picture("SVG"), 0, b"<svg"),
    (Picture("PNM"), 0, b"P2\n"),
    (Picture("PNM"), 0, b"P5\n"),
    (Picture("PNM"), 0, b"P6\n"),
    (FileKind::Document("PDF"), 0, b"%PDF-"),
    (FileKind::Document("PostScript"), 0, b"%!PS"),
    (FileKind::Document("RTF"), 0, b"{\\rtf"),
    (FileKind::Document("XML"), 0, b"<?xml"),
    (FileKind::Document("Office 97"), 0, b"\xD0\xCF\x11\xE0"),
    (FileKind::Document("OpenDocument"), 30, b"mimetypeapplication/vnd.oasis"),
    (Archive("zip"), 0, b"PK\x03\x04"),
    (Archive("gzip"), 0, b"\x1F\x8B"),
    (Archive("bzip2"), 4, b"1AY&SY"),
    (Archive("xz"), 0, b"\xFD7zXZ"),
    (Archive("zstd"), 0, b"\x28\xB5\x2F\xFD"),
    (Archive("7z"), 0, b"7z\xBC\xAF"),
    (Archive("rar"), 0, b"Rar!\x1A"),
    (Archive("tar"), 257, b"ustar"),
];

/// Office documents are zip archives, and are known by the names of their files.
const OFFICE_FILES: &[(&str, &[u8])] =
    &[("Word", b"word/document"), ("Excel", b"xl/workbook"), ("PowerPoint", b"ppt/presentation")];

/// Returns what the file is, if its first bytes show that it is not text.
pub fn file_kind(bytes: &[u8]) -> Option<FileKind> {
    let has =
        |offset: usize, mark: &[u8]| bytes.get(offset..).is_some_and(|rest| rest.starts_with(mark));
    // Text may begin with `BM`, but it has no zeros after that.
    if has(0, b"BM") && has(6, &[0; 4]) {
        return Some(Picture("BMP"));
    }
    let &(kind, ..) = SIGNATURES.iter().find(|(_, offset, mark)| has(*offset, mark))?;
    let holds = |name: &[u8]| bytes.windows(name.len()).any(|window| window == name);
    let office = || OFFICE_FILES.iter().find(|(_, name)| holds(name));
    Some(match kind {
        Archive("zip") => office().map_or(kind, |(format, _)| FileKind::Document(format)),
        FileKind::Document("XML") if holds(b"<svg") => Picture("SVG"),
        _ => kind,
    })
}
