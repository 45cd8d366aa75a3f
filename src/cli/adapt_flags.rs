//! The flags that say what to do about a program that does not fit the cases.

use crate::grade::AdaptMode;

#[derive(Clone, Copy, clap::ValueEnum)]
enum CandidateChoice {
    /// Only where all ways to run it score the same
    Agreed,
    /// The one that scores best
    Best,
}

#[derive(clap::Args)]
pub struct AdaptFlag {
    /// Find and use the input that a program expects
    #[arg(long, value_name = "best", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "agreed", hide_possible_values = true)]
    #[arg(long_help = "Find and use the input that a program expects. With --adapt=best, also \
                       take the best of its entry points or algorithms where they score differently")]
    adapt: Option<CandidateChoice>,
}

impl AdaptFlag {
    /// The flag as it was given.
    pub fn word(&self) -> Option<&'static str> {
        self.adapt.map(|choice| match choice {
            CandidateChoice::Agreed => "--adapt",
            CandidateChoice::Best => "--adapt=best",
        })
    }

    /// Absent where the flag was not given.
    pub fn mode(&self) -> Option<AdaptMode> {
        self.adapt.map(|choice| match choice {
            CandidateChoice::Agreed => AdaptMode::Apply,
            CandidateChoice::Best => AdaptMode::ApplyBest,
        })
    }
}
