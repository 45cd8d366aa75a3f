//! Finds the numbered or lettered menus in what a program prints.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

/// The most bytes from one option's key to the next one's.
const LONGEST_OPTION: usize = 200;
const LONGEST_LABEL: usize = 40;

/// A digit before words, as in `1. BFS` or `'2' to type a board`; a marked letter, as in `a) BFS`;
/// or a digit in brackets after words, as in `BFS (1)`.
static KEY: LazyLock<Regex> = LazyLock::new(|| {
    let after_key = r#"[\])'"’”.:：、．）】=> \t-]"#;
    let letter = r"[A-Za-z\x{80}-\x{2FFF}\x{3040}-\x{FEFF}]";
    let pattern = format!(
        r"\b(\d)(?:{after_key}+['\x22(]?{letter}|[\x{{3040}}-\x{{FEFF}}]|{after_key}+\d+[ -]{letter})|(?:^|[\s(\[])([a-hA-H])[.)\]]\s*{letter}|[(\[](\d)[)\]]"
    );
    Regex::new(&pattern).expect("the pattern is tested")
});

/// The 0 of `use 0 for the blank` is no key.
static BLANK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\A0[^\d\n]{0,30}(?:blank|empty|space|空)").expect("the pattern is tested")
});

/// Words after which a number counts something, and is no key.
const COUNTED: [&str; 8] = ["row", "step", "move", "tile", "line", "column", "第", "="];

/// A numbered list of these is a path.
const DIRECTIONS: [&str; 8] = ["up", "down", "left", "right", "上", "下", "左", "右"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Menu {
    pub options: Vec<MenuOption>,
    /// From the first key to the end of the last label.
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MenuOption {
    /// What a user types.
    pub key: String,
    pub label: String,
}

/// A menu is two or more keys in sequence, each with a different label.
pub fn find(text: &str) -> Vec<Menu> {
    let keys = KEY.captures_iter(text).filter_map(|groups| groups.iter().skip(1).flatten().next());
    let is_counted = |at: usize| {
        let before = text[text.floor_char_boundary(at.saturating_sub(10))..at].to_lowercase();
        COUNTED.iter().any(|word| before.trim_end_matches(' ').ends_with(word))
    };
    let is_key = |&at: &usize| {
        !is_counted(at) && !BLANK.is_match(&text[at..text.floor_char_boundary(at + LONGEST_OPTION)])
    };
    let mut sequences: Vec<Vec<usize>> = Vec::new();
    for at in keys.map(|key| key.start()).filter(is_key) {
        let key = text.as_bytes()[at];
        let continues = |sequence: &&mut Vec<usize>| {
            let last = sequence[sequence.len() - 1];
            // The key for leaving is often a 0 after the others.
            let is_next = key == text.as_bytes()[last] + 1 || (key == b'0' && sequence.len() > 1);
            is_next && at - last <= LONGEST_OPTION
        };
        match sequences.last_mut().filter(continues) {
            Some(sequence) => sequence.push(at),
            None if b"01aA".contains(&key) => sequences.push(vec![at]),
            None => {}
        }
    }
    sequences.iter().filter_map(|keys| menu_of(text, keys)).collect()
}

fn menu_of(text: &str, keys: &[usize]) -> Option<Menu> {
    let mut menu = Menu { options: Vec::new(), span: keys[0]..keys[0] };
    for (index, &at) in keys.iter().enumerate() {
        let rest = &text[at + 1..keys.get(index + 1).copied().unwrap_or(text.len())];
        let words = rest.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '\n');
        let line = words.split(['\n', ':', '：', '?']).next().unwrap_or_default();
        menu.span.end = at + 1 + (rest.len() - words.len()) + line.len();
        let label: String = line.chars().take(LONGEST_LABEL).collect();
        let label = label.trim_end_matches(|c: char| !c.is_alphanumeric() && !"*)".contains(c));
        let label = label.trim_end_matches(" or").trim_end_matches(',').to_owned();
        menu.options.push(MenuOption { key: text[at..=at].to_owned(), label });
    }
    let differs = |option: &MenuOption| option.label != menu.options[0].label;
    let is_move = |option: &MenuOption| {
        DIRECTIONS.iter().any(|word| option.label.to_lowercase().contains(word))
    };
    (menu.options.iter().any(differs) && !menu.options.iter().all(is_move)).then_some(menu)
}

#[cfg(test)]
mod tests {
    use super::find;

    fn options(text: &str) -> Vec<String> {
        let options = find(text).into_iter().flat_map(|menu| menu.options);
        options.map(|option| format!("{}={}", option.key, option.label)).collect()
    }

    #[test]
    fn menus_are_found_in_their_usual_shapes() {
        assert_eq!(options("1. BFS\n2. A*\n0. Quit\nYour choice: "), ["1=BFS", "2=A*", "0=Quit"]);
        assert_eq!(options("Pick [1] wide [2] deep: "), ["1=wide", "2=deep"]);
        assert_eq!(
            options("Press '1' for a demo, or '2' to type: "),
            ["1=for a demo", "2=to type"]
        );
        assert_eq!(options("Press “1” to play or ‘2’ to type: "), ["1=to play", "2=to type"]);
        assert_eq!(options("算法 1：宽度；2：深度\n"), ["1=宽度", "2=深度"]);
        assert_eq!(options("1. Demo\n2. Own\nUse 0 for the blank: "), ["1=Demo", "2=Own"]);
        assert_eq!(options("a) tiles\nb) distance\n"), ["a=tiles", "b=distance"]);
    }

    #[test]
    fn counted_things_are_no_menu() {
        for text in ["Row 1: Row 2: Row 3: done", "1. Move up\n2. Move left", "1 2 3\n4 5 6\nok"] {
            assert_eq!(options(text), [""; 0], "{text}");
        }
    }
}
