//! The command line: one file for each command, and one for each group of shared flags.

mod check;
mod doctor;
mod generate;
mod grade;
mod gradebook;
mod hunt;
mod judging;
mod out_folder;
mod progress;
mod report;
mod reports;
mod run;
mod sandbox;
mod solve;
mod solve_input;

use std::process::ExitCode;

use anstyle::AnsiColor;
use clap::{Parser, Subcommand};

use crate::report::text::visible;
use crate::results::Outcome;

const EXIT_CODES: &str = "\
Exit codes:
  0  everything was accepted
  1  an answer failed
  2  the judge could not do its job";

/// Judges sliding-tile solvers and answers: every step must be legal, and the path shortest.
#[derive(Parser)]
#[command(name = "judge", version, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Check(check::Args),
    Grade(grade::Args),
    Report(report::Args),
    Doctor(doctor::Args),
    Solve(solve::Args),
    Gen(generate::Args),
    Hunt(hunt::Args),
}

/// The `judge` binary.
pub fn main() -> ExitCode {
    #[cfg(unix)]
    if std::env::args_os().nth(1).is_some_and(|word| word == crate::process::SUPERVISE) {
        return crate::process::supervise();
    }
    let outcome = match Cli::parse().command {
        Command::Run(args) => run::run(args),
        Command::Check(args) => check::run(args),
        Command::Grade(args) => grade::run(args),
        Command::Report(args) => report::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Gen(args) => generate::run(args),
        Command::Hunt(args) => hunt::run(args),
    };
    match outcome {
        Ok(Outcome::AllAccepted) => ExitCode::SUCCESS,
        Ok(Outcome::Failed) => ExitCode::from(1),
        Ok(Outcome::Undecided) => ExitCode::from(2),
        Err(error) => {
            tell("error", AnsiColor::Red, &format!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

fn warn(message: &str) {
    tell("warning", AnsiColor::Yellow, message);
}

/// Messages quote users' files, so they are made safe like any other text of theirs.
fn tell(kind: &str, colour: AnsiColor, message: &str) {
    let style = colour.on_default().bold();
    let lines: Vec<String> = message.lines().map(visible).collect();
    anstream::eprintln!("{style}{kind}:{style:#} {}", lines.join("\n"));
}
