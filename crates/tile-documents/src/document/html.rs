//! HTML, as the platforms' text boxes and word processors save it.

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::blocks::render;
use super::error::{DocumentError, Limit, Work};
use super::model::{Document, FigureKind};
use super::tree::{Element, TreeBuilder};
use super::walk::{CellShape, ElementRole, Vocabulary, blocks_of, math_role};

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

pub fn read(html: &str) -> Result<Document, DocumentError> {
    render(&blocks_of(&parse(html)?, HtmlVocabulary)?)
}

fn parse(html: &str) -> Result<Element, DocumentError> {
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

/// The file in a `data:` address.
fn inline_picture(address: &str) -> Option<Arc<[u8]>> {
    decode_base64(address.strip_prefix("data:")?.split_once(";base64,")?.1)
}

pub fn decode_base64(text: &str) -> Option<Arc<[u8]>> {
    let compact: String = text.split_whitespace().collect();
    BASE64_STANDARD.decode(compact).ok().map(Arc::from)
}

struct HtmlVocabulary;

impl Vocabulary for HtmlVocabulary {
    const HAS_BARE_TEXT: bool = true;

    fn role(&mut self, element: &Element, _parent: &Element) -> Result<ElementRole, DocumentError> {
        let style = element.attribute("style").unwrap_or_default().replace(' ', "").to_lowercase();
        let is_hidden = element.attribute("hidden").is_some() || style.contains("display:none");
        if is_hidden || style.contains("line-through") {
            return Ok(ElementRole::Hidden);
        }
        // Canvas shows a formula as a picture, and keeps its LaTeX here.
        if let Some(latex) = element.attribute("data-equation-content") {
            return Ok(ElementRole::Text(latex.to_owned()));
        }
        let span = |attribute| element.number(attribute).unwrap_or(1);
        Ok(match element.name.as_str() {
            "title" | "script" | "style" | "template" | "noscript" => ElementRole::Hidden,
            "s" | "strike" | "del" => ElementRole::Hidden,
            "br" | "hr" => ElementRole::LineBreak,
            "pre" | "textarea" => ElementRole::Preformatted,
            "p" | "div" if style.contains("white-space:pre") => ElementRole::Preformatted,
            "p" => ElementRole::Paragraph,
            "div" | "li" | "ul" | "ol" | "dt" | "dd" | "blockquote" | "center" | "caption"
            | "figure" | "figcaption" | "section" | "article" => ElementRole::Division,
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
                ElementRole::Heading(element.name[1..].parse().unwrap_or(1))
            }
            "table" => ElementRole::Table { sheet: None },
            "tr" => ElementRole::Row { repeats: 1, first_column: 0 },
            "td" | "th" => {
                let (columns, rows) = (span("colspan"), span("rowspan"));
                ElementRole::Cell(CellShape { columns, rows, repeats: 1 })
            }
            "img" => {
                let file = element.attribute("src").and_then(inline_picture);
                ElementRole::Figure(FigureKind::Picture, file)
            }
            "svg" | "canvas" | "iframe" | "object" | "embed" | "video" => {
                ElementRole::Figure(FigureKind::Drawing, None)
            }
            _ => math_role(element),
        })
    }
}
