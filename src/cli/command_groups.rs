//! Lists the commands in `judge --help` under the people who use them.

use std::fmt::Write;

use clap::Command;
use clap::builder::StyledStr;

/// A command that is in none of these is listed under [`OTHERS`].
const GROUPS: [(&str, &[&str]); 4] = [
    ("For a teacher:", &["init", "grade", "review", "report", "export"]),
    ("For a student:", &["run", "solve"]),
    ("For a solver's developer:", &["gen", "hunt"]),
    ("For someone checking paper:", &["worksheet", "check", "read"]),
];
const OTHERS: &str = "Other commands:";

/// clap has no groups of commands, so our list takes the place of its own.
pub fn list_by_user(judge: Command) -> Command {
    let heading = judge.get_styles().get_header();
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n\
         {{before-help}}{heading}Options:{heading:#}\n{{options}}{{after-help}}"
    );
    let (short, long) = (short_list(&judge), long_list(&judge));
    judge.help_template(template).before_help(short).before_long_help(long)
}

/// To fit one screen, it has no empty lines and only names the other commands.
fn short_list(judge: &Command) -> StyledStr {
    let (heading, literal) = (judge.get_styles().get_header(), judge.get_styles().get_literal());
    let mut sections = Vec::from(GROUPS.map(|(title, names)| section(judge, title, names)));
    let others = Vec::from_iter(others(judge).map(|name| format!("{literal}{name}{literal:#}")));
    sections.push(format!("{heading}{OTHERS}{heading:#} {}", others.join(", ")));
    sections.join("\n").into()
}

fn long_list(judge: &Command) -> StyledStr {
    let mut sections = Vec::from(GROUPS.map(|(title, names)| section(judge, title, names)));
    sections.push(section(judge, OTHERS, &Vec::from_iter(others(judge))));
    sections.join("\n\n").into()
}

fn others(judge: &Command) -> impl Iterator<Item = &str> {
    let is_grouped = |name: &&str| GROUPS.iter().any(|(_, names)| names.contains(name));
    judge.get_subcommands().map(Command::get_name).filter(move |name| !is_grouped(name))
}

/// It leaves out the commands that this build lacks.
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
