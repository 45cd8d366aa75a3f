//! The course platforms, and the table of how each one names files.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use super::label::EntryRole;
use super::pattern::NamingRule;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    Plain,
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Ilias,
    Sakai,
    Gradescope,
    Chaoxing,
}

/// An entry of `platforms.yaml`, which explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenNaming {
    platform: Platform,
    #[serde(default)]
    unmistakable: bool,
    #[serde(default)]
    attempts: bool,
    marker: Option<String>,
    repeat: Option<String>,
    #[serde(default)]
    owners: Vec<String>,
    #[serde(default)]
    words: BTreeMap<String, String>,
    rules: Vec<WrittenRule>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenRule {
    path: String,
    #[serde(default)]
    role: EntryRole,
}

pub struct PlatformNaming {
    pub platform: Platform,
    pub unmistakable: bool,
    pub attempts: bool,
    marker: Option<Regex>,
    /// It splits a file's name into the `stem`, one mark of a repeated name, and the `ending`.
    repeat: Option<Regex>,
    pub rules: Vec<NamingRule>,
}

/// How a platform has marked a file whose name was used before, from the earliest file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RepeatMark {
    Absent,
    /// A student may have written this number too, as in `part-2.txt`.
    Number(u8),
    /// Canvas's UUID, which is surely its own.
    Random,
}

/// In the order in which they are tried.
pub static NAMINGS: LazyLock<Vec<PlatformNaming>> = LazyLock::new(|| {
    let table: Vec<WrittenNaming> =
        serde_yaml::from_str(include_str!("platforms.yaml")).expect("the built-in table is valid");
    table.into_iter().map(PlatformNaming::compile).collect()
});

impl PlatformNaming {
    fn compile(written: WrittenNaming) -> PlatformNaming {
        let WrittenNaming { platform, unmistakable, attempts, mut owners, .. } = written;
        if owners.is_empty() {
            owners.push(String::new());
        }
        let mut rules = Vec::new();
        for owner in &owners {
            for WrittenRule { path, role } in &written.rules {
                let mut path = path.replace("OWNER", owner);
                for (name, words) in &written.words {
                    let any_word = Vec::from_iter(words.split_whitespace()).join("|");
                    path = path.replace(name, &format!("(?:{any_word})"));
                }
                rules.push(NamingRule::new(&path, *role));
            }
        }
        let compiled = |text: String| Regex::new(&text).expect("the built-in expression is valid");
        let in_a_name = |mark| format!(r"^(?<stem>[^/]+?){mark}(?<ending>(\.[A-Za-z0-9]+)*)$");
        let (marker, repeat) = (written.marker.map(compiled), written.repeat.map(in_a_name));
        PlatformNaming {
            platform,
            unmistakable,
            attempts,
            marker,
            repeat: repeat.map(compiled),
            rules,
        }
    }

    pub fn is_marked<'a>(&self, mut paths: impl Iterator<Item = &'a str>) -> bool {
        self.marker.as_ref().is_none_or(|marker| paths.any(|path| marker.is_match(path)))
    }
}

impl Platform {
    pub const ALL: [Platform; 9] = [
        Platform::Plain,
        Platform::Canvas,
        Platform::Moodle,
        Platform::Blackboard,
        Platform::Brightspace,
        Platform::Ilias,
        Platform::Sakai,
        Platform::Gradescope,
        Platform::Chaoxing,
    ];

    /// The name that a file had before the platform marked it as repeated, such as `Main.java` for
    /// `Main-1.java`, and the last mark. No more is taken off a name that `is_meant` as it is.
    pub fn original_name(
        self,
        file: &str,
        is_meant: impl Fn(&str) -> bool,
    ) -> (String, RepeatMark) {
        let naming = NAMINGS.iter().find(|naming| naming.platform == self);
        let (mut name, mut last_mark) = (file.to_owned(), RepeatMark::Absent);
        while let Some(parts) = naming.and_then(|naming| naming.repeat.as_ref()?.captures(&name))
            && !is_meant(&name)
        {
            if last_mark == RepeatMark::Absent {
                let number = parts.name("number").and_then(|number| number.as_str().parse().ok());
                last_mark = number.map_or(RepeatMark::Random, RepeatMark::Number);
            }
            name = format!("{}{}", &parts["stem"], &parts["ending"]);
        }
        (name, last_mark)
    }

    /// Whether the ids in its downloads are its own, which other systems do not know.
    pub fn has_own_ids(self) -> bool {
        matches!(self, Self::Canvas | Self::Moodle | Self::Brightspace | Self::Ilias)
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Platform::Plain => "plain",
            Platform::Canvas => "Canvas",
            Platform::Moodle => "Moodle",
            Platform::Blackboard => "Blackboard",
            Platform::Brightspace => "Brightspace",
            Platform::Ilias => "ILIAS",
            Platform::Sakai => "Sakai",
            Platform::Gradescope => "Gradescope",
            Platform::Chaoxing => "Chaoxing",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_marks_of_repeated_names_are_taken_off() {
        for (platform, file, original) in [
            (Platform::Canvas, "Main-1.java", "Main.java"),
            (Platform::Canvas, "x.tar-1.gz", "x.tar.gz"),
            (Platform::Canvas, "x-2.tar.gz", "x.tar.gz"),
            (Platform::Canvas, "a-1-7.c", "a.c"),
            (Platform::Canvas, "Makefile-3", "Makefile"),
            (Platform::Canvas, "a-2-0a1b2c3d-0000-4000-8000-00112233aabb.c", "a.c"),
            (Platform::Canvas, "puzzle-8.py", "puzzle-8.py"),
            (Platform::Canvas, "lab-2026.py", "lab-2026.py"),
            (Platform::Canvas, "case-1-2.txt", "case-1.txt"),
            (Platform::Canvas, "unpacked/part-1.py", "unpacked/part-1.py"),
            (Platform::Ilias, "a.tar (12).gz", "a.tar.gz"),
            (Platform::Sakai, "a+1.py", "a.py"),
            (Platform::Moodle, "a-1.py", "a-1.py"),
        ] {
            assert_eq!(platform.original_name(file, |name| name == "case-1.txt").0, original);
        }
    }
}
