//! Tells which of the boards in a program's source may be its start, and which its goal.

use std::collections::HashSet;

use tile_core::puzzle::Board;
use tile_core::sampling::{blank_first, blank_last, spiral};

use super::catalogue::{CluePattern, distinct, patterns};
use crate::judge::literals;

const MOST_GOALS: usize = 6;
const MOST_STARTS: usize = 8;

/// Each list begins with the likeliest.
pub struct BuiltInBoards {
    pub goals: Vec<Board>,
    pub starts: Vec<Board>,
}

/// Goes by the names that the code gives its boards.
pub fn find(code: &str, suite_goal: &Board) -> BuiltInBoards {
    let (words, size) = (patterns(), suite_goal.size());
    let mut usual = [blank_last(size), blank_first(size), spiral(size)];
    // Only on the textbook's 3x3 board is the spiral common.
    if size.cells() == 9 {
        usual.swap(1, 2);
    }
    let (mut goals, mut starts) = (Vec::new(), Vec::new());
    let mut named_goals = HashSet::new();
    let mut previous_end = 0;
    for literal in literals::find(code, size) {
        let before = &code[previous_end..literal.span().start];
        previous_end = literal.span().end;
        let is_opening = |c: char| c.is_whitespace() || "{[(\"'".contains(c);
        let statement = before.trim_end_matches(is_opening).rsplit(['\n', ';']).next();
        let statement = statement.unwrap_or_default();
        let last_at = |pattern: &CluePattern| Some(pattern.find_iter(statement).last()?.start());
        let (start_at, goal_at) = (last_at(&words.names_start), last_at(&words.names_goal));
        // In `start, goal = ...`, the first board goes with the first name.
        let names_both = start_at
            .zip(goal_at)
            .is_some_and(|(start, goal)| start < goal && statement[start..goal].contains(','));
        let is_goal = (goal_at > start_at && !names_both) || statement.ends_with("==");
        let (goal_rank, start_rank) = if is_goal {
            named_goals.insert(literal.board.clone());
            (0, None)
        } else if usual.contains(&literal.board) {
            (1, start_at.map(|_| 0))
        } else if starts.len() < 4 * MOST_STARTS && is_unused(statement, code) {
            (6, Some(2))
        } else if start_at.is_some() {
            (5, Some(0))
        } else {
            (4, Some(1))
        };
        starts.extend(start_rank.map(|rank| (rank, literal.board.clone())));
        goals.push((goal_rank, literal.board));
    }
    // A start is replaced wherever the code has it, and the goal must stay as it is.
    starts.retain(|(_, start)| !named_goals.contains(start));
    goals.push((2, suite_goal.clone()));
    goals.extend(usual.map(|goal| (3, goal)));
    let likeliest = |mut ranked: Vec<(u8, Board)>, count| {
        ranked.sort_by_key(|&(rank, _)| rank);
        distinct(ranked.into_iter().map(|(_, board)| board)).take(count).collect()
    };
    BuiltInBoards { goals: likeliest(goals, MOST_GOALS), starts: likeliest(starts, MOST_STARTS) }
}

/// Whether `statement` sets a variable that the code names nowhere else, as a spare example is.
fn is_unused(statement: &str, code: &str) -> bool {
    let is_between_names = |c: char| !c.is_alphanumeric() && c != '_';
    patterns().assigned_name.groups(statement).next().is_some_and(|name| {
        code.split(is_between_names).filter(|&word| word == name).nth(1).is_none()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(text: &str) -> Board {
        text.parse().unwrap()
    }

    #[test]
    fn starts_and_goals_are_told_apart_by_their_names() {
        let code = "homes = [4,0,1,2,5,8,7,6,3]\ntarget = [1,0,3,4,2,5,7,8,6]\n\
                    int first[3][3] =\n{\n{1,2,3},{4,5,6},{7,8,0}};";
        let BuiltInBoards { goals, starts } = find(code, &board("123804765"));
        assert_eq!(goals[..2], [board("103425786"), board("123456780")]);
        assert_eq!(starts, [board("123456780"), board("401258763")]);
    }

    #[test]
    fn a_board_that_is_also_the_goal_is_no_start() {
        let code = "start = [1,2,3,4,5,6,7,8,0]\ngoal = [1,2,3,4,5,6,7,8,0]";
        assert_eq!(find(code, &board("123804765")).starts, []);
    }

    #[test]
    fn a_board_that_is_used_comes_before_spare_examples() {
        let code = "int start[9] = {2,8,3,1,6,4,7,0,5}; int b[9] = {2,8,3,1,0,4,7,6,5}; go(b);";
        let starts = find(code, &board("123804765")).starts;
        assert_eq!(starts, [board("283104765"), board("283164705")]);
    }
}
