//! `judge review`: a local server on which a grader settles a class's questions.
//!
//! `decisions.yaml` is the only thing that a decision must reach. Once it is written there, the
//! scores in memory follow at once, and a background thread runs programs and writes the reports.

mod class;
mod decisions;
mod override_words;
mod reply;
mod routes;
mod server;
mod session;
mod views;

pub use server::ReviewServer;
pub use session::ReviewSession;
