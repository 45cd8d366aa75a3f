//! The command line: one file for each command, and one for each group of shared flags.

mod adapt_flags;
mod baseline_flags;
mod check;
mod confinement_flags;
mod destination;
mod doctor;
mod export;
mod generate;
mod grade;
mod help;
mod hunt;
mod init;
mod judging_flags;
mod output;
mod progress;
mod read;
mod report;
mod report_flags;
mod review;
mod run;
mod slips;
mod solve;
mod validate;
mod weak_suite;
#[cfg(feature = "documents")]
mod worksheet;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::record::Outcome;

const EXIT_CODES: &str = "\
Exit codes:
  0  everything was accepted
  1  an answer failed
  2  the judge could not do its job";

const COMPLETIONS: &str = "\
Examples:
  judge completions bash > ~/.local/share/bash-completion/completions/judge
  judge completions fish > ~/.config/fish/completions/judge.fish";

/// Judges sliding-tile solvers and answers: legal steps, and a shortest path
#[derive(Parser)]
#[command(name = "judge", version, after_long_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: JudgeCommand,
}

#[derive(Subcommand)]
enum JudgeCommand {
    Init(init::Args),
    Run(run::Args),
    Check(check::Args),
    Grade(grade::Args),
    Review(review::Args),
    Read(read::Args),
    Solve(solve::Args),
    Gen(generate::Args),
    #[cfg(feature = "documents")]
    Worksheet(worksheet::Args),
    Hunt(hunt::Args),
    Report(report::Args),
    Export(export::Args),
    Validate(validate::Args),
    Doctor(doctor::Args),
    /// Print the JSON Schema of case files, for an editor, or of results
    #[command(after_help = "Example:\n  judge schema cases > cases.schema.json")]
    Schema {
        of: Schema,
    },
    /// Print completions for a shell
    #[command(after_help = COMPLETIONS)]
    Completions {
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, clap::ValueEnum)]
enum Schema {
    Cases,
    Results,
}

/// The `judge` binary.
pub fn main() -> ExitCode {
    let first_word = std::env::args_os().nth(1).unwrap_or_default();
    if first_word == tile_runner::process::SUPERVISE {
        return tile_runner::process::supervise();
    }
    let matches = help::lay_out(Cli::command()).try_get_matches();
    let command = match matches.and_then(|found| Cli::from_arg_matches(&found)) {
        Ok(cli) => cli.command,
        // To testlib, clap's exit code would mean that the student's output is malformed.
        Err(error) if error.use_stderr() && first_word == "validate" => {
            let _ = error.print();
            return ExitCode::from(validate::OWN_FAILURE);
        }
        Err(error) => error.exit(),
    };
    let outcome = match command {
        JudgeCommand::Init(args) => init::run(args),
        JudgeCommand::Run(args) => run::run(args),
        JudgeCommand::Check(args) => check::run(args),
        JudgeCommand::Grade(args) => grade::run(args),
        JudgeCommand::Review(args) => review::run(args),
        JudgeCommand::Read(args) => read::run(args),
        JudgeCommand::Solve(args) => solve::run(args),
        JudgeCommand::Gen(args) => generate::run(args),
        #[cfg(feature = "documents")]
        JudgeCommand::Worksheet(args) => worksheet::run(args),
        JudgeCommand::Hunt(args) => hunt::run(args),
        JudgeCommand::Report(args) => report::run(args),
        JudgeCommand::Export(args) => export::run(args),
        JudgeCommand::Validate(args) => return validate::run(args),
        JudgeCommand::Doctor(args) => doctor::run(args),
        JudgeCommand::Schema { of } => print_schema(of),
        JudgeCommand::Completions { shell } => print_completions(shell),
    };
    match outcome {
        Ok(Outcome::AllAccepted) => ExitCode::SUCCESS,
        Ok(Outcome::Failed) => ExitCode::from(1),
        Ok(Outcome::Undecided) => ExitCode::from(2),
        Err(error) => output::fail(&error, 2),
    }
}

fn print_schema(of: Schema) -> Result<Outcome> {
    output::print_text(match of {
        Schema::Cases => include_str!("../../docs/schema/cases.json"),
        Schema::Results => include_str!("../../docs/schema/results.json"),
    })
}

fn print_completions(shell: clap_complete::Shell) -> Result<Outcome> {
    // `generate` panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "judge", &mut script);
    output::print_text(&String::from_utf8(script)?)
}
