//! The keys of a case, gathered from the outermost folder inwards so that the nearest wins.

use std::path::Path;
use std::sync::Arc;

use tile_core::puzzle::{BoardError, Puzzle, Size, UnsizedBoard};
use tile_core::verdict::Accept;

use super::field::{Field, FieldError};
use super::{InputKeys, OutputPattern, Settings, Stated, input, program, search, values};
use crate::lab::yaml::{Node, PathStep};

const KEYS: &[&str] = &[
    "start",
    "goal",
    "size",
    "name",
    "description",
    "cases",
    "optimal",
    "max_nodes",
    "accept",
    "answer",
    "search",
    "format",
    "no_answer",
    "take",
    "min_depth",
    "limits",
    "input",
    "output",
    "extract",
    "stats",
    "program",
    "encoding",
    "points",
    "credit",
    "adapted_credit",
    "hidden",
    "give_up_after",
];

/// The keys that are inherited.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    start: Option<UnsizedBoard>,
    pub goal: Option<UnsizedBoard>,
    pub size: Option<Size>,
    pub optimal: Option<Stated>,
    pub settings: Arc<Settings>,
}

/// The keys that belong to one level alone.
#[derive(Default)]
pub struct Own<'a> {
    pub name: Option<Field<'a>>,
    pub description: Option<String>,
    pub cases: Option<Field<'a>>,
}

impl Draft {
    /// Lays the keys of one level of `file` over this draft.
    pub fn apply<'a>(&mut self, level: &Field<'a>, file: &Path) -> Result<Own<'a>, FieldError> {
        let mut own = Own::default();
        for (key, field) in level.keys(KEYS, "start: 2 8 3 1 6 4 7 0 5")? {
            match key {
                "start" => {
                    let is_any = field.text().is_ok_and(|text| values::plain(text) == "any");
                    self.start = if is_any { None } else { Some(spelling(&field)?) };
                    if is_any != self.settings.has_own_start {
                        Arc::make_mut(&mut self.settings).has_own_start = is_any;
                    }
                }
                "goal" => self.goal = Some(spelling(&field)?),
                "size" => self.size = Some(field.text()?.parse().map_err(|e| field.problem(e))?),
                "optimal" => self.optimal = Some(field.parse(values::optimal)?),
                "name" => own.name = Some(field),
                "description" if *field.node == Node::Empty => {}
                "description" => own.description = Some(field.text()?.trim().to_owned()),
                "cases" => own.cases = Some(field),
                _ => set(Arc::make_mut(&mut self.settings), key, &field, file)?,
            }
        }
        Ok(own)
    }

    /// The puzzle of the case at `level`.
    pub fn puzzle(&self, level: &Field<'_>) -> Result<Puzzle, FieldError> {
        let at = |key: &str, message: String| FieldError {
            path: [&level.path[..], &[PathStep::Key(key.into())]].concat(),
            message,
        };
        let missing = |key: &str, remedy: &str| at(key, format!("`{key}` is missing; {remedy}"));
        let has_own_start = self.settings.has_own_start;
        if self.start.is_none() && !has_own_start {
            return Err(missing("start", "add a line such as `start: 2 8 3 1 6 4 7 0 5`"));
        }
        if self.optimal.is_some() && has_own_start {
            return Err(at(
                "optimal",
                "optimal: with `start: any` each answer has its own; remove it".into(),
            ));
        }
        let goal = self
            .goal
            .as_ref()
            .ok_or_else(|| missing("goal", "add it here or in the folder's suite.yaml"))?;
        let puzzle = UnsizedBoard::puzzle(self.start.as_ref().unwrap_or(goal), goal, self.size)
            .map_err(|(key, error)| at(key, format!("{key}: {error}")))?;
        let Settings { input, output, .. } = &*self.settings;
        input.check(puzzle.size()).map_err(|message| at("input", message))?;
        input.check_file_names(None).map_err(|message| at("input", message))?;
        input.check_file_names(output.as_deref()).map_err(|message| at("output", message))?;
        input.check_until(output.as_deref()).map_err(|message| at("input", message.into()))?;
        let key = if self.settings.search.is_some() { "search" } else { "answer" };
        self.settings.check_search().map_err(|message| at(key, message))?;
        Ok(puzzle)
    }
}

fn set(
    settings: &mut Settings,
    key: &str,
    field: &Field<'_>,
    file: &Path,
) -> Result<(), FieldError> {
    match key {
        "max_nodes" => settings.max_nodes = field.parse(values::count)?,
        "accept" => settings.accept = accept(field)?,
        "answer" => settings.answer = field.parse(values::asked)?,
        "search" => settings.search = search::rules(field, settings.search)?,
        "format" => settings.format = field.parse(values::format)?,
        "no_answer" => settings.no_answer = texts(field, |phrase| Ok(phrase.to_owned()))?,
        "take" => settings.take = Some(field.parse(values::take)?),
        "min_depth" => settings.min_depth = field.parse(values::depth)?,
        "limits" => set_limits(settings, field)?,
        "input" => settings.input = input_keys(field)?.over(&settings.input),
        "output" => settings.output = output(field)?,
        "extract" if *field.node == Node::Empty => settings.extract = None,
        "extract" => settings.extract = Some(field.parse(OutputPattern::new)?),
        "stats" => {
            for (name, pattern) in field.entries("expanded: 'expanded (\\d+)'")? {
                settings.stats.insert(name.to_owned(), pattern.parse(OutputPattern::new)?);
            }
        }
        "program" => settings.program = program::program_keys(field, file)?.over(&settings.program),
        "encoding" => settings.encoding = field.parse(values::encoding)?,
        "points" => settings.points = field.parse(values::points)?,
        "adapted_credit" => settings.adapted_credit = field.parse(values::share)?,
        "hidden" => settings.hidden = field.parse(values::yes_or_no)?,
        "give_up_after" if values::plain(field.text()?) == "never" => settings.give_up_after = None,
        "give_up_after" => settings.give_up_after = Some(field.parse(values::count)? as usize),
        _credit => {
            for (name, share) in field.entries("suboptimal: 0.5")? {
                let verdict = values::verdict(name).map_err(|message| share.problem(message))?;
                settings.credit.insert(verdict, share.parse(values::share)?);
            }
        }
    }
    Ok(())
}

pub fn accept(field: &Field<'_>) -> Result<Accept, FieldError> {
    if matches!(field.node, Node::Map(_))
        && let Some((_, moves)) = field.keys(&["moves"], "moves: 50")?.first()
    {
        return Ok(Accept::Moves(moves.parse(values::count)? as usize));
    }
    field.parse(values::accept)
}

fn texts(
    field: &Field<'_>,
    parse: fn(&str) -> Result<String, String>,
) -> Result<Vec<String>, FieldError> {
    field.items().iter().map(|item| item.parse(parse)).collect()
}

fn set_limits(settings: &mut Settings, field: &Field<'_>) -> Result<(), FieldError> {
    let Settings { limits, startup, .. } = settings;
    for (key, value) in field.keys(&["time", "memory", "output", "startup"], "time: 2s")? {
        match key {
            "startup" => *startup = value.parse(values::duration)?,
            "time" => limits.time = value.parse(values::duration)?,
            "memory" => limits.memory = value.parse(values::bytes)?,
            _output => limits.output = value.parse(values::bytes)?,
        }
    }
    Ok(())
}

/// The `output` key: a file's name, or nothing for stdout.
pub fn output(field: &Field<'_>) -> Result<Option<String>, FieldError> {
    Ok(Some(field.parse(values::file_name)?).filter(|name| name != "stdout"))
}

/// The `input` key. Text alone is the template for stdin.
pub fn input_keys(field: &Field<'_>) -> Result<InputKeys, FieldError> {
    let mut keys = InputKeys::default();
    match field.node {
        Node::Text(_) => {
            return Ok(InputKeys { stdin: Some(field.parse(input::template)?), ..keys });
        }
        Node::Map(entries) if entries.iter().any(|(key, _)| key.starts_with("start")) => {
            return Err(field.problem("text that begins with `{` needs quotes"));
        }
        _ => {}
    }
    let known =
        ["stdin", "args", "files", "blank", "separator", "width", "directory", "env", "until"];
    for (key, value) in field.keys(&known, "stdin: \"{start}\\n\"")? {
        match key {
            "stdin" if *value.node == Node::Empty => keys.stdin = Some(String::new()),
            "stdin" => keys.stdin = Some(value.parse(input::template)?),
            "args" => keys.args = Some(texts(&value, input::template)?),
            "blank" => keys.blank = Some(value.text()?.to_owned()),
            "separator" => keys.separator = Some(value.text()?.to_owned()),
            "width" => keys.width = Some(value.parse(values::tile_width)?),
            "directory" => keys.directory = Some(value.parse(values::folder_name)?),
            "until" if *value.node == Node::Empty => keys.until = Some(None),
            "until" => keys.until = Some(Some(value.parse(values::end_line)?)),
            "env" => {
                for (name, content) in value.entries("ALGORITHM: astar")? {
                    let name = values::variable_name(name).map_err(|why| content.problem(why))?;
                    keys.env.insert(name, content.parse(input::template)?);
                }
            }
            _files => {
                let file = |(name, content): (&str, Field<'_>)| {
                    let name =
                        values::file_name(name).map_err(|message| content.problem(message))?;
                    Ok((name, content.parse(input::template)?))
                };
                let files = value.entries("input.txt: \"{start}\\n\"")?;
                keys.files = Some(files.into_iter().map(file).collect::<Result<_, _>>()?);
            }
        }
    }
    Ok(keys)
}

/// A board as text, a list of tiles, a list of rows, or a list of lists.
pub fn spelling(field: &Field<'_>) -> Result<UnsizedBoard, FieldError> {
    let row = |row: &Field<'_>| {
        Ok(row.items().iter().map(Field::text).collect::<Result<Vec<_>, _>>()?.join(" "))
    };
    let rows: Vec<String> = field.items().iter().map(row).collect::<Result<_, FieldError>>()?;
    let spelling: UnsizedBoard =
        rows.join("\n").parse().map_err(|error: BoardError| field.problem(error))?;
    // Checked here too, so that a bad goal in a suite.yaml is one error and not one for each case.
    spelling.check().map_err(|error| field.problem(error))?;
    Ok(spelling)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_published_schema_has_every_key() {
        let schema = include_str!("../../../docs/schema/cases.json");
        let schema: serde_json::Value = serde_json::from_str(schema).unwrap();
        let mut published = Vec::from_iter(schema["properties"].as_object().unwrap().keys());
        let mut keys = super::KEYS.to_vec();
        published.sort();
        keys.sort();
        assert_eq!(published, keys);
    }
}
