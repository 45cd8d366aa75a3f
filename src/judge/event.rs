//! What the judge tells its caller while it works. It never prints.

use std::fmt::Display;

use tile_core::solver::ProofProgress;

use crate::record::CaseResult;

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Proving(ProofProgress),
    /// Programs are about to be built.
    Building,
    /// This many more answers are about to be judged.
    Judging(usize),
    /// One answer has been judged, or was skipped.
    Judged,
    /// A program was run on a case, with this result.
    Ran(Box<CaseResult>),
    /// A warning about the whole run, such as a sign of a mistake in the command.
    Warning(String),
}

pub type Listener<'a> = &'a (dyn Fn(Event) + Sync);

pub fn warn(listener: Listener<'_>, message: impl Display) {
    listener(Event::Warning(message.to_string()));
}
