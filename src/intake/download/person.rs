//! Who a download says that a piece of work is from.

use serde::{Deserialize, Serialize};

/// A student, or a group whose members the download does not list.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Person {
    pub name: String,
    pub id: Option<String>,
    /// What their login or email address may be, from the likeliest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub logins: Vec<String>,
}

impl Person {
    pub fn named(name: &str) -> Person {
        Person { name: name.to_owned(), ..Person::default() }
    }

    pub fn title(&self) -> String {
        title(&self.name, self.id.as_deref())
    }
}

/// The name, with the id if there is one.
pub fn title(name: &str, id: Option<&str>) -> String {
    id.map_or_else(|| name.to_owned(), |id| format!("{name} ({id})"))
}
