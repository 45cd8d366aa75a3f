//! A lab in parts, over one list of boards.
