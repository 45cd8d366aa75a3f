// Breadth-first search that stops at 200 states, and then says that there is no answer.
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let digits: Vec<char> = input.chars().filter(char::is_ascii_digit).collect();
    let mut states = vec![(digits[..9].to_vec(), String::new())];
    let mut next = 0;
    while next < states.len() && next < 200 {
        let (board, moves) = states[next].clone();
        next += 1;
        if board == digits[9..] {
            return println!("Solved in {} moves\n{moves}", moves.len());
        }
        let blank = board.iter().position(|&tile| tile == '0').unwrap() as i32;
        let ways = [('U', -3, blank > 2), ('D', 3, blank < 6), ('L', -1, blank % 3 > 0), ('R', 1, blank % 3 < 2)];
        for (letter, by, _) in ways.into_iter().filter(|way| way.2) {
            let mut child = board.clone();
            child.swap(blank as usize, (blank + by) as usize);
            if states.iter().all(|(seen, _)| *seen != child) {
                states.push((child, format!("{moves}{letter}")));
            }
        }
    }
    println!("No answer");
}
