//! Writes cases and settings as YAML that loads as the same cases again.

use tile_core::search::SearchRules;
use tile_core::verdict::{Accept, Format};
use tile_runner::process::Limits;

use super::case::{Case, Settings, is_default_startup};
use super::input::{Input, InputKeys};
use crate::lab::yaml::flow_style;

/// A file for one case, in a folder that hands down `inherited`. It holds the settings that
/// decide a verdict and differ from the inherited ones.
pub fn case(case: &Case, inherited: &Settings) -> String {
    let puzzle = &case.puzzle;
    let mut keys =
        Vec::from_iter(case.description.as_ref().map(|text| ("description", flow_style(text))));
    keys.push(("size", puzzle.size().to_string()));
    if case.settings.has_own_start {
        keys.push(("start", "any".into()));
        keys.push(("min_depth", case.settings.min_depth.to_string()));
    } else {
        keys.push(("start", puzzle.start().to_string()));
    }
    keys.push(("goal", puzzle.goal().to_string()));
    keys.extend(case.optimal.map(|optimal| ("optimal", optimal.to_string())));
    let take = case.settings.take.filter(|take| Some(*take) != inherited.take);
    keys.extend(take.map(|take| ("take", flow_style(take))));
    let unchanged = deciding_keys(inherited, inherited);
    let deciding = deciding_keys(&case.settings, inherited);
    keys.extend(deciding.into_iter().filter(|key| !unchanged.contains(key)));
    keys.iter().map(|(key, value)| format!("{key}: {value}\n")).collect()
}

/// A file that lists `cases`, which lose their ids and their points.
pub fn list<'a>(cases: impl Iterator<Item = &'a Case>) -> String {
    let item = |listed: &Case| {
        let keys = case(listed, &Settings::default()).replace('\n', "\n    ");
        format!("  - {keys}hidden: {}\n", listed.settings.hidden)
    };
    format!("cases:\n{}", cases.map(item).collect::<String>())
}

/// The keys that decide a verdict, with their values.
/// The parts that few suites set are left out, unless they must undo what is `inherited`.
fn deciding_keys(settings: &Settings, inherited: &Settings) -> [(&'static str, String); 13] {
    let accept = match settings.accept {
        Accept::Optimal => "optimal".into(),
        Accept::Ratio(ratio) => ratio.to_string(),
        Accept::Moves(moves) => format!("{{moves: {moves}}}"),
        Accept::Any => "any".into(),
    };
    let mut all_limits = limits(settings.limits);
    if !is_default_startup(&settings.startup) || settings.startup != inherited.startup {
        let startup = format!(", startup: {}", humantime::format_duration(settings.startup));
        all_limits.insert_str(all_limits.len() - 1, &startup);
    }
    [
        ("accept", accept),
        ("answer", settings.answer.to_string()),
        ("search", search(settings.search)),
        ("directions", flow_style(settings.rules.directions)),
        ("max_depth", settings.rules.max_depth.map_or("none".into(), |depth| depth.to_string())),
        ("move_cost", flow_style(settings.rules.move_cost)),
        ("format", if settings.format == Format::Strict { "strict" } else { "tolerant" }.into()),
        ("no_answer", flow_style(&settings.no_answer)),
        ("limits", all_limits),
        ("input", input(&settings.input, &inherited.input)),
        ("output", flow_style(settings.output.as_deref().unwrap_or("stdout"))),
        ("extract", flow_style(&settings.extract)),
        ("encoding", settings.encoding.name().into()),
    ]
}

/// The value of `search`. It sets every key, so nothing is inherited.
pub fn search(rules: Option<SearchRules>) -> String {
    let Some(rules) = rules else { return "none".into() };
    let heuristic = rules.heuristic.map_or("none".into(), |heuristic| heuristic.to_string());
    let blank = rules.count_blank.map(|rule| format!(", count_blank: {rule}")).unwrap_or_default();
    let SearchRules { algorithm, duplicates, .. } = rules;
    format!("{{algorithm: {algorithm}, heuristic: {heuristic}{blank}, duplicates: {duplicates}}}")
}

/// The value of `limits`, without `startup`.
pub fn limits(Limits { time, memory, output }: Limits) -> String {
    let bytes = |bytes: u64| match bytes % (1 << 20) {
        0 => format!("{}MiB", bytes >> 20),
        _ => format!("{bytes}B"),
    };
    let time = humantime::format_duration(time);
    format!("{{time: {time}, memory: {}, output: {}}}", bytes(memory), bytes(output))
}

fn input(input: &Input, inherited: &Input) -> String {
    let Input { stdin, args, files, blank, separator, width, directory, env, until } =
        input.clone();
    flow_style(InputKeys {
        stdin: Some(stdin),
        args: Some(args),
        files: Some(files),
        blank: Some(blank),
        separator: Some(separator),
        width: Some(width),
        directory,
        env,
        until: (until.is_some() || inherited.until.is_some()).then_some(until),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::suite::parse;

    #[test]
    fn until_and_startup_are_written_and_undone() {
        let keys = "start: 1 2 0 3\ngoal: 1 2 3 0\ninput: {until: '#'}\nlimits: {startup: 2m}\n";
        let original = parse(keys).unwrap().remove(0);
        let again = parse(&case(&original, &Settings::default())).unwrap().remove(0);
        assert_eq!(again.settings, original.settings);

        let plain = Case { settings: Settings::default().into(), ..original.clone() };
        let below = case(&plain, &original.settings).replace('\n', "\n    ");
        let again = parse(&format!("{keys}cases:\n  - {below}")).unwrap().remove(0);
        assert_eq!(again.settings, plain.settings);
    }

    #[test]
    fn a_written_case_loads_as_the_same() {
        let text = r#"
            description: "a: \"b\" \\ \e[31m \u0085 \u2028 八 #"
            start: 1 2 3 / 4 0 5
            goal: 1 2 3 / 4 5 0
            optimal: 1
            accept: {moves: 50}
            extract: 'path: (\[.*\])'
            answer: length
            search: {heuristic: misplaced, count_blank: false, duplicates: true}
            format: strict
            take: last
            no_answer: [nope, "无 解"]
            limits: {time: 1.5s, memory: 1500KiB, output: 2GiB}
            input: {stdin: "", args: ["{start_line}", "-"], files: {in.txt: "{goal}\t\n"}, blank: "*",
                    separator: "", width: 3, directory: src, env: {BOARD: "{start_digits}"}}
            output: ../out.txt
            encoding: gbk"#;
        let original = parse(text).unwrap().remove(0);
        let again = parse(&case(&original, &Settings::default())).unwrap().remove(0);
        assert_eq!(again.settings, original.settings);
        assert_eq!(again.description, original.description);
        assert_eq!((again.puzzle, again.optimal), (original.puzzle, original.optimal));
    }
}
