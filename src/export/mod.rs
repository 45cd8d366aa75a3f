//! The formats and protocols of other systems: course platforms and contest judges.

mod contest_tests;
pub mod dmoj;
pub mod gradebook;
pub mod gradescope;
pub mod jury;
pub mod kattis;
pub mod moodle;
pub mod package;
pub mod testlib;
pub mod uploads;
