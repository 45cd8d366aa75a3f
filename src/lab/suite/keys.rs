//! The keys of a case file. They are laid over those of the folders above, so the nearest wins.

use std::path::Path;
use std::sync::Arc;

use tile_core::puzzle::{Puzzle, Size, UnsizedBoard};
use tile_core::search::SearchRules;
use tile_core::verdict::Accept;
use tile_runner::language::{BuildOptions, ProvidedFiles};

use super::case::{Case, KEYS_FOR_SOME_ANSWERS, Origin, OutputPattern, Settings};
use super::field::{Field, FieldError, Keys, Parser};
use super::input::{InputKeys, template};
use super::parts::{PART_KEYS, Part};
use super::values::{self, Stated};
use crate::lab::yaml::{self, Error, Node, PathStep};
use crate::texts::{InWords, Locale};

/// Each error costs another pass over the file.
pub const MAX_ERRORS: usize = 10;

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
    "locale",
    "directions",
    "max_depth",
    "move_cost",
    "rubric",
    "late",
    "parts",
];

/// The keys that say which boards or which lab a file is about, and so cannot differ by part.
const NOT_IN_A_PART: [&str; 8] =
    ["start", "size", "name", "cases", "optimal", "parts", "rubric", "late"];

/// The keys that files and cases inherit. Any of them may still be missing.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    start: Option<UnsizedBoard>,
    pub goal: Option<UnsizedBoard>,
    pub size: Option<Size>,
    pub optimal: Option<Stated>,
    pub settings: Arc<Settings>,
    pub parts: Arc<[Part]>,
    /// The keys that were written beside `answer` or below it, and so were meant for that answer.
    meant_for_answer: Vec<&'static str>,
}

/// The keys that are not inherited.
#[derive(Default)]
struct LocalKeys<'a> {
    name: Option<Field<'a>>,
    description: Option<String>,
    cases: Option<Field<'a>>,
}

/// A case whose keys may still be changed by a part.
struct WrittenCase<'a> {
    id: String,
    draft: Draft,
    description: Option<String>,
    level: Field<'a>,
    line: Option<usize>,
}

/// The cases of one file, and the parts that run them.
pub(super) type CasesAndParts = (Vec<Case>, Arc<[Part]>);

impl Draft {
    /// Returns these keys with those of a folder's `suite.yaml` laid over them.
    pub(super) fn with_file(&self, file: &Path) -> Result<Draft, Error> {
        let read = Field::read_root(&yaml::read_text(file)?, |root| {
            let (draft, local) = self.with_keys(root, file)?;
            let message = "suite.yaml holds only defaults; move the list to a file of its own";
            local.cases.map_or(Ok(draft), |list| Err(list.problem(message)))
        });
        read.map_err(|error| error.in_file(file))
    }

    /// Returns the cases in the `text` of a file that inherits these keys. Their ids begin with `id`.
    pub(super) fn cases(
        &self,
        text: &str,
        file: &Path,
        id: &str,
    ) -> Result<CasesAndParts, Vec<Error>> {
        let tree = yaml::tree(text).map_err(|error| vec![error])?;
        let locate = |problem: FieldError| vec![problem.locate(text)];
        let root = Field::root(&tree);
        if matches!(tree, Node::List(_)) {
            return Err(locate(root.problem("a list of cases needs the line `cases:` above it")));
        }
        let (draft, LocalKeys { cases: list, description, .. }) =
            self.with_keys(&root, file).map_err(locate)?;
        let parts = draft.parts.clone();
        let mut written = match list {
            Some(list) => draft.listed_cases(&list, text, file, id).map_err(locate)?,
            None => {
                vec![Ok(WrittenCase { id: id.into(), draft, description, level: root, line: None })]
            }
        };
        let mut results = Vec::new();
        if parts.is_empty() {
            results.extend(written.drain(..).map(|case| case?.finish(file)));
        }
        let (written, faulty): (Vec<_>, Vec<_>) = written.into_iter().partition(Result::is_ok);
        results.extend(faulty.into_iter().filter_map(Result::err).map(Err));
        for part in parts.iter() {
            let chosen = written.iter().flatten().filter(|case| part.filter.matches(&case.id));
            // Reading a part's keys is costly, and most cases of a file share their settings.
            for sharing in Vec::from_iter(chosen).chunk_by(|a, b| a.draft.has_settings_of(&b.draft))
            {
                let laid = sharing[0].draft.with_part(part).map_err(locate)?;
                results.extend(sharing.iter().map(|case| case.in_part(part, &laid).finish(file)));
            }
        }
        let (mut cases, mut errors) = (Vec::new(), Vec::new());
        for result in results {
            match result {
                Ok(case) => cases.push(case),
                Err(_) if errors.len() == MAX_ERRORS => break,
                Err(problem) => errors.push(problem.locate(text)),
            }
        }
        // A part's keys that cannot go together are one fault, and not one for each board.
        errors.dedup_by(|later, earlier| !parts.is_empty() && later.message == earlier.message);
        if errors.is_empty() { Ok((cases, parts)) } else { Err(errors) }
    }

    fn listed_cases<'a>(
        &self,
        list: &Field<'a>,
        text: &str,
        file: &Path,
        id: &str,
    ) -> Result<Vec<Result<WrittenCase<'a>, FieldError>>, FieldError> {
        if !matches!(list.node, Node::List(items) if !items.is_empty()) {
            return Err(list.problem("expected a list, with a `-` before each case"));
        }
        let items = list.items();
        let lines = yaml::item_lines(text, &list.path, items.len());
        let listed_case = |(index, level): (usize, Field<'a>)| {
            let (draft, LocalKeys { name, description, cases }) = self.with_keys(&level, file)?;
            if let Some(list) = cases {
                return Err(list.problem("a case holds no list of its own; use folders and files"));
            } else if !Arc::ptr_eq(&draft.parts, &self.parts) {
                return Err(level.problem("a case has no `parts`; move them above the list"));
            }
            let number = Ok((index + 1).to_string());
            let name = name.map_or(number, |name| name.parse(values::case_name))?;
            Ok(WrittenCase {
                id: format!("{id}/{name}"),
                draft,
                description,
                level,
                line: lines[index],
            })
        };
        Ok(items.into_iter().enumerate().map(listed_case).collect())
    }

    fn has_settings_of(&self, other: &Draft) -> bool {
        Arc::ptr_eq(&self.settings, &other.settings)
    }

    /// Returns the part's keys over these settings. The only board in it is the part's `goal`.
    fn with_part(&self, part: &Part) -> Result<(Draft, Option<String>), FieldError> {
        let (settings, meant_for_answer) = (self.settings.clone(), self.meant_for_answer.clone());
        let below = Draft { settings, meant_for_answer, ..Draft::default() };
        let mut keys = part.field().keys(&[&PART_KEYS, KEYS].concat(), "")?;
        keys.0.retain(|(key, _)| !PART_KEYS.contains(key));
        let (mut draft, local) = below.with_known_keys(keys, &part.file)?;
        let settings = Arc::make_mut(&mut draft.settings);
        settings.part = Some(part.name.clone());
        // A board that one part shows is no secret in another.
        settings.hidden |= self.settings.hidden;
        Ok((draft, local.description))
    }

    /// These keys with those of one `level` of `file` laid over them.
    fn with_keys<'a>(
        &self,
        level: &Field<'a>,
        file: &Path,
    ) -> Result<(Draft, LocalKeys<'a>), FieldError> {
        self.with_known_keys(level.keys(KEYS, "start: 2 8 3 1 6 4 7 0 5")?, file)
    }

    fn with_known_keys<'a>(
        &self,
        keys: Keys<'a>,
        file: &Path,
    ) -> Result<(Draft, LocalKeys<'a>), FieldError> {
        let (mut draft, mut local) = (self.clone(), LocalKeys::default());
        if keys.0.iter().any(|(key, _)| *key == "answer") {
            draft.meant_for_answer.clear();
        }
        for (key, field) in keys.0 {
            draft.meant_for_answer.extend(KEYS_FOR_SOME_ANSWERS.contains(&key).then_some(key));
            match key {
                "start" => {
                    let is_any = field.text().is_ok_and(|text| values::plain(text) == "any");
                    draft.start = if is_any { None } else { Some(board(&field)?) };
                    if is_any != draft.settings.has_own_start {
                        Arc::make_mut(&mut draft.settings).has_own_start = is_any;
                    }
                }
                "goal" => draft.goal = Some(board(&field)?),
                "size" => draft.size = Some(field.text()?.parse().map_err(|e| field.problem(e))?),
                "optimal" => draft.optimal = Some(field.parse(values::optimal)?),
                "name" => local.name = Some(field),
                "description" => local.description = field.parse_or_none(values::trimmed)?,
                "cases" => local.cases = Some(field),
                "parts" => draft.parts = self.read_parts(&field, file)?,
                _ => set(Arc::make_mut(&mut draft.settings), key, &field, file)?,
            }
        }
        Ok((draft, local))
    }

    fn read_parts(&self, field: &Field<'_>, file: &Path) -> Result<Arc<[Part]>, FieldError> {
        if let Some(above) = self.parts.first() {
            let message = format!("these cases have parts already, in {}", above.file.display());
            return Err(field.problem(message));
        }
        let case_keys = KEYS.iter().copied().filter(|key| !NOT_IN_A_PART.contains(key));
        let parts = Part::read_all(field, &Vec::from_iter(case_keys), file)?;
        // A bad value is then one error with its line, and not one for each file of cases.
        parts.iter().try_for_each(|part| self.with_part(part).map(drop))?;
        Ok(parts)
    }

    /// Returns the puzzle of the case at `level`, if its keys are complete and fit together. The
    /// inherited keys that its `answer` has no use for are dropped.
    fn puzzle(&mut self, level: &Field<'_>) -> Result<Puzzle, FieldError> {
        let in_part = self.settings.part.iter().map(|name| format!(" (in the part `{name}`)"));
        let in_part = String::from_iter(in_part);
        let at = |key: &str, message: String| FieldError {
            path: [&level.path[..], &[PathStep::Key(key.into())]].concat(),
            message: message + &in_part,
        };
        for key in KEYS_FOR_SOME_ANSWERS {
            let Some(without) = self.settings.without_unused_key(key) else { continue };
            if self.meant_for_answer.contains(&key) {
                let answer = self.settings.answer;
                return Err(at(
                    key,
                    format!("`{key}` checks nothing with `answer: {answer}`; remove one"),
                ));
            }
            self.settings = Arc::new(without);
        }
        let missing = |key: &str, remedy: &str| at(key, format!("`{key}` is missing; {remedy}"));
        let has_own_start = self.settings.has_own_start;
        if self.start.is_none() && !has_own_start {
            return Err(missing("start", "add a line such as `start: 2 8 3 1 6 4 7 0 5`"));
        }
        if self.optimal.is_some() && has_own_start {
            let message = "optimal: with `start: any` each answer has its own; remove it";
            return Err(at("optimal", message.into()));
        }
        let Some(goal) = &self.goal else {
            return Err(missing("goal", "add it here or in the folder's suite.yaml"));
        };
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

impl<'a> WrittenCase<'a> {
    /// Returns this case as the part runs it. `laid` is what [`Draft::with_part`] gave for it.
    fn in_part(
        &self,
        part: &Part,
        (laid, description): &(Draft, Option<String>),
    ) -> WrittenCase<'a> {
        let written = &self.draft;
        let measures_alike = laid.goal.is_none()
            && laid.settings.rules.move_cost == written.settings.rules.move_cost;
        let draft = Draft {
            start: written.start.clone(),
            goal: laid.goal.clone().or(written.goal.clone()),
            size: written.size,
            optimal: written.optimal.filter(|_| measures_alike),
            ..laid.clone()
        };
        let (id, level) = (format!("{}/{}", part.name, self.id), self.level.clone());
        let description = self.description.clone().or(description.clone());
        WrittenCase { id, draft, description, level, line: self.line }
    }

    fn finish(self, file: &Path) -> Result<Case, FieldError> {
        let WrittenCase { id, mut draft, description, level, line } = self;
        let puzzle = draft.puzzle(&level)?;
        let origin = Some(Origin { file: file.to_owned(), path: level.path, line });
        Ok(Case {
            id,
            description,
            puzzle,
            optimal: draft.optimal,
            settings: draft.settings,
            origin,
        })
    }
}

/// Sets one of the [`KEYS`] that are settings.
fn set(settings: &mut Settings, key: &str, field: &Field, file: &Path) -> Result<(), FieldError> {
    match key {
        "max_nodes" => settings.max_nodes = field.parse(values::count)?,
        "accept" => settings.accept = accept(field)?,
        "answer" => settings.answer = field.parse(values::asked)?,
        "search" => settings.search = search(field, settings.search.unwrap_or_default())?,
        "format" => settings.format = field.parse(values::format)?,
        "no_answer" => settings.no_answer = texts(field, values::as_written)?,
        "take" => settings.take = Some(field.parse(values::take)?),
        "locale" => settings.locale = field.parse(values::locale)?,
        "directions" => settings.rules.directions = field.parse(values::directions)?,
        "max_depth" => settings.rules.max_depth = field.parse(values::depth_or_none)?,
        "move_cost" => settings.rules.move_cost = field.parse(values::move_cost)?,
        "rubric" | "late" => Arc::make_mut(&mut settings.scoring).set(key, field)?,
        "min_depth" => settings.min_depth = field.parse(values::depth)?,
        "limits" => set_limits(settings, field)?,
        "input" => settings.input = input_keys(field)?.over(&settings.input),
        "output" => {
            settings.output = Some(field.parse(values::file_name)?).filter(|name| name != "stdout")
        }
        "extract" => settings.extract = field.parse_or_none(OutputPattern::new)?,
        "stats" => {
            for (name, pattern) in field.entries("expanded: 'expanded (\\d+)'")? {
                settings.stats.insert(name.to_owned(), pattern.parse(OutputPattern::new)?);
            }
        }
        "program" => settings.program = program(field, file)?.over(&settings.program),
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
        && let Some(moves) = field.keys(&["moves"], "moves: 50")?.parse("moves", values::count)?
    {
        return Ok(Accept::Moves(moves as usize));
    }
    field.parse(values::accept)
}

/// Each item of a list, as `parse` returns it.
fn texts(field: &Field, parse: Parser<String>) -> Result<Vec<String>, FieldError> {
    field.items().iter().map(|item| item.parse(parse)).collect()
}

/// The `search` key, laid over the inherited `rules`. `none` removes those, and a name alone is
/// the algorithm.
fn search(field: &Field<'_>, mut rules: SearchRules) -> Result<Option<SearchRules>, FieldError> {
    match field.node {
        Node::Text(text) if values::plain(text) == "none" => return Ok(None),
        Node::Text(_) => rules.algorithm = field.parse(values::algorithm)?,
        _ => {
            let known = ["algorithm", "heuristic", "count_blank", "duplicates"];
            for (key, value) in field.keys(&known, "algorithm: astar")?.0 {
                match key {
                    "algorithm" => rules.algorithm = value.parse(values::algorithm)?,
                    "heuristic" if values::plain(value.text()?) == "none" => rules.heuristic = None,
                    "heuristic" => rules.heuristic = Some(value.parse(values::heuristic)?),
                    "count_blank" => rules.count_blank = Some(value.parse(values::count_blank)?),
                    _duplicates => rules.duplicates = value.parse(values::yes_or_no)?,
                }
            }
        }
    }
    Ok(Some(rules))
}

fn set_limits(settings: &mut Settings, field: &Field<'_>) -> Result<(), FieldError> {
    let Settings { limits, startup, .. } = settings;
    let keys = field.keys(&["time", "memory", "output", "startup"], "time: 2s")?;
    limits.time = keys.parse("time", values::duration)?.unwrap_or(limits.time);
    limits.memory = keys.parse("memory", values::bytes)?.unwrap_or(limits.memory);
    limits.output = keys.parse("output", values::bytes)?.unwrap_or(limits.output);
    *startup = keys.parse("startup", values::duration)?.unwrap_or(*startup);
    Ok(())
}

/// The `input` key. Text alone is the template for stdin.
pub fn input_keys(field: &Field<'_>) -> Result<InputKeys, FieldError> {
    if let Node::Text(_) = field.node {
        return Ok(InputKeys { stdin: Some(field.parse(template)?), ..InputKeys::default() });
    }
    if field.node.entries().iter().any(|(key, _)| key.starts_with("start")) {
        return Err(field.problem("text that begins with `{` needs quotes"));
    }
    let known =
        ["stdin", "args", "files", "blank", "separator", "width", "directory", "env", "until"];
    let keys = field.keys(&known, "stdin: \"{start}\\n\"")?;
    let files = |value: &Field| templates(value, "input.txt: \"{start}\\n\"", values::file_name);
    let env = |value: &Field| templates(value, "ALGORITHM: astar", values::variable_name);
    Ok(InputKeys {
        stdin: keys
            .read("stdin", |value| Ok(value.parse_or_none(template)?.unwrap_or_default()))?,
        args: keys.read("args", |value| texts(value, template))?,
        files: keys.read("files", files)?,
        blank: keys.parse("blank", values::as_written)?,
        separator: keys.parse("separator", values::as_written)?,
        width: keys.parse("width", values::tile_width)?,
        directory: keys.parse("directory", values::folder_name)?,
        env: keys.read("env", env)?.into_iter().flatten().collect(),
        until: keys.read("until", |value| value.parse_or_none(values::end_line))?,
    })
}

/// A map from names, which `name` checks, to templates.
fn templates(
    field: &Field,
    example: &str,
    name: Parser<String>,
) -> Result<Vec<(String, String)>, FieldError> {
    let entry = |(key, value): (&str, Field<'_>)| {
        Ok((name(key).map_err(|why| value.problem(why))?, value.parse(template)?))
    };
    field.entries(example)?.into_iter().map(entry).collect()
}

/// A board as text, a list of tiles, a list of rows, or a list of lists.
pub fn board(field: &Field<'_>) -> Result<UnsizedBoard, FieldError> {
    let row = |row: &Field<'_>| Ok(texts(row, values::as_written)?.join(" "));
    let rows: Vec<String> = field.items().iter().map(row).collect::<Result<_, FieldError>>()?;
    let board: UnsizedBoard = rows.join("\n").parse().map_err(|error| field.problem(error))?;
    // Checked here too, so that a bad goal in a suite.yaml is one error and not one for each case.
    board.check().map_err(|error| field.problem(error))?;
    Ok(board)
}

/// The `program` key of the YAML file `file`.
fn program(field: &Field<'_>, file: &Path) -> Result<BuildOptions, FieldError> {
    let keys = field.keys(&["files", "main", "command", "flags"], "main: driver.py")?;
    Ok(BuildOptions {
        provided: keys.read("files", |value| value.parse(|name| provided_files(name, file)))?,
        main: keys.parse("main", values::entry_point)?,
        command: keys.read("command", words)?,
        flags: keys.read("flags", words)?.unwrap_or_default(),
        encoding: None,
    })
}

fn provided_files(name: &str, file: &Path) -> Result<ProvidedFiles, String> {
    let beside = file.with_file_name(".").canonicalize().map_err(|error| error.to_string())?;
    let folder = beside.join(name.trim().replace('\\', "/")).canonicalize().ok();
    let Some(folder) = folder.filter(|folder| folder.is_dir()) else {
        return Err(format!("there is no folder `{name}`; name one, relative to this file"));
    };
    if beside.starts_with(&folder) {
        return Err("programs can read this folder, so it must not hold the cases; put the \
                    provided files in a folder of their own"
            .into());
    }
    ProvidedFiles::read(&folder).map_err(|error| error.in_words(Locale::En))
}

/// A list of words, or a line to split as a shell would.
pub fn words(field: &Field<'_>) -> Result<Vec<String>, FieldError> {
    let words = match field.node {
        Node::List(_) => texts(field, values::as_written),
        _ => field.parse(|line| shell_words::split(line).map_err(|error| error.to_string())),
    }?;
    if words.is_empty() {
        return Err(field.problem("write a word or more, or remove the key"));
    }
    Ok(words)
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
