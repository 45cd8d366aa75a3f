//! The key `parts`. Each [`Part`] runs the cases below it with keys of its own, for a total of its own.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::case::{Case, Settings};
use super::field::{Field, FieldError};
use super::values;
use crate::lab::yaml::{self, Error, Node, PathStep};

/// Each part is another run of every case.
const MAX_PARTS: usize = 100;

/// The keys that a part has beside those of a case.
pub const PART_KEYS: [&str; 2] = ["total", "filter"];

#[derive(Debug)]
pub struct Part {
    pub name: String,
    total: Option<f64>,
    pub filter: values::IdFilter,
    /// The part as it is written in `file`, at `path`.
    node: Node,
    path: Vec<PathStep>,
    pub file: PathBuf,
}

impl Part {
    /// Reads the value of `parts`. A part may have the `case_keys` too, which are not read here.
    pub fn read_all(
        parts: &Field<'_>,
        case_keys: &[&'static str],
        file: &Path,
    ) -> Result<Arc<[Part]>, FieldError> {
        const EXAMPLE: &str = "astar: {total: 15}";
        let entries = parts.entries(EXAMPLE)?;
        if !(1..=MAX_PARTS).contains(&entries.len()) {
            return Err(parts.problem(format!("name 1 to {MAX_PARTS} parts, such as `{EXAMPLE}`")));
        }
        let read = |(name, part): (&str, Field<'_>)| {
            let keys = part.keys(&[&PART_KEYS, case_keys].concat(), "total: 15")?;
            let globs = keys.read("filter", |globs| {
                globs.items().iter().map(|glob| glob.parse(values::trimmed)).collect()
            })?;
            Ok(Part {
                name: values::case_name(name).map_err(|why| part.problem(why))?,
                total: keys.parse("total", values::points)?,
                filter: values::IdFilter::new(&globs.unwrap_or_else(Vec::new)),
                node: part.node.clone(),
                path: part.path,
                file: file.to_owned(),
            })
        };
        entries.into_iter().map(read).collect()
    }

    pub fn field(&self) -> Field<'_> {
        Field { node: &self.node, path: self.path.clone() }
    }

    /// Returns an error at the part's line.
    fn error(&self, message: &str) -> Error {
        let text = yaml::read_text(&self.file).unwrap_or_default();
        let message = format!("the part `{}`: {message}", self.name);
        Error::new(yaml::line_of(&text, &self.path), message).in_file(&self.file)
    }
}

/// Orders the `cases` part by part, and turns their points into shares of their parts' totals.
/// `all` are the cases that share those totals, if only some of them are loaded.
pub fn share_totals(cases: &mut [Case], all: Option<&[Case]>, parts: &[&Part]) -> Vec<Error> {
    let mut sums = HashMap::<&str, f64>::new();
    for Case { settings, .. } in all.unwrap_or(cases) {
        if let Some(name) = &settings.part {
            *sums.entry(name).or_default() += settings.points;
        }
    }
    let (mut errors, mut places_and_scales) = (Vec::new(), HashMap::new());
    for (place, part) in parts.iter().enumerate() {
        let scale = match (part.total, sums.get(&*part.name)) {
            (_, None) => {
                Err("`filter` matches no case; write ids without the part, such as `easy/*`")
            }
            (None, _) => Ok(1.0),
            (Some(0.0), _) => Ok(0.0),
            (Some(_), Some(0.0)) => Err("`total` cannot be shared, as its cases have 0 `points`"),
            (Some(total), Some(sum)) => Ok(total / sum),
        };
        errors.extend(scale.err().map(|why| part.error(why)));
        if places_and_scales.insert(&part.name, (place, scale.unwrap_or(1.0))).is_some() {
            errors.push(part.error("another file has a part of this name; rename one of them"));
        }
    }
    let place_and_scale =
        |case: &Case| places_and_scales.get(case.settings.part.as_ref()?).copied();
    cases.sort_by_cached_key(|case| place_and_scale(case).map(|(place, _)| place));
    for sharing in cases.chunk_by_mut(|a, b| Arc::ptr_eq(&a.settings, &b.settings)) {
        if let Some((_, scale)) = place_and_scale(&sharing[0]) {
            let points = sharing[0].settings.points * scale;
            let scaled = Arc::new(Settings { points, ..Settings::clone(&sharing[0].settings) });
            sharing.iter_mut().for_each(|case| case.settings = scaled.clone());
        }
    }
    errors
}
