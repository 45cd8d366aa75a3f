//! A tree of elements of bounded size and depth, for XML and HTML alike.

use std::collections::HashMap;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use tile_core::archive::Package;
use tile_core::guard::{DocumentError, Limit, Result, Work, damaged, spend};

/// Styles may be based on each other in a circle.
pub const MAX_STYLE_DEPTH: usize = 20;

/// Names have no namespace prefix.
#[derive(Debug, Default)]
pub struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Content>,
}

#[derive(Debug)]
pub enum Content {
    Element(Element),
    Text(String),
}

/// One style may be searched for every word, so each search counts as work.
impl Element {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(key, _)| key == name);
        spend((self.attributes.len() + found.map_or(0, |(_, value)| value.len())) as u64);
        found.map(|(_, value)| value.as_str())
    }

    /// Whether a switch or a border of Word or Excel is on.
    pub fn is_on(&self) -> bool {
        !matches!(self.attribute("val"), Some("0" | "false" | "off" | "nil" | "none"))
    }

    /// Whether an attribute that is a switch is on.
    pub fn has_flag(&self, attribute: &str) -> bool {
        matches!(self.attribute(attribute), Some("1" | "true" | "on"))
    }

    pub fn number(&self, attribute: &str) -> Option<usize> {
        self.attribute(attribute)?.trim().parse::<u32>().ok().map(|number| number as usize)
    }

    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.children.iter().take_while(|_| Work::Step.spend(2).is_ok()).filter_map(|child| {
            match child {
                Content::Element(element) => Some(element),
                Content::Text(_) => None,
            }
        })
    }

    pub fn child(&self, name: &str) -> Option<&Element> {
        self.elements().find(|child| child.name == name)
    }

    pub fn children_of(&self, child: &str) -> impl Iterator<Item = &Element> {
        self.child(child).into_iter().flat_map(Element::elements)
    }

    /// Returns an attribute of a child.
    pub fn value_of(&self, child: &str, attribute: &str) -> Option<&str> {
        self.child(child)?.attribute(attribute)
    }

    /// Returns the first element with this name, at any depth.
    pub fn find(&self, name: &str) -> Option<&Element> {
        self.elements().find_map(|it| if it.name == name { Some(it) } else { it.find(name) })
    }

    /// The text directly inside the element.
    pub fn text(&self) -> String {
        let texts = self.children.iter().filter_map(|child| match child {
            Content::Element(_) => None,
            Content::Text(text) => Some(text.as_str()),
        });
        texts.collect()
    }
}

#[derive(Default)]
pub struct TreeBuilder {
    root: Element,
    /// The outermost first.
    open: Vec<Element>,
    count: usize,
}

impl TreeBuilder {
    pub fn open(&mut self, element: Element) -> Result<()> {
        Work::Element.spend(1)?;
        self.open.push(element);
        self.count += 1;
        Limit::Elements.check(self.count)?;
        Limit::Nesting.check(self.open.len())
    }

    pub fn open_elements(&self) -> &[Element] {
        &self.open
    }

    pub fn close(&mut self) {
        if let Some(element) = self.open.pop() {
            self.innermost().children.push(Content::Element(element));
        }
    }

    /// Closes elements until `depth` of them are open.
    pub fn close_to(&mut self, depth: usize) {
        while self.open.len() > depth {
            self.close();
        }
    }

    pub fn text(&mut self, text: &str) {
        let children = &mut self.innermost().children;
        match children.last_mut() {
            Some(Content::Text(before)) => before.push_str(text),
            _ => children.push(Content::Text(text.to_owned())),
        }
    }

    /// Returns a nameless element that holds everything.
    pub fn finish(mut self) -> Element {
        self.close_to(0);
        self.root
    }

    fn innermost(&mut self) -> &mut Element {
        self.open.last_mut().unwrap_or(&mut self.root)
    }
}

/// Returns one part of an office file as text.
pub fn text_part(package: &mut Package<'_>, name: &str) -> Result<String> {
    let mut bytes = Vec::new();
    Work::UnpackedByte.spend(package.unpack(name, Limit::PartBytes, &mut bytes)?)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Returns the root element of one part. Entities that the file itself defines are never expanded.
pub fn xml_part(package: &mut Package<'_>, name: &str) -> Result<Element> {
    let xml = text_part(package, name)?;
    let mut reader = Reader::from_str(&xml);
    reader.config_mut().expand_empty_elements = true;
    let mut tree = TreeBuilder::default();
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => tree.open(xml_element(&tag)?)?,
            Event::End(_) => tree.close(),
            Event::Text(text) => tree.text(&text),
            Event::CData(text) => tree.text(&text),
            Event::GeneralRef(name) => {
                let entity = format!("&{};", &*name);
                let text = quick_xml::escape::unescape(&entity);
                tree.text(&text.map_err(damaged)?);
            }
            Event::Eof if tree.open.is_empty() => break,
            Event::Eof => return Err(DocumentError::Damaged),
            _ => {}
        }
    }
    let root = tree.finish().children.into_iter().find_map(|child| match child {
        Content::Element(element) => Some(element),
        Content::Text(_) => None,
    });
    root.ok_or(DocumentError::Damaged)
}

/// As [`xml_part`], but a missing part is an empty element.
pub fn optional_part(package: &mut Package<'_>, name: &str) -> Result<Element> {
    if package.has(name) { xml_part(package, name) } else { Ok(Element::default()) }
}

/// Returns the names of the parts that a part of Word or Excel refers to, by id.
pub fn linked_parts(package: &mut Package<'_>, part: &str) -> Result<HashMap<String, String>> {
    let (folder, file) = part.rsplit_once('/').unwrap_or_default();
    let above = folder.rsplit_once('/').map_or("/".to_owned(), |(above, _)| format!("/{above}/"));
    let link = |relationship: &Element| {
        let path = relationship.attribute("Target")?.replacen("../", &above, 1);
        let name = path.strip_prefix('/').map_or_else(|| format!("{folder}/{path}"), str::to_owned);
        Some((relationship.attribute("Id")?.to_owned(), name))
    };
    let links = optional_part(package, &format!("{folder}/_rels/{file}.rels"))?;
    Ok(links.elements().filter_map(link).collect())
}

fn xml_element(tag: &BytesStart) -> Result<Element> {
    let mut attributes = Vec::new();
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(damaged)?;
        Work::Element.spend(1)?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(damaged)?;
        attributes.push((attribute.key.local_name().as_ref().to_owned(), value.into_owned()));
    }
    Ok(Element { name: tag.local_name().as_ref().to_owned(), attributes, children: Vec::new() })
}
