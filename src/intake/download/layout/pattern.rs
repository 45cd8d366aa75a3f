//! Patterns that take a path apart: those of the platforms, and a teacher's such as `{id}-{name}/**`.

use std::collections::BTreeMap;

use regex_lite::Regex;

use super::tree::{Label, Labels, Node};
use crate::intake::download::student::{IdentityDoubt, Person};
use crate::intake::regex;

const FIELDS: [&str; 4] = ["id", "name", "group", "file"];
/// What `{id}` matches. The first of these that fits a name is taken.
const ID_FORMS: [&str; 3] = [r"\d+", "[A-Za-z0-9]+", ".+"];

/// A regular expression for each name in a path. `platforms.yaml` explains their named groups.
#[derive(Clone, Debug)]
pub struct PathPattern {
    levels: Vec<Regex>,
    last: LastLevel,
}

#[derive(Clone, Copy, Debug)]
enum LastLevel {
    Anything,
    Folder,
    /// A folder, or a file whose name matches without its ending.
    FolderOrStem,
}

/// The text that each named group has matched.
type Fields<'a> = BTreeMap<&'a str, &'a str>;

impl PathPattern {
    /// `path` is that of a rule in `platforms.yaml`.
    pub fn of_rule(path: &str) -> PathPattern {
        let last = if path.ends_with('/') { LastLevel::Folder } else { LastLevel::Anything };
        let levels = path.split_terminator('/').map(|level| regex(&format!("^(?:{level})$")));
        PathPattern { levels: levels.collect(), last }
    }

    /// Returns a label for each file or folder that the whole pattern matches.
    pub fn labels<'a>(&self, nodes: &[Node<'a>]) -> Vec<Label<'a>> {
        self.labels_at(0, nodes, &Fields::new())
    }

    fn labels_at<'a>(
        &self,
        depth: usize,
        nodes: &[Node<'a>],
        above: &Fields<'_>,
    ) -> Vec<Label<'a>> {
        let (regex, is_last) = (&self.levels[depth], depth + 1 == self.levels.len());
        let mut labels = Vec::new();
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
            let field = |name| Some((name, captures.name(name)?.as_str().trim()));
            let mut fields = above.clone();
            fields.extend(regex.capture_names().flatten().filter_map(field));
            if is_last {
                labels.push(label_of(node, &fields));
            } else {
                labels.extend(self.labels_at(depth + 1, &node.children(), &fields));
            }
        }
        labels
    }
}

/// Whether there are digits on both sides of this place.
fn splits_a_number(text: &str, at: usize) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    text[..at].ends_with(is_digit) && text[at..].starts_with(is_digit)
}

fn label_of<'a>(node: &Node<'a>, fields: &Fields<'_>) -> Label<'a> {
    let field = |name| fields.get(name).filter(|text| !text.is_empty()).map(ToString::to_string);
    let name = field("name").or_else(|| field("id")).unwrap_or_default();
    let logins = field("login").map_or_else(Vec::new, |login| {
        possible_logins(&format!("{}_{login}", field("spill").unwrap_or_default()))
    });
    let label = Label::new(node, Person { name, id: field("id"), logins });
    Label {
        group: field("group"),
        late: field("late").is_some(),
        attempt: field("attempt").unwrap_or_default(),
        file: field("file").unwrap_or(label.file),
        ..label
    }
}

/// Returns what follows each underscore, from the longest, since a login may have underscores too.
pub fn possible_logins(text: &str) -> Vec<String> {
    text.match_indices('_').map(|(at, _)| text[at + 1..].to_owned()).collect()
}

/// A teacher's way of naming submissions.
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
        let count = |field: &str| path.matches(&format!("{{{field}}}")).count();
        if path.contains("**") {
            return Err("`**` can only end a pattern; write `*` for each folder's name".into());
        } else if let Some(field) = FIELDS.iter().find(|field| count(field) > 1) {
            return Err(format!("`{{{field}}}` is there twice; write `*` for one of them"));
        } else if count("file") > 0 && !path.ends_with("{file}") {
            return Err("`{file}` can only end a pattern".into());
        }
        let compile = |id_form, repeat| {
            let levels = path.split('/').map(|level| level_regex(level, id_form, repeat));
            Ok::<_, String>(PathPattern { levels: levels.collect::<Result<_, _>>()?, last })
        };
        let readings = ID_FORMS.iter().map(|form| Ok([compile(form, "?")?, compile(form, "")?]));
        let readings = readings.collect::<Result<_, String>>()?;
        if count("id") + count("name") + count("group") == 0 {
            return Err("a pattern needs `{id}`, `{name}` or `{group}`".into());
        }
        let outer_folders = path.split('/').take_while(|level| !level.contains('{')).count();
        Ok(LayoutPattern { text: text.to_owned(), outer_folders, readings })
    }

    pub fn labels<'a>(&self, nodes: &[Node<'a>]) -> Labels<'a> {
        let mut labels = Labels::default();
        for [least, most] in &self.readings {
            let mut other_readings = Labels::default();
            most.labels(nodes).into_iter().for_each(|label| other_readings.add(label));
            for mut label in least.labels(nodes) {
                let other = other_readings.of(label.node.entries[0].0);
                if other.is_some_and(|other| is_another_student(&label, other)) {
                    // It stands alone, so that it is merged with nobody's work.
                    label.person = Person::named(label.node.stem());
                    label.doubt = Some(IdentityDoubt::TwoReadings(label.node.name.to_owned()));
                }
                labels.add(label);
            }
        }
        labels
    }
}

/// Readings with the same id are of one student, wherever each thinks that the name ends.
fn is_another_student(label: &Label<'_>, other: &Label<'_>) -> bool {
    match &label.person.id {
        Some(id) => other.person.id.as_ref() != Some(id),
        None => label.owner() != other.owner(),
    }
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
                    "id" if id_form != ".+" => format!("(?<id>{id_form})"),
                    _ if FIELDS.contains(&field) => format!("(?<{field}>.+{repeat})"),
                    _ => Err(format!("`{{{field}}}` is none of {{{}}}", FIELDS.join("}, {")))?,
                };
                rest = after;
            }
            literal => expression += &regex_lite::escape(&literal.to_string()),
        }
    }
    Regex::new(&format!("(?i)^{expression}$")).map_err(|error| error.to_string())
}
