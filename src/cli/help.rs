//! Keeps each command's `-h` to one screen. `--help` has every flag that does something there.

use clap::builder::{Resettable, StyledStr};
use clap::{Arg, Command};

struct Listing {
    command: &'static str,
    /// The flags that `-h` shows.
    common: &'static [&'static str],
    /// The flags that do nothing in this command, and are only accepted so that old scripts work.
    unused: &'static [&'static str],
}

/// A command that is not listed shows all its flags.
const LISTINGS: [Listing; 6] = [
    Listing {
        command: "run",
        common: &[
            "cmd",
            "variants",
            "main",
            "filter",
            "jobs",
            "json",
            "junit",
            "html",
            "baseline",
            "update-baseline",
            "tolerance",
            "against",
            "diff",
            "verbose",
        ],
        unused: &[],
    },
    Listing {
        command: "check",
        common: &["start", "goal", "size", "filter", "explain", "json", "html", "diff", "verbose"],
        unused: &["time-limit", "memory-limit"],
    },
    Listing {
        command: "grade",
        common: &[
            "out",
            "overrides",
            "only",
            "fresh",
            "gradebook",
            "column",
            "enter-incomplete",
            "jobs",
        ],
        unused: &[],
    },
    Listing {
        command: "hunt",
        common: &[
            "cmd", "main", "suite", "size", "goal", "budget", "all", "until", "save", "json",
            "jobs",
        ],
        unused: &[],
    },
    Listing {
        command: "report",
        common: &[
            "out",
            "gradebook",
            "column",
            "enter-incomplete",
            "json",
            "junit",
            "html",
            "baseline",
        ],
        unused: &[],
    },
    Listing {
        command: "solve",
        common: &["start", "goal", "size", "algorithm", "stats", "trace", "tree"],
        unused: &[],
    },
];

/// Moves the examples, and the flags that few people need, from `-h` to `--help`.
pub fn shorten(mut command: Command) -> Command {
    if let Some(examples) = command.get_after_help().cloned() {
        // The list of commands fills a screen by itself.
        let hint: Resettable<StyledStr> = if command.get_name() == "judge" {
            Resettable::Reset
        } else {
            Resettable::Value("Use --help for examples and all details.".into())
        };
        command = command.after_long_help(examples).after_help(hint);
    }
    if let Some(listing) = LISTINGS.iter().find(|listing| listing.command == command.get_name()) {
        command = command.mut_args(|argument| listing.place(argument));
    }
    command.mut_subcommands(shorten)
}

impl Listing {
    fn place(&self, argument: Arg) -> Arg {
        match argument.get_long() {
            None => argument,
            Some(flag) if self.unused.contains(&flag) => argument.hide(true),
            Some(flag) if self.common.contains(&flag) => argument.help_heading(None),
            Some(_) => argument.hide_short_help(true),
        }
    }
}
