//! An override in plain words, for a grader who does not read YAML.

use tile_core::answer::{Asked, Take};

use crate::lab::overrides::{RunKeys, STDOUT};
use crate::lab::suite::InputKeys;
use crate::report::text::visible;

/// What a template's placeholders stand for, after `{start` or `{goal`.
const BOARD_FORMS: [(&str, &str); 5] = [
    ("}", "row by row"),
    ("_line}", "on one line"),
    ("_commas}", "with commas"),
    ("_digits}", "as digits"),
    ("_words}", "as one word for each tile"),
];

/// Returns a sentence for each key that is set, with the key's name.
pub fn sentences(keys: &RunKeys) -> Vec<(&'static str, String)> {
    let RunKeys {
        main,
        command,
        flags,
        input,
        output,
        encoding,
        replace,
        start,
        goal,
        answer,
        take,
        is_adapted,
        parts,
    } = keys;
    let words = |words: &Vec<String>| shell_words::join(words);
    let output = output.as_ref().map(|name| match name.as_str() {
        STDOUT => "Reads the answer from what it prints.".to_owned(),
        name => format!("Reads the answer from the file `{name}`."),
    });
    let answer = answer.map(|asked| match asked {
        Asked::Length => "Asks only for the number of moves.".to_owned(),
        _ => "Asks for the path.".to_owned(),
    });
    let take = take.map(|take| {
        let which = if take == Take::First { "first" } else { "last" };
        format!("Takes the {which} of several answers.")
    });
    let adapted = is_adapted.map(|is_adapted| {
        let credit = if is_adapted { "the lab's credit for adapted work" } else { "full credit" };
        format!("Gives {credit}.")
    });
    let in_part = |(part, keys): (&String, &RunKeys)| format!("For {part}: {}", in_words(keys));
    let parts = (!parts.is_empty()).then(|| Vec::from_iter(parts.iter().map(in_part)).join(" "));
    let all = [
        ("main", main.as_ref().map(|main| format!("Grades `{}`.", main.display()))),
        ("command", command.as_ref().map(|it| format!("Runs `{}`.", words(it)))),
        ("flags", flags.as_ref().map(|it| format!("Adds the flags `{}`.", words(it)))),
        ("input", Some(about_input(input)).filter(|sentences| !sentences.is_empty())),
        ("output", output),
        ("encoding", encoding.map(|it| format!("Reads its text as {}.", it.name()))),
        ("replace", replace.as_ref().map(|it| format!("Puts each start in place of `{it}`."))),
        ("start", start.map(|_| "Judges it on the start that it chooses.".to_owned())),
        ("goal", goal.as_ref().map(|it| format!("Gives it boards for its own goal, `{it}`."))),
        ("answer", answer),
        ("take", take),
        ("adapted", adapted),
        ("parts", parts),
    ];
    all.into_iter().filter_map(|(key, sentence)| Some((key, visible(&sentence?)))).collect()
}

/// All the [`sentences`], one after another.
pub fn in_words(keys: &RunKeys) -> String {
    Vec::from_iter(sentences(keys).into_iter().map(|(_, sentence)| sentence)).join(" ")
}

fn about_input(input: &InputKeys) -> String {
    let InputKeys { stdin, args, files, blank, separator, width, directory, env, until } = input;
    let mut sentences = Vec::new();
    if let Some(args) = args {
        sentences
            .push(format!("As arguments, gives {}.", in_turn(args.iter().map(String::as_str))));
    }
    sentences.extend(stdin.as_ref().map(|text| format!("Types {}.", in_turn(text.lines()))));
    for (name, text) in files.iter().flatten() {
        sentences.push(format!("In the file `{name}`, writes {}.", in_turn(text.lines())));
    }
    sentences.extend(blank.as_ref().map(|blank| format!("Writes the blank as {blank:?}.")));
    sentences.extend(separator.as_ref().map(|text| format!("Puts {text:?} between the tiles.")));
    sentences.extend(width.map(|width| format!("Pads each tile to {width} characters.")));
    sentences.extend(directory.as_ref().map(|folder| format!("Runs it in the folder `{folder}`.")));
    sentences.extend(env.iter().map(|(name, value)| format!("Sets `{name}` to {}.", named(value))));
    sentences.extend(until.as_ref().map(|line| match line {
        Some(line) => format!("Gives it many boards, and ends each answer at the line `{line}`."),
        None => "Starts it anew for each board.".to_owned(),
    }));
    sentences.join(" ")
}

fn in_turn<'a>(templates: impl Iterator<Item = &'a str>) -> String {
    let names = Vec::from_iter(templates.map(named));
    if names.is_empty() { "nothing".to_owned() } else { names.join(", then ") }
}

/// Names a template that is one placeholder, and quotes any other.
fn named(template: &str) -> String {
    for board in ["start", "goal"] {
        let ending = template.strip_prefix('{').and_then(|name| name.strip_prefix(board));
        if let Some((_, form)) = BOARD_FORMS.iter().find(|(known, _)| ending == Some(known)) {
            return format!("the {board} {form}");
        }
    }
    match template {
        "" => "an empty line".to_owned(),
        "{rows}" => "the number of rows".to_owned(),
        "{columns}" => "the number of columns".to_owned(),
        text => format!("`{text}`"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_of_a_part_follow_those_for_all() {
        let json = r#"{"main": "a.py", "parts": {"astar": {"main": "b.py", "take": "last"}}}"#;
        assert_eq!(
            in_words(&serde_json::from_str(json).unwrap()),
            "Grades `a.py`. For astar: Grades `b.py`. Takes the last of several answers."
        );
    }

    #[test]
    fn a_menu_choice_the_board_and_a_goal_are_said_in_order() {
        let json = r#"{"input": {"stdin": "2\n{start_line}\n\n"}, "goal": "1 2 / 3 0"}"#;
        assert_eq!(
            sentences(&serde_json::from_str(json).unwrap()),
            [
                ("input", "Types `2`, then the start on one line, then an empty line.".to_owned()),
                ("goal", "Gives it boards for its own goal, `1 2 / 3 0`.".to_owned()),
            ]
        );
    }
}
