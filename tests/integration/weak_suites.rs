//! The faulty searches that a suite lets through.
