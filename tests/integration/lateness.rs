//! What late work loses.
