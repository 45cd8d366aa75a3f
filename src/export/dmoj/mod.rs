//! A problem's folder for DMOJ's judge server.

use super::contest_tests::{self, ContestTest};
use super::package::{Carried, Package};
use crate::judge::SolvedCase;
use crate::lab::suite;

/// The error names a case that the format cannot hold.
pub fn package(solved_cases: &[SolvedCase], judge: Carried) -> Result<Package, String> {
    let tests = contest_tests::tests(solved_cases)?;
    let mut package = Package::default();
    let mut settings = String::from("checker: checker.py\ntest_cases:\n");
    for ContestTest { name, input, answer, points, .. } in &tests {
        package.add(format!("{name}.in"), input.clone());
        package.add(format!("{name}.ans"), answer.clone());
        settings += &format!("  - {{in: {name}.in, out: {name}.ans, points: {points}}}\n");
    }
    package.add("init.yml", settings);
    package.add("checker.py", include_str!("checker.py"));
    package.add("cases.yaml", suite::write::list(tests.iter().map(|test| &test.case)));
    package.add_judge("", judge);
    package.add_build_script("");
    Ok(package)
}
