//! Word's `.docx`.

use std::collections::HashMap;

use super::error::DocumentError;
use super::model::{Document, FigureKind};
use super::package::ZipPackage;
use super::render::render;
use super::tree::Element;
use super::walk::{CellShape, ElementRole, Vocabulary, blocks_of};

struct WordVocabulary<'a> {
    package: ZipPackage<'a>,
    /// The parts that the text refers to, by id.
    targets: HashMap<String, String>,
    /// The level of each heading's style, by id. The ids differ with Word's language.
    heading_levels: HashMap<String, usize>,
}

pub fn read(bytes: &[u8]) -> Result<Document, DocumentError> {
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
