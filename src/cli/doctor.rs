//! `judge doctor`

use anstyle::AnsiColor;
use anyhow::Result;
use tile_core::parallel;
use tile_runner::language::{Language, ToolchainError};
use tile_runner::process::{IfUnconfined, Status};

use super::confinement_flags::StrictConfinementFlags;
use super::output::print;
use crate::record::Outcome;
use crate::report::text::visible;

const HELP: &str = "\
Exits with 2 if a toolchain is installed but does not work.

Example:
  judge doctor";

/// Test the toolchains found, and show the protections in force
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    #[command(flatten)]
    confinement: StrictConfinementFlags,
}

pub fn run(args: Args) -> Result<Outcome> {
    let builder = args.confinement.builder(Vec::new(), IfUnconfined::Run)?;
    let mut languages: Vec<&Language> = builder.languages().iter().collect();
    languages.sort_by_key(|language| &language.name);
    let findings = parallel::map(parallel::cores(), &languages, |language| {
        match builder.prove(language).and_then(|()| builder.describe(language)) {
            // A version manager leaves a shim that fails for each version that is not in use.
            Err(ToolchainError::Broken { language: name, install, .. })
                if builder.languages().is_optional(language) =>
            {
                Err(ToolchainError::Missing { language: name, install })
            }
            finding => finding,
        }
    });

    print(|out| {
        writeln!(out, "Toolchains")?;
        for (language, finding) in languages.iter().zip(&findings) {
            let (state, colour, detail) = match finding {
                Ok((tool, version)) => {
                    ("works", AnsiColor::Green, format!("{version}, at {}", tool.display()))
                }
                Err(ToolchainError::Missing { install, .. }) => {
                    ("missing", AnsiColor::Yellow, format!("install {install}"))
                }
                Err(ToolchainError::Broken { install, why, .. }) => {
                    ("broken", AnsiColor::Red, format!("{why}; install {install}"))
                }
            };
            writeln!(out, "{}", row(&language.name, state, colour, &detail))?;
        }
        writeln!(out, "\nProtections")?;
        for (name, status, risk) in builder.sandbox().protections().each() {
            let (colour, verb) = match status {
                Status::Enforced => (AnsiColor::Green, "cannot"),
                Status::BestEffort | Status::Off => (AnsiColor::Yellow, "can"),
            };
            let detail = format!("programs {verb} {risk}");
            writeln!(out, "{}", row(name, &status.to_string(), colour, &detail))?;
        }
        if !builder.sandbox().protections().confine() {
            writeln!(out, "\nUnconfined, `grade` runs students' programs only with --no-sandbox.")?;
        }
        Ok(())
    })?;
    let is_broken = |finding: &_| matches!(finding, Err(ToolchainError::Broken { .. }));
    Ok(if findings.iter().any(is_broken) { Outcome::Undecided } else { Outcome::AllAccepted })
}

fn row(name: &str, state: &str, colour: AnsiColor, detail: &str) -> String {
    let (style, name, detail) = (colour.on_default(), visible(name), visible(detail));
    format!("  {name:<13} {style}{state:<11}{style:#} {detail}")
}
