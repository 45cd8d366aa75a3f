//! Reads a file that was handed in, be it a text or a document.

use std::io::{self, Read};
use std::sync::Arc;

use tile_documents::document::{self, Document, DocumentFormat, Figure, Limit};
use tile_reader::{FileKind, Reason, Unreadable};

use super::{Text, file_kind};
use crate::lab::suite::Settings;

/// What was handed in for one case, or for all that one file answers.
#[derive(Clone, Debug)]
pub struct Handed {
    /// The file, as reports name it.
    pub file: String,
    pub text: Result<Text, Unreadable>,
    /// The whole document that the text is from, if it is from one.
    pub document: Option<Arc<Document>>,
}

impl Handed {
    /// An error is the machine's. A file that is damaged or only a picture is its author's fault.
    pub fn read(mut reader: impl Read, name: &str, settings: &Settings) -> io::Result<Handed> {
        let (file, limit) = (name.to_owned(), Text::limit(settings));
        let mut bytes = Vec::with_capacity(4096);
        reader.by_ref().take(limit + 1).read_to_end(&mut bytes)?;
        let is_picture = || matches!(file_kind::of(&bytes), Some(FileKind::Picture(_)));
        let Some(format) = DocumentFormat::of_file(name, &bytes).filter(|_| !is_picture()) else {
            return Ok(Handed { file, text: Text::read(&bytes[..], settings)?, document: None });
        };
        // A document may be larger than a text.
        if bytes.len() as u64 > limit {
            reader.take(Limit::AnswerBytes.most() as u64).read_to_end(&mut bytes)?;
        }
        let (text, document) = match document::read(bytes, format, settings.encoding) {
            Ok(mut document) => {
                // Judging needs no picture, and a student's answers stay in memory together.
                document.figures.iter_mut().for_each(|figure| figure.file = None);
                (text_of(&document, format), Some(Arc::new(document)))
            }
            Err(error) => {
                let cause = format!("this document ({}) was not read: {error}", format.name());
                (Err(Unreadable::new(Reason::Document(cause))), None)
            }
        };
        Ok(Handed { file, text, document })
    }

    /// Something in the document that is not text, and may hold an answer.
    pub fn figure(&self) -> Option<&Figure> {
        self.document.as_ref()?.main_figure()
    }
}

fn text_of(document: &Document, format: DocumentFormat) -> Result<Text, Unreadable> {
    // An empty paragraph is not the empty list of moves.
    let text = document.text.trim_end().to_owned();
    if let Some(figure) = document.main_figure().filter(|_| text.is_empty()) {
        let cause = format!("the file has {figure} and no text, so a person must read it");
        return Err(Unreadable::new(Reason::Document(cause)));
    }
    let is_malformed = format == DocumentFormat::Html && text.contains(char::REPLACEMENT_CHARACTER);
    Ok(Text { text, first_line: 1, is_malformed })
}
