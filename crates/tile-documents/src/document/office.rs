//! The files of office programs: Word, OpenDocument and Excel.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use calamine::Data;

use super::blocks::{Block, Table, lines_of, render};
use super::error::DocumentError;
use super::model::{Document, FigureKind};
use super::package::ZipPackage;
use super::tree::Element;
use super::walk::{CellShape, ElementRole, Vocabulary, blocks_of, math_role};
use super::workbook;

struct WordVocabulary<'a> {
    package: ZipPackage<'a>,
    /// The parts that the text refers to, by id.
    targets: HashMap<String, String>,
    /// The level of each heading's style, by id. The ids differ with Word's language.
    heading_levels: HashMap<String, usize>,
}

pub fn read_word(bytes: &[u8]) -> Result<Document, DocumentError> {
    let mut package = ZipPackage::open(bytes)?;
    // Word on the web uses the second name.
    let main = if package.has("word/document2.xml") { "document2.xml" } else { "document.xml" };
    let root = package.xml(&format!("word/{main}"))?;
    let mut optional_part =
        |name: &str| if package.has(name) { package.xml(name) } else { Ok(Element::default()) };
    let relationships = optional_part(&format!("word/_rels/{main}.rels"))?;
    let styles = optional_part("word/styles.xml")?;
    let targets = relationships.elements().filter_map(target).collect();
    let heading_levels = styles.elements().filter_map(heading_level).collect();
    render(&blocks_of(&root, WordVocabulary { package, targets, heading_levels })?)
}

fn target(relationship: &Element) -> Option<(String, String)> {
    let path = relationship.attribute("Target")?;
    let part = path.strip_prefix('/').map_or_else(|| format!("word/{path}"), str::to_owned);
    Some((relationship.attribute("Id")?.to_owned(), part))
}

fn heading_level(style: &Element) -> Option<(String, usize)> {
    let level = level_in_name(style.child("name")?.attribute("val")?)?;
    Some((style.attribute("styleId")?.to_owned(), level))
}

fn level_in_name(style: &str) -> Option<usize> {
    style.to_lowercase().strip_prefix("heading")?.trim().parse().ok()
}

fn property<'a>(element: &'a Element, group: &str, name: &str) -> Option<&'a Element> {
    element.elements().filter(|child| child.name == group).find_map(|group| group.child(name))
}

fn is_struck_or_hidden(run: &Element) -> bool {
    let switches = ["strike", "dstrike", "vanish"].map(|name| property(run, "rPr", name));
    let is_on = |switch: &Element| !matches!(switch.attribute("val"), Some("0" | "false" | "off"));
    switches.into_iter().flatten().any(is_on)
}

fn symbol(element: &Element) -> char {
    let code = element.attribute("char").and_then(|code| u32::from_str_radix(code, 16).ok());
    code.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// The id of the first picture inside an element.
fn picture_id(element: &Element) -> Option<&str> {
    match element.name.as_str() {
        "blip" => element.attribute("embed").or(element.attribute("link")),
        "imagedata" => element.attribute("id"),
        _ => element.elements().find_map(picture_id),
    }
}

impl Vocabulary for WordVocabulary<'_> {
    const HAS_BARE_TEXT: bool = false;

    fn role(&mut self, element: &Element, parent: &Element) -> Result<ElementRole, DocumentError> {
        let number = |group, name| property(element, group, name)?.number("val");
        Ok(match element.name.as_str() {
            "t" => ElementRole::Text(element.text()),
            "tab" | "ptab" => ElementRole::Text("\t".to_owned()),
            "noBreakHyphen" => ElementRole::Text("-".to_owned()),
            "sym" => ElementRole::Text(symbol(element).to_string()),
            "br" | "cr" => ElementRole::LineBreak,
            "r" if is_struck_or_hidden(element) => ElementRole::Hidden,
            // `Fallback` repeats a drawing for older versions of Word.
            "pPr" | "del" | "moveFrom" | "Fallback" => ElementRole::Hidden,
            "p" => self.level_of(element).map_or(ElementRole::Paragraph, ElementRole::Heading),
            "tbl" | "m" => ElementRole::Table { sheet: None },
            "tr" if property(element, "trPr", "del").is_some() => ElementRole::Hidden,
            "tr" | "mr" => {
                let first_column = number("trPr", "gridBefore").unwrap_or(0);
                ElementRole::Row { repeats: 1, first_column }
            }
            "tc" => {
                let columns = number("tcPr", "gridSpan").unwrap_or(1);
                ElementRole::Cell(CellShape { columns, ..CellShape::SINGLE })
            }
            "e" if parent.name == "mr" => ElementRole::Cell(CellShape::SINGLE),
            "e" if parent.name == "eqArr" => ElementRole::Division,
            "drawing" | "pict" | "object" | "contentPart" | "altChunk" => self.figure(element)?,
            _ => ElementRole::Inline,
        })
    }
}

impl WordVocabulary<'_> {
    fn level_of(&self, paragraph: &Element) -> Option<usize> {
        let style = property(paragraph, "pPr", "pStyle")?.attribute("val")?;
        self.heading_levels.get(style).copied().or_else(|| level_in_name(style))
    }

    fn figure(&mut self, element: &Element) -> Result<ElementRole, DocumentError> {
        Ok(match picture_id(element).and_then(|id| self.targets.get(id)) {
            Some(part) => ElementRole::Figure(FigureKind::Picture, self.package.picture(part)?),
            None => ElementRole::Figure(FigureKind::Drawing, None),
        })
    }
}

const MANIFEST: &str = "META-INF/manifest.xml";
const MAX_SPACES: usize = 1000;

struct OpenDocumentVocabulary<'a> {
    package: ZipPackage<'a>,
    /// The styles that hide text or strike it out.
    hidden_styles: HashSet<String>,
}

pub fn read_open_document(bytes: &[u8]) -> Result<Document, DocumentError> {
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

pub fn read_workbook(bytes: &[u8]) -> Result<Document, DocumentError> {
    let mut blocks = figures(bytes)?;
    for sheet in workbook::sheets(bytes)?.into_iter().filter(|sheet| sheet.is_visible) {
        let mut table = Table { sheet: Some(sheet.name.into()), ..Table::default() };
        for (row, column, value) in sheet.cells {
            let text = match value {
                // Excel takes `1/2/3` for a date, and its number of days is nothing that was typed.
                Data::DateTime(_) => "(a date)".to_owned(),
                value => value.to_string(),
            };
            table.insert(row, column, lines_of(&text).collect());
        }
        if !table.rows.is_empty() {
            blocks.push(Block::Table(table));
        }
    }
    render(&blocks)
}

/// The workbook's pictures and drawings.
fn figures(bytes: &[u8]) -> Result<Vec<Block>, DocumentError> {
    let mut package = ZipPackage::open(bytes)?;
    let mut figures = Vec::new();
    for name in package.names().iter().filter(|name| !name.ends_with('/')) {
        if name.starts_with("xl/media/") {
            figures.push(Block::Figure(FigureKind::Picture, package.picture(name)?));
        } else if name.starts_with("xl/drawings/drawing")
            && package.xml(name)?.elements().any(|anchor| anchor.child("pic").is_none())
        {
            figures.push(Block::Figure(FigureKind::Drawing, None));
        }
    }
    Ok(figures)
}
