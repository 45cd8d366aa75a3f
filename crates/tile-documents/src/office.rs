//! The files of office programs: Word, OpenDocument and Excel.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use tile_core::archive::Package;
use tile_core::document::{Document, FigureKind};
use tile_core::guard::{DocumentError, Result};

use super::blocks::{Block, Table, document_of, lines_of};
use super::tree::{Element, text_part, xml_part};
use super::walk::{BareText, CellShape, Role, math_role, read_tree};

struct WordFile<'a> {
    package: Package<'a>,
    /// The parts that the text refers to, by id.
    targets: HashMap<String, String>,
    /// The level of each heading's style, by id. The ids differ with Word's language.
    heading_levels: HashMap<String, usize>,
}

/// Reads a `.docx` file.
pub fn read_word(bytes: &[u8]) -> Result<Document> {
    let mut package = Package::open(bytes)?;
    // Word on the web uses the second name.
    let main = if package.has("word/document2.xml") { "document2.xml" } else { "document.xml" };
    let root = xml_part(&mut package, &format!("word/{main}"))?;
    let mut optional_part = |name: &str| {
        if package.has(name) { xml_part(&mut package, name) } else { Ok(Element::default()) }
    };
    let relationships = optional_part(&format!("word/_rels/{main}.rels"))?;
    let styles = optional_part("word/styles.xml")?;
    let targets = relationships.elements().filter_map(target).collect();
    let heading_levels = styles.elements().filter_map(heading_level).collect();
    let mut file = WordFile { package, targets, heading_levels };
    read_tree(&root, BareText::Ignored, &mut |element, parent| file.role(element, parent))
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

impl WordFile<'_> {
    fn role(&mut self, element: &Element, parent: &Element) -> Result<Role> {
        let number = |group, name| property(element, group, name)?.number("val");
        Ok(match element.name.as_str() {
            "t" => Role::Text(element.text()),
            "tab" | "ptab" => Role::Text("\t".to_owned()),
            "noBreakHyphen" => Role::Text("-".to_owned()),
            "sym" => Role::Text(symbol(element).to_string()),
            "br" | "cr" => Role::LineBreak,
            "r" if is_struck_or_hidden(element) => Role::Hidden,
            // `Fallback` repeats a drawing for older versions of Word.
            "pPr" | "del" | "moveFrom" | "Fallback" => Role::Hidden,
            "p" => self.level_of(element).map_or(Role::Paragraph, Role::Heading),
            "tbl" | "m" => Role::Table(None),
            "tr" if property(element, "trPr", "del").is_some() => Role::Hidden,
            "tr" | "mr" => {
                let first_column = number("trPr", "gridBefore").unwrap_or(0);
                Role::Row { repeats: 1, first_column }
            }
            "tc" => {
                let columns = number("tcPr", "gridSpan").unwrap_or(1);
                Role::Cell(CellShape { columns, ..CellShape::SINGLE })
            }
            "e" if parent.name == "mr" => Role::Cell(CellShape::SINGLE),
            "e" if parent.name == "eqArr" => Role::Division,
            "drawing" | "pict" | "object" | "contentPart" | "altChunk" => self.figure(element)?,
            _ => Role::Inline,
        })
    }

    fn level_of(&self, paragraph: &Element) -> Option<usize> {
        let style = property(paragraph, "pPr", "pStyle")?.attribute("val")?;
        self.heading_levels.get(style).copied().or_else(|| level_in_name(style))
    }

    fn figure(&mut self, element: &Element) -> Result<Role> {
        Ok(match picture_id(element).and_then(|id| self.targets.get(id)) {
            Some(part) => Role::Figure(FigureKind::Picture, self.package.picture(part)?),
            None => Role::Figure(FigureKind::Drawing, None),
        })
    }
}

const MANIFEST: &str = "META-INF/manifest.xml";
const MAX_SPACES: usize = 1000;

struct OpenDocumentFile<'a> {
    package: Package<'a>,
    /// The styles that hide text or strike it out.
    hidden_styles: HashSet<String>,
}

/// Reads an `.odt` file, or an `.ods` file, which has the same tables.
pub fn read_open_document(bytes: &[u8]) -> Result<Document> {
    let mut package = Package::open(bytes)?;
    if package.has(MANIFEST) && text_part(&mut package, MANIFEST)?.contains("encryption-data") {
        return Err(DocumentError::Encrypted);
    }
    let root = xml_part(&mut package, "content.xml")?;
    let styles = root.child("automatic-styles").into_iter().flat_map(Element::elements);
    let names =
        styles.filter(|style| hides_text(style)).filter_map(|style| style.attribute("name"));
    let hidden_styles = names.map(str::to_owned).collect();
    let body = root.child("body").ok_or(DocumentError::Damaged)?;
    let mut file = OpenDocumentFile { package, hidden_styles };
    read_tree(body, BareText::Shown, &mut |element, parent| file.role(element, parent))
}

fn hides_text(style: &Element) -> bool {
    style.child("text-properties").is_some_and(|text| {
        text.attribute("display") == Some("none")
            || text.attribute("text-line-through-style").is_some_and(|line| line != "none")
    })
}

impl OpenDocumentFile<'_> {
    fn role(&mut self, element: &Element, parent: &Element) -> Result<Role> {
        let count = |attribute| element.number(attribute).unwrap_or(1);
        let style = element.attribute("style-name");
        let is_hidden = style.is_some_and(|style| self.hidden_styles.contains(style));
        let link = element.attribute("href").unwrap_or_default().trim_start_matches("./");
        Ok(match element.name.as_str() {
            "p" | "h" | "span" if is_hidden => Role::Hidden,
            "tracked-changes" | "note" | "title" | "desc" | "binary-data" => Role::Hidden,
            "p" => Role::Paragraph,
            "h" => Role::Heading(count("outline-level")),
            "s" => Role::Text(" ".repeat(count("c").min(MAX_SPACES))),
            "tab" => Role::Text("\t".to_owned()),
            "line-break" => Role::LineBreak,
            "table" => {
                let name = element.attribute("name").filter(|_| parent.name == "spreadsheet");
                Role::Table(name.map(Arc::from))
            }
            "table-row" => Role::Row { repeats: count("number-rows-repeated"), first_column: 0 },
            "table-cell" | "covered-table-cell" => {
                let repeats = count("number-columns-repeated");
                Role::Cell(CellShape { repeats, ..CellShape::SINGLE })
            }
            "object" => self.embedded_object(element, link)?,
            // An object's picture only shows what the object holds.
            "image" if link.starts_with("ObjectReplacements/") => Role::Hidden,
            "image" => Role::Figure(FigureKind::Picture, self.package.picture(link)?),
            "text-box" | "custom-shape" | "rect" | "line" | "path" | "polyline" | "object-ole" => {
                Role::Figure(FigureKind::Drawing, None)
            }
            _ => math_role(element),
        })
    }

    /// A formula is read. A chart or any other object is left to a person.
    fn embedded_object(&mut self, element: &Element, folder: &str) -> Result<Role> {
        let part = format!("{}/content.xml", folder.trim_end_matches('/'));
        if self.package.has(&part) {
            let root = xml_part(&mut self.package, &part)?;
            if root.name == "math" {
                return Ok(Role::Included(root));
            }
        }
        if element.child("math").is_some() {
            return Ok(Role::Inline);
        }
        Ok(Role::Figure(FigureKind::Drawing, None))
    }
}

/// One sheet of a workbook: its name, and each cell's row, column and text.
pub type SheetCells = (String, Vec<(usize, usize, String)>);

/// Reads an `.xlsx` file, given its visible sheets. The caller reads those, as it must read
/// gradebooks without this crate.
pub fn read_workbook(bytes: &[u8], sheets: Vec<SheetCells>) -> Result<Document> {
    let (mut package, mut blocks) = (Package::open(bytes)?, Vec::new());
    for name in &package.names() {
        if name.starts_with("xl/media/") {
            blocks.push(Block::Figure(FigureKind::Picture, package.picture(name)?));
        } else if name.starts_with("xl/drawings/drawing")
            && xml_part(&mut package, name)?.elements().any(|anchor| anchor.child("pic").is_none())
        {
            blocks.push(Block::Figure(FigureKind::Drawing, None));
        }
    }
    for (name, cells) in sheets {
        let mut table = Table { sheet: Some(name.into()), ..Table::default() };
        for (row, column, text) in cells {
            table.insert(row, column, lines_of(&text).collect());
        }
        if !table.rows.is_empty() {
            blocks.push(Block::Table(table));
        }
    }
    document_of(&blocks)
}
