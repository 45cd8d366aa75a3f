// Breadth-first search in which the blank can step off the end of one row onto the next.
use std::collections::{HashMap, VecDeque};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let all: Vec<u8> = text.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
    let (start, goal): ([u8; 9], [u8; 9]) = (all[..9].try_into().unwrap(), all[9..].try_into().unwrap());
    let mut toward_goal = HashMap::from([(goal, goal)]);
    let mut queue = VecDeque::from([goal]);
    while let Some(board) = queue.pop_front().filter(|_| !toward_goal.contains_key(&start)) {
        let blank = board.iter().position(|&tile| tile == 0).unwrap();
        for cell in [blank.wrapping_sub(3), blank + 3, blank.wrapping_sub(1), blank + 1] {
            if cell < 9 {
                let mut other = board;
                other.swap(blank, cell);
                toward_goal.entry(other).or_insert_with(|| {
                    queue.push_back(other);
                    board
                });
            }
        }
    }
    if !toward_goal.contains_key(&start) {
        return println!("unsolvable");
    }
    let mut board = start;
    for step in 0.. {
        println!("Step {step}:\n{:?}\n{:?}\n{:?}", &board[..3], &board[3..6], &board[6..]);
        if board == goal {
            break;
        }
        board = toward_goal[&board];
    }
}
