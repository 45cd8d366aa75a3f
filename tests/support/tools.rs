//! Skips the tests whose tools are missing.

use std::io::Write;

/// Whether a test must be skipped for want of a tool. In CI, it fails instead.
pub fn lacks(tools: &[&str]) -> bool {
    let missing = tools.iter().find(|tool| which::which(tool).is_err());
    missing.inspect(|tool| skip(&format!("{tool} is not installed"))).is_some()
}

pub fn skip(why: &str) {
    assert!(std::env::var_os("CI").is_none(), "{why}");
    // Not through `eprintln`, whose output the harness hides.
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    std::io::stderr().write_all(format!("skipped {test}: {why}\n").as_bytes()).unwrap();
}
