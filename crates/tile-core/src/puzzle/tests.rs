use super::*;

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn refusal(text: &str) -> String {
    text.parse::<Board>().unwrap_err().to_string()
}

#[test]
fn the_blank_moves_to_its_neighbours_and_never_round_an_edge() {
    let after = |text| Move::ALL.map(|way| board(text).after(way).map(|next| next.blank()));
    assert_eq!(after("1 2 3 4 / 5 0 6 7 / 8 9 10 11"), [Some(1), Some(9), Some(4), Some(6)]);
    assert_eq!(after("1 2 0 / 3 4 5"), [None, Some(5), Some(1), None]);
    assert_eq!(after("1 2 3 / 0 4 5"), [Some(0), None, None, Some(4)]);
}

#[test]
fn a_move_changes_two_cells_of_a_board_of_the_same_size() {
    let start = board("1 0 2 / 3 4 5");
    assert_eq!(start.move_to(&board("0 1 2 / 3 4 5")), Some(Move::Left));
    for other in ["1 0 2 / 3 4 5", "0 1 2 / 3 5 4", "1 3 2 / 0 4 5", "0 1 / 2 3 / 4 5"] {
        assert_eq!(start.move_to(&board(other)), None, "{other}");
    }
}

#[test]
fn parity_counts_inversions_and_on_even_widths_the_blanks_row() {
    assert_eq!(Parity::of(&board("283164705")), Parity { inversions: 11, blank_row: None });
    let even = Parity::of(&board("3 2 / 1 4 / 0 5"));
    assert_eq!(
        (even.inversions, even.blank_row, even.total(), even.is_odd()),
        (3, Some(3), 6, false)
    );
}

#[test]
fn exactly_the_boards_that_moves_reach_are_solvable() {
    for goal in ["1 2 / 3 0", "1 2 3 / 4 0 5", "1 2 / 0 3 / 5 4"].map(board) {
        let mut reached = vec![goal.clone()];
        for index in 0.. {
            let Some(next) = reached.get(index).cloned() else { break };
            for other in Move::ALL.into_iter().filter_map(|way| next.after(way)) {
                reached.extend(Some(other).filter(|other| !reached.contains(other)));
            }
        }
        assert_eq!(reached.len() * 2, (1..=goal.size().cells()).product::<usize>());
        for start in reached {
            let swap = |&tile: &u8| if matches!(tile, 1 | 2) { 3 - tile } else { tile };
            let twin = Board::new(goal.size(), &Vec::from_iter(start.tiles().iter().map(swap)));
            assert!(Puzzle::new(start, goal.clone()).unwrap().is_solvable());
            assert!(!Puzzle::new(twin.unwrap(), goal.clone()).unwrap().is_solvable());
        }
    }
}

#[test]
fn rows_of_digits_are_told_from_padded_tiles() {
    let spellings = [
        ("283 164 705", "2 8 3 / 1 6 4 / 7 0 5"),
        ("12 30", "1 2 / 3 0"),
        ("01 02 03 00", "1 2 / 3 0"),
        ("12345 67890", "1 2 3 4 5 / 6 7 8 9 0"),
        ("001 002 003 000", "1 2 / 3 0"),
        ("（１、２）（３、\u{A0}＿）", "1 2 / 3 0"),
    ];
    for (spelling, expected) in spellings {
        assert_eq!(board(spelling).to_string(), expected);
    }
}

#[test]
fn what_is_no_board_says_why() {
    let refusals = [
        ("", "is empty"),
        ("1 2 3 a", "`a` is not a tile"),
        ("1 2 3 4 0", "5 tiles make no square"),
        ("1 2 / 3 0 / 4", "row 3 has 1 tiles and row 1 has 2"),
        ("1 2 3 4", "a 2x2 board has no tile 4"),
        ("1 2 0 300", "has no tile 300"),
        ("1 1 2 0", "1 appears twice and 3 is missing"),
        ("283 164 755", "5 appears twice"),
    ];
    for (text, words) in refusals {
        assert!(refusal(text).contains(words), "{text}: {}", refusal(text));
    }
    assert!(["1x4", "4x17", "four"].iter().all(|text| text.parse::<Size>().is_err()));
    assert!(Puzzle::new(board("1230"), board("283164705")).is_err());
    let stated = "1 2 3 / 4 5 0".parse::<UnsizedBoard>().unwrap().board("3x2".parse().ok());
    assert!(matches!(stated, Err(BoardError::SizeMismatch { .. })));
}

#[test]
fn moves_have_letters_and_names() {
    assert_eq!(Move::ALL.map(Move::letter), ['U', 'D', 'L', 'R']);
    assert_eq!(Move::ALL.map(|way| way.opposite().to_string()), ["down", "up", "right", "left"]);
    assert_eq!(['l', 'x'].map(Move::from_letter), [Some(Move::Left), None]);
}

#[test]
fn wide_characters_have_plain_twins() {
    let wide = "８，、\u{3000}\u{A0}\u{2007}\u{202F}空";
    assert_eq!(String::from_iter(wide.chars().map(narrow)), "8,,    空");
}

#[test]
fn a_spelling_may_wait_for_its_size() {
    let spelling = |text: &str| text.parse::<UnsizedBoard>().unwrap();
    assert_eq!(spelling("1 2 3 4 5 0").check(), Ok(()));
    assert!(matches!(spelling("1 1 2 0").check(), Err(BoardError::RepeatedTile { .. })));
    for text in ["1 2 3 4 5 0", "1 2 3 / 4 5 0"] {
        assert_eq!(spelling(text).board("2x3".parse().ok()), Ok(board("1 2 3 / 4 5 0")));
    }
    // One word is always digits, so that a board with one too many is refused for its count.
    assert_eq!(refusal("28316470511"), BoardError::NotSquare { tiles: 11 }.to_string());
}

#[test]
fn a_stream_is_rows_of_digits_only_if_it_begins_with_one_or_has_no_single_tile() {
    let rows = |text| UnsizedBoard::of_digits(text).map(|spelling| spelling.rows().to_vec());
    assert_eq!(rows("283 1"), Some(vec![vec![2, 8, 3], vec![1]]));
    assert_eq!(rows("12 30"), Some(vec![vec![1, 2], vec![3, 0]]));
    assert_eq!(["12 3", "1 2 3", "12a", ""].map(rows), [None, None, None, None]);
}

#[test]
fn tiles_taken_from_a_stream_keep_their_rows() {
    let mut stream = UnsizedBoard::of_numbers("1 2\n3 0 2\n1\n3 0").unwrap();
    assert_eq!(stream.take(4).rows(), [vec![1, 2], vec![3, 0]]);
    assert_eq!(stream.rows(), [vec![2], vec![1], vec![3, 0]]);
}

#[test]
fn a_word_is_a_number_or_the_blank() {
    assert_eq!(["7", "07", "300"].map(tile), [Some(7), Some(7), Some(300)]);
    for blank in ["0", "_", "x", "-", "-1", "b", "None", "null", "空"] {
        assert_eq!(tile(blank), Some(0), "{blank}");
        assert_eq!(board(&format!("1 2 / 3 {blank}")), board("1230"));
    }
    assert_eq!(["", "a", "-2", "1.5", " 1", "step"].map(tile), [None; 6]);
}

#[test]
fn the_number_of_cells_is_the_blank_only_where_no_tile_is_0() {
    let size = Size::new(2, 2).unwrap();
    assert_eq!(super::board(size, &[1, 4, 2, 3]), Ok(board("1023")));
    assert_eq!(super::board(size, &[1, 0, 2, 3]), Ok(board("1023")));
    for tiles in [&[1, 4, 2, 0][..], &[1, 4, 4, 2], &[1, 2, 3, 256], &[1, 2, 0]] {
        assert!(super::board(size, tiles).is_err(), "{tiles:?}");
    }
    let largest = Vec::from_iter(1..=256);
    assert_eq!(super::board(Size::new(16, 16).unwrap(), &largest).unwrap().blank(), 255);
}

#[test]
fn an_unsized_board_is_shown_with_its_rows() {
    assert_eq!("1,2,3,4,5,x".parse::<UnsizedBoard>().unwrap().to_string(), "1 2 3 4 5 0");
    assert_eq!(UnsizedBoard::from(&board("123 450")).to_string(), "1 2 3 / 4 5 0");
}

#[test]
fn a_named_goal_has_the_size_of_the_start() {
    let written = |text: &str| text.parse::<UnsizedBoard>().unwrap();
    let goal = |start, name| {
        UnsizedBoard::puzzle(&written(start), &written(name), None).unwrap().goal().to_string()
    };
    assert_eq!(goal("283164705", "snail"), "1 2 3 / 8 0 4 / 7 6 5");
    assert_eq!(goal("1 2 3 / 4 0 5", "Ordered"), "1 2 3 / 4 5 0");
    assert_eq!(goal("1 2 3 0", "blank-first"), "0 1 / 2 3");
    assert_eq!(goal("ordered", "1 2 0 3"), "1 2 / 0 3");
    let snail = |size: &str| written("snail").board(size.parse().ok());
    assert_eq!(snail("4x4"), Ok(board("1 2 3 4 / 12 13 14 5 / 11 0 15 6 / 10 9 8 7")));
    assert_eq!(snail(""), Ok(board("123804765")));
    assert_eq!(written("blank first").to_string(), "blank-first");
    assert!(refusal("snial").ends_with("name a goal: snail, ordered or blank-first"));
}
