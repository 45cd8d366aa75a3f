//! The regular expressions of `extract` and `stats`.

use std::ops::Range;

use regex_lite::{Regex, RegexBuilder};
use serde::{Serialize, Serializer};

/// A regular expression whose first group is what is wanted from a program's output.
#[derive(Clone, Debug)]
pub struct OutputPattern(Regex);

impl OutputPattern {
    pub fn new(text: &str) -> Result<OutputPattern, String> {
        let regex = RegexBuilder::new(text).multi_line(true).crlf(true).build();
        let regex = regex.map_err(|error| format!("this is not a regular expression: {error}"))?;
        if regex.captures_len() < 2 {
            return Err("put the part that is wanted in brackets, as in 'moves: (\\d+)'".into());
        }
        Ok(OutputPattern(regex))
    }

    /// Where the first group is, in the last match in which it takes part.
    pub fn find_last(&self, output: &str) -> Option<Range<usize>> {
        self.0.captures_iter(output).filter_map(|groups| Some(groups.get(1)?.range())).last()
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

impl PartialEq for OutputPattern {
    fn eq(&self, other: &OutputPattern) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Serialize for OutputPattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_str().serialize(serializer)
    }
}
