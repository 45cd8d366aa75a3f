//! Finds the line of every item of a long list, in one pass.

use super::{PathStep, line_of};

/// To find one item's line costs a pass over the file.
const MAX_SOUGHT_ITEMS: usize = 50;

/// The line of each of the `count` items of the list at `path`, which is one key at the top.
pub fn item_lines(text: &str, path: &[PathStep], count: usize) -> Vec<Option<usize>> {
    if let [PathStep::Key(key)] = path {
        let lines = dash_lines(text, key);
        if lines.len() == count {
            return lines.into_iter().map(Some).collect();
        }
    }
    // The list is in brackets, or comes from an alias.
    if count > MAX_SOUGHT_ITEMS {
        return vec![line_of(text, path); count];
    }
    (0..count).map(|index| line_of(text, &[path, &[PathStep::Index(index)]].concat())).collect()
}

/// The lines below `key` that begin with a dash, as far in as the first.
fn dash_lines(text: &str, key: &str) -> Vec<usize> {
    let lines = (1..).zip(text.lines());
    let below = lines.skip_while(|(_, line)| !line.starts_with(key)).skip(1);
    let within = below.take_while(|(_, line)| !line.starts_with(char::is_alphabetic));
    let dashes = Vec::from_iter(within.filter_map(|(number, line)| {
        let content = line.trim_start_matches(' ');
        (content == "-" || content.starts_with("- ")).then(|| (number, line.len() - content.len()))
    }));
    dashes.iter().filter(|(_, indent)| *indent == dashes[0].1).map(|&(number, _)| number).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_item_is_found_in_either_style_of_list() {
        let lines = |text| item_lines(text, &[PathStep::Key("cases".into())], 2);
        let block =
            "goal: 1\ncases:\n# c\n  - no_answer:\n      - no\n\n  -\n    a: 1\nargs:\n  - x";
        assert_eq!(lines(block), [Some(4), Some(7)]);
        assert_eq!(lines("cases:\r\n- a: 1\r\n- a: 2\r\n"), [Some(2), Some(3)]);
        assert_eq!(lines("cases: [\n  {a: 1},\n\n  {a: 2}]"), [Some(2), Some(4)]);
    }
}
