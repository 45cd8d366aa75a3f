//! Works out what a program asks for from what it prints.

use tile_core::menu::{self, MenuOption};

use super::catalogue::patterns;

pub const SENTENCE_ENDS: [char; 5] = ['\n', ':', '：', '?', '？'];

/// One thing that a program asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Prompt {
    Start,
    Goal,
    Rows,
    Columns,
    /// The size as a number of tiles, such as 8.
    Tiles,
    /// How many puzzles follow.
    Count,
    DepthLimit,
    FileName,
    /// An algorithm, with no options listed.
    Algorithm,
    Menu(Vec<MenuOption>),
}

/// The prompts in `printed`, in order.
pub fn find(printed: &str) -> Vec<Prompt> {
    let mut prompts = Vec::new();
    let mut read_to = 0;
    for menu in menu::find(printed) {
        let before = printed.get(read_to..menu.span.start).unwrap_or_default();
        // The unfinished sentence before the first key is a part of the menu.
        add_plain_prompts(before.trim_end_matches(|c| !SENTENCE_ENDS.contains(&c)), &mut prompts);
        // That was the menu's heading.
        prompts.pop_if(|prompt| *prompt == Prompt::Algorithm);
        prompts.push(Prompt::Menu(menu.options));
        read_to = menu.span.end;
    }
    add_plain_prompts(&printed[read_to..], &mut prompts);
    prompts
}

fn add_plain_prompts(text: &str, prompts: &mut Vec<Prompt>) {
    // Nothing echoes the input, so several prompts can share a line.
    let sentences = text.split_inclusive(SENTENCE_ENDS);
    for prompt in sentences.filter_map(classify) {
        let belongs_to_last = match prompts.last() {
            Some(Prompt::Menu(_)) => prompt == Prompt::Algorithm,
            // The rows of the goal are asked for in the same words as those of the start.
            Some(Prompt::Goal) => prompt == Prompt::Start && prompts.contains(&Prompt::Start),
            _ => false,
        };
        if !belongs_to_last {
            prompts.push(prompt);
        }
    }
}

fn classify(sentence: &str) -> Option<Prompt> {
    let words = patterns();
    if words.asks_yes_or_no.is_match(sentence) {
        let option = |key: &str| MenuOption { key: key.to_owned(), label: String::new() };
        return Some(Prompt::Menu(vec![option("n"), option("y")]));
    }
    if !words.asks.is_match(sentence) {
        return None;
    }
    let kinds = [
        (&words.asks_file, Prompt::FileName),
        (&words.asks_depth_limit, Prompt::DepthLimit),
        (&words.asks_count, Prompt::Count),
        (&words.asks_columns, Prompt::Columns),
        (&words.asks_tile_count, Prompt::Tiles),
        (&words.asks_size, Prompt::Rows),
        (&words.names_start, Prompt::Start),
        (&words.names_goal, Prompt::Goal),
        (&words.asks_algorithm, Prompt::Algorithm),
        (&words.asks_start, Prompt::Start),
    ];
    kinds.into_iter().find(|(pattern, _)| pattern.is_match(sentence)).map(|(_, prompt)| prompt)
}

#[cfg(test)]
mod tests {
    use super::Prompt::*;
    use super::*;

    #[test]
    fn prompts_are_told_apart_in_order() {
        let printed = "Board size: Start board: Goal board: Row 1: Input file? ";
        assert_eq!(find(printed), [Rows, Start, Goal, FileName]);
        assert_eq!(find("请输入阶数\n请输入初始棋盘\n请输入目标棋盘\n"), [Rows, Start, Goal]);
    }

    #[test]
    fn a_size_may_be_asked_for_in_tiles() {
        assert_eq!(find("Which size, 8, 15 or 24? Number of tiles: "), [Tiles, Tiles]);
        assert_eq!(find("Size (3 for 8, 4 for 15): Enter an 8 or 15 puzzle: "), [Rows, Start]);
    }

    #[test]
    fn the_words_around_a_menu_belong_to_it() {
        let found = find("Choose an algorithm:\n1. BFS\n2. DFS\nYour choice: Enter the tiles: ");
        assert!(matches!(&found[..], [Menu(options), Start] if options.len() == 2), "{found:?}");
    }
}
