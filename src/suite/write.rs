//! Cases and settings to YAML that loads as the same again.

use super::{Case, Input, Settings};
use crate::answer::Asked;
use crate::process::Limits;
use crate::verdict::{Accept, Format};

/// A file for one case, in a folder that hands down `inherited`. Of the settings it holds those
/// that decide a verdict, where they differ.
pub fn case(case: &Case, inherited: &Settings) -> String {
    let puzzle = &case.puzzle;
    let mut keys = Vec::from_iter(case.description.as_ref().map(|it| ("description", quoted(it))));
    keys.push(("size", puzzle.size().to_string()));
    keys.push(("start", puzzle.start().to_string()));
    keys.push(("goal", puzzle.goal().to_string()));
    keys.extend(case.optimal.map(|optimal| ("optimal", optimal.to_string())));
    let inherited = deciding_keys(inherited);
    keys.extend(deciding_keys(&case.settings).into_iter().filter(|key| !inherited.contains(key)));
    keys.iter().map(|(key, value)| format!("{key}: {value}\n")).collect()
}

/// A file that lists `cases`, which lose their ids and their points.
pub fn list<'a>(cases: impl Iterator<Item = &'a Case>) -> String {
    let item = |it: &Case| {
        let keys = case(it, &Settings::default()).replace('\n', "\n    ");
        format!("  - {keys}hidden: {}\n", it.settings.hidden)
    };
    format!("cases:\n{}", cases.map(item).collect::<String>())
}

fn deciding_keys(settings: &Settings) -> [(&'static str, String); 8] {
    let accept = match settings.accept {
        Accept::Optimal => "optimal".into(),
        Accept::Ratio(ratio) => ratio.to_string(),
        Accept::Any => "any".into(),
    };
    [
        ("accept", accept),
        ("answer", if settings.answer == Asked::Length { "length" } else { "path" }.into()),
        ("format", if settings.format == Format::Strict { "strict" } else { "tolerant" }.into()),
        ("no_answer", texts(&settings.no_answer)),
        ("limits", limits(settings.limits)),
        ("input", input(&settings.input)),
        ("output", quoted(settings.output.as_deref().unwrap_or("stdout"))),
        ("encoding", settings.encoding.name().into()),
    ]
}

pub fn limits(Limits { time, memory, output }: Limits) -> String {
    let bytes = |bytes: u64| match bytes % (1 << 20) {
        0 => format!("{}MiB", bytes >> 20),
        _ => format!("{bytes}B"),
    };
    let time = humantime::format_duration(time);
    format!("{{time: {time}, memory: {}, output: {}}}", bytes(memory), bytes(output))
}

fn input(Input { stdin, args, files, blank }: &Input) -> String {
    let file =
        |(name, content): &(String, String)| format!("{}: {}", quoted(name), quoted(content));
    let files = files.iter().map(file).collect::<Vec<_>>().join(", ");
    let (stdin, args, blank) = (quoted(stdin), texts(args), quoted(blank));
    format!("{{stdin: {stdin}, args: {args}, files: {{{files}}}, blank: {blank}}}")
}

fn texts(texts: &[String]) -> String {
    format!("[{}]", texts.iter().map(|text| quoted(text)).collect::<Vec<_>>().join(", "))
}

/// Any text as a YAML string of printable characters on one line.
fn quoted(text: &str) -> String {
    let escaped = |character: char| match character {
        '\n' => "\\n".into(),
        '"' | '\\' => format!("\\{character}"),
        ' '..='~' => character.to_string(),
        _ if character.is_alphanumeric() => character.to_string(),
        _ => format!("\\U{:08X}", u32::from(character)),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::suite::parse;

    #[test]
    fn a_written_case_loads_as_the_same() {
        let text = r#"
            description: "a: \"b\" \\ \e[31m \u0085 \u2028 八 #"
            start: 1 2 3 / 4 0 5
            goal: 1 2 3 / 4 5 0
            optimal: 1
            accept: 1.25
            answer: length
            format: strict
            no_answer: [nope, "无 解"]
            limits: {time: 1.5s, memory: 1500KiB, output: 2GiB}
            input: {stdin: "", args: ["{start_line}", "-"], files: {in.txt: "{goal}\t\n"}, blank: "*"}
            output: out.txt
            encoding: gbk"#;
        let original = parse(text).unwrap().remove(0);
        let again = parse(&case(&original, &Settings::default())).unwrap().remove(0);
        assert_eq!(again.settings, original.settings);
        assert_eq!(again.description, original.description);
        assert_eq!((again.puzzle, again.optimal), (original.puzzle, original.optimal));
    }
}
