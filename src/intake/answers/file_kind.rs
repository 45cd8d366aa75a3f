//! Tells the files that are not text by their first bytes.

use tile_reader::FileKind::{self, Archive, Document, Picture};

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
    (Document("PDF"), 0, b"%PDF-"),
    (Document("PostScript"), 0, b"%!PS"),
    (Document("RTF"), 0, b"{\\rtf"),
    (Document("XML"), 0, b"<?xml"),
    (Document("Office 97"), 0, b"\xD0\xCF\x11\xE0"),
    (Document("OpenDocument"), 30, b"mimetypeapplication/vnd.oasis"),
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

pub fn of(bytes: &[u8]) -> Option<FileKind> {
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
        Archive("zip") => office().map_or(kind, |(format, _)| Document(format)),
        Document("XML") if holds(b"<svg") => Picture("SVG"),
        _ => kind,
    })
}
