//! Joins phrases of moves into lists, and weighs each list as an answer.

use tile_core::answer::{Answer, Place};
use tile_core::puzzle::{Move, Puzzle};

use super::playing::{MoveList, Played};
use super::runs::BoardRun;
use super::{Candidate, Form, Strength, doubts};
use crate::parts::{Grid, Label, MoveNotation, MovePhrase, Parts, Remark, Title, take_while};
use crate::tokens::Meaning::{self, *};
use crate::tokens::Meanings;
use crate::{Note, Reason, Unreadable};

/// Fewer moves than this in prose may be ordinary words and numbers: `left`, `URL`.
const FEWEST_IN_PROSE: usize = 3;

/// The words that give moves in a sentence as the answer.
const GIVING: &[Meaning] = &[
    Solution, Moves, Move, Step, Going, Then, Blank, Tile, Solving, Solved, Goal, Shortest, Length,
    Method, Finding, Giving,
];

/// Phrases that are read one after another.
struct List<'a> {
    phrases: Vec<&'a MovePhrase>,
    /// The sentences on either side.
    above: Option<&'a Remark>,
    below: Option<&'a Remark>,
    title: Option<Title>,
    moves: MoveList,
    played: Played,
    parts: &'a Parts,
    puzzle: &'a Puzzle,
}

/// Returns a candidate for each list of moves that is no caption of the boards in `runs`.
pub fn candidates(runs: &[BoardRun<'_>], parts: &Parts, puzzle: &Puzzle) -> Vec<Candidate> {
    let mut phrases = without_captions(runs, parts, puzzle);
    phrases.retain(|phrase| {
        let line = phrase.place.line;
        let is_arrow = phrase.notation == MoveNotation::Arrows && !phrase.is_long();
        let points_to_board = is_arrow && parts.has_board_on(line.saturating_sub(2), line + 2);
        let is_ornament = points_to_board && (!runs.is_empty() || puzzle.start() == puzzle.goal());
        !(is_ornament || phrase.is_long() && List::of(&[phrase], parts, puzzle).is_legend())
    });
    // Tiles, directions and the remarks on numbered steps may take turns, and make a list each.
    let kind = |phrase: &MovePhrase| (phrase.is_tiles(), phrase.step_number.is_some());
    phrases.sort_by_key(|phrase| kind(phrase));
    let groups =
        phrases.chunk_by(|one, next| kind(one) == kind(next) && may_continue(one, next, parts));
    let lists = groups.flat_map(|group| lists(group, parts, puzzle));
    lists.filter(|list| !list.is_legend()).filter_map(List::candidate).collect()
}

/// Moves among the boards of a run are *captions*, unless they solve the puzzle with several moves
/// from one board to the next.
fn without_captions<'a>(
    runs: &[BoardRun<'_>],
    parts: &'a Parts,
    puzzle: &Puzzle,
) -> Vec<&'a MovePhrase> {
    let is_path = |phrases: &[&MovePhrase]| {
        phrases.iter().any(|phrase| phrase.is_long())
            && List::of(phrases, parts, puzzle).played.solves
    };
    let (mut kept, mut rest) = (Vec::new(), &parts.phrases[..]);
    for run in runs {
        let (first, last) = (run.first(), run.last());
        let is_before = |phrase: &MovePhrase| {
            let is_first_caption = phrase.place.line + 1 >= first.top_line() && !phrase.is_offered;
            phrase.place < first.place && (phrase.is_long() || !is_first_caption)
        };
        let is_among = |phrase: &MovePhrase| {
            let is_beside = last.place.line < last.last_line || !phrase.is_long();
            phrase.place < last.place || phrase.place < last.end() && is_beside
        };
        kept.extend(take_while(&mut rest, is_before));
        let mut captions = Vec::from_iter(take_while(&mut rest, is_among));
        captions.retain(|caption| !caption.is_tiles());
        if !is_path(&captions) {
            captions.retain(|caption| is_path(&[caption]));
        }
        kept.extend(captions);
    }
    kept.extend(rest);
    kept
}

/// Whether nothing shows that `phrase` begins another list than the one that `before` is in.
fn may_continue(before: &MovePhrase, phrase: &MovePhrase, parts: &Parts) -> bool {
    let (above, below) = (before.place.line, phrase.place.line);
    let counts_anew = phrase.step_number <= Some(1) && phrase.step_number < before.step_number;
    let has_title = parts.remarks_between(above, below).iter().any(|remark| remark.title.is_some());
    let has_label = phrase.has_label && (phrase.is_long() || before.is_long());
    let has_board = parts.has_board_on(above + 1, below.saturating_sub(1));
    !(has_label || counts_anew || has_title || has_board)
}

/// Cuts a group of phrases where their look changes, and around a phrase that is a whole answer.
/// Leaves the group whole if its pieces solve the puzzle only together.
fn lists<'a>(group: &[&'a MovePhrase], parts: &'a Parts, puzzle: &'a Puzzle) -> Vec<List<'a>> {
    let list = |phrases: &[&'a MovePhrase]| List::of(phrases, parts, puzzle);
    let is_whole = |phrase: &'a MovePhrase| phrase.is_long() && list(&[phrase]).played.solves;
    let are_alike = |&before: &&'a MovePhrase, &phrase: &&'a MovePhrase| {
        let is_other_text =
            before.is_in_prose != phrase.is_in_prose && phrase.step_number.is_none();
        let follows_count = phrase.is_tiles() && !before.is_long();
        let is_other_list =
            phrase.is_long() && (before.notation != phrase.notation || follows_count);
        !(is_other_text || is_other_list || is_whole(before) || is_whole(phrase))
    };
    let pieces = Vec::from_iter(group.chunk_by(are_alike).map(list));
    let is_cut_up = pieces.len() > 1 && !pieces.iter().any(|piece| piece.played.solves);
    let whole = is_cut_up.then(|| list(group)).filter(|whole| whole.played.solves);
    whole.map_or(pieces, |whole| vec![whole])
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
    fn of(phrases: &[&'a MovePhrase], parts: &'a Parts, puzzle: &'a Puzzle) -> List<'a> {
        let (first, last) = (phrases[0].place, phrases[phrases.len() - 1].place);
        let (above, below) = (parts.remark_before(first), parts.remark_after(last));
        let is_heading = |it: &&Remark| it.is_title() || it.title == Some(Title::Example);
        let heading = above.filter(is_heading).filter(|above| !above.words.has(Prompt));
        let mut words = heading.map(|remark| remark.words).unwrap_or_default();
        let mut written = Vec::new();
        for phrase in phrases {
            words = words.union(phrase.words);
            written.extend_from_slice(&parts.moves[phrase.moves.clone()]);
        }
        // A sentence beside the list may say how to read it.
        let beside = above.into_iter().chain(below).filter(|it| it.moves == 0 && !it.has_figures);
        if beside.clone().any(|remark| remark.words.has(Backwards)) {
            words = words.with(Backwards);
        }
        let own = parts.remark_at(first).into_iter().chain(heading);
        let explaining = beside.filter(|remark| {
            remark.words.has(Moves) || remark.words.has(Tile) && remark.words.has(Blank)
        });
        let mover = own.clone().chain(explaining).find_map(|remark| remark.mover);
        let title = own.into_iter().find_map(|remark| remark.title);
        let moves = MoveList { written, mover, asked: parts.directions, words };
        let (phrases, played) = (phrases.to_vec(), moves.play(puzzle));
        List { phrases, above, below, title, moves, played, parts, puzzle }
    }

    fn is_in_prose(&self) -> bool {
        self.phrases.iter().any(|phrase| phrase.is_in_prose)
    }

    fn is_loose(&self) -> bool {
        self.phrases.iter().any(|it| it.is_loose || it.notation != self.phrases[0].notation)
    }

    fn first(&self) -> &'a MovePhrase {
        self.phrases[0]
    }

    fn last(&self) -> &'a MovePhrase {
        self.phrases[self.phrases.len() - 1]
    }

    /// Whether a label or a title gives the moves as the answer. One move needs a word such as `path`.
    fn is_offered(&self) -> bool {
        let is_named =
            self.moves.written.len() > 1 || self.moves.words.has(Solution) && !self.is_in_prose();
        self.first().is_offered && is_named
            || self.title == Some(Title::Answer) && !self.is_in_prose()
    }

    /// Whether the list is a sample, or names the moves that there are.
    fn is_legend(&self) -> bool {
        let (written, words) = (&self.moves.written, self.moves.words);
        let has = |direction: Move| written.iter().any(|step| step.direction == Some(direction));
        let is_each_once = written.len() == Move::ALL.len() && Move::ALL.into_iter().all(has);
        let is_in_pairs = || written[0].direction == written[1].direction.map(Move::opposite);
        let is_described = words.has_any(&[Legend, Instance])
            || is_each_once && (words.has_any(&[Trace, Searched]) || is_in_pairs());
        let is_answer =
            words.has(Solution) && self.is_offered() || self.played.solves && !is_each_once;
        is_described && !is_answer || self.title == Some(Title::Example)
    }

    /// Returns nothing for words that only look like directions.
    fn strength_of_directions(&self) -> Option<Strength> {
        let (count, words) = (self.moves.written.len(), self.moves.words);
        let Played { solves, legal, .. } = self.played;
        let is_plain = !self.is_in_prose();
        let is_many =
            count >= FEWEST_IN_PROSE + usize::from(self.first().notation == MoveNotation::Letters);
        let is_named = is_plain || self.is_offered() || words.has_any(&[Tile, Going, Move, Blank]);
        let is_labelled =
            self.is_offered() && !self.is_loose() && (is_plain || words.has(Solution));
        if solves && (is_many || is_named) || is_labelled || is_plain && count > 1 && legal == count
        {
            Some(Strength::Strong)
        } else if is_plain && count > 1 || is_many && legal >= 2 && self.phrases.len() == 1 {
            Some(Strength::Plausible)
        } else {
            (is_plain || is_many).then_some(Strength::Weak)
        }
    }

    /// Numbers that are called tiles count as directions do. Other numbers must play as tiles.
    fn strength_of_numbers(&self) -> Option<Strength> {
        let (written, words) = (&self.moves.written, self.moves.words);
        let (count, Played { solves, legal, .. }) = (written.len(), &self.played);
        let is_figures = words.has_any(&[Statistic, Searched, Parity, Total]);
        let are_called_tiles = words.has_any(&[Tile, Going, Move]) && !is_figures;
        // The keys of a menu, step numbers and values of f only rise or only fall.
        let is_sorted = written.is_sorted_by_key(|step| step.tile)
            || written.iter().rev().is_sorted_by_key(|step| step.tile);
        let is_menu = is_sorted && (self.is_loose() || self.phrases.len() > 1 && !words.is_empty());
        let is_series = is_sorted && *legal < 2 && (count > 4 || !are_called_tiles);
        let is_long = count > FEWEST_IN_PROSE && !self.is_in_prose();

        if !solves && (is_figures || is_series) || !are_called_tiles && (count == 1 || is_menu) {
            None
        } else if are_called_tiles || *solves || self.is_offered() && *legal >= 2 {
            self.strength_of_directions()
        } else if count >= FEWEST_IN_PROSE && *legal >= 2 && self.phrases.len() == 1 {
            Some(Strength::Plausible)
        } else {
            is_long.then_some(Strength::Weak)
        }
    }

    fn candidate(self) -> Option<Candidate> {
        let (first, last) = (self.first(), self.last());
        let (form, strength) = match first.is_tiles() {
            true => (Form::Tiles, self.strength_of_numbers()?),
            false => (Form::Directions, self.strength_of_directions()?),
        };
        let retraction = doubts::retraction(self.parts, first.place, last.place);
        let is_only_mentioned = retraction.is_some() && self.is_in_prose() && !first.is_offered;
        let doubt = retraction
            .or(self.possible_move())
            .or(self.is_only_named().then(|| Unreadable::at(first.place, Reason::NotOffered)))
            .or(self.played.doubt.clone())
            .or_else(|| self.doubt_of_fault());
        let Played { mut path, note, solves, .. } = self.played;
        let start = other_start(self.parts, first.place);
        path.first = start.map(|grid| (grid.tiles.clone(), grid.place));
        Some(Candidate {
            form,
            strength: if is_only_mentioned { Strength::Weak } else { strength },
            solves: solves && start.is_none(),
            reaches_goal: solves,
            notes: note.into_iter().chain([Note::MovesOnly]).collect(),
            ..Candidate::new(Answer::Path(path), first.place, last.place.line, doubt)
        })
    }

    /// Whether the moves stand in a sentence that does not give them as the answer, or after which
    /// the writer negates something.
    fn is_only_named(&self) -> bool {
        let is_unlabelled =
            self.is_in_prose() && self.phrases.len() == 1 && !self.first().has_label;
        let denies = |below: &Remark| below.words.is_negative() && below.words.has(Writer);
        is_unlabelled && (!self.moves.words.has_any(GIVING) || self.below.is_some_and(denies))
    }

    /// Finds a further move, a count of repeats or a misspelt move, among the moves or next to them.
    fn possible_move(&self) -> Option<Unreadable> {
        let (first, count) = (self.first(), self.moves.written.len());
        let is_odd_step = |remark: &&Remark| {
            let is_word = remark.words.is_within(Meanings::of(&[Step, Unknown, Letter, Qualifier]));
            remark.moves == 0 && (is_word && remark.is_short || remark.adds_move)
        };
        let between = self.parts.remarks_between(first.place.line, self.last().place.line);
        // A sentence may give all of the moves twice.
        let own = self.parts.remark_at(first.place);
        let has_more = own.filter(|own| own.moves > count && !own.moves.is_multiple_of(count));
        // `Then` joins the list to moves that stand just before it.
        let goes_on =
            own.into_iter().chain(self.above.filter(|it| it.is_heading)).any(|it| it.goes_on);
        let mut earlier = self.parts.remarks_before(first.place).iter().rev().take(2);
        let mut later = self.parts.remarks_after(self.last().place).iter().take(doubts::NEAR);
        let sentence = (between.iter().find(is_odd_step).or(has_more))
            .or(earlier.find(|remark| goes_on && remark.moves > 0))
            .or(self.above.filter(|above| above.is_short && above.adds_move && !first.is_offered))
            .or(self.below.filter(|below| below.adds_move))
            .or(later.find(|remark| remark.moves > 0 && remark.words.has(Qualifier)));
        let stray = self.phrases.iter().find_map(|phrase| phrase.stray);
        let of_word = |place| Unreadable::at(place, Reason::PossibleMove);
        let of_sentence = sentence.map(|it| Unreadable::at(it.place, Reason::SentenceMayAddMove));
        stray.map(of_word).or(of_sentence).or_else(|| self.tile_below().map(of_word))
    }

    /// A number under a line of tiles is one more, unless it counts them.
    fn tile_below(&self) -> Option<Place> {
        let line = self.last().place.line + 1;
        let next = self
            .parts
            .phrase_on(line, line)
            .filter(|next| next.words.is_empty() && !next.is_long())?;
        let number = usize::from(self.parts.moves[next.moves.start].tile?);
        (self.last().is_tiles() && number != self.moves.written.len()).then_some(next.place)
    }

    /// A list is blamed for a fault or a detour only where it cannot have been misread: nothing
    /// but light words stand among its moves, and no sentence beside it speaks of moving.
    fn doubt_of_fault(&self) -> Option<Unreadable> {
        let (first, played, words) = (self.first(), &self.played, self.moves.words);
        let counts_up = |[one, next]: &[&MovePhrase; 2]| match one.step_number {
            Some(number) => next.step_number == Some(number + 1),
            None => !one.is_in_prose && !next.is_in_prose,
        };
        let is_loose = self.is_loose() || !self.phrases.array_windows().all(counts_up);
        let in_prose = Unreadable::at(first.place, Reason::MovesInProse);
        if played.solves {
            // A word that was taken for a move may have made a detour.
            return (is_loose && played.turns_back(self.puzzle)).then_some(in_prose);
        }
        let is_piece = |remark: &Remark| remark.moves > 0 && remark.title != Some(Title::Answer);
        let continues_list = |below: &Remark| {
            is_piece(below) || below.words.has_any(&[Going, Then]) && !below.has_figures
        };
        let begins_above = self.above.is_some_and(is_piece) && !first.is_offered;
        // In a report, moves without a label may be about anything.
        let is_other_matter =
            self.title == Some(Title::Trace) || !self.parts.asides.is_empty() && !self.is_offered();
        if is_loose || begins_above || self.below.is_some_and(continues_list) || is_other_matter {
            return Some(in_prose);
        }
        if words.has(Tile) {
            return None;
        }
        // Bare numbers may be the rows of a board that was not read, or a table.
        let is_named = first.is_offered || words.has_any(&[Going, Move]);
        let is_among_numbers = first.is_tiles() && self.parts.phrases.len() > self.phrases.len();
        match self.parts.partial_board.filter(|_| first.is_tiles() || !is_named) {
            Some(partial) => Some(Unreadable::at(partial, Reason::PartialBoard)),
            None if is_among_numbers && !is_named => {
                Some(Unreadable::at(first.place, Reason::LooseNumbers))
            }
            None => self.moves.other_meaning_of_numbers(played, self.puzzle),
        }
    }
}
