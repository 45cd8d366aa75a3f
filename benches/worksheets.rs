//! How well and how fast photos of worksheets are read. Exits with 1 if a target is missed.
//!
//! `TILE_JUDGE_HANDS` names a folder with `us.json` and `semeion.json`, from `tools/digits/hands.py`.
//! `TILE_JUDGE_PAGES` sets the pages for each of them, in place of 200.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/support/paper.rs"]
mod paper;
mod support;

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use paper::{Hand, Paper, Random};
use rand::RngExt;
use serde_json::Value;
use support::{Targets, best_times, cost, judge, succeed, write};
use tile_judge::{Board, Move, Puzzle, Solution, solve};

const STEPS: usize = 8;
const GOAL: &str = "123456780";

fn main() -> ExitCode {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (folder, mut targets) = (folder.path(), Targets::default());
    let pages = env::var("TILE_JUDGE_PAGES").map_or(200, |text| text.parse().expect("a number"));
    let mut random = paper::seeded(1);
    let paths = Vec::from_iter((0..pages).map(|_| shortest_path(&mut random)));
    for (index, path) in paths.iter().enumerate() {
        write(
            folder,
            &format!("cases/{index:04}.yaml"),
            format!("start: {}\ngoal: {GOAL}\n", path[0]),
        );
    }
    succeed(&mut judge(folder, "worksheet cases sheets.html"));
    let html = fs::read_to_string(folder.join("sheets.html")).expect("the worksheets");

    if let Some(hands) = env::var_os("TILE_JUDGE_HANDS") {
        for (writers, right_cells, doubtful_cells) in [("us", 99.0, 3.0), ("semeion", 96.0, 7.0)] {
            let file =
                fs::read(Path::new(&hands).join(format!("{writers}.json"))).expect("the file");
            let hands: Vec<Hand> = serde_json::from_slice(&file).expect("a list of hands");
            println!("{writers}: {} writers, {pages} pages", hands.len());
            let tally = read_photos(folder, &html, &paths, &hands);
            tally.compare(&mut targets, right_cells, doubtful_cells);
            if writers == "us" {
                targets.at_least(
                    "right pages with no question, %",
                    tally.unquestioned_share(),
                    40.0,
                );
            } else {
                println!("right pages with no question: {:.0}%", tally.unquestioned_share());
            }
        }
    } else {
        println!("The error rates are skipped, since TILE_JUDGE_HANDS is not set.");
    }
    large_photo(folder, &html, &paths[0], &mut targets);
    long_scan(folder, &paths[0], &mut targets);
    targets.exit_code()
}

/// The boards of a shortest path of [`STEPS`] moves, with its start.
fn shortest_path(random: &mut Random) -> Vec<Board> {
    let goal: Board = GOAL.parse().expect("a board");
    loop {
        let mut boards = vec![goal.clone()];
        while boards.len() <= STEPS {
            let next = boards[0].after(Move::ALL[random.random_range(0..4)]);
            boards.splice(0..0, next.filter(|next| boards.get(1) != Some(next)));
        }
        let puzzle = Puzzle::new(boards[0].clone(), goal.clone()).expect("one size");
        if matches!(solve(&puzzle), Solution::Optimal(moves) if moves.len() == STEPS) {
            return boards;
        }
    }
}

/// What the student writes. Every second page has a miscopied tile, two tiles swapped or a step
/// left out.
fn written_boards(path: &[Board], page: usize, random: &mut Random) -> Vec<Vec<u8>> {
    let mut boards = Vec::from_iter(path[1..].iter().map(|board| board.tiles().to_vec()));
    let step = random.random_range(0..STEPS - 1);
    let tile = random.random_range(0..8);
    let [one, other] = [tile, tile + random.random_range(1..8)].map(|tile: u8| {
        boards[step].iter().position(|&found| found == tile % 8 + 1).expect("every tile is there")
    });
    match page % 6 {
        1 => boards[step][one] = boards[step][other],
        3 => boards[step].swap(one, other),
        5 => drop(boards.remove(step)),
        _ => {}
    }
    boards
}

#[derive(Default)]
struct Tally {
    pages: usize,
    found: usize,
    cells: usize,
    misread: usize,
    tiles: usize,
    /// Tiles that the network, in no doubt, took for another tile.
    misread_surely: usize,
    right_pages: usize,
    doubtful_on_right_pages: usize,
    unquestioned: usize,
    wrong_accepted: usize,
    right_blamed: usize,
}

fn read_photos(folder: &Path, html: &str, paths: &[Vec<Board>], hands: &[Hand]) -> Tally {
    let (mut tally, mut random) = (Tally::default(), paper::seeded(2));
    for (page, path) in paths.iter().enumerate() {
        let written = written_boards(path, page, &mut random);
        let sheet = paper::pages_of(html, &format!("{page:04}"))[0];
        let (mut paper, writes_zero) =
            (Paper::print(html, sheet, page as u64), random.random_bool(0.5));
        for (grid, tiles) in written.iter().enumerate() {
            paper.write_board(grid, tiles, &hands[page / 2 % hands.len()], writes_zero);
        }
        let degrees =
            90.0 * f32::from(random.random_range(0..4_u8)) + random.random_range(-4.0..4.0);
        write(folder, "photo.jpg", paper.photograph(2000, degrees));
        let words = format!("check cases/{page:04}.yaml photo.jpg --json -");
        let output = judge(folder, &words).output().expect("the judge starts");
        let results: Value = serde_json::from_slice(&output.stdout).expect("results");
        tally.add(&results["submissions"][0], &written, page % 2 == 0);
    }
    tally
}

impl Tally {
    fn add(&mut self, submission: &Value, written: &[Vec<u8>], is_right: bool) {
        let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
        let result = &submission["results"][0];
        let boards = list(&result["evidence"]["handwriting"]["boards"]);
        let is_accepted = result["verdict"] == "accepted";
        let is_questioned = !list(&submission["questions"]).is_empty();
        self.pages += 1;
        self.found += usize::from(!boards.is_empty());
        self.wrong_accepted += usize::from(!is_right && is_accepted);
        if is_right {
            self.right_pages += 1;
            self.unquestioned += usize::from(is_accepted && !is_questioned);
            self.right_blamed += usize::from(!is_accepted && !is_questioned);
            self.doubtful_on_right_pages +=
                boards.iter().map(|board| list(&board["doubtful"]).len()).sum::<usize>();
        }
        for (step, tiles) in (1..).zip(written).filter(|_| !boards.is_empty()) {
            let board = boards.iter().find(|board| board["step"] == step).unwrap_or(&Value::Null);
            for (cell, &tile) in tiles.iter().enumerate() {
                let read = &board["tiles"][cell];
                let is_sure = !list(&board["unclear"]).contains(&cell.into());
                self.cells += 1;
                self.misread += usize::from(*read != tile);
                if tile > 0 {
                    self.tiles += 1;
                    self.misread_surely += usize::from(*read != tile && *read != 0 && is_sure);
                }
            }
        }
    }

    fn unquestioned_share(&self) -> f64 {
        100.0 * ratio(self.unquestioned, self.right_pages)
    }

    fn compare(&self, targets: &mut Targets, right_cells: f64, doubtful_cells: f64) {
        targets.at_least("sheets found, %", 100.0 * ratio(self.found, self.pages), 99.0);
        let right = 100.0 * ratio(self.cells - self.misread, self.cells);
        targets.at_least("cells right, %", right, right_cells);
        let doubtful = ratio(self.doubtful_on_right_pages, self.right_pages);
        targets.at_most("doubtful cells on a right page", doubtful, doubtful_cells);
        // A miscopy slips through only if it is misread as the one tile in seven that belongs there.
        let slips = 1000.0 * ratio(self.misread_surely, 7 * self.tiles);
        targets.at_most("miscopies that would slip, in 1,000", slips, 2.0);
        targets.at_most("wrong pages accepted", self.wrong_accepted as f64, 0.0);
        targets.at_most("right pages failed with no question", self.right_blamed as f64, 0.0);
    }
}

fn ratio(count: usize, total: usize) -> f64 {
    count as f64 / total as f64
}

fn filled_in(html: &str, page: usize, path: &[Board]) -> Paper {
    let mut paper = Paper::print(html, page, page as u64);
    for (grid, board) in path[1..].iter().enumerate() {
        paper.write_board(grid, board.tiles(), &Hand::neat(), false);
    }
    paper
}

fn large_photo(folder: &Path, html: &str, path: &[Board], targets: &mut Targets) {
    let photo = filled_in(html, paper::pages_of(html, "0000")[0], path).photograph(4000, 0.0);
    write(folder, "large.jpg", &photo);
    let check = || judge(folder, "check cases/0000.yaml large.jpg");
    let [decoding, checking] = best_times(
        9,
        [
            ("decoding 12 megapixels", &|| drop(image::load_from_memory(&photo).expect("a JPEG"))),
            ("checking them", &|| drop(succeed(&mut check()))),
        ],
    );
    targets.at_most("checking a photo, to decoding it", checking / decoding, 3.0);
    targets.at_most("checking a photo, MiB", cost(&check()).peak_mib, 400.0);
}

fn long_scan(folder: &Path, path: &[Board], targets: &mut Targets) {
    let students = String::from_iter((0..200).map(|id| format!("Student {id},{id}\n")));
    write(folder, "roster.csv", format!("Name,ID\n{students}"));
    succeed(&mut judge(folder, "worksheet cases/0000.yaml class.html --roster roster.csv"));
    let html = fs::read_to_string(folder.join("class.html")).expect("the worksheets");
    let scans =
        Vec::from_iter((0..200).map(|page| paper::jpeg(&filled_in(&html, page, path).flat())));
    let [short, long] = [20, 200].map(|pages| {
        let pdf = paper::scanned_pdf(&scans[..pages]);
        write(folder, "scan.pdf", &pdf);
        let cost = cost(&judge(folder, &format!("grade cases/0000.yaml scan.pdf --out {pages}")));
        assert_eq!(cost.exit_code, 0);
        println!("{pages} pages: {:.1} s of CPU, {:.0} MiB", cost.cpu_seconds, cost.peak_mib);
        cost.peak_mib - pdf.len() as f64 / f64::from(1 << 20)
    });
    targets.at_most("ten times the pages, memory", long / short, 1.5);
}
