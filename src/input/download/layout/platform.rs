//! The course platforms, and the table of how each one names files.

use std::fmt;
use std::sync::LazyLock;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};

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
pub struct PlatformNaming {
    pub platform: Platform,
    #[serde(default)]
    pub unmistakable: bool,
    #[serde(default)]
    pub attempts: bool,
    marker: Option<String>,
    pub rules: Vec<NamingRule>,
}

/// In the order in which they are tried.
pub static NAMINGS: LazyLock<Vec<PlatformNaming>> = LazyLock::new(|| {
    serde_yaml::from_str(include_str!("platforms.yaml")).expect("the built-in table is valid")
});

impl PlatformNaming {
    pub fn is_marked<'a>(&self, mut paths: impl Iterator<Item = &'a str>) -> bool {
        let Some(marker) = &self.marker else { return true };
        let marker = Regex::new(marker).expect("the built-in marker is valid");
        paths.any(|path| marker.is_match(path))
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
