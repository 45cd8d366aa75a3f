//! The keys of a case, gathered from the outermost folder inwards so that the nearest wins.

use std::sync::Arc;

use super::field::{Field, Problem};
use super::{InputKeys, Settings, Stated, input, values};
use crate::process::Limits;
use crate::puzzle::{BoardError, Puzzle, Size, Spelling};
use crate::yaml::{Node, Step};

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
    "format",
    "no_answer",
    "limits",
    "input",
    "output",
    "encoding",
    "points",
    "credit",
    "hidden",
    "give_up_after",
];

/// The keys that are inherited.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    start: Option<Spelling>,
    pub goal: Option<Spelling>,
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
    /// Lays one level's keys over this draft.
    pub fn apply<'a>(&mut self, level: &Field<'a>) -> Result<Own<'a>, Problem> {
        let mut own = Own::default();
        for (key, field) in level.keys(KEYS, "start: 2 8 3 1 6 4 7 0 5")? {
            match key {
                "start" => self.start = Some(spelling(&field)?),
                "goal" => self.goal = Some(spelling(&field)?),
                "size" => self.size = Some(field.text()?.parse().map_err(|e| field.problem(e))?),
                "optimal" => self.optimal = Some(field.parse(values::optimal)?),
                "name" => own.name = Some(field),
                "description" if *field.node == Node::Empty => {}
                "description" => own.description = Some(field.text()?.trim().to_owned()),
                "cases" => own.cases = Some(field),
                _ => set(Arc::make_mut(&mut self.settings), key, &field)?,
            }
        }
        Ok(own)
    }

    /// The puzzle of the case at `level`.
    pub fn puzzle(&self, level: &Field<'_>) -> Result<Puzzle, Problem> {
        let at = |key: &str, message: String| Problem {
            path: [&level.path[..], &[Step::Key(key.into())]].concat(),
            message,
        };
        let missing = |key: &str, remedy: &str| at(key, format!("`{key}` is missing; {remedy}"));
        let start = self
            .start
            .as_ref()
            .ok_or_else(|| missing("start", "add a line such as `start: 2 8 3 1 6 4 7 0 5`"))?;
        let goal = self
            .goal
            .as_ref()
            .ok_or_else(|| missing("goal", "add it here or in the folder's suite.yaml"))?;
        let puzzle = Spelling::puzzle(start, goal, self.size)
            .map_err(|(key, error)| at(key, format!("{key}: {error}")))?;
        self.settings.input.check(puzzle.size()).map_err(|message| at("input", message))?;
        Ok(puzzle)
    }
}

fn set(settings: &mut Settings, key: &str, field: &Field<'_>) -> Result<(), Problem> {
    match key {
        "max_nodes" => settings.max_nodes = field.parse(values::count)?,
        "accept" => settings.accept = field.parse(values::accept)?,
        "answer" => settings.answer = field.parse(values::asked)?,
        "format" => settings.format = field.parse(values::format)?,
        "no_answer" => settings.no_answer = texts(field, |phrase| Ok(phrase.to_owned()))?,
        "limits" => set_limits(&mut settings.limits, field)?,
        "input" => settings.input = input_keys(field)?.over(&settings.input),
        "output" => settings.output = output(field)?,
        "encoding" => settings.encoding = field.parse(values::encoding)?,
        "points" => settings.points = field.parse(values::points)?,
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

fn texts(
    field: &Field<'_>,
    parse: fn(&str) -> Result<String, String>,
) -> Result<Vec<String>, Problem> {
    field.items().iter().map(|item| item.parse(parse)).collect()
}

fn set_limits(limits: &mut Limits, field: &Field<'_>) -> Result<(), Problem> {
    for (key, value) in field.keys(&["time", "memory", "output"], "time: 2s")? {
        match key {
            "time" => limits.time = value.parse(values::duration)?,
            "memory" => limits.memory = value.parse(values::bytes)?,
            _output => limits.output = value.parse(values::bytes)?,
        }
    }
    Ok(())
}

/// The `output` key: a file's name, or nothing for stdout.
pub fn output(field: &Field<'_>) -> Result<Option<String>, Problem> {
    Ok(Some(field.parse(values::file_name)?).filter(|name| name != "stdout"))
}

/// The `input` key. Text alone is the template for stdin.
pub fn input_keys(field: &Field<'_>) -> Result<InputKeys, Problem> {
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
    for (key, value) in field.keys(&["stdin", "args", "files", "blank"], "stdin: \"{start}\\n\"")? {
        match key {
            "stdin" if *value.node == Node::Empty => keys.stdin = Some(String::new()),
            "stdin" => keys.stdin = Some(value.parse(input::template)?),
            "args" => keys.args = Some(texts(&value, input::template)?),
            "blank" => keys.blank = Some(value.text()?.to_owned()),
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
fn spelling(field: &Field<'_>) -> Result<Spelling, Problem> {
    let row = |row: &Field<'_>| {
        Ok(row.items().iter().map(Field::text).collect::<Result<Vec<_>, _>>()?.join(" "))
    };
    let rows: Vec<String> = field.items().iter().map(row).collect::<Result<_, Problem>>()?;
    let spelling: Spelling =
        rows.join("\n").parse().map_err(|error: BoardError| field.problem(error))?;
    // Checked here too, so that a bad goal in a suite.yaml is one error and not one for each case.
    spelling.check().map_err(|error| field.problem(error))?;
    Ok(spelling)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_published_schema_has_every_key() {
        let schema = include_str!("../../docs/schema/cases.json");
        let schema: serde_json::Value = serde_json::from_str(schema).unwrap();
        let mut published = Vec::from_iter(schema["properties"].as_object().unwrap().keys());
        let mut keys = super::KEYS.to_vec();
        published.sort();
        keys.sort();
        assert_eq!(published, keys);
    }
}
