//! What one run on a probe shows about a convention.

use tile_core::answer::{Action, Answer, Asked, Path, ReadContext, Take};
use tile_core::puzzle::Board;
use tile_runner::process::{Ending, Run};

use super::catalogue::patterns;
use super::probes::{Probe, neighbours};

/// Prompts and usage messages come early, so this much of a long output is enough.
const KEPT_BYTES: usize = 4 << 10;

/// How closely an output follows the probe, from the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Response {
    Nothing,
    /// It shows the start, or says that there is no path.
    Acknowledges,
    /// It moves from the start, but does not come near the goal.
    Wanders,
    /// It shows boards from the start to the goal, in a text that the reader does not take.
    UnreadBoards,
    /// It states the probe's depth plus this much. Some programs count boards, not moves.
    Length(usize),
    /// It lists moves that lead to the goal, or to a board beside it.
    Moves,
    /// It shows boards from the start to the goal, or to a board beside it.
    Boards,
}

impl Response {
    /// Whether the reader found an answer that arrives.
    pub fn is_answer(self) -> bool {
        self > Response::UnreadBoards
    }

    /// Whether it shows that the program has searched from this start for this goal.
    pub fn arrives(self) -> bool {
        self > Response::Wanders
    }
}

#[derive(Clone)]
pub struct Observation {
    pub response: Response,
    pub ending: Ending,
    /// Whether it fails as a faulty solver may: it denies that there is a path, or states a length
    /// that a longer path can have.
    pub is_solvers_fault: bool,
    /// Whether the response is in the output file, and not on stdout.
    pub is_in_file: bool,
    /// The beginning of stdout.
    pub printed: String,
    pub errors: String,
    /// Whether it needs what no input can supply, such as a module or a screen.
    pub cannot_start: bool,
    /// The first and the last board of a path, wherever that begins.
    pub first_board: Option<Board>,
    pub last_board: Option<Board>,
}

impl Observation {
    /// `context` says how the cases are read, and has the probe's puzzle.
    pub fn new(
        run: &Run,
        stdout: &str,
        file: Option<&str>,
        probe: &Probe,
        context: &ReadContext<'_>,
    ) -> Observation {
        let observe = |text: &str, is_in_file| {
            let answer = read(text, Asked::Path, context);
            let path = match &answer {
                Some(Answer::Path(path)) => Some(path),
                _ => None,
            };
            let shown = ShownTiles::new(text, probe.puzzle.start());
            let mut response = respond(answer.as_ref(), &shown, probe, run.ending);
            let says_no_path = matches!(answer, Some(Answer::NoPath(_)))
                || patterns().says_unsolvable.is_match(&run.stderr);
            if says_no_path {
                response = response.max(Response::Acknowledges);
            }
            // A path proves more than a length.
            let mut is_too_long = false;
            if !response.is_answer()
                && let Some(Answer::Length(length, _)) = read(text, Asked::Length, context)
            {
                match length.checked_sub(probe.depth) {
                    Some(excess @ (0 | 1)) => response = Response::Length(excess),
                    excess => is_too_long = excess.is_some_and(|excess| excess % 2 == 0),
                }
            }
            Observation {
                response,
                ending: run.ending,
                is_solvers_fault: (says_no_path || is_too_long) && !is_limit(run.ending),
                is_in_file,
                printed: stdout[..stdout.floor_char_boundary(KEPT_BYTES)].to_owned(),
                errors: run.stderr.clone(),
                cannot_start: false,
                first_board: path.and_then(|path| path.first.as_ref()?.0.board().cloned()),
                last_board: path.and_then(|path| last_board(path, probe.puzzle.start())),
            }
        };
        let on_stdout = observe(stdout, false);
        let in_file = file.map(|text| observe(text, true));
        in_file.filter(|in_file| in_file.response > on_stdout.response).unwrap_or(on_stdout)
    }

    pub fn said(&self) -> String {
        format!("{}\n{}", self.printed, self.errors)
    }

    /// Whether it failed because its input ended.
    pub fn wants_more_input(&self) -> bool {
        self.ending != Ending::Exited(0) && patterns().wants_more_input.is_match(&self.errors)
    }

    pub fn was_stopped(&self) -> bool {
        is_limit(self.ending)
    }
}

/// Of several answers any will do here. Which one counts is decided on the suite.
fn read(text: &str, asked: Asked, context: &ReadContext<'_>) -> Option<Answer> {
    let taking = |take| tile_reader::read(text, 1, &ReadContext { asked, take, ..*context }).answer;
    match taking(context.take) {
        Err(unreadable) if !unreadable.cause.rivals.is_empty() => {
            let is_elsewhere = |answer: &Answer| matches!(answer, Answer::Path(path) if !path.begins_at(context.puzzle.start()));
            let first = taking(Some(Take::First)).ok();
            first.filter(|first| !is_elsewhere(first)).or_else(|| taking(Some(Take::Last)).ok())
        }
        answer => answer.ok(),
    }
}

fn is_limit(ending: Ending) -> bool {
    !matches!(ending, Ending::Exited(_) | Ending::Signalled(_))
}

fn respond(answer: Option<&Answer>, shown: &ShownTiles, probe: &Probe, ending: Ending) -> Response {
    let (start, goal) = (probe.puzzle.start(), probe.puzzle.goal());
    // Only the reader sees a board whose blank is drawn as a space.
    let is_shown = |board: Board| shown.holds(&board) || shows_step(answer, &board);
    let has_moved = neighbours(start).any(is_shown);
    let nears_goal = || neighbours(goal).any(is_shown);
    if let Some(Answer::Path(path)) = answer {
        let is_near = |board: Board| board == *goal || board.move_to(goal).is_some();
        let ends_near = last_board(path, start).is_some_and(is_near);
        let shows_boards = path.steps.iter().any(|step| matches!(step.action, Action::Show(_)));
        if !shows_boards && ends_near {
            return Response::Moves;
        } else if has_moved && ends_near && nears_goal() {
            return Response::Boards;
        }
    } else if has_moved && nears_goal() && !is_limit(ending) {
        return Response::UnreadBoards;
    }
    if has_moved {
        Response::Wanders
    } else if shown.holds(start) {
        Response::Acknowledges
    } else {
        Response::Nothing
    }
}

fn shows_step(answer: Option<&Answer>, board: &Board) -> bool {
    let Some(Answer::Path(path)) = answer else { return false };
    let shows = |action: &Action| matches!(action, Action::Show(it) if it.board() == Some(board));
    path.steps.iter().any(|step| shows(&step.action))
}

fn last_board(path: &Path, start: &Board) -> Option<Board> {
    if let Action::Show(tiles) = &path.steps.last()?.action {
        return tiles.board().cloned();
    }
    let (moves, end) = path.replay(start);
    (moves.len() == path.steps.len()).then_some(end)
}

/// Everything in a text that could be a tile, in order. It tells whether a board was printed at
/// all, even where the text is no answer that the reader would take.
pub struct ShownTiles(Vec<u8>);

impl ShownTiles {
    pub fn new(text: &str, like: &Board) -> ShownTiles {
        let cells = like.size().cells();
        let mut tiles = Vec::new();
        for word in text.split(|c: char| !c.is_ascii_alphanumeric() && !"_*#-".contains(c)) {
            let is_digits =
                cells <= 10 && word.bytes().filter(|b| !b.is_ascii_digit()).count() <= 1;
            match word.parse::<usize>() {
                _ if word == "-1" => tiles.push(0),
                Ok(number) if cells > 10 => tiles.push((number % cells) as u8),
                _ if is_digits || word.len() == 1 => {
                    let value = |c: char| c.to_digit(10).map_or(0, |digit| digit as usize % cells);
                    tiles.extend(word.chars().map(|c| value(c) as u8));
                }
                _ => {}
            }
        }
        ShownTiles(tiles)
    }

    pub fn holds(&self, board: &Board) -> bool {
        self.0.windows(board.tiles().len()).any(|window| window == board.tiles())
    }
}
