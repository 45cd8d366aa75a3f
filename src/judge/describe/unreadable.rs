//! Describes a text that gives no single answer, with each of its possible readings, or else the
//! picture that may hold the answer.

use tile_core::answer::{Answer, lines};
use tile_reader::{Reason, Unreadable};

use crate::documents::{Document, Figure};
use crate::intake::answers::Text;
use crate::judge::rivals::judge_alone;
use crate::judge::ruling::{Ground, Ruling};
use crate::record::{CaseResult, Rival, RivalKind};
use crate::texts::{InWords, Locale, text};

/// A longer reading is not stored, and so cannot be accepted with one key.
const MAX_ANSWER_BYTES: usize = 16 << 10;
/// In bytes. A longer heading is not quoted.
const LONGEST_HEADING: usize = 80;

pub fn describe(result: &mut CaseResult, unreadable: &Unreadable, ruling: &Ruling<'_>) -> String {
    let (cause, locale) = (&unreadable.cause, ruling.solved.case.settings.locale);
    result.set_place(unreadable.place);
    result.rivals = cause.rivals.iter().map(|rival| record(rival, ruling)).collect();
    let meaning = |rival: &Rival| {
        let (verdict, rival) = (rival.verdict?.to_string(), rival.in_words(locale));
        Some(text!(locale, "rival-would-be", rival = rival, verdict = verdict))
    };
    result.evidence.remarks.extend(result.rivals.iter().filter_map(meaning));
    if !result.has_several_answers() {
        return cause.in_words(locale);
    }
    let rivals = Vec::from_iter(result.rivals.iter().map(|rival| rival.in_words(locale)));
    let key = if cause.reason == Reason::Rivals { "rivals-differ" } else { "rivals-in-doubt" };
    text!(locale, key, reason = cause.in_words(locale), rivals = locale.list(&rivals))
}

fn record(rival: &tile_reader::Rival, ruling: &Ruling<'_>) -> Rival {
    let (kind, moves) = match &rival.answer {
        Answer::NoPath(_) => (RivalKind::NoPath, None),
        Answer::Solvable(_) => (RivalKind::Solvable, None),
        Answer::Length(moves, _) => (RivalKind::Length, Some(*moves)),
        Answer::Path(path) if path.solves(&ruling.solved.case.puzzle) => {
            (RivalKind::PathToGoal, Some(path.steps.len()))
        }
        Answer::Path(path) => (RivalKind::FaultyPath, Some(path.steps.len())),
    };
    let (verdict, answer) = judge_alone(rival, ruling).unzip();
    let answer = answer.filter(|text| text.len() <= MAX_ANSWER_BYTES);
    Rival { line: rival.line, last_line: rival.last_line, kind, moves, verdict, answer }
}

impl InWords for Rival {
    fn in_words(&self, locale: Locale) -> String {
        let key = match self.kind {
            RivalKind::PathToGoal => "rival-path",
            RivalKind::FaultyPath => "rival-faulty-path",
            RivalKind::NoPath => "rival-no-path",
            RivalKind::Solvable => "rival-solvable",
            RivalKind::Length => "rival-length",
        };
        text!(locale, key, moves = self.moves.unwrap_or_default(), line = self.line)
    }
}

/// Whether nothing in the text could be the answer.
pub fn has_no_answer(ground: &Ground<'_>) -> bool {
    use Reason::*;
    let Ground::Unreadable(why) = ground else {
        return matches!(ground, Ground::NothingExtracted(_));
    };
    let is_stray = matches!(
        why.cause.reason,
        Hedged | LoneBoard(_) | PartialBoard | LooseNumbers | NoBoardOfSize(_) | NoOwnBoard
    );
    why.attempts_nothing() || is_stray && why.cause.rivals.is_empty()
}

/// Says which picture may show the answer that `text` lacks. Results follow a report's logo and
/// diagrams, so that is the last picture in the text, or else the document's `main` figure.
pub fn about_picture(main: &Figure, document: &Document, text: &Text, locale: Locale) -> String {
    let last_line = text.first_line as usize + lines(&text.text).count().saturating_sub(1);
    let gap = lines(&document.text).skip(last_line).take_while(|line| line.trim().is_empty());
    let end = (last_line + gap.count()) as u32;
    let is_near = |figure: &&Figure| (text.first_line..=end).contains(&figure.line);
    let pictures = document.figures.iter().filter(|figure| figure.kind == main.kind);
    let near = Vec::from_iter(pictures.filter(is_near));
    let figure = near.last().copied().unwrap_or(main);
    let above =
        (1..=figure.line).zip(lines(&document.text)).filter(|(_, it)| !it.trim().is_empty());
    let name = figure.in_words(locale);
    let figure = match above.last().filter(|_| figure.location.is_none()) {
        Some((_, line)) if line.starts_with('#') && line.len() <= LONGEST_HEADING => {
            let heading = line.trim_start_matches('#').trim();
            text!(locale, "figure-under-heading", figure = name, heading = heading)
        }
        Some((number, _)) => text!(locale, "figure-below-line", figure = name, line = number),
        None => name,
    };
    text!(locale, "figure-may-be-answer", figure = figure, others = near.len().saturating_sub(1))
}
