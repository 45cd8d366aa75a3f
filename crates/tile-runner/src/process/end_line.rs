//! Finds the line that ends an answer, in output that comes in pieces.

/// Room for the spaces and the carriage return that may follow the line's text.
const TRAILING_BYTES: usize = 64;

pub struct EndLine {
    text: String,
    /// Where the last line that was seen begins.
    line_start: usize,
    /// How much of the output has been searched for line breaks.
    searched: usize,
}

impl EndLine {
    pub fn new(text: String) -> EndLine {
        EndLine { text, line_start: 0, searched: 0 }
    }

    /// Prepares for another answer.
    pub fn restart(&mut self) {
        (self.line_start, self.searched) = (0, 0);
    }

    /// The length of the answer, if it has ended. `printed` must only grow from call to call. A
    /// last line with no line break counts once the program `has_paused`, as it may go on till then.
    pub fn find(&mut self, printed: &[u8], has_paused: bool) -> Option<usize> {
        while let Some(offset) = printed[self.searched..].iter().position(|&byte| byte == b'\n') {
            let end = self.searched + offset;
            if self.matches(&printed[self.line_start..end]) {
                return Some(self.line_start);
            }
            (self.line_start, self.searched) = (end + 1, end + 1);
        }
        self.searched = printed.len();
        let is_there = !self.text.is_empty() && self.matches(&printed[self.line_start..]);
        (has_paused && is_there).then_some(self.line_start)
    }

    /// How long the answer is at least, where [`find`](Self::find) has found no end.
    pub fn least_length(&self, printed: &[u8]) -> usize {
        self.line_start.max(printed.len().saturating_sub(self.text.len() + TRAILING_BYTES))
    }

    fn matches(&self, line: &[u8]) -> bool {
        line.trim_ascii_end() == self.text.as_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks that the result is the same for pieces of every size.
    fn length(text: &str, printed: &str, has_paused: bool) -> Option<usize> {
        let whole = EndLine::new(text.into()).find(printed.as_bytes(), has_paused);
        for size in 1..printed.len() {
            let mut end_line = EndLine::new(text.into());
            let mut pieces = (0..printed.len()).step_by(size);
            let early = pieces.find_map(|end| end_line.find(&printed.as_bytes()[..end], false));
            assert_eq!(early.or_else(|| end_line.find(printed.as_bytes(), has_paused)), whole);
        }
        whole
    }

    #[test]
    fn only_a_whole_line_ends_an_answer() {
        assert_eq!(length("END", "UL\nEND\nDR\nEND\n", false), Some(3));
        assert_eq!(length("END", "UL\r\nEND \r\n", false), Some(4));
        assert_eq!(length("END", "END\n", false), Some(0));
        assert_eq!(length("END", "THE END\nENDING\nULEND\n", true), None);
        assert_eq!(length("", "UL\n\r\n", false), Some(3));
    }

    #[test]
    fn a_line_with_no_break_counts_after_a_pause() {
        assert_eq!(length("END", "UL\nEND", false), None);
        assert_eq!(length("END", "UL\nEND", true), Some(3));
        assert_eq!(length("", "UL\n", true), None);
    }
}
