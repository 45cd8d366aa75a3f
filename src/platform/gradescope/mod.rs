//! Gradescope: the autograder that is uploaded, and the results that it writes there.

mod results;

pub use results::Running;

use super::package::{Carried, Package};
use crate::suite::SourceFile;

/// What a container has, unless the teacher chooses another.
pub const MEMORY: u64 = 768_000_000;

pub fn package(suite: Vec<SourceFile>, judge: Carried) -> Package {
    let mut package = Package::default();
    package.add_executable("setup.sh", include_str!("setup.sh"));
    package.add_executable("run_autograder", include_str!("run_autograder.sh"));
    package.add_judge("", judge);
    for SourceFile { name, bytes } in suite {
        package.add(format!("cases/{name}"), bytes);
    }
    package
}
