//! Judges one case: runs a program, gives the verdict and describes it.

pub mod describe;
pub mod event;
pub mod hunt;
pub mod literals;
pub mod load;
pub mod optimum;
pub mod outputs;
#[cfg(feature = "documents")]
pub mod paper;
pub mod read;
pub mod reference;
pub mod run;
pub mod solved_case;
pub mod solved_suite;
pub mod sources;
pub use event::{Event, Listener, Warning};
pub use optimum::Proofs;
pub use run::{Builds, Confinement, ProgramJob, ProgramSource};
pub use solved_case::SolvedCase;
pub use solved_suite::{Options, SolvedSuite};
