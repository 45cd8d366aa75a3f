//! The flags that say what to do about a program that does not fit the cases.

use super::help::one_of;
use crate::grade::AdaptMode;

#[derive(clap::Args)]
pub struct AdaptFlag {
    /// Find and use the input that a program expects
    #[arg(long, value_name = "best", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "agreed", hide_possible_values = true)]
    #[arg(long_help = "Find and use the input that a program expects. With --adapt=best, also \
                       take the best of its entry points or algorithms where they score differently")]
    #[arg(value_parser = one_of([("agreed", AdaptMode::Apply), ("best", AdaptMode::ApplyBest)]))]
    adapt: Option<AdaptMode>,
}

impl AdaptFlag {
    /// Returns the flag as it was given.
    pub fn word(&self) -> Option<&'static str> {
        self.adapt.map(|mode| if mode == AdaptMode::ApplyBest { "--adapt=best" } else { "--adapt" })
    }

    /// Returns nothing if the flag was not given.
    pub fn mode(&self) -> Option<AdaptMode> {
        self.adapt
    }
}
