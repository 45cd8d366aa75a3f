//! Tokens to the parts of an answer, which are boards, moves and statements.
//!
//! Each line passes through the readers in [`Scanner::read`], and each gives a role to the tokens
//! that it explains. What the other words of a sentence say is kept in its [`Remark`].

mod boards;
mod cells;
mod claims;
mod labels;
mod model;
mod moves;
mod numbers;
mod remarks;
mod retractions;
mod search;
mod wording;

use labels::WrittenLabel;
pub use model::{
    Fragment, FragmentKind, Grid, Label, MoveNotation, MovePhrase, Mover, Parts, Reach, Remark,
    Retraction, Statement, StatementKind, Title, WrittenMove, path_of_boards,
};
pub use search::{EMPTY_LINE, Field, Mark};
use tile_core::answer::{Asked, Place, ReadContext, lines};
use tile_core::puzzle::Size;
use tile_core::seen::without_struck;

use super::tokens::{Line, Role, Token, Tokenizer, is_binary};
use super::unreadable::MAX_MOVES;
use super::{FileKind, Reason, Unreadable, asides};
use crate::asides::AsideKind;

/// A long stack of rows is emptied after this many good bands, to keep memory flat.
const BANDS_AT_ONCE: usize = 512;

/// Returns the parts of `text`. With `has_search`, they include the [`search::SearchParts`].
pub fn find(
    text: &str,
    first_line: u32,
    context: &ReadContext<'_>,
    has_search: bool,
) -> Result<Parts, Unreadable> {
    if is_binary(text) {
        return Err(Unreadable::new(Reason::NotText(FileKind::Other)));
    }
    let (text, size) = (&*without_struck(text), context.puzzle.size());
    let tokenizer = Tokenizer::new(size, context.blank, context.no_answer);
    let mut scanner = Scanner::default();
    scanner.parts.directions = context.rules.directions;
    scanner.parts.asides = asides::find(text, first_line);
    let mut line = Line::default();
    for (number, text) in (first_line..).zip(lines(text)) {
        // A listing parts what is above it from what is below, as a word would.
        let code = scanner.parts.aside_on(number).filter(|aside| aside.kind == AsideKind::Code);
        let stand_in = code.map(|code| if *code.lines.start() == number { "code" } else { "" });
        tokenizer.fill(&mut line, number, stand_in.unwrap_or(text));
        scanner.parts.search.look_for_links(&line);
        if has_search {
            scanner.parts.search.read_first(&mut line, context.asked, size);
        }
        scanner.read(&mut line, context);
        if scanner.parts.moves.len() > MAX_MOVES {
            return Err(Unreadable::at(Place { line: number, column: 1 }, Reason::TooManyMoves));
        }
    }
    Ok(scanner.finish(context))
}

#[derive(Default)]
struct Scanner {
    parts: Parts,
    /// The labels so far, which `finish` attaches to boards.
    labels: Vec<WrittenLabel>,
    /// Rows with nothing but spacing between them, not yet cut into boards.
    rows: Vec<boards::Row>,
    /// Cells that stand one to a line, as in indented JSON.
    column: Vec<cells::Cell>,
    /// Whether the line above opened a list, or was a cell of one.
    is_in_list: bool,
    /// The weight of the empty and ruled lines since the last row.
    spacing: u8,
}

impl Scanner {
    fn read(&mut self, line: &mut Line, context: &ReadContext<'_>) {
        if line.tokens.is_empty() {
            self.spacing = (self.spacing + 4).min(24);
            return;
        }
        self.parts.beginning.get_or_insert(line.place(0));
        let steps = labels::read_step_numbers(line, context.puzzle.size());
        let mut labels = steps.clone();
        self.read_cells(line, &mut labels, context.puzzle.size());
        // Most lines are bare rows, which may still be a list of tiles but say nothing else.
        let is_bare = |token: &Token| token.is_number() && token.role == Some(Role::Row);
        if line.tokens.iter().all(is_bare) {
            return moves::read_tiles(line, None, context.puzzle.size(), &mut self.parts);
        }
        labels::read_prompts(line);
        labels.extend(labels::start_and_goal(line));
        labels.sort_by_key(|label| label.place);
        self.labels.extend(labels);
        let mut steps = &steps[..];
        line.for_each_sentence(|sentence| {
            let end = sentence.place(sentence.tokens.len() - 1);
            let step = take_while(&mut steps, |step| step.place <= end).first();
            self.read_words(sentence, step.and_then(|step| step.kind.number()), context);
        });
    }

    fn read_words(&mut self, line: &mut Line, step_number: Option<u32>, context: &ReadContext<'_>) {
        let parts = &mut self.parts;
        let (first_statement, first_phrase) = (parts.statements.len(), parts.phrases.len());
        if context.asked == Asked::Heuristic {
            parts.search.read_lone_number(line);
        }
        let reply = (context.asked == Asked::Solvable).then(|| claims::yes_or_no(line)).flatten();
        numbers::read_named(line, context.rules.move_cost, &mut parts.statements);
        labels::read_labels(line);
        match reply {
            Some(reply) => parts.statements.push(reply),
            None => claims::read(line, context, &mut parts.statements, first_statement),
        }
        if !moves::read_directions(line, step_number, parts) {
            moves::read_tiles(line, step_number, context.puzzle.size(), parts);
        }
        numbers::read_lone(line, &mut parts.statements);
        parts.remarks.extend(remarks::of_sentence(line, &parts.phrases[first_phrase..]));
        parts.ellipses.extend(remarks::ellipsis(line));
    }

    /// Reads the line's cells as whole boards, or else as a row that the next lines may complete.
    fn read_cells(&mut self, line: &mut Line, labels: &mut Vec<WrittenLabel>, size: Size) {
        let cells = cells::of_line(line, size);
        let items = line.all().filter(|&at| !line.is_sign(at, &['"', '\'', ',']));
        let is_item = self.is_in_list && cells.len() == 1 && items.count() == 1;
        self.is_in_list = is_item || line.is_sign(line.tokens.len() - 1, &['[', '(']);
        if is_item {
            self.finish_rows(size);
            return self.column.extend(cells);
        } else if line.is_drawing() {
            self.spacing = (self.spacing + 2).min(24);
            return;
        }
        boards::read_column(&std::mem::take(&mut self.column), size, &mut self.parts);
        let kind = FragmentKind::DoubtfulCell;
        self.parts.fragments.extend(cells::doubtful(line).map(|place| Fragment { kind, place }));
        let gap = std::mem::take(&mut self.spacing) + u8::from(!labels.is_empty());
        let (grids, fragments) = cells::whole_boards(line, &cells, size);
        let may_be_row = grids.is_empty() && fragments.is_empty();
        let row = may_be_row.then(|| boards::Row::read(line, &cells, gap, size)).flatten();
        let is_interrupted = |count: usize| cells::are_interrupted(&cells, count, size);
        let counts = [size.columns(), size.cells()];
        if line.is_prose() && (line.has_role(Role::Row) || counts.into_iter().any(is_interrupted)) {
            self.parts.interrupted_lines.push(line.number);
        }
        if let Some(row) = row {
            self.rows.push(row);
            let is_long = self.rows.len() == BANDS_AT_ONCE * size.rows();
            if is_long && let Some(grids) = boards::flawless(&self.rows, size) {
                self.parts.grids.extend(grids);
                self.rows.clear();
                self.finish_rows(size);
            }
            return;
        }
        self.finish_rows(size);
        if grids.is_empty() && line.is_prose() {
            labels.retain(|label| label.is_sure);
        } else if !grids.is_empty() && labels.is_empty() {
            labels.extend(labels::leading_number(line));
        }
        self.parts.grids.extend(grids);
        self.parts.fragments.extend(fragments);
    }

    fn finish_rows(&mut self, size: Size) {
        let parts = &mut self.parts;
        boards::cut(&std::mem::take(&mut self.rows), size, parts);
        // A row without the blank is also read as a list of tiles, until its board is whole.
        while let Some(phrase) = parts.phrases.last().filter(|phrase| is_row(phrase, parts)) {
            parts.moves.truncate(phrase.moves.start);
            parts.phrases.pop();
        }
    }

    fn finish(mut self, context: &ReadContext<'_>) -> Parts {
        self.finish_rows(context.puzzle.size());
        boards::read_column(&self.column, context.puzzle.size(), &mut self.parts);
        let mut parts = self.parts;
        parts.mark_start_and_goal(context.puzzle);
        let mut retractions = parts.remarks.iter().filter_map(|remark| remark.retraction);
        parts.last_far_retraction = retractions.rfind(|found| found.reach == Reach::AllAbove);
        let phrases = std::mem::take(&mut parts.phrases);
        parts.phrases = phrases.into_iter().filter(|phrase| !is_row(phrase, &parts)).collect();
        let statements = std::mem::take(&mut parts.statements);
        parts.statements = statements.into_iter().filter(|said| !is_cell(said, &parts)).collect();
        parts.statements.sort_by_key(|said| said.place);
        labels::attach(&mut parts, &self.labels);
        parts.fragments.sort_by_key(|fragment| fragment.place);
        let partial = parts.fragments.iter().find(|it| it.kind == FragmentKind::PartialBoard);
        parts.partial_board = partial.map(|fragment| fragment.place);
        parts
    }
}

fn is_row(phrase: &MovePhrase, parts: &Parts) -> bool {
    phrase.is_tiles() && parts.has_board_on(phrase.place.line, phrase.place.line)
}

/// Whether what was read as a number or as `-1` has turned out to be a cell of a board.
fn is_cell(said: &Statement, parts: &Parts) -> bool {
    let line = said.place.line;
    let is_number = matches!(said.kind, StatementKind::LoneNumber(_))
        || said.kind == StatementKind::NoPath && parts.remark_at(said.place).is_none();
    is_number && parts.has_board_on(line, line)
}

/// Takes the leading items that pass `test` off `items`, and returns them.
pub fn take_while<'a, T>(items: &mut &'a [T], test: impl Fn(&T) -> bool) -> &'a [T] {
    let taken;
    (taken, *items) = items.split_at(items.iter().take_while(|item| test(item)).count());
    taken
}
