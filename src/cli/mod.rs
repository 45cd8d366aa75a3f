//! The command line: one file for each command, and one for each group of shared flags.

mod check;
mod completions;
mod destination;
mod doctor;
mod export;
mod generate;
mod grade;
mod gradebook;
mod hunt;
mod judging;
mod loading;
mod output;
mod progress;
mod report;
mod report_flags;
mod run;
mod sandbox;
mod schema;
mod solve;
mod solve_input;
mod validate;
mod words;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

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
    Solve(solve::Args),
    Gen(generate::Args),
    Hunt(hunt::Args),
    Report(report::Args),
    Export(export::Args),
    Validate(validate::Args),
    Doctor(doctor::Args),
    Schema(schema::Args),
    Completions(completions::Args),
}

/// The `judge` binary.
pub fn main() -> ExitCode {
    let first_word = std::env::args_os().nth(1).unwrap_or_default();
    #[cfg(unix)]
    if first_word == crate::process::SUPERVISE {
        return crate::process::supervise();
    }
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command,
        // To testlib, clap's exit code would mean that the student's output is malformed.
        Err(error) if error.use_stderr() && first_word == "validate" => {
            let _ = error.print();
            return ExitCode::from(validate::OWN_FAILURE);
        }
        Err(error) => error.exit(),
    };
    let outcome = match command {
        Command::Run(args) => run::run(args),
        Command::Check(args) => check::run(args),
        Command::Grade(args) => grade::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Gen(args) => generate::run(args),
        Command::Hunt(args) => hunt::run(args),
        Command::Report(args) => report::run(args),
        Command::Export(args) => export::run(args),
        Command::Validate(args) => return validate::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Schema(args) => schema::run(args),
        Command::Completions(args) => completions::run(args),
    };
    match outcome {
        Ok(Outcome::AllAccepted) => ExitCode::SUCCESS,
        Ok(Outcome::Failed) => ExitCode::from(1),
        Ok(Outcome::Undecided) => ExitCode::from(2),
        Err(error) => output::fail(&error, 2),
    }
}
