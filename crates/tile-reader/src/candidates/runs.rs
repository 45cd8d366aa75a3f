//! Groups the boards into *runs*, which their author meant to be read one after another.

use tile_core::puzzle::Puzzle;

use crate::parts::{Grid, Label, MoveNotation, MovePhrase, Parts, StatementKind, Title};
use crate::tree::levels;

/// A prompt may show a sample start and a sample goal.
const MOST_SAMPLES: usize = 2;

/// Boards that are to be read one after another.
pub struct BoardRun<'a> {
    /// In the text's order, and never empty.
    pub grids: Vec<&'a Grid>,
    /// The first and the latest step number.
    numbers: Option<(u32, u32)>,
    pub parts: &'a Parts,
    pub puzzle: &'a Puzzle,
}

/// The index of the first of two boards that only repeat the input.
pub fn echo(parts: &Parts) -> Option<usize> {
    let index = parts.grids.iter().position(|grid| grid.is_start || grid.number().is_some())?;
    let (samples, [start, goal, later @ ..]) = parts.grids.split_at(index) else { return None };
    let is_pair = goal.is_goal && start.number().or(goal.number()).is_none();
    let ends_path = index > MOST_SAMPLES || samples.last().is_some_and(|it| start.follows(it));
    // Two boards one move apart may be a whole answer, unless the second is named as the goal.
    let may_be_path = goal.follows(start) && goal.label != Some(Label::Goal);
    let is_offered = goal.title == Some(Title::Answer) && !later.is_empty()
        || start.title == Some(Title::Answer) && may_be_path;
    let has_claim = parts.statements.iter().any(|said| match said.kind {
        _ if said.place < goal.place => false,
        StatementKind::NoPath | StatementKind::GaveUp => true,
        kind => kind != StatementKind::Solvable && !may_be_path,
    });
    let is_answer = |phrase: &MovePhrase| {
        let is_sign = matches!(phrase.notation, MoveNotation::Arrows | MoveNotation::Tiles);
        let is_ornament = is_sign && !phrase.is_long() && phrase.words.is_empty();
        phrase.place > if may_be_path { goal.end() } else { start.end() } && !is_ornament
    };
    let answer_follows = !later.is_empty() || has_claim || parts.phrases.iter().any(is_answer);
    (is_pair && !ends_path && !is_offered && answer_follows).then_some(index)
}

pub fn runs<'a>(parts: &'a Parts, puzzle: &'a Puzzle) -> Vec<BoardRun<'a>> {
    // The echoed goal is kept if it is the start too, or if a path goes backwards from it.
    let keeps_goal = |later: &[Grid]| match later {
        [] => puzzle.start() == puzzle.goal(),
        [next, _, ..] if next.is_start => false,
        [next, ..] => next.is_one_move_from(puzzle.goal()) && later[later.len() - 1].is_start,
    };
    let after_echo = |echo: usize| echo + if keeps_goal(&parts.grids[echo + 2..]) { 1 } else { 2 };
    let grids = &parts.grids[echo(parts).map_or(0, after_echo)..];
    let mut later_numbers = grids.iter().filter_map(Grid::number).peekable();
    let mut runs: Vec<BoardRun<'a>> = Vec::new();
    for (index, grid) in grids.iter().enumerate() {
        later_numbers.next_if(|_| grid.number().is_some());
        let (board_after, number_after) = (grids.get(index + 1), later_numbers.peek().copied());
        let taker = runs.pop_if(|run| run.takes(grid, board_after, number_after));
        let mut run = taker.unwrap_or(BoardRun { grids: Vec::new(), numbers: None, parts, puzzle });
        run.grids.push(grid);
        if let Some(number) = grid.number() {
            run.numbers.get_or_insert((number, number)).1 = number;
        }
        runs.push(run);
    }
    runs
}

impl<'a> BoardRun<'a> {
    pub fn first(&self) -> &'a Grid {
        self.grids[0]
    }

    pub fn last(&self) -> &'a Grid {
        self.grids[self.grids.len() - 1]
    }

    /// The text's boards after the run.
    pub fn later_boards(&self) -> &'a [Grid] {
        let grids = &self.parts.grids;
        &grids[grids.partition_point(|grid| grid.place <= self.last().place)..]
    }

    fn counts_down(&self) -> bool {
        self.numbers.is_some_and(|(first, latest)| latest < first)
    }

    /// Whether the boards are those that a search looked at: they are headed so, or each is one move
    /// from an earlier board but not always from the last.
    pub fn is_trace(&self) -> bool {
        let jumps = |[one, next]: &[&Grid; 2]| !next.follows(one) && next.tiles != one.tiles;
        // A trace may leave the start out.
        let start = Some(self.puzzle.start()).filter(|start| self.first().is_one_move_from(start));
        self.first().title == Some(Title::Trace)
            || self.grids.array_windows().any(jumps)
                && levels(&self.grids, start).all(|level| level.is_some())
    }

    /// Whether the run only shows the puzzle, a sample or one board.
    pub fn is_display(&self) -> bool {
        let (first, last) = (self.first(), self.last());
        let is_one_board = self.grids.iter().all(|grid| grid.tiles == first.tiles);
        let is_pair = self.grids.len() == 2 && !last.follows(first);
        let is_puzzle = is_pair && (last.is_goal || first.is_goal && last.is_start);
        first.is_example() && !first.is_start
            || self.numbers.is_none() && (is_one_board || is_puzzle)
    }

    /// Whether `grid` may be the start, miscopied.
    pub fn is_like_start(&self, grid: &Grid) -> bool {
        let cells = grid.tiles.values().into_iter().zip(self.puzzle.start().tiles());
        cells.filter(|&(written, &tile)| written != u16::from(tile)).count() <= 2
    }

    /// Whether the run has arrived: at the goal, or at the start if it began at the goal.
    fn is_finished(&self) -> bool {
        let (first, last) = (self.first(), self.last());
        let has_left_start = || !first.is_goal || last.is_one_move_from(self.puzzle.start());
        first.is_goal && last.is_start || last.is_goal && has_left_start()
    }

    /// Whether `grid` is one move on from a run that has not arrived yet.
    fn is_next_step(&self, grid: &Grid) -> bool {
        grid.follows(self.last()) && !self.is_finished()
    }

    /// Whether `grid` continues the run. Titles decide first, then step numbers, then the boards.
    fn takes(&self, grid: &Grid, board_after: Option<&Grid>, number_after: Option<u32>) -> bool {
        let (first, last) = (self.first(), self.last());
        let is_next_step = self.is_next_step(grid);
        // A board under a later title belongs to another answer.
        let board_after = board_after.filter(|after| after.title != Some(Title::Answer));
        let leads_back = board_after.is_some_and(|after| after.follows(grid) || after.is_start);
        let may_begin = grid.is_start || grid.is_goal && leads_back;
        // Numbers that rise or count down are one path, whatever the boards under and between them.
        let number = grid.number().or(number_after.filter(|_| grid.label != Some(Label::Start)));
        let counts_on = self.numbers.zip(number).is_some_and(|((_, latest), number)| {
            if self.counts_down() { number < latest } else { number > latest }
        });
        // A title may also stand above the first or the last step of a path, or above every step.
        let is_step_one = last.is_labelled_first() && grid.number() == Some(1);
        let may_have_title = self.grids.len() == 1 || grid.is_goal || last.title == grid.title;
        let is_titled_step = !may_begin && may_have_title && (is_next_step || is_step_one);
        let is_sample = matches!(last.title, Some(Title::Example | Title::Prompt));
        match (grid.title, grid.number()) {
            (Some(Title::Answer), _) if !is_titled_step => counts_on && last.title.is_some(),
            _ if counts_on => true,
            (Some(Title::Trace), _) if first.title != grid.title && !is_next_step => false,
            (Some(Title::Example), _) if !is_next_step => false,
            _ if is_sample && grid.is_start && grid.follows_prose => false,
            (_, Some(number)) => self.takes_number(grid, number, may_begin, number_after),
            (_, None) => self.takes_unnumbered(grid, may_begin, board_after),
        }
    }

    /// Whether a board continues the run though its `number` does not count on from the run's.
    fn takes_number(&self, grid: &Grid, number: u32, may_begin: bool, after: Option<u32>) -> bool {
        let last = self.last();
        let is_next_step = self.is_next_step(grid);
        let falls_next = after.is_some_and(|after| after < number);
        let begins_countdown = falls_next && (grid.is_start || grid.is_goal);
        let ends_countdown = after.is_none() && self.first().is_goal;
        // The board above step 1 is step 0 if it is meant as the start.
        let is_step_zero = match self.grids.len() {
            1 => self.is_like_start(last) || !grid.follows_prose,
            _ => {
                self.is_like_start(last)
                    && !last.is_start
                    && self.first().title != Some(Title::Trace)
            }
        };
        match self.numbers {
            Some((_, latest)) if number == latest => is_next_step || number > 1 || !grid.is_start,
            // The second number may show that the run counts down.
            Some((first, latest)) if first == latest => {
                falls_next || ends_countdown || grid.follows(last)
            }
            Some((_, latest)) if self.counts_down() => is_next_step || latest > 1,
            Some(_) => is_next_step && !may_begin || number > 1 && !begins_countdown,
            // The run has no number yet.
            None if is_next_step && (ends_countdown || falls_next && self.first().is_goal) => true,
            None if number == 0 || begins_countdown && (grid.is_start || !is_next_step) => false,
            // A board called initial begins the path, unless words after it make it an echo.
            None if last.label == Some(Label::Start) => !may_begin || !grid.follows_prose,
            None => number > 1 || is_step_zero && !may_begin && (last.is_start || !last.is_goal),
        }
    }

    fn takes_unnumbered(&self, grid: &Grid, may_begin: bool, board_after: Option<&Grid>) -> bool {
        let (first, is_finished) = (self.first(), self.is_finished());
        let runs_backwards = first.is_goal && !is_finished;
        let is_initial = grid.label == Some(Label::Start);
        let is_last = board_after.is_none_or(|after| after.title.is_some() || after.is_start);
        let ends_backwards = runs_backwards && self.grids.len() > 1 && is_last;
        let is_within_trace = first.title == Some(Title::Trace) && grid.title.is_some();
        let has_set_out = first.is_start || first.is_goal || self.grids.len() > 1;
        let sets_out_anew = board_after.is_some_and(|after| self.sets_out_anew(grid, after));
        match self.numbers {
            _ if (is_initial || sets_out_anew && !is_within_trace) && !runs_backwards => false,
            numbers if grid.follows(self.last()) => !is_finished || numbers.is_none(),
            _ if grid.is_start || is_initial => ends_backwards || is_within_trace,
            Some(_) => false,
            None if may_begin || grid.is_goal && is_finished => false,
            // Words end a run that has arrived, and one that never set out.
            None => !grid.follows_prose || has_set_out && !is_finished,
        }
    }

    /// Whether words lead to the start and a path from there, though the start may also be one move
    /// from the last board. After a lone first step, words above each board only narrate a detour.
    fn sets_out_anew(&self, grid: &Grid, board_after: &Grid) -> bool {
        let is_narrated = self.grids.len() == 1 && board_after.follows_prose;
        grid.is_start && grid.follows_prose && board_after.follows(grid) && !is_narrated
    }

    /// Whether the boards are written from the goal to the start.
    pub fn is_reversed(&self) -> bool {
        let (first, last) = (self.first(), self.last());
        match first.label {
            _ if self.grids.len() == 1 => false,
            Some(Label::Start) => false,
            _ if first.is_start => first.is_goal && self.counts_down(),
            Some(Label::Step(0)) => first.is_goal && last.is_start,
            _ => first.is_goal || last.is_start || self.counts_down() && !last.is_goal,
        }
    }

    pub fn is_misnumbered(&self) -> bool {
        let number = |grid: &Grid| grid.number().or(grid.is_labelled_first().then_some(0));
        let step = if self.counts_down() { -1 } else { 1 };
        let mut pairs = self.grids.array_windows().filter_map(|[a, b]| number(a).zip(number(b)));
        pairs.any(|(before, after)| i64::from(after) - i64::from(before) != step)
    }
}
