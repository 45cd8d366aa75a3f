//! Lays out the help. `judge --help` lists the commands under the people who use them, and each
//! command's `-h` fits one screen.

use std::fmt::Write;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command};

/// A command that is in none of these is listed under [`OTHERS`].
const GROUPS: [(&str, &[&str]); 4] = [
    ("For a teacher:", &["init", "grade", "review", "report", "export"]),
    ("For a student:", &["run", "solve"]),
    ("For a solver's developer:", &["gen", "hunt"]),
    ("For someone checking paper:", &["worksheet", "check", "read"]),
];
const OTHERS: &str = "Other commands:";

/// The flags that a command's `-h` shows. A command that is not listed shows all its flags.
const COMMON_FLAGS: [(&str, &str); 6] = [
    (
        "run",
        "cmd variants main filter jobs json junit html baseline update-baseline \
         tolerance against diff verbose",
    ),
    ("check", "start goal size filter explain json html diff verbose"),
    ("grade", "out overrides only fresh gradebook column enter-incomplete jobs"),
    ("hunt", "cmd main suite size goal budget all until save json jobs"),
    ("report", "out gradebook column enter-incomplete json junit html baseline"),
    ("solve", "start goal size algorithm stats trace tree"),
];

/// clap has no groups of commands, so our list takes the place of its own.
pub fn lay_out(judge: Command) -> Command {
    let (heading, literal) = (judge.get_styles().get_header(), judge.get_styles().get_literal());
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n\
         {{before-help}}{heading}Options:{heading:#}\n{{options}}{{after-help}}"
    );
    let is_other = |name: &&str| !GROUPS.iter().any(|(_, names)| names.contains(name));
    let others = Vec::from_iter(judge.get_subcommands().map(Command::get_name).filter(is_other));
    let groups = GROUPS.map(|(title, names)| section(&judge, title, names));
    let long = format!("{}\n\n{}", groups.join("\n\n"), section(&judge, OTHERS, &others));
    // To fit one screen, the short list has no empty lines and only names the other commands.
    let others = Vec::from_iter(others.iter().map(|name| format!("{literal}{name}{literal:#}")));
    let short =
        format!("{}\n{heading}{OTHERS}{heading:#} {}", groups.join("\n"), others.join(", "));
    judge.help_template(template).before_help(short).before_long_help(long).mut_subcommands(shorten)
}

/// A title and its commands, apart from those that this build lacks.
fn section(judge: &Command, title: &str, names: &[&str]) -> String {
    let (heading, literal) = (judge.get_styles().get_header(), judge.get_styles().get_literal());
    let width = judge.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);
    let mut text = format!("{heading}{title}{heading:#}");
    for command in names.iter().filter_map(|name| judge.find_subcommand(name)) {
        let (name, about) = (command.get_name(), command.get_about().cloned().unwrap_or_default());
        let _ = write!(text, "\n  {literal}{name:width$}{literal:#}  {about}");
    }
    text
}

/// Moves the examples, and the flags that few people need, from `-h` to `--help`.
fn shorten(mut command: Command) -> Command {
    if let Some(examples) = command.get_after_help().cloned() {
        command = command
            .after_long_help(examples)
            .after_help("Use --help for examples and all details.");
    }
    if let Some((_, common)) = COMMON_FLAGS.iter().find(|(name, _)| *name == command.get_name()) {
        command = command.mut_args(|argument: Arg| match argument.get_long() {
            None => argument,
            Some(flag) if common.split(' ').any(|it| it == flag) => argument.help_heading(None),
            Some(_) => argument.hide_short_help(true),
        });
    }
    command.mut_subcommands(shorten)
}

/// Returns a parser for the name of one of the `choices`. The help and errors list the names.
pub fn one_of<T: Clone + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices = Vec::from_iter(choices);
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(move |word| {
        let choice = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word));
        choice.map(|(_, value)| value.clone()).ok_or("not one of the choices")
    })
}
