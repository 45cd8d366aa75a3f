//! A trial's path as text, in the forms that programs and people use.

use tile_judge::Verdict;

use super::{Rng, Tiles, Trial, blank};

const BEFORE: &[&str] = &[
    "Homework 3, question 2\nClass 2, seat 17\n\n",
    "实验一 八数码问题\n学号：20231204\n",
    "Choose a search: (1) breadth-first, (2) A*: \nSearching...\n",
    "# My answer\n\n",
];
const AFTER: &[&str] =
    &["\nExpanded 120 nodes in 0.25 s\n", "\n搜索耗时 12 ms\n", "Done!", "\n\n\n"];
const LABELS: &[&str] = &[
    "step N",
    "Step #N:",
    "STEP N",
    "SN",
    "(N)",
    "第N步",
    "第 N 步：",
    "**Step N:**",
    "N)",
    "Move N:",
];
const BLANKS: &[&str] = &["0", "_", ".", "*", "x", "X", "#", "-", "□", "空", "-1"];

/// What comes before a row, between its cells, and after it.
const ROWS: &[[&str; 3]] = &[
    ["", " ", ""],
    ["  ", "  ", " "],
    ["", "\t", ""],
    ["", ", ", ""],
    ["| ", " | ", " |"],
    ["│", "│", "│"],
    ["[", ", ", "]"],
    ["(", " ", ")"],
];

/// The same for a board on one line, with what comes between its rows last.
const LINES: &[[&str; 4]] = &[
    ["", " ", "", " / "],
    ["", " ", "", " "],
    ["[[", ", ", "]]", "], ["],
    ["(", ",", ")", ","],
    ["we get ", " ", " here.", "; "],
    ["$\\begin{pmatrix} ", " & ", " \\end{pmatrix}$", " \\\\ "],
    ["| ", " ", " | 4 |", "<br>"],
];

pub fn lab(trial: &Trial) -> String {
    let board = |(step, tiles): (usize, &Tiles)| {
        let label = if step == 0 { "initial".into() } else { format!("step {step}") };
        format!("{label}\n{}\n", rows(trial, tiles, "0", false, ["", " ", ""]).join("\n"))
    };
    trial.boards.iter().enumerate().map(board).collect()
}

/// The path alone, in any form.
pub fn answer(trial: &Trial, rng: &mut Rng) -> String {
    let is_legal = trial.boards[0] == trial.start
        && trial.boards.windows(2).all(|pair| trial.is_move(&pair[0], &pair[1]));
    if is_legal && rng.one_in(4) { moves(trial, rng) } else { boards(trial, rng) }
}

pub fn mixed(trial: &Trial, rng: &mut Rng) -> String {
    let mut text = answer(trial, rng);
    if rng.one_in(4) {
        let echo = |tiles| rows(trial, tiles, "0", false, ["", " ", ""]).join("\n");
        text =
            format!("Start:\n{}\nGoal:\n{}\n\n{text}", echo(&trial.start), echo(&trial.world.goal));
    }
    if rng.one_in(3) {
        text = format!("{}{text}", rng.pick(BEFORE));
    }
    if rng.one_in(3) {
        text = format!("{text}\n{}", rng.pick(AFTER));
    }
    if rng.one_in(8) && !text.contains(['\\', '<']) {
        text = text.chars().map(full_width).collect();
    }
    if rng.one_in(4) { text.replace('\n', "\r\n") } else { text }
}

fn full_width(character: char) -> char {
    match character {
        ' ' => '\u{3000}',
        '!'..='~' => char::from_u32(character as u32 + 0xFEE0).unwrap(),
        _ => character,
    }
}

fn rows(
    trial: &Trial,
    tiles: &Tiles,
    blank: &str,
    pad: bool,
    [open, between, close]: [&str; 3],
) -> Vec<String> {
    let width = if pad && tiles.len() > 10 { 2 } else { 1 };
    let cell =
        |tile: &u8| format!("{:>width$}", if *tile == 0 { blank.into() } else { tile.to_string() });
    let row = |row: &[u8]| {
        format!("{open}{}{close}", row.iter().map(cell).collect::<Vec<_>>().join(between))
    };
    tiles.chunks(trial.world.columns).map(row).collect()
}

fn boards(trial: &Trial, rng: &mut Rng) -> String {
    let (verdict, step) = trial.expected();
    // Without numbers, a fault at either end or at the start board has another lawful reading.
    let is_given =
        |step: usize| trial.boards[step] == trial.start || trial.boards[step] == trial.world.goal;
    let is_plain = match (verdict, step) {
        (Verdict::WrongStart, _) => false,
        (Verdict::IllegalMove, Some(step)) => {
            step > 1 && !(step..trial.boards.len() - 1).any(is_given) && !is_given(step)
        }
        _ => true,
    };
    let form = (!is_plain || rng.one_in(2))
        .then(|| rng.pick(if is_plain { LABELS } else { &LABELS[..3] }));
    let label =
        |step: usize| form.map_or(String::new(), |form| form.replace('N', &step.to_string()));
    let mut steps: Vec<(String, &Tiles)> =
        trial.boards.iter().enumerate().map(|(n, b)| (label(n), b)).collect();
    if form.is_some() && rng.one_in(2) {
        steps[0].0 = rng.pick(&["initial", "Start:", "初始状态：", "Initial state"]).into();
    }
    if is_plain && steps.len() > 3 && rng.one_in(5) {
        steps.remove(0);
    } else if is_plain && verdict != Verdict::NotAtGoal && rng.one_in(5) {
        steps.reverse();
    }
    let cells = trial.start.len().to_string();
    let blank = if rng.one_in(12) { &cells } else { rng.pick(BLANKS) };
    match rng.below(3) {
        0 => stacked(trial, &steps, blank, rng),
        1 => side_by_side(trial, &steps, blank, rng),
        _ => one_line_each(trial, &steps, blank, rng),
    }
}

fn stacked(trial: &Trial, steps: &[(String, &Tiles)], blank: &str, rng: &mut Rng) -> String {
    let blank = if rng.one_in(5) { " " } else { blank };
    let is_packed =
        trial.start.len() <= 10 && trial.world.columns > 2 && blank != "-1" && rng.one_in(6);
    let row = if is_packed { ["", "", ""] } else { rng.pick(ROWS) };
    let between_rows = rng.pick(&["\n", "\n", "\n\n", "\n+---+---+\n"]);
    let after = rng.pick(&["\n", "\n\n", "\n-----\n", "\n  ↓\n", "\ng=3 h=4\n\n"]);
    let pad = blank == " " || rng.one_in(2);
    let board = |(label, tiles): &(String, &Tiles)| {
        let label = if label.is_empty() { String::new() } else { format!("{label}\n") };
        label + &rows(trial, tiles, blank, pad, row).join(between_rows)
    };
    steps.iter().map(board).collect::<Vec<_>>().join(after)
}

fn side_by_side(trial: &Trial, steps: &[(String, &Tiles)], blank: &str, rng: &mut Rng) -> String {
    let blank = if rng.one_in(5) { " " } else { blank };
    let row = rng.pick(&[ROWS[0], ROWS[4], ROWS[6]]);
    let arrow = rng.pick(&["  ->  ", "  =>  ", "      "]);
    let band = |band: &[(String, &Tiles)]| {
        let boards: Vec<_> =
            band.iter().map(|(_, tiles)| rows(trial, tiles, blank, true, row)).collect();
        let mut text =
            band.iter().map(|(label, _)| format!("{label:16}")).collect::<String>() + "\n";
        for index in 0..boards[0].len() {
            let cells: Vec<&str> = boards.iter().map(|rows| rows[index].as_str()).collect();
            text += &(cells.join(if index == 1 { arrow } else { "      " }) + "\n");
        }
        text
    };
    steps.chunks(2 + rng.below(6)).map(band).collect::<Vec<_>>().join("\n")
}

fn one_line_each(trial: &Trial, steps: &[(String, &Tiles)], blank: &str, rng: &mut Rng) -> String {
    let is_packed = trial.start.len() <= 10 && blank != "-1" && blank != "." && rng.one_in(4);
    let [open, between, close, between_rows] =
        if is_packed { ["", "", "", ""] } else { rng.pick(LINES) };
    let after = if steps[0].0.is_empty() { rng.pick(&["\n", " -> ", " →\n"]) } else { "\n" };
    let board = |(label, tiles): &(String, &Tiles)| {
        format!(
            "{label} {open}{}{close}",
            rows(trial, tiles, blank, false, ["", between, ""]).join(between_rows)
        )
    };
    steps.iter().map(board).collect::<Vec<_>>().join(after)
}

fn moves(trial: &Trial, rng: &mut Rng) -> String {
    let sets = [
        ["U", "D", "L", "R"],
        ["u", "d", "l", "r"],
        ["Up", "Down", "Left", "Right"],
        ["上", "下", "左", "右"],
        ["↑", "↓", "←", "→"],
    ];
    let names = rng.pick(&sets);
    let as_tiles = trial.expected().0 != Verdict::NotAtGoal && rng.one_in(4);
    let pairs = trial.boards.windows(2).map(|pair| (blank(&pair[0]), blank(&pair[1]), &pair[1]));
    if rng.one_in(5) {
        let tiles: Vec<String> = pairs.map(|(from, _, board)| board[from].to_string()).collect();
        return format!("tiles: {}", tiles.join(rng.pick(&[" ", ", ", " -> "])));
    }
    let name = |(from, to, _): (usize, usize, _)| {
        names[usize::from(from.abs_diff(to) == 1) * 2 + usize::from((to > from) != as_tiles)]
    };
    let between = rng.pick(&["", " ", ", ", " -> ", "\n"][usize::from(names[0] == "Up")..]);
    format!(
        "{}{}",
        rng.pick(&["", "Moves: ", "路径："]),
        pairs.map(name).collect::<Vec<_>>().join(between)
    )
}
