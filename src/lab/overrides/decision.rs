//! The keys with which a person answers a question or changes a score. None runs a program.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::lab::case_names::Names;
use crate::lab::suite::{Field, FieldError, values};

/// The keys of the same names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Decision {
    pub score: Option<f64>,
    pub comment: Option<String>,
    pub confirmed: Option<bool>,
    pub adjust: Option<Adjustment>,
    /// By the cases' ids.
    pub cases: BTreeMap<String, CaseDecision>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct CaseDecision {
    pub answer: Option<String>,
    pub points: Option<f64>,
    pub comment: Option<String>,
}

/// A penalty or a mark that is added to the score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Adjustment {
    pub points: f64,
    pub reason: Option<String>,
}

impl Decision {
    /// Takes each key that this does not set from `other`.
    pub fn over(self, other: Decision) -> Decision {
        let mut cases = other.cases;
        for (id, own) in self.cases {
            let below = cases.remove(&id).unwrap_or_default();
            // Points would hide the verdict on a typed answer that is meant to win over them.
            let points_below = below.points.filter(|_| own.answer.is_none());
            let merged = CaseDecision {
                answer: own.answer.or(below.answer),
                points: own.points.or(points_below),
                comment: own.comment.or(below.comment),
            };
            cases.insert(id, merged);
        }
        Decision {
            score: self.score.or(other.score),
            comment: self.comment.or(other.comment),
            confirmed: self.confirmed.or(other.confirmed),
            adjust: self.adjust.or(other.adjust),
            cases,
        }
    }
}

pub fn read_cases(
    field: &Field<'_>,
    names: &Names<'_>,
) -> Result<BTreeMap<String, CaseDecision>, FieldError> {
    let mut cases = BTreeMap::new();
    for (name, keys) in field.entries("basics/textbook: {points: 1}")? {
        let id = names.id(name).ok_or_else(|| keys.problem("no case has this id"))?;
        let mut case = CaseDecision::default();
        for (key, value) in keys.keys(&["answer", "points", "comment", "time"], "points: 1")? {
            match key {
                "answer" => case.answer = Some(read_answer(&value)?),
                "points" => case.points = Some(value.parse(values::points)?),
                "comment" => case.comment = Some(value.text()?.trim().to_owned()),
                // The time of a decision is there for people to read.
                _time => {}
            }
        }
        if cases.insert(id.to_owned(), case).is_some() {
            return Err(keys.problem("this case is named twice; put its keys together"));
        }
    }
    Ok(cases)
}

/// YAML takes `[U, U, L]` for a list, and the reader takes it for moves.
fn read_answer(field: &Field<'_>) -> Result<String, FieldError> {
    if !matches!(field.node, crate::lab::yaml::Node::List(_)) {
        return Ok(field.text()?.to_owned());
    }
    let items = field.items().iter().map(read_answer).collect::<Result<Vec<_>, _>>()?;
    Ok(format!("[{}]", items.join(", ")))
}

/// A number alone is the points.
pub fn read_adjustment(field: &Field<'_>) -> Result<Adjustment, FieldError> {
    if field.text().is_ok() {
        return Ok(Adjustment { points: field.parse(signed_points)?, reason: None });
    }
    let (mut points, mut reason) = (None, None);
    for (key, value) in field.keys(&["points", "reason"], "points: -2")? {
        match key {
            "points" => points = Some(value.parse(signed_points)?),
            _reason => reason = Some(value.text()?.trim().to_owned()),
        }
    }
    let points =
        points.ok_or_else(|| field.problem("`points` is missing; write, say, `points: -2`"))?;
    Ok(Adjustment { points, reason })
}

fn signed_points(text: &str) -> Result<f64, String> {
    match values::plain(text).strip_prefix(['-', '−']) {
        Some(size) => values::points(size).map(|points| -points),
        None => values::points(text),
    }
}
