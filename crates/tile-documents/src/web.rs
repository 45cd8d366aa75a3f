//! HTML, as the platforms' text boxes and word processors save it, and Jupyter notebooks.

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use serde_json::Value;
use tile_core::document::{Document, FigureKind, Location};
use tile_core::guard::{DocumentError, Limit, Result, Work, damaged};

use super::blocks::{Block, Writer, lines_of};
use super::css::StyleSheet;
use super::floats::Place;
use super::look::{Look, points};
use super::tree::{Element, TreeBuilder};
use super::walk::{CellShape, Format, Role, RoleAndPlace, math_role, read_tree};

/// These never have content or an end tag.
const VOID_TAGS: [&str; 13] = [
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track",
    "wbr",
];

/// End tags that may be left out. A start tag in the first list ends an open element in the second.
const IMPLIED_ENDS: [(&[&str], &[&str]); 4] = [
    (&["td", "th"], &["td", "th"]),
    (&["tr"], &["tr"]),
    (&["li"], &["li"]),
    (&["p", "div", "table", "pre", "ul", "ol", "h1", "h2", "h3", "h4", "h5", "h6"], &["p"]),
];

/// A property with this in its value turns text round or reorders it.
const UNCLEAR_VALUES: [(&str, &str); 4] =
    [("unicode-bidi", "override"), ("flex", "reverse"), ("order", ""), ("transform", "(")];
/// What is further than this above or left of its place, in points, is off the screen.
const OFF_SCREEN: f64 = -500.0;

pub fn read_html(html: &str) -> Result<Document> {
    let root = parse_html(html)?;
    read_tree(&root, StyleSheet::of(&root)?)
}

impl Format for StyleSheet {
    fn describe(
        &mut self,
        node: &Element,
        parent: &Element,
        look: &mut Look,
    ) -> Result<RoleAndPlace> {
        let [style, unsure] = self.properties(node, parent)?;
        let get = |property| style.get(property).map_or("", String::as_str);
        let length = |property| points(get(property));
        match node.name.as_str() {
            "" => look.ink = Some([0; 3]),
            "s" | "strike" | "del" => look.is_struck = true,
            "pre" | "textarea" => look.is_preformatted = true,
            _ => {}
        }
        node.attributes.iter().for_each(|(name, value)| look.set(name, &value.to_lowercase()));
        for (name, value) in style.iter().filter(|(name, _)| *name != "display") {
            look.set(name, value);
            look.is_unclear |=
                UNCLEAR_VALUES.iter().any(|it| name.starts_with(it.0) && value.contains(it.1));
        }
        look.allow_for(|look| unsure.iter().for_each(|(name, value)| look.set(name, value)));
        look.is_unclear |= node.name == "bdo" || node.name == "table" && get("float") == "right";
        let offsets = ["left", "top", "margin-left", "text-indent"].map(length);
        let is_flat = ["height", "max-height", "width"].map(length).contains(&Some(0.0));
        let is_hidden = get("display") == "none"
            || node.attribute("hidden").is_some()
            || length("opacity").is_some_and(|opacity| opacity < 0.05)
            || get("clip").starts_with("rect")
            || is_flat && get("overflow") == "hidden"
            || offsets.into_iter().flatten().any(|offset| offset < OFF_SCREEN);
        let role = match node.name.as_str() {
            _ if is_hidden => Role::Hidden,
            // Editors indent text with a quotation that has no border.
            "blockquote" if get("border") != "none" => Role::Quotation,
            _ => html_role(node),
        };
        // A page that is placed as a whole keeps its order.
        let is_placed = matches!(get("position"), "absolute" | "fixed") && node.name != "body";
        let covers = style.contains_key("background") || matches!(&*node.name, "hr" | "svg");
        let place =
            Place::new(["left", "top"].map(length), Some("page"), covers.then_some([0.0; 2]));
        Ok((role, (is_placed && length("top").is_some()).then_some(place)))
    }
}

fn parse_html(html: &str) -> Result<Element> {
    Limit::PartBytes.check(html.len())?;
    Work::UnpackedByte.spend(html.len())?;
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut tree = TreeBuilder::default();
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        Work::Element.spend(1)?;
        match token {
            Token::StartTag(tag) => {
                let element = html_element(&tag);
                let name = element.name.as_str();
                let is_void = tag.self_closing || VOID_TAGS.contains(&name);
                if let Some((_, ended)) = IMPLIED_ENDS.iter().find(|(by, _)| by.contains(&name)) {
                    close_innermost(&mut tree, ended);
                }
                tree.open(element)?;
                if is_void {
                    tree.close();
                }
            }
            Token::EndTag(tag) => close_innermost(&mut tree, &[&text_of(&tag.name)]),
            Token::String(text) => tree.text(&text_of(&text)),
            _ => {}
        }
    }
    Ok(tree.finish())
}

fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn html_element(tag: &StartTag<()>) -> Element {
    let attributes = tag.attributes.iter().map(|(key, value)| (text_of(key), text_of(value)));
    Element { name: text_of(&tag.name), attributes: attributes.collect(), children: Vec::new() }
}

/// Closes the innermost element with one of these names, but none outside the current table.
fn close_innermost(tree: &mut TreeBuilder, names: &[&str]) {
    let is_named = |element: &Element| names.contains(&element.name.as_str());
    let open = tree.open_elements();
    let depth = open.iter().rposition(|element| is_named(element) || element.name == "table");
    if let Some(depth) = depth.filter(|&depth| is_named(&open[depth])) {
        tree.close_to(depth);
    }
}

/// Returns the file in a `data:` address.
fn inline_picture(address: &str) -> Option<Arc<[u8]>> {
    decode_base64(address.strip_prefix("data:")?.split_once(";base64,")?.1)
}

fn decode_base64(text: &str) -> Option<Arc<[u8]>> {
    let compact: String = text.split_whitespace().collect();
    BASE64_STANDARD.decode(compact).ok().map(Arc::from)
}

fn html_role(element: &Element) -> Role {
    // Canvas shows a formula as a picture, and keeps its LaTeX here.
    if let Some(latex) = element.attribute("data-equation-content") {
        return Role::Text(latex.to_owned());
    }
    let span = |attribute| element.number(attribute).unwrap_or(1);
    match element.name.as_str() {
        "title" | "script" | "style" | "template" | "noscript" | "dialog" => Role::Hidden,
        "br" | "hr" => Role::LineBreak,
        "p" => Role::Paragraph,
        "div" | "li" | "ul" | "ol" | "dt" | "dd" | "blockquote" | "center" | "caption"
        | "figure" | "figcaption" | "pre" | "textarea" | "section" | "article" => Role::Division,
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
            Role::Heading(element.name[1..].parse().unwrap_or(1))
        }
        "table" => Role::Table(None),
        "col" => Role::Columns(span("span")),
        "tr" => Role::Row { repeats: 1, first_column: 0 },
        "td" | "th" => {
            let (columns, rows) = (span("colspan"), span("rowspan"));
            Role::Cell(CellShape { columns, rows, ..CellShape::SINGLE })
        }
        "img" => {
            let file = element.attribute("src").and_then(inline_picture);
            Role::Figure(FigureKind::Picture, file)
        }
        "svg" | "canvas" | "iframe" | "object" | "embed" | "video" => {
            Role::Figure(FigureKind::Drawing, None)
        }
        _ => math_role(element),
    }
}

/// Reads a notebook's saved output. Its code is never read as an answer.
pub fn read_notebook(json: &str) -> Result<Document> {
    Limit::PartBytes.check(json.len())?;
    Work::UnpackedByte.spend(json.len())?;
    // An object takes the memory of several elements.
    Work::Element.spend(json.matches([',', '[']).count() / 4 + 8 * json.matches('{').count())?;
    let notebook: Value = serde_json::from_str(json).map_err(damaged)?;
    let cells = notebook["cells"].as_array().ok_or(DocumentError::Damaged)?;
    let has_output = cells.iter().any(|cell| !outputs(cell).is_empty());
    let mut writer = Writer::default();
    for (cell, number) in cells.iter().zip(1..) {
        let blocks = if cell["cell_type"] == "markdown" {
            markdown_blocks(cell, has_output)?
        } else {
            output_blocks(cell)
        };
        writer.blocks(&blocks, Some(&Location::NotebookCell(number)))?;
        writer.push_gap()?;
    }
    Ok(writer.document)
}

/// A notebook saves a text as a string, or as a list of its lines.
fn joined(text: &Value) -> String {
    match text {
        Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
        _ => text.as_str().unwrap_or_default().to_owned(),
    }
}

fn outputs(cell: &Value) -> &[Value] {
    cell["outputs"].as_array().map_or(&[], Vec::as_slice)
}

/// Prose often quotes the assignment's sample, so a notebook with output keeps only its headings.
fn markdown_blocks(cell: &Value, only_headings: bool) -> Result<Vec<Block>> {
    let mut source = joined(&cell["source"]);
    if source.contains("</") || source.contains("<!--") {
        source = read_html(&format!("<pre>{source}"))?.text;
    }
    let kept = source.lines().filter(|line| !only_headings || line.starts_with('#'));
    let mut blocks: Vec<Block> = kept.map(|line| Block::Line(line.to_owned())).collect();
    let attachments = cell["attachments"].as_object().into_iter().flat_map(|all| all.values());
    blocks.extend(attachments.filter_map(picture));
    Ok(blocks)
}

fn output_blocks(cell: &Value) -> Vec<Block> {
    let (mut blocks, mut text) = (Vec::new(), String::new());
    for output in outputs(cell) {
        if let Some(picture) = picture(&output["data"]) {
            blocks.push(picture);
        } else if output["name"] == "stdout" {
            // One line may be saved in several pieces.
            text += &joined(&output["text"]);
        } else if let Some(value) = output["data"].get("text/plain") {
            text += &format!("\n{}\n", joined(value));
        }
    }
    blocks.extend(lines_of(&text).take(Limit::Elements.most() + 1));
    blocks
}

fn picture(formats: &Value) -> Option<Block> {
    let (_, data) = formats.as_object()?.iter().find(|(format, _)| format.starts_with("image/"))?;
    Some(Block::Figure(FigureKind::Picture, decode_base64(&joined(data))))
}
