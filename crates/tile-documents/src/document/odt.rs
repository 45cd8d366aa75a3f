//! OpenDocument's `.odt`, and `.ods`, which has the same tables.

use std::collections::HashSet;
use std::sync::Arc;

use super::error::DocumentError;
use super::model::{Document, FigureKind};
use super::package::ZipPackage;
use super::render::render;
use super::tree::Element;
use super::walk::{CellShape, ElementRole, Vocabulary, blocks_of, math_role};

const MANIFEST: &str = "META-INF/manifest.xml";
const MAX_SPACES: usize = 1000;

struct OpenDocumentVocabulary<'a> {
    package: ZipPackage<'a>,
    /// The styles that hide text or strike it out.
    hidden_styles: HashSet<String>,
}

pub fn read(bytes: &[u8]) -> Result<Document, DocumentError> {
    let mut package = ZipPackage::open(bytes)?;
    if package.has(MANIFEST) && package.text(MANIFEST)?.contains("encryption-data") {
        return Err(DocumentError::Encrypted);
    }
    let root = package.xml("content.xml")?;
    let styles = root.child("automatic-styles").into_iter().flat_map(Element::elements);
    let names =
        styles.filter(|style| hides_text(style)).filter_map(|style| style.attribute("name"));
    let hidden_styles = names.map(str::to_owned).collect();
    let body = root.child("body").ok_or(DocumentError::Damaged)?;
    render(&blocks_of(body, OpenDocumentVocabulary { package, hidden_styles })?)
}

fn hides_text(style: &Element) -> bool {
    style.child("text-properties").is_some_and(|text| {
        text.attribute("display") == Some("none")
            || text.attribute("text-line-through-style").is_some_and(|line| line != "none")
    })
}

impl Vocabulary for OpenDocumentVocabulary<'_> {
    const HAS_BARE_TEXT: bool = true;

    fn role(&mut self, element: &Element, parent: &Element) -> Result<ElementRole, DocumentError> {
        let count = |attribute| element.number(attribute).unwrap_or(1);
        let style = element.attribute("style-name");
        let is_hidden = style.is_some_and(|style| self.hidden_styles.contains(style));
        let link = element.attribute("href").unwrap_or_default().trim_start_matches("./");
        Ok(match element.name.as_str() {
            "p" | "h" | "span" if is_hidden => ElementRole::Hidden,
            "tracked-changes" | "note" | "title" | "desc" | "binary-data" => ElementRole::Hidden,
            "p" => ElementRole::Paragraph,
            "h" => ElementRole::Heading(count("outline-level")),
            "s" => ElementRole::Text(" ".repeat(count("c").min(MAX_SPACES))),
            "tab" => ElementRole::Text("\t".to_owned()),
            "line-break" => ElementRole::LineBreak,
            "table" => {
                let name = element.attribute("name").filter(|_| parent.name == "spreadsheet");
                ElementRole::Table { sheet: name.map(Arc::from) }
            }
            "table-row" => {
                ElementRole::Row { repeats: count("number-rows-repeated"), first_column: 0 }
            }
            "table-cell" | "covered-table-cell" => {
                let repeats = count("number-columns-repeated");
                ElementRole::Cell(CellShape { repeats, ..CellShape::SINGLE })
            }
            "object" => self.embedded_object(element, link)?,
            // An object's picture only shows what the object holds.
            "image" if link.starts_with("ObjectReplacements/") => ElementRole::Hidden,
            "image" => ElementRole::Figure(FigureKind::Picture, self.package.picture(link)?),
            "text-box" | "custom-shape" | "rect" | "line" | "path" | "polyline" | "object-ole" => {
                ElementRole::Figure(FigureKind::Drawing, None)
            }
            _ => math_role(element),
        })
    }
}

impl OpenDocumentVocabulary<'_> {
    /// A formula is read. A chart or any other object is left to a person.
    fn embedded_object(
        &mut self,
        element: &Element,
        folder: &str,
    ) -> Result<ElementRole, DocumentError> {
        let part = format!("{}/content.xml", folder.trim_end_matches('/'));
        if self.package.has(&part) {
            let root = self.package.xml(&part)?;
            if root.name == "math" {
                return Ok(ElementRole::Included(root));
            }
        }
        if element.child("math").is_some() {
            return Ok(ElementRole::Inline);
        }
        Ok(ElementRole::Figure(FigureKind::Drawing, None))
    }
}
