//! Gradescope: the autograder that is uploaded, and the results that it writes there.

mod results;

use std::time::Duration;

pub use results::{Running, write_unstarted};

use super::package::{Carried, Package};
use crate::lab::suite::SourceFile;

/// What a container has, unless the teacher chooses another.
pub const MEMORY: u64 = 768_000_000;

/// A run that passes Gradescope's `timeout` scores 0 and shows no tests, whatever it has written.
/// So the autograder stops itself a tenth earlier, which leaves time for the container to start.
pub fn deadline(timeout: Duration) -> Duration {
    timeout - timeout / 10
}

/// How long a program takes that uses up each of these CPU times, as a container has half a CPU.
pub fn longest_run(time_limits: impl Iterator<Item = Duration>) -> Duration {
    time_limits.fold(Duration::ZERO, Duration::saturating_add).saturating_mul(2)
}

pub fn package(suite: Vec<SourceFile>, judge: Carried, timeout: Duration) -> Package {
    let mut package = Package::default();
    package.add_executable("setup.sh", include_str!("setup.sh"));
    let deadline = format!("{}s", deadline(timeout).as_secs_f64());
    let script = include_str!("run_autograder.sh").replace("DEADLINE", &deadline);
    package.add_executable("run_autograder", script);
    package.add_judge("", judge);
    for SourceFile { name, bytes } in suite {
        package.add(format!("cases/{name}"), bytes);
    }
    package
}
