//! Joins phrases of moves into lists, tells possible answers from mere mentions, and plays them.
//!
//! A list may name the blank's directions or the tiles', and may run from the goal. Its words and
//! the rules of the puzzle decide which, and never a distance.

use tile_core::answer::{Action, Answer, Path, Place, Step};
use tile_core::puzzle::Puzzle;

use super::runs::BoardRun;
use super::{Candidate, doubts};
use crate::parts::{
    FragmentKind, Grid, Label, MoveNotation, MovePhrase, Parts, Remark, Title, Wording,
    WrittenMove, take_while,
};
use crate::tokens::Meaning::*;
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
    /// Whether the list was cut from a longer one, and so cannot be passed over.
    is_cut: bool,
}

/// Returns the lists that `phrases` make, and the *mentions*: moves in prose, outside any list.
pub fn lists(
    phrases: &[&MovePhrase],
    parts: &Parts,
    puzzle: &Puzzle,
) -> (Vec<Candidate>, Vec<Unreadable>) {
    let (mut candidates, mut mentions) = (Vec::new(), Vec::new());
    // Tiles and directions may take turns line by line, and still make a list each.
    let (tiles, directions): (Vec<_>, Vec<_>) =
        phrases.iter().copied().partition(|phrase| phrase.is_tiles());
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
            mentions
                .push(unexplained.unwrap_or(Unreadable::at(list.place(), Reason::PossibleMove)));
        } else {
            candidates.push(list.candidate(played, parts, puzzle));
        }
    }
    mentions.sort_by_key(|mention| mention.place);
    (candidates, mentions)
}

/// Takes out the *captions*: moves that are written among the boards of a run, and similar ones at
/// its ends. Returns the other phrases, and for each run the result of [`path_of_captions`].
pub fn without_captions<'a>(
    runs: &[BoardRun<'_>],
    parts: &'a Parts,
    puzzle: &Puzzle,
) -> (Vec<&'a MovePhrase>, Vec<Option<Place>>) {
    let (mut rest, mut caption_paths) = (Vec::new(), Vec::new());
    let mut phrases = &parts.phrases[..];
    for run in runs {
        let (first, last) = (run.first(), run.last());
        let top = first.top_line();
        let is_before = |phrase: &MovePhrase| {
            phrase.place.line < top || phrase.place < first.place && phrase.moves.len() > 1
        };
        let is_inside = |phrase: &MovePhrase| {
            let is_beside = last.place.line < last.last_line || phrase.moves.len() == 1;
            phrase.place < last.place || phrase.place.line <= last.last_line && is_beside
        };
        let mut before = take_while(&mut phrases, is_before);
        let inside = take_while(&mut phrases, is_inside);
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
        caption_paths.push(path_of_captions(inside, run, parts, puzzle));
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
    (rest, caption_paths)
}

/// Where the captions begin, if they solve the puzzle with more than one move between two boards.
fn path_of_captions(
    captions: &[MovePhrase],
    run: &BoardRun<'_>,
    parts: &Parts,
    puzzle: &Puzzle,
) -> Option<Place> {
    let solves = |phrases: &[&MovePhrase]| List::of(phrases, parts).play(puzzle).solves;
    let whole = captions.iter().find(|phrase| solves_alone(phrase, parts, puzzle));
    let directions: Vec<_> = captions.iter().filter(|phrase| !phrase.is_tiles()).collect();
    let count: usize = directions.iter().map(|phrase| phrase.moves.len()).sum();
    let has_more_moves =
        count > run.grids.len() || directions.iter().any(|phrase| phrase.moves.len() > 1);
    let joined = directions.first().filter(|_| has_more_moves && solves(&directions));
    whole.or(joined.copied()).map(|phrase| phrase.place)
}

/// Whether `phrase` goes on with the list that `before` is in.
fn continues(before: &MovePhrase, phrase: &MovePhrase, parts: &Parts) -> bool {
    let (above, below) = (before.place.line, phrase.place.line);
    let are_long = before.moves.len() > 1 && phrase.moves.len() > 1;
    let changes_notation =
        before.notation != phrase.notation && (are_long || before.is_tiles() || phrase.is_tiles());
    // A number above a line of tiles is their count.
    let follows_count = before.is_tiles() && before.moves.len() == 1 && phrase.moves.len() > 1;
    let numbers = before.step_number.zip(phrase.step_number).filter(|_| above < below);
    let counts_anew = numbers.is_some_and(|(before, number)| number <= 1 && number < before);
    let is_break = |remark: &Remark| remark.title.is_some() || remark.unexplained.is_some();
    let is_apart = parts.has_board_on(above + 1, below.saturating_sub(1)) && above + 1 < below
        || parts.remarks_between(above, below).iter().any(is_break);
    let is_other_text =
        above < below && before.unexplained.is_some() != phrase.unexplained.is_some();
    let begins_anew = phrase.has_list_label || changes_notation || follows_count || counts_anew;
    let is_other_matter = is_other_text && phrase.step_number.is_none();
    !(begins_anew || is_apart || is_other_matter)
}

/// A phrase that solves the puzzle by itself may be the whole answer, so the phrases around it are
/// another answer and not its continuation.
fn split<'a>(group: &[&'a MovePhrase], parts: &Parts, puzzle: &Puzzle) -> Vec<List<'a>> {
    let is_whole = |phrase: &MovePhrase| group.len() > 1 && solves_alone(phrase, parts, puzzle);
    let mut lists: Vec<List<'a>> = Vec::new();
    let mut rest = group;
    while !rest.is_empty() {
        // A whole answer is a list by itself, and the other phrases stay together.
        let count = rest.iter().take_while(|phrase| !is_whole(phrase)).count().max(1);
        let mut list = List::of(&rest[..count], parts);
        if let Some(before) = lists.last() {
            let first_number = list.moves[0].tile.map(usize::from);
            let counts_moves_before =
                list.moves.len() == 1 && first_number == Some(before.moves.len());
            list.is_cut = !counts_moves_before;
            list.words = list.words.union(lists[0].words);
        }
        rest = &rest[count..];
        lists.push(list);
    }
    lists
}

fn solves_alone(phrase: &MovePhrase, parts: &Parts, puzzle: &Puzzle) -> bool {
    phrase.moves.len() > 1 && List::of(&[phrase], parts).play(puzzle).solves
}

/// Returns the board that the moves at `list` were made from, if that is not the start: a board
/// called initial, in a text that shows at most that board, a goal and a sample.
fn other_start(parts: &Parts, list: Place) -> Option<&Grid> {
    let grids = &parts.grids;
    let is_step = |pair: &[Grid]| pair[1].number().is_some() || pair[1].follows(&pair[0]);
    if grids.len() > 3 || grids.iter().any(|grid| grid.is_start) || grids.windows(2).any(is_step) {
        return None;
    }
    let is_initial = |grid: &&Grid| grid.label == Some(Label::Start) && !grid.is_example();
    grids.iter().take_while(|grid| grid.place < list).find(is_initial)
}

impl<'a> List<'a> {
    fn of(phrases: &[&'a MovePhrase], parts: &Parts) -> List<'a> {
        let (first, last) = (phrases[0], phrases[phrases.len() - 1]);
        let is_heading = |remark: &&Remark| remark.is_heading || remark.is_short;
        let above = parts.remark_above(first.place.line);
        let heading = above.filter(is_heading).filter(|remark| !remark.words.has(Prompt));
        let mut words = heading.map(|remark| remark.words).unwrap_or_default();
        let mut moves = Vec::new();
        for phrase in phrases {
            words = words.union(phrase.words);
            moves.extend_from_slice(&parts.moves[phrase.moves.clone()]);
        }
        // A sentence beside the list may say how to read it.
        let below = parts.remark_below(last.place.line);
        if above.iter().chain(&below).any(|remark| remark.words.has(Backwards)) {
            words = words.with(Backwards);
        }
        let title =
            parts.remark(first.place.line).into_iter().chain(heading).find_map(|it| it.title);
        List { phrases: phrases.to_vec(), moves, words, title, is_cut: false }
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

    /// Whether the numbers count from 1 and each has words beside it: `1 Start`, `2 Exit`.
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
        let is_offered = self.phrases[0].has_list_label
            && self.phrases[0].words.has_any(&[Solution, Method, Moves]);
        is_in_prose && is_few && !is_offered && !self.is_cut
    }

    fn candidate(&self, played: Played, parts: &Parts, puzzle: &Puzzle) -> Candidate {
        let unexplained = self.unexplained().map(|place| doubts::of_token(parts, place));
        let doubt_of_fault = self.doubt_of_fault(&played, parts, puzzle);
        let Played { mut path, note, solves, doubt, .. } = played;
        let doubt =
            unexplained.or(doubt).or(doubt_of_fault).or(self.doubt_from_next_lines(solves, parts));
        let first = other_start(parts, self.place());
        path.first = first.map(|grid| (grid.tiles.clone(), grid.place));
        Candidate {
            solves: solves && first.is_none(),
            reaches_goal: solves,
            notes: note.into_iter().chain([Note::MovesOnly]).collect(),
            ..Candidate::new(Answer::Path(path), self.place(), self.last_line(), doubt)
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
        let is_wordy = |phrase: &MovePhrase| phrase.words.has_any(&[Plain, Ordinary]);
        let (first, phrases) = (self.phrases[0], || self.phrases.iter());
        let mut later = phrases().filter(|phrase| phrase.place.line > first.place.line);
        let loose = (phrases().find(|phrase| shape(phrase) != shape(first)))
            .or(phrases().find(|phrase| phrase.wording == Wording::Free))
            .or(later.find(|phrase| is_wordy(phrase) && !is_wordy(first)));
        let has_words = loose.is_some() || phrases().any(|phrase| phrase.wording != Wording::Bare);
        if has_words && let Some(step) = played.step_after_goal(puzzle) {
            return Some(Unreadable::at(step, Reason::PossibleMove));
        }
        if played.solves {
            return None;
        }
        let partial = parts.first_fragment(FragmentKind::PartialBoard);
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

    /// Plays the moves forwards or backwards, as the words and the rules of the puzzle decide.
    fn play(&self, puzzle: &Puzzle) -> Played {
        let forwards = self.play_in_order(false, puzzle);
        let backwards = || self.play_in_order(true, puzzle);
        let is_legal = |played: &Played| played.legal == self.moves.len();
        // A word such as `backtrack` or `parent` may mean "from the goal".
        let may_mark_the_order = self.words.has_any(&[Unknown, Statistic]);
        if self.words.has(Backwards) {
            let solution = Some(backwards()).filter(|played| played.solves);
            solution.unwrap_or_else(|| forwards.doubted(self.place(), Reason::MayRunBackwards))
        } else if self.is_tiles() && !is_legal(&forwards) {
            Some(backwards()).filter(is_legal).unwrap_or(forwards)
        } else if !forwards.solves && may_mark_the_order && backwards().solves {
            forwards.doubted(self.place(), Reason::SolvesBackwards)
        } else {
            forwards
        }
    }

    /// Directions are the blank's, unless the list speaks of tiles or only theirs solve the puzzle.
    fn play_in_order(&self, is_reversed: bool, puzzle: &Puzzle) -> Played {
        let names_tiles = self.moves.iter().all(|step| step.tile.is_some()) && !self.counts_steps();
        let (says_tile, says_blank) = (self.words.has(Tile), self.words.has(Blank));
        let of_tiles = (says_tile || names_tiles) && !says_blank && !self.is_tiles();
        let first = self.replay(is_reversed, of_tiles, puzzle);
        if first.solves || self.is_tiles() {
            return first;
        }
        let second = self.replay(is_reversed, !of_tiles, puzzle);
        let is_stated = of_tiles || says_blank && !says_tile;
        let is_surer =
            first.doubt.is_some() && second.doubt.is_none() && second.legal > first.legal;
        // From the goal back to the start, the blank goes the way that the tiles came.
        if second.solves && is_stated && !is_reversed {
            first.doubted(self.place(), Reason::BlankOrTile)
        } else if second.solves || is_surer {
            second
        } else {
            first
        }
    }

    /// Whether the numbers beside the directions are 1, 2, 3 and so on, and so are no tiles.
    fn counts_steps(&self) -> bool {
        let counts =
            |(step, number): (&WrittenMove, usize)| step.tile.map(usize::from) == Some(number);
        !self.is_tiles() && self.moves.len() > 3 && self.moves.iter().zip(1..).all(counts)
    }

    /// With `of_tiles`, each direction is the one that a tile slides in, and not the blank.
    fn replay(&self, is_reversed: bool, of_tiles: bool, puzzle: &Puzzle) -> Played {
        let moves = &self.moves;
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
        let checks_tiles = !self.counts_steps();
        let (mut board, mut legal, mut doubt) = (puzzle.start().clone(), 0, None);
        for step in &path.steps {
            let Some(direction) = step.action.move_from(&board) else { break };
            let blank = board.blank();
            board.slide(direction);
            let moved = u16::from(board.tiles()[blank]);
            if checks_tiles && nth(legal).tile.is_some_and(|named| named != moved) {
                doubt = Some(Unreadable::at(step.place, Reason::TileDisagrees));
                break;
            }
            legal += 1;
        }
        let note =
            is_reversed.then_some(Note::Reversed).or(of_tiles.then_some(Note::TileDirections));
        Played { solves: legal == moves.len() && board == *puzzle.goal(), path, note, legal, doubt }
    }
}

/// One reading of a list.
struct Played {
    path: Path,
    note: Option<Note>,
    /// How many steps are legal, and move the tile that they name.
    legal: usize,
    solves: bool,
    doubt: Option<Unreadable>,
}

impl Played {
    /// The step after the first visit to the goal, if the path goes on from there.
    fn step_after_goal(&self, puzzle: &Puzzle) -> Option<Place> {
        let (moves, _) = self.path.replay(puzzle.start());
        let visit = puzzle.start().walk(&moves).position(|board| board == *puzzle.goal())?;
        self.path.steps.get(visit).map(|step| step.place)
    }

    fn doubted(self, place: Place, reason: Reason) -> Played {
        Played { doubt: self.doubt.or(Some(Unreadable::at(place, reason))), ..self }
    }
}
