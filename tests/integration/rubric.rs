//! The marks that a person gives.
