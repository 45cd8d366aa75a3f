//! Patterns that take a path apart: the platforms' own, and a teacher's such as `{id}-{name}/**`.

use std::collections::{BTreeMap, BTreeSet};

use regex_lite::Regex;

use super::label::{EntryLabel, EntryLabels, EntryRole};
use super::tree::PathNode;
use crate::intake::download::person::Person;
use crate::intake::download::remark::IdentityDoubt;

const FIELDS: [&str; 4] = ["id", "name", "group", "file"];
/// What `{id}` matches. The first of these that fits a name is taken.
const ID_FORMS: [&str; 3] = [r"\d+", "[A-Za-z0-9]+", ".+"];

type CapturedFields = BTreeMap<String, String>;

/// A rule of `platforms.yaml`.
pub struct NamingRule {
    path: PathPattern,
    role: EntryRole,
}

#[derive(Clone, Debug)]
struct PathPattern {
    levels: Vec<Regex>,
    last: LastLevel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LastLevel {
    Anything,
    Folder,
    /// A folder, or a file whose name matches without its ending.
    FolderOrStem,
}

fn whole_match(expression: &str) -> Result<Regex, regex_lite::Error> {
    Regex::new(&format!("^(?:{expression})$"))
}

impl NamingRule {
    pub fn new(path: &str, role: EntryRole) -> NamingRule {
        let last = if path.ends_with('/') { LastLevel::Folder } else { LastLevel::Anything };
        let levels = path.split_terminator('/').map(whole_match).collect::<Result<_, _>>();
        let levels = levels.expect("the built-in rule is valid");
        NamingRule { path: PathPattern { levels, last }, role }
    }

    pub fn apply<'a>(&self, nodes: &[PathNode<'a>], labels: &mut EntryLabels<'a>) {
        self.path.visit(nodes, 0, &CapturedFields::new(), &mut |node, fields| {
            labels.add(node, EntryLabel { role: self.role, ..label_of(node, fields) });
        });
    }
}

impl PathPattern {
    /// Calls `on_match` for each file or folder that the whole pattern matches.
    fn visit<'a>(
        &self,
        nodes: &[PathNode<'a>],
        depth: usize,
        fields_above: &CapturedFields,
        on_match: &mut dyn FnMut(&PathNode<'a>, &CapturedFields),
    ) {
        let (regex, is_last) = (&self.levels[depth], depth + 1 == self.levels.len());
        for node in nodes {
            let text = match self.last {
                _ if node.is_folder => node.name,
                LastLevel::Anything if is_last => node.name,
                LastLevel::FolderOrStem if is_last => node.stem(),
                _ => continue,
            };
            let Some(captures) = regex.captures(text) else { continue };
            if captures.name("id").is_some_and(|id| splits_a_number(text, id.start())) {
                continue;
            }
            let mut fields = fields_above.clone();
            for name in regex.capture_names().flatten() {
                if let Some(value) = captures.name(name) {
                    fields.insert(name.to_owned(), value.as_str().to_owned());
                }
            }
            if is_last {
                on_match(node, &fields);
            } else {
                self.visit(&node.children(), depth + 1, &fields, on_match);
            }
        }
    }
}

/// Whether there are digits on both sides of this place.
fn splits_a_number(text: &str, at: usize) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    text[..at].ends_with(is_digit) && text[at..].starts_with(is_digit)
}

fn label_of(node: &PathNode<'_>, fields: &CapturedFields) -> EntryLabel {
    let field = |name| {
        fields.get(name).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
    };
    let name = field("name").or_else(|| field("id")).unwrap_or_default();
    let logins = field("login").map_or_else(Vec::new, |login| {
        possible_logins(&format!("{}_{login}", field("spill").unwrap_or_default()))
    });
    let own_name = if node.is_folder { "" } else { node.name };
    EntryLabel {
        source: node.name.to_owned(),
        person: Person { name, id: field("id"), logins },
        group: field("group"),
        late: field("late").is_some(),
        attempt: field("attempt").unwrap_or_default(),
        file: field("file").unwrap_or_else(|| own_name.to_owned()),
        ..EntryLabel::default()
    }
}

/// What follows each underscore, from the longest, since a login may have underscores itself.
pub fn possible_logins(text: &str) -> Vec<String> {
    text.match_indices('_').map(|(at, _)| text[at + 1..].to_owned()).collect()
}

/// A teacher's own way of naming submissions.
#[derive(Clone, Debug)]
pub struct LayoutPattern {
    pub text: String,
    /// How many folders the pattern passes before its first field, as `*/{name}/**` passes one.
    pub outer_folders: usize,
    /// For each form of id, the pattern whose fields take the least that they can, and the one
    /// whose fields take the most. A name on which the two differ can be read in two ways.
    readings: Vec<[PathPattern; 2]>,
}

impl LayoutPattern {
    pub fn parse(text: &str) -> Result<LayoutPattern, String> {
        let path = text.trim().replace('\\', "/");
        let path = path.trim_start_matches("./").trim_start_matches("**/");
        let folder = ["/**", "/*", "/"].iter().find_map(|ending| path.strip_suffix(ending));
        let last = if folder.is_some() { LastLevel::FolderOrStem } else { LastLevel::Anything };
        let path = folder.unwrap_or(path);
        if path.contains("**") {
            return Err("`**` can only end a pattern; write `*` for each folder's name".into());
        } else if let Some(field) = FIELDS.iter().find(|field| occurrences(path, field) > 1) {
            return Err(format!("`{{{field}}}` is there twice; write `*` for one of them"));
        } else if path.contains("{file}") && !path.ends_with("{file}") {
            return Err("`{file}` can only end a pattern".into());
        }
        let compile = |id_form, repeat| {
            let levels = path.split('/').map(|level| level_regex(level, id_form, repeat));
            Ok::<_, String>(PathPattern { levels: levels.collect::<Result<_, _>>()?, last })
        };
        let readings = ID_FORMS.iter().map(|form| Ok([compile(form, "?")?, compile(form, "")?]));
        let readings = readings.collect::<Result<_, String>>()?;
        if ["id", "name", "group"].iter().all(|field| occurrences(path, field) == 0) {
            return Err("a pattern needs `{id}`, `{name}` or `{group}`".into());
        }
        let outer_folders = path.split('/').take_while(|level| !level.contains('{')).count();
        Ok(LayoutPattern { text: text.to_owned(), outer_folders, readings })
    }

    pub fn labels<'a>(&self, nodes: &[PathNode<'a>]) -> EntryLabels<'a> {
        let mut labels = EntryLabels::default();
        for [least, most] in &self.readings {
            let mut other_readings = BTreeMap::new();
            most.visit(nodes, 0, &CapturedFields::new(), &mut |node, fields| {
                other_readings.insert(node.entries[0].index, label_of(node, fields));
            });
            least.visit(nodes, 0, &CapturedFields::new(), &mut |node, fields| {
                let mut label = label_of(node, fields);
                let other = other_readings.get(&node.entries[0].index);
                if other.is_some_and(|other| is_another_student(&label, other)) {
                    // It stands alone, so that it is merged with nobody's work.
                    label.person = Person::named(node.stem());
                    label.doubt = Some(IdentityDoubt::TwoReadings(node.name.to_owned()));
                }
                labels.add(node, label);
            });
        }
        self.doubt_namesakes(nodes, &mut labels);
        labels
    }

    /// Two sections may each have an `ann` or a `Team 1`. Only an id shows that they are the same.
    fn doubt_namesakes(&self, nodes: &[PathNode<'_>], labels: &mut EntryLabels<'_>) {
        let mut places: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for node in nodes {
            for entry in &node.entries {
                let Some(labelled) = labels.0.get(&entry.index) else { continue };
                if let (name, None) = labelled.label.owner() {
                    let path = [node.name].into_iter().chain(entry.below.split('/'));
                    let place = Vec::from_iter(path.take(self.outer_folders).chain([name]));
                    places.entry(name.to_owned()).or_default().insert(place.join("/"));
                }
            }
        }
        places.retain(|_, places| places.len() > 1);
        labels.edit(|label| {
            if let (name, None) = label.owner()
                && let Some(places) = places.get(name)
            {
                label.doubt = Some(IdentityDoubt::MayBeSeveral(places.iter().cloned().collect()));
            }
        });
    }
}

/// Readings with the same id are of one student, wherever each thinks that the name ends.
fn is_another_student(label: &EntryLabel, other: &EntryLabel) -> bool {
    match &label.person.id {
        Some(id) => other.person.id.as_ref() != Some(id),
        None => label.owner() != other.owner(),
    }
}

fn occurrences(path: &str, field: &str) -> usize {
    path.matches(&format!("{{{field}}}")).count()
}

/// `repeat` is `?` if fields take the least that they can, and empty if they take the most.
fn level_regex(level: &str, id_form: &str, repeat: &str) -> Result<Regex, String> {
    let (mut expression, mut rest) = (String::new(), level);
    while let Some(first) = rest.chars().next() {
        rest = &rest[first.len_utf8()..];
        match first {
            // A `*` after a dot is a file's ending.
            '*' if expression.ends_with(r"\.") && rest.is_empty() => {
                expression += r"(?:tar\.)?[^.]+";
            }
            '*' => expression += &format!(".*{repeat}"),
            '{' => {
                let (field, after) = rest.split_once('}').ok_or("a `{` has no `}`")?;
                expression += &match field {
                    "id" => id_expression(id_form, repeat),
                    _ if FIELDS.contains(&field) => format!("(?<{field}>.+{repeat})"),
                    _ => {
                        return Err(format!(
                            "`{{{field}}}` is none of {{{}}}",
                            FIELDS.join("}, {")
                        ));
                    }
                };
                rest = after;
            }
            literal => expression += &regex_lite::escape(&literal.to_string()),
        }
    }
    whole_match(&format!("(?i:{expression})")).map_err(|error| error.to_string())
}

fn id_expression(id_form: &str, repeat: &str) -> String {
    let repeat = if id_form == ".+" { repeat } else { "" };
    format!("(?<id>{id_form}{repeat})")
}
