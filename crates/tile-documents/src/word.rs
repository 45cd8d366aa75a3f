//! Word's files.

use std::collections::HashMap;
use std::iter;

use tile_core::archive::Package;
use tile_core::document::{Document, FigureKind};
use tile_core::guard::Result;

use super::css::{Properties, declarations};
use super::floats::{Place, aligned, is_cover};
use super::look::{Look, MIN_SIZE, WHITE, points, rgb};
use super::tree::{Element, MAX_STYLE_DEPTH, linked_parts, optional_part, xml_part};
use super::walk::{CellShape, Format, Role, RoleAndPlace, read_tree};

/// The attributes for the alignment and the offset, across and then down.
const TABLE_PLACE: [[&str; 2]; 2] = [["tblpXSpec", "tblpX"], ["tblpYSpec", "tblpY"]];
const FRAME_PLACE: [[&str; 2]; 2] = [["xAlign", "x"], ["yAlign", "y"]];
const UNITS_PER_POINT: f64 = 12_700.0;

struct WordFile<'a> {
    package: Package<'a>,
    /// The parts that the text refers to, by id.
    targets: HashMap<String, String>,
    /// By id. The default style of each type is also here, under the type's name in brackets.
    styles: HashMap<String, &'a Element>,
}

/// Reads a `.docx` file.
pub fn read_word(bytes: &[u8]) -> Result<Document> {
    let mut package = Package::open(bytes)?;
    // Word on the web uses the second name.
    let names = ["word/document.xml", "word/document2.xml"];
    let main = names[usize::from(package.has(names[1]))];
    let root = xml_part(&mut package, main)?;
    let targets = linked_parts(&mut package, main)?;
    let style_part = optional_part(&mut package, "word/styles.xml")?;
    let defaults = style_part.find("rPrDefault").map(|defaults| ("(text)".to_owned(), defaults));
    let mut styles = HashMap::from_iter(defaults);
    for style in style_part.elements() {
        styles.extend(style.attribute("styleId").map(|id| (id.to_owned(), style)));
        if style.has_flag("default") {
            styles.extend(style.attribute("type").map(|kind| (format!("({kind})"), style)));
        }
    }
    read_tree(&root, WordFile { package, targets, styles })
}

/// The groups of properties are among an element's first children.
fn properties(element: &Element) -> impl Iterator<Item = &Element> {
    let is_group = |it: &&Element| it.name.ends_with("Pr") && it.name != "sdtPr";
    element.elements().take(24).filter(is_group).flat_map(Element::elements)
}

fn property<'a>(element: &'a Element, name: &str) -> Option<&'a Element> {
    properties(element).find(|property| property.name == name)
}

fn value<'a>(element: &'a Element, name: &str) -> Option<&'a str> {
    property(element, name)?.attribute("val")
}

fn symbol(element: &Element) -> String {
    let code = element.attribute("char").and_then(|code| u32::from_str_radix(code, 16).ok());
    code.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER).to_string()
}

/// Sets the properties of a style, a table, a cell, a paragraph, a run or a part of a formula.
fn apply(owner: &Element, look: &mut Look) {
    // A run may turn one kind of line on and the other off.
    let lines = properties(owner).filter(|it| it.name.contains("strike")).map(Element::is_on);
    look.is_struck = lines.reduce(|a, b| a || b).unwrap_or(look.is_struck);
    for property in properties(owner) {
        let get = |attribute| property.attribute(attribute).unwrap_or("auto");
        match (property.name.as_str(), get("val")) {
            ("vanish", _) => look.is_hidden = property.is_on(),
            ("show", _) => look.is_hidden |= !property.is_on(),
            ("bidi" | "bidiVisual", _) => look.is_right_to_left = property.is_on(),
            ("sz", halves) => look.is_tiny = points(halves).is_some_and(|it| it / 2.0 < MIN_SIZE),
            ("color", colour) => look.ink = rgb(colour),
            ("rFonts", _) if get("ascii") != "auto" => look.set_font(get("ascii")),
            ("shd", "auto" | "clear") => look.set_paper(get("fill")),
            ("shd", pattern) if pattern != "nil" => look.paper = None,
            ("textFill", _) => look.is_unclear |= property.child("noFill").is_some(),
            // The other diagonal often divides the corner of a table's headings.
            ("tcBorders", _) => {
                look.is_unclear |= property.child("tr2bl").is_some_and(Element::is_on)
            }
            // Programs differ on whether a hidden row shows.
            ("hidden", _) => look.is_unclear |= property.is_on(),
            _ => {}
        }
    }
    // This lies over the shading, which is stored after it.
    value(owner, "highlight").into_iter().for_each(|colour| look.set_paper(colour));
}

impl<'a> WordFile<'a> {
    /// Returns the style of a run, a paragraph or a table, and then the styles that it is based on.
    fn styles_of(&self, element: &Element) -> Vec<&'a Element> {
        let id = match element.name.as_str() {
            "p" => value(element, "pStyle").unwrap_or("(paragraph)"),
            "tbl" => value(element, "tblStyle").unwrap_or("(table)"),
            "r" => value(element, "rStyle").unwrap_or("(character)"),
            "document" | "txbxContent" => "(text)",
            _ => return Vec::new(),
        };
        let base = |style: &&Element| self.styles.get(style.value_of("basedOn", "val")?).copied();
        iter::successors(self.styles.get(id).copied(), base).take(MAX_STYLE_DEPTH).collect()
    }

    fn figure(&mut self, element: &Element) -> Result<Role> {
        let picture = element.find("blip").or_else(|| element.find("imagedata"));
        let id =
            picture.and_then(|it| ["embed", "link", "id"].iter().find_map(|id| it.attribute(id)));
        Ok(match id.and_then(|id| self.targets.get(id)) {
            Some(part) => Role::Figure(FigureKind::Picture, self.package.picture(part)?),
            None => Role::Figure(FigureKind::Drawing, None),
        })
    }
}

fn restyle(node: &Element, parent: &Element, styles: &[&Element], look: &mut Look) {
    match node.name.as_str() {
        "document" => look.set_paper(node.value_of("background", "color").unwrap_or("auto")),
        "sym" => look.set_font(node.attribute("font").unwrap_or_default()),
        "p" | "tbl" => look.is_right_to_left = false,
        "drawing" | "pict" => {
            let fill = node.find("spPr").and_then(|it| it.child("solidFill")?.elements().next());
            let colour =
                fill.filter(|it| it.children.is_empty()).and_then(|it| it.attribute("val"));
            let is_white = matches!(colour, Some("lt1" | "bg1" | "FFFFFF"));
            (look.is_struck, look.ink, look.paper) = (false, None, is_white.then_some(WHITE));
        }
        _ => {}
    }
    // In Word, a second style that strikes or hides text shows it again. Other programs differ.
    let is_switch = |it: &Element| matches!(&*it.name, "strike" | "vanish");
    let is_toggled = look.is_removed() && styles.iter().any(|it| properties(it).any(is_switch));
    styles.iter().rev().for_each(|style| apply(style, look));
    if is_toggled {
        (look.is_struck, look.is_hidden, look.is_unclear) = (false, false, true);
    }
    // These apply only to some of a table's cells, such as those of the first row.
    for part in styles.iter().flat_map(|it| it.elements()).filter(|it| it.name == "tblStylePr") {
        look.allow_for(|look| apply(part, look));
    }
    apply(node, look);
    look.is_hidden |= matches!(parent.name.as_str(), "del" | "moveFrom");
    // Programs differ on whether a style can turn a table round.
    look.is_unclear |=
        node.name == "tbl" && look.is_right_to_left && property(node, "bidiVisual").is_none();
}

impl Format for WordFile<'_> {
    const SHOWS_BARE_TEXT: bool = false;

    fn describe(
        &mut self,
        node: &Element,
        parent: &Element,
        look: &mut Look,
    ) -> Result<RoleAndPlace> {
        let styles = self.styles_of(node);
        restyle(node, parent, &styles, look);
        let number = |name| property(node, name).and_then(|it| it.number("val")).unwrap_or(0);
        let sign = |name, usual: &str| value(node, name).unwrap_or(usual).to_owned();
        let style_names = styles.iter().filter_map(|style| style.value_of("name", "val"));
        let is_in_choice = |name| parent.child("Choice").is_some_and(|it| it.find(name).is_some());
        let is_deleted = || properties(node).any(|it| matches!(&*it.name, "del" | "cellDel"));
        let role = match node.name.as_str() {
            "t" | "delText" => Role::Text(node.text()),
            "tab" | "ptab" => Role::Text("\t".to_owned()),
            "noBreakHyphen" => Role::Text("-".to_owned()),
            "sym" => Role::Text(symbol(node)),
            "br" | "cr" => Role::LineBreak,
            // This repeats the choice for older programs. An emoji is text only here.
            "Fallback" if is_in_choice("t") || is_in_choice("drawing") => Role::Hidden,
            // The ids of styles differ with Word's language, and their names do not.
            "p" => Role::of_paragraph(style_names.chain(value(node, "pStyle"))),
            "tbl" | "m" => Role::Table(None),
            "tr" | "tc" if is_deleted() => Role::Hidden,
            "tr" | "mr" => Role::Row { repeats: 1, first_column: number("gridBefore") },
            "tc" => Role::Cell(CellShape { columns: number("gridSpan"), ..CellShape::SINGLE }),
            "e" if parent.name == "mr" => Role::Cell(CellShape::SINGLE),
            "e" | "oMath" if matches!(parent.name.as_str(), "eqArr" | "oMathPara") => {
                Role::Division
            }
            // Brackets round several rows are left out, as they would be lines of their own.
            "d" if node.find("m").or(node.find("eqArr")).is_some() => Role::Inline,
            "d" => Role::Joined([sign("begChr", "("), sign("sepChr", "|"), sign("endChr", ")")]),
            "f" => Role::between("/"),
            "sSub" | "sSubSup" => Role::between("_"),
            "sSup" => Role::between("^"),
            "limUpp" | "limLow" => Role::between(" "),
            "groupChr" => Role::Joined([format!(" {} ", sign("chr", "")), "".into(), " ".into()]),
            "drawing" | "pict" | "object" | "contentPart" | "altChunk" => self.figure(node)?,
            name if name.ends_with("Pr") => Role::Hidden,
            _ => Role::Inline,
        };
        Ok((role, place_of(node, parent)))
    }
}

fn place_of(node: &Element, parent: &Element) -> Option<Place> {
    match node.name.as_str() {
        "tbl" => place_in_twips(property(node, "tblpPr")?, TABLE_PLACE),
        "p" => place_in_twips(property(node, "framePr")?, FRAME_PLACE),
        "drawing" => node.child("anchor").map(place_of_anchor),
        "pict" => node.elements().find_map(place_of_old_shape),
        // One shape of a group.
        "wsp" if parent.name != "graphicData" => {
            let corner = node.find("off")?;
            Some(Place::new(["x", "y"].map(|axis| in_points(corner.attribute(axis))), None, None))
        }
        _ => None,
    }
}

fn place_in_twips(position: &Element, names: [[&str; 2]; 2]) -> Option<Place> {
    let get = |name| position.attribute(name);
    let corner =
        names.map(|[side, twips]| aligned(get(side)).or_else(|| Some(points(get(twips)?)? / 20.0)));
    let place = Place::new(corner, get("vertAnchor").or(get("vAnchor")), None);
    // A large first letter stays with its word.
    matches!(get("dropCap"), None | Some("none")).then_some(place)
}

fn in_points(units: Option<&str>) -> Option<f64> {
    Some(units?.trim().parse::<f64>().ok()? / UNITS_PER_POINT)
}

fn place_of_anchor(anchor: &Element) -> Place {
    let corner = ["positionH", "positionV"].map(|axis| {
        let get = |name| Some(anchor.child(axis)?.child(name)?.text());
        aligned(get("align").as_deref()).or(in_points(get("posOffset").as_deref()))
    });
    let size = ["cx", "cy"].map(|name| in_points(anchor.value_of("extent", name)).unwrap_or(0.0));
    // A line strikes out text from behind too.
    let is_behind = anchor.has_flag("behindDoc") && anchor.find("cNvCnPr").is_none();
    let covers = anchor.child("wrapNone").is_some() && !is_behind && is_cover(anchor);
    Place::new(corner, anchor.value_of("positionV", "relativeFrom"), covers.then_some(size))
}

/// Reads the place of a shape in VML, as Word 2007 and some other programs write it.
fn place_of_old_shape(shape: &Element) -> Option<Place> {
    let style: Properties = declarations(shape.attribute("style")?).collect();
    let get = |name: &str| style.get(name).map(String::as_str);
    get("position").filter(|&position| position == "absolute")?;
    let x = aligned(get("mso-position-horizontal")).or(get("margin-left").and_then(points));
    let y = aligned(get("mso-position-vertical")).or(get("margin-top").and_then(points));
    let size = ["width", "height"].map(|name| get(name).and_then(points).unwrap_or(0.0));
    let is_line = shape.name == "line" || shape.attribute("connectortype").is_some();
    let is_clear = shape.attribute("filled") == Some("f")
        || get("z-index").is_some_and(|it| it.starts_with('-'));
    let leaves_text =
        shape.value_of("stroke", "endarrow").is_some() || shape.child("imagedata").is_some();
    let cover = ((is_line || !is_clear) && !leaves_text).then_some(size);
    Some(Place::new([x, y], get("mso-position-vertical-relative"), cover))
}
