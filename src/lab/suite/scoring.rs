//! [`Scoring`]: the keys that hold for a lab as a whole, and turn its cases' points into a score.

use super::field::{Field, FieldError};
use super::values;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scoring {
    pub rubric: Vec<RubricItem>,
}

/// Something that a person marks.
#[derive(Clone, Debug, PartialEq)]
pub struct RubricItem {
    pub name: String,
    pub points: f64,
    pub description: Option<String>,
}

impl Scoring {
    /// Sets the key `rubric` or `late`.
    pub(super) fn set(&mut self, key: &str, field: &Field<'_>) -> Result<(), FieldError> {
        if key != "rubric" {
            return Err(field.problem("this key is not read yet"));
        }
        for (name, item) in field.entries("report: {points: 5}")? {
            let keys = item.keys(&["points", "description"], "points: 5")?;
            let points = keys.parse("points", values::points)?;
            let points = points.ok_or_else(|| item.problem("`points` is missing"))?;
            let description = keys.parse("description", values::trimmed)?;
            self.rubric.push(RubricItem { name: name.to_owned(), points, description });
        }
        Ok(())
    }
}
