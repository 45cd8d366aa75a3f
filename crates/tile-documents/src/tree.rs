//! A tree of elements of bounded size and depth, for XML and HTML alike, and the zip [`Package`]
//! that holds an office file's XML parts and pictures.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::Arc;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use tile_core::guard::{
    DocumentError, Limit, LimitedReader, PACKAGE_LIST_BYTES, Result, Work, damaged, open_archive,
};
use zip::ZipArchive;
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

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

impl Element {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn number(&self, attribute: &str) -> Option<usize> {
        self.attribute(attribute)?.trim().parse::<u32>().ok().map(|number| number as usize)
    }

    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.children.iter().filter_map(|child| match child {
            Content::Element(element) => Some(element),
            Content::Text(_) => None,
        })
    }

    pub fn child(&self, name: &str) -> Option<&Element> {
        self.elements().find(|child| child.name == name)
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

/// Returns the root element. Entities that the file itself defines are never expanded.
fn parse_xml(xml: &str) -> Result<Element> {
    let mut reader = Reader::from_str(xml);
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

/// The zip archive that holds the parts of a Word, Excel or OpenDocument file.
pub struct Package<'a> {
    archive: ZipArchive<LimitedReader<Cursor<&'a [u8]>>>,
    unpacked_bytes: usize,
    /// A picture that is shown many times is unpacked once.
    pictures: HashMap<String, Arc<[u8]>>,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Package<'a>> {
        let mut file = Cursor::new(bytes);
        let entries = ZipIterable::try_new(&mut file, Default::default()).map_or(0, |it| it.len());
        let archive = open_archive(file, entries, PACKAGE_LIST_BYTES, ZipArchive::new);
        let archive = archive.ok_or(DocumentError::PastLimit(Limit::Work))?.map_err(damaged)?;
        Ok(Package { archive, unpacked_bytes: 0, pictures: HashMap::new() })
    }

    pub fn has(&self, name: &str) -> bool {
        self.archive.index_for_name(name).is_some()
    }

    /// The names of all files.
    pub fn names(&self) -> Vec<String> {
        let names = self.archive.file_names().flatten().map(String::from);
        names.filter(|name| !name.ends_with('/')).collect()
    }

    pub fn text(&mut self, name: &str) -> Result<String> {
        let bytes = self.unpack(name, Limit::PartBytes)?;
        Work::UnpackedByte.spend(bytes.len())?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }

    pub fn xml(&mut self, name: &str) -> Result<Element> {
        parse_xml(&self.text(name)?)
    }

    /// Returns a picture's file, unless the document only links to it.
    pub fn picture(&mut self, name: &str) -> Result<Option<Arc<[u8]>>> {
        if self.has(name) && !self.pictures.contains_key(name) {
            let bytes = self.unpack(name, Limit::UnpackedBytes)?;
            self.pictures.insert(name.to_owned(), bytes.into());
        }
        Ok(self.pictures.get(name).cloned())
    }

    fn unpack(&mut self, name: &str, limit: Limit) -> Result<Vec<u8>> {
        let part = self.archive.by_name(name).map_err(|error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => DocumentError::Encrypted,
            _ => DocumentError::Damaged,
        })?;
        let (stated, packed, mut bytes) = (part.size(), part.compressed_size(), Vec::new());
        self.unpacked_bytes += limit.unpack(part, stated, packed, &mut bytes)?;
        Limit::UnpackedBytes.check(self.unpacked_bytes)?;
        Ok(bytes)
    }
}
