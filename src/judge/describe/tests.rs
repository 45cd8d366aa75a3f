//! The evidence for each verdict, and the verdicts where the solver's budget ran out.

use std::sync::Arc;

use tile_core::answer::{
    Action, Answer, Asked, Directions, MoveCost, Path, PathRules, Place, Step, Tiles,
};
use tile_core::puzzle::{Board, Move, Puzzle};
use tile_core::solver::{Reach, Solver};
use tile_core::verdict::{self, Accept, Criteria, Format, Optimum, Verdict};
use tile_reader::Note;

use crate::intake::answers::Text;
use crate::judge::{How, SolvedCase, Work, judge};
use crate::lab::suite::{Case, Settings};
use crate::record::{CaseResult, Fault, Panel, Stretch, TileGrid};
use crate::texts::Locale;

const TEXTBOOK: &str = "283164705 | 123804765";
const WIDE: &str = "1 2 3 4 / 0 5 6 7 / 8 9 10 11 | 1 2 3 4 / 5 0 6 7 / 8 9 10 11";

fn judged(puzzle: &str, text: &str) -> CaseResult {
    judged_as(Asked::Path, Format::Tolerant, Accept::Optimal, puzzle, text)
}

fn judged_as(asked: Asked, format: Format, accept: Accept, puzzle: &str, text: &str) -> CaseResult {
    let (start, goal) = puzzle.split_once('|').unwrap();
    let puzzle = Puzzle::new(start.parse().unwrap(), goal.parse().unwrap()).unwrap();
    let settings = Settings { answer: asked, format, accept, ..Settings::default() };
    let solved = SolvedCase::solve(Case::new("case", puzzle, Arc::new(settings)));
    let text = Text::decode(text.as_bytes(), encoding_rs::UTF_8);
    judge(&solved, Work::Answer(&text), How::default())
}

fn digits(grid: &TileGrid) -> String {
    grid.values.iter().map(u16::to_string).collect()
}

/// Each as `title: board [marked cells]`, after an arrow if the path leads to it.
fn panels(result: &CaseResult) -> Vec<String> {
    let panel = |Panel { title, board, marked, follows }: &Panel| {
        let digits = digits(board);
        format!("{}{title}: {digits} {marked:?}", if *follows { "-> " } else { "" })
    };
    result.evidence.boards.iter().map(panel).collect()
}

fn stretches(result: &CaseResult) -> Vec<String> {
    let stretch = |stretch: &Stretch| format!("{} {}", digits(&stretch.board), stretch.moves);
    result.evidence.path.iter().map(stretch).collect()
}

#[test]
fn a_wrong_start_is_shown_beside_the_start() {
    let result = judged(TEXTBOOK, "initial 823164705\nstep 1 823104765");
    assert_eq!(panels(&result), ["initial: 823164705 [0, 1]", "start: 283164705 [0, 1]"]);
    assert_eq!(result.evidence.nearest.unwrap().to_string(), "UULDR");
}

#[test]
fn a_path_that_stops_short_is_shown_beside_the_goal() {
    let result = judged(TEXTBOOK, "UULD");
    assert_eq!(panels(&result), ["step 4: 123084765 [3, 4]", "goal: 123804765 [3, 4]"]);
    assert_eq!(result.message, "the path stops after 4 moves, 1 move short of the goal");
    for (answer, message) in [
        ("6 8", "the path stops after 2 moves, 3 moves short of the goal"),
        ("URLULD", "the path stops after 6 moves, 1 move short of the goal"),
        ("UURD", "the path ends at another board after 4 moves"),
        ("UULDRL", "the path ends at another board after 6 moves"),
    ] {
        assert_eq!(judged(TEXTBOOK, &format!("moves: {answer}")).message, message);
    }
    assert!(!result.verdict.has_legal_path() && !result.verdict.is_undecided());
}

#[test]
fn an_illegal_step_begins_a_new_stretch() {
    let result = judged(TEXTBOOK, "283164705\n283104765\n083124765\n803124765");
    assert_eq!(panels(&result), ["step 1: 283104765 [0, 4]", "-> step 2: 083124765 [0, 4]"]);
    assert_eq!(stretches(&result), ["283164705 U", "083124765 R"]);
    assert!(!result.evidence.path_is_cut);
    assert_eq!(
        Vec::from_iter(result.evidence.path[1].boards().map(|board| board.to_string())),
        ["0 8 3 / 1 2 4 / 7 6 5", "8 0 3 / 1 2 4 / 7 6 5"]
    );
}

#[test]
fn each_kind_of_illegal_step_is_told_apart() {
    let steps = [
        ("1 2 3 4 / 0 5 6 7 / 8 9 10 11", Fault::NothingMoved, "nothing moved"),
        ("1 0 3 4 / 2 5 6 7 / 8 9 10 11", Fault::Diagonal, "tile 2 moves diagonally"),
        ("1 2 3 0 / 4 5 6 7 / 8 9 10 11", Fault::RowWrap, "tile 4 wraps round an edge into"),
        ("1 2 3 4 / 7 5 6 0 / 8 9 10 11", Fault::Jump, "tile 7 wraps round an edge, or jumps"),
        ("1 2 3 4 / 6 5 0 7 / 8 9 10 11", Fault::Jump, "tile 6 jumps"),
        ("2 1 3 4 / 0 5 6 7 / 8 9 10 11", Fault::TilesSwapped, "two tiles swapped, 1 and 2"),
        ("1 2 3 4 / 5 6 7 0 / 8 9 10 11", Fault::StepsSkipped, "it is 3 moves from"),
        ("2 3 1 4 / 0 5 6 7 / 8 9 10 11", Fault::Unrelated, "3 cells change at once"),
        ("1 2 3 4 / 5 0 6 7 / 8 9 13 11", Fault::BadTile, "no tile 13, and 10 is missing"),
        ("1 2 3 4 / 5 0 0 7 / 8 9 10 11", Fault::BadTile, "the blank appears more than once"),
    ];
    for (board, fault, words) in steps {
        let start = WIDE.split_once('|').unwrap().0;
        // The start shown again at once is no step, so the path first leaves it and comes back.
        let away = "0 2 3 4 / 1 5 6 7 / 8 9 10 11";
        let result = judged(
            WIDE,
            &format!("initial {start}\nstep 1 {away}\nstep 2 {start}\nstep 3 {board}"),
        );
        assert_eq!(result.evidence.fault, Some(fault), "{board}");
        assert!(result.message.contains(words), "{}", result.message);
    }
    let over_the_top = judged(TEXTBOOK, "initial 283164705\nstep 1 203164785");
    assert!(over_the_top.message.contains("wraps round an edge, or jumps"));
}

#[test]
fn a_slip_of_the_pen_is_named_only_where_the_rest_holds() {
    let path = |third: &str, end: &str| {
        judged(TEXTBOOK, &format!("283164705\n283104765\n{third}\n023184765\n123084765{end}"))
    };
    let one_tile = path("203184766", "\n123804765");
    let expected = ["step 1: 283104765 []", "-> step 2: 203184766 [7, 8]", "instead: 203184765 []"];
    assert_eq!(panels(&one_tile), expected);
    assert!(one_tile.evidence.remarks[0].contains("row 3, column 3 has 6 for 5"));
    let swapped = path("203184756", "\n123804765");
    assert!(swapped.evidence.remarks[0].contains("6 and 5 have changed places"));
    for more_than_a_slip in [path("203184766", ""), path("023184765", "\n123804765")] {
        assert_eq!(more_than_a_slip.evidence.remarks, [""; 0]);
    }
}

#[test]
fn a_long_path_is_set_against_the_shortest_that_shares_most() {
    let there_are_two = "1 2 / 3 0 | 0 3 / 2 1";
    for (answer, nearest) in [("ULDRUDUL", "ULDRUL"), ("LURDLRLU", "LURDLU")] {
        let result = judged(there_are_two, answer);
        assert_eq!(
            (result.evidence.nearest.unwrap().to_string(), result.step),
            (nearest.to_owned(), Some(6))
        );
    }
    let detour = judged(TEXTBOOK, "URLULDR");
    let expected = ["step 1: 283104765 []", "-> step 2: 283140765 []", "instead: 203184765 []"];
    assert_eq!(panels(&detour), expected);
    let beyond = judged(TEXTBOOK, "UULDRUD").evidence.finding.unwrap();
    assert_eq!(beyond, "step 6 goes on after the goal was reached");
}

#[test]
fn a_false_no_answer_is_shown_a_path() {
    let result = judged(TEXTBOOK, "\nno answer");
    assert_eq!(panels(&result), ["start: 283164705 []", "goal: 123804765 []"]);
    assert_eq!(result.evidence.remarks, ["a shortest path, as the blank's moves: UULDR"]);
    assert_eq!(result.place().unwrap().line, 2);
    assert_eq!(judged("1230 | 1230", "no answer").evidence.remarks, [""; 0]);
    assert_eq!(judged("1230 | 2130", "no answer").evidence.boards, []);
}

#[test]
fn the_parity_argument_adds_the_blanks_row_on_even_widths() {
    let remark = judged("1230 | 2130", "no answer").evidence.remarks.remove(0);
    assert!(
        remark.contains("The start has 0 + 2 = 2 (even) and the goal 1 + 2 = 3 (odd). No move")
    );
}

#[test]
fn a_long_line_is_cut_to_the_fault() {
    let excerpt =
        judged(TEXTBOOK, &("UD".repeat(30) + "D" + &"U".repeat(60))).evidence.excerpt.unwrap();
    assert_eq!(excerpt.before, format!("...{}", "UD".repeat(20)));
    assert_eq!(excerpt.from, format!("D{}...", "U".repeat(39)));
    assert_eq!(judged(TEXTBOOK, "UUU").evidence.excerpt.unwrap().before, "UU");
}

#[test]
fn the_evidence_of_a_huge_answer_is_bounded() {
    let wandering = judged(TEXTBOOK, &"UD".repeat(10_001)).evidence;
    assert_eq!((wandering.path[0].moves.0.len(), wandering.path_is_cut), (20_000, true));
    let trace = judged(TEXTBOOK, &("283164705\n".to_owned() + &"823164705\n".repeat(200))).evidence;
    assert_eq!((trace.path.len(), trace.path_is_cut), (100, true));
}

#[test]
fn a_tile_that_cannot_slide_is_marked_with_the_blank() {
    let result = judged(TEXTBOOK, "Tiles moved: 6 3 2 1 8");
    assert_eq!(
        result.message,
        "step 2: tile 3 is not beside the blank; only 1, 8, 4 or 6 can move"
    );
    assert_eq!(panels(&result), ["step 1: 283104765 [2, 4]"]);
}

#[test]
fn the_strict_format_shows_the_line_that_it_expected() {
    let strict = |text| judged_as(Asked::Path, Format::Strict, Accept::Optimal, TEXTBOOK, text);
    let right = strict("UULDR");
    assert_eq!((right.verdict, right.moves), (Verdict::BadFormat, Some(5)));
    assert_eq!(right.evidence.finding.unwrap(), "expected the line `initial`");
    assert_eq!(strict("UULD").verdict, Verdict::NotAtGoal);
}

#[test]
fn where_a_length_is_asked_a_path_stands_for_its_length() {
    let asked = |text| judged_as(Asked::Length, Format::Tolerant, Accept::Any, TEXTBOOK, text);
    let verdicts = ["UULDR", "URLULDR", "UULD"].map(|text| asked(text).verdict);
    assert_eq!(verdicts, [Verdict::Accepted, Verdict::WrongLength, Verdict::NotAtGoal]);
    let stated = asked("\n7");
    assert_eq!((stated.moves, stated.place().unwrap().line), (Some(7), 2));
    assert_eq!(stated.evidence.remarks, ["a shortest path, as the blank's moves: UULDR"]);
}

#[test]
fn an_unreadable_answer_keeps_its_place() {
    let result = judged(TEXTBOOK, "initial\n2 8 3\n1 6 4\n7 0 5\nstep 1\n2 8 3\n1 0 4");
    assert_eq!(result.verdict, Verdict::Unreadable);
    assert_eq!(result.place().unwrap().line, 6);
}

#[test]
fn a_faulty_step_is_placed_at_its_label() {
    let result = judged(TEXTBOOK, "initial\n283\n164\n705\nstep 1\n823\n164\n705");
    assert_eq!(result.place(), Some(Place { line: 5, column: 1 }));
}

#[test]
fn the_last_board_is_known_however_long_the_answer_is() {
    for repeats in [2, 200] {
        let steps =
            (1..=repeats).map(|step| format!("step {step} 823164705\n")).collect::<String>();
        let text = format!("initial 283164705\n{steps}step {} 123804765", repeats + 1);
        assert_eq!(judged(TEXTBOOK, &text).evidence.last_board(), "123804765".parse().ok());
    }
}

#[test]
fn a_strict_length_is_the_bare_number() {
    let strict = |text| {
        judged_as(Asked::Length, Format::Strict, Accept::Optimal, "103824765 | 123804765", text)
    };
    let path = "initial\n1 0 3\n8 2 4\n7 6 5\nstep 1\n1 2 3\n8 0 4\n7 6 5\n";
    assert_eq!(strict("1\n").verdict, Verdict::Accepted);
    assert_eq!(strict(path).verdict, Verdict::BadFormat);
    assert_eq!(strict(path).evidence.finding.unwrap(), "expected the line `1`");
}

const SHORTEST: &str = "UULDR";
const DETOUR: &str = "URLULDR";
/// 17 moves, of which none takes back the one before.
const ROUNDABOUT: &str = "LURDLURDLURDUULDR";

fn textbook() -> Puzzle {
    Puzzle::new("283164705".parse().unwrap(), "123804765".parse().unwrap()).unwrap()
}

fn path(letters: &str) -> Answer {
    Answer::Path(Path::of_moves(&letters.chars().filter_map(Move::from_letter).collect::<Vec<_>>()))
}

fn length(moves: usize) -> Answer {
    Answer::Length(moves, Place { line: 1, column: 1 })
}

fn with_optimum(answer: &Answer, optimum: Optimum, accept: Accept, can_search: bool) -> CaseResult {
    let (puzzle, solver) = (textbook(), Solver::default());
    let reach = |board: &Board, moves| {
        if can_search {
            solver.reach(&puzzle.continued_from(board.clone()), moves, 0)
        } else {
            Reach::Unknown
        }
    };
    let criteria = Criteria {
        puzzle: &puzzle,
        optimum: &optimum,
        asked: Asked::Path,
        accept,
        rules: Default::default(),
        reach: &reach,
    };
    let finding = verdict::judge(answer, &criteria);
    let case = Case::new("case", puzzle.clone(), Arc::default());
    let solved = SolvedCase { case, optimum: optimum.clone() };
    let mut result = solved.result(finding.verdict(Asked::Path), "");
    super::answer::describe(&mut result, &finding, answer, &criteria, Locale::En);
    result
}

fn at_least(at_least: usize) -> Optimum {
    Optimum::Unproven { at_least, stated: None }
}

fn stated(moves: usize) -> Optimum {
    Optimum::Unproven { at_least: 3, stated: Some(moves) }
}

#[test]
fn a_path_as_short_as_the_bound_is_proven_shortest() {
    let result = with_optimum(&path(SHORTEST), at_least(5), Accept::Optimal, false);
    assert_eq!((result.verdict, result.optimal), (Verdict::Accepted, Some(5)));
}

#[test]
fn a_path_within_the_ratio_of_the_bound_needs_no_proof() {
    let result = with_optimum(&path(SHORTEST), at_least(3), Accept::Ratio(1.7), false);
    assert_eq!((result.verdict, result.optimal), (Verdict::Accepted, None));
}

#[test]
fn a_search_below_the_path_decides_it() {
    let decided = |letters| {
        let result = with_optimum(&path(letters), at_least(3), Accept::Optimal, true);
        (result.verdict, result.optimal, result.step)
    };
    assert_eq!(decided(SHORTEST), (Verdict::Accepted, Some(5), None));
    assert_eq!(decided(DETOUR), (Verdict::Suboptimal, Some(5), Some(2)));
}

#[test]
fn without_a_proof_a_legal_path_is_neither_accepted_nor_blamed() {
    let result = with_optimum(&path(SHORTEST), at_least(3), Accept::Optimal, false);
    assert_eq!(result.verdict.to_string(), "unproven");
    assert!(result.verdict.is_undecided() && result.verdict.has_legal_path());
    assert!(result.message.contains("takes 3 to 5 moves"), "{}", result.message);
}

#[test]
fn a_move_taken_back_proves_a_path_too_long() {
    let result = with_optimum(&path(DETOUR), at_least(3), Accept::Optimal, false);
    assert_eq!(result.verdict, Verdict::Suboptimal);
    assert_eq!(result.message, "7 moves, the shortest takes at most 5");
    assert_eq!(result.evidence.finding.unwrap(), "step 3 takes back step 2");
    let lenient = with_optimum(&path(DETOUR), at_least(3), Accept::Ratio(1.4), false);
    assert_eq!(lenient.verdict, Verdict::Unproven);
}

#[test]
fn a_stated_optimum_is_trusted_with_a_note() {
    for (answer, verdict) in [
        (path(SHORTEST), Verdict::Accepted),
        (path(ROUNDABOUT), Verdict::Suboptimal),
        (length(5), Verdict::Accepted),
        (length(7), Verdict::WrongLength),
    ] {
        let result = with_optimum(&answer, stated(5), Accept::Optimal, false);
        assert_eq!((result.verdict, result.notes), (verdict, vec![Note::StatedOptimal]));
    }
}

#[test]
fn a_path_shorter_than_the_stated_optimum_is_the_cases_fault() {
    let result = with_optimum(&path(SHORTEST), stated(7), Accept::Optimal, false);
    assert_eq!(result.verdict, Verdict::JudgeError);
}

#[test]
fn a_stated_length_is_wrong_only_below_the_bound() {
    let verdict = |moves| with_optimum(&length(moves), at_least(3), Accept::Optimal, false).verdict;
    assert_eq!([verdict(2), verdict(3)], [Verdict::WrongLength, Verdict::Unproven]);
}

#[test]
fn no_answer_is_false_by_parity_alone() {
    let no_path = Answer::NoPath(Place { line: 1, column: 1 });
    let result = with_optimum(&no_path, at_least(3), Accept::Optimal, false);
    assert_eq!(result.verdict, Verdict::FalseNoAnswer);
    assert!(result.evidence.remarks[0].contains("The start has 11 (odd) and the goal 7 (odd)"));
}

#[test]
fn a_ratio_is_not_lost_to_rounding() {
    assert_eq!([Accept::Ratio(1.15).longest(20), Accept::Ratio(1.14).longest(20)], [23, 22]);
}

#[test]
fn only_a_proof_gives_the_optimum() {
    let proven = Optimum::Proven(vec![Move::Up, Move::Left]);
    let optima = [proven, Optimum::Unsolvable, stated(5)];
    assert_eq!(optima.map(|optimum| optimum.moves()), [Some(2), None, None]);
}

fn returned(accept: Accept, path: Path) -> CaseResult {
    let puzzle = Puzzle::new("283164705".parse().unwrap(), "123804765".parse().unwrap()).unwrap();
    let settings = Settings { accept, ..Settings::default() };
    let solved = SolvedCase::solve(Case::new("case", puzzle, Arc::new(settings)));
    judge(&solved, Work::Returned(&Answer::Path(path)), How::default())
}

fn path_of(first: Option<&str>, actions: impl Iterator<Item = Action>) -> Path {
    let place = Place::default();
    let first = first.map(|board| (Tiles::Board(board.parse().unwrap()), place));
    Path { first, steps: actions.map(|action| Step { action, place }).collect() }
}

fn directions(letters: &str) -> Path {
    path_of(None, letters.chars().map(|it| Action::MoveBlank(Move::from_letter(it).unwrap())))
}

fn tiles(numbers: &[u16]) -> Path {
    path_of(None, numbers.iter().map(|&tile| Action::SlideTile(tile)))
}

fn boards(listed: &str) -> Path {
    let mut boards = listed.split(' ');
    path_of(boards.next(), boards.map(|it| Action::Show(Tiles::Board(it.parse().unwrap()))))
}

#[test]
fn a_wrong_tile_is_told_with_the_tiles_that_can_move() {
    let message = |numbers: &[u16]| returned(Accept::Optimal, tiles(numbers)).message;
    let choice = "only 7, 6 or 5 can move";
    assert_eq!(message(&[8, 6]), format!("step 1: tile 8 is not beside the blank; {choice}"));
    assert_eq!(message(&[12]), format!("step 1: there is no tile 12; {choice}"));
    assert!(message(&[7, 3]).ends_with("only 1 or 7 can move"));
}

#[test]
fn a_path_that_is_turned_round_is_called_so_and_keeps_its_verdict() {
    use Verdict::{IllegalMove, NotAtGoal, WrongStart};
    const DOWN: &str = "123804765 123084765 023184765 203184765 283104765";
    let backwards = "a shortest path, printed backwards; reverse it";
    for (path, verdict, words) in [
        (boards(&format!("{DOWN} 283164705")), WrongStart, backwards),
        (boards(DOWN), WrongStart, backwards),
        (boards(&format!("283164705 {DOWN} 283164705")), IllegalMove, backwards),
        (directions("RDLUU"), IllegalMove, backwards),
        (tiles(&[8, 1, 2, 8, 6]), IllegalMove, backwards),
        (directions("DDRUL"), IllegalMove, "a shortest path, with every direction opposite"),
        (directions("LURDD"), IllegalMove, "a shortest path, printed backwards from the goal"),
        (directions("RDLULRU"), IllegalMove, "a path of 7 moves (the shortest takes 5), printed"),
    ] {
        let result = returned(Accept::Optimal, path);
        assert!(result.message.starts_with(&format!("this is {words}")), "{}", result.message);
        assert_eq!(result.verdict, verdict, "{words}");
    }
    assert!(!returned(Accept::Any, directions("RDLULRU")).message.contains("a shortest"));

    let legal =
        judged("123450786 | 123456780", "initial 123450786\nstep 1 123456780\nstep 2 123450786");
    assert_eq!(legal.verdict, NotAtGoal);
    for path in [boards("123804765 123084765 203184765 283104765"), directions("RDLU")] {
        assert!(!returned(Accept::Optimal, path).message.starts_with("this is"));
    }
}

#[test]
fn a_doubtful_answer_is_one_rival_whose_text_gets_its_verdict() {
    use Format::{Strict, Tolerant};
    for (asked, format, text, verdict) in [
        (Asked::Path, Tolerant, "moves: UULDR", Verdict::Accepted),
        (Asked::Path, Strict, "moves: UULDR", Verdict::BadFormat),
        (Asked::Path, Tolerant, "moves: URLULDR", Verdict::Suboptimal),
        (Asked::Path, Tolerant, "moves: UUUL", Verdict::IllegalMove),
        (Asked::Path, Tolerant, "moves: UUL", Verdict::NotAtGoal),
        (Asked::Path, Tolerant, "tiles: 6 8 2 1 8", Verdict::Accepted),
        (Asked::Path, Tolerant, "tiles: 6 3 2", Verdict::IllegalMove),
        (Asked::Path, Tolerant, "initial 823164705\nstep 1 823104765", Verdict::WrongStart),
        (Asked::Path, Tolerant, "initial 283164705\nstep 1 283104766", Verdict::IllegalMove),
        (Asked::Path, Tolerant, "no answer", Verdict::FalseNoAnswer),
        (Asked::Length, Tolerant, "length: 5", Verdict::Accepted),
        (Asked::Length, Tolerant, "length: 7", Verdict::WrongLength),
    ] {
        let judge = |text: &str| judged_as(asked, format, Accept::Optimal, TEXTBOOK, text);
        let result = judge(&format!("{text} (wrong)"));
        let [rival] = &result.rivals[..] else { panic!("{text}: {result:?}") };
        assert_eq!((result.verdict, rival.verdict), (Verdict::Unreadable, Some(verdict)), "{text}");
        assert_eq!(judge(rival.answer.as_ref().unwrap()).verdict, verdict, "{text}");
        assert!(!result.message.contains("`take`") && !result.has_several_answers(), "{text}");
    }
}

#[test]
fn a_stored_case_keeps_the_courses_rules() {
    let rules =
        PathRules { directions: Directions::Tile, max_depth: Some(4), ..Default::default() };
    let costs = PathRules { move_cost: MoveCost::Tile, ..Default::default() };
    for (answer, rules) in
        [(Asked::Path, rules), (Asked::Length, costs), (Asked::Solvable, Default::default())]
    {
        let settings = Arc::new(Settings { answer, rules, ..Settings::default() });
        let record = SolvedCase::solve(Case::new("case", textbook(), settings)).record();
        let stored = serde_json::from_value(serde_json::to_value(record).unwrap()).unwrap();
        let again = SolvedCase::from_record(&stored).unwrap().case.settings;
        assert_eq!((again.answer, again.rules), (answer, rules));
    }
}
