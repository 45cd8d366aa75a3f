//! OpenDocument's texts and spreadsheets, as LibreOffice saves them.

use std::collections::HashMap;
use std::iter;
use std::sync::Arc;

use tile_core::archive::Package;
use tile_core::document::{Document, FigureKind};
use tile_core::guard::{DocumentError, Result, spend};

use super::floats::{Place, aligned};
use super::look::{Look, points};
use super::tree::{Element, MAX_STYLE_DEPTH, optional_part, text_part, xml_part};
use super::walk::{CellShape, Format, Role, RoleAndPlace, math_role, read_tree};

const MANIFEST: &str = "META-INF/manifest.xml";
const CELL_STYLE: &str = "default-cell-style-name";
const MAX_SPACES: usize = 1000;
const SHAPES: [&str; 8] =
    ["custom-shape", "rect", "ellipse", "line", "connector", "path", "polyline", "polygon"];

struct OpenDocumentFile<'a> {
    package: Package<'a>,
    /// By family and name. A family's default style has no name, and neither has the first page's layout.
    styles: HashMap<(&'a str, &'a str), &'a Element>,
}

/// Reads an `.odt` file, or an `.ods` file, which has the same tables.
pub fn read_open_document(bytes: &[u8]) -> Result<Document> {
    let mut package = Package::open(bytes)?;
    if package.has(MANIFEST) && text_part(&mut package, MANIFEST)?.contains("encryption-data") {
        return Err(DocumentError::Encrypted);
    }
    let root = xml_part(&mut package, "content.xml")?;
    let shared = optional_part(&mut package, "styles.xml")?;
    let lists = shared.elements().chain(root.child("automatic-styles")).flat_map(Element::elements);
    let mut styles = HashMap::from_iter(lists.filter_map(|style| {
        Some(((style.attribute("family")?, style.attribute("name").unwrap_or_default()), style))
    }));
    styles.extend(shared.find("page-layout").map(|layout| (("page", ""), layout)));
    let body = root.child("body").ok_or(DocumentError::Damaged)?;
    read_tree(body, OpenDocumentFile { package, styles })
}

/// Sets the properties of a style.
fn apply(style: &Element, look: &mut Look) {
    for group in style.elements() {
        spend(group.attributes.iter().map(|(_, value)| 6 + value.len() as u64).sum());
        group.attributes.iter().for_each(|(name, value)| look.set(name, value));
    }
}

impl<'a> OpenDocumentFile<'a> {
    fn style(&self, family: &str, name: &str) -> Option<&'a Element> {
        self.styles.get(&(family, name)).copied()
    }

    /// Returns the element's style, and then the styles that it is based on.
    fn styles_of(&self, node: &Element, parent: &Element) -> Vec<&'a Element> {
        let name = node.attribute("style-name");
        let (family, name) = match node.name.as_str() {
            "body" => ("paragraph", Some("")),
            "text" => ("page", Some("")),
            "p" | "h" => ("paragraph", name),
            "span" | "a" => ("text", name),
            "table-column" => ("table-cell", node.attribute(CELL_STYLE)),
            "table-cell" => ("table-cell", name.or(parent.attribute(CELL_STYLE))),
            kind => (if is_drawing(kind) { "graphic" } else { kind }, name),
        };
        let base =
            |it: &&Element| self.style(it.attribute("family")?, it.attribute("parent-style-name")?);
        let first = name.and_then(|name| self.style(family, name));
        iter::successors(first, base).take(MAX_STYLE_DEPTH).collect()
    }

    fn restyle(&self, node: &Element, styles: &[&Element], look: &mut Look) {
        if is_drawing(&node.name) {
            *look = Look { is_hidden: look.is_hidden, ..Look::default() };
        }
        for style in styles.iter().rev() {
            apply(style, look);
            // A conditional format is not worked out.
            let names = style.elements().filter_map(|map| map.attribute("apply-style-name"));
            for other in names.filter_map(|name| self.style("table-cell", name)) {
                look.allow_for(|look| apply(other, look));
            }
        }
        let state = node.attribute("display").or(node.attribute("visibility"));
        look.is_unclear |= state == Some("condition");
        look.is_hidden |= matches!(state, Some("none" | "collapse" | "filter"))
            || node.child("hidden-paragraph").unwrap_or(node).has_flag("is-hidden");
    }

    /// A formula is read. A chart or any other object is left to a person.
    fn embedded_object(&mut self, element: &Element, folder: &str) -> Result<Role> {
        let part = format!("{}/content.xml", folder.trim_end_matches('/'));
        let root = optional_part(&mut self.package, &part)?;
        Ok(match element.child("math") {
            _ if root.name == "math" => Role::Included(root),
            Some(_) => Role::Inline,
            None => Role::Figure(FigureKind::Drawing, None),
        })
    }
}

impl Format for OpenDocumentFile<'_> {
    fn describe(
        &mut self,
        node: &Element,
        parent: &Element,
        look: &mut Look,
    ) -> Result<RoleAndPlace> {
        let styles = self.styles_of(node, parent);
        self.restyle(node, &styles, look);
        let count = |attribute| node.number(attribute).unwrap_or(1);
        let link = node.attribute("href").unwrap_or_default().trim_start_matches("./");
        let role = match node.name.as_str() {
            "section" | "table" if look.is_hidden => Role::Hidden,
            "tracked-changes" | "note" | "title" | "desc" | "binary-data" => Role::Hidden,
            "p" => Role::of_paragraph(styles.iter().filter_map(|style| style.attribute("name"))),
            "h" => Role::Heading(count("outline-level")),
            "s" => Role::Text(" ".repeat(count("c").min(MAX_SPACES))),
            "tab" => Role::Text("\t".to_owned()),
            "line-break" => Role::LineBreak,
            "table" => {
                let name = node.attribute("name").filter(|_| parent.name == "spreadsheet");
                Role::Table(name.map(Arc::from))
            }
            "table-column" => Role::Columns(count("number-columns-repeated")),
            "table-row" => Role::Row { repeats: count("number-rows-repeated"), first_column: 0 },
            "table-cell" | "covered-table-cell" => {
                let repeats = count("number-columns-repeated");
                let has_column_look = node.attribute("style-name").is_none() && styles.is_empty();
                Role::Cell(CellShape { repeats, has_column_look, ..CellShape::SINGLE })
            }
            // A merged cell lies over the content.
            _ if parent.name == "covered-table-cell" => Role::Hidden,
            "object" => self.embedded_object(node, link)?,
            // An object's picture only shows what the object holds.
            "image" if link.starts_with("ObjectReplacements/") => Role::Hidden,
            "image" => Role::Figure(FigureKind::Picture, self.package.picture(link)?),
            "text-box" | "object-ole" => Role::Figure(FigureKind::Drawing, None),
            name if SHAPES.contains(&name) => Role::Figure(FigureKind::Drawing, None),
            _ => math_role(node),
        };
        let floats = is_drawing(&node.name) && node.attribute("anchor-type") != Some("as-char");
        Ok((role, floats.then(|| place_of(node, &styles))))
    }
}

fn is_drawing(name: &str) -> bool {
    name == "frame" || SHAPES.contains(&name)
}

fn place_of(shape: &Element, styles: &[&Element]) -> Place {
    let get = |name: &str| styles.iter().find_map(|it| it.value_of("graphic-properties", name));
    let length = |name: &str| shape.attribute(name).and_then(points);
    let page = shape.attribute("anchor-type").filter(|&anchor| anchor == "page");
    let axes = [("horizontal", "x", "width"), ("vertical", "y", "height")];
    let [(x, width), (y, height)] = axes.map(|(axis, name, size)| {
        let ends = length(&format!("{name}1")).zip(length(&format!("{name}2")));
        let offset = ends.map(|(from, to)| from.min(to)).or(length(name));
        let size = ends.map(|(from, to)| (to - from).abs()).or(length(size));
        (aligned(get(&format!("{axis}-pos"))).or(offset), size.unwrap_or(0.0))
    });
    let form = shape.value_of("enhanced-geometry", "type").unwrap_or_default().to_lowercase();
    let has_tip = |end| get(end).is_some_and(|marker| !marker.is_empty());
    let is_arrow = form.contains("arrow") || has_tip("marker-start") || has_tip("marker-end");
    let is_line = !matches!(&*shape.name, "custom-shape" | "rect" | "ellipse") || height < 2.0;
    let is_filled = get("fill") != Some("none") && get("run-through") != Some("background");
    let is_over_text = shape.name != "frame" && matches!(get("wrap"), None | Some("run-through"));
    let covers = is_over_text && !is_arrow && (is_line || is_filled);
    Place::new([x, y], get("vertical-rel").or(page), covers.then_some([width, height]))
}
