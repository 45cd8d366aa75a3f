//! Finds out by trial how to run a program that does not fit the suite as it is specified.
//!
//! 1. [`clues`] reads the submission's source, README and sample files.
//! 2. [`search`] tries [`convention`]s on [`probes`], which are boards outside the suite. It begins
//!    with the [`guesses`] that the [`catalogue`] and the clues make likeliest, and each run's
//!    [`observation`] suggests more: the answer to a prompt, a missing file, another goal.
//! 3. [`candidates`] turns the convention that works into an override for each algorithm on offer,
//!    and [`discover`] does all this for each entry point.
//! 4. [`choose`] grades each candidate on the whole suite, and proposes or applies the best.
//!
//! Probes only choose the override. A score always comes from an ordinary run with that override,
//! for which [`own_puzzles`] supplies stand-in cases and [`replacement`] replaces a built-in start.

mod built_in;
mod candidates;
mod catalogue;
mod choose;
mod clues;
mod convention;
mod dialogue;
mod discover;
mod examples;
mod files;
mod guesses;
mod observation;
mod obstacle;
mod own_puzzles;
mod prober;
mod probes;
mod prompts;
mod replacement;
mod search;
mod usage;
mod written;

pub use choose::AdaptMode;
pub use discover::Discovery;
pub use own_puzzles::ChangedSuites;
pub use replacement::StartReplacement;
pub use written::read_keys;
