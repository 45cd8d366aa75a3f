//! One YAML file to its cases, or to the defaults of its folder.

use std::path::Path;

use super::draft::Draft;
use super::field::{Field, FieldError};
use super::{Case, Origin};
use crate::lab::yaml::{self, Error, Node};

/// Each error costs another pass over the file.
const MAX_ERRORS: usize = 10;

/// The defaults of a folder with this `suite.yaml`.
pub fn defaults(text: &str, file: &Path, inherited: &Draft) -> Result<Draft, Error> {
    let tree = yaml::tree(text)?;
    let mut draft = inherited.clone();
    let own = draft.apply(&Field::root(&tree), file).map_err(|problem| problem.locate(text))?;
    match own.cases {
        Some(list) => Err(list
            .problem("suite.yaml holds only defaults; move the list to a file of its own")
            .locate(text)),
        None => Ok(draft),
    }
}

/// The cases in the text of `file`, whose id is `id`.
pub fn cases(
    text: &str,
    file: &Path,
    id: &str,
    inherited: &Draft,
) -> Result<Vec<Case>, Vec<Error>> {
    let tree = yaml::tree(text).map_err(|error| vec![error])?;
    let locate = |problem: FieldError| vec![problem.locate(text)];
    let root = Field::root(&tree);
    if matches!(tree, Node::List(_)) {
        return Err(locate(root.problem("a list of cases needs the line `cases:` above it")));
    }
    let mut draft = inherited.clone();
    let own = draft.apply(&root, file).map_err(locate)?;
    let Some(list) = own.cases else {
        return Ok(vec![case(id.into(), own.description, draft, &root, file).map_err(locate)?]);
    };
    if !matches!(list.node, Node::List(items) if !items.is_empty()) {
        return Err(locate(list.problem("expected a list, with a `-` before each case")));
    }
    let (mut cases, mut errors) = (Vec::new(), Vec::new());
    let items = list.items();
    let lines = yaml::item_lines(text, &list.path, items.len());
    for (index, item) in items.iter().enumerate() {
        match listed_case(id, index, draft.clone(), item, file) {
            Ok(case) => {
                let origin = case.origin.map(|origin| Origin { line: lines[index], ..origin });
                cases.push(Case { origin, ..case });
            }
            Err(problem) => errors.push(problem.locate(text)),
        }
        if errors.len() == MAX_ERRORS {
            break;
        }
    }
    if errors.is_empty() { Ok(cases) } else { Err(errors) }
}

fn listed_case(
    id: &str,
    index: usize,
    mut draft: Draft,
    item: &Field<'_>,
    file: &Path,
) -> Result<Case, FieldError> {
    let own = draft.apply(item, file)?;
    if let Some(list) = own.cases {
        return Err(list.problem("a case holds no list of its own; use folders and files"));
    }
    let name = match own.name {
        Some(field) => field.parse(name)?,
        None => (index + 1).to_string(),
    };
    case(format!("{id}/{name}"), own.description, draft, item, file)
}

/// A name becomes a part of an answer file's name.
fn name(text: &str) -> Result<String, String> {
    let name = text.trim();
    if name.trim_matches('.').is_empty()
        || name.contains(|c: char| c.is_control() || c == '/' || c == '\\')
    {
        return Err("write a name that a file could have, without slashes".into());
    }
    Ok(name.to_owned())
}

fn case(
    id: String,
    description: Option<String>,
    draft: Draft,
    level: &Field<'_>,
    file: &Path,
) -> Result<Case, FieldError> {
    Ok(Case {
        id,
        description,
        puzzle: draft.puzzle(level)?,
        optimal: draft.optimal,
        settings: draft.settings,
        origin: Some(Origin { file: file.to_owned(), path: level.path.clone(), line: None }),
    })
}
