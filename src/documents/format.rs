//! Tells a document's format, even where documents cannot be read.

use tile_core::archive::Package;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DocumentFormat {
    Word,
    OpenDocument,
    Excel,
    /// Word and Excel wrap a file with a password in a container of another kind.
    EncryptedOffice,
    Html,
    Notebook,
    Pdf,
}

const MAIN_PARTS: [(&str, DocumentFormat); 3] = [
    ("word/document.xml", DocumentFormat::Word),
    ("xl/workbook.xml", DocumentFormat::Excel),
    ("content.xml", DocumentFormat::OpenDocument),
];

const HTML_STARTS: [&str; 2] = ["<!doctype html", "<html"];

impl DocumentFormat {
    pub fn name(self) -> &'static str {
        match self {
            DocumentFormat::Word => "Word",
            DocumentFormat::OpenDocument => "OpenDocument",
            DocumentFormat::Excel => "Excel",
            DocumentFormat::EncryptedOffice => "Office",
            DocumentFormat::Html => "HTML",
            DocumentFormat::Notebook => "notebook",
            DocumentFormat::Pdf => "PDF",
        }
    }

    pub fn of_name(name: &str) -> Option<DocumentFormat> {
        let (_, extension) = name.rsplit_once('.')?;
        match extension.to_ascii_lowercase().as_str() {
            "docx" => Some(DocumentFormat::Word),
            "odt" | "ods" => Some(DocumentFormat::OpenDocument),
            "xlsx" => Some(DocumentFormat::Excel),
            "html" | "htm" => Some(DocumentFormat::Html),
            "ipynb" => Some(DocumentFormat::Notebook),
            "pdf" => Some(DocumentFormat::Pdf),
            _ => None,
        }
    }

    /// The content decides, as students rename files. The name decides only where the content
    /// has no signature, or is a package too damaged to list.
    pub fn of_file(name: &str, bytes: &[u8]) -> Option<DocumentFormat> {
        let named = DocumentFormat::of_name(name);
        let beginning = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]);
        let beginning = beginning.trim_start_matches('\u{feff}').trim_start().to_lowercase();
        let is_named_pdf = named == Some(DocumentFormat::Pdf);
        if beginning.find("%pdf-").is_some_and(|offset| offset == 0 || is_named_pdf) {
            Some(DocumentFormat::Pdf)
        } else if bytes.starts_with(b"PK\x03\x04") {
            of_package(bytes).or(named)
        } else if is_encrypted_office(bytes) {
            Some(DocumentFormat::EncryptedOffice)
        } else if HTML_STARTS.iter().any(|start| beginning.starts_with(start)) {
            Some(DocumentFormat::Html)
        } else if beginning.starts_with('{') && beginning.contains("\"cell_type\"") {
            Some(DocumentFormat::Notebook)
        } else {
            named.filter(|format| matches!(format, DocumentFormat::Html | DocumentFormat::Notebook))
        }
    }
}

fn of_package(bytes: &[u8]) -> Option<DocumentFormat> {
    let package = Package::open(bytes).ok()?;
    let main = MAIN_PARTS.iter().find(|(part, _)| package.has(part));
    main.map(|&(_, format)| format)
}

fn is_encrypted_office(bytes: &[u8]) -> bool {
    let entry: Vec<u8> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
    bytes.starts_with(b"\xd0\xcf\x11\xe0") && bytes.windows(entry.len()).any(|name| name == entry)
}
