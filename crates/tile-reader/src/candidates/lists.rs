//! Joins phrases of moves into lists, tells possible answers from mere mentions, and plays them.
//!
//! A list may name the blank's directions or the tiles', and may run from the goal. Its words and
//! the rules of the puzzle decide which, and never a distance.

use tile_core::answer::{Action, Answer, Path, Place, Step};
use tile_core::puzzle::Puzzle;

use super::runs::BoardRun;
use super::{Candidate, doubts};
use crate::parts::{
    FragmentKind, Grid, Label, MoveNotation, MovePhrase, Parts, Remark, Title, Wording, WrittenMove,
};
use crate::tokens::Meaning::{Backwards, Blank, Statistic, Tile, Unknown, *};
use crate::tokens::Meanings;
use crate::{Note, Reason, Unreadable};

/// Fewer moves than this in a sentence with unknown words may be ordinary words: `left`, `URL`.
const FEWEST_IN_PROSE: usize = 3;

/// Phrases that are read one after another.
struct List<'a> {
    phrases: Vec<&'a MovePhrase>,
    moves: Vec<WrittenMove>,
    /// The words on its lines and in its heading.
    words: Meanings,
    title: Option<Title>,
    /// Whether it was cut from a longer list, and so cannot be passed over.
    is_cut: bool,
}

/// The lists in a text.
#[derive(Default)]
pub struct Lists {
    pub candidates: Vec<Candidate>,
    /// Moves that stand in prose, outside any list.
    pub mentions: Vec<Unreadable>,
}

/// `phrases` are those that are no captions of boards.
pub fn lists(phrases: &[&MovePhrase], parts: &Parts, puzzle: &Puzzle) -> Lists {
    let mut lists = Lists::default();
    // Tiles and directions may take turns line by line, and still make a list each.
    let (tiles, directions): (Vec<_>, Vec<_>) =
        phrases.iter().copied().partition(|phrase| phrase.notation == MoveNotation::Tiles);
    let groups = [&tiles, &directions]
        .into_iter()
        .flat_map(|phrases| phrases.chunk_by(|before, phrase| continues(before, phrase, parts)));
    for list in groups.flat_map(|group| split(group, parts, puzzle)) {
        let played = list.play(puzzle);
        if list.is_sample() || list.is_only_numbers(&played) {
            continue;
        }
        if list.is_mention() && !(played.solves && list.unexplained().is_none()) {
            let unexplained = list.unexplained().map(|place| doubts::of_token(parts, place));
            lists
                .mentions
                .push(unexplained.unwrap_or(Unreadable::at(list.place(), Reason::PossibleMove)));
        } else {
            lists.candidates.push(list.candidate(played, parts, puzzle));
        }
    }
    lists.mentions.sort_by_key(|mention| mention.place);
    lists
}

/// Takes out the moves that are written among the boards of a run, and like ones at its ends.
/// Returns the rest, and for each run where its captions make a path of their own.
pub fn without_captions<'a>(
    runs: &[&BoardRun<'_>],
    parts: &'a Parts,
    puzzle: &Puzzle,
) -> (Vec<&'a MovePhrase>, Vec<Option<Place>>) {
    let (mut rest, mut own_paths) = (Vec::new(), Vec::new());
    let mut phrases = &parts.phrases[..];
    for run in runs {
        let (first, last) = (run.first(), run.last());
        let top = first.label_place.unwrap_or(first.place).line;
        let is_before = |phrase: &MovePhrase| {
            phrase.place.line < top || phrase.place < first.place && phrase.moves.len() > 1
        };
        let is_inside = |phrase: &MovePhrase| {
            let is_beside = last.place.line < last.last_line || phrase.moves.len() == 1;
            phrase.place < last.place || phrase.place.line <= last.last_line && is_beside
        };
        let (mut before, after) =
            phrases.split_at(phrases.iter().take_while(|phrase| is_before(phrase)).count());
        let inside;
        (inside, phrases) =
            after.split_at(after.iter().take_while(|phrase| is_inside(phrase)).count());
        let longest = inside.iter().map(|phrase| phrase.moves.len()).max().unwrap_or(0);
        let is_like_caption = |phrase: &MovePhrase| {
            let is_whole_path = phrase.moves.len() + 1 >= run.grids.len().max(3);
            let title = parts.remark_above(phrase.place.line).and_then(|remark| remark.title);
            let is_offered = phrase.words.has_any(&[Solution, Method])
                || title == Some(Title::Answer) && phrase.place > last.place;
            let is_alike =
                inside.first().is_some_and(|caption| caption.notation == phrase.notation);
            is_alike && phrase.moves.len() <= longest && !is_whole_path && !is_offered
        };
        if let [earlier @ .., phrase] = before
            && is_like_caption(phrase)
            && earlier.last().is_none_or(|other| !continues(other, phrase, parts))
        {
            before = earlier;
        }
        if let [phrase, later @ ..] = phrases
            && is_like_caption(phrase)
            && later.first().is_none_or(|other| !continues(phrase, other, parts))
        {
            phrases = later;
        }
        rest.extend(before);
        own_paths.push(own_path(inside, run, parts, puzzle));
    }
    rest.extend(phrases);
    // An arrow right after a board only points to the next.
    let is_solved = puzzle.start() == puzzle.goal();
    let points_on = |phrase: &MovePhrase| {
        let is_arrow = phrase.notation == MoveNotation::Arrows && phrase.moves.len() == 1;
        let line = phrase.place.line;
        is_arrow && phrase.words.is_empty() && parts.has_board_on(line.saturating_sub(2), line + 2)
    };
    rest.retain(|phrase| runs.is_empty() && !is_solved || !points_on(phrase));
    (rest, own_paths)
}

/// Where the captions solve the puzzle with more than one move between two boards.
fn own_path(
    captions: &[MovePhrase],
    run: &BoardRun<'_>,
    parts: &Parts,
    puzzle: &Puzzle,
) -> Option<Place> {
    let solves = |phrases: &[&MovePhrase]| List::of(phrases, parts).play(puzzle).solves;
    let whole = captions.iter().find(|phrase| phrase.moves.len() > 1 && solves(&[phrase]));
    let directions: Vec<_> =
        captions.iter().filter(|phrase| phrase.notation != MoveNotation::Tiles).collect();
    let count: usize = directions.iter().map(|phrase| phrase.moves.len()).sum();
    let has_more_moves =
        count > run.grids.len() || directions.iter().any(|phrase| phrase.moves.len() > 1);
    let joined = directions.first().filter(|_| has_more_moves && solves(&directions));
    whole.or(joined.copied()).map(|phrase| phrase.place)
}

/// Whether `phrase` goes on with the list that `before` is in.
fn continues(before: &MovePhrase, phrase: &MovePhrase, parts: &Parts) -> bool {
    let (above, below) = (before.place.line, phrase.place.line);
    let is_tiles = |phrase: &MovePhrase| phrase.notation == MoveNotation::Tiles;
    let are_long = before.moves.len() > 1 && phrase.moves.len() > 1;
    let changes_notation =
        before.notation != phrase.notation && (are_long || is_tiles(before) || is_tiles(phrase));
    // A number above a line of tiles is their count.
    let follows_count = is_tiles(before) && before.moves.len() == 1 && phrase.moves.len() > 1;
    let numbers = before.step_number.zip(phrase.step_number).filter(|_| above < below);
    let counts_anew = numbers.is_some_and(|(before, number)| number <= 1 && number < before);
    let is_break = |remark: &Remark| remark.title.is_some() || remark.unexplained.is_some();
    let is_apart = parts.has_board_on(above + 1, below.saturating_sub(1)) && above + 1 < below
        || parts.remarks_between(above, below).iter().any(is_break);
    let is_other_text =
        above < below && before.unexplained.is_some() != phrase.unexplained.is_some();
    let begins_anew = phrase.has_own_label || changes_notation || follows_count || counts_anew;
    let is_other_matter = is_other_text && phrase.step_number.is_none();
    !(begins_anew || is_apart || is_other_matter)
}

/// A phrase that solves the puzzle by itself may be the whole answer, so what stands around it is
/// its rival and not its continuation.
fn split<'a>(group: &[&'a MovePhrase], parts: &Parts, puzzle: &Puzzle) -> Vec<List<'a>> {
    let is_whole = |phrase: &&MovePhrase| {
        phrase.moves.len() > 1 && List::of(&[phrase], parts).play(puzzle).solves
    };
    let wholes: Vec<bool> =
        group.iter().map(|phrase| group.len() > 1 && is_whole(phrase)).collect();
    let mut lists: Vec<List<'a>> = Vec::new();
    let mut from = 0;
    for piece in wholes.chunk_by(|before, after| !before && !after) {
        let mut list = List::of(&group[from..from + piece.len()], parts);
        let is_count = |before: &List<'_>| matches!(list.moves[..], [only] if only.tile.map(usize::from) == Some(before.moves.len()));
        list.is_cut = lists.last().is_some_and(|before| !is_count(before));
        if let Some(whole) = lists.first() {
            list.words = list.words.union(whole.words);
        }
        from += piece.len();
        lists.push(list);
    }
    lists
}

/// Moves under an initial board that is not the start were made from that board, if the text shows
/// no more than it, a goal and a sample.
fn other_start<'a>(parts: &'a Parts, list: Place, puzzle: &Puzzle) -> Option<&'a Grid> {
    let grids = &parts.grids;
    let is_step = |pair: &[Grid]| pair[1].number().is_some() || pair[1].follows(&pair[0]);
    if grids.len() > 3
        || grids.iter().any(|grid| grid.is(puzzle.start()))
        || grids.windows(2).any(is_step)
    {
        return None;
    }
    let is_initial =
        |grid: &&Grid| grid.label == Some(Label::Start) && grid.title != Some(Title::Example);
    grids.iter().take_while(|grid| grid.place < list).find(is_initial)
}

impl<'a> List<'a> {
    fn of(phrases: &[&'a MovePhrase], parts: &Parts) -> List<'a> {
        let (first, last) = (phrases[0], phrases[phrases.len() - 1]);
        let is_heading = |remark: &&Remark| remark.is_heading || remark.is_short;
        let above = parts.remark_above(first.place.line);
        let heading = above.filter(is_heading).filter(|remark| !remark.words.has(Prompt));
        let own_words = phrases.iter().map(|phrase| phrase.words);
        let mut words = own_words
            .chain(heading.map(|remark| remark.words))
            .fold(Meanings::default(), Meanings::union);
        // A sentence beside the list may say how to read it.
        for remark in above.into_iter().chain(parts.remark_below(last.place.line)) {
            if remark.words.has(Backwards) {
                words = words.union(Meanings::of(&[Backwards]));
            }
        }
        let own_title = parts.remark(first.place.line).and_then(|remark| remark.title);
        List {
            phrases: phrases.to_vec(),
            moves: phrases
                .iter()
                .flat_map(|phrase| &parts.moves[phrase.moves.clone()])
                .copied()
                .collect(),
            words,
            title: own_title.or(heading.and_then(|remark| remark.title)),
            is_cut: false,
        }
    }

    fn play(&self, puzzle: &Puzzle) -> Played {
        play(&self.moves, self.words, puzzle)
    }

    fn place(&self) -> Place {
        self.phrases[0].place
    }

    fn is_tiles(&self) -> bool {
        self.phrases[0].notation == MoveNotation::Tiles
    }

    fn last_line(&self) -> u32 {
        self.phrases[self.phrases.len() - 1].place.line
    }

    fn unexplained(&self) -> Option<Place> {
        self.phrases.iter().find_map(|phrase| phrase.unexplained)
    }

    fn is_sample(&self) -> bool {
        let is_legend = self.phrases[0].words.has(Legend) && !self.words.has(Solution);
        (self.title == Some(Title::Example) || is_legend) && self.unexplained().is_none()
    }

    /// Whether nothing says that these numbers are tiles: no word, and not the way that they play.
    fn is_only_numbers(&self, played: &Played) -> bool {
        if !self.is_tiles() || self.is_cut {
            return false;
        }
        let count = self.moves.len();
        let is_bare_command =
            self.words.has(Going) && self.words.is_within(Meanings::of(&[Going, Filler]));
        let is_moved = self.words.has_any(&[Going, Move]) && played.legal > 0;
        let is_named = self.words.has(Tile) || is_moved || is_bare_command;
        let is_labelled = self.words.has_any(&[Solution, Moves]) && self.unexplained().is_none();
        // Menus, step numbers and values of f only rise or only fall.
        let is_sorted = self.moves.is_sorted_by_key(|step| step.tile)
            || self.moves.iter().rev().is_sorted_by_key(|step| step.tile);
        let plays_well =
            || played.solves || played.legal >= 2 && self.moves[0].tile != self.moves[1].tile;
        let looks_like_moves =
            count >= 2 && (is_labelled || plays_well()) || count >= 4 && !is_sorted;
        !is_named && (!looks_like_moves || self.is_menu() && !is_labelled)
    }

    /// Whether the numbers count from 1 and each has words of its own: `1 Start`, `2 Exit`.
    fn is_menu(&self) -> bool {
        let has_words = |phrase: &&MovePhrase| {
            !phrase.words.is_within(Meanings::of(&[Filler, Step, Ordinal, Moves]))
                && (phrase.moves.len() == 1 || phrase.wording != Wording::Bare)
        };
        let counts = self.moves.iter().zip(1..).all(|(step, key)| step.tile == Some(key));
        counts && self.phrases.iter().all(has_words)
    }

    fn is_mention(&self) -> bool {
        let is_in_prose = self.unexplained().is_some()
            || self.moves.len() == 1 && !self.phrases[0].words.is_within(Meanings::LIGHT);
        let is_one_word =
            self.phrases.len() == 1 && self.phrases[0].notation == MoveNotation::Letters;
        let is_few = self.moves.len() < FEWEST_IN_PROSE + usize::from(is_one_word);
        let is_offered = self.phrases[0].has_own_label
            && self.phrases[0].words.has_any(&[Solution, Method, Moves]);
        is_in_prose && is_few && !is_offered && !self.is_cut
    }

    fn candidate(&self, played: Played, parts: &Parts, puzzle: &Puzzle) -> Candidate {
        let unexplained = self.unexplained().map(|place| doubts::of_token(parts, place));
        let doubt_of_fault = self.doubt_of_fault(&played, parts, puzzle);
        let Played { mut path, mut notes, solves, doubt, .. } = played;
        path.first =
            other_start(parts, self.place(), puzzle).map(|grid| (grid.tiles.clone(), grid.place));
        notes.push(Note::MovesOnly);
        Candidate {
            solves: solves && path.first.is_none(),
            reaches_goal: solves,
            answer: Answer::Path(path),
            place: self.place(),
            first_line: self.place().line,
            last_line: self.last_line(),
            notes,
            doubt: unexplained
                .or(doubt)
                .or(doubt_of_fault)
                .or(self.doubt_from_next_lines(solves, parts)),
        }
    }

    /// A sentence beside the list may add moves to it, or say that it is to be read in another way.
    fn doubt_from_next_lines(&self, solves: bool, parts: &Parts) -> Option<Unreadable> {
        let (above, below) =
            (parts.remark_above(self.place().line), parts.remark_below(self.last_line()));
        let names_the_mover =
            |remark: &&Remark| [Tile, Blank, Not].iter().all(|&word| remark.words.has(word));
        if above.iter().chain(&below).any(names_the_mover) {
            return Some(Unreadable::at(self.place(), Reason::BlankOrTile));
        }
        if !solves && self.title == Some(Title::Trace) {
            return Some(Unreadable::at(self.place(), Reason::MovesInProse));
        }
        let sentence = below
            .filter(|remark| !remark.words.has_any(&[Statistic, Total, Length, Moves, Prompt]))?;
        let may_add_moves = sentence.words.has_any(&[Going, Times]);
        let may_excuse_fault = !solves && sentence.words.has_any(&[Filler, Pointer]);
        let place = sentence.unexplained.filter(|_| may_add_moves || may_excuse_fault)?;
        Some(doubts::of_token(parts, place))
    }

    /// A list is blamed for a fault or a detour only where it cannot have been misread.
    fn doubt_of_fault(
        &self,
        played: &Played,
        parts: &Parts,
        puzzle: &Puzzle,
    ) -> Option<Unreadable> {
        let shape = |phrase: &MovePhrase| (phrase.notation, phrase.step_number.is_some());
        let other_shape =
            self.phrases.iter().find(|phrase| shape(phrase) != shape(self.phrases[0]));
        let is_wordy = |phrase: &MovePhrase| phrase.words.has_any(&[Plain, Ordinary]);
        let is_remark = |phrase: &&&MovePhrase| {
            let is_on_later_line = phrase.place.line > self.place().line;
            is_on_later_line && is_wordy(phrase) && !is_wordy(self.phrases[0])
        };
        let is_free = |phrase: &&&MovePhrase| phrase.wording == Wording::Free;
        let loose = other_shape
            .or(self.phrases.iter().find(is_free))
            .or(self.phrases.iter().find(is_remark));
        let has_words = self.phrases.iter().any(|phrase| phrase.wording != Wording::Bare);
        if let Some(step) = played.step_after_goal(puzzle).filter(|_| has_words || loose.is_some())
        {
            return Some(Unreadable::at(step, Reason::PossibleMove));
        }
        if played.solves {
            return None;
        }
        let partial = parts.fragments.iter().find(|part| part.kind == FragmentKind::PartialBoard);
        match (loose, partial) {
            (Some(phrase), _) => Some(Unreadable::at(phrase.place, Reason::MovesInProse)),
            _ if self.words.has(Tile) => None,
            // The number in `up 2` is as likely a count of repeats.
            _ if !self.is_tiles() => {
                let numbered = self.moves.iter().find(|written| written.tile.is_some());
                numbered.map(|written| Unreadable::at(written.place, Reason::PossibleMove))
            }
            (_, Some(partial)) => Some(doubts::of_fragment(partial)),
            _ if played.legal == 0 => Some(Unreadable::at(self.place(), Reason::LooseNumbers)),
            _ => None,
        }
    }
}

/// One reading of a list.
pub struct Played {
    pub path: Path,
    pub notes: Vec<Note>,
    /// How many steps are legal, and move the tile that they name.
    pub legal: usize,
    pub solves: bool,
    pub doubt: Option<Unreadable>,
}

impl Played {
    /// The step after the first visit to the goal, if the path goes on from there.
    pub fn step_after_goal(&self, puzzle: &Puzzle) -> Option<Place> {
        let (moves, _) = self.path.replay(puzzle.start());
        let visit = puzzle.start().walk(&moves).position(|board| board == *puzzle.goal())?;
        self.path.steps.get(visit).map(|step| step.place)
    }

    fn doubted(self, place: Place, reason: Reason) -> Played {
        Played { doubt: self.doubt.or(Some(Unreadable::at(place, reason))), ..self }
    }
}

/// One move or more, and the words around them.
struct WordedMoves<'a> {
    moves: &'a [WrittenMove],
    words: Meanings,
}

impl WordedMoves<'_> {
    fn place(&self) -> Place {
        self.moves[0].place
    }

    fn is_tiles(&self) -> bool {
        self.moves[0].direction.is_none()
    }
}

pub fn play(moves: &[WrittenMove], words: Meanings, puzzle: &Puzzle) -> Played {
    let list = &WordedMoves { moves, words };
    let forwards = in_order(list, false, puzzle);
    if list.words.has(Backwards) {
        let backwards = in_order(list, true, puzzle);
        if backwards.solves {
            backwards
        } else {
            forwards.doubted(list.place(), Reason::MayRunBackwards)
        }
    } else if list.is_tiles() && forwards.legal < list.moves.len() {
        let backwards = in_order(list, true, puzzle);
        if backwards.legal == list.moves.len() { backwards } else { forwards }
    } else if !forwards.solves && may_mark_the_order(words) && in_order(list, true, puzzle).solves {
        forwards.doubted(list.place(), Reason::SolvesBackwards)
    } else {
        forwards
    }
}

/// A word that says nothing of moves, such as `backtrack` or `parent`, may mean "from the goal".
fn may_mark_the_order(words: Meanings) -> bool {
    words.has(Unknown) || words.has(Statistic)
}

/// Directions are the blank's, unless the list speaks of tiles or only theirs solve the puzzle.
fn in_order(list: &WordedMoves<'_>, is_reversed: bool, puzzle: &Puzzle) -> Played {
    let names_tiles =
        list.moves.iter().all(|step| step.tile.is_some()) && !counts_steps(list.moves);
    let of_tiles =
        (list.words.has(Tile) || names_tiles) && !list.words.has(Blank) && !list.is_tiles();
    let is_stated = of_tiles || list.words.has(Blank) && !list.words.has(Tile);
    let first = replay(list.moves, is_reversed, of_tiles, puzzle);
    if first.solves || list.is_tiles() {
        return first;
    }
    let second = replay(list.moves, is_reversed, !of_tiles, puzzle);
    // From the goal back to the start, the blank goes the way that the tiles came.
    if second.solves && is_stated && !is_reversed {
        first.doubted(list.place(), Reason::BlankOrTile)
    } else if second.solves
        || first.doubt.is_some() && second.doubt.is_none() && second.legal > first.legal
    {
        second
    } else {
        first
    }
}

/// Whether the numbers beside the directions are 1, 2, 3 and so on, and so are no tiles.
fn counts_steps(moves: &[WrittenMove]) -> bool {
    let is_own_number = |(step, number): (&WrittenMove, usize)| {
        step.direction.is_some() && step.tile.map(usize::from) == Some(number)
    };
    moves.len() > 3 && moves.iter().zip(1..).all(is_own_number)
}

fn replay(moves: &[WrittenMove], is_reversed: bool, of_tiles: bool, puzzle: &Puzzle) -> Played {
    let nth = |index: usize| &moves[if is_reversed { moves.len() - 1 - index } else { index }];
    let step = |written: &WrittenMove| {
        let action = match written.direction {
            Some(direction) if of_tiles => Action::MoveBlank(direction.opposite()),
            Some(direction) => Action::MoveBlank(direction),
            None => Action::SlideTile(written.tile.unwrap_or_default()),
        };
        Step { action, place: written.place }
    };
    let path = Path { first: None, steps: (0..moves.len()).map(nth).map(step).collect() };
    let checks_tiles = !counts_steps(moves);
    let (mut board, mut legal, mut doubt) = (puzzle.start().clone(), 0, None);
    for step in &path.steps {
        let Some(direction) = step.action.move_from(&board) else { break };
        let blank = board.blank();
        board.slide(direction);
        if checks_tiles
            && nth(legal).tile.is_some_and(|tile| tile != u16::from(board.tiles()[blank]))
        {
            doubt = Some(Unreadable::at(step.place, Reason::TileDisagrees));
            break;
        }
        legal += 1;
    }
    let mut notes = Vec::new();
    if is_reversed {
        notes.push(Note::Reversed);
    } else if of_tiles {
        notes.push(Note::TileDirections);
    }
    Played { solves: legal == moves.len() && board == *puzzle.goal(), path, notes, legal, doubt }
}
